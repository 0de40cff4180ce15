"""Autotiling."""

from collections.abc import Sequence
from functools import partial
from itertools import product

import numpy as np

from tilelab import Surface

from ...checking.exercise import Exercise, Function
from ...world.geometry import Cell
from ..figures import terrains
from ..figures.autotiling import draw_mask
from ..figures.plans import numbers
from ..figures.sheets import load_tileset
from ..figures.terrains import (
    NEIGHBOUR_OFFSETS,
    BoolArray,
    IntArray,
    compute_blob_tiles,
    compute_corner_tiles,
    compute_masks,
    draw_tiles,
    parse_terrain,
)

SIDE_OFFSETS = NEIGHBOUR_OFFSETS[:4]
BLOCK_OFFSETS = ((0, 0), *NEIGHBOUR_OFFSETS)


def get_edge_mask(land: BoolArray, x: int, y: int) -> int:
    return int(compute_masks(land)[y, x]) & 15


def get_wrapped_mask(land: BoolArray, x: int, y: int, wraps_all_edges: bool) -> int:
    padded = np.pad(land, 1, mode="wrap")
    if not wraps_all_edges:
        padded[-1, :] = padded[:, -1] = False
    return get_edge_mask(padded, x + 1, y + 1)


def get_unchecked_mask(land: BoolArray, x: int, y: int) -> int:
    return sum(int(land[y + dy, x + dx]) << bit for bit, (dx, dy) in enumerate(SIDE_OFFSETS))


def run_mask(function: Function, land: str, x: int, y: int) -> object:
    return function(parse_terrain(land), x, y)


def draw_mask_result(mask: int, bit_count: int) -> Surface:
    picture = Surface(72, 72)
    draw_mask(picture, mask, (0, 0), 24, bit_count)
    return picture


def keep_corners(mask: int, should_keep: Function) -> int:
    """Keep each corner bit for which `should_keep(first_edge, second_edge)` is true."""
    edges = [mask >> bit & 1 for bit in (0, 1, 2, 3, 0)]
    allowed = sum(16 << bit for bit in range(4) if should_keep(edges[bit], edges[bit + 1]))
    return mask & (15 + allowed)


def paint_cell(
    land: BoolArray,
    tiles: IntArray,
    x: int,
    y: int,
    value: bool,
    choose_tile: Function,
    offsets: Sequence[Cell] = BLOCK_OFFSETS,
    min_index: int = 0,
) -> None:
    land[y, x] = value
    row_count, column_count = land.shape
    for dx, dy in offsets:
        if min_index <= x + dx < column_count and min_index <= y + dy < row_count:
            tiles[y + dy, x + dx] = choose_tile(land, x + dx, y + dy)


def paint_after_choosing(
    land: BoolArray, tiles: IntArray, x: int, y: int, value: bool, choose_tile: Function
) -> None:
    paint_cell(land, tiles, x, y, land[y, x], choose_tile)
    land[y, x] = value


def run_paint(
    function: Function, land: str, x: int, y: int, value: bool
) -> tuple[BoolArray, IntArray, list[Cell]]:
    """Return the terrain and tiles after one edit, and the cells for which a tile was chosen."""
    terrain = parse_terrain(land)
    tiles = compute_blob_tiles(terrain)
    updated_cells = []

    def choose_tile(land: BoolArray, x: int, y: int) -> int:
        updated_cells.append((x, y))
        return int(compute_blob_tiles(land)[y, x])

    function(terrain, tiles, x, y, value, choose_tile)
    return terrain, tiles, updated_cells


def judge_paint(
    result: tuple[BoolArray, IntArray, list[Cell]], land: str, x: int, y: int, value: bool
) -> str | None:
    actual_land, tiles, updated_cells = result
    expected_land = parse_terrain(land)
    expected_land[y, x] = value
    if not np.array_equal(actual_land, expected_land):
        return f"Cell {(x, y)} of land must become {value}, and no other cell may change."
    for cell in updated_cells:
        if min(cell) < 0:
            return f"choose_tile was called for cell {cell}, which is off the map."
        if max(abs(cell[0] - x), abs(cell[1] - y)) > 1:
            return f"choose_tile was called for cell {cell}, which the edit cannot affect."
    stale_cells = np.argwhere(tiles != compute_blob_tiles(expected_land))[:, ::-1].tolist()
    if stale_cells:
        return f"These cells have the wrong tile: {', '.join(str(tuple(c)) for c in stale_cells)}."
    return None


