"""One script and one key script give the same pixels on every host.

Each host gets the keys as its own input events and runs its own loop. Only the clock is the
test's: the key T advances it, so that no host's speed changes which tick sees a key.
"""

import numpy as np
import pytest

import tilelab as tl
from tests.support.desktop import create_key_event, read_window_pixels
from tests.support.game_bots import PLATFORMER_KEY_SCRIPT
from tests.support.game_sources import EXAMPLES_DIRECTORY, load_script
from tests.support.requirements import get_tool_path
from tilelab.hosts.desktop.window import GameWindow

from .exported_page import ExportedPage
from .lab import wait_until
from .site.harness import serve_directory

STEP_TICKS = 10
MANUAL_CLOCK_SOURCE = f"""
clock_ticks = [0]

def advance_clock(key, is_down):
    if key == "t" and is_down:
        clock_ticks[0] += {STEP_TICKS}

game._timestep.clock = lambda: clock_ticks[0] / 60
game.screen.on_key(advance_clock)
game.run()
"""
BROWSER_KEYS = {"space": "Space", **{key: f"Arrow{key.title()}" for key in ("up", "down", "right")}}
# Name: (key script, tolerance). Lantern's fog is translucent, and hosts round blends differently.
GAMES = {
    "platformer": (PLATFORMER_KEY_SCRIPT[:8], 0),
    "lantern": ([(20, "right"), (50, "up"), (30, "right up"), (10, ""), (40, "down")], 2),
}


@pytest.fixture(scope="module", params=GAMES)
def script_path(request, tmp_path_factory):
    source = (EXAMPLES_DIRECTORY / f"{request.param}.py").read_text(encoding="utf-8")
    path = tmp_path_factory.mktemp("game") / f"{request.param}.py"
    path.write_text(source.replace("game.run()\n", MANUAL_CLOCK_SOURCE), encoding="utf-8")
    return path


def play_and_compare(script_path, set_key, run_step, read_pixels):
    """Play the key script on a host and with no host, and compare after each entry."""
    key_script, tolerance = GAMES[script_path.stem]
    reference = load_script(script_path).game
    first_frame = reference.screen.pixels()
    for tick_count, keys in key_script:
        for key in keys.split():
            set_key(key, True)
        for step in range(tick_count // STEP_TICKS):
            run_step(reference.ticks + (step + 1) * STEP_TICKS)
        expected = reference.tick(tick_count, keys).screen.pixels()[..., :3].astype(np.int32)

        def assert_same_pixels(expected=expected):
            assert np.abs(read_pixels()[..., :3] - expected).max() <= tolerance

        wait_until(assert_same_pixels)
        for key in keys.split():
            set_key(key, False)
    assert not np.array_equal(first_frame, reference.screen.pixels())


def play_in_browser(script_path, driver):
    keyboard = driver.page.keyboard

    def set_key(key, is_down):
        (keyboard.down if is_down else keyboard.up)(BROWSER_KEYS[key])

    def run_step(total_tick_count):
        keyboard.press("t")
        driver.wait_for("game.ticks", total_tick_count)

    driver.click(5, 5)
    driver.wait_for("game.playing")
    play_and_compare(script_path, set_key, run_step, lambda: driver.read_canvases()[0])
    assert driver.errors == []


def test_desktop(script_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    with GameWindow(load_script(script_path).game) as window:

        def set_key(key, is_down):
            window.run_frame([create_key_event(key, is_down)])

        def run_step(total_tick_count):
            window.run_frame([create_key_event("t", True), create_key_event("t", False)])
            assert window.game.ticks == total_tick_count

        play_and_compare(script_path, set_key, run_step, lambda: read_window_pixels(window))


def test_jupyter(script_path, lab):
    with lab.notebook(script_path.read_text(encoding="utf-8")) as notebook:
        notebook.run_all()
        play_in_browser(script_path, notebook)


def test_web_from_a_static_server(script_path, lab):
    tl.export_game(script_path, script_path.with_name("a.html"), get_tool_path("TILELAB_PYODIDE"))
    with serve_directory(script_path.parent.parent) as server, lab.browser.new_context() as context:
        url = f"{server.url}{script_path.parent.name}/a.html"
        play_in_browser(script_path, ExportedPage(context, url))
