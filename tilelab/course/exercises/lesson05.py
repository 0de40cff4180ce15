"""The exercises of lesson 05: map files."""

import random
import struct
from collections.abc import Callable
from typing import Any

from tilelab import Surface

from ...checking.exercise import Exercise
from ..figures.filing import draw_rows, pack_rows
from . import lesson04

type Rows = list[list[int]]

POND = lesson04.POND.tolist()
_rng = random.Random(5)


def generate_rows(columns: int, rows: int, tile_count: int) -> Rows:
    return [[_rng.randrange(tile_count) for _ in range(columns)] for _ in range(rows)]


def draw_result(rows: Rows, *case: Any) -> Surface:
    picture = Surface(128, 96)
    draw_rows(picture, rows)
    return picture


def split_rows(tiles: list[Any], columns: int) -> Rows:
    return [tiles[start : start + columns] for start in range(0, len(tiles), columns)]


def decode_digits(text: str, columns: int) -> Rows:
    return split_rows([int(digit) for digit in text], columns)


def encode_chars(rows: Rows) -> str:
    return "".join("".join(chr(32 + tile) for tile in row) + "\n" for row in rows)


def create_chars_reader(
    split: Callable[[str], list[str]], first_code: int = 32
) -> Callable[[str], Rows]:
    def decode_chars(text: str) -> Rows:
        return [[ord(character) - first_code for character in line] for line in split(text)]

    return decode_chars


def split_at_newlines(text: str) -> list[str]:
    return text.split("\n")[:-1]


def read_int32(data: bytes, index: int) -> int:
    return int.from_bytes(data[4 * index : 4 * index + 4], "little")


def unpack_rows(data: bytes) -> Rows:
    return split_rows(list(data[4:]), int.from_bytes(data[:2], "little"))


def unpack_counted_rows(data: bytes, start: int = 4, size_bytes: int = 2) -> Rows:
    """Unpack exactly as many rows as it reads in the header."""
    columns, rows = (
        int.from_bytes(data[offset : offset + size_bytes], "little") for offset in (0, 2)
    )
    return split_rows(list(data[start:]), columns)[:rows]


def create_weighted_reader(weights: list[int]) -> Callable[[bytes, int], int]:
    return lambda data, index: sum(
        data[4 * index + position] * weight for position, weight in enumerate(weights)
    )


