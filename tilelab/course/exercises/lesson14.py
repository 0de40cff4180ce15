"""Isometric maps and masks."""

import math
from collections.abc import Callable
from itertools import groupby
from random import Random

import numpy as np

from tilelab import IsoGrid, Surface

from ...checking.exercise import Exercise, Function
from ...world.geometry import Cell, Point
from ...world.picture import Pixels
from ..figures.colours import BEIGE, DARK_COLOUR, GOLD, GREY, RED
from ..figures.diagram_primitives import draw_cells, draw_dot, scale_pixels
from ..figures.sheets import load_sheet

type Run = tuple[int, int]
_rng = Random(14)
POINT_PAIRS = [((19, 19), (39, 30)), ((19, 0), (39, 30)), ((15, 2), (31, 10))]
CUBE = load_sheet("iso.png").part((120, 0, 40, 40))
GROUND = scale_pixels(load_sheet("terrain.png").pixels[:16, :16, :3], 3)[:40, :40]
MASK = np.where(CUBE[..., 3:] == 0, 255, 0).astype(np.uint8).repeat(3, 2)


def get_staggered_destination(cell: Cell, point: Point, twin: Point) -> Point:
    x_step, y_step = twin[0] - point[0], twin[1] - point[1]
    return (2 * cell[0] + cell[1] % 2) * x_step, cell[1] * y_step


def shift_every_row(cell: Cell, point: Point, matching_point: Point) -> Point:
    x_step, y_step = matching_point[0] - point[0], matching_point[1] - point[1]
    return (2 * cell[0] + cell[1]) * x_step, cell[1] * y_step


def space_one_offset_apart(cell: Cell, point: Point, matching_point: Point) -> Point:
    x_step, y_step = matching_point[0] - point[0], matching_point[1] - point[1]
    return (cell[0] + cell[1] % 2) * x_step, cell[1] * y_step


def draw_destination(
    destination: Point, cell: Cell, point: Point, matching_point: Point
) -> Surface:
    picture = Surface(200, 160)
    for y, x in np.ndindex(5, 4):
        picture.outline((*get_staggered_destination((x, y), point, matching_point), 40, 40), BEIGE)
    picture.blit(CUBE, destination)
    return picture


def make_pick_diamond(
    rounding: Callable[[float], float] = math.floor, mirror: int = 1, divisor: int = 2
) -> Function:
    def pick_diamond(x: float, y: float, across: int, down: int) -> tuple[float, float]:
        difference, total = mirror * x / across, y / down
        return rounding((total + difference) / divisor), rounding((total - difference) / divisor)

    return pick_diamond


def draw_picked_cell(cell: Cell, x: float, y: float, x_step: int, y_step: int) -> Surface:
    grid = IsoGrid((4, 4), (2 * x_step, 2 * y_step), padding=(x_step, 2 * y_step, x_step, y_step))
    picture = Surface(*grid.pixel_size)
    draw_cells(picture, grid)
    picture.polygon(grid.corners(cell), DARK_COLOUR, GOLD)
    draw_dot(picture, (5 * x_step + math.floor(x), 2 * y_step + math.floor(y)))
    return picture


def blit_masked(ground: Pixels, picture: Pixels, mask: Pixels) -> Pixels:
    return (ground & mask) ^ (picture & ~mask)


def draw_cube_on(colour: tuple[int, int, int]) -> Pixels:
    return np.where(MASK == 255, colour, CUBE[..., :3]).astype(np.uint8)


def find_runs(solid: list[bool]) -> list[Run]:
    runs = []
    start = 0
    for is_solid, group in groupby(solid):
        length = len(list(group))
        if is_solid:
            runs.append((start, length))
        start += length
    return runs


def draw_runs(runs: list[Run], solid: list[bool]) -> Surface:
    picture = Surface(len(solid) + 1, 7)
    for start, length in find_runs(solid):
        picture.fill((start, 0, length, 3), GREY)
    for start, length in runs:
        picture.fill((start, 4, length, 3), RED)
    return picture


