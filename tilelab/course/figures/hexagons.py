"""Labelled diagrams of hexagons and hex maps."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from tilelab import DiamondHexGrid, Grid, HexGrid, Screen, Surface

from ...world.geometry import Cell, Point
from ...world.picture import Pixels
from .colours import (
    BEIGE,
    BLUE,
    CREAM,
    DARK_COLOUR,
    GOLD,
    GREEN,
    GREY,
    LIGHT_COLOUR,
    PURPLE,
    RED,
    SAND,
    SKY,
    parse_colour,
)
from .diagram_primitives import (
    centre_grid,
    draw_arrow,
    draw_cells,
    draw_coordinates,
    draw_dimension,
    draw_dot,
    draw_label,
    fill_background,
    list_cells,
    pick_clamped_cell,
    transform_points,
)

# Nine colours in a 3 × 3 pattern, so that adjacent cells always differ.
PICK_COLOURS = [CREAM, "#9cc65c", "#529ccc", "#ec8640", SKY, "#a658ae", GOLD, GREY, RED]
PICK_PALETTE = np.array([parse_colour(colour) for colour in PICK_COLOURS])


def create_diamond_grid(
    size: Cell, edge_width: int, edge_height: int, top_width: int
) -> DiamondHexGrid:
    return DiamondHexGrid(size, (2 * edge_width + top_width, 2 * edge_height), side=top_width)


def draw_metrics(screen: Surface, edge_width: int, edge_height: int, top_width: int) -> None:
    """Draw one hexagon at scale 4 with its dimensions, and a cluster of seven at scale 1."""
    fill_background(screen)
    grid = create_diamond_grid((3, 3), edge_width, edge_height, top_width)
    width, height = grid.cell_size
    left, top = 138 - 2 * width, 112 - 2 * height
    right, bottom = left + 4 * width, top + 4 * height
    top_start_x, top_end_x = left + 4 * edge_width, right - 4 * edge_width
    screen.outline((left, top, 4 * width + 1, 4 * height + 1), BEIGE)
    screen.polygon(transform_points(grid.outline, (left, top), 4), DARK_COLOUR, SAND)
    screen.line([(top_start_x, top - 22), (top_start_x, 112), (left, 112)], GREY)
    screen.line([(left, top - 22), (left, top)], BEIGE)
    screen.line([(top_end_x, 112), (right + 6, 112)], GREY)
    draw_dimension(
        screen, (top_start_x, top - 6), (top_end_x, top - 6), "top width", top_width, BLUE
    )
    draw_dimension(screen, (left, top - 23), (top_start_x, top - 23), "edge width", edge_width, RED)
    draw_dimension(screen, (right + 6, top), (right + 6, 112), "edge height", edge_height, GREEN, 1)
    draw_dimension(screen, (left, bottom + 6), (right, bottom + 6), "width", width, DARK_COLOUR, 1)
    draw_dimension(screen, (left - 6, top), (left - 6, bottom), "height", height, DARK_COLOUR)
    x, y = grid.centre((1, 1))
    grid = replace(grid, padding=(332 - x, 112 - y, 0, 0))
    cluster = {cell: grid.cell_to_pixel(cell) for cell in [*grid.neighbours((1, 1)), (1, 1)]}
    draw_cells(screen, grid, cluster, {(1, 1): SAND}, labelled=False)
    draw_label(screen, "true size", (332, 122 + 3 * edge_height), GREY)


def draw_axis_steps(screen: Screen, edge_width: int, edge_height: int, top_width: int) -> Cell:
    """Draw the steps from cell (0, 0) to the cell under the pointer, and return that cell."""
    fill_background(screen)
    grid = centre_grid(create_diamond_grid((5, 5), edge_width, edge_height, top_width), screen)
    x, y = pick_clamped_cell(grid, screen.pointer)
    x_path, y_path = [(i, 0) for i in range(x + 1)], [(x, j) for j in range(y + 1)]
    fills = dict.fromkeys(y_path, SKY) | dict.fromkeys(x_path, SAND) | {(x, y): GOLD}
    draw_cells(screen, grid, fills=fills, labelled=False)
    for cell in set(list_cells(grid)) - set(fills):
        draw_label(screen, f"{cell[0]},{cell[1]}", grid.centre(cell), GREY)
    for path, colour in ((x_path, RED), (y_path, BLUE)):
        for start, end in pairwise(map(grid.centre, path)):
            draw_arrow(screen, start, end, colour)
    draw_dot(screen, grid.centre((0, 0)), DARK_COLOUR)
    draw_label(screen, f"{x},{y}", (grid.centre((x, y))[0], grid.centre((x, y))[1] + 8))
    x_step = edge_width + top_width
    for name, sign, colour, left in (("x", 1, RED, 304), ("y", -1, BLUE, 86)):
        tip = (left + sign * x_step, 34 + edge_height)
        draw_label(screen, f"one step along {name}", (left + sign * 22, 9), colour)
        draw_arrow(screen, (left, 34), tip, colour)
        draw_dimension(screen, (left, 29), (tip[0], 29), "", sign * x_step, colour)
        right = tip[0] + 6 * sign
        draw_dimension(screen, (right, 34), (right, tip[1]), "", edge_height, colour, sign)
    return x, y


def draw_layout(
    screen: Surface, grid: Grid, positions: Mapping[Cell, Point], origin: Point
) -> None:
    """Draw cells of the grid's shape at `positions`, which are relative to `origin`."""
    fill_background(screen)
    shifted = {
        cell: transform_points([position], origin)[0] for cell, position in positions.items()
    }
    draw_cells(screen, grid, shifted, {(0, 0): GOLD})


