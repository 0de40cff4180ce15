"""What holds for every exercise. Select a lesson with `-k lesson07`; `-m ""` adds slow tests."""

import ast
import json
import time
from functools import cache

import pytest

import tilelab as tl
from tests.support.lesson_runner import execute_source, read_exemptions, run_lesson
from tests.support.mutants import generate_mutants, replace_returns_with_prints
from tilelab.checking import advice
from tilelab.checking.case_runner import run_case
from tilelab.checking.check import find_exercise
from tilelab.checking.mismatch import describe_mismatch
from tilelab.checking.solutions import SOLUTION, STUB
from tilelab.runtime import timeout
from tilelab.workspace.catalogue import list_exercise_numbers, load_catalogue

each_exercise = pytest.mark.parametrize("number", list_exercise_numbers(), ids="lesson{}".format)
run_shared_lesson = cache(run_lesson)


def get_name(number):
    return load_catalogue()[number[:2]].exercises[number]


def get_answer_source(number):
    definitions = (f"def {get_name(number)}(", f"class {get_name(number)}")
    sources = (run.source for run in run_shared_lesson(number[:2])._runs)
    return next(s for s in sources if SOLUTION.search(s) and any(d in s for d in definitions))


def define_answer(number, source):
    """Run `source` in a copy of the worked lesson's variables, and return the answer."""
    variables = dict(vars(run_shared_lesson(number[:2])))
    execute_source(source, variables)
    return variables[get_name(number)]


@pytest.fixture(autouse=True)
def short_timeout(monkeypatch):
    """Several known mistakes, and many mutants, never end. CPU time ignores a busy machine."""
    monkeypatch.setattr(timeout, "TIMEOUT_SECONDS", 0.25)
    monkeypatch.setattr(timeout, "monotonic", time.process_time)


@each_exercise
def test_each_known_mistake_gets_its_own_message(number):
    exercise = find_exercise(number)
    assert len(exercise.mistakes) >= 2
    for message, mistake in exercise.mistakes.items():
        report = tl.check(number, mistake)
        assert (report.verdict, report.diagnosis) == ("wrong", message)


@pytest.mark.slow
@each_exercise
def test_solution_is_offered_only_after_an_attempt(number):
    stub = define_answer(number, SOLUTION.sub(STUB, get_answer_source(number)))
    unsolved = tl.check(number, stub)
    assert (unsolved.verdict, unsolved.diagnosis, unsolved.solution) == ("unsolved", "", "")
    attempted = tl.check(number, lambda *arguments, **options: None)
    assert attempted.verdict == "wrong"
    assert "SOLUTION" not in attempted.solution
    assert tl.check(number, define_answer(number, attempted.solution))


@pytest.mark.slow
@each_exercise
def test_answer_below_the_raise_and_print_for_return_get_advice(number):
    source = get_answer_source(number)
    below_raise = SOLUTION.sub(STUB + r"\n\2", source)
    report = tl.check(number, define_answer(number, below_raise))
    assert (report.verdict, report.diagnosis) == ("wrong", advice.RAISE_ADVICE)

    printing = replace_returns_with_prints(source)
    if printing != ast.unparse(ast.parse(source)):  # a function that draws returns nothing
        report = tl.check(number, define_answer(number, printing))
        assert (report.verdict, report.diagnosis) == ("wrong", advice.PRINT_ADVICE), printing
        assert report.printed


@pytest.mark.slow
@each_exercise
def test_only_equivalent_mutants_pass(number):
    """Add a case for each mutant that this prints, or list it in exemptions/ if it is right."""
    exercise = find_exercise(number)
    expectations = [(case, run_case(exercise, exercise.solution, case)) for case in exercise.cases]

    def passes(source):
        answer = define_answer(number, source)
        return not any(
            describe_mismatch(exercise, case, run_case(exercise, answer, case), expected)
            for case, expected in expectations
        )

    source = get_answer_source(number)
    assert passes(source)
    survivors = {line for line, mutated in generate_mutants(source) if passes(mutated)}
    equivalent = set(read_exemptions(number, "equivalent_mutants").get(number, {}))
    lines = [f"passes: {json.dumps(line)}" for line in sorted(survivors - equivalent)]
    lines += [f"listed, but does not pass: {line}" for line in sorted(equivalent - survivors)]
    assert not lines, "\n".join([f"exercise {number}", *lines])
