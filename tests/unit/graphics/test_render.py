import numpy as np
import pytest
from hypothesis import given, settings

import tilelab as tl
from tests.support.factories import GRID_FIXTURES, create_empty_world
from tests.support.random_worlds import (
    create_solid_tileset,
    generate_cell,
    generate_pair,
    generate_random_world,
    render_blit_by_blit,
    rngs,
)
from tilelab.world.picture import Colour


def create_random_props_world(grid_name):
    world, rng = create_empty_world(grid_name, (7, 9)), np.random.default_rng(3)
    world.cells[:] = rng.integers(-1, 8, (9, 7))
    world.layer("props").cells[:] = rng.choice([-1] * 12 + list(range(8, 16)), (9, 7))
    return world


@pytest.mark.parametrize(
    "change",
    [
        lambda world: world.cells.fill(2),
        lambda world: world.layers[0].flips.fill(8),
        lambda world: setattr(world, "time", 150),
        lambda world: setattr(world.tileset, "offset", (1, 0)),
        lambda world: setattr(world.tileset, "render_size", "grid"),
        lambda world: world.tileset.animations.update({0: [(3, 100)]}),
        lambda world: setattr(world.layers[0], "offset", (0, 1)),
        lambda world: setattr(world.layers[0], "opacity", 0.5),
        lambda world: setattr(world.layers[0], "tint", Colour(255, 0, 0)),
        lambda world: world.tilesets.update({0: tl.Tileset(np.full((4, 16, 3), 9), 4)}),
        tl.Fog,
    ],
)
def test_second_render_reflects_a_change(change):
    sheet = np.random.default_rng(2).integers(0, 256, (4, 16, 3))
    tileset = tl.Tileset(sheet, 4, animations={1: [(1, 99), (2, 99)]})
    world = tl.TileMap([[0, 1], [1, 3]], tileset, tl.SquareGrid((2, 2), 5))
    before = tl.render(world)
    change(world)
    assert not np.array_equal(tl.render(world), before)
    np.testing.assert_array_equal(tl.render(world), render_blit_by_blit(world))


@pytest.mark.parametrize("draw", [tl.render, tl.world_blits])
@pytest.mark.parametrize("tile", [1, -2, 2**31 - 1, -(2**31)])
def test_invalid_tile_error_names_its_cell(tile, draw):
    world = tl.TileMap(np.zeros((3, 3), int), create_solid_tileset([(1, 2, 3, 255)]))
    world.cells[2, 1] = tile
    with pytest.raises(tl.TileLabError, match=rf"'ground'.* tile {tile} for cell \(1, 2\)"):
        draw(world)


@pytest.mark.parametrize("draw", [tl.render, tl.world_blits])
@pytest.mark.parametrize("flips", [16, 255])
def test_invalid_flips_error_names_its_cell(flips, draw):
    world = tl.TileMap(np.zeros((3, 3), np.int32), create_solid_tileset([(1, 2, 3, 255)]))
    world.layers[0].flips[2, 1] = flips
    with pytest.raises(tl.TileLabError, match=rf"Cell \(1, 2\) of 'ground': flips.*{flips}"):
        draw(world)


@pytest.mark.parametrize("draw", [tl.render, tl.world_blits])
def test_appended_layer_of_another_size_is_refused(draw):
    tileset = create_solid_tileset([(1, 2, 3, 255)])
    world = tl.TileMap(np.zeros((3, 3), np.int32), tileset)
    world.layers.append(tl.TileMap(np.zeros((2, 4), np.int32), tileset).layers[0])
    with pytest.raises(tl.TileLabError, match=r"has \(4, 2\) cells"):
        draw(world)


@settings(max_examples=30)
@given(rngs)
def test_repaint_box_updates_exactly_that_box(rng):
    world = generate_random_world(rng)
    pixels = np.full_like(tl.render(world), 7)
    expected = pixels.copy()
    for _ in range(3):
        x, y = np.subtract(world.grid.centre(generate_cell(rng, world)), 10).tolist()
        width, height = generate_pair(rng, 12, 30)
        region = np.s_[max(y, 0) : y + height, max(x, 0) : x + width]
        expected[region] = tl.render(world)[region]
        tl.repaint_box(pixels, world, (x, y, width, height))
        np.testing.assert_array_equal(pixels, expected)
        world.time += 100


@pytest.mark.parametrize("grid_name", GRID_FIXTURES)
def test_cells_reaching_includes_every_cell_that_affects_the_box(grid_name):
    world = create_random_props_world(grid_name)
    x, y = world.grid.centre((3, 4))
    before, reaching = tl.render(world), tl.cells_reaching(world, (x, y, 21, 13))
    assert 0 < len(reaching) < 7 * 9 // 2
    for layer in world.layers:
        for cell in set(np.ndindex(7, 9)) - reaching:
            layer[cell] = -1
    region = np.s_[y : y + 13, x : x + 21]
    np.testing.assert_array_equal(tl.render(world)[region], before[region])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda world: tl.cells_reaching(world, (16, 0, -16, 16)), "box .* at least 1 × 1"),
        (lambda world: tl.world_blits(world, (0, 0, 0, 0)), "rect .* at least 1 × 1"),
        (lambda world: tl.world_blits(world, (0.5, 0, 4, 4)), "rect .* integers"),
        (lambda world: tl.render(world.cells), "world must be a TileMap.* got array"),
        (lambda world: tl.repaint_box(np.zeros((4, 4, 4)), world, (0, 0, 4, 4)), "uint8"),
        (
            lambda world: tl.repaint_box(tl.render(world)[..., :3], world, (0, 0, 4, 4)),
            r"render\(world\)",
        ),
    ],
)
def test_invalid_argument_error_names_the_parameter(call, message):
    with pytest.raises(tl.TileLabError, match=message):
        call(tl.TileMap([[0]], create_solid_tileset([(1, 2, 3, 255)])))


def test_picture_over_the_limit_is_refused():
    world = tl.TileMap([[0]], create_solid_tileset([(1, 2, 3, 255)]), tl.SquareGrid((1, 1), 20_000))
    with pytest.raises(tl.TileLabError, match="MapView"):
        tl.render(world)
