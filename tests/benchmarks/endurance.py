"""Long runs in real JupyterLab and Chromium: memory, latency and CPU for each learner."""

import random
import time
from itertools import cycle

import numpy as np
import psutil

from tests.browser.lab import _decode, wait_until
from tilelab.runtime.component import compute_digest

from . import keys
from .report import FPS
from .stage import CANVAS, SCENES, open_stage

SAMPLES = 5
MANAGER = "scenes.get_renderer().channel.manager.model_id"
SET_UP = f"{SCENES}\nimport asyncio, gc, ipywidgets, tilelab as tl"
EXPLORE = """
view = tl.MapView(scenes.worlds.create_layered_map((4096, 4096)), (1280, 720))

def update(keys):
    row, x = divmod(8 * game.ticks, 64_000)
    view.scroll_to(64_000 - x if row % 2 else x, 1024 * row % 64_000)

game = tl.Game(update, lambda view: None, view)
game.play()
"""
VILLAGE = """
world = tl.load(tl.asset("village.tmx"))
sheet = tl.Tileset(tl.load_picture(tl.asset("hero.png")), 16)
hero = tl.Walker(world, sheet, world.find_object("start").cell)
view = tl.MapView(world, (320, 240), zoom=2).follow(hero)

def update(keys):
    hero.update(keys.directions())

game = tl.Game(update, lambda view: view.text(hero.cell, (2, 2)), view)
game.play()
"""
WITHOUT_TILELAB = """
for old in globals().get("parts", []):
    for part in old.layout, getattr(old, "style", old), old:
        part.close()
canvas = scenes.Canvas(width=320, height=240)
canvas.fill_rect(0, 0, 320, 240)
parts = [ipywidgets.Button(), ipywidgets.Button(), ipywidgets.Dropdown(options=[1, 2]), canvas]
parts.append(ipywidgets.VBox(tuple(parts)))
parts[-1]
"""
FLOOD = """
for n in range(10_000):
    view.scroll_to(n % 2000, n % 1500)
"""
FREEZE_SCENE = """
vars(hero)["update"] = lambda directions: None
for tileset in world.tilesets.values():
    tileset.animations = {}
"""
STATE_CHANGES = {"static": FREEZE_SCENE, "paused": "game.pause()"}
POINTER_SCENE = """
view = tl.MapView(scenes.worlds.create_opaque_map((256, 256)), (800, 512))
tl.Live(lambda view: view.mark(view.cell_at(view.pointer)), view)
"""


def get_kernel_process(notebook):
    return psutil.Process(notebook.evaluate_python("__import__('os').getpid()"))


def sample_memory(notebook, heading, moment):
    """Memory is the resident set for the kernel, and the proportional one for the browser."""
    widgets = notebook.evaluate_python(
        "len(ipywidgets.widgets.widget._instances)", before="gc.collect()"
    )
    notebook.page.call("HeapProfiler.collectGarbage")
    browser = psutil.Process(notebook.page.browser.pid)
    parts = [browser, *browser.children(recursive=True)]
    return {
        heading: moment,
        "kernel MB": get_kernel_process(notebook).memory_info().rss / 2**20,
        "browser MB": sum(_get_megabytes(part) for part in parts),
        "script heap MB": notebook.page.call("Runtime.getHeapUsage")["usedSize"] / 2**20,
        "open widgets": widgets,
        "tasks": notebook.evaluate_python("len(asyncio.all_tasks())"),
    }


def _get_megabytes(process):
    try:
        memory = process.memory_full_info()
    except psutil.NoSuchProcess:
        return 0
    return getattr(memory, "pss", memory.uss) / 2**20


def start_recording(notebook):
    notebook.get_canvas_origin()
    notebook.page.evaluate("id => probe.record(id)", notebook.evaluate_python(MANAGER))


def get_frame_gaps(notebook):
    return np.diff(notebook.page.evaluate("probe.frames"))


def measure_scrolling(minutes):
    with open_stage([SET_UP, EXPLORE]) as notebook:
        notebook.run_cell(1)
        for n in range(1, SAMPLES + 1):
            start_recording(notebook)
            time.sleep(60 * minutes / SAMPLES)
            rate = {FPS: 1000 / get_frame_gaps(notebook).mean()}
            yield sample_memory(notebook, "minutes of scrolling", n * minutes / SAMPLES) | rate


