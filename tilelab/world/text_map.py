"""Maps typed as text, with one character for each cell."""

from collections.abc import Mapping, Sequence

import numpy as np

from .errors import TileLabError
from .grid import Grid
from .layers import EMPTY
from .limits import MAX_SIDE, check_plain_map_size, create_limit_error
from .tilemap import TileMap
from .tileset import BaseTileset, validate_tileset
from .validation import validate_mapping, validate_string

type LegendEntry = int | str | Sequence[int | str]
type Legend = Mapping[str, LegendEntry]

WHITESPACE = " \t\xa0\u3000"  # with the no-break and the ideographic space


def parse_map(text: str, tileset: BaseTileset, legend: Legend, grid: Grid | None = None) -> TileMap:
    """Return the map that `text` draws, with one line for each row.

    `legend` maps a character to a tile id (-1 for none), or to a tuple: its tile ids go on
    layers from the bottom up, and each string adds an object with that name and class.

    Indentation and surrounding blank lines are ignored. If `legend` has a space, short lines are
    padded with spaces, and no more is removed than the indentation of the closing quotes. A
    last line of spaces is then a row, unless `text` starts with a line break or every row starts
    with those spaces, as between triple quotes.

    >>> from tilelab import Tileset
    >>> tiles = Tileset(np.zeros((1, 4, 3), np.uint8), 1)
    >>> world = parse_map("#@.\\n###", tiles, {"#": 3, ".": 0, "@": (0, "hero")})
    >>> world.cells.tolist(), world.find_object("hero").cell
    ([[3, 0, 0], [3, 3, 3]], (1, 0))
    """
    validate_tileset(tileset, "tileset")
    tiles: dict[str, list[int]] = {}
    names: dict[str, list[str]] = {}
    for character, entry in validate_mapping(legend, "legend").items():
        if not isinstance(character, str) or len(character) != 1:
            raise TileLabError(f"Each key of legend must be one character, got {character!r:.60}.")
        items = entry if isinstance(entry, tuple | list | np.ndarray) else [entry]
        names[character] = [item for item in items if isinstance(item, str)]
        if any(name.lstrip("-").isdigit() for name in names[character]):
            raise TileLabError(
                f"legend[{character!r}] is {entry!r}. Write tile ids without quotes."
            )
        tiles[character] = [
            EMPTY if item == EMPTY else tileset._validate_tile(item, f"legend[{character!r}]")
            for item in items
            if not isinstance(item, str)
        ]

    lines = split_lines(validate_string(text, "text").removeprefix("\ufeff"))
    rows = _extract_padded_rows(lines, legend) if " " in legend else _extract_rows(lines, legend)
    _validate_rows(rows, legend)
    codes = np.array(rows).view(np.uint32).reshape(len(rows), -1)  # each character's code point

    layer_count = max(1, *map(len, tiles.values()))
    layers = np.full((layer_count, *codes.shape), EMPTY, np.int32)
    has_object = np.zeros(codes.shape, np.bool_)
    for character in legend:
        has_character = codes == ord(character)
        for layer_index, tile in enumerate(tiles[character]):
            layers[layer_index][has_character] = tile
        if names[character]:
            has_object |= has_character

    world = TileMap(layers[0], tileset, grid)
    for cells in layers[1:]:
        world.add_layer(cells)
    for y, x in np.argwhere(has_object).tolist():
        for name in names[rows[y][x]]:
            world.add_object((x, y), name=name, type=name)
    return world


def split_lines(text: str) -> list[str]:
    """Split at any system's line ends. `str.splitlines` would split at character 133 too."""
    max_line_count = 2 * MAX_SIDE + 1  # in a file, a blank line may follow each row
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n", max_line_count)
    if "\n" in lines[-1]:
        raise create_limit_error(f"Line {len(lines)}")
    return lines


def _extract_rows(lines: list[str], legend: Legend) -> list[str]:
    """For a legend without a space: remove the whitespace around the map and around each row."""
    whitespace = "".join(character for character in WHITESPACE if character not in legend)
    rows = [line.strip(whitespace) for line in lines]
    row_indices = [index for index, row in enumerate(rows) if row]
    if not row_indices:
        return []
    check_plain_map_size(max(map(len, rows)), row_indices[-1] - row_indices[0] + 1)
    return rows[row_indices[0] : row_indices[-1] + 1]


def _extract_padded_rows(lines: list[str], legend: Legend) -> list[str]:
    """For a legend with a space: remove only what triple quotes add, and pad the short rows."""
    whitespace = "".join(character for character in WHITESPACE if character not in legend) + " "
    has_opening_line = len(lines) > 1 and lines[0] == ""
    has_closing_line = _has_closing_line(lines, whitespace)
    start = 1 if has_opening_line else 0
    rows = lines[start:-1] if has_closing_line else lines[start:]
    if has_opening_line or has_closing_line:
        measured_lines = [row for row in rows if row.strip(whitespace)] + lines[-1:]
        indentation = min(len(line) - len(line.lstrip(whitespace)) for line in measured_lines)
        rows = [row[indentation:] for row in rows]
    width = max(map(len, rows), default=0)
    check_plain_map_size(width, len(rows))
    return [row.ljust(width) for row in rows]


def _has_closing_line(lines: list[str], whitespace: str) -> bool:
    """Return True if the last line is the indentation of closing quotes, and not a row."""
    *other_lines, last_line = lines
    if not other_lines or last_line.strip(whitespace):
        return False
    filled_lines = [line for line in other_lines if line.strip(whitespace)]
    is_indentation = bool(filled_lines) and all(line.startswith(last_line) for line in filled_lines)
    if is_indentation or last_line == "":
        return True
    if lines[0] != "":
        return False
    if len(last_line) == max(map(len, other_lines)):
        raise TileLabError(
            "The last line of text may be a row of spaces or the indentation of the closing "
            "quotes. For a row, add a line break after it. Otherwise remove its spaces."
        )
    return True


def _validate_rows(rows: list[str], legend: Legend) -> None:
    if not any(rows):
        raise TileLabError("text has no cells. Give it one line for each row of the map.")
    for y, row in enumerate(rows):
        unknown_characters = set(row).difference(legend)
        if unknown_characters:
            character = min(unknown_characters, key=row.index)
            raise TileLabError(
                f"text has {character!r} at cell ({row.index(character)}, {y}), but legend has "
                f"only {list(legend)}. Add {character!r} to legend, or correct the text."
            )
        if len(row) != len(rows[0]):
            raise TileLabError(
                f"Row {y} of text has {len(row)} characters, but row 0 has {len(rows[0])}. "
                "Give all rows the same length."
            )
