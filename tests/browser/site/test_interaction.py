"""What a learner does in a lesson, in one JupyterLite kernel."""

import pytest

from tests.browser.lab import PANEL
from tilelab import asset
from tilelab.hosts.jupyter.host import WIDGET_VIEW_MIME_TYPE

from .harness import VIEWPORT, open_notebook

SETUP = """
import asyncio
import tilelab as tl
tiles = tl.Tileset(tl.load_picture(tl.asset("tiles.png")), 16, blocked=[3])
"""
GAME = """
world = tl.TileMap([[0, 0, 0, 3, 0]] * 2, tiles)
hero = tl.Walker(world, tl.Tileset(tl.load_picture(tl.asset("hero.png")), 16), (0, 0))
game = tl.Game(lambda keys: hero.update(keys.directions()), tl.MapView(world, zoom=3))
game
"""
EDITOR = """
editor = tl.Editor(tl.TileMap([[0] * 6] * 4, tiles), "painted.tmx")
editor
"""


@pytest.fixture(scope="module")
def shared_notebook(browser, student_url):
    with browser.new_context(viewport=VIEWPORT) as context:
        yield open_notebook(context, student_url, "scratch.ipynb")


@pytest.fixture
def notebook(shared_notebook):
    shared_notebook.command("notebook:clear-all-cell-outputs")
    assert shared_notebook.run_source(0, SETUP) == ""
    yield shared_notebook
    assert shared_notebook.errors == []


def close_document(notebook, name):
    """Wait until `name` is the current document, and return from it to the scratch notebook."""
    is_current = f"name => {PANEL}?.context?.isReady && {PANEL}.title.label === name"
    notebook.page.wait_for_function(is_current, arg=name)
    notebook.close_current_document()
    notebook.page.wait_for_function(is_current, arg="scratch.ipynb")


def test_check_explains_a_wrong_answer_and_passes_a_right_one(notebook):
    check = "tl.check('01.1', lambda tile: ({}, 0, 16, 16))"
    assert "✗" in notebook.run_source(1, check.format("tile"))
    first_hint = notebook.page.locator(".jp-OutputArea details").first
    first_hint.locator("summary").first.click()
    assert len(first_hint.inner_text()) > len(first_hint.locator("summary").first.inner_text()) + 10
    assert "✓" in notebook.run_source(1, check.format("tile * 16"))


def test_held_key_walks_and_a_rerun_stops_the_old_game(notebook):
    notebook.run_source(1, GAME)
    notebook.click(5, 5)
    notebook.wait_for("game.ticks > 0")
    notebook.page.keyboard.down("ArrowRight")
    notebook.wait_for("hero.cell", [2, 0])
    notebook.page.keyboard.up("ArrowRight")
    notebook.wait_for("list(game.screen.held_keys)", [])
    old_model_id = notebook.outputs()[0]["data"][WIDGET_VIEW_MIME_TYPE]["model_id"]
    notebook.run_cell(1)
    notebook.wait_for("sum('GameLoop' in repr(task) for task in asyncio.all_tasks())", 0)
    open_model_ids = "list(__import__('ipywidgets').widgets.widget._instances)"
    assert old_model_id not in notebook.evaluate_python(open_model_ids)
    assert notebook.assert_pixels_match() == 1


def test_canvases_are_drawn_although_a_later_cell_raises(notebook):
    notebook.set_cell_source(1, GAME)
    notebook.set_cell_source(2, "await asyncio.sleep(3)  # the canvas's messages queue up\n1 / 0")
    notebook.command("notebook:run-all-cells")
    assert "ZeroDivisionError" in notebook.outputs()[-1]["ename"]
    assert notebook.assert_pixels_match() == 1


