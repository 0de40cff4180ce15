from xml.etree import ElementTree

import pytest

import tilelab as tl
from tests.support.tiled_oracle import read_with_tiled
from tests.support.tiled_samples import for_each_format, save_and_reload, write_sample_map
from tilelab.files.tiled.objects import ObjectRecord


def get_attributes(map_object):
    return {field: getattr(map_object, field) for field in ObjectRecord._fields}


@for_each_format
@pytest.mark.parametrize(
    ("changes", "keeps_template"),
    [
        ({"size": (24, 8)}, True),
        ({"opacity": 0.5, "rotation": 45, "visible": False}, True),
        ({"tile": 1, "flips": 15, "properties": {"worth": 1, "metal": "", "blocked": False}}, True),
        ({"position": (0.125, 3.5), "name": "gem", "type": "treasure"}, True),
        ({"name": ""}, False),
        ({"type": ""}, False),
        ({"properties": {"worth": 5}}, False),
        ({"tile": None, "shape": "ellipse"}, False),
    ],
    ids=str,
)
def test_template_overrides_round_trip(changes, keeps_template, suffix, tmp_path):
    world = tl.load(write_sample_map(tmp_path))
    coin = world.find_object("coin")
    for name, value in changes.items():
        setattr(coin, name, value)
    path = tmp_path / f"saved{suffix}"
    assert get_attributes(save_and_reload(world, path).objects[4]) == get_attributes(coin)
    assert (b"coin.tx" in path.read_bytes()) == keeps_template


def test_tiled_sees_a_resized_template_instance(tmp_path):
    world = tl.load(write_sample_map(tmp_path))
    world.find_object("coin").size = 24, 8
    tl.save(world, tmp_path / "saved.tmx")
    coin = read_with_tiled(tmp_path / "saved.tmx", tmp_path)["layers"][-1]["objects"][4]
    assert (coin["width"], coin["height"]) == (24, 8)


def test_empty_values_do_not_override_a_template(tmp_path):
    empty_values = 'template="coin.tx" name="" type="" width="0" height="0"'
    coin = tl.load(write_sample_map(tmp_path, 'template="coin.tx"', empty_values)).objects[4]
    assert (coin.name, coin.type, coin.size) == ("coin", "loot", (8, 8))


def test_template_instance_follows_its_tileset_into_the_map(tmp_path):
    world = tl.load(write_sample_map(tmp_path))
    world.tileset.name = "changed"
    loaded = save_and_reload(world, tmp_path / "saved.tmx")
    assert (list(loaded.tilesets), loaded.find_object("coin").tile) == ([0, 10], 3)


def test_tile_object_without_a_size_is_saved_with_that_of_its_tile(tmp_path):
    world = tl.load(write_sample_map(tmp_path, 'width="8" height="8" rot', "rot"))
    tl.save(world, tmp_path / "saved.tmx")
    crate = ElementTree.parse(tmp_path / "saved.tmx").find(".//object[@gid='14']")
    assert (crate.get("width"), crate.get("height")) == ("16", "16")


def test_changing_the_tile_keeps_the_attributes_that_it_had_supplied(tmp_path):
    world = tl.load(write_sample_map(tmp_path, 'width="8" height="8" rot', "rot"))
    world.objects[5].tile = 0
    crate = save_and_reload(world, tmp_path / "saved.tmx").objects[5]
    assert (crate.tile, crate.type, crate.size) == (0, "crate", (16, 16))


def test_loaded_objects_equal_constructed_ones_and_report_changes(tmp_path):
    world = tl.load(write_sample_map(tmp_path))
    for loaded in world.objects:
        constructed = type(loaded)(world, **get_attributes(loaded), _original=loaded._original)
        assert loaded.__getstate__() == constructed.__getstate__()
    assert not world.is_blocked((2, 1))
    world.find_object("pond").properties["blocked"] = True
    assert world.is_blocked((2, 1))
