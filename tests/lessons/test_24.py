import contextlib
import random
from itertools import product

import numpy as np
import pytest

from tests.support.lesson_runner import run_lesson
from tilelab.course.figures import endless


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("24")


def start_game(lesson):
    return lesson.run_cell(lesson._runs[-1].source)


def generate_chunks(lesson, name, keys):
    rng = random.Random(0)
    return {key: lesson.GENERATORS[name](key, rng) for key in keys}


def test_cell_minus_1_minus_17_is_15_15_of_chunk_minus_1_minus_2(lesson):
    assert lesson.split_cell((-1, -17)) == ((-1, -2), (15, 15))


def test_a_viewport_of_320_by_180_touches_at_most_6_chunks(lesson):
    cameras = list(product(range(-256, 0), (-256, -180, -179, -1)))
    for view in (320, 180), (336, 212):
        assert max(len(lesson.get_visible_chunks(camera, view)) for camera in cameras) == 6


def test_at_factor_one_half_a_camera_at_100_shifts_a_layer_by_50(lesson):
    assert lesson.get_layer_positions(100, 0.5, 320, 320) == [-50, 270]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("next random seed", {"order", "seam"}),
        ("seed + x + y", {"diagonal", "seam"}),
        ("a seed for each chunk", {"seam"}),
        ("world coordinates", set()),
    ],
)
def test_each_generator_has_the_stated_faults(lesson, name, expected):
    keys = [(0, 0), (1, 0), (0, 1)]
    chunks, reverse = (generate_chunks(lesson, name, order) for order in (keys, keys[::-1]))
    faults = {
        "order": not np.array_equal(chunks[0, 0], reverse[0, 0]),
        "diagonal": np.array_equal(chunks[1, 0], chunks[0, 1]),
        "seam": not np.array_equal(chunks[0, 0][:, 16], chunks[1, 0][:, 0]),
    }
    assert {fault for fault, is_present in faults.items() if is_present} == expected


def test_autotiling_without_the_extra_corners_differs_only_in_the_last_column(lesson):
    live = lesson.get_cell_result("Live(draw_seam")
    without = live.screens[0].pixels()
    differs = (live.set(extra_corners=True).screens[0].pixels() != without).any(axis=(0, 2))
    assert set(np.flatnonzero(differs) // 16) == {9}


def test_hovering_evicts_the_least_recently_used_chunk(lesson):
    live = lesson.get_cell_result("Live(draw_cache").set(capacity=4)
    live.screens[0].hover(170, 70)  # chunk (1, -1), the oldest
    live.screens[0].hover(10, 10)
    assert list(lesson.atlas_cache) == [(-1, -1), (-1, -2), (1, -1), (-2, -2)]


def test_an_edit_in_the_cache_is_lost_and_a_difference_is_kept(lesson):
    assert lesson.generate_chunk((0, 0), lesson.SEED)[5, 3] != 0
    assert lesson.load_terrain((0, 0), {(3, 5): 0})[5, 3] == 0


def test_an_edit_on_a_corner_of_four_chunks_reaches_all_four(lesson):
    keys = product(range(-2, 2), repeat=2)
    edited = {key for key in keys if (lesson.load_terrain(key, {(0, 0): 9}) == 9).any()}
    assert edited == endless.list_chunks_with_corner((0, 0)) == set(product((-1, 0), repeat=2))


def test_edit_persists_after_eviction_and_restart(lesson):
    game = start_game(lesson).set(capacity=6)
    original_pixels = game.screen.pixels()
    edited_pixels = game.tick(1, "x").screen.pixels()
    assert not np.array_equal(edited_pixels, original_pixels)
    for _ in range(4):
        game.tick(150, "left")
    assert (0, 0) not in lesson.chunk_cache and len(lesson.chunk_cache) <= 6
    game.tick(600, "right").tick(1, "up").tick(1, "down").tick(1)
    assert np.array_equal(game.screen.pixels(), edited_pixels)

    with contextlib.chdir(lesson._directory):
        assert game.push("save").note.startswith("Saved")
    assert np.array_equal(start_game(lesson).screen.pixels(), edited_pixels)
    (saved_path,) = lesson._directory.iterdir()
    assert saved_path.stat().st_size < 100
    saved_path.unlink()
