"""The layers of a map. Object layers are in objects.py."""

from collections.abc import Sized
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import TileLabError
from .geometry import (
    Cell,
    FloatPoint,
    Point,
    Size,
    validate_cell,
    validate_float_point,
    validate_point,
)
from .grid import Orientation
from .limits import check_cell_count
from .picture import Colour, Picture, as_picture, validate_colour
from .validation import (
    Validated,
    Validator,
    allow_none,
    reject_property_names,
    require_choice,
    validate_bool,
    validate_dict,
    validate_opacity,
    validate_string,
)

EMPTY = -1
MAX_TILE = 2**31 - 1
WHITE = Colour(255, 255, 255)
# The bits of TileLayer.flips. On hexagonal maps, FLIP_DIAGONAL is a rotation by 60 degrees.
FLIP_X, FLIP_Y, FLIP_DIAGONAL, ROTATE_120 = 8, 4, 2, 1
ALL_FLIPS = 15
FLAG_PROPERTIES = ("sorted", "foreground", "blocked", "one_way")
BLEND_MODES = (
    "normal", "add", "multiply", "screen", "overlay", "darken", "lighten", "color-dodge",
    "color-burn", "hard-light", "soft-light", "difference", "exclusion",
)  # fmt: skip


class LayerStyle(NamedTuple):
    """An immutable, hashable snapshot of every setting that affects how a layer is drawn."""

    visible: bool
    opacity: float
    tint: Colour
    offset: Point
    parallax: FloatPoint
    blend_mode: str
    is_sorted: bool
    is_foreground: bool


@dataclass(eq=False, kw_only=True)
class Layer(Validated):
    """Layers are drawn in order, and sprites on top of them. Two properties change that.

    "sorted": the layer's tiles are depth-sorted together with the sprites.
    "foreground": the layer covers the sprites; if it is also sorted, only those not in front.
    """

    name: str = ""
    visible: bool = True
    opacity: float = 1.0
    tint: Colour = WHITE
    offset: Point = (0, 0)  # in pixels
    parallax: FloatPoint = (1.0, 1.0)  # the layer scrolls by this factor times the camera's motion
    blend_mode: str = "normal"
    properties: dict[str, Any] = field(default_factory=dict)
    _original: object = field(default=None, repr=False)  # the file reader's record

    _validators: ClassVar[dict[str, Validator]] = {
        "name": validate_string,
        "visible": validate_bool,
        "opacity": validate_opacity,
        "tint": validate_colour,
        "offset": validate_point,
        "parallax": validate_float_point,
        "blend_mode": require_choice(BLEND_MODES),
        "properties": validate_dict,
    } | reject_property_names(*FLAG_PROPERTIES)

    @property
    def _style(self) -> LayerStyle:
        return LayerStyle(
            self.visible,
            self.opacity,
            self.tint,
            self.offset,
            self.parallax,
            self.blend_mode,
            parse_bool(self.properties.get("sorted")),
            parse_bool(self.properties.get("foreground")),
        )


@dataclass(eq=False)
class TileLayer(Layer):
    """A tile id for each cell, or -1 for none: `layer[x, y]`, or `layer.cells[row, column]`."""

    cells: NDArray[np.int32] = field(repr=False)
    flips: NDArray[np.uint8] = field(init=False, repr=False)

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "cells":
            value = self._validate_cells(value)
            if not hasattr(self, "flips"):
                super().__setattr__("flips", np.zeros(value.shape, np.uint8))
        elif name == "flips":
            value = self._validate_flips(value)
        super().__setattr__(name, value)

    __iter__ = None  # or Python would iterate by calling __getitem__ with 0, 1, 2

    def __getitem__(self, cell: Cell) -> int:
        return int(self.cells[self._get_index(cell)])

    def __setitem__(self, cell: Cell, tile: int) -> None:
        index = self._get_index(cell)
        if not isinstance(tile, int | np.integer) or not EMPTY <= tile <= MAX_TILE:
            raise TileLabError(
                f"A tile id must be an integer from 0, or -1 for empty, got {tile!r}."
            )
        self.cells[index] = tile
        self.flips[index] = 0

    def _check_size(self, grid_size: Size) -> None:
        """Raise an error unless the layer has `grid_size` (columns, rows)."""
        if self.cells.shape[::-1] != grid_size:
            raise TileLabError(
                f"Layer {self.name!r} has {self.cells.shape[::-1]} cells, but the grid has "
                f"{grid_size}. For another size, create a new TileMap."
            )

    def _get_index(self, cell: Cell) -> Cell:
        rows, columns = self.cells.shape
        x, y = validate_cell(cell, (columns, rows))
        return y, x

    def _validate_cells(self, cells: NDArray[np.int32]) -> NDArray[np.int32]:
        if not (isinstance(cells, np.ndarray) and cells.dtype == np.int32 and cells.ndim == 2):
            cells = as_cells(cells)
        if hasattr(self, "cells") and cells.shape != self.cells.shape:
            raise TileLabError(
                f"cells must keep the layer's shape {self.cells.shape}, got {cells.shape}. "
                "For another size, create a new TileMap."
            )
        return cells

    def _validate_flips(self, flips: ArrayLike) -> NDArray[np.uint8]:
        array = np.asarray(flips)
        if array.shape != self.cells.shape or array.dtype.kind not in "iu":
            raise TileLabError(
                f"flips must be integers of shape {self.cells.shape}, "
                f"got {array.dtype} values of shape {array.shape}."
            )
        if array.min() < 0 or array.max() > ALL_FLIPS:
            raise TileLabError(
                f"flips must be from 0 to {ALL_FLIPS}, got {array.min()} to {array.max()}."
            )
        return array.astype(np.uint8, copy=False)


