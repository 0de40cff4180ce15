"""Updating the courses that version 0.1.0 and commit 63ceb96 copied."""

import json
import random
import signal
import subprocess
import sys

import nbformat
import pytest

import tilelab as tl
from tests.support.learners import (
    ONE_TILE,
    RIGHT_ANSWERS,
    WRONG_ANSWER,
    create_cell,
    create_released_course,
    edit_cells,
    find_cell,
    list_sources,
    read_files,
    save_answers,
)
from tests.support.lesson_runner import run_notebook
from tests.support.release import BACKUP_PATH, RELEASED_NAMES, read_released_notebook
from tilelab.checking.solutions import SOLUTION
from tilelab.files.notebook_json import (
    get_grade_id,
    load_notebook,
    parse_notebook,
    serialize_notebook,
)
from tilelab.resources import NOTEBOOKS
from tilelab.workspace import update
from tilelab.workspace.answers import read_answers
from tilelab.workspace.archive import read_archive, restore_archive
from tilelab.workspace.baseline import list_own_cells
from tilelab.workspace.editions import add_file, list_lessons, load_edition
from tilelab.workspace.merge import merge_notebook
from tilelab.workspace.update import list_pending_updates

GAME = "notebooks/20_your_own_game.ipynb"
GAME_COPY = "notebooks/20_your_own_game_before_update1.ipynb"
# Runs the update, and sends itself SIGKILL before the rename with the given index.
KILLED_UPDATE_SOURCE = """
import itertools, os, signal, sys
from tilelab import update_course

rename_indexes = itertools.count()

def kill_before_rename(event, arguments):
    if event == "os.rename" and next(rename_indexes) == int(sys.argv[2]):
        os.kill(os.getpid(), signal.SIGKILL)

sys.addaudithook(kill_before_rename)
update_course(sys.argv[1])
"""


@pytest.fixture
def released(tmp_path):
    return create_released_course(tmp_path / "released")


def load_released(name, edition):
    return parse_notebook(json.dumps(read_released_notebook(name, edition)).encode(), name)


def list_verdicts(notebook):
    runs = (run for run in run_notebook(notebook)._runs if run.source.startswith("tl.check("))
    return {run.source.split('"')[1]: run.value.verdict for run in runs}


@pytest.mark.parametrize("edition", ["student", "worked"])
def test_untouched_released_course_becomes_the_installed_one(tmp_path, edition):
    course = create_released_course(tmp_path, edition)
    before = read_files(course / "notebooks")
    assert list_pending_updates(course) == [lesson.name for lesson in list_lessons()]
    result = tl.update_course(course)
    assert (result.updated, result.errors) == (RELEASED_NAMES, [])
    for lesson in list_lessons():
        updated = load_notebook(course / "notebooks" / lesson.name)
        assert list_sources(updated) == list_sources(load_edition(lesson, edition))
    assert read_files(course / "backups/update1") == before
    assert list(course.glob("notebooks/*_before_update*")) == []

    after = read_files(course)
    assert list_pending_updates(course) == []
    assert str(tl.update_course(course)) == "The course is up to date."
    assert read_files(course) == after


@pytest.mark.slow
@pytest.mark.parametrize("name", RELEASED_NAMES, ids=lambda name: f"lesson{name[:2]}")
def test_released_answers_pass_in_the_updated_lesson(name):
    solved = load_released(name, "worked")
    for cell in solved["cells"]:
        cell["source"] = SOLUTION.sub(r"\2\1# mine", cell["source"])
    merged = merge_notebook(solved, load_edition(NOTEBOOKS / name, "student"), name, "").notebook
    numbers = [
        get_grade_id(cell).removeprefix("solution-").replace("-", ".")
        for cell in merged["cells"]
        if "# mine" in cell["source"]
    ]
    assert len(numbers) == sum("# mine" in source for source in list_sources(solved))
    verdicts = list_verdicts(merged)
    assert {n: verdicts[n] for n in numbers} == dict.fromkeys(numbers, "passed")


def test_half_solved_lesson_keeps_answers_and_verdicts(released):
    save_answers(released / ONE_TILE, WRONG_ANSWER | {"01.2": RIGHT_ANSWERS["01.2"]})
    before = read_answers(released)
    tl.update_course(released)
    after = read_answers(released)
    assert [after[f"01.{n}"].status for n in (1, 2, 3)] == ["tried", "passed", "untouched"]
    for number in ("01.1", "01.2"):
        assert after[number].source == before[number].source
        assert after[number].mistake == before[number].mistake


