"""Blits for a viewport, at a cost that depends on the viewport's size and not on the map's."""

from collections import OrderedDict
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from ..world.fog import Fog
from ..world.geometry import FloatPoint, Point, Rect, overlaps, round_half_up
from ..world.layers import TileLayer
from ..world.picture import Colour
from ..world.tilemap import TileMap
from .blit import (
    ERASE,
    Blit,
    clip_blits,
    create_background_blits,
    create_fill_blit,
    intersect_rects,
    translate_blits,
)
from .cell_codes import CellSlices, get_cell_arrays
from .chunk import CHUNK_SIZE, FOG_CHUNK_SIZE, Chunk, ChunkIndex, get_chunk_rect, list_chunk_indices
from .draw_list import (
    GROUND_BAND,
    NO_PARALLAX,
    DrawItem,
    PlannedLayer,
    collect_sprite_items,
    merge_by_depth,
    resolve_blend_modes,
    select_overlapping_items,
)
from .scene import Scene, get_scene_key
from .tile_images import AnimationFrames

MAX_CHUNKS = 128  # of one layer group, or twice as many as one viewport needs


class ShiftedChunks(NamedTuple):
    shift: Point  # in pixels, from parallax
    chunks: list[Chunk]


class LayerGroup:
    """Consecutive layers with one parallax factor, which scroll together and so share chunks.

    Nothing has to report an edit: a chunk is rebuilt when its content differs from last time.
    """

    def __init__(
        self, scene: Scene, layers: list[PlannedLayer], parallax: FloatPoint, background: Colour
    ) -> None:
        self.scene = scene
        self.layers = layers
        self.parallax = parallax
        self.background = background
        self._chunk_size = _get_chunk_size(scene.world)
        self._visible_chunks: list[Chunk] = []
        self._chunks: OrderedDict[ChunkIndex, tuple[object, Chunk]] = OrderedDict()
        self._indices: list[ChunkIndex] = []  # of the visible chunks
        self._area_slices: list[CellSlices] = []  # for each layer: the cells that affect them
        self._area_content: object = None

    def get_shift(self, view: Rect) -> Point:
        """Return how far parallax moves the group: (0, 0) if `view` is centred on the origin."""
        if self.parallax == NO_PARALLAX:
            return 0, 0
        origin = self.scene.world.parallax_origin
        dx, dy = (
            round_half_up((1 - factor) * (view[axis] + view[axis + 2] / 2 - origin[axis]))
            for axis, factor in enumerate(self.parallax)
        )
        return dx, dy

    def get_chunks(self, rect: Rect) -> list[Chunk]:
        """Return up-to-date chunks that cover `rect`, in the group's own coordinates."""
        indices = list_chunk_indices(rect, self._chunk_size)
        if not indices:
            return []
        if indices != self._indices:
            left, top, _, _ = get_chunk_rect(indices[0], self._chunk_size)
            x, y, width, height = get_chunk_rect(indices[-1], self._chunk_size)
            area = left, top, x + width - left, y + height - top
            self._area_slices = [self.scene.get_cell_slices(plan, area) for _, plan in self.layers]
            self._indices, self._area_content = indices, None

        # One comparison for the entire area usually shows that no chunk needs its own.
        content = [
            self._read_cells(entry, slices)
            if isinstance(entry[0], TileLayer | Fog)
            else self.scene.get_revision(entry[0], entry[1])
            for entry, slices in zip(self.layers, self._area_slices, strict=True)
        ]
        if content != self._area_content:
            self._visible_chunks = [self._get_chunk(index) for index in indices]
            self._area_content = content
            while len(self._chunks) > max(MAX_CHUNKS, 2 * len(indices)):
                self._chunks.popitem(last=False)
        return self._visible_chunks

    def _get_chunk(self, index: ChunkIndex) -> Chunk:
        rect = get_chunk_rect(index, self._chunk_size)
        if self.parallax == NO_PARALLAX:
            rect = intersect_rects(rect, (0, 0, *self.scene.world.grid.pixel_size))
        content = [self._read_content(entry, rect) for entry in self.layers]
        if index not in self._chunks or self._chunks[index][0] != content:
            items = self.scene.collect_items(rect, self.layers)
            self._chunks[index] = content, Chunk(rect, items, self.background)
        self._chunks.move_to_end(index)
        return self._chunks[index][1]

    def _read_content(self, entry: PlannedLayer, rect: Rect) -> object:
        """Return a snapshot of what a layer has in `rect`."""
        layer, plan = entry
        if isinstance(layer, TileLayer | Fog):
            return self._read_cells(entry, self.scene.get_cell_slices(plan, rect))
        depths, boxes, images = self.scene.collect_layer(layer, plan, rect)
        return depths.tobytes(), boxes.tobytes(), images.tolist()

    def _read_cells(self, entry: PlannedLayer, slices: CellSlices) -> list[bytes]:
        layer, plan = entry
        assert isinstance(layer, TileLayer | Fog)
        return [array.tobytes() for array in get_cell_arrays(self.scene.world, layer, plan, slices)]


