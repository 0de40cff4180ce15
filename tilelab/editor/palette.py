"""The editor's palette: all of a map's tiles, a page at a time."""

from itertools import pairwise
from math import ceil, inf

from ..graphics.surface import DARK_COLOUR, HIGHLIGHT_COLOUR
from ..runtime.screen import Screen
from ..world.errors import TileLabError
from ..world.geometry import Point
from ..world.picture import Picture
from ..world.tilemap import TileMap
from ..world.tileset import ImageCollectionTileset

MAX_THUMBNAIL_SIZE = (64, 72)  # a larger tile is scaled down
MIN_ZOOMED_TILE_WIDTH = 32
MAX_ZOOM = 4
MAX_PAGE_HEIGHT = 170  # after zooming
BORDER = 2  # around each tile, for the outline of the selected one
BACKGROUND_COLOUR = "#575368"


class Palette(Screen):
    """Shows a map's tiles in at most `max_width` pixels after zooming."""

    def __init__(self, world: TileMap, max_width: int) -> None:
        self.world = world
        self.tiles = _list_tile_ids(world)
        if not self.tiles:
            raise TileLabError("This map has no tiles to paint with. Add some with add_tileset().")
        self.selected_tile = self.tiles[0]
        self.page_index = 0
        widths, heights = zip(
            *(tileset.tile_size for tileset in world.tilesets.values()), strict=True
        )
        thumbnail_width = min(max(widths), MAX_THUMBNAIL_SIZE[0])
        thumbnail_height = min(max(heights), MAX_THUMBNAIL_SIZE[1])
        self._thumbnail_size = thumbnail_width, thumbnail_height
        self._thumbnails: dict[int, Picture] = {}
        slot_width = thumbnail_width + 2 * BORDER
        slot_height = thumbnail_height + 2 * BORDER
        self.slot_size = slot_width, slot_height
        zoom = min(ceil(MIN_ZOOMED_TILE_WIDTH / thumbnail_width), MAX_ZOOM)
        self.column_count = min(max(max_width // (slot_width * zoom), 1), len(self.tiles))
        max_row_count = max(MAX_PAGE_HEIGHT // (slot_height * zoom), 1)
        row_count = min(max_row_count, ceil(len(self.tiles) / self.column_count))
        self.tiles_per_page = self.column_count * row_count
        self.page_count = ceil(len(self.tiles) / self.tiles_per_page)
        super().__init__(
            self.column_count * slot_width,
            row_count * slot_height,
            zoom,
            background=BACKGROUND_COLOUR,
            label="Palette: choose a tile",
            pointer=(slot_width // 2, slot_height // 2),
            pointer_step=min(self.slot_size),
        )

    @property
    def visible_tiles(self) -> list[int]:
        start = self.page_index * self.tiles_per_page
        return self.tiles[start : start + self.tiles_per_page]

    def get_tile_at(self, point: Point) -> int | None:
        column = point[0] // self.slot_size[0]
        row = point[1] // self.slot_size[1]
        index = row * self.column_count + column
        if 0 <= column < self.column_count and 0 <= index < len(self.visible_tiles):
            return self.visible_tiles[index]
        return None

    def draw_page(self) -> None:
        slot_width, slot_height = self.slot_size
        for index, tile in enumerate(self.visible_tiles):
            row, column = divmod(index, self.column_count)
            x = column * slot_width
            y = row * slot_height
            self._draw_tile(tile, (x + slot_width // 2, y + slot_height - BORDER))
            if tile == self.selected_tile:
                self.outline((x, y, slot_width, slot_height), HIGHLIGHT_COLOUR)
                self.outline((x + 1, y + 1, slot_width - 2, slot_height - 2), DARK_COLOUR)

    def _draw_tile(self, tile: int, bottom_centre: Point) -> None:
        tileset, local_id = self.world.find(tile)
        picture, source = tileset._get_tile_region(local_id)
        _, _, width, height = source
        max_width, max_height = self._thumbnail_size
        stride = max(ceil(width / max_width), ceil(height / max_height))
        if stride > 1:
            if tile not in self._thumbnails:
                self._thumbnails[tile] = Picture(picture.part(source)[::stride, ::stride])
            picture = self._thumbnails[tile]
            width, height = picture.size
            source = (0, 0, width, height)
        x, y = bottom_centre
        self.blit(picture, (x - (width + 1) // 2, y - height), source)


def _list_tile_ids(world: TileMap) -> list[int]:
    tile_ids = []
    for first_id, next_first_id in pairwise([*sorted(world.tilesets), inf]):
        tileset = world.tilesets[int(first_id)]
        if isinstance(tileset, ImageCollectionTileset):
            local_ids = sorted(tileset.tiles)
        else:
            local_ids = list(range(len(tileset)))
        map_ids = [int(first_id) + local_id for local_id in local_ids]
        tile_ids += [tile_id for tile_id in map_ids if tile_id < next_first_id]
    return tile_ids
