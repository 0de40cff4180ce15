"""Cheapest paths, on any grid. A path takes only the steps that a Walker can.

Every search reads the map afresh, so no edit can leave a stale result.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property
from heapq import heappop, heappush
from math import inf, isclose
from numbers import Real

import numpy as np
from numpy.typing import NDArray

from ..world.errors import TileLabError
from ..world.geometry import Cell, validate_cell, validate_point
from ..world.tilemap import TileMap
from .distance import CellPredicate
from .jump_points import search_jump_points
from .search_area import (
    BOUNDARY,
    MIN_JUMP_CELLS,
    AreaTooSmallError,
    Costs,
    MovementRules,
    SearchArea,
)

RELATIVE_TOLERANCE = 1e-10  # for rounding errors in sums of costs: 15 × 0.2 is within a budget of 3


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

    def search(area: SearchArea) -> list[Cell]:
        if can_jump and area.width * area.height >= MIN_JUMP_CELLS:
            indices = search_jump_points(area, area.to_index(start), area.to_index(goal))
        else:
            indices = _search_a_star(area, start, goal)
        return area.to_cells(indices)

    return _search_growing_areas(rules.iter_areas(start, goal, can_jump), search)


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
        best_costs, parents = _search_dijkstra(area, area.to_index(start), budget, is_reverse=False)
        totals = [best_costs[index] for index in parents]
        rounded = {total: _remove_rounding_error(total) for total in set(totals)}
        return dict(
            zip(area.to_cells(list(parents)), map(rounded.__getitem__, totals), strict=True)
        )

    return _search_growing_areas(rules.iter_areas(start, start), search)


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
        best_costs, parents = _search_dijkstra(area, area.to_index(goal), budget, is_reverse=True)
        return DistanceField(area, best_costs, parents)

    return _search_growing_areas(rules.iter_areas(goal, goal), search)


class DistanceField:
    """The cost from each cell to one goal. `field[x, y]` is infinite where there is no path.

    As with `find_path`, no path leads to a blocked goal. Neither does one start on a blocked cell.
    """

    def __init__(self, area: SearchArea, best_costs: list[float], parents: dict[int, int]) -> None:
        self._area = area
        self._best_costs = best_costs
        self._parents = parents

    def __repr__(self) -> str:
        goal = self._area.to_cell(next(iter(self._parents)))
        return f"DistanceField to {goal} from {len(self._parents):,} cells"

    __iter__ = None  # or Python would iterate by calling __getitem__ with 0, 1, 2

    def __getitem__(self, cell: Cell) -> float:
        index = self._find_index(cell)
        return inf if index is None else _remove_rounding_error(self._best_costs[index])

    @cached_property
    def distances(self) -> NDArray[np.float64]:
        """Every cell's cost, as a read-only [row, column] array."""
        area = self._area
        distances = np.full(area.grid.size[::-1], inf, np.float64)
        distances[area.window] = area.remove_padding(np.array(self._best_costs, np.float64))
        distances.flags.writeable = False
        return distances

    def get_next_cell(self, cell: Cell) -> Cell | None:
        """Return the next cell of a cheapest path; None at the goal, or if there is no path."""
        index = self._find_index(cell)
        if index is None or self._parents[index] == index:
            return None
        return self._area.to_cell(self._parents[index])

    def get_path(self, cell: Cell) -> list[Cell]:
        """Return a cheapest path from `cell` to the goal, both included, or []."""
        index = self._find_index(cell)
        return [] if index is None else self._area.to_cells(_follow_parents(self._parents, index))

    def _find_index(self, cell: Cell) -> int | None:
        x, y = validate_cell(cell, self._area.grid.size)
        rows, columns = self._area.window
        is_in_area = columns.start <= x < columns.stop and rows.start <= y < rows.stop
        index = self._area.to_index((x, y))
        return index if is_in_area and index in self._parents else None


def _search_growing_areas[T](areas: Iterable[SearchArea], search: Callable[[SearchArea], T]) -> T:
    for area in areas:
        with suppress(AreaTooSmallError):
            return search(area)
    raise AssertionError("The last area is the whole map, which has no boundary.")


def _search_a_star(area: SearchArea, start_cell: Cell, goal_cell: Cell) -> list[int]:
    """Return the flat indices of a cheapest path, or [] if there is none."""
    start, goal = area.to_index(start_cell), area.to_index(goal_cell)
    step_costs, cell_kinds, moves = area.step_costs, area.cell_kinds, area.moves
    if step_costs[goal] == inf:
        return []
    heuristics = area.compute_heuristic(goal_cell)
    best_costs = [inf] * len(cell_kinds)
    best_costs[start] = 0.0
    parents = {start: start}
    frontier = [(0.0, 0.0, 0.0, start)]
    while frontier:
        _, _, cost, index = heappop(frontier)
        if index == goal:
            return _follow_parents(parents, goal)[::-1]
        if cost > best_costs[index]:
            continue  # a cheaper path to this cell was found after this entry was queued
        if cell_kinds[index] == BOUNDARY:
            raise AreaTooSmallError
        for offset, length, sides in moves[cell_kinds[index]]:
            neighbour = index + offset
            new_cost = cost + length * step_costs[neighbour]
            if new_cost < best_costs[neighbour]:
                if sides and step_costs[index + sides[0]] + step_costs[index + sides[1]] == inf:
                    continue
                best_costs[neighbour] = new_cost
                parents[neighbour] = index
                heuristic = heuristics[neighbour]
                # Among equal totals, the cell nearest to the goal is expanded first.
                heappush(frontier, (new_cost + heuristic, heuristic, new_cost, neighbour))
    return []


def _search_dijkstra(
    area: SearchArea, source: int, budget: float, is_reverse: bool
) -> tuple[list[float], dict[int, int]]:
    """Return the cost of each flat index, and the parent of each one reached, in that order.

    With `is_reverse`, the costs are those of the paths that lead to `source`. The priority queue
    holds one bucket for each distinct cost, so with uniform costs this is a breadth-first search.
    """
    step_costs, cell_kinds, moves = area.step_costs, area.cell_kinds, area.moves
    budget *= 1 + RELATIVE_TOLERANCE
    best_costs = [inf] * len(cell_kinds)
    best_costs[source] = 0.0
    parents = {source: source}
    buckets = {0.0: [source]}
    bucket_costs = [0.0]
    while bucket_costs:
        cost = heappop(bucket_costs)
        for index in sorted(buckets.pop(cost)):
            if cost > best_costs[index]:
                continue
            if cell_kinds[index] == BOUNDARY:
                raise AreaTooSmallError
            for offset, length, sides in moves[cell_kinds[index]]:
                neighbour = index + offset
                if best_costs[neighbour] <= cost:
                    continue
                step_cost = step_costs[neighbour]
                if is_reverse and step_cost < inf:
                    step_cost = step_costs[index]
                new_cost = cost + length * step_cost
                if new_cost >= best_costs[neighbour] or new_cost > budget:
                    continue
                if sides and step_costs[index + sides[0]] + step_costs[index + sides[1]] == inf:
                    continue
                best_costs[neighbour] = new_cost
                parents[neighbour] = index
                if new_cost in buckets:
                    buckets[new_cost].append(neighbour)
                else:
                    buckets[new_cost] = [neighbour]
                    heappush(bucket_costs, new_cost)
    return best_costs, parents


def _follow_parents(parents: dict[int, int], index: int) -> list[int]:
    """Return the indices from `index` to the source, which is its own parent."""
    path = [index]
    while parents[path[-1]] != path[-1]:
        path.append(parents[path[-1]])
    return path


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
