import numpy as np
import pytest

import tilelab as tl
from tests.support.lesson_runner import run_lesson


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("05")


def test_files_have_expected_lengths_and_match_library(lesson):
    assert [len(data) for data in lesson.files.values()] == [400, 416, 1600, 800]
    assert len(lesson.chars.replace(b"\n", b"\r\n")) == 432
    for name, data in lesson.files.items():
        assert (lesson.directory / name).read_bytes() == data
    assert (lesson.digits[103], lesson.chars[103]) == (49, 10)


def test_400_cells_fit_15_shapes_and_one_is_the_map(lesson):
    live, expected = lesson.get_cell_result("def show_shape"), tl.render(lesson.world)
    matching_widths = [
        columns
        for columns in lesson.widths
        if np.array_equal(live.set(columns=columns).screens[0].pixels()[:256, :400], expected)
    ]
    assert (len(lesson.widths), matching_widths) == (15, [25])


def test_tile_12_as_digits_shifts_every_later_cell(lesson):
    live, expected = lesson.get_cell_result("def show_overflow"), tl.render(lesson.world)
    assert np.array_equal(live.screens[0].pixels()[96:, 16:], expected[96:144, :-16])
    assert np.array_equal(live.set(first_tile=9).screens[0].pixels()[96:], expected[96:144])


def test_strip_removes_three_tiles_and_splitlines_splits_at_one(lesson):
    def round_trips(reader, row):
        return reader(lesson.to_chars([row])) == [row]

    broken = lesson.broken_from_chars
    assert [tile for tile in range(224) if not round_trips(broken, [tile, 1])] == [0, 101, 128]
    assert [tile for tile in range(224) if not round_trips(broken, [1, tile, 1])] == [101]
    assert all(round_trips(lesson.from_chars, [tile] * 3) for tile in range(224))


def test_trimming_empties_11_rows_and_the_size_restores_them(lesson):
    assert lesson.trimmed[:16].count("") == 11
    assert np.array_equal(lesson.restored, lesson.cells)


def test_binary_is_little_endian_and_64_bits_are_twice_as_long(lesson):
    assert lesson.get_cell_result("def show_four_bytes").note == "300 = 44 + 1 × 256"
    live = lesson.get_cell_result("def show_binary")
    assert np.array_equal(live.screens[0].pixels(), tl.render(lesson.world))
    assert live.set(use_64_bits=True).note == "3,200 bytes"
    assert lesson.cells.astype("<i4").tobytes() == lesson.files["binary"]


@pytest.mark.parametrize(
    ("format", "byte"), [("digits", ord("4")), ("chars", 36), ("binary", 4), ("csv", ord("4"))]
)
def test_hover_marks_byte_offset_of_cell(lesson, format, byte):
    live = lesson.get_cell_result("def show_cell_bytes").set(format=format)
    live.screens[0].hover(22 * 16, 8 * 16)
    offset = int(live.note.split()[-4])
    nearby_bytes = lesson.files[format][offset : offset + 5]
    assert live.note.startswith("cell (22, 8) holds tile 4")
    assert (nearby_bytes[0], nearby_bytes.count(byte)) == (byte, 1)  # the last cell of the path


def test_reading_one_byte_of_row_count_is_rejected(lesson):
    assert not tl.check("05.4", lambda data: lesson.unpack(data)[: data[2]])


def test_each_secret_file_unpacks_to_the_size_in_its_header(lesson):
    for data in lesson.filing.secret_files().values():
        assert np.shape(lesson.unpack(data)) == (data[2], data[0])
        assert len(data) == 4 + data[0] * data[2]
