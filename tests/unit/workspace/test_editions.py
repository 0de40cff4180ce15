"""The student edition, and the learner's own copy of the course."""

import nbformat
import pytest

from tests.support.learners import read_files
from tilelab import TileLabError, asset
from tilelab.checking.solutions import get_worked_solution
from tilelab.files.notebook_json import load_notebook
from tilelab.resources import ASSETS, NOTEBOOKS
from tilelab.workspace.editions import (
    build_edition,
    copy_course,
    find_course_directory,
    fresh_lesson,
    list_lessons,
)

ONE_TILE = NOTEBOOKS / "01_one_tile.ipynb"


def test_student_edition_replaces_solutions_with_indented_stubs(tmp_path):
    source = (
        "def f(x):\n    ### BEGIN SOLUTION\n    y = 1\n\n    ### END SOLUTION\n"
        "    if x:\n        ### BEGIN SOLUTION\n        return y\n        ### END SOLUTION"
    )
    output = nbformat.v4.new_output("stream", text="the answer")
    cells = [
        nbformat.v4.new_code_cell(source, outputs=[output], execution_count=1),
        nbformat.v4.new_markdown_cell(source),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "lesson.ipynb")
    student = build_edition(tmp_path / "lesson.ipynb", "student")
    code, prose = nbformat.reads(student.decode(), as_version=4).cells
    assert code.source == (
        "def f(x):\n    # YOUR CODE HERE\n    raise NotImplementedError()\n"
        "    if x:\n        # YOUR CODE HERE\n        raise NotImplementedError()"
    )
    assert (code.outputs, code.execution_count, prose) == ([], None, cells[1])


def test_the_worked_edition_is_the_source(tmp_path):
    copy_course(tmp_path, "worked")
    for lesson in list_lessons():
        assert (
            load_notebook(tmp_path / "notebooks" / lesson.name)["cells"]
            == load_notebook(lesson)["cells"]
        )


def test_a_copy_has_every_lesson_and_the_art_and_the_examples(course):
    assert sorted(path.name for path in (course / "notebooks").iterdir()) == [
        lesson.name for lesson in list_lessons()
    ]
    for name in ("tiles.png", "village.tmx", "village.tsx", "example.csv"):
        assert (course / "assets" / name).read_bytes() == asset(name).read_bytes()
    assert {path.parent.name for path in course.rglob("*.py")} == {"examples"}


@pytest.mark.parametrize("edition", ["student", "worked"])
def test_copying_again_only_restores_what_is_missing(course, edition):
    (course / "notebooks" / ONE_TILE.name).write_text("my answers", "utf-8")
    (course / "assets" / "example.csv").write_bytes(b"")
    before = read_files(course)
    (course / "assets" / "tiles.png").unlink()
    assert copy_course(course, edition) == [course / "assets" / "tiles.png"]
    assert read_files(course) == before


def test_a_course_is_found_from_anywhere_inside_it(course):
    (deep := course / "assets" / "art").mkdir()
    assert [find_course_directory(start) for start in (course, deep)] == [course, course]
    assert find_course_directory(course.parent) is None


def test_the_source_is_not_a_learners_course():
    assert find_course_directory(NOTEBOOKS) is None
    assert find_course_directory(ASSETS.parent) is None


@pytest.mark.parametrize("number", ["01", "1", 1, "01_one_tile", "notebooks/01_one_tile.ipynb"])
def test_a_fresh_lesson_takes_an_unused_name_and_changes_nothing_else(course, number):
    (course / "notebooks" / ONE_TILE.name).write_text("my answers", "utf-8")
    (course / "notebooks" / "01_one_tile_fresh1.ipynb").write_text("my second try", "utf-8")
    before = read_files(course)
    path = fresh_lesson(number, course)
    assert path == course / "notebooks" / "01_one_tile_fresh2.ipynb"
    assert read_files(course) == before | {
        f"notebooks/{path.name}": build_edition(ONE_TILE, "student")
    }


@pytest.mark.parametrize("number", ["99", "", "one", "*", "011"])
def test_a_lesson_that_does_not_exist_is_refused(course, number):
    with pytest.raises(TileLabError, match="no lesson .* Give a number from"):
        fresh_lesson(number, course)


def test_a_notebook_saved_by_notepad_reads_the_same(tmp_path):
    saved = b"\xef\xbb\xbf" + ONE_TILE.read_bytes().replace(b"\n", b"\r\n")
    (tmp_path / "lesson.ipynb").write_bytes(saved)
    assert build_edition(tmp_path / "lesson.ipynb", "student") == build_edition(ONE_TILE, "student")


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"print(1)",
        b"\x89PNG",
        b"[]",
        b"{}",
        b'{"nbformat": 4}',
        b'{"cells": [1]}',
        b"[" * 10**6,
        b'{"cells": [{"cell_type": "code", "source": "", "outputs": 1}]}',
    ],
    ids=range(9),
)
def test_other_files_are_not_notebooks(tmp_path, content):
    (tmp_path / "odd.ipynb").write_bytes(content)
    with pytest.raises(TileLabError, match="odd.ipynb is not a notebook"):
        load_notebook(tmp_path / "odd.ipynb")


def test_a_worked_solution_runs_without_its_markers():
    source, variables = get_worked_solution("01.1"), {}
    exec(source, variables)
    assert variables["source_of"](2) == (32, 0, 16, 16)
    assert "###" not in source