class ChunkCache:
    """Converts a viewport of a map into a few blits of cached chunks, plus its sprites."""

    def __init__(self, world: TileMap) -> None:
        self.world = world
        self._scene: Scene | None = None
        self._background = ERASE
        self._groups: list[LayerGroup] = []
        self._sprite_group_index = 0
        self._has_cross_group_blend = False
        self._viewport_chunk: tuple[object, Chunk] | None = None
        self._last_inputs: object = None
        self._last_blits: list[Blit] = []

    def get_blits(
        self, view: Rect, background: Colour = ERASE, underlay: Sequence[Blit] = ()
    ) -> list[Blit]:
        """Return the blits that show `view`, a rectangle in world pixels, from its top left.

        `view` may extend beyond the map. `background` is the colour that the caller has filled the
        view with; without one, the blits start with the map's own. `underlay` is blits in view
        coordinates, drawn above the layers and below the sprites. An unchanged view gives an equal
        list.
        """
        background_blits = []
        if not background.alpha and self.world.background is not None:
            background = self.world.background
            background_blits = create_background_blits((0, 0, view[2], view[3]), background)
        scene = self._invalidate_if_changed(background)
        rect = intersect_rects(view, (0, 0, *self.world.grid.pixel_size))
        groups, sprite_group_index = self._update_groups(scene, view, rect)
        sprites = collect_sprite_items(self.world, rect)

        chunk_states = [(shift, chunk, chunk.blits) for shift, chunks in groups for chunk in chunks]
        inputs = view, chunk_states, sprites, list(underlay)
        if inputs != self._last_inputs:
            self._last_blits = background_blits + _compose_view(
                view,
                rect,
                background,
                groups,
                sprite_group_index,
                sprites,
                underlay,
                _get_chunk_size(self.world),
            )
            self._last_inputs = inputs
        return self._last_blits.copy()

    def _invalidate_if_changed(self, background: Colour) -> Scene:
        """Discard all chunks if the scene's key or the background has changed."""
        scene = self._scene
        key = get_scene_key(self.world)
        if scene is None or key != scene.key or background != self._background:
            self._scene = scene = Scene(self.world, all_frames=True)
            self._background, self._last_inputs = background, None
            self._create_groups(scene)
        if scene.frames.time != self.world.time:
            scene.frames = AnimationFrames(scene.images, self.world.time)
        return scene

    def _create_groups(self, scene: Scene) -> None:
        # None stands for the sprites, so that some group has their parallax and their depth.
        entries: list[PlannedLayer | None] = list(scene.layers)
        entries.insert(sum(plan.band == GROUND_BAND for _, plan in scene.layers), None)
        self._groups, self._has_cross_group_blend = [], False
        for parallax, run in groupby(entries, _get_parallax):
            members = list(run)
            layers = [entry for entry in members if entry is not None]
            if None in members:
                self._sprite_group_index = len(self._groups)
            if self._groups and any(plan.style.blend_mode != "normal" for _, plan in layers):
                self._has_cross_group_blend = True
            self._groups.append(LayerGroup(scene, layers, parallax, self._background))

    def _update_groups(
        self, scene: Scene, view: Rect, rect: Rect
    ) -> tuple[list[ShiftedChunks], int]:
        """Return each group's chunks that show `rect`, and the index of the sprites' group."""
        groups = []
        for group in self._groups:
            dx, dy = group.get_shift(view)
            chunks = group.get_chunks((rect[0] - dx, rect[1] - dy, rect[2], rect[3]))
            groups.append(ShiftedChunks((dx, dy), chunks))
        sprite_group_index = self._sprite_group_index
        if self._has_cross_group_blend and min(rect[2:]) > 0:
            groups = [ShiftedChunks((0, 0), [self._get_viewport_chunk(scene, groups, rect)])]
            sprite_group_index = 0
        for _, chunks in groups:
            for chunk in chunks:
                chunk.set_frames(scene.frames)
        return groups, sprite_group_index

    def _get_viewport_chunk(self, scene: Scene, groups: list[ShiftedChunks], rect: Rect) -> Chunk:
        """Return all groups as one chunk, as a blend depends on layers that scroll separately."""
        if self._viewport_chunk is None or self._viewport_chunk[0] != (groups, rect):
            items = []
            for group, ((dx, dy), _) in zip(self._groups, groups, strict=True):
                group_rect = rect[0] - dx, rect[1] - dy, rect[2], rect[3]
                for item in scene.collect_items(group_rect, group.layers):
                    [blit] = translate_blits([item.blit], dx, dy)
                    items.append(item._replace(blit=blit))
            self._viewport_chunk = (groups, rect), Chunk(rect, items, self._background)
        return self._viewport_chunk[1]


