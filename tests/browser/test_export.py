"""Exported pages, opened from the disk as by a double click. The CDN is only intercepted."""

import io
from pathlib import Path
from urllib.parse import unquote, urlparse

import numpy as np
import pytest
from PIL import Image

import tilelab as tl
from tests.support.game_sources import EXAMPLES_DIRECTORY, write_files, write_script
from tests.support.requirements import get_tool_path
from tilelab.publish.pyodide import CDN_URL

from .exported_page import ExportedPage
from .firefox import firefox
from .lab import TIMEOUT_SECONDS, chromium, wait_until
from .site.harness import LOOPBACK_ONLY_ARGUMENTS

TITLE = "</script><b>Tom & Jerry's"
GAME_SOURCE = f"""
import rules
clicks, resets = [], []

def update(keys, speed):
    if keys.pressed("n"):
        view.world = tl.TileMap(tl.read_grid(f"level{{len('ab')}}.csv", "csv"), tiles)
    if keys.pressed("e"):
        rules.divide(speed)
    while keys.pressed("l"):
        pass

def draw(view, side):
    side.fill((0, 0, 8, 8), "red")
    return "<i>note</i>"

tiles = tl.Tileset(tl.load_picture(tl.asset("tiles.png")), 16)
view = tl.MapView(tl.TileMap([[0, 1]], tiles), (64, 40), zoom=2, label={TITLE!r})
side = tl.Screen(16, 16, zoom=2)
side.on_click(lambda x, y: clicks.append((x, y)))
game = tl.Game(update, draw, view, side, speed=(1, 5), reset=lambda: resets.append(1))
"""
SAVING_SOURCE = """
from pathlib import Path
names = ["key.txt", "lives.txt", "scores/best.txt", "large.bin"]
files = {name: Path(name).read_text("utf-8") for name in names if Path(name).exists()}

def play():
    Path("key.txt").unlink()
    Path("lives.txt").write_text("2", "utf-8")
    Path("scores").mkdir()
    Path("scores/best.txt").write_text("Zoë 9", "utf-8")
"""


@pytest.fixture(scope="module")
def browser():
    with chromium(LOOPBACK_ONLY_ARGUMENTS) as browser:
        yield browser


@pytest.fixture(scope="module")
def page_url(tmp_path_factory):
    directory = tmp_path_factory.mktemp("my game #1")
    write_files(directory, {"rules.py": "def divide(x):\n    return x / 0", "level2.csv": "2,3,4"})
    tl.export_game(write_script(directory, GAME_SOURCE, "game.run()"), directory / "game.html")
    return (directory / "game.html").as_uri()


@pytest.fixture(scope="module")
def shared_page(browser, page_url):
    pyodide_directory = get_tool_path("TILELAB_PYODIDE")

    def serve_as_cdn(route):
        path = pyodide_directory / route.request.url.removeprefix(CDN_URL)
        route.fulfill(path=path, headers={"Access-Control-Allow-Origin": "*"})

    with browser.new_context(device_scale_factor=1.5) as context:
        context.route(f"{CDN_URL}*", serve_as_cdn)
        yield ExportedPage(context, page_url)


@pytest.fixture
def exported(shared_page):
    shared_page.page.wait_for_timeout(1100)  # input is discarded for a second after a timeout
    shared_page.click(1, 1)
    shared_page.wait_for("game.playing and game.error is None")
    yield shared_page
    assert shared_page.errors == []


@pytest.fixture(scope="module")
def offline_url(tmp_path_factory):
    path = tmp_path_factory.mktemp("offline") / "sokoban.html"
    tl.export_game(EXAMPLES_DIRECTORY / "sokoban.py", path, get_tool_path("TILELAB_PYODIDE"))
    return path.as_uri()


def test_written_files_survive_a_reload_until_they_are_deleted(offline_url, browser, tmp_path):
    directory = Path(unquote(urlparse(offline_url).path)).parent  # it has a copy of Pyodide
    write_files(directory, {"lives.txt": "3", "key.txt": ""})
    source_path = write_script(directory, SAVING_SOURCE)
    tl.export_game(source_path, directory / "game.html", get_tool_path("TILELAB_PYODIDE"))
    packed_files = {"key.txt": "", "lives.txt": "3"}
    with browser.new_context() as context:
        exported = ExportedPage(context, (directory / "game.html").as_uri())
        delete_button = exported.page.get_by_role("button", name="Delete saved data")
        assert delete_button.is_hidden()
        exported.evaluate_python("play()")
        exported.page.reload()
        exported.wait_until_open()
        assert exported.evaluate_python("files") == {"lives.txt": "2", "scores/best.txt": "Zoë 9"}

        exported.evaluate_python("Path('large.bin').write_bytes(bytes(20_000_000))")
        exported.page.get_by_text("could not save large.bin").wait_for()
        exported.page.screenshot(path=tmp_path / "storage.png")
        exported.page.once("dialog", lambda dialog: dialog.accept())
        with exported.page.expect_navigation():
            delete_button.click()
        exported.wait_until_open()
        assert exported.evaluate_python("files") == packed_files
        assert exported.errors == []


