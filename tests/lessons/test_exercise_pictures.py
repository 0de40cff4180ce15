"""A check hides errors in an exercise's `picture`, so they are tested here."""

import pytest

from tilelab.checking.case_runner import run_case
from tilelab.checking.check import find_exercise
from tilelab.checking.mismatch import draw_results
from tilelab.workspace.catalogue import list_exercise_numbers


@pytest.mark.parametrize("number", list_exercise_numbers(), ids="lesson{}".format)
def test_expected_result_can_be_drawn(number):
    exercise = find_exercise(number)
    for case in (exercise.cases[0], exercise.cases[-1]):
        expected = run_case(exercise, exercise.solution, case)
        assert expected.error is None
        if exercise.picture is not None:
            exercise.picture(expected.result, *case)
            assert draw_results(exercise, case, {"expected": expected})
