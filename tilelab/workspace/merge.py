"""Three-way merge of a learner's notebook into a newer version of its lesson."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tilelab import TileLabError

from ..files.notebook_json import (
    CHECK_CALL,
    Notebook,
    NotebookCell,
    get_answer_id,
    get_defined_names,
    get_grade_id,
    get_words,
)
from .answers import extract_answers
from .baseline import get_baseline, hash_source
from .definitions import index_definitions, resolve_dependencies
from .name_bindings import analyze_cells, is_compatible

MIN_SIMILARITY = 0.4  # of the words in two cells, for one to count as a version of the other
DEFINITIONS_COMMENT = "# Your answer below uses these definitions from before the update."


@dataclass
class MergeResult:
    notebook: Notebook
    needs_copy: bool  # some of the learner's code is quoted, and runs only in the old notebook


@dataclass
class _Entry:
    """A cell of the merged notebook."""

    cell: NotebookCell
    old_index: int | None = None  # if it is the learner's own or changed cell, but no exercise's
    lesson_cell: NotebookCell | None = None  # the one that it replaces


def merge_notebook(old: Notebook, new: Notebook, file_name: str, copy_name: str) -> MergeResult:
    """Return `new` with all that the learner wrote in `old`.

    Answers are matched by exercise number. Added cells stay after the cell that they followed.
    A changed cell replaces the lesson's if that is the same in both versions. Code that conflicts
    with the new lesson is quoted, with a link to `copy_name`: a copy of `old`, where it still runs.
    """
    old = _restore_cell_types(old, new, file_name)
    entries, quoted_cells = _place_cells(old, new, file_name, copy_name)
    while (index := _find_incompatible_index(old["cells"], entries)) is not None:
        entry = entries[index]
        quoted_cells.append(entry.cell)
        restored = [_Entry(entry.lesson_cell, None, entry.lesson_cell)] if entry.lesson_cell else []
        entries[index : index + 1] = [*restored, _Entry(_quote_cell(entry.cell, copy_name))]
    entries = _insert_missing_definitions(old["cells"], entries)

    cells = [entry.cell for entry in entries]
    _assign_missing_ids(cells, [entry.cell for entry in entries if entry.lesson_cell is None])
    metadata = new["metadata"] | old["metadata"] | {"tilelab": new["metadata"]["tilelab"]}
    needs_copy = any(cell["cell_type"] == "code" for cell in quoted_cells)
    return MergeResult(new | {"cells": cells, "metadata": metadata}, needs_copy)


def _restore_cell_types(old: Notebook, new: Notebook, file_name: str) -> Notebook:
    """Return `old` without its empty cells, and with each lesson cell in the lesson's type."""
    baseline_ids = {cell_id for cell_id, _ in get_baseline(old, file_name)}
    lesson_cells = {cell["id"]: cell for cell in new["cells"] if cell["id"] in baseline_ids}
    cells = []
    for cell in old["cells"]:
        lesson_cell = lesson_cells.get(cell.get("id"), cell)
        if lesson_cell["cell_type"] != cell["cell_type"]:
            cell = lesson_cell | {"source": cell["source"]}
        if cell["source"].strip():
            cells.append(cell)
    return old | {"cells": cells}


