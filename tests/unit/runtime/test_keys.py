import pytest

import tilelab as tl


@pytest.mark.parametrize(
    ("pressed_key", "names"),
    [
        ("w", ["w", "W", "KeyW"]),
        ("left", ["left", "Left", "ArrowLeft"]),
        ("space", [" ", "Space"]),
        ("1", ["1", "Digit1"]),
        ("shiftright", ["shift", "ShiftRight"]),
        ("comma", [","]),
    ],
)
def test_usual_spellings_name_the_same_key(pressed_key, names):
    keys = tl.Keys()
    assert not any(name in keys for name in names)
    keys.press(pressed_key)
    assert all(name in keys and keys.pressed(name) for name in names)
    keys._end_tick()
    assert all(name in keys and not keys.pressed(name) for name in names)


@pytest.mark.parametrize("name", ["jump", "escape", "", "wd", 5])
def test_name_that_can_never_be_held_raises(name):
    with pytest.raises(tl.TileLabError, match="is not a key"):
        tl.Keys().pressed(name)
