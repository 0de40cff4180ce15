"""Every search on every grid, with a plain Bellman-Ford search as the oracle."""

from collections import deque
from itertools import combinations, pairwise
from math import dist, inf, sqrt

import numpy as np
import pytest

import tilelab as tl
from tests.support.factories import (
    FOUR_SIDED_GRIDS,
    GRID_FACTORIES,
    WALL,
    choose_cell,
    create_random_map,
    create_tileset,
    list_cells,
    parse_plan,
)
from tests.support.requirements import get_tool_path
from tilelab.search import pathfinding, search_area

MOVEMENTS = [(name, False) for name in GRID_FACTORIES] + [(name, True) for name in FOUR_SIDED_GRIDS]


@pytest.fixture
def small_areas(monkeypatch):
    """Make searches on small maps outgrow their first areas."""
    monkeypatch.setattr(search_area, "INITIAL_MARGIN", 1)
    monkeypatch.setattr(search_area, "GROWTH_FACTOR", 2)


def build_graph(world, costs, diagonal):
    """Return {cell: {next cell: cost}}."""
    grid = world.grid
    entry_costs = {cell: costs.get(world[cell], 1) for cell in list_cells(world)}
    is_open = {cell for cell, cost in entry_costs.items() if cost < inf and world[cell] != WALL}
    neighbours = {cell: is_open.intersection(grid.neighbours(cell)) for cell in entry_costs}
    graph = {}
    for cell, sides in neighbours.items():
        graph[cell] = {side: entry_costs[side] for side in sides}
        for first, second in combinations(sides, 2) if diagonal else ():
            for corner in (neighbours[first] & neighbours[second]) - {cell}:
                graph[cell][corner] = sqrt(2) * entry_costs[corner]
    return graph


def search_bellman_ford(graph, start):
    best, queue = {start: 0}, deque([start])
    while queue:
        cell = queue.popleft()
        for neighbour, cost in graph[cell].items():
            if best[cell] + cost < best.get(neighbour, inf) - 1e-9:
                best[neighbour] = best[cell] + cost
                queue.append(neighbour)
    return best


def get_path_cost(graph, path):
    return sum(graph[a][b] for a, b in pairwise(path)) if path else inf


def choose_costs(rng):
    return {tile: rng.choice([0.25, 1, 2, 7, inf]) for tile in range(rng.integers(3))}


@pytest.mark.parametrize(("grid_name", "diagonal"), MOVEMENTS)
def test_searches_equal_the_oracle(grid_name, diagonal, small_areas):
    rng = np.random.default_rng(0)
    for budget in [0, 1, 4.5, inf] * 3:
        world, costs = create_random_map(grid_name, rng, 20, 0.2), choose_costs(rng)
        start, goal = choose_cell(world, rng), choose_cell(world, rng)
        world[start] = world[goal] = 2
        graph = build_graph(world, costs, diagonal)
        best = search_bellman_ford(graph, start)

        expected = {cell: cost for cell, cost in best.items() if cost <= budget}
        actual = tl.reachable(world, start, budget, costs, diagonal=diagonal)
        assert actual == pytest.approx(expected)

        for target in goal, list(best)[:9][-1]:
            path = tl.find_path(world, start, target, costs, diagonal=diagonal)
            assert get_path_cost(graph, path) == pytest.approx(best.get(target, inf))
            field = tl.compute_distance_field(world, target, budget, costs, diagonal=diagonal)
            cost = pytest.approx(expected.get(target, inf))
            assert field[start] == cost and field.distances[start[::-1]] == cost
            assert get_path_cost(graph, field.get_path(start)) == cost
            assert field.get_next_cell(start) == [*field.get_path(start), None, None][1]

            walker = tl.Walker(world, world.tileset, start, step_ticks=1)
            walker.path = path
            for cell in path[1:]:
                walker.update()
                assert walker.cell == cell


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("grid_name", ["square", "iso"])
def test_jump_point_search_equals_the_oracle(grid_name, diagonal, small_areas, monkeypatch):
    monkeypatch.setattr(pathfinding, "MIN_JUMP_CELLS", 0)
    monkeypatch.setattr(pathfinding, "search_a_star", None)
    rng = np.random.default_rng(1)
    for wall_fraction in [0, 0.03, 0.1, 0.25, 0.4] * 3:
        world = create_random_map(grid_name, rng, 28, wall_fraction)
        graph, start = build_graph(world, {}, diagonal), choose_cell(world, rng)
        best = search_bellman_ford(graph, start)
        for _ in range(10):
            goal = choose_cell(world, rng)
            path = tl.find_path(world, start, goal, diagonal=diagonal)
            expected = inf if world.is_blocked(goal) else best.get(goal, inf)
            assert get_path_cost(graph, path) == pytest.approx(expected)
            assert not path or (path[0], path[-1]) == (start, goal)


