"""Runs a function on one test case, whatever it does, and compares results."""

import copy
import io
import math
from collections.abc import Collection, Iterator, Mapping, Set
from contextlib import redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from ..runtime.timeout import enforce_timeout
from .exercise import Case, Exercise, Function

DIAGNOSIS_TIMEOUT_SECONDS = 0.4  # for runs that only choose advice: some known mistakes never end
MAX_ITERATOR_LENGTH = 1_000_000
MAX_PRINTED_CHARACTERS, MAX_PRINTED_LINES = 800, 12


@dataclass
class CaseResult:
    result: Any = None
    error: BaseException | None = None
    printed: str = ""  # the start of stdout and stderr

    def agrees_with(self, other: CaseResult) -> bool:
        if self.error or other.error:
            return type(self.error) is type(other.error)
        return values_equal(self.result, other.result)


class BoundedOutput(io.StringIO):
    """Keeps only the first characters, because an endless loop may print."""

    def write(self, text: str) -> int:
        super().write(text[: max(MAX_PRINTED_CHARACTERS + 1 - self.tell(), 0)])
        return len(text)

    def get_excerpt(self) -> str:
        text = self.getvalue().rstrip()
        excerpt = "\n".join(text[:MAX_PRINTED_CHARACTERS].split("\n")[:MAX_PRINTED_LINES])
        return excerpt if excerpt == text else f"{excerpt}\n..."


def run_case(
    exercise: Exercise, function: Function, case: Case, timeout_seconds: float | None = None
) -> CaseResult:
    """Call `function` on a copy of `case`. Only KeyboardInterrupt propagates."""
    case = copy.deepcopy(case)
    output = BoundedOutput()
    outcome = CaseResult()
    try:
        # nbgrader gives no marks to a cell that writes to stderr.
        with (
            redirect_stdout(output),
            redirect_stderr(output),
            enforce_timeout(timeout_seconds),
        ):
            value = exercise.run(function, *case)
            if isinstance(value, Iterator):
                value = list(islice(value, MAX_ITERATOR_LENGTH))
            outcome.result = value
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # sys.exit() and timeouts too
        outcome.error = error
    outcome.printed = output.get_excerpt()
    return outcome


def values_equal(actual: Any, expected: Any) -> bool:
    """Equal in value. Lists, tuples and arrays are interchangeable, but 16.0 is not 16.

    >>> values_equal([np.int64(1), 2], (1, 2)), values_equal((1.0, 2), (1, 2))
    (True, False)
    """
    if all(isinstance(a, np.ndarray) and a.dtype.kind in "iub" for a in (actual, expected)):
        return np.array_equal(actual, expected)
    actual, expected = to_builtin(actual), to_builtin(expected)
    match actual, expected:
        case (Set() | list() | tuple(), Set()):
            return len(actual) == len(expected) and _contains_all(actual, expected)
        case (Mapping(), Mapping()):
            return actual.keys() == expected.keys() and all(
                values_equal(actual[k], expected[k]) for k in actual
            )
        case (list() | tuple() | range(), list() | tuple() | range()):
            return len(actual) == len(expected) and all(
                map(values_equal, actual, expected, strict=True)
            )
        case (int() | float(), float()):
            return math.isclose(actual, expected, abs_tol=1e-9)
        case (float(), int()):
            return False
    return (actual == expected) is True


def _contains_all(values: Collection[Any], members: Set[Any]) -> bool:
    """Look up each member by hash first, as comparing all pairs of a large set takes seconds."""
    equal_values = {}
    with suppress(TypeError):  # a list or an array has no hash
        equal_values = {value: value for value in values}
    for member in members:
        candidates = [equal_values[member]] if member in equal_values else values
        if not any(values_equal(candidate, member) for candidate in candidates):
            return False
    return True


def to_builtin(value: Any) -> Any:
    """Convert a NumPy scalar or array to a Python number or nested list."""
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else value
