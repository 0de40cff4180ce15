"""Screens that are redrawn after each change of the pointer or of a control."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any, Self

from ..graphics.shapes import GLYPH_HEIGHT, GLYPH_WIDTH
from ..world.errors import TileLabError
from .callbacks import get_stub_name
from .component import Component
from .controls import Button, Control, create_control
from .events import FocusEvent, InputEvent, LeaveEvent, PointerEvent, ScrollEvent
from .host import is_notebook
from .screen import Screen

type Callback = Callable[..., object]

KEEP_HANDLER_TEXT = object()  # the result of a game's ticks, which are not the user's actions


class Live(Component):
    """Calls `draw(*screens, **controls)` after each click, move or change, and presents.

    Text that `draw` returns is shown underneath. A control is (low, high) or `slider(...)` for a
    slider, True or False for a check box, a list or a dict for a choice, or a function for a
    button that calls it.
    """

    def __init__(self, draw: Callback, /, *screens: Screen, **controls: Any) -> None:
        if not callable(draw):
            raise TileLabError(
                f"draw must be callable, got {type(draw).__name__}. Call Live(draw, screen)."
            )
        for screen in screens:
            if not isinstance(screen, Screen):
                raise TileLabError(
                    f"Expected a Screen or a MapView after the functions, got {screen!r:.60}. "
                    "Give controls by name, as in Live(draw, screen, x=(0, 10))."
                )
        super().__init__()
        self._screens = list(screens)
        self._handler_text: str | None = None  # shown while `draw` returns no text
        self._has_handler_failed = False  # its error stays until the next click, push or tick
        self.controls = {name: create_control(name, spec) for name, spec in controls.items()}
        self._unused_names = {
            name for name in self.values if not isinstance(controls[name], Control)
        }
        self._bind_callbacks(draw, controls)
        if self._unused_names:
            name = min(self._unused_names)
            raise TileLabError(
                f"No function has a parameter named {name!r}, so that control would do nothing. "
                f"Add the parameter, as in draw(screen, {name})."
            )
        for screen in screens:
            screen._owner = self
        self._rows = self._create_rows()
        self.refresh()
        self._raise_error_outside_notebook()

    @property
    def screens(self) -> list[Screen]:
        return list(self._screens)

    @property
    def values(self) -> dict[str, Any]:
        """The value of each control that is not a button, by name."""
        return {
            name: control.value
            for name, control in self.controls.items()
            if not isinstance(control, Button)
        }

    def set(self, **values: Any) -> Self:
        """Change controls from Python. Outside a notebook, an error in `draw` is raised."""
        for name, value in values.items():
            if name not in self.values:
                raise TileLabError(f"There is no control {name!r}. Use one of {list(self.values)}.")
            self._discard_input_until = 0.0
            self.controls[name].value = value
            self._raise_error_outside_notebook()
        return self

    def push(self, button: str) -> Self:
        """Click a button from Python. Outside a notebook, an error in its function is raised."""
        control = self.controls.get(button)
        if not isinstance(control, Button):
            names = [name for name in self.controls if name not in self.values]
            raise TileLabError(f"There is no button {button!r}. Use one of {names}.")
        self._clear_error()
        control.click()
        self._raise_error_outside_notebook()
        return self

    def refresh(self, handler: Callback | None = None) -> None:
        """Call `handler`, if there is one, and redraw."""
        if self._is_running_callback:
            return  # the learner's own code changed a control
        previous_frames = [screen.frame for screen in self._screens]
        preserve_status = self._has_handler_failed and handler is None
        self._run_callback(partial(self._call_draw, handler), preserve_status)
        stub_name = None
        if self.error is not None and not self._has_handler_failed:
            stub_name = get_stub_name(self.error)
        for screen, previous_frame in zip(self._screens, previous_frames, strict=True):
            if stub_name:
                _draw_placeholder(screen, stub_name)
            if screen.blits or (self.error is None and screen.frame is previous_frame):
                screen.present()
            elif screen.frame is not previous_frame:  # a handler presented it
                screen._notify_views()

    def _handle_input(self, events: list[InputEvent], handler: Callback | None) -> None:
        """Redraw after a screen's events. `handler` calls the learner's handlers for them."""
        if self._is_discarding_input:
            return
        if self._has_timed_out and not any(map(_is_deliberate, events)):
            return  # or each move of the pointer would run the endless loop again
        moves = PointerEvent | LeaveEvent | ScrollEvent
        if handler is not None or any(isinstance(event, moves) for event in events):
            self.refresh(handler)

    def _handle_focus(self, event: FocusEvent) -> None:
        """Only a game starts and stops with the focus."""

    def _raise_error_outside_notebook(self) -> None:
        """In a notebook the status shows the error, and the cells below still run."""
        if not is_notebook():
            self._raise_error()

    def _bind_callbacks(self, draw: Callback, control_specs: dict[str, Any]) -> None:
        self._draw = self._bind_controls(draw)
        for name, control in self.controls.items():
            handler = None
            if callable(control_specs[name]):
                handler = self._bind_controls(control_specs[name])
            control._listeners.append(partial(self._handle_control, handler))

    def _bind_controls(self, function: Callback) -> Callback:
        """Wrap `function` so that it also gets each control for which it has a parameter."""
        parameters = inspect.signature(function).parameters
        takes_all = any(item.kind is item.VAR_KEYWORD for item in parameters.values())
        names = [name for name in self.values if takes_all or name in parameters]
        self._unused_names.difference_update(names)

        def call_with_controls(*arguments: object) -> object:
            values = {name: self.controls[name].value for name in names}
            return function(*arguments, **values)

        return call_with_controls

    def _create_rows(self) -> list[list[Any]]:
        return [list(self.controls.values()), self._screens]

    def _handle_control(self, handler: Callback | None) -> None:
        if not self._is_discarding_input:
            self.refresh(handler)

    def _call_handler(self, handler: Callback) -> None:
        self._has_handler_failed = True
        result = handler()
        self._has_handler_failed = False
        if result is not KEEP_HANDLER_TEXT:
            self._handler_text = result if isinstance(result, str) else None

    def _call_draw(self, handler: Callback | None) -> object:
        if handler is not None:
            self._call_handler(handler)
        for screen in self._screens:
            screen._clear_back_buffer()
        return self._draw(*self._screens) or self._handler_text


def _is_deliberate(event: InputEvent) -> bool:
    """Return False for the events that a pointer causes on its way across a screen."""
    if isinstance(event, PointerEvent):
        return event.action == "click"
    return not isinstance(event, LeaveEvent | ScrollEvent | FocusEvent)


def _draw_placeholder(screen: Screen, stub_name: str) -> None:
    """Name the unsolved exercise in the middle of the screen, if the text fits."""
    lines = ["waiting for", stub_name]
    width = GLYPH_WIDTH * max(map(len, lines))
    height = GLYPH_HEIGHT * len(lines)
    if width < screen.width and height < screen.height:
        screen.text("\n".join(lines), (screen.width // 2, screen.height // 2), centred=True)
