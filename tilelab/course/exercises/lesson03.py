"""Grids."""

from collections.abc import Callable
from itertools import product
from math import hypot
from random import Random

from tilelab import Picture, Surface

from ...checking.case_runner import values_equal
from ...checking.exercise import Exercise, Function, drawn_on
from ...world.geometry import Cell, Point, Size
from .lesson01 import SHEET, get_source

GRASS, DESERT, BLOCK, WATER = 0, 1, 3, 6
TILE_NAMES = {GRASS: "GRASS", DESERT: "DESERT", BLOCK: "BLOCK", WATER: "WATER"}
MAP_SIZE = (25, 16)
_rng = Random(3)


def get_destination(cell: Cell, size: Size, corner: Point) -> Point:
    return corner[0] + cell[0] * size[0], corner[1] + cell[1] * size[1]


def draw_on_grid(destination: Point, cell: Cell, size: Size, origin: Point) -> Surface:
    picture = Surface(128, 96)
    for x, y in product(range(8), range(6)):
        picture.outline((*get_destination((x, y), size, origin), size[0] + 1, size[1] + 1), "grey")
    picture.blit(SHEET, destination, get_source(BLOCK))
    return picture


def make_draw_pond(
    swaps_size: bool = False, resets_x: bool = True, uses_origin: bool = True
) -> Function:
    def draw_pond(
        screen: Surface, sheet: Picture, left: int, top: int, columns: int, rows: int
    ) -> None:
        width, height = (rows, columns) if swaps_size else (columns, rows)
        origin = (left, top) if uses_origin else (0, 0)
        for x, y in product(range(width), range(height)):
            column = x if resets_x else x + y * width
            screen.blit(sheet, get_destination((column, y), (16, 16), origin), get_source(WATER))

    return draw_pond


def make_yard_rule(is_wall: Callable[[int, int, int, int], bool]) -> Function:
    return lambda x, y, columns, rows: BLOCK if is_wall(x, y, columns, rows) else GRASS


def make_island_rule(
    get_distance: Callable[[int, int], float] = hypot, beach_width: int = 2
) -> Function:
    def choose_tile(x: int, y: int, radius: float) -> int:
        cell_distance = get_distance(x - 12, y - 8)
        if cell_distance > radius:
            return WATER
        return DESERT if cell_distance > radius - beach_width else GRASS

    return choose_tile


def run_on_yard(rule: Function, columns: int, rows: int) -> list[list[int]]:
    return [[rule(x, y, columns, rows) for x in range(columns)] for y in range(rows)]


def run_on_sea(rule: Function, radius: float) -> list[list[int]]:
    return [[rule(x, y, radius) for x in range(MAP_SIZE[0])] for y in range(MAP_SIZE[1])]


def format_tile(tile: object) -> str:
    for tile_id, name in TILE_NAMES.items():
        if values_equal(tile, tile_id):
            return f"{name} ({tile_id})"
    return repr(tile)


def make_cell_judge(run: Function, solution: Function) -> Function:
    """Return a judge that names the first wrong cell: lesson 03 comes before arrays."""

    def judge(rows: list[list[int]], *case: float) -> str | None:
        for y, row in enumerate(run(solution, *case)):
            for x, tile in enumerate(row):
                if rows[y][x] != tile:
                    actual, expected = format_tile(rows[y][x]), format_tile(tile)
                    return f"For cell ({x}, {y}) yours gives {actual}, not {expected}."
        return None

    return judge


def draw_tiles(rows: list[list[int]], *case: object) -> Surface:
    picture = Surface(16 * len(rows[0]), 16 * len(rows))
    for y, row in enumerate(rows):
        for x, tile in enumerate(row):
            picture.blit(SHEET, (16 * x, 16 * y), get_source(tile))
    return picture


def _generate_pair(low: int, high: int) -> Point:
    return _rng.randrange(low, high), _rng.randrange(low, high)


choose_yard_tile = make_yard_rule(
    lambda x, y, columns, rows: x in (0, columns - 1) or y in (0, rows - 1)
)

