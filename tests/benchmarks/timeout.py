"""What the endless-loop timeout costs a game, as CPU time for a tick and its message."""

import sys
from functools import partial

import tilelab as tl
from tilelab.hosts.jupyter.canvas_renderer import get_renderer
from tilelab.runtime.timeout import TOOL_ID

from .report import create_comparison_row, measure_cpu_ms

TICK_COUNT = 300
MAX_COST = 1.05


def create_per_tile_game():
    """The worst case of the lessons: the learner's own loop blits every tile."""
    tileset = tl.Tileset(tl.load_picture(tl.asset("tiles.png")), 16)
    cells = tl.read_grid(tl.asset("example.csv"), "csv").tolist()

    def draw(screen):
        for y, row in enumerate(cells):
            for x, tile in enumerate(row):
                screen.tile(tileset, tile, (16 * x, 16 * y))

    return tl.Game(lambda keys: None, draw, tl.Screen(400, 256))


def create_crowd_game():
    world = tl.load(tl.asset("village.tmx"))
    sheet = tl.Tileset(tl.load_picture(tl.asset("hero.png")), 16)
    walkers = [tl.Walker(world, sheet, (12 + index, 13)) for index in range(20)]

    def update(keys):
        for walker in walkers:
            walker.update(["left" if game.ticks % 96 < 48 else "right"])

    game = tl.Game(update, tl.MapView(world, (320, 240)).follow(walkers[10]))
    return game


def run_ticks(game, events):
    sys.monitoring.set_events(TOOL_ID, events)
    for _ in range(TICK_COUNT):
        game.tick()


def run():
    get_renderer().frames_per_second = float("inf")
    games = {"400 blits from a loop": create_per_tile_game(), "20 walkers": create_crowd_game()}
    for name, game in games.items():
        game.widget  # noqa: B018 - attaches the Jupyter view, which encodes each frame
        actions = [partial(run_ticks, game, events) for events in (sys.monitoring.events.JUMP, 0)]
        guarded, unguarded = (
            ms / TICK_COUNT for ms in measure_cpu_ms(*actions, rounds=15, seconds=0)
        )
        yield create_comparison_row(
            f"a tick, {name}",
            "no timeout",
            "CPU ms",
            guarded,
            unguarded,
            "5% more at most",
            met=guarded <= MAX_COST * unguarded,
        )
