"""Opening and closing many notebooks in one visit."""

import pytest

from tests.browser.lab import PANEL, wait_until
from tilelab.workspace.editions import list_lessons

from .harness import VIEWPORT, open_notebook

LESSON_NAMES = [lesson.name for lesson in list_lessons()]


@pytest.fixture(scope="module")
def notebook(browser, student_url):
    with browser.new_context(viewport=VIEWPORT) as context:
        yield open_notebook(context, student_url, "scratch.ipynb")


def open_without_kernel(notebook, name):
    notebook.page.evaluate(
        """async path => {
            const kernelPreference = {shouldStart: false, canStart: false};
            await jupyterapp.commands.execute('docmanager:open', {path, kernelPreference});
        }""",
        f"notebooks/{name}",
    )
    is_current = f"name => {PANEL}?.context?.isReady && {PANEL}.title.label === name"
    notebook.page.wait_for_function(is_current, arg=name)


def read_saved_source(notebook, name):
    return notebook.page.evaluate(
        """async path => {
            const {content} = await jupyterapp.serviceManager.contents.get(path, {content: true});
            return content.cells[0].source;
        }""",
        f"notebooks/{name}",
    )


def test_notebook_that_closes_during_its_autosave_is_saved_without_a_dialog(notebook):
    name = LESSON_NAMES[-1]
    open_without_kernel(notebook, name)
    notebook.page.evaluate(
        f"""() => new Promise((resolve) => {{
            const panel = {PANEL};
            panel.context.saveState.connect(() => queueMicrotask(() => panel.dispose()));
            panel.context.disposed.connect(() => resolve());
            panel.model.cells.get(0).sharedModel.setSource("edited");
        }})"""
    )
    assert read_saved_source(notebook, name) == "edited"
    assert notebook.page.locator(".jp-Dialog").count() == 0


def test_least_recently_used_notebook_is_saved_and_closed_and_its_python_ends(notebook):
    for name in LESSON_NAMES[:3]:
        open_without_kernel(notebook, name)
    notebook.page.evaluate(
        """[...jupyterapp.shell.widgets("main")].find((w) => w.title.label === "scratch.ipynb")
            .model.cells.get(0).sharedModel.setSource("edited")"""
    )
    assert len(notebook.page.workers) == 1
    open_without_kernel(notebook, LESSON_NAMES[3])
    assert "scratch.ipynb was saved and closed" in notebook.read_notice()

    def assert_only_lessons_are_open():
        tabs = notebook.page.locator("#jp-main-dock-panel .lm-TabBar-tabLabel").all_inner_texts()
        assert [tab for tab in tabs if tab.endswith(".ipynb")] == LESSON_NAMES[:4]
        assert notebook.page.workers == []

    wait_until(assert_only_lessons_are_open)
    assert read_saved_source(notebook, "scratch.ipynb") == "edited"
