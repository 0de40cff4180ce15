"""Stops an endless loop or a runaway recursion in a learner's code, without signals or threads.

Code can only run for ever by jumping back or by calling functions, and `sys.monitoring` reports
both events. One tool sees each function once, and selects the learner's. A second tool reads the
clock at each event in those, so library code runs at full speed.
"""

import atexit
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from time import monotonic
from traceback import walk_stack
from types import CodeType, FrameType

from .callbacks import PACKAGE_DIRECTORY, is_library
from .process_memory import measure_memory_bytes

TIMEOUT_SECONDS = 3.0
MAX_GROWTH_BYTES = 2**30
SAMPLE_SECONDS = 0.05  # between two checks of these limits
# The time between two checks counts for this much at most, so a slow library call is no timeout.
MAX_INTERVAL_SECONDS = 0.25
# After this many events outside `enforce_timeout`, events are off until the next block.
MAX_UNGUARDED_EVENTS = 10_000

SELECTOR_TOOL_ID = 3  # sys.monitoring reserves 0, 1, 2 and 5 for debuggers, coverage and profilers
TIMER_TOOL_ID = 4
JUMP = sys.monitoring.events.JUMP
CALL = sys.monitoring.events.PY_START
GENERATED_FILENAME = "<string>"  # of the methods of a dataclass or a named tuple
# An exercise's known mistakes are library code, but some of them are endless loops.
EXERCISES_DIRECTORY = os.path.join(PACKAGE_DIRECTORY, "course", "exercises")


class ExecutionTimeout(BaseException):
    """Not an Exception, so that a learner's `except Exception` does not catch it."""


@dataclass
class _Timer:
    timeout_seconds: float
    entry_frame: FrameType  # of the function with the `with` statement
    start_time: float
    sample_time: float
    elapsed_seconds: float = 0.0
    initial_bytes: int | None = None  # measured at the first sample, which most blocks never reach

    def find_exceeded_limit(self) -> str | None:
        """Take a sample. Return the memory or the time used, as text, if it exceeds its limit."""
        now = monotonic()
        self.elapsed_seconds += min(now - self.sample_time, MAX_INTERVAL_SECONDS)
        self.sample_time = now
        memory_bytes = measure_memory_bytes()
        if self.initial_bytes is None:
            self.initial_bytes = memory_bytes
        growth_bytes = memory_bytes - self.initial_bytes
        if growth_bytes > MAX_GROWTH_BYTES:
            return f"allocating {growth_bytes // 2**20:,} MiB"
        if self.elapsed_seconds > self.timeout_seconds:
            return f"{now - self.start_time:.0f} seconds"
        return None


_timer: _Timer | None = None
_next_jump_sample_time = 0.0
_next_call_sample_time = 0.0
_unguarded_event_count = 0


@contextmanager
def enforce_timeout(seconds: float | None = None) -> Iterator[None]:
    """Raise ExecutionTimeout at the learner's line if the block loops or recurses past a limit.

    The limits are `seconds`, by default TIMEOUT_SECONDS, and MAX_GROWTH_BYTES of new memory.
    Inside another `enforce_timeout` block, the outer limits apply.
    """
    global _timer, _next_jump_sample_time, _next_call_sample_time
    if _timer is not None:
        yield
        return
    _start_monitoring()
    now = monotonic()
    timeout_seconds = TIMEOUT_SECONDS if seconds is None else seconds
    _timer = _Timer(timeout_seconds, sys._getframe(2), now, now)
    _next_jump_sample_time = _next_call_sample_time = now + SAMPLE_SECONDS
    try:
        yield
    finally:
        _timer = None
        _next_jump_sample_time = _next_call_sample_time = 0.0


def restart_timeout() -> None:
    """Give the running block its full limits again, as each tick of a game gets."""
    if _timer is not None:
        _timer.start_time = _timer.sample_time = monotonic()
        _timer.elapsed_seconds = 0.0
        _timer.initial_bytes = None