def measure_reruns(reruns, cell, name):
    with open_stage([SET_UP, cell]) as notebook:
        for n in range(1, reruns + 1):
            notebook.run_cell(1)
            notebook.get_canvas_origin()
            time.sleep(0.15)
            if n == 1 or n % max(reruns // SAMPLES, 1) == 0:
                yield sample_memory(notebook, f"runs of {name}", n)


def measure_floods():
    def create_row(work, start_time):
        def assert_same_picture():
            shown = _decode(notebook.page.evaluate(f"{CANVAS}.toDataURL()").partition(",")[2])
            assert compute_digest(shown) in notebook.evaluate_python("view._describe()")

        wait_until(assert_same_picture)
        exceeded = "rate exceeded" in (notebook.directory / "server.log").read_text()
        return {
            "flood": work,
            "seconds to the right last picture": time.monotonic() - start_time,
            "frames sent": notebook.page.evaluate("probe.frames.length"),
            "rate limit": "**exceeded**" if exceeded else "not exceeded",
        }

    with open_stage([SET_UP, POINTER_SCENE, FLOOD]) as notebook:
        notebook.run_cell(1)
        start_recording(notebook)
        start_time = time.monotonic()
        notebook.page.evaluate("probe.movePointer(20_000)")
        notebook.wait_for("view.pointer", [19_999 % 800, 100])
        yield create_row("20,000 pointer moves", start_time)
        start_recording(notebook)
        start_time = time.monotonic()
        notebook.run_cell(2)
        yield create_row("10,000 frames from a `for` loop", start_time)


def measure_distant_server(seconds, delay):
    with open_stage(delay_ms=delay) as notebook:
        keys.start_game(notebook, "keys_game()")
        rng = random.Random(0)
        for n in range(1, 4):
            start_recording(notebook)
            until = time.monotonic() + seconds / 3
            while time.monotonic() < until:
                keys.press_key(notebook.page, rng)
            gaps, latencies = get_frame_gaps(notebook), notebook.page.evaluate("probe.latencies")
            yield {
                f"seconds of play at {delay:g} ms": n * seconds / 3,
                FPS: 1000 / gaps.mean(),
                "ms between frames, 99th percentile": np.percentile(gaps, 99),
                "key to pixel, median ms": np.median(latencies),
                "95th percentile": np.percentile(latencies, 95),
            }


def measure_one_learner(seconds):
    """The server is the learner's own JupyterLab, as on a hub."""
    with open_stage([f"{SET_UP}, matplotlib.pyplot", VILLAGE]) as notebook:
        notebook.run_cell(1)
        notebook.focus()
        parts = {"kernel": (kernel := get_kernel_process(notebook)), "server": kernel.parent()}
        for state in "walking", "standing", "static", "paused":
            notebook.evaluate_python("1", before=STATE_CHANGES.get(state, ""))
            before = {name: sum(part.cpu_times()[:2]) for name, part in parts.items()}
            size, start_time = notebook.page.evaluate("probe.bytes"), time.monotonic()
            arrows = cycle(["ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp"])
            while state == "walking" and time.monotonic() < start_time + seconds:
                notebook.page.key(arrow := next(arrows), down=True)
                time.sleep(1)
                notebook.page.key(arrow, down=False)
            time.sleep(max(start_time + seconds - time.monotonic(), 0))
            elapsed, row = time.monotonic() - start_time, {"one learner": state}
            for name, part in parts.items():
                row[f"{name}, % of a core"] = (
                    100 * (sum(part.cpu_times()[:2]) - before[name]) / elapsed
                )
                row[f"{name} MB"] = part.memory_info().rss / 2**20
            yield row | {
                "kB a second": (notebook.page.evaluate("probe.bytes") - size) / elapsed / 1000
            }


def run(minutes, reruns, seconds, delay):
    """A part whose duration is 0 is left out."""
    yield from measure_scrolling(minutes) if minutes else ()
    for cell, name in (VILLAGE, "a game's cell"), (WITHOUT_TILELAB, "a cell without tilelab"):
        yield from measure_reruns(reruns, cell, name) if reruns else ()
    yield from measure_floods()
    yield from measure_distant_server(seconds, delay) if seconds else ()
    yield from measure_one_learner(seconds) if seconds else ()
