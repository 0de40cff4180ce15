"""Accelerator: jump point search (Harabor and Grastien), A* for uniform costs on a square lattice.

An open grid has many equally short paths, and A* visits the cells of them all. This search follows
only one of them, from *jump point* (o) to jump point. No other cell enters the frontier.

    S - o . . . .
    . . | # . . .
    . . o - o - o
    . . . . . . G

A *scan* is a straight jump, which stops where a wall beside it ends. A *sweep* stops where a scan
that starts from it would find a jump point or the goal. Without diagonal steps, as above, the
sweeps are along x and the scans along y. With them, the sweeps are the diagonals.

jump_tables.py computes where each jump stops. A direction is the *offset* between flat indices.
"""

from heapq import heappop, heappush
from math import inf

from .jump_tables import DIAGONAL_LENGTH, JumpTables, get_jump_tables
from .search_area import AreaTooSmallError, SearchArea

type JumpedFrom = dict[int, tuple[int, int]]  # by jump point: the previous one, and the offset


def search_jump_points(area: SearchArea, start: int, goal: int) -> list[int]:
    """Return the flat indices of a shortest path, or [] if there is none.

    This is the loop of `search_a_star`, in which a neighbour is the end of a jump.
    """
    tables = get_jump_tables(area)
    if not tables.is_open[goal]:
        return []
    height, diagonal = area.height, area.rules.diagonal
    goal_x, goal_y = divmod(goal, height)
    diagonal_saving = 2 - DIAGONAL_LENGTH if diagonal else 0

    frontier = [(0.0, 0.0, 0.0, start)]
    came_from: JumpedFrom = {start: (start, 0)}
    cost_so_far = {start: 0.0}
    while frontier:
        _, _, cost, index = heappop(frontier)
        if index == goal:
            return _trace_back_jumps(came_from, start, goal)
        if cost > cost_so_far[index]:
            continue
        if tables.is_boundary[index]:
            raise AreaTooSmallError

        _, arrival_offset = came_from[index]
        goal_dx = goal_x - index // height
        goal_dy = goal_y - index % height
        for offset in _list_next_offsets(tables, index, arrival_offset):
            direction = tables.directions[offset]
            dx, dy = direction.dx, direction.dy
            step_count = direction.count_steps(index)

            # A jump also stops at the goal, and a sweep where a scan would lead to it.
            if dx == 0:
                goal_step_count = goal_dy * dy if goal_dx == 0 else 0
            elif dy == 0:
                goal_step_count = goal_dx * dx if goal_dy == 0 or not diagonal else 0
            else:
                goal_step_count = min(goal_dx * dx, goal_dy * dy)
            if 0 < goal_step_count < step_count:
                step_count = goal_step_count

            neighbour = index + step_count * offset
            if not direction.can_enter[neighbour]:
                continue  # the jump ended at a wall
            new_cost = cost + step_count * direction.step_length
            if new_cost < cost_so_far.get(neighbour, inf):
                cost_so_far[neighbour] = new_cost
                came_from[neighbour] = index, offset
                # The Manhattan distance, or with diagonal steps the octile distance.
                x_distance = abs(goal_dx - step_count * dx)
                y_distance = abs(goal_dy - step_count * dy)
                diagonal_count = x_distance if x_distance < y_distance else y_distance
                heuristic = x_distance + y_distance - diagonal_saving * diagonal_count
                heappush(frontier, (new_cost + heuristic, heuristic, new_cost, neighbour))
    return []


def _list_next_offsets(tables: JumpTables, index: int, arrival_offset: int) -> list[int]:
    """Return the directions in which to jump from `index`. `arrival_offset` is 0 at the start."""
    if arrival_offset in tables.sweep_offsets:
        return tables.sweep_offsets[arrival_offset]
    if arrival_offset == 0:
        return list(tables.directions)
    # A scan continues, and turns to each side where a wall has just ended: a *forced neighbour*.
    offsets = [arrival_offset]
    previous = index - arrival_offset
    for side in tables.scan_sides[arrival_offset]:
        if tables.is_open[index + side] and not tables.is_open[previous + side]:
            offsets.append(side)
            if tables.diagonal:
                offsets.append(side + arrival_offset)
    return offsets


def _trace_back_jumps(came_from: JumpedFrom, start: int, goal: int) -> list[int]:
    """Return the flat indices from `start` to `goal`, with the cells that each jump skipped."""
    path: list[int] = []
    index = goal
    while index != start:
        previous, offset = came_from[index]
        path += range(index, previous, -offset)
        index = previous
    path.append(start)
    path.reverse()
    return path
