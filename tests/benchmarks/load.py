"""`load` beside PyTMX and pytiled-parser, and `save`. Each load decodes its pictures anew.

Generated maps race the faster parser, which reads no picture. Pictures dominate the real maps, so
those race PyTMX's `load_pygame`, which reads them too.
"""

import base64
import os
import random
import shutil
import tempfile
import zlib
from functools import partial
from pathlib import Path

import numpy as np
import pygame
import pytiled_parser
import pytmx

import tilelab as tl
from tilelab.files import pictures

from . import worlds
from .report import create_comparison_row, create_measurement_row, measure_cpu_ms

TMX = """<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" tiledversion="1.11.0" orientation="orthogonal" renderorder="right-down"
     width="{width}" height="{height}" tilewidth="16" tileheight="16" infinite="0"
     nextlayerid="2" nextobjectid="1">
 <tileset firstgid="1" name="terrain" tilewidth="16" tileheight="16" tilecount="32" columns="8">
  <image source="terrain.png" width="128" height="64"/>
 </tileset>
 <layer id="1" name="ground" width="{width}" height="{height}">
  <data {encoding}>
{data}
</data>
 </layer>
</map>
"""
OBJECT_ENDINGS = (
    "/>",
    ' gid="3"/>',
    '><properties><property name="gold" type="int" value="3"/></properties></object>',
    '><polygon points="0,0 3,4 9,1.5 4,4"/></object>',
)
OBJECT_COUNT = 5000
TARGET_RATIO = 2


def write_map(directory, cells, data_format):
    gids = (cells + 1).astype("<u4")
    if data_format == "CSV":
        encoding = 'encoding="csv"'
        data = ",\n".join(",".join(map(str, row)) for row in gids.tolist())
    else:
        encoding = 'encoding="base64" compression="zlib"'
        data = base64.b64encode(zlib.compress(gids.tobytes())).decode()
    shutil.copy(tl.asset("terrain.png"), directory)
    path, (height, width) = Path(directory, "map.tmx"), cells.shape
    path.write_text(
        TMX.format(width=width, height=height, encoding=encoding, data=data), encoding="utf-8"
    )
    return path


def add_objects(path):
    rng = random.Random(1)
    elements = "".join(
        f'<object id="{index + 1}" name="object{index}" x="{rng.randrange(1600)}" '
        f'y="{rng.uniform(0, 1600):.2f}" width="16" height="16"{OBJECT_ENDINGS[index % 4]}'
        for index in range(OBJECT_COUNT)
    )
    layer = f'<objectgroup id="2" name="objects">{elements}</objectgroup></map>'
    path.write_text(path.read_text(encoding="utf-8").replace("</map>", layer), encoding="utf-8")


def load_uncached(path):
    pictures._decoded_pictures.clear()
    return tl.load(path)


def compare_with_parsers(work, path, target):
    peers = {
        "PyTMX": partial(pytmx.TiledMap, str(path)),
        "pytiled-parser": partial(pytiled_parser.parse_map, path),
    }
    assert np.array_equal(peers["pytiled-parser"]().layers[0].data, tl.load(path).cells + 1)
    own_time, *peer_times = measure_cpu_ms(partial(load_uncached, path), *peers.values())
    peer_time, peer = min(zip(peer_times, peers, strict=True))
    return create_comparison_row(work, peer, "CPU ms", own_time, peer_time, target)


def compare_real_maps():
    """Yield a row for each map under $TILELAB_MAPS that PyTMX can load, and for the village."""
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    pygame.display.set_mode((1, 1))
    directory = os.environ.get("TILELAB_MAPS")
    paths = sorted(Path(directory).rglob("*.tmx")) if directory else []
    for path in [tl.asset("village.tmx"), *paths]:
        peer = partial(pytmx.load_pygame, str(path))
        try:
            peer()
        except Exception:  # PyTMX raises bare Exceptions for the features that it lacks
            continue
        times = measure_cpu_ms(partial(load_uncached, path), peer)
        yield create_comparison_row(path.name, "PyTMX with pictures", "CPU ms", *times)
    pygame.display.quit()


def measure_save(work, path):
    save = partial(tl.save, tl.load(path), path.with_name("saved.tmx"))
    return create_measurement_row(f"`save`, {work}", "CPU ms", *measure_cpu_ms(save))


def run():
    save_rows = []
    with tempfile.TemporaryDirectory() as directory:
        for side, target in (1024, 4), (100, TARGET_RATIO):
            cells = worlds.create_opaque_map((side, side)).cells
            for data_format in "CSV", "zlib":
                work = f"{side} × {side}, {data_format}"
                path = write_map(directory, cells, data_format)
                yield compare_with_parsers(work, path, target)
                save_rows.append(measure_save(work, path))
        add_objects(path)
        work = f"100 × 100, {OBJECT_COUNT:,} objects"
        yield compare_with_parsers(work, path, TARGET_RATIO)
        save_rows.append(measure_save(work, path))
    yield from compare_real_maps()
    yield from save_rows
