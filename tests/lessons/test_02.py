import numpy as np
import pytest

import tilelab as tl
from tests.support.lesson_cells import rerun_cell
from tests.support.lesson_runner import run_lesson


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("02")


def get_destinations(screen):
    return [blit.placement for blit in screen.frame.blits]


def test_25_tiles_span_x_0_to_384(lesson):
    xs = list(range(0, 385, 16))
    assert get_destinations(lesson.road_screen) == [(x, 0) for x in xs]
    assert lesson.strip_xs(0, 25) == xs
    assert [tl.SquareGrid((25, 1), 16).cell_to_pixel((n, 0))[0] for n in range(25)] == xs
    assert lesson.road_screen.pixels()[..., 3].all()


def test_loop_equals_unrolled_blits(lesson):
    assert len(lesson.unrolled_screen.frame.blits) == 5
    assert lesson.loop_screen.frame.blits == lesson.unrolled_screen.frame.blits


def test_replay_changes_destination_only(lesson):
    replay = lesson.get_cell_result("tl.step_through(road_screen")
    for blit_count, x in [(1, 0), (2, 16), (25, 384)]:
        note = replay.set(blits_done=blit_count).note
        assert note.startswith(f"Blit {blit_count} of 25: source (64, 0, 16, 16) → ")
        assert note.endswith(f"({x}, 0)")


@pytest.mark.parametrize(
    ("step", "covered_width", "end"), [(20, 128, 156), (10, 86, 86), (0, 16, 16)]
)
def test_step_controls_gaps_and_overlap(lesson, step, covered_width, end):
    lesson.get_cell_result("def draw_spaced").set(step=step)
    (xs,) = lesson.blocks_screen.pixels()[10, :, 3].nonzero()
    assert (len(xs), xs[-1] + 1) == (covered_width, end)


def test_raft_uses_strip_xs(lesson):
    lesson.get_cell_result("def draw_raft").set(start=-7, count=2)
    assert get_destinations(lesson.river_screen)[24:] == [(-7, 8), (9, 8)]


def test_broken_bridge_bugs_are_diagnosed(lesson):
    assert get_destinations(lesson.crossing_screen)[9:] == [(32, 0)] * 4
    assert "same destination" in tl.check("02.2", lesson.broken_bridge).diagnosis

    def draw_without_last_plank(screen, sheet, first_x, last_x):
        for x in range(first_x, last_x, 16):
            screen.blit(sheet, (x, 0), lesson.PLANKS)

    assert "last is missing" in tl.check("02.2", draw_without_last_plank).diagnosis


def test_bridge_ends_at_last_x(lesson):
    lesson.get_cell_result("def show_bridge").set(last_x=64)
    assert get_destinations(lesson.bridge_screen)[9:] == [(32, 0), (48, 0), (64, 0)]


def test_return_inside_loop_is_diagnosed():
    def strip_xs(start, count):
        xs = []
        for n in range(count):
            xs.append(start + n * 16)
            return xs

    assert "after the loop" in tl.check("02.1", strip_xs).diagnosis


def test_jetty_follows_sliders(lesson):
    lesson.get_cell_result("def draw_coast").set(x=32, length=4)
    planks = lesson.sheet.part(lesson.PLANKS)
    assert np.array_equal(lesson.coast_screen.pixels()[96:, 32:48], np.tile(planks, (4, 1, 1)))


def test_pattern_is_truncated_at_count(lesson):
    lesson.get_cell_result("def show_pattern").set(pattern=lesson.patterns["islands"], count=7)
    assert [blit.left // 16 for blit in lesson.pattern_screen.frame.blits] == [6, 6, 1, 0, 1, 6, 6]


def test_column_that_presents_passes_and_keeps_the_coast():
    lesson = run_lesson("02")
    expected = lesson.coast_screen.pixels()
    draw_column = lesson.draw_column

    def draw_and_present(screen, *arguments):
        draw_column(screen, *arguments)
        screen.present()

    lesson.draw_column = draw_and_present
    assert tl.check("02.3", draw_and_present)
    assert np.array_equal(rerun_cell(lesson, "def draw_coast").screens[0].pixels(), expected)