INT32_BYTES = struct.pack("<7i", 3, 6, 300, 0, 70_000, 2**31 - 1, 256)
EXERCISES = {
    "05.1": Exercise(
        decode_digits,
        cases=[
            ("012345", 3),
            ("".join(str(tile) for row in POND for tile in row), 6),
            ("7", 1),
            ("0098", 4),
            ("".join(map(str, generate_rows(35, 1, 10)[0])), 5),
        ],
        picture=draw_result,
        hints=[
            "Rows start at 0, at `columns`, at twice `columns`... `range(0, len(text), columns)` "
            "gives just those numbers.",
            "`text[start : start + columns]` is the text of one row. `int` turns each of its "
            "characters into a number.",
        ],
        mistakes={
            'The cells are still text, such as "3". `int` makes a number of each.': (
                lambda text, columns: split_rows(list(text), columns)
            ),
            "A whole row has become one number. Give `int` one character at a time.": (
                lambda text, columns: [
                    [int(text[start : start + columns])] for start in range(0, len(text), columns)
                ]
            ),
            "That is one long row. Start a new list after every `columns` cells.": (
                lambda text, columns: [int(digit) for digit in text]
            ),
            "Width and height are swapped. `columns` is the length of each row.": (
                lambda text, columns: decode_digits(text, len(text) // columns)
            ),
            "Each row starts just one digit later. Row y starts at `y * columns`.": (
                lambda text, columns: [
                    [int(digit) for digit in text[y : y + columns]]
                    for y in range(len(text) // columns)
                ]
            ),
        },
    ),
    "05.2": Exercise(
        create_chars_reader(split_at_newlines),
        cases=[
            (encode_chars(rows),)
            for rows in (
                [[0, 1, 0], [0, 3, 0]],
                [[1, 101, 2], [3, 4, 5]],
                [[128, 6, 101], [0, 0, 0], [7, 223, 128]],
                [[0]],
                generate_rows(40, 20, 224),
            )
        ],
        picture=draw_result,
        hints=[
            "`strip` removes spaces, and a space is a tile. `splitlines` also splits at character "
            '133. Only "\\n" ends a row, and nothing else may be removed.',
            '`text.split("\\n")` gives one piece too many: the empty one after the last newline. '
            "`[:-1]` leaves it out.",
        ],
        mistakes={
            "Both bugs are still there: `strip` and `splitlines`.": (
                create_chars_reader(lambda text: [line.strip() for line in text.splitlines()])
            ),
            '`splitlines` takes tile 101 for a line end. Split at "\\n" only.': create_chars_reader(
                str.splitlines
            ),
            "`strip` removes tiles 0, 101 and 128 at both ends of a row.": (
                create_chars_reader(lambda text: [line.strip() for line in split_at_newlines(text)])
            ),
            "`strip` on the whole text removes the grass at its start and its end.": (
                create_chars_reader(lambda text: text.strip().split("\n"))
            ),
            "There is an empty row at the end: the piece after the last newline.": (
                create_chars_reader(lambda text: text.split("\n"))
            ),
            "Those are the code points. Subtract the 32 again.": (
                create_chars_reader(split_at_newlines, 0)
            ),
        },
    ),
    "05.3": Exercise(
        read_int32,
        cases=[(INT32_BYTES, index) for index in range(7)],
        hints=[
            "Every cell before this one takes 4 bytes. So where do its own 4 bytes start?",
            "The four bytes count ones, 256s, 65,536s and 16,777,216s. Add those up, or give the "
            'four to `int.from_bytes(..., "little")`.',
        ],
        mistakes={
            "That is only the first of the 4 bytes, so it stops at 255.": (
                lambda data, index: data[4 * index]
            ),
            "`index` counts cells, and each cell is 4 bytes long.": (
                lambda data, index: int.from_bytes(data[index : index + 4], "little")
            ),
            'The bytes are read big-endian. The ones come first: say "little".': (
                lambda data, index: int.from_bytes(data[4 * index : 4 * index + 4])
            ),
            "That is one byte, and `index` counts cells of 4 bytes each.": (
                lambda data, index: data[index]
            ),
            "Two bytes stop at 65,535. The third and fourth count too.": (
                create_weighted_reader([1, 256])
            ),
            "The bytes are added as they are. The second counts 256s, and so on.": (
                create_weighted_reader([1] * 4)
            ),
            "A byte has 256 values, from 0 to 255. So the second counts 256s, not 255s.": (
                create_weighted_reader([255**position for position in range(4)])
            ),
        },
    ),
    "05.4": Exercise(
        unpack_rows,
        cases=[
            (pack_rows(rows),)
            for rows in (
                POND,
                [[7]],
                generate_rows(2, 5, 8),
                generate_rows(300, 2, 256),
                POND[:1],
                generate_rows(2, 260, 8),
            )
        ],
        picture=draw_result,
        hints=[
            "`data[0:2]` holds the number of columns and `data[2:4]` the number of rows. The "
            "cells start at byte 4.",
            "`list(data[4:])` is all the tiles. Split it into rows, as you did with the digits.",
        ],
        mistakes={
            "The header has become part of the map. The cells start at byte 4.": (
                lambda data: split_rows(list(data), int.from_bytes(data[:2], "little"))
            ),
            "Width and height are swapped. The columns come first in the header.": (
                lambda data: split_rows(list(data[4:]), int.from_bytes(data[2:4], "little"))
            ),
            "That reads one byte of the width, so it fails above 255 columns. It has two.": (
                lambda data: split_rows(list(data[4:]), data[0])
            ),
            "The first four cells are the header. Row y starts at byte `4 + y * columns`.": (
                lambda data: unpack_counted_rows(data, start=0)
            ),
            "Columns and rows have two bytes each. One byte fails above 255.": (
                lambda data: unpack_counted_rows(data, size_bytes=1)
            ),
            "Each row is still bytes. `list` makes numbers of them.": (
                lambda data: [bytes(row) for row in unpack_rows(data)]
            ),
        },
    ),
}
