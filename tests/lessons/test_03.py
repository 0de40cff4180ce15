import numpy as np
import pytest

import tilelab as tl
from tests.support.lesson_runner import run_lesson


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("03")


def get_drawn_tiles(screen):
    return {(blit.x // 16, blit.y // 16): blit.left // 16 for blit in screen.frame.blits}


def test_400_blits_fill_400_by_256_pixels(lesson):
    assert len(lesson.field_screen.frame.blits) == 400
    assert lesson.field_screen.size == lesson.grid.pixel_size == (400, 256)
    assert lesson.field_screen.pixels()[..., 3].all()


def test_cell_3_4_has_destination_48_64(lesson):
    assert lesson.placement_of((3, 4), (16, 16), (0, 0)) == (48, 64)
    assert lesson.grid.cell_to_pixel((3, 4)) == (48, 64)
    assert [b.placement for b in lesson.patch_screen.frame.blits if b.left] == [(48, 64)]


def test_either_loop_order_visits_every_cell(lesson):
    live = lesson.get_cell_result("def show_order")
    assert live.set(blits=6, order=lesson.y_outside).note.endswith("x = 5, y = 0")
    assert live.set(order=lesson.x_outside).note.endswith("x = 1, y = 1")
    assert sorted(lesson.y_outside) == lesson.x_outside


@pytest.mark.parametrize(
    ("pointer", "cell"),
    [((70, 78), (3, 4)), ((69, 77), (2, 3)), ((0, 0), (0, 0)), ((183, 127), (9, 6))],
)
def test_hover_shows_map_and_pixel_coordinates(lesson, pointer, cell):
    live = lesson.get_cell_result("def show_coordinates")
    live.screens[0].hover(*pointer)
    assert live.note.startswith(f"cell {cell}")
    assert live.note.endswith(str(lesson.grid.cell_to_pixel(cell)))


def test_garden_origin_follows_pointer(lesson):
    lesson.get_cell_result("def draw_garden").set(width=24, height=16).screens[0].hover(10, 5)
    assert lesson.garden_screen.frame.blits[1 * 5 + 2].placement == (58, 21)


def test_broken_pond_is_diagnosed(lesson):
    assert "Both bugs" in tl.check("03.2", lesson.broken_pond).diagnosis


def test_yard_has_four_walls(lesson):
    lesson.get_cell_result("def draw_yard").set(columns=4, rows=3)
    tiles = get_drawn_tiles(lesson.yard_screen)
    assert len(tiles) == 12
    assert {cell for cell, tile in tiles.items() if tile != lesson.BLOCK} == {(1, 1), (2, 1)}


def test_off_by_one_wall_names_wrong_cell():
    report = tl.check("03.3", lambda x, y, w, h: 3 if x in (0, w) or y in (0, h) else 0)
    assert "cell (5, 1) yours gives GRASS (0), not BLOCK (3)" in report.details
    assert "columns - 1" in report.diagnosis


def test_island_has_grass_beach_and_sea(lesson):
    lesson.get_cell_result("def draw_sea").set(radius=5)
    assert [get_drawn_tiles(lesson.sea_screen)[x, 8] for x in range(12, 19)] == [
        0,
        0,
        0,
        0,
        1,
        1,
        6,
    ]


def test_vectorized_island_passes():
    def choose_island_tile(x, y, radius):
        return [0, 1, 6][np.searchsorted([radius - 2, radius], np.hypot(x - 12, y - 8))]

    assert tl.check("03.4", choose_island_tile)
