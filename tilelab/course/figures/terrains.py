"""Autotiling over whole arrays, for the figures and exercises of lessons 21 to 25."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tilelab import Surface, Tileset

from .diagram_primitives import scale_pixels
from .plans import parse_grid
from .sheets import TILE_SIZE

type BoolArray = NDArray[np.bool_]
type IntArray = NDArray[np.int32]

# The offset of the neighbour for each bit of a mask: N, E, S, W, NE, SE, SW, NW.
NEIGHBOUR_OFFSETS = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))
BLOB_BACKGROUND = 47  # the tile of a blob tileset for cells outside the terrain
WATER, SAND, GRASS = range(3)  # the first three terrains of overworld.png


def reduce_mask(mask: int) -> int:
    """Clear each corner bit of an 8-bit `mask` unless both edge bits beside it are set."""
    edges = mask & 15
    next_edges = edges >> 1 | (edges & 1) << 3
    return edges | mask & (edges & next_edges) << 4


BLOB_MASKS = sorted({reduce_mask(mask) for mask in range(256)})
_BLOB_TILES = np.array([BLOB_MASKS.index(reduce_mask(mask)) for mask in range(256)], np.int32)


def parse_terrain(text: str) -> BoolArray:
    """Return an array that is True for each "#" of `text`, and False for each "."."""
    return np.array(parse_grid(text, {".": False, "#": True}))


def compute_masks(terrain: BoolArray, outside: bool = False) -> IntArray:
    """Return the 8-bit neighbour mask of each cell. Cells off the map have the value `outside`."""
    row_count, column_count = terrain.shape
    padded = np.pad(terrain, 1, constant_values=outside).astype(np.int32)
    masks = np.zeros(terrain.shape, np.int32)
    for bit, (dx, dy) in enumerate(NEIGHBOUR_OFFSETS):
        masks |= padded[1 + dy : 1 + dy + row_count, 1 + dx : 1 + dx + column_count] << bit
    return masks


def compute_blob_tiles(terrain: BoolArray, outside: bool = False) -> IntArray:
    tiles = _BLOB_TILES[compute_masks(terrain, outside)]
    return np.where(terrain, tiles, BLOB_BACKGROUND).astype(np.int32)


def compute_corner_tiles(corners: IntArray, terrain_count: int = 4) -> IntArray:
    """Return the tile ids between `corners`: one row and one column fewer than it has."""
    digits = corners[:-1, :-1], corners[:-1, 1:], corners[1:, 1:], corners[1:, :-1]
    tiles = np.zeros(digits[0].shape, np.int32)
    for power, digit in enumerate(digits):
        tiles += digit * terrain_count**power
    return tiles


def draw_tiles(screen: Surface, tileset: Tileset, tiles: IntArray) -> None:
    for y, row in enumerate(tiles.tolist()):
        for x, tile in enumerate(row):
            screen.tile(tileset, tile, (x * TILE_SIZE, y * TILE_SIZE))


def colour_cells(
    indices: NDArray[np.integer], colours: Sequence[str], scale: int
) -> NDArray[np.uint8]:
    """Return RGB pixels in which each cell is a square of `scale` pixels and `colours[index]`."""
    palette = np.array([list(bytes.fromhex(colour[1:])) for colour in colours], np.uint8)
    return scale_pixels(palette[indices], scale)
