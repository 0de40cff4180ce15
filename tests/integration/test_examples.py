"""Each example is won by keys or clicks alone. tests/lessons/test_20.py does that for Lantern."""

import re

import pytest

import tilelab as tl
from tests.support.game_bots import PLATFORMER_KEY_SCRIPT, solve_sokoban
from tests.support.game_sources import EXAMPLES_DIRECTORY, load_script
from tilelab.publish.export import build_game_page

NAMES = ["lantern", "sokoban", "platformer", "hex_skirmish"]


def load_example(name):
    return load_script(EXAMPLES_DIRECTORY / f"{name}.py")


@pytest.mark.parametrize("name", NAMES)
def test_example_uses_public_names_and_exports_with_bundled_art_alone(name):
    path = EXAMPLES_DIRECTORY / f"{name}.py"
    source = path.read_text(encoding="utf-8")
    assert not re.search(r"\._|tilelab\.", source)
    assert set(re.findall(r"\btl\.(\w+)", source)) <= set(dir(tl))
    page = build_game_page(path)
    assert source.startswith(f'"""{page.title}: ')
    assert page.first_frame[..., 3].min() == 255
    assert all("comes with tilelab" in name for name in page.files[1:])


def test_sokoban_every_room_is_solved_and_leads_to_the_next():
    sokoban = load_example("sokoban")
    for room_index in range(len(sokoban.ROOMS)):
        assert sokoban.state.room_index == room_index
        directions = solve_sokoban(sokoban.state)
        for direction in directions:
            sokoban.game.tick(sokoban.STEP_TICKS, direction)
        assert sokoban.is_solved() and len(sokoban.state.history) == len(directions)
        sokoban.game.tick(1, "space")
    assert sokoban.state.room_index == 0


def test_sokoban_undo_restores_the_picture_even_in_the_middle_of_a_push():
    sokoban = load_example("sokoban")
    game, state = sokoban.game, sokoban.state
    game.tick(sokoban.STEP_TICKS + 3, "right").tick(1, "z")
    assert (state.hero.cell, state.crates[0].position) == ((2, 2), (48, 32))
    game.tick(100, "right")
    assert (state.hero.cell, state.crates[0].cell, len(state.history)) == ((5, 2), (6, 2), 4)
    game.tick(60, "z")
    assert (state.hero.cell, state.crates[0].cell, state.history) == ((1, 2), (3, 2), [])


def test_sokoban_two_crates_in_a_row_do_not_move():
    sokoban = load_example("sokoban")
    sokoban.state.crates[1].place((4, 2))
    sokoban.game.tick(60, "right")
    assert sokoban.state.hero.cell == (2, 2)


def test_platformer_is_won_without_a_respawn():
    platformer = load_example("platformer")
    state = platformer.state
    for tick_count, keys in PLATFORMER_KEY_SCRIPT:
        platformer.game.tick(tick_count, keys)
        assert state.respawn_ticks == 0
    assert state.has_won and state.coin_count > 0
    platformer.game.tick(1, "space")
    assert not platformer.state.has_won and platformer.state.coin_count == 0


@pytest.mark.parametrize("cell", [(26, 8), (22, 9), (17, 8)], ids=["spikes", "pit", "slime"])
def test_platformer_hazard_returns_the_hero_to_the_checkpoint(cell):
    platformer = load_example("platformer")
    hero = platformer.state.hero
    hero.cell = (42, 8)
    platformer.game.tick()
    hero.cell = cell
    platformer.game.tick(platformer.RESPAWN_TICKS + 20)
    assert hero.cell == (42, 8) and hero.visible


def test_platformer_slime_is_stomped_from_above_and_others_stay_on_their_ledges():
    platformer = load_example("platformer")
    state = platformer.state
    stomped, *others = state.slimes
    rows = [slime.cell[1] for slime in others]
    state.hero.cell = (stomped.cell[0], stomped.cell[1] - 1)
    platformer.game.tick(600)
    assert state.slimes == others and [slime.cell[1] for slime in others] == rows


def take_skirmish_turn(skirmish, unit, goal):
    """Click a unit, the destination that is nearest to `goal`, and a target if there is one."""
    state, grid = skirmish.state, skirmish.grid
    step_counts = tl.reachable(state.world, goal)
    skirmish.view.click(*grid.centre(unit.walker.cell))
    if not skirmish.list_targets(unit):
        skirmish.view.click(*grid.centre(min(sorted(state.destinations), key=step_counts.get)))
        skirmish.game.tick(60)
    if state.selected is unit:
        skirmish.view.click(*grid.centre(skirmish.list_targets(unit)[0].walker.cell))


def test_skirmish_is_won_by_reaching_the_banner():
    skirmish = load_example("hex_skirmish")
    state = skirmish.state
    blue_scout, red_knight = state.units[0], state.units[-1]
    for _ in range(12):
        if state.winner is None and state.team == 0:
            take_skirmish_turn(skirmish, blue_scout, skirmish.BANNER_CELLS[1])
        elif state.winner is None:
            take_skirmish_turn(skirmish, red_knight, (8, 6))
    assert state.winner == 0 and blue_scout.walker.cell == skirmish.BANNER_CELLS[1]
    skirmish.game.tick(1, "space")
    assert skirmish.state.winner is None and len(skirmish.state.units) == 8


def test_skirmish_is_won_by_defeating_every_unit():
    skirmish = load_example("hex_skirmish")
    state = skirmish.state
    for _ in range(100):
        if state.winner is None:
            unit = next(unit for unit in state.units if unit.team == state.team)
            enemy = next(unit for unit in state.units if unit.team != state.team)
            take_skirmish_turn(skirmish, unit, enemy.walker.cell)
    assert {unit.team for unit in state.units} == {state.winner}


def test_skirmish_is_played_by_keyboard_and_only_with_ones_own_units():
    skirmish = load_example("hex_skirmish")
    state = skirmish.state
    for key in ("space", "e", "space"):
        skirmish.game.tick(20, key)
    assert (state.units[1].walker.cell, state.team) == ((3, 1), 1)
    skirmish.game.tick(1, "space")
    assert state.selected is None
