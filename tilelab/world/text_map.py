"""Maps typed as text, with one character for each cell."""

from collections.abc import Mapping, Sequence

import numpy as np

from .errors import TileLabError
from .grid import Grid
from .layers import EMPTY
from .tilemap import TileMap
from .tileset import BaseTileset, validate_tileset
from .validation import validate_mapping, validate_string

type LegendEntry = int | str | Sequence[int | str]


def parse_map(
    text: str, tileset: BaseTileset, legend: Mapping[str, LegendEntry], grid: Grid | None = None
) -> TileMap:
    """Return the map that `text` draws, with one line for each row.

    `legend` maps a character to a tile id (-1 for none), or to a tuple: its tile ids go on
    layers from the bottom up, and each string adds an object with that name and class.

    Indentation and surrounding blank lines are ignored. If `legend` has a space, short lines are
    padded with spaces, and no more is removed than the indentation of the closing quotes.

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

    rows = _split_rows(validate_string(text, "text"), has_space=" " in legend)
    _validate_rows(rows, legend)
    layer_count = max(1, *map(len, tiles.values()))
    stacks = {key: ids + [EMPTY] * (layer_count - len(ids)) for key, ids in tiles.items()}
    cells = np.array([[stacks[character] for character in row] for row in rows], np.int32)
    world = TileMap(cells[..., 0], tileset, grid)
    for layer_index in range(1, layer_count):
        world.add_layer(cells[..., layer_index])
    for y, row in enumerate(rows):
        for x, character in enumerate(row):
            for name in names[character]:
                world.add_object((x, y), name=name, type=name)
    return world


def _split_rows(text: str, has_space: bool) -> list[str]:
    lines = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").split("\n")
    if not has_space:
        return [line.strip() for line in "\n".join(lines).strip().split("\n")]
    indentation = 0
    if lines[0] == "" or lines[-1].isspace():  # the lines of the opening and the closing quotes
        lines = lines[1:] if lines[0] == "" else lines
        measured = [line for line in lines[:-1] if line.strip()] + lines[-1:]
        indentation = min((len(line) - len(line.lstrip()) for line in measured), default=0)
    if len(lines) > 1 and not lines[-1].strip():  # the line of the closing quotes
        lines = lines[:-1]
    rows = [line[indentation:] for line in lines]
    width = max(map(len, rows), default=0)
    return [row.ljust(width) for row in rows]


def _validate_rows(rows: list[str], legend: Mapping[str, LegendEntry]) -> None:
    if not any(rows):
        raise TileLabError("text has no cells. Give it one line for each row of the map.")
    for y, row in enumerate(rows):
        for x, character in enumerate(row):
            if character not in legend:
                raise TileLabError(
                    f"text has {character!r} at cell ({x}, {y}), but legend has only "
                    f"{list(legend)}. Add {character!r} to legend, or correct the text."
                )
        if len(row) != len(rows[0]):
            raise TileLabError(
                f"Row {y} of text has {len(row)} characters, but row 0 has {len(rows[0])}. "
                "Give all rows the same length."
            )
