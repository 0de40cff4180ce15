"""What a loaded map holds."""

import json

import numpy as np
import pytest

import tilelab
from tests.support.random_maps import format_element
from tests.support.tiled_oracle import export_with_tiled
from tests.support.tiled_samples import (
    MAP,
    SHEET,
    for_each_format,
    save_and_reload,
    write_sample_map,
)
from tilelab.world.layers import FLIP_X


@pytest.fixture(params=["xml", "json"])
def world(request, tmp_path):
    path = write_sample_map(tmp_path)
    return tilelab.load(
        path if request.param == "xml" else export_with_tiled(path, tmp_path / "map.tmj")
    )


def test_gids_split_into_tile_ids_and_flips(world):
    assert world.cells.tolist() == [[0, 1, 2], [3, -1, 0]]
    assert world.layers[0].flips.tolist() == [[0, 0, 0], [0, 0, FLIP_X]]


def test_properties_are_python_values(world, tmp_path):
    assert world.properties == {
        "title": "Tom & <b>Zoë</b>",
        "poem": "two\nlines",
        "level": 3,
        "gravity": 9.5,
        "dark": False,
        "sky": (16, 32, 48, 128),
        "music": tmp_path / "sounds" / "tune.ogg",
        "boss": 2,
    }


def test_a_property_blocks_unless_it_says_false(world):
    assert world.blocked().tolist() == [[False, True, False], [False, True, False]]
    assert world.is_blocked((1, 0)) and not world.is_blocked((2, 0))


def test_layers_inherit_the_style_of_their_groups(world):
    assert [layer.name for layer in world.layers] == ["ground", "roof", "sky", "objects"]
    roof = world.layer("roof")
    assert (roof.opacity, roof.offset, roof.tint) == (0.25, (2, 1), (255, 128, 128, 255))
    assert world.grid.padding == (0, 0, 3, 1)


def test_objects_have_their_own_and_inherited_attributes(world):
    start, pond, route, note, coin, crate = world.objects
    assert (start.type, start.shape, start.position, start.cell) == (
        "spawn",
        "point",
        (12.5, 3.25),
        (1, 0),
    )
    assert (pond.shape, pond.size, pond.cell) == ("ellipse", (8, 8), (2, 1))
    assert route.points == [(0, 0), (8, 0.5), (8, 8)]
    assert note.text == "Hello"
    assert (coin.name, coin.type, coin.tile, coin.cell) == ("coin", "loot", 3, (1, 1))
    assert coin.properties == {"worth": 5, "metal": "gold"}
    assert (crate.type, world.find(crate.tile)[1], crate.rotation) == ("crate", 3, 10)
    assert world.find_object("pond") is pond
    with pytest.raises(tilelab.TileLabError, match="no object 'lake'.*'pond'"):
        world.find_object("lake")


def test_template_adds_its_tileset(tmp_path):
    path = write_sample_map(tmp_path, "sheet.tsx", "other.tsx", "coin.tx")
    (tmp_path / "other.tsx").write_bytes((tmp_path / "sheet.tsx").read_bytes())
    world = tilelab.load(path)
    assert list(world.tilesets) == [0, 10, 14]
    assert world.find_object("coin").tile == 17


def test_json_from_before_tiled_1_2(tmp_path):
    write_sample_map(tmp_path)
    tileset = {"firstgid": 1, "image": "sheet.png", "tilewidth": 8, "tileheight": 8}
    tileset["tileproperties"] = {"1": {"blocked": True}}
    tileset["tilepropertytypes"] = {"1": {"blocked": "bool"}}
    tileset["tiles"] = {
        "0": {"animation": [{"tileid": 3, "duration": 9}], "terrain": [0, -1, 0, 0]}
    }
    old = {"version": 1, "orientation": "orthogonal", "properties": {"name": "old"}}
    old |= {"width": 2, "height": 1, "tilewidth": 8, "tileheight": 8, "tilesets": [tileset]}
    old["layers"] = [{"type": "tilelayer", "data": [1, 2.0]}]
    (tmp_path / "old.json").write_text(json.dumps(old), encoding="utf-8")
    tilelab.save(tilelab.load(tmp_path / "old.json"), tmp_path / "new.tmx")
    assert 'terrain="0,,0,0"' in (tmp_path / "new.tmx").read_text(encoding="utf-8")
    for name in ("old.json", "new.tmx"):
        world = tilelab.load(tmp_path / name)
        assert world.properties == {"name": "old"}
        assert world.blocked().tolist() == [[False, True]]
        assert world.tileset.animations == {0: [(3, 9)]}


def test_a_tile_of_a_collection_may_be_part_of_a_picture(tmp_path):
    world = tilelab.load(
        write_sample_map(tmp_path, 'type="crate"', 'x="2" y="3" width="4" height="5"')
    )
    picture, source = world.tilesets[10]._get_tile_region(3)
    assert np.array_equal(picture.part(source)[..., :3], SHEET[3:8, 2:6])


