from itertools import product

import numpy as np
import pytest

import tilelab as tl
from tests.support.lesson_runner import run_lesson
from tilelab.course.figures import autotiling, terrains


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("21")


def create_neighbourhoods():
    """Every 3 × 3 block around a land cell."""
    for bits in product((False, True), repeat=8):
        yield np.array([*bits[:4], True, *bits[4:]]).reshape(3, 3)


def test_edge_bits_are_north_1_east_2_south_4_west_8(lesson):
    for bit, (x, y) in {1: (1, 0), 2: (2, 1), 4: (1, 2), 8: (0, 1)}.items():
        land = np.zeros((3, 3), bool)
        land[1, 1] = land[y, x] = True
        assert lesson.get_edge_mask(land, 1, 1) == bit


def test_corner_rule_leaves_47_of_256_masks_in_the_order_of_the_sheet(lesson):
    masks = sorted({lesson.reduce_mask(mask) for mask in range(256)})
    assert len(masks) == 47
    assert masks == terrains.BLOB_MASKS
    assert lesson.reduce_mask(17) == 1


def test_each_blob_tile_shows_grass_exactly_where_its_neighbour_is_land(lesson):
    probes = {1: (8, 0), 2: (15, 7), 4: (8, 15), 8: (0, 7)}
    probes |= {16: (15, 0), 32: (15, 15), 64: (0, 15), 128: (0, 0)}
    for land in create_neighbourhoods():
        left, top, _, _ = lesson.blob_tiles.source(lesson.choose_blob_tile(land, 1, 1))
        for bit, (x, y) in probes.items():
            red, green, blue, _ = lesson.blob_tiles.picture.pixels[top + y, left + x]
            is_grass = green > red and green > blue
            assert is_grass == bool(lesson.get_blob_mask(land, 1, 1) & bit)


@pytest.mark.parametrize(
    ("tileset", "expected"),
    [("hexagons", "64 masks, 14 "), ("blob", "47 masks, 15 "), ("4-bit", "16 masks, 6 ")],
)
def test_mask_counts_up_to_rotation(lesson, tileset, expected):
    live = lesson.get_cell_result("create_shape_table")
    assert live.set(tileset=tileset).note.startswith(expected)


def test_one_edit_changes_at_most_5_9_and_4_tiles(lesson):
    choosers = [
        lambda land, x, y: lesson.get_edge_mask(land, x, y) if land[y, x] else -1,
        lesson.choose_blob_tile,
        lambda land, x, y: lesson.get_corner_tile(land.astype(np.int32), x, y, 2),
    ]
    rng = np.random.default_rng(21)
    counts = []
    for land in [np.ones((7, 7), bool), *(rng.random((30, 7, 7)) < 0.8)]:
        edited = land.copy()
        edited[3, 3] ^= True
        cells = list(product(range(6), repeat=2))
        counts.append([sum(f(land, *c) != f(edited, *c) for c in cells) for f in choosers])
    assert np.max(counts, axis=0).tolist() == [5, 9, 4]


def test_numpy_wraps_and_the_mask_does_not(lesson):
    assert lesson.strip[-1] and np.roll(lesson.strip, 1)[0]
    assert lesson.get_full_mask(np.ones((3, 3), bool), 0, 0) == 2 + 4 + 32


def test_four_bit_mask_omits_the_inner_corner(lesson):
    land = autotiling.create_island()
    assert lesson.get_edge_mask(land, 3, 2) == 15
    assert lesson.get_blob_mask(land, 3, 2) == 255 - 32


def test_reading_replaced_tiles_gives_wrong_tiles(lesson):
    correct, broken = map(lesson.get_cell_result, ("def draw_blob", "painter(draw_replaced"))
    differs = (correct.screens[0].pixels() != broken.screens[0].pixels()).any(axis=2)
    assert differs.reshape(9, 16, 13, 16).any(axis=(1, 3)).sum() > 40


def test_neighbours_go_stale_unless_they_are_updated(lesson):
    assert lesson.get_cell_result("def paint_one_tile").note.startswith("8 tiles")
    live = lesson.get_cell_result("painter(paint_cell")
    before = live.screens[0].pixels()
    live.screens[0].drag((0, 0), (20, 0), (207, 143), (300, -20))
    assert live.note.startswith("0 tiles")
    assert not np.array_equal(live.screens[0].pixels(), before)


def test_painting_a_lone_cell_gives_mask_0(lesson):
    live = lesson.get_cell_result("def draw_edges")
    live.screens[0].click(4, 140)
    assert live.note == "cell (0, 8) is land: mask 0 = 0"


def test_brush_equals_paint_terrain(lesson):
    live = lesson.get_cell_result("Live(compare_brushes")
    notes = {live.set(x=x, terrain=t).note for x, t in product((27, 36), autotiling.BRUSHES)}
    assert notes == {"Same tiles: True"}


def test_blob_tiles_equal_those_of_the_wang_set():
    land = autotiling.create_island()
    world = tl.TileMap(np.full(land.shape, 47), tl.load_tileset(tl.asset("coast_blob.tsx")))
    tl.paint_terrain(world, [(x, y) for y, x in np.argwhere(land).tolist()], "land")
    assert np.array_equal(world.cells, terrains.compute_blob_tiles(land))


def test_painted_terrain_opens_a_path_to_the_island(lesson):
    assert not tl.find_path(lesson.harbour, lesson.hero.cell, (36, 19))
    points = [lesson.view.to_screen((x * 16 + 8, 19 * 16 + 8)) for x in (24, 36)]
    lesson.view.drag(*points)
    assert tl.find_path(lesson.harbour, lesson.hero.cell, (36, 19))
