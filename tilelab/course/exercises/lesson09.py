"""Making a world."""

import math
import random
from itertools import accumulate, pairwise

import numpy as np

from tilelab import Picture, Surface, clamp_camera

from ...checking.exercise import Exercise, Function
from ...world.geometry import Cell, Point, Size
from ..figures import forests
from ..figures.colours import DARK_COLOUR, GRASS_GREEN
from ..figures.forests import DIRT, SOLID_TILES, STEPS
from ..figures.places import Cells
from ..figures.sheets import load_tile_picture, load_tileset
from ..figures.walking import cross_out
from .lesson07 import Blocked

type PlacedPicture = tuple[Picture, int, int]

FOREST = load_tileset("forest.png")
TREE, PINE, ROCK = (load_tile_picture("forest_props.png", tile) for tile in SOLID_TILES)
HERO = load_tile_picture("hero24.png", 0)


def trace_walk(start: Cell, moves: list[Cell], size: Size) -> list[Cell]:
    def apply_move(cell: Cell, move: Cell) -> Cell:
        return clamp_camera((cell[0] + move[0], cell[1] + move[1]), (1, 1), size)

    return list(accumulate(moves, apply_move, initial=start))


def trace_unclamped_walk(start: Cell, moves: list[Cell], size: Size) -> list[Cell]:
    return list(accumulate(moves, lambda a, b: (a[0] + b[0], a[1] + b[1]), initial=start))


def draw_path(path: list[Cell], start: Cell, moves: list[Cell], size: Size) -> Surface:
    picture = Surface(size[0] * 8 + 32, size[1] * 8 + 32)
    picture.fill((16, 16, size[0] * 8, size[1] * 8), GRASS_GREEN)
    for x, y in path:
        picture.fill((16 + x * 8, 16 + y * 8, 8, 8), "#deb274")
    picture.outline((15, 15, size[0] * 8 + 2, size[1] * 8 + 2), DARK_COLOUR)
    return picture


def clear_cell(cells: Cells, cell: Cell) -> tuple[Cells, Blocked]:
    cells[cell[1], cell[0]] = DIRT
    return cells, np.isin(cells, SOLID_TILES)


def clear_with_stale_map(cells: Cells, cell: Cell) -> tuple[Cells, Blocked]:
    blocked = np.isin(cells, SOLID_TILES)
    return clear_cell(cells, cell)[0], blocked


def draw_both_grids(grids: tuple[Cells, Blocked], *_: object) -> Surface:
    cells, blocked = np.asarray(grids[0]), np.asarray(grids[1])
    picture = Surface(cells.shape[1] * 24, cells.shape[0] * 24)
    for (y, x), tile in np.ndenumerate(cells):
        picture.tile(FOREST, int(tile), get_tall_destination((x, y), 72))
    cross_out(picture, blocked, 24)
    return picture


def get_tall_destination(cell: Cell, height: int) -> Point:
    return cell[0] * 24, cell[1] * 24 + 24 - height


def draw_pine(destination: Point, cell: Cell, height: int) -> Surface:
    picture = Surface(120, 120, GRASS_GREEN)
    picture.blit(PINE, destination, (0, 72 - height, 24, height))
    picture.outline((cell[0] * 24, cell[1] * 24, 24, 24))
    return picture


def get_bottom_y(sprite: PlacedPicture) -> int:
    return sprite[2] + sprite[0].size[1]


def make_sort(key: Function) -> Function:
    return lambda things: sorted(things, key=key)  # a check prints this parameter's name


def judge_order(order: list[PlacedPicture], sprites: list[PlacedPicture]) -> str | None:
    if len(order) != len(sprites) or set(map(tuple, order)) != set(sprites):
        return "Return a list of the same sprites, each of them once."
    for first, second in pairwise(map(get_bottom_y, order)):
        if first > second:
            return f"A sprite with its bottom edge at y = {first} comes before one at y = {second}."
    return None


def draw_in_order(order: list[PlacedPicture], sprites: list[PlacedPicture]) -> Surface:
    picture = Surface(96, 96, GRASS_GREEN)
    for sprite, x, y in order:
        picture.blit(sprite, (x, y))
    return picture


