"""One integer for all that a cell shows, so that each distinct kind of cell is looked up once.

From the high bits to the low: the tile id plus 1, then two bits of fog state, then four flip bits.
"""

from typing import NoReturn

import numpy as np
from numpy.typing import NDArray

from ..world.errors import TileLabError
from ..world.fog import Fog
from ..world.grid import IntArray
from ..world.layers import EMPTY, TileLayer
from ..world.tilemap import TileMap
from .blending import create_colour_filter
from .draw_list import LayerPlan
from .tile_images import TileImage, TileImageCache

type CellSlices = tuple[slice, slice]  # rows, columns

FOG_SHIFT, TILE_SHIFT = 4, 6
FLIP_MASK, FOG_MASK = 0b1111, 0b11


def get_cell_arrays(
    world: TileMap, layer: TileLayer | Fog, plan: LayerPlan, slices: CellSlices
) -> list[NDArray[np.integer]]:
    """Return views of all the arrays that decide what a layer's cells show."""
    if isinstance(layer, Fog):
        return [layer._states[slices]]
    arrays: list[NDArray[np.integer]] = [layer.cells[slices], layer.flips[slices]]
    if world.fog is not None and len(plan.fog_colours) > 1:
        arrays.append(world.fog._states[slices])
    return arrays


def encode_cells(
    world: TileMap, layer: TileLayer | Fog, plan: LayerPlan, slices: CellSlices
) -> tuple[IntArray, IntArray]:
    """Return the distinct codes of a layer's cells, and a [row, column] array of their indices."""
    arrays = get_cell_arrays(world, layer, plan, slices)
    tiles: NDArray[np.integer]
    if isinstance(layer, Fog):
        # Diamonds of odd size have two shapes, in a checkerboard. The tile id selects one.
        rows, columns = np.ogrid[slices]
        tiles, variants = (rows + columns) % 2, arrays[0] << FOG_SHIFT
    else:
        tiles, variants, *fog_states = arrays
        for states in fog_states:
            variants = variants | (states << FOG_SHIFT)

    codes: IntArray = np.subtract(tiles, EMPTY, dtype=np.int64)
    if np.count_nonzero(variants):
        if isinstance(layer, TileLayer) and layer.flips[slices].max() > FLIP_MASK:
            y, x = np.argwhere(layer.flips > FLIP_MASK)[0].tolist()
            raise TileLabError(
                f"Cell ({x}, {y}) of {layer.name!r}: flips must be from 0 to {FLIP_MASK}, "
                f"got {layer.flips[y, x]}."
            )
        codes <<= TILE_SHIFT
        codes |= variants
        return find_unique_with_inverse(codes)
    unique, inverse = find_unique_with_inverse(codes)
    return unique << TILE_SHIFT, inverse


def decode_cells(codes: IntArray, plan: LayerPlan, cache: TileImageCache) -> list[list[TileImage]]:
    """Return the images of each code: none for an empty cell, and several for an animation."""
    filters = [colour and create_colour_filter(plan.style, colour) for colour in plan.fog_colours]
    images: list[list[TileImage]] = []
    for code in codes.tolist():
        tile = (code >> TILE_SHIFT) + EMPTY
        fog_state = (code >> FOG_SHIFT) & FOG_MASK
        flips = code & FLIP_MASK
        colour_filter = filters[fog_state]
        if tile == EMPTY or colour_filter is None:
            images.append([])
        elif plan.is_fog:
            images.append(cache.get_fog_images(tile, colour_filter.fog_colour))
        else:
            images.append(cache.get_images(tile, flips, colour_filter))
    return images


def raise_cell_error(world: TileMap, layer: TileLayer | Fog, error: TileLabError) -> NoReturn:
    """Raise an error from `decode_cells` again, with the cell whose tile is in no tileset."""
    if isinstance(layer, TileLayer):
        try:
            world._check_tiles(layer.cells)
        except TileLabError as cell_error:
            raise TileLabError(f"Layer {layer.name!r}: {cell_error}") from None
    raise error


def find_unique_with_inverse(keys: IntArray) -> tuple[IntArray, IntArray]:
    """Like `np.unique(keys, return_inverse=True)`, but small keys use a table and no sort."""
    highest = int(keys.view(np.uint64).max(initial=0))  # a negative key counts as huge
    if highest > 2**16 + 16 * keys.size:
        unique, inverse = np.unique(keys, return_inverse=True)
        return unique, inverse.astype(np.int64, copy=False)
    keys = keys.astype(np.intp, copy=False)  # `take` needs it where intp has 32 bits
    is_used = np.zeros(highest + 1, bool)
    is_used[keys] = True
    unique = is_used.nonzero()[0]
    indices = np.empty(highest + 1, np.int64)
    indices[unique] = np.arange(len(unique))
    return unique.astype(np.int64, copy=False), indices.take(keys)
