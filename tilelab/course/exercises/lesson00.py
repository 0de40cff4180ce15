"""Start here."""

from tilelab import Surface

from ...checking.exercise import Exercise
from .lesson01 import SHEET, get_source


def draw_bridge(length: int, tile_count: int) -> Surface:
    surface = Surface(16 * (tile_count + 2), 16)
    for column in range(tile_count + 2):
        surface.blit(SHEET, (16 * column, 0), get_source(6 if 1 <= column <= tile_count else 0))
    for x in range(min(length, surface.width)):
        surface.blit(SHEET, (16 + x, 4), (112 + x % 16, 0, 1, 8))
    return surface


EXERCISES = {
    "00.1": Exercise(
        lambda tiles: 16 * tiles,
        cases=[(3,), (1,), (0,), (7,), (25,)],
        picture=draw_bridge,
        hints=[
            "One tile is 16 pixels wide, and two are 32. How wide are `tiles` of them?",
            "Python multiplies with `*`. Begin the line with `return`, indented by four spaces.",
        ],
        mistakes={
            "That is the number of tiles. Each of them is 16 pixels wide.": lambda tiles: tiles,
            "That adds 16 once. Every tile brings 16 pixels, so multiply.": (
                lambda tiles: tiles + 16
            ),
            "That is one tile. The river is `tiles` of them wide.": lambda tiles: 16,
            "That is right for 3 tiles only. Work it out from `tiles`.": lambda tiles: 48,
        },
    ),
}
