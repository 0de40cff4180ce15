import numpy as np
import pytest

import tilelab as tl
from tests.support.factories import GRID_FACTORIES, create_sheet, create_tileset, parse_plan


@pytest.fixture
def sprite():
    return tl.Sprite(parse_plan("... ..."), create_sheet(4), (0, 0), animations={"spin": [1, 2, 3]})


@pytest.mark.parametrize("grid_name", GRID_FACTORIES)
def test_cell_and_position_stay_in_agreement(grid_name):
    grid = GRID_FACTORIES[grid_name]((6, 6))
    sprite = tl.Sprite(tl.TileMap(None, create_tileset(), grid), create_sheet(1), (0, 0))
    sprite.cell = np.array([5, 5])
    assert (sprite.cell, sprite.position) == ((5, 5), grid.cell_to_pixel((5, 5)))
    x, y = grid.cell_to_pixel((2, 3))
    sprite.position = (x + 1.5, y - 2)
    assert (sprite.cell, sprite.position) == ((2, 3), (x + 1.5, y - 2))


def test_animate_loops_or_holds_and_reports_completion(sprite):
    results = [(sprite.animate("spin", 2), sprite.tile) for _ in range(7)]
    assert [tile for _, tile in results] == [1, 1, 2, 2, 3, 3, 1]
    assert [is_complete for is_complete, _ in results] == [False] * 5 + [True] * 2
    sprite.animate("spin", 2, loop=False)
    assert sprite.tile == 3


def test_another_animation_starts_from_its_first_frame(sprite):
    sprite.animations["blink"] = [0, 3]
    for name in "spin", "spin", "blink":
        sprite.animate(name, 1)
    assert (sprite.animation, sprite.tile) == ("blink", 0)


def test_unknown_animation_error_lists_the_names(sprite):
    with pytest.raises(tl.TileLabError, match="spin"):
        sprite.animate("run")


def test_world_assignment_moves_the_sprite_to_that_map(sprite):
    old, new = sprite.world, parse_plan("..")
    sprite.world = new
    assert (old.sprites, new.sprites) == ([], [sprite])


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("cell", (3, 0)),
        ("position", (float("nan"), 0)),
        ("tile", 4),
        ("sheet", "hero.png"),
        ("visible", "no"),
        ("flip_x", None),
        ("animations", {"spin": []}),
        ("animations", {"spin": [4]}),
    ],
)
def test_invalid_assignment_raises(sprite, name, value):
    with pytest.raises(tl.TileLabError, match=name):
        setattr(sprite, name, value)


@pytest.mark.parametrize("sprite_class", [tl.Sprite, tl.Walker, tl.Body])
def test_x_and_y_are_the_coordinates_of_position(sprite_class):
    sprite = sprite_class(parse_plan("... ... ..."), create_sheet(4), (0, 0))
    sprite.x += 32
    assert (sprite.position, sprite.cell) == ((32, 0), (2, 0))
    sprite.y = 16.5
    assert (sprite.position, sprite.cell) == ((32, 16.5), (2, 1))
    sprite.position = 3, 4
    assert (sprite.x, sprite.y) == (3, 4)
    for name in "x", "y":
        with pytest.raises(tl.TileLabError, match=f"{name} must be a finite number"):
            setattr(sprite, name, (1, 2))


def test_assigning_x_cancels_a_walkers_step():
    walker = tl.Walker(parse_plan("... ..."), create_sheet(4), (0, 0))
    walker.update("down")
    walker.x = 32
    assert not walker.moving and walker.cell == (2, 0)


def test_dict_of_durations_is_refused_as_an_animation(sprite):
    with pytest.raises(tl.TileLabError, match=r"animations\['spin'\] must be a list"):
        sprite.animations = {"spin": {1: 100, 2: 300}}