def _get_chunk_size(world: TileMap) -> int:
    return CHUNK_SIZE if world.fog is None else FOG_CHUNK_SIZE


def _get_parallax(entry: PlannedLayer | None) -> FloatPoint:
    return NO_PARALLAX if entry is None else entry[1].parallax


def _compose_view(
    view: Rect,
    rect: Rect,
    background: Colour,
    groups: list[ShiftedChunks],
    sprite_group_index: int,
    sprites: list[DrawItem],
    underlay: Sequence[Blit],
    chunk_size: int,
) -> list[Blit]:
    """Return the blits of `view`, from its top left. `rect` is its part that is on the map."""
    left, top, _, _ = view
    behind = _collect_chunk_blits(groups[:sprite_group_index], rect)
    chunks = groups[sprite_group_index].chunks
    chunk_blits = [blit for chunk in chunks for blit in chunk.blits]
    world_underlay = translate_blits(underlay, left, top)
    in_front = _composite_sprites(sprites, chunks, background, behind, world_underlay, chunk_size)
    in_front += _collect_chunk_blits(groups[sprite_group_index + 1 :], rect)
    below_underlay = translate_blits(behind + chunk_blits, -left, -top)
    return [*below_underlay, *underlay, *clip_blits(in_front, rect, origin=(left, top))]


def _composite_sprites(
    sprites: list[DrawItem],
    chunks: list[Chunk],
    background: Colour,
    behind: list[Blit],
    underlay: list[Blit],
    chunk_size: int,
) -> list[Blit]:
    """Return blits that add `sprites` over `background`, `behind`, `chunks` and `underlay`.

    Each sprite is drawn on top, and then whatever is in front of it is drawn over it again.
    """
    occluding_chunks = {
        index: chunk
        for chunk in chunks
        if sprites and chunk.top_depth > sprites[0].depth
        for index in list_chunk_indices(chunk.rect, chunk_size)
    }
    if not occluding_chunks:
        return [sprite.blit for sprite in sprites]

    blits, repaints = [], []
    for sprite in sprites:
        blits.append(sprite.blit)
        box = sprite.blit.box
        for chunk in dict.fromkeys(map(occluding_chunks.get, list_chunk_indices(box, chunk_size))):
            if chunk is None:
                continue
            occluders = chunk.find_items(box, above=sprite.depth)
            if not occluders or not overlaps(box, chunk.rect):
                continue
            part = intersect_rects(box, chunk.rect)
            if all(item.image and item.image.is_idempotent for item in occluders):
                blits += clip_blits([item.blit for item in occluders], part)
                continue
            # A translucent item gets darker if it is drawn twice, so repaint from the background.
            overlapping_sprites = select_overlapping_items(sprites, part)
            underlay_depth = overlapping_sprites[0].depth
            underlay_items = [DrawItem(underlay_depth, blit) for blit in clip_blits(underlay, part)]
            items = merge_by_depth(chunk.find_items(part) + underlay_items + overlapping_sprites)
            cleared = [create_fill_blit(part, ERASE), *create_background_blits(part, background)]
            repainted = resolve_blend_modes(items, part, background)
            repaints += clip_blits(cleared + behind + repainted, part)
    return blits + repaints


def _collect_chunk_blits(groups: list[ShiftedChunks], rect: Rect) -> list[Blit]:
    blits = []
    for shift, chunks in groups:
        blits += translate_blits((blit for chunk in chunks for blit in chunk.blits), *shift)
    return clip_blits(blits, rect)
