"""The text-grid parser that the figures and exercises share."""

import pytest

import tilelab as tl
from tilelab.course.figures import boards, plans


def test_any_white_space_separates_rows():
    assert plans.numbers("\n  01. 9.2\n  345\n") == [[0, 1, -1], [9, -1, 2], [3, 4, 5]]


@pytest.mark.parametrize("parse", [plans.numbers, boards.make_world])
@pytest.mark.parametrize(
    ("text", "message"),
    [(".. ...", r"lengths \[2, 3\]"), (" ", r"lengths \[\]"), (".. .x", r"\['x'\]. Use \. ")],
)
def test_invalid_text_raises_an_error_that_names_the_cause(parse, text, message):
    with pytest.raises(tl.TileLabError, match=message):
        parse(text)
