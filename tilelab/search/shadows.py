"""Shadowcasting with cached tables: which cells around an eye the walls hide.

Number the cells around each ring (the cells at one distance from the eye), and call a cell's
number divided by its ring's radius its *angle*. A line to a cell passes through the cell of each
ring with the nearest angle. So a wall hides exactly the farther cells whose angle is within half a
cell of its own: one slice of an array that is sorted by angle.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ..world.collision import Mask
from ..world.errors import TileLabError
from ..world.geometry import Cell
from ..world.grid import Grid
from .bitsets import Bitset, pack_bits
from .distance import get_axial_length, get_diagonals, get_squared_length, is_staggered

type Indices = NDArray[np.intp]

MAX_RADIUS = 1024  # on a map that is wider and higher than this
MAX_TABLE_CELLS = 26 * 26  # a table of each wall's shadow grows with the square of the cell count


class Circle:
    """The cells within a radius, in a rectangle with the eye at column and row `reach`.

    Masks and bitsets cover that rectangle. Its last column is spare, so that shifting a bitset
    never carries a cell of the circle from one side to the other.
    """

    def __init__(self, grid: Grid, eye: Cell, radius: int) -> None:
        if min(radius, *grid.size) > MAX_RADIUS:
            raise TileLabError(
                f"radius exceeds the limit of {MAX_RADIUS} cells. Use a smaller one."
            )
        dxs, dys, qs, rs = _list_offsets(grid, eye, radius)
        self.reach = int(abs(dxs).max()), int(abs(dys).max())
        self.shape = 2 * self.reach[1] + 1, 2 * self.reach[0] + 2
        indices = (dys + self.reach[1]) * self.shape[1] + dxs + self.reach[0]
        self.cells = self._create_bitset(indices)
        self.eye = self._create_bitset(indices[(dxs == 0) & (dys == 0)])
        self.get_band = lru_cache(64)(self._create_band)
        self._prepare_shadows(grid, indices, qs, rs)

        # Shifts are offset by `_bias`, as Python has no negative shift.
        self._bias = 2 * self.shape[1] + 2
        self._stencils: list[tuple[Bitset, int, int, int]] = []
        period = 2 if is_staggered(grid) else 1
        for dx, dy in np.ndindex(period, period):
            cells = self._create_bitset(indices[(dxs % period == dx) & (dys % period == dy)])
            self._add_stencils(grid, (eye[0] + dx, eye[1] + dy), cells)

    def cast_shadows(self, is_wall: Mask) -> Bitset:
        """Return the cells for which both the line out and the line back cross a wall."""
        if self._shadow_table is None:
            planes = self._paint_shadows(is_wall)
        else:
            planes = np.bitwise_or.reduce(self._shadow_table.compress(is_wall.ravel(), 0))
        hidden = int.from_bytes(planes, "little")
        return hidden & hidden >> 4 * planes.nbytes  # one clear line is enough

    def find_lit_walls(self, floor: Bitset, walls: Bitset) -> Bitset:
        """Light walls from the floor, as a line to a wall's centre often hits its neighbour."""
        shifted_walls = walls << self._bias
        lit = 0
        for cells, side, next_side, diagonal in self._stencils:
            beside_wall = floor & cells & shifted_walls >> side
            in_corner = beside_wall & shifted_walls >> next_side
            lit |= beside_wall << side | in_corner << diagonal
        return lit >> self._bias & walls

    def _create_bitset(self, indices: Indices) -> Bitset:
        mask = np.zeros(self.shape, np.bool_)
        mask.put(indices, True)
        return pack_bits(mask)

    def _create_band(self, axis: int, start: int, stop: int) -> Bitset:
        """Return the cells of the circle in a range of rows (axis 0) or columns (axis 1)."""
        mask = np.zeros(self.shape, np.bool_)
        mask.swapaxes(0, axis)[start:stop] = True
        return pack_bits(mask) & self.cells

    def _add_stencils(self, grid: Grid, cell: Cell, cells: Bitset) -> None:
        """Add the shifts to the neighbours of `cells`, which all have the parity of `cell`."""

        def get_shift(*directions: str) -> int:
            x, y = cell
            for direction in directions:
                x, y = grid.step((x, y), direction)
            return (y - cell[1]) * self.shape[1] + x - cell[0] + self._bias

        next_directions = dict(get_diagonals(grid))
        for direction in grid.directions:
            side = next_side = diagonal = get_shift(direction)  # hexagons have no corners
            if next_directions:
                next_side = get_shift(next_directions[direction])
                diagonal = get_shift(direction, next_directions[direction])
            self._stencils.append((cells, side, next_side, diagonal))

    def _prepare_shadows(self, grid: Grid, indices: Indices, qs: Indices, rs: Indices) -> None:
        rings = get_axial_length(grid, qs, rs)
        # Angles are quotients of integers, so equal fractions give equal floats.
        numbers = _number_around_rings(grid, qs, rs, rings)
        angles, angle_indices = np.unique(numbers / np.maximum(rings, 1), return_inverse=True)

        # Each distinct angle has two adjacent slots: for the line out, and for the line back,
        # which passes on the other side where two cells are equally near.
        cell_count = self.shape[0] * self.shape[1]
        self._slot_count = 2 * len(angles)
        self._slots = np.zeros((2, cell_count), np.intp)
        self._slots[:, indices] = 2 * angle_indices, 2 * angle_indices + 1
        self._rings = np.zeros(cell_count, np.int32)
        self._rings[indices] = rings

        casters = np.argsort(-rings, kind="stable")[:-1]  # farthest first, and without the eye
        # A shadow at angle 0 wraps around, so its cell casts a second one a full turn later.
        casters = np.repeat(casters, np.where(numbers[casters] == 0, 2, 1))
        is_second = np.diff(casters, prepend=-1) == 0
        caster_rings = rings[casters]
        centres = numbers[casters] + is_second * len(grid.directions) * caster_rings
        shadow_ends = []
        for side in -1, 1:  # a line that grazes the end of a shadow is hidden in only one slot
            end_angles = (2 * centres + side) / (2 * caster_rings)
            shadow_ends.append(
                np.searchsorted(angles, end_angles, "left")
                + np.searchsorted(angles, end_angles, "right")
            )
        self._casters = indices[casters]
        self._shadows = np.column_stack([*shadow_ends, caster_rings]).astype(np.int32)

        self._shadow_table = None
        if cell_count <= MAX_TABLE_CELLS:
            single_walls = np.eye(cell_count, dtype=np.bool_)
            self._shadow_table = np.array([self._paint_shadows(wall) for wall in single_walls])

    def _paint_shadows(self, is_wall: Mask) -> NDArray[np.uint8]:
        """Return two planes of bits: the cells hidden on the line out, and on the line back."""
        # The painter's algorithm leaves the nearest wall's ring in each slot.
        wall_rings = np.full(self._slot_count, np.iinfo(np.int32).max, np.int32)
        for start, stop, ring in self._shadows.compress(is_wall.take(self._casters), 0).tolist():
            wall_rings[start:stop] = ring
        is_hidden = wall_rings.take(self._slots) < self._rings
        return np.packbits(is_hidden, 1, "little").ravel()


