"""Diagrams of keys, collisions and steps."""

from collections.abc import Callable, Collection, Iterable

import numpy as np
from numpy.typing import NDArray

from tilelab import Surface

from ...world.geometry import Cell, Point
from .colours import DARK_COLOUR, HIGHLIGHT_COLOUR, LIGHT_COLOUR
from .diagram_primitives import draw_marker

type KeyEvents = list[tuple[str, bool]]

TICK_MS, TICK_COUNT = 125, 5


def timeline(
    screen: Surface,
    press_time: int,
    duration: int,
    get_active_keys: Callable[[set[str], KeyEvents], Collection[str]],
) -> str:
    """Draw a key press, timed in ms, and the ticks on which `get_active_keys` reports it."""
    release_time = press_time + duration
    transitions = [(press_time, True), (release_time, False)]

    def to_x(time: int) -> int:
        return 24 + time // 2

    screen.fill((0, 0, *screen.size), DARK_COLOUR)
    screen.fill((to_x(0), 40, to_x(TICK_MS * TICK_COUNT + 60), 1), LIGHT_COLOUR)
    screen.fill((to_x(press_time), 26, max(duration // 2, 1), 14), HIGHLIGHT_COLOUR)
    screen.text("key down", (to_x(press_time), 14), HIGHLIGHT_COLOUR, None)
    step_count = 0
    for tick in range(1, TICK_COUNT + 1):
        start, end = (tick - 1) * TICK_MS, tick * TICK_MS
        held = {"right"} if press_time < start <= release_time else set()
        events = [("right", is_down) for time, is_down in transitions if start <= time < end]
        x = to_x(end)
        screen.fill((x, 26, 1, 22), LIGHT_COLOUR)
        screen.text(f"tick {tick}", (x, 56), LIGHT_COLOUR, None, centred=True)
        if "right" in get_active_keys(held, events):
            step_count += 1
            screen.text("✓ step", (x, 71), DARK_COLOUR, HIGHLIGHT_COLOUR, centred=True)
        else:
            screen.text("-", (x, 71), LIGHT_COLOUR, None, centred=True)
    return f"Down at {press_time} ms, up at {release_time} ms. Steps taken: {step_count}"


def cross_out(screen: Surface, blocked: NDArray[np.bool_], size: int) -> None:
    """Draw a cross on each cell of `size` pixels where `blocked[row, column]` is True."""
    for y, x in np.argwhere(blocked).tolist():
        centre = (x * size + size // 2, y * size + size // 2)
        screen.text("×", centre, background="#26203399", centred=True)


def step_marks(
    screen: Surface, position: Point, target: Cell, trail: Iterable[Point] = (), size: int = 24
) -> str:
    """Outline the cell `target`, dot the pixels of `trail`, and return a debug read-out."""
    for x, y in trail:
        draw_marker(screen, (x + size // 2, y + size // 2), 4, LIGHT_COLOUR)
    screen.outline((target[0] * size, target[1] * size, size, size), HIGHLIGHT_COLOUR)
    return f"position {position}   target {target}"
