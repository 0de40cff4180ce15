"""Wall time of the `tilelab` command, from the start of its process, on small and large inputs.

The limit is a bare Python that imports NumPy and Pillow. `render` also races Tiled's
tmxrasterizer, which must be on PATH. All programs of one row take turns.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np

import tilelab as tl
from tests.support.game_sources import EXAMPLES_DIRECTORY, write_script
from tests.support.learners import ONE_TILE, create_released_course
from tests.support.tiled_oracle import compute_difference, read_rgba, run_program
from tilelab.workspace.archive import create_archive
from tilelab.workspace.editions import copy_course

from . import worlds
from .report import create_comparison_row

LIMIT = "the limit: importing NumPy and Pillow"
MAPS = {
    "three layers, 64 × 64": partial(worlds.create_layered_map, (64, 64)),
    "iso with tall tiles, 128 × 128": partial(worlds.create_isometric_map, (128, 128)),
    "three layers, 256 × 256": partial(worlds.create_layered_map, (256, 256)),
    "2,000 tiles, 256 × 256": partial(worlds.create_large_tileset_map, (256, 256)),
}


def run_python(*arguments, directory):
    environment = os.environ.copy()
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # a user's Python caches its bytecode
    process = subprocess.run(
        [sys.executable, *arguments], cwd=directory, env=environment, capture_output=True
    )
    assert process.returncode == 0, process.stderr.decode()


run_tilelab = partial(run_python, "-c", "from tilelab.cli import main; raise SystemExit(main())")
run_bare_python = partial(run_python, "-c", "import numpy, PIL.Image")


def measure_wall_ms(*actions, prepare=None, rounds=3):
    """The median time of each action. Each round has a new directory, which `prepare` fills."""
    seconds = np.zeros((rounds, len(actions)))
    for round_index in range(rounds):
        with tempfile.TemporaryDirectory() as name:
            if prepare is not None:
                prepare(Path(name))
            for index, action in enumerate(actions):
                start_time = time.perf_counter()
                action(directory=Path(name))
                seconds[round_index, index] = time.perf_counter() - start_time
    return (1000 * np.median(seconds, axis=0)).tolist()


def measure_command(work, *arguments, **options):
    times = measure_wall_ms(partial(run_tilelab, *arguments), run_bare_python, **options)
    return create_comparison_row(work, LIMIT, "ms", *times)


def measure_render(name, map_path):
    actual_path, expected_path = map_path.with_name("ours.png"), map_path.with_name("tiled.png")
    times = measure_wall_ms(
        partial(run_tilelab, "render", map_path, actual_path),
        partial(run_program, "tmxrasterizer", "--no-smoothing", map_path, expected_path),
    )
    paths = actual_path, expected_path
    assert compute_difference(*(read_rgba(path)[::3, ::3] for path in paths)).max() == 0
    actual_kb, expected_kb = (path.stat().st_size // 1000 for path in paths)
    work = f"render, {name} ({actual_kb:,} kB against {expected_kb:,})"
    return create_comparison_row(work, "tmxrasterizer", "ms", *times, target=2)


def write_large_game(directory):
    """A script of 5,000 lines, with 20 maps of 256 × 256 cells."""
    for index in range(20):
        tl.save(worlds.create_layered_map((256, 256), index), directory / f"level{index}.tmx")
    functions = "".join(f"def rule{index}(x):\n    return x + {index}\n" for index in range(2500))
    source = f'{functions}number = 0\nview = tl.MapView(tl.load(f"level{{number}}.tmx"))'
    write_script(directory, source, "tl.Game(lambda keys: None, view).run()")


def write_class(course_directory, learner_count, directory):
    (directory / "source/week1").mkdir(parents=True)
    shutil.copy(course_directory / ONE_TILE, directory / "source/week1")
    (directory / "work.zip").write_bytes(create_archive(course_directory))
    (directory / "hand-ins").mkdir()
    for index in range(learner_count):
        (directory / f"hand-ins/learner{index}.zip").hardlink_to(directory / "work.zip")


def run():
    copy_student = partial(copy_course, edition="student")
    yield measure_command("--help", "--help", rounds=7)
    yield measure_command("copy", "copy", ".")
    yield measure_command("copy, with nothing missing", "copy", ".", prepare=copy_student)
    yield measure_command("fresh", "fresh", "07", ".", prepare=copy_student)
    yield measure_command("update, with nothing to do", "update", ".", prepare=copy_student)
    yield measure_command("update, from 0.1.0", "update", ".", prepare=create_released_course)
    yield measure_command("export, Lantern", "export", EXAMPLES_DIRECTORY / "lantern.py", "a.html")
    work = "export, 5,000 lines and 20 maps"
    yield measure_command(work, "export", "game.py", "a.html", prepare=write_large_game)
    yield measure_command("new-lesson", "new-lesson", "fences.ipynb")
    yield measure_command("site", "site", "public", rounds=1)
    with tempfile.TemporaryDirectory() as name:
        course_directory = Path(name, "course")
        copy_course(course_directory, "worked")
        lesson_path = course_directory / "notebooks/20_your_own_game.ipynb"
        yield measure_command("export, lesson 20", "export", lesson_path, "a.html")
        for learner_count in 1, 100:
            prepare = partial(write_class, course_directory, learner_count)
            work = f"collect, {learner_count} of the finished course"
            yield measure_command(work, "collect", "week1", "hand-ins", prepare=prepare, rounds=1)

        map_path = Path(name, "map.tmx")
        for map_name, create_map in MAPS.items():
            tl.save(create_map(), map_path)
            yield measure_render(map_name, map_path)