def _start_monitoring() -> None:
    """Monitoring stays on between blocks: each change makes Python instrument all code again."""
    global _unguarded_event_count
    if sys.monitoring.get_tool(TIMER_TOOL_ID) is None:
        sys.monitoring.use_tool_id(TIMER_TOOL_ID, "tilelab timer")
        sys.monitoring.register_callback(TIMER_TOOL_ID, JUMP, _handle_jump)
        sys.monitoring.register_callback(TIMER_TOOL_ID, CALL, _handle_call)
        sys.monitoring.use_tool_id(SELECTOR_TOOL_ID, "tilelab selector")
        sys.monitoring.register_callback(SELECTOR_TOOL_ID, JUMP, _select_events)
        sys.monitoring.register_callback(SELECTOR_TOOL_ID, CALL, _select_events)
        sys.monitoring.set_events(SELECTOR_TOOL_ID, JUMP | CALL)
        # Finalizers still run after Python has cleared the globals that the callbacks use.
        atexit.register(sys.monitoring.clear_tool_id, SELECTOR_TOOL_ID)
        atexit.register(sys.monitoring.clear_tool_id, TIMER_TOOL_ID)
    if _unguarded_event_count > MAX_UNGUARDED_EVENTS:
        sys.monitoring.restart_events()
    _unguarded_event_count = 0


def _select_events(code: CodeType, *offsets: int) -> object:
    """Switch on the timer's events in `code`, unless it is library code."""
    filename = code.co_filename
    if filename == GENERATED_FILENAME or filename.startswith(EXERCISES_DIRECTORY):
        sys.monitoring.set_local_events(TIMER_TOOL_ID, code, JUMP)
    elif not is_library(filename):
        sys.monitoring.set_local_events(TIMER_TOOL_ID, code, JUMP | CALL)
    return sys.monitoring.DISABLE


def _handle_jump(code: CodeType, source_offset: int, destination_offset: int) -> object:
    """This runs in each iteration of a learner's loop, so it does as little as it can."""
    if destination_offset > source_offset:
        return sys.monitoring.DISABLE
    if monotonic() < _next_jump_sample_time:
        return None
    if _timer is None:
        return _count_unguarded_event()
    _check_loop(_timer)
    return None


def _handle_call(code: CodeType, offset: int) -> object:
    if monotonic() < _next_call_sample_time:
        return None
    if _timer is None:
        return _count_unguarded_event()
    _check_recursion(_timer)
    return None


def _count_unguarded_event() -> object:
    global _unguarded_event_count
    _unguarded_event_count += 1
    return sys.monitoring.DISABLE if _unguarded_event_count > MAX_UNGUARDED_EVENTS else None


def _check_loop(timer: _Timer) -> None:
    global _next_jump_sample_time
    if usage := timer.find_exceeded_limit():
        raise ExecutionTimeout(
            f"this loop was still running after {usage}, so it was stopped. "
            "What has to change for the loop to end, and does it?"
        )
    _next_jump_sample_time = monotonic() + SAMPLE_SECONDS


def _check_recursion(timer: _Timer) -> None:
    """No other call is stopped, so that the error of an endless loop names the loop's line."""
    global _next_call_sample_time
    function_name = _find_recursive_function(timer.entry_frame)
    if function_name and (usage := timer.find_exceeded_limit()):
        raise ExecutionTimeout(
            f"the recursion of {function_name}() was still running after {usage}, so it was "
            "stopped. Does each call get closer to a case that makes no further call?"
        )
    _next_call_sample_time = monotonic() + SAMPLE_SECONDS


def _find_recursive_function(entry_frame: FrameType) -> str | None:
    """Return the name of a learner's function that is on the block's call stack twice, or None."""
    running_functions = set()
    for frame, _ in walk_stack(sys._getframe()):
        if frame is entry_frame:
            break
        code = frame.f_code
        if code in running_functions:
            return code.co_name
        if not is_library(code.co_filename):
            running_functions.add(code)
    return None
