"""Grids labelled with coordinates and tile ids, for lessons 03 and 04."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from tilelab import Picture, Screen, camera_on

from ...world.geometry import Cell, Point, Rect, Size
from .colours import DARK_COLOUR, HIGHLIGHT_COLOUR, LIGHT_COLOUR, MUTED_COLOUR, PANEL_COLOUR

TILE_SIZE = 16
CORNER = LEFT, TOP = 22, 14  # the destination of cell (0, 0), after the rulers


def ruled_screen(size: Size, label: str, pointer: Cell = (0, 0)) -> Screen:
    """Return a screen for `size` cells and their rulers, with the pointer on a cell."""
    x, y = _get_destination(pointer)
    width, height = _get_destination(size)
    centre = (x + TILE_SIZE // 2, y + TILE_SIZE // 2)
    return Screen(
        width + 2,
        height + 2,
        2,
        background=DARK_COLOUR,
        label=label,
        pointer=centre,
        pointer_step=TILE_SIZE,
    )


def pointed_cell(screen: Screen, origin: Point = (0, 0)) -> Cell:
    """Return the cell nearest to the pointer, of a map that fills `screen` from `origin`."""
    left, top = origin
    x = min(max(screen.pointer[0] - left, 0), screen.width - left - TILE_SIZE)
    y = min(max(screen.pointer[1] - top, 0), screen.height - top - TILE_SIZE)
    return x // TILE_SIZE, y // TILE_SIZE


def mark(screen: Screen, rect: Rect) -> None:
    """Outline `rect` in two colours, so that it is visible on any tile."""
    x, y, width, height = rect
    screen.outline(rect, HIGHLIGHT_COLOUR)
    screen.outline((x + 1, y + 1, width - 2, height - 2), DARK_COLOUR)


def write_on_cell(screen: Screen, cell: Cell, number: int) -> None:
    """Outline and number a cell of a grid whose origin is the screen's top left corner."""
    x, y = cell[0] * TILE_SIZE, cell[1] * TILE_SIZE
    screen.outline((x, y, TILE_SIZE + 1, TILE_SIZE + 1), "peru")
    screen.text(number, (x + 8, y + 8), "black", None, centred=True)


def ruled_field(screen: Screen, sheet: Picture, cell: Cell, unit: int) -> None:
    """Draw grass with a block on `cell`, and rulers that advance by `unit` for each cell."""
    columns, rows = _count_visible_cells(screen)
    for y, x in np.ndindex(rows, columns):
        tile = 3 if (x, y) == cell else 0
        screen.blit(sheet, _get_destination((x, y)), (tile * TILE_SIZE, 0, TILE_SIZE, TILE_SIZE))
        screen.outline((*_get_destination((x, y)), TILE_SIZE + 1, TILE_SIZE + 1), "#4f8a3d")
    _draw_rulers(screen, range(0, columns * unit, unit), range(0, rows * unit, unit), cell)
    x, y = _get_destination(cell)
    if unit == 1:
        mark(screen, (x, y, TILE_SIZE + 1, TILE_SIZE + 1))
    else:
        screen.line([(x, TOP), (x, y), (LEFT, y)], HIGHLIGHT_COLOUR)
        screen.fill((x - 2, y - 2, 5, 5), HIGHLIGHT_COLOUR)


def numbers(screen: Screen, cells: ArrayLike, cell: Cell) -> None:
    """Draw the tile ids around `cell`, with its row and column highlighted."""
    array = np.asarray(cells)
    columns, rows = _count_visible_cells(screen)
    left, top = camera_on(cell, (columns, rows), (array.shape[1], array.shape[0]))
    selected = (cell[0] - left, cell[1] - top)
    x, y = _get_destination(selected)
    screen.fill((LEFT, y, columns * TILE_SIZE, TILE_SIZE), PANEL_COLOUR)
    screen.fill((x, TOP, TILE_SIZE, rows * TILE_SIZE), PANEL_COLOUR)
    for (row, column), tile in np.ndenumerate(array[top : top + rows, left : left + columns]):
        x, y = _get_destination((column, row))
        _draw_number(screen, tile, (x + 8, y + 8), (column, row) == selected, LIGHT_COLOUR)
    screen.line(
        [(screen.width, TOP - 1), (LEFT - 1, TOP - 1), (LEFT - 1, screen.height)], MUTED_COLOUR
    )
    _draw_rulers(screen, range(left, left + columns), range(top, top + rows), selected)


def numbered_sheet(sheet: Picture) -> Screen:
    """Return a screen with the tiles of `sheet` spaced out, each above its tile id."""
    columns, rows = sheet.width // TILE_SIZE, sheet.height // TILE_SIZE
    label = f"{columns * rows} tiles, in {columns} columns"
    screen = Screen(columns * 24, rows * 30 + 2, 3, background=PANEL_COLOUR, label=label)
    for tile, (y, x) in enumerate(np.ndindex(rows, columns)):
        screen.blit(
            sheet, (x * 24 + 4, y * 30 + 4), (x * TILE_SIZE, y * TILE_SIZE, TILE_SIZE, TILE_SIZE)
        )
        _draw_number(screen, tile, (x * 24 + 12, y * 30 + 26), False, LIGHT_COLOUR)
    return screen.present()


def ribbon(screen: Screen, sheet: Picture, cells: ArrayLike, index: int) -> None:
    """Draw a small map in row-major order, with the flat index `index` highlighted."""
    array = np.asarray(cells)
    screen.fill((0, 0, *screen.size), DARK_COLOUR)
    for flat_index, tile in enumerate(array.ravel().tolist()):
        screen.blit(
            sheet, (flat_index * TILE_SIZE, 14), (tile * TILE_SIZE, 0, TILE_SIZE, TILE_SIZE)
        )
        _draw_number(screen, flat_index, (flat_index * TILE_SIZE + 8, 37), flat_index == index)
    row_width = array.shape[1] * TILE_SIZE
    for row in range(len(array)):
        left, right = row * row_width + 1, (row + 1) * row_width - 2
        screen.line([(left, 12), (left, 6), (right, 6), (right, 12)], MUTED_COLOUR)
        screen.text(f" row {row} ", (left + row_width // 2, 6), centred=True)
    mark(screen, (index * TILE_SIZE, 14, TILE_SIZE, TILE_SIZE))


def _count_visible_cells(screen: Screen) -> Size:
    return (screen.width - LEFT) // TILE_SIZE, (screen.height - TOP) // TILE_SIZE


def _get_destination(cell: Cell) -> Point:
    return LEFT + cell[0] * TILE_SIZE, TOP + cell[1] * TILE_SIZE


def _draw_rulers(
    screen: Screen, x_values: Sequence[int], y_values: Sequence[int], selected: Cell
) -> None:
    is_in_pixels = x_values[1] - x_values[0] > 1
    label_offset = 0 if is_in_pixels else TILE_SIZE // 2  # a pixel coordinate labels a cell's edge
    for x, value in enumerate(x_values):
        if not is_in_pixels or (x - selected[0]) % 2 == 0:  # three digits are wider than a cell
            _draw_number(screen, value, (LEFT + x * TILE_SIZE + label_offset, 6), x == selected[0])
    for y, value in enumerate(y_values):
        _draw_number(screen, value, (10, TOP + y * TILE_SIZE + label_offset), y == selected[1])


def _draw_number(
    screen: Screen, value: object, centre: Point, is_selected: bool, colour: str = MUTED_COLOUR
) -> None:
    screen.text(
        value,
        centre,
        DARK_COLOUR if is_selected else colour,
        HIGHLIGHT_COLOUR if is_selected else None,
        centred=True,
    )
