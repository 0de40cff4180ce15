import numpy as np
import pytest

import tilelab as tl
from tests.support.factories import (
    GRID_FACTORIES,
    WALL,
    choose_cell,
    create_random_map,
    create_tileset,
    list_cells,
    parse_plan,
)


def trace_field_of_view(world, eye, radius):
    """The oracle: `can_see` for each cell, then the walls and room corners beside the floor."""
    grid = world.grid
    nearby = tl.within(grid, eye, 2 * radius)
    circle = {cell for cell in nearby if tl.straight_distance(grid, eye, cell) < radius + 0.5}
    walls = {cell for cell in circle - {eye} if world.is_blocked(cell)}
    floor = {cell for cell in circle - walls if tl.can_see(world, eye, cell)}
    visible = floor | {wall for wall in walls if floor & set(grid.neighbours(wall))}
    for cell in () if grid.is_hexagonal else floor:
        sides = walls & set(grid.neighbours(cell))
        visible |= {wall for wall in walls if len(sides & set(grid.neighbours(wall))) == 2}
    return visible


@pytest.mark.parametrize("grid_name", GRID_FACTORIES)
def test_field_of_view_equals_line_by_line_tracing(grid_name):
    rng = np.random.default_rng(0)
    for wall_fraction in [0.05, 0.15, 0.4] * 6:
        world = create_random_map(grid_name, rng, 14, wall_fraction)
        eye, radius = choose_cell(world, rng), int(rng.integers(14))
        expected = trace_field_of_view(world, eye, radius)
        assert tl.field_of_view(world, eye, radius) == expected
        is_opaque = {cell: world.is_blocked(cell) for cell in list_cells(world)}.__getitem__
        world.cells[:] = 0
        assert tl.field_of_view(world, eye, radius, is_opaque) == expected


@pytest.mark.parametrize("grid_name", GRID_FACTORIES)
@pytest.mark.parametrize("eye", [(0, 1), (70, 65), (139, 126)])
def test_field_of_view_on_a_large_map_equals_line_by_line_tracing(grid_name, eye):
    cells = WALL * (np.random.default_rng(2).random((130, 140)) < 0.1)
    world = tl.TileMap(cells, create_tileset(), GRID_FACTORIES[grid_name]((140, 130)))
    for radius in 0, 5, 13:
        assert tl.field_of_view(world, eye, radius) == trace_field_of_view(world, eye, radius)


@pytest.mark.parametrize("grid_name", GRID_FACTORIES)
def test_sight_is_mutual_and_implies_a_straight_path(grid_name):
    rng = np.random.default_rng(1)
    for _ in range(20):
        world = create_random_map(grid_name, rng)
        a, b = choose_cell(world, rng), choose_cell(world, rng)
        world[a] = world[b] = 0
        is_visible = tl.can_see(world, a, b)
        assert (b in tl.field_of_view(world, a, 99)) == is_visible
        assert (a in tl.field_of_view(world, b, 99)) == is_visible
        if is_visible:
            assert len(tl.find_path(world, a, b)) - 1 == tl.distance(world.grid, a, b)


@pytest.mark.parametrize("grid_name", GRID_FACTORIES)
def test_open_map_is_entirely_visible(grid_name):
    world = tl.TileMap(None, create_tileset(), GRID_FACTORIES[grid_name]((9, 9)))
    assert tl.field_of_view(world, (0, 0), 10**9) == set(list_cells(world))


@pytest.mark.parametrize(
    ("plan", "eye"), [("##### #...# #...# #####", (1, 2)), ("####### ....... #######", (0, 1))]
)
def test_walls_of_a_room_or_corridor_are_all_visible(plan, eye):
    world = parse_plan(plan)
    assert tl.field_of_view(world, eye, 9) == set(list_cells(world))


def test_sight_does_not_pass_between_diagonal_walls():
    world = parse_plan(".# #.")
    assert not tl.can_see(world, (0, 0), (1, 1))
    assert (1, 1) not in tl.field_of_view(world, (0, 0), 5)
    assert tl.can_see(world, (0, 0), (1, 1), is_opaque=lambda cell: False)


def test_field_of_view_follows_direct_writes():
    world = parse_plan("....")
    assert len(tl.field_of_view(world, (0, 0), 5)) == 4
    world.cells[0, 1] = WALL
    assert len(tl.field_of_view(world, (0, 0), 5)) == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [([(0, 0), -1], "radius"), ([(3, 0), 1], "eye"), ([(0, 0), 1, {3}], "is_opaque")],
)
def test_invalid_argument_raises_with_its_name(arguments, message):
    with pytest.raises(tl.TileLabError, match=message):
        tl.field_of_view(parse_plan("..."), *arguments)
