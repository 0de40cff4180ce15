"""The same work on 4096 × 4096 cells and on 256 × 256, in the kernel, up to the message."""

from itertools import cycle

import tilelab as tl

from . import worlds
from .report import create_comparison_row, measure_cpu_ms

VIEW = (1280, 720)
WITHIN = 1.2


def create_actions(side):
    view = tl.MapView(worlds.create_layered_map((side, side)), VIEW)
    view.widget  # noqa: B018 - attaches the Jupyter view, which encodes each frame
    route = [(3 * n, 2 * n) for n in range(900)]
    cameras = cycle(route + route[::-1])
    editor = tl.Editor(worlds.create_layered_map((side, side)), size=VIEW, zoom=1)
    editor.widget  # noqa: B018
    points = [(8 + 16 * x, 8 + 16 * y) for y in range(45) for x in range(80)]
    clicks, undone = cycle(points), cycle(["undo", "redo"])

    def frame():
        for _ in range(100):
            view.scroll_to(*next(cameras))

    def edit():
        if (point := next(clicks)) == points[0]:
            editor.tile = (editor.tile + 1) % 16
        editor.view.click(*point)

    return {
        "a frame": (frame, 100),
        "an edit": (edit, 1),
        "an undo or a redo": (lambda: editor.push(next(undone)), 1),
    }


def run():
    large, small = create_actions(4096), create_actions(256)
    for work, (action, count) in large.items():
        large_ms, small_ms = measure_cpu_ms(action, small[work][0], rounds=9, seconds=0.2)
        times = large_ms / count, small_ms / count
        met = large_ms <= WITHIN * small_ms
        yield create_comparison_row(
            f"{work}, 4096 × 4096", "256 × 256", "CPU ms", *times, "within 1.2x", met=met
        )