def _list_offsets(grid: Grid, eye: Cell, radius: int) -> tuple[Indices, Indices, Indices, Indices]:
    """Return the offsets from `eye` to the cells within `radius`, as dx, dy, and axial q, r."""
    # Grid distance is at most sqrt(2) times Euclidean distance, so search 1.5 * radius + 1.
    limit_x, limit_y = (min(radius * 3 // 2 + 1, length) for length in grid.size)
    dys, dxs = np.mgrid[-limit_y : limit_y + 1, -limit_x : limit_x + 1].astype(np.intp)
    eye_q, eye_r = grid.to_axial(eye)
    qs, rs = grid.to_axial((eye[0] + dxs, eye[1] + dys))
    qs, rs = qs - eye_q, rs - eye_r
    is_inside = get_squared_length(grid, qs, rs) <= radius * (radius + 1)  # below radius + 0.5
    return dxs[is_inside], dys[is_inside], qs[is_inside], rs[is_inside]


def _number_around_rings(grid: Grid, qs: Indices, rs: Indices, rings: Indices) -> Indices:
    """Return each cell's number around its ring, clockwise from the grid's first direction."""
    steps = list(grid.directions.values())
    numbers = np.zeros_like(rings)
    for sector, (first, second) in enumerate(zip(steps, steps[1:] + steps[:1], strict=True)):
        # Solve (q, r) = first_count * first + second_count * second. The determinant is 1.
        first_counts = qs * second[1] - rs * second[0]
        second_counts = rs * first[0] - qs * first[1]
        is_in_sector = (first_counts > 0) & (second_counts >= 0)
        numbers[is_in_sector] = (sector * rings + second_counts)[is_in_sector]
    return numbers
