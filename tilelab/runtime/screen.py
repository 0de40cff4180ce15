"""A screen: a surface that a host displays, and that receives pointer and key events."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, Protocol, Self

from ..graphics.surface import Surface
from ..world.errors import TileLabError
from ..world.geometry import Point, validate_integers
from ..world.picture import ColourLike
from ..world.validation import validate_integer
from .component import Component, compute_digest
from .events import (
    FocusEvent,
    InputEvent,
    KeyEvent,
    LeaveEvent,
    PointerEvent,
    ScrollEvent,
    ShortcutEvent,
)
from .key_names import KEY_NAMES, resolve_key_name
from .keys import Keys

type Handler = Callable[..., object]

MAX_ZOOM = 64


@dataclass
class InputSettings:
    """What a host must know to report a screen's input. hosts/input.js reads these fields."""

    # "picture" takes no input. With "pointer", arrow keys move the pointer. "game" takes all keys.
    mode: Literal["picture", "pointer", "game"] = "picture"
    cursor: tuple[int, int, int] = (0, 0, 8)  # x, y and step of the keyboard's pointer
    scrolls: bool = False
    shortcuts: bool = False
    playing: bool = False
    pad: dict[str, str] = field(default_factory=dict)  # direction → key, for touch screens


class ScreenOwner(Protocol):
    """The Live or Game that redraws a screen."""

    _is_running_callback: bool

    def _handle_input(self, events: list[InputEvent], handler: Handler | None) -> None:
        """React to a screen's events. `handler` calls the learner's handlers for them."""

    def _handle_focus(self, event: FocusEvent) -> None: ...

    def _clear_error(self) -> None: ...

    def _raise_error(self) -> None: ...


