import io
import sys
from types import SimpleNamespace

import pytest

from tilelab.hosts.jupyter import output_limit
from tilelab.hosts.jupyter.output_limit import MAX_CHARACTERS, MAX_DISPLAYS, MAX_LINES, NOTICE


class Stream(io.StringIO):
    """Its instances take attributes, as a kernel's streams do."""


@pytest.fixture
def run_cell(monkeypatch):
    """Return a function that calls `body(format_value)` as a cell, and returns what it printed."""
    handlers = {}
    formatter = SimpleNamespace(format=lambda value: ({"text/plain": value}, {}))
    events = SimpleNamespace(register=handlers.__setitem__)
    output_limit.OutputLimit(SimpleNamespace(display_formatter=formatter, events=events))

    def run_cell(body, is_in_lesson=True, is_cell=True):
        metadata = {"tilelabLessonMode": is_in_lesson} | ({"cellId": "a"} if is_cell else {})
        monkeypatch.setattr(output_limit, "get_request_metadata", lambda: metadata)
        monkeypatch.setattr(sys, "stdout", Stream())
        monkeypatch.setattr(sys, "stderr", Stream())
        handlers["pre_run_cell"](None)
        body(formatter.format)
        handlers["post_run_cell"](None)
        return sys.stdout.getvalue()

    return run_cell


def print_lines(line_count):
    return lambda _: [print("line") for _ in range(line_count)]


def test_text_is_cut_only_past_the_limit_and_only_in_a_lesson(run_cell):
    assert run_cell(print_lines(MAX_LINES + 9)) == "line\n" * MAX_LINES + NOTICE
    assert run_cell(print_lines(MAX_LINES)) == "line\n" * MAX_LINES
    assert run_cell(print_lines(MAX_LINES + 9), is_in_lesson=False).count("\n") == MAX_LINES + 9
    assert run_cell(lambda _: print("x" * 10**6)) == "x" * MAX_CHARACTERS + NOTICE


def test_request_that_is_no_cell_has_no_limit(run_cell):
    assert run_cell(lambda _: print("x" * 10**6), is_cell=False) == "x" * 10**6 + "\n"


def test_displays_end_with_one_notice(run_cell):
    bundles = []
    run_cell(lambda format_value: bundles.extend(map(format_value, "x" * (MAX_DISPLAYS + 9))))
    texts = [data["text/plain"] for data, _ in bundles if data]
    assert texts == ["x"] * MAX_DISPLAYS + [NOTICE.strip()]
