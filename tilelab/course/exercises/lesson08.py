"""Animation."""

import random
from itertools import product

import numpy as np

from tilelab import Surface, TileMap, render

from ...checking.exercise import Exercise
from ...world.geometry import Cell, Point
from ..figures.colours import DARK_COLOUR, GRASS_GREEN
from ..figures.places import GARDEN
from ..figures.sheets import load_tileset
from ..figures.walking import step_marks
from .lesson07 import STEPS, Blocked, can_enter

FACINGS = ["down", "left", "right", "up"]
HERO = load_tileset("hero24.png")
GROUND = render(TileMap(GARDEN, load_tileset("garden.png")))
BLOCKED = np.isin(GARDEN, [3, 4])


def get_frame_index(ticks: int, count: int, divider: int) -> int:
    return ticks // divider % count


def get_hero_tile(facing: str, is_walking: bool, ticks: int) -> int:
    column = 4 + get_frame_index(ticks, 6, 4) if is_walking else get_frame_index(ticks, 4, 12)
    return FACINGS.index(facing) * 10 + column


def draw_source(tile: int, *_: object) -> Surface:
    picture = Surface(*HERO.picture.size)
    picture.blit(HERO.picture)
    picture.outline(HERO.source(tile), "red")
    return picture


def choose_target(position: Point, target: Cell, step: Cell, blocked: Blocked) -> Cell:
    next_cell = (target[0] + step[0], target[1] + step[1])
    return (
        next_cell
        if position == get_cell_position(target) and can_enter(blocked, next_cell)
        else target
    )


def get_cell_position(cell: Cell) -> Point:
    return cell[0] * 24, cell[1] * 24


def retarget_without_bounds_check(
    position: Point, target: Cell, step: Cell, blocked: Blocked
) -> Cell:
    x, y = target[0] + step[0], target[1] + step[1]
    return target if position != get_cell_position(target) or blocked[y, x] else (x, y)


def draw_target(target: Cell, position: Point, *_: object) -> Surface:
    picture = Surface(240, 144)
    picture.blit(GROUND)
    picture.tile(HERO, 0, position)
    step_marks(picture, position, target)
    return picture


def interpolate_position(start: Point, end: Point, done: int, total: int) -> Point:
    x = start[0] + round((end[0] - start[0]) * done / total)
    y = start[1] + round((end[1] - start[1]) * done / total)
    return x, y


def draw_position(position: Point, start: Point, end: Point, *_: object) -> Surface:
    picture = Surface(96, 96, GRASS_GREEN)
    picture.outline((*start, 24, 24), DARK_COLOUR)
    picture.outline((*end, 24, 24))
    picture.tile(HERO, 0, position)
    return picture


_rng = random.Random(8)
_OPEN_CELLS = [(x, y) for y, x in np.argwhere(~BLOCKED).tolist()]
_STEP_CASES = [((34, 24), (2, 1), (1, 0)), ((24, 24), (1, 1), (1, 0)), ((48, 24), (2, 1), (0, 1))]
_STEP_CASES += [((48, 0), (2, 0), (0, -1)), ((0, 24), (0, 1), (-1, 0)), ((24, 47), (1, 2), (-1, 0))]
_STEP_CASES += [
    ((72, 120), (3, 5), (0, 1)),
    ((216, 24), (9, 1), (1, 0)),
    ((47, 24), (1, 1), (0, -1)),
]
_STEP_CASES += [((24, 25), (1, 1), (1, 0))]
_STEP_CASES += [
    (get_cell_position(cell), cell, step)
    for cell, step in _rng.sample([*product(_OPEN_CELLS, STEPS.values())], 20)
]
# No case lands on half a pixel, where either rounding direction would be right.
_LERP_CASES = [((24, 24), (48, 24), 3, 10), ((48, 24), (24, 24), 1, 5), ((24, 0), (24, 24), 2, 5)]
_LERP_CASES += [((24, 48), (24, 24), done, 7) for done in range(8)]
_LERP_CASES += [((0, 0), (24, 16), 2, 3), ((24, 24), (48, 24), 1, 1)]

