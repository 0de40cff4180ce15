"""Accelerator: the cells within a radius of an eye, as a bitset that fits any eye on the map.

The circle lies in a rectangle that moves with the eye (@), so it is computed once. For radius 2:

    . o o o . .
    o o o o o .
    o o @ o o .
    o o o o o .
    . o o o . .

The last column is spare, so that a shift never carries a cell from one side into the other.
"""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..world.collision import Window
from ..world.errors import TileLabError
from ..world.geometry import Cell
from ..world.grid import Grid
from .bitsets import Bitset, pack_bits, unpack_bits
from .distance import get_squared_length

type Indices = NDArray[np.intp]

MAX_RADIUS = 1024  # on a map that is wider and higher than this


class Circle:
    """The circle around `eye`. On a staggered grid, it fits only eyes with the same parity."""

    def __init__(self, grid: Grid, eye: Cell, radius: int) -> None:
        if min(radius, *grid.size) > MAX_RADIUS:
            raise TileLabError(
                f"radius exceeds the limit of {MAX_RADIUS} cells. Use a smaller one."
            )
        self.grid = grid
        self._eye_cell = eye
        dxs, dys = _list_offsets(grid, eye, radius)
        self._x_radius = int(abs(dxs).max())
        self._y_radius = int(abs(dys).max())
        self.shape = 2 * self._y_radius + 1, 2 * self._x_radius + 2
        self.cells = self._create_bitset((dys + self._y_radius, dxs + self._x_radius))
        self.eye = self._create_bitset((self._y_radius, self._x_radius))
        self._get_band = lru_cache(64)(self._create_band)

    def list_axial_offsets(self) -> tuple[Indices, Indices, Indices]:
        """Return each cell's bit number, and its axial q and r from the eye."""
        indices = np.flatnonzero(unpack_bits(self.cells, self.shape))
        rows, columns = np.divmod(indices, self.shape[1])
        dxs = columns - self._x_radius
        dys = rows - self._y_radius
        qs, rs = _convert_to_axial(self.grid, self._eye_cell, dxs, dys)
        return indices, qs, rs

    def clip_to_map(self, eye: Cell) -> tuple[Window, Window]:
        """Return the overlap of the map and the rectangle around `eye`, as a window of each."""
        x, y = eye
        column_count, row_count = self.grid.size
        left = x - self._x_radius
        top = y - self._y_radius
        start_x, stop_x = max(left, 0), min(x + self._x_radius + 1, column_count)
        start_y, stop_y = max(top, 0), min(y + self._y_radius + 1, row_count)
        map_window = slice(start_y, stop_y), slice(start_x, stop_x)
        circle_window = slice(start_y - top, stop_y - top), slice(start_x - left, stop_x - left)
        return map_window, circle_window

    def select_window(self, circle_window: Window) -> Bitset:
        """Return the cells of the circle in a window of its rectangle."""
        rows, columns = circle_window
        in_rows = self._get_band(0, rows.start, rows.stop)
        in_columns = self._get_band(1, columns.start, columns.stop)
        return in_rows & in_columns

    def select_parity(self, parity: Cell) -> Bitset:
        """Return the cells of the circle whose (x % 2, y % 2) on the map is `parity`."""
        left = self._eye_cell[0] - self._x_radius
        top = self._eye_cell[1] - self._y_radius
        first_column = (parity[0] - left) % 2
        first_row = (parity[1] - top) % 2
        return self.cells & self._create_bitset(np.s_[first_row::2, first_column::2])

    def _create_band(self, axis: int, start: int, stop: int) -> Bitset:
        """Return the cells of the circle in a range of rows (axis 0) or columns (axis 1)."""
        band = np.s_[start:stop, :] if axis == 0 else np.s_[:, start:stop]
        return self.cells & self._create_bitset(band)

    def _create_bitset(self, selection: Any) -> Bitset:
        """Return the cells of the rectangle that a [row, column] array index selects."""
        mask = np.zeros(self.shape, np.bool_)
        mask[selection] = True
        return pack_bits(mask)


def _list_offsets(grid: Grid, eye: Cell, radius: int) -> tuple[Indices, Indices]:
    """Return the dx and the dy from `eye` to each cell within `radius`."""
    # Grid distance is at most sqrt(2) times Euclidean distance, so search 1.5 * radius + 1.
    limit_x, limit_y = (min(radius * 3 // 2 + 1, length) for length in grid.size)
    dys, dxs = np.mgrid[-limit_y : limit_y + 1, -limit_x : limit_x + 1].astype(np.intp)
    qs, rs = _convert_to_axial(grid, eye, dxs, dys)
    is_inside = get_squared_length(grid, qs, rs) <= radius * (radius + 1)  # below radius + 0.5
    return dxs[is_inside], dys[is_inside]


def _convert_to_axial(grid: Grid, eye: Cell, dxs: Indices, dys: Indices) -> tuple[Indices, Indices]:
    """Return offsets from `eye` as axial q and r."""
    eye_q, eye_r = grid.to_axial(eye)
    qs, rs = grid.to_axial((eye[0] + dxs, eye[1] + dys))
    return qs - eye_q, rs - eye_r
