"""The solution regions of the worked edition, and the stubs that replace them."""

import re

from ..files.notebook_json import get_answer_id, get_grade_id, load_notebook
from ..resources import NOTEBOOKS

SOLUTION = re.compile(r"^( *)### BEGIN SOLUTION\n(.*?)^ *### END SOLUTION$", re.M | re.S)
STUB = r"\1# YOUR CODE HERE\n\1raise NotImplementedError()"  # the same as nbgrader's


def get_worked_solution(number: str) -> str:
    """Return the source of the cell that solves an exercise, without markers, or ""."""
    return remove_solution_markers(_read_answer_cells(number).get(get_answer_id(number), ""))


def remove_solution_markers(source: str) -> str:
    return SOLUTION.sub(lambda region: region[2].rstrip(), source)


def list_stubs(number: str) -> list[str]:
    """Return the student edition's source of each answer cell in an exercise's lesson."""
    return [SOLUTION.sub(STUB, source) for source in _read_answer_cells(number).values()]


def _read_answer_cells(number: str) -> dict[str, str]:
    return {
        get_grade_id(cell): cell["source"]
        for path in NOTEBOOKS.glob(f"{number[:2]}_*.ipynb")
        for cell in load_notebook(path)["cells"]
        if SOLUTION.search(cell["source"])
    }
