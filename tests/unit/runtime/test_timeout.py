"""The clock is simulated: each reading advances it, so no test depends on the machine's speed."""

import itertools
import subprocess
import sys

import numpy as np
import pytest

import tilelab as tl
from tilelab.runtime import component, timeout
from tilelab.runtime.callbacks import format_user_error
from tilelab.runtime.events import FocusEvent, PointerEvent
from tilelab.runtime.process_memory import measure_memory_bytes
from tilelab.runtime.timeout import ExecutionTimeout, enforce_timeout


class SimulatedClock:
    now = 0.0

    def __call__(self):
        self.now += 0.001
        return self.now


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = SimulatedClock()
    monkeypatch.setattr(timeout, "monotonic", clock)
    monkeypatch.setattr(component, "DISCARD_INPUT_SECONDS", 3600)
    return clock


def loop_with_while(*arguments):
    while True:
        pass


def loop_over_growing_list():
    queue = [0]
    for item in queue:
        queue.append(item)


def loop_in_comprehension():
    return [number for number in itertools.count()]


def loop_catching_everything():
    while True:
        try:
            loop_with_while()
        except BaseException:
            continue


def search_without_visited_check():
    visited = set()
    for cell in itertools.cycle(range(100)):
        visited.add(cell)


def search_unbounded_map():
    visited = set()
    for cell in itertools.count():
        visited.add(cell)


def fill_without_visited_set(x=0, y=0):
    if x < 40 and y < 40:
        fill_without_visited_set(x + 1, y)
        fill_without_visited_set(x, y + 1)


def fill_row(x=0, y=0):
    if x < 40:
        fill_column(x + 1, y)
        fill_column(x + 1, y + 1)


def fill_column(x, y):
    fill_row(x, y)


def recurse_catching_everything():
    try:
        recurse_catching_everything()
    except BaseException:
        recurse_catching_everything()


@pytest.mark.parametrize(
    "function",
    [
        loop_with_while,
        loop_over_growing_list,
        loop_in_comprehension,
        loop_catching_everything,
        search_without_visited_check,
        search_unbounded_map,
    ],
)
def test_endless_loop_stops_within_seconds(function, clock):
    with pytest.raises(ExecutionTimeout, match="this loop"), enforce_timeout():
        function()
    assert 3 < clock.now < 4


@pytest.mark.parametrize(
    "function", [fill_without_visited_set, fill_row, recurse_catching_everything]
)
def test_recursion_without_a_loop_stops_within_seconds(function, clock):
    with pytest.raises(ExecutionTimeout, match="the recursion of"), enforce_timeout():
        function()
    assert 3 < clock.now < 6


def test_recursion_is_stopped_when_a_helper_takes_its_time(clock):
    def return_at_once():
        pass

    def recurse(depth):
        clock.now += 0.1
        return_at_once()
        if depth:
            recurse(depth - 1)
            recurse(depth - 1)

    with pytest.raises(ExecutionTimeout, match=r"recursion of recurse\(\)"), enforce_timeout():
        recurse(10)


def test_error_names_the_loop_and_not_the_function_that_it_calls(clock):
    def return_at_once():
        pass

    def call_for_ever():
        while True:
            clock.now += 0.1
            return_at_once()

    with pytest.raises(ExecutionTimeout) as raised, enforce_timeout():
        call_for_ever()
    assert format_user_error(raised.value).startswith("In call_for_ever")


def test_library_call_that_calls_back_is_not_stopped(clock):
    with enforce_timeout():
        for _ in range(2):
            sorted(range(5000), key=lambda number: -number)
    assert clock.now > 10


def test_recursion_outside_the_block_does_not_count(clock):
    def sort_at_depth(depth):
        if depth:
            return sort_at_depth(depth - 1)
        with enforce_timeout():
            return sorted(range(10_000), key=lambda number: -number)

    assert sort_at_depth(2)[0] == 9999
    assert clock.now > 10


def double_list(clock, items):
    while len(items) < 2**26:
        items += items
        clock.now += len(items) / 2**26


def append_arrays(clock, items):
    while len(items) < 128:
        items.append(np.ones(2**22, np.uint8))
        clock.now += 0.01


