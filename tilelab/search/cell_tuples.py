"""Accelerator: the cells of a mask as (x, y) tuples, which are created once for a small map.

Reusing the tuples halves the time to fill a set. The mask selects them from an array:

    mask      interned tuples            result
    . x       (0, 0)  (1, 0)             [(1, 0), (0, 1)]
    x .       (0, 1)  (1, 1)
"""

from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from ..world.collision import Mask, Window
from ..world.geometry import Cell, Size

MAX_INTERNED_CELLS = 128 * 128  # of one map: a megabyte of tuples


def list_cells(mask: Mask, window: Window, map_size: Size) -> list[Cell]:
    """Return the cells of the map's `window` where `mask` is True, row by row."""
    if map_size[0] * map_size[1] <= MAX_INTERNED_CELLS:
        cells: list[Cell] = _intern_cells(map_size)[window][mask].tolist()
        return cells
    ys, xs = mask.nonzero()
    rows, columns = window
    return list(zip((xs + columns.start).tolist(), (ys + rows.start).tolist(), strict=True))


@lru_cache(4)
def _intern_cells(map_size: Size) -> NDArray[np.object_]:
    """Return a [row, column] array of (x, y) tuples."""
    column_count, row_count = map_size
    cells = np.fromiter(product(range(column_count), range(row_count)), object)
    return cells.reshape(map_size).T.copy()
