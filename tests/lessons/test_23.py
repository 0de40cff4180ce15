import copy
import heapq
from itertools import count, product

import pytest

import tilelab as tl
from tests.support.lesson_runner import run_lesson
from tilelab.course.figures import platforming


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("23")


@pytest.fixture
def game(lesson):
    """The final game, restarted without edits."""
    (lesson._directory / "my_level.json").unlink(missing_ok=True)
    return lesson.run_cell(lesson._runs[-1].source)


def test_a_jump_rises_39_or_33_pixels_and_the_formula_gives_36(lesson):
    move_first = lesson.get_cell_result("show_jump(move_then_accelerate)")
    gravity_first = lesson.get_cell_result("show_jump(apply_gravity)")
    assert move_first.note == "rises 39 pixels in 12 ticks (formula: 36)"
    assert gravity_first.note == "rises 33 pixels in 11 ticks (formula: 36)"


def test_delta_time_changes_the_height_of_a_jump(lesson, capsys):
    (source,) = (run.source for run in lesson._runs if "for frame_rate" in run.source)
    exec(source, {})
    assert [line.split()[-2] for line in capsys.readouterr().out.splitlines()] == [
        "30.0",
        "33.0",
        "34.8",
    ]


def test_a_box_16_wide_at_16_overlaps_column_1_only(lesson):
    assert lesson.get_overlapped_cells((16, 0, 16, 16)) == [(1, 0)]
    assert lesson.get_overlapped_cells((16.5, 0, 16, 16)) == [(1, 0), (2, 0)]


def test_a_box_left_of_zero_overlaps_column_minus_1(lesson):
    assert lesson.get_overlapped_cells((-0.5, 0, 8, 8)) == [(-1, 0), (0, 0)]


def test_combined_move_stops_at_tile_boundary_and_per_axis_move_does_not(lesson):
    assert lesson.get_cell_result("Live(draw_both_axes").note == "moved by (0, 0)"
    box, _ = lesson.move_axis(lesson.START_BOX, 0, -4, platforming.is_room_solid)
    assert lesson.move_axis(box, 1, 6, platforming.is_room_solid) == ((44, 36, 12, 12), True)


def test_a_box_12_high_tunnels_at_28_pixels_a_tick_and_a_body_does_not(lesson):
    live = lesson.get_cell_result("Live(draw_each_axis")
    for dx, dy in product((-15, 0, 15), (-15, 0, 27)):
        assert live.set(dx=dx, dy=dy).note.endswith("same position: True")
    assert live.set(dx=0, dy=28).note == "on the ground: False   same position: False"


def test_one_way_platform_blocks_only_downward_movement(lesson, game):
    game.tick(32, "right").tick(30, "space").tick(30)
    assert lesson.hero.is_on_ground
    assert lesson.hero.box[1] + 14 == 7 * 16


@pytest.mark.parametrize("is_enabled", [True, False])
def test_coyote_time_allows_a_late_jump(lesson, game, is_enabled):
    game.set(coyote_time=is_enabled)
    while lesson.hero.is_on_ground:
        game.tick(1, "right")
    game.tick(3).tick(1, "space")
    assert (lesson.hero.velocity_y < 0) == is_enabled


@pytest.mark.parametrize("is_enabled", [True, False])
def test_jump_buffer_applies_an_early_press(lesson, game, is_enabled):
    game.set(jump_buffer=is_enabled).tick(20, "space").tick(1).tick(8, "space")
    assert (lesson.hero.velocity_y < 0) == is_enabled


@pytest.mark.parametrize(("is_enabled", "expected"), [(True, 8.5), (False, 33)])
def test_variable_height_lowers_the_jump_of_a_short_press(lesson, game, is_enabled, expected):
    game.set(variable_height=is_enabled).tick(1, "space")
    top = min(game.tick(1) and lesson.hero.box[1] for _ in range(20))
    assert lesson.level.start_box[1] - top == expected


