"""Grids typed as text, for code that needs plain rows and not the TileMap of `parse_map`.

The text has one symbol for each cell. Any white space separates rows, so a grid fits on one line.
"""

from collections.abc import Mapping

from tilelab import TileLabError

from ...world.geometry import Cell
from ...world.layers import EMPTY

DIGIT_LEGEND = {".": EMPTY} | {str(tile): tile for tile in range(10)}


def parse_grid[T](text: str, legend: Mapping[str, T]) -> list[list[T]]:
    """Return `legend[symbol]` for each cell of `text`, indexed [row][column].

    >>> parse_grid("#. ##", {".": 0, "#": 3})
    [[3, 0], [3, 3]]
    """
    rows = text.split()
    row_lengths = [len(row) for row in rows]
    if len(set(row_lengths)) != 1:
        raise TileLabError(f"A map needs rows of equal length, got lengths {row_lengths}.")
    unknown_symbols = set("".join(rows)) - set(legend)
    if unknown_symbols:
        raise TileLabError(f"Unknown symbols {sorted(unknown_symbols)}. Use {' '.join(legend)}.")
    return [[legend[symbol] for symbol in row] for row in rows]


def find_symbol(text: str, symbol: str) -> Cell:
    """Return the first cell of `text` that holds `symbol`."""
    rows = enumerate(text.split())
    return next((row.index(symbol), y) for y, row in rows if symbol in row)


def numbers(text: str) -> list[list[int]]:
    """Parse a grid in which a digit is a tile id, and a dot is an empty cell."""
    return parse_grid(text, DIGIT_LEGEND)
