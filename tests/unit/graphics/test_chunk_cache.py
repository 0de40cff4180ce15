import numpy as np
import pytest
from hypothesis import given, settings

import tilelab as tl
from tests.support.random_worlds import (
    choose_random,
    compose_view,
    create_solid_tileset,
    generate_cell,
    generate_pair,
    generate_random_world,
    reveal_random_cells,
    rngs,
)
from tilelab.graphics import chunk_cache
from tilelab.graphics.blit import Frame, create_fill_blit
from tilelab.graphics.chunk_cache import ChunkCache
from tilelab.world.layers import ImageLayer
from tilelab.world.picture import Colour

RED, GREEN, BLUE = Colour(255, 0, 0), Colour(0, 255, 0), Colour(0, 0, 255)


def crop_render(world, view):
    x, y, width, height = view
    margin = max(width, height)
    padded = np.pad(tl.render(world), ((margin, margin), (margin, margin), (0, 0)))
    return padded[y + margin :, x + margin :][:height, :width]


def crop_render_with_parallax(world, view):
    """Return the crop of a render in which each layer's offset includes its parallax shift."""
    centre = np.add(view[:2], np.divide(view[2:], 2)) - world.parallax_origin
    offsets = [layer.offset for layer in world.layers]
    for layer in world.layers:
        shift = np.floor(np.subtract(1, layer.parallax) * centre + 0.5).astype(int)
        layer.offset = tuple((layer.offset + shift).tolist())
    pixels = crop_render(world, view)
    for layer, offset in zip(world.layers, offsets, strict=True):
        layer.offset = offset
    return pixels


def mutate_world(rng, world):
    match choose_random(rng, ["time", "time", "object", "cells", "fog", "sprite"]):
        case "object" if world.objects:
            world.objects[0].cell = generate_cell(rng, world)
        case "cells" if world.tile_layers:
            cells = choose_random(rng, world.tile_layers).cells
            cells[rng.random(cells.shape) < 0.1] = rng.integers(-1, 4)
        case "fog" if world.fog:
            reveal_random_cells(rng, world)
        case "sprite" if world.sprites:
            world.sprites[0].place(generate_cell(rng, world))
        case _:
            world.time += 70


def assert_view_matches_render(rng):
    world = generate_random_world(rng, scale=2, max_sprite_count=12)
    for layer in world.layers:
        layer.parallax = choose_random(rng, [(1, 1)] * 6 + [(0.5, 0), (1.25, 1)])
    world.parallax_origin = generate_pair(rng, 0, 50)
    cache = ChunkCache(world)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(chunk_cache, "CHUNK_SIZE", 64)
        patch.setattr(chunk_cache, "FOG_CHUNK_SIZE", 32)
        for step in range(6):
            if step % 3 == 0:
                view = *(rng.integers(world.grid.pixel_size) - 40).tolist(), 100, 80
            expected = crop_render_with_parallax(world, view)
            np.testing.assert_array_equal(compose_view(cache, view), expected)
            mutate_world(rng, world)


@settings(max_examples=20)
@given(rngs)
def test_view_matches_render_while_the_map_changes(rng):
    assert_view_matches_render(rng)


@pytest.mark.slow
@settings(max_examples=250)
@given(rngs)
def test_view_matches_render_on_many_maps(rng):
    assert_view_matches_render(rng)


def create_uniform_map(size, colours=(GREEN, RED, BLUE), **options):
    cells = np.zeros(size[::-1], np.int32)
    return tl.TileMap(cells, create_solid_tileset(colours, (16, 16), **options))


def test_unchanged_view_gives_equal_blits_in_a_new_list():
    world = create_uniform_map((40, 40))
    tl.Sprite(world, world.tileset, (1, 1), 1)
    world.add_layer(np.full((40, 40), 2)).blend_mode = "add"
    world.layers[1].properties["foreground"] = True
    cache = ChunkCache(world)
    first = cache.get_blits((3, 3, 300, 300))
    expected = first.copy()
    first.clear()
    world.time += 17
    assert cache.get_blits((3, 3, 300, 300)) == expected