def test_camera_is_stationary_inside_dead_zone(lesson):
    hero = platforming.Hero((0, 0, 10, 14), camera_x=100)
    positions = []
    for x in (220, 280, 290, 230, 225):
        hero.box = (x, 0, 10, 14)
        lesson.follow_hero(hero)
        positions.append(hero.camera_x)
    assert positions == [100, 100, 110, 110, 105]


def test_falling_below_the_level_resets_the_hero(lesson, game):
    game.tick(50, "right").tick(40)
    assert lesson.hero.box == lesson.level.start_box


def test_the_brush_edits_the_level_and_its_text_loads_again(lesson, game):
    game.screen.click(70, 120)
    assert lesson.level[4, 8] == "."
    game.set(brush="#").screen.click(70, 120)
    assert platforming.Level(str(lesson.level))[4, 8] == "#"
    game.tick(30, "right")
    assert lesson.hero.box[0] == 4 * 16 - 10


def test_playing_without_a_brush_writes_no_file(lesson, game):
    game.tick(5, "right").screen.click(70, 120)
    assert list(lesson._directory.iterdir()) == []


def test_edits_persist_after_rerun_and_restart(lesson, game):
    game.set(brush="#").screen.click(70, 120)
    assert lesson.run_cell(lesson._runs[-1].source).note.endswith("my_level.json: 1")
    assert lesson.level[4, 8] == "#"
    restarted = run_lesson("23")
    restarted._directory = lesson._directory
    restarted.run_cell(restarted._runs[-1].source)
    assert restarted.level[4, 8] == "#"


def test_edits_apply_to_changed_text_and_those_off_the_map_are_kept(tmp_path):
    path = tmp_path / "edits.json"
    first, second = platforming.Level("@...", path), platforming.Level("@...", path)
    first.paint((3, 0), "o")
    second.paint((1, 0), "#")
    smaller = platforming.Level("..@", path)
    assert str(smaller) == ".#@"
    smaller.paint((0, 0), "=")
    assert str(platforming.Level("..@.^", path)) == "=#@o^"
    assert str(platforming.Level("@F..", path)) == "@F.o"


@pytest.mark.parametrize("text", ["", "[[1, 0", "3", "[[1, 0]]", '[[1, 0, "@"]]', "[[1, 0, []]]"])
def test_corrupt_edits_file_raises_and_is_not_overwritten(tmp_path, text):
    path = tmp_path / "edits.json"
    level = platforming.Level("@..", path)
    path.write_text(text, encoding="utf-8")
    with pytest.raises(tl.TileLabError, match=r"edits\.json must be"):
        platforming.Level("@..", path)
    with pytest.raises(tl.TileLabError, match=r"edits\.json must be"):
        level.paint((1, 0), "#")
    assert path.read_text(encoding="utf-8") == text


@pytest.mark.parametrize(
    ("text", "message"),
    [("@. ...", r"lengths \[2, 3\]"), ("", "lengths"), ("@x", "'x'"), ("..", "one start")],
)
def test_invalid_level_raises_an_error_that_names_the_cause(text, message):
    with pytest.raises(tl.TileLabError, match=message):
        platforming.Level(text)


@pytest.mark.slow
def test_flag_and_coins_are_reachable_without_jump_assists(lesson, game):
    """Best-first search over held keys, four ticks at a time."""
    order, visited, coins = count(), set(), set()
    frontier = [(0, next(order), lesson.hero)]
    is_finished = False
    while frontier and not (is_finished and len(coins) == lesson.LEVEL.count("o")):
        _, _, start = heapq.heappop(frontier)
        for held in ("right", "left", "right space", "left space", "space"):
            lesson.hero = hero = copy.deepcopy(start)
            keys = tl.Keys()
            for key in held.split():
                keys.press(key)
            for _ in range(4):
                lesson.update(keys, False, False, False)
                keys._end_tick()
            coins |= hero.coins
            is_finished |= hero.finish_tick is not None
            state = (hero.box[0] // 4, hero.box[1] // 4, hero.velocity_y // 2, hero.is_on_ground)
            if state not in visited:
                visited.add(state)
                heapq.heappush(frontier, (-hero.box[0], next(order), hero))
    assert is_finished
    assert len(coins) == lesson.LEVEL.count("o")
