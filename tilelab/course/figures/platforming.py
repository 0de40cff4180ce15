"""Diagrams, the level and its scenery for lesson 23."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from tilelab import Screen, Surface, TileLabError, TileMap

from ...checking.exercise import Function
from ...world.geometry import Cell, Point, Rect
from . import colours
from .level_edits import read_edits, save_edit
from .plans import find_symbol, parse_grid
from .sheets import TILE_SIZE, load_sheet, load_tileset
from .terrains import compute_blob_tiles, parse_terrain

type Box = Sequence[float]  # (x, y, width, height) in pixels

ROOM = parse_terrain("#....... #....... #.....## ######## ........")
PARALLAX_FACTORS = {"sky": 0.05, "mountains": 0.125, "hills": 0.25, "forest": 0.5}
BRUSHES = {
    "no brush": "",
    "earth": "#",
    "air": ".",
    "platform": "=",
    "coin": "o",
    "spikes": "^",
    "spring": "S",
}
LEVEL_SYMBOLS = "#.=o^SF@"
SYMBOL_TILES = {"=": 49, "^": 51, "o": 52, "F": 56, "S": 63}
PLANT_TILES = (58, 60, -1, 59, -1, 60, -1, -1, 59, 60, -1)
SPRING_VELOCITY = -9.5
TILES, HERO_TILES = load_tileset("platformer.png"), load_tileset("platformer_hero.png")


def round_box(box: Box, origin: Point = (0, 0)) -> Rect:
    return round(box[0]) + origin[0], round(box[1]) + origin[1], round(box[2]), round(box[3])


def get_overlapped_cells(box: Box) -> set[Cell]:
    x, y, width, height = box
    columns = range(math.floor(x / TILE_SIZE), math.ceil((x + width) / TILE_SIZE))
    rows = range(math.floor(y / TILE_SIZE), math.ceil((y + height) / TILE_SIZE))
    return {(column, row) for column in columns for row in rows}


def draw_arc(screen: Surface, step: Function, velocity: float, gravity: float) -> str:
    """Draw a jump, one dot a tick, that `step(y, velocity, gravity, max_speed)` computes."""
    ground_y, heights = screen.height - 12, [0.0]
    exact_height = velocity**2 / (2 * gravity)
    y = 0.0
    while y <= 0 and len(heights) < 100:
        y, velocity = step(y, velocity, gravity, 8)
        heights.append(-y)
    screen.fill((0, 0, *screen.size), colours.SKY)
    for x in range(0, screen.width, TILE_SIZE):
        screen.tile(TILES, 10, (x, ground_y))
    for x in range(0, screen.width, 4):
        screen.fill((x, ground_y - round(exact_height), 2, 1), colours.BLUE)
    peak_tick = heights.index(max(heights))
    screen.tile(HERO_TILES, 10, (4 + 3 * peak_tick, ground_y - round(max(heights)) - 16))
    for tick, height in enumerate(heights[:-1]):
        screen.fill((11 + 3 * tick, ground_y - round(height) - 1, 2, 2), colours.RED)
    return f"rises {max(heights):g} pixels in {peak_tick} ticks (formula: {exact_height:.3g})"


def draw_overlap(screen: Surface, box: Box, cells: Iterable[Cell]) -> None:
    """Draw `box` over a grid of columns -2 to 5 and rows -1 to 3, with `cells` filled."""
    left, top = 2 * TILE_SIZE + 14, TILE_SIZE + 12
    screen.fill((0, 0, *screen.size), colours.LIGHT_COLOUR)
    for x, y in cells:
        screen.fill((left + x * TILE_SIZE, top + y * TILE_SIZE, 16, 16), colours.GOLD)
    for x in range(-2, 6):
        screen.text(x, (left + x * TILE_SIZE + 8, 6), colours.DARK_COLOUR, None, centred=True)
        screen.fill((left + x * TILE_SIZE, 12, 1, screen.height), colours.BEIGE)
    for y in range(-1, 4):
        screen.text(y, (7, top + y * TILE_SIZE + 8), colours.DARK_COLOUR, None, centred=True)
        screen.fill((14, top + y * TILE_SIZE, screen.width, 1), colours.BEIGE)
    screen.outline(round_box(box, (left, top)), colours.RED)


def is_room_solid(cell: Cell) -> bool:
    x, y = cell
    return 0 <= x < ROOM.shape[1] and 0 <= y < ROOM.shape[0] and bool(ROOM[y, x])


def create_room() -> TileMap:
    tileset = load_tileset("platformer.png", blocked=range(47))
    return TileMap(compute_blob_tiles(ROOM), tileset)


def create_room_screen(label: str) -> Screen:
    return Screen(128, 80, zoom=3, label=label)


def draw_move(screen: Surface, start: Box, offset: Sequence[float], end: Box) -> None:
    """Draw the room, and a box at its `start` (grey), at its target (red) and at its `end`."""
    screen.fill((0, 0, *screen.size), colours.SKY)
    for (y, x), tile in np.ndenumerate(compute_blob_tiles(ROOM)):
        screen.tile(TILES, int(tile), (x * TILE_SIZE, y * TILE_SIZE))
        if ROOM[y, x]:
            screen.fill((x * TILE_SIZE, y * TILE_SIZE, 1, TILE_SIZE), "#2b1e2c60")
    screen.fill(round_box(end), colours.GOLD)
    screen.outline(round_box(end), colours.DARK_COLOUR)
    x, y, width, height = round_box(start)
    screen.outline((x - 1, y - 1, width + 2, height + 2), colours.GREY)  # visible if end == start
    screen.outline(round_box((start[0] + offset[0], start[1] + offset[1], *start[2:])), "#ff4030")


def move_both_axes(box: Box, dx: float, dy: float, is_solid: Callable[[Cell], bool]) -> Box:
    """The incorrect method: move, then exit each solid cell along the axis of least overlap."""
    x, y, width, height = box[0] + dx, box[1] + dy, box[2], box[3]
    for cell in sorted(get_overlapped_cells((x, y, width, height))):
        if is_solid(cell) and cell in get_overlapped_cells((x, y, width, height)):
            left, top = cell[0] * TILE_SIZE, cell[1] * TILE_SIZE
            push_x = min(left - x - width, left + TILE_SIZE - x, key=abs)
            push_y = min(top - y - height, top + TILE_SIZE - y, key=abs)
            if abs(push_x) < abs(push_y):
                x += push_x
            else:
                y += push_y
    return x, y, width, height


def draw_platform(screen: Surface, box: Box, is_solid: bool) -> None:
    """Draw a platform on cells (2, 2) to (4, 2), faded unless it `is_solid`, and the hero."""
    screen.fill((0, 0, *screen.size), colours.SKY)
    for index, tile in enumerate((48, 49, 50)):
        screen.tile(TILES, tile, ((2 + index) * TILE_SIZE, 2 * TILE_SIZE))
    if not is_solid:
        screen.fill((32, 32, 48, 16), colours.SKY + "b0")
    screen.tile(HERO_TILES, 10, (round(box[0]) - 3, round(box[1]) - 2))
    screen.outline(round_box(box), colours.RED)


@dataclass
class JumpTimers:
    since_ground: float = math.inf
    since_press: float = math.inf


def list_jump_ticks(
    update_jump: Function, ground: str, presses: str, coyote_ticks: int, buffer_ticks: int
) -> list[int]:
    """Return the ticks with a jump. `ground` and `presses` have a "#" for each true tick."""
    timers = JumpTimers()
    return [
        tick
        for tick, (ground_symbol, press_symbol) in enumerate(zip(ground, presses, strict=True))
        if update_jump(
            timers, ground_symbol == "#", press_symbol == "#", coyote_ticks, buffer_ticks
        )
    ]


def draw_timeline(screen: Surface, ground: str, presses: str, jump_ticks: Sequence[int]) -> None:
    jumps = "".join("#" if tick in jump_ticks else "." for tick in range(len(ground)))
    screen.fill((0, 0, *screen.size), colours.LIGHT_COLOUR)
    rows = (
        ("ground", ground, colours.GREEN),
        ("press", presses, colours.BLUE),
        ("jump", jumps, colours.RED),
    )
    for index, (name, symbols, colour) in enumerate(rows):
        screen.text(name, (3, 4 + 14 * index), colour, None)
        for tick, symbol in enumerate(symbols):
            screen.fill(
                (44 + 7 * tick, 4 + 14 * index, 6, 10), colour if symbol == "#" else colours.BEIGE
            )


class Level:
    """Symbols indexed by cell. A column out of range is earth, and a row out of range is air.

    The cells recorded in the file `edits_path` replace those of `text`. Only `paint` writes it.
    """

    def __init__(self, text: str, edits_path: str | Path | None = None) -> None:
        self.rows = parse_grid(text, {symbol: symbol for symbol in LEVEL_SYMBOLS})
        if text.count("@") != 1:
            raise TileLabError(f"A level needs one start, @, got {text.count('@')}.")
        self.width, self.height = len(self.rows[0]) * TILE_SIZE, len(self.rows) * TILE_SIZE
        column, row = find_symbol(text, "@")
        self.start_box: Box = (column * TILE_SIZE + 3, row * TILE_SIZE + 2, 10, 14)
        self._edits_path = None if edits_path is None else Path(edits_path).absolute()
        saved_edits = read_edits(self._edits_path) if self._edits_path else {}
        self._painted_cells = set(filter(self._is_editable, saved_edits))
        for x, y in self._painted_cells:
            self.rows[y][x] = saved_edits[x, y]
        self._update_earth_tiles()

    def __getitem__(self, cell: Cell) -> str:
        x, y = cell
        if not 0 <= x < len(self.rows[0]):
            return "#"
        return self.rows[y][x] if 0 <= y < len(self.rows) else "."

    def _is_editable(self, cell: Cell) -> bool:
        x, y = cell
        return 0 <= x < len(self.rows[0]) and 0 <= y < len(self.rows) and self[cell] not in "@F"

    def paint(self, cell: Cell, symbol: str) -> None:
        """Set a cell and save the edit. The start, the flag and cells off the map are skipped."""
        if not self._is_editable(cell) or self[cell] == symbol:
            return
        if self._edits_path:
            save_edit(self._edits_path, cell, symbol)
        self._painted_cells.add(cell)
        self.rows[cell[1]][cell[0]] = symbol
        self._update_earth_tiles()

    def describe_edits(self) -> str | None:
        """Return a status line for the saved edits, or None if there are none."""
        if not self._edits_path or not self._painted_cells:
            return None
        return f"Painted cells saved in {self._edits_path.name}: {len(self._painted_cells)}"

    def __str__(self) -> str:
        return "\n".join("".join(row) for row in self.rows)

    def _update_earth_tiles(self) -> None:
        earth = np.pad(np.array(self.rows) == "#", 1, mode="edge")
        self._earth_tiles: list[list[int]] = compute_blob_tiles(earth)[1:-1, 1:-1].tolist()

    def get_tile(self, cell: Cell, tick_count: int) -> int:
        """Return the tile id that shows `cell`, or -1. Empty cells on earth get plants."""
        (x, y), symbol = cell, self[cell]
        if symbol == "#":
            return self._earth_tiles[y][x]
        if symbol == "=":
            return SYMBOL_TILES["="] + (self[x - 1, y] in "=#") - (self[x + 1, y] in "=#")
        if symbol == "o":
            return SYMBOL_TILES["o"] + tick_count // 8 % 4
        if symbol == "." and self[x, y + 1] == "#":
            return PLANT_TILES[x % len(PLANT_TILES)]
        return SYMBOL_TILES.get(symbol, -1)


@dataclass
class Hero:
    box: Box
    velocity_x: float = 0
    velocity_y: float = 0
    is_on_ground: bool = True
    is_jumping: bool = False  # rising from a jump, which releasing the key can cut short
    timers: JumpTimers = field(default_factory=JumpTimers)
    camera_x: float = 0
    faces_left: bool = False
    coins: set[Cell] = field(default_factory=set)
    tick_count: int = 0
    finish_tick: int | None = None


def apply_rules(hero: Hero, level: Level, cells: Iterable[Cell]) -> None:
    """Apply the coins, springs, spikes and flag on `cells`, and restart a hero who has fallen."""
    hero.tick_count += 1
    if hero.velocity_x:
        hero.faces_left = hero.velocity_x < 0
    is_hurt = hero.box[1] > level.height
    for cell in cells:
        # Springs and spikes fill only the lower half of their cell.
        is_low = hero.box[1] + hero.box[3] > (cell[1] + 0.5) * TILE_SIZE
        match level[cell]:
            case "o":
                hero.coins.add(cell)
            case "F" if hero.finish_tick is None:
                hero.finish_tick = hero.tick_count
            case "S" if is_low:
                hero.velocity_y, hero.is_jumping, hero.is_on_ground = SPRING_VELOCITY, False, False
                hero.timers = JumpTimers()
            case "^" if is_low:
                is_hurt = True
    if is_hurt:
        hero.box, hero.velocity_y = level.start_box, 0


def get_camera(hero: Hero, level: Level, screen: Surface) -> Point:
    """Return `hero.camera_x`, and a y that keeps the hero in view, both clamped to the level."""
    camera_x = max(0, min(round(hero.camera_x), level.width - screen.width))
    camera_y = min(max(0, round(hero.box[1]) - 40), level.height - screen.height)
    return camera_x, camera_y


def _get_hero_tile(hero: Hero) -> int:
    if not hero.is_on_ground:
        column = 10 if hero.velocity_y < 0 else 11
    elif hero.velocity_x:
        column = 4 + hero.tick_count // 4 % 6
    else:
        column = hero.tick_count // 12 % 4
    return column + 12 * hero.faces_left


def draw_scene(screen: Surface, hero: Hero, level: Level, debug: bool = False) -> None:
    """Draw the background, the level, the hero and the score. `debug` adds the hitbox."""
    camera_x, camera_y = get_camera(hero, level, screen)
    for name, factor in PARALLAX_FACTORS.items():
        layer = load_sheet(f"parallax_{name}.png")
        for x in range(-(int(camera_x * factor) % layer.width), screen.width, layer.width):
            screen.blit(layer, (x, 0))
    for x, y in sorted(get_overlapped_cells((camera_x, camera_y, *screen.size))):
        is_collected = (x, y) in hero.coins and level[x, y] == "o"
        if x * TILE_SIZE < level.width and not is_collected:
            destination = (x * TILE_SIZE - camera_x, y * TILE_SIZE - camera_y)
            screen.tile(TILES, level.get_tile((x, y), hero.tick_count), destination)
    hitbox = round_box(hero.box, (-camera_x, -camera_y))
    screen.tile(HERO_TILES, _get_hero_tile(hero), (hitbox[0] - 3, hitbox[1] - 2))
    if debug:
        screen.outline((120, 0, 70, screen.height))
        screen.outline(hitbox, colours.RED)
    screen.text(f" Coins {len(hero.coins)}/{str(level).count('o')} ", (4, 4))
    if hero.finish_tick is not None:
        message = f" Finished in {hero.finish_tick / 60:.1f} s! "
        screen.text(message, (screen.width // 2, 40), scale=2, centred=True)


def enable_editing(screen: Screen, hero: Hero, level: Level, get_symbol: Callable[[], str]) -> None:
    """Let a drag on `screen` paint `get_symbol()`. An empty symbol paints nothing."""

    def handle_pointer(x: int, y: int) -> None:
        camera_x, camera_y = get_camera(hero, level, screen)
        cell = (x + camera_x) // TILE_SIZE, (y + camera_y) // TILE_SIZE
        if get_symbol() and cell not in get_overlapped_cells(hero.box):
            level.paint(cell, get_symbol())
            hero.coins.discard(cell)

    screen.on_click(handle_pointer)
    screen.on_drag(handle_pointer)
