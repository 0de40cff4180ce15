"""Flood fill on any grid, as connected-component labelling of runs with union-find."""

import numpy as np
from numpy.typing import NDArray

from ..world.geometry import Cell
from ..world.grid import Grid

type Area = tuple[slice, slice]  # [rows, columns] of a layer
type Mask = NDArray[np.bool_]
type Labels = NDArray[np.int32]

INITIAL_RADIUS = 16


def find_connected_region(grid: Grid, cells: NDArray[np.int32], start: Cell) -> tuple[Area, Mask]:
    """Return the cells that `start` reaches through neighbours with its tile id.

    The result is an area of `cells`, and a [row, column] mask of the area's shape. The area starts
    small and grows until the region fits, so a pond never costs the whole map.
    """
    x, y = start
    column_count, row_count = grid.size
    radius = INITIAL_RADIUS
    while True:
        left = max(x - radius, 0)
        top = max(y - radius, 0)
        right = min(x + radius + 1, column_count)
        bottom = min(y + radius + 1, row_count)
        area = np.s_[top:bottom, left:right]
        region = _select_component(grid, cells[area] == cells[y, x], (left, top), start)
        is_cut_off = (
            (left > 0 and region[:, 0].any())
            or (top > 0 and region[0].any())
            or (right < column_count and region[:, -1].any())
            or (bottom < row_count and region[-1].any())
        )
        if not is_cut_off:
            return area, region
        radius = radius * 4 if radius * 16 < max(grid.size) else max(grid.size)


def _select_component(grid: Grid, matches: Mask, origin: Cell, start: Cell) -> Mask:
    """Return the component of `start` in `matches`, whose first element is the cell `origin`."""
    # Runs lie along rows, or along columns where cells side by side meet only at a corner.
    runs_along_rows = (1, 0) in [grid.step((0, 0), direction) for direction in grid.directions]
    axis_order = 1 if runs_along_rows else -1
    padded = np.pad(matches if runs_along_rows else matches.T.copy(), 1)  # no step leaves it
    left = origin[0] - 1
    top = origin[1] - 1

    is_run_start = padded & ~np.roll(padded, 1)
    run_labels = np.cumsum(is_run_start, dtype=np.int32).reshape(padded.shape)
    parent_labels = np.arange(run_labels[-1, -1] + 1, dtype=np.int32)

    # Every grid repeats after two cells, so runs that touch do so at the first two cells of one.
    head_indices = np.nonzero(padded & (is_run_start | np.roll(is_run_start, 1)))
    head_labels = run_labels[head_indices]
    head_ys, head_xs = head_indices[::axis_order]
    for direction in grid.directions:
        xs, ys = grid.step((head_xs + left, head_ys + top), direction)  # type: ignore[arg-type]
        neighbour_indices = (ys - top, xs - left)[::axis_order]
        is_match = padded[neighbour_indices]
        neighbour_labels = run_labels[neighbour_indices][is_match]
        parent_labels = _union_labels(parent_labels, head_labels[is_match], neighbour_labels)

    start_index = (start[1] - top, start[0] - left)[::axis_order]
    is_in_component = parent_labels == parent_labels[run_labels[start_index]]
    component: Mask = (padded & is_in_component[run_labels])[1:-1, 1:-1]
    return component if runs_along_rows else component.T.copy()


def _union_labels(parent_labels: Labels, first: Labels, second: Labels) -> Labels:
    """Union-find on arrays: give first[i] and second[i] one root, the lowest label of their set."""
    while True:
        is_separate = parent_labels[first] != parent_labels[second]
        if not is_separate.any():
            return parent_labels
        first = parent_labels[first[is_separate]]
        second = parent_labels[second[is_separate]]
        np.minimum.at(parent_labels, np.maximum(first, second), np.minimum(first, second))
        parent_labels = _compress_paths(parent_labels)


def _compress_paths(parent_labels: Labels) -> Labels:
    while True:
        grandparent_labels = parent_labels[parent_labels]
        if np.array_equal(grandparent_labels, parent_labels):
            return parent_labels
        parent_labels = grandparent_labels
