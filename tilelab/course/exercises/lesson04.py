"""The map array."""

import math
from collections.abc import Callable
from random import Random

import numpy as np

from tilelab import Surface

from ...checking.case_runner import values_equal
from ...checking.exercise import Exercise, Function
from ...world.geometry import Rect
from ...world.grid import IntArray
from ..figures.sheets import load_sheet
from .lesson03 import draw_tiles

TERRAIN = load_sheet("terrain.png")
POND = np.array([[5, 0, 1, 1, 1, 0], [0, 1, 6, 6, 6, 1], [4, 4, 7, 7, 6, 1], [3, 0, 1, 6, 1, 5]])
_rng = Random(4)
TALL_MAP = np.array([_rng.choices(range(8), k=3) for _ in range(5)])

type Swaps = dict[int, int]


def get_source(tile: int, columns: int) -> Rect:
    return tile % columns * 16, tile // columns * 16, 16, 16


def draw_source(source: Rect, tile: int, columns: int) -> Surface:
    """Draw the terrain tiles in `columns` columns, with `source` outlined."""
    picture = Surface(16 * columns, 16 * math.ceil(32 / columns))
    for n in range(32):
        picture.blit(TERRAIN, get_source(n, columns)[:2], get_source(n, 8))
    picture.outline(source, "red")
    return picture


def draw_flat_index(index: int, x: int, y: int, columns: int) -> Surface:
    """Fill the cells up to `index`, and outline cell (x, y)."""
    picture = Surface(8 * columns, 8 * (y + 2))
    for cell_index in range(columns * (y + 2)):
        row, column = divmod(cell_index, columns)
        colour = "steelblue" if cell_index < index else "lightgrey"
        if cell_index == index:
            colour = "gold"
        picture.fill((8 * column + 1, 8 * row + 1, 6, 6), colour)
    picture.outline((8 * x, 8 * y, 8, 8), "red")
    return picture


def make_get_tile(is_in_bounds: Callable[[int, int, int, int], bool]) -> Function:
    def get_tile(cells: IntArray, x: int, y: int) -> int:
        rows, columns = cells.shape
        return int(cells[y, x]) if is_in_bounds(x, y, columns, rows) else -1

    return get_tile


get_tile = make_get_tile(lambda x, y, columns, rows: 0 <= x < columns and 0 <= y < rows)


def draw_lookup(tile: int, cells: IntArray, x: int, y: int) -> Surface:
    picture = Surface(16 * (cells.shape[1] + 2), 16 * (len(cells) + 2))
    picture.blit(draw_tiles(cells.tolist()).present().pixels(), (16, 16))
    if tile != -1:
        picture.blit(TERRAIN, (16 * x + 16, 16 * y + 16), get_source(tile, 8))
    picture.outline((16 * x + 16, 16 * y + 16, 16, 16), "red")
    return picture


def swap_tiles(cells: IntArray, swaps: Swaps) -> IntArray:
    return np.array([swaps.get(tile, tile) for tile in range(8)])[cells]


def swap_sequentially(cells: IntArray, swaps: Swaps) -> IntArray:
    for old, new in swaps.items():
        cells = np.where(cells == old, new, cells)
    return cells


def swap_in_place(cells: IntArray, swaps: Swaps) -> IntArray:
    cells[:] = swap_tiles(cells, swaps)
    return cells


def run_with_original(
    function: Function, cells: IntArray, swaps: Swaps
) -> tuple[IntArray, IntArray]:
    return function(cells, swaps), cells


def judge_swap(result: tuple[IntArray, IntArray], cells: IntArray, swaps: Swaps) -> str | None:
    actual, original = result
    expected = swap_tiles(cells, swaps)
    if not values_equal(original, cells):
        return "The array that was passed in has changed. Read from it, but write only to a copy."
    if np.shape(actual) != cells.shape:
        return f"Expected an array of shape {cells.shape}, but got {actual!r:.60}."
    for (y, x), tile in np.ndenumerate(expected):
        if not values_equal(actual[y][x], tile):
            return f"Cell ({x}, {y}) held {cells[y, x]}. Yours has {actual[y][x]}, not {tile}."
    return None


