"""A notebook in real JupyterLab and Chromium, with probe.js in its page."""

import sys
import tempfile
import time
from contextlib import contextmanager, nullcontext
from pathlib import Path

import nbformat

from tests.browser.lab import KERNEL, Notebook, server
from tilelab.classroom.refresh import METADATA
from tilelab.workspace.editions import serialize_notebook_node

from .delay import open_delaying_proxy
from .page import open_page

HERE = Path(__file__).parent
SCENES = f"import sys; sys.path.insert(0, {str(HERE.parent.parent)!r})\n"
SCENES += "from tests.benchmarks import scenes"
CANVAS = "document.querySelector('.jp-OutputArea canvas')"


@contextmanager
def open_stage(cells=(SCENES, "runner.widget"), delay_ms=0):
    """A server, a browser and a notebook of `cells`, of which the first has run."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as directory:
        home, cells = Path(directory), [nbformat.v4.new_code_cell(source) for source in cells]
        content = serialize_notebook_node(nbformat.v4.new_notebook(cells=cells, metadata=METADATA))
        (home / "stage.ipynb").write_bytes(content)
        with (
            server(home, [sys.executable, "-m", "jupyterlab"]) as (url, token),
            open_delaying_proxy(url, delay_ms) if delay_ms else nullcontext(url) as url,
            open_page(home / "browser", f"{url}lab/tree/stage.ipynb?token={token}") as page,
        ):
            yield Stage(page, home)


class Stage(Notebook):
    def __init__(self, page, directory):
        self.page, self.directory = page, directory
        page.wait_until(f"{KERNEL.replace('.', '?.')}?.connectionStatus === 'connected'")
        page.wait_until("!document.querySelector('#jupyterlab-splash')")
        self.evaluate_python("1")
        self.run_cell(0)
        page.evaluate((HERE / "probe.js").read_text().strip().removesuffix(";"))

    def show(self, runner):
        """Put `scenes.<runner>` on show in place of the last one, and give its manager's id."""
        self.command("notebook:clear-all-cell-outputs")
        manager = self.evaluate_python("runner.manager", before=f"runner = scenes.{runner}")
        self.run_cell(1)
        self.page.wait_until(CANVAS)
        time.sleep(0.2)  # a tilelab view asks for its first frame
        self.settle(manager)
        return manager

    def settle(self, manager, before=""):
        self.evaluate_python("1", before)
        self.page.evaluate("id => probe.settle(id)", manager)

    def get_canvas_origin(self):
        """Where on the page the canvas starts."""
        self.page.wait_until(CANVAS)
        box = self.page.evaluate(f"{CANVAS}.getBoundingClientRect().toJSON()")
        return box["x"], box["y"]

    def focus(self):
        x, y = self.get_canvas_origin()
        self.page.click(x + 50, y + 50)
