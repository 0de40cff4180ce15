"""Measure tilelab beside its peers, and print the results as Markdown."""

import argparse
import importlib
import inspect
import os

from .report import describe_machine, print_tables

BENCHMARKS = [
    "frames",
    "keys",
    "render",
    "load",
    "scale",
    "search",
    "editing",
    "timeout",
    "course",
    "rest",
    "window",
    "commands",
]
LONG_BENCHMARKS = ["site", "site_lessons", "export", "endurance"]


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument(
        "names",
        nargs="*",
        choices=[*BENCHMARKS, *LONG_BENCHMARKS],
        help="which benchmarks to run (default: all but the long ones)",
    )
    add = parser.add_argument_group("endurance").add_argument
    add("--minutes", type=float, default=10, help="of scrolling over new ground (default: 10)")
    add("--reruns", type=int, default=200, help="of a game's cell (default: 200)")
    add("--seconds", type=float, default=30, help="of each kind of play (default: 30)")
    add("--delay", type=float, default=150, help="of a round trip, in ms (default: 150)")
    options = vars(parser.parse_args())
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    print(describe_machine())
    for name in options["names"] or BENCHMARKS:
        run = importlib.import_module(f"{__package__}.{name}").run
        print(f"\n## {name}", flush=True)
        print_tables(run(**{key: options[key] for key in inspect.signature(run).parameters}))


main()
