"""Edits that a learner makes to a saved notebook, with the outputs that Jupyter would save."""

from contextlib import contextmanager

import tilelab as tl
from tests.support.lesson_runner import execute_source
from tests.support.release import extract_released_files
from tilelab.files.notebook_json import (
    get_answer_id,
    get_grade_id,
    load_notebook,
    serialize_notebook,
)
from tilelab.workspace.catalogue import load_catalogue

# Lesson 01's answers, written unlike the worked ones.
RIGHT_ANSWERS = {
    "01.1": "return 16 * tile, 0, 16, 16",
    "01.2": "return x - (width >> 1), y - (height >> 1)",
    "01.3": "screen.blit(sheet, (x, y), (96, 0, 16, 16))"
    "; screen.blit(sheet, (x, y + 4), (112, 0, 16, 8))",
    "01.4": "target[y:, x:][:height, :width] = picture[top:, left:][:height, :width]",
}
WRONG_ANSWER = {"01.1": "return tile, 0, 16, 16"}
ONE_TILE = "notebooks/01_one_tile.ipynb"


def create_released_course(course_directory, edition="student"):
    extract_released_files(edition, course_directory / "notebooks")
    (course_directory / "assets").mkdir()
    return course_directory


def read_files(directory):
    paths = (path for path in directory.rglob("*") if path.is_file())
    return {path.relative_to(directory).as_posix(): path.read_bytes() for path in paths}


def create_cell(source, cell_id="own"):
    cell = {"cell_type": "code", "id": cell_id, "metadata": {}, "source": source}
    return cell | {"outputs": [], "execution_count": None}


def change_cell_type(cell, cell_type):
    """Do what JupyterLab's M, R and Y keys do: keep the id, the source and the metadata."""
    for key in ("outputs", "execution_count", "attachments"):
        cell.pop(key, None)
    cell["cell_type"] = cell_type
    if cell_type == "code":
        cell.update(outputs=[], execution_count=None)


def list_sources(notebook):
    return [cell["source"] for cell in notebook["cells"]]


def find_cell(cells, grade_id):
    (cell,) = (cell for cell in cells if get_grade_id(cell) == grade_id)
    return cell


@contextmanager
def edit_cells(path):
    notebook = load_notebook(path)
    yield notebook["cells"]
    path.write_bytes(serialize_notebook(notebook))


def save_answers(path, answers, run_checks=True):
    """Replace each exercise's `raise` line with a line of code, and save the check's output."""
    with edit_cells(path) as cells:
        for number, line in answers.items():
            cell = find_cell(cells, get_answer_id(number))
            cell["source"] = cell["source"].replace("raise NotImplementedError()", line)
            if run_checks:
                variables = {}
                execute_source(cell["source"], variables)
                report = tl.check(number, variables[load_catalogue()[number[:2]].exercises[number]])
                data = {"text/plain": repr(report), "text/html": report._repr_html_()}
                output = {"output_type": "execute_result", "data": data, "metadata": {}}
                find_cell(cells, f"check-{number.replace('.', '-')}").update(
                    outputs=[output | {"execution_count": 1}], execution_count=1
                )
