"""The camera."""

import random
from itertools import product

import numpy as np

from tilelab import Surface, TileMap, Tileset, asset, clamp_camera, read_grid, render

from ...checking.exercise import Exercise, Function
from ...world.geometry import Cell, Point, Size
from ...world.picture import Pixels
from ..figures.colours import GRASS_GREEN, LIGHT_COLOUR
from ..figures.places import Cells
from ..figures.sheets import load_tileset
from ..figures.viewports import spotlight

TILES, HERO = load_tileset("tiles.png"), load_tileset("hero.png")
ISLAND = read_grid(asset("island.csv"), "csv")
OVERVIEW = render(TileMap(ISLAND, TILES))
SIZE, VIEW = (25, 16), (7, 7)
BORDER = 16  # pixels left of and above the screen, in the pictures of exercise 3


def centre_camera(cell: Cell, view: Size) -> Cell:
    return cell[0] - view[0] // 2, cell[1] - view[1] // 2


def draw_centred_view(camera: Cell, cell: Cell, view: Size) -> Surface:
    picture = Surface(400, 256)
    picture.blit(OVERVIEW)
    spotlight(picture, (camera[0] * 16, camera[1] * 16, view[0] * 16, view[1] * 16))
    picture.tile(HERO, 0, (cell[0] * 16, cell[1] * 16))
    return picture


def draw_clamped_view(camera: Cell, requested: Cell, view: Size, size: Size) -> Surface:
    picture = Surface(size[0] * 6 + 84, size[1] * 6 + 84, LIGHT_COLOUR)
    picture.fill((42, 42, size[0] * 6, size[1] * 6), GRASS_GREEN)
    spotlight(picture, (42 + camera[0] * 6, 42 + camera[1] * 6, view[0] * 6, view[1] * 6))
    return picture


def make_draw_visible(
    subtracts_camera: bool = True, stops_at_view: bool = True, stops_at_map: bool = True
) -> Function:
    def draw_visible(
        screen: Surface, tiles: Tileset, cells: Cells, camera: Cell, view: Size
    ) -> None:
        left, top = camera if subtracts_camera else (0, 0)
        width, height = view if stops_at_view else SIZE
        for y, x in product(range(height), range(width)):
            x, y = x + camera[0], y + camera[1]
            if not stops_at_map or (y < cells.shape[0] and x < cells.shape[1]):
                screen.tile(tiles, cells[y, x], ((x - left) * 16, (y - top) * 16))

    return draw_visible


def draw_from_top_column(
    screen: Surface, tiles: Tileset, cells: Cells, camera: Cell, view: Size
) -> None:
    left, top = camera
    for y in range(top, min(top + view[1], cells.shape[0])):
        for x in range(top, min(left + view[0], cells.shape[1])):
            screen.tile(tiles, cells[y, x], ((x - left) * 16, (y - top) * 16))


def subtract_camera_as_pixels(
    screen: Surface, tiles: Tileset, cells: Cells, camera: Cell, view: Size
) -> None:
    left, top = camera
    for (y, x), tile in np.ndenumerate(cells[top : top + view[1], left : left + view[0]]):
        screen.tile(tiles, int(tile), ((left + x) * 16 - left, (top + y) * 16 - top))


def run_draw_visible(
    function: Function, tiles: Tileset, cells: Cells, camera: Cell, view: Size
) -> Pixels:
    """Return the pixels around the viewport too, so that a needless blit shows on any side."""
    screen = Surface(144, 128)
    function(screen, tiles, cells, camera, view)
    blits = screen.blits or screen.frame.blits  # the answer may have presented
    canvas = Surface(144 + BORDER, 128 + BORDER)
    for blit in blits:
        canvas.blits.append(blit._replace(x=blit.x + BORDER, y=blit.y + BORDER))
    return canvas.present().pixels()


def get_screen_position(cell: Cell, camera: Cell, view: Size) -> Point | None:
    x, y = cell[0] - camera[0], cell[1] - camera[1]
    return (x * 16, y * 16) if 0 <= x < view[0] and 0 <= y < view[1] else None


