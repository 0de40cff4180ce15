"""Lesson 00 as a learner uses it: the check, the progress map, and the backup buttons."""

import sys

from playwright.sync_api import expect

from tests.support.learners import ONE_TILE, RIGHT_ANSWERS, save_answers
from tilelab.workspace.archive import create_archive, read_archive
from tilelab.workspace.editions import copy_course

from .lab import PANEL, TIMEOUT_SECONDS, Notebook, chromium, server

START_COMMAND = [sys.executable, "-c", "from tilelab.cli import main; main()", "start"]


def test_answer_is_checked_counted_downloaded_and_restored(tmp_path):
    other_course = tmp_path / "other"
    copy_course(other_course)
    save_answers(other_course / ONE_TILE, RIGHT_ANSWERS)
    (tmp_path / "other.zip").write_bytes(create_archive(other_course))

    with chromium() as browser, server(tmp_path, START_COMMAND) as (url, token):
        page = browser.new_page(viewport={"width": 1400, "height": 1000})
        notebook = Notebook(page, tmp_path / "tilelab-course/notebooks")
        page.goto(f"{url}?token={token}")
        notebook.wait_until_open()
        notebook.run_all()
        cell_ids = [cell["id"] for cell in notebook.cells()]

        def check_answer(body):
            index = cell_ids.index("cell-07")
            notebook.set_cell_source(index, f"def bridge_length(tiles):\n{body}")
            notebook.run_cell(index)
            return "".join(notebook.cells()[index + 1]["outputs"][0]["data"]["text/plain"])

        def wait_for_text(text):
            expect(page.get_by_text(text).first).to_be_visible(timeout=TIMEOUT_SECONDS * 1000)

        assert "delete it" in check_answer("    raise NotImplementedError()\n    return tiles * 16")
        assert "Use `return`" in check_answer("    print(tiles * 16)")
        assert check_answer("    return tiles * 16").startswith("✓")
        page.screenshot(path=tmp_path / "check.png")
        assert check_answer("    return 16 * tiles").startswith("✓")
        page.wait_for_function(f"!{PANEL}.model.dirty")  # by the extension's autosave alone

        notebook.run_cell(cell_ids.index("backup"))
        page.get_by_role("button", name="Back up my work").click()
        with page.expect_download() as download:
            page.get_by_role("link", name="Download tilelab-work.zip").click()
        files = read_archive(download.value.path().read_bytes())
        assert b"return 16 * tiles" in files["notebooks/00_start_here.ipynb"]
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Restore").click()
        chooser.value.set_files(tmp_path / "other.zip")
        wait_for_text(f"Restored: {ONE_TILE}.")
        page.screenshot(path=tmp_path / "backup.png")

        notebook.run_cell(cell_ids.index("progress"))
        wait_for_text("5 of ")
        page.screenshot(path=tmp_path / "progress.png")
        page.get_by_role("link", name="02 Strips, exercise 02.1").click()
        page.wait_for_function(f"{PANEL}.context.path.endsWith('02_strips.ipynb')")
        assert notebook.errors == []
