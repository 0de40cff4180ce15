import ast
import json
import random

import pytest

import tilelab as tl
from tests.support.game_bots import choose_lantern_key
from tests.support.game_sources import EXAMPLES_DIRECTORY
from tests.support.lesson_runner import run_lesson, run_notebook
from tilelab.workspace.editions import list_lessons, read_notebook

EXAMPLE_PATH = EXAMPLES_DIRECTORY / "lantern.py"
(LESSON_PATH,) = (path for path in list_lessons() if path.name.startswith("20"))


def read_game_source():
    cells = read_notebook(LESSON_PATH).cells
    return "\n".join(cell.source for cell in cells if "game" in cell.metadata.get("tags", ()))


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("20")


@pytest.fixture
def state(lesson):
    lesson.state = lesson.create_state(level=1)
    return lesson.state


def spawn_slime_at(lesson, cell):
    lesson.spawn_slime(lesson.state)
    slime = lesson.state.slimes[-1]
    slime.walker.place(cell)
    return slime


def play_until_over(lesson):
    while not lesson.is_over(lesson.state) and lesson.state.tick_count < 120 * 60:
        lesson.game.tick(lesson.HERO_STEP_TICKS, choose_lantern_key(lesson.state))


def test_example_script_has_the_same_code_as_the_lesson():
    _docstring, *statements = ast.parse(EXAMPLE_PATH.read_text(encoding="utf-8")).body
    expected = ast.parse(f"{read_game_source()}.run()").body
    assert list(map(ast.unparse, statements)) == list(map(ast.unparse, expected))


@pytest.mark.slow
def test_keys_win_the_first_garden_and_space_starts_the_second(lesson, state):
    play_until_over(lesson)
    assert (state.gems, state.hero.cell) == ([], lesson.HOME)
    assert state.heart_count > 0
    lesson.game.tick(1, "space")
    assert (lesson.state.level, len(lesson.state.gems), lesson.state.heart_count) == (2, 12, 3)
    assert lesson.game.screen.world is lesson.state.world


def test_held_space_does_not_skip_the_win_message(lesson, state):
    lesson.game.screen.press("space")
    lesson.game.tick()
    state.gems.clear()
    lesson.game.tick(30)
    lesson.game.screen.release("space")
    assert lesson.state is state and lesson.has_won(state)


SLOW_SIZES = [pytest.param(size, marks=pytest.mark.slow) for size in [(30, 20), (16, 10), (3, 3)]]


@pytest.mark.parametrize("size", [(7, 7), *SLOW_SIZES], ids=str)
def test_smaller_garden_runs_every_cell_and_can_be_won(size):
    text = LESSON_PATH.read_text(encoding="utf-8")
    lesson = run_notebook(json.loads(text.replace("= 46, 31", f"= {size[0]}, {size[1]}")))
    assert lesson.state.world.size == size
    lesson.state.heart_count = 99
    play_until_over(lesson)
    assert lesson.has_won(lesson.state)


def test_simultaneous_hits_cost_one_heart_and_loss_restarts_level(lesson, state):
    for expected_heart_count in (2, 1, 0):
        spawn_slime_at(lesson, state.hero.cell)
        spawn_slime_at(lesson, state.hero.cell)
        lesson.game.tick(lesson.INVULNERABLE_TICKS + 1)
        assert state.heart_count == expected_heart_count
    lesson.game.tick(1, "space")
    assert (lesson.state.level, lesson.state.heart_count) == (1, 3)


def test_mushroom_removes_slimes_until_its_timer_expires(lesson, state):
    state.mushrooms[0].place(state.hero.cell)
    lesson.game.tick()
    spawn_slime_at(lesson, state.hero.cell)
    lesson.game.tick(lesson.POWER_TICKS)
    assert (state.heart_count, state.slimes, state.power_ticks) == (3, [], 0)


def test_compass_retargets_when_the_hero_stops_on_a_gem(lesson, state):
    lesson.game.tick(2)
    state.hero.place(state.compass_cell)
    lesson.game.tick(2)
    assert len(state.gems) == 11 and state.compass_cell != state.hero.cell


def test_slime_chases_visible_hero_and_keeps_last_known_cell(lesson, state):
    cell = next(c for c in sorted(state.fog.visible) if c in state.open_cells)
    slime = spawn_slime_at(lesson, cell)
    lesson.game.tick()
    assert slime.goal == lesson.HOME and slime.is_chasing
    state.hero.place(lesson.find_spawn_cells(state.open_cells, lesson.HOME, 99)[0])
    lesson.game.tick(2 * lesson.CHASE_STEP_TICKS)
    assert slime.goal == lesson.HOME and slime.is_chasing


def test_every_item_is_reachable_and_has_its_own_cell(lesson):
    for level in range(1, 11):
        world = lesson.create_state(level).world
        cells = {sprite.cell for sprite in world.sprites}
        assert len(cells) == lesson.GEM_COUNT + lesson.MUSHROOM_COUNT + 1
        assert cells <= tl.reachable(world, lesson.HOME).keys()


def test_compass_figure_follows_the_pointer(lesson):
    live = lesson.get_cell_result("tl.Live(draw_route")
    view = live.screens[0]
    for x, y in [(0, 0), (view.width - 1, view.height - 1), (3 * 16, 3 * 16)]:
        view.hover(x, y)
        assert live.note.startswith(f"From {(x // 16, y // 16)}")
    gem_cell = random.Random(3).sample(sorted(tl.reachable(lesson.garden, lesson.HOME)), 4)[0]
    view.hover(gem_cell[0] * 16, gem_cell[1] * 16)
    assert live.note == f"From {gem_cell}, the nearest gem is {gem_cell}"


def test_walkers_that_swap_cells_collide_only_by_pixel_distance(lesson):
    live = lesson.get_cell_result("tl.Live(draw_head_on")
    for rule, expected in (("same cell", False), ("touching", True)):
        notes = [live.set(rule=rule, tick=tick).note for tick in range(61)]
        assert any(note.endswith("True") for note in notes) == expected


def test_bot_does_not_change_the_players_game(lesson, state):
    lesson.create_bot_game().tick(60)
    assert lesson.state is state and state.tick_count == 0
