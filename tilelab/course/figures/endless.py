"""The terrain, chunk pictures and debug views of lesson 24."""

import random
from bisect import bisect
from collections.abc import Callable, Iterable, Mapping, MutableMapping
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product

import numpy as np

from tilelab import Keys, Picture, Screen, Surface, Tileset, render

from ...checking.exercise import Function
from ...world.geometry import Cell, Point
from . import colours
from .noise import create_noise, sum_octaves
from .procedural import create_overworld
from .sheets import TILE_SIZE, load_sheet, load_tileset
from .terrains import SAND, WATER, IntArray, colour_cells

CHUNK_SIZE = 16
CHUNK_PIXELS = CHUNK_SIZE * TILE_SIZE
THRESHOLDS = (0.43, 0.48, 0.6)  # the heights at which sand, grass and forest begin
TERRAIN_COLOURS = ("#3a7ab6", "#e8c47c", "#70aa4a", "#346c42")
ATLAS_SCALE = 3  # pixels for each cell of an atlas
ATLAS_CHUNK_PIXELS = CHUNK_SIZE * ATLAS_SCALE
ATLAS_KEYS = [(x, y) for y in range(-2, 1) for x in range(-2, 3)]
# In the order of the rows of hero.png.
DIRECTIONS = {"down": (0, 1), "left": (-1, 0), "right": (1, 0), "up": (0, -1)}
HERO_TILES = load_tileset("hero.png")
BUILDING_TILES = load_tileset("buildings.png")
TREE_TILES = Tileset(load_sheet("trees.png"), (32, 48))


@lru_cache(maxsize=50_000)
def get_terrain(x: int, y: int, seed: int) -> int:
    """Return water 0, sand 1, grass 2 or forest 3 for any corner (x, y) of the world."""
    return bisect(THRESHOLDS, sum_octaves(x / 11, y / 11, create_noise(seed), 3, 0.5))


def shade_terrain(terrain: IntArray, scale: int) -> Picture:
    return Picture(colour_cells(terrain[:CHUNK_SIZE, :CHUNK_SIZE], TERRAIN_COLOURS, scale))


def create_atlas_screen(label: str, zoom: int = 3) -> Screen:
    """Return a screen for chunks (-2, -2) to (2, 0). Its pointer starts on cell (-1, -17)."""
    size = 5 * ATLAS_CHUNK_PIXELS, 3 * ATLAS_CHUNK_PIXELS
    return Screen(*size, zoom, label=label, pointer=(94, 46), pointer_step=ATLAS_SCALE)


def get_chunk_rect(key: Cell) -> tuple[int, int, int, int]:
    left = (key[0] + 2) * ATLAS_CHUNK_PIXELS
    top = (key[1] + 2) * ATLAS_CHUNK_PIXELS
    return left, top, ATLAS_CHUNK_PIXELS, ATLAS_CHUNK_PIXELS


def get_pointed_cell(screen: Screen) -> Cell:
    x, y = screen.pointer
    return x // ATLAS_SCALE - 2 * CHUNK_SIZE, y // ATLAS_SCALE - 2 * CHUNK_SIZE


def draw_chunk_grid(screen: Surface, keys: Iterable[Cell] = ()) -> None:
    """Draw the labelled chunks of an atlas, with `keys` filled."""
    screen.fill((0, 0, *screen.size), colours.LIGHT_COLOUR)
    for key in keys:
        screen.fill(get_chunk_rect(key), colours.GOLD)
    for key in ATLAS_KEYS:
        left, top, size, _ = rect = get_chunk_rect(key)
        screen.outline(rect, colours.BEIGE)
        centre = left + size // 2, top + size // 2
        screen.text(f"{key[0]},{key[1]}", centre, colours.GREY, None, centred=True)


def draw_split(screen: Surface, key: Cell, local_cell: Cell) -> None:
    draw_chunk_grid(screen, [key])
    left, top, _, _ = get_chunk_rect(key)
    x, y = left + local_cell[0] * ATLAS_SCALE, top + local_cell[1] * ATLAS_SCALE
    screen.fill((x, y, ATLAS_SCALE, ATLAS_SCALE), colours.RED)


