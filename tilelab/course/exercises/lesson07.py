"""A character."""

import random
from collections.abc import Callable
from itertools import permutations, product

import numpy as np
from numpy.typing import NDArray

from tilelab import Picture, Surface, TileMap, render

from ...checking.exercise import Exercise, Function
from ...world.geometry import Cell
from ...world.picture import Pixels
from ..figures.places import YARD
from ..figures.sheets import load_sheet, load_tileset
from ..figures.walking import KeyEvents

type Blocked = NDArray[np.bool_]
type IsBlocked = Callable[[Cell], bool]

WHITE, MAGENTA = (255, 255, 255), (255, 0, 255)
HERO_ON_WHITE = load_sheet("hero_on_white.png").pixels
SWATCHES = Picture([[WHITE, MAGENTA, (255, 0, 0)], [(0, 0, 0), (255, 255, 254), MAGENTA]]).pixels
HERO = load_tileset("hero.png")
WORLD = TileMap(YARD, load_tileset("tiles.png", blocked=(3, 6)))
STEPS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}
OPEN_CELLS = [(x, y) for y, x in np.argwhere(~WORLD.blocked()).tolist()]
SMALL_COLLISION_MAP = np.array([[0, 1, 0, 0], [0, 0, 0, 1], [0, 0, 0, 0]], bool)


def apply_colour_key(pixels: Pixels, key: tuple[int, ...]) -> Pixels:
    return Picture(pixels).keyed(key).pixels


def make_colour_key(matches: Function) -> Function:
    def apply_faulty_key(pixels: Pixels, key: tuple[int, ...]) -> Pixels:
        pixels[matches(pixels[..., :3] == key), 3] = 0
        return pixels

    return apply_faulty_key


def key_first_row_only(pixels: Pixels, key: tuple[int, ...]) -> Pixels:
    pixels[:1] = apply_colour_key(pixels[:1], key)
    return pixels


def run_colour_key(function: Function, pixels: Pixels, key: tuple[int, ...]) -> object:
    """Return the result with transparent pixels zeroed, as their colour does not matter."""
    result = function(pixels, key)
    if isinstance(result, np.ndarray) and result.shape == pixels.shape:
        return (result * (result[..., 3:] > 0)).astype(np.uint8)
    return result


def get_held_keys(held: set[str], events: KeyEvents) -> set[str]:
    key_states = dict.fromkeys(held, True) | dict(events)
    return {key for key, is_down in key_states.items() if is_down}


def get_pressed_keys(held: set[str], events: KeyEvents) -> set[str]:
    return {key for key, is_down in events if is_down}


def get_active_keys(held: set[str], events: KeyEvents) -> set[str]:
    return get_held_keys(held, events) | get_pressed_keys(held, events)


def can_enter(blocked: Blocked, cell: Cell) -> bool:
    x, y = cell
    return 0 <= x < blocked.shape[1] and 0 <= y < blocked.shape[0] and not blocked[y, x]


def is_blocked(cell: Cell) -> bool:
    return WORLD.is_blocked(cell)


def try_move(cell: Cell, dx: int, dy: int, is_blocked: IsBlocked) -> Cell:
    next_cell = (cell[0] + dx, cell[1] + dy)
    return cell if is_blocked(next_cell) else next_cell


def move_per_axis(cell: Cell, dx: int, dy: int, is_blocked: IsBlocked) -> Cell:
    return try_move(try_move(cell, dx, 0, is_blocked), 0, dy, is_blocked)


def move_on_one_axis(cell: Cell, dx: int, dy: int, is_blocked: IsBlocked) -> Cell:
    next_cell = (cell[0] + dx, cell[1])
    return try_move(cell, 0, dy, is_blocked) if is_blocked(next_cell) else next_cell


def step_in_first_open_direction(cell: Cell, directions: list[str], is_blocked: IsBlocked) -> Cell:
    for direction in directions:
        next_cell = try_move(cell, *STEPS[direction], is_blocked)
        if next_cell != cell:
            return next_cell
    return cell


def take_every_step(cell: Cell, directions: list[str], is_blocked: IsBlocked) -> Cell:
    for direction in directions:
        cell = try_move(cell, *STEPS[direction], is_blocked)
    return cell


def draw_move(end: Cell, start: Cell, *_: object) -> Surface:
    picture = Surface(*WORLD.grid.pixel_size)
    picture.blit(render(WORLD))
    picture.outline((start[0] * 16, start[1] * 16, 16, 16))
    picture.tile(HERO, 0, (end[0] * 16, end[1] * 16))
    return picture


_rng = random.Random(7)
_MOVE_CASES = [((1, 1), 1, 1), ((3, 3), 1, 1), ((3, 1), 1, 0), ((1, 3), 1, 1), ((0, 0), -1, 1)]
_MOVE_CASES += _rng.sample(list(product(OPEN_CELLS, (-1, 0, 1), (-1, 0, 1))), 40)
_DIRECTION_CASES = [((3, 1), ["right"]), ((3, 1), ["down", "right"]), ((3, 3), ["down", "right"])]
_DIRECTION_CASES += [((1, 1), ["down", "right"]), ((4, 2), []), ((0, 0), ["up", "left", "down"])]
_DIRECTION_CASES += _rng.sample(list(product(OPEN_CELLS, map(list, permutations(STEPS, 2)))), 30)