EXERCISES = {
    "08.1": Exercise(
        get_frame_index,
        cases=[(ticks, 6, 4) for ticks in (9, 0, 3, 4, 23, 24, 1001)]
        + [(50, 4, 12), (7, 4, 1), (99, 1, 5), (44, 3, 15)],
        hints=[
            "How many whole frames have gone by? Each takes `divider` ticks, and `//` divides.",
            "That number grows for ever. `% count` wraps it round to 0.",
        ],
        mistakes={
            "That changes frame on every tick. Divide by `divider` first.": (
                lambda ticks, count, divider: ticks % count
            ),
            "That runs off the end of the frames. Wrap round with `% count`.": (
                lambda ticks, count, divider: ticks // divider
            ),
            "Divide first, and take the remainder afterwards.": (
                lambda ticks, count, divider: ticks % count // divider
            ),
            "`count` and `divider` are swapped.": (
                lambda ticks, count, divider: ticks // count % divider
            ),
            "That counts the ticks within one frame. Count the whole frames, with `//`.": (
                lambda ticks, count, divider: ticks % divider
            ),
        },
    ),
    "08.2": Exercise(
        get_hero_tile,
        cases=[("right", True, 9), *product(FACINGS, (False, True), (0, 13, 23, 47, 48))],
        picture=draw_source,
        hints=[
            "The tile is `row * 10 + column`, and the row is `FACINGS.index(facing)`.",
            "Idle, the column is `frame_at(ticks, 4, 12)`. Walking, there are 6 frames of 4 "
            "ticks, and they start at column 4.",
        ],
        mistakes={
            "The walk starts at column 4, after the idle frames.": (
                lambda facing, is_walking, ticks: (
                    get_hero_tile(facing, is_walking, ticks) - 4 * is_walking
                )
            ),
            "She always faces down. Each row further down adds 10 to the tile.": (
                lambda facing, is_walking, ticks: get_hero_tile("down", is_walking, ticks)
            ),
            "An idle frame lasts 12 ticks, not 4.": (
                lambda facing, is_walking, ticks: get_hero_tile(
                    facing, is_walking, ticks * (1 if is_walking else 3)
                )
            ),
            "A row of the sheet holds 10 tiles, so multiply the row by 10.": (
                lambda facing, is_walking, ticks: (
                    FACINGS.index(facing) + get_hero_tile("down", is_walking, ticks)
                )
            ),
            "She faces down whenever she is idle. Add the row in both cycles.": (
                lambda facing, is_walking, ticks: get_hero_tile(
                    facing if is_walking else "down", is_walking, ticks
                )
            ),
            "Each cycle is a frame short. Columns 0 to 3 are four frames, and 4 to 9 are six.": (
                lambda facing, is_walking, ticks: get_hero_tile(
                    facing, is_walking, ticks % (20 if is_walking else 36)
                )
            ),
        },
    ),
    "08.3": Exercise(
        choose_target,
        cases=_STEP_CASES,
        run=lambda function, position, target, step: function(
            position, target, step, BLOCKED.copy()
        ),
        picture=draw_target,
        hints=[
            "She has arrived when `position` equals the target in pixels: its x and y times 24. "
            "Until then, return `target` as it is.",
            "Test `0 <= x < columns` and `0 <= y < rows` before you look at `blocked[y, x]`.",
        ],
        mistakes={
            "She takes a new target in mid-step. Keep the old one until she has arrived.": (
                lambda position, target, *rest: choose_target(
                    get_cell_position(target), target, *rest
                )
            ),
            "She finishes her steps now, but a target off the map must be blocked too.": (
                retarget_without_bounds_check
            ),
            "She never sets off. `position` is in pixels and `target` in cells: multiply by 24.": (
                lambda position, target, *rest: target
            ),
            "Going left or up, `// 24` gives the target before she is there. Compare in pixels.": (
                lambda position, *rest: choose_target(
                    get_cell_position((position[0] // 24, position[1] // 24)), *rest
                )
            ),
        },
    ),
    "08.4": Exercise(
        interpolate_position,
        cases=_LERP_CASES,
        picture=draw_position,
        hints=[
            "Take x alone. The whole distance is `end[0] - start[0]`, which may be negative.",
            "Multiply that by `done / total`, round it, and add `start[0]`. Then do y.",
        ],
        mistakes={
            "That is how far she has come. Add it to `start`.": (
                lambda start, end, done, total: interpolate_position(
                    (0, 0), (end[0] - start[0], end[1] - start[1]), done, total
                )
            ),
            "`//` always rounds down. Use `round`, for the nearest pixel.": (
                lambda start, end, done, total: [
                    start[i] + (end[i] - start[i]) * done // total for i in (0, 1)
                ]
            ),
            "An integer number of pixels for each tick does not add up to the step. Round last.": (
                lambda start, end, done, total: [
                    start[i] + round((end[i] - start[i]) / total) * done for i in (0, 1)
                ]
            ),
        },
    ),
}
