"""Accelerator: shadowcasting, which finds the cells that walls hide without tracing any line.

A *ring* is the cells at one distance from the eye (@). Number the cells around each ring, and call
a cell's number divided by its distance its *angle*:

    numbers                   the shadow of the wall #, whose angle is 1
             0                         .
         11  0  1                   .  .  .
      10  7  0  1  2             .  .  .  /  x
    9  6  3  @  1  2  3       .  .  .  @  #  x  x
       8  5  2  3  4             .  .  .  /  x
          7  4  5                   .  .  .
             6                         .

A line passes through the cell of each ring with the nearest angle. So a wall hides the farther
cells whose angle is within half a cell of its own, here from 1/2 to 3/2 (x). At exactly that limit
(/), the line out and the line back take different cells, and the wall blocks only one of them.

Each distinct angle has two adjacent *slots* in an array that is sorted by angle: one for the line
out, and one for the line back. A shadow is then one slice of that array.
"""

import numpy as np
from numpy.typing import NDArray

from ..world.collision import Mask
from ..world.grid import Grid
from .bitsets import Bitset
from .circle import Circle, Indices
from .distance import get_axial_length

LINE_OUT, LINE_BACK = range(2)
NO_WALL = np.iinfo(np.int32).max  # farther than any ring
MAX_TABLE_CELLS = 26 * 26  # a table of each wall's shadow grows with the square of the cell count


class ShadowCaster:
    """The shadow that each cell of `circle` would cast. None of it depends on the map's walls."""

    def __init__(self, circle: Circle) -> None:
        indices, qs, rs = circle.list_axial_offsets()
        rings = get_axial_length(circle.grid, qs, rs)
        numbers = _number_around_rings(circle.grid, qs, rs, rings)
        # Angles are quotients of integers, so equal fractions give equal floats.
        angles, angle_indices = np.unique(numbers / np.maximum(rings, 1), return_inverse=True)

        # These arrays are indexed by bit number in the circle's rectangle.
        cell_count = circle.shape[0] * circle.shape[1]
        self._rings = np.zeros(cell_count, np.int32)
        self._rings[indices] = rings
        self._slots = np.zeros((2, cell_count), np.intp)
        self._slots[LINE_OUT, indices] = 2 * angle_indices
        self._slots[LINE_BACK, indices] = 2 * angle_indices + 1
        self._slot_count = 2 * len(angles)

        casters, self._shadows = _list_shadows(circle.grid, rings, numbers, angles)
        self._caster_indices = indices[casters]

        self._shadow_table = None  # by bit number: `_paint_shadows` of a wall there alone
        if cell_count <= MAX_TABLE_CELLS:
            single_walls = np.eye(cell_count, dtype=np.bool_)
            self._shadow_table = np.array([self._paint_shadows(wall) for wall in single_walls])

    def find_hidden_cells(self, is_wall: Mask) -> Bitset:
        """Return the cells for which both the line out and the line back cross a wall."""
        if self._shadow_table is None:
            hidden = self._paint_shadows(is_wall)
        else:
            wall_shadows = self._shadow_table.compress(is_wall.ravel(), 0)
            hidden = np.bitwise_or.reduce(wall_shadows)  # their union
        hidden_on_line_out = int.from_bytes(hidden[LINE_OUT], "little")
        hidden_on_line_back = int.from_bytes(hidden[LINE_BACK], "little")
        return hidden_on_line_out & hidden_on_line_back

    def _paint_shadows(self, is_wall: Mask) -> NDArray[np.uint8]:
        """Return two bitsets as bytes: the cells hidden on the line out, and on the line back."""
        shadows = self._shadows.compress(is_wall.take(self._caster_indices), 0)
        # The painter's algorithm, from the farthest wall, leaves the nearest one in each slot.
        wall_rings = np.full(self._slot_count, NO_WALL, np.int32)
        for start, stop, ring in shadows.tolist():
            wall_rings[start:stop] = ring
        is_hidden = wall_rings.take(self._slots) < self._rings
        return np.packbits(is_hidden, 1, "little")


def _list_shadows(
    grid: Grid, rings: Indices, numbers: Indices, angles: NDArray[np.float64]
) -> tuple[Indices, NDArray[np.int32]]:
    """Return each shadow's caster, as an index in `rings`, and its (start slot, stop slot, ring).

    The farthest caster is first.
    """
    casters = np.argsort(-rings, kind="stable")[:-1]  # the last one is the eye
    # A shadow at angle 0 wraps around, so its cell casts a second one a full rotation later.
    shadow_counts = np.where(numbers[casters] == 0, 2, 1)
    casters = np.repeat(casters, shadow_counts)
    is_second_shadow = np.diff(casters, prepend=-1) == 0
    caster_rings = rings[casters]
    ring_lengths = len(grid.directions) * caster_rings
    centres = numbers[casters] + is_second_shadow * ring_lengths

    starts = _count_slots_before(angles, (centres - 0.5) / caster_rings)
    stops = _count_slots_before(angles, (centres + 0.5) / caster_rings)
    return casters, np.column_stack([starts, stops, caster_rings]).astype(np.int32)


def _count_slots_before(angles: NDArray[np.float64], limits: NDArray[np.float64]) -> Indices:
    """Count two slots for each angle below a limit, and one for an angle that equals it."""
    below_counts = np.searchsorted(angles, limits, "left")
    equal_counts = np.searchsorted(angles, limits, "right") - below_counts
    return 2 * below_counts + equal_counts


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
