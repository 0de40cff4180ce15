"""Smooth scrolling."""

import random
from itertools import product

from tilelab import Surface

from ...checking.exercise import Exercise, Function
from ...world.geometry import Cell, Point, Size
from ..figures.colours import DARK_COLOUR, GRASS_GREEN
from ..figures.viewports import MARGIN, dots, overhang
from .lesson10 import OVERVIEW, SIZE, TILES


def locate_first_tile(camera: Point, tile_size: int) -> tuple[Cell, Point]:
    x, y = camera
    return (x // tile_size, y // tile_size), (-(x % tile_size), -(y % tile_size))


def locate_with_floats(camera: Point, tile_size: int) -> tuple[Cell, list[int]]:
    cell, _ = locate_first_tile(camera, tile_size)
    return cell, [-int(coordinate / tile_size % 1 * tile_size) for coordinate in camera]


def draw_first_tile(result: tuple[Cell, Point], camera: Point, tile_size: int) -> Surface:
    cell, destination = result
    picture = Surface(96, 80, DARK_COLOUR)
    picture.fill((32, 32, 64, 48), "#3b78b4")
    picture.text("view", (68, 66), background=None)
    picture.outline((32 + destination[0], 32 + destination[1], tile_size, tile_size))
    picture.text(f"cell {tuple(cell)}", (2, 0))
    return picture


def count_tiles(length: int, remainder: int, tile_size: int) -> int:
    return (length + remainder + tile_size - 1) // tile_size


def draw_cover(count: int, length: int, remainder: int, tile_size: int) -> Surface:
    picture = Surface(length + 2 * MARGIN + tile_size, 16 + 2 * MARGIN)
    overhang(picture, TILES, [], (length, 16))
    for i in range(min(count, 40)):
        rect = (MARGIN + i * tile_size - remainder, MARGIN, tile_size, 16)
        picture.fill(rect, GRASS_GREEN)
        picture.outline(rect, DARK_COLOUR)
    return picture


def make_list_blits(is_included: Function, skips_row: bool = True) -> Function:
    """Return a `list_blits` that keeps a cell if `is_included(x, y, width, height)` is true."""

    def list_blits(camera: Point, count: Size, size: Size) -> list[tuple[int, Point]]:
        (column, row), (left, top) = locate_first_tile(camera, 16)
        first_index = row * size[0] + column
        stride = size[0] if skips_row else count[0]
        return [
            (first_index + j * stride + i, (left + i * 16, top + j * 16))
            for j, i in product(range(count[1]), range(count[0]))
            if is_included(column + i, row + j, *size)
        ]

    return list_blits


def list_with_stalled_index(camera: Point, count: Size, size: Size) -> list[tuple[int, Point]]:
    """List the blits of a loop that does not advance its index for a skipped tile."""
    skipped_count = max(0, camera[0] // 16 + count[0] - size[0])
    blits = make_list_blits(is_on_map)(camera, count, size)
    return [(index - skipped_count * ((y + 15) // 16), (x, y)) for index, (x, y) in blits]


def is_on_map(x: int, y: int, width: int, height: int) -> bool:
    return x < width and y < height


def draw_read_cells(
    blits: list[tuple[int, Point]], camera: Point, count: Size, size: Size
) -> Surface:
    picture = Surface(size[0] * 16, size[1] * 16 + 16)
    picture.blit(OVERVIEW, (0, 0), (0, 0, size[0] * 16, size[1] * 16))
    dots(picture, [(index % size[0], index // size[0]) for index, _ in blits])
    return picture


def ease_towards(now: int, goal: int) -> int:
    distance = (abs(goal - now) + 7) // 8
    return now + (distance if goal > now else -distance)


_rng = random.Random(11)
_CAMERAS = [(_rng.randrange(320), _rng.randrange(192)) for _ in range(8)]

EXERCISES = {
    "11.1": Exercise(
        locate_first_tile,
        cases=[((34, 20), 16), ((0, 0), 16), ((15, 16), 16), ((26, 50), 24), ((29, 32), 24)]
        + list(product(_CAMERAS, (16, 24))),
        picture=draw_first_tile,
        hints=[
            "`column, remainder_x = divmod(camera[0], tile_size)` does half of it. Do the "
            "same for y.",
            "The remainder has slid off the screen, so the destination is negative. Return "
            "two pairs: `(column, row), (..., ...)`.",
        ],
        mistakes={
            "The tile starts off the screen, to the left and above: negate the remainder.": (
                lambda camera, size: ([n // size for n in camera], [n % size for n in camera])
            ),
            "`-x % 16` is `(-x) % 16`, which is never negative. Write `-(x % 16)`.": (
                lambda camera, size: ([n // size for n in camera], [-n % size for n in camera])
            ),
            "That suits 16-pixel tiles only. Use `tile_size`.": (
                lambda camera, size: locate_first_tile(camera, 16)
            ),
            "Floats lose a pixel now and then. Keep to integers, with `divmod`.": (
                locate_with_floats
            ),
            "Each `divmod` gives a cell and a remainder for one axis. Pair the two cells first.": (
                lambda camera, size: [divmod(n, size) for n in camera]
            ),
        },
    ),
    "11.2": Exercise(
        count_tiles,
        cases=[(80, 2, 16), (80, 0, 16), (90, 10, 16), (90, 6, 16), (90, 7, 16), (90, 0, 16)]
        + [(1, 15, 16), (2, 15, 16), (200, 23, 24), (96, 0, 24), (100, 20, 24)]
        + [(80, 12, 16), (82, 0, 16)],
        picture=draw_cover,
        hints=[
            "The tiles must cover `remainder + length` pixels in all.",
            "`divmod` that by `tile_size`. If any pixels are left over, they need one more tile.",
        ],
        mistakes={
            "That rounds down, and leaves a gap. Round up.": (
                lambda length, remainder, size: (length + remainder) // size
            ),
            "When the tiles fit exactly, one more is one too many.": (
                lambda length, remainder, size: (length + remainder) // size + 1
            ),
            "Always one extra is sometimes too many, and sometimes too few. Use `remainder`.": (
                lambda length, remainder, size: length // size + 1
            ),
            "The hidden part of the first tile needs covering too. Add `remainder`.": (
                lambda length, remainder, size: count_tiles(length, 0, size)
            ),
            "`round` goes to the nearest, which may be down. Even one pixel over needs a tile.": (
                lambda length, remainder, size: round((length + remainder) / size)
            ),
        },
    ),
    "11.3": Exercise(
        make_list_blits(is_on_map),
        cases=[(camera, (6, 5), SIZE) for camera in [(34, 20), (320, 192), (320, 40), (50, 192)]]
        + [((0, 0), (6, 5), (4, 3))]
        + [(camera, (8, 3), SIZE) for camera in _CAMERAS],
        picture=draw_read_cells,
        hints=[
            "Keep both loops, and change the guard. The tile at `i`, `j` belongs to the cell "
            "`(column + i, row + j)`.",
            "Append only if that cell's x is less than `size[0]` and its y less than `size[1]`. "
            "The index must go up either way.",
        ],
        mistakes={
            "That guard lets index 400 through, and the extra column wraps too.": (
                make_list_blits(lambda x, y, width, height: y * width + x <= width * height)
            ),
            "Index 400 is gone, but the extra column still wraps into the next row.": (
                make_list_blits(lambda x, y, width, height: y * width + x < width * height)
            ),
            "The columns are right. The extra row runs off the bottom of the map.": (
                make_list_blits(lambda x, y, width, height: x < width)
            ),
            "Each row goes on where the last one stopped. Add the row skip.": (
                make_list_blits(is_on_map, skips_row=False)
            ),
            "The index falls behind. Add 1 to it even for a tile that you leave out.": (
                list_with_stalled_index
            ),
            "`i` and `j` count from the viewport's corner. Test `column + i` and `row + j`.": (
                lambda camera, count, size: make_list_blits(lambda *_: True)(
                    camera, (min(count[0], size[0]), min(count[1], size[1])), size
                )
            ),
        },
    ),
    "11.4": Exercise(
        ease_towards,
        cases=[(0, 80), (80, 0), (10, 13), (13, 10), (5, 5), (100, 109), (109, 100), *_CAMERAS],
        hints=[
            "The gap is `abs(goal - now)`. Divide it by 8 and round up, as in exercise 2.",
            "Add that distance if the goal is greater than `now`. Otherwise subtract it.",
        ],
        mistakes={
            "`//` rounds down, so the camera stalls short of a goal to its right.": (
                lambda now, goal: now + (goal - now) // 8
            ),
            "That stalls short of a goal to its left. Round the distance, then give it a sign.": (
                lambda now, goal: now + (goal - now + 7) // 8
            ),
            "That is the size of the move. Return where the camera ends up.": (
                lambda now, goal: ease_towards(now, goal) - now
            ),
            "That always moves right. Subtract the distance when the goal is less than `now`.": (
                lambda now, goal: now + abs(ease_towards(now, goal) - now)
            ),
        },
    ),
}
