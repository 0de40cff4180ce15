"""The static site in Chromium, served over loopback: loading, imports, scrolling and a game."""

import gzip
import json
import statistics
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote, urlsplit

from tests.browser.lab import PANEL, chromium
from tests.browser.site import harness
from tilelab.workspace.editions import list_lessons

from .frames import measure_alternately
from .page import open_page
from .report import FPS, create_comparison_row, create_measurement_row
from .stage import Stage

ROUND_COUNT = 3
GAME_SECONDS = 10
SCENES_SOURCE = "import sys; sys.path.insert(0, '/drive')\nfrom benchmarks import scenes"
LANTERN_SOURCE = """
import runpy, time
game = runpy.run_path("/drive/examples/lantern.py")["game"]
"""
IMPORT_SOURCE = """
import time
start = time.perf_counter()
import numpy, PIL.Image, PIL.PngImagePlugin, ipywidgets, ipycanvas, anywidget
libraries_end = time.perf_counter()
import tilelab, tilelab.hosts.jupyter.host
end = time.perf_counter()
"""


class SiteStage(harness.LiteKernelMixin, Stage):
    def __init__(self, page):
        page.wait_until("window.jupyterapp")
        self.page = page
        self.wait_until_open()
        super().__init__(page, None)


@contextmanager
def serve_site(edition):
    """Yield a server, and the URL of a site on it that has the benchmarks' scenes."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as directory:
        stage_path = Path(directory, "stage.ipynb")
        harness.write_notebook(stage_path, SCENES_SOURCE, "runner.widget")
        additional_paths = [stage_path, Path(__file__).parent]
        harness.build_test_site(Path(directory, "course"), edition, additional_paths)
        with harness.serve_directory(Path(directory)) as server:
            yield server, f"{server.url}course/"


def measure_first_picture(context, server, site_url):
    """Return the seconds from the link to the first cell's canvas, and the files downloaded."""
    server.responses.clear()
    with context.new_page() as page:
        notebook = harness.SiteNotebook(page, None)
        start = time.monotonic()
        page.goto(harness.get_notebook_url(site_url, list_lessons()[0].name))
        page.wait_for_function(f"{PANEL.replace('.', '?.')}?.sessionContext?.isReady")
        notebook.run_cell(notebook.find_cell_index("import tilelab"))
        page.locator(".tilelab-screen > canvas").first.wait_for(state="attached")
        seconds = time.monotonic() - start
    urls = [url for status, url in server.responses if status == 200]
    paths = [server.directory / unquote(urlsplit(url).path).lstrip("/") for url in urls]
    return seconds, [path.read_bytes() for path in paths]


def measure_loading(browser, server, site_url):
    samples = {"cold": [], "warm": []}
    for index in range(ROUND_COUNT):
        with harness.open_disk_profile(browser, server.directory / f"profile{index}") as context:
            for results in samples.values():
                results.append(measure_first_picture(context, server, site_url))
    for cache_state, results in samples.items():
        work, files = f"link to first picture, {cache_state}", results[-1][1]
        yield create_measurement_row(work, "seconds", statistics.median(r[0] for r in results))
        yield create_measurement_row(work, "MB", sum(map(len, files)) / 1e6)
        gzipped_size = sum(len(gzip.compress(data, 6)) for data in files)
        yield create_measurement_row(work, "MB, if the host uses gzip", gzipped_size / 1e6)


def measure_import(context, server, site_url):
    """The site imports the libraries at start-up, so that is turned off for this measurement."""
    settings_path = server.directory / "course/lab/site.json"
    settings = settings_path.read_bytes()
    settings_path.write_bytes(json.dumps(json.loads(settings) | {"startupPath": ""}).encode())
    samples = []
    for _ in range(ROUND_COUNT):
        notebook = harness.open_notebook(context, site_url, "scratch.ipynb")
        times = "[end - start, libraries_end - start]"
        samples.append(notebook.evaluate_python(times, before=IMPORT_SOURCE))
        notebook.page.close()
    settings_path.write_bytes(settings)
    total, libraries = (1000 * statistics.median(column) for column in zip(*samples, strict=True))
    work, is_met = "`import tilelab`", total <= 1.25 * libraries
    return create_comparison_row(work, "its libraries", "ms", total, libraries, "+25%", met=is_met)


def measure_lantern(context, site_url):
    notebook = harness.open_notebook(context, site_url, "scratch.ipynb")
    notebook.run_source(0, LANTERN_SOURCE)
    notebook.click(5, 5)
    notebook.wait_for("game.ticks > 60")
    first_tick, start = notebook.evaluate_python("[game.ticks, time.monotonic()]")
    for index in range(2 * GAME_SECONDS):
        key = ("ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp")[index % 4]
        notebook.page.keyboard.press(key, delay=500)
    last_tick, end = notebook.evaluate_python("[game.ticks, time.monotonic()]")
    rate = (last_tick - first_tick) / (end - start)
    return create_comparison_row("Lantern", "its timestep", FPS, rate, 60, "60", met=rate >= 59.5)


def run():
    with serve_site("student") as (server, site_url):
        with chromium(arguments=harness.LOOPBACK_ONLY_ARGUMENTS) as browser:
            yield from measure_loading(browser, server, site_url)
            with harness.open_disk_profile(browser, server.directory / "profile0") as context:
                yield measure_import(context, server, site_url)
                yield measure_lantern(context, site_url)
        stage_url = harness.get_notebook_url(site_url, "stage.ipynb")
        with open_page(server.directory / "profile", stage_url) as page:
            name = "32-pixel tiles"
            ours, theirs = measure_alternately(
                SiteStage(page), "scroll", name, ["tilelab", "ipycanvas"]
            )
            yield create_comparison_row(
                f"scroll, {name}", "ipycanvas", FPS, ours[0], theirs[0], 2.5
            )
