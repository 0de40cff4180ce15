"""Frames a second, kernel CPU and bytes, unthrottled, from the kernel to the page's canvas."""

import numpy as np

from .report import FPS, create_comparison_row
from .stage import open_stage

ROUNDS, FRAMES = 3, 300
MEASURES = FPS, "kernel ms a frame", "bytes a frame"
COMPARISONS = [  # the kind of scene, its name, and the target for each measure
    ("scroll", "32-pixel tiles", (2.5, 5, 20)),
    ("scroll", "16-pixel tiles", (7, None, None)),
    ("scroll", "three layers", (2, None, None)),
    ("scroll", "hex", (2, None, None)),
    ("scroll", "iso with tall tiles", (2, None, None)),
    ("scroll", "100 moving sprites", (2, None, None)),
    ("scroll", "animated tiles", (2, None, None)),
    ("scroll", "100 sprites among tall iso tiles", (None, None, None)),
    ("scroll", "three animations out of step", (2, None, None)),
    ("loop", "400 tiles and a sprite", (None, 1, 10)),
    ("loop", "400 tiles that all scroll", (2, None, None)),
]


def measure_round(notebook, runner):
    """The three measures, and the last picture."""
    manager = notebook.show(runner)
    notebook.settle(manager, before="runner.draw(0)")
    ms, size, applied = notebook.page.evaluate("a => probe.race(...a)", [manager, FRAMES])
    assert applied == FRAMES, f"{runner} took {applied} messages for {FRAMES} frames"
    results_by_round = (
        1000 * FRAMES / ms,
        notebook.evaluate_python("runner.measure_cpu_ms()") / FRAMES,
        size / FRAMES,
    )
    return results_by_round, notebook.page.evaluate("probe.digest()")


def measure_alternately(notebook, kind, name, renderers):
    results_by_round = []
    for seed in range(ROUNDS):  # a new map each round, so that no chunk is left over
        results = [
            measure_round(notebook, f"{kind}_{renderer}({name!r}, {seed})")
            for renderer in renderers
        ]
        assert results[0][1] == results[1][1], f"{name}: the two last pictures differ"
        results_by_round.append([measures for measures, _ in results])
    return np.median(results_by_round, axis=0).tolist()


def run():
    with open_stage() as notebook:
        for renderer in "tilelab", "ipycanvas":  # let the new browser compile its scripts first
            measure_round(notebook, f"scroll_{renderer}({COMPARISONS[0][1]!r}, {ROUNDS})")
        for kind, name, targets in COMPARISONS:
            renderers = ["tilelab", "ipycanvas"] + ["limit"] * (name == COMPARISONS[0][1])
            our_results, peer_results, *limit = measure_alternately(notebook, kind, name, renderers)
            work = f"{'a plain loop' if kind == 'loop' else kind}, {name}"
            for measure, a, b, target in zip(
                MEASURES, our_results, peer_results, targets, strict=True
            ):
                floor = {"also": " and 60", "met": a >= 60} if (measure, target) == (FPS, 2) else {}
                yield create_comparison_row(work, "ipycanvas", measure, a, b, target, **floor)
            for measure, a, b in zip(MEASURES, our_results, limit[0], strict=True) if limit else ():
                yield create_comparison_row(work, "the limit: one `draw_image`", measure, a, b)
