"""`render` beside pygame-ce's `fblits`. Both go from arrays of cells to a new picture.

pygame gets each tile as its own trimmed surface, and every destination, before the clock starts.
It tries alpha and a colour key, each with and without run-length encoding, and its best counts.
"""

import os
from functools import partial
from itertools import product

import numpy as np
import pygame

import tilelab as tl

from . import worlds
from .report import create_comparison_row, measure_cpu_ms

COLOUR_KEY = (255, 0, 255)
SMALL, MEDIUM, LARGE, HUGE = (25, 16), (64, 64), (256, 256), (512, 512)
TARGETS = {SMALL: None, MEDIUM: 1, LARGE: 2}  # times as fast as pygame-ce
SQUARE_TARGETS = TARGETS | {LARGE: 3, HUGE: 3}
MAX_SMALL_MS = 1
MAPS = [
    ("opaque", worlds.create_opaque_map, SQUARE_TARGETS),
    ("three layers", worlds.create_layered_map, SQUARE_TARGETS),
    ("oblique", worlds.create_oblique_map, TARGETS),
    ("hex", worlds.create_hex_map, TARGETS),
    ("iso with tall tiles", worlds.create_isometric_map, TARGETS),
    (
        "staggered iso with tall tiles",
        partial(worlds.create_isometric_map, is_staggered=True),
        TARGETS,
    ),
    ("2,000 tiles", worlds.create_large_tileset_map, TARGETS),
    ("2,000 tiles, three layers", partial(worlds.create_large_tileset_map, layer_count=3), TARGETS),
    ("three layers, two translucent", worlds.create_translucent_map, {LARGE: None}),
]


def create_surface(pixels, opacity, has_colour_key, is_encoded):
    pixels = pixels.copy()
    pixels[..., 3] = pixels[..., 3] * opacity
    tile = pygame.image.frombytes(pixels.tobytes(), pixels.shape[1::-1], "RGBA").convert_alpha()
    if pixels[..., 3].min() == 255:
        return tile.convert()
    if has_colour_key and opacity == 1:
        keyed = pygame.Surface(tile.size).convert()
        keyed.fill(COLOUR_KEY)
        keyed.blit(tile)
        keyed.set_colorkey(COLOUR_KEY, pygame.RLEACCEL * is_encoded)
        return keyed
    if is_encoded:
        tile.set_alpha(255, pygame.RLEACCEL)
    return tile


def iter_pygame_renderers(world):
    """Yield a function for each method that pygame has to draw this map."""
    tiles, layers = worlds.list_tile_images(world), []
    for layer in world.layers:
        cells, _, xs, ys = worlds.compute_destinations(world, layer, tiles)
        destinations = list(zip(xs.tolist(), ys.tolist(), strict=True))
        layers.append((layer, np.ravel_multi_index(cells, layer.cells.shape), destinations))

    def draw(surfaces):
        target = pygame.Surface(world.grid.pixel_size)  # without alpha, which is faster
        for layer, cells, destinations in layers:
            sources = surfaces[layer.opacity].take(layer.cells.take(cells)).tolist()
            target.fblits(zip(sources, destinations, strict=False))
        return target

    for options in product([False, True], repeat=2):
        surfaces = {
            opacity: np.array(
                [create_surface(tile[0], opacity, *options) for tile in tiles], object
            )
            for opacity in {layer.opacity for layer in world.layers}
        }
        yield partial(draw, surfaces)


def assert_same_picture(world, pixels, surface):
    region = np.s_[: min(len(pixels), 2000) : 3, ::3]
    expected = pygame.surfarray.pixels3d(surface).swapaxes(0, 1)[region].astype(np.int64)
    tolerance = 0 if all(layer.opacity == 1 for layer in world.layers) else 4
    assert np.abs(expected - pixels[region][..., :3]).max() <= tolerance


def run():
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    pygame.display.init()
    pygame.display.set_mode((1, 1))
    for name, create_map, targets in MAPS:
        for size, target in targets.items():
            world = create_map(size)
            renderers = list(iter_pygame_renderers(world))
            fastest = renderers[np.argmin(measure_cpu_ms(*renderers, rounds=3, seconds=0.02))]
            pixels = tl.render(world)
            assert_same_picture(world, pixels, fastest())
            render_ms, pygame_ms, copy_ms = measure_cpu_ms(
                partial(tl.render, world), fastest, pixels.copy
            )
            work = f"{name}, {size[0]} × {size[1]}"
            verdict = {"target": target}
            if size == SMALL:
                verdict = {"target": f"under {MAX_SMALL_MS} ms", "met": render_ms < MAX_SMALL_MS}
            yield create_comparison_row(
                work, "pygame-ce", "CPU ms", render_ms, pygame_ms, **verdict
            )
            if name == "opaque" and size == LARGE:
                yield create_comparison_row(work, "the limit: a copy", "CPU ms", render_ms, copy_ms)