def draw_viewport(
    screen: Surface, camera: Point, viewport_size: Point, keys: Iterable[Cell]
) -> None:
    """Fill the chunks `keys`, and outline a viewport given in world pixels."""
    draw_chunk_grid(screen, keys)
    x, y = ((pixel + 2 * CHUNK_PIXELS) * ATLAS_SCALE // TILE_SIZE for pixel in camera)
    width, height = (pixel * ATLAS_SCALE // TILE_SIZE for pixel in viewport_size)
    screen.outline((x, y, width, height), colours.RED)


def draw_visits(forward_screen: Surface, reverse_screen: Surface, generate: Function) -> None:
    """Draw `generate(key, rng)` for each chunk, visited forwards and then in reverse."""
    for screen, keys in (forward_screen, ATLAS_KEYS), (reverse_screen, ATLAS_KEYS[::-1]):
        rng = random.Random(0)
        for key in keys:
            screen.blit(shade_terrain(generate(key, rng), ATLAS_SCALE), get_chunk_rect(key)[:2])


def draw_cache(screen: Surface, chunks: Mapping[Cell, IntArray]) -> None:
    """Draw the cached chunks, numbered from the most recently used."""
    draw_chunk_grid(screen)
    for rank, key in enumerate(reversed(list(chunks)), start=1):
        left, top, _, _ = get_chunk_rect(key)
        screen.blit(shade_terrain(chunks[key], ATLAS_SCALE), (left, top))
        screen.text(rank, (left + 2, top + 2))


@dataclass
class Chunk:
    terrain: IntArray
    ground: Picture
    thumbnail: Picture
    trees: list[tuple[int, int, int]]  # the y and x of each trunk in world pixels, and a tile id


def render_chunk(terrain: IntArray, key: Cell) -> Chunk:
    """Autotile and decorate 17 × 17 corners of `terrain`, and draw them as one picture."""
    origin = key[0] * CHUNK_SIZE, key[1] * CHUNK_SIZE
    world = create_overworld(terrain.astype(np.int32), 0, origin)
    tree_layer = world.tile_layers[-1]
    tree_layer.visible = False  # trees overlap other chunks, and are y-sorted with the explorer
    first_tree_id = max(world.tilesets)
    trees = [
        ((origin[1] + y + 1) * TILE_SIZE, (origin[0] + x) * TILE_SIZE + 8, tile - first_tree_id)
        for y, row in enumerate(tree_layer.cells.tolist())
        for x, tile in enumerate(row)
        if tile >= 0
    ]
    return Chunk(terrain, Picture(render(world)), shade_terrain(terrain, 1), trees)


def create_border_screen(label: str) -> Screen:
    return Screen(320, 128, zoom=2, label=label, pointer_step=TILE_SIZE)


def draw_border(screen: Surface, left_terrain: IntArray, right_terrain: IntArray) -> None:
    """Draw the top of chunks (-1, 0) and (0, 0), which meet in the middle of `screen`."""
    border_x = screen.width // 2
    screen.blit(render_chunk(left_terrain, (-1, 0)).ground, (border_x - CHUNK_PIXELS, 0))
    screen.blit(render_chunk(right_terrain, (0, 0)).ground, (border_x, 0))
    for y in (0, screen.height - 6):
        screen.fill((border_x - 1, y, 2, 6), colours.RED)


def enable_border_editing(screen: Screen, edits: MutableMapping[Cell, int]) -> None:
    """Let a click on a `draw_border` picture switch the nearest corner to sand, then water."""

    def handle_click(x: int, y: int) -> None:
        corner = round((x - screen.width // 2) / TILE_SIZE), round(y / TILE_SIZE)
        edits[corner] = WATER if edits.get(corner) == SAND else SAND

    screen.on_click(handle_click)


@cache
def load_clouds() -> Picture:
    """Return 640 × 360 pixels with the sky's clouds on them, translucent."""
    sky = load_sheet("parallax_sky.png").pixels
    clouds = np.where(sky[..., :1] > 200, sky, 0).astype(np.uint8)
    clouds[..., 3] = clouds[..., 3] // 3 * 2
    pixels = np.zeros((360, 640, 4), np.uint8)
    pixels[:180, 200:400], pixels[180:, 500:620] = clouds[:, :200], clouds[:, 200:]
    return Picture(pixels)


@dataclass
class Explorer:
    """The player's sprite, drawn in a boat on water. (x, y) is its foot, in world pixels."""

    x: int
    y: int
    facing: str = "down"
    walk_ticks: int = 0

    @property
    def corner(self) -> Cell:
        return (self.x + 8) // TILE_SIZE, (self.y + 8) // TILE_SIZE

    def update(self, keys: Keys) -> None:
        directions = keys.directions()
        self.walk_ticks = self.walk_ticks + 1 if directions else 0
        for direction in reversed(directions):
            dx, dy = DIRECTIONS[direction]
            self.x, self.y, self.facing = self.x + 2 * dx, self.y + 2 * dy, direction


def list_chunks_with_corner(corner: Cell) -> set[Cell]:
    """Return the one, two or four chunks whose 17 × 17 corners include `corner`."""
    columns, rows = ({value // CHUNK_SIZE, (value - 1) // CHUNK_SIZE} for value in corner)
    return set(product(columns, rows))


def draw_world(
    screen: Surface, camera: Point, chunks: Mapping[Cell, Chunk], explorer: Explorer
) -> None:
    """Draw the ground of `chunks`, and then their trees and the explorer, y-sorted."""
    left, top = camera
    is_sailing = False
    for (column, row), chunk in sorted(chunks.items()):
        screen.blit(chunk.ground, (column * CHUNK_PIXELS - left, row * CHUNK_PIXELS - top))
        x, y = explorer.corner[0] - column * CHUNK_SIZE, explorer.corner[1] - row * CHUNK_SIZE
        if 0 <= x < CHUNK_SIZE and 0 <= y < CHUNK_SIZE:
            is_sailing = chunk.terrain[y, x] == WATER
    trees = [tree for chunk in chunks.values() for tree in chunk.trees]
    for y, x, tile in sorted([*trees, (explorer.y, explorer.x, -1)]):
        if tile == -1:
            _draw_explorer(screen, explorer, (x - left, y - top), is_sailing)
        elif -16 < x - left < screen.width + 16 and 0 < y - top < screen.height + 48:
            screen.tile(TREE_TILES, tile, (x - left - 16, y - top - 48))


def _draw_explorer(
    screen: Surface, explorer: Explorer, foot_position: Point, is_sailing: bool
) -> None:
    x, y = foot_position
    tile = 10 * list(DIRECTIONS).index(explorer.facing)
    if is_sailing:
        screen.tile(BUILDING_TILES, 21, (x - 16, y - 8))
        screen.tile(BUILDING_TILES, 32, (x, y - 8))
        source_x, source_y, _, _ = HERO_TILES.source(tile)
        screen.blit(HERO_TILES.picture, (x - 8, y - 13), (source_x, source_y, 16, 13))
    else:
        frame = 4 + explorer.walk_ticks // 4 % 6 if explorer.walk_ticks else 0
        screen.tile(HERO_TILES, tile + frame, (x - 8, y - 16))


def draw_debug(screen: Surface, chunks: Mapping[Cell, Chunk], explorer: Explorer) -> None:
    """Draw the cached `chunks` around the explorer at one pixel a cell, and the viewport."""
    left = screen.width // 2 - explorer.x // TILE_SIZE
    top = screen.height // 2 - explorer.y // TILE_SIZE
    screen.fill((0, 0, *screen.size), colours.DARK_COLOUR)
    for x in range(left % CHUNK_SIZE, screen.width, CHUNK_SIZE):
        screen.fill((x, 0, 1, screen.height), "#4c4258")
    for y in range(top % CHUNK_SIZE, screen.height, CHUNK_SIZE):
        screen.fill((0, y, screen.width, 1), "#4c4258")
    for (column, row), chunk in chunks.items():
        screen.blit(chunk.thumbnail, (left + column * CHUNK_SIZE, top + row * CHUNK_SIZE))
    screen.outline((screen.width // 2 - 10, screen.height // 2 - 6, 21, 12))


def draw_foreground(
    screen: Surface, camera_x: int, get_positions: Callable[..., list[int]]
) -> None:
    """Draw a strip of ground that moves with the camera, as the nearest layer."""
    tiles = load_tileset("platformer.png")
    for x in get_positions(camera_x, 1, 160, screen.width):
        for index, plant in enumerate((58, 60, -1, 59, 57, -1, 60, 61, -1, 62)):
            screen.tile(tiles, 10, (x + index * TILE_SIZE, 168))
            screen.tile(tiles, plant, (x + index * TILE_SIZE, 152))
    screen.tile(load_tileset("platformer_hero.png"), 4 + camera_x // 8 % 6, (152, 152))
