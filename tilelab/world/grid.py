"""The one interface behind square, oblique, hex and isometric maps.

A grid defines where each cell lies and which cells are adjacent. Drawing, picking, movement and
search use only this interface, so each of them is written once.
"""

from abc import ABC, abstractmethod
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from math import floor
from typing import Any, ClassVar, Literal

import numpy as np
from numpy.typing import NDArray

from .errors import TileLabError
from .geometry import Cell, Point, Rect, Size, validate_integers, validate_size
from .limits import check_cell_count
from .validation import require_type

type IntArray = NDArray[np.int64]
# Coordinates are integers, or arrays of integers to convert many cells at once.
type Coordinates = tuple[Any, Any]
type CellRange = tuple[range, range]  # columns, rows
# Tiled's names, and one more for the layout that Tiled lacks.
type Orientation = Literal[
    "orthogonal", "oblique", "isometric", "staggered", "hexagonal", "diamond-hexagonal"
]

DIAMOND_ORIENTATIONS = ("isometric", "diamond-hexagonal")


@dataclass(frozen=True)
class Grid(ABC):
    """The layout of a map's cells. A cell's *box* is its axis-aligned bounding box."""

    orientation: ClassVar[Orientation]

    size: Size  # in cells: (columns, rows)
    tile_size: Size  # in pixels; one integer means a square
    _: KW_ONLY
    # Extra pixels (left, top, right, bottom) around the map, for tall tiles. Negative ones crop.
    padding: tuple[int, int, int, int] = (0, 0, 0, 0)

    def __post_init__(self) -> None:
        padding = validate_integers(self.padding, "padding", "(left, top, right, bottom)")
        object.__setattr__(self, "padding", padding)
        object.__setattr__(self, "size", validate_size(self.size, "A grid's size"))
        object.__setattr__(self, "tile_size", validate_size(self.tile_size, "A grid's tile_size"))
        self._validate_parameters()
        if min(self.pixel_size) < 1:
            raise TileLabError(f"padding {padding} leaves no pixels of the map. Crop less.")
        check_cell_count(*self.size)

    # Each kind of grid defines these. Their pixel coordinates exclude the padding.

    @property
    @abstractmethod
    def directions(self) -> dict[str, Cell]:
        """The step to each neighbour in axial coordinates, by its direction on screen."""

    @property
    @abstractmethod
    def outline(self) -> list[Point]:
        """The corners of a cell, clockwise, in pixels from the top left of its box."""

    @abstractmethod
    def _get_cell_origin(self, x: Any, y: Any) -> Coordinates:
        """Return the top left of a cell's box."""

    @abstractmethod
    def _get_pixel_extent(self) -> Size:
        """Return the size of the whole map in pixels."""

    @abstractmethod
    def _get_cell_range(self, left: int, top: int, right: int, bottom: int) -> CellRange:
        """Return ranges that include every cell whose origin is within these inclusive bounds."""

    # A kind of grid may override these.

    def _validate_parameters(self) -> None:  # noqa: B027 - optional
        """Raise a TileLabError if a parameter that only this kind of grid has is invalid."""

    def to_axial(self, cell: Coordinates) -> Coordinates:
        """Convert a cell to coordinates in which a direction is the same step everywhere."""
        return cell

    def from_axial(self, axial: Coordinates) -> Coordinates:
        """The inverse of `to_axial`."""
        return axial

    def project(self, vector: tuple[float, float]) -> tuple[float, float]:
        """Convert a vector from Tiled's object coordinates, along the map's axes, to pixels."""
        return vector

    def unproject(self, vector: tuple[float, float]) -> tuple[float, float]:
        """The inverse of `project`."""
        return vector

    def get_draw_keys(self, origin: Coordinates) -> Coordinates:
        """Return (major, minor) sort keys that put one layer's cells in drawing order.

        They are linear functions of `origin`, the top left of a cell's box in pixels.
        """
        left, top = origin
        return top, left

    @cached_property
    def foot(self) -> Point:
        """The point in a cell's box at which a sprite's bottom centre is drawn."""
        width, height = self.cell_size
        return width // 2, height * 3 // 4

    @cached_property
    def tile_anchor(self) -> Point:
        """The point in a cell's box at which a tile's bottom left corner is drawn."""
        return 0, self.cell_size[1]

    # The rest follows from the above.

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.size[0] and 0 <= cell[1] < self.size[1]

    @property
    def is_hexagonal(self) -> bool:
        """Whether a cell has six neighbours."""
        return self.orientation in ("hexagonal", "diamond-hexagonal")

    @cached_property
    def cell_size(self) -> Size:
        """The size of a cell's box in pixels."""
        return max(x for x, _ in self.outline), max(y for _, y in self.outline)

    @cached_property
    def pixel_size(self) -> Size:
        """The size of the whole map in pixels, padding included."""
        width, height = self._get_pixel_extent()
        left, top, right, bottom = self.padding
        return left + width + right, top + height + bottom

    def cell_to_pixel(self, cell: Coordinates) -> Coordinates:
        """Return the top left of a cell's box, in world pixels."""
        x, y = self._get_cell_origin(*cell)
        return x + self.padding[0], y + self.padding[1]

    def pixel_to_cell(self, point: tuple[float, float]) -> Cell:
        """Return the cell that contains a world pixel. It may be off the map: use `in grid`."""
        pixel = floor(point[0]), floor(point[1])
        columns, rows = self._get_candidate_range((*pixel, 1, 1))
        candidates = ((x, y) for y in rows for x in columns)
        return next(cell for cell in candidates if self._contains_point(cell, pixel))

    def get_cell_mask(self, cell: Cell = (0, 0)) -> NDArray[np.bool_]:
        """Return a [row, column] mask of the pixels of a cell's box that belong to the cell."""
        left, top = self.cell_to_pixel(cell)
        width, height = self.cell_size
        ys, xs = np.indices((height, width), np.int64)
        return np.asarray(self._contains_point(cell, (left + xs, top + ys)))

    def centre(self, cell: Coordinates) -> Coordinates:
        """Return the centre of a cell's box, in world pixels."""
        x, y = self.cell_to_pixel(cell)
        return x + self.cell_size[0] // 2, y + self.cell_size[1] // 2

    def corners(self, cell: Cell) -> list[Point]:
        """Return a cell's outline in world pixels."""
        left, top = self.cell_to_pixel(cell)
        return [(left + x, top + y) for x, y in self.outline]

    def step(self, cell: Cell, direction: str) -> Cell:
        """Return the adjacent cell in a direction. It may be off the map."""
        if direction not in self.directions:
            raise TileLabError(
                f"This grid has no direction {direction!r}. Use {', '.join(self.directions)}."
            )
        q, r = self.to_axial(cell)
        dq, dr = self.directions[direction]
        return self.from_axial((q + dq, r + dr))

    def neighbours(self, cell: Cell) -> list[Cell]:
        """Return the cells of the map that share an edge with `cell`."""
        adjacent = (self.step(cell, direction) for direction in self.directions)
        return [neighbour for neighbour in adjacent if neighbour in self]

    def get_array_slices(self, rect: Rect) -> tuple[slice, slice]:
        """Return [rows, columns] slices that include every cell whose box overlaps `rect`."""
        columns, rows = self._get_candidate_range(rect)
        return _clamp_range(rows, self.size[1]), _clamp_range(columns, self.size[0])

    def cells_over(self, rect: Rect) -> tuple[IntArray, IntArray]:
        """Return the x and the y of each cell whose box overlaps `rect`, in drawing order."""
        rows, columns = self.get_array_slices(rect)
        row_numbers = np.arange(rows.start, rows.stop, dtype=np.int64)
        column_numbers = np.arange(columns.start, columns.stop, dtype=np.int64)
        xs = np.tile(column_numbers, len(row_numbers))
        ys = np.repeat(row_numbers, len(column_numbers))

        x, y, width, height = rect
        left, top = self.cell_to_pixel((xs, ys))
        overlapping = (x - self.cell_size[0] < left) & (left < x + width)
        overlapping &= (y - self.cell_size[1] < top) & (top < y + height)
        xs, ys = xs[overlapping], ys[overlapping]

        major, minor = self.get_draw_keys(self.cell_to_pixel((xs, ys)))
        order = np.lexsort((minor, major))
        return xs[order], ys[order]

    def _get_candidate_range(self, rect: Rect) -> CellRange:
        x, y, width, height = rect
        x, y = x - self.padding[0], y - self.padding[1]
        cell_width, cell_height = self.cell_size
        left, top = x - cell_width + 1, y - cell_height + 1
        return self._get_cell_range(left, top, x + width - 1, y + height - 1)

    def _contains_point(self, cell: Cell, point: Coordinates) -> Any:
        """The half-plane test for a convex polygon, on one pixel or on arrays of pixels."""
        corners = self.corners(cell)
        x, y = 2 * point[0] + 1, 2 * point[1] + 1  # the pixel's centre, in half pixels
        is_inside = True
        for (x0, y0), (x1, y1) in zip(corners, corners[1:] + corners[:1], strict=True):
            cross_product = (x1 - x0) * (y - 2 * y0) - (y1 - y0) * (x - 2 * x0)
            # A pixel whose centre is exactly on an edge belongs to the cell on its right.
            is_inside &= cross_product > 0 if y1 > y0 else cross_product >= 0
        return is_inside


validate_grid = require_type(Grid, "a grid, such as world.grid or SquareGrid(size, tile_size)")


def _clamp_range(indices: range, length: int) -> slice:
    start = min(max(indices.start, 0), length)
    return slice(start, min(max(indices.stop, start), length))
