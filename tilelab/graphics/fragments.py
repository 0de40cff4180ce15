"""Divide a map's picture into blocks, and cut its tiles along the same lines into fragments."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..world.geometry import Point, Size
from ..world.grid import Grid, IntArray
from ..world.picture import Pixels
from .blending import Blend
from .cell_codes import decode_cells, find_unique_with_inverse
from .compositor import PreparedImage, prepare_image
from .draw_list import Depth, LayerPlan, get_cell_depth
from .tile_images import TileImage, TileImageCache

type IndexArray = NDArray[np.intp]
type PlaneKey = tuple[Depth, int, int, int]  # the first four fields of a FragmentPlane

MAX_FRAGMENTS = 64  # of one tile in all phases: `render` draws a larger tile like an object


class BlockLayout(NamedTuple):
    """How a grid's cells lie on the blocks."""

    block_size: Size  # in pixels
    size: Size  # in blocks: enough for the picture and for all cells
    # A *phase* is the position of a cell's origin within its block. Most grids have only one.
    phases: list[Point]
    cell_phases: IntArray  # for each cell, row by row: an index in `phases`
    cell_spacing: int  # in a row of blocks, origins with one phase are at least this far apart


class FragmentPlane(NamedTuple):
    depth: Depth
    phase_index: int
    # A plane spans `cell_spacing` adjacent blocks, as those fragments can never share a block.
    column: int  # the offset of the first from the cell's block
    row: int
    table: IndexArray  # [block of the span, code index] → an index in `fragments`; 0 is blank
    fragments: PreparedImage  # (count, block height, block width)
    has_blanks: bool  # whether a code that has an image lacks one of the fragments
    is_occluding: NDArray[np.bool_]  # for each fragment: whether it hides all that is below it
    blend: Blend | None


class CutLayer(NamedTuple):
    planes: list[FragmentPlane]
    has_image: NDArray[np.bool_]  # by code index
    oversized: dict[int, TileImage]  # by code index: the images that were not cut


@lru_cache(4)
def get_block_layout(grid: Grid) -> BlockLayout:
    origins = _get_cell_origins(grid)
    block_lengths = []
    for positions, tile_length in zip(origins, grid.tile_size, strict=True):
        # Prefer blocks at whose corners all cells start, unless they are under a quarter tile.
        length = int(np.gcd.reduce(positions))
        is_usable = tile_length / 4 <= length <= tile_length
        block_lengths.append(length if is_usable else tile_length)
    block_width, block_height = block_lengths
    width, height = grid.pixel_size

    columns, xs = np.divmod(origins[0], block_width)
    rows, ys = np.divmod(origins[1], block_height)
    column_count = max(ceil(width / block_width), int(columns.max()) + 1)
    row_count = max(ceil(height / block_height), int(rows.max()) + 1)
    size = column_count, row_count
    phase_keys, cell_phases = find_unique_with_inverse(xs * block_height + ys)
    phases = [divmod(key, block_height) for key in phase_keys.tolist()]
    block_indices = (cell_phases * size[1] + rows) * (size[0] + MAX_FRAGMENTS) + columns
    cell_spacing = int(np.diff(np.sort(block_indices)).min(initial=4))
    if grid.get_draw_keys((1, 0))[0] != 0:
        cell_spacing = 1  # rows are slanted, so the blocks of a span would differ in depth order
    return BlockLayout((block_width, block_height), size, phases, cell_phases, cell_spacing)


def _get_cell_origins(grid: Grid) -> tuple[IntArray, IntArray]:
    """Return the x and the y of each cell's box, row by row, without the padding."""
    ys, xs = np.indices(grid.size[::-1], np.int64).reshape(2, -1)
    left, top = grid.cell_to_pixel((xs, ys))
    return left - grid.padding[0], top - grid.padding[1]


