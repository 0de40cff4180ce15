"""A chunk: one rectangle of a map's draw list, merged into a picture that a host can cache."""

from bisect import bisect_right
from collections import Counter
from itertools import product

import numpy as np

from ..world.geometry import Rect
from ..world.picture import Colour, Picture
from .blit import Blit, Frame, clip_blits, translate_blits
from .draw_list import (
    GROUND_BAND,
    Depth,
    DrawItem,
    has_blend_mode,
    resolve_blend_modes,
)
from .tile_images import AnimationFrame, AnimationFrames

CHUNK_SIZE = 256  # width and height, in pixels
FOG_CHUNK_SIZE = 128  # fog changes at every step, and smaller chunks are faster to rebuild
MAX_PHASES = 16  # cached merged pictures of one chunk: one for each state of its animations

type ChunkIndex = tuple[int, int]  # column, row


class ItemIndex:
    """Items in depth order, with their edges in plain tuples, which Python unpacks fastest."""

    def __init__(self, items: list[DrawItem]) -> None:
        self._depths = [item.depth for item in items]
        self._entries = []
        for item in items:
            x, y, width, height = item.blit.box
            self._entries.append((x, y, x + width, y + height, item))

    def find_items(self, rect: Rect, above: Depth | None) -> list[DrawItem]:
        start = 0 if above is None else bisect_right(self._depths, above)
        x, y, width, height = rect
        end_x, end_y = x + width, y + height
        return [
            item
            for left, top, right, bottom, item in self._entries[start:]
            if top < end_y and left < end_x and right > x and bottom > y
        ]


class Chunk:
    """`items` are in depth order, and include every frame of each animation.

    Unsynchronized animations would need a merged picture for every combination of their frames.
    So only those with the most frequent durations are merged, and the rest are drawn on top.
    """

    def __init__(self, rect: Rect, items: list[DrawItem], background: Colour) -> None:
        self.rect = rect
        self.top_depth: Depth = items[-1].depth if items else (GROUND_BAND, 0, 0, 0)
        self._items = items
        self._background = background
        self._animated_tiles = _list_animated_tiles(items)
        self._merged_items, self._merged_tiles = items, self._animated_tiles
        self._overlay_items: list[DrawItem] = []
        if len(self._animated_tiles) > 1:
            self._merged_items, self._overlay_items = _split_overlay(items, rect)
            self._merged_tiles = _list_animated_tiles(self._merged_items)
        self._merged_blits: dict[tuple[int, ...], list[Blit]] = {}
        self._phase: list[int] | None = None
        self._frames: AnimationFrames | None = None
        self._item_index: ItemIndex | None = None  # of the current items
        self.blits: list[Blit] = []  # what `set_frames` last produced, in the items' coordinates

    def set_frames(self, frames: AnimationFrames) -> None:
        """Bring `blits` up to date with the animations."""
        if self._frames is not None and not self._animated_tiles:
            return
        phase = [frames[tile] for tile in self._animated_tiles]
        if phase == self._phase:
            return
        merged_phase = tuple(frames[tile] for tile in self._merged_tiles)
        if merged_phase not in self._merged_blits:
            if len(self._merged_blits) >= MAX_PHASES:
                self._merged_blits.clear()
            self._merged_blits[merged_phase] = self._merge_items(frames)
        overlay = [item.blit for item in _select_current_items(self._overlay_items, frames)]
        self.blits = self._merged_blits[merged_phase] + overlay
        self._phase, self._frames, self._item_index = phase, frames, None

    def find_items(self, rect: Rect, above: Depth | None = None) -> list[DrawItem]:
        """Return the current items in `rect`: all, or those in front of the depth `above`."""
        if self._item_index is None:
            assert self._frames is not None
            self._item_index = ItemIndex(_select_current_items(self._items, self._frames))
        return self._item_index.find_items(rect, above)

    def _merge_items(self, frames: AnimationFrames) -> list[Blit]:
        items = self._merged_items
        if self._merged_tiles:
            items = _select_current_items(items, frames)
        if not items:
            return []
        x, y, width, height = self.rect
        # Tiles at the edge are not clipped, as a host draws the regions that it knows faster.
        blits = translate_blits(resolve_blend_modes(items, self.rect, self._background), -x, -y)
        return [Frame(width, height, blits).at(x, y)]


def list_chunk_indices(rect: Rect, chunk_size: int) -> list[ChunkIndex]:
    """Return the chunks that overlap `rect`."""
    x, y, width, height = rect
    if width < 1 or height < 1:
        return []
    columns = range(x // chunk_size, (x + width - 1) // chunk_size + 1)
    rows = range(y // chunk_size, (y + height - 1) // chunk_size + 1)
    return list(product(columns, rows))


def get_chunk_rect(index: ChunkIndex, chunk_size: int) -> Rect:
    return index[0] * chunk_size, index[1] * chunk_size, chunk_size, chunk_size


def _get_animation(item: DrawItem) -> AnimationFrame | None:
    return None if item.image is None else item.image.animation


def _list_animated_tiles(items: list[DrawItem]) -> list[int]:
    images = {item.image for item in items}
    return list({image.animation.tile for image in images if image and image.animation})


def _select_current_items(items: list[DrawItem], frames: AnimationFrames) -> list[DrawItem]:
    return [item for item in items if item.image is None or frames.is_current(item.image)]


def _split_overlay(items: list[DrawItem], rect: Rect) -> tuple[list[DrawItem], list[DrawItem]]:
    """Return the items to merge, and those to draw on top of them, clipped to `rect`.

    The overlay has the unsynchronized animations, and every item that covers one of its pixels,
    so the split does not change the picture.
    """
    timings = Counter(animation.durations for animation in map(_get_animation, items) if animation)
    if len(timings) < 2 or any(map(has_blend_mode, items)):
        return items, []
    merged_durations = timings.most_common(1)[0][0]
    merged, overlay = [], []
    overlay_mask = np.zeros((rect[3], rect[2]), bool)
    for item in items:
        [blit] = clip_blits([item.blit], rect)
        assert isinstance(blit.picture, Picture)
        x, y = blit.x - rect[0], blit.y - rect[1]
        mask_below = overlay_mask[y : y + blit.height, x : x + blit.width]
        item_mask = blit.picture.part(blit.source)[..., 3] > 0
        animation = _get_animation(item)
        is_unsynchronized = animation is not None and animation.durations != merged_durations
        if is_unsynchronized or (mask_below & item_mask).any():
            mask_below |= item_mask
            overlay.append(item._replace(blit=blit))
        else:
            merged.append(item)
    return merged, overlay
