import json
from itertools import product

import numpy as np
import pytest
from scipy import ndimage

import tilelab as tl
from tests.support.game_sources import read_archive
from tests.support.lesson_runner import run_lesson
from tilelab.publish.export import build_game_page
from tilelab.resources import NOTEBOOKS


@pytest.fixture
def lesson():
    return run_lesson("11")


def test_camera_34_20_starts_at_cell_2_1_and_index_27(lesson):
    assert lesson.first_blit((34, 20), 16) == ((2, 1), (-2, -4))
    for list_blits in (lesson.classic_blits, lesson.safe_blits):
        assert list_blits((34, 20), (6, 5), (25, 16))[0] == (27, (-2, -4))
    first = tl.world_blits(lesson.hero.world, (34, 20, 80, 64))[0]
    assert (first.x - 34, first.y - 20, first.left) == (-2, -4, 16 * lesson.flat[27])


def test_missing_extra_row_and_column_leaves_gap(lesson):
    def count_gap_pixels(live):
        return (live.screens[1].pixels() == (255, 0, 200, 255)).all(axis=2).sum()

    assert count_gap_pixels(lesson.get_cell_result("def show_first_blit")) == 80 * 64 - 78 * 60
    assert count_gap_pixels(lesson.get_cell_result("def show_first_blit").set(x=32, y=16)) == 0
    assert count_gap_pixels(lesson.get_cell_result("def create_index_viewer")) == 0


def test_classic_loop_wraps_and_reads_index_400(lesson):
    corner = (320, 192), (6, 5), (25, 16)
    classic, safe = (dict(f(*corner)) for f in (lesson.classic_blits, lesson.safe_blits))
    assert classic.keys() - safe.keys() == {325, 350, 375, 400}
    assert (
        "no index 400" in lesson.get_cell_result("def create_index_viewer").set(x=320, y=192).note
    )


def test_library_stays_on_map(lesson):
    world = tl.TileMap(lesson.island, lesson.tiles)
    assert len(tl.world_blits(world, (320, 192, 96, 80))) == 20
    assert tl.MapView(world, (430, 280)).pixels()[..., 3].astype(bool).sum() == 400 * 256


def test_float_remainder_misplaces_24_pixel_tiles(lesson):
    assert all(lesson.get_float_remainder(x, 16) == x % 16 for x in range(240))
    assert lesson.get_float_remainder(26, 24) == 1
    garden = tl.Tileset(tl.load_picture(tl.asset("garden.png")), 24)
    world = tl.TileMap(np.tile(lesson.island[:2], 2), garden)
    view, full_render = tl.MapView(world, (50, 30)), tl.render(world)
    for x in lesson.wrong:
        assert lesson.first_blit((x, 0), 24)[1] == (-(x % 24), 0)
        assert np.array_equal(view.scroll_to(x, 0).pixels(), full_render[:30, x : x + 50])


def test_tile_count_matches_library(lesson):
    assert lesson.tiles_needed(90, 10, 16) == 7
    world = tl.TileMap(lesson.island, lesson.tiles)
    for width, x in product((1, 80, 81, 90), range(16)):
        assert len(tl.world_blits(world, (x, 0, width, 1))) == lesson.tiles_needed(width, x, 16)


def test_scrolling_loop_matches_map_view(lesson):
    live = lesson.get_cell_result("def compare_views")
    notes = {live.set(x=x, y=y).note for x, y in product((0, 15, 137, 280), (0, 7, 166))}
    assert notes == {"Same pixels: True"}


def test_game_scrolls_without_gaps_and_animates_water(lesson):
    game, water = lesson.get_cell_result('label="Your scrolling"'), set()
    for tick in range(1, 49):
        assert game.tick(1, "right").note.startswith(f"camera ({20 + 2 * tick}, 76)")
        assert game.screen.pixels()[..., 3].all()
        blits = game.screen.frame.blits[:-1]
        water |= {blit.left for blit in blits if blit.top == 16}
    assert water == {0, 16, 32, 48}


def test_blit_count_is_independent_of_map_size(lesson):
    assert lesson.ground.size == 1_000_000
    worlds = [tl.TileMap(cells, lesson.tiles) for cells in (lesson.island, lesson.ground)]
    assert [len(tl.world_blits(world, (34, 20, 200, 120))) for world in worlds] == [104, 104]


def test_traveller_starts_on_mainland_and_space_doubles_speed(lesson):
    labels, _ = ndimage.label(~lesson.continent.blocked())
    assert labels[500, 500] and (labels == labels[500, 500]).sum() > 500_000
    game = lesson.get_cell_result("def update_traveller")
    assert game.tick(8, "right").note.startswith("cell (501, 500)")
    assert game.tick(8, "space left").note.startswith("cell (499, 500)")


def test_eased_camera_converges(lesson):
    game = lesson.get_cell_result("def update_with_easing").tick(1, "space")
    assert game.note == "camera (87, 66)"
    assert game.tick(40).note == "camera (0, 0)"


def test_export_plays_the_eased_game_without_generating_the_continent(lesson, tmp_path):
    path = NOTEBOOKS / "11_smooth_scrolling.ipynb"
    assert np.array_equal(build_game_page(path).first_frame, lesson.eased_view.pixels())
    html = tl.export_game(path, tmp_path / "game.html").contents.decode()
    exported_source = str(json.loads(read_archive(html)["manifest.json"])["cells"])
    assert "def update_with_easing" in exported_source
    assert "places.continent" not in exported_source
    assert "tl.Live" not in exported_source
