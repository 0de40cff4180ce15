"""Puts stored patches of unsaved painting back on a map."""

import numpy as np

from ..world.errors import TileLabError
from ..world.layers import TileLayer
from ..world.tilemap import TileMap
from .changes import UNCHANGED, Patch, get_block_area
from .undo import EditCommand, UndoHistory


def find_mismatch(world: TileMap, patches: list[Patch], is_csv: bool) -> str | None:
    """Return why `patches` cannot be applied to `world`, or None if they can."""
    for patch in patches:
        is_changed = patch.tiles != UNCHANGED
        y, x = np.argwhere(is_changed).max(axis=0, initial=0) + patch.origin[::-1]
        if x >= world.size[0] or y >= world.size[1]:
            return f"It needs at least {x + 1} × {y + 1} cells."
        if is_csv and (_find_layer(world, patch) is None or patch.flips.any()):
            return "A CSV file cannot hold its layers or flipped tiles."
        try:
            for tile in np.unique(patch.tiles[patch.tiles >= 0]).tolist():
                world.find(tile)
        except TileLabError as error:
            return str(error)
    return None


def apply_patch(world: TileMap, patch: Patch, history: UndoHistory) -> TileLayer:
    """Paint `patch` on its layer, which is added if `world` lacks it. Return the layer."""
    while (layer := _find_layer(world, patch)) is None:
        history.add_layer(world, patch.layer_name)
    selection = np.nonzero(patch.tiles != UNCHANGED)
    area = get_block_area(patch.origin)
    tiles = patch.tiles[selection]
    history.apply(EditCommand(layer, area, selection, tiles, patch.flips[selection]))
    return layer


def _find_layer(world: TileMap, patch: Patch) -> TileLayer | None:
    layers = [layer for layer in world.tile_layers if layer.name == patch.layer_name]
    return layers[patch.layer_occurrence] if patch.layer_occurrence < len(layers) else None
