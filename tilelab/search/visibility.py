"""Line of sight and field of view, on any grid, by lesson 19's rules.

1. Two cells see each other if the line out or the line back has no wall between its ends.
2. The *floor* is each open cell in range that the eye sees.
3. The field of view is the floor and the walls around it. A line to a wall would often hit the
   next wall first.

`can_see` is rule 1 as the lesson wrote it. `field_of_view` applies rules 2 and 3 to all cells at
once, with sets that are integers (bitsets.py): the cells in range come from circle.py, the hidden
ones from shadows.py, and the walls around the floor from wall_lighting.py.
"""

from functools import cache, lru_cache

import numpy as np

from ..world.base_map import validate_map
from ..world.geometry import Cell, validate_cell
from ..world.grid import Grid
from ..world.tilemap import TileMap
from ..world.validation import validate_integer, validate_predicate
from .bitsets import pack_bits, unpack_bits
from .cell_tuples import list_cells
from .circle import Circle
from .distance import CellPredicate, is_staggered, line
from .shadows import ShadowCaster
from .wall_lighting import Stencils, create_stencils, find_lit_walls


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
        inner_cells = line(grid, start, end)[1:-1]
        if all(inner in grid and not predicate(inner) for inner in inner_cells):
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
    circle, shadow_caster, stencils = _get_accelerators(grid, parity, radius)
    map_window, circle_window = circle.clip_to_map(eye)
    in_range = circle.select_window(circle_window)

    is_wall = np.zeros(circle.shape, np.bool_)
    if is_opaque is None:
        world._collision.add_to_mask(is_wall[circle_window], map_window)
    else:
        is_opaque = cache(validate_predicate(is_opaque, "is_opaque"))
        is_in_range = unpack_bits(in_range, circle.shape)[circle_window]
        cells = list_cells(is_in_range, map_window, grid.size)
        is_wall[circle_window][is_in_range] = [bool(is_opaque(cell)) for cell in cells]
    walls = pack_bits(is_wall) & in_range
    walls &= ~circle.eye  # the eye's cell is always floor

    open_cells = in_range & ~walls
    hidden = shadow_caster.find_hidden_cells(is_wall)
    floor = open_cells & ~hidden

    if in_range != circle.cells and is_staggered(grid):
        # Near a zigzag edge of the map, `line` detours to stay on it, and shadows do not.
        # So `can_see` decides for each cell whose lines would leave the map.
        is_off_map = unpack_bits(circle.cells & ~in_range, circle.shape)
        uncertain = floor & shadow_caster.find_hidden_cells(is_wall | is_off_map)
        is_uncertain = unpack_bits(uncertain, circle.shape)
        cells = list_cells(is_uncertain[circle_window], map_window, grid.size)
        is_hidden = np.zeros(circle.shape, np.bool_)
        is_hidden[is_uncertain] = [not can_see(world, eye, cell, is_opaque) for cell in cells]
        floor &= ~pack_bits(is_hidden)

    lit_walls = find_lit_walls(floor, walls, stencils)
    is_visible = unpack_bits(floor | lit_walls, circle.shape)
    return set(list_cells(is_visible[circle_window], map_window, grid.size))


@lru_cache(16)
def _get_accelerators(
    grid: Grid, parity: Cell, radius: int
) -> tuple[Circle, ShadowCaster, Stencils]:
    """Return all that is the same for each eye with the `parity` (x % 2, y % 2)."""
    circle = Circle(grid, parity, radius)
    return circle, ShadowCaster(circle), create_stencils(circle)
