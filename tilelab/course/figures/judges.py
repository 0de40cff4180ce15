"""Short descriptions of a wrong result, for the exercises of lessons 22 to 24."""

from collections.abc import Collection, Set

import numpy as np
from numpy.typing import NDArray

from ...checking.case_runner import to_builtin, values_equal
from ...world.geometry import Cell

MAX_LISTED_CELLS = 16


def judge_cell_list(actual: Collection[Cell], expected: Set[Cell]) -> str | None:
    """Return None if `actual` has the cells of `expected` in any order, or else both, sorted."""
    if values_equal(actual, expected):
        return None
    return f"yours:    {_format_cells(actual)}\nexpected: {_format_cells(expected)}"


def judge_array(
    actual: NDArray[np.generic], expected: NDArray[np.generic], name: str
) -> str | None:
    """Return the first element that differs, or None. `name` is the learner's for the array."""
    indices = np.argwhere(actual != expected).tolist()
    if not indices:
        return None
    row, column = indices[0]
    return (
        f"{name}[{row}, {column}] must be {expected[row, column]}, and yours is "
        f"{actual[row, column]}. Wrong values in all: {len(indices)}."
    )


def _format_cells(cells: Collection[Cell]) -> str:
    pairs = sorted(tuple(map(to_builtin, cell)) for cell in cells)
    suffix = f" and {len(pairs) - MAX_LISTED_CELLS} more" if len(pairs) > MAX_LISTED_CELLS else ""
    return f"{pairs[:MAX_LISTED_CELLS]}{suffix}"
