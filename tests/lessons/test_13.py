import re
from itertools import product

import numpy as np
import pytest

import tilelab as tl
from tests.support.lesson_runner import run_lesson
from tilelab.course.figures import hexagons, staggered_hex

TILED_VALUES = [
    ((32, 32), 16, (128, 144), (72, 80)),
    ((32, 28), 16, (128, 126), (72, 70)),
    ((14, 12), 6, (54, 54), (30, 30)),
    ((60, 30), 20, (220, 135), (120, 75)),
]
CELLS = [(x, y) for y in range(4) for x in range(5)]
STAGGER_VARIANTS = list(product("xy", ("odd", "even")))


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("13")


@pytest.mark.parametrize(("tile", "side", "size", "destination"), TILED_VALUES)
def test_sizes_and_destinations_match_tiled(lesson, tile, side, size, destination):
    grid = tl.HexGrid((5, 4), tile, side, "x", "odd")
    assert lesson.get_map_size(5, 4, tile, side) == grid.pixel_size == size
    assert lesson.place((3, 2), tile, side, "odd") == grid.cell_to_pixel((3, 2)) == destination
    assert tl.HexGrid((4, 5), tile[::-1], side, "y").pixel_size == size[::-1]


def test_single_column_has_no_overhang(lesson):
    assert lesson.get_map_size(1, 4, (32, 32), 16) == tl.HexGrid((1, 4), 32).pixel_size == (32, 128)


@pytest.mark.parametrize(("axis", "index"), STAGGER_VARIANTS)
def test_place_on_matches_all_four_variants(lesson, axis, index):
    live = lesson.get_cell_result("laid_by(").set(axis=axis, index=index)
    for width, height, side in [(60, 40, 0), (20, 20, 20), (34, 26, 14)]:
        assert live.set(width=width, height=height, side=side).note.endswith("True")


@pytest.mark.parametrize(("axis", "index"), STAGGER_VARIANTS)
def test_diagram_arithmetic_is_consistent(lesson, axis, index):
    live = lesson.get_cell_result("four_kinds(").set(
        axis=axis, index=index, width=60, height=40, side=20
    )
    for point in product((0, 130, 200, 389), (0, 100, 140, 223)):
        live.screens[0].hover(*point)
        *_, i, pitch, main_offset, j, breadth, shift, cross_offset = map(
            int, re.findall(r"\d+", live.note)
        )
        assert (i * pitch, j * breadth + shift) == (main_offset, cross_offset)
        assert bool(shift) == (i % 2 == (index == "odd"))


def test_metrics_swap_with_axis(lesson):
    live = lesson.get_cell_result("one_tile(").set(width=60, height=30, side=20)
    assert "20 + 20 = 40" in live.note
    assert "5 + 20 = 25" in live.set(axis="y").note


def test_shortcut_needs_size_of_twice_the_side(lesson):
    live = lesson.get_cell_result("def place_by_side")
    for width, height, side in product((28, 32), (28, 32), (14, 16)):
        grid, expected = tl.HexGrid((5, 4), (width, height), side), tl.Surface(220, 170)
        hexagons.draw_layout(expected, grid, {c: grid.cell_to_pixel(c) for c in CELLS}, (6, 6))
        actual = live.set(width=width, height=height, side=side).screens[0].pixels()
        assert np.array_equal(actual, expected.present().pixels()) == (width == height == 2 * side)


@pytest.mark.parametrize("index", ["odd", "even"])
def test_neighbours_depend_on_column_parity(lesson, index):
    grid = tl.HexGrid((6, 6), 32, 16, "x", index)
    for cell in product(range(1, 5), repeat=2):
        corners = set(grid.corners(cell))
        cells = product(range(6), repeat=2)
        touching = {c for c in cells if len(corners & set(grid.corners(c))) == 2}
        assert set(lesson.neighbours(cell, index)) == set(grid.neighbours(cell)) == touching
        is_correct = sum(cell) % 2 == (index == "even")
        assert (set(lesson.broken_neighbours(cell, index)) == touching) == is_correct


@pytest.mark.parametrize("index", ["odd", "even"])
def test_library_draws_raised_cells_first(lesson, index):
    grid = tl.HexGrid((7, 2), 32, 16, "x", index, padding=(0, 32, 0, 0))
    library = tl.render(tl.TileMap(np.zeros((2, 7), int), staggered_hex.WALLS, grid))
    actual, naive = (
        lesson.get_cell_result(name).set(index=index).screens[0].pixels()
        for name in ("walls(draw_order", "Left to right")
    )
    assert np.array_equal(actual, library)
    assert not np.array_equal(naive, library)


def test_third_wall_is_raised_after_a_lowered_one(lesson):
    live = lesson.get_cell_result("Left to right").set(index="odd")
    assert live.set(blits=2).note == "Blit 2: cell (1, 0), which is lowered"
    assert live.set(blits=3).note == "Blit 3: cell (2, 0), which is raised"
    live.set(blits=14)


def test_nearest_centre_mispicks_9_per_cent(lesson):
    assert (
        lesson.get_cell_result("def pick_nearest").note
        == "Nearest centre: (1, 1)   Drawn shape: (2, 1)   9% differ"
    )
    grid = tl.HexGrid((5, 4), (60, 30), 20)

    def pick_nearest(x, y):
        return min(CELLS, key=lambda c: abs(complex(*grid.centre(c)) - complex(x, y)))

    period = list(product(range(60, 140), range(40, 70)))
    wrong_count = sum(
        pick_nearest(x + 0.5, y + 0.5) != grid.pixel_to_cell((x, y)) for x, y in period
    )
    assert round(100 * wrong_count / len(period)) == 9
    assert (
        lesson.get_cell_result("def pick_nearest")
        .set(width=40, height=34)
        .note.endswith(" 0% differ")
    )


@pytest.mark.parametrize(("tile", "side"), [row[:2] for row in TILED_VALUES])
def test_pick_matches_library(lesson, tile, side):
    grid, measures = tl.HexGrid((5, 4), tile, side), lesson.measures(*tile, side)
    for point in product(range(-9, 2 * tile[0]), range(-9, tile[1] + 9)):
        assert lesson.pick(point, *measures) == grid.pixel_to_cell(point)


def test_walker_crosses_bridge(lesson):
    lesson.get_cell_result("def mark_neighbours").tick(36, "d")
    assert lesson.walker.cell == (5, 2)
