"""The part of a map that its objects, sprites and fog refer back to: the grid and the tile ids."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .errors import TileLabError
from .geometry import Cell, Size
from .grid import Grid
from .layers import EMPTY, Layer, TileLayer
from .observed import ObservedDict
from .tileset import BaseTileset, Tileset, create_placeholder_tileset, validate_tileset
from .validation import Validated, require_type


class BaseMap(Validated, ABC):
    """The base class of `TileMap`, which is its only subclass.

    A map numbers the tiles of all its tilesets in one range: a tile's id on the map is the key
    of its tileset in `tilesets`, plus its local id in that tileset.
    """

    sprites: list[Any]  # TileMap gives the types of these two
    fog: Any

    def __init__(self, grid: Grid, tilesets: dict[int, BaseTileset]) -> None:
        self.grid = grid
        self.tilesets = tilesets
        self.layers: list[Layer] = []
        # Tile ids that a file uses but no tileset has. They show a placeholder, and are saved.
        self.missing_tiles: set[int] = set()
        self.time = 0.0  # in milliseconds; selects the frame of each animated tile

    @abstractmethod
    def is_blocked(self, cell: Cell) -> bool: ...

    @property
    def size(self) -> Size:
        """(columns, rows)"""
        return self.grid.size

    @property
    def tile_layers(self) -> list[TileLayer]:
        return [layer for layer in self.layers if isinstance(layer, TileLayer)]

    @property
    def tileset(self) -> BaseTileset:
        """The first tileset."""
        if not self.tilesets:
            raise TileLabError("This map has no tileset. Add one with add_tileset().")
        return self.tilesets[min(self.tilesets)]

    def add_tileset(self, tileset: BaseTileset) -> int:
        """Add `tileset` unless the map has it, and return the map's id for its first tile."""
        validate_tileset(tileset, "tileset")
        next_id = max(self.missing_tiles, default=-1) + 1
        for first_id, existing in self.tilesets.items():
            if existing is tileset:
                return first_id
            next_id = max(next_id, first_id + max(len(existing), 1))
        self.tilesets[next_id] = tileset
        return next_id

    def find(self, tile: int, cell: Cell | None = None) -> tuple[BaseTileset, int]:
        """Return the tileset that has one of the map's tile ids, and the tile's local id.

        `cell` is only named in the error for an unknown id.
        """
        if not isinstance(tile, int | np.integer):
            raise TileLabError(f"A tile id must be an integer, got {tile!r:.60}.")
        tile = int(tile)
        first_id = max((key for key in self.tilesets if key <= tile), default=None)
        if first_id is not None and tile - first_id in self.tilesets[first_id]:
            return self.tilesets[first_id], tile - first_id
        if tile in self.missing_tiles:
            return create_placeholder_tileset(self.grid.tile_size), 0
        ranges = [f"{key} to {key + len(tiles) - 1}" for key, tiles in self.tilesets.items()]
        location = f" for cell {cell}" if cell else ""
        raise TileLabError(
            f"There is no tile {tile}{location}. This map has {', '.join(ranges) or 'none'}."
        )

    def _check_tiles(self, cells: NDArray[np.int32]) -> None:
        """Raise an error that names a cell whose tile id is in no tileset."""
        contiguous_count = 0
        while isinstance(self.tilesets.get(contiguous_count), Tileset):
            contiguous_count += len(self.tilesets[contiguous_count])
        if cells.min() >= EMPTY and cells.max() < contiguous_count:
            return  # consecutive sprite sheets have no gaps, so the lowest and highest ids decide
        for tile in np.unique(cells[cells != EMPTY]).tolist():
            try:
                self.find(tile)
            except TileLabError:
                y, x = np.argwhere(cells == tile)[0].tolist()
                self.find(tile, (x, y))

    def tile_properties(self, tile: int) -> dict[str, Any]:
        """Return the properties of one of the map's tile ids. Changes to them take effect."""
        if tile == EMPTY:
            return {}
        tileset, local_id = self.find(tile)
        if local_id in tileset.properties or tile in self.missing_tiles:
            return tileset.properties.get(local_id, {})

        def attach_to_tileset() -> None:
            tileset.properties[local_id] = properties

        # A mere read adds no entry to the tileset.
        properties: dict[str, Any] = ObservedDict({}, attach_to_tileset)
        return properties


validate_map = require_type(BaseMap, "a TileMap, from TileMap(cells, tileset) or load(path)")
