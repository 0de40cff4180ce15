"""A map as one array or as one list of blits, and the repainting of a dirty rectangle."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from ..world.errors import TileLabError
from ..world.fog import Fog
from ..world.geometry import RECT_FORM, Cell, Rect, validate_integers
from ..world.layers import TileLayer
from ..world.picture import Pixels
from ..world.tilemap import TileMap
from .blit import Blit, intersect_rects
from .chunk import CHUNK_SIZE, ChunkIndex, get_chunk_rect, list_chunk_indices
from .compositor import pack_pixels
from .draw_list import (
    DrawItem,
    PlannedLayer,
    collect_sprite_items,
    draw_items,
    merge_by_depth,
    resolve_blend_modes,
    select_backdrop_layers,
    select_overlapping_items,
    split_above_cells,
)
from .rasterizer import rasterize_tiles
from .scene import Scene

MAX_PIXELS = 16384 * 16384  # a gigabyte of RGBA


def render(world: TileMap) -> Pixels:
    """Return the map with its sprites and fog, as a new (height, width, 4) RGBA array.

    Like Tiled's image export, it ignores the background colour and parallax.
    """
    scene = Scene(world)
    width, height = world.grid.pixel_size
    if width * height > MAX_PIXELS:
        raise TileLabError(
            f"This map is {width} × {height} pixels, which exceeds the limit of 16384 × 16384 for "
            "one picture. Show it in a MapView."
        )
    pixels, box_arrays, depends_on_backdrop = rasterize_tiles(scene)

    # Objects, image layers and sprites are not aligned with the grid, so they are drawn blit by
    # blit. Where a tile may cover one, its rectangle is repainted from the draw list.
    map_rect = 0, 0, width, height
    sprites = collect_sprite_items(world, map_rect)
    lower_layers, upper_layers, are_sprites_lower = split_above_cells(scene.layers)
    lower_sprites, upper_sprites = (sprites, []) if are_sprites_lower else ([], sprites)
    backdrop = [] if depends_on_backdrop else select_backdrop_layers(lower_layers)
    _draw_backdrop(pixels, scene, backdrop, map_rect)
    for layer, plan in lower_layers[len(backdrop) :]:
        if not isinstance(layer, TileLayer | Fog):
            box_arrays.append(scene.collect_layer(layer, plan, map_rect).boxes)
    boxes = [box for array in box_arrays for box in array.tolist()]
    boxes += [sprite.blit.box for sprite in lower_sprites]
    for dirty_rect in _merge_boxes_by_chunk(boxes, map_rect):
        items = _collect_items(scene, lower_layers, lower_sprites, dirty_rect)
        _repaint_rect(pixels, items, dirty_rect)
    draw_items(pixels, _collect_items(scene, upper_layers, upper_sprites, map_rect), map_rect)
    return pixels


def world_blits(world: TileMap, rect: Rect | None = None) -> list[Blit]:
    """Return the blits that overlap `rect`, or the whole map, from back to front.

    `rect` and the destinations are in world pixels. A layer with a blend mode and all that is
    below it become one blit.
    """
    scene = Scene(world)
    rect = (0, 0, *world.grid.pixel_size) if rect is None else _validate_rect(rect, "rect")
    items = _collect_items(scene, scene.layers, collect_sprite_items(world, rect), rect)
    return resolve_blend_modes(items, rect)


def cells_reaching(world: TileMap, box: Rect) -> set[Cell]:
    """Return the cells whose tiles, without their transparent borders, overlap `box`."""
    scene, box = Scene(world), _validate_rect(box, "box")
    cells: set[Cell] = set()
    for layer, plan in scene.layers:
        if isinstance(layer, TileLayer):
            _, (xs, ys) = scene.collect_cells(layer, plan, box)
            cells.update(zip(xs.tolist(), ys.tolist(), strict=True))
    return cells


def repaint_box(pixels: Pixels, world: TileMap, box: Rect) -> int:
    """Bring `box` of an array from `render` up to date, and return the number of blits drawn."""
    scene, box = Scene(world), _validate_rect(box, "box")
    width, height = world.grid.pixel_size
    shape = height, width, 4
    is_array = isinstance(pixels, np.ndarray) and pixels.flags.writeable
    if not is_array or pixels.shape != shape or pixels.dtype != np.uint8:
        raise TileLabError(
            f"pixels must be a writable uint8 array of shape {shape} for this map. "
            "Start from tilelab.render(world)."
        )
    items = _collect_items(scene, scene.layers, collect_sprite_items(world, box), box)
    _repaint_rect(pixels, items, intersect_rects(box, (0, 0, width, height)))
    return len(items)


def _collect_items(
    scene: Scene, layers: list[PlannedLayer], sprites: list[DrawItem], rect: Rect
) -> list[DrawItem]:
    layer_items = scene.collect_items(rect, layers)
    return merge_by_depth(layer_items + select_overlapping_items(sprites, rect))


def _draw_backdrop(pixels: Pixels, scene: Scene, layers: list[PlannedLayer], rect: Rect) -> None:
    """Draw `layers` under `pixels`, in which every pixel is either opaque or blank."""
    boxes = [box for entry in layers for box in scene.collect_layer(*entry, rect).boxes.tolist()]
    for bounds in _merge_boxes_by_chunk(boxes, rect):
        x, y, width, height = bounds
        target = pack_pixels(pixels[y : y + height, x : x + width])
        is_blank = target == 0
        if is_blank.any():
            region = np.zeros((height, width, 4), np.uint8)
            draw_items(region, scene.collect_items(bounds, layers), bounds)
            np.copyto(target, pack_pixels(region), where=is_blank)


def _repaint_rect(pixels: Pixels, items: list[DrawItem], rect: Rect) -> None:
    x, y, width, height = rect
    if width and height:
        region = np.zeros((height, width, 4), np.uint8)
        draw_items(region, items, rect)
        pixels[y : y + height, x : x + width] = region


def _merge_boxes_by_chunk(boxes: Iterable[Rect], bounds: Rect) -> list[Rect]:
    """Clip `boxes` to `bounds`, and return the bounding rectangle of their parts in each chunk."""
    parts: defaultdict[ChunkIndex, list[Rect]] = defaultdict(list)
    for box in boxes:
        visible_box = intersect_rects(box, bounds)
        for index in list_chunk_indices(visible_box, CHUNK_SIZE):
            parts[index].append(intersect_rects(visible_box, get_chunk_rect(index, CHUNK_SIZE)))
    return [_get_bounding_rect(chunk_parts) for chunk_parts in parts.values()]


def _get_bounding_rect(boxes: list[Rect]) -> Rect:
    left = min(x for x, _, _, _ in boxes)
    top = min(y for _, y, _, _ in boxes)
    right = max(x + width for x, _, width, _ in boxes)
    bottom = max(y + height for _, y, _, height in boxes)
    return left, top, right - left, bottom - top


def _validate_rect(rect: Rect, name: str) -> Rect:
    x, y, width, height = validate_integers(rect, name, RECT_FORM)
    if width < 1 or height < 1:
        raise TileLabError(f"{name} must be {RECT_FORM} and at least 1 × 1, got {rect}.")
    return x, y, width, height
