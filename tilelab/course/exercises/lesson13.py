"""Staggered hex maps."""

from random import Random

from tilelab import HexGrid, Surface

from ...checking.exercise import Exercise, Function
from ...world.geometry import Cell, Point, Size
from ...world.picture import Pixels
from ..figures import hexagons
from ..figures.colours import DARK_COLOUR, RED
from ..figures.diagram_primitives import draw_cells, transform_points
from ..figures.staggered_hex import INDICES, WALLS, Index

_rng = Random(13)
SHAPES = [((32, 32), 16), ((32, 28), 16), ((14, 12), 6), ((60, 30), 20), ((31, 27), 12)]


def get_destination(cell: Cell, tile_size: Size, side: int, index: Index) -> Point:
    return HexGrid((5, 4), tile_size, side, index=index).cell_to_pixel(cell)


def shift_by_row_parity(cell: Cell, tile_size: Size, side: int, index: Index) -> Point:
    shifted = cell[1] % 2 == (index == "odd")
    return get_destination(cell, tile_size, side, index)[0], (2 * cell[1] + shifted) * (
        tile_size[1] // 2
    )


def draw_destination(
    destination: Point, cell: Cell, tile_size: Size, side: int, index: Index
) -> Surface:
    grid = HexGrid((5, 4), tile_size, side, index=index)
    picture = Surface(*grid.pixel_size)
    draw_cells(picture, grid)
    picture.polygon(transform_points(grid.outline, destination), DARK_COLOUR, RED)
    return picture


def get_neighbours(cell: Cell, index: Index) -> set[Cell]:
    grid = HexGrid((1, 1), (32, 32), index=index)
    return {grid.step(cell, direction) for direction in grid.directions}


def find_neighbours_by_row(cell: Cell, index: Index) -> set[Cell]:
    return get_neighbours(cell, invert_index(index) if sum(cell) % 2 else index)


def invert_index(index: Index) -> Index:
    return "even" if index == "odd" else "odd"


def draw_neighbours(candidates: list[Cell], cell: Cell, index: Index) -> Surface:
    grid = HexGrid((6, 5), (32, 32), index=index)
    picture = Surface(*grid.pixel_size)
    hexagons.draw_neighbour_arrows(picture, grid, cell, sorted(candidates))
    return picture


def list_row_major(columns: int, rows: int, index: Index) -> list[Cell]:
    return [(x, y) for y in range(rows) for x in range(columns)]


def list_draw_order(columns: int, rows: int, index: Index) -> list[Cell]:
    return sorted(
        list_row_major(columns, rows, index),
        key=lambda cell: get_destination(cell, (32, 32), 16, index)[1],
    )


def judge_order(order: list[Cell], columns: int, rows: int, index: Index) -> str | None:
    cells = [(x, y) for x, y in order]
    if sorted(cells) != sorted(list_row_major(columns, rows, index)):
        return f"The list must hold each of the {columns * rows} cells once, as (x, y)."
    grid = HexGrid((columns, rows), (32, 32), index=index)
    for order_index, cell in enumerate(cells):
        for direction in ("up-left", "up", "up-right"):
            farther_cell = grid.step(cell, direction)
            if farther_cell in cells[order_index:]:
                return f"{farther_cell} stands behind {cell}, but is drawn after it."
    return None


def draw_walls(order: list[Cell], columns: int, rows: int, index: Index) -> Surface:
    grid = HexGrid((columns, rows), (32, 32), index=index)
    picture = Surface(grid.pixel_size[0], grid.pixel_size[1] + 32)
    for cell in order:
        picture.tile(WALLS, 0, grid.cell_to_pixel(cell))
    return picture


def make_pick(
    tests_slanted_edges: bool = True, updates_row: bool = True, pixel_offset: float = 0.5
) -> Function:
    def pick_cell(point: Point, edge: int, pitch: int, half: int) -> Cell:
        column, x = divmod(point[0], pitch)
        row, y = divmod(point[1] - half * (column % 2), 2 * half)
        if tests_slanted_edges and x + pixel_offset < edge * abs(y + pixel_offset - half) / half:
            column -= 1
        if updates_row:
            row = (point[1] - half * (column % 2)) // (2 * half)
        return column, row

    return pick_cell