def draw_tile_result(tiles: IntArray, sheet_name: str) -> Surface:
    picture = Surface(tiles.shape[1] * 16, tiles.shape[0] * 16)
    draw_tiles(picture, load_tileset(sheet_name), tiles)
    return picture


def get_corner_tile(corners: IntArray, x: int, y: int, terrain_count: int) -> int:
    return int(compute_corner_tiles(corners, terrain_count)[y, x])


def weigh_corners(corners: IntArray, x: int, y: int, weights: Sequence[Sequence[int]]) -> int:
    return int((corners[y : y + 2, x : x + 2] * weights).sum())


def rotate_mask(mask: int, side_count: int) -> int:
    last_bit, other_bits = divmod(mask * 2, 1 << side_count)
    return other_bits + last_bit


# Cases give terrain as rows of text, which read better in a report than arrays do.
_COAST = "##.# .### ##.#"
_FULL = "#### #### ####"
_ATOLL = "....... .#####. .#####. .###.#. .#####. ......."
_TWO_TERRAINS = np.array(numbers("1100 1001 0111"), np.int32)
_FOUR_TERRAINS = np.array(numbers("0123 2310 3021"), np.int32)

EXERCISES = {
    "21.1": Exercise(
        get_edge_mask,
        cases=[(_COAST, 1, 1), (_COAST, 2, 1)]
        + [
            (land, x, y)
            for land in (_COAST, _FULL)
            for y, x in np.argwhere(parse_terrain(land)).tolist()
        ],
        run=run_mask,
        picture=lambda mask, *_: draw_mask_result(mask, 4),
        hints=[
            "Start with `mask = 0`, and ask `is_land` about each of the four neighbours in turn.",
            "North is `(x, y - 1)`, since y grows downwards. If it is land, `mask += NORTH`.",
        ],
        mistakes={
            "North and south are swapped. y grows downwards, so north is `y - 1`.": (
                lambda land, x, y: get_edge_mask(land[::-1], x, len(land) - 1 - y)
            ),
            "East and west are swapped. East is `x + 1`.": (
                lambda land, x, y: get_edge_mask(land[:, ::-1], land.shape[1] - 1 - x, y)
            ),
            "Index -1 wraps round to the far side of the map. Ask `is_land`.": (
                partial(get_wrapped_mask, wraps_all_edges=False)
            ),
            "`land[...]` wraps or fails at the border. Ask `is_land`.": get_unchecked_mask,
            "The map wraps round, as with `np.roll` or `%`. Off the map is water.": (
                partial(get_wrapped_mask, wraps_all_edges=True)
            ),
            "Only the first land neighbour counts. Use four separate `if`s, with no `elif`.": (
                lambda land, x, y: get_edge_mask(land, x, y) & -get_edge_mask(land, x, y)
            ),
            "That counts the neighbours. Add each one's own bit: 1, 2, 4 or 8.": (
                lambda land, x, y: get_edge_mask(land, x, y).bit_count()
            ),
        },
    ),
    "21.2": Exercise(
        terrains.reduce_mask,
        cases=[(mask,) for mask in dict.fromkeys([17, 19, 3, *range(256)])],
        picture=lambda mask, *_: draw_mask_result(mask, 8),
        hints=[
            "Loop with `for corner, (first, second) in CORNER_EDGES.items():`. `mask & first` is "
            "true if that edge is land.",
            "Subtract `corner` from the mask if it is set, and one or both of its edges are not.",
        ],
        mistakes={
            "A corner needs both of the edges beside it. One is not enough.": (
                partial(keep_corners, should_keep=lambda first, second: first or second)
            ),
            "That clears every corner. Keep those whose two edges are both set: join the two "
            "tests with `and`, not `&`.": (lambda mask: mask & 15),
            "That sets corners that were water. A corner can only be cleared.": (
                lambda mask: terrains.reduce_mask(mask | 240)
            ),
            "A corner that was not set is subtracted too. Test `mask & corner` first.": (
                lambda mask: mask - (mask | 240) + terrains.reduce_mask(mask | 240)
            ),
            "The edge bits are lost. Keep all four as they are.": (
                lambda mask: terrains.reduce_mask(mask) & 240
            ),
        },
    ),
    "21.3": Exercise(
        paint_cell,
        cases=[(_ATOLL, 2, 2, False), (_ATOLL, 4, 3, True)]
        + [(_FULL, x, y, False) for x, y in product(range(4), range(3))]
        + [(_COAST, 2, 0, True), (_COAST, 0, 1, True)],
        run=run_paint,
        judge=judge_paint,
        picture=lambda result, *_: draw_tile_result(result[1], "coast_blob.png"),
        hints=[
            "The cell is in the mask of each of its eight neighbours. Loop over the 3 × 3 block.",
            "Rows run over `range(y - 1, y + 2)`. Skip any cell that is off the map, and give the "
            "others `tiles[row, column] = choose_tile(land, column, row)`.",
        ],
        mistakes={
            "Only the painted cell gets a new tile. Its neighbours' masks have changed too.": (
                partial(paint_cell, offsets=[(0, 0)])
            ),
            "That is enough for 4 bits. With 8, the diagonal neighbours change too.": (
                partial(paint_cell, offsets=[(0, 0), *SIDE_OFFSETS])
            ),
            "The painted cell needs a new tile as well.": (
                partial(paint_cell, offsets=NEIGHBOUR_OFFSETS)
            ),
            "`range` stops before its end, so go up to `x + 2` and `y + 2`.": (
                partial(paint_cell, offsets=[(-1, -1), (0, -1), (-1, 0), (0, 0)])
            ),
            "Row or column -1 is the far side of the map. Skip cells that are off the map.": (
                partial(paint_cell, min_index=-1)
            ),
            "The tiles are chosen from the old terrain. Change `land` first.": paint_after_choosing,
        },
    ),
    "21.4": Exercise(
        get_corner_tile,
        cases=[
            (corners, x, y, terrain_count)
            for corners, terrain_count in ((_TWO_TERRAINS, 2), (_FOUR_TERRAINS, 4))
            for y, x in product(range(2), range(3))
        ]
        + [(_FOUR_TERRAINS % 3, 1, 0, 3)],
        picture=lambda tile, corners, x, y, terrain_count: draw_tile_result(
            np.array([[tile]], np.int32),
            "coast_corners.png" if terrain_count == 2 else "overworld.png",
        ),
        hints=[
            "The north-west corner is `corners[y, x]`, and the north-east `corners[y, x + 1]`. The "
            "two southern corners are in row `y + 1`.",
            "Multiply them by 1, `terrain_count`, `terrain_count**2` and `terrain_count**3`, going "
            "clockwise, and add.",
        ],
        mistakes={
            "The southern corners are swapped. Go clockwise: south-east comes before south-west.": (
                lambda corners, x, y, n: weigh_corners(corners, x, y, [[1, n], [n**2, n**3]])
            ),
            "1, 2, 4 and 8 suit two terrains only. Use powers of `terrain_count`.": (
                lambda corners, x, y, n: get_corner_tile(corners, x, y, 2)
            ),
            "The weights are in reverse. North-west counts 1, and south-west the most.": (
                lambda corners, x, y, n: weigh_corners(corners, x, y, [[n**3, n**2], [1, n]])
            ),
        },
    ),
    "21.5": Exercise(
        rotate_mask,
        cases=[(mask, side_count) for side_count in (4, 6) for mask in range(2**side_count)],
        hints=[
            "Each bit moves to the next side, which is worth twice as much. So double the mask.",
            "If the result reaches `2**side_count`, the last side has overflowed. Take that bit "
            "away, and add 1 for the first side.",
        ],
        mistakes={
            "The last side's bit overflows. It must come round to the first side.": (
                lambda mask, side_count: mask * 2
            ),
            "The last side's bit is lost. It must come round to the first side.": (
                lambda mask, side_count: mask * 2 % 2**side_count
            ),
            "That rotates anticlockwise. North, 1, must become east, 2.": (
                lambda mask, side_count: mask // 2 + mask % 2 * 2 ** (side_count - 1)
            ),
        },
    ),
}