def list_dirt_cells(cells: Cells) -> list[Cell]:
    return [(x, y) for y, x in np.argwhere(cells == DIRT).tolist()]


def make_find_spawn(distance: Function = math.dist, choose: Function = min) -> Function:
    def find_spawn(cells: Cells, preferred: Cell) -> object:
        return choose(
            list_dirt_cells(cells), key=lambda cell: distance(cell, preferred), default=None
        )

    return find_spawn


def judge_spawn(spawn: Cell | None, cells: Cells, preferred: Cell) -> str | None:
    """Accept any of the nearest dirt cells."""
    expected = make_find_spawn()(cells, preferred)
    if expected is None:
        return None if spawn is None else "This map has no dirt, so the answer is None."
    if spawn is None:
        return f"Yours gives None, but there is dirt at {expected}."
    if tuple(spawn) not in list_dirt_cells(cells):
        return f"Cell {tuple(spawn)} is not dirt."
    if math.dist(spawn, preferred) > math.dist(expected, preferred):
        return f"Cell {tuple(spawn)} is dirt, but {expected} is nearer."
    return None


def draw_spawn(spawn: Cell | None, cells: Cells, preferred: Cell) -> Surface:
    picture = Surface(8 * cells.shape[1], 8 * cells.shape[0])
    forests.plan(picture, cells)
    picture.outline((8 * preferred[0], 8 * preferred[1], 8, 8), "red")
    if spawn is not None:
        forests.pin(picture, spawn, "spawn")
    return picture


def _generate_sprites(count: int) -> list[PlacedPicture]:
    sprites = []
    for picture in _rng.choices([TREE, PINE, ROCK, HERO], k=count):
        x, bottom = _rng.randrange(72), _rng.randrange(48, 96, 6)
        sprites.append((picture, x, bottom - picture.height))
    return sprites


_rng = random.Random(9)

