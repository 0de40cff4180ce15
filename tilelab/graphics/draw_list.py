"""The draw list: everything that a map shows, in depth order. Only this module decides that order.

Each item has a depth of four integers, and the painter's algorithm draws the lowest first:

    ground and top bands:   (band, layer rank, the grid's major key, its minor key)
    sorted band:            (band, y of the cell, layer rank, x of the cell)

Sprites are in the sorted band, so they are y-sorted together with the tiles of sorted layers.
"""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..world.fog import Fog
from ..world.geometry import FloatPoint, Rect, overlaps
from ..world.grid import Coordinates, Grid, IntArray
from ..world.layers import WHITE, ImageLayer, Layer, LayerStyle, TileLayer
from ..world.picture import Colour, Picture, Pixels, as_picture
from ..world.tilemap import TileMap
from ..world.tileset import BaseTileset
from .blit import ERASE, Blit, create_blit
from .compositor import draw_blits
from .tile_images import TileImage
from .transform import flip_blit

type Depth = tuple[Any, Any, Any, Any]  # integers, or arrays of integers for many items

GROUND_BAND, SORTED_BAND, TOP_BAND = range(3)
SPRITE_RANK = 2**20  # above every layer in the same row, except the foreground layers
NO_PARALLAX = (1, 1)
FOG_STYLE = LayerStyle(True, 1, WHITE, (0, 0), NO_PARALLAX, "normal", False, False)


class LayerPlan(NamedTuple):
    """All that decides how a layer is drawn, except its content."""

    band: int
    rank: int  # orders the layers within a band
    style: LayerStyle
    # By a cell's fog state: the colour that covers its tile, or None if the tile is omitted.
    fog_colours: tuple[Colour | None, ...] = (ERASE,)
    is_fog: bool = False  # whether this is the fog itself, which fills each cell with that colour

    @property
    def parallax(self) -> FloatPoint:
        return self.style.parallax


type PlannedLayer = tuple[Layer | Fog, LayerPlan]


class DrawItem(NamedTuple):
    depth: Depth
    blit: Blit
    image: TileImage | None = None  # a sprite has none


create_item: Callable[[tuple[Depth, Blit, TileImage | None]], DrawItem]
create_item = partial(tuple.__new__, DrawItem)  # like `create_blit`
get_depth: Callable[[DrawItem], Depth] = itemgetter(0)


class DrawList(NamedTuple):
    """Items as NumPy columns, with one row for each item, not yet sorted."""

    depths: IntArray  # (count, 4)
    boxes: IntArray  # (count, 4): the destination rectangles
    images: NDArray[np.object_]  # (count,) of TileImage

    def select_overlapping(self, rect: Rect) -> DrawList:
        rows = find_overlapping_boxes(self.boxes, rect)
        return DrawList(self.depths[rows], self.boxes[rows], self.images[rows])


def plan_layers(world: TileMap) -> list[PlannedLayer]:
    """Return the visible layers and the fog, ordered by band and then by rank.

    The layers before the first that is sorted or foreground are ground: below all sprites.
    """
    planned: list[PlannedLayer] = []
    is_ground = True
    for index, layer in enumerate(world.layers):
        style = layer._style
        is_ground = is_ground and not style.is_sorted and not style.is_foreground
        rank = 2 * index  # which leaves odd ranks for the fog
        if is_ground:
            band = GROUND_BAND
        elif style.is_sorted and style.parallax == NO_PARALLAX:
            band = SORTED_BAND
            rank += SPRITE_RANK + 1 if style.is_foreground else 0
        else:
            band = TOP_BAND
        if style.visible:
            planned.append((layer, LayerPlan(band, rank, style)))
    planned.sort(key=lambda entry: (entry[1].band, entry[1].rank))
    return planned if world.fog is None else _insert_fog(planned, world.fog)


