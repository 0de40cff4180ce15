import matplotlib.pyplot as plt
import numpy as np
import pytest

import tilelab as tl
from tests.support.lesson_cells import rerun_cell
from tests.support.lesson_runner import run_lesson
from tilelab.course.figures import map_plot


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("04")


VALUES = [
    (3, 4, 1, 103),
    (5, 7, 1, 180),
    (5, 11, 2, 280),
    (16, 4, 2, 116),
    (21, 3, 3, 96),
    (22, 8, 4, 222),
]


@pytest.mark.parametrize(("x", "y", "tile", "index"), VALUES)
def test_cell_has_expected_tile_and_flat_index(lesson, x, y, tile, index):
    assert lesson.tile_at(lesson.cells, x, y) == lesson.world[x, y] == tile
    assert lesson.flat_index(x, y, 25) == np.ravel_multi_index((y, x), lesson.cells.shape) == index
    assert lesson.flat_cells[index] == lesson.world.cells.flat[index] == tile


@pytest.mark.parametrize(("x", "y", "tile"), [value[:3] for value in VALUES] + [(24, 15, 0)])
def test_hover_traces_cell_to_source(lesson, x, y, tile):
    live = lesson.get_cell_result("1. Point at a cell")
    live.screens[0].hover(16 * x + 15, 16 * y + 15)
    assert live.note.endswith(f"cells[{y}, {x}] = {tile} → source ({16 * tile}, 0, 16, 16)")


def test_source_in_matches_tileset(lesson):
    assert all(lesson.source_in(n, 8) == lesson.tileset.source(n) for n in range(32))
    lesson.get_cell_result("def show_source").set(tile=15)
    assert np.array_equal(
        lesson.sheet_screen.pixels()[24:40, 144:160], lesson.terrain.pixels[16:32, 112:]
    )


def test_step_down_adds_stride_to_flat_index(lesson):
    live = lesson.get_cell_result("def show_flat_index")
    for y, index in [(0, 5), (16, 11), (63, 23)]:
        live.screens[0].hover(95, y)
        assert live.note.endswith(f"= {index}")


@pytest.mark.parametrize(("x", "y"), [(-1, 4), (3, -1)])
def test_negative_index_wraps_only_in_numpy(lesson, x, y):
    assert lesson.broken_tile_at(lesson.cells, x, y) == lesson.cells[y % 16, x % 25]
    assert lesson.tile_at(lesson.cells, x, y) == -1
    with pytest.raises(tl.TileLabError, match="off the map"):
        lesson.world[x, y]


def test_wrapped_cells_show_only_without_bounds_check(lesson):
    def get_drawn_sides(screen):
        alpha = screen.pixels()[..., 3]
        return [bool(a) for a in (alpha[64, 0], alpha[0, 64], alpha[64, -1], alpha[-1, 64])]

    assert get_drawn_sides(lesson.border_screen) == [True, True, False, False]
    assert get_drawn_sides(lesson.get_cell_result("Your tile_at").screens[0]) == [False] * 4
    assert "ghosts" in tl.check("04.3", lesson.broken_tile_at).diagnosis


def test_vectorized_loop_and_library_render_alike(lesson):
    assert np.array_equal(lesson.vectorized_picture, lesson.picture)
    assert np.array_equal(lesson.vectorized_picture, tl.render(lesson.world))


def test_swap_leaves_original_unchanged(lesson):
    live = lesson.get_cell_result("def show_weather")
    original_pixels = live.screens[0].pixels()
    for swaps in list(lesson.weathers.values())[1:]:
        assert not np.array_equal(live.set(weather=swaps).screens[0].pixels(), original_pixels)
    assert np.array_equal(live.set(weather={}).screens[0].pixels(), original_pixels)


def test_plot_shows_every_tile_id(lesson, monkeypatch):
    figures = []
    monkeypatch.setattr(map_plot, "show_plot", lambda figure, alt: figures.append(figure))
    map_plot.array_beside_picture(lesson.cells, lesson.picture)
    array_axes, image_axes = figures[0].axes
    plt.close(figures[0])
    cell_labels = {text.get_position(): int(text.get_text()) for text in array_axes.texts}
    assert cell_labels == {(x, y): tile for (y, x), tile in np.ndenumerate(lesson.cells)}
    assert np.array_equal(array_axes.images[0].get_array(), lesson.cells)
    assert np.array_equal(image_axes.images[0].get_array(), lesson.picture)


def test_reshape_needs_swapped_axes(lesson):
    live = lesson.get_cell_result("def draw_reshaped")
    assert not np.array_equal(live.screens[0].pixels(), lesson.picture)
    assert np.array_equal(live.set(swap_axes=True).screens[0].pixels(), lesson.picture)


def test_missing_and_off_by_one_bounds_get_different_diagnoses():
    def check_lower_bounds_only(cells, x, y):
        return -1 if x < 0 or y < 0 else cells[y, x]

    def check_with_off_by_one(cells, x, y):
        rows, columns = cells.shape
        return -1 if x > columns or y > rows else check_lower_bounds_only(cells, x, y)

    assert "right and the bottom" in tl.check("04.3", check_lower_bounds_only).diagnosis
    assert "Off by one" in tl.check("04.3", check_with_off_by_one).diagnosis


def test_list_of_rows_passes_swap_check():
    def swap_tiles(cells, swaps):
        return [[swaps.get(tile, tile) for tile in row] for row in cells]

    assert tl.check("04.4", swap_tiles)


def test_linked_views_follow_an_edited_map():
    lesson = run_lesson("04")
    lesson.cells[4, 3] = 6
    live = rerun_cell(lesson, "1. Point at a cell")
    assert "cells[4, 3] = 6" in live.note
    assert np.array_equal(live.screens[0].pixels()[66:78, 50:62], lesson.sheet.pixels[2:14, 98:110])


def test_pond_views_follow_a_resized_pond():
    lesson = run_lesson("04")
    lesson.pond = [[*row, 2] for row in [*lesson.pond, [0] * 6]]
    assert rerun_cell(lesson, 'label="The pond"').size == (112, 80)
    live = rerun_cell(lesson, "def show_flat_index")
    live.screens[0].hover(111, 79)
    assert live.note == "flat_index(6, 4, 7) = 34"
    assert live.screens[1].width == 35 * 16
    assert rerun_cell(lesson, "def draw_with_border").size == (176, 144)
