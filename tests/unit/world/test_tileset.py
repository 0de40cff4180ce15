import numpy as np
import pytest
from PIL import Image

import tilelab as tl
from tests.support.factories import create_sheet, picture
from tilelab.world.tileset import ImageCollectionTileset


@pytest.mark.parametrize("suffix", ["png", "bmp", "gif"])
def test_margin_spacing_and_colour_key_give_the_same_tiles(suffix, tmp_path):
    path = tmp_path / f"my sheet.{suffix}"
    Image.open(tl.asset("terrain_spaced.png")).save(path)
    spaced = tl.Tileset(tl.load_picture(path), 16, margin=1, spacing=2, colour_key="magenta")
    cells = np.arange(32).reshape(4, 8)
    plain = tl.Tileset(picture("terrain"), 16)
    assert np.array_equal(tl.render(tl.TileMap(cells, spaced)), tl.render(tl.TileMap(cells, plain)))


@pytest.mark.parametrize(
    ("frames", "expected"),
    [([(1, 100), (2, 50)], [1, 1, 2, 1, 2]), ([(1, 100), (2, 0), (3, 100)], [1, 1, 2, 2, 2])],
    ids=["loops", "holds on a zero duration"],
)
def test_frame_follows_the_animation(frames, expected):
    tileset = create_sheet(4, animations={0: frames})
    assert [tileset.frame(0, time) for time in (0, 99.9, 100, 150, 1000)] == expected
    assert tileset.frame(3, 100) == 3


@pytest.mark.parametrize(
    "options",
    [
        {"blocked": ["3"]},
        {"blocked": {-1}},
        {"blocked": [4]},
        {"blocked": 3},
        {"one_way": [1.0]},
        {"animations": {9: [(0, 100)]}},
        {"animations": {0: [(9, 100)]}},
        {"animations": {0: [1, 2]}},
        {"animations": {0: [(1, -5)]}},
        {"margin": 0.5},
        {"spacing": -1},
        {"offset": 4},
    ],
    ids=str,
)
def test_invalid_argument_raises_with_its_name(options):
    with pytest.raises(tl.TileLabError, match=next(iter(options))):
        create_sheet(4, **options)


def test_numpy_integers_are_tile_ids():
    assert create_sheet(4, blocked=np.array([2])).properties == {2: {"blocked": True}}


@pytest.mark.parametrize(
    ("name", "value"), [("tile_size", (8, 8)), ("margin", 1), ("blocked", [1]), ("fill_mode", "x")]
)
def test_assignment_that_would_have_no_effect_raises(name, value):
    with pytest.raises(tl.TileLabError, match=name):
        setattr(create_sheet(4), name, value)


def test_collection_has_gaps_and_reserved_ids():
    image = tl.Picture(np.zeros((8, 4, 3), np.uint8))
    tileset = ImageCollectionTileset({0: image, 5: (image, (1, 1, 2, 2))}, tile_count=9)
    assert (len(tileset), tileset.tile_size, tileset.source(5)) == (9, (4, 8), (1, 1, 2, 2))
    with pytest.raises(tl.TileLabError, match="no tile 3"):
        tileset.source(3)


def test_frame_durations_are_rounded():
    tileset = create_sheet(3, animations={0: [(1, 1000 / 6), (2, 1000 / 6)]})
    assert [tileset.frame(0, time) for time in (166, 167, 334)] == [1, 2, 1]


def test_list_of_flags_is_not_taken_for_tile_ids():
    with pytest.raises(tl.TileLabError, match="blocked must list tile ids"):
        create_sheet(3, blocked=[False, False, True])


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("one_way", [1], "one_way cannot be assigned"),
        ("wang_sets", [3], "must be a WangSet"),
        ("collision_shapes", {0: [tl.Shape("circle")]}, "kind must be one of"),
        ("collision_shapes", {0: [tl.Shape(size=16)]}, "size must be"),
        ("collision_shapes", {0: [tl.Shape("polygon", points=(0, 0, 4, 4))]}, "points must be"),
    ],
)
def test_invalid_collision_or_terrain_data_is_refused_at_the_assignment(name, value, message):
    with pytest.raises(tl.TileLabError, match=message):
        setattr(create_sheet(3), name, value)


@pytest.mark.parametrize("parameter", ["blocked", "one_way"])
def test_dict_of_flags_selects_the_tiles_that_are_true(parameter):
    tileset = create_sheet(4, **{parameter: {0: False, 1: np.False_, 2: np.True_, 3: True}})
    assert tileset.properties == {2: {parameter: True}, 3: {parameter: True}}


@pytest.mark.parametrize("tiles", [{0: 0, 3: 1}, {0: "grass", 3: "wall"}])
def test_dict_of_other_values_is_refused_as_a_list(tiles):
    with pytest.raises(tl.TileLabError, match="blocked must be a list, or a dict of True and"):
        create_sheet(4, blocked=tiles)


def assign_all_animations(frames):
    tileset = create_sheet(4)
    tileset.animations = {0: frames}
    return tileset


def assign_one_animation(frames):
    tileset = create_sheet(4)
    tileset.animations[0] = frames
    return tileset


@pytest.mark.parametrize(
    "create_animated_tileset",
    [
        lambda frames: create_sheet(4, animations={0: frames}),
        assign_all_animations,
        assign_one_animation,
    ],
)
def test_durations_are_rounded_when_given_but_never_to_zero(create_animated_tileset):
    tileset = create_animated_tileset([(1, 1000 / 3), (2, 0)])
    assert tileset.animations[0] == [(1, 333), (2, 0)]
    with pytest.raises(tl.TileLabError, match=r"milliseconds.*got 0\.25.*write 250"):
        create_animated_tileset([(1, 0.25), (2, 0.25)])


def test_duration_appended_in_place_is_refused_on_saving(tmp_path):
    tileset = create_sheet(4, animations={0: [(1, 100)]})
    tileset.animations[0].append((2, 0.25))
    with pytest.raises(tl.TileLabError, match="write 250"):
        tl.save(tl.TileMap([[0]], tileset), tmp_path / "map.tmx")
    assert not (tmp_path / "map.tmx").exists()
