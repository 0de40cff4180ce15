"""Strips."""

from collections.abc import Callable, Iterable
from random import Random

from tilelab import Picture, Surface

from ...checking.exercise import Exercise, Function, drawn_on
from ...world.geometry import Rect
from .lesson01 import SHEET, get_source

PLANKS = get_source(7)
_rng = Random(2)


def list_strip_xs(start: int, count: int) -> list[int]:
    return [start + 16 * n for n in range(count)]


def draw_raft(xs: list[int], start: int, count: int) -> Surface:
    picture = Surface(128, 16)
    for x in xs:
        picture.blit(SHEET, (x, 0), PLANKS)
    return picture


def make_draw_bridge(list_xs: Callable[[int, int], Iterable[int]]) -> Function:
    def draw_bridge(screen: Surface, sheet: Picture, first_x: int, last_x: int) -> None:
        for x in list_xs(first_x, last_x):
            screen.blit(sheet, (x, 0), PLANKS)

    return draw_bridge


def make_draw_column(
    x_step: int = 0, y_step: int = 16, uses_top: bool = True, first_index: int = 0
) -> Function:
    def draw_column(
        screen: Surface, sheet: Picture, source: Rect, x: int, top: int, count: int
    ) -> None:
        y = top if uses_top else 0
        for n in range(first_index, first_index + count):
            screen.blit(sheet, (x + n * x_step, y + n * y_step), source)

    return draw_column


def make_fixed_source_column(fixed_source: Rect) -> Function:
    return lambda screen, sheet, source, x, top, n: make_draw_column()(
        screen, sheet, fixed_source, x, top, n
    )


def repeat_pattern(pattern: list[int], count: int) -> list[int]:
    return (pattern * count)[:count]


def make_draw_pattern(
    list_tiles: Callable[[list[int], int], Iterable[int]], width: int = 16
) -> Function:
    def draw_pattern(screen: Surface, sheet: Picture, pattern: list[int], count: int) -> None:
        for n, tile in enumerate(list_tiles(pattern, count)):
            screen.blit(sheet, (16 * n, 0), (width * tile, 0, 16, 16))

    return draw_pattern


