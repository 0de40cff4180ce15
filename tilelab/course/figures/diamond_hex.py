"""The live diagrams of a diamond map of hexagons."""

from collections.abc import Callable, Mapping

from tilelab import (
    DiamondHexGrid,
    Game,
    Keys,
    Live,
    MapView,
    Screen,
    Sprite,
    TileMap,
    Tileset,
    slider,
)

from ...world.geometry import Cell, Point
from . import hexagons
from .diagram_primitives import list_cells
from .plans import numbers
from .sheets import load_tileset

type MovementRule = Callable[[Cell, list[Cell], Callable[[Cell], bool]], Cell]


def _create_live_with_sliders(draw: Callable[..., str], screen: Screen, **controls: object) -> Live:
    return Live(
        draw,
        screen,
        **controls,
        edge_width=slider(0, 12, 8),
        edge_height=slider(10, 18, 16),
        top_width=slider(8, 20, 16),
    )


def measures() -> Live:
    """Return a diagram of a hexagon's three dimensions, with a slider for each."""

    def draw(screen: Screen, edge_width: int, edge_height: int, top_width: int) -> str:
        hexagons.draw_metrics(screen, edge_width, edge_height, top_width)
        width, height = 2 * edge_width + top_width, 2 * edge_height
        return (
            f"width  = 2 × edge width + top width = 2 × {edge_width} + {top_width} = {width}\n"
            f"height = 2 × edge height            = 2 × {edge_height} = {height}"
        )

    return _create_live_with_sliders(
        draw, Screen(390, 210, zoom=2, label="The measures of a hexagon")
    )


def journeys() -> Live:
    """Return a diagram of the steps along each axis to the cell under the pointer."""

    def draw(screen: Screen, edge_width: int, edge_height: int, top_width: int) -> str:
        x, y = hexagons.draw_axis_steps(screen, edge_width, edge_height, top_width)
        x_step, y_step = edge_width + top_width, edge_height
        return (
            f"along x: {x} × ({x_step}, {y_step})  = {(x * x_step, x * y_step)}\n"
            f"along y: {y} × ({-x_step}, {y_step}) = {(y * -x_step, y * y_step)}"
        )

    screen = Screen(390, 190, zoom=2, label="Point at a cell", pointer=(171, 143), pointer_step=16)
    return _create_live_with_sliders(draw, screen)


def laid_by(get_offset: Callable[[Cell, int, int], Point]) -> Live:
    """Return a map that is laid out by `get_offset`, with a slider for the origin's x."""

    def draw(screen: Screen, zero: int, edge_width: int, edge_height: int, top_width: int) -> str:
        grid = hexagons.create_diamond_grid((5, 5), edge_width, edge_height, top_width)
        x_step = edge_width + top_width
        offsets = {cell: get_offset(cell, x_step, edge_height) for cell in list_cells(grid)}
        hexagons.draw_layout(screen, grid, offsets, (zero, 0))
        leftmost_x = offsets[0, 4][0]
        return f"Cell (0, 4) starts at x = {zero} + {leftmost_x} = {zero + leftmost_x}"

    screen = Screen(304, 182, zoom=2, label="Laid by your offset_of")
    return _create_live_with_sliders(draw, screen, zero=slider(0, 128, 40))


def riverside(
    get_next_cell: MovementRule, steps: Mapping[str, Cell], tiles: Tileset, label: str
) -> Game:
    """Return a game on a river bank, in which `get_next_cell` gets the `steps` of the held keys."""
    grid = DiamondHexGrid((6, 4), (32, 32), side=16)
    world = TileMap(numbers("500611 000613 050611 304741"), tiles, grid)
    hero = Sprite(world, load_tileset("hero.png"), (2, 1))

    def update(keys: Keys) -> None:
        held_steps = [steps[key] for key in keys if key in steps]
        hero.place(get_next_cell(hero.cell, held_steps, lambda cell: not world.is_blocked(cell)))

    view = MapView(world, zoom=2, label=label)
    return Game(update, lambda view: f"On cell {hero.cell}", view, rate=6)


def one_row() -> Live:
    """Return a diagram of the inset of the pixel row under the pointer."""

    def draw(screen: Screen, edge_width: int, edge_height: int, top_width: int) -> str:
        grid = hexagons.create_diamond_grid((1, 1), edge_width, edge_height, top_width)
        distance, inset = hexagons.draw_row_inset(screen, grid)
        calculation = f"{edge_width} × {distance} / {edge_height} = {inset:.2f}"
        return f"inset = edge width × distance / edge height = {calculation}"

    screen = Screen(360, 190, zoom=2, label="Point at a row", pointer=(180, 32), pointer_step=5)
    return _create_live_with_sliders(draw, screen)
