"""Each public class has exactly the members that docs/reference.md lists, and guards them."""

import copy
import re

import pytest

import tilelab as tl
from tests.support.docs import DOCS_DIRECTORY
from tests.support.factories import create_tileset
from tilelab.world.layers import Layer


def read_documented_members():
    """Return the members in the reference's table, inherited ones included, by class name."""
    reference = (DOCS_DIRECTORY / "reference.md").read_text(encoding="utf-8")
    section = reference.split("## Members\n")[1].split("\n## ")[0]
    members = {}
    for name, base, own in re.findall(r"^\| `(\w+)` \| (?:`(\w+)` )?\| (.*?) \|", section, re.M):
        inherited = members[base] if base else set()
        members[name] = inherited | set(re.findall(r"`(\w+)`", own))
    return members


DOCUMENTED_MEMBERS = read_documented_members()


@pytest.fixture
def instances(tmp_path, monkeypatch):
    """One object of each class, by class name."""
    monkeypatch.chdir(tmp_path)
    tileset = create_tileset()
    world = tl.TileMap([[0, 0]], tileset)
    map_object = world.add_object((0, 0))
    objects = [
        tl.Surface(8, 8),
        tl.Screen(8, 8),
        tl.MapView(world),
        tl.Live(lambda screen: None, tl.Screen(8, 8)),
        tl.Game(lambda keys: None, tl.Screen(8, 8)).tick(),
        tl.Editor(world),
        tl.slider(0, 1),
        tl.Keys(),
        tileset.sheet,
        tileset,
        world,
        Layer(),
        *world.layers,
        tl.ImageLayer(),
        map_object,
        tl.WangSet("roads", "edge"),
        tl.WangColour("road"),
        tl.Fog(world),
        tl.Sprite(world, tileset, (0, 0)),
        tl.Walker(world, tileset, (0, 0)),
        tl.Body(world, tileset, (0, 0)),
    ]
    return {type(instance).__name__: instance for instance in objects}


@pytest.mark.parametrize("class_name", DOCUMENTED_MEMBERS)
def test_public_members_are_the_documented_ones(instances, class_name):
    actual = {name for name in dir(instances[class_name]) if not name.startswith("_")}
    assert actual == DOCUMENTED_MEMBERS[class_name]


def test_every_exported_class_is_in_the_table():
    described_elsewhere = (Exception, tl.Grid, tl.Shape, tl.Exercise)
    for name in tl.__all__:
        value = getattr(tl, name)
        if isinstance(value, type) and not issubclass(value, described_elsewhere):
            assert name in DOCUMENTED_MEMBERS


@pytest.mark.parametrize("class_name", DOCUMENTED_MEMBERS)
def test_each_member_is_suggested_for_its_misspelling(instances, class_name):
    instance = instances[class_name]
    for member in DOCUMENTED_MEMBERS[class_name]:
        name = member.upper()
        with pytest.raises(tl.TileLabError, match=f"{class_name} has no .*{name}.*'{member}'"):
            setattr(instance, name, 1)
        assert not hasattr(instance, name)


@pytest.mark.parametrize(
    ("class_name", "name", "expected"),
    [
        ("Walker", "postion", "position"),
        ("Walker", "faceing", "facing"),
        ("Walker", "step_tick", "step_ticks"),
        ("Sprite", "visable", "visible"),
        ("Sprite", "flipx", "flip_x"),
        ("Sprite", "tiel", "tile"),
        ("Body", "center", "centre"),
        ("Fog", "color", "colour"),
        ("MapView", "zom", "zoom"),
        ("Screen", "onclick", "on_click"),
        ("TileMap", "blockedby", "blocked_by"),
        ("TileLayer", "sroted", "sorted"),
    ],
)
def test_misspelt_attribute_raises(instances, class_name, name, expected):
    with pytest.raises(tl.TileLabError, match=f"Did you mean '{expected}'"):
        setattr(instances[class_name], name, 1)


OWN_ATTRIBUTES = """
    health hp cells speed speed_x speed_y dx dy vx vy z time timer title tiles flame wounds rounds
    positions targets paths locked paused player players score lives state gold key rest side
"""


@pytest.mark.parametrize("class_name", DOCUMENTED_MEMBERS)
def test_own_attributes_are_stored(instances, class_name):
    instance = instances[class_name]
    for name in set(OWN_ATTRIBUTES.split()) - DOCUMENTED_MEMBERS[class_name]:
        setattr(instance, name, 3)
        assert getattr(instance, name) == 3


def test_assigning_to_a_method_raises(instances):
    with pytest.raises(tl.TileLabError, match=r"on_click is a method.*on_click\(\.\.\.\)"):
        instances["Screen"].on_click = print


def test_name_that_the_class_defines_is_accepted(instances, monkeypatch):
    map_object = instances["MapObject"]
    with pytest.raises(tl.TileLabError, match=r"type\(obj\)\.point = None"):
        map_object.point = 3
    monkeypatch.setattr(type(map_object), "point", None, raising=False)
    map_object.point = 3
    assert copy.deepcopy(map_object).point == 3


def test_subclass_is_guarded_only_against_tilelab_members(instances):
    class Hero(tl.Walker):
        pace = 1
        speed_x = 0

        def jump(self):
            self.postion = 0, 0

    hero = Hero(instances["TileMap"], instances["Tileset"], (0, 0))
    hero.pace = hero.speed_y = 2
    assert (hero.pace, hero.speed_y) == (2, 2)
    with pytest.raises(tl.TileLabError, match="position"):
        hero.jump()
