"""Tracks which cells differ from the saved map, at a cost that follows the painted area."""

from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from ..search.flood_fill import Area
from ..world.geometry import Cell
from ..world.layers import Layer, TileLayer

BLOCK_SIDE = 64  # cells
UNCHANGED = -2  # in a Patch, as -1 is an empty cell


@dataclass
class Patch:
    """The changed cells of one block of a layer. The arrays are indexed [row, column].

    A patch without changed cells stands for an added layer, which may still be empty.
    """

    layer_name: str
    layer_occurrence: int  # 0 for the first tile layer of that name
    origin: Cell
    tiles: NDArray[np.int32]
    flips: NDArray[np.uint8]


class ChangeTracker:
    """Copies each block of cells before its first edit (copy on write)."""

    def __init__(self, layers: list[Layer]) -> None:
        self.reset(layers)

    def reset(self, layers: list[Layer]) -> None:
        """Count `layers`, as they are now, as saved."""
        self.saved_layers = list(layers)
        self._snapshots: dict[TileLayer, dict[Cell, tuple[np.ndarray, np.ndarray]]] = {}

    def snapshot_area(self, layer: TileLayer, area: Area) -> None:
        """Call this before `area` of `layer` changes."""
        snapshots = self._snapshots.setdefault(layer, {})
        ys, xs = (
            range(span.start // BLOCK_SIDE * BLOCK_SIDE, span.stop, BLOCK_SIDE) for span in area
        )
        for origin in product(xs, ys):
            if origin not in snapshots:
                block = get_block_area(origin)
                snapshots[origin] = layer.cells[block].copy(), layer.flips[block].copy()

    def mark_unsaved(self, layer: TileLayer, patch: Patch) -> None:
        """Keep `patch`, which has just been applied, a change even where it changed nothing."""
        old_tiles, old_flips = self._snapshots[layer][patch.origin]
        row_count, column_count = old_tiles.shape
        tiles = patch.tiles[:row_count, :column_count]
        flips = patch.flips[:row_count, :column_count]
        old_tiles[(old_tiles == tiles) & (old_flips == flips)] = UNCHANGED  # unequal to any tile
        if layer in self.saved_layers and (patch.tiles == UNCHANGED).all():
            self.saved_layers.remove(layer)

    def list_patches(self, layers: list[TileLayer]) -> list[Patch]:
        """Return the changes in `layers`, which are all the tile layers of a map."""
        patches = []
        for index, layer in enumerate(layers):
            occurrence = [earlier.name for earlier in layers[:index]].count(layer.name)
            if layer in self._snapshots and layer not in self.saved_layers:
                no_cells = np.zeros((0, 0), np.int32), np.zeros((0, 0), np.uint8)
                patches.append(Patch(layer.name, occurrence, (0, 0), *no_cells))
            for origin, (old_tiles, old_flips) in self._snapshots.get(layer, {}).items():
                tiles = layer.cells[get_block_area(origin)]
                flips = layer.flips[get_block_area(origin)]
                is_changed = (tiles != old_tiles) | (flips != old_flips)
                if is_changed.any():
                    changed_tiles = np.where(is_changed, tiles, UNCHANGED)
                    patches.append(
                        Patch(layer.name, occurrence, origin, changed_tiles, flips * is_changed)
                    )
        return patches


def get_block_area(origin: Cell) -> Area:
    x, y = origin
    return np.s_[y : y + BLOCK_SIDE, x : x + BLOCK_SIDE]