@pytest.mark.parametrize("function", [double_list, append_arrays])
def test_loop_that_allocates_fast_is_stopped_at_the_memory_limit(function, clock, monkeypatch):
    """Each function would end by itself, at 512 MiB and within the time limit."""
    monkeypatch.setattr(timeout, "MAX_GROWTH_BYTES", 2**26)
    items = [0]
    initial_bytes = measure_memory_bytes()
    with pytest.raises(ExecutionTimeout, match=r"allocating \d+ MiB"), enforce_timeout():
        function(clock, items)
    assert measure_memory_bytes() - initial_bytes < 300 * 2**20


FINALIZER_AT_EXIT_SOURCE = """
import logging, sys, tilelab as tl
tl.Live(lambda screen: None, tl.Screen(1, 1))
sys.references = list(sys.modules.values())  # Python clears the modules that are still alive
"""


def test_finalizer_at_exit_does_not_call_the_monitoring_callbacks():
    command = [sys.executable, "-c", FINALIZER_AT_EXIT_SOURCE]
    process = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert (process.returncode, process.stderr) == (0, "")


def test_loop_that_ran_unguarded_is_still_monitored():
    def count_to(limit):
        number = 0
        while number != limit:
            number += 1

    with enforce_timeout():
        pass
    count_to(3 * timeout.MAX_UNGUARDED_EVENTS)
    with pytest.raises(ExecutionTimeout), enforce_timeout():
        count_to(-1)


def test_a_few_slow_library_calls_are_not_stopped(clock):
    with enforce_timeout():
        for _ in range(5):
            clock.now += 20
    assert clock.now > 100


def resolve_collision(step):
    position = 0
    while position < 3:
        position += step


def search_queue(step):
    queue = [0]
    for item in queue:
        if item < 3:
            queue.append(item + step)


def search_queue_with_operator(step):
    queue = [0]
    for item in queue:
        if item < 3 and len(queue) < 10**6:
            queue += [item + step]


@pytest.mark.parametrize("function", [resolve_collision, search_queue, search_queue_with_operator])
def test_loop_that_becomes_endless_late_in_a_game_is_stopped(function):
    game = tl.Game(lambda keys: function(step=int("space" not in keys)), tl.Screen(1, 1))
    for _ in range(100):
        game.tick()
    with pytest.raises(ExecutionTimeout):
        game.tick(keys="space")


def test_each_tick_gets_the_full_time(clock):
    def update(keys):
        for _ in range(1000):
            pass

    assert tl.Game(update, tl.Screen(1, 1)).tick(10).ticks == 10
    assert clock.now > 10


def test_timeout_names_the_line_and_drops_queued_input():
    calls = []

    def draw(screen, n):
        calls.append(n)
        while n:
            pass

    live = tl.Live(draw, tl.Screen(4, 4), n=(0, 5))
    live.controls["n"].value = 1
    assert live.note.startswith("In draw, line")
    assert "still running after 3 seconds" in live.note
    live.controls["n"].value = 2
    live.screens[0]._dispatch_events([PointerEvent("click", 0, 0)])
    assert calls == [0, 1]
    assert live.set(n=0).note == ""


def test_hovering_does_not_rerun_an_endless_loop_but_a_click_does(monkeypatch):
    monkeypatch.setattr(component, "DISCARD_INPUT_SECONDS", 0)
    calls = []

    def draw(screen):
        calls.append(screen.hovered)
        if screen.hovered:
            loop_with_while()

    screen = tl.Live(draw, tl.Screen(4, 4)).screens[0]
    for action in ("hover", "hover", "release", "click"):
        screen._dispatch_events([PointerEvent(action, 0, 0)])
    assert calls == [False, True, True]


def test_game_and_handlers_have_the_timeout():
    game = tl.Game(loop_with_while, tl.Screen(4, 4))
    game._step_button.click()
    game.screen._dispatch_events([FocusEvent("activate")])
    assert game._has_timed_out
    assert not game.playing
    screen = tl.Screen(4, 4)
    screen.on_key(loop_with_while)
    with pytest.raises(ExecutionTimeout):
        screen.press("a")
