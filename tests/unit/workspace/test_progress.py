"""One learner's progress: answers.py, progress.py and progress_map.py."""

import importlib
import os

import numpy as np
import pytest

import tilelab as tl
from tests.support.learners import (
    ONE_TILE,
    RIGHT_ANSWERS,
    WRONG_ANSWER,
    create_released_course,
    edit_cells,
    find_cell,
    read_files,
    save_answers,
)
from tilelab.resources import NOTEBOOKS
from tilelab.workspace.answers import read_answers
from tilelab.workspace.catalogue import list_exercise_numbers, load_catalogue
from tilelab.workspace.progress_map import EXERCISE_OFFSETS, draw_progress_map


def test_statuses_and_mistakes_come_from_the_saved_notebook(course):
    save_answers(course / ONE_TILE, WRONG_ANSWER | {"01.2": RIGHT_ANSWERS["01.2"]})
    save_answers(course / ONE_TILE, {"01.3": "pass"}, run_checks=False)
    before = read_files(course)
    answers = read_answers(course / "assets")
    statuses = [answers[number].status for number in RIGHT_ANSWERS]
    assert statuses == ["tried", "passed", "tried", "untouched"]
    assert answers["01.1"].mistake == tl.check("01.1", lambda tile: (tile, 0, 16, 16)).diagnosis
    assert RIGHT_ANSWERS["01.2"] in answers["01.2"].source
    assert "✗ ✓ ✗ ○" in str(tl.show_progress(course))
    assert read_files(course) == before


@pytest.mark.parametrize(("edition", "status"), [("student", "untouched"), ("worked", "passed")])
def test_released_notebooks_are_read(tmp_path, edition, status):
    answers = read_answers(create_released_course(tmp_path, edition))
    assert [answer.status for answer in answers.values()] == [status] * 84


def test_best_copy_counts_and_a_damaged_file_is_skipped(course):
    save_answers(course / ONE_TILE, WRONG_ANSWER)
    fresh = tl.fresh_lesson("01", course)
    save_answers(fresh, RIGHT_ANSWERS)
    tl.fresh_lesson("01", course)
    (course / "notebooks/02_strips.ipynb").write_bytes(b"{")
    answers = read_answers(course)
    assert (answers["01.1"].status, answers["01.1"].path) == ("passed", fresh)
    assert "02.1" not in answers


def test_stale_verdict_under_a_restored_stub_does_not_count(course):
    save_answers(course / ONE_TILE, RIGHT_ANSWERS)
    with edit_cells(course / ONE_TILE) as cells:
        cell = find_cell(cells, "solution-01-1")
        cell["source"] = cell["source"].replace(
            RIGHT_ANSWERS["01.1"], "raise NotImplementedError()"
        )
    assert read_answers(course)["01.1"].status == "untouched"


def test_next_step_follows_the_lesson_that_was_worked_on_last(course, monkeypatch):
    monkeypatch.chdir(course / "notebooks")
    assert tl.show_progress().find_next_exercise() == "00.1"
    later = course / "notebooks/07_character.ipynb"
    save_answers(later, {"07.2": "pass"}, run_checks=False)
    assert tl.show_progress().find_next_exercise() == "07.2"
    os.utime(later, (0, 0))
    save_answers(course / ONE_TILE, RIGHT_ANSWERS)
    data, _ = tl.show_progress()._repr_mimebundle_()
    assert 'Next: <a href="02_strips.ipynb">02 Strips, exercise 02.1' in data["text/html"]


def test_worked_edition_is_finished():
    assert tl.show_progress(NOTEBOOKS).find_next_exercise() is None


def test_map_shows_each_status_of_an_exercise_on_its_own_island():
    empty = draw_progress_map(lambda number: "untouched", None)
    for status in ("tried", "passed"):
        pixels = draw_progress_map(lambda n, s=status: s if n == "01.2" else "untouched", None)
        ys, xs = np.nonzero((pixels != empty).any(axis=2))
        assert 80 <= xs.min() <= xs.max() < 112 and 16 <= ys.min() <= ys.max() < 48
    assert max(len(lesson.exercises) for lesson in load_catalogue().values()) <= len(
        EXERCISE_OFFSETS
    )
    assert (draw_progress_map(lambda n: "untouched", list_exercise_numbers()[-1]) != empty).any()


def test_check_that_passed_in_this_kernel_counts_before_it_is_saved(course, tmp_path, monkeypatch):
    check_module = importlib.import_module("tilelab.checking.check")
    monkeypatch.setattr(check_module, "is_notebook", lambda: True)
    monkeypatch.chdir(course / "notebooks")
    other_course = create_released_course(tmp_path / "other")
    tl.check("01.1", lambda tile: (16 * tile, 0, 16, 16))
    statuses = [tl.show_progress(path).get_status("01.1") for path in (".", other_course)]
    tl.check("01.1", lambda tile: (tile, 0, 16, 16))
    assert statuses == ["passed", "untouched"]
    assert tl.show_progress().get_status("01.1") == "untouched"
