"""Three-way merge of a learner's notebook into the installed version of its lesson."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from ..files.notebook_json import (
    Notebook,
    NotebookCell,
    create_cell_id,
    get_defined_names,
    is_answer_cell,
)
from .baseline import Baseline, get_baseline, hash_source, is_issued
from .definitions import find_cell_names
from .matching import match_cells
from .missing_definitions import insert_missing_definitions

LESSON_METADATA_KEYS = ("nbgrader", "deletable", "editable")


@dataclass
class MergeResult:
    notebook: Notebook
    needs_copy: bool  # some of the learner's code is quoted, and runs only in the old notebook


@dataclass
class _OldCell:
    """A cell of the learner's notebook."""

    cell: NotebookCell
    lesson_id: str | None  # None if the learner added the cell
    is_edited: bool  # its text is not the lesson's
    inputs: set[str]  # the names that it uses, and that a cell above it defines


@dataclass
class _Merge:
    """Builds the merged cells from the top down."""

    baseline: Baseline
    copy_name: str
    used_ids: set[str]  # at first, those of the lesson, whose cells the lab extension locks
    cells: list[NotebookCell] = field(default_factory=list)
    defined_names: set[str] = field(default_factory=set)
    has_quoted_code: bool = False

    def add_lesson_cell(self, new_cell: NotebookCell, old: _OldCell | None) -> None:
        """Add the learner's version of `new_cell`, or else `new_cell` and a quote of any edit."""
        if old and self._keeps_source(old, new_cell):
            self._append(_adopt_cell(old.cell, new_cell))
            return
        self._append(new_cell)
        if old and old.is_edited:
            self._append_quote(old.cell)

    def add_other_cell(self, old: _OldCell) -> None:
        """Add a cell that the new lesson lacks: the learner added it, or the update removes it."""
        is_added = old.lesson_id is None
        if is_added and old.inputs <= self.defined_names:
            self._append_own(_detach_cell(old.cell))
        elif is_added or old.is_edited:
            self._append_quote(old.cell)

    def _keeps_source(self, old: _OldCell, new_cell: NotebookCell) -> bool:
        """Return True if the learner's cell takes the place of `new_cell`."""
        has_same_type = old.cell["cell_type"] == new_cell["cell_type"]
        new_hash = hash_source(new_cell["source"])
        if has_same_type and hash_source(old.cell["source"]) == new_hash:
            return True
        if old.is_edited and is_answer_cell(new_cell):
            # Jupyter's heading keys change the type, and also put "# " before the `def`.
            expected_names = get_defined_names(new_cell["source"])
            return has_same_type or expected_names <= get_defined_names(old.cell["source"])
        is_revised = (new_cell["id"], new_hash) not in self.baseline
        return has_same_type and not is_revised and old.inputs <= self.defined_names

    def _append_quote(self, cell: NotebookCell) -> None:
        self.has_quoted_code |= cell["cell_type"] == "code"
        self._append_own(_quote_cell(cell, self.copy_name))

    def _append_own(self, cell: NotebookCell) -> None:
        if not cell.get("id") or cell["id"] in self.used_ids:
            cell = cell | {"id": create_cell_id()}
        self.used_ids.add(cell["id"])
        self._append(cell)

    def _append(self, cell: NotebookCell) -> None:
        self.cells.append(cell)
        self.defined_names |= find_cell_names(cell).defined


def merge_notebook(old: Notebook, new: Notebook, file_name: str, copy_name: str) -> MergeResult:
    """Return every cell of `new`, in its order, with all that the learner wrote in `old`.

    The rules are under "Updating" in docs/install.md. Quoted code links to `copy_name`: a copy of
    `old`, where it still runs.
    """
    new_ids = {cell["id"] for cell in new["cells"]}
    matches: dict[str, _OldCell] = {}
    followers: dict[str | None, list[_OldCell]] = defaultdict(list)  # by the id that they follow
    previous_id = None
    for old_cell in _list_old_cells(old, new, file_name):
        if old_cell.lesson_id is not None and old_cell.lesson_id in new_ids:
            previous_id = old_cell.lesson_id
            matches[previous_id] = old_cell
        else:
            followers[previous_id].append(old_cell)

    merge = _Merge(get_baseline(old, file_name), copy_name, set(new_ids))
    for old_cell in followers[None]:
        merge.add_other_cell(old_cell)
    for new_cell in new["cells"]:
        merge.add_lesson_cell(new_cell, matches.get(new_cell["id"]))
        for old_cell in followers[new_cell["id"]]:
            merge.add_other_cell(old_cell)

    cells = insert_missing_definitions(merge.cells, old["cells"], new["cells"])
    metadata = new["metadata"] | old["metadata"] | {"tilelab": new["metadata"]["tilelab"]}
    return MergeResult(new | {"cells": cells, "metadata": metadata}, merge.has_quoted_code)


def _list_old_cells(old: Notebook, new: Notebook, file_name: str) -> list[_OldCell]:
    """Describe each cell of `old` that is not empty."""
    cells = [cell for cell in old["cells"] if cell["source"].strip()]
    lesson_ids = match_cells(old | {"cells": cells}, new, file_name)
    baseline = get_baseline(old, file_name)
    old_cells = []
    defined_names: set[str] = set()
    for cell, lesson_id in zip(cells, lesson_ids, strict=True):
        names = find_cell_names(cell)
        is_edited = not is_issued(cell, baseline)
        old_cells.append(_OldCell(cell, lesson_id, is_edited, names.used & defined_names))
        defined_names |= names.defined
    return old_cells


def _adopt_cell(old_cell: NotebookCell, new_cell: NotebookCell) -> NotebookCell:
    """Return the learner's text and outputs, with the lesson's id, type and metadata."""
    if old_cell["cell_type"] != new_cell["cell_type"]:
        return new_cell | {"source": old_cell["source"]}
    cell = old_cell | {
        "id": new_cell["id"],
        "metadata": old_cell["metadata"] | new_cell["metadata"],
    }
    if "attachments" in new_cell:
        cell["attachments"] = old_cell.get("attachments", {}) | new_cell["attachments"]
    return cell


def _detach_cell(cell: NotebookCell) -> NotebookCell:
    """A copy of a lesson's cell must not repeat its nbgrader id, or be locked as it is."""
    entries = cell["metadata"].items()
    metadata = {key: value for key, value in entries if key not in LESSON_METADATA_KEYS}
    return cell | {"metadata": metadata}


def _quote_cell(cell: NotebookCell, copy_name: str) -> NotebookCell:
    if cell["cell_type"] != "code":  # with its attachments
        note = "**Your text, from before the update.** The update replaced or removed its cell."
        return _detach_cell(cell) | {"source": f"{note}\n\n{cell['source']}"}
    note = (
        "**Your code, from before the update.** The update changed this cell, or removed a name "
        f"that it uses. It still runs in [your earlier notebook]({copy_name})."
    )
    longest_run = max(map(len, re.findall("`+", cell["source"])), default=0)
    fence = "`" * max(3, longest_run + 1)
    source = f"{note}\n\n{fence}python\n{cell['source']}\n{fence}"
    return {"cell_type": "markdown", "metadata": {}, "source": source}
