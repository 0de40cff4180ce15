import numpy as np
import pytest

import tilelab as tl
from tests.support.factories import GRID_FIXTURES, create_empty_world
from tests.support.game_harness import GameHarness
from tilelab.runtime import host
from tilelab.runtime.events import FocusEvent, KeyEvent, LeaveEvent, PointerEvent

TAP = (KeyEvent("d", True), KeyEvent("d", False))


def test_ticks_follow_the_clock_and_precede_drawing():
    harness = GameHarness()
    harness.advance_clock(1)
    assert harness.log == []
    harness.game.play()
    for seconds in (0.01, 0.01, 0.03):
        harness.advance_clock(seconds)
    assert harness.log == [[], "draw", [], [], "draw"]


def test_long_stall_is_not_caught_up():
    harness = GameHarness()
    harness.game.play()
    harness.advance_clock(3600)
    assert harness.game.ticks == 16


def test_speed_rate_and_single_step():
    harness = GameHarness()
    game = harness.game.play()
    game._speed_choice.value = 0.25
    game.rate = 120
    harness.advance_clock(0.2)
    game._step_button.click()
    harness.advance_clock(0.2)
    assert (game.ticks, game.playing) == (7, False)


@pytest.mark.parametrize("button", ["_play_button", "_step_button"])
def test_click_resumes_paused_game_without_keys_tapped_at_rest(button):
    harness = GameHarness()
    getattr(harness.game.play(), button).click()
    harness.send_events(FocusEvent("enter"), *TAP)
    assert not harness.game.playing
    harness.advance_clock(5)
    harness.send_events(FocusEvent("activate"))
    harness.log.clear()
    harness.advance_clock(1 / 60)
    assert harness.log == [[], "draw"]


def test_game_rests_and_releases_keys_when_focus_leaves():
    harness = GameHarness()
    harness.send_events(FocusEvent("enter"), KeyEvent("w", True))
    assert harness.game.playing
    harness.send_events(FocusEvent("exit"))
    harness.advance_clock(1)
    assert (harness.game.ticks, harness.game.screen.held_keys.held) == (0, [])


def test_key_that_starts_the_game_counts_once():
    harness = GameHarness()
    harness.send_events(FocusEvent("enter"), *TAP)
    harness.advance_clock(2 / 60)
    assert harness.log == [["d"], [], "draw"]


def test_error_pauses_the_game_and_stays_in_status():
    results = []
    harness = GameHarness(lambda keys: results.append(1 / len(keys)))
    harness.game.play()
    harness.advance_clock(0.1)
    harness.send_events(PointerEvent("hover", 1, 0), LeaveEvent())
    assert not harness.game.playing
    assert harness.game.note.count("ZeroDivisionError") == 1
    with pytest.raises(ZeroDivisionError):
        harness.game.tick()
    assert harness.game.tick(keys="a").note == ""
    assert results == [1]


def test_new_game_on_same_screen_stops_the_old():
    harness = GameHarness()
    harness.game.play()
    tl.Game(lambda keys: None, harness.game.screen).play()
    harness.advance_clock(1)
    assert harness.log == []


@pytest.mark.parametrize("name", GRID_FIXTURES)
def test_touch_pad_has_key_for_each_direction_and_world_time_advances(name):
    world = create_empty_world(name, (3, 3))
    directions = []
    game = tl.Game(lambda keys: directions.extend(keys.directions(world.grid)), tl.MapView(world))
    for direction in world.grid.directions:
        game.tick(keys=game.screen._input_settings.pad[direction])
    assert directions == list(world.grid.directions)
    assert world.time == pytest.approx(len(directions) * 1000 / 60)


def test_game_without_draw_presents_its_map():
    world = create_empty_world("square", (3, 3))
    game = tl.Game(lambda keys: world.cells.fill(2), tl.MapView(world))
    frame = game.screen.frame
    assert game.tick().screen.frame.blits != frame.blits
    assert np.array_equal(game.screen.pixels(), tl.render(world))


def test_run_and_record_button_call_the_selected_host(monkeypatch):
    class FakeHost:
        def run_game(self, game):
            game._record_button.click()
            game.tick(4)._record_button.click()

        def save_recording(self, gif):
            return f"Got {gif[:3].decode()}."

    monkeypatch.setattr(host, "_selected_host", FakeHost())
    game = GameHarness().game
    game.run()
    assert game.note == "Got GIF."


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: tl.Game(None, print, tl.Screen(8, 8)), "update must be callable"),
        (lambda: tl.Game(print, print), "needs a Screen"),
        (lambda: tl.Game(print, tl.Screen(8, 8), rate=0), "rate must be"),
        (lambda: tl.Game(print, tl.Screen(8, 8), pad="hex"), "pad must be a grid"),
        (lambda: tl.Game(lambda keys: None, tl.Screen(8, 8), fps=(1, 9)), "named 'fps'"),
        (lambda: GameHarness().game.tick(-1), "count must be"),
        (lambda: GameHarness().game.tick(keys="jump"), "'jump' is not a key"),
    ],
)
def test_invalid_argument_raises(call, message):
    with pytest.raises(tl.TileLabError, match=message):
        call()


def test_text_from_a_button_outlasts_ticks():
    game = tl.Game(lambda keys: None, tl.Screen(8, 8), save=lambda: "Saved")
    assert game.play().push("save").tick(2).note == "Saved"
