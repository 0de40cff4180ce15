"""Views of noise, islands, caves and dungeons for lesson 22."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tilelab import (
    Game,
    Keys,
    MapView,
    Picture,
    Screen,
    Sprite,
    Surface,
    TileMap,
    Tileset,
    Walker,
    reachable,
    render,
    slider,
)

from ...checking.exercise import Function
from ...world.geometry import Cell, Point
from . import colours
from .diagram_primitives import scale_pixels
from .noise import get_random_value
from .sheets import TILE_SIZE, load_sheet, load_tileset
from .terrains import (
    GRASS,
    BoolArray,
    IntArray,
    colour_cells,
    compute_blob_tiles,
    compute_corner_tiles,
)

FLOOR_COLOUR, WALL_COLOUR = "#e8c47c", "#2b1e2c"
REGION_COLOURS = (FLOOR_COLOUR, "#ce463e", "#529ccc", "#70aa4a", "#a658ae", "#f092b2", "#ec8640")
CAVE_SCALE = 6
FOREST = 3  # the terrain above grass, which is drawn as grass with trees
ALL_GRASS_TILE = 170
DECORATION_TILES = (260, 261, 262, 263, 263, 269, 270, 271)
CRYSTAL_TILE, STAIRS_TILE, BRAZIER_TILE = 8, 15, 4
CRYSTAL_COUNT, PROP_COUNT = 8, 36


def draw_curve(screen: Surface, noise: Function, get_value: Function, spacing: int) -> None:
    """Plot `noise(x)`, with a dot for `get_value(x)` at each integer x, `spacing` pixels apart."""

    def to_pixel_y(value: float) -> int:
        return round(screen.height - 6 - value * (screen.height - 12))

    screen.fill((0, 0, *screen.size), colours.LIGHT_COLOUR)
    for x in range(screen.width):
        screen.fill((x, to_pixel_y(noise(x / spacing)), 1, screen.height), colours.GRASS_GREEN)
    for x in range(0, screen.width, spacing):
        screen.fill((x - 1, to_pixel_y(get_value(x // spacing)) - 1, 3, 3), colours.RED)


def shade_heights(heights: NDArray[np.float64], scale: int) -> NDArray[np.uint8]:
    """Return grey RGB pixels, from black at height 0 to white at height 1."""
    grey = (np.clip(heights, 0, 1) * 255).astype(np.uint8)
    return scale_pixels(np.dstack([grey] * 3), scale)


def sample_grid(noise: Function, size: tuple[int, int], spacing: int) -> NDArray[np.float64]:
    """Sample `noise` on a grid of `size` whose middle is (0, 0), `spacing` times in each unit."""
    xs, ys = ([(index - count // 2) / spacing for index in range(count)] for count in size)
    return np.array([[noise(x, y) for x in xs] for y in ys], np.float64)


def draw_noise(screen: Surface, noise: Function, spacing: int = 12) -> str:
    """Show `noise(x, y)` in squares of 2 pixels, and return the range of its values as text."""
    heights = sample_grid(noise, (screen.width // 2, screen.height // 2), spacing)
    screen.blit(shade_heights(heights, 2))
    return f"from {heights.min():.2f} to {heights.max():.2f}"


def create_overworld(terrain: IntArray, seed: int, origin: Cell = (0, 0)) -> TileMap:
    """Return a map of the cells between corners of water 0, sand 1, grass 2 and forest 3."""
    ground = compute_corner_tiles(np.minimum(terrain, GRASS))
    decorations, trees = np.full_like(ground, -1), np.full_like(ground, -1)
    for y, x in np.argwhere(ground == ALL_GRASS_TILE).tolist():
        percentile = int(100 * get_random_value(origin[0] + x, origin[1] + y, -1 - seed))
        if terrain[y, x] == FOREST and percentile < 30:
            trees[y, x] = (1, 1, 1, 1, 1, 0, 0, 0, 3, 2)[percentile % 10]
        elif percentile >= 80:
            decorations[y, x] = DECORATION_TILES[percentile % len(DECORATION_TILES)]
    world = TileMap(ground, load_tileset("overworld.png"))
    world.add_layer(decorations)
    tree_tiles = Tileset(load_sheet("trees.png"), (32, 48), offset=(-8, 0))
    world.add_layer(trees, tileset=tree_tiles, sorted=True)
    return world


def draw_island(
    screen: Surface, panel: Surface, heights: NDArray[np.float64], terrain: IntArray, seed: int
) -> None:
    screen.blit(render(create_overworld(terrain.astype(np.int32), seed)))
    panel.blit(shade_heights(heights, panel.width // heights.shape[1]))


def create_cave_screen(label: str) -> Screen:
    return Screen(64 * CAVE_SCALE, 40 * CAVE_SCALE, label=label)


def shade_walls(walls: BoolArray, scale: int) -> NDArray[np.uint8]:
    return colour_cells(np.asarray(walls, np.uint8), (FLOOR_COLOUR, WALL_COLOUR), scale)


def draw_walls(screen: Surface, walls: BoolArray) -> None:
    screen.blit(shade_walls(walls, CAVE_SCALE))


def shade_regions(
    walls: BoolArray, regions: Iterable[Iterable[Cell]], scale: int
) -> NDArray[np.uint8]:
    """Colour the first region like a floor and the others brightly. Unlisted floor is white."""
    indices = np.where(walls, 0, 1).astype(np.uint8)
    for index, region in enumerate(regions):
        for x, y in region:
            indices[y, x] = 3 + index % (len(REGION_COLOURS) - 1) if index else 2
    return colour_cells(indices, (WALL_COLOUR, "#ffffff", *REGION_COLOURS), scale)


def draw_regions(screen: Surface, walls: BoolArray, regions: Iterable[Iterable[Cell]]) -> None:
    screen.blit(shade_regions(walls, regions, CAVE_SCALE))


def draw_tally(screen: Surface, region_counts: Sequence[int]) -> str:
    """Draw a square for each of up to 300 caves, green if it is connected, and return the total."""
    screen.fill((0, 0, *screen.size), colours.LIGHT_COLOUR)
    for index in range(300):
        colour = colours.BEIGE
        if index < len(region_counts):
            colour = colours.GRASS_GREEN if region_counts[index] == 1 else colours.RED
        screen.fill((index % 30 * 8, index // 30 * 8, 7, 7), colour)
    return f"{sum(count > 1 for count in region_counts)} of {len(region_counts)} are disconnected"


def count_walls(walls: BoolArray, outside: bool = True) -> IntArray:
    """Return the number of walls in the 3 × 3 block around each cell."""
    padded = np.pad(walls, 1, constant_values=outside)
    blocks = np.lib.stride_tricks.sliding_window_view(padded, (3, 3))
    counts: IntArray = blocks.sum(axis=(2, 3), dtype=np.int32)
    return counts


def smooth_walls(walls: BoolArray, step_count: int) -> BoolArray:
    """Apply the automaton's rule, a wall where 5 or more of 9 are walls, `step_count` times."""
    for _ in range(step_count):
        walls = count_walls(walls) >= 5
    return walls


