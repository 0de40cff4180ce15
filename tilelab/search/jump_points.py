"""Jump point search (Harabor and Grastien): A* for uniform costs on a square lattice.

Of the many equally short paths on an open grid, it follows only the canonical one. That one
turns only at *jump points*, next to the corners of walls, so nothing else enters the priority
queue. NumPy marks where each move stops, and a jump is then one search for a byte.

A *scan* is a straight move, which stops where a wall beside it ends. A *sweep* stops where a scan
that starts from it would find a jump point. With diagonal steps, the sweeps are the diagonals.
Without, they are the moves along x, and the scans are the moves along y.
"""

from heapq import heappop, heappush
from itertools import product
from math import inf, sqrt
from typing import NamedTuple

import numpy as np

from ..world.collision import Mask
from .search_area import AreaTooSmallError, SearchArea

# √2, rounded to a binary fraction so that sums are exact and equal paths tie.
DIAGONAL_LENGTH = round(sqrt(2) * 2**32) / 2**32
CACHED_TABLE_COUNT = 2


class _Direction(NamedTuple):
    dx: int
    dy: int
    length: float
    # 1 where a jump ends, at a jump point or a wall. The cells along a jump are consecutive here.
    stops: bytes
    line_length: int  # of the lines that `stops` is made of
    can_enter: memoryview  # by flat index


class _JumpTables:
    """Where each jump stops, on one area's walls. They do not depend on the start or the goal."""

    def __init__(self, area: SearchArea, walls: Mask) -> None:
        height, diagonal = area.height, area.rules.diagonal
        is_open = np.zeros(area.width * height, np.bool_)
        area.remove_padding(is_open)[:] = ~walls
        is_boundary = area.create_boundary_mask().ravel()
        self.is_open, self.is_boundary = is_open.data, is_boundary.data
        self.directions: dict[int, _Direction] = {}  # by the step between flat indices
        self.sweeps: dict[int, tuple[int, int]] = {}  # the steps of the scans that start from each

        def add_direction(dx: int, dy: int, is_jump_point: Mask, can_enter: Mask) -> None:
            step = dx * height + dy
            stops = is_jump_point | ~can_enter
            lines = np.pad(stops, (0, -len(stops) % abs(step))).reshape(-1, abs(step)).T
            length = DIAGONAL_LENGTH if dx and dy else 1.0
            self.directions[step] = _Direction(
                dx, dy, length, lines.tobytes(), lines.shape[1], can_enter.data
            )

        scans = [(0, 1), (0, -1), (1, 0), (-1, 0)] if diagonal else [(0, 1), (0, -1)]
        finds_jump_point = {}
        for dx, dy in scans:
            step, side = dx * height + dy, dy * height + dx
            is_wall_end = is_open & ~_shift(is_open, -step)
            is_jump_point = is_boundary | _shift(is_wall_end, side) | _shift(is_wall_end, -side)
            is_jump_point &= is_open
            add_direction(dx, dy, is_jump_point, is_open)
            finds_jump_point[step] = _shift(_fill_backwards(is_jump_point, is_open, step), step)

        for dx, dy in product((1, -1), (1, -1) if diagonal else (0,)):
            first, second = (dx * height, dy) if diagonal else (1, -1)
            self.sweeps[dx * height + dy] = first, second
            can_enter = is_open
            if diagonal:  # no corner cutting
                can_enter = is_open & _shift(is_open, -first) & _shift(is_open, -second)
            is_jump_point = is_boundary | finds_jump_point[first] | finds_jump_point[second]
            add_direction(dx, dy, is_jump_point, can_enter)


_table_cache: dict[object, _JumpTables] = {}


def _get_tables(area: SearchArea) -> _JumpTables:
    """The cache's key holds the walls themselves, so tables can never be stale."""
    walls = area.rules.world.collision.get_mask(area.window)
    key = np.packbits(walls).tobytes(), area.window, area.grid.size, area.rules.diagonal
    tables = _table_cache.pop(key, None) or _JumpTables(area, walls)
    _table_cache[key] = tables  # now the most recently used
    if len(_table_cache) > CACHED_TABLE_COUNT:
        del _table_cache[next(iter(_table_cache))]
    return tables


