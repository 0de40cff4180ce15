from itertools import combinations, product

import numpy as np
import pytest

import tilelab as tl
from tests.support.lesson_runner import run_lesson

KEYPAD = {"7": (-1, 0), "3": (1, 0), "9": (0, -1), "1": (0, 1), "8": (-1, -1), "2": (1, 1)}
LETTERS = dict(zip("789123", "qweasd", strict=True))


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("12")


def create_walker(lesson, step_ticks):
    world = tl.TileMap(np.zeros((8, 8), int), lesson.tiles, lesson.grid)
    return tl.Walker(world, lesson.heroes, (3, 4), step_ticks)


def create_keys(*names):
    keys = tl.Keys()
    for name in names:
        keys.press(name)
    return keys


def test_default_hexagon_metrics_are_8_16_16(lesson):
    live = lesson.get_cell_result("hex.measures(")
    assert live.values == {"edge_width": 8, "edge_height": 16, "top_width": 16}
    assert lesson.grid.outline == [(0, 16), (8, 0), (24, 0), (32, 16), (24, 32), (8, 32)]
    assert "2 × 5 + 16 = 26" in live.set(edge_width=5).note


def test_diagrams_draw_at_slider_limits(lesson):
    for name in ("hex.measures(", "journeys(", "laid_by(", "one_row("):
        live, distinct_frames = lesson.get_cell_result(name), set()
        for edge_width, edge_height, top_width in product((0, 12), (10, 18), (8, 20)):
            live.set(edge_width=edge_width, edge_height=edge_height, top_width=top_width)
            live.screens[0].hover(0, 0)
            distinct_frames.add(live.screens[0].pixels().tobytes())
        assert len(distinct_frames) >= 7
        live.set(edge_width=8, edge_height=16, top_width=16)


def test_hover_shows_steps_along_each_axis(lesson):
    lesson.get_cell_result("journeys(").screens[0].hover(171, 143)
    note = lesson.get_cell_result("journeys(").note
    assert "3 × (24, 16)  = (72, 48)" in note and "4 × (-24, 16) = (-96, 64)" in note


def test_transform_and_origin_match_library(lesson):
    for x, y in product(range(8), repeat=2):
        dx, dy = lesson.offset_of((x, y), 24, 16)
        assert lesson.grid.cell_to_pixel((x, y)) == (dx + 24 * 7, dy)
    assert [lesson.grid.cell_to_pixel(c) for c in [(0, 0), (3, 4)]] == [(168, 0), (144, 112)]
    assert lesson.get_cell_result("laid_by(").set(zero=96).note.endswith("= 0")


def test_25_by_16_cells_need_968_by_656_pixels(lesson):
    assert lesson.map_size(25, 16) == tl.DiamondHexGrid((25, 16), 32).pixel_size == (968, 656)


def test_16_pixel_sprite_is_inset_8_pixels(lesson):
    assert tl.world_blits(create_walker(lesson, 1).world)[-1].box == (152, 120, 16, 16)


def test_opaque_corners_overdraw_earlier_hexagons(lesson):
    live = lesson.get_cell_result("def draw_patch")
    expected = live.screens[0].pixels()
    actual = live.set(transparent=False).screens[0].pixels()
    assert (expected != actual).any(axis=2)[expected[..., 3] > 0].sum() > 500


@pytest.mark.parametrize("digit", KEYPAD)
def test_key_steps_match_library(lesson, digit):
    dx, dy = KEYPAD[digit]
    for key in (f"numpad{digit}", LETTERS[digit]):
        walker = create_walker(lesson, 1)
        walker.update(create_keys(key).directions(lesson.grid))
        assert lesson.STEPS[key] == (dx, dy)
        assert walker.cell == (3 + dx, 4 + dy)


def test_several_keys_move_one_hexagon_per_tick(lesson):
    neighbours = lesson.grid.neighbours((3, 4))
    for keys in [*combinations("qweasd", 2), *combinations("qweasd", 3), "qweasd"]:
        walker = create_walker(lesson, 1)
        walker.update(create_keys(*keys).directions(lesson.grid))
        assert walker.cell in neighbours
        assert (
            lesson.walk((3, 4), [lesson.STEPS[key] for key in keys], lambda _: True) in neighbours
        )


def test_only_broken_walk_crosses_river(lesson):
    broken = lesson.get_cell_result("riverside(broken_walk")
    assert broken.tick(1, "s").note == broken.tick(1, "d").note == "On cell (2, 1)"
    assert broken.tick(1, "s d").note == "On cell (4, 2)"
    assert lesson.get_cell_result("riverside(walk").tick(1, "s d").note == "On cell (2, 1)"


def test_inside_matches_art_and_library(lesson):
    drawn = lesson.tiles.picture.pixels[:, :32, 3] > 0
    for x, y in product(range(32), repeat=2):
        picked = lesson.grid.pixel_to_cell((144 + x, 112 + y)) == (3, 4)
        assert lesson.inside((x, y), 8, 16, 16) == drawn[y, x] == picked


def test_picked_cell_changes_at_slanted_edge(lesson):
    live = lesson.get_cell_result("def show_picked_cell")
    for x, cell in [(53, (0, 1)), (54, (1, 1))]:
        live.screens[0].hover(x, 35)
        assert live.note == f"Yours: [{cell}]   pixel_to_cell: {cell}"


def test_water_cell_blocks_walker(lesson):
    game = lesson.get_cell_result("def update")
    lesson.island_view.click(*lesson.grid.centre((4, 4)))
    assert game.tick(12, "d").note == "On (3, 4)"
    lesson.island_view.click(*lesson.grid.centre((4, 4)))
    assert game.tick(12, "d").note == "On (4, 4)"


def test_rotation_cycles_the_six_steps_clockwise(lesson):
    steps = [lesson.STEPS[key] for key in "wedsaq"]
    assert [lesson.rotate_offset(step) for step in steps] == [*steps[1:], steps[0]]
    live = lesson.get_cell_result("def show_cone")
    notes = [live.set(rotations=count).note for count in range(7)]
    assert len(set(notes)) == 6 and notes[0] == notes[6]