def test_rearranged_lesson_keeps_all_work_and_still_runs(released):
    path = released / ONE_TILE
    save_answers(path, RIGHT_ANSWERS | {"01.1": "return get_left(tile), 0, 16, 16"}, False)
    with edit_cells(path) as cells:
        first, second = find_cell(cells, "solution-01-1"), find_cell(cells, "solution-01-2")
        cells.remove(first)
        cells += [create_cell("def get_left(tile):\n    return 16 * tile"), first]
        second.update(id="retyped", metadata={})
        cells.append(find_cell(cells, "solution-01-3") | {"id": "duplicate"})
        cells.insert(0, {"cell_type": "markdown", "metadata": {}, "source": "My notes"})
        cells.remove(find_cell(cells, "check-01-4"))
        cells[2]["source"] += "\nmy_change = 1"
    tl.update_course(released)
    nbformat.validate(json.loads(path.read_bytes()))
    notebook = load_notebook(path)
    assert list_sources(notebook)[0] == "My notes"
    assert sum("my_change = 1" in source for source in list_sources(notebook)) == 1
    grade_ids = list(filter(None, map(get_grade_id, notebook["cells"])))
    assert len(grade_ids) == len(set(grade_ids))
    verdicts = list_verdicts(notebook)
    assert [verdicts[number] for number in RIGHT_ANSWERS] == ["passed"] * 4


@pytest.mark.parametrize("edition", ["student", "worked"])
def test_no_released_cell_counts_as_the_learners(edition):
    assert [list_own_cells(load_released(name, edition), name) for name in RELEASED_NAMES] == [
        []
    ] * len(RELEASED_NAMES)


@pytest.fixture
def changed_game_course(tmp_path):
    """A released course with only lesson 20, solved, and changed as that lesson invites."""
    course = create_released_course(tmp_path, "worked")
    for name in RELEASED_NAMES[:-1]:
        (course / "notebooks" / name).unlink()
    with edit_cells(course / GAME) as cells:
        cells[1]["source"] = cells[1]["source"].replace("12, 4, 3, 6", "5, 4, 9, 6")
        cells.append(create_cell("start(2)\nmy_heart_count = game.hearts"))
    return course


def test_changed_game_runs_beside_the_updated_lesson(changed_game_course):
    result = tl.update_course(changed_game_course)
    assert "20_your_own_game_before_update1.ipynb" in str(result)
    own_game = run_notebook(load_notebook(changed_game_course / GAME_COPY))
    assert (own_game.GEMS, own_game.my_heart_count) == (5, 9)
    lesson = load_notebook(changed_game_course / GAME)
    nbformat.validate(json.loads(serialize_notebook(lesson)))
    assert set(list_verdicts(lesson).values()) == {"passed"}
    link = "(20_your_own_game_before_update1.ipynb)"
    assert sum(link in source for source in list_sources(lesson)) == 2
    answers = read_answers(changed_game_course)
    assert {answers[f"20.{n}"].path for n in (1, 2, 3)} == {changed_game_course / GAME}


def test_copy_exports_itself_and_replaces_no_other_file(changed_game_course):
    with edit_cells(changed_game_course / GAME) as cells:
        cells.append(create_cell('path = "20_your_own_game.ipynb"', "export"))
    (changed_game_course / GAME_COPY).write_bytes(b"other work")
    (name,) = tl.update_course(changed_game_course).copies
    assert (changed_game_course / GAME_COPY).read_bytes() == b"other work"
    copy = load_notebook(changed_game_course / "notebooks" / name)
    assert list_sources(copy)[-1] == 'path = "20_your_own_game_before_update2.ipynb"'


def test_answer_keeps_a_helper_from_a_cell_that_both_changed(released):
    path = released / ONE_TILE
    save_answers(path, {"01.1": "return get_left(tile), 0, 16, 16"}, False)
    installed_sources = list_sources(load_edition(NOTEBOOKS / path.name, "student"))
    with edit_cells(path) as cells:
        code_cells = (cell for cell in cells if cell["cell_type"] == "code")
        cell = next(cell for cell in code_cells if cell["source"] not in installed_sources)
        cell["source"] += "\nSIDE = 16\ndef get_left(tile):\n    return SIDE * tile"
    assert tl.update_course(released).copies == ["01_one_tile_before_update1.ipynb"]
    assert list_verdicts(load_notebook(path))["01.1"] == "passed"


