"""Diagrams of a partial redraw."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from tilelab import HexGrid, Surface

from ...world.geometry import Cell, Point
from ...world.picture import Pixels
from .colours import BEIGE, BLUE, CREAM, DARK_COLOUR, GOLD, GREY, RED
from .diagram_primitives import fill_background, transform_points
from .plotting import show_plot

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def wrong_pixels(screen: Surface, actual: Pixels, expected: Pixels) -> str:
    """Draw `expected` dimmed, and highlight each pixel where `actual` differs from it."""
    difference_mask = (actual != expected).any(axis=2)
    image = expected // np.array([3, 3, 3, 1], np.uint8)
    image[difference_mask] = (255, 120, 230, 255)
    screen.blit(image)
    return f"{difference_mask.sum()} wrong pixels"


def reach(screen: Surface, cell: Cell, cells: Iterable[Cell], step: Point, top: int) -> None:
    """Draw the 40 × 40 bounding box of `cell`, with `cells` shaded and their offsets listed."""
    fill_background(screen)
    height = min(2 * step[1], 40)
    grid = HexGrid((1, 1), (40, height), side=2 * step[1] - height, axis="y")
    left, box_top = 70, 76
    selected_cells = [(x, y) for x, y in cells]
    surrounding_cells = [(cell[0] + dx, cell[1] + dy) for dy in range(-4, 5) for dx in (-1, 0, 1)]
    offsets = {
        other: _get_pixel_offset(grid, cell, other)
        for other in [*surrounding_cells, *selected_cells]
    }
    for other, (dx, dy) in sorted(offsets.items(), key=lambda item: item[0] in selected_cells):
        x, y = left + 2 * dx, box_top + 2 * (dy + 40 - height)
        if other in selected_cells:
            screen.polygon(
                transform_points(grid.outline, (x, y), 2), GREY, GOLD if other == cell else CREAM
            )
        elif abs(dx) <= 20:
            screen.polygon(transform_points(grid.outline, (x, y), 2), BEIGE)
    overhang = 40 - height - top  # how far a picture extends above its own cell
    if overhang:
        for other, (dx, dy) in offsets.items():
            if other[1] - cell[1] in (2, 3) and abs(dx) <= 20:
                half_height = height // 2
                top_edge = [
                    (0, half_height + overhang),
                    (0, half_height),
                    (20, 0),
                    (40, half_height),
                    (40, half_height + overhang),
                ]
                screen.line(
                    transform_points(top_edge, (left + 2 * dx, box_top + 2 * (dy + top)), 2), BLUE
                )
    screen.outline((left, box_top, 80, 80), RED)
    screen.outline((left - 1, box_top - 1, 82, 82), RED)
    for x, y in selected_cells:
        dx, dy = offsets[x, y]
        centre = (left + 2 * dx + 40, box_top + 2 * dy + 80 - height)
        fill = GOLD if (x, y) == cell else CREAM
        screen.text(f"{x - cell[0]},{y - cell[1]}", centre, DARK_COLOUR, fill, centred=True)
    lines = [f"{x - cell[0]:>3}{y - cell[1]:>4}   {offsets[x, y]}" for x, y in selected_cells[:18]]
    table = "\n".join([f"{len(selected_cells)} cells", "", " dx  dy   pixels", *lines])
    screen.text(table, (236, 20), DARK_COLOUR, background=None)


def plot_costs(
    sizes: Sequence[int], full_costs: Sequence[float], partial_costs: Sequence[float], unit: str
) -> Axes:
    """Plot the cost of a full and a partial redraw against the map size, on log axes."""
    import matplotlib.pyplot as plt  # slow to import, and checking an exercise does not need it

    figure, axes = plt.subplots(figsize=(5, 3), layout="constrained")
    axes.loglog(sizes, full_costs, "o-", label="full redraw")
    axes.loglog(sizes, partial_costs, "s--", label="one box")
    axes.set(xlabel="cells on the map", ylabel=unit)
    axes.legend()
    show_plot(figure, f"A full redraw takes more {unit} on a larger map, and one box does not")
    return axes


def _get_pixel_offset(grid: HexGrid, cell: Cell, other: Cell) -> Point:
    (x0, y0), (x1, y1) = grid.cell_to_pixel(cell), grid.cell_to_pixel(other)
    return x1 - x0, y1 - y0