def split_above_cells(
    layers: list[PlannedLayer],
) -> tuple[list[PlannedLayer], list[PlannedLayer], bool]:
    """Split planned layers into the lower, and the upper that no tile or fog cell can cover.

    Also return whether the sprites belong with the lower layers.
    """
    count, band = 0, GROUND_BAND
    for index, (layer, plan) in enumerate(layers):
        if isinstance(layer, TileLayer | Fog) or plan.band == band == SORTED_BAND:
            count, band = index + 1, plan.band
    return layers[:count], layers[count:], band != GROUND_BAND


def select_backdrop_layers(layers: list[PlannedLayer]) -> list[PlannedLayer]:
    """Return the first planned layers, which are below every tile, fog cell and sprite."""
    backdrop: list[PlannedLayer] = []
    for layer, plan in layers:
        if isinstance(layer, TileLayer | Fog) or plan.band != GROUND_BAND:
            break
        backdrop.append((layer, plan))
    return backdrop


def get_cell_depth(plan: LayerPlan, grid: Grid, origin: Coordinates, image_y: Any) -> Depth:
    """Return the depth of a tile, or of arrays of tiles.

    `origin` is the top left of the cell's box, and `image_y` the top of the image relative to it.
    Translating all origins alike does not change their order, which the rasterizer relies on.
    """
    major_key, minor_key = grid.get_draw_keys(origin)
    if plan.band != SORTED_BAND:
        return plan.band, plan.rank, major_key, minor_key
    sorted_depth = SORTED_BAND, origin[1], plan.rank, origin[0]
    if plan.rank != 0:
        return sorted_depth
    # Flat tiles of the lowest layer are ground, or they would cover a sprite that steps onto them.
    ground_depth = GROUND_BAND, plan.rank, major_key, minor_key
    band, first, second, third = (
        np.where(image_y >= 0, *keys) for keys in zip(ground_depth, sorted_depth, strict=True)
    )
    return band, first, second, third


def get_image_depth(plan: LayerPlan, grid: Grid, left: int, bottom: int) -> Depth:
    """Return the depth of an object or of an image layer's picture, from its bottom left corner.

    In a sorted layer it is that of a tile with the same bottom edge. Otherwise the items of a
    layer have equal depths, and keep their order.
    """
    if plan.band != SORTED_BAND:
        return plan.band, plan.rank, 0, 0
    return SORTED_BAND, bottom - grid.tile_anchor[1], plan.rank, left


def collect_sprite_items(world: TileMap, rect: Rect) -> list[DrawItem]:
    """Return the items of the sprites that can be seen in `rect`, in depth order."""
    items = []
    fog = world.fog
    regions: dict[tuple[BaseTileset, int], tuple[Picture, Rect]] = {}  # sprites share frames
    for sprite in world.sprites:
        if not sprite.visible or (fog is not None and fog._hides(sprite)):
            continue
        sheet, frame = key = sprite.sheet, sprite.frame
        if key not in regions:
            regions[key] = sheet._get_tile_region(frame)
        picture, source = regions[key]
        box = sprite._get_destination(source[2], source[3])
        if overlaps(box, rect):
            blit = create_blit((picture, box[0], box[1], *source))
            if sprite.flip_x or sprite.flip_y:
                blit = flip_blit(blit, sprite.flip_x, sprite.flip_y)
            x, y = sprite._sort_position
            items.append(create_item(((SORTED_BAND, y, SPRITE_RANK, x), blit, None)))
    return merge_by_depth(items)


def sort_by_depth(draw_lists: list[DrawList]) -> list[DrawItem]:
    """Return the items of several draw lists, from back to front. The sort is stable."""
    if not draw_lists:
        return []
    depths, boxes, images = map(np.concatenate, zip(*draw_lists, strict=True))
    order = np.lexsort(depths.T[::-1])
    depth_tuples = zip(*depths[order].T.tolist(), strict=True)
    xs, ys = boxes[order, :2].T.tolist()
    return [
        create_item((depth, create_blit((image.picture, x, y, *image.source)), image))
        for depth, x, y, image in zip(depth_tuples, xs, ys, images[order].tolist(), strict=True)
    ]


