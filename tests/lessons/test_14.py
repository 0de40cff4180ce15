from itertools import product

import numpy as np
import pytest

import tilelab as tl
from tests.support.lesson_runner import run_lesson


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("14")


@pytest.mark.parametrize(
    ("shape", "y_step", "grid", "top_padding"),
    [
        ("diamond", 11, tl.StaggeredIsoGrid((4, 9), (40, 22), padding=(0, 18, 0, 0)), 18),
        ("hexagon", 30, tl.HexGrid((4, 9), 40, side=20, axis="y"), 0),
    ],
)
def test_twin_offsets_match_library_grid(lesson, shape, y_step, grid, top_padding):
    tiles, point = lesson.SHAPES[shape]
    fitted = lesson.get_cell_result("def show_twins").set(shape=shape, across=20, down=y_step)
    assert fitted.note == f"twin - point = (39, 30) - {point} = (20, {y_step})"
    assert point == {"diamond": (19, 19), "hexagon": (19, 0)}[shape]
    for x, y in product(range(4), range(9)):
        destination = (40 * x + 20 * (y % 2), y_step * y)
        assert lesson.staggered((x, y), point, (39, 30)) == destination
        assert grid.cell_to_pixel((x, y)) == (destination[0], destination[1] + top_padding)
    actual = lesson.get_cell_result("def draw_from_twins").set(shape=shape).screens[1].pixels()
    library = tl.render(tl.TileMap([[y % 2] * 4 for y in range(9)], tiles, grid))
    assert np.array_equal(actual[:128], library[:128])


def test_twin_one_pixel_off_opens_gaps(lesson):
    live = lesson.get_cell_result("def draw_from_twins").set(shape="diamond")
    for twin, is_gapless in [((40, 30), False), ((39, 31), False), ((39, 30), True)]:
        lesson.picker.hover(*twin)
        assert live.screens[1].pixels()[40:100, 30:140, 3].all() == is_gapless


def test_layout_read_outs_match_library(lesson):
    note = lesson.get_cell_result("layouts()").note
    assert f"11 × (2 + 1)) = {tl.IsoGrid((4, 4), (40, 22)).cell_to_pixel((2, 1))}" in note
    assert note.endswith(str(tl.StaggeredIsoGrid((4, 8), (40, 22)).cell_to_pixel((2, 3))))


def test_inverse_transform_matches_library(lesson):
    for x, y in product(range(60, 140), range(-11, 33)):
        assert lesson.diamond_at(x - 99.5, y + 0.5, 20, 11) == lesson.lawn.grid.pixel_to_cell(
            (x, y)
        )


def test_cube_top_picks_cell_behind(lesson):
    live = lesson.get_cell_result("def show_picked_cell")
    live.screens[0].hover(100, 37)
    assert live.note == "Yours: (1, 1)   pixel_to_cell: (1, 1)"


def test_xor_corrupts_ground_unless_background_is_black(lesson):
    live = lesson.get_cell_result("tl.Live(show_bits")
    assert live.screens[0].pixels()[56, 170].tolist() == [0x5A] * 3 + [255]
    assert live.set(picture=0).screens[0].pixels()[56, 170, 0] == 0x55
    assert lesson.stamp(*np.uint8([[0x55], [0x0F], [0xFF]])).tolist() == [0x55]


def test_library_keeps_ground_under_transparent_pixels():
    screen = tl.Surface(2, 1, (0x55,) * 3)
    screen.blit([[(0x0F, 0x0F, 0x0F, 0)]])
    screen.tile(tl.Tileset([[(0x0F,) * 3]], 1, colour_key=(0x0F,) * 3), 0, (1, 0))
    assert (screen.present().pixels()[..., :3] == 0x55).all()


def test_mask_key_alpha_and_runs_match_library_blit(lesson):
    library = tl.Surface(40, 40)
    library.blit(lesson.ground)
    library.tile(lesson.diamonds, 3, (0, 0))
    expected = library.present().pixels()
    live = lesson.get_cell_result("three_ways(")
    for screen in [*live.screens, *lesson.get_cell_result("def draw_runs").set(rows=40).screens]:
        assert np.array_equal(screen.pixels(), expected)
    assert np.array_equal(lesson.filled, expected[..., :3])
    assert not np.array_equal(lesson.corrupted, expected[..., :3])
    assert live.set(opacity=50).note == "All the same: False"


def test_clicked_cube_blocks_walker(lesson):
    lesson.view.click(*lesson.grid.centre((6, 6)))
    game = lesson.get_cell_result("def update")
    assert game.tick(12, "right").note == "On (5, 6)"
    assert game.tick(12, "left").note == "On (4, 6)"
