"""The desktop window beside a plain pygame-ce program, on SDL's dummy video driver.

A frame is one tick and its drawing. The driver shows nothing, so the display server's share,
which is the same for both, is left out. The peer draws each visible tile with `fblits`. Its tiles
are cut and zoomed before the clock starts, and its best surface format counts.
"""

import os
import time
from functools import partial
from itertools import count, cycle, product

import numpy as np
import pygame

import tilelab as tl
from tests.support.desktop import create_key_event, read_window_pixels
from tests.support.game_bots import PLATFORMER_KEY_SCRIPT
from tests.support.game_sources import EXAMPLES_DIRECTORY, load_script
from tilelab.hosts.desktop.window import GameWindow

from . import worlds
from .render import create_surface
from .report import create_comparison_row, create_measurement_row, measure_cpu_ms

LARGE_VIEW, SMALL_VIEW = (1280, 720), (320, 180)
SCROLL_MAP_SIZE = (1024, 1024)  # so large that the camera always enters new chunks
SCROLL_VELOCITY = (4, 2)  # pixels a frame
FRAME_COUNT = 256  # in one measurement: a multiple of the frames from one chunk to the next
SCENES = [  # name, map factory, view size, zoom
    ("32-pixel tiles", partial(worlds.create_opaque_map, scale=2), LARGE_VIEW, 1),
    ("16-pixel tiles", worlds.create_opaque_map, LARGE_VIEW, 1),
    ("three layers", worlds.create_layered_map, LARGE_VIEW, 1),
    ("2,000 tiles", worlds.create_large_tileset_map, LARGE_VIEW, 1),
    ("16-pixel tiles", worlds.create_opaque_map, SMALL_VIEW, 3),
    ("three layers", worlds.create_layered_map, SMALL_VIEW, 3),
]
WALK_KEY_SCRIPT = [(40, "right"), (40, "down"), (40, "left"), (40, "up")]
KEY_SCRIPTS = {
    "lantern": WALK_KEY_SCRIPT,
    "sokoban": WALK_KEY_SCRIPT,
    "platformer": PLATFORMER_KEY_SCRIPT,
    "hex_skirmish": [(10, key) for key in ("space", "d", "space", "e", "s", "q", "a", "w")],
}
IDLE_SECONDS = 3


def iter_cameras(world, view_size):
    """Yield a camera for each frame. It moves diagonally, and wraps at the map's edges."""
    x_range, y_range = np.subtract(world.grid.pixel_size, view_size).tolist()
    for frame in count():
        yield frame * SCROLL_VELOCITY[0] % x_range, frame * SCROLL_VELOCITY[1] % y_range


class PygameScroller:
    """The peer: a nested loop over the visible cells of each layer."""

    def __init__(self, world, view_size, zoom, surface_options):
        self.target = pygame.Surface((view_size[0] * zoom, view_size[1] * zoom))
        self.cameras = iter_cameras(world, view_size)
        self.zoom = zoom
        [tileset] = world.tilesets.values()
        self.tile_size = world.grid.cell_size[0] * zoom
        tiles = []
        for tile in range(len(tileset)):
            pixels = tileset.sheet.part(tileset.source(tile)).repeat(zoom, 0).repeat(zoom, 1)
            tiles.append(create_surface(pixels, 1, *surface_options))
        surfaces = np.array([*tiles, None], object)  # an empty cell is -1
        self.layers = [surfaces[layer.cells].tolist() for layer in world.layers]

    def draw(self, camera):
        column, x_offset = divmod(camera[0] * self.zoom, self.tile_size)
        row, y_offset = divmod(camera[1] * self.zoom, self.tile_size)
        xs = range(-x_offset, self.target.width, self.tile_size)
        ys = range(-y_offset, self.target.height, self.tile_size)
        for rows in self.layers:
            blits = [
                (tile, (x, y))
                for y, tiles in zip(ys, rows[row : row + len(ys)], strict=True)
                for x, tile in zip(xs, tiles[column : column + len(xs)], strict=False)
                if tile is not None
            ]
            self.target.fblits(blits)

    def run_frames(self):
        for _ in range(FRAME_COUNT):
            pygame.event.get()
            self.draw(next(self.cameras))