def step_in_place(walls: BoolArray) -> BoolArray:
    """Apply the rule incorrectly: each cell reads neighbours that are already replaced."""
    rows = np.pad(walls, 1, constant_values=True).tolist()
    for y, x in np.ndindex(walls.shape):
        rows[y + 1][x + 1] = sum(sum(row[x : x + 3]) for row in rows[y : y + 3]) >= 5
    return np.array(rows, bool)[1:-1, 1:-1]


@dataclass
class Level:
    seed: int
    depth: int
    world: TileMap
    hero: Walker
    stairs: Cell
    crystals: dict[Cell, Sprite]
    minimap: Picture


def create_level(walls: BoolArray, seed: int, depth: int) -> Level:
    """Populate `walls`. The stairs are on the cell with the longest path from the hero."""
    is_cave = depth % 2 == 1
    tileset = load_tileset("cave.png" if is_cave else "dungeon.png", blocked=range(47))
    world = TileMap(compute_blob_tiles(walls, outside=True), tileset)
    floor = [(x, y) for y, x in np.argwhere(~walls).tolist()]
    start = floor[len(floor) // 2]
    distances = reachable(world, start)
    stairs = max(sorted(distances), key=distances.__getitem__)

    brazier_frames = [(BRAZIER_TILE + frame, 120) for frame in range(4)]
    props = Tileset(
        load_sheet("dungeon_props.png"), TILE_SIZE, animations={BRAZIER_TILE: brazier_frames}
    )
    prop_tiles = np.full(walls.shape, -1, np.int32)
    rng = random.Random(f"{seed}:{depth}")
    free_cells = [cell for cell in floor if cell not in (start, stairs)]
    rng.shuffle(free_cells)
    wall_counts = count_walls(walls)
    prop_cells = [(x, y) for x, y in free_cells[CRYSTAL_COUNT:] if 3 <= wall_counts[y, x] <= 5]
    for x, y in prop_cells[:PROP_COUNT]:
        prop_tiles[y, x] = rng.choice((9, 9, 10, 10, 11) if is_cave else (0, 3, 4, 4, 11))
    prop_tiles[stairs[1], stairs[0]] = STAIRS_TILE
    world.add_layer(prop_tiles, tileset=props)
    crystals = {
        cell: Sprite(world, props, cell, CRYSTAL_TILE) for cell in free_cells[:CRYSTAL_COUNT]
    }
    hero = Walker(world, load_tileset("hero.png"), start, step_ticks=6)
    return Level(seed, depth, world, hero, stairs, crystals, Picture(shade_walls(walls, 1)))


def _draw_minimap(screen: Surface, level: Level, origin: Point) -> None:
    left, top = origin
    screen.blit(level.minimap, origin)
    screen.outline((left - 1, top - 1, level.minimap.width + 2, level.minimap.height + 2))
    markers: Sequence[tuple[Cell, str]] = [
        *((cell, colours.BLUE) for cell in level.crystals),
        (level.stairs, colours.GREEN),
        (level.hero.cell, colours.RED),
    ]
    for (x, y), colour in markers:
        screen.fill((left + x - 1, top + y - 1, 3, 3), colour)


def create_descent(generate_level: Function) -> Game:
    """Return a game whose levels are the wall arrays that `generate_level(seed, depth)` returns."""
    level: Level | None = None
    score = 0
    placeholder_world = TileMap(np.full((40, 64), 46, np.int32), load_tileset("cave.png"))
    view = MapView(placeholder_world, (448, 272), zoom=2, label="The descent")

    def enter_level(seed: int, depth: int) -> Level:
        nonlocal level
        level = create_level(np.asarray(generate_level(seed, depth), bool), seed, depth)
        view.world = level.world
        view.follow(level.hero)
        return level

    def get_level(seed: int) -> Level:
        nonlocal score
        if level is not None and level.seed == seed:
            return level
        score = 0
        return enter_level(seed, 1)

    def update(keys: Keys, seed: int) -> None:
        nonlocal score
        level = get_level(seed)
        level.hero.update(keys.directions())
        if level.hero.cell in level.crystals:
            level.crystals.pop(level.hero.cell).remove()
            score += 1
        if level.hero.cell == level.stairs:
            enter_level(seed, level.depth + 1)

    def draw(view: MapView, seed: int) -> str:
        level = get_level(seed)
        _draw_minimap(view, level, (view.width - 70, 6))
        view.text(f" Depth {level.depth}  Crystals {score} ", (6, 6))
        return f"cell {level.hero.cell}, stairs at {level.stairs}"

    return Game(update, draw, view, seed=slider(0, 99, 3))
