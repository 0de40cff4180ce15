"""Maps as newer versions of Tiled, Windows and other programs write them."""

import json

import numpy as np
import pytest

import tilelab
from tests.support.tiled_oracle import rasterize_with_tiled, read_with_tiled
from tests.support.tiled_samples import write_sample_map

LAYER = {"opacity": 1, "visible": True, "x": 0, "y": 0}
OBJECT = {"name": "", "type": "", "rotation": 0, "visible": True, "width": 7.25, "height": 3.75}
SHEET = {"name": "sheet", "image": "sheet.png", "tilewidth": 8, "tileheight": 8, "columns": 2}
SHEET |= {"margin": 0, "spacing": 0, "class": "Land", "tiles": [{"id": 1, "type": "wall"}]}
GROUND = {"id": 1, "name": "ground", "type": "tilelayer", "class": "Floor", "encoding": "csv"}
GROUND |= {"width": 2, "height": 1, "data": [1, 2], "offsetx": 0.5, "offsety": 0}
OBJECT_LAYER = {"id": 2, "name": "objects", "type": "objectgroup", "draworder": "topdown"}
OBJECT_LAYER["objects"] = [OBJECT | {"id": 1, "x": 1.125, "y": 2.5}]
MAP = {"type": "map", "version": "1.10", "tiledversion": "1.11.2", "class": "Level"}
MAP |= {"orientation": "orthogonal", "renderorder": "right-down", "infinite": False}
MAP |= {"width": 2, "height": 1, "tilewidth": 8, "tileheight": 8}
MAP |= {"nextlayerid": 3, "nextobjectid": 2, "layers": [LAYER | GROUND, LAYER | OBJECT_LAYER]}
MAP["tilesets"] = [SHEET | {"firstgid": 1}]
MAP["properties"] = [
    {"name": "door", "type": "class", "propertytype": "Door", "value": {"key": {"brass": True}}},
    {"name": "wind", "type": "int", "propertytype": "Directions", "value": 3},
    {"name": "no file", "type": "file", "value": ""},
    {"name": "no colour", "type": "color", "value": ""},
    {"name": "other drive", "type": "file", "value": "Q:/music/tune.ogg"},
    {"name": "server", "type": "file", "value": "//school.invalid/music/tune.ogg"},
]


@pytest.fixture
def path(tmp_path):
    write_sample_map(tmp_path)
    text = json.dumps(MAP, indent=1).replace("sheet.png", r".\\sheet.png").replace("\n", "\r\n")
    (tmp_path / "LEVEL.JSON").write_bytes(text.encode("utf-8-sig"))
    return tmp_path / "LEVEL.JSON"


@pytest.mark.parametrize("intermediate_name", ["LEVEL.JSON", "far/away/A.TMJ", "far/away/A.TMX"])
def test_map_from_windows_round_trips(intermediate_name, path, tmp_path):
    (tmp_path / "far" / "away").mkdir(parents=True)
    tilelab.save(tilelab.load(path), tmp_path / intermediate_name)
    tilelab.save(tilelab.load(tmp_path / intermediate_name), path)
    assert json.loads(path.read_bytes()) == MAP


def test_edit_preserves_other_fractional_values(path):
    world = tilelab.load(path)
    world.layers[0].offset, world.objects[0].size = (1, 5), (7.25, 2)
    world.objects[0].cell = (1, 0)
    tilelab.save(world, path)
    ground, object_layer = json.loads(path.read_bytes())["layers"]
    assert ground == LAYER | GROUND | {"offsety": 5}
    assert object_layer["objects"] == [OBJECT | {"id": 1, "x": 9.125, "y": 2.5, "height": 2}]


def test_integral_floats_become_xml_that_tiled_reads(path, tmp_path):
    clean, floats = tmp_path / "clean.tmx", tmp_path / "floats.tmx"
    tilelab.save(tilelab.load(path), clean)
    record = json.loads(path.read_bytes(), parse_int=float)
    path.write_text(json.dumps(record), encoding="utf-8")
    tilelab.save(tilelab.load(path), floats)
    assert tilelab.load(floats).properties["wind"] == 3
    assert read_with_tiled(floats, tmp_path) == read_with_tiled(clean, tmp_path)
    assert np.array_equal(
        rasterize_with_tiled(floats, tmp_path), rasterize_with_tiled(clean, tmp_path)
    )


def test_map_does_not_replace_its_own_tileset(path, tmp_path):
    (tiles := tmp_path / "tiles.json").write_text(
        text := json.dumps(SHEET | {"type": "tileset"}), encoding="utf-8"
    )
    path.write_text(
        json.dumps(MAP | {"tilesets": [{"firstgid": 1, "source": "tiles.json"}]}), encoding="utf-8"
    )
    with pytest.raises(tilelab.TileLabError, match="holds no map"):
        tilelab.save(tilelab.load(path), tiles)
    assert tiles.read_text(encoding="utf-8") == text