def _validate_repeat(value: Any, name: str) -> tuple[bool, bool]:
    if np.shape(value) != (2,):
        raise TileLabError(f"{name} must be a pair such as (True, False), got {value!r:.60}.")
    return validate_bool(value[0], name), validate_bool(value[1], name)


@dataclass(eq=False)
class ImageLayer(Layer):
    """Tiled's image layer: one picture, optionally repeated along x and along y."""

    picture: Picture | None = None
    position: Point = (0, 0)
    repeat: tuple[bool, bool] = (False, False)

    _validators: ClassVar[dict[str, Validator]] = Layer._validators | {
        "picture": allow_none(lambda picture, name: as_picture(picture)),
        "position": validate_point,
        "repeat": _validate_repeat,
    }


def parse_bool(value: object) -> bool:
    """Return True if a property is on. A map file may hold the string "false" or "0" for off."""
    if isinstance(value, str):
        return value.strip().lower() not in ("", "0", "false")
    return bool(value)


def flip_point(point: FloatPoint, flips: int) -> FloatPoint:
    """Apply flip bits to a point that is measured from the centre of its tile."""
    x, y = point[::-1] if flips & FLIP_DIAGONAL else point
    return -x if flips & FLIP_X else x, -y if flips & FLIP_Y else y


def split_rotation(flips: int, orientation: Orientation) -> tuple[int, int]:
    """Return the bits of `flips` that mirror a tile, and its rotation in degrees clockwise."""
    if orientation != "hexagonal":  # to Tiled, a diamond of hexagons is isometric
        return flips, 0
    degrees = 60 * bool(flips & FLIP_DIAGONAL) + 120 * bool(flips & ROTATE_120)
    return flips & (FLIP_X | FLIP_Y), degrees


def as_cells(cells: ArrayLike) -> NDArray[np.int32]:
    """Return a new [row, column] array of tile ids, from an array or a list of rows."""
    if isinstance(cells, list | tuple) and cells and isinstance(cells[0], Sized):
        check_cell_count(len(cells[0]), len(cells))  # `[row] * count` is small until it is copied
    try:
        array = np.asarray(cells)
    except ValueError:
        lengths = [np.size(row) for row in cells]  # type: ignore[union-attr]
        y = next((y for y, length in enumerate(lengths) if length != lengths[0]), 0)
        raise TileLabError(
            f"Row {y} has {lengths[y]} cells, but row 0 has {lengths[0]}. "
            "Give all rows the same length."
        ) from None
    if array.ndim != 2 or array.size == 0 or array.dtype.kind not in "iub":
        raise TileLabError(
            "cells must be rows of integers, such as [[0, 1], [2, 0]], "
            f"got {array.dtype} values of shape {array.shape}."
        )
    check_cell_count(array.shape[1], array.shape[0])
    if array.min() < EMPTY or int(array.max()) > MAX_TILE:
        y, x = np.argwhere((array < EMPTY) | (array > MAX_TILE))[0].tolist()
        raise TileLabError(
            f"Cell ({x}, {y}) holds {array[y, x]}. Use a tile from 0 to {MAX_TILE}, or -1."
        )
    return array.astype(np.int32, order="C")
