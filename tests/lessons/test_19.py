from itertools import product

import pytest

import tilelab as tl
from tests.support.lesson_runner import run_lesson
from tilelab.course.figures import boards
from tilelab.publish.export.source import read_notebook_cells
from tilelab.workspace.editions import NOTEBOOKS

CELLS = list(product(range(17), range(11)))


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("19")


def test_manhattan_distance_fails_on_hexagons_only(lesson):
    live = lesson.get_cell_result("def show_formula_errors")
    wrong_counts = [live.set(grid=grid).note.split()[2] for grid in ("square", "iso", "hex")]
    assert wrong_counts == ["0", "0", "150"]
    neighbours = lesson.hexes.neighbours((8, 5))
    assert sorted(lesson.square_distance((8, 5), cell) for cell in neighbours) == [1, 1, 1, 1, 2, 2]


def test_axial_table_matches_library(lesson):
    row = [(0, 3), (1, 3), (2, 4), (3, 4), (4, 5), (5, 5)]
    assert [lesson.axial_of(cell) for cell in row] == [(q, 3) for q in range(6)]
    assert all(lesson.axial_of(cell) == lesson.hexes.to_axial(cell) for cell in CELLS)


def test_hex_distance_matches_library_from_odd_column(lesson):
    live = lesson.get_cell_result("def show_distances")
    live.screens[0].drag(*map(live.screens[0].world.grid.centre, [(8, 5), (3, 2)]))
    assert (live.screens[0].start, live.note) == ((3, 2), "Agrees with tl.distance: True")


def test_ring_of_radius_3_has_18_hexagons_or_12_squares(lesson):
    live = lesson.get_cell_result("def show_ring")
    assert live.set(grid="hex").note == "18 cells. tl.ring has 18."
    assert live.set(grid="square").note == "12 cells. tl.ring has 12."


@pytest.mark.parametrize(
    ("grid_name", "end"), list(product(boards.GRIDS, [(0, 0), (16, 3), (8, 10)]))
)
def test_line_between_stays_on_library_lines(lesson, grid_name, end):
    grid = boards.make_world(boards.MEADOW, grid_name).grid
    for start in CELLS:
        forward, backward = tl.line(grid, start, end), tl.line(grid, end, start)[::-1]
        steps = zip(lesson.line_between(grid, start, end), forward, backward, strict=True)
        assert all(cell in pair for cell, *pair in steps)


@pytest.mark.parametrize("grid_name", boards.GRIDS)
def test_two_lines_make_sight_symmetric(lesson, grid_name):
    world, viewer_cell = boards.make_world(boards.PILLARS, grid_name), (7, 5)
    assert any(
        lesson.clear_line(world, viewer_cell, c) != lesson.clear_line(world, c, viewer_cell)
        for c in CELLS
    )
    assert all(
        lesson.sees(world, viewer_cell, c) == tl.can_see(world, c, viewer_cell) for c in CELLS
    )

    lit, library_lit = (
        lesson.lit_cells(world, viewer_cell, 30),
        tl.field_of_view(world, viewer_cell, 30),
    )
    assert lit <= library_lit and all(map(world.is_blocked, library_lit - lit))
    assert "one line only" in tl.check("19.4", lesson.clear_line).diagnosis


def test_walking_reveals_fog_across_water(lesson):
    game, fog = lesson.get_cell_result("def update_hero"), lesson.fog
    before = fog.explored.copy()
    game.tick(8 * 6, "right")
    assert lesson.hero.cell == (18, 8)
    assert before < fog.explored
    assert (18, 5) in fog.visible and (12, 8) in fog.explored - fog.visible


def test_view_check_names_a_cell_and_allows_duplicates(lesson):
    assert tl.check("19.5", lambda *case: 2 * list(lesson.lit_cells(*case)))
    report = tl.check("19.5", lambda *case: lesson.lit_cells(*case) - {(1, 0)})
    assert report.details.startswith("(1, 0) should be lit")
    report = tl.check("19.5", lambda *case: lesson.lit_cells(*case) | {(7, 2)})
    assert report.details.startswith("(7, 2) should not be lit")


def test_sees_built_on_line_between_passes(lesson):
    def is_clear(world, a, b):
        return not any(map(world.is_blocked, lesson.line_between(world.grid, a, b)[1:-1]))

    assert tl.check("19.4", lambda world, a, b: is_clear(world, a, b) or is_clear(world, b, a))


def test_ring_as_difference_of_two_ranges_passes_and_draws(lesson, monkeypatch):
    def ring_round(grid, centre, radius):
        return set(tl.within(grid, centre, radius)) - set(tl.within(grid, centre, radius - 1))

    assert tl.check("19.3", ring_round)
    monkeypatch.setattr(lesson, "ring_round", ring_round)
    live = lesson.get_cell_result("def show_ring")
    assert live.set(grid="hex", radius=live.controls["radius"].min).note.startswith("6 cells")


def test_three_metrics_give_diamond_square_and_circle(lesson):
    offsets = list(product(range(-4, 5), repeat=2))
    counts = [
        sum(metric(abs(dx), abs(dy)) <= 4 for dx, dy in offsets)
        for metric in lesson.METRICS.values()
    ]
    assert counts == [41, 81, 49]


def test_cube_delta_read_out_shows_the_walk_length(lesson):
    assert lesson.get_cube_delta((2, 2), (5, 0)) == (3, -2, -1)
    note = lesson.get_cell_result("def show_cube_delta").note
    assert note == "dq = 5   dr = -3   ds = -2   The walk takes 5 steps."


def test_export_leaves_out_slow_demonstrations():
    cells = read_notebook_cells(NOTEBOOKS / "19_distance_and_sight.ipynb")
    assert not any("tl.Live(" in cell.source for cell in cells)
