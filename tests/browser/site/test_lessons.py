"""Every lesson in JupyterLite gives the text, and so the digests, stored from CPython."""

import json

import pytest

from tests.browser.firefox import FirefoxNotebook, firefox
from tilelab.publish.site.kernel import needs_matplotlib
from tilelab.workspace.editions import list_lessons

from .harness import (
    VIEWPORT,
    LiteKernelMixin,
    get_notebook_url,
    get_output_text,
    open_notebook,
    run_past_errors,
)

MATPLOTLIB_ERROR = "ModuleNotFoundError'>: No module named 'matplotlib"


class FirefoxSiteNotebook(LiteKernelMixin, FirefoxNotebook):
    pass


@pytest.fixture(scope="module")
def notebook(browser, worked_url):
    """One page for all lessons. Each still gets a new kernel."""
    with browser.new_context(viewport=VIEWPORT) as context:
        notebook = open_notebook(context, worked_url, "scratch.ipynb")
        notebook.close_current_document()
        yield notebook


def assert_outputs_match(notebook, lesson):
    notebook.command("notebook:clear-all-cell-outputs")
    stored_cells = json.loads(lesson.read_bytes())["cells"]
    run_past_errors(notebook)
    # The test Pyodide has no matplotlib. Its absence excuses a cell only if the site would load it.
    loads_matplotlib = False
    differences = []
    for cell, stored_cell in zip(notebook.cells(), stored_cells, strict=True):
        actual, expected = get_output_text(cell), get_output_text(stored_cell)
        if cell["cell_type"] == "code":
            source = cell["source"]
            loads_matplotlib |= needs_matplotlib(source) or "import matplotlib" in source
        if actual != expected and not (loads_matplotlib and MATPLOTLIB_ERROR in actual):
            differences.append(f"{cell['source']}\nexpected: {expected}actual: {actual}")
    assert not differences, "\n".join(differences)
    assert notebook.assert_pixels_match() > 0
    assert notebook.errors == []


@pytest.mark.parametrize("lesson", list_lessons(), ids=lambda path: path.stem)
def test_lesson_matches_its_stored_outputs_in_chromium(notebook, lesson):
    notebook.errors.clear()
    notebook.open_document(lesson.name)
    try:
        assert_outputs_match(notebook, lesson)
    finally:
        notebook.close_current_document()


def test_lesson_matches_its_stored_outputs_in_firefox(worked_url, tmp_path):
    lesson = list_lessons()[7]
    with firefox(tmp_path / "profile") as page:
        page.goto(get_notebook_url(worked_url, lesson.name))
        notebook = FirefoxSiteNotebook(page, None)
        notebook.wait_until_open()
        assert_outputs_match(notebook, lesson)
        notebook.evaluate_python("open('saved.txt', 'w', encoding='utf-8').write('kept')")
        saved = page.evaluate("jupyterapp.serviceManager.contents.get('notebooks/saved.txt')")
        assert saved["size"] == len("kept")
