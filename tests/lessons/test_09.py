import random

import numpy as np
import pytest

import tilelab as tl
from tests.support.lesson_runner import run_lesson
from tilelab.course.figures import forests


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("09")


def test_seed_determines_tiles(lesson):
    first, repeated, other = (lesson.generate_tiles(random.Random(seed)) for seed in (1, 1, 2))
    assert first.shape == (24, 40) and set(first.flat) == set(range(7))
    assert np.array_equal(first, repeated) and not np.array_equal(first, other)


def test_walk_starts_at_20_12_with_360_steps(lesson):
    live = lesson.get_cell_result("def show_path")
    assert live.note.startswith("360 steps") and live.note.endswith("True")
    assert live.set(steps=0).note.startswith("0 steps, 1 cells")
    assert lesson.make_forest(0, 0)[12, 20] == 7


def test_path_is_connected(lesson):
    for seed in range(60):
        cells = lesson.make_forest(seed, 360)
        assert np.array_equal(cells, forests.grow(seed))
        dirt = {(x, y) for y, x in np.argwhere(cells == 7).tolist()}
        assert forests.reachable(np.where(cells == 7, 7, 4), (20, 12)) == dirt


def test_walk_is_clamped_to_map(lesson):
    assert lesson.wander((20, 12), [(-1, 0)] * 30 + [(0, 1)] * 30, (40, 24))[-1] == (0, 23)


def test_fixed_spawn_is_isolated_in_one_world_of_eight(lesson):
    assert round(400 / lesson.isolated_count) == 8
    live = lesson.get_cell_result("def show_reach")
    assert live.note.endswith("False") and live.set(spawn=(20, 12)).note.endswith("True")


def test_tiles_4_to_6_block(lesson):
    assert np.array_equal(lesson.forest_world(5).blocked(), np.isin(forests.grow(5), [4, 5, 6]))


def test_stale_collision_map_blocks_cleared_cell(lesson):
    broken = lesson.get_cell_result("gap_game(broken_clearing)").tick(60, "down")
    assert broken.note == "cell (4, 1)   the gap: tile 7, blocked True"
    assert (
        lesson.get_cell_result("gap_game(clearing)").tick(60, "down").note.startswith("cell (4, 3)")
    )


def test_library_collision_follows_edits(lesson):
    world = tl.TileMap([[0, 6]], lesson.forest, tl.SquareGrid((2, 1), 24))
    walker = tl.Walker(world, lesson.hero_sheet, (0, 0), step_ticks=1)
    walker.update(["right"])
    assert walker.cell == (0, 0) and world.blocked().any()
    world[1, 0] = 7
    walker.update(["right"])
    assert walker.cell == (1, 0) and not world.blocked().any()


def test_tall_tile_is_offset_48_pixels_once(lesson):
    assert lesson.stand_on((2, 4), 72) == (48, 96 - 48)
    expected = tl.Surface(120, 120)
    for (y, x), tile in np.ndenumerate(lesson.GLADE):
        expected.tile(lesson.forest, tile, lesson.stand_on((x, y), 72))
    world = tl.TileMap(lesson.GLADE, lesson.forest, tl.SquareGrid((5, 5), 24))
    assert np.array_equal(expected.present().pixels(), tl.render(world))


def test_sprite_drawn_with_its_cell_is_overdrawn_in_mid_step(lesson):
    live = lesson.get_cell_result("def compare_draw_orders")
    for y, expected_equal in [(0, True), (12, False), (24, True)]:
        last, with_cell = live.set(y=y).screens
        assert np.array_equal(last.pixels(), with_cell.pixels()) == expected_equal


def test_library_matches_two_pass_y_sort(lesson):
    cells = np.array(lesson.GLADE)
    is_prop = np.isin(cells, [4, 5, 6])
    ground = np.where(is_prop, 0, cells)
    world = tl.TileMap(ground, lesson.forest, tl.SquareGrid((5, 5), 24))
    world.add_layer(np.where(is_prop, cells, -1), tileset=lesson.props, sorted=True)
    walker = tl.Walker(world, lesson.hero_sheet, (2, 0), step_ticks=4)

    def extract_tile(sheet, tile):
        return tl.Picture(sheet.picture.part(sheet.source(tile)))

    trees = [
        (extract_tile(lesson.props, cells[y, x]), *lesson.stand_on((x, y), 72))
        for y, x in np.argwhere(is_prop)
    ]
    for direction in np.repeat(["down", "down", "down", "left", "down"], 4).tolist():
        walker.update([direction])
        expected = tl.Surface(120, 120)
        for (y, x), tile in np.ndenumerate(ground):
            expected.tile(lesson.forest, tile, lesson.stand_on((x, y), 72))
        hero = (extract_tile(lesson.hero_sheet, walker.tile), *walker.position)
        for image, x, y in lesson.back_to_front([*trees, hero]):
            expected.blit(image, (x, y))
        assert np.array_equal(expected.present().pixels(), tl.render(world))
    assert walker.cell == (1, 4)


def test_y_sort_follows_pointer(lesson):
    screen = lesson.get_cell_result("def draw_two_passes").screens[0]
    for pointer_y, front in [(95, lesson.trees[2][0]), (97, lesson.hero_picture)]:
        screen.hover(108, pointer_y)
        both = (lesson.trees[2][0], lesson.hero_picture)
        assert [b.picture for b in screen.frame.blits if b.picture in both][-1] is front


def test_spawn_is_connected_to_path_for_any_pointer(lesson):
    live = lesson.get_cell_result("def show_spawn")
    for seed, pointer in enumerate([(0, 0), (319, 191), (160, 96)]):
        live.set(seed=seed).screens[0].hover(*pointer)
        cells = forests.grow(seed)
        spawn = lesson.find_spawn(cells, (pointer[0] // 8, pointer[1] // 8))
        assert live.note.endswith(f"spawn {spawn}")
        assert (20, 12) in forests.reachable(cells, spawn)