EXERCISES = {
    "02.1": Exercise(
        list_strip_xs,
        cases=[(40, 3), (0, 25), (7, 1), (16, 0), (-20, 4)]
        + [(_rng.randrange(1, 99), _rng.randrange(2, 9)) for _ in range(3)],
        picture=draw_raft,
        hints=[
            "A strip from 0 has tile `n` at `n * 16`. This one is the same, moved by `start`.",
            "Begin with an empty list. For each `n in range(count)`, `append` that tile's x. "
            "Return the list after the loop.",
        ],
        mistakes={
            "That strip always begins at 0. Add `start` to each x.": (
                lambda start, count: list_strip_xs(0, count)
            ),
            "Those tiles are one pixel apart. The step is a tile's width, 16.": (
                lambda start, count: list(range(start, start + count))
            ),
            "Off by one: the first tile is at `start` itself. Move along after placing it.": (
                lambda start, count: list_strip_xs(start + 16, count)
            ),
            "`start` is in pixels already. Multiply only `n` by 16.": (
                lambda start, count: list_strip_xs(16 * start, count)
            ),
            "That is one x, not a list. Collect them all, and return the list after the loop.": (
                lambda start, count: start if count else None
            ),
            "`return` ends the function on the loop's first step. Put it after the loop.": (
                lambda start, count: [start] if count else None
            ),
            "The stop of that `range` is an x in pixels, but `count` is a number of tiles.": (
                lambda start, count: list(range(start, count, 16))
            ),
            "The strip stops at `count * 16` wherever it starts. Its end has to move too.": (
                lambda start, count: list(range(start, 16 * count, 16))
            ),
        },
    ),
    "02.2": Exercise(
        make_draw_bridge(lambda first, last: range(first, last + 1, 16)),
        cases=[(SHEET, 32, 96), (SHEET, 0, 16), (SHEET, 48, 48), (SHEET, 5, 85)],
        run=drawn_on(128, 16),
        hints=[
            "Look at the indentation. How many times does `x += 16` run, and when?",
            "Print `list(range(32, 96, 16))`. Is 96 in it? The stop must lie past the last x.",
        ],
        mistakes={
            "Every plank has the same destination. x has to change inside the loop.": (
                make_draw_bridge(lambda first, last: [first] * len(range(first, last, 16)))
            ),
            "The planks still lie in one pile. The destination's x has to change at each step.": (
                make_draw_bridge(lambda first, last: [first])
            ),
            "The planks move now, but the last is missing: `range` ends before its stop.": (
                make_draw_bridge(lambda first, last: range(first, last, 16))
            ),
            "The first plank is missing. Blit first, and then add 16 to x.": (
                make_draw_bridge(lambda first, last: range(first + 16, last + 1, 16))
            ),
            "The planks are one pixel apart. Give `range` a step of 16.": (
                make_draw_bridge(lambda first, last: range(first, last + 1))
            ),
            "The whole bridge is one plank too far along. Blit first, and then add 16 to x.": (
                make_draw_bridge(lambda first, last: range(first + 16, last + 17, 16))
            ),
            "There is one plank too many. The last is placed at `last_x`.": (
                make_draw_bridge(lambda first, last: range(first, last + 17, 16))
            ),
        },
    ),
    "02.3": Exercise(
        make_draw_column(),
        cases=[
            (SHEET, PLANKS, 16, 32, 3),
            (SHEET, get_source(4), 40, 5, 5),
            (SHEET, get_source(3), 0, 48, 1),
            (SHEET, get_source(6), 8, 8, 0),
        ],
        run=drawn_on(80, 96),
        hints=[
            "Every blit has the same x and the same source. Only the destination's y changes.",
            "The first y is `top`, the next is `top + 16`, and the one after is `top + 32`.",
        ],
        mistakes={
            "That strip is horizontal. In a column, x stays and y changes.": make_draw_column(
                16, 0
            ),
            "That column climbs. On a screen, y grows downwards.": make_draw_column(y_step=-16),
            "That column always begins at y = 0. Add `top`.": make_draw_column(uses_top=False),
            "Those tiles are one pixel apart. Each is 16 pixels high.": make_draw_column(y_step=1),
            "`top` is in pixels already. Multiply only `n` by 16.": (
                lambda screen, sheet, source, x, top, count: make_draw_column()(
                    screen, sheet, source, x, 16 * top, count
                )
            ),
            "That always draws the path. Blit the `source` that the function is given.": (
                make_fixed_source_column(get_source(4))
            ),
            "That always draws planks. Blit the `source` that the function is given.": (
                make_fixed_source_column(PLANKS)
            ),
            "Off by one: the first tile is at `top` itself.": make_draw_column(first_index=1),
        },
    ),
    "02.4": Exercise(
        make_draw_pattern(repeat_pattern),
        cases=[
            (SHEET, [3, 5, 5], 7),
            (SHEET, [6, 4], 4),
            (SHEET, [7], 3),
            (SHEET, [6, 6, 1, 0, 1], 2),
            (SHEET, [2, 1], 0),
            (SHEET, _rng.sample(range(8), 4), 7),
        ],
        run=drawn_on(128, 16),
        hints=[
            "With three tiles in the pattern, you need its indices 0, 1, 2, 0, 1, 2, 0. "
            "Which remainder goes like that?",
            "`n % len(pattern)` is an index into the list. Look up the tile id that stands "
            "there, and turn it into a source.",
        ],
        mistakes={
            "The remainder is an index into `pattern`, not a tile. Look the tile up in the list.": (
                make_draw_pattern(lambda pattern, count: [n % len(pattern) for n in range(count)])
            ),
            "`n` runs past the end of the list. A remainder brings it back to the start.": (
                make_draw_pattern(lambda pattern, count: [pattern[n] for n in range(count)])
            ),
            "That suits patterns of three only. Use `len(pattern)`.": (
                make_draw_pattern(lambda pattern, count: [pattern[n % 3] for n in range(count)])
            ),
            "The tile ids are right, but a source is in pixels: its x is `tile * 16`.": (
                make_draw_pattern(repeat_pattern, width=1)
            ),
            "`count` is the number of tiles, not the number of repeats.": (
                make_draw_pattern(lambda pattern, count: pattern * count)
            ),
            "Only whole patterns are drawn. The strip may end in the middle of one.": (
                make_draw_pattern(lambda pattern, count: pattern * (count // len(pattern)))
            ),
        },
    ),
}
