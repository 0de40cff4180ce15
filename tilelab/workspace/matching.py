"""Finds which of the lesson's cells each cell of a learner's notebook is."""

from pathlib import Path

from ..files.notebook_json import Notebook, NotebookCell, get_answer_id, get_grade_id
from .answers import extract_answers
from .baseline import Baseline, get_baseline, hash_source

type LessonIds = list[str | None]  # by the index of a cell in the learner's notebook


def match_cells(old: Notebook, new: Notebook, file_name: str) -> LessonIds:
    """Return the id that each cell of `old` has in the lesson, or None. No id occurs twice.

    Cells are matched by id. Cutting and pasting can change an id, so a lesson's cell that is
    missing is looked for by its exact text, and a missing answer by its exercise.
    """
    baseline = get_baseline(old, file_name)
    lesson_ids = _match_by_id(old["cells"], baseline)
    _match_by_text(old["cells"], baseline + get_baseline(new, file_name), lesson_ids)
    _match_answers(old, new, file_name, lesson_ids)
    return lesson_ids


def _match_by_id(cells: list[NotebookCell], baseline: Baseline) -> LessonIds:
    unmatched_ids = {cell_id for cell_id, _ in baseline}
    lesson_ids: LessonIds = []
    for cell in cells:
        cell_id = cell.get("id", "")
        lesson_ids.append(cell_id if cell_id in unmatched_ids else None)
        unmatched_ids.discard(cell_id)
    return lesson_ids


def _match_by_text(cells: list[NotebookCell], baseline: Baseline, lesson_ids: LessonIds) -> None:
    """Add to `lesson_ids` each missing id whose text is in an unmatched cell."""
    source_hashes = [hash_source(cell["source"]) for cell in cells]
    for cell_id, expected_hash in baseline:
        for index, source_hash in enumerate(source_hashes):
            is_candidate = source_hash == expected_hash and lesson_ids[index] is None
            if is_candidate and cell_id not in lesson_ids:
                lesson_ids[index] = cell_id


def _match_answers(old: Notebook, new: Notebook, file_name: str, lesson_ids: LessonIds) -> None:
    """Where an exercise's code cell is missing, give its id to the cell that has the answer."""
    ids_by_grade_id = {get_grade_id(cell): cell["id"] for cell in new["cells"]}
    answers = extract_answers(old, Path(file_name))
    answer_ids = {
        number: ids_by_grade_id[get_answer_id(number)]
        for number in answers
        if get_answer_id(number) in ids_by_grade_id
    }
    for number, cell_id in answer_ids.items():
        answer_index = answers[number].cell_index
        if lesson_ids[answer_index] in answer_ids.values():
            continue  # it is already the cell of this exercise, or of another
        if cell_id in lesson_ids:
            matched_index = lesson_ids.index(cell_id)
            if old["cells"][matched_index]["cell_type"] == "code":
                continue
            lesson_ids[matched_index] = None
        lesson_ids[answer_index] = cell_id
