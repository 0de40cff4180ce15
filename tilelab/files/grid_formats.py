"""The plain map formats: digits, chars, binary and CSV. A file holds the tile ids of one layer."""

import csv
import re
from math import isqrt

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..world.errors import TileLabError
from ..world.geometry import Size, validate_size
from ..world.layers import EMPTY, MAX_TILE, as_cells
from ..world.limits import MAX_CELLS, MAX_SIDE, check_plain_map_size, create_limit_error
from ..world.text_map import split_lines
from .atomic_io import PathLike, read_bytes, validate_path
from .versions import PROCESS_VERSIONS

type Cells = NDArray[np.int32]
type TileArray = NDArray[np.integer]

FORMATS = ("digits", "chars", "binary", "csv")
BINARY_DTYPES = {8: "<u1", 16: "<u2", 32: "<i4", 64: "<i8"}  # "<": little-endian, "u": unsigned
MAX_TITLE_LINES = 100
MAX_CSV_LINE_LENGTH = 64 * MAX_SIDE  # np.savetxt writes 25 characters for a cell
SPACE_CODE, ZERO_CODE, NEWLINE_CODE = b" 0\n"
LETTER_PATTERN = re.compile(r"(?![eE][+-]?[0-9])[^\W\d_]")  # but not the e of an exponent
# "1.000" does not match, because in some countries it means one thousand.
INTEGER_PATTERN = re.compile(r"([+-]?[0-9]{1,10})(?:[.,](?:0{1,2}|0{4,}))?|(0)\.000")
SCIENTIFIC_PATTERN = re.compile(r"[+-]?[0-9](?:\.([0-9]+))?[eE]\+?0*([0-9])")


def read_grid(path: PathLike, format: str, size: Size | None = None, *, bits: int = 32) -> Cells:
    """Read a "digits", "chars", "binary" or "csv" file as an int32 [row, column] array of tile ids.

    `size` is (columns, rows). It is required for a file that does not show its own shape, and
    checked against any other. `bits` is the width of a binary file's integers: 8, 16, 32 or 64.
    """
    path = validate_path(path)
    data = read_bytes(path)
    try:
        _validate_options(format, bits)
        if size is not None:
            size = validate_size(size, "size")
            check_plain_map_size(*size)
        if data.startswith(np.lib.format.MAGIC_PREFIX):
            raise TileLabError("This is a .npy file from np.save. Read it with np.load(path).")
        if format == "binary":
            tiles = _parse_binary(data, size, bits)
        else:
            parse = {"digits": _parse_digits, "chars": _parse_chars, "csv": _parse_csv}[format]
            tiles = parse(_decode_lines(data), size)
        cells = as_cells(tiles)
    except TileLabError as error:
        raise TileLabError(f"{path}: {error}") from None
    PROCESS_VERSIONS.record_version(path, data)
    return cells


def write_grid(
    path: PathLike, cells: ArrayLike, format: str, *, bits: int = 32, overwrite: bool = False
) -> None:
    """Save rows of tile ids as "digits", "chars", "binary" or "csv". A failure keeps the old file.

    If the file has changed since `read_grid` or `write_grid` last used it, this raises
    FileConflictError. Any other version that this process did not generate is first copied to
    `tilelab-backups/` beside it. `overwrite=True` skips both the check and the copy.
    """
    path = validate_path(path)
    try:
        _validate_options(format, bits)
        array = as_cells(cells)
        check_plain_map_size(array.shape[1], array.shape[0])
        data = _encode_cells(array, format, bits)
    except TileLabError as error:
        raise TileLabError(f"{path} was not saved. {error}") from None
    PROCESS_VERSIONS.write_version(path, data, overwrite)


def _encode_cells(cells: Cells, format: str, bits: int) -> bytes:
    match format:
        case "digits":
            _check_tile_range(cells, 9, "digits")
            return (cells + ZERO_CODE).astype(np.uint8).tobytes()
        case "chars":
            _check_tile_range(cells, 223, "chars")
            codes = np.pad(cells + SPACE_CODE, ((0, 0), (0, 1)), constant_values=NEWLINE_CODE)
            return codes.astype(np.uint8).tobytes().decode("latin-1").encode("utf-8")
        case "binary":
            if bits < 32:
                _check_tile_range(cells, 2**bits - 1, f"binary with {bits} bits")
            return cells.astype(BINARY_DTYPES[bits]).tobytes()
        case _:
            return encode_csv(cells)


