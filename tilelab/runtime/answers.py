"""Tells a live picture which of the learner's answers it runs on, and what is wrong with them.

An answer is a function or a class that was given to `check`. `sys.monitoring` reports the calls of
those that have not passed, so a right answer runs at full speed.
"""

import ast
import inspect
import re
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from types import CodeType
from typing import Any

from .callbacks import format_error_message, format_user_error

SYNTAX_ADVICE = "Python cannot read that line, so the cell did not run. Fix it, and run the cell."
PRINT_ADVICE = (
    "`print` only displays a value. Use `return` to give it to the code that called your function."
)
TOOL_ID = 5  # meant for optimizers, which CPython does not register; timeout.py has 3 and 4

type Function = Callable[..., Any]


@dataclass(eq=False)
class Answer:
    name: str
    namespace: dict[str, Any]  # the notebook's variables
    passed_function: Function | None
    prints_instead_of_returning: Callable[[Function], bool]
    history_length: int = -1  # the number of cells that had run when the rest was computed
    syntax_error: SyntaxError | None = None


_answers: dict[str, Answer] = {}
_answers_by_code: dict[CodeType, Answer] = {}
_called_answers: dict[Answer, None] = {}  # an ordered set, of the callback that is running


def register_answer(
    function: Function, has_passed: bool, prints_instead_of_returning: Callable[[Function], bool]
) -> None:
    """Watch `function`, and whatever a later cell defines under its name."""
    name = getattr(function, "__name__", "")
    namespace = get_namespace(function)
    if namespace.get(name) is function:
        passed_function = function if has_passed else None
        _answers[name] = Answer(name, namespace, passed_function, prints_instead_of_returning)


def record_calls(called_answers: dict[Answer, None]) -> None:
    """From now on, add each answer that is called and has not passed to `called_answers`."""
    global _called_answers
    _called_answers = called_answers
    for answer in _answers.values():
        if answer.history_length != len(_get_history(answer.namespace)):
            _watch_definition(answer)


def get_advice(called_answers: Sequence[Answer], has_printed: bool) -> str:
    """Return what a check would say of a syntax error or a `print` in these answers, or ""."""
    for answer in called_answers:
        if answer.syntax_error is not None:
            return _describe_syntax_error(answer.name, answer.syntax_error)
        if has_printed and answer.prints_instead_of_returning(answer.namespace[answer.name]):
            return f"Your {answer.name}() returns nothing. {PRINT_ADVICE}"
    return ""


def explain_error(error: BaseException, called_answers: Sequence[Answer], has_printed: bool) -> str:
    """Describe a callback's error. If an answer may have caused it, name that and no other code."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    missing_name = error.name if isinstance(error, NameError) else None
    if missing_name and (syntax_error := find_syntax_error(missing_name, frames[-1].f_globals)):
        return _describe_syntax_error(missing_name, syntax_error)
    answer_codes = [frame.f_code for frame in frames if frame.f_code in _answers_by_code]
    if answer_codes:
        return format_user_error(error, answer_codes[-1].co_filename)
    if not called_answers:
        return format_user_error(error)
    names = " and ".join(f"{answer.name}()" for answer in called_answers)
    return get_advice(called_answers, has_printed) or (
        f"This picture runs on your {names}, and it has stopped. See what the check says.\n"
        f"{format_error_message(error)}"
    )


def find_syntax_error(name: str, namespace: dict[str, Any]) -> SyntaxError | None:
    """Return the error in the last cell that tried to define `name`, if it has one.

    Such a cell leaves the previous definition in place.
    """
    definition = re.compile(rf"^\s*(def|class)\s*{re.escape(name)}\b", re.M | re.I)
    history = _get_history(namespace)
    source = next((text for text in reversed(history) if definition.search(text)), "")
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(source, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    except SyntaxError as error:
        error.text = "".join(source.splitlines()[(error.lineno or 1) - 1 :][:1])
        return error
    return None


def format_syntax_error(error: SyntaxError) -> str:
    return f"Line {error.lineno}:\n{error.text}\n{type(error).__name__}: {error.msg}"


def get_namespace(function: Function) -> dict[str, Any]:
    """Return the global variables of a function, or of a class's methods."""
    return getattr(next(_iter_plain_functions(function), None), "__globals__", {})


def _describe_syntax_error(name: str, error: SyntaxError) -> str:
    headline = f"The cell with your {name} has a syntax error."
    return f"{headline} {format_syntax_error(error)}\n{SYNTAX_ADVICE}"


def _get_history(namespace: dict[str, Any]) -> Sequence[str]:
    """IPython keeps the text of each cell that has run in `_ih`."""
    history: Sequence[str] = namespace.get("_ih", ())
    return history


def _iter_plain_functions(function: Any) -> Iterator[Function]:
    candidates = vars(function).values() if isinstance(function, type) else [function]
    return (inspect.unwrap(candidate) for candidate in candidates if callable(candidate))


def _watch_definition(answer: Answer) -> None:
    if sys.monitoring.get_tool(TOOL_ID) is None:
        sys.monitoring.use_tool_id(TOOL_ID, "tilelab answers")
        sys.monitoring.register_callback(TOOL_ID, sys.monitoring.events.PY_START, _record_call)
    answer.history_length = len(_get_history(answer.namespace))
    answer.syntax_error = find_syntax_error(answer.name, answer.namespace)
    function = answer.namespace.get(answer.name)
    is_suspect = function is not answer.passed_function or answer.syntax_error is not None
    events = sys.monitoring.events.PY_START if is_suspect else sys.monitoring.events.NO_EVENTS
    for plain_function in filter(inspect.isfunction, _iter_plain_functions(function)):
        _answers_by_code[plain_function.__code__] = answer
        sys.monitoring.set_local_events(TOOL_ID, plain_function.__code__, events)


def _record_call(code: CodeType, _: int) -> None:
    _called_answers[_answers_by_code[code]] = None