EXERCISES = {
    "03.1": Exercise(
        get_destination,
        cases=[((2, 1), (24, 16), (10, 5)), ((3, 4), (16, 16), (0, 0)), ((0, 0), (16, 20), (7, 30))]
        + [(_generate_pair(1, 4), _generate_pair(16, 24), _generate_pair(-9, 9)) for _ in range(4)],
        picture=draw_on_grid,
        hints=[
            "Take one axis at a time. Along x, you pass `left` pixels and then `x` whole cells.",
            "The first number is `left + x * width`. The second is made in the same way.",
        ],
        mistakes={
            "That grid always begins at (0, 0). Add the corner.": (
                lambda cell, size, corner: get_destination(cell, size, (0, 0))
            ),
            "That suits cells of 16 × 16 only. Use `width` and `height`.": (
                lambda cell, size, corner: get_destination(cell, (16, 16), corner)
            ),
            "The corner is in pixels already. Multiply first, and then add it.": (
                lambda cell, size, corner: get_destination(
                    get_destination(cell, (1, 1), corner), size, (0, 0)
                )
            ),
            "x is right. Going down, each cell is `height` pixels, not `width`.": (
                lambda cell, size, corner: get_destination(cell, (size[0], size[0]), corner)
            ),
            "x and y count cells. Multiply them by the size of a cell to get pixels.": (
                lambda cell, size, corner: get_destination(cell, (1, 1), corner)
            ),
            "Width and height are swapped. x goes with the width, and y with the height.": (
                lambda cell, size, corner: get_destination(cell, size[::-1], corner)
            ),
        },
    ),
    "03.2": Exercise(
        make_draw_pond(),
        cases=[
            (SHEET, 8, 8, 4, 2),
            (SHEET, 32, 3, 1, 4),
            (SHEET, 5, 16, 3, 3),
            (SHEET, 0, 0, 5, 0),
        ],
        run=drawn_on(128, 80),
        hints=[
            "Where should `pixel_x` be when a new row begins? Where is it?",
            "The inner loop draws one row. How many tiles are there in a row: `rows` or `columns`?",
        ],
        mistakes={
            "Both bugs are still there. Begin with `pixel_x`: it never goes back to the left.": (
                make_draw_pond(swaps_size=True, resets_x=False)
            ),
            "The rows are the right length now. But each must begin at `left` again.": (
                make_draw_pond(resets_x=False)
            ),
            "The stairs are gone, but the pond is on its side. A row has `columns` tiles.": (
                make_draw_pond(swaps_size=True)
            ),
            "A blit takes the sheet, a destination (x, y), and a source: `source_of(WATER)`.": (
                lambda screen, sheet, left, top, columns, rows: [
                    screen.blit(sheet, (left, top), WATER) for _ in range(columns * rows)
                ]
            ),
            "That pond always begins at (0, 0). Add `left` and `top`.": make_draw_pond(
                uses_origin=False
            ),
        },
    ),
    "03.3": Exercise(
        choose_yard_tile,
        cases=[(6, 4), (3, 5), MAP_SIZE, (2, 2), (1, 1), (4, 1)],
        run=run_on_yard,
        judge=make_cell_judge(run_on_yard, choose_yard_tile),
        picture=draw_tiles,
        hints=[
            "There are four walls, so there are four tests. Any one of them is enough: use `or`.",
            "Columns count from 0, so the last of 6 has x = 5. Rows work in the same way.",
        ],
        mistakes={
            "Two walls are missing. The last column is `columns - 1`, the last row `rows - 1`.": (
                make_yard_rule(lambda x, y, columns, rows: x == 0 or y == 0)
            ),
            "Only the corners are blocks. One edge is enough, so join the tests with `or`.": (
                make_yard_rule(
                    lambda x, y, columns, rows: x in (0, columns - 1) and y in (0, rows - 1)
                )
            ),
            "Everything is a block. Each side of an `or` needs a whole test: `x == 0 or x == …`.": (
                make_yard_rule(lambda x, y, columns, rows: True)
            ),
            "One cell is a block: `and` needs both tests to hold. Join the four with `or`.": (
                make_yard_rule(lambda x, y, columns, rows: x == 0 and y == 0)
            ),
            "Nothing is a block. One edge is enough: are the tests joined by `or`, or by `and`?": (
                make_yard_rule(lambda x, y, columns, rows: columns == rows == 1)
            ),
            "In quotes, `BLOCK` is only a word. Without them it is the tile's number.": (
                lambda x, y, columns, rows: (
                    "BLOCK" if choose_yard_tile(x, y, columns, rows) else "GRASS"
                )
            ),
            "Columns and rows are swapped. Compare x with `columns`, and y with `rows`.": (
                lambda x, y, columns, rows: choose_yard_tile(x, y, rows, columns)
            ),
            "The inside has no tile. Return `GRASS` when the cell is on no edge.": (
                lambda x, y, columns, rows: choose_yard_tile(x, y, columns, rows) or None
            ),
        },
    ),
    "03.4": Exercise(
        make_island_rule(),
        cases=[(6.5,), (5,), (2,), (0,), (7,), (13,)],
        run=run_on_sea,
        judge=make_cell_judge(run_on_sea, make_island_rule()),
        picture=draw_tiles,
        hints=[
            "`dx` is `x - 12`, and `dy` is `y - 8`. Squaring takes care of their minus signs.",
            "Test for the water first, then for the beach. Whatever is left is grass.",
        ],
        mistakes={
            "That is the square of the distance. Take its root with `** 0.5`.": (
                make_island_rule(lambda dx, dy: dx * dx + dy * dy)
            ),
            "That is a diamond, not a circle. Square `dx` and `dy`, add, and take the root.": (
                make_island_rule(lambda dx, dy: abs(dx) + abs(dy))
            ),
            "The island is in the corner. Measure from cell (12, 8).": (
                make_island_rule(lambda dx, dy: hypot(dx + 12, dy + 8))
            ),
            "The sea has turned to sand: its distance exceeds `radius - 2` too. Test for "
            "water first.": (lambda x, y, radius: min(make_island_rule()(x, y, radius), DESERT)),
            "There is no beach. Land that is further away than `radius - 2` is `DESERT`.": (
                make_island_rule(beach_width=0)
            ),
            "A cell at exactly the limit is not further away than it. Use `>`, not `>=`.": (
                make_island_rule(lambda dx, dy: hypot(dx, dy) + 1e-9)
            ),
        },
    ),
}
