"""Describes how an answer's result differs from the expected one, in text and in pictures."""

import inspect
import reprlib
from contextlib import suppress
from typing import Any

import numpy as np

from tilelab import Surface

from ..runtime.callbacks import format_user_error
from ..world.picture import Pixels, as_picture
from .case_runner import CaseResult, to_builtin, values_equal
from .exercise import Case, Exercise, get_drawn_pixels

SEQUENCE_TYPES = (list, tuple, str, bytes)
MAX_ARGUMENT_CELLS = 30


def describe_mismatch(
    exercise: Exercise, case: Case, actual: CaseResult, expected: CaseResult
) -> str:
    """Return what is wrong with `actual`, or "" if it is right."""
    if actual.error:
        return format_user_error(actual.error)
    if exercise.judge is not None:
        with suppress(TypeError, ValueError, LookupError, AttributeError):  # not the judge's type
            return exercise.judge(actual.result, *case) or ""
    elif values_equal(actual.result, expected.result):
        return ""
    if _is_pixels(actual.result) and _is_pixels(expected.result):
        if actual.result.shape != expected.result.shape:
            return f"Your picture has shape {actual.result.shape}, not {expected.result.shape}."
        ys, xs = np.nonzero((actual.result != expected.result).any(axis=2))
        return f"{len(xs)} pixels differ, the first at ({xs[0]}, {ys[0]})."
    lines = [f"yours:    {_abbreviate(actual.result)}", f"expected: {_abbreviate(expected.result)}"]
    return "\n".join([*lines, *_describe_first_difference(actual.result, expected.result)])


def describe_arguments(exercise: Exercise, case: Case) -> str:
    """Return " for x = 1, y = 2", with the parameter names of `run`, or else of the solution."""
    _, *parameters = inspect.signature(exercise.run).parameters.values()
    if any(parameter.kind is parameter.VAR_POSITIONAL for parameter in parameters):
        parameters = list(inspect.signature(exercise.solution).parameters.values())[-len(case) :]
    pairs = zip(parameters, case, strict=False)
    arguments = [f"{parameter.name} = {_describe_argument(value)}" for parameter, value in pairs]
    return f" for {', '.join(arguments)}" if arguments else ""


def draw_results(
    exercise: Exercise, case: Case, outcomes: dict[str, CaseResult]
) -> dict[str, Pixels]:
    """Return a picture, by caption, of each result that has one."""
    pictures = {}
    for caption, outcome in outcomes.items():
        with suppress(Exception):  # a wrong answer may be impossible to draw
            drawn = exercise.picture(outcome.result, *case) if exercise.picture else outcome.result
            if isinstance(drawn, Surface):
                drawn = get_drawn_pixels(drawn)
            if not outcome.error and _is_pixels(drawn):
                pictures[caption] = as_picture(drawn).pixels
    return pictures


def _describe_argument(value: Any) -> str:
    """A large map would fill the headline with numbers."""
    if isinstance(value, np.ndarray) and value.ndim == 2 and value.size > MAX_ARGUMENT_CELLS:
        return f"<array of shape {value.shape}>"
    has_rows = isinstance(value, list) and all(isinstance(row, list) for row in value)
    if has_rows and sum(map(len, value)) > MAX_ARGUMENT_CELLS:
        return f"<{len(value)} rows of {len(value[0])}>"
    return _abbreviate(value)


def _describe_first_difference(actual: Any, expected: Any, subscript: str = "") -> list[str]:
    """Point into a result that is too long to read whole. `subscript` is such as "[3][0]"."""
    actual, expected = to_builtin(actual), to_builtin(expected)
    if isinstance(actual, float) and isinstance(expected, int):
        return [f"{actual} is a float, and an integer is needed. Did you use / for //?"]
    if actual is None and not subscript:
        return ["A function returns None when it ends without reaching a return."]
    if isinstance(actual, SEQUENCE_TYPES) and isinstance(expected, SEQUENCE_TYPES):
        if len(actual) != len(expected):
            return [f"Yours{subscript} has length {len(actual)}, not {len(expected)}."]
        is_character = isinstance(actual, str) and len(actual) == 1
        for index, pair in enumerate(zip(actual, expected, strict=True)):
            if not is_character and not values_equal(*pair):
                return _describe_first_difference(*pair, f"{subscript}[{index}]")
    if not subscript:
        return []
    return [f"At {subscript}, yours has {_abbreviate(actual)} for {_abbreviate(expected)}."]


def _is_pixels(value: Any) -> bool:
    has_shape = isinstance(value, np.ndarray) and value.ndim == 3 and value.shape[2] in (3, 4)
    return has_shape and value.dtype == np.uint8


class _ValueRepr(reprlib.Repr):
    def repr1(self, value: Any, level: int) -> str:
        if _is_pixels(value):
            return f"<pixels of shape {value.shape}>"
        if inspect.isroutine(value):
            return "<a function>"
        return super().repr1(to_builtin(value), level)


_abbreviate = _ValueRepr(maxlist=8, maxtuple=8, maxset=8, maxdict=6, maxstring=70, maxother=90).repr
