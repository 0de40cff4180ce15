"""Composite the stack of fragments on each block, and assemble the blocks into a picture."""

from math import ceil
from typing import NamedTuple

import numpy as np

from ..world.geometry import Size
from ..world.picture import Pixels
from .cell_codes import find_unique_with_inverse
from .compositor import PackedPixels, PreparedImage, composite_over, unpack_pixels
from .fragments import FragmentPlane, IndexArray

# Work proceeds in pieces that stay in the processor's caches.
BATCH_PIXELS = 2**17  # of the atlas
BAND_PIXELS = 2**21  # of the picture
CACHE_PIXELS = 2**21  # a larger atlas is read from main memory
MIN_REUSE = 2  # blocks for each stack, below which such an atlas costs more than it saves
MIN_LAZY_PIXELS = 2**23  # from this size, `np.zeros` costs nothing: the system clears the pages


class NewStacks(NamedTuple):
    """The stacks that one plane adds to the atlas."""

    plane: FragmentPlane
    below: IndexArray  # the stack under each
    fragments: IndexArray  # the fragment on top of each


class StackBuilder:
    """Numbers the distinct stacks by hash consing: a stack is a (stack below, fragment) pair.

    Once a plane's stacks are many and hardly repeat, that plane and those above it are *deferred*:
    they are composited for one band of the picture at a time, in spare room of the atlas.
    """

    def __init__(self, shape: tuple[int, int], block_size: Size) -> None:
        self._shape = shape  # (rows, columns) of blocks, which are numbered row by row
        self._stacks = np.zeros(shape[0] * shape[1], np.intp)  # by block: an index in the atlas
        self._bottom = np.zeros((1, block_size[1], block_size[0]), np.uint32)  # stack 0 is blank
        self._stack_count = 1
        self._new_stacks: list[NewStacks] = []
        self._deferred: list[tuple[FragmentPlane, IndexArray]] = []  # with each block's fragment

    def add_plane(self, plane: FragmentPlane, blocks: IndexArray, fragments: IndexArray) -> None:
        """Put a fragment of `plane` on top of each of `blocks`, which are all different."""
        if self._deferred:
            self._defer_plane(plane, blocks, fragments)
        elif self._stack_count == 1 and plane.blend is None:  # each fragment is a stack
            self._stacks[blocks] = fragments
            self._bottom = plane.fragments.pixels
            self._stack_count = len(self._bottom)
        else:
            self._add_stacks(plane, blocks, fragments)

    def create_picture(self, first_row: int, size: Size) -> Pixels:
        """Return a picture of `size`, whose top left block is the first one in `first_row`."""
        width, height = size
        _, block_height, block_width = self._bottom.shape
        column_count = ceil(width / block_width)
        band_size = BAND_PIXELS // (width * block_height) + 1  # in rows of blocks
        atlas = self._create_atlas(band_size * column_count * len(self._deferred))
        is_blank = width * height >= MIN_LAZY_PIXELS
        picture = (np.zeros if is_blank else np.empty)((height, width), np.uint32)

        for top in range(0, height, band_size * block_height):
            band = picture[top : top + band_size * block_height]
            row = first_row + top // block_height
            window = slice(row, row + ceil(len(band) / block_height)), slice(column_count)
            stacks = self._composite_deferred_planes(atlas, window)
            if is_blank:
                band, stacks = _trim_blank_columns(band, stacks, block_width)
            _copy_stacks(band, atlas, stacks)
        return unpack_pixels(picture)

    def _add_stacks(self, plane: FragmentPlane, blocks: IndexArray, fragments: IndexArray) -> None:
        keys = np.multiply(fragments, self._stack_count, dtype=np.int64)
        keys += self._stacks.take(blocks) * plane.shows_below.take(fragments)
        pairs, pair_indices = find_unique_with_inverse(keys)
        is_large = len(pairs) * self._bottom[0].size > CACHE_PIXELS
        if is_large and len(pairs) * MIN_REUSE > len(blocks):
            self._defer_plane(plane, blocks, fragments)
            return
        above, below = np.divmod(pairs, self._stack_count)
        self._new_stacks.append(NewStacks(plane, below.astype(np.intp), above.astype(np.intp)))
        self._stacks[blocks] = pair_indices + self._stack_count
        self._stack_count += len(pairs)

    def _defer_plane(self, plane: FragmentPlane, blocks: IndexArray, fragments: IndexArray) -> None:
        block_fragments = np.zeros_like(self._stacks)
        block_fragments[blocks] = fragments
        self._deferred.append((plane, block_fragments.reshape(self._shape)))

    def _create_atlas(self, spare_count: int) -> PackedPixels:
        """Composite every stack once, and return them as (count, block height, block width)."""
        if not self._new_stacks and not spare_count:
            return self._bottom
        atlas = np.empty((self._stack_count + spare_count, *self._bottom.shape[1:]), np.uint32)
        start = len(self._bottom)
        atlas[:start] = self._bottom
        for new_stacks in self._new_stacks:
            _composite_stacks(atlas, start, new_stacks)
            start += len(new_stacks.below)
        return atlas

    def _composite_deferred_planes(
        self, atlas: PackedPixels, window: tuple[slice, slice]
    ) -> IndexArray:
        """Return the final stacks of a window of blocks. They are valid until the next call."""
        stacks = self._stacks.reshape(self._shape)[window]
        flat_stacks = stacks.flatten()
        start = self._stack_count
        for plane, block_fragments in self._deferred:
            fragments = block_fragments[window].ravel()
            blocks = (fragments != 0).nonzero()[0]
            new_stacks = NewStacks(plane, flat_stacks[blocks], fragments[blocks])
            _composite_stacks(atlas, start, new_stacks)
            flat_stacks[blocks] = np.arange(start, start + len(blocks))
            start += len(blocks)
        return flat_stacks.reshape(stacks.shape)


