"""Finding a path."""

import math
from collections import deque
from collections.abc import Mapping
from heapq import heappop, heappush
from operator import le, lt
from typing import Any, NamedTuple

from tilelab import Surface, TileMap, distance, reachable

from ...checking.exercise import Exercise, Function
from ...world.geometry import Cell
from ..figures.boards import COSTS, GRIDS, draw_marked_map, generate_map_text, make_world
from ..figures.plans import find_symbol
from ..figures.search_recorder import (
    SearchRecorder,
    describe_path_fault,
    list_open_neighbours,
    parse_path,
)

type SearchCase = tuple[TileMap, Cell, Cell]

MAX_VISIT_RATIO = 3  # of an A* answer's visits to the visits that A* needs


class SearchResult(NamedTuple):
    """The visit count tells apart mistakes that return the same path."""

    path: Any
    visit_count: int


def find_open_neighbours(world: TileMap, cell: Cell) -> set[Cell]:
    return set(list_open_neighbours(world, cell))


def find_square_neighbours(world: TileMap, cell: Cell) -> set[Cell]:
    x, y = cell
    neighbours = [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]
    return {neighbour for neighbour in neighbours if not world.is_blocked(neighbour)}


def trace_back(came_from: dict[Cell, Cell | None], cell: Cell | None) -> list[Cell]:
    path = []
    while cell is not None:
        path.append(cell)
        cell = came_from[cell]
    return path[::-1]


def make_breadth_first(
    pops_newest: bool = False,
    failure_result: Any = (),
    stops_after_one_visit: bool = False,
    tests_goal: bool = True,
    expands_start_only: bool = False,
) -> Function:
    def search_breadth_first(start: Cell, goal: Cell, neighbours: Function) -> Any:
        frontier = deque([start])
        came_from: dict[Cell, Cell | None] = {start: None}
        while frontier:
            cell = frontier.pop() if pops_newest else frontier.popleft()
            if tests_goal and cell == goal:
                return trace_back(came_from, goal)
            for neighbour in neighbours(start if expands_start_only else cell):
                if neighbour not in came_from:
                    came_from[neighbour] = cell
                    frontier.append(neighbour)
            if stops_after_one_visit:
                break
        return failure_result

    return search_breadth_first


def make_best_first(
    accumulates: bool = True,
    cost_weight: int = 1,
    is_improvement: Function = lt,
    uses_source_cost: bool = False,
    adds_to_priority: bool = False,
) -> Function:
    """Return A*, which is Dijkstra's algorithm when it is called without `estimate`."""

    def search(
        start: Cell, goal: Cell, neighbours: Function, cost: Function, estimate: Any = lambda _: 0
    ) -> list[Cell]:
        frontier = [(0, start)]
        cost_so_far = {start: 0}
        came_from: dict[Cell, Cell | None] = {start: None}
        while frontier:
            priority, cell = heappop(frontier)
            if cell == goal:
                return trace_back(came_from, goal)
            for neighbour in neighbours(cell):
                new_cost = cost(cell if uses_source_cost else neighbour)
                if accumulates:
                    new_cost += priority if adds_to_priority else cost_so_far[cell]
                if neighbour not in cost_so_far or is_improvement(new_cost, cost_so_far[neighbour]):
                    cost_so_far[neighbour] = new_cost
                    came_from[neighbour] = cell
                    heappush(frontier, (cost_weight * new_cost + estimate(neighbour), neighbour))
        return []

    return search


def search_with_manhattan(
    start: Cell, goal: Cell, neighbours: Function, cost: Function, estimate: Function
) -> Any:
    def get_manhattan_distance(cell: Cell) -> int:
        return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])

    return make_best_first()(start, goal, neighbours, cost, get_manhattan_distance)


def make_octile_distance(diagonal_cost: float = math.sqrt(2), signed: bool = False) -> Function:
    def get_octile_distance(cell: Cell, goal: Cell) -> float:
        dx, dy = goal[0] - cell[0], goal[1] - cell[1]
        shorter, longer = sorted((dx, dy) if signed else (abs(dx), abs(dy)))
        return float(shorter * diagonal_cost + longer - shorter)

    return get_octile_distance


def make_run(callback_count: int, counts_visits: bool = True) -> Function:
    def run(search: Function, world: TileMap, start: Cell, goal: Cell) -> Any:
        recorder = SearchRecorder(world, start, goal, COSTS)
        path = recorder.run_search(search, callback_count)
        if path is None or not counts_visits:
            return path
        return SearchResult(path, len(recorder.visits))

    return run


def get_path(result: Any) -> Any:
    return result.path if isinstance(result, SearchResult) else result


