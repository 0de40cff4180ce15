"""The base of everything that a host can display: a layout, a status, and guarded callbacks."""

import hashlib
import io
import time
import traceback
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from typing import Any, Literal, Protocol, TextIO

import numpy as np

from ..world.picture import Pixels
from .answers import Answer, explain_error, get_advice, record_calls
from .callbacks import format_user_error, get_stub_name
from .controls import Control
from .host import Observable, load_host
from .timeout import ExecutionTimeout, enforce_timeout

type StatusKind = Literal["readout", "waiting", "error"]
type Row = Sequence[Component | Control]

MAX_PRINTED_LINES = 8
# Input that queued up during an endless loop arrives within this time of the timeout.
DISCARD_INPUT_SECONDS = 1.0


class DisplayedScreen(Protocol):
    """What a container needs of the screens in it, which are components themselves."""

    @property
    def label(self) -> str: ...

    @property
    def zoom(self) -> int: ...

    def _describe(self) -> str: ...

    def pixels(self) -> Pixels: ...


class Component(Observable):
    """Rows of screens and controls, with a status text under them.

    `note` is the status text, and `error` the exception of the last callback, or None.
    """

    def __init__(self, rows: Sequence[Row] = ()) -> None:
        Observable.__init__(self)
        self._rows = rows
        self.error: BaseException | None = None
        self._is_running_callback = False
        self._output_stream: TextIO | None = None  # also receives what callbacks print
        self._note = ""
        self._status_kind: StatusKind = "readout"
        self._printed_lines: list[str] = []
        self._called_answers: dict[Answer, None] = {}  # a wrong result may fail a later callback
        self._discard_input_until = 0.0

    def __repr__(self) -> str:
        lines = [screen._describe() for screen in self.screens]
        if self.note:
            lines.append(self.note)
        return "\n".join(lines)

    def _repr_mimebundle_(self, **_: Any) -> Any:
        return load_host("jupyter").display_component(self)

    @property
    def widget(self) -> Any:
        """The ipywidgets widget that displays this object, for a box of your own."""
        return load_host("jupyter").get_widget(self)

    @property
    def screens(self) -> Sequence[DisplayedScreen]:
        """Every screen in the rows, from the top left."""
        components = [item for row in self._rows for item in row if isinstance(item, Component)]
        return [screen for component in components for screen in component.screens]

    @property
    def note(self) -> str:
        return self._note

    @note.setter
    def note(self, text: str) -> None:
        self._set_status(str(text))

    @property
    def _is_discarding_input(self) -> bool:
        """True just after a timeout, so that queued events do not each run the loop again."""
        return time.monotonic() < self._discard_input_until

    @property
    def _has_timed_out(self) -> bool:
        return isinstance(self.error, ExecutionTimeout)

    def _set_status(self, text: str, kind: StatusKind = "readout") -> None:
        if (text, kind) != (self._note, self._status_kind):
            self._note = text
            self._status_kind = kind
            self._notify_views()

    def _run_callback(self, callback: Callable[[], object], preserve_status: bool = False) -> bool:
        """Call a learner's code with a timeout, and return whether it succeeded.

        The status becomes its error, or else the text that it returns and prints.
        """
        output = io.StringIO()
        self.error = None
        self._is_running_callback = True
        record_calls(self._called_answers)
        try:
            with redirect_stdout(output), enforce_timeout():
                result = callback()
        except (Exception, ExecutionTimeout, KeyboardInterrupt, SystemExit) as error:
            self._report_error(error, has_printed=bool(output.tell() or self._printed_lines))
            return False
        finally:
            record_calls({})
            self._is_running_callback = False
            if self._output_stream is not None:
                self._output_stream.write(output.getvalue())
        self._printed_lines += output.getvalue().splitlines()
        del self._printed_lines[:-MAX_PRINTED_LINES]
        if advice := get_advice(list(self._called_answers), bool(self._printed_lines)):
            self._set_status("\n".join([advice, *self._printed_lines]), "error")
        elif not preserve_status:
            returned_lines = [result] if isinstance(result, str) else []
            self._set_status("\n".join(returned_lines + self._printed_lines))
        return True

    def _clear_error(self) -> None:
        """Forget the last error before input from Python, which is never discarded."""
        self.error = None
        self._discard_input_until = 0.0

    def _raise_error(self) -> None:
        """Raise the last callback's error after input from Python, so that a test sees it."""
        if self.error is not None and not get_stub_name(self.error):
            # IPython shows these lines in place of a traceback through the library.
            vars(self.error)["_render_traceback_"] = format_user_error(self.error).splitlines
            raise self.error

    def _report_error(self, error: BaseException, has_printed: bool) -> None:
        self.error = error
        answers = list(self._called_answers)
        stub_name = get_stub_name(error)
        if stub_name and (advice := get_advice(answers, has_printed=False)):
            self._set_status(advice, "error")
        elif stub_name:
            message = f"Waiting for your {stub_name}(). Write it, and run this cell again."
            self._set_status(message, "waiting")
        else:
            self._set_status(explain_error(error, answers, has_printed), "error")
        if self._has_timed_out:
            self._discard_input_until = time.monotonic() + DISCARD_INPUT_SECONDS
            # An endless loop may have filled a list, which its traceback would keep in memory.
            traceback.clear_frames(error.__traceback__)


def compute_digest(pixels: Pixels) -> str:
    """Return the 12 hexadecimal digits that stand for a picture in the text that nbval compares."""
    return hashlib.sha256(np.ascontiguousarray(pixels)).hexdigest()[:12]
