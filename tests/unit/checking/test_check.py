import sys

import numpy as np
import pytest

import tilelab as tl
from tests.support.lesson_runner import execute_source
from tilelab.runtime import timeout

DOUBLE = tl.Exercise(
    lambda numbers: [2 * n for n in numbers],
    cases=[([1, 2],), ([],), (list(range(40)),)],
    hints=["Use `*`.", "a < b"],
    mistakes={"That squares.": lambda numbers: [n * n for n in numbers]},
)


def double_in_place(numbers):
    numbers[:] = [2 * n for n in numbers]
    return numbers


@pytest.mark.parametrize(
    "answer", [double_in_place, lambda v: np.array(v, int) * 2, lambda v: (n + n for n in v)]
)
def test_any_right_answer_passes_however_it_is_written(answer):
    assert tl.check(DOUBLE, answer)
    assert DOUBLE.cases[0] == ([1, 2],)


@pytest.mark.parametrize(
    ("answer", "expected_text"),
    [
        (lambda v: [n**2 for n in v], "That squares."),
        (lambda v: [n * 2 for n in v][:30], "length 30, not 40"),
        (lambda v: [n * 2 % 70 for n in v], "At [35], yours has 0 for 70"),
        (lambda v: [n * 4 / 2 for n in v], "float"),
        (lambda v: None, "without reaching a return"),
        (lambda v: print(v), "Use `return`"),
        (lambda v: sys.exit(), "`exit()` ends the whole program"),
    ],
)
def test_wrong_answer_reports_the_case_and_the_cause(answer, expected_text):
    report = tl.check(DOUBLE, answer)
    assert not report and expected_text in repr(report)
    assert "for numbers = [" in report.headline


def test_a_mistake_is_recognised_in_any_form_that_would_pass_if_it_were_right():
    exercise = tl.Exercise(lambda n: {n}, [(2,)], mistakes={"Off by one.": lambda n: {n + 1}})
    assert tl.check(exercise, lambda n: [n + 1]).diagnosis == "Off by one."
    assert tl.check(exercise, lambda n: [n + 1.0]).diagnosis == ""


def test_an_exception_is_shown_at_the_learners_line_and_output_is_captured(capsys):
    def answer(screen, sheet, x, y):
        print("thinking", file=sys.stderr)
        screen.blit(sheet, (x / 2, y))

    assert "screen.blit(sheet, (x / 2, y))\nTileLabError" in tl.check("01.3", answer).details
    assert capsys.readouterr() == ("", "")


def test_endless_loop_is_stopped_and_its_output_is_truncated(monkeypatch):
    def answer(numbers):
        while True:
            try:
                print("again")
            except Exception:
                continue

    monkeypatch.setattr(timeout, "TIMEOUT_SECONDS", 0.1)
    report = tl.check(DOUBLE, answer)
    assert "still running" in report.details
    assert report.printed == "again\n" * 12 + "..."


def test_printed_output_is_shown_for_the_reported_case():
    def answer(numbers):
        print("<length>", len(numbers))
        return [2 * n for n in numbers][:limit]

    limit = None
    report = tl.check(DOUBLE, answer)
    assert report.passed and "&lt;length&gt; 2" in report._repr_html_()
    limit = 30
    assert repr(tl.check(DOUBLE, answer)).endswith("Your code printed:\n<length> 40")


@pytest.mark.parametrize(
    "broken",
    ["def f(v)\n    return v", "def f(v):\n    return (v", "def f(v):\n    pass\nreturn v"],
)
def test_cell_with_a_syntax_error_does_not_pass_with_the_previous_definition(broken):
    right = "def f(v):\n    return [2 * n for n in v]"
    variables = {"_ih": ["", right, "unrelated("]}
    execute_source(right, variables)
    assert tl.check(DOUBLE, variables["f"])
    variables["_ih"].append(broken)
    report = tl.check(DOUBLE, variables["f"])
    assert not report and "SyntaxError" in report.details
    variables["_ih"].append(right)
    assert tl.check(DOUBLE, variables["f"])


def test_code_below_the_raise_gets_advice_in_a_teachers_exercise():
    def answer(numbers):
        raise NotImplementedError()
        return numbers

    assert "no line below it runs" in tl.check(DOUBLE, answer).diagnosis


def test_method_that_prints_its_result_gets_advice():
    class Camera:
        def get_left(self):
            return 1

    class Printing:
        def get_left(self):
            print(1)

    exercise = tl.Exercise(Camera, [()], run=lambda cls: cls().get_left() + 1)
    assert "Use `return`" in tl.check(exercise, Printing).diagnosis


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"cases": []}, "no cases"),
        ({"cases": [1, 2]}, "tuples of arguments"),
        ({"solution": 3}, "solution must be a function"),
        ({"mistakes": ["text"]}, "mistakes must map"),
        ({"cases": [("a",)]}, "own solution raises TypeError"),
    ],
)
def test_faulty_exercise_is_refused(fields, message):
    with pytest.raises(tl.TileLabError, match=message):
        tl.check(tl.Exercise(**{"solution": abs, "cases": [(1,)]} | fields), abs)


def test_cases_from_a_generator_are_used_by_every_check():
    exercise = tl.Exercise(abs, ((n,) for n in (1, -1)))
    assert tl.check(exercise, abs) and not tl.check(exercise, int)


def test_report_has_three_pictures_and_nested_hints():
    page = tl.check("01.1", lambda tile: (tile, 0, 16, 16))._repr_html_()
    assert page.count("<img alt=") == 3
    assert (
        page.index("Hint 1")
        < page.index("Hint 2")
        < page.index("tile * 16")
        < page.index("</details>")
    )


def test_a_learners_text_stays_text():
    assert "<script>" not in tl.check(DOUBLE, lambda v: "<script>")._repr_html_()


def test_only_under_nbgrader_does_a_failure_raise(monkeypatch):
    assert not tl.check(DOUBLE, list)
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    assert tl.check(DOUBLE, double_in_place)
    with pytest.raises(AssertionError):
        tl.check(DOUBLE, list)


@pytest.mark.parametrize("number", ["99.1", "01.9", "one", 1.2])
def test_an_unknown_exercise_is_refused(number):
    with pytest.raises(tl.TileLabError, match="no exercise"):
        tl.check(number, double_in_place)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (np.zeros((16, 25), np.int32), "<array of shape (16, 25)>"),
        ([[0] * 25] * 16, "<16 rows of 25>"),
        (np.ones((1, 2), np.int32), "[[1, 1]]"),
    ],
)
def test_headline_abbreviates_a_large_map(cells, expected):
    report = tl.check(tl.Exercise(lambda cells: 1, [(cells,)]), lambda cells: 0)
    assert report.headline.endswith(f"for cells = {expected}.")
