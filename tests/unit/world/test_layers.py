import numpy as np
import pytest

import tilelab as tl
from tests.support.factories import parse_plan


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("visible", "no"),
        ("opacity", 128),
        ("tint", 7),
        ("offset", (0.5, 0)),
        ("parallax", 0.5),
        ("blend_mode", "glow"),
        ("cells", np.zeros((3, 3), np.int32)),
        ("flips", 8),
    ],
)
def test_invalid_assignment_raises(name, value):
    with pytest.raises(tl.TileLabError, match=name):
        setattr(parse_plan(".. ..").layers[0], name, value)


@pytest.mark.parametrize("name", ["sorted", "foreground", "blocked", "one_way"])
def test_property_assigned_as_an_attribute_raises_with_the_remedy(name):
    with pytest.raises(tl.TileLabError, match=rf'properties\["{name}"\]'):
        setattr(parse_plan(".").layers[0], name, True)


def test_assigned_values_are_normalized_and_take_effect():
    world = parse_plan("..")
    layer = world.layers[0]
    layer.tint, layer.cells = "red", [[0, -1]]
    assert layer.cells.dtype == np.int32
    assert tl.render(world)[0, ::16].tolist() == [[200, 0, 0, 255], [0, 0, 0, 0]]


def test_style_is_hashable_and_reads_false_as_text():
    layer = parse_plan(".").add_layer(sorted="false", foreground="true")
    assert {layer._style: 1}[layer._style] == 1
    assert (layer._style.is_sorted, layer._style.is_foreground) == (False, True)