EXERCISES = {
    "14.1": Exercise(
        get_staggered_destination,
        cases=[
            (cell, *pair)
            for pair in POINT_PAIRS
            for cell in [(0, 1), (2, 3), (1, 0), (3, 4), (0, 0)]
        ],
        picture=draw_destination,
        hints=[
            "The offset is the twin minus the point: `across` from the two x values, and `down` "
            "from the two y values.",
            "Cells in one row are `2 * across` apart. Odd rows start one `across` further right, "
            "and `y % 2` is 1 for just those.",
        ],
        mistakes={
            "The offset is the twin minus the point, not the other way round.": (
                lambda cell, point, twin: get_staggered_destination(cell, twin, point)
            ),
            "Only odd rows are shifted. Use `y % 2`, or the map leans to the right.": (
                shift_every_row
            ),
            "Cells in one row are two offsets apart: the next row fits in "
            "between.": space_one_offset_apart,
            "The twin is not yet the offset. Take `point` away from it first.": (
                lambda cell, point, twin: get_staggered_destination(cell, (0, 0), twin)
            ),
            "That suits one tile only. Work the offset out from `point` and `twin`.": (
                lambda cell, point, twin: get_staggered_destination(cell, *POINT_PAIRS[0])
            ),
        },
    ),
    "14.2": Exercise(
        make_pick_diamond(),
        cases=[(x, y, 20, 11) for x, y in [(20.5, 22.5), (-38.5, 55.5), (0.5, 3.5), (15.5, 2.5)]]
        + [
            (_rng.randint(-60, 60) + 0.5, _rng.randint(-8, 60) + 0.5, *offset)
            for offset in [(20, 11), (16, 8)] * 8
        ],
        picture=draw_picked_cell,
        hints=[
            "`x / across` is column - row, and `y / down` is column + row. Add those two, and the "
            "row cancels out: you have twice the column.",
            "Subtract them to get twice the row. Halve each, and round down with `math.floor`.",
        ],
        mistakes={
            "`int` rounds -0.3 up to 0, so points beside the map land on it. Use `math.floor`.": (
                make_pick_diamond(rounding=int)
            ),
            "Round down, not to the nearest: cell 1 runs from 1.0 to just under 2.0.": (
                make_pick_diamond(rounding=round)
            ),
            "With fractions, // still gives a float such as 1.0. Use / and then `math.floor`.": (
                make_pick_diamond(rounding=lambda number: number // 1)
            ),
            "Round down last of all. The two fractions can add up to a whole cell.": (
                lambda x, y, x_step, y_step: make_pick_diamond()(x // x_step, y // y_step, 1, 1)
            ),
            "Column and row are swapped. The column grows to the right.": make_pick_diamond(
                mirror=-1
            ),
            "The sum is twice the column, and the difference twice the row. Halve them.": (
                make_pick_diamond(divisor=1)
            ),
        },
    ),
    "14.3": Exercise(
        blit_masked,
        cases=[
            (GROUND, draw_cube_on(colour), MASK)
            for colour in [(255, 0, 255), (15, 15, 15), (0, 0, 0)]
        ],
        hints=[
            "XOR leaves the ground alone only where the picture is 0. Make it 0 there first.",
            "`~mask` is 0 where the picture is transparent, and 255 on the shape. AND the picture "
            "with that.",
        ],
        mistakes={
            "The picture's background still flips the ground's bits. Make it black first.": (
                lambda ground, picture, mask: (ground & mask) ^ picture
            ),
            "OR spoils the ground too, wherever the picture's background is not black.": (
                lambda ground, picture, mask: (ground & mask) | picture
            ),
            "That keeps the picture's background and drops its shape. Use `~mask` on it.": (
                lambda ground, picture, mask: (ground & mask) ^ (picture & mask)
            ),
            "The masks are swapped. The ground needs `mask`, and the picture `~mask`.": (
                lambda ground, picture, mask: blit_masked(ground, picture, ~mask)
            ),
            "The ground's step was right as it was. It is the picture that needs `~mask`.": (
                lambda ground, picture, mask: (ground & ~mask) ^ picture
            ),
            "That blackens the ground too. AND only the picture with `~mask`, before the XOR.": (
                lambda ground, picture, mask: ((ground & mask) ^ picture) & ~mask
            ),
            "The ground shows through the shape. Cut the hole first, with `ground & mask`.": (
                lambda ground, picture, mask: ground ^ (picture & ~mask)
            ),
        },
    ),
    "14.4": Exercise(
        find_runs,
        cases=[
            ([character == "#" for character in row],)
            for row in ["..###..", ".#..##.#..", "##..###", "....", "####", "#", ""]
        ]
        + [([_rng.random() < 0.6 for _ in range(24)],) for _ in range(6)],
        picture=draw_runs,
        hints=[
            "A run starts at an opaque pixel that has no opaque pixel just before it.",
            "Keep `start = None` between runs. Adding one False to the end of the row closes the "
            "last run for you.",
        ],
        mistakes={
            "A run that reaches the end of the row is never closed.": (
                lambda solid: [run for run in find_runs(solid) if sum(run) < len(solid)]
            ),
            "A run can start at 0, which `if` takes for False. Test `start is None`.": (
                lambda solid: find_runs([False, *solid[1:]] if solid[:2] == [True, True] else solid)
            ),
            "The second number is a length, not where the run ends.": (
                lambda solid: [(start, start + length) for start, length in find_runs(solid)]
            ),
            "A row can have several runs. Carry on after the first.": lambda solid: find_runs(
                solid
            )[:1],
        },
    ),
}
