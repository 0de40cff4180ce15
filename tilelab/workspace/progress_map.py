"""Draws progress as a chain of islands, one for each lesson, that turn green."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from tilelab import Surface, Tileset, load_picture

from ..resources import asset
from ..world.geometry import Point
from ..world.picture import Pixels
from .answers import Status
from .catalogue import load_catalogue

# Positions here are those of tile corners, as overworld.png is a corner tileset.
TILE_SIZE = 16
ISLANDS_PER_ROW = 7
ISLAND_PITCH = 4  # three corners of land, and one of water
EXERCISE_OFFSETS = [(-1, 0), (0, 0), (1, 0), (-1, 1), (0, 1), (1, 1), (-1, -1), (1, -1)]
WATER, SAND, GRASS = 0, 1, 2
JETTY_ACROSS, JETTY_DOWN = 267, 268  # in overworld.png
STATUS_TILES = {"untouched": 17, "tried": 20, "passed": 18}  # in terrain.png
FLAG = 30


def draw_progress_map(get_status: Callable[[str], Status], next_exercise: str | None) -> Pixels:
    """Return an RGBA picture. A finished lesson has a flag, and the hero is at the next step."""
    ground, props, hero = (
        Tileset(load_picture(asset(name)), TILE_SIZE)
        for name in ("overworld.png", "terrain.png", "hero.png")
    )
    lessons = load_catalogue()
    centres = {number: get_island_centre(index) for index, number in enumerate(lessons)}
    positions = {
        number: (centres[number[:2]][0] + dx, centres[number[:2]][1] + dy)
        for lesson in lessons.values()
        for number, (dx, dy) in zip(lesson.exercises, EXERCISE_OFFSETS, strict=False)
    }
    finished = {
        number
        for number, lesson in lessons.items()
        if all(get_status(exercise) == "passed" for exercise in lesson.exercises)
    }

    column_count, row_count = np.max(list(centres.values()), axis=0) + 2
    corners = np.full((row_count + 1, column_count + 1), WATER, np.int32)
    for number, (x, y) in centres.items():
        corners[y - 1 : y + 2, x - 1 : x + 2] = GRASS if number in finished else SAND
    for number, (x, y) in positions.items():
        if get_status(number) == "passed":
            corners[y, x] = GRASS
    tiles = corners[:-1, :-1] + 4 * corners[:-1, 1:] + 16 * corners[1:, 1:] + 64 * corners[1:, :-1]

    surface = Surface(column_count * TILE_SIZE, row_count * TILE_SIZE)
    for (y, x), tile in np.ndenumerate(tiles):
        surface.tile(ground, tile, (x * TILE_SIZE, y * TILE_SIZE))
    for (x0, y0), (x1, y1) in pairwise(centres.values()):
        jetty = JETTY_ACROSS if y0 == y1 else JETTY_DOWN
        surface.tile(ground, jetty, _get_destination(((x0 + x1) // 2, (y0 + y1) // 2)))
    for number, position in positions.items():
        if number == next_exercise:
            surface.tile(hero, 0, _get_destination(position))
        else:
            surface.tile(props, STATUS_TILES[get_status(number)], _get_destination(position))
    for number, (x, y) in centres.items():
        if number in finished:
            surface.tile(props, FLAG, _get_destination((x + 1, y - 1)))
        surface.text(number, (x * TILE_SIZE, (y - 1) * TILE_SIZE), centred=True)
    return surface.present().pixels()


def get_island_centre(lesson_index: int) -> Point:
    """The chain runs left to right in even rows, and back in odd rows."""
    row, column = divmod(lesson_index, ISLANDS_PER_ROW)
    if row % 2:
        column = ISLANDS_PER_ROW - 1 - column
    return column * ISLAND_PITCH + 2, row * ISLAND_PITCH + 2


def _get_destination(corner: Point) -> Point:
    """Return the top left pixel of a tile that is centred on a corner."""
    return corner[0] * TILE_SIZE - TILE_SIZE // 2, corner[1] * TILE_SIZE - TILE_SIZE // 2
