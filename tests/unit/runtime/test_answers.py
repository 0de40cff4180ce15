"""What a live picture says about the answers that it runs on."""

import pytest

import tilelab as tl
from tests.support.lesson_runner import execute_source
from tilelab.runtime import answers

PICTURE = """
def find_edge(rect):
    return rect[0] + rect[2]
def show_source(screen):
    return f"edge {find_edge(source_of(2))}"
tl.Live(show_source, tl.Screen(8, 8))
"""
CHECK = "tl.check('01.1', source_of)"
STUB = "def source_of(tile):\n    raise NotImplementedError()"
RIGHT = "def source_of(tile):\n    return tile * 16, 0, 16, 16"


@pytest.fixture
def run_cells(monkeypatch):
    """Return a function that runs cells as IPython does, and returns the last one's value."""
    monkeypatch.setattr("tilelab.runtime.live.is_notebook", lambda: True)
    monkeypatch.setattr("tilelab.checking.check.is_notebook", lambda: True)
    monkeypatch.setattr("tilelab.checking.check.passed_exercises", set())
    monkeypatch.setattr(answers, "_answers", {})
    variables = {"tl": tl, "_ih": []}

    def run_cells(*sources):
        for source in sources:
            variables["_ih"].append(source)
            try:
                value = execute_source(source, variables)
            except SyntaxError:
                value = None
        return value

    return run_cells


def test_print_for_return_is_explained_without_a_second_check(run_cells):
    printing = "def source_of(tile):\n    print(tile * 16, 0, 16, 16)"
    assert answers.PRINT_ADVICE in run_cells(STUB, CHECK, printing, PICTURE).note
    tolerant_picture = "tl.Live(lambda screen: str(source_of(2)), tl.Screen(8, 8))"
    assert answers.PRINT_ADVICE in run_cells(tolerant_picture).note


def test_printing_while_returning_gets_no_advice(run_cells):
    debugging = "def source_of(tile):\n    print(tile)\n    return tile, 0, 16, 16"
    assert run_cells(debugging, CHECK, PICTURE).note == "edge 18\n2"


@pytest.mark.parametrize("earlier_cells", [(), (STUB, CHECK), (RIGHT, CHECK)])
def test_syntax_error_is_explained_until_it_is_fixed(run_cells, earlier_cells):
    note = run_cells(*earlier_cells, "def source_of(tile):\n    return (tile", PICTURE).note
    assert "source_of has a syntax error. Line 2" in note
    assert run_cells(RIGHT, PICTURE).note == "edge 48"


def test_wrong_result_names_the_answer_and_not_the_lessons_code(run_cells):
    note = run_cells("def source_of(tile):\n    return tile", CHECK, PICTURE).note
    assert "your source_of()" in note and "TypeError" in note
    assert "find_edge" not in note and "show_source" not in note


def test_error_below_the_answer_is_shown_at_the_answers_line(run_cells):
    note = run_cells("def source_of(tile):\n    return find_edge(tile)", CHECK, PICTURE).note
    assert note.startswith("In source_of, line 2:\n    return find_edge(tile)\n")


def test_own_picture_shows_its_own_line(run_cells):
    own_picture = "def draw(screen):\n    source_of(1)[9]\ntl.Live(draw, tl.Screen(8, 8))"
    assert run_cells(RIGHT, CHECK, own_picture).note.startswith("In draw, line 2:")
