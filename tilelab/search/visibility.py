"""Line of sight and field of view, on any grid.

`can_see` states the rule, one line at a time. `field_of_view` gets the same answer for a whole
circle by shadowcasting (shadows.py).
"""

from functools import cache, lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from ..world.base_map import validate_map
from ..world.collision import Mask, Window
from ..world.geometry import Cell, Size, validate_cell
from ..world.tilemap import TileMap
from ..world.validation import validate_integer, validate_predicate
from .bitsets import pack_bits, unpack_bits
from .distance import CellPredicate, is_staggered, line
from .shadows import Circle

MAX_INTERNED_CELLS = 128 * 128  # of one map: a megabyte of tuples

_get_circle = lru_cache(16)(Circle)


def can_see(world: TileMap, eye: Cell, cell: Cell, is_opaque: CellPredicate | None = None) -> bool:
    """Return True if the line to `cell`, or the line back, has no opaque cell between its ends.

    So sight is mutual. The map's walls are opaque, unless `is_opaque(cell)` replaces that rule.

    >>> from tilelab import Tileset
    >>> world = TileMap([[0, 0, 1, 0]], Tileset(np.zeros((1, 2, 3), np.uint8), 1, blocked=[1]))
    >>> [can_see(world, (0, 0), (x, 0)) for x in range(4)]
    [True, True, True, False]
    """
    grid = validate_map(world, "world").grid
    eye, cell = validate_cell(eye, grid.size, "eye"), validate_cell(cell, grid.size)
    predicate = validate_predicate(is_opaque, "is_opaque") or world.is_blocked
    for start, end in (eye, cell), (cell, eye):
        between = line(grid, start, end)[1:-1]
        if all(item in grid and not predicate(item) for item in between):
            return True
    return False


def field_of_view(
    world: TileMap, eye: Cell, radius: int, is_opaque: CellPredicate | None = None
) -> set[Cell]:
    """Return the open cells within `radius` that `eye` can see, and the walls around them.

    A wall is included if it shares an edge with a visible open cell, or is the corner of the room
    beside one. `radius` is a Euclidean distance in cells. See `can_see` for `is_opaque`.

    >>> from tilelab import Tileset
    >>> world = TileMap([[0, 0, 1, 0]], Tileset(np.zeros((1, 2, 3), np.uint8), 1, blocked=[1]))
    >>> sorted(field_of_view(world, (0, 0), 5))
    [(0, 0), (1, 0), (2, 0)]
    """
    grid = validate_map(world, "world").grid
    eye = validate_cell(eye, grid.size, "eye")
    radius = min(validate_integer(radius, "radius"), sum(grid.size))
    parity = (eye[0] % 2, eye[1] % 2) if is_staggered(grid) else (0, 0)
    circle = _get_circle(grid, parity, radius)
    window, on_map = _clip_to_map(circle, eye, grid.size)
    rows, columns = on_map
    cells = circle.get_band(0, rows.start, rows.stop)
    cells &= circle.get_band(1, columns.start, columns.stop)

    is_wall = np.zeros(circle.shape, np.bool_)
    if is_opaque is None:
        world.collision.add_to_mask(is_wall[on_map], window)
    else:
        is_opaque = cache(validate_predicate(is_opaque, "is_opaque"))
        is_inside = unpack_bits(cells, circle.shape)[on_map]
        candidates = _list_cells(is_inside, window, grid.size)
        is_wall[on_map][is_inside] = [bool(is_opaque(cell)) for cell in candidates]
    walls = pack_bits(is_wall) & cells & ~circle.eye
    floor = cells & ~(walls | circle.cast_shadows(is_wall))

    if cells != circle.cells and is_staggered(grid):
        # Near a zigzag edge of the map, `line` detours to stay on it. Trace those lines.
        is_off_map = unpack_bits(circle.cells & ~cells, circle.shape)
        is_hidden = unpack_bits(floor & circle.cast_shadows(is_wall | is_off_map), circle.shape)
        candidates = _list_cells(is_hidden[on_map], window, grid.size)
        is_seen = [can_see(world, eye, cell, is_opaque) for cell in candidates]
        is_hidden[is_hidden] = np.logical_not(is_seen)
        floor &= ~pack_bits(is_hidden)

    is_visible = unpack_bits(floor | circle.find_lit_walls(floor, walls), circle.shape)
    return set(_list_cells(is_visible[on_map], window, grid.size))


def _clip_to_map(circle: Circle, eye: Cell, map_size: Size) -> tuple[Window, Window]:
    """Return the part of the circle's rectangle that is on the map, as slices of each of them."""
    (x, y), (reach_x, reach_y) = eye, circle.reach
    left, top = x - reach_x, y - reach_y
    first_x, end_x = max(left, 0), min(x + reach_x + 1, map_size[0])
    first_y, end_y = max(top, 0), min(y + reach_y + 1, map_size[1])
    window = slice(first_y, end_y), slice(first_x, end_x)
    return window, (slice(first_y - top, end_y - top), slice(first_x - left, end_x - left))


def _list_cells(mask: Mask, window: Window, map_size: Size) -> list[Cell]:
    """Return the cells of the map's `window` where `mask` is True, row by row."""
    if map_size[0] * map_size[1] <= MAX_INTERNED_CELLS:
        cells: list[Cell] = _intern_cells(map_size)[window][mask].tolist()
        return cells
    ys, xs = mask.nonzero()
    return list(zip((xs + window[1].start).tolist(), (ys + window[0].start).tolist(), strict=True))


@lru_cache(4)
def _intern_cells(map_size: Size) -> NDArray[np.object_]:
    """Return a [row, column] array of (x, y) tuples. Reusing them halves the time to fill a set."""
    columns, rows = map_size
    return np.fromiter(product(range(columns), range(rows)), object).reshape(map_size).T.copy()