def test_endless_loop_stops_in_a_check_and_in_a_game(notebook):
    notebook.run_source(1, "def spin(argument):\n    while True:\n        pass")
    assert "loop" in notebook.run_source(2, "tl.check('01.1', spin)")
    notebook.run_source(2, "tl.Game(spin, tl.MapView(tl.TileMap([[0] * 8] * 4, tiles), zoom=3))")
    notebook.click(5, 5)
    notebook.page.locator(".jp-OutputArea").get_by_text("ExecutionTimeout").wait_for()
    assert notebook.run_source(3, "1 + 1") == "2\n"


def test_restart_stops_an_endless_cell(notebook):
    notebook.set_cell_source(1, "print('started')\nwhile True:\n    pass")
    notebook.page.evaluate(f"{PANEL}.content.activeCellIndex = 1")
    notebook.page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")
    notebook.page.locator(".jp-OutputArea").get_by_text("started").wait_for()
    notebook.restart()
    assert notebook.run_source(1, "1 + 1") == "2\n"


def test_editor_saves_a_map_that_reopens_after_a_reload(notebook):
    notebook.run_source(1, EDITOR)
    assert notebook.assert_pixels_match() == 2
    slot_width = notebook.evaluate_python("editor.palette.slot_size[0]")
    notebook.click(2 * slot_width + 4, 4, 0)
    notebook.click(20, 20, 1)
    notebook.wait_for("int(editor.layer.cells[1, 1])", 2)
    notebook.page.locator(".jp-OutputArea").get_by_role("button", name="save").click()
    notebook.page.get_by_text("Saved painted.tmx").wait_for()
    notebook.wait_until_saved()
    notebook.reload_without_saving()
    notebook.page.locator(".tilelab-inactive .tilelab-stored img").wait_for()
    notebook.run_cell(0)
    notebook.run_cell(1)
    assert notebook.evaluate_python("int(editor.layer.cells[1, 1])") == 2
    assert notebook.evaluate_python("int(tl.load('painted.tmx').cells[1, 1])") == 2


def test_uploaded_tileset_loads_byte_for_byte(notebook, tmp_path):
    path = tmp_path / "Zoë's tiles.png"
    path.write_bytes(asset("hex.png").read_bytes())
    with notebook.page.expect_file_chooser() as chooser:
        notebook.page.get_by_role("button", name="Upload Files").click()
    chooser.value.set_files(path)
    close_document(notebook, path.name)  # JupyterLab opens what was uploaded
    uploaded = notebook.run_source(1, f"tl.show(tl.load_picture({path.name!r}))")
    assert uploaded == notebook.run_source(2, "tl.show(tl.load_picture(tl.asset('hex.png')))")
    assert notebook.assert_pixels_match() == 2


def test_fresh_lesson_opens_from_the_file_browser(notebook):
    assert "07_character_fresh1.ipynb" in notebook.run_source(1, "tl.fresh_lesson('07')")
    notebook.command("filebrowser:refresh")
    notebook.page.locator(".jp-DirListing-item", has_text="fresh1").dblclick()
    notebook.page.get_by_role("heading", name="07 · A character").wait_for()
    notebook.wait_until_open()  # JupyterLite logs an error if a kernel is shut down as it starts
    close_document(notebook, "07_character_fresh1.ipynb")


def test_module_written_beside_the_notebook_imports(notebook):
    assert "ModuleNotFoundError" in notebook.run_source(2, "import my_module")
    notebook.run_source(1, "%%writefile my_module.py\nvalue = 7")
    assert notebook.run_source(2, "import my_module\nmy_module.value") == "7\n"


def test_names_complete_without_jedi(notebook):
    matches = notebook.page.evaluate(
        f"""async () => (await {PANEL}.sessionContext.session.kernel.requestComplete(
            {{code: "tl.load_pic", cursor_pos: 11}})).content.matches"""
    )
    assert any(match.endswith("load_picture") for match in matches)


def test_game_exports_from_a_notebook(notebook):
    notebook.run_source(1, "tl.export_game('../examples/sokoban.py', 'sokoban.html')")
    with notebook.page.expect_download() as download:
        notebook.page.get_by_role("link", name="Download sokoban.html").click()
    assert b"<title>Sokoban</title>" in download.value.path().read_bytes()