def _composite_stacks(atlas: PackedPixels, start: int, new_stacks: NewStacks) -> None:
    """Write `new_stacks` to the atlas from index `start`. The stacks below them come before it."""
    plane, below, fragments = new_stacks
    pixels, _, is_translucent = plane.fragments
    batch_size = BATCH_PIXELS // atlas[0].size + 1
    targets = atlas[start : start + len(below)]
    for first in range(0, len(below), batch_size):
        batch = slice(first, first + batch_size)
        target = targets[batch]
        # With the default mode, or a source that overlaps `out`, NumPy would copy twice.
        atlas[:start].take(below[batch], axis=0, out=target, mode="clip")
        image = PreparedImage(pixels.take(fragments[batch], axis=0), is_translucent=is_translucent)
        composite_over(target, image, plane.blend)


def _trim_blank_columns(
    band: PackedPixels, stacks: IndexArray, block_width: int
) -> tuple[PackedPixels, IndexArray]:
    """Return both arrays without their blank sides, such as a diamond's, if those are wide."""
    is_used = stacks.any(axis=0)
    first, end = is_used.argmax(), len(is_used) - is_used[::-1].argmax()
    if 2 * (end - first) > len(is_used):
        return band, stacks
    return band[:, first * block_width : end * block_width], stacks[:, first:end]


def _copy_stacks(band: PackedPixels, atlas: PackedPixels, stacks: IndexArray) -> None:
    """Fill `band` with a [row, column] array of stacks, in one `take` of the atlas's pixel rows."""
    _, block_height, block_width = atlas.shape
    atlas_rows = atlas.reshape(-1, block_width)
    indices = (stacks * block_height)[:, None] + np.arange(block_height)[:, None]
    indices = indices.reshape(-1, stacks.shape[1])[: len(band)]
    if band.shape[1] % block_width or not band.flags.c_contiguous:
        band[:] = atlas_rows.take(indices, axis=0).reshape(len(band), -1)[:, : band.shape[1]]
    else:
        atlas_rows.take(indices, axis=0, out=band.reshape(*indices.shape, -1), mode="clip")
