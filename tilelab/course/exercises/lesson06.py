"""Click editing."""

import random
from collections.abc import Callable, Iterable
from itertools import pairwise, product
from math import dist
from typing import Any

import numpy as np

from tilelab import Surface

from ...checking.exercise import Exercise, Function
from ...world.geometry import Cell, Point
from ..figures.filing import dot, draw_rows
from ..figures.places import Cells

_rng = random.Random(6)
SIDE_OFFSETS = [(1, 0), (-1, 0), (0, 1), (0, -1)]


def pick_cell(point: Point, corner: Point, zoom: int) -> Cell:
    return (point[0] - corner[0]) // (16 * zoom), (point[1] - corner[1]) // (16 * zoom)


def pick_by_truncation(point: Point, origin: Point, zoom: int) -> Cell:
    size = 16 * zoom
    return int((point[0] - origin[0]) / size), int((point[1] - origin[1]) / size)


def draw_picked_cell(cell: Cell, point: Point, origin: Point, zoom: int) -> Surface:
    picture = Surface(160, 128, "#575368")
    size = 16 * zoom
    for x, y in product(range(10), range(8)):
        picture.outline((origin[0] + x * size, origin[1] + y * size, size + 1, size + 1), "grey")
    picture.outline((origin[0] + cell[0] * size, origin[1] + cell[1] * size, size + 1, size + 1))
    picture.fill((point[0] - 1, point[1] - 1, 3, 3), "white")
    return picture


def make_cycle_tile(margin: int = 0, tile_count: int = 8, checks_zero: bool = True) -> Function:
    def cycle_tile(cells: Cells, x: int, y: int) -> None:
        rows, columns = cells.shape
        if checks_zero and min(x, y) < 0:
            return
        if x < columns - margin and y < rows - margin:
            cells[y, x] = (cells[y, x] + 1) % tile_count

    return cycle_tile


def cycle_25_by_16(cells: Cells, x: int, y: int) -> None:
    if 0 <= x < 25 and 0 <= y < 16:
        cells[y, x] = (cells[y, x] + 1) % 8


def run_cycle(function: Function, cells: Cells, x: int, y: int) -> Cells:
    function(cells, x, y)
    return cells


def draw_map(cells: Cells, *case: Any) -> Surface:
    picture = Surface(16 * cells.shape[1], 16 * cells.shape[0])
    draw_rows(picture, cells.tolist())
    return picture


def make_line_tracer(count_steps: Callable[[int, int], int], end_offset: int = 1) -> Function:
    def list_line_cells(start: Cell, end: Cell) -> list[Cell]:
        dx, dy = end[0] - start[0], end[1] - start[1]
        step_count = count_steps(dx, dy)
        return [
            (start[0] + round(dx * n / step_count), start[1] + round(dy * n / step_count))
            for n in range(step_count + end_offset)
        ]

    return list_line_cells


def judge_line(cells: list[Cell], start: Cell, end: Cell) -> str | None:
    """Accept any unbroken list of cells that stays close to the segment."""
    if not all(isinstance(number, int | np.integer) for cell in cells for number in cell):
        return "A cell is two integers. `round` makes them."
    line = [(int(x), int(y)) for x, y in cells]
    if line[:1] != [start] or line[-1] != end:
        return f"The list must start with {start} and end with {end}. Yours is {line}."
    for previous_cell, cell in pairwise(line):
        if dist(previous_cell, cell) >= 2:
            return f"There is a gap between {previous_cell} and {cell}."
    length = dist(start, end)
    for x, y in line:
        cross_product = (x - start[0]) * (end[1] - start[1]) - (y - start[1]) * (end[0] - start[0])
        overshoots = max(dist((x, y), start), dist((x, y), end)) > length + 0.5
        if overshoots or abs(cross_product) > 1.5 * length:
            return f"Cell {(x, y)} is too far from the straight line."
    return None


def draw_dots(cells: Iterable[Cell], ground: Cells) -> Surface:
    picture = draw_map(ground)
    for cell in cells:
        dot(picture, cell)
    return picture


