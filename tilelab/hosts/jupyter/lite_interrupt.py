"""Makes the stop button interrupt a cell in JupyterLite. See lite_interrupt.js."""

import signal
import time
import traceback
from importlib import import_module
from pathlib import Path
from types import FrameType
from typing import Any

from .cell_lifecycle import get_request_metadata
from .kernel import render_traceback

SLEEP_SLICE_SECONDS = 0.005


def enable_interrupts(shell: Any) -> None:
    pyodide = import_module("pyodide_js")
    script = Path(__file__).with_suffix(".js").read_text(encoding="utf-8").replace("export ", "")
    create_buffer = import_module("pyodide.code").run_js(f"{script}; createInterruptBuffer")
    run_cell = shell.kernel.run

    def handle_signal(_: int, frame: FrameType | None) -> None:
        if _can_interrupt(frame, shell.user_ns):
            pyodide.setInterruptBuffer(None)
            error = KeyboardInterrupt("the cell was stopped.")
            vars(error)["_render_traceback_"] = lambda: render_traceback(error)
            raise error

    async def run_interruptibly(code: str) -> Any:
        signal.signal(signal.SIGINT, handle_signal)
        if url := get_request_metadata().get("tilelabStopUrl"):
            pyodide.setInterruptBuffer(create_buffer(url))
        try:
            return await run_cell(code)
        finally:
            pyodide.setInterruptBuffer(None)

    shell.kernel.run = run_interruptibly
    _slice_sleep()


def _can_interrupt(frame: FrameType | None, cell_globals: dict[str, Any]) -> bool:
    """Return True in a cell's code. Pyodide and its kernel would not recover from the exception."""
    for caller, _ in traceback.walk_stack(frame):
        if caller.f_globals is cell_globals:
            return True
        if "pyodide" in caller.f_globals.get("__name__", ""):
            return False
    return False


def _slice_sleep() -> None:
    """Python looks for signals only while it runs bytecode."""
    sleep = time.sleep

    def sleep_in_slices(seconds: float, /) -> None:
        deadline = time.monotonic() + seconds
        sleep(min(seconds, SLEEP_SLICE_SECONDS))
        while (remaining_seconds := deadline - time.monotonic()) > 0:
            sleep(min(remaining_seconds, SLEEP_SLICE_SECONDS))

    time.sleep = sleep_in_slices  # type: ignore[assignment]
