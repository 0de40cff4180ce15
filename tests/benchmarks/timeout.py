"""What the endless-loop timeout costs a game, as CPU time for a tick and its message."""

import sys
from contextlib import nullcontext
from functools import partial
from unittest.mock import patch

import tilelab as tl
from tests.support.lesson_runner import run_lesson
from tilelab.hosts.jupyter.canvas_renderer import get_renderer
from tilelab.runtime import component
from tilelab.runtime.timeout import SELECTOR_TOOL_ID, TIMER_TOOL_ID, enforce_timeout

from .report import create_comparison_row, measure_cpu_ms

TICK_COUNT = 300
MAX_COST = 1.1
LESSON_CELLS = {"07": "cell-32", "10": "cell-44", "20": "lantern-67", "25": "cell-43"}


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


def list_lesson_games():
    """Yield the games of the lessons in which the learner's own code does the most work."""
    for number, cell_id in LESSON_CELLS.items():
        (game,) = (run.value for run in run_lesson(number)._runs if run.id == cell_id)
        yield f"lesson {number}", game


def run_ticks(game, create_guard):
    for tool_id in (SELECTOR_TOOL_ID, TIMER_TOOL_ID):
        sys.monitoring.free_tool_id(tool_id)  # the next `enforce_timeout` starts them again
    sys.monitoring.restart_events()
    with patch.object(component, "enforce_timeout", create_guard):
        for _ in range(TICK_COUNT):
            game.tick()


def run():
    get_renderer().frames_per_second = float("inf")
    games = {"400 blits from a loop": create_per_tile_game(), "20 walkers": create_crowd_game()}
    for name, game in [*games.items(), *list_lesson_games()]:
        game.widget  # noqa: B018 - attaches the Jupyter view, which encodes each frame
        actions = [partial(run_ticks, game, guard) for guard in (enforce_timeout, nullcontext)]
        guarded, unguarded = (
            ms / TICK_COUNT for ms in measure_cpu_ms(*actions, rounds=15, seconds=0)
        )
        yield create_comparison_row(
            f"a tick, {name}",
            "no timeout",
            "CPU ms",
            guarded,
            unguarded,
            "10% more at most",
            met=guarded <= MAX_COST * unguarded,
        )
