"""What holds for every lesson. Select one with `-k lesson07`, and add `-m ""` for slow tests."""

import ast
import inspect
import json
import os
import re
import statistics
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from tests.support.lesson_runner import run_lesson
from tilelab.checking.check import find_exercise
from tilelab.checking.mismatch import describe_arguments
from tilelab.checking.solutions import SOLUTION, STUB
from tilelab.workspace.editions import build_edition, list_lessons, read_notebook

LESSONS = list_lessons()
CHECK = re.compile(r'tl\.check\("(\d\d\.\d+)", (\w+)\)')
DIGEST = re.compile(r"\d+×\d+ #[0-9a-f]{12}")
ERROR_NOTE = re.compile(r"^In \w+, line \d+", re.M)
PROJECT_LESSONS = ("20", "25")  # these build a whole program, in longer cells
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: f"lesson{path.name[:2]}")


def list_cells(lesson, cell_type):
    return [cell for cell in read_notebook(lesson).cells if cell.cell_type == cell_type]


def get_prose(lesson):
    return "\n".join(cell.source for cell in list_cells(lesson, "markdown"))


def get_stored_text(cell):
    return "\n".join(o.get("data", {}).get("text/plain", "") for o in cell.get("outputs", ()))


@each_lesson
def test_structure_and_length(lesson):
    prose = get_prose(lesson)
    code_cells = list_cells(lesson, "code")
    line_counts = [len(cell.source.splitlines()) for cell in code_cells]
    is_project = lesson.name.startswith(PROJECT_LESSONS)
    title_cell = read_notebook(lesson).cells[0]
    assert re.search(r"!\[.{20,}\]\(attachment:cover\.png\)", title_cell.source)
    assert "cover.png" in title_cell.attachments
    assert statistics.median(line_counts) <= (14 if is_project else 8)
    assert sum(count < (30 if is_project else 20) for count in line_counts) >= 0.9 * len(code_cells)
    if not lesson.name.startswith("00"):
        assert 800 <= len(prose.split()) <= (2600 if is_project else 2100)
        assert 3 <= sum(bool(CHECK.fullmatch(cell.source)) for cell in code_cells) <= 8
        assert "## Recap" in prose
        assert re.search("Predict|Bug hunt", prose)


@each_lesson
def test_links_to_previous_and_next_lesson(lesson):
    linked = set(re.findall(r"\]\((\d\d_\w+\.ipynb)[#)]", get_prose(lesson)))
    index = LESSONS.index(lesson)
    assert {path.name for path in LESSONS[max(index - 1, 0) : index + 2]} - {lesson.name} <= linked
    assert linked <= {path.name for path in LESSONS}


@each_lesson
def test_stored_outputs_have_alt_text_and_no_widget_state_error_or_path(lesson):
    text = lesson.read_text(encoding="utf-8")
    assert not re.search(r"jupyter\.widget|model_id|/tmp/|\"stderr\"|tilelab-error", text)
    for cell in list_cells(lesson, "code"):
        assert not re.search(r"^(In \w+, line \d+|Waiting for your)", get_stored_text(cell), re.M)
        pictures = [output for output in cell.outputs if "image/png" in output.get("data", {})]
        assert all(picture.metadata["image/png"]["alt"] for picture in pictures)
        assert not re.search(r"\binteract\b|;\s*$", cell.source)


@each_lesson
def test_each_exercise_has_one_answer_cell_and_one_graded_check_cell(lesson):
    answer_ids, check_numbers = [], []
    for cell in list_cells(lesson, "code"):
        grading = cell.metadata.get("nbgrader", {})
        check = CHECK.fullmatch(cell.source)
        assert bool(SOLUTION.search(cell.source)) == grading.get("solution", False)
        assert bool(check) == grading.get("grade", False)
        if check:
            check_numbers.append(check[1].replace(".", "-"))
            assert grading["grade_id"] == f"check-{check_numbers[-1]}"
        if grading.get("solution"):
            answer_ids.append(grading["grade_id"])
            statements = ast.parse(SOLUTION.sub(STUB, cell.source)).body
            assert all(isinstance(node, ast.FunctionDef | ast.ClassDef) for node in statements)
    assert answer_ids == [f"solution-{number}" for number in check_numbers]
    assert len(set(answer_ids)) == len(answer_ids)


