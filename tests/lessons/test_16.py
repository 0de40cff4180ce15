from dataclasses import replace

import numpy as np
import pytest

import tilelab as tl
from tests.support.lesson_runner import run_lesson
from tilelab.workspace.editions import list_lessons, read_notebook

# (dx on even rows, dx on odd rows, dy): the offset in pixels
FLAT_ISO_OFFSETS = {
    (-1, 0, -3): (-20, -33),
    (0, 1, -3): (20, -33),
    (0, 0, -2): (0, -22),
    (-1, 0, -1): (-20, -11),
    (0, 1, -1): (20, -11),
    (0, 0, 0): (0, 0),
    (-1, 0, 1): (-20, 11),
    (0, 1, 1): (20, 11),
}
TALL_ISO_OFFSETS = FLAT_ISO_OFFSETS | {
    (0, 0, 2): (0, 22),
    (-1, 0, 3): (-20, 33),
    (0, 1, 3): (20, 33),
}
HEX_OFFSETS = {
    (-1, 0, -1): (-20, -30),
    (0, 1, -1): (20, -30),
    (0, 0, 0): (0, 0),
    (-1, 0, 1): (-20, 30),
    (0, 1, 1): (20, 30),
}
ISO = tl.StaggeredIsoGrid((5, 13), (40, 22), padding=(0, 18, 0, 0))
HEX = tl.HexGrid((5, 13), 40, side=20, axis="y")


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("16")


@pytest.mark.parametrize("y", [6, 7])
@pytest.mark.parametrize(
    ("table", "step", "top", "grid", "sheet_name", "tile"),
    [
        (FLAT_ISO_OFFSETS, (20, 11), 18, ISO, "iso.png", 0),
        (TALL_ISO_OFFSETS, (20, 11), 0, ISO, "iso.png", 3),
        (HEX_OFFSETS, (20, 30), 0, HEX, "hex_pointy.png", 0),
    ],
    ids=["flat", "tall", "hexagons"],
)
def test_lesson_and_library_derive_same_tables(lesson, y, table, step, top, grid, sheet_name, tile):
    cells = [(2 + entry[y % 2], y + entry[2]) for entry in table]
    left, box_top = lesson.place((2, y), step)
    assert lesson.reaching((2, y), step, top) == cells
    positions = [lesson.place(cell, step) for cell in cells]
    assert [(x - left, y - box_top) for x, y in positions] == list(table.values())
    tiles = tl.Tileset(tl.load_picture(tl.asset(sheet_name)), 40)
    world = tl.TileMap(np.full((13, 5), tile), tiles, grid)
    assert tl.cells_reaching(world, (left, box_top, 40, 40)) == set(cells)


def test_lesson_table_is_the_classic_eight(lesson):
    assert list(FLAT_ISO_OFFSETS) == lesson.EIGHT


def test_single_blit_leaves_wrong_pixels(lesson):
    assert lesson.get_cell_result("def blit_one_cell").note == "Cell (2, 6): 914 wrong pixels"


def test_table_fails_only_behind_tall_tiles(lesson):
    live = lesson.get_cell_result("def repaint_from_table")
    for cell in lesson.field:
        live.screens[0].hover(*ISO.centre(cell))
        omitted = set(lesson.reaching(cell, (20, 11), 0)) - set(lesson.list_classic_cells(cell))
        has_tall_tile = any(lesson.field.get(other) == 3 for other in omitted)
        assert (live.note != f"Cell {cell}: 0 wrong pixels") == has_tall_tile


def test_only_derived_cells_survive_random_edits(lesson):
    live = lesson.get_cell_result('label="After 100 edits"')
    for seed in (1, 2, 20):
        assert live.set(seed=seed, method="your reaching").note == "0 wrong pixels"
        assert live.set(method="the table").note != "0 wrong pixels"


def test_full_redraw_matches_library(lesson):
    rows = [[lesson.field[x, y] for x in range(4)] for y in range(13)]
    library = tl.render(tl.TileMap(rows, lesson.tiles, replace(ISO, size=(4, 13))))
    assert np.array_equal(lesson.render_full(lesson.field), library)


def test_diagram_follows_controls(lesson):
    live = lesson.get_cell_result("def show_table")
    changes = [{}, {"top": 7}, {"top": 18}, {"odd_row": True}, {"hexagons": True}]
    assert len({live.set(**change).screens[0].pixels().tobytes() for change in changes}) == 5


def test_plots_show_counts_and_times(lesson):
    charts = lesson.blit_chart, lesson.time_chart
    blits, times = ([list(line.get_ydata()) for line in chart.lines] for chart in charts)
    assert blits == [[48, 192, 768, 3072], [11] * 4]
    assert times == [lesson.full_times, lesson.box_times]


def test_only_count_plot_is_stored():
    (path,) = (path for path in list_lessons() if path.name.startswith("16"))
    plots = [cell for cell in read_notebook(path).cells if "plot_costs" in cell.source]
    assert ["image/png" in cell.outputs[0].data for cell in plots] == [True, False]


def test_tall_cells_join_below_top_18_and_7(lesson):
    assert [len(lesson.reaching((2, 6), (20, 11), top)) for top in (18, 17, 7, 6)] == [8, 9, 9, 11]


def test_dirty_rectangle_covers_move(lesson):
    live = lesson.get_cell_result("moving_figure(")
    for dx, dy in [(-30, -20), (30, 20), (0, 0), (-7, 13)]:
        assert live.set(dx=dx, dy=dy).note.endswith("True")


def test_clipped_blit_matches_unclipped_inside_box(lesson):
    live = lesson.get_cell_result("def show_clipped")
    for x, y in [(-8, -29), (49, 49), (10, 10), (-8, 20)]:
        expected = tl.Surface(40, 40)
        expected.tile(lesson.tiles, 3, (x - 10, y - 10))
        actual = live.set(x=x, y=y).screens[0].pixels()
        assert np.array_equal(actual[10:50, 10:50], expected.present().pixels())


def test_editor_picture_matches_full_render(lesson):
    before = lesson.cached_picture.copy()
    for cell in [(0, 0), (8, 16), (4, 7), (4, 9), (4, 7)]:
        lesson.editor_screen.click(*lesson.park.grid.centre(cell))
        assert np.array_equal(lesson.cached_picture, tl.render(lesson.park))
    assert not np.array_equal(lesson.cached_picture, before)


def test_blit_count_stays_after_release_and_hover(lesson):
    lesson.editor_screen.click(*lesson.park.grid.centre((4, 7)))
    lesson.editor_screen.hover(10, 10)
    assert lesson.get_cell_result("def draw_editor").note.endswith("blits instead of 153")


def test_clip_with_width_and_height_swapped_is_rejected(lesson):
    def clipped(placement, source, box):
        source_x, source_y, height, width = source
        return lesson.clipped(placement, (source_x, source_y, width, height), box)

    assert "swapped" in tl.check("16.4", clipped).diagnosis