def test_title_and_note_stay_text(exported):
    assert exported.page.title() == exported.page.inner_text("h1") == TITLE
    assert exported.read_note() == "<i>note</i>"


def test_level_that_is_opened_later_is_drawn(exported):
    exported.page.keyboard.press("n")
    exported.wait_for("view.world.cells.tolist()", [[2, 3, 4]])
    expected = exported.evaluate_python("view.pixels().tolist()")
    assert np.array_equal(exported.read_canvases()[0], expected)


def test_pointer_and_controls_work_and_leave_the_keys_with_the_game(exported):
    exported.click(15, 3, index=1)
    exported.wait_for("clicks", [[15, 3]])
    exported.page.get_by_role("slider").fill("4")
    exported.page.get_by_role("button", name="reset").click()
    exported.wait_for("[game.values['speed'], resets]", [4, [1]])
    exported.page.keyboard.down("Space")
    exported.wait_for("view.held_keys.held", ["space"])
    exported.page.keyboard.up("Space")
    assert exported.evaluate_python("resets") == [1]


def test_scale_is_an_integer_of_device_pixels_in_full_screen_too(exported):
    script = "canvas => canvas.getBoundingClientRect().width * devicePixelRatio / canvas.width"
    for is_full_screen in (True, False):
        exported.page.get_by_role("button", name="Full screen").click()
        exported.page.wait_for_function(f"!!document.fullscreenElement == {int(is_full_screen)}")
        scale = exported.page.locator("canvas").first.evaluate(script)
        assert scale > 10 and scale == pytest.approx(round(scale), abs=0.01)


def test_record_downloads_a_gif(exported):
    exported.page.get_by_role("button", name="Record").click()
    with exported.page.expect_download() as download:
        exported.page.get_by_role("button", name="Stop recording").click()
    with Image.open(io.BytesIO(download.value.path().read_bytes())) as gif:
        assert (gif.format, gif.size) == ("GIF", (128, 80))


@pytest.mark.parametrize(
    ("key", "fragments"),
    [
        ("e", ["rules.py\nIn divide, line 2:\n    return x / 0\nZeroDivisionError"]),
        ("l", ["game.py\nIn update, line 1", "still running"]),
    ],
)
def test_error_is_shown_at_the_learners_line(exported, key, fragments):
    exported.page.keyboard.press(key)
    exported.page.locator("#note.error").wait_for()
    assert all(fragment in exported.read_note() for fragment in fragments), exported.read_note()
    assert not exported.evaluate_python("game.playing")


def test_without_internet_the_page_says_so(browser, page_url):
    with browser.new_context() as context:
        context.route(f"{CDN_URL}*", lambda route: route.abort())
        assert "Check your internet connection" in ExportedPage(context, page_url).read_note()


def test_offline_page_plays_by_touch_on_a_phone_and_requests_nothing(browser, offline_url):
    phone = {"viewport": {"width": 390, "height": 750}, "has_touch": True, "is_mobile": True}
    with browser.new_context(**phone) as context:
        urls = []
        context.on("request", lambda request: urls.append(request.url))
        exported = ExportedPage(context, offline_url)
        assert exported.evaluate_python("game.ticks") == 0
        exported.page.get_by_role("button", name="right").tap()
        exported.wait_for("len(state.history) > 0")
        box = exported.page.locator("canvas").bounding_box()
        assert box["x"] >= 0 and 300 < box["width"] <= 390
        assert not [url for url in urls if url.startswith("http")]
        assert exported.errors == []


def test_offline_page_plays_in_firefox(offline_url, tmp_path):
    def assert_true(script):
        assert page.evaluate(script), page.evaluate("document.getElementById('note').textContent")

    with firefox(tmp_path / "profile") as page:
        page.goto(offline_url)
        wait_until(lambda: assert_true("Boolean(window.tilelab)"), 3 * TIMEOUT_SECONDS)
        page.mouse.click(700, 500)
        page.keyboard.down("ArrowRight")
        python = "__import__('__main__').state.crates[0].cell == (6, 2)"
        wait_until(lambda: assert_true(f'tilelab.pyodide.runPython("{python}")'))
        assert page.errors == []
