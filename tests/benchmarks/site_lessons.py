"""Each lesson's Run All on the static site, against JupyterLab with CPython in the same browser."""

import tempfile
import time
from pathlib import Path

from tests.browser.lab import open_lab
from tests.browser.site import harness
from tilelab.workspace.editions import list_lessons

from .report import create_comparison_row
from .site import serve_site


def measure_run_all(notebook):
    """Return the seconds from a ready kernel to the last cell's end."""
    notebook.command("notebook:clear-all-cell-outputs")
    start = time.monotonic()
    harness.run_past_errors(notebook)  # the test Pyodide has no matplotlib
    return time.monotonic() - start


def run():
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
        serve_site("worked") as (_, site_url),
        open_lab(Path(home)) as lab,
        lab.browser.new_context(viewport=harness.VIEWPORT) as context,
    ):
        for lesson in list_lessons():
            with lab.lesson(lesson, viewport=harness.VIEWPORT) as notebook:
                native = measure_run_all(notebook)
            notebook = harness.open_notebook(context, site_url, lesson.name)
            with notebook.page:
                ours = measure_run_all(notebook)
            work, is_met = f"Run All, lesson {lesson.name[:2]}", ours <= 4 * native
            yield create_comparison_row(work, "CPython", "s", ours, native, "0.25x", met=is_met)
