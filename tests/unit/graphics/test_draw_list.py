"""Depth order, sprites and fog."""

import numpy as np
import pytest

import tilelab as tl
from tests.support.factories import GRID_FIXTURES, create_empty_world, load_character_sheet, picture
from tests.support.random_worlds import create_solid_tileset
from tilelab.world.layers import ImageLayer

RED, GREEN, FOG = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)
EXPLORED_RED, EXPLORED_GREEN = (105, 0, 150, 255), (0, 105, 150, 255)
WALL, START_CELL = 8, (3, 4)


def compose_single_blit(blit, size):
    surface = tl.Surface(*size)
    surface._add_blit(blit)
    return surface.present().pixels()


def get_mid_height(corners, x):
    """Return the y at which a vertical line passes through the middle of a cell's shape."""
    crossings = [
        y0 + (y1 - y0) * (x - x0) / (x1 - x0)
        for (x0, y0), (x1, y1) in zip(corners, corners[1:] + corners[:1], strict=True)
        if x0 != x1 and min(x0, x1) <= x <= max(x0, x1)
    ]
    return sum(crossings) / len(crossings)


@pytest.mark.slow
@pytest.mark.parametrize("name", GRID_FIXTURES)
def test_wall_occludes_a_moving_walker_only_from_in_front(name):
    world = create_empty_world(name, (7, 9))
    grid, props, seen = world.grid, world.layer("props"), set()
    for direction in grid.directions:
        target = grid.step(START_CELL, direction)
        for wall in {*grid.neighbours(START_CELL), *grid.neighbours(target)} - {START_CELL, target}:
            props[wall] = WALL
            walker = tl.Walker(world, load_character_sheet(name), START_CELL, step_ticks=7)
            for _ in range(7):
                walker.update([direction])
                blits = tl.world_blits(world)[-2:]
                hero, stone = (
                    compose_single_blit(
                        next(b for b in blits if (b.picture is walker.sheet.picture) == is_hero),
                        grid.pixel_size,
                    )
                    for is_hero in (True, False)
                )
                both = (hero[..., 3] > 0) & (stone[..., 3] > 0)
                if both.any():
                    in_front = (
                        get_mid_height(grid.corners(wall), np.nonzero(both)[1].mean())
                        > walker.centre[1]
                    )
                    assert np.array_equal(
                        tl.render(world)[both], (stone if in_front else hero)[both]
                    )
                    seen.add(in_front)
            walker.remove()
            props[wall] = -1
    assert seen == {True, False}


def test_flat_tile_of_a_sorted_layer_never_occludes_a_moving_walker():
    world = tl.TileMap(
        np.zeros((3, 3), int), tl.Tileset(picture("forest"), (24, 72)), tl.SquareGrid((3, 3), 24)
    )
    walker = tl.Walker(world, tl.Tileset(picture("hero24"), 24), (1, 1), step_ticks=2)
    walker.update(["down"])
    on_top = tl.render(world)
    world.layers[0].properties["sorted"] = True
    assert np.array_equal(tl.render(world), on_top)


def test_layers_interleave_only_if_sorted():
    def get_tile_order(**properties):
        world = tl.TileMap(
            None, tl.Tileset(picture("square_props"), (16, 32)), tl.SquareGrid((1, 2), 16)
        )
        world.add_layer([[-1], [0]], **properties)
        world.add_layer([[2], [-1]], **properties)
        return [blit.left // 16 for blit in tl.world_blits(world)]

    assert (get_tile_order(), get_tile_order(sorted=True)) == ([0, 2], [2, 0])


def test_foreground_layer_occludes_sprites():
    world = tl.TileMap([[0]], tl.Tileset(picture("tiles"), 16))
    tl.Sprite(world, load_character_sheet("square"), (0, 0))
    world.add_layer([[2]], foreground=True)
    assert np.array_equal(tl.render(world), picture("tiles").pixels[:, 32:48])


def get_column_colours(world):
    """Return the colour of each cell of a map that is one 4-pixel cell wide."""
    return [tuple(pixel) for pixel in tl.render(world)[2::4, 2].tolist()]


def create_column_world():
    return tl.TileMap([[0]] * 3, create_solid_tileset([GREEN]))


def test_sprite_visibility_and_flips_are_drawn():
    pixels = np.random.default_rng(0).integers(0, 256, (4, 4, 3))
    world = tl.TileMap([[0]], create_solid_tileset([GREEN]))
    sprite = tl.Sprite(world, tl.Tileset(pixels, 4), (0, 0))
    sprite.flip_x = True
    assert np.array_equal(tl.render(world)[..., :3], pixels[:, ::-1])
    sprite.flip_y = True
    assert np.array_equal(tl.render(world)[..., :3], pixels[::-1, ::-1])
    sprite.visible = False
    assert get_column_colours(world) == [GREEN]


def test_objects_are_sorted_by_their_unrounded_y():
    world = tl.TileMap([[-1]], create_solid_tileset([RED, GREEN]))
    world.add_object((0, 0), tile=0).position = (0, 3.9)
    world.add_object((0, 0), tile=1).position = (0, 3.7)
    assert get_column_colours(world) == [RED]


def test_fog_hides_sprites_on_cells_that_are_not_visible_now():
    world = create_column_world()
    for y in range(3):
        tl.Sprite(world, create_solid_tileset([RED]), (0, y))
    fog = tl.Fog(world, FOG)
    fog.reveal([(0, 1)])
    fog.reveal([(0, 2)])
    assert get_column_colours(world) == [FOG, EXPLORED_GREEN, RED]


@pytest.mark.parametrize("kind", ["ground", "sorted", "object"])
def test_fog_shades_a_tall_tile_by_its_own_cell(kind):
    world = create_column_world()
    tall_tile = world.add_tileset(create_solid_tileset([RED], (4, 8)))
    if kind == "object":
        world.add_object((0, 2), tile=tall_tile)
    else:
        world.add_layer([[-1], [-1], [tall_tile]], sorted=kind == "sorted")
    fog = tl.Fog(world, FOG)
    fog.reveal([(0, 1)])
    assert get_column_colours(world) == [FOG, GREEN, FOG]
    fog.reveal([(0, 2)])
    assert get_column_colours(world) == [FOG, RED, RED]
    fog.reveal([(0, 1)])
    assert get_column_colours(world) == [FOG, EXPLORED_RED, EXPLORED_RED]


@pytest.mark.parametrize("is_foreground", [False, True])
def test_fog_covers_an_image_layer_once(is_foreground):
    world = create_column_world()
    world.layers.append(ImageLayer(tl.Picture([[RED]]), repeat=(True, True)))
    world.layers[1].properties["foreground"] = is_foreground
    fog = tl.Fog(world, FOG)
    fog.reveal([(0, 1)])
    fog.reveal([(0, 2)])
    assert get_column_colours(world) == [FOG, EXPLORED_RED, RED]


@pytest.mark.parametrize(
    "grid",
    [
        tl.IsoGrid((3, 4), (13, 7)),
        tl.HexGrid((3, 4), 12, 6),
        tl.ObliqueGrid((3, 4), 6, skew=(3, -1)),
    ],
    ids=lambda grid: grid.orientation,
)
def test_fog_fills_exactly_the_pixels_of_its_cells(grid):
    world = tl.TileMap(None, create_solid_tileset([GREEN]), grid)
    tl.Fog(world, FOG).reveal([(1, 1)])
    is_fogged = tl.render(world)[..., 3] == 255
    for y, x in np.ndindex(is_fogged.shape):
        cell = grid.pixel_to_cell((x, y))
        assert is_fogged[y, x] == (cell in grid and cell != (1, 1))
