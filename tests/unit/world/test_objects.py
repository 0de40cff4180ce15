import copy
import pickle

import pytest

import tilelab as tl
from tests.support.factories import parse_plan
from tilelab.world.objects import CHANGE_LOG_LENGTH, MapObject


@pytest.fixture
def world():
    world = parse_plan("..... " * 5)
    world.add_object((1, 1), "door", blocked=True)
    return world


def test_polygon_cell_is_at_its_centre_and_can_be_assigned(world):
    polygon = MapObject(world, (8, 8), shape="polygon", points=[(0, 0), (64, 0), (32, 64)])
    assert polygon.cell == (2, 2)
    polygon.cell = (3, 1)
    assert (polygon.cell, polygon.position) == ((3, 1), (24, -8))


@pytest.mark.parametrize(
    ("name", "value"),
    [("cell", (9, 0)), ("position", (1, None)), ("shape", "star"), ("tile", -1), ("tile", 99)],
)
def test_invalid_assignment_raises(world, name, value):
    with pytest.raises(tl.TileLabError, match=name):
        setattr(world.objects[0], name, value)


def test_tile_assigned_to_a_point_is_shown_in_its_cell(world):
    door = world.objects[0]
    door.tile = 2
    assert (door.shape, door.size, door.cell) == ("tile", (16, 16), (1, 1))


def test_layer_logs_changed_objects_until_the_log_overflows(world):
    layer, door = world.layers[-1], world.objects[0]
    revision = layer._revision
    assert layer._get_changed_objects(revision) == set()
    door.properties["locked"] = True
    assert layer._revision != revision and layer._get_changed_objects(revision) == {door}
    for _ in range(CHANGE_LOG_LENGTH):
        door.rotation += 1
    assert layer._get_changed_objects(revision) is None


@pytest.mark.parametrize(
    "clone",
    [copy.deepcopy, lambda world: pickle.loads(pickle.dumps(world))],
    ids=["copy", "pickle"],
)
def test_cloned_map_tracks_its_own_objects(world, clone):
    assert world.is_blocked((1, 1))
    other = clone(world)
    assert other.is_blocked((1, 1))
    other.objects[0].properties["blocked"] = False
    world.objects[0].cell = (2, 2)
    assert (other.blocked().sum(), world.is_blocked((2, 2))) == (0, True)