EXERCISES = {
    "04.1": Exercise(
        get_source,
        cases=[(21, 8), (0, 8), (7, 8), (8, 8), (31, 8), (13, 5), (3, 1)]
        + [(_rng.randrange(12, 32), _rng.randrange(3, 12)) for _ in range(4)],
        picture=draw_source,
        hints=[
            "Find the tile's column and row first, as the text does for tile 21.",
            "The column is `tile % columns` and the row is `tile // columns`. Both count tiles, "
            "and a source is in pixels.",
        ],
        mistakes={
            "`%` and `//` are swapped. The full rows give y, and what is left over gives x.": (
                lambda tile, columns: (tile // columns * 16, tile % columns * 16, 16, 16)
            ),
            "Those are the column and the row. Multiply each by 16 to get pixels.": (
                lambda tile, columns: (tile % columns, tile // columns, 16, 16)
            ),
            "x runs off the sheet. It has to go back to 0 on each new row: use `%`.": (
                lambda tile, columns: (tile * 16, tile // columns * 16, 16, 16)
            ),
            "That suits 8 columns only. Use `columns`.": lambda tile, columns: get_source(tile, 8),
        },
    ),
    "04.2": Exercise(
        lambda x, y, columns: y * columns + x,
        cases=[(3, 2, 6), (0, 0, 6), (5, 0, 6), (0, 1, 6), (3, 4, 25), (24, 15, 25), (0, 7, 1)]
        + [(_rng.randrange(9), _rng.randrange(9), _rng.randrange(9, 20)) for _ in range(3)],
        picture=draw_flat_index,
        hints=[
            "Cell (3, 2) of the pond has 2 full rows of 6 above it, and 3 cells to its left.",
            "There are `y` full rows of `columns` cells each, and then `x` more.",
        ],
        mistakes={
            "x and y are swapped. It is y that counts the full rows.": (
                lambda x, y, columns: x * columns + y
            ),
            "Each row above holds `columns` cells, however far along this cell is.": (
                lambda x, y, columns: x * y
            ),
            "A step down skips a whole row of `columns` cells, not one cell.": (
                lambda x, y, columns: x + y
            ),
            "That suits the pond only. Use `columns` in place of 6.": (
                lambda x, y, columns: y * 6 + x
            ),
            "Off by one: the first cell has index 0.": lambda x, y, columns: y * columns + x + 1,
            "Off by one row: rows count from 0, so row y has exactly y rows above it.": (
                lambda x, y, columns: (y - 1) * columns + x
            ),
        },
    ),
    "04.3": Exercise(
        get_tile,
        cases=[
            (POND, x, y)
            for x, y in [(2, 1), (-1, 2), (3, -1), (6, 1), (2, 4), (0, 0), (5, 3), (-9, 40)]
        ]
        + [(TALL_MAP, x, y) for x, y in [(2, 4), (3, 0), (0, 5), (-1, -1), (9, 1), (1, 9)]],
        picture=draw_lookup,
        hints=[
            "An index of -1 means the last one, so NumPy sees nothing wrong. Test x and y "
            "yourself, before you look in the array.",
            "`0 <= x < columns` tests both ends at once. y needs a test of its own.",
        ],
        mistakes={
            "The ghosts are still there. A negative x or y is off the map too.": (
                make_get_tile(
                    lambda x, y, columns, rows: -columns <= x < columns and -rows <= y < rows
                )
            ),
            "The left edge is safe now, but the top is not. Test y for being below 0 as well.": (
                make_get_tile(lambda x, y, columns, rows: 0 <= x < columns and -rows <= y < rows)
            ),
            "Off by one: the last column is `columns - 1`, and the last row `rows - 1`.": (
                make_get_tile(lambda x, y, columns, rows: 0 <= x <= columns and 0 <= y <= rows)
            ),
            "The ghosts have gone. Now test the right and the bottom edges too.": (
                make_get_tile(lambda x, y, columns, rows: x >= 0 and y >= 0)
            ),
            "Columns and rows are swapped. Compare x with `columns`, and y with `rows`.": (
                make_get_tile(lambda x, y, columns, rows: 0 <= x < rows and 0 <= y < columns)
            ),
            "Row 0 and column 0 are on the map. Only numbers below 0 are off it.": (
                make_get_tile(lambda x, y, columns, rows: 0 < x < columns and 0 < y < rows)
            ),
            "An array takes the row first: `cells[y, x]`.": (
                lambda cells, x, y: -1 if get_tile(cells, x, y) == -1 else cells[x, y]
            ),
        },
    ),
    "04.4": Exercise(
        swap_tiles,
        cases=[
            (POND, {0: 2, 5: 2}),
            (POND, {0: 6, 6: 0}),
            (POND, {}),
            (POND, {2: 3}),
            (TALL_MAP, {tile: (tile + 1) % 8 for tile in range(8)}),
        ],
        run=run_with_original,
        judge=judge_swap,
        picture=lambda result, cells, swaps: draw_tiles(result[0]),
        hints=[
            "`rows, columns = cells.shape` gives the ranges for a nested loop over y and x.",
            "Read each tile from `cells`. If it is `in swaps`, write `swaps[tile]` into the copy.",
            "Without loops over the map: make an array of what tiles 0 to 7 become, and index "
            "it with `cells`.",
        ],
        mistakes={
            "A tile that one swap made is swapped again by the next. Always read the original.": (
                swap_sequentially
            ),
            "The original map is overwritten. Write into `cells.copy()`.": swap_in_place,
            "Not every tile is in `swaps`. Ask `if tile in swaps` before you look it up.": (
                lambda cells, swaps: [[swaps[tile] for tile in row] for row in cells]
            ),
        },
    ),
}
