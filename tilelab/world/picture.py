"""Colours and pictures. A picture is an immutable RGBA array, so a host uploads it only once."""

from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import ImageColor

from .errors import TileLabError
from .geometry import Rect, Size
from .validation import Validated

type Pixels = NDArray[np.uint8]  # [row, column, (red, green, blue, alpha)]
type ColourLike = str | tuple[int, ...]

MAX_CACHED_BYTES = 2**20


class Colour(NamedTuple):
    red: int
    green: int
    blue: int
    alpha: int = 255


def as_colour(colour: ColourLike) -> Colour:
    """Convert a name, "#rrggbb", "#rrggbbaa", or three or four integers from 0 to 255.

    >>> as_colour("#ff000080")
    Colour(red=255, green=0, blue=0, alpha=128)
    """
    try:
        return Colour(*bytes(ImageColor.getrgb(colour) if isinstance(colour, str) else [*colour]))
    except TypeError, ValueError:
        raise TileLabError(
            f'{colour!r:.80} is not a colour. Use a name such as "gold", a code such as '
            '"#ffcc00", or (red, green, blue) from 0 to 255.'
        ) from None


def validate_colour(colour: ColourLike, name: str) -> Colour:
    try:
        return as_colour(colour)
    except TileLabError as error:
        raise TileLabError(f"{name}: {error}") from None


class Picture(Validated):
    """An immutable copy of an array of shape (height, width, 3 or 4), with values 0 to 255."""

    def __init__(self, pixels: ArrayLike, path: Path | None = None) -> None:
        self.pixels = _convert_to_rgba(pixels)
        self.pixels.flags.writeable = False
        self.height, self.width = self.pixels.shape[:2]
        self.size: Size = (self.width, self.height)
        self.path = path  # the file it came from, for a saved map to refer to

    def __setattr__(self, name: str, value: Any) -> None:
        if name in ("pixels", "width", "height", "size") and hasattr(self, name):
            raise TileLabError(f"A picture's {name} cannot be changed. Create a new Picture.")
        super().__setattr__(name, value)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Pixels:
        return np.array(self.pixels, dtype, copy=copy)

    def __deepcopy__(self, memo: object) -> Picture:
        return self

    def __repr__(self) -> str:
        return f"Picture {self.width}×{self.height}"

    def part(self, source: Rect) -> Pixels:
        """Return a read-only view of the pixels in `source`: (x, y, width, height)."""
        x, y, width, height = source
        return self.pixels[y : y + height, x : x + width]

    @cached_property
    def opaque(self) -> bool:
        return bool(self.pixels[..., 3].min() == 255)

    def keyed(self, colour: ColourLike) -> Picture:
        """Return a copy in which one colour is transparent."""
        pixels = self.pixels.copy()
        pixels[(pixels[..., :3] == as_colour(colour)[:3]).all(axis=2), 3] = 0
        return Picture(pixels)

    def tinted(self, colour: ColourLike) -> Picture:
        """Return a copy multiplied by a colour, alpha included."""
        product = self.pixels * np.array(as_colour(colour), np.uint16)
        return Picture(((product + 127) // 255).astype(np.uint8))


def as_picture(picture: Picture | ArrayLike) -> Picture:
    """Return a Picture unchanged, or a snapshot of an array. Equal small arrays share one."""
    if isinstance(picture, Picture):
        return picture
    pixels = _convert_to_rgba(picture)
    if pixels.size > MAX_CACHED_BYTES:
        return Picture(pixels)
    return _create_cached_picture(pixels.tobytes(), pixels.shape)


@lru_cache(64)
def _create_cached_picture(data: bytes, shape: tuple[int, ...]) -> Picture:
    return Picture(np.frombuffer(data, np.uint8).reshape(shape))


def _convert_to_rgba(pixels: ArrayLike) -> Pixels:
    try:
        array = np.asarray(pixels)
    except ValueError:
        raise TileLabError("The rows of a picture must all have the same length.") from None
    if array.ndim != 3 or array.shape[2] not in (3, 4) or array.size == 0:
        description = f"an array of shape {array.shape}" if array.ndim else f"{pixels!r:.60}"
        raise TileLabError(
            f"Expected a picture, but got {description}. Use tilelab.load_picture(path), "
            "or an array of shape (height, width, 3 or 4)."
        )
    if array.dtype != np.uint8 and (
        array.dtype.kind not in "iu" or array.min() < 0 or array.max() > 255
    ):
        raise TileLabError("A picture's channel values must be integers from 0 to 255.")
    if array.shape[2] == 4:
        is_immutable = isinstance(array.base, bytes)  # as from Pillow, so it needs no copy
        return array.astype(np.uint8, order="C", copy=not is_immutable)
    rgba = np.full((*array.shape[:2], 4), 255, np.uint8)
    rgba[..., :3] = array
    return rgba
