import subprocess
import sys

import numpy as np
import pygame
import pytest
from PIL import Image

import tilelab as tl
from tests.support.desktop import create_click_events, create_key_event, read_window_pixels
from tests.support.game_sources import write_script
from tilelab.graphics.surface import DARK_COLOUR
from tilelab.hosts.desktop.keyboard import KEYS_BY_SCANCODE
from tilelab.hosts.desktop.window import TOOLBAR_SCALE, GameWindow
from tilelab.runtime.key_names import KEY_NAMES


def create_idle_game(*screens, draw=None, **controls):
    return tl.Game(lambda keys, **values: None, draw, *screens, **controls)


def test_run_plays_until_the_window_is_closed():
    def update(keys):
        if game.ticks == 3:
            pygame.event.post(create_key_event("q", is_down=True))
        if "q" in keys:
            pygame.event.post(pygame.Event(pygame.QUIT))

    game = tl.Game(update, tl.Screen(32, 32))
    game.run()
    assert game.ticks > 4 and not game.playing and not list(game.screen.held_keys)
    assert not pygame.display.get_init()


def test_error_closes_the_window_and_is_raised():
    with pytest.raises(ZeroDivisionError):
        tl.Game(lambda keys: 1 / 0, tl.Screen(32, 32)).run()
    assert not pygame.display.get_init()


def test_exit_keeps_printed_text_and_the_recording(tmp_path, monkeypatch, capsys):
    def update(keys):
        print("You win")
        sys.exit()

    monkeypatch.chdir(tmp_path)
    game = tl.Game(update, tl.Screen(32, 32))
    game._toggle_recording()
    with pytest.raises(SystemExit):
        game.run()
    assert capsys.readouterr().out == "You win\nSaved recording-1.gif.\n"
    assert (tmp_path / "recording-1.gif").read_bytes().startswith(b"GIF")


def test_without_pygame_one_line_says_how_to_install_it(tmp_path):
    path = write_script(tmp_path, "import sys; sys.modules['pygame'] = None")
    result = subprocess.run([sys.executable, path], capture_output=True, encoding="utf-8")
    assert result.returncode == 1
    assert result.stderr.count("\n") == 1 and "pip install pygame-ce" in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a desktop")
def test_run_without_a_display_raises(monkeypatch, tmp_path):
    for name in "SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    with pytest.raises(tl.TileLabError, match="No window could be opened.*tilelab export"):
        tl.Game(lambda keys: 1 / 0, tl.Screen(32, 32)).run()


def test_status_text_grows_the_window_and_keeps_the_scale():
    game = create_idle_game(tl.Screen(160, 90, zoom=3))
    with GameWindow(game) as window:
        game.note = "two\nlines"
        game.screen.label = "Level 2"
        window.draw()
        assert window.screen_rects == [(0, 0, 480, 270)] and window.toolbar_rect.top == 270
        assert window.window.title == "Level 2"


@pytest.mark.parametrize("window_size", [(1, 1), (31, 20), (100, 75), (161, 500)])
def test_picture_returns_after_the_window_was_too_small(window_size):
    game = create_idle_game(tl.Screen(160, 90, background="teal"))
    with GameWindow(game) as window:
        for size in window_size, (320, 240):
            window.window.size = size
            window.draw()
        assert np.array_equal(read_window_pixels(window), game.screen.pixels()[..., :3])


def test_every_key_has_its_own_scancode():
    assert set(KEYS_BY_SCANCODE.values()) == KEY_NAMES


def test_keys_use_scancodes_and_shortcuts_use_letters():
    screen, shortcuts = tl.Screen(32, 32), []
    screen._on_shortcut(shortcuts.append)
    with GameWindow(create_idle_game(screen)) as window:
        azerty_z = create_key_event("w", True, "z")
        russian_control_z = create_key_event("z", True, "я", pygame.KMOD_LCTRL)
        window.run_frame([azerty_z, russian_control_z])
        assert (screen.held_keys.held, shortcuts) == (["w"], ["z", "ctrl+z"])
        window.run_frame([pygame.Event(pygame.WINDOWFOCUSLOST)])
        assert not window.game.playing and screen.held_keys.held == []
        window.run_frame([pygame.Event(pygame.WINDOWFOCUSGAINED)])
        assert window.game.playing


def test_pointer_reaches_the_screen_under_it_after_a_resize():
    screens, clicks = [tl.Screen(40, 30, zoom=2), tl.Screen(20, 10, zoom=4)], []
    screens[1].on_click(lambda x, y: clicks.append((x, y)))
    with GameWindow(create_idle_game(*screens)) as window:
        window.window.size = 700, 500
        window.run_frame([pygame.Event(pygame.WINDOWSIZECHANGED)])
        rect = window.screen_rects[1]
        assert rect.size == (20 * 17, 10 * 17)
        window.run_frame(create_click_events(rect.right - 1, rect.top + 17))
    assert clicks == [(19, 1)]


def test_toolbar_click_changes_each_kind_of_control():
    pushes = []
    controls = {"gravity": tl.slider(0, 1, 0.2, step=0.1), "hard": False, "mode": ["a", "b"]}
    game = create_idle_game(tl.Screen(160, 90, zoom=2), reset=lambda: pushes.append(1), **controls)
    with GameWindow(game) as window:
        for x, y, width, _ in window.toolbar.control_rects[2:]:
            position = (x + width - 1) * TOOLBAR_SCALE, window.toolbar_rect.top + y * TOOLBAR_SCALE
            window.run_frame(create_click_events(*position))
    assert (game.values, pushes) == ({"gravity": 0.3, "hard": True, "mode": "b"}, [1])


@pytest.mark.parametrize(("zoom", "background"), [(1, None), (1, "teal"), (3, "#00808080")])
def test_random_frames_match_the_compositor_while_the_cache_evicts(monkeypatch, zoom, background):
    monkeypatch.setattr("tilelab.hosts.command_encoder.MAX_CACHED_IMAGES", 4)
    rng = np.random.default_rng(1)
    pictures = [tl.Picture(rng.integers(0, 256, (9, 12, 4), np.uint8)) for _ in range(6)]
    opaque_picture = tl.Picture(rng.integers(0, 256, (30, 24, 3), np.uint8))

    def draw(screen):
        # The two cover the screen, or have its area and overlap, or leave a gap.
        screen.blit(opaque_picture, (-4, 0))
        screen.blit(opaque_picture, (int(rng.choice([16, 20, 21])), 0), (0, 0, 20, 30))
        points = rng.integers(-8, 40, (3, 2)).tolist()
        screen.blit(pictures[rng.integers(6)], points[0], (1, 2, 10, 6))
        screen.fill((*points[1], 9, 7), (255, 0, 90, int(rng.choice([99, 255]))))
        screen.text(rng.integers(20), points[2])

    game = create_idle_game(tl.Screen(40, 30, zoom, background=background), draw=draw)
    with GameWindow(game) as window:
        for _ in range(60):
            game.tick()
            window.draw()
            image = Image.new("RGBA", game.screen.size, DARK_COLOUR)
            image.alpha_composite(Image.fromarray(game.screen.pixels()))
            expected = np.asarray(image, np.int32)[..., :3]
            assert np.abs(read_window_pixels(window) - expected).max() <= 2
        assert len(window.presenter.renderer.surfaces) <= 4 + 2