def judge_path(
    result: Any, world: TileMap, start: Cell, goal: Cell, costs: Mapping[int, int] = COSTS
) -> str:
    """Accept any cheapest path."""
    path = get_path(result)
    lowest_cost = reachable(world, start, costs=costs).get(goal)
    fault = describe_path_fault(path, world, start, goal, exists=lowest_cost is not None)
    cells = parse_path(path)
    if fault or not cells or lowest_cost is None:
        return fault
    cost = sum(costs.get(world[cell], 1) for cell in cells[1:])
    if cost > lowest_cost:
        return f"Your path costs {cost}, but there is one that costs {lowest_cost:g}."
    return ""


def judge_a_star(result: Any, world: TileMap, start: Cell, goal: Cell) -> str:
    fault = judge_path(result, world, start, goal)
    if fault:
        return fault
    costs = reachable(world, start, costs=COSTS)
    max_priority = costs.get(goal, float("inf"))
    expected_count = sum(
        cost + distance(world.grid, cell, goal) <= max_priority for cell, cost in costs.items()
    )
    if result.visit_count > MAX_VISIT_RATIO * expected_count:
        return (
            f"The path is right, but it took {result.visit_count} visits. "
            f"A* needs about {expected_count}."
        )
    return ""


def draw_path(result: Any, world: TileMap, start: Cell, goal: Cell) -> Surface:
    return draw_marked_map(world, get_path(result), start, goal, as_path=True)


def parse_case(text: str, grid_name: str = "square") -> SearchCase:
    return make_world(text, grid_name), find_symbol(text, "S"), find_symbol(text, "G")


def generate_cases(characters: str, count: int) -> list[SearchCase]:
    """Return a walled-off goal, a goal at the start, a blocked goal, and `count` random maps."""
    world, start, _ = parse_case("S#G ...")
    cases = [parse_case("S.#. ..#G"), (world, start, start), (world, start, (1, 0))]
    for seed in range(count):
        cases.append(parse_case(generate_map_text(seed, characters), GRIDS[seed % 3]))
    return cases


DETOUR = parse_case("....... ..***.. S.***.G ..***.. ..*#*..")
# Maps on which a heuristic that overestimates gives a costlier path, however ties are broken.
INADMISSIBLE_CASES = [
    # The Manhattan distance, on hexagons.
    parse_case(".#.*..# .*....# .....G. .S#...* .*.*#.. .#..#.*", "hex"),
    # The right distance times 1.1: the cheapest path starts away from the goal, and wins by 2.
    parse_case(f"{'.' * 22}*G S{'#' * 22}. {'.' * 24}"),
]

