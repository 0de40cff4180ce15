"""Hex metrics."""

from collections.abc import Callable
from itertools import product
from random import Random

import numpy as np

from tilelab import DiamondHexGrid, Surface

from ...checking.exercise import Exercise, Function
from ...world.geometry import Cell, Point, Size
from ...world.picture import Pixels
from ..figures import hexagons
from ..figures.colours import GOLD, GREY, RED, SKY
from ..figures.diagram_primitives import draw_arrow, draw_cells, fill_background, transform_points

type IsFree = Callable[[Cell], bool]
_rng = Random(12)
STEPS = [(-1, 0), (-1, -1), (0, -1), (0, 1), (1, 1), (1, 0)]
CELLS = list(product(range(5), range(5)))


def get_offset(cell: Cell, across: int, down: int) -> Point:
    return across * (cell[0] - cell[1]), down * (cell[0] + cell[1])


def draw_offset(offset: Point, cell: Cell, x_step: int, y_step: int) -> Surface:
    picture = Surface(300, 190)
    grid = hexagons.create_diamond_grid((5, 5), x_step // 3, y_step, x_step - x_step // 3)
    positions = {other: get_offset(other, x_step, y_step) for other in CELLS}
    hexagons.draw_layout(picture, grid, positions, (130, 4))
    outline = transform_points(grid.outline, (130 + offset[0], 4 + offset[1]))
    picture.polygon(outline, "black", "red")
    return picture


def get_map_size(columns: int, rows: int) -> Size:
    return DiamondHexGrid((columns, rows), (32, 32)).pixel_size


def draw_extent(size: Size, columns: int, rows: int) -> Surface:
    width, height = get_map_size(columns, rows)
    picture = Surface(width + 80, height + 60)
    hexagons.extent(picture, columns, rows, size)
    return picture


def take_first_free_step(cell: Cell, steps: list[Cell], is_free: IsFree) -> Cell:
    targets = [(cell[0] + dx, cell[1] + dy) for dx, dy in steps]
    return next(filter(is_free, targets), cell)


def add_all_steps(cell: Cell, steps: list[Cell], is_free: IsFree) -> Cell:
    return take_first_free_step(
        cell, [(sum(dx for dx, _ in steps), sum(dy for _, dy in steps))], is_free
    )


def take_every_step(cell: Cell, steps: list[Cell], is_free: IsFree) -> Cell:
    for step in steps:
        cell = take_first_free_step(cell, [step], is_free)
    return cell


def run_walk(function: Function, cell: Cell, steps: list[Cell], blocked: list[Cell]) -> object:
    return function(
        cell, steps, lambda target: tuple(target) in CELLS and tuple(target) not in blocked
    )


def draw_step(end: Cell, cell: Cell, steps: list[Cell], blocked: list[Cell]) -> Surface:
    picture = Surface(226, 162)
    grid = DiamondHexGrid((5, 5), (32, 32))
    fill_background(picture)
    draw_cells(picture, grid, fills=dict.fromkeys(blocked, GREY))
    draw_arrow(picture, grid.centre(cell), grid.centre(end), RED)
    return picture


def rotate_offset(offset: Cell) -> Cell:
    x, y = offset
    return x - y, x


def draw_rotation(rotated: Cell, offset: Cell) -> Surface:
    """Draw an arrow from the hexagon at `offset` to the one at `rotated`."""
    grid = DiamondHexGrid((7, 7), (32, 32))
    start, end = (3 + offset[0], 3 + offset[1]), (3 + rotated[0], 3 + rotated[1])
    picture = Surface(*grid.pixel_size)
    fill_background(picture)
    draw_cells(picture, grid, fills={(3, 3): GOLD, start: SKY}, labelled=False)
    draw_arrow(picture, grid.centre(start), grid.centre(end), RED)
    return picture


def make_contains_point(
    tests_y: bool = True,
    pixel_offset: float = 0.5,
    inset_side_count: int = 2,
    slope: int = 1,
    magnitude: Callable[[float], float] = abs,
    rounding: Callable[[float], float] = float,
) -> Function:
    def contains_point(point: Point, edge_width: int, edge_height: int, top_width: int) -> bool:
        x, y = point[0] + pixel_offset, point[1] + pixel_offset
        distance = magnitude(y - edge_height)
        inset = rounding(slope * edge_width * distance / edge_height)
        right = 2 * edge_width + top_width - (inset if inset_side_count == 2 else 0)
        return inset <= x < right and (distance < edge_height or not tests_y)

    return contains_point


def render_shape(function: Function, edge_width: int, edge_height: int, top_width: int) -> Pixels:
    """Return the bounding box and a 4-pixel border, green where `function` is true."""
    xs = range(-4, 2 * edge_width + top_width + 4)
    ys = range(-4, 2 * edge_height + 4)
    mask = [[bool(function((x, y), edge_width, edge_height, top_width)) for x in xs] for y in ys]
    return np.array(mask)[..., None] * np.array([86, 146, 68, 255], np.uint8)


EXERCISES = {
    "12.1": Exercise(
        get_offset,
        cases=[(cell, 24, 16) for cell in [(1, 0), (0, 1), (3, 4), (0, 0), (2, 2)]]
        + [(_rng.choice(CELLS), _rng.randint(18, 30), _rng.randint(9, 18)) for _ in range(8)],
        picture=draw_offset,
        hints=[
            "x steps of (across, down) come to (x * across, x * down). What do y steps come to?",
            "A step along y goes left, so it is (-across, down). Add the two offsets.",
        ],
        mistakes={
            "That is a square grid. Here each axis moves both across and down.": (
                lambda cell, x_step, y_step: (cell[0] * x_step, cell[1] * y_step)
            ),
            "The map is mirrored. It is x that runs to the right, and y to the left.": (
                lambda cell, x_step, y_step: get_offset(cell[::-1], x_step, y_step)
            ),
            "Both axes run down the screen, so the second number grows with x and with y.": (
                lambda cell, x_step, y_step: (x_step * (cell[0] - cell[1]), y_step * cell[0])
            ),
            "A step along y goes to the left, so y takes away from the first number.": (
                lambda cell, x_step, y_step: (x_step * sum(cell), y_step * sum(cell))
            ),
            "+ joins tuples end to end. Add the two across numbers, and the two down numbers.": (
                lambda cell, x_step, y_step: (
                    *get_offset((cell[0], 0), x_step, y_step),
                    *get_offset((0, cell[1]), x_step, y_step),
                )
            ),
            "That suits one size of hexagon only. Use `across` and `down`.": (
                lambda cell, x_step, y_step: get_offset(cell, 24, 16)
            ),
        },
    ),
    "12.2": Exercise(
        get_map_size,
        cases=[(3, 2), (1, 1), (1, 4), (5, 1), (8, 8), (25, 16), (7, 12)],
        picture=draw_extent,
        hints=[
            "From the leftmost cell to the rightmost is (rows - 1) + (columns - 1) steps across. "
            "From the top cell to the bottom one is just as many steps down.",
            "Steps lead from one box's corner to another's. The last box needs its 32 pixels too.",
        ],
        mistakes={
            "That reaches the corner of the last box. Add the box itself.": (
                lambda columns, rows: (24 * (columns + rows - 2), 16 * (columns + rows - 2))
            ),
            "Five cells span only four steps. Take one off the columns, and one off the rows.": (
                lambda columns, rows: get_map_size(columns + 1, rows + 1)
            ),
            "That is one step too many: (columns - 1) + (rows - 1) takes off two.": (
                lambda columns, rows: get_map_size(columns + 1, rows)
            ),
            "A new row widens the diamond too, and a new column makes it taller. Count both.": (
                lambda columns, rows: (24 * (columns - 1) + 32, 16 * (rows - 1) + 32)
            ),
            "Both axes are slanted, so columns and rows each add to the width and the height.": (
                lambda columns, rows: (32 * columns, 32 * rows)
            ),
        },
    ),
    "12.3": Exercise(
        take_first_free_step,
        cases=[
            ((2, 2), [(1, 0)], []),
            ((2, 2), [(1, 0), (1, 1)], []),
            ((2, 2), [(1, 0), (1, 1)], [(3, 2)]),
            ((2, 2), [(0, -1)], [(2, 1)]),
            ((2, 2), [], []),
            ((0, 0), [(-1, -1), (0, -1)], []),
            *(
                (_rng.choice(CELLS), _rng.sample(STEPS, 3), _rng.sample(CELLS, 8))
                for _ in range(12)
            ),
        ],
        run=run_walk,
        picture=draw_step,
        hints=[
            "Work out each target from the cell that you started on, and test it inside the loop.",
            "`return` leaves the loop at the first free target. After the loop, return `cell`.",
        ],
        mistakes={
            "The steps still add up. Try them one at a time.": add_all_steps,
            "Each step is tested now, but all are taken. Stop after one.": take_every_step,
            "When the first step is blocked, the next one should get its turn.": (
                lambda cell, steps, is_free: take_first_free_step(cell, steps[:1], is_free)
            ),
            "The last free step wins. It should be the first, which is the newest key.": (
                lambda cell, steps, is_free: take_first_free_step(cell, steps[::-1], is_free)
            ),
        },
    ),
    "12.4": Exercise(
        make_contains_point(),
        # No pixel's middle lies exactly on an edge of these, so < and <= both pass.
        cases=[(8, 16, 16), (4, 6, 6), (20, 15, 20), (12, 9, 0)],
        run=render_shape,
        hints=[
            "`abs(y - edge_height)` is the row's distance from the middle line. The inset is "
            "`edge_width * distance / edge_height`.",
            "x must lie between `inset` and `width - inset`, and the distance must be less than "
            "`edge_height`.",
        ],
        mistakes={
            "The slanted edges run on past the top and the bottom. Test y as well.": (
                make_contains_point(tests_y=False)
            ),
            "That tests each pixel's corner. Test its middle: add 0.5 to both.": (
                make_contains_point(pixel_offset=0)
            ),
            "Above the middle line your distance is negative. Use `abs`.": make_contains_point(
                magnitude=float
            ),
            "Keep the inset's fraction: divide with /, not //.": make_contains_point(rounding=int),
            "The right-hand corners are inset too.": make_contains_point(inset_side_count=1),
            "That is the whole box. Leave out the inset on each side.": make_contains_point(
                slope=0
            ),
        },
    ),
    "12.5": Exercise(
        rotate_offset,
        cases=[
            (offset,)
            for offset in [(1, 0), (0, 1), (1, 1), (2, 1), (0, 0), (-1, 2), (-3, -1), (3, 2)]
        ],
        picture=draw_rotation,
        hints=[
            "Clockwise, the keys run W, E, D, S, A, Q. So D's step turns into S's, and A's step "
            "turns into Q's.",
            "Each step along x becomes (1, 1), and each step along y becomes (-1, 0). Add up x "
            "of the first and y of the second.",
        ],
        mistakes={
            "That rotates anticlockwise. D's step, (1, 0), must become "
            "S's, (1, 1).": lambda offset: (
                offset[1],
                offset[1] - offset[0],
            ),
            "That is a quarter turn on squares. Here (1, 0) must become (1, 1).": lambda offset: (
                -offset[1],
                offset[0],
            ),
            "The steps along x are right. A step along y, (0, 1), must become "
            "(-1, 0).": lambda offset: (
                offset[0],
                offset[0] + offset[1],
            ),
        },
    ),
}