@pytest.mark.parametrize("orientation", ["orthogonal", "isometric"])
def test_an_infinite_map_starts_at_its_first_chunk(orientation, tmp_path):
    path = write_sample_map(tmp_path)
    chunk = format_element("chunk", "0,0,0,2", x=-18, y=4, width=2, height=2)
    layers = (
        format_element("layer", format_element("data", chunk, encoding="csv")),
        format_element("layer", format_element("data", encoding="csv")),
    )
    point = format_element("objectgroup", format_element("object", x=-17 * 8 + 4, y=5 * 8 + 4))
    settings = {"width": 9, "height": 9, "tilewidth": 8, "tileheight": 8, "infinite": 1}
    tileset = format_element("tileset", firstgid=1, source="sheet.tsx")
    path.write_text(
        format_element("map", tileset, *layers, point, orientation=orientation, **settings),
        encoding="utf-8",
    )
    for name in ("a.tmj", "b.tmx", "c.tmx"):
        world = tilelab.load(path)
        assert (world.size, world[15, 5], world.objects[0].cell) == ((16, 16), 1, (15, 5))
        tilelab.save(world, path := tmp_path / name)


@pytest.mark.parametrize(
    "data",
    [
        MAP.replace("\n", "\r\n").encode("utf-8-sig"),
        MAP.replace("UTF-8", "UTF-16").encode("utf-16"),
        MAP.replace("UTF-8", "windows-1252").encode("cp1252"),
        MAP.replace("<map", '<!DOCTYPE map SYSTEM "map.dtd"><map').encode(),
        MAP.replace('"sheet.tsx', '".\\sheet.tsx').encode(),
        MAP.replace("1,2,3,", "1, 2,\t3, <!-- top row -->").replace("649", "649,").encode(),
        MAP.replace("1,2,3,", "1,2,3,&#13;").encode(),
    ],
    ids=["windows", "utf-16", "code page", "doctype", "backslash", "typed", "escaped return"],
)
def test_file_variants_load_like_the_clean_file(data, tmp_path):
    clean = tilelab.load(path := write_sample_map(tmp_path))
    path.write_bytes(data)
    assert tilelab.load(path).properties == clean.properties
    assert np.array_equal(tilelab.render(tilelab.load(path)), tilelab.render(clean))


def test_objects_of_a_sorted_layer_are_depth_sorted_with_sprites():
    colours = np.array([[[255, 0, 0], [0, 0, 255]]], np.uint8).repeat(16, 0).repeat(8, 1)
    tall = tilelab.Tileset(colours, (8, 16))
    world = tilelab.TileMap(np.full((4, 1), -1, np.int32), tall, tilelab.SquareGrid((1, 4), 8))
    world.add_object((0, 2), tile=0)
    world.layer("objects").properties["sorted"] = True
    sprite = tilelab.Sprite(world, tall, (0, 1), tile=1)
    assert tilelab.render(world)[12, 4].tolist() == [255, 0, 0, 255]
    sprite.place((0, 3))
    assert tilelab.render(world)[20, 4].tolist() == [0, 0, 255, 255]


def test_every_object_of_the_village_can_be_reached():
    world = tilelab.load(tilelab.asset("village.tmx"))
    visited = [world.find_object("start").cell]
    for cell in visited:
        visited += [
            n for n in world.grid.neighbours(cell) if n not in visited and not world.is_blocked(n)
        ]
    assert len(world.objects) == 7
    assert all(
        set(world.grid.neighbours(map_object.cell)) & set(visited) for map_object in world.objects
    )
    assert (26, 25) not in visited  # the island, as its sign says


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("right-down", "sideways"),
        ("#102030", "not a colour"),
        ('parallaxx="0.5"', 'parallaxx="0.5" opacity="1.5" tintcolor="pinkish"'),
        ("<!-- a note -->", '<imagelayer visible="0"><image source="gone.png"/></imagelayer>'),
    ],
)
def test_values_that_tiled_ignores_are_ignored(old, new, tmp_path):
    expected = tilelab.render(tilelab.load(write_sample_map(tmp_path)))
    actual = tilelab.render(tilelab.load(write_sample_map(tmp_path, old, new)))
    assert np.array_equal(actual, expected)


@for_each_format
@pytest.mark.parametrize("blocked_by", ["roof", ("roof", "crate"), ()], ids=str)
def test_blocked_by_takes_effect_and_is_saved(blocked_by, suffix, tmp_path):
    world = tilelab.load(write_sample_map(tmp_path), blocked_by=blocked_by)
    assert world.is_blocked((0, 0)) == bool(blocked_by)
    assert save_and_reload(world, tmp_path / f"saved{suffix}").blocked_by == blocked_by


def test_blocked_by_that_matches_nothing_lists_the_candidates(tmp_path):
    with pytest.raises(tilelab.TileLabError, match="map.tmx: blocked_by='Roof'.*'roof'.*'crate'"):
        tilelab.load(write_sample_map(tmp_path), blocked_by="Roof")
