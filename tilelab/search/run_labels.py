"""Accelerator: connected-component labelling, which finds a region without a loop over its cells.

A *run* is a row of adjacent matching cells (x). Each run gets a label. Union-find then gives runs
that touch the lowest of their labels, so that each region has one:

    matches        runs           regions
    x x . x .      1 1 . 2 .      1 1 . 1 .
    . x x x .      . 3 3 3 .      . 1 1 1 .
    x . . . x      4 . . . 5      4 . . . 5
"""

import numpy as np
from numpy.typing import NDArray

from ..world.collision import Mask
from ..world.geometry import Cell
from ..world.grid import Grid

type Labels = NDArray[np.int32]


def select_component(grid: Grid, matches: Mask, origin: Cell, start: Cell) -> Mask:
    """Return the component of `start` in `matches`, whose first element is the cell `origin`."""
    # Runs lie along rows, or along columns where cells side by side meet only at a corner.
    runs_along_rows = (1, 0) in [grid.step((0, 0), direction) for direction in grid.directions]
    axis_order = 1 if runs_along_rows else -1  # `(y, x)[::axis_order]` indexes `padded`
    padded = np.pad(matches if runs_along_rows else matches.T.copy(), 1)  # no step leaves it
    left = origin[0] - 1
    top = origin[1] - 1

    follows_match = np.roll(padded, 1)
    is_run_start = padded & ~follows_match
    run_labels = np.cumsum(is_run_start, dtype=np.int32).reshape(padded.shape)
    parent_labels = np.arange(run_labels[-1, -1] + 1, dtype=np.int32)

    # Every grid repeats after two cells, so runs that touch do so at the first two cells of one.
    is_second_in_run = padded & np.roll(is_run_start, 1)
    head_indices = np.nonzero(is_run_start | is_second_in_run)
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
