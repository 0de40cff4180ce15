"""Timing, and results as Markdown tables. A result is a dict: its keys pick its kind of table."""

import os
import platform
import time
from importlib.metadata import version
from itertools import groupby

import numpy as np
import psutil

FPS = "frames a second"  # the one measure of which more is better
LIBRARIES = "numpy pillow ipycanvas ipykernel jupyterlab pygame-ce pytmx pytiled-parser tcod"


def create_comparison_row(work, peer, measure, ours, theirs, target=None, **verdict):
    """`target` is the ratio to reach. A target of another kind is a text, with `met` beside it."""
    row = {"work": work, "peer": peer, "measure": measure, "ours": ours, "theirs": theirs}
    return row | {"target": target} | verdict


def create_measurement_row(work, measure, value):
    return {"work": work, "measure": measure, "tilelab": value}


def measure_cpu_ms(*actions, rounds=5, seconds=0.05):
    """The median CPU time of each action. They take turns, so that all meet the same conditions."""

    def measure_once(action):
        count, start_time = 0, time.process_time()
        while (elapsed := time.process_time() - start_time) < seconds or not count:
            action()
            count += 1
        return 1000 * elapsed / count

    return np.median(
        [[measure_once(action) for action in actions] for _ in range(rounds)], 0
    ).tolist()


def print_tables(rows):
    """Each row as it comes. A row with other keys starts a new table."""
    for headings, group in groupby(
        (_add_verdict(row) if "peer" in row else row for row in rows), tuple
    ):
        print(f"\n| {' | '.join(headings)} |\n|{' --- |' * len(headings)}")
        for row in group:
            print(f"| {' | '.join(map(_format_value, row.values()))} |", flush=True)


def describe_machine():
    gigabytes = psutil.virtual_memory().total / 2**30
    return (
        f"{platform.system()} {platform.machine()}, {os.process_cpu_count()} cores, "
        f"{gigabytes:.0f} GB, load {psutil.getloadavg()[0]:.1f} at the start. "
        f"Python {platform.python_version()}, "
        + ", ".join(f"{name} {version(name)}" for name in LIBRARIES.split())
    )


def _add_verdict(row):
    ours, theirs, target = row["ours"], row["theirs"], row["target"]
    ratio = ours / theirs if row["measure"] == FPS else theirs / ours
    met = row.get("met", True)
    if isinstance(target, int | float):
        met, target = met and ratio >= target, f"{target:g}x{row.get('also', '')}"
    return {
        "work": row["work"],
        "against": row["peer"],
        "measure": row["measure"],
        "tilelab": ours,
        "peer": theirs,
        "ratio": f"{ratio:.2f}x" if ratio < 10 else f"{ratio:.1f}x",
        "target": target or "",
        "result": "" if target is None else "met" if met else "**missed**",
    }


def _format_value(value):
    if isinstance(value, str):
        return value
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
