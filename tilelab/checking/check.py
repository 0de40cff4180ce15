"""Checks a learner's function against an exercise."""

import importlib
import os
import re
from contextlib import suppress
from functools import cache, partial

from tilelab import TileLabError

from ..runtime import answers
from ..runtime.callbacks import get_stub_name
from ..runtime.host import is_notebook
from ..runtime.timeout import ExecutionTimeout
from . import advice
from .case_runner import DIAGNOSIS_TIMEOUT_SECONDS, CaseResult, run_case
from .exercise import Case, Exercise, Function
from .mismatch import describe_arguments, describe_mismatch, draw_results
from .report import GradedReport, Report
from .solutions import get_worked_solution

MISTAKE_MATCH_THRESHOLD = 0.8  # the fraction of cases on which an answer must match a mistake

# The exercises whose latest check in this kernel passed. Under Run All, `show_progress` runs before
# those verdicts can be saved.
passed_exercises: set[str] = set()


def check(exercise: str | Exercise, function: Function) -> Report:
    """Test `function`, or a class, on a bundled exercise such as "01.2", or on your own Exercise.

    The report is true if every case passes. Under nbgrader a failure raises AssertionError.
    """
    if not callable(function):
        raise TileLabError(
            f"function must be callable, got {type(function).__name__}. "
            "Give check the function's name, with no brackets after it."
        )
    if isinstance(exercise, Exercise):
        number, definition = "", exercise
    else:
        number, definition = exercise, find_exercise(exercise)
    report = _evaluate_exercise(definition, function, number)
    if number and report.verdict == "wrong":  # only after an attempt
        report.solution = get_worked_solution(number)
    if is_notebook():
        _record_verdict(definition, function, number, report.passed)
    if not os.environ.get("NBGRADER_EXECUTION"):
        return report
    if not report.passed:
        raise AssertionError(repr(report))  # nbgrader gives full marks unless the cell raises
    return GradedReport(report.verdict, report.headline)


def find_exercise(number: str) -> Exercise:
    if isinstance(number, str) and re.fullmatch(r"\d\d\.\d+", number):
        with suppress(ModuleNotFoundError, KeyError):
            lesson = importlib.import_module(f"tilelab.course.exercises.lesson{number[:2]}")
            exercise: Exercise = lesson.EXERCISES[number]
            return exercise
    raise TileLabError(f'There is no exercise {number!r:.40}. Give a string such as "01.2".')


def _record_verdict(exercise: Exercise, function: Function, number: str, has_passed: bool) -> None:
    """Tell the progress map and the live pictures."""
    passed_exercises.discard(number)
    if number and has_passed:
        passed_exercises.add(number)
    first_cases = list(exercise.cases[:8])
    is_printing = partial(advice.prints_instead_of_returning, exercise, cases=first_cases)
    answers.register_answer(function, has_passed, cache(is_printing))


def _evaluate_exercise(exercise: Exercise, function: Function, number: str) -> Report:
    if not exercise.cases:
        raise TileLabError("The exercise has no cases, so any answer would pass. Add at least one.")
    name = getattr(function, "__name__", "your function")
    if error := answers.find_syntax_error(name, answers.get_namespace(function)):
        return Report(
            "wrong",
            f"Not yet: the cell with {name} has a syntax error, so it did not run.",
            details=answers.format_syntax_error(error),
            diagnosis=answers.SYNTAX_ADVICE,
            hints=exercise.hints,
        )
    first_printed = ""
    for case in exercise.cases:
        actual = run_case(exercise, function, case)
        expected = run_case(exercise, exercise.solution, case)
        if expected.error:
            raise TileLabError(
                f"The exercise's own solution raises {expected.error!r}"
                f"{describe_arguments(exercise, case)}. Fix the solution or the case."
            ) from expected.error
        if actual.error and get_stub_name(actual.error):
            return _report_stub(exercise, number, case, actual.error, expected)
        if mismatch := describe_mismatch(exercise, case, actual, expected):
            general_advice = advice.get_general_advice(exercise, function, case, actual)
            return Report(
                "wrong",
                f"Not yet: {name} goes wrong{describe_arguments(exercise, case)}.",
                details=mismatch,
                diagnosis=general_advice or _match_known_mistake(exercise, function, case, actual),
                pictures=draw_results(exercise, case, {"yours": actual, "expected": expected}),
                hints=exercise.hints,
                printed=actual.printed,
            )
        first_printed = first_printed or actual.printed
    case_count = len(exercise.cases)
    scope = f" on all {case_count} cases" if case_count > 1 else ""
    return Report("passed", f"{name} is right{scope}.", printed=first_printed)


def _report_stub(
    exercise: Exercise, number: str, case: Case, error: BaseException, expected: CaseResult
) -> Report:
    name = get_stub_name(error)
    headline = f"{name} is not written yet. Write it, run its cell, and check again."
    target = draw_results(exercise, case, {"your target": expected})
    report = Report("unsolved", headline, pictures=target, hints=exercise.hints)
    if advice.has_answer_beside_raise(error.__traceback__, number):
        report.diagnosis = advice.RAISE_ADVICE
        if number:  # in a teacher's exercise, the code below the raise may be part of the stub
            report.verdict = "wrong"
            report.headline = f"Not yet: {name} still stops at its raise line."
    return report


def _match_known_mistake(
    exercise: Exercise, function: Function, failed_case: Case, actual: CaseResult
) -> str:
    """Return the message of the known mistake that the answer behaves most like, or ""."""
    run = partial(run_case, exercise, timeout_seconds=DIAGNOSIS_TIMEOUT_SECONDS)
    candidates = {
        message: mistake
        for message, mistake in exercise.mistakes.items()
        if actual.agrees_with(run(mistake, failed_case))
    }
    if not candidates or isinstance(actual.error, ExecutionTimeout):
        return next(iter(candidates), "")
    match_counts = dict.fromkeys(candidates, 0)
    for case in exercise.cases:
        result = run(function, case)
        if isinstance(result.error, ExecutionTimeout):
            return ""
        for message, mistake in candidates.items():
            match_counts[message] += result.agrees_with(run(mistake, case))
    closest = max(match_counts, key=match_counts.__getitem__)
    return closest if match_counts[closest] >= MISTAKE_MATCH_THRESHOLD * len(exercise.cases) else ""