@lru_cache(4)
def get_cell_blocks(grid: Grid, stride: int) -> IndexArray:
    """Return the block of each cell's origin, with blocks numbered in rows of `stride`."""
    block_width, block_height = get_block_layout(grid).block_size
    left, top = _get_cell_origins(grid)
    return (top // block_height * stride + left // block_width).astype(np.intp)


@lru_cache(32)
def cut_layer(
    cache: TileImageCache, plan: LayerPlan, code_bytes: bytes, frames: frozenset[tuple[int, int]]
) -> CutLayer:
    """Cut the images of a layer's distinct cell codes into planes of fragments."""
    grid, layout = cache.grid, get_block_layout(cache.grid)
    block_width, block_height = layout.block_size
    codes = np.frombuffer(code_bytes, np.int64)
    has_image = np.zeros(len(codes), bool)
    oversized = {}
    blend = None
    fragments_by_plane: defaultdict[PlaneKey, dict[tuple[int, int], Pixels]] = defaultdict(dict)
    for code_index, images in enumerate(decode_cells(codes, plan, cache)):
        for image in images:
            if image.animation is not None and image.animation[:2] not in frames:
                continue
            area = max(image.source[2], block_width) * max(image.source[3], block_height)
            if area * len(layout.phases) > MAX_FRAGMENTS * block_width * block_height:
                oversized[code_index] = image
                continue
            has_image[code_index], blend = True, image.blend
            for key, span_index, fragment in _cut_image(grid, layout, plan, image):
                fragments_by_plane[key][span_index, code_index] = fragment
    planes = [
        _create_plane(key, fragments, has_image, blend)
        for key, fragments in fragments_by_plane.items()
    ]
    return CutLayer(planes, has_image, oversized)


def _cut_image(
    grid: Grid, layout: BlockLayout, plan: LayerPlan, image: TileImage
) -> Iterator[tuple[PlaneKey, int, Pixels]]:
    """Yield each fragment that is not blank, with its plane and its index in the plane's span."""
    block_width, block_height = layout.block_size
    width, height = image.source[2:]
    left = image.x + plan.style.offset[0] + grid.padding[0]
    top = image.y + plan.style.offset[1] + grid.padding[1]
    for phase_index, (phase_x, phase_y) in enumerate(layout.phases):
        first_column, x = divmod(left + phase_x, block_width)
        first_row, y = divmod(top + phase_y, block_height)
        column_count = ceil((x + width) / block_width)
        row_count = ceil((y + height) / block_height)
        canvas = np.zeros((row_count * block_height, column_count * block_width, 4), np.uint8)
        canvas[y : y + height, x : x + width] = image.picture.part(image.source)
        blocks = canvas.reshape(row_count, block_height, column_count, block_width, 4)

        for j, i in product(range(row_count), range(column_count)):
            fragment = blocks[j, :, i]
            if not np.count_nonzero(fragment[..., 3]):
                continue
            column, row = first_column + i, first_row + j
            if abs(column) >= layout.size[0] or abs(row) >= layout.size[1]:
                continue  # outside the picture for every cell
            span_index = column % layout.cell_spacing
            column -= span_index
            # The cell's origin, as seen from the block that receives the fragment.
            origin = phase_x - column * block_width, phase_y - row * block_height
            band, first, second, third = map(int, get_cell_depth(plan, grid, origin, image.y))
            key = (band, first, second, third), phase_index, column, row
            yield key, span_index, fragment


def _create_plane(
    key: PlaneKey,
    fragments: dict[tuple[int, int], Pixels],
    has_image: NDArray[np.bool_],
    blend: Blend | None,
) -> FragmentPlane:
    span_indices, code_indices = zip(*fragments, strict=True)
    table = np.zeros((max(span_indices) + 1, len(has_image)), np.intp)
    table[span_indices, code_indices] = np.arange(1, len(fragments) + 1)
    pixels = np.array([np.zeros_like(next(iter(fragments.values()))), *fragments.values()])
    is_occluding = (pixels[..., 3].min(axis=(1, 2)) == 255) & (blend is None)
    has_blanks = not table[:, has_image].all()
    return FragmentPlane(*key, table, prepare_image(pixels), has_blanks, is_occluding, blend)
