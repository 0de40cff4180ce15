"""Each public class has exactly the members that docs/reference.md lists."""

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
