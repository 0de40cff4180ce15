"""Pathfinding and field of view against python-tcod, in CPU milliseconds a query.

tilelab's time covers the whole public call, which reads the map afresh. tcod's arrays and graphs
are built beforehand. It has two implementations of A*, and each row takes the faster.
Its diagonal steps cut corners, so with 8 directions its paths are slightly shorter.
"""

from functools import partial
from itertools import cycle, pairwise
from math import dist, isclose

import numpy as np
import tcod

import tilelab as tl

from .report import create_comparison_row, create_measurement_row, measure_cpu_ms

WALL = 3
COSTS = {1: 3, 2: 5}
TILES = tl.Tileset(np.zeros((16, 64, 3), np.uint8), 16, blocked=[WALL])
QUERY_COUNT = 8
FRAME_MS = 1000 / 60


def create_maze(size, corridor_width, rng):
    """Return the walls of a perfect maze, carved by depth-first search."""
    pitch = corridor_width + 1
    count = (size - 1) // pitch
    walls = np.ones((size, size), np.bool_)
    stack, visited = [(0, 0)], {(0, 0)}
    while stack:
        x, y = stack[-1]
        neighbours = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
        unvisited = [n for n in neighbours if n not in visited and 0 <= min(n) <= max(n) < count]
        if not unvisited:
            stack.pop()
            continue
        next_x, next_y = unvisited[rng.integers(len(unvisited))]
        rows = slice(min(y, next_y) * pitch + 1, (max(y, next_y) + 1) * pitch)
        columns = slice(min(x, next_x) * pitch + 1, (max(x, next_x) + 1) * pitch)
        walls[rows, columns] = False
        visited.add((next_x, next_y))
        stack.append((next_x, next_y))
    return walls


def create_rooms(size, room_size, rng):
    """Return the walls of a lattice of rooms, with a door in each wall."""
    walls = np.zeros((size, size), np.bool_)
    walls[::room_size] = walls[:, ::room_size] = True
    for y in range(0, size, room_size):
        for x in range(0, size, room_size):
            walls[y, x + rng.integers(1, room_size)] = y == 0
            walls[y + rng.integers(1, room_size), x] = x == 0
    return walls


def create_open_map(size, obstacle_count, rng):
    walls = np.zeros((size, size), np.bool_)
    for x, y, width, height in rng.integers(1, [size, size, 24, 24], (obstacle_count, 4)):
        walls[y : y + height, x : x + width] = True
    return walls


def choose_open_cells(world, count, rng):
    return [(x, y) for y, x in rng.choice(np.argwhere(~world.blocked()), count).tolist()]


def compare_paths(work, world, rng, target=None, costs=None, diagonal=False, is_edited=False):
    weights = np.array([(costs or {}).get(tile, 1) for tile in range(4)], np.int8)[world.cells.T]
    weights[world.blocked().T] = 0
    weights = np.ascontiguousarray(weights)
    cells = choose_open_cells(world, 2 * QUERY_COUNT, rng)
    queries = list(zip(cells[::2], cells[1::2], strict=True))
    if world.grid.is_hexagonal:  # on a diamond, every cell has the same six offsets
        graph = tcod.path.CustomGraph(weights.shape)
        for direction in world.grid.directions:
            graph.add_edge(world.grid.step((0, 0), direction), 1, cost=weights)
        graph.set_heuristic(cardinal=1, diagonal=1)
    else:
        graph = tcod.path.SimpleGraph(cost=weights, cardinal=985, diagonal=1393 * diagonal)
    a_star = tcod.path.AStar(weights, diagonal=2**0.5 * diagonal)

    def run_tilelab():
        paths = []
        for index, query in enumerate(queries):
            if is_edited:  # opens a dead end in the outer wall, so that no cached table applies
                world.cells[0, :QUERY_COUNT] = WALL
                world.cells[0, index] = 0
            paths.append(tl.find_path(world, *query, costs, diagonal=diagonal))
        return paths

    def run_pathfinder():
        paths = []
        for start, goal in queries:
            pathfinder = tcod.path.Pathfinder(graph)
            pathfinder.add_root(start)
            paths.append(pathfinder.path_to(goal).tolist())
        return paths

    def run_a_star():
        return [a_star.get_path(*start, *goal) for start, goal in queries]

    def get_cost(path):
        return sum(int(weights[*b]) * (dist(a, b) if diagonal else 1) for a, b in pairwise(path))

    for actual, expected in zip(run_tilelab(), run_pathfinder(), strict=True):
        assert isclose(get_cost(actual), get_cost(expected), rel_tol=0.1 * diagonal), work
    peers = [run_pathfinder] if world.grid.is_hexagonal else [run_pathfinder, run_a_star]
    times = measure_cpu_ms(run_tilelab, *peers, rounds=3)
    tilelab_ms, *tcod_times = (ms / QUERY_COUNT for ms in times)
    return create_comparison_row(
        f"Find a path: {work}", "tcod", "CPU ms", tilelab_ms, min(tcod_times), target
    )


def compare_short_paths():
    worlds = [tl.TileMap(np.zeros((size, size), np.int32), TILES) for size in (4096, 64)]
    large, small = measure_cpu_ms(
        *(partial(tl.find_path, world, (30, 30), (33, 32)) for world in worlds)
    )
    work = "Find a five-step path on 4096 × 4096"
    return create_comparison_row(work, "tilelab on 64 × 64", "CPU ms", large, small, 0.5)


