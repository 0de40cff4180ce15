"""Runs a learner's search, records what it visits, and validates the path that it returns."""

from collections import deque
from collections.abc import Callable, Mapping
from itertools import pairwise
from math import inf
from typing import Any

from tilelab import TileLabError, TileMap, distance

from ...checking.case_runner import to_builtin
from ...runtime.timeout import ExecutionTimeout
from ...world.geometry import Cell

MAX_VISITS = 5000  # a board has 187 cells
REVISIT_ADVICE = (
    "It visited some cells more than once. Does it skip each neighbour that is already in "
    "came_from? If not, came_from gets a cycle, and trace_back never ends."
)


def list_open_neighbours(world: TileMap, cell: Cell) -> list[Cell]:
    neighbours = world.grid.neighbours(cell)
    return [neighbour for neighbour in neighbours if not world.is_blocked(neighbour)]


def parse_path(path: Any) -> list[Cell] | None:
    """Return `path` as a list of (x, y) tuples of integers, or None if it is anything else."""
    if not isinstance(path, list | tuple | deque):
        return None
    cells = []
    for cell in path:
        match to_builtin(cell):
            case (x, y) if all(isinstance(to_builtin(value), int) for value in (x, y)):
                cells.append((int(x), int(y)))
            case _:
                return None
    return cells


def describe_path_fault(path: Any, world: TileMap, start: Cell, goal: Cell, exists: bool) -> str:
    """Return why `path` is not a valid path from `start` to `goal`, or "" if it is one.

    `exists` says whether there is any such path. If not, the only valid `path` is empty.
    """
    cells = parse_path(path)
    if cells is None:
        return f"The answer must be a list of cells, or [] for no path, not {path!r:.60}."
    if not exists:
        return "There is no path to the goal, so the answer is []." if cells else ""
    if not cells:
        return "There is a path to the goal, but the search returned []."
    if (cells[0], cells[-1]) != (start, goal):
        return f"The path runs from {cells[0]} to {cells[-1]}, not from {start} to {goal}."
    for cell, next_cell in pairwise(cells):
        if next_cell not in list_open_neighbours(world, cell):
            return f"Nobody can step from {cell} to {next_cell}."
    return ""


class SearchRecorder:
    """Supplies a search's three callbacks. Each call of `get_neighbours` counts as a visit."""

    def __init__(self, world: TileMap, start: Cell, goal: Cell, costs: Mapping[int, int]) -> None:
        self.world = world
        self.start = start
        self.goal = goal
        self.costs = costs
        self.visits: list[Cell] = []
        self._neighbours: dict[Cell, list[Cell]] = {}

    def get_neighbours(self, cell: Cell) -> list[Cell]:
        if cell not in self._neighbours:
            self._neighbours[cell] = list_open_neighbours(self.world, cell)
        self.visits.append(cell)
        if len(self.visits) > MAX_VISITS:
            raise TileLabError(
                f"Your search was still running after {MAX_VISITS:,} visits, so it was stopped. "
                + self._describe_endless_search()
            )
        return self._neighbours[cell].copy()

    def get_cost(self, cell: Cell) -> int:
        return self.costs.get(self.world[cell], 1)

    def estimate_cost(self, cell: Cell) -> int:
        return distance(self.world.grid, cell, self.goal)

    def run_search(self, search: Callable[..., Any], callback_count: int) -> Any:
        """Call `search` with the first `callback_count` of neighbours, cost and estimate."""
        callbacks = (self.get_neighbours, self.get_cost, self.estimate_cost)
        try:
            return search(self.start, self.goal, *callbacks[:callback_count])
        except ExecutionTimeout as timeout:
            if len(self.visits) > len(self._neighbours):
                timeout.args = (f"{timeout}\n{REVISIT_ADVICE}",)
            raise

    def compute_known_costs(self, visit_count: int) -> dict[Cell, float]:
        """Return the lowest cost to each cell that the first `visit_count` visits discovered."""
        known_costs: dict[Cell, float] = {self.start: 0}
        for cell in self.visits[:visit_count]:
            for neighbour in self._neighbours[cell]:
                new_cost = known_costs.get(cell, inf) + self.get_cost(neighbour)
                known_costs[neighbour] = min(known_costs.get(neighbour, inf), new_cost)
        return known_costs

    def compute_path_costs(self, path: list[Cell]) -> dict[Cell, float]:
        """Return the cumulative cost of `path` at each of its cells."""
        path_costs: dict[Cell, float] = {}
        cost_so_far = 0
        for cell in path[1:]:
            cost_so_far += self.get_cost(cell)
            path_costs[cell] = cost_so_far
        return path_costs

    def _describe_endless_search(self) -> str:
        if len(set(self.visits[-100:])) == 1:
            return (
                f"It asks for the neighbours of {self.visits[-1]} again and again. Does each "
                "round take a cell out of the frontier, and ask about that cell?"
            )
        return "Does it add cells to the frontier that it has already found?"