def pick_nearest_centre(point: Point, edge: int, pitch: int, half: int) -> Cell:
    column = (2 * point[0] + 1 - edge) // (2 * pitch)
    candidates = [
        (x, (point[1] - half * (x % 2)) // (2 * half)) for x in range(column - 1, column + 2)
    ]

    def get_squared_distance(cell: Cell) -> float:
        x, y = cell[0] * pitch + (pitch + edge) / 2, (2 * cell[1] + cell[0] % 2 + 1) * half
        return (point[0] + 0.5 - x) ** 2 + (point[1] + 0.5 - y) ** 2

    return min(candidates, key=get_squared_distance)


def render_picks(function: Function, edge: int, pitch: int, half: int) -> Pixels:
    size = (2 * pitch + edge, 4 * half)
    return hexagons.render_pick_map(size, lambda point: function(point, edge, pitch, half))


EXERCISES = {
    "13.1": Exercise(
        get_destination,
        cases=[((3, 2), *shape, "odd") for shape in SHAPES]
        + [
            ((_rng.randrange(5), _rng.randrange(4)), *shape, index)
            for shape in SHAPES * 2
            for index in INDICES
        ],
        picture=draw_destination,
        hints=[
            "`measures` gives you the pitch and the half. Each column is one pitch to the right, "
            "and each row is two halves down.",
            'A column goes one more half down when `x % 2` is 1 for "odd", or 0 for "even".',
        ],
        mistakes={
            "That is the shortcut, which ignores the tile's size. Use the pitch and the half.": (
                lambda cell, tile_size, side, index: get_destination(
                    cell, (2 * side, 2 * side), side, index
                )
            ),
            "On axis x it is columns that are shifted, so look at x, not y.": shift_by_row_parity,
            'With index "even", columns 0, 2 and 4 are the shifted ones.': (
                lambda cell, tile_size, side, index: get_destination(cell, tile_size, side, "odd")
            ),
            "Rows are two halves apart, not one.": (
                lambda cell, tile_size, side, index: (
                    get_destination(cell, tile_size, side, index)[0],
                    get_destination((cell[0], 0), tile_size, side, index)[1]
                    + cell[1] * (tile_size[1] // 2),
                )
            ),
            "Only every other column is shifted. Compare `x % 2` with the index.": (
                lambda cell, tile_size, side, index: (
                    get_destination(cell, tile_size, side, index)[0],
                    get_destination((1, cell[1]), tile_size, side, index)[1],
                )
            ),
            "Columns interlock, so they are a pitch apart, not a whole tile.": (
                lambda cell, tile_size, side, index: get_destination(
                    cell, tile_size, tile_size[0], index
                )
            ),
        },
    ),
    "13.2": Exercise(
        get_neighbours,
        cases=[
            (cell, index)
            for index in INDICES
            for cell in [(3, 2), (2, 2), (2, 1), (1, 3), (0, 0), (4, 3)]
        ],
        picture=draw_neighbours,
        hints=[
            "Which cells does the broken function get right? Compare their x with their y.",
            "`lowered` must ask about the column, and its answer flips when the index is even.",
        ],
        mistakes={
            "That still goes by the row. On axis x, the column decides.": find_neighbours_by_row,
            'The column is right. Now use `index`: with "even", the even columns are lowered.': (
                lambda cell, index: get_neighbours(cell, "odd")
            ),
            "Raised and lowered are swapped. The index names the lowered columns.": (
                lambda cell, index: get_neighbours(cell, invert_index(index))
            ),
        },
    ),
    "13.3": Exercise(
        list_draw_order,
        cases=[(4, 2, "odd"), (4, 2, "even"), (5, 4, "odd"), (1, 3, "even"), (7, 1, "even")],
        judge=judge_order,
        picture=draw_walls,
        hints=[
            "Go through each row twice: once for its raised cells, and once for its lowered ones.",
            "`range(0, columns, 2)` gives the even columns, and `range(1, columns, 2)` the odd.",
        ],
        mistakes={
            "Left to right draws a raised cell over the lowered one before it.": list_row_major,
            "Finish each row, raised cells and lowered ones, before you start the next.": (
                lambda columns, rows, index: sorted(
                    list_row_major(columns, rows, index),
                    key=lambda cell: cell[0] % 2 == (index == "odd"),
                )
            ),
            "The lowered cells are nearer, so they come second.": (
                lambda columns, rows, index: list_draw_order(columns, rows, invert_index(index))
            ),
            'With index "even", the odd columns are the raised ones.': (
                lambda columns, rows, index: list_draw_order(columns, rows, "odd")
            ),
        },
    ),
    "13.4": Exercise(
        make_pick(),
        # No pixel's middle lies exactly on an edge of these, so < and <= both pass.
        cases=[(20, 40, 15), (8, 24, 16), (4, 10, 6)],
        run=render_picks,
        hints=[
            "`column, x = divmod(point[0], pitch)` gives the brick's column, and x within it. For "
            "the row, first take `half` off y in an odd column, and then divide by `2 * half`.",
            "The inset is `edge * abs(y + 0.5 - half) / half`, with y measured within the brick. "
            "If `x + 0.5` is less, go one column left, and work out the row again.",
        ],
        mistakes={
            "Those are the bricks. Their two left corners belong to the column before.": (
                make_pick(tests_slanted_edges=False)
            ),
            "The column before is shifted differently: work out its row afresh.": (
                make_pick(updates_row=False)
            ),
            "That tests each pixel's corner. Test its middle: add 0.5.": make_pick(pixel_offset=0),
            "That is the nearest centre, which is not always the drawn shape.": pick_nearest_centre,
        },
    ),
}
