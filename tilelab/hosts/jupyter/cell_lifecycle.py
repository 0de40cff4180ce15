"""The kernel around the views: its event loop, and the cell that is running."""

import asyncio
import os
import signal
import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from IPython.core.getipython import get_ipython

_cleanups_by_cell: defaultdict[str, list[Callable[[], None]]] = defaultdict(list)
_key_counts: Counter[str] = Counter()  # in the running cell


def get_running_loop() -> asyncio.AbstractEventLoop | None:
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None


@contextmanager
def allow_interrupt() -> Iterator[None]:
    """Let Jupyter's stop button end a slow callback. Outside a cell, the kernel ignores it."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous_handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous_handler)


def bind_to_event_loop(handler: Callable[..., object]) -> Callable[..., None]:
    """Wrap `handler` so that it runs on the cells' thread, whichever thread gets the message."""
    loop = get_running_loop()

    def call_handler(*arguments: Any) -> None:
        with allow_interrupt():
            handler(*arguments)

    def schedule_handler(*arguments: Any) -> None:
        if loop is None or get_running_loop() is loop:
            call_handler(*arguments)
        else:
            loop.call_soon_threadsafe(call_handler, *arguments)

    return schedule_handler


def get_request_metadata() -> dict[str, Any]:
    """Return the metadata of the message being handled, in ipykernel and in JupyterLite alike."""
    kernel = getattr(get_ipython(), "kernel", None)
    if kernel is None:
        return {}
    request = kernel.get_parent() or {}
    metadata: dict[str, Any] = request.get("metadata", {})
    return metadata


def get_cell_id() -> str | None:
    return get_request_metadata().get("cellId")


def create_cell_key() -> str | None:
    """Return a key that is equal for the n-th call in each run of a cell, or None outside one."""
    cell_id = get_cell_id()
    if cell_id is None:
        return None
    _key_counts[cell_id] += 1
    notebook_name = os.path.basename(os.environ.get("JPY_SESSION_NAME", ""))  # none in JupyterLite
    return f"{notebook_name}/{cell_id}/{_key_counts[cell_id]}"


def register_cell_cleanup(cleanup: Callable[[], None]) -> None:
    """Call `cleanup` when the running cell runs again, which removes its output."""
    cell_id = get_cell_id()
    if cell_id is not None:
        _cleanups_by_cell[cell_id].append(cleanup)


def _run_cell_cleanups(_: object) -> None:
    _key_counts.clear()
    for cleanup in _cleanups_by_cell.pop(get_cell_id() or "", []):
        cleanup()


if get_ipython() is not None:
    get_ipython().events.register("pre_run_cell", _run_cell_cleanups)  # type: ignore[union-attr]