def _place_cells(
    old: Notebook, new: Notebook, file_name: str, copy_name: str
) -> tuple[list[_Entry], list[NotebookCell]]:
    """Merge by cell hashes. Also return the cells that both sides changed, which are quoted."""
    old_cells = old["cells"]
    merged = [_Entry(cell, None, cell) for cell in new["cells"]]
    new_hashes = [hash_source(cell["source"]) for cell in new["cells"]]
    baseline = get_baseline(old, file_name)
    known_hashes = {source_hash for _, source_hash in baseline} | set(new_hashes)
    exercise_matches = _match_exercise_cells(old, new, file_name)
    used_indexes = set(exercise_matches.values())
    insertions: dict[int, list[_Entry]] = {}  # by the index of the cell that they follow
    quoted_cells = []
    seen_hashes = set()
    anchor = -1

    for old_index, cell in enumerate(old_cells):
        source_hash = hash_source(cell["source"])
        base_hashes = {value for cell_id, value in baseline if cell_id == cell.get("id")}
        is_copy = source_hash in seen_hashes and source_hash not in base_hashes
        is_unchanged = source_hash in known_hashes and not is_copy
        seen_hashes.add(source_hash)
        versions = {source_hash} if is_unchanged else base_hashes
        same_indexes = [index for index, value in enumerate(new_hashes) if value in versions]
        unused_indexes = [index for index in same_indexes if index not in used_indexes]
        new_index = exercise_matches.get(old_index, min(unused_indexes, default=None))

        if new_index is not None:
            anchor = new_index
            used_indexes.add(new_index)
            if not is_unchanged or source_hash == new_hashes[new_index]:
                merged[new_index].cell = _adopt_cell(cell, new["cells"][new_index])
            if not is_unchanged and old_index not in exercise_matches:
                merged[new_index].old_index = old_index
        elif is_unchanged or base_hashes:
            anchor = _find_similar_index(cell, new["cells"], default=anchor)
            if not is_unchanged and cell["source"].strip():
                quoted_cells.append(cell)
                insertions.setdefault(anchor, []).append(_Entry(_quote_cell(cell, copy_name)))
        elif cell["source"].strip():
            dependents = _list_dependent_indexes(old_cells, old_index, exercise_matches)
            position = min([anchor, *(index - 1 for index in dependents)])
            insertions.setdefault(position, []).append(_Entry(_detach_cell(cell), old_index))

    entries = insertions.get(-1, [])
    for index, entry in enumerate(merged):
        entries += [entry, *insertions.get(index, [])]
    return entries, quoted_cells


def _find_incompatible_index(old_cells: list[NotebookCell], entries: list[_Entry]) -> int | None:
    """Find the first of the learner's cells that could stop Run All in the merged notebook."""
    cells = [entry.cell for entry in entries]
    for index, entry in enumerate(entries):
        if entry.old_index is None:
            continue
        if not is_compatible(old_cells, entry.old_index, cells, index):
            return index
        if entry.lesson_cell is not None:  # the learner may have removed a definition from it
            lesson_names = analyze_cells([entry.lesson_cell]).bindings.keys()
            removed_names = lesson_names - analyze_cells(cells[: index + 1]).bindings.keys()
            if removed_names & analyze_cells(cells[index + 1 :]).inputs:
                return index
    return None


def _insert_missing_definitions(
    old_cells: list[NotebookCell], entries: list[_Entry]
) -> list[_Entry]:
    """Above each answer, add the definitions that it reads and only the old notebook has."""
    old_definitions = index_definitions(c["source"] for c in old_cells if c["cell_type"] == "code")
    lesson_names = analyze_cells([entry.cell for entry in entries]).bindings.keys()
    result: list[_Entry] = []
    for entry in entries:
        if get_grade_id(entry.cell).startswith("solution-"):
            bound_names = analyze_cells([earlier.cell for earlier in result]).bindings.keys()
            inputs = analyze_cells([entry.cell]).inputs - lesson_names - bound_names
            missing_names = sorted(inputs & old_definitions.keys())
            with suppress(TileLabError):  # one imports tilelab; the check will name what is missing
                definitions = resolve_dependencies(missing_names, old_definitions, bound_names)
                if definitions:
                    source = "\n".join([DEFINITIONS_COMMENT, *(d.source for d in definitions)])
                    result.append(_Entry(_create_code_cell(source)))
        result.append(entry)
    return result


def _create_code_cell(source: str) -> NotebookCell:
    cell: NotebookCell = {"cell_type": "code", "metadata": {}, "source": source}
    return cell | {"outputs": [], "execution_count": None}


