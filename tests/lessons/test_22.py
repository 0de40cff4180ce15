import os
import subprocess
import sys

import numpy as np
import pytest
from scipy import ndimage

import tilelab as tl
from tests.support.lesson_runner import run_lesson
from tilelab.course.figures import procedural
from tilelab.publish.export.source import read_notebook_cells
from tilelab.workspace.editions import NOTEBOOKS


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("22")


def count_regions(walls):
    return ndimage.label(~walls)[1]


def is_enclosed(walls):
    return walls[[0, -1]].all() and walls[:, [0, -1]].all()


def test_string_hash_differs_between_processes_and_the_random_value_does_not(lesson):
    script = "import random; print(hash('1:0:0'), random.Random('1:0:0').random())"
    outputs = [
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed}
        ).split()
        for seed in "12"
    ]
    assert outputs[0][0] != outputs[1][0]
    assert float(outputs[0][1]) == float(outputs[1][1]) == lesson.get_random_value(0, 0, 1)


def test_noise_passes_through_the_lattice_and_is_continuous_across_zero(lesson):
    for seed in range(200):
        noise = lesson.create_noise(seed)
        assert noise(-2, 3) == lesson.get_random_value(-2, 3, seed)
        assert abs(noise(-0.001, -0.4) - noise(0.001, -0.4)) < 1e-4


def test_four_octaves_sum_to_1_875_and_are_normalized(lesson):
    assert lesson.get_cell_result("0.5**octave") == 1.875
    assert lesson.sum_octaves(0.3, 0.7, lambda x, y: 1, 4, 0.5) == 1
    for seed in range(300):
        assert 0 <= lesson.sum_octaves(0.3, -1.7, lesson.create_noise(seed), 4, 0.5) < 1


@pytest.mark.slow
def test_every_island_has_land_and_a_border_of_sea(lesson):
    for seed in range(300):
        is_sea = lesson.generate_heights(seed, falloff=0.7) < 0.3
        assert is_enclosed(is_sea), seed
        assert (~is_sea).sum() > 50, seed


def test_in_place_update_differs_and_depends_on_the_loop_order(lesson):
    walls = lesson.scatter_walls(0)
    expected = lesson.step_automaton(walls)
    assert np.array_equal(expected, procedural.smooth_walls(walls, 1))
    assert np.array_equal(expected, lesson.step_automaton(walls[::-1])[::-1])
    in_place = procedural.step_in_place(walls)
    assert not np.array_equal(in_place, expected)
    assert not np.array_equal(in_place, procedural.step_in_place(walls[::-1])[::-1])


def test_about_four_caves_in_five_are_disconnected(lesson):
    starts = [lesson.scatter_walls(seed) for seed in range(200)]
    assert np.shape(starts) == (200, 40, 64)
    assert np.mean(starts) == pytest.approx(0.45, abs=0.005)
    expected = [count_regions(procedural.smooth_walls(walls, 4)) for walls in starts]
    assert 150 <= sum(count > 1 for count in expected) <= 170
    lesson.get_cell_result("Game(try_next_seed").tick(20)
    assert lesson.region_counts == expected[:20]


@pytest.mark.slow
def test_every_repaired_cave_is_one_large_enclosed_region(lesson):
    for seed in range(200):
        walls = lesson.generate_connected_cave(seed)
        assert count_regions(walls) == 1 and is_enclosed(walls), seed
        assert (~walls).sum() > 400, seed


def test_every_dungeon_is_one_enclosed_region(lesson):
    for seed in range(300):
        walls = lesson.generate_dungeon(seed)
        assert count_regions(walls) == 1 and is_enclosed(walls), seed
        assert (~walls).sum() > 150, seed


def test_the_stairs_lead_to_a_dungeon_and_a_new_seed_restarts(lesson):
    game = lesson.get_cell_result("create_descent")
    hero = game.screen.world.sprites[-1]
    stairs = tuple(np.argwhere(hero.world.layers[1].cells >= 48 + 15)[0][::-1].tolist())
    hero.path = tl.find_path(hero.world, hero.cell, stairs)
    game.tick(6 * len(hero.path))
    assert np.array_equal(game.screen.world.blocked(), lesson.generate_dungeon("3:2"))
    game.set(seed=4)
    assert np.array_equal(game.screen.world.blocked(), lesson.generate_connected_cave("4:1"))


def test_export_leaves_out_slow_demonstrations():
    cells = read_notebook_cells(NOTEBOOKS / "22_procedural_generation.ipynb")
    assert not any("tl.Live(draw_caves" in cell.source for cell in cells)
