"""Diagrams of isometric tiles and maps."""

from tilelab import Grid, IsoGrid, Live, Screen, StaggeredIsoGrid, Surface

from ...world.geometry import Cell, Point
from ...world.picture import Pixels
from .colours import BLUE, DARK_COLOUR, GOLD, GREY, LIGHT_COLOUR, RED, SAND, SKY
from .diagram_primitives import (
    centre_grid,
    draw_cells,
    draw_dimension,
    draw_dot,
    fill_background,
    list_cells,
    pick_clamped_cell,
    scale_pixels,
)

SCALE = 3


def twins(screen: Surface, sheet: Pixels, point: Point, offset: Point) -> None:
    """Draw a grass tile, and a water tile translated by `offset` with its `point` marked."""
    fill_background(screen)
    left, top = 110, 22
    x, y = left + offset[0] * SCALE, top + offset[1] * SCALE
    for destination, tile in (((left, top), 0), ((x, y), 6)):
        screen.blit(scale_pixels(sheet[:, 40 * tile : 40 * tile + 40], SCALE), destination)
    for destination in ((left, top), (x, y)):
        screen.outline((*destination, 40 * SCALE, 40 * SCALE), GREY)
    screen.line([(x, top - 6), (x, y)], RED)
    screen.line([(left - 6, y), (x, y)], BLUE)
    draw_dimension(screen, (left, top - 6), (x, top - 6), "across", offset[0], RED)
    draw_dimension(screen, (left - 6, top), (left - 6, y), "down", offset[1], BLUE)
    marker = (x + point[0] * SCALE + 1, y + point[1] * SCALE + 1)
    draw_dot(screen, marker, DARK_COLOUR)
    grass_point = (point[0] + offset[0], point[1] + offset[1])
    caption = f"{point} in the water\n{grass_point} in the grass"
    screen.text(caption, (marker[0] + 8, marker[1] - 24), LIGHT_COLOUR, DARK_COLOUR)


def draw_layout(screen: Screen, grid: Grid) -> Cell:
    """Draw a map with the hovered cell's row and column shaded, and return that cell."""
    fill_background(screen)
    grid = centre_grid(grid, screen)
    x, y = pick_clamped_cell(grid, screen.pointer)
    fills = {cell: SKY for cell in list_cells(grid) if cell[0] == x}
    fills |= {cell: SAND for cell in list_cells(grid) if cell[1] == y}
    fills[x, y] = GOLD
    draw_cells(screen, grid, fills=fills)
    return x, y


def layouts() -> Live:
    """Return the diamond and staggered layouts, with the transform of each hovered cell."""

    def draw(left: Screen, right: Screen) -> str:
        x, y = draw_layout(left, IsoGrid((4, 4), (40, 22)))
        diamond = f"Diamond {(x, y)}: (20 × ({x} - {y}) + 60, 11 × ({x} + {y})) = "
        diamond += str((20 * (x - y) + 60, 11 * (x + y)))
        x, y = draw_layout(right, StaggeredIsoGrid((4, 8), (40, 22)))
        staggered = f"Staggered {(x, y)}: (40 × {x} + 20 × {y % 2}, 11 × {y}) = "
        return f"{diamond}\n{staggered}{(40 * x + 20 * (y % 2), 11 * y)}"

    return Live(
        draw,
        Screen(190, 110, zoom=2, label="tl.IsoGrid", pointer=(115, 55), pointer_step=11),
        Screen(190, 110, zoom=2, label="tl.StaggeredIsoGrid", pointer=(125, 50), pointer_step=11),
    )
