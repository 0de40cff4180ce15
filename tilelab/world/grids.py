"""The kinds of grid, laid out as in Tiled: square, oblique, diamond and staggered."""

from dataclasses import dataclass, field
from functools import cached_property
from math import ceil, floor
from numbers import Integral
from typing import Any, ClassVar, Literal, NamedTuple

from .errors import TileLabError
from .geometry import Cell, Point, Size, validate_integers
from .grid import CellRange, Coordinates, Grid, Orientation

type RenderOrder = Literal["right-down", "right-up", "left-down", "left-up"]

RENDER_ORDERS: tuple[RenderOrder, ...] = ("right-down", "right-up", "left-down", "left-up")
SQUARE = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}
ISO = {"up-right": (0, -1), "down-right": (1, 0), "down-left": (0, 1), "up-left": (-1, 0)}
FLAT_HEX = {
    "up": (0, -1),
    "up-right": (1, -1),
    "down-right": (1, 0),
    "down": (0, 1),
    "down-left": (-1, 1),
    "up-left": (-1, 0),
}
POINTY_HEX = {
    "up-right": (1, -1),
    "right": (1, 0),
    "down-right": (0, 1),
    "down-left": (-1, 1),
    "left": (-1, 0),
    "up-left": (0, -1),
}


class HexMetrics(NamedTuple):
    """The dimensions of a flat-topped hexagon. With a side of 0 it is a diamond."""

    edge: int  # the width of a slanted edge
    side: int  # the width of the flat top
    half: int  # half the height

    @classmethod
    def from_tile_size(cls, length: int, breadth: int, side: int) -> HexMetrics:
        """Fit a hexagon in a tile. `length` is the tile's size parallel to the flat side."""
        if not isinstance(side, Integral) or not 0 <= side <= length or min(length, breadth) < 2:
            raise TileLabError(
                f"No cell with side={side!r} fits a tile of {length} by {breadth} pixels. "
                f"Use a tile_size of at least 2 × 2 and an integer side from 0 to {length}."
            )
        return cls((length - int(side)) // 2, int(side), breadth // 2)

    @property
    def pitch(self) -> int:
        """The distance in pixels from one column to the next."""
        return self.edge + self.side

    @property
    def outline(self) -> list[Point]:
        edge, half, pitch = self.edge, self.half, self.pitch
        top = [(0, half), (edge, 0), (pitch, 0), (pitch + edge, half)]
        return list(dict.fromkeys([*top, (pitch, 2 * half), (edge, 2 * half)]))


@dataclass(frozen=True)
class SquareGrid(Grid):
    """Rows and columns.

    >>> SquareGrid((25, 16), 16).cell_to_pixel((3, 4))
    (48, 64)
    """

    orientation: ClassVar[Orientation] = "orthogonal"

    order: RenderOrder = "right-down"

    def _validate_parameters(self) -> None:
        if self.order not in RENDER_ORDERS:
            raise TileLabError(f"order must be one of {RENDER_ORDERS}, got {self.order!r:.40}.")

    @property
    def directions(self) -> dict[str, Cell]:
        return SQUARE

    @cached_property
    def outline(self) -> list[Point]:
        width, height = self.tile_size
        return [(0, 0), (width, 0), (width, height), (0, height)]

    @cached_property
    def foot(self) -> Point:
        return self.tile_size[0] // 2, self.tile_size[1]

    def _get_cell_origin(self, x: Any, y: Any) -> Coordinates:
        return x * self.tile_size[0], y * self.tile_size[1]

    def _get_pixel_extent(self) -> Size:
        return self._get_cell_origin(*self.size)

    def _get_cell_range(self, left: int, top: int, right: int, bottom: int) -> CellRange:
        return _get_multiples(left, right, self.tile_size[0]), _get_multiples(
            top, bottom, self.tile_size[1]
        )

    def get_draw_keys(self, origin: Coordinates) -> Coordinates:
        x, y = origin
        return -y if "up" in self.order else y, -x if "left" in self.order else x


@dataclass(frozen=True)
class ObliqueGrid(SquareGrid):
    """Sheared rows and columns: each row is `skew[0]` pixels right of the previous one, and each
    column `skew[1]` pixels below the previous one. Cells are parallelograms; tiles are not sheared.

    >>> ObliqueGrid((8, 8), 16, skew=(4, 0)).cell_to_pixel((3, 4))
    (64, 64)
    """

    orientation: ClassVar[Orientation] = "oblique"

    skew: Point = field(default=(0, 0), kw_only=True)

    def _validate_parameters(self) -> None:
        super()._validate_parameters()
        object.__setattr__(self, "skew", validate_integers(self.skew, "skew"))
        if self._cell_area <= 0:
            raise TileLabError(
                f"skew={self.skew} collapses or mirrors cells of {self.tile_size} pixels. "
                "The product of the two skews must be less than the tile's width times its height."
            )

    @cached_property
    def outline(self) -> list[Point]:
        corners = [self._shear(x, y) for x, y in ((0, 0), (1, 0), (1, 1), (0, 1))]
        left, top = min(self.skew[0], 0), min(self.skew[1], 0)
        return [(x - left, y - top) for x, y in corners]

    @cached_property
    def tile_anchor(self) -> Point:
        return self.outline[3]

    @cached_property
    def foot(self) -> Point:
        left, bottom = self.tile_anchor
        return left + self.tile_size[0] // 2, bottom

    def project(self, vector: tuple[float, float]) -> tuple[float, float]:
        return self._shear(vector[0] / self.tile_size[0], vector[1] / self.tile_size[1])

    def unproject(self, vector: tuple[float, float]) -> tuple[float, float]:
        x, y = self._unshear(*vector)
        return x * self.tile_size[0], y * self.tile_size[1]

    def get_draw_keys(self, origin: Coordinates) -> Coordinates:
        return super().get_draw_keys(self._unshear_scaled(*origin))

    @property
    def _cell_area(self) -> int:
        return self.tile_size[0] * self.tile_size[1] - self.skew[0] * self.skew[1]

    def _shear(self, x: Any, y: Any) -> Coordinates:
        """Convert a vector from cells to pixels."""
        (width, height), (skew_x, skew_y) = self.tile_size, self.skew
        return x * width + y * skew_x, y * height + x * skew_y

    def _unshear(self, x: float, y: float) -> tuple[float, float]:
        """The inverse of `_shear`, by Cramer's rule."""
        scaled_x, scaled_y = self._unshear_scaled(x, y)
        return scaled_x / self._cell_area, scaled_y / self._cell_area

    def _unshear_scaled(self, x: Any, y: Any) -> Coordinates:
        """Return `_unshear` times a cell's area, which keeps integers exact."""
        (width, height), (skew_x, skew_y) = self.tile_size, self.skew
        return x * height - y * skew_x, y * width - x * skew_y

    def _get_cell_origin(self, x: Any, y: Any) -> Coordinates:
        left, top = self._shear(x, y)
        # With a negative skew, the last row is the leftmost, or the last column the topmost.
        left = left - min(self.skew[0], 0) * (self.size[1] - 1)
        top = top - min(self.skew[1], 0) * (self.size[0] - 1)
        return left, top

    def _get_pixel_extent(self) -> Size:
        (columns, rows), (width, height) = self.size, self.tile_size
        skew_x, skew_y = self.skew
        return columns * width + rows * abs(skew_x), rows * height + columns * abs(skew_y)

    def _get_cell_range(self, left: int, top: int, right: int, bottom: int) -> CellRange:
        x0, y0 = self._get_cell_origin(0, 0)
        corners = [self._unshear(x - x0, y - y0) for x in (left, right) for y in (top, bottom)]
        xs, ys = zip(*corners, strict=True)
        return range(ceil(min(xs)), floor(max(xs)) + 1), range(ceil(min(ys)), floor(max(ys)) + 1)


@dataclass(frozen=True)
class IsoGrid(Grid):
    """A diamond of diamonds: x runs down to the right, and y down to the left.

    >>> IsoGrid((8, 8), (40, 22)).cell_to_pixel((3, 4))
    (120, 77)
    """

    orientation: ClassVar[Orientation] = "isometric"

    side: int = field(default=0, init=False, repr=False)

    def _validate_parameters(self) -> None:
        HexMetrics.from_tile_size(*self.tile_size, self.side)

    @cached_property
    def hexagon(self) -> HexMetrics:
        return HexMetrics.from_tile_size(*self.tile_size, self.side)

    @property
    def directions(self) -> dict[str, Cell]:
        return ISO

    @cached_property
    def stride(self) -> Size:
        """Twice the pixel distance between diagonal neighbours, so that odd sizes stay integers."""
        return (2 * self.hexagon.pitch, 2 * self.hexagon.half) if self.side else self.tile_size

    @cached_property
    def outline(self) -> list[Point]:
        if self.side:
            return self.hexagon.outline
        width, height = self.tile_size
        return [(0, height // 2), (width // 2, 0), (width, height // 2), (width // 2, height)]

    def corners(self, cell: Cell) -> list[Point]:
        if self.side:
            return super().corners(cell)
        # Corners come from one lattice, so neighbours share them despite rounding.
        column, row = cell[0] - cell[1] + self.size[1] - 1, cell[0] + cell[1]
        steps = (0, 1), (1, 0), (2, 1), (1, 2)
        points = (self._get_lattice_point(column + i, row + j) for i, j in steps)
        return [(x + self.padding[0], y + self.padding[1]) for x, y in points]

    def project(self, vector: tuple[float, float]) -> tuple[float, float]:
        # Tiled measures both axes in tile heights.
        x, y = vector[0] / self.tile_size[1], vector[1] / self.tile_size[1]
        return (x - y) * self.stride[0] / 2, (x + y) * self.stride[1] / 2

    def unproject(self, vector: tuple[float, float]) -> tuple[float, float]:
        x, y = vector[0] / self.stride[0], vector[1] / self.stride[1]
        return (y + x) * self.tile_size[1], (y - x) * self.tile_size[1]

    def _get_lattice_point(self, column: Any, row: Any) -> Coordinates:
        return column * self.stride[0] // 2, row * self.stride[1] // 2

    def _get_cell_origin(self, x: Any, y: Any) -> Coordinates:
        return self._get_lattice_point(x - y + self.size[1] - 1, x + y)

    def _get_pixel_extent(self) -> Size:
        width, height = self._get_lattice_point(sum(self.size), sum(self.size))
        return width - self.side, height

    def _get_cell_range(self, left: int, top: int, right: int, bottom: int) -> CellRange:
        # In half pixels, find the ranges of x - y and of x + y, and then solve for x and y.
        origin = (self.size[1] - 1) * self.stride[0]
        differences = _get_multiples(2 * left - origin, 2 * right + 1 - origin, self.stride[0])
        sums = _get_multiples(2 * top, 2 * bottom + 1, self.stride[1])
        return (
            _get_multiples(sums.start + differences.start, sums.stop + differences.stop - 2, 2),
            _get_multiples(sums.start - differences.stop + 1, sums.stop - 1 - differences.start, 2),
        )


@dataclass(frozen=True)
class DiamondHexGrid(IsoGrid):
    """The same diamond, made of flat-topped hexagons.

    >>> DiamondHexGrid((8, 8), 32, side=16).cell_to_pixel((3, 4))
    (144, 112)
    """

    orientation: ClassVar[Orientation] = "diamond-hexagonal"

    side: int = 16

    @property
    def directions(self) -> dict[str, Cell]:
        return FLAT_HEX

    def to_axial(self, cell: Coordinates) -> Coordinates:
        return cell[0] - cell[1], cell[1]

    def from_axial(self, axial: Coordinates) -> Coordinates:
        return axial[0] + axial[1], axial[1]


@dataclass(frozen=True)
class HexGrid(Grid):
    """A rectangle of hexagons, with every other column (axis "x") or row (axis "y") shifted.

    Axis "y" is the transpose of axis "x", so the code names coordinates major (along the stagger
    axis) and minor.

    >>> HexGrid((5, 4), (60, 30), side=20, axis="x", index="odd").cell_to_pixel((3, 2))
    (120, 75)
    """

    orientation: ClassVar[Orientation] = "hexagonal"

    side: int = 16
    axis: Literal["x", "y"] = "x"
    index: Literal["odd", "even"] = "odd"  # which columns or rows are shifted

    def _validate_parameters(self) -> None:
        if self.axis not in ("x", "y") or self.index not in ("odd", "even"):
            raise TileLabError(
                f'axis must be "x" or "y" and index "odd" or "even", '
                f"got {self.axis!r} and {self.index!r}."
            )

    @cached_property
    def hexagon(self) -> HexMetrics:
        return HexMetrics.from_tile_size(*self._swap_axes(*self.tile_size), self.side)

    @property
    def directions(self) -> dict[str, Cell]:
        return FLAT_HEX if self.axis == "x" else POINTY_HEX

    @cached_property
    def outline(self) -> list[Point]:
        corners = self.hexagon.outline
        return corners if self.axis == "x" else [(y, x) for x, y in reversed(corners)]

    def to_axial(self, cell: Coordinates) -> Coordinates:
        major, minor = self._swap_axes(*cell)
        return self._swap_axes(major, minor - (major + (self.index == "even")) // 2)

    def from_axial(self, axial: Coordinates) -> Coordinates:
        major, minor = self._swap_axes(*axial)
        return self._swap_axes(major, minor + (major + (self.index == "even")) // 2)

    def _swap_axes[T](self, a: T, b: T) -> tuple[T, T]:
        """Convert (x, y) to (major, minor), or back."""
        return (a, b) if self.axis == "x" else (b, a)

    def _get_cell_origin(self, x: Any, y: Any) -> Coordinates:
        major, minor = self._swap_axes(x, y)
        shifted = (major + (self.index == "even")) % 2
        return self._swap_axes(
            major * self.hexagon.pitch, (2 * minor + shifted) * self.hexagon.half
        )

    def _get_pixel_extent(self) -> Size:
        major, minor = self._swap_axes(*self.size)
        edge, _, half = self.hexagon
        has_shifted_cells = major > 1 or self.index == "even"
        minor_length = (2 * minor + has_shifted_cells) * half
        return self._swap_axes(major * self.hexagon.pitch + edge, minor_length)

    def _get_cell_range(self, left: int, top: int, right: int, bottom: int) -> CellRange:
        major, (first, last) = self._swap_axes((left, right), (top, bottom))
        half = self.hexagon.half
        major_range = _get_multiples(*major, self.hexagon.pitch)
        return self._swap_axes(major_range, _get_multiples(first - half, last, 2 * half))


@dataclass(frozen=True)
class StaggeredIsoGrid(HexGrid):
    """A rectangle of diamonds: hexagons with a side of 0, so only four neighbours are left.

    >>> StaggeredIsoGrid((8, 8), (40, 22)).cell_to_pixel((2, 3))
    (100, 33)
    """

    orientation: ClassVar[Orientation] = "staggered"

    side: int = field(default=0, init=False, repr=False)
    axis: Literal["x", "y"] = "y"

    @property
    def directions(self) -> dict[str, Cell]:
        return ISO

    def to_axial(self, cell: Coordinates) -> Coordinates:
        q, r = super().to_axial(cell)
        return (q + r, r) if self.axis == "x" else (q + r, -q)

    def from_axial(self, axial: Coordinates) -> Coordinates:
        u, v = axial
        return super().from_axial((u - v, v) if self.axis == "x" else (-v, u + v))


def _get_multiples(low: int, high: int, step: int) -> range:
    """Return each n for which low <= n * step <= high."""
    return range(-(-low // step), high // step + 1)