class Screen(Surface, Component):
    """Draw with `blit`, then call `present`. Each pixel is displayed as `zoom` × `zoom`.

    `label` is a caption, which screen readers speak too. `pointer` is the pixel at which the
    pointer starts, and `pointer_step` is how many pixels an arrow key moves it.
    """

    def __init__(
        self,
        width: int,
        height: int,
        zoom: int = 1,
        *,
        background: ColourLike | None = None,
        label: str = "",
        pointer: Point | None = None,
        pointer_step: int = 8,
    ) -> None:
        Component.__init__(self)
        Surface.__init__(self, width, height, background)
        self.zoom = zoom
        self.label = label
        self._owner: ScreenOwner | None = None
        self.held_keys = Keys()
        self.hovered = False  # whether the pointer is over the screen now
        self._handlers: dict[str, Handler] = {}
        pointer_step = validate_integer(pointer_step, "pointer_step", 1)
        if pointer is None:
            pointer = self.width // 2, self.height // 2
        x, y = validate_integers(pointer, "pointer")
        self._pointer: Point = x, y
        self._input_settings: InputSettings = InputSettings(cursor=(x, y, pointer_step))

    @property
    def zoom(self) -> int:
        return self._zoom

    @zoom.setter
    def zoom(self, zoom: int) -> None:
        self._zoom = validate_zoom(zoom)
        self._notify_views()

    @property
    def label(self) -> str:
        return self._label

    @label.setter
    def label(self, label: str) -> None:
        self._label = str(label)
        self._notify_views()

    @property
    def screens(self) -> list[Screen]:
        return [self]

    @property
    def pointer(self) -> Point:
        """The screen pixel that was last pointed at. It is always inside the screen."""
        self._enable_input()
        return self._pointer

    def _describe(self) -> str:
        """Return the line that nbval compares: the size, a digest of the pixels, and the label."""
        name = f"{type(self).__name__} {self.width}×{self.height}"
        return f"{name} #{compute_digest(self.pixels())} {self.label}".rstrip()

    def _release_caches(self) -> None:
        """Free what can be rebuilt. A host calls this when it stops showing the screen."""

    def present(self) -> Self:
        """Show what was drawn, all at once, and start an empty back buffer.

        Inside a Live or a Game the back buffer is kept, as they present it when drawing ends.
        """
        blits = self.blits
        self._finish_frame()
        if self._is_being_redrawn:
            self.blits = blits.copy()
        else:
            self._notify_views()
        return self

    @property
    def _is_being_redrawn(self) -> bool:
        """True while the owner runs a learner's code, after which it presents this screen."""
        return self._owner is not None and self._owner._is_running_callback

    def _finish_frame(self) -> None:
        """Convert the back buffer to `frame`, without notifying the views."""
        Surface.present(self)

    def _clear_back_buffer(self) -> None:
        self.blits = []

    def on_click(self, handler: Handler) -> None:
        """Call `handler(x, y)` when the button or a finger goes down. It replaces the last one."""
        self._register_handler("click", handler)

    def on_drag(self, handler: Handler) -> None:
        """Call `handler(x, y)` for each move while it is down, even beyond the screen's edge."""
        self._register_handler("drag", handler)

    def on_release(self, handler: Handler) -> None:
        """Call `handler(x, y)` when it comes up."""
        self._register_handler("release", handler)

    def on_key(self, handler: Handler) -> None:
        """Call `handler(key, is_down)` for each press and release while it has the focus."""
        self._register_handler("key", handler)

    def _on_shortcut(self, handler: Handler) -> None:
        """Call `handler(shortcut)` with a key's letter, such as "f", "ctrl+z" or "ctrl+shift+z"."""
        self._input_settings.shortcuts = True
        self._register_handler("shortcut", handler)

    # The same input from Python, for tests. Here an error in a handler is raised.

    def hover(self, x: int, y: int) -> None:
        self._simulate_event(PointerEvent("hover", *validate_integers((x, y), "A point")))

    def click(self, x: int, y: int) -> None:
        self.drag((x, y))

    def drag(self, *points: Point) -> None:
        """Press at the first point, move through the others, and release."""
        if not points:
            raise TileLabError("drag needs at least one point, such as drag((0, 0), (16, 0)).")
        first, *others = [validate_integers(point, "A point") for point in points]
        self._simulate_event(PointerEvent("click", *first))
        for point in others:
            self._simulate_event(PointerEvent("drag", *point))
        self._simulate_event(PointerEvent("release", *(others[-1] if others else first)))

    def press(self, key: str) -> None:
        key = resolve_key_name(key)[0]
        self._simulate_event(KeyEvent(key, is_down=True))
        if self._input_settings.shortcuts:
            self._simulate_event(ShortcutEvent(key))

    def release(self, key: str) -> None:
        self._simulate_event(KeyEvent(resolve_key_name(key)[0], is_down=False))

    def _dispatch_events(self, events: Iterable[InputEvent]) -> None:
        """Apply a batch of events from a host, call their handlers, and redraw at most once."""
        events = list(events)
        calls = [call for event in events for call in self._apply_event(event)]
        handler = partial(_call_handlers, calls) if calls else None
        if self._owner is not None:
            self._owner._handle_input(events, handler)
        elif handler is not None and not self._is_discarding_input:
            self._run_callback(handler)

    def _apply_event(self, event: InputEvent) -> list[Handler]:
        """Update the state of the pointer and the keys, and return the handler calls to make."""
        match event:
            case KeyEvent(key, is_down) if key in KEY_NAMES:
                if is_down:
                    self.held_keys.press(key)
                else:
                    self.held_keys.release(key)
                return self._bind_handler("key", key, is_down)
            case FocusEvent(action):
                if self._owner is not None:
                    self._owner._handle_focus(event)
                if action == "exit":
                    releases = [KeyEvent(key, is_down=False) for key in self.held_keys.held]
                    return [call for release in releases for call in self._apply_event(release)]
            case ShortcutEvent():
                return self._bind_handler("shortcut", event.name)
            case ScrollEvent(dx, dy):
                return self._bind_handler("scroll", dx, dy)
            case PointerEvent(action, x, y):
                self.hovered = True
                self._pointer = max(0, min(x, self.width - 1)), max(0, min(y, self.height - 1))
                return self._bind_handler(action, x, y)
            case LeaveEvent():
                self.hovered = False
        return []

    def _bind_handler(self, name: str, *arguments: object) -> list[Handler]:
        if name not in self._handlers:
            return []
        return [partial(self._handlers[name], *arguments)]

    def _simulate_event(self, event: InputEvent) -> None:
        receiver = self._owner or self
        receiver._clear_error()
        self._dispatch_events([event])
        receiver._raise_error()

    def _register_handler(self, name: str, handler: Handler) -> None:
        if not callable(handler):
            raise TileLabError(
                f"on_{name} takes a function, got {handler!r:.60}. "
                "Give the function's name, with no parentheses after it."
            )
        self._handlers[name] = handler
        self._enable_input()

    def _enable_input(self) -> None:
        if self._input_settings.mode == "picture":
            self._input_settings.mode = "pointer"
            self._notify_views()


def validate_zoom(zoom: int) -> int:
    return validate_integer(zoom, "zoom", 1, MAX_ZOOM)


def _call_handlers(calls: list[Handler]) -> str | None:
    """Make each call, and return the last text that one of them returned."""
    text = None
    for call in calls:
        result = call()
        if isinstance(result, str):
            text = result
    return text
