"""Lesson 19's distances, lines, ranges and rings, on any grid. Walls play no part here.

Each function converts cells to axial coordinates (q, r), in which a direction is the same step
everywhere, computes there, and converts the result back.
"""

import operator
from collections.abc import Callable
from math import sqrt
from typing import Any

import numpy as np

from ..world.geometry import Cell, validate_point
from ..world.grid import Grid, validate_grid
from ..world.validation import validate_integer

type CellPredicate = Callable[[Cell], bool]


def get_axial_length(grid: Grid, q: Any, r: Any) -> Any:
    """Return the number of steps in an axial vector, given as integers or as arrays."""
    if grid.is_hexagonal:  # a step changes two of the three cube coordinates
        return (abs(q) + abs(r) + abs(q + r)) // 2
    return abs(q) + abs(r)


def get_squared_length(grid: Grid, q: Any, r: Any) -> Any:
    """Return the squared Euclidean length of an axial vector, given as integers or as arrays."""
    if grid.is_hexagonal:  # the law of cosines, for axes that are 60 degrees apart
        return q * q + r * r + q * r
    return q * q + r * r


def distance(grid: Grid, start: Cell, end: Cell) -> int:
    """Return the number of steps between two cells: the Manhattan distance, on squares.

    >>> from tilelab import HexGrid, SquareGrid
    >>> [distance(kind((9, 9), 32), (0, 0), (4, 2)) for kind in (SquareGrid, HexGrid)]
    [6, 4]
    """
    return int(get_axial_length(grid, *_get_axial_delta(grid, start, end)))


def straight_distance(grid: Grid, start: Cell, end: Cell) -> float:
    """Return the Euclidean distance between two cells, with neighbours 1 apart.

    >>> from tilelab import SquareGrid
    >>> straight_distance(SquareGrid((9, 9), 16), (0, 0), (3, 4))
    5.0
    """
    return sqrt(get_squared_length(grid, *_get_axial_delta(grid, start, end)))


def line(grid: Grid, start: Cell, end: Cell) -> list[Cell]:
    """Return the straightest shortest path from `start` to `end`, both included.

    This is Bresenham's algorithm without diagonal steps. Between two equally close cells it
    prefers one on the map, and then always the same side, so the reverse line may differ.

    >>> from tilelab import SquareGrid
    >>> line(SquareGrid((9, 9), 16), (0, 0), (4, 1))
    [(0, 0), (1, 0), (2, 0), (2, 1), (3, 1), (4, 1)]
    """
    delta_q, delta_r = _get_axial_delta(grid, start, end)
    length = get_axial_length(grid, delta_q, delta_r)
    # The one or two steps that approach `end`. A cross product gives the error that each adds.
    steps = [
        (dq, dr, dq * delta_r - dr * delta_q)
        for dq, dr in grid.directions.values()
        if get_axial_length(grid, delta_q - dq, delta_r - dr) < length
    ]
    cells = [validate_point(start, "start")]
    error = 0
    for _ in range(length):
        q, r = grid.to_axial(cells[-1])
        candidates = []
        for dq, dr, step_error in steps:
            cell = grid.from_axial((q + dq, r + dr))
            new_error = error + step_error
            # Tuples compare from the left: the least error, then on the map, then a fixed side.
            candidates.append((abs(new_error), cell not in grid, new_error, cell))
        _, _, error, cell = min(candidates)
        cells.append(cell)
    return cells


def within(grid: Grid, centre: Cell, radius: int) -> list[Cell]:
    """Return the cells of the map that are at most `radius` steps from `centre`, row by row.

    >>> from tilelab import SquareGrid
    >>> within(SquareGrid((9, 9), 16), (0, 0), 1)
    [(0, 0), (1, 0), (0, 1)]
    """
    return _list_cells_by_distance(grid, centre, radius, operator.le)


def ring(grid: Grid, centre: Cell, radius: int) -> list[Cell]:
    """Return the cells of the map that are exactly `radius` steps from `centre`, row by row.

    >>> from tilelab import HexGrid
    >>> [len(ring(HexGrid((9, 9), 32), (4, 4), radius)) for radius in range(4)]
    [1, 6, 12, 18]
    """
    return _list_cells_by_distance(grid, centre, radius, operator.eq)


def get_diagonals(grid: Grid) -> list[tuple[str, str]]:
    """Return the two directions that make up each diagonal step. Hexagons have none."""
    if grid.is_hexagonal:
        return []
    names = list(grid.directions)  # clockwise
    return list(zip(names, names[1:] + names[:1], strict=True))


def get_step_delta(grid: Grid, cell: Cell, *directions: str) -> Cell:
    """Return the (dx, dy) from `cell` after one step in each of `directions`."""
    x, y = cell
    for direction in directions:
        x, y = grid.step((x, y), direction)
    return x - cell[0], y - cell[1]


def is_staggered(grid: Grid) -> bool:
    """Return True if the offsets to a cell's neighbours depend on its row or column's parity."""
    return grid.orientation in ("staggered", "hexagonal")


def _get_axial_delta(grid: Grid, start: Cell, end: Cell) -> Cell:
    validate_grid(grid, "grid")
    start_q, start_r = grid.to_axial(validate_point(start, "start"))
    end_q, end_r = grid.to_axial(validate_point(end, "end"))
    return end_q - start_q, end_r - start_r


def _list_cells_by_distance(
    grid: Grid, centre: Cell, radius: int, compare: Callable[[Any, int], Any]
) -> list[Cell]:
    """Return the cells within `radius` for which `compare(distance, radius)` is true."""
    columns, rows = validate_grid(grid, "grid").size
    x, y = validate_point(centre, "centre")
    radius = validate_integer(radius, "radius")
    # No step changes x or y by more than 1.
    xs, ys = np.meshgrid(
        np.array(range(max(x - radius, 0), min(x + radius + 1, columns)), np.int64),
        np.array(range(max(y - radius, 0), min(y + radius + 1, rows)), np.int64),
    )
    if not xs.size:
        return []
    qs, rs = grid.to_axial((xs, ys))
    centre_q, centre_r = grid.to_axial((x, y))
    is_selected = compare(get_axial_length(grid, qs - centre_q, rs - centre_r), radius)
    return list(zip(xs[is_selected].tolist(), ys[is_selected].tolist(), strict=True))
