"""Maps, and live comparisons of a partial redraw with a full one."""

from collections.abc import Callable
from random import Random

from tilelab import Live, Screen, Sprite, StaggeredIsoGrid, TileMap, render, repaint_box, slider

from ...world.geometry import Cell, Rect
from ...world.picture import Pixels
from .redrawing import wrong_pixels
from .sheets import load_tileset

type Cells = dict[Cell, int]
GRASS, CUBE, FLOWERS, WATER = 0, 3, 5, 6
TILES, HERO_TILES = load_tileset("iso.png"), load_tileset("figure.png")


def all_of(tile: int, columns: int, rows: int) -> TileMap:
    """Return a staggered iso map with `tile` in every cell."""
    grid = StaggeredIsoGrid((columns, rows), (40, 22), padding=(0, 18, 0, 0))
    return TileMap([[tile] * columns] * rows, TILES, grid)


def park() -> TileMap:
    """Return a map of 9 × 17 cells, with a pond and some cubes."""
    rng = Random(16)
    world = all_of(GRASS, 9, 17)
    for y in range(17):
        for x in range(9):
            is_pond = (x - 2) ** 2 + (y - 10) ** 2 / 9 < 2.5
            world[x, y] = WATER if is_pond else rng.choice([GRASS] * 6 + [FLOWERS, FLOWERS, CUBE])
    return world


def bench(
    repaint: Callable[[Pixels, Cells, Cell], None],
    render_full: Callable[[Cells], Pixels],
    initial_cells: Cells,
    label: str,
) -> Live:
    """Toggle the hovered cell, and compare the results of `repaint` and `render_full`."""
    grid = all_of(GRASS, 4, 13).grid

    def draw(screen: Screen, difference_screen: Screen) -> str:
        cell = grid.pixel_to_cell(screen.pointer)
        picture, cells = render_full(initial_cells), dict(initial_cells)
        if cell in cells:
            cells[cell] = GRASS if cells[cell] == CUBE else CUBE
            repaint(picture, cells, cell)
        x, y = grid.cell_to_pixel(cell)
        screen.blit(picture)
        screen.outline((x, y - 18, 40, 40))
        return f"Cell {cell}: {wrong_pixels(difference_screen, picture, render_full(cells))}"

    screen = Screen(180, 172, zoom=2, label=label, pointer=(100, 95), pointer_step=11)
    return Live(draw, screen, Screen(180, 172, zoom=2, label="Wrong pixels"))


def moving_figure(get_dirty_rect: Callable[[Rect, Rect], Rect]) -> Live:
    """Move a sprite, and repaint only the dirty rectangle that `get_dirty_rect` returns."""

    def draw(screen: Screen, dx: int, dy: int) -> str:
        world = all_of(GRASS, 4, 7)
        sprite = Sprite(world, HERO_TILES, (1, 3))
        picture = render(world)
        x, y = sprite.position
        sprite.position = (x + dx, y + dy)
        dirty_rect = get_dirty_rect((x + 8, y - 16, 24, 32), (x + dx + 8, y + dy - 16, 24, 32))
        blit_count = repaint_box(picture, world, dirty_rect)
        screen.blit(picture)
        screen.outline(dirty_rect)
        return f"{blit_count} blits. Equal to a full redraw: {(picture == render(world)).all()}"

    screen = Screen(180, 106, zoom=3, label="Repainted inside your box")
    return Live(draw, screen, dx=slider(-30, 30, 20), dy=slider(-20, 20, 11))
