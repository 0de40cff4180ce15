import numpy as np
import pytest

import tilelab as tl
from tests.support.tiled_samples import (
    SHEET,
    TILESET,
    for_each_format,
    save_and_reload,
    write_sample_map,
)
from tilelab.world.shapes import Shape

BROKEN_TILESETS = [
    '<tileset firstgid="50" source="gone.tsx"/>',
    '<tileset firstgid="50" source=":/automap-tiles.svg"/>',
    '<tileset firstgid="50" tilewidth="8" tileheight="8"><image source="gone.png"/></tileset>',
    '<tileset firstgid="50"><tile id="0"><image source="gone.png"/></tile></tileset>',
    """<tileset firstgid="50"><tile id="1"><image source="gone.png"/></tile>
    <tile id="0"><image source="sheet.png"/><animation><frame tileid="1" duration="9"/></animation>
    </tile></tileset>""",
]
SHAPES = [
    Shape("rectangle", (1, 2), (3, 4.5), rotation=30),
    Shape("ellipse", (0, 0), (8, 4)),
    Shape("polygon", (4, 4), points=((0, 0), (3, 0), (0.5, 3))),
]


@for_each_format
@pytest.mark.parametrize("entry", BROKEN_TILESETS)
def test_broken_tileset_is_an_error_only_if_it_is_used(entry, suffix, tmp_path):
    path = write_sample_map(tmp_path, "<!-- a note -->", entry)
    world = save_and_reload(tl.load(path), tmp_path / f"saved{suffix}")
    assert list(world.tilesets) == [0, 10, 49]
    broken_name = "automap" if "automap" in entry else "gone"
    assert broken_name in (tmp_path / f"saved{suffix}").read_text(encoding="utf-8")
    path.write_bytes(path.read_bytes().replace(b"1,2,3,", b"1,2,50,"))
    with pytest.raises(tl.TileLabError, match=f"layer 'ground'.*{broken_name}"):
        tl.load(path)


@for_each_format
def test_missing_tiles_of_cells_and_objects_keep_their_gids(suffix, tmp_path):
    path = write_sample_map(tmp_path, "1,2,3,", "1,7,12,")
    path.write_bytes(path.read_bytes().replace(b'gid="14"', b'gid="99"'))
    world = save_and_reload(tl.load(path), tmp_path / f"saved{suffix}")
    assert world.missing_tiles == {6, 11, 98}
    assert (world.cells[0].tolist(), world.objects[5].tile) == ([0, 6, 11], 98)


def test_missing_animation_frame_is_skipped_and_preserved(tmp_path):
    path = write_sample_map(tmp_path, 'tileid="3"', 'tileid="77"', "sheet.tsx")
    world = tl.load(path)
    assert world.tileset.animations == {2: [(2, 100)]}
    world.tileset.name = "embedded"
    tl.save(world, path)
    assert b'tileid="77"' in path.read_bytes()


@for_each_format
def test_settings_shapes_and_probabilities_round_trip(suffix, tmp_path):
    world = tl.load(write_sample_map(tmp_path))
    assert world.tileset.collision_shapes == {1: [Shape("rectangle", (1, 1), (6, 6))]}
    assert world.tileset.probabilities == {1: 0.5}
    world.add_tileset(tl.Tileset(SHEET, 8))
    changes = {"render_size": "grid", "fill_mode": "preserve-aspect-fit", "anchor": (0.5, 0)}
    changes |= {"collision_shapes": {3: SHAPES}, "probabilities": {3: 0.25}}
    for tileset in world.tilesets.values():
        for name, value in changes.items():
            setattr(tileset, name, value)
    for tileset in save_and_reload(world, tmp_path / f"saved{suffix}").tilesets.values():
        assert {name: getattr(tileset, name) for name in changes} == changes


def test_collision_shapes_of_an_isometric_tileset_are_projected(tmp_path):
    grid = '<grid orientation="isometric" width="8" height="4"/><image'
    path = write_sample_map(tmp_path)
    text = TILESET.replace("<image", grid)
    text = text.replace('x="1" y="1" width="6" height="6"', 'width="4" height="4"')
    (tmp_path / "sheet.tsx").write_text(text, encoding="utf-8")
    world = tl.load(path)
    diamond = Shape("polygon", (4, 4), points=((0, 0), (4, 2), (0, 4), (-4, 2)))
    assert world.tileset.collision_shapes == {1: [diamond]}
    world.tileset.collision_shapes[0] = [SHAPES[2]]
    assert save_and_reload(world, path).tileset.collision_shapes == {0: [SHAPES[2]], 1: [diamond]}


def test_capsule_of_an_isometric_tileset_keeps_its_straight_sides(tmp_path):
    path = write_sample_map(tmp_path)
    text = TILESET.replace("<image", '<grid orientation="isometric" width="8" height="4"/><image')
    capsule = 'width="8" height="2"><capsule/></object>'
    text = text.replace('x="1" y="1" width="6" height="6"/>', capsule)
    (tmp_path / "sheet.tsx").write_text(text, encoding="utf-8")
    [shape] = tl.load(path).tileset.collision_shapes[1]
    assert {(1, 0.5), (7, 3.5)} <= set(shape.points)  # the projections of (1, 0) and (7, 0)


def test_tile_added_to_a_loaded_collection_is_saved(tmp_path):
    world = tl.load(write_sample_map(tmp_path))
    world.tilesets[10].tiles[1] = tl.Picture(SHEET), (2, 3, 4, 5)
    picture, source = save_and_reload(world, tmp_path / "a.tmx").tilesets[10]._get_tile_region(1)
    assert np.array_equal(picture.part(source)[..., :3], SHEET[3:8, 2:6])


def test_load_tileset_gives_a_tileset_that_saved_maps_refer_to(tmp_path):
    write_sample_map(tmp_path)
    tileset = tl.load_tileset(tmp_path / "sheet.tsx")
    assert (len(tileset), tileset.properties[1]) == (4, {"blocked": True})
    tl.save(tl.TileMap([[0, 1]], tileset), tmp_path / "new.tmx")
    assert b'source="sheet.tsx"' in (tmp_path / "new.tmx").read_bytes()
    (tmp_path / "sheet.png").unlink()
    with pytest.raises(tl.TileLabError, match="sheet.tsx.*sheet.png"):
        tl.load_tileset(tmp_path / "sheet.tsx")
