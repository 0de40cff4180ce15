"""The input that a host sends to `Screen._dispatch_events`."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple


class KeyEvent(NamedTuple):
    """A key went down or up. `key` names its position on a US keyboard: "w", "left", "space"."""

    key: str
    is_down: bool


class ShortcutEvent(NamedTuple):
    """A letter key went down. `letter` is the one on the key, whatever its position."""

    letter: str
    has_control: bool = False  # Ctrl, or Cmd on a Mac
    has_shift: bool = False

    @property
    def name(self) -> str:
        """Such as "f", "ctrl+z" or "ctrl+shift+z". Shift alone does not change a shortcut."""
        if not self.has_control:
            return self.letter
        return f"ctrl+shift+{self.letter}" if self.has_shift else f"ctrl+{self.letter}"


class PointerEvent(NamedTuple):
    """`x` and `y` are in screen pixels before zooming, and may be outside the screen in a drag."""

    action: Literal["hover", "click", "drag", "release"]
    x: int
    y: int


class LeaveEvent(NamedTuple):
    """The pointer left the screen."""


class ScrollEvent(NamedTuple):
    """The wheel or the keyboard asks to move the camera by (dx, dy) pixels."""

    dx: int
    dy: int


class FocusEvent(NamedTuple):
    """The keyboard focus changed.

    "enter": it arrived, which starts a game unless that is paused.
    "activate": it arrived by a click or by Enter, which starts a paused game too.
    "exit": it left the screen and its controls, which stops a game and releases all keys.
    """

    action: Literal["enter", "activate", "exit"]


type InputEvent = KeyEvent | ShortcutEvent | PointerEvent | LeaveEvent | ScrollEvent | FocusEvent

EVENT_CLASSES: dict[str, type[InputEvent]] = {
    "key": KeyEvent,
    "shortcut": ShortcutEvent,
    "pointer": PointerEvent,
    "leave": LeaveEvent,
    "scroll": ScrollEvent,
    "focus": FocusEvent,
}


def parse_event(message: Mapping[str, Any]) -> InputEvent:
    """Convert one message of hosts/input.js to its event.

    >>> parse_event({"type": "key", "key": "w", "is_down": True})
    KeyEvent(key='w', is_down=True)
    """
    fields = dict(message)
    event_class = EVENT_CLASSES[fields.pop("type")]
    return event_class(**fields)
