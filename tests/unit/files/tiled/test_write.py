"""Saving loses nothing, and Tiled opens the result."""

import copy
import json
from dataclasses import replace

import numpy as np
import pytest

import tilelab
from tests.support.tiled_oracle import assert_pixels_close, rasterize_with_tiled, read_with_tiled
from tests.support.tiled_samples import (
    SHEET,
    TILESET,
    for_each_format,
    save_and_reload,
    write_sample_map,
)
from tilelab.world.layers import ImageLayer
from tilelab.world.picture import Colour
from tilelab.world.tileset import ImageCollectionTileset

GRIDS = [
    tilelab.SquareGrid((3, 2), 8, order="left-up"),
    tilelab.IsoGrid((3, 2), (12, 6)),
    tilelab.DiamondHexGrid((3, 2), 8, side=4),
    tilelab.HexGrid((3, 2), 8, side=4, axis="y", index="even"),
    tilelab.StaggeredIsoGrid((3, 2), (12, 6), axis="x"),
]


@for_each_format
def test_one_changed_cell_is_all_that_tiled_finds_changed(suffix, tmp_path):
    expected = read_with_tiled(write_sample_map(tmp_path, "4,0,", "4,3,"), tmp_path)
    world = tilelab.load(write_sample_map(tmp_path))
    world[1, 1] = 2
    (tmp_path / "other").mkdir()
    world = save_and_reload(copy.deepcopy(world), saved := tmp_path / "other" / f"map{suffix}")
    tilelab.save(world, back := tmp_path / "back.tmx")
    for file in (saved, back):
        actual = read_with_tiled(file, tmp_path)
        assert actual == expected
    assert list((tmp_path / "other").iterdir()) == [saved]


def test_unknown_elements_and_keys_are_preserved(tmp_path):
    path = write_sample_map(
        tmp_path, "<!-- a note -->", '<!-- a note --><future a="1"><b>c</b></future>'
    )
    tilelab.save(tilelab.load(path), path)
    assert all(
        part in path.read_text(encoding="utf-8")
        for part in ("<!-- a note -->", '<future a="1">', "<b>c</b>")
    )
    tilelab.save(tilelab.load(path), path := tmp_path / "map.tmj")
    record = json.loads(path.read_bytes())
    record["layers"][0] |= {"mode": "multiply", "future": {"a": [1, None]}}
    path.write_text(json.dumps(record), encoding="utf-8")
    tilelab.save(tilelab.load(path), path)
    assert json.loads(path.read_bytes()) == record


@for_each_format
@pytest.mark.parametrize("grid", GRIDS, ids=lambda grid: type(grid).__name__)
def test_map_created_in_python_round_trips(grid, suffix, tmp_path):
    tiles = tilelab.Tileset(SHEET, 8, blocked=[1], animations={2: [(3, 100), (0, 50)]})
    world = tilelab.TileMap([[0, 1, 2], [3, -1, 1]], tiles, grid)
    keyed = tilelab.Tileset(
        SHEET, (6, 7), margin=1, spacing=1, colour_key=tuple(SHEET[2, 2]), offset=(1, -2)
    )
    world.add_layer([[0, -1, -1], [-1, 3, -1]], "top", keyed, sorted=True).flips[1, 1] = 8
    world.add_layer(
        [[-1, 5, -1], [-1] * 3], "loose", ImageCollectionTileset({5: tilelab.Picture(SHEET[:4])})
    )
    tilelab.save(world, path := tmp_path / f"mine{suffix}")
    actual = tilelab.render(world)
    expected = rasterize_with_tiled(path, tmp_path)
    assert expected.shape[1] - actual.shape[1] == (4 if grid is GRIDS[2] else 0)
    assert_pixels_close(world, expected[:, : actual.shape[1]])

    world.grid, world.blocked_by = replace(grid, padding=(1, 20, 3, 4)), "top"
    world.add_object((2, 1), "start", "spawn", lives=3)
    world.add_object((0, 1), "coin", tile=2)
    loaded = save_and_reload(world, path)
    assert (loaded.grid, loaded.blocked_by, loaded.properties) == (world.grid, "top", {})
    assert (loaded.tileset.properties, loaded.tileset.animations) == (
        tiles.properties,
        tiles.animations,
    )
    assert loaded.layer("top").properties == {"sorted": True}
    assert [(o.cell, o.properties) for o in loaded.objects] == [
        ((2, 1), {"lives": 3}),
        ((0, 1), {}),
    ]
    assert np.array_equal(tilelab.render(loaded), tilelab.render(world))
    assert len(list(tmp_path.glob("mine*.png"))) == 2