def encode_csv(cells: TileArray) -> bytes:
    """Fill fixed-width fields one digit at a time for all cells, then delete the unused bytes."""
    field_width = max(len(str(cells.max())), len(str(cells.min())))
    fields = np.zeros((*cells.shape, field_width + 1), np.uint8)
    quotients = np.abs(cells)
    for exponent in range(field_width):
        has_digit = (quotients > 0) | (exponent == 0)
        quotients, digits = np.divmod(quotients, 10)
        fields[..., field_width - 1 - exponent] = (digits + ZERO_CODE) * has_digit
    fields[cells == EMPTY, 0] = ord("-")
    fields[:, :-1, -1] = ord(",")
    fields[:, -1, -1] = NEWLINE_CODE
    return fields.tobytes().translate(None, b"\0")


def _parse_digits(lines: list[str], size: Size | None) -> TileArray:
    rows: dict[int, TileArray] = {}
    for line_number, line in enumerate(lines, 1):
        digits = line.strip()
        invalid = re.search("[^0-9]", digits)
        if invalid:
            column = line.index(digits[0]) + invalid.start() + 1
            raise TileLabError(
                f"Line {line_number}, column {column} has {invalid[0]!r}, which is not a digit. "
                "Remove it, or choose another format."
            )
        if digits:
            rows[line_number] = np.frombuffer(digits.encode("ascii"), np.uint8) - ZERO_CODE
    if len(rows) == 1:
        (tiles,) = rows.values()
        return _reshape_cells(tiles, size, "A tile id above 9 has two digits, and shifts the rest.")
    return _stack_rows(rows, size)


def _parse_chars(lines: list[str], size: Size | None) -> TileArray:
    for line_number, line in enumerate(lines, 1):
        invalid = re.search("[^ -\xff]", line)
        if invalid:
            raise TileLabError(
                f"Line {line_number}, column {invalid.start() + 1} has {invalid[0]!r}, which is "
                "not a tile. Use the characters from 32 (a space) to 255."
            )
    if lines:
        lines = _restore_trimmed_lines(lines, size) if size else _check_untrimmed_lines(lines)
    rows = (np.frombuffer(line.encode("latin-1"), np.uint8) - SPACE_CODE for line in lines)
    return _stack_rows(dict(enumerate(rows, 1)), size)


def _restore_trimmed_lines(lines: list[str], size: Size) -> list[str]:
    """Tile 0 is a space, which editors trim. A line that still ends in one was not trimmed."""
    column_count, row_count = size
    while len(lines) > row_count and not lines[-1]:
        lines.pop()
    if not any(line.endswith(" ") for line in lines):
        lines += [""] * (row_count - len(lines))
    check_plain_map_size(column_count, len(lines))
    return [line if line.endswith(" ") else line.ljust(column_count) for line in lines]


def _check_untrimmed_lines(lines: list[str]) -> list[str]:
    """Return the lines without a blank last one, or raise if any may have been trimmed."""
    if len(lines) > 1 and not lines[-1]:
        lines.pop()
    if any(line.endswith(" ") for line in lines):  # then no blank line is a trimmed row
        while not lines[-1]:
            lines.pop()
    longest = max(map(len, lines))
    for line_number, line in enumerate(lines, 1):
        if len(line) < longest or not line:
            raise TileLabError(
                f"Line {line_number} has {len(line)} cells, but the longest has {longest}. "
                "Tile 0 is a space, and a text editor may have trimmed the spaces at the ends of "
                "lines. Give size=(columns, rows) to restore them."
            )
    return lines