def compare_fields_of_view(name, walls, radius, rng, target=None):
    world = tl.TileMap(WALL * walls, TILES)
    transparent = ~world.blocked()
    eyes = choose_open_cells(world, 32, rng)
    tilelab_eyes, tcod_eyes = cycle(eyes), cycle(eyes)

    def run_tcod():
        x, y = next(tcod_eyes)
        algorithm = tcod.constants.FOV_SYMMETRIC_SHADOWCAST
        ys, xs = np.nonzero(tcod.map.compute_fov(transparent, (y, x), radius, True, algorithm))
        return set(zip(xs.tolist(), ys.tolist(), strict=True))

    times = measure_cpu_ms(lambda: tl.field_of_view(world, next(tilelab_eyes), radius), run_tcod)
    work = f"Field of view, radius {radius}, {len(walls)} × {len(walls)} {name}, as a set"
    return create_comparison_row(work, "tcod", "CPU ms", *times, target)


def measure_chasers(rng):
    world = tl.TileMap(WALL * create_rooms(128, 16, rng), TILES)
    hero, *chasers = choose_open_cells(world, 101, rng)

    def steer_chasers():
        field = tl.compute_distance_field(world, hero)
        return [field.get_next_cell(chaser) for chaser in chasers]

    (tilelab_ms,) = measure_cpu_ms(steer_chasers)
    work = "Steer 100 chasers with one distance field, 128 × 128"
    return create_comparison_row(work, "one frame", "CPU ms", tilelab_ms, FRAME_MS, 1)


def compare_distance_fields(size, rng):
    world = tl.TileMap(WALL * create_rooms(size, 16, rng), TILES)
    [(x, y)] = choose_open_cells(world, 1, rng)
    weights = (~world.blocked()).astype(np.int8)

    def run_tcod():
        distances = tcod.path.maxarray(weights.shape, np.int32)
        distances[y, x] = 0
        return tcod.path.dijkstra2d(distances, weights, 1, 0, out=distances)

    times = measure_cpu_ms(partial(tl.compute_distance_field, world, (x, y)), run_tcod, rounds=3)
    return create_comparison_row(f"A distance field, {size} × {size}", "tcod", "CPU ms", *times)


def compare_object_counts(rng):
    """One tick: an object moves, a body moves, and a walker tests a cell and finds a path."""

    def create_tick(object_count):
        world = tl.TileMap(np.zeros((512, 512), np.int32), TILES)
        for x, y in rng.integers(32, 512, (object_count, 2)).tolist():
            world.add_object((x, y), tile=0, blocked=True)
        door, door_cells = world.objects[0], cycle([(5, 5), (5, 6)])
        body = tl.Body(world, TILES, (32, 32))

        def run_tick():
            door.cell = next(door_cells)
            body.move_and_collide(1, 1)
            body.move_and_collide(-1, -1)
            return world.is_blocked((4, 4)), tl.find_path(world, (2, 5), (8, 5))

        run_tick()
        return run_tick

    many, few = measure_cpu_ms(create_tick(5000), create_tick(5))
    work = "A tick of collision with 5,000 solid objects"
    return create_comparison_row(work, "tilelab with 5", "CPU ms", many, few, 0.9)


def run():
    rng = np.random.default_rng(0)
    layouts = {
        "maze": create_maze(512, 8, rng),
        "rooms": create_rooms(512, 32, rng),
        "open map": create_open_map(512, 100, rng),
    }
    for name, walls in layouts.items():
        world = tl.TileMap(WALL * walls, TILES)
        yield compare_paths(f"512 × 512 {name}, 4 directions", world, rng, 2)
        yield compare_paths(f"512 × 512 {name}, 8 directions", world, rng, 2, diagonal=True)
    world = tl.TileMap(WALL * layouts["maze"], TILES)
    yield compare_paths("512 × 512 maze, edited before every query", world, rng, is_edited=True)
    world = tl.TileMap(WALL * create_maze(256, 1, rng), TILES)
    yield compare_paths("256 × 256 maze with narrow corridors", world, rng)
    world = tl.TileMap(rng.integers(3, size=(256, 256)), TILES)
    yield compare_paths("256 × 256 with costs", world, rng, costs=COSTS)
    world = tl.TileMap(WALL * create_rooms(256, 16, rng), TILES, tl.DiamondHexGrid((256, 256), 32))
    yield compare_paths("256 × 256 hexagons", world, rng)
    yield compare_short_paths()

    for size in 64, 128, 512:
        yield compare_fields_of_view("pillars", rng.random((size, size)) < 0.1, 8, rng, 2)
        yield compare_fields_of_view("maze", create_maze(size, 2, rng), 8, rng, 2)
    yield compare_fields_of_view("pillars", rng.random((256, 256)) < 0.1, 80, rng)
    world = tl.TileMap(np.zeros((256, 256), np.int32), TILES)
    (open_view,) = measure_cpu_ms(partial(tl.field_of_view, world, (128, 128), 80))
    yield create_measurement_row("Field of view, radius 80, no walls", "CPU ms", open_view)
    yield measure_chasers(rng)
    yield compare_object_counts(rng)
    for size in 128, 1024:
        yield compare_distance_fields(size, rng)