def test_moved_object_rebuilds_only_its_chunks():
    world = create_uniform_map((48, 16))
    map_object, cache = world.add_object((1, 1), tile=1), ChunkCache(world)
    before = cache.get_blits((0, 0, 768, 256))
    map_object.cell = (20, 1)
    after = cache.get_blits((0, 0, 768, 256))
    assert [old == new for old, new in zip(before, after, strict=True)] == [False, False, True]


def test_blit_count_and_memory_depend_on_the_view_and_not_on_the_map(monkeypatch):
    monkeypatch.setattr(chunk_cache, "MAX_CHUNKS", 10)
    cache = ChunkCache(create_uniform_map((2048, 2048)))
    first = cache.get_blits((0, 0, 500, 200))
    for step in range(1, 5):
        assert len(cache.get_blits((step * 5003, step * 4001, 500, 200))) <= 6
    assert cache.get_blits((0, 0, 500, 200)) != first  # those chunks were evicted and rebuilt


def test_unsynchronized_animations_reuse_a_few_chunk_pictures():
    durations = {3: 100, 4: 130, 5: 170}
    animations = {tile: [(frame, ms) for frame in range(3)] for tile, ms in durations.items()}
    world = create_uniform_map((16, 16), [GREEN, RED, BLUE] * 2, animations=animations)
    world.cells[0], world.cells[1], world.cells[2, :5], world.cells[3, :5] = 3, 3, 4, 5
    cache, frames = ChunkCache(world), set()
    for world.time in range(0, 3000, 50):
        blits = cache.get_blits((0, 0, 256, 256))
        frames |= {blit.picture for blit in blits if isinstance(blit.picture, Frame)}
        assert len(blits) == 1 + 10
    assert len(frames) == 3
    np.testing.assert_array_equal(compose_view(cache, (0, 0, 256, 256)), tl.render(world))


def test_map_background_fills_the_view_unless_the_caller_has_one():
    world = create_uniform_map((1, 1))
    world.background = BLUE
    pixels = compose_view(ChunkCache(world), (-2, -2, 20, 20))
    assert (tuple(pixels[0, 0]), tuple(pixels[2, 2])) == (BLUE, GREEN)
    assert compose_view(ChunkCache(world), (-2, -2, 20, 20), background=RED)[0, 0, 3] == 0


def test_blend_mode_blends_with_the_map_background():
    world = create_uniform_map((1, 1))
    world.background, world.layers[0].blend_mode = BLUE, "add"
    assert compose_view(ChunkCache(world), (0, 0, 16, 16))[0, 0].tolist() == [0, 255, 255, 255]


def test_parallax_layer_scrolls_by_its_factor_from_the_parallax_origin():
    world = create_uniform_map((40, 4))
    world.layers.append(ImageLayer(tl.Picture([[RED]]), (210, 30), parallax=(0.5, 1)))
    world.parallax_origin = (200, 0)
    cache = ChunkCache(world)

    def find_red_column(left):
        return np.argwhere(compose_view(cache, (left, 0, 100, 64))[..., 0])[0, 1]

    assert (find_red_column(150), find_red_column(190)) == (60, 40)


@pytest.mark.parametrize("occluder_alpha", [255, 128])
def test_underlay_is_above_the_layers_and_below_the_sprites(occluder_alpha):
    world = create_uniform_map((3, 1), [GREEN, RED, (0, 0, 0, occluder_alpha)])
    world.add_layer([[-1, 2, -1]], foreground=True).offset = (-2, 0)
    tl.Sprite(world, create_solid_tileset([RED], (14, 8)), (0, 0))
    underlay = [create_fill_blit((0, 0, 48, 16), BLUE)]
    pixels = compose_view(ChunkCache(world), (0, 0, 48, 16), underlay=underlay)
    assert [tuple(pixels[y, x]) for x, y in [(4, 2), (4, 12), (20, 12)]] == [BLUE, RED, BLUE]


def test_view_outside_the_map_has_no_blits():
    world = create_uniform_map((4, 4))
    world.layers[0].parallax = (0, 0)
    world.add_layer(world.cells).blend_mode = "add"
    tl.Sprite(world, world.tileset, (3, 3))
    assert ChunkCache(world).get_blits((64, 0, 100, 100)) == []
