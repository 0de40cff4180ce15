"""Accelerator: a search reads only an area around its ends, and numbers the cells of that area.

A cell is a *flat index*, counted down each column. A step is then one addition, and a cost is one
item of an array. In an area that is 3 cells high:

    0  3  6      up is -1, down is +1,
    1  4  7      left is -3, right is +3
    2  5  8

Blocked padding (#) surrounds the area, so no step needs a bounds check. Where the map continues,
the outer cells are the *boundary* (b). A search that visits one starts again on a larger area.
Here the map ends at the top and on the left. Padding and boundary are really two cells thick.

    # # # # # # #
    # . . . . b #
    # S . . G b #
    # b b b b b #
    # # # # # # #
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from math import inf, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..world.collision import Mask
from ..world.geometry import Cell
from ..world.grid import Grid
from .distance import CellPredicate, get_axial_length, get_diagonals, get_step_delta
from .movement_rules import MovementRules

# (offset to the flat index of the next cell, length, offsets to the two cells beside a diagonal)
type Move = tuple[int, float, tuple[int, int] | None]

PADDING = 2  # a diagonal step on a staggered grid moves two rows
INITIAL_MARGIN = 8
GROWTH_FACTOR = 4
BOUNDARY = 4  # in SearchArea.cell_kinds, where 0 to 3 are the parities of x and y


class AreaTooSmallError(Exception):
    """A search reached a side of its area beyond which the map continues."""


def search_growing_areas[T](
    search: Callable[[SearchArea], T],
    rules: MovementRules,
    start: Cell,
    goal: Cell,
    cell_limit: float = inf,
) -> T:
    """Return the result of `search` on the first area around `start` and `goal` that suffices.

    An area of `cell_limit` cells or more is replaced by the whole map.
    """
    for area in _iter_partial_areas(rules, start, goal, cell_limit):
        with suppress(AreaTooSmallError):
            return search(area)
    column_count, row_count = rules.world.size
    return search(SearchArea(rules, slice(0, row_count), slice(0, column_count)))


def _iter_partial_areas(
    rules: MovementRules, start: Cell, goal: Cell, cell_limit: float
) -> Iterator[SearchArea]:
    column_count, row_count = rules.world.size
    left, right = sorted((start[0], goal[0]))
    top, bottom = sorted((start[1], goal[1]))
    margin = INITIAL_MARGIN + (right - left + bottom - top) // GROWTH_FACTOR
    while True:
        columns = slice(max(left - margin, 0), min(right + margin + 1, column_count))
        rows = slice(max(top - margin, 0), min(bottom + margin + 1, row_count))
        cell_count = (columns.stop - columns.start) * (rows.stop - rows.start)
        next_cell_count = cell_count * GROWTH_FACTOR**2
        if cell_count >= cell_limit or next_cell_count >= column_count * row_count:
            return
        yield SearchArea(rules, rows, columns)
        margin *= GROWTH_FACTOR


class SearchArea:
    """A rectangle of cells with padding. Its arrays are indexed [x, y], or flat in that order."""

    def __init__(self, rules: MovementRules, rows: slice, columns: slice) -> None:
        self.rules = rules
        self.grid = rules.world.grid
        self.window = rows, columns
        self.left = columns.start - PADDING
        self.top = rows.start - PADDING
        self.width = columns.stop + PADDING - self.left
        self.height = rows.stop + PADDING - self.top

    def to_index(self, cell: Cell) -> int:
        index: int = (cell[0] - self.left) * self.height + cell[1] - self.top
        return index

    def to_cell(self, index: int) -> Cell:
        x, y = divmod(index, self.height)
        return x + self.left, y + self.top

    def to_cells(self, indices: Any) -> list[Cell]:
        xs, ys = np.divmod(np.asarray(indices, np.int64), self.height)
        return list(zip((xs + self.left).tolist(), (ys + self.top).tolist(), strict=True))

    def create_boundary_mask(self) -> Mask:
        """Return an array that is True where one step can reach a map cell outside the area."""
        rows, columns = self.window
        mask = np.zeros((self.width, self.height), np.bool_)
        mask[: 2 * PADDING] = columns.start > 0
        mask[-2 * PADDING :] |= columns.stop < self.grid.size[0]
        mask[:, : 2 * PADDING] |= rows.start > 0
        mask[:, -2 * PADDING :] |= rows.stop < self.grid.size[1]
        return mask

    def remove_padding(self, array: NDArray[Any]) -> NDArray[Any]:
        """Return a [row, column] view of the area's cells in `array`."""
        return array.reshape(self.width, self.height)[PADDING:-PADDING, PADDING:-PADDING].T

    @cached_property
    def step_costs(self) -> Any:
        """The cost of a step onto each flat index; infinite where none is possible."""
        rules = self.rules
        costs = np.full((self.width, self.height), inf, np.float64)
        cells = self.remove_padding(costs)
        cells[:] = 1
        for layer in rules.world.tile_layers if rules.costs else ():
            for tile, cost in (rules.costs or {}).items():
                cells[layer.cells[self.window] == tile] = cost
        flat_costs = costs.ravel().data  # a memoryview reads one number faster than an array
        if rules.is_blocked is not None:
            return _LazyCosts(self, flat_costs, rules.is_blocked)
        cells[rules.world._collision.get_mask(self.window)] = inf
        return flat_costs

    @cached_property
    def cell_kinds(self) -> bytes:
        """For each flat index, an index into `moves`, or BOUNDARY."""
        xs, ys = self._get_coordinates()
        kinds = (xs % 2 * 2).astype(np.uint8) + (ys % 2).astype(np.uint8)
        kinds[self.create_boundary_mask()] = BOUNDARY
        return kinds.tobytes()

    @property
    def moves(self) -> list[list[Move]]:
        return _list_moves(self.grid, self.height, self.rules.diagonal)

    def compute_heuristic(self, goal: Cell) -> Any:
        """Return an admissible estimate of the cost from each flat index to `goal`."""
        q, r = self.grid.to_axial(self._get_coordinates())
        goal_q, goal_r = self.grid.to_axial(goal)
        dq, dr = abs(goal_q - q), abs(goal_r - r)
        if self.rules.diagonal:  # the octile distance
            lengths = np.maximum(dq, dr) + (sqrt(2) - 1) * np.minimum(dq, dr)
        else:
            lengths = get_axial_length(self.grid, goal_q - q, goal_r - r)
        minimum_cost = min([1, *(self.rules.costs or {}).values()])
        return (lengths * float(minimum_cost)).ravel().data

    def _get_coordinates(self) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        xs = np.arange(self.left, self.left + self.width, dtype=np.int32)
        ys = np.arange(self.top, self.top + self.height, dtype=np.int32)
        return xs[:, np.newaxis], ys[np.newaxis, :]