EXERCISES = {
    "07.1": Exercise(
        apply_colour_key,
        cases=[
            (HERO_ON_WHITE, WHITE),
            (SWATCHES, MAGENTA),
            (SWATCHES, WHITE),
            (HERO_ON_WHITE, (1, 2, 3)),
        ],
        run=run_colour_key,
        hints=[
            "Visit every pixel with two loops: `y in range(height)` and `x in range(width)`.",
            "If `tuple(pixels[y, x, :3]) == key`, set `pixels[y, x, 3]` to 0. "
            "Return `pixels` after both loops.",
        ],
        mistakes={
            "That works for white only. Compare with `key`.": (
                lambda pixels, key: apply_colour_key(pixels, WHITE)
            ),
            "One matching number is not enough. Red, green and blue must all match.": (
                make_colour_key(lambda is_equal: is_equal.any(axis=2))
            ),
            "That keeps the key and hides the rest. Alpha 0 is transparent.": (
                make_colour_key(lambda is_equal: ~is_equal.all(axis=2))
            ),
            "Nothing changed. A pixel has four numbers and the key has three, so compare `[:3]`.": (
                lambda pixels, key: pixels
            ),
            "Only the top row is done. Move `return` out of the loops.": key_first_row_only,
            "An array compares number by number. Make the colour a `tuple` first.": (
                lambda pixels, key: bool(pixels[0, 0, :3] == key)
            ),
        },
    ),
    "07.2": Exercise(
        get_active_keys,
        cases=[
            (set(), [("up", True), ("up", False)]),
            ({"left"}, []),
            ({"left"}, [("left", False)]),
            (set(), [("down", True)]),
            ({"up"}, [("up", False), ("up", True), ("up", False)]),
            ({"up", "left"}, [("right", True), ("up", False), ("right", False)]),
            (set(), []),
        ],
        hints=[
            "`still_held(held, events)` gives the keys that are down now. Which are missing?",
            "Loop over `events`, and `add` to that set each `key` whose `is_down` is True.",
        ],
        mistakes={
            "A key that went down and came up again is lost. It must count once.": get_held_keys,
            "A key that is simply held sends no events, but it still counts.": get_pressed_keys,
            "A key from the last tick that has been let go must stop counting.": (
                lambda held, events: held | get_pressed_keys(held, events)
            ),
        },
    ),
    "07.3": Exercise(
        can_enter,
        cases=[
            (SMALL_COLLISION_MAP, (x, y)) for y in (0, 1, 2, -1, 3) for x in (0, 1, 2, 3, -1, 4)
        ],
        hints=[
            "Test the edges first: x runs from 0 to `columns - 1`, and y from 0 to `rows - 1`.",
            "`and` stops at the first False, so put `not blocked[y, x]` last.",
        ],
        mistakes={
            "Index -1 is the far side of the map. Test that x and y are at least 0.": (
                lambda blocked, cell: cell[0] < 4 and cell[1] < 3 and not blocked[cell[1], cell[0]]
            ),
            "The last column is `columns - 1`, and the last row `rows - 1`. Use <, not <=.": (
                lambda blocked, cell: (
                    0 <= cell[0] <= 4 and 0 <= cell[1] <= 3 and not blocked[cell[1], cell[0]]
                )
            ),
            "An array takes the row first: `blocked[y, x]`.": (
                lambda blocked, cell: 0 <= cell[0] < 4 and 0 <= cell[1] < 3 and not blocked[cell]
            ),
            "Test the edges before you look in the array.": (
                lambda blocked, cell: not blocked[cell[1], cell[0]]
            ),
            "That is inverted: she can enter where `blocked` is False.": (
                lambda blocked, cell: can_enter(~blocked, cell)
            ),
            "She can never enter. NumPy has its own False, so use `not`, and never `is False`.": (
                lambda blocked, cell: False
            ),
            "Column 0 and row 0 are on the map. Use 0 <= x, not 0 < x.": (
                lambda blocked, cell: min(cell) > 0 and can_enter(blocked, cell)
            ),
        },
    ),
    "07.4": Exercise(
        move_per_axis,
        cases=[(*move, is_blocked) for move in _MOVE_CASES],
        picture=draw_move,
        hints=[
            "Write two separate `if` statements, one for each axis. `is_blocked` takes one cell, "
            "so it needs two pairs of brackets.",
            "If `(x + dx, y)` is free, change x. Then do the same for y, using the new x.",
        ],
        mistakes={
            "That still tests both axes at once.": try_move,
            "Both tests start from the old cell, so she can land in a corner block. "
            "Test y from the new x.": lambda cell, dx, dy, is_blocked: (
                try_move(cell, dx, 0, is_blocked)[0],
                try_move(cell, 0, dy, is_blocked)[1],
            ),
            "That slides too, but it tries y first. Here x goes first.": (
                lambda cell, dx, dy, is_blocked: try_move(
                    try_move(cell, 0, dy, is_blocked), dx, 0, is_blocked
                )
            ),
            "She tries y only when x is blocked. Use a second `if`, not `elif`.": move_on_one_axis,
        },
    ),
    "07.5": Exercise(
        step_in_first_open_direction,
        cases=[(*case, is_blocked) for case in _DIRECTION_CASES],
        picture=draw_move,
        hints=[
            "Loop over `directions`. `steps[direction]` gives the dx and dy of each.",
            "Return as soon as one cell ahead is free. After the loop, return `cell`.",
        ],
        mistakes={
            "She takes a step for every key. Return after the first that works.": take_every_step,
            "When the newest direction is blocked, go on to the next.": (
                lambda cell, directions, is_blocked: step_in_first_open_direction(
                    cell, directions[:1], is_blocked
                )
            ),
            "The last open direction wins there. It should be the first.": (
                lambda cell, directions, is_blocked: step_in_first_open_direction(
                    cell, directions[::-1], is_blocked
                )
            ),
            "`+` joins two tuples end to end. Add the x values and the y values separately.": (
                lambda cell, directions, is_blocked: (
                    is_blocked(cell + STEPS[directions[0]]) if directions else cell
                )
            ),
        },
    ),
}
