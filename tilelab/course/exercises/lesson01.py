"""One tile."""

from itertools import product

from tilelab import Picture, Surface

from ...checking.exercise import Exercise, Function, drawn_on
from ...world.geometry import Point, Rect
from ...world.picture import Pixels
from ..figures.sheets import load_sheet

SHEET = load_sheet("tiles.png")


def get_source(tile: int) -> Rect:
    return 16 * tile, 0, 16, 16


def draw_source(source: Rect, tile: int) -> Surface:
    picture = Surface(*SHEET.size)
    picture.blit(SHEET)
    picture.outline(source, "red")
    return picture


def get_centred_destination(point: Point, size: Point) -> Point:
    return point[0] - size[0] // 2, point[1] - size[1] // 2


def draw_centred(destination: Point, point: Point, size: Point) -> Surface:
    picture = Surface(96, 64)
    picture.blit(SHEET, destination, (48, 0, *size))
    picture.fill((point[0] - 1, point[1] - 1, 2, 2), "red")
    return picture


def draw_water_only(screen: Surface, sheet: Picture, x: int, y: int) -> None:
    screen.blit(sheet, (x, y), get_source(6))


def make_draw_bridge(
    y_offset: int = 4, source: Rect = (112, 0, 16, 8), follows_y: bool = True
) -> Function:
    def draw_bridge(screen: Surface, sheet: Picture, x: int, y: int) -> None:
        screen.blit(sheet, (x, y), get_source(6))
        water_y = y if follows_y else 0
        screen.blit(sheet, (x, water_y + y_offset), source)

    return draw_bridge


def make_copy_pixels(
    swaps_axes: bool = False, uses_destination: bool = True, uses_source: bool = True
) -> Function:
    def copy_pixels(target: Pixels, picture: Pixels, destination: Point, source: Rect) -> None:
        x, y = destination if uses_destination else (0, 0)
        if swaps_axes:
            x, y = y, x
        left, top = source[:2] if uses_source else (0, 0)
        for row, column in product(range(source[3]), range(source[2])):
            target[y + row, x + column] = picture[top + row, left + column]

    return copy_pixels


def copy_transposed(target: Pixels, picture: Pixels, destination: Point, source: Rect) -> None:
    make_copy_pixels()(target.swapaxes(0, 1), picture.swapaxes(0, 1), destination, source)


def copy_one_pixel(target: Pixels, picture: Pixels, destination: Point, source: Rect) -> None:
    make_copy_pixels()(target, picture, destination, (source[0], source[1], 1, 1))


def run_copy(function: Function, placement: Point, source: Rect) -> Pixels:
    target = Surface(64, 64).pixels()
    function(target, SHEET.pixels, placement, source)
    return target


