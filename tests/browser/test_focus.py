"""A game's keys never edit the notebook, whatever was clicked last."""

import pytest

from .lab import wait_until

GAME = """
import tilelab as tl
log, clicks = [], []
def update(keys, **values):
    log.extend(key for key in keys if keys.pressed(key))
def draw(main, minimap):
    main.text(len(log), (2, 2))
    return "A status line"
screens = tl.Screen(384, 120, 2, background="teal"), tl.Screen(40, 40, 2, background="tan")
game = tl.Game(update, draw, *screens, size=(0, 9), flag=False, reset=lambda: clicks.append(1))
game
"""
POINTER_SCREEN = """
events = []
screen = tl.Screen(64, 32, 2, background="tan")
screen.on_click(lambda x, y: events.append("click"))
screen.on_release(lambda x, y: events.append("release"))
live = tl.Live(lambda screen, size: None, screen, size=(0, 9))
live
"""


def get_sources(notebook):
    return [cell["source"] for cell in notebook.cells()]


def click_button(notebook, name):
    notebook.page.locator(".jp-OutputArea").get_by_role("button", name=name).click()


def wait_for_screen_focus(notebook):
    notebook.page.wait_for_function("document.activeElement.dataset.mode === 'game'")


def test_keys_reach_the_game_after_every_control(lab):
    with lab.notebook(GAME, "1", "2") as notebook:
        notebook.run_all()
        notebook.assert_pixels_match()
        page = notebook.page
        sources = get_sources(notebook)
        speed_list = page.get_by_label("speed", exact=True)

        def choose_speed():
            speed_list.dispatch_event("pointerdown", {"button": 0})
            speed_list.focus()
            speed_list.select_option(label="double speed")

        def pause_and_play():
            click_button(notebook, "Pause")
            click_button(notebook, "Play")

        actions = [
            lambda: notebook.click(5, 5),
            pause_and_play,
            choose_speed,
            page.get_by_role("slider").first.click,
            page.get_by_role("checkbox", name="flag").click,
            lambda: click_button(notebook, "reset"),
            lambda: notebook.click(5, 5, index=1),
            page.get_by_text("A status line", exact=True).click,
        ]
        for index, action in enumerate(actions, 1):
            action()
            wait_for_screen_focus(notebook)
            for key in "dd":
                page.keyboard.press(key)
            notebook.wait_for("'d' in log")
            notebook.wait_for("game.screen.held_keys.held", [])
            notebook.evaluate_python("0", before="game.screen.held_keys._end_tick(); log.clear()")
            assert get_sources(notebook) == sources, index
        assert notebook.evaluate_python("[game.values['flag'], clicks]") == [True, [1]]

        # After Step, a held key edits nothing, and a click resumes without it.
        click_button(notebook, "Step")
        notebook.wait_for("game.playing", False)
        for _ in range(12):
            page.keyboard.down("d")
        page.keyboard.up("d")
        prompt = page.get_by_text("Click to play")
        prompt.filter(visible=True).wait_for()
        ticks = notebook.evaluate_python("game.ticks")
        notebook.click(5, 5)
        notebook.wait_for(f"game.ticks > {ticks}")
        assert notebook.evaluate_python("log") == []

        # A game that says "Click to play" is at rest.
        page.locator(".cm-content").last.click()
        prompt.filter(visible=True).wait_for()
        assert not notebook.evaluate_python("game.playing")
        assert get_sources(notebook) == sources
        assert notebook.errors == []


def test_keyboard_alone_works_the_controls(lab):
    with lab.notebook(GAME, POINTER_SCREEN) as notebook:
        notebook.run_all()
        notebook.assert_pixels_match()
        page = notebook.page
        keyboard = page.keyboard
        sources = get_sources(notebook)
        page.locator(".jp-OutputArea").get_by_role("button", name="Step").focus()
        keyboard.press("Enter")
        keyboard.press("Space")
        notebook.wait_for("game.ticks", 2)
        keyboard.press("Tab")
        keyboard.press("ArrowDown")
        notebook.wait_for("game._timestep.speed", 2)
        page.get_by_role("slider").first.focus()
        keyboard.press("ArrowRight")
        notebook.wait_for("game.values['size']", 1)
        keyboard.press("d")
        wait_for_screen_focus(notebook)
        keyboard.press("Enter")
        notebook.wait_for("game.playing")

        page.get_by_role("slider").last.focus()  # of a Live, which has no use for letters
        for key in ("d", "d", "x", "End"):
            keyboard.press(key)
        notebook.wait_for("live.values['size']", 9)
        assert get_sources(notebook) == sources

        notebook.get_input_overlay(2).focus()
        keyboard.down("Space")
        page.locator(".cm-content").last.click()
        notebook.wait_for("events", ["click", "release"])


def test_touch_pad_follows_a_sliding_thumb(lab):
    with lab.notebook(GAME, has_touch=True) as notebook:
        notebook.run_all()
        notebook.assert_pixels_match()
        notebook.page.locator(".tilelab-pad").first.scroll_into_view_if_needed()
        notebook.get_page_position(0, 119)
        session = notebook.page.context.new_cdp_session(notebook.page)
        for event_type, direction in (("touchStart", "left"), ("touchMove", "up")):
            box = notebook.page.get_by_role("button", name=direction, exact=True).bounding_box()
            point = {"x": box["x"] + 20, "y": box["y"] + 20}
            session.send("Input.dispatchTouchEvent", {"type": event_type, "touchPoints": [point]})
            notebook.wait_for("game.screen.held_keys.held", [direction])
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        notebook.wait_for("[game.screen.held_keys.held, log]", [[], ["left", "up"]])


@pytest.mark.parametrize(("window_width", "min_width"), [(1024, 560), (600, 384), (390, 290)])
def test_game_fills_a_narrow_window(lab, window_width, min_width):
    with lab.notebook(GAME, viewport={"width": window_width, "height": 800}) as notebook:
        notebook.run_all()
        notebook.assert_pixels_match()

        def assert_width():
            box = notebook.page.locator(".tilelab-screen > canvas").first.bounding_box()
            assert min_width <= box["width"] <= window_width - box["x"]

        wait_until(assert_width)
