"""Collect a map's draw list: the tiles, objects and image layers that overlap a rectangle."""

from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from ..world.base_map import validate_map
from ..world.errors import TileLabError
from ..world.fog import Fog
from ..world.geometry import FloatPoint, Point, Rect, round_half_up
from ..world.grid import IntArray
from ..world.layers import ImageLayer, Layer, TileLayer
from ..world.objects import MapObject, ObjectLayer, get_object_anchor
from ..world.picture import Picture
from ..world.tilemap import TileMap
from .blending import apply_colour_filter, create_colour_filter
from .cell_codes import CellSlices, decode_cells, encode_cells, raise_cell_error
from .draw_list import (
    DrawItem,
    DrawList,
    LayerPlan,
    PlannedLayer,
    find_overlapping_boxes,
    get_cell_depth,
    get_image_depth,
    plan_layers,
    sort_by_depth,
)
from .tile_images import (
    AnimationFrames,
    ObjectTransform,
    TileImage,
    TileImageCache,
    create_untrimmed_image,
    get_tile_image_cache,
)

MAX_OBJECT_PIXELS = 8192 * 8192  # in all the distinct images of one layer's objects
MIN_REPEAT_LENGTH = 512  # a small repeating picture is first tiled up to this, to save blits

# Objects that are equal in these attributes share their images.
_get_appearance = attrgetter("tile", "flips", "size", "rotation", "opacity")


class SceneKey(NamedTuple):
    """The one cache key: all that affects a map's picture but its content, time and sprites."""

    images: TileImageCache
    layers: list[PlannedLayer]


def get_scene_key(world: TileMap) -> SceneKey:
    return SceneKey(get_tile_image_cache(world), plan_layers(world))


