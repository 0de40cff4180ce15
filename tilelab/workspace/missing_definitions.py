"""Keeps an answer working when an update removes a definition that it uses."""

from collections.abc import Iterable
from contextlib import suppress

from ..files.notebook_json import NotebookCell, create_cell_id, get_grade_id, is_answer_cell
from .definitions import find_cell_names, index_definitions, resolve_dependencies

DEFINITIONS_COMMENT = "# Your answer below uses these definitions from before the update."


def insert_missing_definitions(
    cells: list[NotebookCell], old_cells: list[NotebookCell], lesson_cells: list[NotebookCell]
) -> list[NotebookCell]:
    """Return the merged `cells`, with a cell of missing definitions above each answer that has any.

    A definition from `old_cells` is missing if the answer uses it, and neither `lesson_cells` nor
    a cell above the answer's check defines that name.
    """
    old_definitions = index_definitions(c["source"] for c in old_cells if c["cell_type"] == "code")
    removed_names = old_definitions.keys() - _collect_defined_names(lesson_cells)
    result: list[NotebookCell] = []
    for index, cell in enumerate(cells):
        names = find_cell_names(cell).used & removed_names if is_answer_cell(cell) else set()
        if names:
            earlier_names = _collect_defined_names(result)
            names -= earlier_names | _collect_defined_names(_list_cells_before_check(cells[index:]))
            with suppress(SyntaxError):  # the check then names what is missing
                definitions = resolve_dependencies(
                    sorted(names), old_definitions, earlier_names, allows_tilelab=True
                )
                if definitions:
                    result.append(_create_code_cell([part.source for part in definitions]))
        result.append(cell)
    return result


def _collect_defined_names(cells: Iterable[NotebookCell]) -> set[str]:
    return {name for cell in cells for name in find_cell_names(cell).defined}


def _list_cells_before_check(cells: list[NotebookCell]) -> list[NotebookCell]:
    for index, cell in enumerate(cells):
        if get_grade_id(cell).startswith("check-"):
            return cells[:index]
    return cells


def _create_code_cell(statements: list[str]) -> NotebookCell:
    return {
        "cell_type": "code",
        "id": create_cell_id(),
        "metadata": {},
        "source": "\n".join([DEFINITIONS_COMMENT, *statements]),
        "outputs": [],
        "execution_count": None,
    }