def test_no_other_picture_is_overwritten(tmp_path):
    world = tilelab.TileMap([[0]], tilelab.Tileset(SHEET, 8))
    tilelab.save(world, tmp_path / "a.tmx")
    [picture] = tmp_path.glob("*.png")
    picture.write_bytes(b"painted over")
    assert np.array_equal(
        tilelab.render(save_and_reload(world, tmp_path / "a.tmx")), tilelab.render(world)
    )
    assert picture.read_bytes() == b"painted over"


@for_each_format
def test_changed_external_tileset_is_embedded(suffix, tmp_path):
    world = tilelab.load(write_sample_map(tmp_path))
    world.tileset.properties[0] = {"blocked": True}
    del world.tileset.properties[1], world.tileset.animations[2]
    loaded = save_and_reload(world, saved := tmp_path / f"new{suffix}")
    assert (loaded.tileset.properties, loaded.tileset.animations) == (world.tileset.properties, {})
    assert (tmp_path / "sheet.tsx").read_text(encoding="utf-8") == TILESET
    embedded = read_with_tiled(saved, tmp_path)["tilesets"][0]
    assert embedded["wangsets"][0]["wangtiles"] == [{"tileid": 0, "wangid": [0, 1] * 4}]
    assert [t["objectgroup"]["objects"][0]["width"] for t in embedded["tiles"] if t["id"] == 1] == [
        6
    ]


@for_each_format
def test_properties_of_every_type_round_trip(suffix, tmp_path):
    world = tilelab.load(write_sample_map(tmp_path))
    world.properties |= {"level": True, "dark": '<&\n\t">', "boss": 4, "n": np.int64(2**40)}
    world.properties |= {"ink": Colour(1, 2, 3, 4), "file": tmp_path / "a b.txt", "poem": ""}
    world.properties |= {"class": {"a": 1.5, "b": {"c": False}}, "list": [1, "two", [3.5]]}
    del world.properties["title"]
    loaded = save_and_reload(world, saved := tmp_path / f"new{suffix}")
    assert loaded.properties == world.properties and loaded.properties["level"] is True
    assert '"object"' in saved.read_text(encoding="utf-8")  # "boss" still refers to an object


@for_each_format
def test_edits_to_layers_and_objects_round_trip(suffix, tmp_path):
    world = tilelab.load(write_sample_map(tmp_path))
    ground, roof, sky, object_layer = world.layers
    roof.opacity, roof.name, sky.offset, sky.picture = (
        1.0,
        "attic",
        (-3, 2),
        tilelab.Picture(SHEET[:3]),
    )
    fog = ImageLayer(tilelab.Picture(SHEET[:2, :2]), (5, 5), (True, False), name="fog", opacity=0.5)
    world.layers[:] = [roof, fog, sky, object_layer, ground]
    world.add_layer(name="new").visible = False
    world.remove_object(world.find_object("pond"))
    coin, route, note = map(world.find_object, ("coin", "route", "note"))
    coin.cell, coin.properties["metal"], route.points, note.text = (
        (2, 0),
        "tin",
        [(0, 0), (3, 4)],
        "Bye",
    )
    world.add_object((0, 0), "added")
    loaded = save_and_reload(world, saved := tmp_path / f"new{suffix}")
    assert [layer.name for layer in loaded.layers] == [layer.name for layer in world.layers]
    assert np.array_equal(tilelab.render(loaded), tilelab.render(world))
    attributes = [
        [(o.name, o.cell, o.properties, o.points, o.text) for o in w.objects]
        for w in (loaded, world)
    ]
    assert attributes[0] == attributes[1]
    assert [map_object.id for map_object in loaded.objects] == [1, 3, 4, 5, 6, 20]
    assert read_with_tiled(saved, tmp_path)["layers"][0]["name"] == "upper"