EXERCISES = {
    "18.1": Exercise(
        find_open_neighbours,
        cases=[
            (make_world(".#... ..~.. ...#. .....", grid_name), cell)
            for grid_name in GRIDS
            for cell in [(1, 1), (2, 2), (0, 0), (4, 3), (3, 1)]
        ],
        picture=lambda cells, world, cell: draw_marked_map(world, cells, cell),
        hints=[
            "Loop over `world.grid.neighbours(cell)`, and collect some of them in a list.",
            "Keep a `neighbour` if `not world.is_blocked(neighbour)`.",
        ],
        mistakes={
            "Walls and water are still in the list. Ask `world.is_blocked` about each neighbour.": (
                lambda world, cell: world.grid.neighbours(cell)
            ),
            "Those are the blocked ones. A `not` is missing.": (
                lambda world, cell: [
                    other for other in world.grid.neighbours(cell) if world.is_blocked(other)
                ]
            ),
            "That suits squares only, and a hexagon has six neighbours. Ask the grid.": (
                find_square_neighbours
            ),
        },
    ),
    "18.2": Exercise(
        make_breadth_first(),
        cases=[parse_case("..... .S#G. ..#.. ..#.. ....."), *generate_cases("...#", 12)],
        run=make_run(1),
        judge=lambda result, world, start, goal: judge_path(result, world, start, goal, {}),
        picture=draw_path,
        hints=[
            "Loop `while frontier:`, and begin each round with `cell = frontier.popleft()`.",
            "For each `neighbour` in `neighbours(cell)` that is `not in came_from`, do two things: "
            "set `came_from[neighbour] = cell`, and append it. Without that test the search never "
            "ends.",
            "`return []` goes after the loop, not inside it.",
        ],
        mistakes={
            "`pop()` takes the newest cell, so the search dives off in one direction. Take the "
            "oldest, with `popleft()`.": make_breadth_first(pops_newest=True),
            "When the frontier runs out, there is no path: `return []` after the loop.": (
                make_breadth_first(failure_result=None)
            ),
            "The search stops after one visit. Is each new neighbour appended to `frontier`? And "
            "is `return []` after the loop, not inside it?": (
                make_breadth_first(stops_after_one_visit=True)
            ),
            "The search runs until the frontier is empty, and never returns a path. When `cell "
            "== goal`, return what `trace_back` gives.": make_breadth_first(tests_goal=False),
            "The search never gets beyond the start's neighbours. Ask for the neighbours of the "
            "cell that you took from the frontier.": make_breadth_first(expands_start_only=True),
            "The path is back to front. `trace_back` has already reversed it.": (
                lambda *arguments: make_breadth_first()(*arguments)[::-1]
            ),
        },
    ),
    "18.3": Exercise(
        make_best_first(),
        cases=[DETOUR, *generate_cases("....***#", 18)],
        run=make_run(2, counts_visits=False),
        judge=judge_path,
        picture=draw_path,
        hints=[
            "Start from your breadth-first search. The frontier now holds (cost, cell) pairs: "
            "use `heappop` and `heappush` in place of `popleft` and `append`.",
            "The path to `neighbour` is the path to `cell`, and then one more step. So its cost "
            "is `cost_so_far[cell] + cost(neighbour)`. Store that, and push it as the priority.",
        ],
        mistakes={
            "That is the cost of one step only. Add the cost so far of `cell`.": (
                make_best_first(accumulates=False)
            ),
            "That pays for the cell that you leave. Pay for the one you step onto.": (
                make_best_first(uses_source_cost=True, is_improvement=lambda new, old: False)
            ),
            "That counts steps, and ignores the snow. A step costs `cost(neighbour)`.": (
                lambda start, goal, neighbours, cost: make_best_first()(
                    start, goal, neighbours, lambda cell: 1
                )
            ),
        },
    ),
    "18.4": Exercise(
        make_best_first(),
        cases=[
            DETOUR,
            parse_case("......... " * 4 + "....S...G " + "......... " * 4),
            *generate_cases("....***#", 36),
            *INADMISSIBLE_CASES,
        ],
        run=make_run(3),
        judge=judge_a_star,
        picture=draw_path,
        hints=[
            "Start from your Dijkstra. The priority that you push becomes the new cost plus "
            "`estimate(neighbour)`, but the cost that you store has no estimate in it.",
            "A cell may now be found a second time, by a cheaper path. Accept a neighbour if it "
            "has no cost yet, or if the new cost is lower than its stored one.",
        ],
        mistakes={
            "That spreads evenly, like Dijkstra's. Add `estimate(neighbour)` to the priority.": (
                lambda *arguments: make_best_first()(*arguments[:4])
            ),
            "That is greedy search: the heuristic alone heads for the goal whatever it costs. "
            "Add the cost so far to it.": (make_best_first(cost_weight=0)),
            "The Manhattan distance overestimates on hexagons, so it is not admissible there. "
            "Use `estimate`, which knows the grid.": search_with_manhattan,
            "The first path to a cell is no longer always the cheapest. Accept a cell again when "
            "the new cost is lower than its stored one.": make_best_first(
                is_improvement=lambda new, old: False
            ),
            "The priority includes the heuristic, so it is not the cost so far. Add the step to "
            "the stored cost of `cell`.": make_best_first(adds_to_priority=True),
            "A path that is only as cheap is not worth another visit. Use `<`, not `<=`.": (
                make_best_first(is_improvement=le)
            ),
        },
    ),
    "18.5": Exercise(
        make_octile_distance(),
        cases=[
            ((0, 0), (5, 2)),
            ((0, 0), (1, 1)),
            ((3, 4), (3, 4)),
            ((2, 1), (2, 7)),
            ((9, 3), (1, 3)),
            ((8, 9), (6, 2)),
            ((1, 6), (7, 2)),
            ((5, 2), (2, 9)),
        ],
        hints=[
            "A diagonal step reduces the differences in x and y together, until the smaller one "
            "is used up.",
            "So there are `min(dx, dy)` diagonal steps, and the rest of the larger difference is "
            "straight steps. Use `abs` for dx and dy.",
        ],
        mistakes={
            "That is the Manhattan distance, which overestimates. Use "
            "diagonal steps.": make_octile_distance(diagonal_cost=2),
            "That counts a diagonal step as 1. It is admissible, but not exact: a diagonal costs "
            "`2 ** 0.5`.": make_octile_distance(diagonal_cost=1),
            "That is the straight line. It is admissible, but a walk has only eight directions, "
            "and is often longer.": math.dist,
            "Each diagonal step also takes one off the straight steps.": make_octile_distance(
                diagonal_cost=1 + math.sqrt(2)
            ),
            "A goal to the left or above makes a difference negative. "
            "Use `abs`.": make_octile_distance(signed=True),
            "Use `2 ** 0.5` itself. 1.41 is only close to it.": make_octile_distance(
                diagonal_cost=1.41
            ),
        },
    ),
}
