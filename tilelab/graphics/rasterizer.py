"""Draw all the tiles of a map at once, without a Python loop over its cells.

The picture is divided into equal *blocks*, and the tiles are cut along the same lines into
*fragments* (fragments.py). So each block shows a *stack* of fragments. Most stacks occur many
times: each is composited once, into an atlas, and then copied to all its blocks (stacks.py).

A *plane* is the fragments that lie at the same offset from their cells. Seen from any one block,
they all have the same depth, so sorting the few planes sorts every stack. A tree that is two blocks
high has a fragment in two planes, its trunk (t) and its crown (c):

    cells      plane at (0, 0)      plane at (0, -1)
    . . .      . . .                c . c
    T . T      t . t                . . .
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..world.errors import TileLabError
from ..world.fog import Fog
from ..world.grid import Grid, IntArray
from ..world.layers import TileLayer
from ..world.picture import Pixels
from .cell_codes import encode_cells, raise_cell_error
from .draw_list import LayerPlan
from .fragments import (
    BlockLayout,
    CutLayer,
    IndexArray,
    cut_layer,
    get_block_layout,
    get_cell_blocks,
)
from .scene import Scene
from .stacks import StackBuilder
from .tile_images import TileImage


class PlaneCells(NamedTuple):
    """The cells of a layer that have an image and one phase."""

    blocks: IndexArray
    code_indices: IndexArray


class RasterizedTiles(NamedTuple):
    pixels: Pixels  # (height, width, 4)
    omitted_boxes: list[IntArray]  # (count, 4) arrays: the boxes of the oversized tiles
    depends_on_backdrop: bool  # whether any fragment is translucent or has a blend mode


def rasterize_tiles(scene: Scene) -> RasterizedTiles:
    """Return a picture of the tile layers and the fog, without the oversized tiles."""
    world, grid = scene.world, scene.world.grid
    all_cells = slice(0, grid.size[1]), slice(0, grid.size[0])
    frames = scene.frames.create_snapshot()
    cut_layers, omitted_boxes = [], []
    for layer, plan in scene.layers:
        if isinstance(layer, TileLayer | Fog):
            codes, code_indices = encode_cells(world, layer, plan, all_cells)
            try:
                cut = cut_layer(scene.images, plan, codes.tobytes(), frames)
            except TileLabError as error:
                raise_cell_error(world, layer, error)
            cut_layers.append((cut, code_indices.ravel().astype(np.intp, copy=False)))
            for index, image in cut.oversized.items():
                omitted_boxes.append(_get_tile_boxes(grid, plan, image, code_indices == index))
    depends_on_backdrop = any(
        plane.fragments.is_translucent or plane.blend is not None
        for cut, _ in cut_layers
        for plane in cut.planes
    )
    pixels = _draw_layers(grid, cut_layers)
    return RasterizedTiles(pixels, omitted_boxes, depends_on_backdrop)


def _get_tile_boxes(
    grid: Grid, plan: LayerPlan, image: TileImage, cell_mask: NDArray[np.bool_]
) -> IntArray:
    ys, xs = np.nonzero(cell_mask)
    left, top = grid.cell_to_pixel((xs.astype(np.int64), ys.astype(np.int64)))
    x, y = left + image.x + plan.style.offset[0], top + image.y + plan.style.offset[1]
    return np.column_stack(np.broadcast_arrays(x, y, *image.source[2:]))


def _draw_layers(grid: Grid, cut_layers: list[tuple[CutLayer, IndexArray]]) -> Pixels:
    """Return the picture of layers that are paired with the code index of each cell."""
    layout = get_block_layout(grid)
    column_count, row_count = layout.size
    # Blocks are numbered row by row, with a margin that takes the fragments outside the picture.
    planes = [plane for cut, _ in cut_layers for plane in cut.planes]
    column_margin = max((abs(plane.column) + len(plane.table) for plane in planes), default=0)
    row_margin = max((abs(plane.row) for plane in planes), default=0) + 1
    stride = column_count + column_margin
    builder = StackBuilder((row_count + 2 * row_margin, stride), layout.block_size)

    cell_blocks = get_cell_blocks(grid, stride)
    entries = []
    for cut, code_indices in cut_layers:
        cells = _select_cells(layout, PlaneCells(cell_blocks, code_indices), cut.has_image)
        entries += [(plane, cells[plane.phase_index]) for plane in cut.planes]
    entries.sort(key=lambda entry: entry[0].depth)

    for plane, (blocks, code_indices) in entries:
        first_offset = (row_margin + plane.row) * stride + plane.column
        offsets = np.arange(first_offset, first_offset + len(plane.table))
        target_blocks = (blocks + offsets[:, None]).ravel()
        fragment_indices = plane.table.take(code_indices, axis=1).ravel()
        if plane.has_blanks:
            used = (fragment_indices != 0).nonzero()[0]
            target_blocks, fragment_indices = target_blocks.take(used), fragment_indices.take(used)
        builder.add_plane(plane, target_blocks, fragment_indices)
    return builder.create_picture(row_margin, grid.pixel_size)


def _select_cells(
    layout: BlockLayout, cells: PlaneCells, has_image: NDArray[np.bool_]
) -> list[PlaneCells]:
    """Return, for each phase, the cells that have an image."""
    if len(layout.phases) == 1 and has_image.all():
        return [cells]
    used = has_image.take(cells.code_indices).nonzero()[0]
    groups = [used]
    if len(layout.phases) > 1:
        phases = layout.cell_phases.take(used)
        groups = [used[phases == index] for index in range(len(layout.phases))]
    return [
        PlaneCells(cells.blocks.take(group), cells.code_indices.take(group)) for group in groups
    ]