def draw_sprite_in_view(destination: Point | None, cell: Cell, camera: Cell, view: Size) -> Surface:
    picture = Surface(view[0] * 16 + 32, view[1] * 16 + 32)
    picture.blit(OVERVIEW, (16 - camera[0] * 16, 16 - camera[1] * 16))
    if destination is not None:
        picture.tile(HERO, 0, (destination[0] + 16, destination[1] + 16))
    spotlight(picture, (16, 16, view[0] * 16, view[1] * 16))
    return picture


def apply_dead_zone(camera: Cell, cell: Cell, view: Size, margin: int) -> Cell:
    x = max(cell[0] + margin + 1 - view[0], min(camera[0], cell[0] - margin))
    y = max(cell[1] + margin + 1 - view[1], min(camera[1], cell[1] - margin))
    return x, y


def locate_in_cells(cell: Cell, camera: Cell, view: Size) -> Cell | None:
    destination = get_screen_position(cell, camera, view)
    return destination and (destination[0] // 16, destination[1] // 16)


_rng = random.Random(10)
_CELLS = [(_rng.randrange(25), _rng.randrange(16)) for _ in range(12)]

EXERCISES = {
    "10.1": Exercise(
        centre_camera,
        cases=[((12, 8), VIEW), ((12, 8), (9, 5)), ((1, 1), VIEW), ((20, 6), (4, 6))]
        + [(cell, (11, 3)) for cell in _CELLS[:4]],
        picture=draw_centred_view,
        hints=[
            "The camera is the viewport's top left cell. How far left of the hero is that?",
            "Subtract half the viewport's width from her x, and half its height from her y.",
        ],
        mistakes={
            "That puts her in the top left corner of the viewport.": lambda cell, view: cell,
            "The camera moved in the wrong direction. It lies left of her and above her.": (
                lambda cell, view: (cell[0] + view[0] // 2, cell[1] + view[1] // 2)
            ),
            "That suits 7 × 7 only. Use `view`.": lambda cell, view: centre_camera(cell, VIEW),
        },
    ),
    "10.2": Exercise(
        clamp_camera,
        cases=[((0, 0), VIEW, (5, 4)), ((3, 3), VIEW, (20, 4)), ((2, 2), VIEW, VIEW)]
        + [(camera, VIEW, SIZE) for camera in [(9, 5), (-2, -2), (21, 12), (18, 9), (19, -1)]]
        + [(cell, (9, 5), SIZE) for cell in _CELLS],
        run=lambda function, camera, view, size: function(camera, view, size),
        picture=draw_clamped_view,
        hints=[
            "For the hut, `size[0] - view[0]` is -2, and `min` prefers that to 0.",
            "Apply the upper limit first and the lower limit last, so that `max` is outside.",
        ],
        mistakes={
            "The upper limit still has the last word, and for a small map it is negative.": (
                lambda camera, view, size: [
                    min(max(camera[i], 0), size[i] - view[i]) for i in (0, 1)
                ]
            ),
            "That keeps the viewport's corner on the map, but not the rest. Subtract the "
            "viewport.": (lambda camera, view, size: clamp_camera(camera, (1, 1), size)),
            "Off by one: the last row and column can never be seen. The limit is size - view.": (
                lambda camera, view, size: clamp_camera(camera, view, (size[0] - 1, size[1] - 1))
            ),
            "A map can be too small on one axis and large enough on the other. Clamp x and y "
            "separately.": (
                lambda camera, view, size: (
                    (0, 0)
                    if size[0] < view[0] or size[1] < view[1]
                    else clamp_camera(camera, view, size)
                )
            ),
        },
    ),
    "10.3": Exercise(
        make_draw_visible(),
        cases=[
            (TILES, ISLAND, (2, 1), VIEW),
            (TILES, ISLAND, (18, 9), VIEW),
            (TILES, ISLAND, (1, 6), VIEW),
            (TILES, ISLAND, (7, 3), (4, 6)),
            (TILES, ISLAND[:, 10:14], (0, 5), VIEW),
            (TILES, ISLAND, (0, 0), (8, 3)),
            (TILES, ISLAND[5:9, 10:15], (0, 0), VIEW),
            (TILES, ISLAND[5:9], (6, 0), VIEW),
        ],
        run=run_draw_visible,
        hints=[
            "x runs from `left` up to `left + view[0]`, or up to `columns` if that is smaller. "
            "`min` picks the smaller.",
            "Draw `cells[y, x]` with `screen.tile`, at `(x - left) * 16` and `(y - top) * 16`.",
        ],
        mistakes={
            "That draws cells left of the viewport, or misses some. x starts "
            "at `left`.": draw_from_top_column,
            "Those are world pixels. Subtract the camera to get screen pixels.": (
                make_draw_visible(subtracts_camera=False)
            ),
            "That draws cells outside the viewport too. Stop after the viewport's width "
            "and height.": (make_draw_visible(stops_at_view=False)),
            "This map is smaller than the viewport. Stop at `columns` and `rows` too.": (
                make_draw_visible(stops_at_map=False)
            ),
            "The camera counts cells. Subtract it first, and multiply by 16 afterwards.": (
                subtract_camera_as_pixels
            ),
            "The loops stop too soon. The viewport ends at `left + view[0]` and `top + view[1]`.": (
                lambda screen, tiles, cells, camera, view: make_draw_visible()(
                    screen, tiles, cells[: view[1], : view[0]], camera, view
                )
            ),
        },
    ),
    "10.4": Exercise(
        get_screen_position,
        cases=[(cell, (9, 5), VIEW) for cell in [(12, 6), (9, 5), (15, 11), (16, 8), (12, 12)]]
        + [((8, 8), (9, 5), VIEW), ((12, 4), (9, 5), VIEW), ((1, 1), (0, 0), VIEW)]
        + [((x, y), (4, 2), (9, 5)) for x, y in [(12, 6), (12, 7), *_CELLS[:5]]],
        picture=draw_sprite_in_view,
        hints=[
            "Subtract the camera from the cell. That gives a column and a row of the viewport.",
            "It is in view if `0 <= column < view[0]`, and the same for the row. Multiply by 16 "
            "last.",
        ],
        mistakes={
            "Those are world pixels. Subtract the camera first.": (
                lambda cell, *rest: (
                    get_screen_position(cell, *rest) and (cell[0] * 16, cell[1] * 16)
                )
            ),
            "That counts cells. A destination is in pixels, 16 to a cell.": (locate_in_cells),
            "Off by one: a viewport of 7 has columns 0 to 6.": (
                lambda cell, camera, view: get_screen_position(
                    cell, camera, (view[0] + 1, view[1] + 1)
                )
            ),
            "Give None for a cell that is out of view, on any of the four sides.": (
                lambda cell, camera, view: [(cell[i] - camera[i]) * 16 for i in (0, 1)]
            ),
            "`view` counts cells. Test whether she is in view before you multiply by 16.": (
                lambda cell, camera, view: get_screen_position(cell, camera, (1, 1))
            ),
        },
    ),
    "10.5": Exercise(
        apply_dead_zone,
        cases=[((9, 5), cell, VIEW, 2) for cell in [(13, 8), (14, 8), (10, 8), (12, 10), (11, 6)]]
        + [((9, 5), cell, (9, 7), margin) for margin, cell in enumerate(_CELLS[:4])]
        + [((9, 5), (15, 11), VIEW, 0), ((9, 5), (13, 7), VIEW, 3)],
        picture=lambda camera, old_camera, cell, view, margin: draw_centred_view(
            camera, cell, view
        ),
        hints=[
            "Take x alone. Her column in the viewport is `cell[0] - camera[0]`. It must be at "
            "least `margin`, and at most `view[0] - 1 - margin`.",
            "So this is another clamp. The camera is at most `cell[0] - margin`, and at least "
            "`cell[0] + margin + 1 - view[0]`.",
        ],
        mistakes={
            "That always centres her. Leave the camera alone while she is in the dead zone.": (
                lambda camera, cell, view, margin: centre_camera(cell, view)
            ),
            "Off by one on the right and below: the viewport's last column is `view[0] - 1`.": (
                lambda camera, cell, view, margin: apply_dead_zone(
                    camera, cell, (view[0] + 1, view[1] + 1), margin
                )
            ),
            "The camera moves only when she leaves the viewport. Keep `margin` cells spare.": (
                lambda camera, cell, view, margin: apply_dead_zone(camera, cell, view, 0)
            ),
            "That moves one cell at most. If she is far outside the zone, move as far as needed.": (
                lambda camera, *rest: [
                    max(current - 1, min(goal, current + 1))
                    for current, goal in zip(camera, apply_dead_zone(camera, *rest), strict=True)
                ]
            ),
        },
    ),
}
