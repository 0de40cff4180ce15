"""The cheapest paths between one cell and all others, by lesson 18's Dijkstra's algorithm.

The frontier is a *bucket queue*: the cells with the same cost share one entry of the heap. With
uniform costs, each bucket is one wave of the lesson's flood. After two buckets from S:

    S 1 2 .      frontier:  {2: [the two cells marked 2]}
    1 # . .
    2 . . .

A cell is a flat index into an area of the map (search_area.py).
"""

from functools import cached_property
from heapq import heappop, heappush
from math import inf, isclose
from numbers import Real

import numpy as np
from numpy.typing import NDArray

from ..world.errors import TileLabError
from ..world.geometry import Cell, validate_cell
from ..world.tilemap import TileMap
from .distance import CellPredicate
from .movement_rules import Costs, MovementRules
from .pathfinding import CameFrom, trace_back
from .search_area import BOUNDARY, AreaTooSmallError, SearchArea, cuts_corner, search_growing_areas

RELATIVE_TOLERANCE = 1e-10  # for rounding errors in sums of costs: 15 × 0.2 is within a budget of 3


def search_dijkstra(
    area: SearchArea, start: int, budget: float, is_reverse: bool
) -> tuple[list[float], CameFrom]:
    """Return the cost of each flat index, and the previous index of each one within `budget`.

    With `is_reverse`, the costs are those of the paths that lead to `start`.
    """
    step_costs, cell_kinds, moves = area.step_costs, area.cell_kinds, area.moves
    budget *= 1 + RELATIVE_TOLERANCE

    frontier = {0.0: [start]}  # the buckets, by cost
    frontier_costs = [0.0]  # the keys of `frontier`, as a heap
    came_from: CameFrom = {start: None}
    cost_so_far = [inf] * len(cell_kinds)
    cost_so_far[start] = 0.0
    while frontier:
        cost = heappop(frontier_costs)
        for index in sorted(frontier.pop(cost)):
            if cost > cost_so_far[index]:
                continue  # a cheaper path to this cell was found after it was queued
            if cell_kinds[index] == BOUNDARY:
                raise AreaTooSmallError
            for offset, length, sides in moves[cell_kinds[index]]:
                neighbour = index + offset
                if cost_so_far[neighbour] <= cost:
                    continue
                step_cost = step_costs[neighbour]  # infinite for a wall
                if is_reverse and step_cost < inf:
                    step_cost = step_costs[index]  # the real step is from `neighbour` to `index`
                new_cost = cost + length * step_cost
                if new_cost >= cost_so_far[neighbour] or new_cost > budget:
                    continue
                if sides and cuts_corner(step_costs, index, sides):
                    continue
                cost_so_far[neighbour] = new_cost
                came_from[neighbour] = index
                if new_cost in frontier:
                    frontier[new_cost].append(neighbour)
                else:
                    frontier[new_cost] = [neighbour]
                    heappush(frontier_costs, new_cost)
    return cost_so_far, came_from


def reachable(
    world: TileMap,
    start: Cell,
    budget: float = inf,
    costs: Costs | None = None,
    is_blocked: CellPredicate | None = None,
    *,
    diagonal: bool = False,
) -> dict[Cell, float]:
    """Return each cell that a path from `start` reaches for at most `budget`, with its cost.

    This is Dijkstra's algorithm. The other parameters are those of `find_path`.

    >>> from tilelab import Tileset
    >>> world = TileMap([[0, 1, 0, 0]], Tileset(np.zeros((1, 2, 3), np.uint8), 1))
    >>> reachable(world, (0, 0), budget=4, costs={1: 3})
    {(0, 0): 0, (1, 0): 3, (2, 0): 4}
    """
    rules = MovementRules(world, costs, is_blocked, diagonal)
    start = validate_cell(start, world.size, "start")
    budget = _validate_budget(budget)

    def search(area: SearchArea) -> dict[Cell, float]:
        start_index = area.to_index(start)
        cost_so_far, came_from = search_dijkstra(area, start_index, budget, is_reverse=False)
        cells = area.to_cells(list(came_from))
        totals = [cost_so_far[index] for index in came_from]
        rounded = {total: _remove_rounding_error(total) for total in set(totals)}
        return {cell: rounded[total] for cell, total in zip(cells, totals, strict=True)}

    return search_growing_areas(search, rules, start, start)


