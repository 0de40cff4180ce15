"""`render` gives exactly the pixels of drawing the draw list blit by blit."""

import numpy as np
import pytest
from hypothesis import given, settings

import tilelab as tl
from tests.support.random_worlds import (
    create_solid_tileset,
    generate_picture,
    generate_random_world,
    render_blit_by_blit,
    rngs,
)
from tilelab.graphics import rasterizer
from tilelab.graphics.scene import Scene
from tilelab.world.layers import ImageLayer


def assert_render_matches_blits(rng):
    world = generate_random_world(rng)
    pixels = tl.render(world)
    np.testing.assert_array_equal(pixels, render_blit_by_blit(world), strict=True)
    assert pixels.flags.c_contiguous and pixels.flags.writeable


@given(rngs)
def test_render_matches_the_blits(rng):
    assert_render_matches_blits(rng)


@pytest.mark.slow
@settings(max_examples=600)
@given(rngs)
def test_render_matches_the_blits_on_many_maps(rng):
    assert_render_matches_blits(rng)


def test_many_translucent_layers_match_the_blits():
    rng = np.random.default_rng(1)
    world = tl.TileMap(None, tl.Tileset(generate_picture(rng, 60, 4), 4), tl.SquareGrid((9, 9), 4))
    for _ in range(8):  # each layer makes a new stack for nearly every cell
        world.add_layer(rng.integers(-1, 15, (9, 9))).opacity = 0.3
    np.testing.assert_array_equal(tl.render(world), render_blit_by_blit(world))


def test_translucent_plane_without_cells_is_skipped():
    tileset = create_solid_tileset([(200, 9, 9, 90)], (11, 7))
    world = tl.TileMap(np.zeros((5, 6), int), tileset, tl.IsoGrid((6, 5), (11, 7)))
    world.add_layer()[0, 0] = 0  # this grid has two phases, and the other one has no tile
    np.testing.assert_array_equal(tl.render(world), render_blit_by_blit(world))


@pytest.mark.parametrize(
    "grid",
    [
        tl.IsoGrid((6, 5), (111, 63)),
        tl.ObliqueGrid((6, 5), 32, skew=(16, 0)),
        tl.HexGrid((6, 5), (31, 27), side=12),
        tl.SquareGrid((6, 5), 16, padding=(-20, -30, -20, -30)),
    ],
    ids=lambda grid: grid.orientation,
)
def test_rasterizer_draws_ordinary_tiles_on_any_grid_by_itself(grid):
    rng = np.random.default_rng(2)
    tileset = tl.Tileset(
        generate_picture(rng, 2 * grid.tile_size[0], grid.tile_size[1]), grid.tile_size
    )
    world = tl.TileMap(rng.integers(-1, 2, (5, 6)), tileset, grid)
    pixels, omitted_boxes, _ = rasterizer.rasterize_tiles(Scene(world))
    assert omitted_boxes == []
    np.testing.assert_array_equal(pixels, render_blit_by_blit(world))


@pytest.mark.parametrize(("alpha", "blend_mode"), [(255, "normal"), (90, "normal"), (255, "add")])
def test_image_layer_shows_through_the_tiles_above_it(alpha, blend_mode):
    rng = np.random.default_rng(3)
    tileset = create_solid_tileset([(0, 0, 0, alpha), (200, 9, 9, alpha)], (16, 16))
    world = tl.TileMap(rng.integers(-1, 2, (20, 20)), tileset)
    world.add_layer(rng.integers(-1, 2, (20, 20))).blend_mode = blend_mode
    picture = tl.Picture(rng.integers(0, 256, (300, 300, 4), np.uint8))
    world.layers.insert(0, ImageLayer(name="sky", picture=picture, position=(-7, 30)))
    np.testing.assert_array_equal(tl.render(world), render_blit_by_blit(world))


def test_oversized_tile_keeps_its_depth_among_ordinary_tiles():
    world = tl.TileMap(np.zeros((80, 80), int), create_solid_tileset([(9, 9, 9, 255)]))
    large = world.add_layer(tileset=create_solid_tileset([(200, 0, 0, 255)], (300, 300)))
    large[1, 78] = 1
    world.add_layer(np.eye(80, dtype=int) - 1)
    assert len(rasterizer.rasterize_tiles(Scene(world))[1]) == 1
    pixels = tl.render(world)
    assert (pixels[100, 100, 0], pixels[100, 200, 0]) == (9, 200)
    np.testing.assert_array_equal(pixels, render_blit_by_blit(world))
