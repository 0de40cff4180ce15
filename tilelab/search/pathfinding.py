"""The cheapest path between two cells, on any grid, by lesson 18's A*.

A path takes only the steps that a Walker can. Every search reads the map afresh, so no edit can
leave a stale result. Two accelerators are used: a cell is a flat index into an area of the map
(search_area.py), and a long search with uniform costs skips most cells (jump_points.py).
"""

from heapq import heappop, heappush
from math import inf

from ..world.geometry import Cell, validate_cell, validate_point
from ..world.tilemap import TileMap
from .distance import CellPredicate
from .jump_points import search_jump_points
from .movement_rules import Costs, MovementRules
from .search_area import BOUNDARY, AreaTooSmallError, SearchArea, cuts_corner, search_growing_areas

type CameFrom = dict[int, int | None]  # by flat index: the previous one, or None at the start

# Below this many cells, building the tables of jump point search takes longer than A* does.
MIN_JUMP_CELLS = 80 * 80
# Up to this many, those tables cover the whole map, so that all searches can share them.
MAX_SHARED_CELLS = 1024 * 1024


def search_a_star(area: SearchArea, start: int, goal: int) -> list[int]:
    """Return the flat indices of a cheapest path from `start` to `goal`, or [] if there is none."""
    step_costs = area.step_costs
    if step_costs[goal] == inf:
        return []
    cell_kinds, moves = area.cell_kinds, area.moves
    heuristics = area.compute_heuristic(area.to_cell(goal))

    # Entries are (priority, heuristic, cost, index): on a tie, the nearest to the goal is first.
    frontier = [(0.0, 0.0, 0.0, start)]
    came_from: CameFrom = {start: None}
    cost_so_far = [inf] * len(cell_kinds)
    cost_so_far[start] = 0.0
    while frontier:
        _, _, cost, index = heappop(frontier)
        if index == goal:
            return trace_back(came_from, goal)
        if cost > cost_so_far[index]:
            continue  # a cheaper path to this cell was found after this entry was queued
        if cell_kinds[index] == BOUNDARY:
            raise AreaTooSmallError
        for offset, length, sides in moves[cell_kinds[index]]:
            neighbour = index + offset
            new_cost = cost + length * step_costs[neighbour]  # infinite for a wall
            if new_cost < cost_so_far[neighbour]:
                if sides and cuts_corner(step_costs, index, sides):
                    continue
                cost_so_far[neighbour] = new_cost
                came_from[neighbour] = index
                heuristic = heuristics[neighbour]
                heappush(frontier, (new_cost + heuristic, heuristic, new_cost, neighbour))
    return []


def trace_back(came_from: CameFrom, goal: int) -> list[int]:
    """Return the flat indices from the start of a search to `goal`."""
    path = []
    index: int | None = goal
    while index is not None:
        path.append(index)
        index = came_from[index]
    path.reverse()
    return path


def find_path(
    world: TileMap,
    start: Cell,
    goal: Cell | None,
    costs: Costs | None = None,
    is_blocked: CellPredicate | None = None,
    *,
    diagonal: bool = False,
) -> list[Cell]:
    """Return a cheapest path from `start` to `goal`, both included, by A* or jump point search.

    It is [] if there is none, or if `goal` is blocked, off the map or None. A step costs 1, or
    what `costs` gives for the topmost tile that it lists on the cell entered. `is_blocked(cell)`
    replaces the map's walls. With `diagonal`, a diagonal step costs √2 times as much, and needs
    both cells beside it to be open.

    >>> import numpy as np
    >>> from tilelab import Tileset
    >>> tiles = Tileset(np.zeros((1, 2, 3), np.uint8), 1, blocked=[1])
    >>> world = TileMap([[0, 1, 0], [0, 0, 0]], tiles)
    >>> find_path(world, (0, 0), (2, 0)), find_path(world, (0, 0), (1, 0))
    ([(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)], [])
    """
    rules = MovementRules(world, costs, is_blocked, diagonal)
    grid = world.grid
    start = validate_cell(start, grid.size, "start")
    if goal is None or validate_point(goal, "goal") not in grid:
        return []
    goal = validate_point(goal, "goal")
    can_jump = rules.is_uniform_lattice
    shares_tables = can_jump and grid.size[0] * grid.size[1] <= MAX_SHARED_CELLS

    def search(area: SearchArea) -> list[Cell]:
        is_large = area.width * area.height >= MIN_JUMP_CELLS
        algorithm = search_jump_points if can_jump and is_large else search_a_star
        return area.to_cells(algorithm(area, area.to_index(start), area.to_index(goal)))

    cell_limit = MIN_JUMP_CELLS if shares_tables else inf
    return search_growing_areas(search, rules, start, goal, cell_limit)