def create_frame_runner(window):
    """Return a function that runs one frame of one tick, with the events that it is given."""
    game, frame_index = window.game, 0
    game._timestep.clock = lambda: frame_index / game.rate
    game._timestep.restart()

    def run_frame(events=()):
        nonlocal frame_index
        frame_index += 1
        window.run_frame([*pygame.event.get(), *events])

    return run_frame


def measure_scrolling(name, create_map, view_size, zoom):
    world = create_map(SCROLL_MAP_SIZE)
    view, cameras = tl.MapView(world, view_size, zoom), iter_cameras(world, view_size)
    with GameWindow(tl.Game(lambda keys: view.scroll_to(*next(cameras)), view)) as window:
        window.window.size = view.width * zoom, view.height * zoom + window.toolbar_height
        run_frame = create_frame_runner(window)
        options = product([False, True], repeat=2)
        peers = [PygameScroller(world, view_size, zoom, option) for option in options]
        draws = [partial(peer.draw, (5, 3)) for peer in peers]
        peer = peers[np.argmin(measure_cpu_ms(*draws, rounds=3, seconds=0.02))]
        copy = partial(peer.target.copy().blit, peer.target)
        tilelab_ms, pygame_ms, copy_ms = measure_cpu_ms(
            lambda: [run_frame() for _ in range(FRAME_COUNT)], peer.run_frames, copy
        )
        peer.draw(view.camera)
        expected = pygame.surfarray.array3d(peer.target).swapaxes(0, 1)[::zoom, ::zoom]
        assert window.game.ticks >= FRAME_COUNT and window.screen_rects[0].size == peer.target.size
        assert np.array_equal(read_window_pixels(window), expected)
    work = f"scrolling, {name}, {view.width} × {view.height} at zoom {zoom}"
    create_row = partial(create_comparison_row, work, measure="CPU ms a frame")
    frame_ms = tilelab_ms / FRAME_COUNT
    yield create_row(peer="pygame-ce", ours=frame_ms, theirs=pygame_ms / FRAME_COUNT, target=2)
    if name == "16-pixel tiles":
        yield create_row(peer="the limit: a copy", ours=frame_ms, theirs=copy_ms)


def measure_example(name, key_script, frame_count=1200):
    with GameWindow(load_script(EXAMPLES_DIRECTORY / f"{name}.py").game) as window:
        run_frame = create_frame_runner(window)
        frame_keys = cycle([set(keys.split()) for ticks, keys in key_script for _ in range(ticks)])
        held_keys, frame_ms = set(), []
        for _ in range(frame_count):
            keys = next(frame_keys)
            events = [create_key_event(key, key in keys) for key in sorted(keys ^ held_keys)]
            held_keys = keys
            start_time = time.process_time()
            run_frame(events)
            frame_ms.append(1000 * (time.process_time() - start_time))
        assert window.game.ticks == frame_count
    yield create_measurement_row(f"{name}.py", "CPU ms a frame, mean", np.mean(frame_ms))
    yield create_measurement_row(f"{name}.py", "CPU ms, slowest frame", max(frame_ms))


def measure_idle_game(work, world, is_paused=False):
    """Run the real event loop on the real clock."""
    game = tl.Game(lambda keys: None, tl.MapView(world, SMALL_VIEW, zoom=3))
    with GameWindow(game) as window:
        if is_paused:
            game.pause()
        pygame.time.set_timer(pygame.QUIT, 1000 * IDLE_SECONDS, loops=1)
        start_time = time.process_time()
        window.run()
        cpu_seconds = time.process_time() - start_time
    assert is_paused or game.ticks > 0.9 * game.rate * IDLE_SECONDS
    return create_measurement_row(work, "% of a core", 100 * cpu_seconds / IDLE_SECONDS)


def run():
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    for scene in SCENES:
        yield from measure_scrolling(*scene)
    for name, key_script in KEY_SCRIPTS.items():
        yield from measure_example(name, key_script)
    yield measure_idle_game("nothing changes", worlds.create_opaque_map((64, 64)))
    yield measure_idle_game("only the water moves", worlds.create_animated_map((64, 64)))
    yield measure_idle_game("paused", worlds.create_animated_map((64, 64)), is_paused=True)
