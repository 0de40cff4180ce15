"""Composite the stack of fragments on each block, and assemble the blocks into a picture.

Equal stacks get one number, so each is composited once. Here a plane of grass (g) and water (w)
makes stacks 1 and 2. A plane of trees (t) then adds 3, a tree on grass, and 4, a tree on water:

    plane     stacks      plane     stacks
    g g w     1 1 2       t . t     3 1 4
    g g w     1 1 2       . t .     1 3 2
"""

from math import ceil
from typing import NamedTuple

import numpy as np

from ..world.geometry import Size
from ..world.picture import Pixels
from .cell_codes import find_unique_with_inverse
from .compositor import PackedPixels, PreparedImage, composite_over, unpack_pixels
from .fragments import FragmentPlane, IndexArray


class NewStacks(NamedTuple):
    """The stacks that one plane adds to the atlas."""

    plane: FragmentPlane
    below: IndexArray  # the stack under each
    fragments: IndexArray  # the fragment on top of each


class StackBuilder:
    """Numbers the distinct stacks by hash consing: a stack is a (stack below, fragment) pair."""

    def __init__(self, shape: tuple[int, int], block_size: Size) -> None:
        self._shape = shape  # (rows, columns) of blocks, which are numbered row by row
        self._stacks = np.zeros(shape[0] * shape[1], np.intp)  # by block: an index in the atlas
        self._bottom = np.zeros((1, block_size[1], block_size[0]), np.uint32)  # stack 0 is blank
        self._stack_count = 1
        self._new_stacks: list[NewStacks] = []

    def add_plane(self, plane: FragmentPlane, blocks: IndexArray, fragments: IndexArray) -> None:
        """Put a fragment of `plane` on top of each of `blocks`, which are all different."""
        if len(blocks) == 0:
            return
        if self._stack_count == 1 and plane.blend is None:  # each fragment is a stack
            self._stacks[blocks] = fragments
            self._bottom = plane.fragments.pixels
            self._stack_count = len(self._bottom)
            return
        # An occluding fragment looks the same on any stack, so it goes on the blank one.
        stacks_below = np.where(plane.is_occluding.take(fragments), 0, self._stacks.take(blocks))
        # One integer for each pair, which `divmod` splits again.
        keys = np.multiply(fragments, self._stack_count, dtype=np.int64)
        keys += stacks_below
        pairs, pair_indices = find_unique_with_inverse(keys)
        above, below = np.divmod(pairs, self._stack_count)
        self._new_stacks.append(NewStacks(plane, below.astype(np.intp), above.astype(np.intp)))
        self._stacks[blocks] = pair_indices + self._stack_count
        self._stack_count += len(pairs)

    def create_picture(self, first_row: int, size: Size) -> Pixels:
        """Return a picture of `size`, whose top left block is the first one in `first_row`."""
        width, height = size
        _, block_height, block_width = self._bottom.shape
        rows = slice(first_row, first_row + ceil(height / block_height))
        columns = slice(ceil(width / block_width))
        stacks = self._stacks.reshape(self._shape)[rows, columns]
        return unpack_pixels(_assemble_blocks(self._create_atlas(), stacks, size))

    def _create_atlas(self) -> PackedPixels:
        """Composite every stack once, and return them as (count, block height, block width)."""
        if not self._new_stacks:
            return self._bottom
        atlas = np.empty((self._stack_count, *self._bottom.shape[1:]), np.uint32)
        start = len(self._bottom)
        atlas[:start] = self._bottom
        for plane, below, fragments in self._new_stacks:
            target = atlas[start : start + len(below)]
            # With the default mode, or a source that overlaps `out`, NumPy would copy twice.
            atlas[:start].take(below, axis=0, out=target, mode="clip")
            pixels = plane.fragments.pixels.take(fragments, axis=0)
            image = PreparedImage(pixels, is_translucent=plane.fragments.is_translucent)
            composite_over(target, image, plane.blend)
            start += len(below)
        return atlas


def _assemble_blocks(atlas: PackedPixels, stacks: IndexArray, size: Size) -> PackedPixels:
    """Return the picture of a [row, column] array of stacks, cropped to `size`."""
    width, height = size
    _, block_height, block_width = atlas.shape
    atlas_rows = atlas.reshape(-1, block_width)
    # For each row of pixels and each column of blocks: an index in `atlas_rows`.
    indices = (stacks * block_height)[:, None] + np.arange(block_height)[:, None]
    indices = indices.reshape(-1, stacks.shape[1])[:height]
    if width % block_width == 0:
        return atlas_rows.take(indices, axis=0).reshape(height, width)
    # Cropping makes a copy. Crop one row of blocks at a time, or memory use would double.
    picture = np.empty((height, width), np.uint32)
    for top in range(0, height, block_height):
        rows = slice(top, top + block_height)
        band = atlas_rows.take(indices[rows], axis=0)
        picture[rows] = band.reshape(len(band), -1)[:, :width]
    return picture