def compute_distance_field(
    world: TileMap,
    goal: Cell,
    budget: float = inf,
    costs: Costs | None = None,
    is_blocked: CellPredicate | None = None,
    *,
    diagonal: bool = False,
) -> DistanceField:
    """Return the cheapest paths to `goal` from every cell: one search for any number of chasers.

    This is Dijkstra's algorithm, backwards from `goal`. The other parameters are those of
    `reachable`. The field is a snapshot: compute it again when the goal or the map changes.

    >>> from tilelab import Tileset
    >>> world = TileMap([[0, 0, 0]], Tileset(np.zeros((1, 1, 3), np.uint8), 1))
    >>> field = compute_distance_field(world, (2, 0))
    >>> field.distances.tolist(), field.get_next_cell((0, 0))
    ([[2.0, 1.0, 0.0]], (1, 0))
    """
    rules = MovementRules(world, costs, is_blocked, diagonal)
    goal = validate_cell(goal, world.size, "goal")
    budget = _validate_budget(budget)

    def search(area: SearchArea) -> DistanceField:
        cost_so_far, came_from = search_dijkstra(area, area.to_index(goal), budget, is_reverse=True)
        return DistanceField(area, cost_so_far, came_from)

    return search_growing_areas(search, rules, goal, goal)


class DistanceField:
    """The cost from each cell to one goal. `field[x, y]` is infinite where there is no path.

    As with `find_path`, no path leads to a blocked goal. Neither does one start on a blocked cell.
    """

    def __init__(self, area: SearchArea, cost_so_far: list[float], came_from: CameFrom) -> None:
        self._area = area
        self._cost_so_far = cost_so_far
        self._came_from = came_from

    def __repr__(self) -> str:
        goal = self._area.to_cell(next(iter(self._came_from)))
        return f"DistanceField to {goal} from {len(self._came_from):,} cells"

    __iter__ = None  # or Python would iterate by calling __getitem__ with 0, 1, 2

    def __getitem__(self, cell: Cell) -> float:
        index = self._find_index(cell)
        return inf if index is None else _remove_rounding_error(self._cost_so_far[index])

    @cached_property
    def distances(self) -> NDArray[np.float64]:
        """Every cell's cost, as a read-only [row, column] array."""
        area = self._area
        distances = np.full(area.grid.size[::-1], inf, np.float64)
        distances[area.window] = area.remove_padding(np.array(self._cost_so_far, np.float64))
        distances.flags.writeable = False
        return distances

    def get_next_cell(self, cell: Cell) -> Cell | None:
        """Return the next cell of a cheapest path; None at the goal, or if there is no path."""
        index = self._find_index(cell)
        next_index = None if index is None else self._came_from[index]
        return None if next_index is None else self._area.to_cell(next_index)

    def get_path(self, cell: Cell) -> list[Cell]:
        """Return a cheapest path from `cell` to the goal, both included, or []."""
        index = self._find_index(cell)
        if index is None:
            return []
        path = trace_back(self._came_from, index)
        path.reverse()  # the search started at the goal
        return self._area.to_cells(path)

    def _find_index(self, cell: Cell) -> int | None:
        x, y = validate_cell(cell, self._area.grid.size)
        rows, columns = self._area.window
        is_in_area = columns.start <= x < columns.stop and rows.start <= y < rows.stop
        index = self._area.to_index((x, y))
        return index if is_in_area and index in self._came_from else None


def _remove_rounding_error(cost: float) -> float:
    """Return 3 for 3.0000000000000004, and 0.6 for 0.6000000000000001."""
    rounded = round(cost, 4)
    if isclose(rounded, cost, rel_tol=RELATIVE_TOLERANCE):
        cost = rounded
    return int(cost) if cost.is_integer() else cost


def _validate_budget(budget: float) -> float:
    if not isinstance(budget, Real) or not budget >= 0:
        raise TileLabError(f"budget must be a number of 0 or more, got {budget!r:.60}.")
    return float(budget)
