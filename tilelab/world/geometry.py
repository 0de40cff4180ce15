"""Cells, points, sizes and rectangles."""

from math import cos, floor, isfinite, radians, sin
from operator import index
from typing import Any

from .errors import TileLabError

type Cell = tuple[int, int]  # (x, y) = (column, row)
type Point = tuple[int, int]  # (x, y) in pixels
type FloatPoint = tuple[float, float]  # (x, y) in pixels, unrounded
type Size = tuple[int, int]  # (width, height)
type Rect = tuple[int, int, int, int]  # (x, y, width, height) in pixels
type FloatRect = tuple[float, float, float, float]

RECT_FORM = "(x, y, width, height)"


def validate_integers(value: Any, name: str, form: str = "(x, y)") -> tuple[int, ...]:
    """Return `value` as a tuple of built-in integers, one for each item in `form`."""
    try:
        integers = tuple(map(index, value))
    except TypeError:
        integers = ()
    if len(integers) != form.count(",") + 1:
        remedy = " Divide with // or use round()." if "." in repr(value) else ""
        raise TileLabError(f"{name} must be {form} in integers, got {value!r:.80}.{remedy}")
    return integers


def validate_numbers(value: Any, name: str, form: str = "(x, y)") -> tuple[float, ...]:
    """Return `value` as a tuple of finite built-in numbers, one for each item in `form`."""
    try:
        numbers = tuple(map(to_builtin_number, value))
    except TypeError, OverflowError:
        numbers = ()
    if len(numbers) != form.count(",") + 1:
        raise TileLabError(f"{name} must be {form} in finite numbers, got {value!r:.80}.")
    return numbers


def to_builtin_number(value: Any) -> float:
    """Convert a NumPy scalar to an int or a float. Raise TypeError if it is no finite number."""
    if not isfinite(value):
        raise TypeError(value)
    return index(value) if hasattr(value, "__index__") else float(value)


def validate_point(value: Any, name: str) -> Point:
    """Return a cell or a pixel as a pair of built-in integers."""
    x, y = validate_integers(value, name)
    return x, y


def validate_float_point(value: Any, name: str) -> FloatPoint:
    x, y = validate_numbers(value, name)
    return x, y


def validate_cell(value: Any, map_size: Size, name: str = "cell") -> Cell:
    """Return `value` as a cell of a map of `map_size`. NumPy would accept -1 as an index."""
    x, y = validate_integers(value, name)
    columns, rows = map_size
    if not (0 <= x < columns and 0 <= y < rows):
        raise TileLabError(
            f"{name} ({x}, {y}) is off the map: x must be from 0 to {columns - 1}, "
            f"and y from 0 to {rows - 1}."
        )
    return x, y


def validate_size(value: int | Size, name: str) -> Size:
    """Return a positive (width, height). One integer means a square."""
    is_scalar = hasattr(value, "__index__") and not hasattr(value, "__len__")
    pair = (value, value) if is_scalar else value
    width, height = validate_integers(pair, name, "(width, height)")
    if width < 1 or height < 1:
        raise TileLabError(f"{name} must be at least 1 × 1, got {width} × {height}.")
    return width, height


def overlaps(first: FloatRect, second: FloatRect) -> bool:
    """Return True if two rectangles overlap. Sharing only an edge is no overlap.

    >>> overlaps((0, 0, 16, 16), (15, 0, 16, 16)), overlaps((0, 0, 16, 16), (16, 0, 16, 16))
    (True, False)
    """
    x, y, width, height = first
    other_x, other_y, other_width, other_height = second
    overlaps_in_x = x < other_x + other_width and other_x < x + width
    return overlaps_in_x and y < other_y + other_height and other_y < y + height


def round_half_up(value: float) -> int:
    """Round as Tiled does. Python's `round` takes a half to the even neighbour."""
    return floor(value + 0.5)


def rotate_point(point: FloatPoint, degrees: float) -> FloatPoint:
    """Rotate `point` clockwise about (0, 0). Multiples of 90 degrees are exact."""
    cosine = round(cos(radians(degrees)), 12)
    sine = round(sin(radians(degrees)), 12)
    x, y = point
    return x * cosine - y * sine, x * sine + y * cosine
