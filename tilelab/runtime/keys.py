"""The keys that are down, and the directions that they stand for on each kind of grid."""

from collections.abc import Iterator

from ..world.grid import Grid
from ..world.validation import Validated
from .key_names import resolve_key_name

type Bindings = dict[str, tuple[str, ...]]  # direction → keys; the touch pad presses the first

SQUARE_BINDINGS: Bindings = {
    "up": ("up", "w", "numpad8"),
    "right": ("right", "d", "numpad6"),
    "down": ("down", "s", "numpad2"),
    "left": ("left", "a", "numpad4"),
}
ISOMETRIC_BINDINGS: Bindings = {
    "up-right": ("up", "w", "e", "numpad9"),
    "down-right": ("right", "d", "numpad3"),
    "down-left": ("down", "s", "z", "numpad1"),
    "up-left": ("left", "a", "q", "numpad7"),
}
FLAT_HEX_BINDINGS: Bindings = {
    "up": ("w", "up", "numpad8"),
    "up-right": ("e", "numpad9"),
    "down-right": ("d", "right", "numpad3"),
    "down": ("s", "down", "numpad2"),
    "down-left": ("a", "numpad1"),
    "up-left": ("q", "left", "numpad7"),
}
POINTY_HEX_BINDINGS: Bindings = {
    "up-right": ("e", "numpad9"),
    "right": ("d", "right", "numpad6"),
    "down-right": ("x", "down", "numpad3"),
    "down-left": ("z", "numpad1"),
    "left": ("a", "left", "numpad4"),
    "up-left": ("w", "up", "numpad7"),
}
BINDINGS_BY_DIRECTIONS = {
    frozenset(bindings): bindings
    for bindings in (SQUARE_BINDINGS, ISOMETRIC_BINDINGS, FLAT_HEX_BINDINGS, POINTY_HEX_BINDINGS)
}


def get_key_bindings(grid: Grid | None) -> Bindings:
    """Return the keys for each direction of `grid`, or of a square grid if it is None."""
    if grid is None:
        return SQUARE_BINDINGS
    return BINDINGS_BY_DIRECTIONS[frozenset(grid.directions)]


class Keys(Validated):
    """`"left" in keys` is True while the key is held, and for one tick after the briefest tap.

    Names are positions on a US keyboard: "a" to "z", "0" to "9", "left", "right", "up", "down",
    "space", "enter", "shift", "numpad7" and so on. An unknown name raises TileLabError.

    >>> keys = Keys()
    >>> keys.press("d"); keys.release("d"); keys.press("up")
    >>> "d" in keys, keys.directions()
    (True, ['up', 'right'])
    """

    def __init__(self) -> None:
        self.held: list[str] = []
        self._pressed_this_tick: list[str] = []

    def __contains__(self, name: str) -> bool:
        return self.pressed(name) or any(key in self.held for key in resolve_key_name(name))

    def __iter__(self) -> Iterator[str]:
        """Yield each key once, the newest first."""
        newest_first = reversed(self.held + self._pressed_this_tick)
        return iter(dict.fromkeys(newest_first))

    def __len__(self) -> int:
        return len({*self.held, *self._pressed_this_tick})

    def __repr__(self) -> str:
        return f"Keys({list(self)})"

    def press(self, name: str) -> None:
        key = resolve_key_name(name)[0]
        if key not in self.held:
            self.held.append(key)
            self._pressed_this_tick.append(key)

    def release(self, name: str) -> None:
        key = resolve_key_name(name)[0]
        if key in self.held:
            self.held.remove(key)

    def pressed(self, name: str) -> bool:
        """Return True for one tick only, however long the key is held."""
        return any(key in self._pressed_this_tick for key in resolve_key_name(name))

    def directions(self, grid: Grid | None = None) -> list[str]:
        """Return the directions that the keys stand for on `grid`, the newest first."""
        bindings = get_key_bindings(grid)
        directions = []
        for key in self:
            for direction, bound_keys in bindings.items():
                if key in bound_keys and direction not in directions:
                    directions.append(direction)
        return directions

    def _end_tick(self) -> None:
        """Forget the taps that this tick has seen."""
        self._pressed_this_tick.clear()
