"""A learner's work survives reloads, tabs, rebuilds and a move to another computer."""

import json
import shutil
import zipfile

from tests.browser.lab import PANEL, wait_until
from tilelab.workspace import editions

from .harness import VIEWPORT, build_test_site, open_notebook, serve_directory

LESSON_NAME = "01_one_tile.ipynb"
ANSWER = "def source_of(tile):\n    return (16 * tile, 0, 16, 16)  # Zoë’s"
WRITE_MAP = "__import__('tilelab').write_grid('my_map.csv', [[1, 2], [3, 4]], 'csv')"
READ_MAP = "__import__('tilelab').read_grid('my_map.csv', 'csv').tolist()"
HAS_MAP = "__import__('os').path.exists('my_map.csv')"


def write_answer(notebook, source=ANSWER):
    notebook.set_cell_source(notebook.find_cell_index("def source_of"), source)


def read_answer(notebook):
    return notebook.get_cell_source(notebook.find_cell_index("def source_of"))


def test_work_survives_a_reload_and_is_shared_by_tabs_but_not_by_courses(
    context, student_url, worked_url
):
    first_tab = open_notebook(context, student_url, LESSON_NAME)
    first_tab.evaluate_python("1", before=WRITE_MAP)
    write_answer(first_tab)
    first_tab.wait_until_saved()  # by the autosave alone
    context.new_cdp_session(first_tab.page).send("Page.reload", {"ignoreCache": True})
    first_tab.page.wait_for_function("!window.jupyterapp")
    first_tab.page.wait_for_function("window.jupyterapp")
    first_tab.wait_until_open()
    assert read_answer(first_tab) == ANSWER

    second_tab = open_notebook(context, student_url, "scratch.ipynb")
    other_course = open_notebook(context, worked_url, LESSON_NAME)
    assert read_answer(other_course) != ANSWER
    assert other_course.evaluate_python(HAS_MAP) is False
    for tab in (first_tab, second_tab):
        assert tab.evaluate_python(READ_MAP) == [[1, 2], [3, 4]]
    first_tab.page.close()
    assert second_tab.evaluate_python(READ_MAP) == [[1, 2], [3, 4]]

    second_tab.page.get_by_role("link", name="All lessons").click()
    assert "scratch.ipynb" in second_tab.page.get_by_role("link", name="Continue").get_attribute(
        "href"
    )


def test_stale_tab_does_not_overwrite_an_answer(context, student_url):
    stale_tab = open_notebook(context, student_url, LESSON_NAME)
    stale_tab.wait_until_saved()
    active_tab = open_notebook(context, student_url, LESSON_NAME)
    write_answer(active_tab)
    active_tab.wait_until_saved()
    stale_tab.page.evaluate("dispatchEvent(new Event('focus'))")  # Playwright's tabs never lose it
    wait_until(lambda: assert_answer(stale_tab, ANSWER))

    # With edits in both tabs, the learner decides.
    write_answer(stale_tab, f"{ANSWER} 2")
    stale_tab.wait_until_saved()
    write_answer(active_tab, f"{ANSWER} 3")
    active_tab.page.get_by_role("button", name="Reload from Disk").click()
    wait_until(lambda: assert_answer(active_tab, f"{ANSWER} 2"))


def assert_answer(notebook, expected):
    assert read_answer(notebook) == expected


def test_download_restores_on_another_computer(browser, context, student_url, tmp_path):
    with browser.new_context(viewport=VIEWPORT) as school_context:
        at_school = open_notebook(school_context, student_url, LESSON_NAME)
        at_school.evaluate_python("1", before=WRITE_MAP)
        # The kernel is stuck, and the answer has not been saved yet.
        at_school.page.evaluate(
            f"void {PANEL}.sessionContext.session.kernel.requestExecute("
            "{code: 'import asyncio; await asyncio.Event().wait()'})"
        )
        at_school.page.wait_for_function(f"{PANEL}.sessionContext.session.kernel.status == 'busy'")
        write_answer(at_school)
        archive_path = at_school.download_work(tmp_path, "Zoë Okafor")
    assert archive_path.name == "Zoë Okafor.zip"

    at_home = open_notebook(context, student_url, LESSON_NAME)
    assert f"notebooks/{LESSON_NAME}" in at_home.restore_work(archive_path)
    assert read_answer(at_home) == ANSWER
    assert at_home.evaluate_python(READ_MAP) == [[1, 2], [3, 4]]

    newer_answer = ANSWER.replace("Zoë’s", "newer")
    write_answer(at_home, newer_answer)
    assert "01_one_tile_restored1.ipynb" in at_home.restore_work(archive_path)
    assert read_answer(at_home) == newer_answer

    bad_path = tmp_path / "bad.zip"
    with zipfile.ZipFile(bad_path, "w") as archive:
        archive.writestr("../outside.ipynb", "{}")
    assert "outside the course" in at_home.restore_work(bad_path)
    with zipfile.ZipFile(bad_path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("notebooks/large.ipynb", bytes(101 * 2**20))
    assert "exceeds the limit" in at_home.restore_work(bad_path)
    assert at_home.errors == []


def test_rebuilt_site_keeps_the_answer_and_offers_the_update(context, tmp_path, monkeypatch):
    site_directory = tmp_path / "www/course"
    build_test_site(site_directory)
    with serve_directory(site_directory.parent) as server:
        notebook = open_notebook(context, f"{server.url}course/", LESSON_NAME)
        write_answer(notebook)
        notebook.wait_until_saved()
        update_button = notebook.page.get_by_role("button", name="Update lessons")
        assert update_button.is_hidden()

        revised_directory = shutil.copytree(editions.NOTEBOOKS, tmp_path / "notebooks")
        lesson = json.loads((revised_directory / LESSON_NAME).read_bytes())
        lesson["cells"][0]["source"].append("\n\nA revised paragraph.")
        (revised_directory / LESSON_NAME).write_text(json.dumps(lesson), encoding="utf-8")
        monkeypatch.setattr(editions, "NOTEBOOKS", revised_directory)
        build_test_site(site_directory)

        notebook.reload_without_saving()
        assert "older than this site" in notebook.read_notice()
        assert "A revised paragraph." not in notebook.get_cell_source(0)
        update_button.click()
        notebook.page.get_by_text("Lessons updated: 1.").wait_for()
        assert "A revised paragraph." in notebook.get_cell_source(0)
        assert read_answer(notebook) == ANSWER
        assert update_button.is_hidden()
        assert notebook.errors == []
