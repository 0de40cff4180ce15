"""Where an editor's view opens. The top left corner of an isometric map, for one, is empty."""

import numpy as np

from ..runtime.mapview import MapView
from ..world.geometry import Cell
from ..world.layers import EMPTY
from ..world.tilemap import TileMap


def scroll_to_content(view: MapView) -> None:
    """Stay at the top left if a tile is in the middle of `view`, or else centre the middle tile."""
    half_width = view.width // 2
    half_height = view.height // 2
    cell = view.cell_at((half_width, half_height))
    layers = [layer for layer in view.world.tile_layers if layer.visible]
    if cell is None or all(layer[cell] == EMPTY for layer in layers):
        x, y = view.world.grid.centre(_find_middle_tile(view.world))
        view.scroll_to(x - half_width, y - half_height)


def _find_middle_tile(world: TileMap) -> Cell:
    """Return the median tile of the median row that has tiles, or (0, 0) if there is none."""
    column_count, row_count = world.size
    has_tile = np.zeros((row_count, column_count), np.bool_)
    for layer in world.tile_layers:
        if layer.visible:
            has_tile |= layer.cells != EMPTY
    for map_object in world.objects:
        if map_object.tile is not None and map_object.cell in world.grid:
            x, y = map_object.cell
            has_tile[y, x] = True
    rows = np.flatnonzero(has_tile.any(axis=1)).tolist()
    if not rows:
        return 0, 0
    row = rows[len(rows) // 2]
    columns = np.flatnonzero(has_tile[row]).tolist()
    return columns[len(columns) // 2], row
