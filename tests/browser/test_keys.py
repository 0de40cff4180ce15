"""Real keys, held and released, on a game in a real notebook."""

import time

import pytest

from .lab import PANEL, wait_until

GAME = """
import asyncio
import tilelab as tl
load_art = lambda name, **options: tl.Tileset(tl.load_picture(tl.asset(name)), 16, **options)
world = tl.TileMap([[0, 0, 0, 3, 0, 0, 0]] * 5 + [[0] * 7], load_art("tiles.png", blocked=[3]))
hero = tl.Walker(world, load_art("hero.png"), (0, 0), step_ticks=8)
positions = [hero.position]
def update(keys):
    hero.update(keys.directions())
    positions.append(hero.position)
game = tl.Game(update, lambda view: None, tl.MapView(world, zoom=3))
game
"""
HELD_KEYS = "game.screen.held_keys.held"
LOOP_COUNT = "sum('GameLoop._run' in repr(task) for task in asyncio.all_tasks())"
TALL_CELL = "print('\\n' * 150)"


@pytest.fixture
def notebook(lab):
    with lab.notebook(GAME, TALL_CELL) as notebook:
        start_game(notebook)
        yield notebook
        assert notebook.errors == []


def start_game(notebook):
    notebook.run_all()
    notebook.assert_pixels_match()
    assert notebook.page.get_by_text("Click to play").is_visible()
    assert notebook.evaluate_python(f"[game.ticks, {LOOP_COUNT}]") == [0, 0]
    notebook.click(5, 5)
    notebook.wait_for("game.ticks > 0")
    notebook.page.get_by_text("Click to play").wait_for(state="hidden")


def has_focus(notebook):
    return notebook.get_input_overlay().evaluate("overlay => overlay === document.activeElement")


def test_held_keys_slide_along_walls_and_finish_each_step(notebook):
    keyboard = notebook.page.keyboard
    keyboard.down("ArrowRight")
    notebook.wait_for("hero.cell", [2, 0])
    keyboard.down("KeyS")
    notebook.wait_for("hero.cell", [6, 5])
    keyboard.up("KeyS")
    keyboard.up("ArrowRight")
    notebook.evaluate_python("1", before="hero.step_ticks = 90")
    keyboard.down("KeyA")
    notebook.wait_for("hero.moving")
    keyboard.down("KeyW")
    keyboard.up("KeyA")
    notebook.wait_for("hero.cell[1] < 5")
    assert notebook.evaluate_python("all(x % 16 == 0 or y % 16 == 0 for x, y in positions)")
    notebook.page.get_by_role("button", name="Pause").click()
    notebook.assert_pixels_match()


def test_tap_between_ticks_counts_on_any_layout(notebook):
    notebook.evaluate_python("1", before="game._speed_choice.value, hero.step_ticks = 0.05, 1")
    notebook.page.keyboard.press("KeyD")
    notebook.wait_for("hero.cell", [1, 0])
    for kind in ("keydown", "keyup"):  # on a French keyboard, the key left of S types a Q
        notebook.get_input_overlay().dispatch_event(kind, {"key": "q", "code": "KeyA"})
    notebook.wait_for("hero.cell", [0, 0])


def test_keys_are_released_off_the_canvas_and_on_blur(notebook):
    keyboard = notebook.page.keyboard
    keyboard.down("KeyD")
    notebook.page.mouse.move(5, 500)
    keyboard.down("KeyS")
    keyboard.up("KeyD")
    notebook.wait_for(HELD_KEYS, ["s"])
    notebook.page.locator(".cm-content").first.click()
    notebook.wait_for(HELD_KEYS, [])


def test_only_reserved_keys_reach_jupyterlab(notebook):
    page, scroller = notebook.page, notebook.page.locator(".jp-WindowedPanel-outer")
    before = [cell["source"] for cell in notebook.cells()], scroller.evaluate("e => e.scrollTop")
    for key in [*"abddxm001z", "Enter", "Space", "PageDown", *["ArrowDown"] * 3, "Control+z"]:
        page.keyboard.press(key)
    after = [cell["source"] for cell in notebook.cells()], scroller.evaluate("e => e.scrollTop")
    assert after == before and has_focus(notebook)
    for key in ("Escape", "Tab"):
        notebook.click(5, 5)
        page.keyboard.press(key)
        assert not has_focus(notebook)
    notebook.click(5, 5)
    page.keyboard.press("Control+s")

    def assert_saved():
        assert "image/png" in (notebook.directory / "test.ipynb").read_text(encoding="utf-8")

    wait_until(assert_saved)
    page.keyboard.press("Shift+Enter")
    page.wait_for_function(f"{PANEL}.model.cells.get(0).executionCount === 3")


def test_reload_releases_keys_and_play_continues(notebook):
    notebook.page.keyboard.down("KeyD")
    notebook.wait_for("hero.cell", [2, 0])
    notebook.reload()
    notebook.wait_for(HELD_KEYS, [])
    notebook.click(5, 5)
    notebook.page.keyboard.down("KeyS")
    notebook.wait_for("hero.cell", [2, 5])
    notebook.evaluate_python("1", before="game.pause()")
    notebook.assert_pixels_match()


def test_loop_runs_only_while_visible_and_rerun_replaces_it(notebook):
    page = notebook.page
    scroll = "(scroller, top) => scroller.scrollTop = top"
    hide = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true})
        document.dispatchEvent(new Event("visibilitychange")) }"""
    for is_hidden, loops in ((True, 0), (False, 1)):
        page.locator(".jp-WindowedPanel-outer").evaluate(scroll, 2000 * is_hidden)
        notebook.wait_for(LOOP_COUNT, loops)
    for is_hidden, loops in ((True, 0), (False, 1)):
        page.evaluate(hide, is_hidden)
        notebook.wait_for(LOOP_COUNT, loops)
    notebook.evaluate_python("1", before="old = game")
    notebook.run_cell(0)
    notebook.assert_pixels_match()
    notebook.click(5, 5)
    notebook.wait_for(f"[game.playing, old.playing, {LOOP_COUNT}]", [True, False, 1])
    notebook.command("notebook:clear-all-cell-outputs")
    notebook.wait_for(LOOP_COUNT, 0)


def test_loop_stops_when_page_closes(notebook):
    address = notebook.page.url
    notebook.page.goto("about:blank")
    time.sleep(3)  # longer than a view's last report stays good
    notebook.page.goto(address)  # unsaved, so it opens with no outputs
    notebook.wait_until_open()
    assert notebook.evaluate_python(LOOP_COUNT) == 0


def test_game_plays_after_anywidget_initialization_timeout(lab):
    with lab.notebook(GAME) as notebook:
        notebook.page.evaluate(
            "() => { AbortSignal.timeout = () => ({addEventListener: (_, abort) => abort()}) }"
        )
        with notebook.page.expect_event("pageerror"):
            notebook.run_all()
        notebook.click(5, 5)
        notebook.page.keyboard.down("KeyS")
        notebook.wait_for("hero.cell", [0, 5])