def merge_by_depth(items: Iterable[DrawItem]) -> list[DrawItem]:
    """Sort items of several sorted lists, such as tiles and sprites, into one."""
    return sorted(items, key=get_depth)


def find_overlapping_boxes(boxes: IntArray, rect: Rect) -> NDArray[np.bool_]:
    """Return a mask of the rows of a (count, 4) array of rectangles that overlap `rect`."""
    x, y, width, height = boxes.T
    mask: NDArray[np.bool_] = (x < rect[0] + rect[2]) & (x + width > rect[0])
    mask &= (y < rect[1] + rect[3]) & (y + height > rect[1])
    return mask


def select_overlapping_items(items: list[DrawItem], rect: Rect) -> list[DrawItem]:
    left, top, right, bottom = rect[0], rect[1], rect[0] + rect[2], rect[1] + rect[3]
    selected = []
    for item in items:
        _, x, y, _, _, width, height = item.blit
        if x < right and y < bottom and x + width > left and y + height > top:
            selected.append(item)
    return selected


def has_blend_mode(item: DrawItem) -> bool:
    return item.image is not None and item.image.blend is not None


def draw_items(pixels: Pixels, items: Iterable[DrawItem], rect: Rect) -> None:
    """Draw the parts of `items` inside `rect` on `pixels`, an array that covers `rect`."""
    for blend, run in groupby(items, lambda item: item.image and item.image.blend):
        draw_blits(pixels, (item.blit for item in run), rect[:2], blend)


def resolve_blend_modes(
    items: list[DrawItem], rect: Rect, background: Colour = ERASE
) -> list[Blit]:
    """Return blits that show `items` inside `rect` by source-over alone, as hosts require.

    The items up to the last with a blend mode are drawn together, and become one picture.
    That includes `background` if it is opaque, so that they blend with it.
    """
    blended = [index for index, item in enumerate(items) if has_blend_mode(item)]
    if not blended:
        return [item.blit for item in items]
    count = blended[-1] + 1
    x, y, width, height = rect
    pixels = np.full((height, width, 4), background if background.alpha == 255 else ERASE, np.uint8)
    draw_items(pixels, items[:count], rect)
    merged = Blit(as_picture(pixels), x, y, 0, 0, width, height)
    return [merged, *(item.blit for item in items[count:])]


def _insert_fog(planned: list[PlannedLayer], fog: Fog) -> list[PlannedLayer]:
    """Add the fog as a layer of filled cells, as low as it can be.

    It must cover the layers that have no cells of their own: image layers, and those with
    parallax. Above it, each tile and object is shaded by its own cell, however tall it is.
    """
    index = 0
    for count, (layer, plan) in enumerate(planned, 1):
        if isinstance(layer, ImageLayer) or plan.parallax != NO_PARALLAX:
            index = count if plan.band == GROUND_BAND else len(planned)
    if index == 0:
        band, rank = GROUND_BAND, -1
    elif planned[index - 1][1].band == GROUND_BAND:
        band, rank = GROUND_BAND, planned[index - 1][1].rank + 1
    else:
        band, rank = TOP_BAND, SPRITE_RANK

    shaded = tuple(None if colour.alpha == 255 else colour for colour in fog._state_colours)
    unshaded = tuple(colour and ERASE for colour in shaded)
    below = [
        (layer, plan._replace(fog_colours=unshaded) if plan.parallax == NO_PARALLAX else plan)
        for layer, plan in planned[:index]
    ]
    above = [(layer, plan._replace(fog_colours=shaded)) for layer, plan in planned[index:]]
    return [*below, (fog, LayerPlan(band, rank, FOG_STYLE, fog._state_colours, True)), *above]