def _match_exercise_cells(old: Notebook, new: Notebook, file_name: str) -> dict[int, int]:
    """Map the index of each answer and check in `old` to its index in `new`."""
    new_indexes = {get_grade_id(cell): index for index, cell in enumerate(new["cells"])}
    old_indexes = {
        get_grade_id(cell): index
        for index, cell in enumerate(old["cells"])
        if get_grade_id(cell).startswith("check-") and CHECK_CALL.search(cell["source"])
    }
    for number, answer in extract_answers(old, Path(file_name)).items():
        old_indexes[get_answer_id(number)] = answer.cell_index
    grade_ids = (grade_id for grade_id in old_indexes if grade_id in new_indexes)
    return {old_indexes[grade_id]: new_indexes[grade_id] for grade_id in grade_ids}


def _adopt_cell(old_cell: NotebookCell, new_cell: NotebookCell) -> NotebookCell:
    """Return the learner's text and outputs, with the lesson's id, metadata and attachments."""
    cell = old_cell | {
        "id": new_cell["id"],
        "metadata": old_cell["metadata"] | new_cell["metadata"],
    }
    if "attachments" in new_cell and cell["cell_type"] == new_cell["cell_type"]:
        cell["attachments"] = old_cell.get("attachments", {}) | new_cell["attachments"]
    return cell


def _detach_cell(cell: NotebookCell) -> NotebookCell:
    """A copy of a graded cell must not repeat its nbgrader id."""
    metadata = {key: value for key, value in cell["metadata"].items() if key != "nbgrader"}
    return cell | {"metadata": metadata}


def _quote_cell(cell: NotebookCell, copy_name: str) -> NotebookCell:
    if cell["cell_type"] != "code":  # with its attachments
        note = "**Your text, from before the update.** You and the update both changed this cell."
        return _detach_cell(cell) | {"source": f"{note}\n\n{cell['source']}", "id": None}
    note = (
        "**Your code, from before the update.** The update changed this cell, or names that it "
        f"uses. It still runs in [your earlier notebook]({copy_name})."
    )
    longest_run = max(map(len, re.findall("`+", cell["source"])), default=0)
    fence = "`" * max(3, longest_run + 1)
    source = f"{note}\n\n{fence}python\n{cell['source']}\n{fence}"
    return {"cell_type": "markdown", "metadata": {}, "source": source}


def _find_similar_index(cell: NotebookCell, candidates: list[NotebookCell], default: int) -> int:
    """Find the newer version of a cell, by its id and the Jaccard similarity of its words."""
    words = get_words(cell["source"])
    best_index, best_score = default, MIN_SIMILARITY
    for index, candidate in enumerate(candidates):
        other_words = get_words(candidate["source"])
        score = len(words & other_words) / max(len(words | other_words), 1)
        if candidate["id"] == cell.get("id"):
            score += MIN_SIMILARITY / 2
        if candidate["cell_type"] == cell["cell_type"] and score > best_score:
            best_index, best_score = index, score
    return best_index


def _list_dependent_indexes(
    old_cells: list[NotebookCell], cell_index: int, exercise_matches: dict[int, int]
) -> list[int]:
    """Return the new index of each later answer or check that uses a name from this cell."""
    names = get_defined_names(old_cells[cell_index]["source"])
    return [
        new_index
        for old_index, new_index in exercise_matches.items()
        if old_index > cell_index and names & get_words(old_cells[old_index]["source"])
    ]


def _assign_missing_ids(cells: list[NotebookCell], inserted_cells: list[NotebookCell]) -> None:
    """Give a new id to each inserted cell that has none, or that repeats another cell's."""
    for inserted in inserted_cells:
        other_ids = {cell.get("id") for cell in cells if cell is not inserted}
        cell_id = inserted.get("id")
        while not cell_id or cell_id in other_ids:
            cell_id = hash_source(f"{cell_id}{inserted['source']}")
        inserted["id"] = cell_id
