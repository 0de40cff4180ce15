"""The markers, arrows, dimension lines and cell outlines that the diagrams share."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace

from tilelab import Grid, Surface

from ...world.geometry import Cell, Point
from ...world.picture import Pixels
from .colours import CREAM, DARK_COLOUR, GREY, LIGHT_COLOUR, RED

ARROWHEAD_LENGTH = 6  # pixels
ARROWHEAD_ANGLE = 0.45  # radians, on each side of the shaft


def fill_background(screen: Surface) -> None:
    screen.fill((0, 0, *screen.size), LIGHT_COLOUR)


def draw_label(screen: Surface, text: object, centre: Point, colour: str = DARK_COLOUR) -> None:
    screen.text(text, centre, colour, background=None, centred=True)


def draw_marker(
    screen: Surface, centre: Point, size: int, colour: str, border_colour: str = DARK_COLOUR
) -> None:
    """Draw a square of `size` pixels, which includes a one-pixel border."""
    left, top = centre[0] - size // 2, centre[1] - size // 2
    screen.fill((left, top, size, size), border_colour)
    screen.fill((left + 1, top + 1, size - 2, size - 2), colour)


def draw_dot(screen: Surface, point: Point, colour: str = RED) -> None:
    draw_marker(screen, point, 5, colour, LIGHT_COLOUR)


def draw_arrow(screen: Surface, start: Point, end: Point, colour: str) -> None:
    shaft_angle = math.atan2(start[1] - end[1], start[0] - end[0])
    arrowhead = [end]
    for angle in (shaft_angle - ARROWHEAD_ANGLE, shaft_angle + ARROWHEAD_ANGLE):
        dx = round(ARROWHEAD_LENGTH * math.cos(angle))
        dy = round(ARROWHEAD_LENGTH * math.sin(angle))
        arrowhead.append((end[0] + dx, end[1] + dy))
    screen.line([start, end], colour)
    screen.polygon(arrowhead, colour, colour)


def draw_dimension(
    screen: Surface, start: Point, end: Point, name: str, value: int, colour: str, side: int = -1
) -> None:
    """Draw a horizontal or vertical dimension line, labelled with `name` and `value`.

    The label is above or left of the line if `side` is -1, and below or right of it if 1.
    """
    x, y = (start[0] + end[0]) // 2, (start[1] + end[1]) // 2
    is_horizontal = start[1] == end[1]
    screen.line([start, end], colour)
    for tip_x, tip_y in (start, end):
        tick = (tip_x, tip_y - 2, 1, 5) if is_horizontal else (tip_x - 2, tip_y, 5, 1)
        screen.fill(tick, colour)
    words = [*name.split(), str(value)]
    if is_horizontal:
        screen.text(" ".join(words), (x, y + 8 * side), colour, LIGHT_COLOUR, centred=True)
    else:
        half_width = 3 * max(map(len, words))
        centre = (x + side * (half_width + 4), y)
        screen.text("\n".join(words), centre, colour, LIGHT_COLOUR, centred=True)


def transform_points(points: Iterable[Point], offset: Point, scale: int = 1) -> list[Point]:
    """Scale `points` about (0, 0), and then translate them by `offset`."""
    return [(offset[0] + x * scale, offset[1] + y * scale) for x, y in points]


def scale_pixels(pixels: Pixels, scale: int) -> Pixels:
    """Enlarge an image by an integer factor, with nearest-neighbour sampling."""
    return pixels.repeat(scale, axis=0).repeat(scale, axis=1)


def list_cells(grid: Grid) -> list[Cell]:
    """Return every cell of `grid`, in row-major order."""
    column_count, row_count = grid.size
    return [(x, y) for y in range(row_count) for x in range(column_count)]


def pick_clamped_cell(grid: Grid, point: Point) -> Cell:
    """Return the cell under `point`, with each coordinate clamped to the map."""
    x, y = grid.pixel_to_cell(point)
    column_count, row_count = grid.size
    return min(max(x, 0), column_count - 1), min(max(y, 0), row_count - 1)


def centre_grid[G: Grid](grid: G, screen: Surface) -> G:
    """Return a copy of `grid` whose padding centres it on `screen`."""
    width, height = grid.pixel_size
    left, top = (screen.width - width) // 2, (screen.height - height) // 2
    return replace(grid, padding=(left, top, 0, 0))


def draw_cells(
    screen: Surface,
    grid: Grid,
    positions: Mapping[Cell, Point] | None = None,
    fills: Mapping[Cell, str] | None = None,
    labelled: bool = True,
) -> None:
    """Draw cells of the grid's shape at `positions`, or by default where the grid puts them."""
    if positions is None:
        positions = {cell: grid.cell_to_pixel(cell) for cell in list_cells(grid)}
    for cell, position in positions.items():
        fill = (fills or {}).get(cell, CREAM)
        screen.polygon(transform_points(grid.outline, position), GREY, fill)
        if labelled:
            draw_coordinates(screen, grid, cell, position)


def draw_coordinates(
    screen: Surface, grid: Grid, cell: Cell, position: Point, fill: str | None = None
) -> None:
    """Write a cell's coordinates at its centre, if they fit."""
    width, height = grid.cell_size
    if width >= 24 and height >= 16:
        centre = (position[0] + width // 2, position[1] + height // 2)
        screen.text(f"{cell[0]},{cell[1]}", centre, DARK_COLOUR, fill, centred=True)