def search_jump_points(area: SearchArea, start: int, goal: int) -> list[int]:
    """Return the flat indices of a shortest path, or [] if there is none."""
    tables = _get_tables(area)
    is_open, directions, sweeps = tables.is_open, tables.directions, tables.sweeps
    if not is_open[goal]:
        return []
    height, diagonal = area.height, area.rules.diagonal
    goal_x, goal_y = divmod(goal, height)
    diagonal_saving = 2 - DIAGONAL_LENGTH if diagonal else 0

    best_costs = {start: 0.0}
    parents = {start: (start, 0)}  # the previous jump point, and the step from it
    frontier = [(0.0, 0.0, 0.0, start)]
    while frontier:
        _, _, cost, index = heappop(frontier)
        if index == goal:
            return _reconstruct_path(parents, start, goal)
        if cost > best_costs[index]:
            continue
        if tables.is_boundary[index]:
            raise AreaTooSmallError

        arrival = parents[index][1]
        if arrival in sweeps:
            steps = [arrival, *sweeps[arrival]]
        elif index == start:
            steps = list(directions)
        else:
            steps = [arrival]
            for side in (height, -height) if arrival in (1, -1) else (1, -1):
                if is_open[index + side] and not is_open[index + side - arrival]:  # forced
                    steps += (side, side + arrival) if diagonal else (side,)

        to_goal_x, to_goal_y = goal_x - index // height, goal_y - index % height
        for step in steps:
            dx, dy, length, stops, line_length, can_enter = directions[step]
            if step > 0:
                position = index % step * line_length + index // step
                count = stops.find(1, position + 1) - position
            else:
                position = index % -step * line_length + index // -step
                count = position - stops.rfind(1, 0, position)

            # A jump also stops at the goal, and a sweep where a scan would lead to it.
            if not dx:
                count_to_goal = 0 if to_goal_x else to_goal_y * dy
            elif dy:
                count_to_goal = min(to_goal_x * dx, to_goal_y * dy)
            else:
                count_to_goal = 0 if diagonal and to_goal_y else to_goal_x * dx
            if 0 < count_to_goal < count:
                count = count_to_goal

            stop = index + count * step
            new_cost = cost + count * length
            if can_enter[stop] and new_cost < best_costs.get(stop, inf):
                best_costs[stop] = new_cost
                parents[stop] = index, step
                x, y = abs(to_goal_x - count * dx), abs(to_goal_y - count * dy)
                heuristic = x + y - diagonal_saving * (x if x < y else y)  # Manhattan or octile
                heappush(frontier, (new_cost + heuristic, heuristic, new_cost, stop))
    return []


def _shift(mask: Mask, offset: int) -> Mask:
    """Return the array whose item i is `mask[i + offset]`, or False beyond the ends."""
    shifted = np.zeros_like(mask)
    if offset > 0:
        shifted[:-offset] = mask[offset:]
    else:
        shifted[-offset:] = mask[:offset]
    return shifted


def _fill_backwards(seeds: Mask, is_open: Mask, step: int) -> Mask:
    """Mark the cells from which repeating `step` reaches a seed through open cells.

    A Kogge-Stone fill: each round doubles the distance covered.
    """
    filled, is_clear = seeds.copy(), is_open & ~seeds
    while is_clear.any():
        filled |= is_clear & _shift(filled, step)
        is_clear &= _shift(is_clear, step)
        step *= 2
    return filled


def _reconstruct_path(parents: dict[int, tuple[int, int]], start: int, goal: int) -> list[int]:
    path: list[int] = []
    index = goal
    while index != start:
        parent, step = parents[index]
        path += range(index, parent, -step)
        index = parent
    return [start, *reversed(path)]
