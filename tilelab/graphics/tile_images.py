"""The image of each tile: which pixels to blit, and where they go relative to the cell."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..world.geometry import FloatPoint, Point, Rect
from ..world.grid import Grid
from ..world.objects import get_object_anchor
from ..world.picture import Colour, Picture
from ..world.tilemap import TileMap
from ..world.tileset import BaseTileset
from .blending import Blend, ColourFilter, apply_colour_filter
from .blit import Blit
from .compositor import prepare_region
from .transform import transform_tile

MAX_CACHED_PIXELS = 8192 * 8192


class AnimationFrame(NamedTuple):
    tile: int  # the map's id of the animated tile
    frame: int  # the id, within the tileset, of the tile that it shows
    durations: tuple[int, ...]  # of all its frames: equal durations are synchronized


@dataclass(eq=False, frozen=True)
class TileImage:
    """A rectangle of a picture, to draw at (x, y) relative to a cell's box or to an object."""

    picture: Picture
    x: int
    y: int
    source: Rect
    bottom_left: Point  # before trimming, and relative like (x, y): objects are y-sorted by it
    blend: Blend | None = None
    animation: AnimationFrame | None = None  # None if the tile is not animated

    @cached_property
    def is_idempotent(self) -> bool:
        """Whether drawing the image twice gives the same pixels as drawing it once."""
        return self.blend is None and not prepare_region(self.picture, self.source).is_translucent


class ObjectTransform(NamedTuple):
    size: FloatPoint  # in pixels
    rotation: float  # in degrees clockwise


class TileImageCache:
    """Creates each tile's images on first use. `get_tile_image_cache` gives a map's cache."""

    def __init__(
        self, grid: Grid, tilesets: dict[int, BaseTileset], missing_tiles: set[int]
    ) -> None:
        # A map without layers: the cache looks tiles up, but does not keep the user's map alive.
        self.tile_lookup = TileMap(None, tilesets, grid)
        self.tile_lookup.missing_tiles = missing_tiles
        self.grid = grid
        self._overhang = _compute_overhang(grid, list(tilesets.values()))
        self._images: dict[object, list[TileImage]] = {}
        self._pixel_count = 0

    def get_images(
        self,
        tile: int,
        flips: int,
        colour_filter: ColourFilter,
        transform: ObjectTransform | None = None,
    ) -> list[TileImage]:
        """Return an image for each frame of `tile` that is not blank.

        With `transform`, the images are those of a tile object. They are relative to its position
        if it is rotated, and else to its top left.
        """
        key = tile, flips, colour_filter, transform
        if key not in self._images:
            if self._pixel_count > MAX_CACHED_PIXELS:
                self._images, self._pixel_count = {}, 0
            self._images[key] = images = self._create_images(*key)
            self._pixel_count += sum(image.source[2] * image.source[3] for image in images)
        return self._images[key]

    def get_fog_images(self, column: int, colour: Colour) -> list[TileImage]:
        """Return the shape of the cell (`column`, 0) filled with `colour`; [] if transparent."""
        key = column, colour
        if key not in self._images:
            mask = self.grid.get_cell_mask((column, 0))
            picture = Picture(mask[..., None] * np.array(colour, np.uint8))
            image = create_untrimmed_image(picture)
            self._images[key] = [image] if colour.alpha else []
        return self._images[key]

    def expand_by_overhang(self, rect: Rect) -> Rect:
        """Grow `rect` so that it overlaps the box of every cell whose tile could overlap it."""
        x, y, width, height = rect
        left, top, right, bottom = self._overhang
        return x - right, y - bottom, width + left + right, height + top + bottom

    def _create_images(
        self, tile: int, flips: int, colour_filter: ColourFilter, transform: ObjectTransform | None
    ) -> list[TileImage]:
        tileset, local_tile = self.tile_lookup.find(tile)
        x: float
        y: float
        if transform is None:
            fits_grid = tileset.render_size == "grid"
            size: FloatPoint = self.grid.tile_size if fits_grid else tileset.source(local_tile)[2:]
            x, bottom = self.grid.tile_anchor
            y, rotation = bottom - size[1], 0.0  # a tall tile extends upwards
        else:
            size, rotation = transform
            anchor_x, anchor_y = get_object_anchor(self.tile_lookup, tile) if rotation else (0, 0)
            x, y = -anchor_x * size[0], -anchor_y * size[1]

        animation = tileset.animations.get(local_tile, ())
        durations = tuple(duration for _, duration in animation)
        frames = dict.fromkeys(frame for frame, _ in animation) or [local_tile]
        orientation = self.grid.orientation
        images = []
        for frame in frames:
            blit = transform_tile(tileset, frame, (x, y, *size), flips, rotation, orientation)
            animation_frame = AnimationFrame(tile, frame, durations) if animation else None
            images += _create_trimmed_image(blit, colour_filter, animation_frame)
        return images


