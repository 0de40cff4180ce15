"""tilelab draws and saves a map as Tiled does. TILELAB_SEEDS sets how many random maps to try."""

import os
from itertools import product

import numpy as np
import pytest
from PIL import Image

import tilelab as tl
from tests.support.random_maps import RandomMap, format_element
from tests.support.random_worlds import compose_view
from tests.support.requirements import get_tool_path
from tests.support.tiled_oracle import (
    assert_matches_tiled,
    compute_difference,
    count_blends,
    export_with_tiled,
    rasterize_with_tiled,
    read_rgba,
    read_with_tiled,
)
from tilelab.graphics.chunk_cache import ChunkCache
from tilelab.world.layers import BLEND_MODES
from tilelab.world.objects import ObjectLayer

SEED_COUNT = int(os.environ.get("TILELAB_SEEDS", 60))
SEEDS = [*range(5), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(5, SEED_COUNT))]
MAX_BLENDS = int(os.environ.get("TILELAB_BLENDS", 2))
CASES_WITH_PICTURES = [
    "duplicate-firstgid",
    "fractional-object-order",
    "oblique",
    "png-16-bit-grey",
    "tile-render-size",
    "unused-picture-missing",
]
EXAMPLE_MAPS = [
    "desert.tmx",
    "forest/forest.tmx",
    "hexagonal-mini.tmx",
    "isometric_grass_and_water.tmx",
    "isometric_staggered_grass_and_water.tmx",
    "orthogonal-outside.tmx",
    "perspective_walls.tmx",
    "sewers.tmx",
    "sticker-knight/map/sandbox.tmx",
    "sticker-knight/map/sandbox2.tmx",
    "test_hexagonal_tile_60x60x30.tmx",
]


def load_case(name):
    return tl.load(get_tool_path("TILELAB_SHARED") / "cases" / name / "map.tmx")


def render_through_chunks(world):
    return compose_view(ChunkCache(world), (0, 0, *world.grid.pixel_size))


def load_random_map(seed, directory, time):
    """Return a map and its path. It is thinned until few blends stack up, as each rounds anew."""
    for max_translucent, density in product((3, 1, 0), (0.7, 0.3, 0.1)):
        path = RandomMap(seed, directory, density=density, max_translucent=max_translucent).path
        world = tl.load(path)
        world.time = time
        if count_blends(world).max() <= MAX_BLENDS:
            return world, path
    raise AssertionError("A map with nothing translucent has blends.")


def write_map(directory, *children, **attributes):
    path = directory / "map.tmx"
    attributes = {"orientation": "orthogonal", "width": 1, "height": 1} | attributes
    path.write_text(format_element("map", *children, **attributes), encoding="utf-8")
    return path


def write_layered_map(directory, images, **top_layer_attributes):
    """Write a map of one cell, with a layer for each 64 × 64 image."""
    Image.fromarray(np.hstack(images)).save(directory / "tiles.png")
    size = {"tilewidth": 64, "tileheight": 64}
    children = [
        format_element("tileset", format_element("image", source="tiles.png"), firstgid=1, **size)
    ]
    for gid in range(1, len(images) + 1):
        attributes = top_layer_attributes if gid == len(images) else {}
        data = format_element("data", str(gid), encoding="csv")
        children.append(format_element("layer", data, width=1, height=1, **attributes))
    return write_map(directory, *children, **size)


@pytest.mark.parametrize("name", CASES_WITH_PICTURES)
def test_shared_case_matches_its_expected_picture(name):
    world = load_case(name)
    expected = read_rgba(get_tool_path("TILELAB_SHARED") / "cases" / name / "expected.png")
    assert compute_difference(tl.render(world), expected).max() == 0
    assert compute_difference(render_through_chunks(world), expected).max() == 0


@pytest.mark.parametrize("draw", [tl.render, render_through_chunks])
@pytest.mark.parametrize("time", [250, 1050])
def test_zero_duration_frame_is_held(time, draw):
    world = load_case("zero-duration-frame")
    world.time = time
    assert draw(world)[0, 0].tolist() == [0, 0, 255, 255]


@pytest.mark.parametrize("draw", [tl.render, render_through_chunks])
def test_missing_tile_is_drawn_as_a_placeholder(draw):
    colours = np.unique(draw(load_case("missing-tile"))[:, 16:24].reshape(-1, 4), axis=0)
    assert colours.tolist() == [[0, 0, 0, 255], [255, 0, 255, 255]]


