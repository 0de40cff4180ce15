"""Tracks which cells differ from the saved map, at a cost that follows the painted area."""

from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from ..search.flood_fill import Area
from ..world.geometry import Cell
from ..world.layers import TileLayer

BLOCK_SIDE = 64  # cells
UNCHANGED = -2  # in a Patch, as -1 is an empty cell


@dataclass
class Patch:
    """The changed cells of one block of a layer. The arrays are indexed [row, column]."""

    layer_name: str
    layer_occurrence: int  # 0 for the first tile layer of that name
    origin: Cell
    tiles: NDArray[np.int32]
    flips: NDArray[np.uint8]


class ChangeTracker:
    """Copies each block of cells before its first edit (copy on write)."""

    def __init__(self) -> None:
        self._snapshots: dict[TileLayer, dict[Cell, tuple[np.ndarray, np.ndarray]]] = {}

    def snapshot_area(self, layer: TileLayer, area: Area) -> None:
        """Call this before `area` of `layer` changes."""
        snapshots = self._snapshots.setdefault(layer, {})
        ys, xs = (
            range(span.start // BLOCK_SIDE * BLOCK_SIDE, span.stop, BLOCK_SIDE) for span in area
        )
        for origin in product(xs, ys):
            if origin not in snapshots:
                block = _get_block_area(origin)
                snapshots[origin] = layer.cells[block].copy(), layer.flips[block].copy()

    def list_patches(self, layers: list[TileLayer]) -> list[Patch]:
        """Return the changes in `layers`, which are all the tile layers of a map."""
        patches = []
        for index, layer in enumerate(layers):
            occurrence = [earlier.name for earlier in layers[:index]].count(layer.name)
            for origin, (old_tiles, old_flips) in self._snapshots.get(layer, {}).items():
                tiles = layer.cells[_get_block_area(origin)]
                flips = layer.flips[_get_block_area(origin)]
                is_changed = (tiles != old_tiles) | (flips != old_flips)
                if is_changed.any():
                    changed_tiles = np.where(is_changed, tiles, UNCHANGED)
                    patches.append(
                        Patch(layer.name, occurrence, origin, changed_tiles, flips * is_changed)
                    )
        return patches

    def clear(self) -> None:
        self._snapshots.clear()


def _get_block_area(origin: Cell) -> Area:
    x, y = origin
    return np.s_[y : y + BLOCK_SIDE, x : x + BLOCK_SIDE]
