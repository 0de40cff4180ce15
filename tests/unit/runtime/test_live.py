import sys

import numpy as np
import pytest

import tilelab as tl
from tests.support.factories import create_empty_world
from tilelab.graphics.tileset_preview import render_tileset
from tilelab.runtime.events import PointerEvent

RED = [255, 0, 0, 255]


def send_pointer_events(screen, *actions):
    for action in actions:
        screen._dispatch_events([PointerEvent(action, 0, 0)])


def test_draw_error_shows_in_status_raises_from_python_and_clears():
    def draw(screen, fail):
        if fail:
            raise ValueError("no")

    live = tl.Live(draw, tl.Screen(4, 4), fail=False)
    live.controls["fail"].value = True
    assert 'raise ValueError("no")' in live.note
    with pytest.raises(ValueError):
        live.screens[0].hover(1, 1)
    assert live.set(fail=False).note == ""


def test_click_error_outlasts_release_and_hover():
    screen = tl.Screen(4, 4)
    screen.on_click(lambda x, y: 1 / x)
    live = tl.Live(lambda screen: "fine", screen)
    send_pointer_events(screen, "click", "release", "hover")
    assert "ZeroDivisionError" in live.note
    screen.click(1, 0)
    assert live.note == "fine"


def test_click_text_outlasts_release_and_hover():
    screen = tl.Screen(4, 4)
    screen.on_click(lambda x, y: "8 blits")
    live = tl.Live(lambda screen: None, screen)
    send_pointer_events(screen, "click", "release", "hover")
    assert live.note == "8 blits"


def test_sys_exit_in_a_handler_does_not_escape():
    screen = tl.Screen(4, 4)
    screen.on_click(lambda x, y: sys.exit())
    send_pointer_events(screen, "click")
    assert "SystemExit" in screen.note


def test_unsolved_exercise_shows_waiting_status():
    def source_of():
        raise NotImplementedError()

    assert "Waiting for your source_of" in tl.Live(lambda _: source_of(), tl.Screen(99, 30)).note


def test_present_inside_draw_keeps_earlier_blits():
    def draw(screen):
        for x in range(2):
            screen.fill((x, 0, 1, 1), "red")
            screen.present()

    assert tl.Live(draw, tl.Screen(2, 1)).screens[0].pixels().tolist() == [[RED, RED]]


def test_controls_buttons_clicks_and_prints():
    screen = tl.Screen(20, 20)
    calls = []
    screen.on_click(lambda x, y: calls.append("replaced"))
    screen.on_click(lambda x, y: print("clicked", x, y))
    live = tl.Live(
        lambda screen, kind, n: f"{kind} {n} {screen.pointer}",
        screen,
        kind={"one": 1, "two": 2},
        n=tl.slider(0, 9, 4),
        record=lambda n: calls.append(n),
    )
    screen.click(3, 25)
    assert live.set(kind=2).push("record").note == "2 4 (3, 19)\nclicked 3 25"
    assert calls == [4]


@pytest.mark.parametrize("name", ["square", "iso"])
def test_step_through_replays_a_view_tile_by_tile(name):
    view = tl.MapView(create_empty_world(name, (3, 2)))
    steps = tl.step_through(view)
    assert steps.note.startswith("Blit 6 of 6: source")
    assert np.array_equal(steps.screens[0].pixels()[:4], view.pixels()[:4])
    assert not steps.set(blits_done=0).screens[0].pixels().any()


def test_show_draws_a_tileset_with_its_tile_ids():
    tileset = tl.Tileset(tl.load_picture(tl.asset("tiles.png")), 16)
    assert np.array_equal(tl.show(tileset).pixels(), render_tileset(tileset).pixels)
