"""Mistakes made in the notebook's own code, as a learner makes them, get the right diagnosis."""

from functools import cache

import pytest

import tilelab as tl
from tests.support.lesson_runner import execute_source, run_lesson
from tilelab.workspace.catalogue import load_catalogue

run_shared_lesson = cache(run_lesson)
CELL_RANGES = (
    "columns = range(math.floor(x / 16), math.ceil((x + width) / 16))\n"
    "    rows = range(math.floor(y / 16), math.ceil((y + height) / 16))"
)
INCLUSIVE_RANGES = (
    "columns = range(x // 16, (x + width) // 16 + 1)\n"
    "    rows = range(y // 16, (y + height) // 16 + 1)"
)
TIMER_RESET = "timers.since_ground = timers.since_press = math.inf"


def check_changed_answer(number, old, new):
    """Check the worked answer with each `old` replaced by `new`."""
    lesson = run_shared_lesson(number[:2])
    cell_id = f"solution-{number.replace('.', '-')}"
    (source,) = (run.source for run in lesson._runs if run.id == cell_id)
    assert old in source
    variables = dict(vars(lesson))
    execute_source(source.replace(old, new), variables)
    return tl.check(number, variables[load_catalogue()[number[:2]].exercises[number]])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("number", "old", "new", "expected"),
    [
        ("21.2", "first and mask", "first & mask", "`and`, not `&`"),
        ("22.2", "/ amplitude_sum", "/ 1.875", "1.875 suits only"),
        ("22.4", "not walls[y, x] and ", "", "only from floor cells"),
        ("23.2", CELL_RANGES, INCLUSIVE_RANGES, "only touches"),
        ("23.2", "math.floor(x / 16)", "x // 16", "needs integers"),
        ("23.3", "list(box)", "box", "is a tuple"),
        ("23.5", TIMER_RESET, "pass", "repeats on the following ticks"),
        ("23.5", "math.inf", "0", "just now"),
        ("24.2", "CHUNK_PIXELS", "CHUNK_SIZE", "divide by `CHUNK_PIXELS`"),
        ("24.3", "while len", "if len", "`while`, not `if`"),
        ("24.5", "math.floor", "int", "`math.floor`"),
        ("25.1", "], -", "], ", "negative destination"),
        ("25.1", "if tile != -1", "if True", "Skip those cells"),
        ("25.1", "tile_at(self.cells", "tile_at(cells", "`self.cells`"),
        ("25.2", "self.position = (eased", "return (eased", "Store the new position"),
        ("25.2", "clamp(centred", "clamp(centred[0]", "three pairs"),
        ("25.4", "self.update()", "update()", "needs `self.`"),
        ("25.4", "self.accumulator -=", "accumulator -=", "needs `self.`"),
        ("25.4", "self.max_ticks * self.tick_ms", "self.max_ticks", "in milliseconds"),
    ],
)
def test_mistake_is_diagnosed(number, old, new, expected):
    assert expected in check_changed_answer(number, old, new).diagnosis


@pytest.mark.slow
@pytest.mark.parametrize(
    ("number", "old", "new", "expected"),
    [
        ("22.5", "end_y) + 1", "end_y)", "walls[4, 6] must be False, and yours is True."),
        ("23.2", CELL_RANGES, INCLUSIVE_RANGES, "yours:    [(1, 0), (2, 0)]\nexpected: [(1, 0)]"),
        ("23.5", TIMER_RESET, "pass", "yours:    {'jumps on ticks': [2, 3, 4]}"),
        ("24.4", "<= CHUNK_SIZE", "< CHUNK_SIZE", "terrain[3, 16] must be 0, and yours is 2."),
    ],
)
def test_details_are_short_and_name_the_difference(number, old, new, expected):
    details = check_changed_answer(number, old, new).details
    assert details.startswith(expected)
    assert len(details) < 100
