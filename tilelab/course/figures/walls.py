"""Walls and start cells on maps from Tiled, for lesson 17."""

from collections.abc import Iterable

import numpy as np

from tilelab import Surface, TileMap, reachable

from ...world.geometry import Cell, Rect
from .colours import HIGHLIGHT_COLOUR, LIGHT_COLOUR
from .diagram_primitives import draw_marker
from .sheets import TILE_SIZE, load_tileset

GRASS, BLOCK = 0, 3
START_KEYWORDS = ("start", "spawn", "player", "hero")
MAX_CANDIDATES = 400
SEARCH_RADIUS = 6  # in steps: a start cell should have at least this many cells around it


def draw_wall(screen: Surface, rect: Rect, covered_cells: Iterable[Cell]) -> None:
    """Draw grass, a block on each covered cell, each cell's centre, and the wall's outline."""
    tileset = load_tileset("tiles.png")
    covered = {tuple(cell) for cell in covered_cells}
    for y in range(screen.height // TILE_SIZE):
        for x in range(screen.width // TILE_SIZE):
            screen.tile(
                tileset, BLOCK if (x, y) in covered else GRASS, (x * TILE_SIZE, y * TILE_SIZE)
            )
            centre = (x * TILE_SIZE + TILE_SIZE // 2, y * TILE_SIZE + TILE_SIZE // 2)
            draw_marker(screen, centre, 3, LIGHT_COLOUR)
    screen.outline(rect, HIGHLIGHT_COLOUR)


def find_start_cell(world: TileMap) -> Cell:
    """Return a cell of any map to start walking from.

    That is the cell of an object such as "start" or "player", or else the one nearest to the
    centre that is not blocked, has a tile, and is not enclosed.
    """
    for map_object in world.objects:
        label = f"{map_object.name} {map_object.type}".lower()
        if any(keyword in label for keyword in START_KEYWORDS) and not world.is_blocked(
            map_object.cell
        ):
            return map_object.cell

    column_count, row_count = world.size
    ys, xs = np.indices((row_count, column_count), np.int32)
    distances = abs(xs - column_count // 2) + abs(ys - row_count // 2)
    is_empty = np.ones((row_count, column_count), np.bool_)
    for layer in world.tile_layers:
        is_empty &= layer.cells < 0
    order = np.lexsort((distances.ravel(), is_empty.ravel(), world.blocked().ravel()))
    candidates = [(int(xs.flat[index]), int(ys.flat[index])) for index in order[:MAX_CANDIDATES]]
    for cell in candidates:
        if (
            not world.is_blocked(cell)
            and len(reachable(world, cell, SEARCH_RADIUS)) > SEARCH_RADIUS
        ):
            return cell
    return candidates[0]
