"""The lab extension saves copies of lessons promptly, and sends an export the unsaved code."""

from tests.support.game_sources import read_archive
from tests.support.learners import edit_cells
from tilelab.workspace.editions import list_lessons

from .lab import PANEL, wait_until

LESSON = list_lessons()[0]
IDLE_MILLISECONDS = 3000  # three times SAVE_DELAY_MS in saving.js
GAME_SOURCE = """
import tilelab as tl
tl.Game(lambda keys: None, lambda screen: None, tl.Screen(8, 8, label="{}"))
"""


def wait_until_file_contains(path, text):
    def assert_contains():
        assert text in path.read_text(encoding="utf-8")

    wait_until(assert_contains)


def assert_lesson_is_saved_and_export_is_current(lab):
    """Shared with the test of Notebook 7."""
    with lab.lesson(LESSON, "student") as notebook:
        notebook.set_cell_source(0, "first edit")
        wait_until_file_contains(notebook.directory / LESSON.name, "first edit")
        notebook.page.wait_for_function(f"!{PANEL}.model.dirty")
        notebook.set_cell_source(0, "second edit")
        # The second save starts after the first has written the file, and before it has ended.
        notebook.page.evaluate(
            f"""() => {{
                const {{ context }} = {PANEL};
                const {{ fileChanged }} = jupyterapp.serviceManager.contents;
                fileChanged.connect(function saveAgain() {{
                    fileChanged.disconnect(saveAgain);
                    context.save().then(() => (window.isSavedAgain = true));
                }});
            }}"""
        )
        notebook.page.wait_for_function("window.isSavedAgain")
        wait_until_file_contains(notebook.directory / LESSON.name, "second edit")

    export_source = "tl.export_game('test.ipynb', 'game.html')"
    with lab.notebook(GAME_SOURCE.format("saved"), export_source) as notebook:
        path = notebook.directory / "test.ipynb"
        contents = path.read_bytes()
        notebook.set_cell_source(0, GAME_SOURCE.format("unsaved"))
        notebook.run_all()
        html = (notebook.directory / "game.html").read_text(encoding="utf-8")
        assert b"unsaved" in read_archive(html)["manifest.json"]
        notebook.page.wait_for_timeout(IDLE_MILLISECONDS)
        assert path.read_bytes() == contents


def test_lesson_is_saved_and_export_is_current(lab):
    assert_lesson_is_saved_and_export_is_current(lab)


def test_changed_file_is_reloaded_or_asked_about_and_autosave_can_be_off(lab):
    with lab.lesson(LESSON, "student") as notebook:
        path = notebook.directory / LESSON.name
        page = notebook.page

        def write_first_cell(source):
            page.wait_for_timeout(IDLE_MILLISECONDS)
            with edit_cells(path) as cells:
                cells[0]["source"] = source
            return path.read_bytes()

        write_first_cell("changed on disk")
        page.evaluate("dispatchEvent(new Event('focus'))")
        page.get_by_text("changed on disk").last.wait_for()

        newer_contents = write_first_cell("changed again")
        notebook.set_cell_source(0, "first edit")
        page.locator(".jp-Dialog", has_text="File Changed").wait_for()
        assert path.read_bytes() == newer_contents
        page.get_by_role("button", name="Overwrite").click()
        wait_until_file_contains(path, "first edit")

        notebook.command("docmanager:toggle-autosave")
        page.wait_for_timeout(IDLE_MILLISECONDS)
        notebook.set_cell_source(0, "second edit")
        page.wait_for_timeout(IDLE_MILLISECONDS)
        assert b"second edit" not in path.read_bytes()

        notebook.command("docmanager:toggle-autosave")
        notebook.set_cell_source(0, "third edit")
        wait_until_file_contains(path, "third edit")
        assert notebook.errors == []