def cuts_corner(step_costs: Any, index: int, sides: tuple[int, int]) -> bool:
    """Return True if either of the `sides` of a diagonal move from `index` is blocked."""
    first_cost: float = step_costs[index + sides[0]]
    second_cost: float = step_costs[index + sides[1]]
    return first_cost == inf or second_cost == inf


class _LazyCosts(dict[int, float]):
    """Step costs that call `is_blocked` only for the map cells that a search reaches."""

    def __init__(self, area: SearchArea, costs: Any, is_blocked: CellPredicate) -> None:
        self.to_cell = area.to_cell
        self.costs = costs
        self.is_blocked = is_blocked

    def __missing__(self, index: int) -> float:
        cost: float = self.costs[index]
        if cost < inf and self.is_blocked(self.to_cell(index)):
            cost = inf
        self[index] = cost
        return cost


@lru_cache(256)
def _list_moves(grid: Grid, height: int, diagonal: bool) -> list[list[Move]]:
    """Return the moves from a cell, for each parity of its x and y."""

    def get_offset(cell: Cell, *directions: str) -> int:
        dx, dy = get_step_delta(grid, cell, *directions)
        return dx * height + dy

    moves_by_parity = []
    for cell in (0, 0), (0, 1), (1, 0), (1, 1):
        moves: list[Move] = [
            (get_offset(cell, direction), 1.0, None) for direction in grid.directions
        ]
        for first, second in get_diagonals(grid) if diagonal else ():
            sides = get_offset(cell, first), get_offset(cell, second)
            moves.append((get_offset(cell, first, second), sqrt(2), sides))
        moves_by_parity.append(moves)
    return moves_by_parity
