"""The plain map files and the editor's fill, on the largest maps."""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np

import tilelab as tl

from . import worlds
from .report import create_measurement_row, measure_cpu_ms

SIDE = 4096


def run():
    rng = np.random.default_rng(0)
    cells = rng.integers(10, size=(SIDE, SIDE), dtype=np.int32)
    with tempfile.TemporaryDirectory() as directory:
        for format in ("digits", "chars", "binary", "csv"):
            write = partial(tl.write_grid, path := Path(directory, format), cells, format)
            read = partial(tl.read_grid, path, format, (SIDE, SIDE))
            for name, ms in zip(
                ("write", "read"), measure_cpu_ms(write, read, rounds=3), strict=True
            ):
                yield create_measurement_row(f"`{name}_grid` 4096 × 4096, {format}", "CPU ms", ms)

    walls = (rng.random((SIDE, SIDE)) < 0.3).astype(np.int32)
    walls[:3, :3] = 0
    maps = {
        "64 × 64, open": walls[:64, :64] * 0,
        "4096 × 4096, open": walls * 0,
        "4096 × 4096, 30% random walls": walls,
    }
    for name, ground in maps.items():
        editor = tl.Editor(tl.TileMap(ground, worlds.load_scaled_tileset("tiles.png", (16, 16))))
        editor.tile = 3
        click, undo = (
            partial(editor.set(tool="fill").view.click, 8, 8),
            partial(editor.push, "undo"),
        )
        yield create_measurement_row(
            f"fill {name}", "CPU ms", measure_cpu_ms(click, undo, rounds=3, seconds=0)[0]
        )