@each_lesson
def test_check_names_a_direct_argument_as_the_answer_does(lesson):
    sources = [cell.source for cell in list_cells(lesson, "code")]
    answers = [ast.parse(source).body for source in sources if SOLUTION.search(source)]
    definitions = {node.name: node for statements in answers for node in statements}
    for number, name in CHECK.findall("\n".join(sources)):
        exercise, definition = find_exercise(number), definitions[name]
        is_direct = inspect.getfullargspec(exercise.run).varargs is not None
        if is_direct and isinstance(definition, ast.FunctionDef):
            text = describe_arguments(exercise, (0,) * len(exercise.cases[0]))
            parameter_names = {parameter.arg for parameter in definition.args.args}
            assert set(re.findall(r"(\w+) = ", text)) <= parameter_names, number


@each_lesson
def test_student_edition_runs_unsolved_and_writes_no_file(lesson, capsys):
    cells = json.loads(build_edition(lesson, "student"))["cells"]
    assert not any("SOLUTION" in "".join(cell["source"]) or cell.get("outputs") for cell in cells)
    student = run_lesson(lesson.name, "student")
    assert capsys.readouterr().err == ""
    assert [run.text for run in student._runs if ERROR_NOTE.search(run.text)] == []
    for run in student._runs:
        if CHECK.fullmatch(run.source):
            assert (run.value.verdict, run.value.solution) == ("unsolved", ""), run.text
            assert len(run.value.hints) >= 2
    assert any("Waiting for your" in run.text for run in student._runs)
    assert list(student._directory.iterdir()) == []


def describe_widget(widget):
    """Return its digests, and what a digest can hide: two sprites on one cell look like one."""
    worlds = [screen.world for screen in getattr(widget, "screens", ()) if hasattr(screen, "world")]
    counts = [{"sprites": len(world.sprites), "layers": len(world.layers)} for world in worlds]
    return DIGEST.findall(repr(widget)), counts


@pytest.mark.slow
@each_lesson
def test_checks_and_widget_cells_give_the_same_result_when_run_again(lesson):
    """Run All, then each check and each cell that displays a picture once more, from the top."""
    worked = run_lesson(lesson.name)
    before = {run.id: describe_widget(run.value)[1] for run in worked._runs}
    changed = {}
    for run in worked._runs:
        if CHECK.fullmatch(run.source):
            assert run.value.passed, run.text
            assert worked.run_cell(run.source).passed, f"a later cell breaks {run.source}"
        elif DIGEST.search(run.text):
            expected = (DIGEST.findall(run.text), before[run.id])
            actual = describe_widget(worked.run_cell(run.source))
            if actual != expected:
                changed[run.id] = f"first {expected}, then {actual}"
    assert changed == {}


CHANGE_THE_ART = """
from tilelab import Picture as _Picture
_Picture.__init__ = lambda self, pixels, path=None, make=_Picture.__init__, **options: make(
    self, pixels ^ __import__("numpy").uint8([1, 0, 0, 0]) if path else pixels, path, **options)
"""


@each_lesson
def test_every_stored_canvas_has_a_digest_for_nbval_to_compare(lesson):
    texts = [
        output.data["text/plain"]
        for cell in list_cells(lesson, "code")
        for output in cell.outputs
        if "image/png" in output.get("data", {})
    ]
    assert any(DIGEST.search(text) for text in texts)
    assert [text for text in texts if not re.search("#[0-9a-f]{12}|Figure", text)] == []


@pytest.mark.slow
def test_nbval_fails_every_canvas_cell_when_one_bit_of_the_art_changes(tmp_path):
    lesson = LESSONS[2]
    (tmp_path / "mutation.py").write_text(CHANGE_THE_ART, encoding="utf-8")
    (tmp_path / lesson.name).write_bytes(lesson.read_bytes())
    subprocess.run(
        [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "--junit-xml=out.xml"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONSTARTUP": str(tmp_path / "mutation.py")},
        capture_output=True,
    )
    cases = ElementTree.parse(tmp_path / "out.xml").iter("testcase")
    failures = [
        case.find("failure")
        for cell, case in zip(list_cells(lesson, "code"), cases, strict=True)
        if DIGEST.search(get_stored_text(cell))
    ]
    assert failures and None not in failures
    assert any("Cell outputs differ" in failure.text for failure in failures)
