"""The paint bucket's region, on any grid. It is the result of lesson 06's flood fill:

>>> from tilelab import SquareGrid
>>> grid, cells = SquareGrid((3, 2), 16), np.array([[5, 0, 5], [5, 5, 0]])
>>> found, pending = {(0, 0)}, [(0, 0)]
>>> while pending:
...     for x, y in grid.neighbours(pending.pop()):
...         if cells[y, x] == 5 and (x, y) not in found:
...             found.add((x, y))
...             pending.append((x, y))
>>> sorted(found)
[(0, 0), (0, 1), (1, 1)]

`find_connected_region` gets the same cells as a mask, with array operations (run_labels.py):

>>> _, mask = find_connected_region(grid, cells, (0, 0))
>>> print(mask.astype(int))
[[1 0 0]
 [1 1 0]]
"""

import numpy as np
from numpy.typing import NDArray

from ..world.geometry import Cell
from ..world.grid import Grid
from .run_labels import select_component

type Area = tuple[slice, slice]  # [rows, columns] of a layer
type Mask = NDArray[np.bool_]

INITIAL_RADIUS = 16


def find_connected_region(grid: Grid, cells: NDArray[np.int32], start: Cell) -> tuple[Area, Mask]:
    """Return the cells that `start` reaches through neighbours with its tile id.

    The result is an area of `cells`, and a [row, column] mask of the area's shape. The area starts
    small and grows until the region fits, so its cost follows the size of the region.
    """
    x, y = start
    column_count, row_count = grid.size
    radius = INITIAL_RADIUS
    while True:
        left = max(x - radius, 0)
        top = max(y - radius, 0)
        right = min(x + radius + 1, column_count)
        bottom = min(y + radius + 1, row_count)
        area = np.s_[top:bottom, left:right]
        region = select_component(grid, cells[area] == cells[y, x], (left, top), start)
        is_clipped = (
            (left > 0 and region[:, 0].any())
            or (top > 0 and region[0].any())
            or (right < column_count and region[:, -1].any())
            or (bottom < row_count and region[-1].any())
        )
        if not is_clipped:
            return area, region
        radius = radius * 4 if radius * 16 < max(grid.size) else max(grid.size)
