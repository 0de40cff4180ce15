"""The kernel's half of the browser benchmarks: each scene drawn by tilelab and by ipycanvas.

ipycanvas gets each tile in a trimmed canvas of its own, and lists of placements made beforehand.
It draws only what is in view, inside `hold_canvas`, and clears only where a map has gaps.
"""

import time
from bisect import bisect_left
from functools import partial
from itertools import groupby
from math import cos, sin
from operator import itemgetter

import ipycanvas
import numpy as np
from ipycanvas import Canvas, hold_canvas

import tilelab as tl
from tilelab.hosts.jupyter.canvas_renderer import get_renderer

from . import worlds

VIEW = WIDTH, HEIGHT = 1280, 720
SIZE = (256, 256)
TICK = 1000 / 60
SCENES = {  # the map, and the number of sprites
    "32-pixel tiles": (partial(worlds.create_opaque_map, scale=2), 0),
    "16-pixel tiles": (worlds.create_opaque_map, 0),
    "three layers": (partial(worlds.create_layered_map, scale=2), 0),
    "hex": (worlds.create_hex_map, 0),
    "iso with tall tiles": (worlds.create_isometric_map, 0),
    "100 moving sprites": (partial(worlds.create_opaque_map, scale=2), 100),
    "animated tiles": (partial(worlds.create_animated_map, scale=2), 0),
    "100 sprites among tall iso tiles": (worlds.create_isometric_map, 100),
    "three animations out of step": (
        partial(worlds.create_unsynchronized_animation_map, scale=2),
        0,
    ),
}


class Runner:
    """A widget, and a function that draws frame n on it as one message."""

    def __init__(self, widget, draw, manager=ipycanvas.canvas._CANVAS_MANAGER):
        self.widget, self.draw, self.manager = widget, draw, manager.model_id

    def run(self, frames):
        self.start_time = time.process_time()
        for n in range(1, frames + 1):
            self.draw(n)

    def measure_cpu_ms(self):
        """Asked once the browser has every frame, so that the sending thread counts too."""
        return 1000 * (time.process_time() - self.start_time)


def create_tilelab_runner(widget, draw):
    get_renderer().frames_per_second = float("inf")
    return Runner(widget, draw, get_renderer().channel.manager)


def upload_image(pixels):
    canvas = Canvas(width=pixels.shape[1], height=pixels.shape[0])
    canvas.put_image_data(pixels)
    return canvas


