"""Accelerator: where each jump of jump_points.py stops, computed for all cells at once.

Each direction has a table with a 1 at each jump point and at each wall. For a scan downwards,
in the middle of a map:

    walls        table
    . . . .      0 0 0 0
    . # . .      0 1 0 0
    . . . .      1 0 1 0      beside the end of the wall
    . . . .      0 0 0 0

The table is stored as bytes, with the cells along a jump next to each other. So a jump of any
length is one call of `bytes.find`. The tables depend only on the walls, so searches share them.
"""

from itertools import product
from math import sqrt

import numpy as np

from ..world.collision import Mask
from .search_area import SearchArea

# √2, rounded to a binary fraction so that sums are exact and equal paths tie.
DIAGONAL_LENGTH = round(sqrt(2) * 2**32) / 2**32
CACHED_TABLE_COUNT = 2


class JumpDirection:
    """The table of one direction. `is_jump_point` and `can_enter` are by flat index."""

    def __init__(self, dx: int, dy: int, offset: int, is_jump_point: Mask, can_enter: Mask) -> None:
        self.dx = dx
        self.dy = dy
        self.step_length = DIAGONAL_LENGTH if dx and dy else 1.0
        self.can_enter = can_enter.data  # a memoryview reads one item faster than an array
        self._is_forwards = offset > 0
        self._stride = abs(offset)
        # A jump visits every `_stride`th index. Transposing puts those in one line.
        is_stop = is_jump_point | ~can_enter
        padded = np.pad(is_stop, (0, -len(is_stop) % self._stride))
        lines = padded.reshape(-1, self._stride).T
        self._line_length: int = lines.shape[1]
        self._stops = lines.tobytes()

    def count_steps(self, index: int) -> int:
        """Return the number of steps from the flat index `index` to the next jump point or wall."""
        line = index % self._stride
        position = line * self._line_length + index // self._stride
        if self._is_forwards:
            return self._stops.find(1, position + 1) - position
        return position - self._stops.rfind(1, 0, position)


class JumpTables:
    """The directions of one area, whose boundary cells count as jump points."""

    def __init__(self, area: SearchArea, walls: Mask) -> None:
        is_open = np.zeros(area.width * area.height, np.bool_)
        area.remove_padding(is_open)[:] = ~walls
        is_boundary = area.create_boundary_mask().ravel()
        self.is_open = is_open.data
        self.is_boundary = is_boundary.data
        self.diagonal = area.rules.diagonal
        # A key of these is a direction's offset between flat indices.
        self.directions: dict[int, JumpDirection] = {}
        self.scan_sides: dict[int, tuple[int, int]] = {}  # at right angles to each scan
        self.sweep_offsets: dict[int, list[int]] = {}  # each sweep, and its two scans
        finds_jump_point = self._add_scans(area.height, is_open, is_boundary)
        self._add_sweeps(area.height, is_open, is_boundary, finds_jump_point)

    def _add_scans(self, height: int, is_open: Mask, is_boundary: Mask) -> dict[int, Mask]:
        """Also return, by offset, the cells from which each scan finds a jump point."""
        scans = [(0, 1), (0, -1)]
        if self.diagonal:
            scans += [(1, 0), (-1, 0)]
        finds_jump_point = {}
        for dx, dy in scans:
            offset = dx * height + dy
            side = height if dx == 0 else 1
            is_wall_end = is_open & ~_look_ahead(is_open, -offset)
            is_beside_wall_end = _look_ahead(is_wall_end, side) | _look_ahead(is_wall_end, -side)
            is_jump_point = is_open & (is_beside_wall_end | is_boundary)
            self.directions[offset] = JumpDirection(dx, dy, offset, is_jump_point, is_open)
            self.scan_sides[offset] = side, -side
            reaches_jump_point = _fill_backwards(is_jump_point, is_open, offset)
            finds_jump_point[offset] = _look_ahead(reaches_jump_point, offset)
        return finds_jump_point

    def _add_sweeps(
        self, height: int, is_open: Mask, is_boundary: Mask, finds_jump_point: dict[int, Mask]
    ) -> None:
        sweeps = product((1, -1), (1, -1)) if self.diagonal else [(1, 0), (-1, 0)]
        for dx, dy in sweeps:
            offset = dx * height + dy
            if self.diagonal:
                first_scan, second_scan = dx * height, dy
                # No corner cutting: both cells beside the step must be open.
                can_enter = is_open & _look_ahead(is_open, -first_scan)
                can_enter &= _look_ahead(is_open, -second_scan)
            else:
                first_scan, second_scan = 1, -1
                can_enter = is_open
            is_jump_point = finds_jump_point[first_scan] | finds_jump_point[second_scan]
            is_jump_point |= is_boundary
            self.directions[offset] = JumpDirection(dx, dy, offset, is_jump_point, can_enter)
            self.sweep_offsets[offset] = [offset, first_scan, second_scan]


_table_cache: dict[object, JumpTables] = {}


def get_jump_tables(area: SearchArea) -> JumpTables:
    """Return the tables of `area`. Their cache key holds the walls, so they are never stale."""
    walls = area.rules.world._collision.get_mask(area.window)
    key = np.packbits(walls).tobytes(), area.window, area.grid.size, area.rules.diagonal
    tables = _table_cache.pop(key, None) or JumpTables(area, walls)
    _table_cache[key] = tables  # now the most recently used
    if len(_table_cache) > CACHED_TABLE_COUNT:
        del _table_cache[next(iter(_table_cache))]
    return tables


def _look_ahead(mask: Mask, offset: int) -> Mask:
    """Return the array whose item i is `mask[i + offset]`, or False beyond the ends."""
    shifted = np.zeros_like(mask)
    if offset > 0:
        shifted[:-offset] = mask[offset:]
    else:
        shifted[-offset:] = mask[:offset]
    return shifted


def _fill_backwards(seeds: Mask, is_open: Mask, offset: int) -> Mask:
    """Mark the cells from which repeating `offset` reaches a seed through open cells.

    A Kogge-Stone fill: each round doubles the distance covered.

        seeds      . # . . . . . x
        round 1    . # . . . . x x
        round 2    . # . . x x x x
        round 3    . # x x x x x x
    """
    filled = seeds.copy()
    is_clear = is_open & ~seeds  # no wall or seed from here until just before `offset`
    while is_clear.any():
        filled |= is_clear & _look_ahead(filled, offset)
        is_clear &= _look_ahead(is_clear, offset)
        offset *= 2
    return filled
