from itertools import permutations, product

import numpy as np
import pytest

import tilelab as tl
from tests.support.lesson_cells import rerun_cell
from tests.support.lesson_runner import run_lesson


@pytest.fixture
def lesson():
    return run_lesson("07")


def find_sprite_cells(screen, lesson):
    """Return the cells on which every opaque pixel of the hero is visible."""
    hero, pixels = lesson.hero.pixels, screen.pixels()
    solid = hero[..., 3] > 0
    cells = product(range(screen.width // 16), range(screen.height // 16))
    return [
        (x, y)
        for x, y in cells
        if np.array_equal(pixels[y * 16 :, x * 16 :][:16, :16][solid], hero[solid])
    ]


def test_sprite_is_blitted_once_after_tiles(lesson):
    *tiles, last = lesson.jetty_screen.frame.blits
    assert (last.picture, last.placement) == (lesson.on_white, (16, 16))
    assert lesson.on_white not in {blit.picture for blit in tiles}
    *tiles, last = tl.world_blits(lesson.walker_yard)
    assert (last.picture, last.placement) == (lesson.hero_sheet.picture, (16, 16))
    assert len(tiles) == lesson.yard.cells.size


def test_colour_key_matches_library_and_alpha_channel(lesson):
    keyed = lesson.see_through(lesson.on_white.pixels, (255, 255, 255))
    assert np.array_equal(keyed, lesson.hero.pixels)
    assert np.array_equal(keyed[..., 3], lesson.hero_sheet.picture.pixels[:16, :16, 3])


def test_picked_colour_becomes_transparent(lesson):
    picker, scene = lesson.get_cell_result("def pick_key").screens
    assert find_sprite_cells(scene, lesson) == [(1, 1)]
    picker.hover(7, 2)
    assert find_sprite_cells(scene, lesson) == []


def test_sprite_inside_tile_loop_is_overdrawn(lesson):
    inside, after = lesson.get_cell_result("def compare_draw_orders").set(offset=16).screens
    assert (find_sprite_cells(inside, lesson), find_sprite_cells(after, lesson)) == ([], [(2, 0)])


def test_update_runs_before_draw(lesson):
    assert find_sprite_cells(
        lesson.get_cell_result("def draw_free_hero").tick(1, "right").screen, lesson
    ) == [(2, 1)]


def test_tap_between_ticks_counts_only_with_fixed_rule(lesson):
    assert lesson.get_cell_result("def show_tap(").set(press=150, length=70).note.endswith(": 0")
    fixed = lesson.get_cell_result("def show_taps")
    assert all(fixed.set(press=p, length=10).note.endswith(": 1") for p in range(0, 301, 10))


def test_tap_rule_matches_library(lesson):
    for held, key_states in product([set(), {"up"}], [[], [1], [0], [1, 0], [0, 1], [0, 1, 0]]):
        if key_states and bool(key_states[0]) == bool(held):
            continue  # a key cannot go down twice
        keys = tl.Keys()
        keys.held = list(held)
        for is_down in key_states:
            (keys.press if is_down else keys.release)("up")
        assert lesson.keys_that_count(
            held, [("up", bool(is_pressed)) for is_pressed in key_states]
        ) == set(keys)


def test_collision_map_matches_library_except_secret_door(lesson):
    cells = list(product(range(-1, 26), range(-1, 17)))
    differing_cells = [
        c for c in cells if lesson.can_enter(lesson.blocked, c) == lesson.world.is_blocked(c)
    ]
    assert differing_cells == [(12, 5)]
    assert set(lesson.island[lesson.blocked].tolist()) == {3, 6}


def test_scout_stops_at_water_and_passes_secret_door(lesson):
    game = lesson.get_cell_result("def draw_scout").tick(9, "right")
    assert find_sprite_cells(game.screen, lesson) == [(7, 1)]
    lesson.scout.cell = (12, 4)
    assert find_sprite_cells(game.tick(9, "down").screen, lesson) == [(12, 8)]


def test_per_axis_movement_prevents_corner_cutting(lesson):
    assert lesson.yard[2, 1] == lesson.yard[1, 2] == 3
    for cell, expected in [("_game(both_at_once)", (2, 2)), ("_game(slide)", (1, 1))]:
        assert find_sprite_cells(
            lesson.get_cell_result(cell).tick(1, "right down").screen, lesson
        ) == [expected]
    lesson.get_cell_result("def update_both").tick(3, "right down")
    assert lesson.your_hero.cell == lesson.walker.cell == (1, 1)


def test_per_axis_movement_slides_along_wall(lesson):
    assert lesson.both_at_once((3, 3), 1, 1, lesson.yard.is_blocked) == (3, 3)
    assert lesson.slide((3, 3), 1, 1, lesson.yard.is_blocked) == (4, 3)


def test_four_way_matches_walker(lesson):
    pairs = permutations(lesson.yard.grid.directions, 2)
    for (y, x), directions in product(np.argwhere(~lesson.yard.blocked()).tolist(), pairs):
        lesson.walker.place((x, y))
        lesson.walker.update(directions)
        assert lesson.walker.cell == lesson.four_way((x, y), directions, lesson.yard.is_blocked)


def test_every_gem_is_reachable(lesson):
    game = lesson.get_cell_result("def collect_gems")
    route = "right 2 down 2 right 1 down 8 up 4 right 3 down 1 right 5 up 2 down 2 right 3 up 5"
    route += " right 2 down 5 right 4 down 3 left 2 right 3 down 3 right 2 down 1"
    words = route.split()
    for direction, steps in zip(words[::2], words[1::2], strict=True):
        game.tick(8 * int(steps), direction)
    assert (lesson.gems, lesson.world.sprites) == ({}, [lesson.player])


def test_rerunning_comparison_cell_leaves_one_walker(lesson):
    first = lesson.get_cell_result("def update_both").tick(2, "left")
    second = rerun_cell(lesson, "def update_both")
    assert second is not first
    assert second.screens[1].world.sprites == [lesson.walker]
    assert (1, 1) not in find_sprite_cells(second.tick(1, "up").screens[1], lesson)