EXERCISES = {
    "09.1": Exercise(
        trace_walk,
        cases=[
            ((1, 1), [(1, 0), (1, 0), (0, 1)], (5, 4)),
            ((1, 1), [(-1, 0), (-1, 0), (1, 0), (0, -1), (0, -1)], (5, 4)),
            ((3, 2), [(1, 0), (1, 0), (0, 1), (0, 1), (-1, 0)], (5, 4)),
            ((2, 2), [], (5, 4)),
            *(((1, 1), _rng.choices(STEPS, k=60), size) for size in [(3, 6), (7, 2), (4, 4)]),
        ],
        picture=draw_path,
        hints=[
            "Begin with `path = [start]`. Then loop with `for dx, dy in moves`, and append a "
            "cell each time round.",
            "The new x is `x + dx`, clamped between 0 and `columns - 1`. Store it back in x.",
        ],
        mistakes={
            "She walks off the map. Clamp x and y after each move.": trace_unclamped_walk,
            "The list must begin with `start`.": (
                lambda start, moves, size: trace_walk(start, moves, size)[1:]
            ),
            "Off by one: the last column is `columns - 1`, and the last row `rows - 1`.": (
                lambda start, moves, size: trace_walk(start, moves, (size[0] + 1, size[1] + 1))
            ),
            "The list is clamped, but she is not. Store the clamped values back in x and y.": (
                lambda start, moves, size: [
                    clamp_camera(cell, (1, 1), size)
                    for cell in trace_unclamped_walk(start, moves, size)
                ]
            ),
            "That suits 40 × 24 cells only. Take the limits from `columns` and `rows`.": (
                lambda start, moves, size: trace_walk(start, moves, (40, 24))
            ),
        },
    ),
    "09.2": Exercise(
        clear_cell,
        cases=[(np.array([[0, 1, 2], [6, 6, 6], [3, 0, 7]]), cell) for cell in [(2, 1), (0, 0)]]
        + [(forests.grow(seed)[:4, :4], (seed, 3 - seed)) for seed in range(4)],
        picture=draw_both_grids,
        hints=[
            "When was the collision map made, and which tile was in that cell at the time?",
            "Lay the dirt first, and then derive a new collision map from `cells` with `np.isin`.",
        ],
        mistakes={
            "The tile is dirt, but the collision map is stale: derive it after "
            "the change.": clear_with_stale_map,
            "An array takes the row first: `cells[y, x]`.": (
                lambda cells, cell: clear_cell(cells, cell[::-1])
            ),
            "She can pass now, but the old tile is still drawn. Lay the dirt too.": (
                lambda cells, cell: (cells, clear_cell(cells.copy(), cell)[1])
            ),
            "That is the collision map alone. Return both: `cells, blocked`.": (
                lambda cells, cell: clear_cell(cells, cell)[1]
            ),
        },
    ),
    "09.3": Exercise(
        get_tall_destination,
        cases=[((2, 3), 72), ((0, 0), 72), ((4, 1), 24), ((1, 4), 32), ((3, 2), 50)],
        picture=draw_pine,
        hints=[
            "The cell's bottom edge is at `y * 24 + 24`. The picture's is there too.",
            "The picture's top is `height` pixels above that. Its x is the cell's own.",
        ],
        mistakes={
            "That hangs the picture from the top of its cell. Move it up.": (
                lambda cell, height: get_tall_destination(cell, 24)
            ),
            "One cell too high. The bottom 24 rows of the picture belong in the cell.": (
                lambda cell, height: get_tall_destination(cell, height + 24)
            ),
            "48 is right only for a picture 72 high. Work it out from `height`.": (
                lambda cell, height: get_tall_destination(cell, 72)
            ),
            "The extra height is subtracted twice.": (
                lambda cell, height: get_tall_destination(cell, 2 * height - 24)
            ),
        },
    ),
    "09.4": Exercise(
        make_sort(get_bottom_y),
        cases=[([(PINE, 36, 16), (HERO, 28, 44)],), ([(HERO, 30, 62), (TREE, 36, 4)],), ([],)]
        + [(_generate_sprites(count),) for count in (1, 4, 6, 9)],
        judge=judge_order,
        picture=draw_in_order,
        hints=[
            "A sprite's y is its top edge. Its bottom edge is at `y + picture.height`.",
            "Write a small function that takes one sprite and returns that number. Give it to "
            "`sorted` as the `key`.",
        ],
        mistakes={
            "That sorts by their tops, so a tall tree counts as far away. Add the height.": (
                make_sort(lambda sprite: sprite[2])
            ),
            "That is front to back. The farthest has the smallest y, and is drawn first.": (
                make_sort(lambda sprite: -get_bottom_y(sprite))
            ),
            "`sorted` needs a `key`: a function that takes one whole sprite, and gives a number.": (
                sorted
            ),
        },
    ),
    "09.5": Exercise(
        make_find_spawn(),
        cases=[
            *((forests.grow(21), cell) for cell in [(4, 4), (20, 12), (39, 0), (35, 22), (0, 23)]),
            *((forests.grow(seed), (7 * seed, 23 - 4 * seed)) for seed in range(6)),
            (forests.grow(1)[:3, :5], (2, 1)),
            (np.array([[DIRT, 0, 0], [0, 0, 4]]), (2, 1)),
            (np.array([[0, 0], [0, 5], [0, DIRT]]), (0, 0)),
        ],
        judge=judge_spawn,
        picture=draw_spawn,
        hints=[
            "Visit every cell, and keep two variables: the best dirt cell so far, and its "
            "distance. Both start as None.",
            "`(x - preferred[0]) ** 2 + (y - preferred[1]) ** 2` is the squared distance, which "
            "is smallest for the same cell. Keep a dirt cell if it is the first, or nearer than "
            "the best.",
        ],
        mistakes={
            "That is the first dirt cell, however far away. Look at them all before "
            "you return.": make_find_spawn(distance=lambda cell, preferred: 0),
            "That is the farthest dirt cell. Keep a cell when its distance is "
            "smaller.": make_find_spawn(choose=max),
            "That adds the differences in x and y. Square each of them first.": make_find_spawn(
                lambda a, b: abs(a[0] - b[0]) + abs(a[1] - b[1])
            ),
            "x and y are swapped. A cell is (x, y), and its tile is "
            "`cells[y, x]`.": lambda cells, preferred: make_find_spawn()(cells.T, preferred),
        },
    ),
}
