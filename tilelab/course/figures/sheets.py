"""The bundled sprite sheets that figures and exercises draw with, each loaded once."""

from collections.abc import Iterable
from functools import cache

from tilelab import Picture, Tileset, asset, load_picture

from ...world.geometry import Size

TILE_SIZE = 16  # in pixels, of each sheet that TILE_SIZES does not list
TILE_SIZES: dict[str, int | Size] = {
    "figure.png": (24, 32),
    "forest.png": (24, 72),
    "forest_props.png": (24, 72),
    "garden.png": 24,
    "hero24.png": 24,
    "hex.png": 32,
    "hex_props.png": (32, 64),
    "iso.png": 40,
    "iso_props.png": (40, 64),
}


@cache
def load_sheet(name: str) -> Picture:
    """Return the bundled picture `name`. A Picture is immutable, so callers can share it."""
    return load_picture(asset(name))


def load_tileset(name: str, blocked: Iterable[int] = ()) -> Tileset:
    """Return a new Tileset of the bundled sheet `name`, in which the tile ids `blocked` block."""
    return Tileset(load_sheet(name), TILE_SIZES.get(name, TILE_SIZE), blocked=blocked)


def load_tile_picture(name: str, tile: int) -> Picture:
    """Return one tile of the bundled sheet `name` as a picture of its own."""
    tileset = load_tileset(name)
    return Picture(tileset.picture.part(tileset.source(tile)))