@pytest.mark.parametrize("seed", SEEDS)
def test_random_map_matches_before_and_after_a_save(seed, tmp_path):
    time = [0, 150, 350][seed % 3]
    world, path = load_random_map(seed, tmp_path, time)
    options = "--advance-animations", str(time)
    expected = rasterize_with_tiled(path, tmp_path, *options)
    assert_matches_tiled(world, expected)
    assert np.array_equal(render_through_chunks(world), tl.render(world))

    (tmp_path / "elsewhere").mkdir()
    for name in ("saved.tmx", "saved.tmj"):
        saved_path = tmp_path / "elsewhere" / name
        tl.save(world, saved_path)
        assert np.array_equal(rasterize_with_tiled(saved_path, tmp_path, *options), expected)
        reloaded = tl.load(saved_path)
        reloaded.time = time
        assert np.array_equal(tl.render(reloaded), tl.render(world))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(SEED_COUNT // 4))
def test_json_exported_by_tiled_gives_the_same_map(seed, tmp_path):
    path = RandomMap(seed, tmp_path, is_current=False).path
    world = tl.load(export_with_tiled(path, tmp_path / "exported.json"))
    assert np.array_equal(tl.render(world), tl.render(tl.load(path)))
    tl.save(world, tmp_path / "saved.tmx")
    assert read_with_tiled(tmp_path / "saved.tmx", tmp_path) == read_with_tiled(path, tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("opacity", [1, 0.49])
@pytest.mark.parametrize("is_opaque", [False, True])
@pytest.mark.parametrize("tint", ["#c78143", "#80ff8040", "#80ffffff"])
def test_tint_matches(tint, is_opaque, opacity, tmp_path):
    image = np.random.default_rng(1).integers(0, 256, (64, 64, 3 if is_opaque else 4), np.uint8)
    path = write_layered_map(tmp_path, [image], tintcolor=tint, opacity=opacity)
    differences = compute_difference(tl.render(tl.load(path)), rasterize_with_tiled(path, tmp_path))
    assert differences.max() <= (0 if opacity == 1 else 1)


@pytest.mark.parametrize("opacity", [1, pytest.param(0.49, marks=pytest.mark.slow)])
@pytest.mark.parametrize("mode", BLEND_MODES)
def test_blend_mode_matches(mode, opacity, tmp_path):
    below, above = np.random.default_rng(1).integers(0, 256, (2, 64, 64, 4), np.uint8)
    below[:32, :, 3], below[32:40, :, 3], above[:, :32, 3] = 255, 0, 255
    path = write_layered_map(tmp_path, [below, above], mode=mode, opacity=opacity)
    differences = compute_difference(tl.render(tl.load(path)), rasterize_with_tiled(path, tmp_path))
    assert differences[:40, :32].max() <= 2
    # Qt stores translucent colours premultiplied in 8 bits, and division amplifies that rounding.
    assert np.percentile(differences, 99) <= 2


@pytest.mark.slow
@pytest.mark.parametrize("rotation", [0, 30, 90, -135])
@pytest.mark.parametrize("flips", [8, 2])
@pytest.mark.parametrize("orientation", ["orthogonal", "isometric"])
def test_scaled_and_rotated_object_is_within_one_pixel(orientation, flips, rotation, tmp_path):
    quarters = np.array([[[255, 0, 0], [0, 255, 0]], [[0, 0, 255], [255, 255, 0]]], np.uint8)
    Image.fromarray(quarters.repeat(8, axis=0).repeat(8, axis=1)).save(tmp_path / "tile.png")
    children = format_element("tileoffset", x=3, y=-2), format_element("image", source="tile.png")
    tileset = format_element("tileset", *children, firstgid=1, tilewidth=16, tileheight=16)
    geometry = {"x": 90.3, "y": 80.4, "width": 51.7, "height": 30, "rotation": rotation}
    layer = format_element("objectgroup", format_element("object", gid=1 | flips << 28, **geometry))
    size = {"width": 10, "height": 10, "tilewidth": 32, "tileheight": 16}
    path = write_map(tmp_path, tileset, layer, orientation=orientation, **size)
    actual, expected = tl.render(tl.load(path)), rasterize_with_tiled(path, tmp_path)
    assert (expected[..., 3] > 0).sum() > 1400
    shifted = [np.roll(actual, shift, (0, 1)) for shift in product((-1, 0, 1), repeat=2)]
    assert np.min([compute_difference(each, expected) for each in shifted], axis=0).max() == 0


@pytest.mark.slow
@pytest.mark.parametrize("flips", [1, 2, 3])
@pytest.mark.parametrize("tile_size", [(20, 22), (22, 20), (16, 16), (32, 36)])
def test_outline_of_rotated_hex_tile_matches(tile_size, flips, tmp_path):
    """At 20 × 22, a pixel's centre is 0.00002 pixels from an edge."""
    tileset = tl.Tileset(np.full((*tile_size[::-1], 3), 255, np.uint8), tile_size)
    world = tl.TileMap(np.full((11, 11), -1), tileset, tl.HexGrid((11, 11), (10, 11), 7))
    world[4, 6] = 0
    world.tile_layers[0].flips[6, 4] = flips
    tl.save(world, tmp_path / "map.tmx")
    assert_matches_tiled(world, rasterize_with_tiled(tmp_path / "map.tmx", tmp_path))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("image_size", "offset", "tile_size"),
    [((26, 20), (-2, 5), (12, 14)), ((4, 30), (-1, 5), (9, 15)), ((36, 28), (-8, 1), (6, 14))],
)
def test_scaled_tile_on_half_a_pixel_keeps_its_height(image_size, offset, tile_size, tmp_path):
    """Qt's floating-point error adds a row in some cells. In the others, the pictures are equal."""
    pixels = np.full((*image_size[::-1], 3), 255, np.uint8)
    tileset = tl.Tileset(pixels, image_size, offset=offset)
    tileset.render_size = "grid"
    world = tl.TileMap([[-1, 0], [-1, -1]] * 8, tileset, tl.SquareGrid((2, 16), tile_size))
    tl.save(world, tmp_path / "map.tmx")
    actual = tl.render(world)[..., 3].any(axis=1).reshape(8, -1)
    expected = rasterize_with_tiled(tmp_path / "map.tmx", tmp_path)[..., 3].any(axis=1)
    assert actual.sum(axis=1).tolist() == [tile_size[1]] * 8
    different_row_counts = (actual != expected.reshape(8, -1)).sum(axis=1)
    assert different_row_counts.max() <= 1
    assert np.median(different_row_counts) == 0


@pytest.mark.slow
@pytest.mark.parametrize("tile_size", [(11, 6), (12, 7), (13, 7), (3, 3)])
def test_diamond_of_odd_size_is_within_one_pixel(tile_size, tmp_path):
    width, height = tile_size
    dots = np.zeros((height, 56 * width, 4), np.uint8)
    dots[1, 1::width] = [(red, 0, 0, 255) for red in range(1, 57)]
    grid = tl.IsoGrid((7, 8), tile_size)
    world = tl.TileMap(np.arange(56).reshape(8, 7), tl.Tileset(dots, tile_size), grid)
    tl.save(world, tmp_path / "odd.tmx")
    actual = tl.render(world)[..., 0]
    expected = rasterize_with_tiled(tmp_path / "odd.tmx", tmp_path)[..., 0]
    assert actual.shape == expected.shape
    for red in range(1, 57):
        assert abs(np.argwhere(actual == red) - np.argwhere(expected == red)).max() <= 1


@pytest.mark.slow
@pytest.mark.parametrize("name", EXAMPLE_MAPS)
def test_example_map_matches_before_and_after_a_save(name, tmp_path):
    path = (get_tool_path("TILELAB_SHARED") / "tiled-examples" / name).absolute()
    saved_paths = [tmp_path / "saved.tmx", tmp_path / "saved.tmj"]
    expected_contents = read_with_tiled(path, tmp_path)
    for saved_path in saved_paths:
        tl.save(tl.load(path), saved_path)
        assert read_with_tiled(saved_path, tmp_path) == expected_contents
    for each_path in [path, *saved_paths]:
        # tmxrasterizer draws shapes and text too, which a game does not show.
        world = tl.load(each_path)
        for layer in world.layers:
            layer.visible &= not isinstance(layer, ObjectLayer)
        assert_matches_tiled(
            world, rasterize_with_tiled(each_path, tmp_path, "--hide-object-layers")
        )
