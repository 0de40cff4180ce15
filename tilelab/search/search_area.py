"""The part of a map that a search reads, as flat arrays in which a step is one addition."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import inf, sqrt
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..world.base_map import validate_map
from ..world.collision import Mask
from ..world.errors import TileLabError
from ..world.geometry import Cell
from ..world.grid import Grid
from ..world.tilemap import TileMap
from ..world.validation import validate_bool, validate_mapping, validate_predicate
from .distance import CellPredicate, get_axial_length, get_diagonals, is_staggered

type Costs = Mapping[int, float]  # by tile id, the cost of a step onto it
# (offset to the flat index of the next cell, length, offsets to the two cells beside a diagonal)
type Move = tuple[int, float, tuple[int, int] | None]

# Blocked cells around an area, so that no step needs a bounds check. A diagonal step on a
# staggered grid moves two rows.
PADDING = 2
INITIAL_MARGIN = 8
GROWTH_FACTOR = 4
# Below this many cells, building the tables of jump point search takes longer than A* does.
MIN_JUMP_CELLS = 80 * 80
# Up to this many, those tables cover the whole map, so that all searches can share them.
MAX_SHARED_CELLS = 1024 * 1024
BOUNDARY = 4  # in SearchArea.cell_kinds, where 0 to 3 are the parities of x and y


class AreaTooSmallError(Exception):
    """A search reached a side of its area beyond which the map continues."""


@dataclass
class MovementRules:
    """The validated arguments that every search shares."""

    world: TileMap
    costs: Costs | None
    is_blocked: CellPredicate | None
    diagonal: bool

    def __post_init__(self) -> None:
        validate_map(self.world, "world")
        validate_predicate(self.is_blocked, "is_blocked")
        if validate_bool(self.diagonal, "diagonal") and self.world.grid.is_hexagonal:
            raise TileLabError("diagonal=True needs cells with four sides. Hexagons have six.")
        costs = {} if self.costs is None else validate_mapping(self.costs, "costs")
        for tile, cost in costs.items():
            if not hasattr(tile, "__index__") or not isinstance(cost, Real) or not float(cost) > 0:
                raise TileLabError(
                    "costs must map integer tile ids to numbers greater than 0, "
                    f"got {tile!r}: {cost!r}."
                )

    @property
    def is_uniform_lattice(self) -> bool:
        """Whether jump point search applies."""
        grid = self.world.grid
        is_square_lattice = not grid.is_hexagonal and not is_staggered(grid)
        return is_square_lattice and not self.costs and self.is_blocked is None

    def iter_areas(
        self, first: Cell, second: Cell, is_jump_search: bool = False
    ) -> Iterator[SearchArea]:
        """Yield growing areas around two cells, up to the whole map.

        A search retries on the next when it reaches the boundary of one, so its cost follows the
        part of the map that it explores.
        """
        columns, rows = self.world.size
        (left, right), (top, bottom) = map(sorted, zip(first, second, strict=True))
        margin = INITIAL_MARGIN + (right - left + bottom - top) // GROWTH_FACTOR
        while True:
            xs = slice(max(left - margin, 0), min(right + margin + 1, columns))
            ys = slice(max(top - margin, 0), min(bottom + margin + 1, rows))
            cell_count = (xs.stop - xs.start) * (ys.stop - ys.start)
            if cell_count * GROWTH_FACTOR**2 >= columns * rows:
                break
            if (
                is_jump_search
                and cell_count >= MIN_JUMP_CELLS
                and columns * rows <= MAX_SHARED_CELLS
            ):
                break
            yield SearchArea(self, ys, xs)
            margin *= GROWTH_FACTOR
        yield SearchArea(self, slice(0, rows), slice(0, columns))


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
        cells[rules.world.collision.get_mask(self.window)] = inf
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
        x, y = cell
        for direction in directions:
            x, y = grid.step((x, y), direction)
        return (x - cell[0]) * height + y - cell[1]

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