class Scene:
    """A map's layers, ready to draw. It is valid until `get_scene_key(world)` differs from `key`.

    With `all_frames`, its draw lists have every frame of each animation, not just the current one.
    """

    def __init__(self, world: TileMap, all_frames: bool = False) -> None:
        validate_map(world, "world")
        self.world = world
        self.key = get_scene_key(world)
        self.images, self.layers = self.key
        for layer, _ in self.layers:
            if isinstance(layer, TileLayer):
                layer._check_size(world.size)  # `world.layers` is a plain list
        self.frames = AnimationFrames(self.images, world.time)
        self._all_frames = all_frames
        self._object_lists: dict[ObjectLayer, tuple[object, DrawList]] = {}
        self._object_cells: dict[ObjectLayer, tuple[object, IntArray]] = {}

    def collect_items(self, rect: Rect, layers: list[PlannedLayer]) -> list[DrawItem]:
        """Return the items of `layers` that overlap `rect`, from back to front."""
        return sort_by_depth([self.collect_layer(*entry, rect) for entry in layers])

    def collect_layer(self, layer: Layer | Fog, plan: LayerPlan, rect: Rect) -> DrawList:
        if isinstance(layer, TileLayer | Fog):
            return self.collect_cells(layer, plan, rect)[0]
        if isinstance(layer, ObjectLayer):
            return self._get_object_list(layer, plan).select_overlapping(rect)
        if isinstance(layer, ImageLayer):
            return self._collect_image_layer(layer, plan, rect).select_overlapping(rect)
        return self._create_draw_list(plan, [])

    def get_cell_slices(self, plan: LayerPlan, rect: Rect) -> CellSlices:
        """Return slices that include every cell of a layer whose tile could overlap `rect`."""
        x, y, width, height = self.images.expand_by_overhang(rect)
        dx, dy = plan.style.offset
        return self.world.grid.get_array_slices((x - dx, y - dy, width, height))

    def get_revision(self, layer: Layer, plan: LayerPlan) -> object:
        """Return a value that changes whenever an object layer or an image layer does."""
        if isinstance(layer, ObjectLayer):
            return layer._revision, layer.top_down, self._get_fog_states(layer, plan)
        if isinstance(layer, ImageLayer):
            return layer.picture, layer.position, layer.repeat
        return None

    def collect_cells(
        self, layer: TileLayer | Fog, plan: LayerPlan, rect: Rect
    ) -> tuple[DrawList, tuple[IntArray, IntArray]]:
        """Return the tiles of a layer that overlap `rect`, and the x and y of their cells."""
        rows, columns = slices = self.get_cell_slices(plan, rect)
        codes, code_indices = encode_cells(self.world, layer, plan, slices)
        try:
            images_by_code = list(map(self._select_frames, decode_cells(codes, plan, self.images)))
        except TileLabError as error:
            raise_cell_error(self.world, layer, error)
        images = [image for code_images in images_by_code for image in code_images]
        image_counts = np.array([len(code_images) for code_images in images_by_code], np.intp)

        # A cell gives one row for each image of its code.
        cell_codes = code_indices.ravel()
        row_counts = image_counts[cell_codes]
        cell_indices = np.arange(len(cell_codes)).repeat(row_counts)
        index_shifts = image_counts.cumsum()[cell_codes] - row_counts.cumsum()
        image_indices = np.arange(len(cell_indices)) + index_shifts[cell_indices]

        ys, xs = np.divmod(cell_indices.astype(np.int64), max(code_indices.shape[1], 1))
        xs += columns.start
        ys += rows.start
        left, top = self.world.grid.cell_to_pixel((xs, ys))
        image_boxes = [(image.x, image.y, *image.source[2:]) for image in images]
        boxes = np.array(image_boxes, np.int64).reshape(-1, 4).take(image_indices, axis=0)
        depths = np.empty_like(boxes)
        depth_keys = get_cell_depth(plan, self.world.grid, (left, top), boxes[:, 1])
        for axis, keys in enumerate(depth_keys):
            depths[:, axis] = keys
        boxes[:, 0] += left + plan.style.offset[0]
        boxes[:, 1] += top + plan.style.offset[1]

        visible = find_overlapping_boxes(boxes, rect).nonzero()[0]
        visible_images = np.fromiter(images, object).take(image_indices.take(visible))
        draw_list = DrawList(
            depths.take(visible, axis=0), boxes.take(visible, axis=0), visible_images
        )
        return draw_list, (xs.take(visible), ys.take(visible))

    def _select_frames(self, images: list[TileImage]) -> list[TileImage]:
        if self._all_frames:
            return images
        return [image for image in images if self.frames.is_current(image)]

    def _get_object_list(self, layer: ObjectLayer, plan: LayerPlan) -> DrawList:
        revision = self.get_revision(layer, plan)
        if layer not in self._object_lists or self._object_lists[layer][0] != revision:
            self._object_lists[layer] = revision, self._collect_objects(layer, plan)
        return self._object_lists[layer][1]

    def _get_fog_states(self, layer: ObjectLayer, plan: LayerPlan) -> list[int] | None:
        """Return the fog state under each drawn object, or None if fog does not affect them."""
        if self.world.fog is None or len(plan.fog_colours) == 1:
            return None
        revision = layer._revision
        if layer not in self._object_cells or self._object_cells[layer][0] != revision:
            cells = [map_object.cell for map_object in _list_drawn_objects(layer)]
            self._object_cells[layer] = revision, np.array(cells, np.int64).reshape(-1, 2)
        xs, ys = self._object_cells[layer][1].T
        # An object that is off the map takes the state of the nearest cell.
        indices = np.ravel_multi_index((ys, xs), self.world.fog._states.shape, mode="clip")
        states: list[int] = self.world.fog._states.take(indices).tolist()
        return states

    def _collect_objects(self, layer: ObjectLayer, plan: LayerPlan) -> DrawList:
        objects = _list_drawn_objects(layer)
        fog_states = self._get_fog_states(layer, plan) or [0] * len(objects)
        appearances = [
            (*_get_appearance(map_object), fog_state)
            for map_object, fog_state in zip(objects, fog_states, strict=True)
        ]
        distinct = dict(zip(appearances, zip(objects, fog_states, strict=True), strict=True))
        _validate_object_area(layer, [map_object for map_object, _ in distinct.values()])
        images = {key: self._get_object_images(*entry, plan) for key, entry in distinct.items()}

        positions = [map_object.position for map_object in objects]
        entries = list(zip(positions, appearances, strict=True))
        if layer.top_down:
            unproject = self.world.grid.unproject
            # Rounding removes the error of the projection, so that equal y values stay equal.
            entries.sort(key=lambda entry: round(unproject(entry[0])[1], 6))
        # Objects snap to integer pixels, so that equal objects share their images.
        positioned = [
            (image, (round_half_up(x + dx), round_half_up(y + dy)))
            for (x, y), key in entries
            for image, (dx, dy) in images[key]
        ]
        return self._create_draw_list(plan, positioned)

    def _get_object_images(
        self, map_object: MapObject, fog_state: int, plan: LayerPlan
    ) -> list[tuple[TileImage, FloatPoint]]:
        """Return an object's images, each with its origin relative to the object's position."""
        tile, fog_colour = map_object.tile, plan.fog_colours[fog_state]
        if tile is None or fog_colour is None:
            return []
        colour_filter = create_colour_filter(plan.style, fog_colour, map_object.opacity)
        transform = ObjectTransform(map_object.size, map_object.rotation)
        images = self.images.get_images(tile, map_object.flips, colour_filter, transform)
        anchor_x, anchor_y = (0, 0) if map_object.rotation else get_object_anchor(self.world, tile)
        origin = -anchor_x * map_object.size[0], -anchor_y * map_object.size[1]
        return [(image, origin) for image in self._select_frames(images)]

    def _collect_image_layer(self, layer: ImageLayer, plan: LayerPlan, rect: Rect) -> DrawList:
        if layer.picture is None:
            return self._create_draw_list(plan, [])
        colour_filter = create_colour_filter(plan.style)
        picture = apply_colour_filter(_repeat_picture(layer.picture, *layer.repeat), colour_filter)
        image = create_untrimmed_image(picture, colour_filter.blend)

        def get_starts(axis: int) -> range:
            start, length = layer.position[axis], picture.size[axis]
            if not layer.repeat[axis]:
                return range(start, start + 1)
            low = rect[axis] - plan.style.offset[axis]
            return range(low - (low - start) % length, low + rect[axis + 2], length)

        positioned = [(image, (x, y)) for y in get_starts(1) for x in get_starts(0)]
        return self._create_draw_list(plan, positioned)

    def _create_draw_list(
        self, plan: LayerPlan, positioned: list[tuple[TileImage, Point]]
    ) -> DrawList:
        """Return the draw list of images, each given with its origin in the layer."""
        dx, dy = plan.style.offset
        depths, boxes, images = [], [], []
        for image, (x, y) in positioned:
            left, bottom = x + image.bottom_left[0], y + image.bottom_left[1]
            depths.append(get_image_depth(plan, self.world.grid, left, bottom))
            boxes.append((x + image.x + dx, y + image.y + dy, *image.source[2:]))
            images.append(image)
        return DrawList(
            np.array(depths, np.int64).reshape(-1, 4),
            np.array(boxes, np.int64).reshape(-1, 4),
            np.array(images, object),
        )


def _list_drawn_objects(layer: ObjectLayer) -> list[MapObject]:
    return [
        map_object
        for map_object in layer.objects
        if map_object.tile is not None and map_object.visible and min(map_object.size) > 0
    ]


def _validate_object_area(layer: ObjectLayer, objects: list[MapObject]) -> None:
    area = 0.0
    for map_object in objects:
        width, height = map_object.size
        # At any rotation, the bounding box has an area of at most (width + height)² / 2.
        area += (width + height) ** 2 / 2 if map_object.rotation else width * height
    if area > MAX_OBJECT_PIXELS:
        raise TileLabError(
            f"The objects of layer {layer.name!r} exceed the limit of {MAX_OBJECT_PIXELS:,} "
            "pixels. Make them smaller."
        )


@lru_cache(16)
def _repeat_picture(picture: Picture, repeat_x: bool, repeat_y: bool) -> Picture:
    column_count = max(MIN_REPEAT_LENGTH // picture.width, 1) if repeat_x else 1
    row_count = max(MIN_REPEAT_LENGTH // picture.height, 1) if repeat_y else 1
    if column_count == row_count == 1:
        return picture
    return Picture(np.tile(picture.pixels, (row_count, column_count, 1)))