def _parse_binary(data: bytes, size: Size | None, bits: int) -> TileArray:
    remedy = "Check size and bits."
    for other_bits in BINARY_DTYPES:
        if size and len(data) * 8 == size[0] * size[1] * other_bits:
            remedy = f"The size would fit integers of {other_bits} bits: try bits={other_bits}."
    if len(data) % (bits // 8):
        raise TileLabError(
            f"{len(data):,} bytes do not divide into integers of {bits} bits. {remedy}"
        )
    return _reshape_cells(np.frombuffer(data, BINARY_DTYPES[bits]), size, remedy)


def _parse_csv(lines: list[str], size: Size | None) -> TileArray:
    for line_number, line in enumerate(lines, 1):
        if len(line) > MAX_CSV_LINE_LENGTH:  # before splitting it takes many times its memory
            raise create_limit_error(f"Line {line_number}")
    first_row_index = _find_first_row(lines)
    sample = "".join(line for line in lines[first_row_index:][:100] if not line.startswith("#"))
    delimiter = next((character for character in ";,\t|" if character in sample), " ")
    column_count = len(_split_fields(lines[first_row_index], delimiter)) if lines else 0

    rows: dict[int, TileArray] = {}
    cell_count = 0
    for index, raw_line in enumerate(lines):
        line = _strip_empty_fields(raw_line, delimiter)
        if not line or line.startswith("# "):  # np.savetxt marks its header and footer so
            continue
        if index < first_row_index and _is_title(line, delimiter, column_count):
            continue
        field_count = line.count(delimiter) + 1
        cell_count += field_count
        if field_count > MAX_SIDE or cell_count > MAX_CELLS:
            raise create_limit_error(f"Line {index + 1}")
        rows[index + 1] = _parse_csv_row(line, delimiter, index + 1)
    return _stack_rows(rows, size)


def _find_first_row(lines: list[str]) -> int:
    """Return the index of the first line that has digits and no letters, or else 0."""
    for index, line in enumerate(lines[:MAX_TITLE_LINES]):
        if re.search("[0-9]", line) and not LETTER_PATTERN.search(line) and line[0] != "#":
            return index
    return 0


def _is_title(line: str, delimiter: str, column_count: int) -> bool:
    """Tell a title or a row of headings from a row of the map that has a typing error."""
    fields = _split_fields(line, delimiter)
    number_count = sum(_parse_integer(field) is not None for field in fields)
    if number_count == 0:
        has_repeated_word = len(fields) == column_count and len(set(fields)) < len(fields)
        return not has_repeated_word
    return len(fields) != column_count and 2 * number_count <= len(fields) + 1


def _strip_empty_fields(line: str, delimiter: str) -> str:
    """A spreadsheet pads a row, or fills a blank one, with empty fields: quoted or not."""
    if delimiter == " ":
        return " ".join(line.split())
    line = line.replace(f'{delimiter}""', delimiter).removeprefix('""')
    return line.rstrip(delimiter + " \t\xa0")


def _split_fields(line: str, delimiter: str) -> list[str]:
    line = _strip_empty_fields(line, delimiter)
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return [line]


def _parse_csv_row(line: str, delimiter: str, line_number: int) -> TileArray:
    try:
        row = np.loadtxt([line], np.int32, None, delimiter, ndmin=1, quotechar='"')
        if row.min() >= EMPTY:
            return row
    except ValueError:
        pass
    return _parse_csv_row_leniently(line, delimiter, line_number)


def _parse_csv_row_leniently(line: str, delimiter: str, line_number: int) -> TileArray:
    """The slow path: it accepts other spellings of integers, and names an invalid field."""
    tiles = []
    for column, field in enumerate(_split_fields(line, delimiter), 1):
        tile = _parse_integer(field)
        if tile is None or not EMPTY <= tile <= MAX_TILE:
            found = repr(field[:30]) if field else "nothing"
            problem = f"Line {line_number}, column {column} has {found}, which is not a tile id."
            if tile is not None and (-(2**31) <= tile < -(2**27) or 2**31 <= tile < 2**32):
                raise TileLabError(
                    f"{problem} It includes Tiled's flip bits, which a plain grid cannot hold. "
                    "Open the .tmx or .tmj file with tilelab.load."
                )
            raise TileLabError(
                f"{problem} Use integers from 0, or -1 for an empty cell, with no row labels or "
                "thousands separators."
            )
        tiles.append(tile)
    return np.array(tiles, np.int32)


def _parse_integer(field: str) -> int | None:
    """Parse 3, 3.0 or 3.000000e+00. Return None for anything that is not exactly an integer."""
    text = field.strip().replace("−", "-")
    integer = INTEGER_PATTERN.fullmatch(text)
    if integer:
        return int(integer[1] or integer[2])
    scientific = SCIENTIFIC_PATTERN.fullmatch(text)
    if scientific:
        decimals, exponent = scientific[1] or "", int(scientific[2])
        is_rounded = len(decimals) < exponent  # 1.02e+03 may have been 1024
        if not is_rounded and float(text).is_integer():
            return int(float(text))
    return None


def _decode_lines(data: bytes) -> list[str]:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line_number = data.count(b"\n", 0, error.start) + 1
        raise TileLabError(
            f"Line {line_number} is not UTF-8 text. Save the file as UTF-8."
        ) from None
    lines = split_lines(text)
    return lines if lines[-1] else lines[:-1]


def _stack_rows(rows: dict[int, TileArray], size: Size | None) -> TileArray:
    """Join rows, which are keyed by their line number in the file."""
    if not rows:
        raise TileLabError("The file holds no cells. Put the map's tile ids in it.")
    first_line_number = next(iter(rows))
    column_count = size[0] if size else len(rows[first_line_number])
    check_plain_map_size(column_count, len(rows))
    for line_number, row in rows.items():
        if len(row) != column_count:
            reference = f"the size {size} needs" if size else f"line {first_line_number} has"
            raise TileLabError(
                f"Line {line_number} has {len(row)} cells, but {reference} {column_count}. "
                f"Fix the line{', or size=(columns, rows)' if size else ''}."
            )
    if size and len(rows) != size[1]:
        raise TileLabError(
            f"The file has {len(rows)} rows, but the size {size} needs {size[1]}. "
            "Fix the file, or size=(columns, rows)."
        )
    return np.stack(list(rows.values()))


def _reshape_cells(tiles: TileArray, size: Size | None, remedy: str) -> TileArray:
    """Split a flat array into rows. Only the caller can know their length."""
    cell_count = len(tiles)
    if cell_count == 0:
        return _stack_rows({}, size)
    if cell_count > MAX_CELLS:
        raise create_limit_error(f"A file of {cell_count:,} cells")
    if size is None and cell_count > 1:
        divisors = [n for n in range(1, isqrt(cell_count) + 1) if cell_count % n == 0]
        shape_count = len({*divisors, *(cell_count // n for n in divisors)})
        raise TileLabError(
            f"The file does not say how wide the map is, and its {cell_count:,} cells fit "
            f"{shape_count} shapes. Give size=(columns, rows)."
        )
    column_count, row_count = size or (1, 1)
    if cell_count != column_count * row_count:
        raise TileLabError(
            f"The file has {cell_count:,} cells, but the size {size} needs "
            f"{column_count * row_count:,}. {remedy}"
        )
    return tiles.reshape(row_count, column_count)


def _validate_options(format: str, bits: int) -> None:
    if not isinstance(format, str) or format not in FORMATS:
        raise TileLabError(f"format must be one of {', '.join(FORMATS)}, got {format!r:.40}.")
    if not isinstance(bits, int | np.integer) or bits not in BINARY_DTYPES:
        raise TileLabError(f"bits must be 8, 16, 32 or 64, got {bits!r:.40}.")
    if bits != 32 and format != "binary":
        raise TileLabError(f'bits={bits} applies only to "binary", not to {format!r}. Remove it.')


def _check_tile_range(cells: Cells, highest_tile: int, format_name: str) -> None:
    if cells.min() < 0 or cells.max() > highest_tile:
        flat_index = int(np.argmax((cells < 0) | (cells > highest_tile)))
        y, x = divmod(flat_index, cells.shape[1])
        raise TileLabError(
            f"Cell ({x}, {y}) holds {cells[y, x]}, but {format_name} can only hold 0 to "
            f"{highest_tile}. Use csv."
        )