class AnimationFrames(dict[int, int]):
    """Maps an animated tile to the frame that it shows at `time`, computed on first use."""

    def __init__(self, images: TileImageCache, time: float) -> None:
        self._tile_lookup = images.tile_lookup
        self.time = time

    def __missing__(self, tile: int) -> int:
        tileset, local_tile = self._tile_lookup.find(tile)
        self[tile] = frame = tileset.frame(local_tile, self.time)
        return frame

    def create_snapshot(self) -> frozenset[tuple[int, int]]:
        """Return the (tile, frame) pair of every animated tile."""
        return frozenset(
            (first_tile + tile, tileset.frame(tile, self.time))
            for first_tile, tileset in self._tile_lookup.tilesets.items()
            for tile in tileset.animations
        )

    def is_current(self, image: TileImage) -> bool:
        """Return True if `image` is not animated, or is its animation's frame at `time`."""
        return image.animation is None or self[image.animation.tile] == image.animation.frame


def create_untrimmed_image(picture: Picture, blend: Blend | None = None) -> TileImage:
    return TileImage(picture, 0, 0, (0, 0, *picture.size), (0, picture.height), blend)


def get_tile_image_cache(world: TileMap) -> TileImageCache:
    """Return the cache for a map's grid and tilesets. It is a new one if any of them changed."""
    tilesets = tuple(world.tilesets.items())
    settings = tuple(map(_get_tileset_settings, world.tilesets.values()))
    return _create_tile_image_cache(world.grid, tilesets, frozenset(world.missing_tiles), settings)


@lru_cache(8)
def _create_tile_image_cache(
    grid: Grid,
    tilesets: tuple[tuple[int, BaseTileset], ...],
    missing_tiles: frozenset[int],
    settings: object,  # only a part of the key
) -> TileImageCache:
    return TileImageCache(grid, dict(tilesets), set(missing_tiles))


def _get_tileset_settings(tileset: BaseTileset) -> object:
    """Return a hashable snapshot of the attributes that affect a tileset's images."""
    animations = tuple((tile, *map(tuple, frames)) for tile, frames in tileset.animations.items())
    return *tileset.offset, tileset.anchor, tileset.render_size, tileset.fill_mode, animations


def _compute_overhang(grid: Grid, tilesets: list[BaseTileset]) -> tuple[int, int, int, int]:
    """Return upper bounds on how far a tile exceeds its cell's box: (left, top, right, bottom)."""
    anchor_x, anchor_y = grid.tile_anchor
    cell_width, cell_height = grid.cell_size
    extents = [(max(grid.tile_size), 0, 0)]  # the placeholder of a missing tile
    for tileset in tilesets:
        fits_grid = tileset.render_size == "grid"
        length = max(grid.tile_size if fits_grid else tileset.tile_size)  # a flip can swap sides
        dx, dy = tileset.offset
        if (dx or dy) and (fits_grid or tileset.animations):
            # A tile is scaled to the grid, and a frame to its animated tile. So is the offset.
            sizes = (tileset.source(tile)[2:] for tile in range(len(tileset)) if tile in tileset)
            max_scale = ceil(length / min(map(min, sizes), default=length))
            extents.append((length, 0, 0))
            dx, dy = dx * max_scale, dy * max_scale
        extents.append((length, dx, dy))

    left = top = right = bottom = 0
    for length, dx, dy in extents:
        margin = length // 2 + 1 if grid.orientation == "hexagonal" else 0  # for rotated tiles
        left = max(left, margin - anchor_x - dx)
        top = max(top, margin + length - anchor_y - dy)
        right = max(right, margin + anchor_x + length + dx - cell_width)
        bottom = max(bottom, margin + anchor_y + dy - cell_height)
    return left, top, right, bottom


def _create_trimmed_image(
    blit: Blit, colour_filter: ColourFilter, animation: AnimationFrame | None
) -> list[TileImage]:
    """Return the filtered blit without its transparent border, or nothing if it is blank."""
    assert isinstance(blit.picture, Picture)
    picture = apply_colour_filter(blit.picture, colour_filter)
    alpha = picture.part(blit.source)[..., 3]
    top, bottom = _find_non_blank_rows(alpha)
    if bottom == 0:
        return []
    left, right = _find_non_blank_rows(alpha.T)
    source = blit.left + left, blit.top + top, right - left, bottom - top
    x, y, bottom_left = blit.x + left, blit.y + top, (blit.x, blit.y + blit.height)
    return [TileImage(picture, x, y, source, bottom_left, colour_filter.blend, animation)]


def _find_non_blank_rows(alpha: NDArray[np.uint8]) -> tuple[int, int]:
    """Return the start and the end of the rows that are not blank, or (0, 0) if all are."""
    width = alpha.shape[1]
    content = alpha.tobytes().rstrip(b"\0")  # on a tile, several times faster than `np.any`
    leading_count = len(content) - len(content.lstrip(b"\0"))
    return leading_count // width, ceil(len(content) / width)
