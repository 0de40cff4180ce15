"""A script's window on a real X server, with a window manager, and input from xdotool."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

import numpy as np
import pytest
from PIL import Image, ImageGrab

from tests.browser.lab import wait_until
from tests.support.game_sources import write_script
from tests.support.requirements import skip_or_fail

pytestmark = pytest.mark.slow

DESKTOP_SIZE = (1280, 800)
TIMEOUT_SECONDS = 60
# The screen is red, or green while Right is held. The last click is a blue pixel.
GAME_SOURCE = """
    screen = tl.Screen(160, 90, zoom=3, label="Probe")
    clicks = []
    screen.on_click(lambda x, y: clicks.append((x, y)))

    def draw(screen):
        screen.fill((0, 0, 160, 90), "lime" if "right" in screen.held_keys else "red")
        for x, y in clicks[-1:]:
            screen.fill((x, y, 1, 1), "blue")

    game = tl.Game(lambda keys: None, draw, screen)
"""
RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


@contextmanager
def start_process(*arguments, **options):
    with subprocess.Popen(arguments, encoding="utf-8", **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def run_xdotool(*arguments):
    result = subprocess.run(
        ["xdotool", *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        timeout=TIMEOUT_SECONDS,
    )
    assert result.returncode == 0, result.stderr
    return result.stdout.strip()


@pytest.fixture
def use_x_server(monkeypatch):
    if not all(map(shutil.which, ["Xvfb", "xdotool", "openbox"])):
        skip_or_fail("On Debian: apt-get install xvfb xdotool openbox")
    screen = "{}x{}x24".format(*DESKTOP_SIZE)
    options = "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", screen
    with start_process("Xvfb", *options, stdout=subprocess.PIPE) as server:
        monkeypatch.setenv("DISPLAY", f":{int(server.stdout.readline())}")
        monkeypatch.setenv("SDL_VIDEODRIVER", "x11")
        with start_process("openbox", "--sm-disable", "--config-file", "/etc/xdg/openbox/rc.xml"):
            wait_until(lambda: run_xdotool("get_num_desktops"), TIMEOUT_SECONDS)
            yield


def wait_for_rect(colour, size):
    """Wait until the pixels of `colour` span `size` on the desktop, and return their top left."""

    def find_rect():
        pixels = np.asarray(ImageGrab.grab(xdisplay=os.environ["DISPLAY"]))
        ys, xs = np.nonzero((pixels[..., :3] == colour).all(axis=2))
        assert len(xs) and (np.ptp(xs) + 1, np.ptp(ys) + 1) == size
        return int(xs.min()), int(ys.min())

    return wait_until(find_rect, TIMEOUT_SECONDS)


def test_window_handles_keys_clicks_resizing_full_screen_and_recording(use_x_server, tmp_path):
    script_path = write_script(tmp_path, GAME_SOURCE, "game.run()")
    with start_process(sys.executable, script_path, cwd=tmp_path) as game:
        left, top = wait_for_rect(RED, (480, 270))
        window_id = wait_until(lambda: run_xdotool("getactivewindow"), TIMEOUT_SECONDS)
        assert run_xdotool("getwindowname", window_id) == "Probe"
        run_xdotool("keydown", "Right")
        wait_for_rect(GREEN, (480, 270))

        # The key is released while the window has no focus, and must not stay held.
        run_xdotool("windowminimize", "--sync", window_id, "keyup", "Right")
        run_xdotool("windowactivate", "--sync", window_id)
        wait_for_rect(RED, (480, 270))

        # "Saved recording-1.gif." needs a new line in the toolbar, which must not shrink the game.
        record_click = "mousemove", left + 130, top + 285, "click", 1
        run_xdotool(*record_click, *record_click)
        wait_until(lambda: assert_is_gif(tmp_path / "recording-1.gif"), TIMEOUT_SECONDS)
        run_xdotool("keydown", "Right")
        wait_for_rect(GREEN, (480, 270))
        run_xdotool("keyup", "Right")

        run_xdotool("windowsize", window_id, 700, 450)
        corner = wait_for_rect(RED, (640, 360))
        run_xdotool("key", "F11")
        left, top = wait_for_rect(RED, (1280, 720))
        run_xdotool("mousemove", left + 8 * 100 + 7, top + 8 * 40, "click", 1)
        assert wait_for_rect(BLUE, (8, 8)) == (left + 8 * 100, top + 8 * 40)
        run_xdotool("key", "F11")
        assert wait_for_rect(RED, (640, 360)) == corner

        run_xdotool("key", "alt+F4")
        assert game.wait(TIMEOUT_SECONDS) == 0


def assert_is_gif(path):
    assert path.exists()
    with Image.open(path) as image:
        assert (image.format, image.size) == ("GIF", (480, 270))