@pytest.mark.parametrize("min_jump_cells", [0, inf], ids=["jump point search", "A*"])
def test_moving_ai_scenarios_are_optimal(min_jump_cells, monkeypatch):
    monkeypatch.setattr(pathfinding, "MIN_JUMP_CELLS", min_jump_cells)
    directory = get_tool_path("TILELAB_SHARED") / "movingai"
    rows = (directory / "arena.map").read_text("utf-8").splitlines()[4:]
    world = tl.parse_map("\n".join(rows), create_tileset(), {".": 0, "T": WALL, "@": WALL})
    scenarios = (directory / "arena.map.scen").read_text("utf-8").strip().splitlines()[1:]
    assert len(scenarios) == 160
    for scenario in scenarios:
        *coordinates, length = scenario.split()[-5:]
        x0, y0, x1, y1 = map(int, coordinates)
        path = tl.find_path(world, (x0, y0), (x1, y1), diagonal=True)
        assert sum(dist(a, b) for a, b in pairwise(path)) == pytest.approx(float(length), abs=1e-3)


def test_no_kind_of_edit_gives_a_stale_path():
    world = tl.TileMap(np.zeros((150, 150), np.int32), create_tileset())
    world.cells[1:, 75] = WALL

    def has_path():
        return bool(tl.find_path(world, (0, 149), (149, 149)))

    assert has_path()
    world.cells[0, 75] = WALL
    assert not has_path()
    world.tileset.properties[WALL]["blocked"] = False
    assert has_path()
    world.tileset.properties[WALL]["blocked"] = True
    world[75, 0] = 0
    door = world.add_object((75, 0), blocked=True)
    assert not has_path()
    door.cell = (10, 10)
    assert has_path()
    world.tileset.collision_shapes[1] = [tl.Shape(position=(16, 0), size=(16, 16))]
    world[76, 0] = 1
    assert has_path()
    world.layers[0].flips[0, 76] = 8
    assert not has_path()


def test_short_search_allocates_little_on_a_large_map():
    world = tl.TileMap(np.zeros((2048, 2048), np.int32), create_tileset())
    world.cells[999:1002, 999:1002] = WALL
    world[1000, 1000] = 0
    tracemalloc = pytest.importorskip("tracemalloc")
    tracemalloc.start()
    try:
        assert len(tl.find_path(world, (500, 500), (503, 502))) == 6
        assert len(tl.reachable(world, (500, 500), 5)) == 61
        assert tl.find_path(world, (1000, 1000), (1005, 1000)) == []
        _, peak_bytes = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak_bytes < 500_000


def test_budget_tolerates_rounding_errors():
    costs = tl.reachable(parse_plan("." * 20), (0, 0), 3, {0: 0.2})
    assert (len(costs), costs[3, 0], costs[15, 0]) == (16, 0.6, 3)


def test_diagonal_step_costs_the_square_root_of_2_and_cuts_no_corner():
    assert tl.reachable(parse_plan(".. .."), (0, 0), diagonal=True)[1, 1] == sqrt(2)
    assert tl.reachable(parse_plan(".# .."), (0, 0), diagonal=True)[1, 1] == 2
    assert tl.find_path(parse_plan(".# #."), (0, 0), (1, 1), diagonal=True) == []


@pytest.mark.parametrize("goal", [(1, 0), (2, 0), (-1, 0), (3, 0), (0, 99), None])
def test_blocked_unreachable_or_off_map_goal_gives_an_empty_path(goal):
    assert tl.find_path(parse_plan(".#."), (0, 0), goal) == []


def test_is_blocked_replaces_the_walls_and_gets_only_map_cells():
    is_blocked = {(0, 0): False, (1, 0): False, (2, 0): False, (3, 0): True}.__getitem__
    world = parse_plan(".#..")
    assert list(tl.reachable(world, (0, 0), is_blocked=is_blocked)) == [(0, 0), (1, 0), (2, 0)]
    assert len(tl.find_path(world, [0, 0], np.array([2, 0]), is_blocked=is_blocked)) == 3


def test_topmost_listed_tile_sets_the_cost():
    world = parse_plan(".111")
    world.add_layer([[-1, 2, 0, -1]])
    assert list(tl.reachable(world, (0, 0), costs={1: 9, 2: 2}).values()) == [0, 2, 11, 20]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"start": (5, 0)}, "start .* off the map"),
        ({"goal": (0.5, 0)}, "goal .* integers"),
        ({"world": tl.SquareGrid((3, 1), 16)}, "a TileMap"),
        ({"costs": {0: 0}}, "greater than 0"),
        ({"costs": {"snow": 2}}, "tile ids"),
        ({"costs": [1, 2]}, "a dict"),
        ({"is_blocked": {(1, 0)}}, "a function"),
        ({"world": tl.TileMap(None, {}, tl.HexGrid((3, 3), 32)), "diagonal": True}, "Hexagons"),
    ],
)
def test_invalid_argument_raises(options, message):
    with pytest.raises(tl.TileLabError, match=message):
        tl.find_path(**{"world": parse_plan("..."), "start": (0, 0), "goal": (1, 0)} | options)


@pytest.mark.parametrize("budget", [-1, float("nan"), {0: 2}])
def test_invalid_budget_raises(budget):
    with pytest.raises(tl.TileLabError, match="budget"):
        tl.reachable(parse_plan("..."), (0, 0), budget)
