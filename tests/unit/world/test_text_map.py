import numpy as np
import pytest

import tilelab as tl
from tests.support.factories import create_tileset
from tests.support.memory import limit_peak_memory

LEGEND = {"#": 3, ".": 0}


@pytest.mark.parametrize(
    "text", ["#.\n.#", "\n    #.\n    .#\n    ", "\ufeff#. \r\n.#\r\n\r\n", "\n\n\t#.\n\t.#"]
)
def test_indentation_line_endings_and_blank_lines_are_ignored(text):
    assert tl.parse_map(text, create_tileset(), LEGEND).cells.tolist() == [[3, 0], [0, 3]]


@pytest.mark.parametrize("text", ["\n #\n\n ##", "\n\n #\n\n ##\n", "\n\n     #\n\n     ##\n    "])
def test_spaces_are_cells_if_the_legend_has_one(text):
    cells = tl.parse_map(text, create_tileset(), {"#": 3, " ": -1}).cells.tolist()
    if text.endswith("#"):  # no line of closing quotes, so the common indentation goes
        assert cells == [[3, -1], [-1, -1], [3, 3]]
    else:
        assert cells == [[-1, -1, -1], [-1, 3, -1], [-1, -1, -1], [-1, 3, 3]]


def test_tuple_stacks_layers_and_string_adds_an_object():
    world = tl.parse_map(".c@", create_tileset(), {".": 0, "c": (0, 5), "@": (1, "hero")})
    assert [layer.cells.tolist() for layer in world.tile_layers] == [[[0, 0, 1]], [[-1, 5, -1]]]
    assert world.find_object("hero").cell == (2, 0)


def test_grid_is_used():
    grid = tl.HexGrid((2, 1), 32)
    assert tl.parse_map("#.", create_tileset(), LEGEND, grid).grid is grid


@pytest.mark.parametrize(
    ("text", "legend", "message"),
    [
        ("##\n#x", LEGEND, r"'x' at cell \(1, 1\)"),
        ("##\n#", LEGEND, "Row 1"),
        ("\n", LEGEND, "no cells"),
        (["##"], LEGEND, "text must be a string"),
        ("#", {"##": 3}, "one character"),
        ("#", {"#": 99}, r"legend\['#'\]"),
        ("#", {"#": "3"}, r"legend\['#'\]"),
        ("#", "#.", "legend must be a dict"),
    ],
)
def test_invalid_argument_raises(text, legend, message):
    with pytest.raises(tl.TileLabError, match=message):
        tl.parse_map(text, create_tileset(), legend)


def test_indentation_is_removed_after_a_backslash_behind_the_opening_quotes():
    text = """\
        # #
         #
        """
    world = tl.parse_map(text, create_tileset(), {"#": 3, " ": 0})
    assert world.cells.tolist() == [[3, 0, 3], [0, 3, 0]]


def test_legend_entry_may_be_an_array():
    world = tl.parse_map("#", create_tileset(), {"#": np.array([0, 3])})
    assert [layer[0, 0] for layer in world.layers] == [0, 3]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# #\n   ", ["# #", "   "]),
        ("# #\n ", ["# #", "   "]),
        (" # \n   ", [" # ", "   "]),
        ("  \n  ", ["  ", "  "]),
        ("  ", ["  "]),
        ("   \n# #\n   \n", ["   ", "# #", "   "]),
        ("\n    # #\n       \n    ", ["# #", "   "]),
        ("\n# #\n        ", ["# #"]),
    ],
)
def test_last_line_of_spaces_is_a_row_unless_it_precedes_closing_quotes(text, expected):
    cells = tl.parse_map(text, create_tileset(), {"#": 1, " ": 0}).cells
    assert ["".join(" #"[tile] for tile in row) for row in cells] == expected


def test_last_line_that_fits_both_readings_raises():
    with pytest.raises(tl.TileLabError, match="a row of spaces or the indentation"):
        tl.parse_map("\n# #\n   ", create_tileset(), {"#": 1, " ": 0})


@pytest.mark.parametrize("blank", ["\t", "\xa0", "\u3000"])
@pytest.mark.parametrize("other_keys", [{}, {" ": 2}])
def test_other_whitespace_in_the_legend_is_a_cell(blank, other_keys):
    text = f"\n  {blank}#\n  {blank}{blank}\n  "
    world = tl.parse_map(text, create_tileset(), {"#": 1, blank: 0} | other_keys)
    assert world.cells.tolist() == [[0, 1], [0, 0]]


@pytest.mark.parametrize(
    ("row", "row_count", "last_row"),
    [("#" * 8192, 8193, ""), ("##", 2_000_000, ""), ("", 9000, "#" * 9000)],
    ids=["full rows", "many rows", "padded rows"],
)
def test_text_past_the_limit_is_refused_before_cells_are_allocated(row, row_count, last_row):
    text = f"{row}\n" * row_count + last_row
    with (
        limit_peak_memory(2 * len(text) + 2**23),
        pytest.raises(tl.TileLabError, match="exceeds the limit"),
    ):
        tl.parse_map(text, create_tileset(), {"#": 1, " ": 0})
