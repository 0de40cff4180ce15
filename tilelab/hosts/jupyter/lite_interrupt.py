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


class InterruptHandler:
    """Creating one installs it in `shell`'s kernel."""

    def __init__(self, shell: Any) -> None:
        self._cell_globals = shell.user_ns
        self._is_pending = False
        self._pyodide = import_module("pyodide_js")
        module_source = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
        script = module_source.replace("export ", "") + "createInterruptBuffer"
        self._create_buffer = import_module("pyodide.code").run_js(script)
        self._run_cell = shell.kernel.run
        self._sleep = time.sleep
        shell.kernel.run = self._run_interruptibly
        time.sleep = self._sleep_in_slices  # type: ignore[assignment]
        signal.signal(signal.SIGINT, self._handle_signal)

    async def _run_interruptibly(self, code: str) -> Any:
        if url := get_request_metadata().get("tilelabStopUrl"):
            self._pyodide.setInterruptBuffer(self._create_buffer(url))
        try:
            return await self._run_cell(code)
        finally:
            self._stop_signals()

    def _stop_signals(self) -> None:
        self._pyodide.setInterruptBuffer(None)
        self._is_pending = False

    def _handle_signal(self, _: int, frame: FrameType | None) -> None:
        """Raise only in a cell's code. Pyodide's would not recover, and the signal repeats."""
        self._is_pending = True
        for caller, _ in traceback.walk_stack(frame):
            if "pyodide" in caller.f_globals.get("__name__", ""):
                return
            if caller.f_globals is self._cell_globals:
                self._raise_interrupt()

    def _raise_interrupt(self) -> None:
        self._stop_signals()
        error = KeyboardInterrupt("the cell was stopped.")
        vars(error)["_render_traceback_"] = lambda: render_traceback(error)
        raise error

    def _sleep_in_slices(self, seconds: float, /) -> None:
        """Python looks for signals only while it runs bytecode, which here is Pyodide's."""
        deadline = time.monotonic() + seconds
        self._sleep(min(seconds, SLEEP_SLICE_SECONDS))
        while (remaining_seconds := deadline - time.monotonic()) > 0 and not self._is_pending:
            self._sleep(min(remaining_seconds, SLEEP_SLICE_SECONDS))
        if self._is_pending:
            self._raise_interrupt()
