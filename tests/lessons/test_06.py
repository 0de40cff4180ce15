import numpy as np
import pytest
from scipy import ndimage

import tilelab as tl
from tests.support.lesson_cells import rerun_cell
from tests.support.lesson_runner import run_lesson


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("06")


@pytest.mark.parametrize("zoom", [1, 2, 3, 4])
def test_point_left_of_map_is_column_minus_one(lesson, zoom):
    live = lesson.get_cell_result("def show_picked_cell").set(zoom=zoom)
    live.screens[0].hover(75, 48 + 16 * zoom)
    assert live.note.endswith("yours: (-1, 1)   library: (-1, 1)")


def test_short_bounds_check_misses_40_cells(lesson):
    assert lesson.get_cell_result("def click_everywhere").note == "40 of 400 cells are grass"
    field = np.zeros((16, 25), int)
    for y, x in np.ndindex(18, 27):
        lesson.cycle(field, x - 1, y - 1)
    assert (field == 1).all()


def test_click_cycles_and_undo_save_load_work(lesson):
    live, tile_history = lesson.get_cell_result("def draw_board"), []
    for _ in range(9):
        lesson.board_screen.click(399, 255)
        tile_history.append(lesson.board[15, 24])
    assert tile_history == [1, 2, 3, 4, 5, 6, 7, 0, 1]
    live.push("save").push("undo").push("undo")
    assert lesson.board[15, 24] == 7
    assert "(24, 15) holds 1" in live.push("load").note


def test_fast_drag_skips_cells_without_line(lesson):
    def count_path_tiles(live):
        screen, path = live.screens[0], lesson.tiles.picture.pixels[:4, 64:80]
        screen.drag((8, 8), (392, 8))
        return sum(np.array_equal(part, path) for part in np.hsplit(screen.pixels()[:4], 25))

    assert count_path_tiles(lesson.get_cell_result("Each dot is one sample")) == 2
    assert count_path_tiles(lesson.get_cell_result("def draw_joined")) == 25


def test_patch_matches_connected_component(lesson):
    for y, x in np.ndindex(16, 25):
        labels, _ = ndimage.label(lesson.island == lesson.island[y, x])
        expected = {(column, row) for row, column in np.argwhere(labels == labels[y, x]).tolist()}
        assert lesson.patch(lesson.island, x, y) == expected


def test_island_has_diagonally_touching_regions(lesson):
    island = lesson.island
    assert any(
        island[y, x] == island[y + 1, x + 1] and (x + 1, y + 1) not in lesson.patch(island, x, y)
        for y, x in np.ndindex(15, 24)
    )


def test_both_editors_paint_and_save(lesson):
    first, second = (
        lesson.get_cell_result('"my_map.csv"'),
        lesson.get_cell_result('"my_garden.tmx"'),
    )
    for editor in (first, second):
        editor.palette.click(70, 10)
        editor.view.click(399, 159)
    assert tl.read_grid(first.save(), "csv")[9, 24] == 3
    assert [layer[24, 9] for layer in tl.load(second.save()).tile_layers] == [0, 3]
    rerun_cell(lesson, '"my_garden.tmx"')  # now that its file exists
    assert lesson.garden.layer("things")[24, 9] == 3


def test_line_example_matches_solution(lesson):
    assert lesson.cells_between((0, 0), (3, 1)) == [(0, 0), (1, 0), (2, 1), (3, 1)]


def test_four_connected_line_passes():
    def trace_library_line(start, end):
        return list(tl.line(tl.SquareGrid((10, 8), 16), start, end))

    def trace_with_corners(start, end):
        cells = trace_library_line(start, end)
        pairs = zip(cells, cells[1:], strict=False)
        return [start, *(cell for a, b in pairs for cell in ((b[0], a[1]), b))]

    assert tl.check("06.3", trace_library_line)
    assert tl.check("06.3", trace_with_corners)
