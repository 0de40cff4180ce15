"""Recognizes the mistakes that a beginner can make in any exercise."""

import ast
import inspect
import linecache
import sys
import traceback
import warnings
from functools import wraps
from types import TracebackType
from typing import Any

from ..runtime.answers import PRINT_ADVICE
from .case_runner import DIAGNOSIS_TIMEOUT_SECONDS, CaseResult, run_case
from .exercise import Case, Exercise, Function
from .solutions import list_stubs

RAISE_ADVICE = (
    "`raise NotImplementedError()` ends the function, so no line below it runs. "
    "Your code replaces that line: delete it."
)
EXIT_ADVICE = "`exit()` ends the whole program. Use `return` to end only your function."


def has_answer_beside_raise(error_traceback: TracebackType | None, number: str) -> bool:
    """Return True if the function that raised NotImplementedError has more code than its stub.

    `number` is the bundled exercise's. Without a stub, any code below the `raise` counts.
    """
    frame = traceback.extract_tb(error_traceback)[-1]
    source = "".join(linecache.getlines(frame.filename))
    line_number = frame.lineno or 0
    definitions = _list_definitions(source, frame.name)
    enclosing = [node for node in definitions if node.lineno <= line_number]
    if not enclosing:
        return False
    statements = _list_statements(max(enclosing, key=lambda node: node.lineno))
    stubs = [node for stub in list_stubs(number) for node in _list_definitions(stub, frame.name)]
    stub_lengths = [
        len(_list_statements(stub)) for stub in stubs if "NotImplementedError" in ast.unparse(stub)
    ]
    if not stub_lengths:
        return any(statement.lineno > line_number for statement in statements)
    return len(statements) > max(stub_lengths)


def get_general_advice(
    exercise: Exercise, function: Function, case: Case, actual: CaseResult
) -> str:
    """Return advice for a failed case that does not depend on the exercise, or ""."""
    if isinstance(actual.error, SystemExit):
        return EXIT_ADVICE
    if actual.printed and prints_instead_of_returning(exercise, function, [case]):
        return PRINT_ADVICE
    return ""


def prints_instead_of_returning(exercise: Exercise, function: Function, cases: list[Case]) -> bool:
    """Compare the calls themselves, because `exercise.run` may hide a None."""
    printed_names, returned_names = _trace_calls(exercise, function, cases)
    _, expected_names = _trace_calls(exercise, exercise.solution, [*cases, *exercise.cases[:8]])
    return bool((printed_names - returned_names) & expected_names)


def _trace_calls(
    exercise: Exercise, function: Function, cases: list[Case]
) -> tuple[set[str], set[str]]:
    """Return the names of the methods that printed, and of those that returned a value.

    A plain function has the name "".
    """
    printed_names, returned_names = set(), set()

    def trace(name: str, callee: Function) -> Function:
        @wraps(callee)
        def call(*arguments: Any, **options: Any) -> Any:
            output_position = sys.stdout.tell()
            try:
                value = callee(*arguments, **options)
            finally:
                if sys.stdout.tell() > output_position:
                    printed_names.add(name)
            if value is not None:
                returned_names.add(name)
            return value

        return call

    if isinstance(function, type):
        methods = inspect.getmembers_static(function, inspect.isfunction)
        traced = {name: trace(name, method) for name, method in methods}
        function = type(function.__name__, (function,), traced)
    else:
        function = trace("", function)
    for case in cases:
        run_case(exercise, function, case, DIAGNOSIS_TIMEOUT_SECONDS)
    return printed_names, returned_names


def _list_definitions(source: str, name: str) -> list[ast.FunctionDef]:
    try:
        with warnings.catch_warnings(action="ignore"):
            nodes = ast.walk(ast.parse(source))
    except SyntaxError:  # the cell has IPython syntax
        return []
    return [node for node in nodes if isinstance(node, ast.FunctionDef) and node.name == name]


def _list_statements(definition: ast.FunctionDef) -> list[ast.stmt]:
    """Return the statements at every depth, without the docstring."""
    body = definition.body[1:] if ast.get_docstring(definition) else definition.body
    return [node for top in body for node in ast.walk(top) if isinstance(node, ast.stmt)]
