"""A real JupyterLab on loopback, and a real Chromium that shows one notebook from it."""

import base64
import io
import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import nbformat
import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support.requirements import skip_or_fail
from tilelab.classroom.refresh import METADATA
from tilelab.workspace.editions import build_edition, serialize_notebook_node

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")
DEFAULT_SETTINGS = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False}
}
PANEL = "window.jupyterapp.shell.currentWidget"
KERNEL = f"{PANEL}.sessionContext.session.kernel"
TIMEOUT_SECONDS = 90  # seconds: a busy test machine is slow, and only a failure waits this long


def wait_until(probe, seconds=TIMEOUT_SECONDS / 3):
    """Call `probe` until it stops failing an assertion."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            return probe()
        except AssertionError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.1)


@contextmanager
def chromium(arguments=()):
    path = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if path is None:
        skip_or_fail("No Chromium on PATH. On Debian: apt-get install chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=list(arguments))
        yield browser
        browser.close()


def jupyter_environment(home, settings=None):
    """Environment variables that keep a server away from the user's own Jupyter set-up."""
    for plugin, values in (DEFAULT_SETTINGS | (settings or {})).items():
        file = home / "settings" / f"{plugin.replace(':', '/')}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values), encoding="utf-8")
    return os.environ | {
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_DATA_DIR": str(home / "data"),
        "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
        "JUPYTERLAB_SETTINGS_DIR": str(home / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(home / "workspaces"),
        "IPYTHONDIR": str(home / "ipython"),
    }


@contextmanager
def server(home, command, settings=None):
    """Start a Jupyter server, and give its URL and its token."""
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"]
    options += ["--expose-app-in-browser", "--LabApp.extension_manager=readonly"]
    environment = jupyter_environment(home, settings)
    with (home / "server.log").open("wb") as log:
        process = subprocess.Popen(
            [*command, *options], env=environment, stdout=log, stderr=log, cwd=home
        )

    def read_server_info():
        files = list((home / "runtime").glob("jpserver-*-open.html"))
        assert files, (home / "server.log").read_text(encoding="utf-8")
        return json.loads(
            next((home / "runtime").glob("jpserver-*.json")).read_text(encoding="utf-8")
        )

    try:
        info = wait_until(read_server_info, TIMEOUT_SECONDS)
        yield info["url"], info["token"]
    finally:
        process.terminate()
        process.wait(TIMEOUT_SECONDS)


@contextmanager
def open_lab(home, settings=None):
    root = home / "root"
    root.mkdir()
    command = [sys.executable, "-m", "jupyterlab", f"--ServerApp.root_dir={root}"]
    with chromium() as browser, server(home, command, settings) as (url, token):
        yield Lab(browser, url, token, root)


@dataclass
class Lab:
    browser: object
    url: str
    token: str
    root: Path
    route: str = "lab/workspaces/{workspace}/tree/{path}"

    def lesson(self, lesson, edition="worked", **context):
        return self._open(lesson.name, build_edition(lesson, edition), context)

    def notebook(self, *cells, **context):
        """A notebook of code cells. `context` goes to Playwright's new_context."""
        cells = [nbformat.v4.new_code_cell(source.strip()) for source in cells]
        content = serialize_notebook_node(nbformat.v4.new_notebook(cells=cells, metadata=METADATA))
        return self._open("test.ipynb", content, context)

    @contextmanager
    def _open(self, name, content, context):
        directory = self.root / secrets.token_hex(4)
        directory.mkdir()
        (directory / name).write_bytes(content)
        route = self.route.format(workspace=directory.name, path=f"{directory.name}/{name}")
        context = {"viewport": {"width": 1400, "height": 1000}} | context
        with self.browser.new_context(**context) as window:
            notebook = Notebook(window.new_page(), directory)
            notebook.page.goto(f"{self.url}{route}?token={self.token}")
            notebook.wait_until_open()
            kernel = notebook.page.evaluate(f"{KERNEL}.id")
            try:
                yield notebook
            finally:
                token = {"Authorization": f"token {self.token}"}
                window.request.delete(f"{self.url}api/kernels/{kernel}", headers=token)


class Notebook:
    def __init__(self, page, directory):
        self.page, self.directory, self.errors = page, directory, []
        page.set_default_timeout(TIMEOUT_SECONDS * 1000)
        page.on("pageerror", self._record_error)

    def _record_error(self, error):
        # anywidget says this when a busy page starts it late. test_keys.py shows it is harmless.
        if error.message != "[anywidget] Failed to initialize model.":
            self.errors.append(error.stack or error.message)

    def wait_until_open(self):
        kernel = KERNEL.replace(".", "?.")
        self.page.wait_for_function(f"{kernel}?.connectionStatus === 'connected'")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")
        self.evaluate_python("1")

    def command(self, name):
        self.page.evaluate("async name => { await window.jupyterapp.commands.execute(name) }", name)

    def run_all(self):
        self.command("notebook:run-all-cells")
        errors = [output for output in self.outputs() if output["output_type"] == "error"]
        assert not errors, "\n".join(errors[0]["traceback"])

    def set_cell_source(self, index, source):
        self.page.evaluate(
            f"([index, source]) => {PANEL}.model.cells.get(index).sharedModel.setSource(source)",
            [index, source],
        )

    def run_cell(self, index):
        self.page.evaluate(f"i => {{ {PANEL}.content.activeCellIndex = i }}", index)
        self.command("notebook:run-cell")

    def restart(self):
        self.page.evaluate(f"async () => {{ await {PANEL}.sessionContext.restartKernel() }}")
        self.wait_until_open()

    def reload(self):
        self.page.evaluate(f"async () => {{ await {PANEL}.context.save() }}")
        self.page.reload()
        self.wait_until_open()

    def cells(self):
        return self.page.evaluate(f"{PANEL}.model.toJSON().cells")

    def outputs(self):
        return [output for cell in self.cells() for output in cell.get("outputs", ())]

    def evaluate_python(self, expression, before=""):
        """The value of a Python expression in the kernel, through JSON."""
        reply = self.page.evaluate(
            f"""async ([code, value]) => (await {KERNEL}.requestExecute(
                {{code, silent: true, user_expressions: {{value}}}}).done).content""",
            [before, f"__import__('json').dumps({expression}).encode().hex()"],
        )
        answer = reply.get("user_expressions", {}).get("value", reply)
        assert answer["status"] == "ok", answer
        return json.loads(bytes.fromhex(answer["data"]["text/plain"].strip("'")))

    def wait_for(self, expression, expected=True):
        def compare():
            assert self.evaluate_python(expression) == expected

        wait_until(compare)

    def get_input_overlay(self, index=0):
        """The element that takes the pointer and the keys, of the notebook's index-th screen."""
        return self.page.locator(".tilelab-overlay").nth(index)

    def get_page_position(self, x, y, index=0):
        """Where on the page the middle of a screen's pixel is, after scrolling it into view."""
        canvas = self.page.locator(".tilelab-screen > canvas").nth(index)

        def get_stable_bounding_box():  # Run All goes on scrolling for a moment
            self.get_input_overlay(index).scroll_into_view_if_needed()
            box = canvas.bounding_box()
            self.page.wait_for_timeout(100)
            assert box == canvas.bounding_box()
            assert -box["height"] < box["y"] < self.page.viewport_size["height"]
            return box

        box, scale = (
            wait_until(get_stable_bounding_box),
            canvas.evaluate("c => c.clientWidth / c.width"),
        )
        return box["x"] + (x + 0.5) * scale, box["y"] + (y + 0.5) * scale

    def click(self, x, y, index=0):
        self.page.mouse.click(*self.get_page_position(x, y, index))

    def read_canvases(self):
        urls = self.page.locator(".tilelab-screen > canvas").evaluate_all(
            "canvases => canvases.map(canvas => canvas.toDataURL())"
        )
        return [_decode(url.partition(",")[2]) for url in urls]

    def assert_pixels_match(self):
        """Each canvas on the page shows what the kernel says it does. Returns how many."""
        view = "application/vnd.jupyter.widget-view+json"
        ids = [o["data"][view]["model_id"] for o in self.outputs() if view in o.get("data", {})]
        probe = (Path(__file__).parent / "kernel_probe.py").read_text(encoding="utf-8")

        def compare():
            expected, shown = (
                self.evaluate_python(f"_get_screen_pictures({ids})", before=probe),
                self.read_canvases(),
            )
            assert len(shown) == len(expected)
            for actual, (name, png, blends) in zip(shown, expected, strict=True):
                # Chromium rounds blended pixels differently: compare those over an opaque grey.
                actual, expected = (_over_grey(p) for p in (actual, _decode(png)))
                worst = np.abs(actual - expected).max()
                assert worst <= (2 if blends else 0), f"{name} is off by {worst} levels"
            return len(shown)

        return wait_until(compare)


def _decode(png):
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(png))).convert("RGBA"))


def _over_grey(pixels):
    image = Image.fromarray(pixels)
    return np.asarray(Image.alpha_composite(Image.new("RGBA", image.size, "grey"), image), int)