def create_scene(name, seed):
    """A map, and a function that moves it to frame n and gives the camera."""
    create_world, sprites = SCENES[name]
    world, hero = create_world(SIZE, seed), worlds.load_scaled_tileset("hero.png", (16, 16), 2)
    left, top = (length // 2 - 1500 for length in world.grid.pixel_size)
    positions = np.random.default_rng(seed).integers(80, (WIDTH - 80, HEIGHT - 80), (sprites, 2))
    actors = [(tl.Sprite(world, hero, (0, 0)), *position) for position in positions.tolist()]

    def move(n):
        world.time, camera = n * TICK, (left + 3 * n, top + 2 * n)
        for k, (sprite, x, y) in enumerate(actors):
            x, y = x + round(40 * cos(k + n / 20)), y + round(40 * sin(k + n / 20))
            sprite.position = camera[0] + x, camera[1] + y
            sprite.tile = k % 4 * 10 + 4 + (k + n // 4) % 6
        return camera

    return world, hero, move


def scroll_tilelab(name, seed):
    world, _, move = create_scene(name, seed)
    view = tl.MapView(world, VIEW)
    return create_tilelab_runner(view, lambda n: view.scroll_to(*move(n)))


_uploaded_images = {}


def scroll_ipycanvas(name, seed):
    world, hero, move = create_scene(name, seed)
    tiles, canvas = worlds.list_tile_images(world), Canvas(width=WIDTH, height=HEIGHT)
    if name not in _uploaded_images:
        poses = [hero.picture.part(hero.source(n)) for n in range(len(hero))]
        _uploaded_images[name] = (
            [upload_image(t) for t, *_ in tiles],
            [upload_image(pose) for pose in poses],
        )
    tile_images, poses = _uploaded_images[name]
    layers = [_group_rows(world, layer, tiles) for layer in world.layers]
    images, draw_image = tile_images.copy(), canvas.draw_image
    has_gaps = isinstance(world.grid, tl.IsoGrid)
    foot_x, foot_y = world.grid.foot

    def draw(n):
        left, top = move(n)
        for tile in world.tileset.animations:
            images[tile] = tile_images[world.tileset.frame(tile, world.time)]
        sprites = sorted(world.sprites, key=lambda sprite: sprite.position[::-1])[::-1]

        def draw_sprites(above):
            while sprites and sprites[-1].position[1] < above:
                x, y = (sprite := sprites.pop()).position
                draw_image(poses[sprite.tile], x + foot_x - 16 - left, y + foot_y - 32 - top)

        with hold_canvas():
            if has_gaps:
                canvas.clear_rect(0, 0, WIDTH, HEIGHT)
            for is_sorted, tops, rows, (max_width, up, down) in layers:
                first, last = (
                    bisect_left(tops, top - down + 1),
                    bisect_left(tops, top + HEIGHT + up),
                )
                for row_top, xs, row in rows[first:last]:
                    if is_sorted:
                        draw_sprites(above=row_top)
                    start, stop = (
                        bisect_left(xs, left - max_width + 1),
                        bisect_left(xs, left + WIDTH),
                    )
                    for tile, x, y in row[start:stop]:
                        draw_image(images[tile], x - left, y - top)
            draw_sprites(above=float("inf"))

    return Runner(canvas, draw)


def _group_rows(world, layer, tiles):
    cells, tops, xs, ys = worlds.compute_destinations(world, layer, tiles)
    used = [tiles[tile] for tile in np.unique(layer.cells[cells])]
    overhang = np.max([(part.shape[1], -y, y + len(part)) for part, _, y in used], axis=0).tolist()
    columns = (column.tolist() for column in (tops, layer.cells[cells], xs, ys))
    rows = []
    for top, group in groupby(zip(*columns, strict=True), itemgetter(0)):
        row = [item[1:] for item in group]
        rows.append((top, [x for _, x, _ in row], row))
    return layer.properties.get("sorted"), [top for top, *_ in rows], rows, overhang


def scroll_limit(name, seed):
    """One `draw_image` a frame, of a picture that the browser has already."""
    if "limit" not in _uploaded_images:
        _uploaded_images["limit"] = upload_image(
            tl.render(worlds.create_opaque_map((45, 25), scale=2))
        )
    canvas = Canvas(width=WIDTH, height=HEIGHT)

    def draw(n):
        with hold_canvas():
            canvas.draw_image(_uploaded_images["limit"], -3 * (n % 40), -2 * (n % 40))

    return Runner(canvas, draw)


def _create_lesson_scene(seed):
    world, hero = (
        worlds.create_opaque_map((25, 16), seed),
        worlds.load_scaled_tileset("hero_on_white.png", (16, 16)),
    )
    return world.cells.tolist(), world.tileset, hero.sheet.keyed("white")


def loop_tilelab(name, seed):
    cells, tiles, hero = _create_lesson_scene(seed)
    screen, sheet = tl.Screen(400, 256), tiles.sheet
    sources = [tiles.source(tile) for tile in range(len(tiles))]

    def draw(n):
        shift = n % 16 if "scroll" in name else 0
        for y, row in enumerate(cells):
            for x, tile in enumerate(row):
                screen.blit(sheet, (16 * x - shift, 16 * y), sources[tile])
        screen.blit(hero, (3 * n % 384, 2 * n % 240))
        screen.present()

    return create_tilelab_runner(screen, draw)


def loop_ipycanvas(name, seed):
    cells, tiles, hero = _create_lesson_scene(seed)
    canvas, hero = Canvas(width=400, height=256), upload_image(hero.pixels)
    images = [upload_image(tiles.sheet.part(tiles.source(tile))) for tile in range(16)]

    def draw(n):
        shift = n % 16 if "scroll" in name else 0
        with hold_canvas():
            if shift:
                canvas.clear_rect(400 - shift, 0, shift, 256)
            for y, row in enumerate(cells):
                for x, tile in enumerate(row):
                    canvas.draw_image(images[tile], 16 * x - shift, 16 * y)
            canvas.draw_image(hero, 3 * n % 384, 2 * n % 240)

    return Runner(canvas, draw)


def keys_ipycanvas():
    canvas = Canvas(width=400, height=256)

    def on_key(*_):
        with hold_canvas():
            canvas.fill_style = "red" if canvas.fill_style == "blue" else "blue"
            canvas.fill_rect(0, 0, 16, 16)

    canvas.on_key_down(on_key)
    return Runner(canvas, None)


def keys_handler():
    screen, colours = tl.Screen(400, 256), ["red", "blue"]

    def on_key(key, is_down):
        if is_down:
            colours.reverse()
            screen.fill((0, 0, 16, 16), colours[0])
            screen.present()

    screen.on_key(on_key)
    return Runner(screen, None, get_renderer().channel.manager)


def keys_game():
    """A game at 60 ticks a second, in which a map scrolls all the while."""
    view, colours = tl.MapView(worlds.create_opaque_map(SIZE), (400, 256)), ["red", "blue"]

    def update(keys):
        view.scroll_to(view.camera[0] + 1, 0)
        if keys.pressed("k"):
            colours.reverse()

    game = tl.Game(update, lambda view: view.fill((0, 0, 16, 16), colours[0]), view)
    return Runner(game, None, get_renderer().channel.manager)
