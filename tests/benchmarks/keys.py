"""From a real key press to the changed pixel on the page's canvas, by the page's own clock."""

import random
import time

import numpy as np

from .report import create_comparison_row
from .stage import open_stage

TICK = 1000 / 60
ROUNDS, PRESSES = 3, 100
HANDLERS = {"game": "a game at 60 ticks a second", "handler": "`Screen.on_key`"}


def start_game(notebook, runner):
    manager = notebook.show(runner)
    notebook.focus()
    notebook.page.evaluate("id => probe.record(id)", manager)


def press_key(page, rng):
    """Press K at a random point of a tick, and wait for its effect."""
    time.sleep(rng.uniform(1, 3) * TICK / 1000)
    page.key("KeyK", down=True)
    page.evaluate("probe.answered()")
    page.key("KeyK", down=False)


def run():
    latencies, rng = {handler: [] for handler in ["ipycanvas", *HANDLERS]}, random.Random(0)
    with open_stage() as notebook:
        for handler in [*latencies] * ROUNDS:
            start_game(notebook, f"keys_{handler}()")
            for _ in range(PRESSES):
                press_key(notebook.page, rng)
            latencies[handler] += notebook.page.evaluate("probe.latencies")
    assert {len(times) for times in latencies.values()} == {ROUNDS * PRESSES}
    peer_latency = np.percentile(latencies["ipycanvas"], 95)
    for handler, name in HANDLERS.items():
        latency = np.percentile(latencies[handler], 95)
        measures = "bare ipycanvas", "ms, 95th percentile", latency, peer_latency
        yield create_comparison_row(
            f"key to pixel, {name}", *measures, "+16.7 ms", met=latency <= peer_latency + TICK
        )
