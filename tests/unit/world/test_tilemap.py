import random
from copy import deepcopy

import numpy as np
import pytest

import tilelab as tl
from tests.support.factories import create_sheet, picture
from tests.support.memory import limit_peak_memory


@pytest.fixture
def world():
    return tl.TileMap([[0, 1, 2], [3, -1, 6]], tl.Tileset(picture("tiles"), 16, blocked={3, 6}))


def test_cells_are_x_then_y_and_the_array_is_row_then_column(world):
    world[2, 0] = 5
    assert (world[0, 1], world[1, 1], world.cells[0, 2]) == (3, -1, 5)


@pytest.mark.parametrize("cell", [(-1, 0), (0, -1), (3, 0), (0, 2), (0.5, 0), 1])
def test_off_the_map_is_an_error_and_changes_nothing(world, cell):
    with pytest.raises(tl.TileLabError):
        world[cell]
    with pytest.raises(tl.TileLabError):
        world[cell] = 0
    assert world.cells.tolist() == [[0, 1, 2], [3, -1, 6]]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ([[0, 1], [2]], "Row 1 has 1 cells"),
        ([[0, 1], [8, 0]], r"no tile 8 for cell \(0, 1\)"),
        ([[0, -2]], r"Cell \(1, 0\) holds -2"),
        ([[0.5]], "integers"),
        ([], "integers"),
    ],
)
def test_invalid_cells_raise_with_their_location(world, cells, message):
    with pytest.raises(tl.TileLabError, match=message):
        tl.TileMap(cells, world.tileset)


def test_blocking_follows_the_tiles_of_every_layer(world):
    world.add_layer([[-1, 0, 1], [-1] * 3], tileset=tl.Tileset(picture("tiles"), 16, blocked=[0]))
    assert world.blocked().tolist() == [[False, True, False], [True, False, True]]
    assert [world.is_blocked((x, 0)) for x in range(-1, 4)] == [True, False, True, False, True]


def test_add_layer_keywords_set_attributes_and_properties(world):
    layer = world.add_layer(visible=False, opacity=0.5, tint="red", offset=[1, 2], sorted=True)
    assert layer._style == (False, 0.5, (255, 0, 0, 255), (1, 2), (1, 1), "normal", True, False)
    assert layer.properties == {"sorted": True}


def test_add_layer_rejects_an_id_beyond_its_own_tileset(world):
    first, second = create_sheet(2), create_sheet(2)
    world.add_tileset(first)
    world.add_tileset(second)
    with pytest.raises(tl.TileLabError, match="no tile 2"):
        world.add_layer(np.full((2, 3), 2), tileset=first)
    assert len(world.layers) == 1


def test_add_object_keywords_set_attributes_and_properties(world):
    chest = world.add_object((1, 0), "chest", tile=2, visible=False, gold=5)
    assert (chest.visible, chest.properties, chest.cell) == (False, {"gold": 5}, (1, 0))
    world.remove_object(chest)
    assert world.objects == []


def test_cells_assignment_replaces_the_first_layer(world):
    world.cells = [[3, 3, 3], [0, 0, 0]]
    assert world.blocked().tolist() == [[True] * 3, [False] * 3]


def test_tile_properties_can_be_set_on_a_tile_without_any(world):
    assert world.tile_properties(1) == {} and 1 not in world.tileset.properties
    world.tile_properties(1)["blocked"] = True
    assert world.is_blocked((1, 0))


def test_missing_tile_has_a_placeholder_and_keeps_its_id_reserved(world):
    world.missing_tiles.add(20)
    world[0, 0] = 20
    tileset, tile = world.find(20)
    assert tileset.source(tile) == (0, 0, 16, 16) and not world.is_blocked((0, 0))
    assert world.add_tileset(create_sheet(2)) == 21


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("cells", [[0]]),
        ("grid", (3, 2)),
        ("time", "now"),
        ("background", "no such colour"),
        ("fog", True),
        ("blocked_by", 3),
    ],
)
def test_invalid_assignment_raises(world, name, value):
    with pytest.raises(tl.TileLabError, match=name):
        setattr(world, name, value)


@pytest.mark.parametrize(
    ("name", "value"),
    [("layers", [3]), ("sprites", [3]), ("tilesets", {"a": create_sheet(1)}), ("blocked", [3])],
)
def test_invalid_container_is_refused_at_the_assignment(world, name, value):
    with pytest.raises(tl.TileLabError, match=name):
        setattr(world, name, value)


def test_tile_ids_are_refused_where_a_flag_is_expected(world):
    with pytest.raises(tl.TileLabError, match=r"blocked must be True or False, got \{3\}"):
        world.add_layer(world.cells, blocked={3})
    with pytest.raises(tl.TileLabError, match="one_way must be True or False"):
        world.add_object((0, 0), one_way=[3])
    assert len(world.layers) == 1


def test_shuffling_the_object_list_leaves_the_map_unchanged(world):
    objects = [world.add_object((x, 0)) for x in range(3)]
    shuffled = world.objects
    random.Random(1).shuffle(shuffled)
    assert shuffled != objects
    assert world.objects == objects


def test_appended_deep_copy_of_an_object_belongs_to_the_map(world):
    world.objects.append(deepcopy(world.add_object((0, 0))))
    assert [map_object.world for map_object in world.objects] == [world, world]


def test_remove_object_takes_its_released_keyword(world):
    world.remove_object(thing=world.add_object((0, 0)))
    assert world.objects == []


def test_flips_beyond_four_bits_are_refused(world):
    with pytest.raises(tl.TileLabError, match="flips must be from 0 to 15"):
        world.layers[0].flips = np.full((2, 3), 256)
    with pytest.raises(tl.TileLabError, match="flips must be an integer from 0 to 15"):
        world.add_object((0, 0), tile=0, flips=16)


def test_negative_tile_id_is_not_saved_as_empty(world, tmp_path):
    world.cells[0, 1] = -5
    with pytest.raises(tl.TileLabError, match=r"no tile -5 for cell \(1, 0\)"):
        tl.save(world, tmp_path / "map.tmx")


def test_grid_of_another_size_is_refused_until_the_layers_have_it(world):
    resized = tl.TileMap([[0]], world.tileset)
    tl.Fog(world)
    with pytest.raises(tl.TileLabError, match=r"'ground' has \(3, 2\) cells.*\(1, 1\)"):
        world.grid = resized.grid
    assert world.size == (3, 2)
    world.layers = resized.layers
    world.grid = resized.grid
    assert np.array_equal(tl.render(world), tl.render(resized))


def test_sprites_keep_their_cells_on_a_new_grid(world):
    sprite = tl.Sprite(world, world.tileset, (2, 1))
    world.grid = tl.IsoGrid(world.size, (32, 16))
    assert (sprite.cell, sprite.position) == ((2, 1), world.grid.cell_to_pixel((2, 1)))


def test_name_that_is_false_in_a_dict_does_not_block():
    world = tl.TileMap([[0]], create_sheet(1))
    world.blocked_by = {"ground": False, "blocked": True}
    assert world.blocked_by == "blocked" and not world.is_blocked((0, 0))


@pytest.mark.parametrize(
    "cells",
    [[[0] * 8192] * 8193, np.broadcast_to(np.uint8(0), (8193, 8192))],
    ids=["list", "array"],
)
def test_cells_past_the_limit_are_refused_before_they_are_copied(cells):
    with limit_peak_memory(2**20), pytest.raises(tl.TileLabError, match="exceeds the limit"):
        tl.TileMap(cells, create_sheet(1))
