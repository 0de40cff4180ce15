"""An update restores the lesson cells that a copy of the installed version has lost."""

import json

import nbformat
import pytest

import tilelab as tl
from tests.support.learners import (
    ONE_TILE,
    RIGHT_ANSWERS,
    change_cell_type,
    create_cell,
    edit_cells,
    find_cell,
    read_files,
    save_answers,
)
from tilelab.files.notebook_json import load_notebook
from tilelab.workspace.answers import read_answers
from tilelab.workspace.editions import copy_course
from tilelab.workspace.update import list_pending_updates

START_HERE = "notebooks/00_start_here.ipynb"


def repair_lesson(course, name):
    """Update the one pending lesson, and return its cells. A second update must change nothing."""
    path = course / name
    damaged = path.read_bytes()
    assert list_pending_updates(course) == [path.name]
    result = tl.update_course(course)
    assert (result.updated, result.copies, result.errors) == ([path.name], [], [])
    assert read_files(course / "backups/update1") == {path.name: damaged}
    nbformat.validate(json.loads(path.read_bytes()))

    repaired = read_files(course)
    assert list_pending_updates(course) == []
    assert str(tl.update_course(course)) == "The course is up to date."
    assert read_files(course) == repaired
    return load_notebook(path)["cells"]


@pytest.mark.parametrize("edition", ["student", "worked"])
@pytest.mark.parametrize("remaining_count", [0, 2])
def test_deleted_cells_are_restored(tmp_path, edition, remaining_count):
    copy_course(tmp_path, edition)
    expected = load_notebook(tmp_path / START_HERE)["cells"]
    with edit_cells(tmp_path / START_HERE) as cells:
        del cells[remaining_count:]
    assert repair_lesson(tmp_path, START_HERE) == expected


@pytest.mark.parametrize("cell_type", ["markdown", "raw", "code"])
def test_cell_types_are_restored_with_the_answers(course, cell_type):
    save_answers(course / ONE_TILE, RIGHT_ANSWERS, run_checks=False)
    expected = load_notebook(course / ONE_TILE)["cells"]
    with edit_cells(course / ONE_TILE) as cells:
        for cell in cells:
            if cell["cell_type"] != cell_type:
                change_cell_type(cell, cell_type)
    assert repair_lesson(course, ONE_TILE) == expected


def test_emptied_cells_are_restored(course):
    expected = load_notebook(course / ONE_TILE)["cells"]
    with edit_cells(course / ONE_TILE) as cells:
        cells[0]["source"] = ""
        find_cell(cells, "solution-01-1")["source"] = "\n"
    assert repair_lesson(course, ONE_TILE) == expected


def test_repair_keeps_answers_verdicts_changes_and_own_cells(course):
    save_answers(course / ONE_TILE, RIGHT_ANSWERS)
    with edit_cells(course / ONE_TILE) as cells:
        next(cell for cell in cells if cell["cell_type"] == "code")["source"] += "\nspeed = 9"
        cells.append(create_cell("print(speed)"))
        expected = list(cells)
        del cells[0]
    assert repair_lesson(course, ONE_TILE) == expected
    assert {read_answers(course)[number].status for number in RIGHT_ANSWERS} == {"passed"}


def test_added_changed_and_moved_cells_need_no_update(course):
    save_answers(course / ONE_TILE, RIGHT_ANSWERS)
    with edit_cells(course / ONE_TILE) as cells:
        cells[0]["source"] += "\nMy note."
        cells += [cells.pop(1), create_cell("speed = 9")]
    assert list_pending_updates(course) == []
    assert tl.update_course(course).updated == []


@pytest.mark.parametrize("damage", ["deleted", "emptied", "markdown"])
def test_answer_in_an_added_cell_takes_the_place_of_a_lost_one(course, damage):
    expected_source = f"def source_of(tile):\n    {RIGHT_ANSWERS['01.1']}"
    with edit_cells(course / ONE_TILE) as cells:
        stub = find_cell(cells, "solution-01-1")
        cells.insert(cells.index(stub), create_cell(expected_source))
        if damage == "deleted":
            cells.remove(stub)
        elif damage == "emptied":
            stub["source"] = ""
        else:
            change_cell_type(stub, "markdown")
    cells = repair_lesson(course, ONE_TILE)
    assert find_cell(cells, "solution-01-1")["source"] == expected_source
    code_cells = [cell for cell in cells if cell["cell_type"] == "code"]
    assert sum("def source_of" in cell["source"] for cell in code_cells) == 1


def test_cells_that_became_headings_are_restored_and_quoted(course):
    expected = load_notebook(course / ONE_TILE)["cells"]
    save_answers(course / ONE_TILE, RIGHT_ANSWERS, run_checks=False)
    with edit_cells(course / ONE_TILE) as cells:
        for cell in cells:
            if cell["cell_type"] == "code":  # what JupyterLab's 1 key does
                change_cell_type(cell, "markdown")
                cell["source"] = f"# {cell['source']}"
    cells = repair_lesson(course, ONE_TILE)
    assert [cell for cell in cells if not cell["source"].startswith("**Your text")] == expected
    for line in RIGHT_ANSWERS.values():
        assert sum(line in cell["source"] for cell in cells) == 1


def test_cells_without_their_ids_are_not_duplicated(course):
    save_answers(course / ONE_TILE, RIGHT_ANSWERS)
    expected = load_notebook(course / ONE_TILE)["cells"]
    with edit_cells(course / ONE_TILE) as cells:
        for cell in cells:
            del cell["id"]
    assert repair_lesson(course, ONE_TILE) == expected
