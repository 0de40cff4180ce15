"""Everything else that a learner waits for. These have no peer."""

import importlib
import pkgutil
import subprocess
import sys
import tempfile
import time
from functools import partial
from itertools import count
from pathlib import Path

import numpy as np
from nbclient import NotebookClient

import tilelab as tl
from tilelab.course import exercises
from tilelab.workspace.editions import list_lessons, read_notebook

from . import worlds
from .load import write_map
from .report import create_measurement_row, measure_cpu_ms

VIEW = (1280, 720)
IMPORT = "import time, {}; t = time.process_time(); import tilelab; print(time.process_time() - t)"


def measure_cpu(work, action, rounds=3):
    return create_measurement_row(work, "CPU ms", measure_cpu_ms(action, rounds=rounds)[0])


def measure_imports():
    for work, loaded in ("in a kernel", "ipykernel.kernelapp"), ("in plain Python", "sys"):
        command = [sys.executable, "-c", IMPORT.format(loaded)]
        seconds = np.median([float(subprocess.check_output(command)) for _ in range(3)])
        yield create_measurement_row(f"`import tilelab` {work}", "CPU ms", 1000 * seconds)


def measure_saves():
    cells = worlds.create_opaque_map((1024, 1024)).cells
    for form, suffix in ("CSV", "tmx"), ("zlib", "tmx"), ("CSV", "tmj"):
        with tempfile.TemporaryDirectory() as directory:
            world, path = (
                tl.load(write_map(directory, cells, form)),
                Path(directory, f"saved.{suffix}"),
            )
            yield measure_cpu(
                f"`save` 1024 × 1024, {form} in .{suffix}", partial(tl.save, world, path)
            )
            if suffix == "tmj":
                yield measure_cpu("`load` that .tmj", partial(tl.load, path))


def measure_checks():
    times = {}
    for module in pkgutil.iter_modules(exercises.__path__, f"{exercises.__name__}."):
        for number, exercise in getattr(
            importlib.import_module(module.name), "EXERCISES", {}
        ).items():
            check = partial(tl.check, number, exercise.solution)
            times[number] = measure_cpu_ms(check, rounds=1, seconds=0)[0]
    slowest = max(times, key=times.get)
    yield create_measurement_row(
        f"`check`, median of {len(times)} exercises", "CPU ms", np.median([*times.values()])
    )
    yield create_measurement_row(f"`check`, the slowest ({slowest})", "CPU ms", times[slowest])


def measure_views():
    view = tl.MapView(worlds.create_layered_map((256, 256)), VIEW)
    yield measure_cpu("open a 1280 × 720 view, three layers", partial(tl.MapView, view.world, VIEW))
    yield measure_cpu("its `pixels()`", view.pixels)
    yield measure_cpu("its saved form: digest and PNG", view._repr_mimebundle_)
    stepper = tl.step_through(view)
    stepper.widget  # noqa: B018 - attaches the Jupyter view, which encodes each frame
    blits = stepper.values["blits_done"]
    steps = count(blits - 1, -1)
    yield measure_cpu(f"open `step_through` on its {blits:,} blits", partial(tl.step_through, view))
    yield measure_cpu("one step there", lambda: stepper.set(blits_done=next(steps)))


def measure_first_times():
    """Each round has a tileset of its own, so nothing about its tiles is remembered."""
    for work, action, make in [
        (
            "open a 1280 × 720 view, 2,000 tiles",
            partial(tl.MapView, size=VIEW),
            worlds.create_large_tileset_map,
        ),
        ("open the editor, 2,000 tiles", tl.Editor, worlds.create_large_tileset_map),
        ("first `render` of 100 × 75, 2,000 tiles", tl.render, worlds.create_large_tileset_map),
        ("first `render` of 100 × 75, three layers", tl.render, worlds.create_layered_map),
    ]:
        fresh = (partial(action, make((100, 75))) for _ in range(3))
        yield create_measurement_row(
            work, "CPU ms", np.median(measure_cpu_ms(*fresh, rounds=1, seconds=0))
        )


def measure_run_all():
    """In a real kernel that has started already, with no browser."""
    for lesson in list_lessons():
        times = []
        with tempfile.TemporaryDirectory() as directory:
            client = NotebookClient(
                read_notebook(lesson), resources={"metadata": {"path": directory}}
            )
            client.on_notebook_start = lambda notebook, t=times: t.append(time.monotonic())
            client.on_notebook_complete = client.on_notebook_start
            client.execute(stderr=subprocess.DEVNULL)
        yield create_measurement_row(f"Run All, {lesson.stem}", "seconds", times[-1] - times[0])


def run():
    for part in (
        measure_imports,
        measure_saves,
        measure_checks,
        measure_views,
        measure_first_times,
        measure_run_all,
    ):
        yield from part()
