"""Tiled's own programs, as the reference for how a map looks and what its file contains."""

import json
import os
import re
import shutil
import subprocess
from functools import cache

import numpy as np
from PIL import Image

import tilelab
from tilelab.graphics.blit import clip_blits, intersect_rects
from tilelab.graphics.draw_list import has_blend_mode
from tilelab.graphics.scene import Scene
from tilelab.world.layers import ImageLayer

from .requirements import skip_or_fail

MIN_VERSION = (1, 12)


@cache
def find_tiled_directory():
    """Return the directory of the Tiled on PATH, or None if there is none that is new enough.

    tmxrasterizer reports version 1.0 in every release, so it is taken from the same directory.
    """
    path = shutil.which("tiled")
    if path is None:
        return None
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    process = subprocess.run([path, "--version"], env=environment, capture_output=True)
    version = tuple(map(int, re.findall(rb"\d+", process.stdout)))
    return os.path.dirname(path) if version >= MIN_VERSION else None


def run_program(name, *arguments, directory):
    program = find_tiled_directory() and shutil.which(name, path=find_tiled_directory())
    if not program:
        skip_or_fail(
            f"No {name} of Tiled 1.12 or later on PATH. "
            "On Debian, run .ci/install_tiled.sh DIRECTORY, and put that directory on PATH."
        )
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    environment |= {f"XDG_{name}_HOME": str(directory) for name in ("CONFIG", "DATA", "CACHE")}
    process = subprocess.run(
        [program, *arguments], env=environment, capture_output=True, encoding="utf-8"
    )
    assert process.returncode == 0, process.stderr


def rasterize_with_tiled(path, directory, *options):
    """Return the picture of a map by the tmxrasterizer of Tiled 1.12 or later."""
    output_path = directory / "oracle.png"
    run_program("tmxrasterizer", "--no-smoothing", *options, path, output_path, directory=directory)
    return read_rgba(output_path)


def read_rgba(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGBA"))


def export_with_tiled(path, output_path):
    """Have Tiled open a map and save it as JSON."""
    run_program("tiled", "--export-map", "json", path, output_path, directory=output_path.parent)
    return output_path


def read_with_tiled(path, directory):
    """Return all that Tiled finds in a map, in a form that does not depend on its file format."""
    return json.loads(export_with_tiled(path, directory / "contents.json").read_bytes())


def compute_difference(actual, expected):
    """Return by how many levels each pixel differs, over black or over white."""
    assert actual.shape == expected.shape

    def flatten(pixels, level):
        alpha = pixels[..., 3:] / np.float32(255)
        return np.rint(pixels[..., :3] * alpha + level * (1 - alpha))

    differences = [abs(flatten(actual, level) - flatten(expected, level)) for level in (0, 255)]
    return np.maximum(*differences).max(axis=2)


def count_blends(world):
    """Return, for each pixel, how many blended pixels lie above the topmost opaque one."""
    scene, rect = Scene(world), (0, 0, *world.grid.pixel_size)
    counts = np.zeros(world.grid.pixel_size[::-1], np.int64)
    for item in scene.collect_items(rect, scene.layers):
        [blit] = clip_blits([item.blit], rect)
        alpha = blit.picture.part(blit.source)[..., 3]
        below = counts[blit.y : blit.y + blit.height, blit.x : blit.x + blit.width]
        below[:] = np.where((alpha == 255) & (not has_blend_mode(item)), 0, below + (alpha > 0))
    return counts


def get_tiled_frame(world):
    """Return the rectangle that tmxrasterizer draws, in world pixels.

    It is the cells and the image layers, with a margin for the offsets of the tile layers.
    """
    grid = world.grid
    low, high = np.array(grid.padding[:2]), np.subtract(grid.pixel_size, grid.padding[2:])
    for layer in world.layers:
        if isinstance(layer, ImageLayer) and layer.picture is not None:
            start = np.add(layer.position, layer.offset)
            low = np.where(layer.repeat, low, np.minimum(low, start))
            high = np.where(layer.repeat, high, np.maximum(high, start + layer.picture.size))
    offsets = [(0, 0), *(layer.offset for layer in world.tile_layers)]
    low, high = low + np.min(offsets, axis=0), high + np.max(offsets, axis=0)
    return *low.tolist(), *(high - low).tolist()


def assert_pixels_close(world, expected, rect=None):
    """Assert that a rectangle of the render is exact, or within 2 levels where alpha blends."""
    x, y, width, height = rect or (0, 0, *world.grid.pixel_size)
    region = np.s_[y : y + height, x : x + width]
    differences = compute_difference(tilelab.render(world)[region], expected)
    is_wrong = differences > np.where(count_blends(world)[region], 2, 0)
    assert not is_wrong.any(), f"{is_wrong.sum()} pixels differ, by up to {differences.max()}"


def assert_matches_tiled(world, tiled_pixels):
    """Compare the render with tmxrasterizer's picture, where both have pixels."""
    left, top, *size = frame = get_tiled_frame(world)
    assert list(tiled_pixels.shape[1::-1]) == size
    x, y, width, height = shared = intersect_rects(frame, (0, 0, *world.grid.pixel_size))
    assert_pixels_close(world, tiled_pixels[y - top :, x - left :][:height, :width], shared)