def make_flood_fill(
    offsets: list[Cell], wraps: bool = False, spreads: bool = True, overrun: int = 0
) -> Function:
    def find_region(cells: Cells, x: int, y: int) -> set[Cell]:
        rows, columns = cells.shape
        left, top = (-columns, -rows) if wraps else (0, 0)
        queue = [(x, y)]
        for cell_x, cell_y in queue:
            for dx, dy in offsets:
                next_x, next_y = cell_x + dx, cell_y + dy
                if not (left <= next_x < columns + overrun and top <= next_y < rows + overrun):
                    continue
                if (next_x, next_y) not in queue and cells[next_y, next_x] == cells[y, x]:
                    queue.append((next_x, next_y))
            if not spreads:
                break
        return set(queue)

    return find_region


def fill_without_lone_start(cells: Cells, x: int, y: int) -> set[Cell]:
    region: set[Cell] = make_flood_fill(SIDE_OFFSETS)(cells, x, y)
    return region if len(region) > 1 else set()


FIELD = np.array([[0, 1, 6, 0], [7, 5, 0, 2], [0, 3, 0, 4]])
LAKES = np.array([[6, 6, 0, 0, 6, 6], [0, 6, 6, 0, 0, 6], [0, 0, 0, 6, 0, 0], [6, 6, 0, 6, 6, 0]])
MARSH = np.array([[_rng.choice([0, 0, 6]) for _ in range(9)] for _ in range(7)])
EXERCISES = {
    "06.1": Exercise(
        pick_cell,
        cases=[
            ((50, 70), (0, 0), 1),
            ((100, 40), (0, 0), 2),
            ((90, 50), (40, 24), 1),
            ((135, 71), (40, 24), 3),
            ((136, 72), (40, 24), 3),
            ((35, 30), (40, 24), 1),
            ((60, 23), (40, 24), 2),
        ],
        picture=draw_picked_cell,
        hints=[
            "First measure from the map's corner: subtract it. How wide is a cell at this zoom?",
            "A cell is `16 * zoom` pixels wide. Divide by all of that with `//`. Use brackets.",
        ],
        mistakes={
            "`int` rounds towards zero, so a point just off the map lands on it. Use `//`.": (
                pick_by_truncation
            ),
            "The zoom is left out. A cell is `16 * zoom` pixels wide.": (
                lambda point, corner, zoom: pick_cell(point, corner, 1)
            ),
            "The map does not start at (0, 0). Subtract its corner first.": (
                lambda point, corner, zoom: pick_cell(point, (0, 0), zoom)
            ),
            "`// 16 * zoom` divides and then multiplies. Write `// (16 * zoom)`.": (
                lambda point, corner, zoom: [n * zoom for n in pick_cell(point, corner, 1)]
            ),
            "x and y are swapped. A cell is (column, row).": (
                lambda point, corner, zoom: pick_cell(point, corner, zoom)[::-1]
            ),
        },
    ),
    "06.2": Exercise(
        make_cycle_tile(),
        cases=[
            *((FIELD, *cell) for cell in [(1, 0), (3, 1), (1, 2), (2, 0), (0, 1)]),
            *((FIELD, *cell) for cell in [(-1, 0), (0, -1), (4, 0), (0, 3), (9, 7)]),
        ],
        run=run_cycle,
        picture=draw_map,
        hints=[
            "The last of 25 columns is number 24, and `24 < 24` is false. Compare with `columns` "
            "and `rows` themselves.",
            "`% 7` gives the seven numbers from 0 to 6. How many tiles are there?",
        ],
        mistakes={
            "Both bugs are still there. Start with the last column and row.": make_cycle_tile(1, 7),
            "The last column and row cannot be changed. `x < columns` lets the last one in.": (
                make_cycle_tile(margin=1)
            ),
            "The edges work now, but tile 7 never comes up. There are 8 tiles.": make_cycle_tile(
                tile_count=7
            ),
            "After tile 7 comes tile 0 again. `%` does that.": make_cycle_tile(tile_count=99),
            "A negative cell changes the far side of the map. Check for `0 <=` too.": (
                make_cycle_tile(checks_zero=False)
            ),
            "The cell just past the edge gets through. `x <= columns` is one too many.": (
                make_cycle_tile(margin=-1)
            ),
            "Not every map is 25 × 16. Compare with `columns` and `rows`.": cycle_25_by_16,
            "`cells` has not changed. Store the new tile in `cells[y, x]`.": (
                lambda cells, x, y: None
            ),
        },
    ),
    "06.3": Exercise(
        make_line_tracer(lambda dx, dy: max(abs(dx), abs(dy), 1)),
        cases=[
            ((1, 1), (8, 4)),
            ((2, 0), (4, 7)),
            ((9, 6), (0, 2)),
            ((5, 7), (5, 1)),
            ((3, 3), (3, 3)),
            *(((_rng.randrange(10), 0), (_rng.randrange(10), 7)) for _ in range(4)),
            ((0, 7), (7, 0)),
        ],
        judge=judge_line,
        picture=lambda cells, start, end: draw_dots(cells, np.zeros((8, 10), int)),
        hints=[
            "Let `dx` and `dy` be the differences in x and y. No step may cover more than one "
            "cell on either axis, so you need `max(abs(dx), abs(dy))` steps.",
            "After `n` of those steps, x is `start[0] + round(dx * n / steps)`, and y is alike. "
            "Let `n` run from 0 up to and including `steps`.",
            "When both ends are the same cell, there are 0 steps. Do not divide by that.",
        ],
        mistakes={
            "Those are only the two ends. Add the cells between them.": (
                lambda start, end: [start, end]
            ),
            "One step for each column leaves gaps in a steep line. Count the "
            "rows too.": make_line_tracer(lambda dx, dy: max(abs(dx), 1)),
            "The end is missing. `range(steps)` stops one short.": make_line_tracer(
                lambda dx, dy: max(abs(dx), abs(dy), 1), end_offset=0
            ),
            "Going left or up makes the distances negative. Use `abs` to "
            "count steps.": make_line_tracer(lambda dx, dy: max(dx, dy, 1)),
            "When the ends are the same cell there are 0 steps, and you "
            "divide by 0.": make_line_tracer(lambda dx, dy: max(abs(dx), abs(dy))),
        },
    ),
    "06.4": Exercise(
        make_flood_fill(SIDE_OFFSETS),
        cases=[
            *((LAKES, *cell) for cell in [(2, 1), (0, 0), (4, 3), (0, 2), (5, 3)]),
            (np.array([[3]]), 0, 0),
            *((MARSH, _rng.randrange(9), _rng.randrange(7)) for _ in range(4)),
        ],
        picture=lambda region, cells, x, y: draw_dots(region, cells),
        hints=[
            "Start with `found = {(x, y)}` and `pending = [(x, y)]`. Loop `while pending:`, and "
            "take a cell out with `pending.pop()`.",
            "Look at that cell's four neighbours. If one is on the map, holds the right tile and "
            "is not in `found` yet, add it to both `found` and `pending`.",
        ],
        mistakes={
            "That is every cell with this tile, joined or not.": (
                lambda cells, x, y: {(a, b) for b, a in np.argwhere(cells == cells[y, x]).tolist()}
            ),
            "The patch leaks through corners. A neighbour shares a side.": make_flood_fill(
                [*SIDE_OFFSETS, (1, 1), (1, -1), (-1, 1), (-1, -1)]
            ),
            "It stops after one step. Each new cell's neighbours need a look too.": make_flood_fill(
                SIDE_OFFSETS, spreads=False
            ),
            "The patch runs off the left or the top: NumPy takes negative "
            "indices.": make_flood_fill(SIDE_OFFSETS, wraps=True),
            "A neighbour is off the map. Check the bounds before you look at "
            "its tile.": make_flood_fill(SIDE_OFFSETS, overrun=1),
            "The clicked cell belongs to the patch, even when it is alone. Start with "
            "it found.": fill_without_lone_start,
            "Your cells are (row, column). Give each as (x, y).": (
                lambda cells, x, y: {(b, a) for a, b in make_flood_fill(SIDE_OFFSETS)(cells, x, y)}
            ),
        },
    ),
}
