"""Lesson 09's forest generator, an overview of a whole forest, and a small test game."""

import random
from collections.abc import Callable, Collection

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tilelab import Game, MapView, SquareGrid, Surface, TileMap, Walker, clamp_camera

from ...world.geometry import Cell
from .colours import DARK_COLOUR, GRASS_GREEN, LIGHT_COLOUR
from .places import Cells
from .plans import parse_grid
from .sheets import load_tileset

GRID = SquareGrid((40, 24), (8, 8))
START_CELL, DIRT, SOLID_TILES = (20, 12), 7, (4, 5, 6)
STEPS = [(0, -1), (1, 0), (0, 1), (-1, 0)]
ROCKS = np.array([[0] * 9, [1] * 9, [6] * 9, [2] * 9], np.int64)  # the level of `gap_game`

_COLOURS = {".": (124, 178, 84), "#": (38, 84, 62), "o": (92, 86, 108), ":": (222, 178, 116)}
_TREE = "..####.. .######. .######. .######. ..####.. ...##... ...##... ........"
_PINE = "...##... ...##... ..####.. ..####.. .######. .######. ...##... ........"
_ROCK = "........ ...oo... ..oooo.. .oooooo. .oooooo. .oooooo. ........ ........"
_PATTERNS = ["........ " * 8] * 4 + [_TREE, _PINE, _ROCK, ":::::::: " * 8]


_ICONS = np.array([parse_grid(pattern, _COLOURS) for pattern in _PATTERNS], np.uint8)  # by tile id


def grow(seed: int, step_count: int = 360) -> Cells:
    """Return random tile ids from 0 to 6, with a random walk of `step_count` steps of dirt."""
    rng = random.Random(seed)
    columns, rows = GRID.size
    cells = np.array([rng.choices(range(DIRT), k=columns) for _ in range(rows)])
    x, y = START_CELL
    cells[y, x] = DIRT
    for dx, dy in rng.choices(STEPS, k=step_count):
        x, y = clamp_camera((x + dx, y + dy), (1, 1), GRID.size)
        cells[y, x] = DIRT
    return cells


def reachable(cells: Cells, start: Cell) -> set[Cell]:
    """Return the open cells that are connected to `start`, which itself counts as open."""
    unvisited = {(x, y) for y, x in np.argwhere(~np.isin(cells, SOLID_TILES)).tolist()} - {start}
    queue = [start]
    for x, y in queue:
        neighbours = unvisited & {(x + dx, y + dy) for dx, dy in STEPS}
        unvisited -= neighbours
        queue += neighbours
    return set(queue)


def plan(screen: Surface, cells: ArrayLike, lit: Collection[Cell] | None = None) -> None:
    """Draw `cells` at 8 pixels a cell. If `lit` is given, dim the cells that are not in it."""
    icons = _ICONS[np.asarray(cells)]
    rows, columns = icons.shape[:2]
    if lit is not None:
        is_dimmed = [[(x, y) not in lit for x in range(columns)] for y in range(rows)]
        icons[np.array(is_dimmed)] //= 2
    screen.blit(icons.swapaxes(1, 2).reshape(rows * 8, columns * 8, 3))


def pin(screen: Surface, cell: Cell, name: str) -> None:
    """Outline a cell of the overview, and label it with `name`."""
    x, y = GRID.cell_to_pixel(cell)
    screen.outline((x - 1, y - 1, 10, 10), DARK_COLOUR)
    screen.outline((x, y, 8, 8), LIGHT_COLOUR)
    screen.text(name, (x + 4, y - 8 if y >= 16 else y + 16), centred=True)


def chequer(screen: Surface) -> None:
    """Fill the screen with a chequerboard of 24-pixel cells."""
    for y in range(0, screen.height, 24):
        for x in range(0, screen.width, 24):
            screen.fill((x, y, 24, 24), GRASS_GREEN if (x + y) % 48 else "#86bb5c")


def gap_game(clear: Callable[[Cells, Cell], tuple[Cells, NDArray[np.bool_]]]) -> Game:
    """Return a game with a row of rocks, whose middle cell `clear(cells, cell)` opens."""
    world = TileMap(ROCKS, load_tileset("forest.png"), SquareGrid((9, 4), (24, 24)))
    world.layers[0].properties["sorted"] = True
    hero = Walker(world, load_tileset("hero24.png"), (4, 0))

    def draw(view: MapView) -> str:
        cells, blocked = clear(ROCKS.copy(), (4, 2))
        blocked = np.asarray(blocked)
        world.cells[:] = cells
        hero.is_blocked = lambda cell: blocked[cell[1], cell[0]]
        return f"cell {hero.cell}   the gap: tile {world[4, 2]}, blocked {blocked[2, 4]}"

    view = MapView(world, zoom=3, label=clear.__name__)
    return Game(lambda keys: hero.update(keys.directions()), draw, view)
