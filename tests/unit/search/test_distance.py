from itertools import pairwise

import numpy as np
import pytest

import tilelab as tl
from tests.support.factories import (
    GRID_FACTORIES,
    choose_cell,
    create_random_map,
    list_cells,
    parse_plan,
)


@pytest.mark.parametrize("grid_name", GRID_FACTORIES)
def test_distance_ranges_and_rings_count_steps_on_an_open_map(grid_name):
    rng = np.random.default_rng(0)
    for radius in range(12):
        world = create_random_map(grid_name, rng, wall_fraction=0)
        grid, start, cells = world.grid, choose_cell(world, rng), list_cells(world)
        steps = tl.reachable(world, start)
        assert {cell: tl.distance(grid, start, cell) for cell in cells} == steps
        assert tl.within(grid, start, radius) == [cell for cell in cells if steps[cell] <= radius]
        assert tl.ring(grid, start, radius) == [cell for cell in cells if steps[cell] == radius]


@pytest.mark.parametrize("grid_name", GRID_FACTORIES)
def test_neighbours_have_a_straight_distance_of_1(grid_name):
    grid = GRID_FACTORIES[grid_name]((5, 5))
    for cell in (0, 0), (-7, 4), (2, -3), (31, 15):
        neighbours = [grid.step(cell, direction) for direction in grid.directions]
        assert {tl.straight_distance(grid, cell, neighbour) for neighbour in neighbours} == {1}


@pytest.mark.parametrize("grid_name", GRID_FACTORIES)
def test_line_is_a_shortest_path_through_cells_that_the_segment_touches(grid_name):
    rng = np.random.default_rng(0)
    for _ in range(40):
        world = create_random_map(grid_name, rng)
        grid, start, end = world.grid, choose_cell(world, rng), choose_cell(world, rng)
        cells = tl.line(grid, start, end)
        assert (cells[0], cells[-1], len(cells) - 1) == (start, end, tl.distance(grid, start, end))
        assert all(b in grid.neighbours(a) for a, b in pairwise(cells))
        (x0, y0), (x1, y1) = grid.centre(start), grid.centre(end)
        for cell in cells:
            sides = [(x - x0) * (y1 - y0) - (y - y0) * (x1 - x0) for x, y in grid.corners(cell)]
            assert min(sides) <= 0 <= max(sides)


@pytest.mark.parametrize(("function", "argument"), [(tl.distance, (1, 0)), (tl.ring, 1)])
def test_map_in_place_of_a_grid_raises(function, argument):
    with pytest.raises(tl.TileLabError, match="world.grid"):
        function(parse_plan("..."), (0, 0), argument)
