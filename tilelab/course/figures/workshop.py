"""The views of lesson 25."""

from collections.abc import Sequence

from tilelab import Live, Surface

from . import colours
from .engine_files import gather_engine
from .engine_parts import find_parts

__all__ = ["create_gatherer", "draw_frames", "find_parts"]


def draw_frames(screen: Surface, frame_times: Sequence[int], tick_counts: Sequence[int]) -> None:
    """Draw each frame as a bar, 2 milliseconds to a pixel, under a square for each of its ticks."""
    screen.fill((0, 0, *screen.size), colours.LIGHT_COLOUR)
    screen.text("ticks", (3, 24), colours.RED, None)
    screen.text("frames", (3, 38), colours.BLUE, None)
    elapsed = 0
    for frame_time, tick_count in zip(frame_times, tick_counts, strict=True):
        left, elapsed = 44 + elapsed // 2, elapsed + frame_time
        right = 44 + elapsed // 2 - 1
        screen.fill((left, 39, right - left, 8), colours.BLUE)
        for index in range(min(tick_count, 10)):
            screen.fill((right - 3, 32 - 4 * index, 3, 3), colours.RED)


def create_gatherer() -> Live:
    """Return a button that writes my_engine.py. Displaying it writes nothing."""
    return Live(lambda: None, borrow_worked_answers=False, gather=gather_engine)