@pytest.mark.slow
@pytest.mark.parametrize("name", RELEASED_NAMES, ids=lambda name: f"lesson{name[:2]}")
def test_updated_lesson_runs_after_demonstrations_were_changed_and_duplicated(name):
    old = load_released(name, "worked")
    rng = random.Random(name)
    for index, cell in reversed(list(enumerate(old["cells"]))):
        if cell["cell_type"] == "code" and not get_grade_id(cell):
            changed = cell | {"source": f"# mine\n{cell['source']}"}
            duplicated = [cell, changed | {"id": f"own-{index}"}]
            old["cells"][index : index + 1] = rng.choice([[cell], [changed], duplicated])
    merged = merge_notebook(old, load_edition(NOTEBOOKS / name, "worked"), name, "").notebook
    assert "".join(list_sources(merged)).count("# mine") == "".join(list_sources(old)).count(
        "# mine"
    )
    assert set(list_verdicts(merged).values()) == {"passed"}


# The renames are those of the backup, the runnable copy, the lesson and the first added file.
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGKILL")
@pytest.mark.parametrize("rename_index", [0, 1, 2, 3])
def test_killed_update_loses_nothing_and_can_be_resumed(changed_game_course, rename_index):
    course = changed_game_course
    original = (course / GAME).read_bytes()
    arguments = [sys.executable, "-B", "-c", KILLED_UPDATE_SOURCE, course, str(rename_index)]
    assert subprocess.run(arguments, timeout=120).returncode == -signal.SIGKILL
    assert ((course / GAME).read_bytes() == original) == (rename_index < 3)
    assert tl.update_course(course).errors == []
    assert original in read_files(course / "backups").values()
    assert list(course.glob("notebooks/*_before_update*")) == [course / GAME_COPY]
    assert "5, 4, 9, 6" in list_sources(load_notebook(course / GAME_COPY))[1]
    assert list_pending_updates(course) == []


def test_notebook_saved_during_the_update_is_kept(released, monkeypatch):
    def serialize_after_a_save(notebook):
        (released / "notebooks" / RELEASED_NAMES[0]).write_bytes(b"saved meanwhile")
        return serialize_notebook(notebook)

    monkeypatch.setattr(update, "serialize_notebook", serialize_after_a_save)
    (released / ONE_TILE).write_bytes(b"damaged")
    result = tl.update_course(released)
    assert ["not a notebook" in result.errors[0], "changed since" in result.errors[1]] == [True] * 2
    assert result.updated == RELEASED_NAMES[2:]
    assert (released / "notebooks" / RELEASED_NAMES[0]).read_bytes() == b"saved meanwhile"
    assert (released / ONE_TILE).read_bytes() == b"damaged"


def test_backup_of_63ceb96_restores_and_updates(course):
    result = restore_archive(BACKUP_PATH.read_bytes(), course)
    assert (result.restored, result.copied) == ([ONE_TILE, "notebooks/my_map.csv"], [])
    assert tl.update_course(course).errors == []
    assert tl.read_grid(course / "notebooks/my_map.csv", "csv").tolist() == [[1, 2], [3, 4]]
    answers = read_answers(course)
    assert [answers[f"01.{n}"].status for n in (1, 2, 3)] == ["passed", "tried", "untouched"]
    assert list_pending_updates(course) == []


@pytest.mark.parametrize("is_revised", [False, True])
def test_course_of_63ceb96_keeps_its_work(tmp_path, monkeypatch, is_revised):
    def load_revised_edition(lesson, edition):
        notebook = load_edition(lesson, edition)
        for cell in notebook["cells"] if is_revised else []:
            if not get_grade_id(cell).startswith("check-"):
                cell["source"] += "\n# revised"
        return notebook

    monkeypatch.setattr(update, "load_edition", load_revised_edition)
    if is_revised:
        monkeypatch.setattr(update, "get_revision", lambda notebook: "older")
    (tmp_path / "assets").mkdir()
    for name, data in read_archive(BACKUP_PATH.read_bytes()).items():
        add_file(tmp_path / name, data)
    assert tl.update_course(tmp_path).errors == []

    for name in ("00_start_here.ipynb", "22_procedural_generation.ipynb"):
        expected = load_revised_edition(NOTEBOOKS / name, "student")
        assert list_sources(load_notebook(tmp_path / "notebooks" / name)) == list_sources(expected)
    notebook = load_notebook(tmp_path / ONE_TILE)
    nbformat.validate(json.loads(serialize_notebook(notebook)))
    sources = list_sources(notebook)
    check_index = notebook["cells"].index(find_cell(notebook["cells"], "check-01-1"))
    assert sources[check_index + 1] == "my_speed = 9"
    assert sources.count("My notes") == "".join(sources).count("my_change = 1") == 1
    assert read_answers(tmp_path)["01.1"].status == "passed"
    verdicts = list_verdicts(notebook)
    assert [verdicts[f"01.{n}"] for n in (1, 2, 3)] == ["passed", "wrong", "unsolved"]