@pytest.mark.parametrize(
    "name, value, message",
    [
        ("map.png", 1, "must end in"),
        ("map.tmx", {1, 2}, "cannot hold {1, 2}"),
        ("map.tmx", "\0", "Save the map as .tmj"),
        ("map.tmj", float("nan"), "Save the map as .tmx"),
        ("nowhere/map.tmx", 1, "directory does not exist"),
    ],
)
def test_a_refused_save_writes_nothing(name, value, message, tmp_path):
    world = tilelab.TileMap([[0]], tilelab.Tileset(SHEET, 8))
    world.properties["value"] = value
    with pytest.raises(tilelab.TileLabError, match=message):
        tilelab.save(world, tmp_path / name)
    assert not list(tmp_path.iterdir())


@for_each_format
def test_background_parallax_and_blend_mode_round_trip(suffix, tmp_path):
    path = write_sample_map(tmp_path, 'name="upper"', 'name="upper" parallaxx="0.5" mode="add"')
    world = tilelab.load(path)
    assert (world.background, world.parallax_origin) == ((16, 32, 48, 255), (4, 0))
    assert [layer.parallax[0] for layer in world.layers] == [0.5, 0.5, 0.5, 1]
    assert {layer.blend_mode for layer in world.layers} == {"normal"}  # it is not inherited
    world.layer("roof").parallax, world.layer("roof").blend_mode = (1, 0.25), "multiply"
    world.parallax_origin = 0.5, 7
    for background in Colour(1, 2, 3, 4), None:
        world.background = background
        loaded = save_and_reload(world, tmp_path / f"saved{suffix}")
        assert (loaded.background, loaded.parallax_origin) == (background, (0.5, 7))
        assert [layer._style for layer in loaded.layers] == [layer._style for layer in world.layers]


@for_each_format
def test_oblique_map_round_trips(suffix, tmp_path):
    grid = tilelab.ObliqueGrid((3, 2), 8, skew=(-4, 2))
    world = tilelab.TileMap([[0, 1, 2], [3, 0, 1]], tilelab.Tileset(SHEET, 8), grid)
    world.add_object((2, 1), "start")
    loaded = save_and_reload(world, tmp_path / f"saved{suffix}")
    assert (loaded.grid, loaded.objects[0].cell) == (grid, (2, 1))


def test_only_new_and_copied_objects_get_new_ids(tmp_path):
    world = tilelab.load(write_sample_map(tmp_path, 'id="2" name="pond"', 'id="1" name="pond"'))
    world.layer("objects").objects.append(copy.copy(world.find_object("route")))
    world.add_object((0, 0))
    loaded = save_and_reload(world, tmp_path / "saved.tmx")
    assert [map_object.id for map_object in loaded.objects] == [1, 1, 3, 4, 5, 6, 20, 21]


def test_parallax_origin_is_in_world_pixels(tmp_path):
    world = tilelab.load(write_sample_map(tmp_path, 'offsetx="2"', 'offsetx="-10.25"'))
    assert (world.grid.padding[0], world.parallax_origin) == (11, (15, 0))
    world.parallax_origin = 12, 3
    tilelab.save(world, tmp_path / "saved.tmx")
    assert b'parallaxoriginx="1"' in (tmp_path / "saved.tmx").read_bytes()


@for_each_format
@pytest.mark.parametrize("inheritance", ['gid="2"', 'template="coin.tx" gid="2"'])
def test_deleted_property_of_an_objects_tile_stays_deleted(suffix, inheritance, tmp_path):
    path = write_sample_map(tmp_path)
    text = path.read_text(encoding="utf-8").replace('gid="14"', f'name="door" {inheritance}')
    path.write_text(text, encoding="utf-8")
    world = tilelab.load(path)
    del world.find_object("door").properties["blocked"]
    expected = world.find_object("door").properties | {"later": 1}
    world.tile_properties(1)["later"] = 1  # the object never had this one, so it inherits it
    world.add_object((0, 0), "new", tile=1)
    saved_path = tmp_path / f"saved{suffix}"
    for _ in range(2):
        world = save_and_reload(world, saved_path)
        assert world.find_object("door").properties == expected
    assert world.find_object("new").properties == {"blocked": True, "later": 1}

    world.find_object("door").properties["blocked"] = True
    assert save_and_reload(world, saved_path).find_object("door").properties["blocked"] is True
    assert b"tilelab:deleted" not in saved_path.read_bytes()
