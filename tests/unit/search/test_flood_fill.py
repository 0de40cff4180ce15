import numpy as np
import pytest

import tilelab as tl
from tests.support.grid_factories import GRID_FACTORIES
from tilelab.search.flood_fill import find_connected_region


def search_breadth_first(grid, cells, start):
    reached = {start}
    queue = [start]
    for cell in queue:
        for x, y in grid.neighbours(cell):
            if (x, y) not in reached and cells[y, x] == cells[start[::-1]]:
                reached.add((x, y))
                queue.append((x, y))
    return reached


@pytest.mark.parametrize("create_grid", GRID_FACTORIES)
def test_region_equals_breadth_first_search(create_grid):
    rng = np.random.default_rng(6)
    for size in [(1, 1), (1, 9), (9, 1), (2, 2), (7, 6), (45, 40), (280, 6), (6, 280)]:
        grid = create_grid(size)
        for wall_ratio in (0, 0.2, 0.35, 0.42, 0.5):
            cells = (rng.random(size[::-1]) < wall_ratio).astype(np.int32)
            start = tuple(rng.integers(size).tolist())
            (rows, columns), mask = find_connected_region(grid, cells, start)
            actual = {(x + columns.start, y + rows.start) for y, x in np.argwhere(mask).tolist()}
            assert actual == search_breadth_first(grid, cells, start)


def test_small_region_of_large_map_examines_small_area():
    cells = np.zeros((4096, 4096), np.int32)
    cells[2000:2005, 3000:3010] = 6
    _, mask = find_connected_region(tl.SquareGrid((4096, 4096), 16), cells, (3002, 2002))
    assert mask.sum() == 50
    assert mask.size < 2000
