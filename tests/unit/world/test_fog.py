import pytest

import tilelab as tl
from tests.support.factories import create_sheet, parse_plan


@pytest.fixture
def fog():
    fog = tl.Fog(parse_plan("...."))
    fog.reveal([(0, 0), (1, 0)])
    fog.reveal([(1, 0), (2, 0)])
    return fog


def test_reveal_keeps_earlier_cells_explored(fog):
    assert (fog.visible, fog.explored) == ({(1, 0), (2, 0)}, {(0, 0), (1, 0), (2, 0)})
    assert [fog._state_colours[state].alpha for state in fog._states[0]] == [150, 0, 0, 255]


def test_assignments_take_effect(fog):
    fog.explored = [(3, 0)]
    assert fog._states.tolist() == [[0, 2, 2, 1]]
    fog.visible |= {(0, 0)}
    assert fog._states.tolist() == [[2, 2, 2, 1]] and len(fog.explored) == 4


def test_sprites_are_hidden_except_on_visible_cells(fog):
    sprites = [tl.Sprite(fog.world, create_sheet(1), (x, 0)) for x in range(4)]
    assert [fog._hides(sprite) for sprite in sprites] == [True, False, False, True]


def test_second_fog_replaces_the_first(fog):
    world = fog.world
    tl.Fog(world).reveal([(x, 0) for x in range(4)])
    assert (tl.render(world) == tl.render(parse_plan("...."))).all()


def test_fog_is_not_saved(fog, tmp_path):
    tl.save(fog.world, tmp_path / "map.tmx")
    loaded = tl.load(tmp_path / "map.tmx")
    assert (len(loaded.layers), len(loaded.tilesets), loaded.fog) == (1, 1, None)


def test_invalid_cell_raises_and_changes_nothing(fog):
    with pytest.raises(tl.TileLabError, match="off the map"):
        fog.reveal([(3, 0), (-1, 0)])
    assert fog._states.tolist() == [[1, 2, 2, 0]]


def test_fog_of_another_map_is_refused(fog):
    with pytest.raises(tl.TileLabError, match="belongs to another map"):
        parse_plan("..").fog = fog


def test_reveal_takes_a_dict_of_flags_or_of_costs():
    world = parse_plan("...")
    fog = tl.Fog(world)
    fog.reveal({(0, 0): False, (1, 0): True})
    assert fog.visible == {(1, 0)}
    fog.reveal(tl.reachable(world, (0, 0), 1))
    assert fog.visible == {(0, 0), (1, 0)}
