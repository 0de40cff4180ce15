"""The live diagrams of a staggered map of hexagons."""

from collections.abc import Callable, Sequence
from typing import Literal

from tilelab import HexGrid, Live, Screen, slider

from ...world.geometry import Cell, Point, Size
from . import hexagons
from .diagram_primitives import list_cells
from .sheets import load_tileset

type Axis = Literal["x", "y"]
type Index = Literal["odd", "even"]
AXES: list[Axis] = ["x", "y"]
INDICES: list[Index] = ["odd", "even"]
SQUARE_TILE, WIDE_TILE = (32, 32, 16), (60, 30, 20)  # width, height, side
WALLS = load_tileset("hex_props.png")


def _create_live_with_sliders(
    draw: Callable[..., object], screen: Screen, tile: tuple[int, int, int], **controls: object
) -> Live:
    return Live(
        draw,
        screen,
        width=slider(20, 60, tile[0], step=2),
        height=slider(20, 40, tile[1], step=2),
        side=slider(0, 20, tile[2], step=2),
        **controls,
    )


def one_tile(get_metrics: Callable[[int, int, int], tuple[int, int, int]]) -> Live:
    """Return a diagram of one cell, with the edge, pitch and half that `get_metrics` returns."""

    def draw(screen: Screen, width: int, height: int, side: int, axis: Axis) -> str:
        hexagons.draw_stagger_metrics(screen, HexGrid((1, 1), (width, height), side, axis))
        length, breadth = (width, height) if axis == "x" else (height, width)
        edge, pitch, half = get_metrics(length, breadth, side)
        return (
            f"edge  = (length - side) // 2 = ({length} - {side}) // 2 = {edge}\n"
            f"pitch = edge + side = {edge} + {side} = {pitch}\n"
            f"half  = breadth // 2 = {breadth} // 2 = {half}"
        )

    return _create_live_with_sliders(
        draw, Screen(390, 230, zoom=2, label="The measures"), SQUARE_TILE, axis=AXES
    )


def four_kinds() -> Live:
    """Return a map with controls for the stagger axis and the stagger index."""

    def draw(screen: Screen, width: int, height: int, side: int, axis: Axis, index: Index) -> str:
        grid = HexGrid((5, 4), (width, height), side, axis, index)
        cell = hexagons.draw_staggered_map(screen, grid)
        (i, j), (main_offset, cross_offset) = cell, grid.cell_to_pixel(cell)
        if axis == "y":
            i, j, main_offset, cross_offset = j, i, cross_offset, main_offset
        pitch, breadth = grid.hexagon.pitch, 2 * grid.hexagon.half
        shift = cross_offset % breadth
        return (
            f"Cell {cell}  along:  {i} × pitch {pitch} = {main_offset}\n"
            f"             across: {j} × breadth {breadth} + shift {shift} = {cross_offset}"
        )

    screen = Screen(390, 224, zoom=2, label="Point at a cell", pointer=(144, 134), pointer_step=16)
    return _create_live_with_sliders(draw, screen, SQUARE_TILE, axis=AXES, index=INDICES)


def by_side_alone(get_position: Callable[[Cell, int], Point]) -> Live:
    """Return a map that is laid out by `get_position(cell, side)`."""

    def draw(screen: Screen, width: int, height: int, side: int) -> None:
        grid = HexGrid((5, 4), (width, height), side)
        positions = {cell: get_position(cell, side) for cell in list_cells(grid)}
        hexagons.draw_layout(screen, grid, positions, (6, 6))

    return _create_live_with_sliders(
        draw, Screen(220, 170, zoom=2, label="The shortcut"), (32, 26, 16)
    )


def laid_by(get_position: Callable[[Axis, Cell, Size, int, Index], Point]) -> Live:
    """Return a map that is laid out by `get_position`, and compared with HexGrid."""

    def draw(screen: Screen, width: int, height: int, side: int, axis: Axis, index: Index) -> str:
        grid = HexGrid((5, 4), (width, height), side, axis, index)
        positions = {}
        for cell in list_cells(grid):
            positions[cell] = get_position(axis, cell, (width, height), side, index)
        hexagons.draw_layout(screen, grid, positions, (6, 6))
        matches_library = all(
            tuple(positions[cell]) == grid.cell_to_pixel(cell) for cell in positions
        )
        return f"Agrees with HexGrid: {matches_library}"

    screen = Screen(344, 192, zoom=2, label="Laid by your place")
    return _create_live_with_sliders(draw, screen, WIDE_TILE, axis=AXES, index=INDICES)


def arrows(list_neighbours: Callable[[Cell, Index], Sequence[Cell]], label: str) -> Live:
    """Return a map with arrows from the cell under the pointer to each of `list_neighbours`."""

    def draw(screen: Screen, index: Index) -> str:
        grid = HexGrid((7, 5), (44, 36), 22, "x", index)
        return hexagons.draw_hovered_neighbours(
            screen, grid, lambda cell: list_neighbours(cell, index)
        )

    screen = Screen(260, 206, zoom=2, label=label, pointer=(130, 112), pointer_step=33)
    return Live(draw, screen, index=INDICES)


def walls(list_draw_order: Callable[[int, int, Index], Sequence[Cell]], label: str) -> Live:
    """Return a replay of 7 × 2 walls, drawn in the order that `list_draw_order` returns."""

    def draw(screen: Screen, index: Index, blits: int) -> str:
        grid = HexGrid((7, 2), (32, 32), 16, "x", index)
        cells = list(list_draw_order(7, 2, index))[:blits]
        if not cells:
            return "The list of cells is empty."
        for cell in cells:
            screen.tile(WALLS, 0, grid.cell_to_pixel(cell))
        x, y = cells[-1]
        shift_name = "lowered" if x % 2 == (index == "odd") else "raised"
        return f"Blit {len(cells)}: cell {(x, y)}, which is {shift_name}"

    screen = Screen(176, 112, zoom=3, label=label)
    return Live(draw, screen, index=INDICES, blits=slider(1, 14, 14, play=2))


def wrong_picks(pick_nearest: Callable[[tuple[float, float], HexGrid], Cell]) -> Live:
    """Return a map of the pixels whose nearest cell centre is in another hexagon."""

    def draw(screen: Screen, width: int, height: int, side: int) -> str:
        grid = HexGrid((5, 4), (width, height), side)
        x, y = screen.pointer
        fraction = hexagons.draw_mispicked_pixels(screen, grid)
        nearest_cell, drawn_cell = (
            pick_nearest((x + 0.5, y + 0.5), grid),
            grid.pixel_to_cell((x, y)),
        )
        screen.polygon(grid.corners(nearest_cell), "black")
        screen.outline((x - 2, y - 2, 5, 5), "red")
        return f"Nearest centre: {nearest_cell}   Drawn shape: {drawn_cell}   {fraction:.0%} differ"

    screen = Screen(224, 150, zoom=3, label="The nearest centre", pointer=(85, 47), pointer_step=2)
    return _create_live_with_sliders(draw, screen, WIDE_TILE)


def shaded_by(pick: Callable[[Point, int, int, int], Cell]) -> Live:
    """Return an image in which each pixel is coloured by the cell that `pick` returns."""

    def draw(screen: Screen, width: int, height: int, side: int) -> None:
        hexagon = HexGrid((1, 1), (width, height), side).hexagon
        edge, _, half = hexagon
        screen.blit(
            hexagons.render_pick_map(
                screen.size, lambda point: pick(point, edge, hexagon.pitch, half)
            )
        )

    return _create_live_with_sliders(
        draw, Screen(180, 90, zoom=4, label="Shaded by your pick"), WIDE_TILE
    )