def extent(screen: Surface, columns: int, rows: int, size: Cell) -> None:
    """Draw a diamond map of 32-pixel hexagons, and a frame of `size` pixels."""
    fill_background(screen)
    grid = DiamondHexGrid((columns, rows), (32, 32), padding=(50, 36, 0, 0))
    draw_cells(screen, grid, fills={(0, 0): GOLD})
    width, height = size
    screen.outline((50, 36, width + 1, height + 1), RED)
    draw_dimension(screen, (50, 14), (50 + width, 14), "width", width, RED)
    draw_dimension(screen, (44, 36), (44, 36 + height), "height", height, RED)
    origin_x = grid.cell_to_pixel((0, 0))[0]
    draw_dimension(screen, (50, 31), (origin_x, 31), "zero", origin_x - 50, BLUE)


def compass(screen: Surface, steps: Mapping[str, Cell]) -> None:
    """Draw each key's name on the hexagon that its step leads to."""
    fill_background(screen)
    grid = centre_grid(DiamondHexGrid((3, 3), (76, 56), side=40), screen)
    screen.polygon(grid.corners((1, 1)), GREY, GOLD)
    x0, y0 = grid.centre((1, 1))
    for step in dict.fromkeys(steps.values()):
        cell = (1 + step[0], 1 + step[1])
        keys = [key.removeprefix("numpad").upper() for key in steps if steps[key] == step]
        x, y = grid.centre(cell)
        screen.polygon(grid.corners(cell), GREY, CREAM)
        screen.text(" or ".join(keys), (x, y - 7), centred=True)
        draw_label(screen, step, (x, y + 7))
        draw_arrow(screen, (x0, y0), (x0 + (x - x0) * 2 // 5, y0 + (y - y0) * 2 // 5), RED)


def draw_row_inset(screen: Screen, grid: DiamondHexGrid) -> tuple[float, float]:
    """Draw the pixel row under the pointer. Return its distance from the centre and its inset."""
    fill_background(screen)
    width, height = grid.cell_size
    edge, _, half = grid.hexagon
    scale = 5
    left, top = (screen.width - width * scale) // 2, (screen.height - height * scale) // 2
    row = min(max((screen.pointer[1] - top) // scale, 0), height - 1)
    distance = abs(row + 0.5 - half)
    inset_width = edge * distance / half
    y = top + row * scale
    right = left + width * scale
    inset_pixels = round(inset_width * scale)
    screen.outline((left, top, width * scale + 1, height * scale + 1), BEIGE)
    screen.polygon(transform_points(grid.outline, (left, top), scale), DARK_COLOUR, SAND)
    screen.line([(left, top + half * scale), (right + 8, top + half * scale)], GREY)
    screen.fill((left, y, width * scale, scale), RED)
    screen.fill((left + inset_pixels, y, width * scale - 2 * inset_pixels, scale), GREEN)
    draw_label(screen, f"inset\n{inset_width:.2f}", (left - 20, y + 2), RED)
    screen.text("inside", (screen.width // 2, y + 2), LIGHT_COLOUR, GREEN, centred=True)
    screen.line([(right + 8, y + 2), (right + 8, top + half * scale)], BLUE)
    draw_label(screen, f"distance\n{distance}", (right + 38, (y + top + half * scale) // 2), BLUE)
    return distance, inset_width


def draw_stagger_metrics(screen: Surface, grid: HexGrid) -> None:
    """Draw a staggered grid's dimensions, on one cell and the next along the stagger axis."""
    fill_background(screen)
    edge, _, half = grid.hexagon
    pitch = grid.hexagon.pitch
    is_flat_topped = grid.axis == "x"
    scale = 4 if max(grid.cell_size) <= 36 else 3

    def to_point(main_offset: int, cross_offset: int) -> Point:
        """`main_offset` is on the stagger axis, and `cross_offset` is perpendicular to it."""
        if is_flat_topped:
            return 110 + main_offset, 76 + cross_offset
        return 186 + cross_offset, 44 + main_offset

    screen.polygon(
        transform_points(grid.outline, to_point(pitch * scale, half * scale), scale), BEIGE, CREAM
    )
    screen.polygon(transform_points(grid.outline, to_point(0, 0), scale), DARK_COLOUR, SAND)
    main_gap, cross_gap = (17, 48) if is_flat_topped else (44, 17)
    dimensions = [("edge", 0, edge, RED), ("side", edge, pitch, BLUE), ("pitch", 0, pitch, PURPLE)]
    dimensions.append(("length", 0, pitch + edge, DARK_COLOUR))
    for level, (_, _, end, _) in enumerate(dimensions):
        screen.line(
            [to_point(end * scale, -6 - level * main_gap), to_point(end * scale, half * scale)],
            BEIGE,
        )
    screen.line([to_point(-6, half * scale), to_point(pitch * scale, half * scale)], BEIGE)
    for level, (name, start, end, colour) in enumerate(dimensions):
        distance = -6 - level * main_gap
        draw_dimension(
            screen,
            to_point(start * scale, distance),
            to_point(end * scale, distance),
            name,
            end - start,
            colour,
        )
    for level, (name, end, colour) in enumerate(
        [("half", half, GREEN), ("breadth", 2 * half, DARK_COLOUR)]
    ):
        distance = -6 - level * cross_gap
        draw_dimension(
            screen, to_point(distance, 0), to_point(distance, end * scale), name, end, colour
        )
    draw_dot(screen, to_point(0, 0), DARK_COLOUR)
    draw_dot(screen, to_point(pitch * scale, half * scale), PURPLE)


def draw_staggered_map(screen: Screen, grid: HexGrid) -> Cell:
    """Draw a map with its size and the hovered cell's destination, and return that cell."""
    fill_background(screen)
    width, height = grid.pixel_size
    left, top = 56, 38
    grid = replace(grid, padding=(left, top, 0, 0))
    cell = pick_clamped_cell(grid, screen.pointer)
    axis_index = 0 if grid.axis == "x" else 1
    shifted_parity = 1 if grid.index == "odd" else 0
    shifted = [other for other in list_cells(grid) if other[axis_index] % 2 == shifted_parity]
    screen.outline((left, top, width + 1, height + 1), BEIGE)
    fills = dict.fromkeys(shifted, SKY) | {cell: GOLD}
    draw_cells(screen, grid, fills=fills, labelled=False)
    x, y = grid.cell_to_pixel(cell)
    screen.line([(x, top - 6), (x, y)], RED)
    screen.line([(left - 6, y), (x, y)], BLUE)
    for other in list_cells(grid):
        draw_coordinates(screen, grid, other, grid.cell_to_pixel(other), fills.get(other, CREAM))
    draw_dot(screen, (x, y), DARK_COLOUR)
    draw_dimension(screen, (left, top - 23), (left + width, top - 23), "map", width, DARK_COLOUR)
    draw_dimension(screen, (left - 31, top), (left - 31, top + height), "map", height, DARK_COLOUR)
    draw_dimension(screen, (left, top - 6), (x, top - 6), "x", x - left, RED)
    draw_dimension(screen, (left - 6, top), (left - 6, y), "y", y - top, BLUE)
    return cell


def draw_hovered_neighbours(
    screen: Screen, grid: Grid, list_neighbours: Callable[[Cell], Iterable[Cell]]
) -> str:
    """Draw arrows from the cell under the pointer to the cells that `list_neighbours` returns."""
    fill_background(screen)
    grid = centre_grid(grid, screen)
    cell = pick_clamped_cell(grid, screen.pointer)
    targets = [(x, y) for x, y in list_neighbours(cell)]
    draw_neighbour_arrows(screen, grid, cell, targets)
    return f"From {cell}, the steps are {[(x - cell[0], y - cell[1]) for x, y in targets]}"


def draw_neighbour_arrows(screen: Surface, grid: Grid, cell: Cell, targets: list[Cell]) -> None:
    draw_cells(screen, grid, fills=dict.fromkeys(targets, SKY) | {cell: GOLD})
    x0, y0 = grid.centre(cell)
    for x, y in map(grid.centre, targets):
        dx, dy = x - x0, y - y0
        start = (x0 + round(dx * 0.3), y0 + round(dy * 0.3))
        end = (x0 + round(dx * 0.75), y0 + round(dy * 0.75))
        draw_arrow(screen, start, end, RED)


def render_pick_map(size: Cell, pick: Callable[[Point], Cell]) -> Pixels:
    """Colour each pixel by the cell that `pick` returns for it, with dark cell borders."""
    cells = np.array([[pick((x, y)) for x in range(size[0])] for y in range(size[1])], np.int64)
    pixels: Pixels = PICK_PALETTE[cells[..., 0] % 3 + 3 * (cells[..., 1] % 3)]
    pixels[1:][(cells[1:] != cells[:-1]).any(axis=2)] = parse_colour(DARK_COLOUR)
    pixels[:, 1:][(cells[:, 1:] != cells[:, :-1]).any(axis=2)] = parse_colour(DARK_COLOUR)
    return pixels


def draw_mispicked_pixels(screen: Surface, grid: HexGrid) -> float:
    """Shade the pixels that are nearer to another cell's centre, and return their fraction."""
    fill_background(screen)
    draw_cells(screen, grid, labelled=False)
    period = _compute_mispick_mask(grid)
    width, height = grid.pixel_size
    mask = np.tile(period, grid.size[::-1])[:height, :width]
    screen.blit(mask[..., None] * parse_colour(PURPLE))
    for cell in list_cells(grid):
        draw_dot(screen, grid.centre(cell), DARK_COLOUR)
    return float(period.mean())


@lru_cache(32)
def _compute_mispick_mask(grid: HexGrid) -> NDArray[np.bool_]:
    """Return one period of the mask, for axis x: two columns by one row."""
    ys, xs = np.mgrid[: 2 * grid.hexagon.half, : 2 * grid.hexagon.pitch]
    cells = np.array([(x, y) for x in range(-1, 3) for y in range(-1, 2)])
    centres = np.array([grid.centre(cell) for cell in cells])
    distances = np.hypot(xs[..., None] + 0.5 - centres[:, 0], ys[..., None] + 0.5 - centres[:, 1])
    picked_cells = [[grid.pixel_to_cell((x, y)) for x in xs[0].tolist()] for y in ys[:, 0].tolist()]
    return np.asarray((cells[distances.argmin(axis=2)] != picked_cells).any(axis=2))
