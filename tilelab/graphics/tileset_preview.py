"""A picture of a tileset, with each tile's id above it."""

from math import ceil

from ..world.picture import Picture
from ..world.tileset import BaseTileset, Tileset
from .shapes import GLYPH_HEIGHT, GLYPH_WIDTH
from .surface import DARK_COLOUR, LIGHT_COLOUR, MAX_SIDE, Surface

GAP = 4  # pixels around each tile and its id
MIN_TILE_LENGTH = 32  # smaller tiles are enlarged by an integer factor, if the sheet then fits
PREFERRED_WIDTH = 800
TILE_BACKGROUND = "#8b8798"  # shows both dark and light pixels of a transparent tile


def render_tileset(tileset: BaseTileset) -> Picture:
    """Return the tiles as they are arranged in their sheet, each labelled with its id.

    A collection is arranged in rows. The picture is cropped to 4096 × 4096 pixels.
    """
    tiles = [tile for tile in range(len(tileset)) if tile in tileset]
    tile_width, tile_height = tileset.tile_size
    label_width = GLYPH_WIDTH * len(str(len(tileset) - 1)) + 1
    if isinstance(tileset, Tileset):
        column_count = tileset.columns
    else:
        fitting_count = PREFERRED_WIDTH // (max(tile_width, label_width) + GAP)
        column_count = max(min(fitting_count, len(tiles)), 1)
    fitting_zoom = (PREFERRED_WIDTH // column_count - GAP) // tile_width
    zoom = max(min(MIN_TILE_LENGTH // min(tile_width, tile_height), fitting_zoom), 1)

    column_width = max(tile_width * zoom, label_width) + GAP
    row_height = GLYPH_HEIGHT + tile_height * zoom + GAP
    width = min(GAP + column_count * column_width, MAX_SIDE)
    height = min(GAP + ceil(len(tiles) / column_count) * row_height, MAX_SIDE)
    surface = Surface(width, height, background=DARK_COLOUR)
    for index, tile in enumerate(tiles):
        row, column = divmod(index, column_count)
        x, y = GAP + column * column_width, GAP + row * row_height
        if x < width and y < height:
            picture, source = tileset._get_tile_region(tile)
            pixels = picture.part(source).repeat(zoom, axis=0).repeat(zoom, axis=1)
            surface.text(tile, (x - 1, y), LIGHT_COLOUR, background=None)
            surface.fill((x, y + GLYPH_HEIGHT, source[2] * zoom, source[3] * zoom), TILE_BACKGROUND)
            surface.blit(Picture(pixels), (x, y + GLYPH_HEIGHT))
    return Picture(surface.present().pixels())