EXERCISES = {
    "01.1": Exercise(
        get_source,
        cases=[(tile,) for tile in (2, 0, 1, 3, 4, 5, 6, 7)],
        picture=draw_source,
        hints=[
            "Grass starts at x = 0, desert at 16 and snow at 32. What turns 0, 1, 2 into those?",
            "Only the first of the four numbers depends on `tile`. Every tile starts at y = 0, "
            "and is 16 wide and 16 high.",
        ],
        mistakes={
            "A source is measured in pixels, and `tile` counts tiles. Each is 16 pixels wide.": (
                lambda tile: (tile, 0, 16, 16)
            ),
            "x and y are swapped. The tiles stand side by side, so it is x that changes.": (
                lambda tile: (0, 16 * tile, 16, 16)
            ),
            "The last two numbers are a width and a height, not the far corner.": (
                lambda tile: (16 * tile, 0, 16 * tile + 16, 16)
            ),
            "That is the right x. Return it with the other three numbers: (x, y, width, height).": (
                lambda tile: 16 * tile
            ),
            "That is the right corner. A source also needs a width and a height.": (
                lambda tile: (16 * tile, 0)
            ),
            "That is always the snow. Work out x from `tile`.": lambda tile: get_source(2),
            "That starts below the sheet. A source begins at the tile's top, where y is 0.": (
                lambda tile: (16 * tile, 16, 16, 16)
            ),
            "A tile's pixels are numbered 0 to 15, but there are 16 of them on each axis.": (
                lambda tile: (16 * tile, 0, 15, 15)
            ),
            "Off by one: tiles count from 0, so tile 0 starts at x = 0.": (
                lambda tile: (16 * (tile - 1), 0, 16, 16)
            ),
        },
    ),
    "01.2": Exercise(
        get_centred_destination,
        cases=[((40, 24), (16, 16)), ((70, 30), (32, 16)), ((20, 50), (48, 8)), ((0, 3), (16, 16))],
        picture=draw_centred,
        hints=[
            "A destination is the top left corner. How far is that corner from the middle?",
            "Go left by half the width and up by half the height. `//` halves to an integer.",
        ],
        mistakes={
            "That puts the corner on the point, not the middle.": lambda point, size: point,
            "The picture moved in the wrong direction. Left and up are the smaller numbers.": (
                lambda point, size: (point[0] + size[0] // 2, point[1] + size[1] // 2)
            ),
            "That suits 16 × 16 only. Use `size`.": lambda point, size: get_centred_destination(
                point, (16, 16)
            ),
            "x is right. y grows downwards, so going up means taking away as well.": (
                lambda point, size: (point[0] - size[0] // 2, point[1] + size[1] // 2)
            ),
            "That is how far the middle is from the corner. Now take it away from the point.": (
                lambda point, size: (size[0] // 2, size[1] // 2)
            ),
            "That halves the point too. Halve only the width and the height.": (
                lambda point, size: ((point[0] - size[0]) // 2, (point[1] - size[1]) // 2)
            ),
            "A destination is only two numbers, (x, y). Leave the size out.": (
                lambda point, size: (*get_centred_destination(point, size), *size)
            ),
            "That is the whole size. The middle is half as far.": (
                lambda point, size: (point[0] - size[0], point[1] - size[1])
            ),
        },
    ),
    "01.3": Exercise(
        make_draw_bridge(),
        cases=[(SHEET, 16, 8), (SHEET, 0, 0), (SHEET, 29, 13)],
        run=drawn_on(48, 32),
        hints=[
            "Both blits work, but a later blit covers an earlier one. Which has to be on top?",
            "Draw the water first. Then move the planks down: 8 of 16 rows leave 4 on each side.",
        ],
        mistakes={
            "The water covers the planks. Whatever is drawn last is on top.": draw_water_only,
            "The order is right now. But the planks lie along the top: add to their y.": (
                make_draw_bridge(y_offset=0)
            ),
            "The bridge is only the top 8 rows of the planks: its source is 8 high.": (
                make_draw_bridge(source=get_source(7))
            ),
            "The planks moved up. On a screen y grows downwards, so add to it.": make_draw_bridge(
                y_offset=-4
            ),
            "The planks lie along the bottom. Their top edge is only 4 "
            "rows down.": make_draw_bridge(y_offset=8),
            "The planks stay at y = 4 wherever the water is. Place them 4 below `y`.": (
                make_draw_bridge(follows_y=False)
            ),
            "That moves the source, which picks other planks. Move the destination instead.": (
                make_draw_bridge(y_offset=0, source=(112, 4, 16, 8))
            ),
            "The destination is right. But the source is the top 8 rows, so its y stays 0.": (
                make_draw_bridge(source=(112, 4, 16, 8))
            ),
        },
    ),
    "01.4": Exercise(
        make_copy_pixels(),
        cases=[((8, 24), (48, 0, 16, 16)), ((0, 0), (0, 0, 1, 1)), ((30, 5), (70, 3, 30, 9))],
        run=run_copy,
        hints=[
            "Use one loop for `row in range(height)`, and inside it one for `column in "
            "range(width)`. Each pair is one pixel to copy.",
            "That pixel is `picture[top + row, left + column]`. Where in `target` does it go?",
        ],
        mistakes={
            "An array takes the row first: `target[y + row, x + column]`.": make_copy_pixels(
                swaps_axes=True
            ),
            "Both arrays take the row first, so y comes before x, and `top` before `left`.": (
                copy_transposed
            ),
            "Only one pixel is copied. Add the loops' row and column on "
            "both sides.": copy_one_pixel,
            "Every copy lands in the corner. Add the destination.": make_copy_pixels(
                uses_destination=False
            ),
            "Every copy comes from the corner of the sheet. Add the source's left and top.": (
                make_copy_pixels(uses_source=False)
            ),
        },
    ),
}
