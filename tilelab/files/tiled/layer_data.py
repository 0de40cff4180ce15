"""The cells of tile layers. A gid is 0 for an empty cell or else tile id + 1, with 4 flip bits."""

import base64
import zlib
from array import array
from collections.abc import Callable
from compression import zstd
from contextlib import suppress
from functools import partial
from typing import NamedTuple, cast
from xml.etree.ElementTree import Element, SubElement

import numpy as np
from numpy.typing import NDArray

from ...world.errors import TileLabError
from ...world.geometry import Cell, Rect, Size
from ...world.layers import TileLayer
from ...world.limits import MAX_CELLS
from ..grid_formats import encode_csv
from .attributes import add_error_context, get_or_create_child, read_bool, read_int, set_attributes
from .groups import iter_all_layers
from .json_codec import GidList
from .orientation import read_orientation

type Gids = NDArray[np.uint32]

FLIP_SHIFT = 28
GID_MASK = 2**FLIP_SHIFT - 1
MAX_TOTAL_CELLS = 2**28  # in all layers together: sixteen of 4096 × 4096
CHUNK_SIDE = 16  # an infinite map grows by this many cells at a time
CSV_BLOCK_LENGTH = 2**16
GZIP_WBITS, ZLIB_OR_GZIP_WBITS = 31, 47
COMPRESSORS: dict[str, Callable[[bytes], bytes]] = {
    "": bytes,
    "zlib": zlib.compress,
    "gzip": partial(zlib.compress, wbits=GZIP_WBITS),
    "zstd": zstd.compress,
}


class Chunk(NamedTuple):
    """A rectangle of a layer. A layer of a finite map is one chunk."""

    origin: Cell  # in Tiled's coordinates
    gids: Gids  # [row, column]


def read_chunks(root: Element) -> tuple[Rect, dict[Element, list[Chunk]]]:
    """Return the map's bounds in cells, and the chunks of each tile layer.

    Nothing is decoded until the declared sizes are known to be within the limits.
    """
    is_infinite = read_bool(root, "infinite")
    map_size = _read_size(root)
    if not is_infinite and not 0 < map_size[0] * map_size[1] <= MAX_CELLS:
        read_orientation(root, map_size, {})  # raises the grid's own error for this size
    layers = [element for element in iter_all_layers(root) if element.tag == "layer"]
    declared = {layer: _list_chunk_bounds(layer, map_size) for layer in layers}
    check_cell_count(
        sum(width * height for bounds in declared.values() for _, (_, _, width, height) in bounds)
    )

    chunks: dict[Element, list[Chunk]] = {}
    for layer, bounds in declared.items():
        data = get_or_create_child(layer, "data")
        with add_error_context(layer):
            chunks[layer] = [
                Chunk((x, y), _decode_chunk(element, data, (width, height)))
                for element, (x, y, width, height) in bounds
            ]
    if is_infinite:
        return _compute_used_bounds([chunk for layer in layers for chunk in chunks[layer]]), chunks
    return (0, 0, *map_size), chunks


def check_cell_count(cell_count: int) -> None:
    if cell_count > MAX_TOTAL_CELLS:
        raise TileLabError(
            f"Its layers have {cell_count:,} cells, which exceeds the limit of "
            f"{MAX_TOTAL_CELLS:,}. Split the map."
        )


def assemble_layer(chunks: list[Chunk], bounds: Rect) -> TileLayer:
    """Copy chunks into one layer that covers `bounds`, and split gids into tile ids and flips."""
    left, top, width, height = bounds
    gids = np.zeros((height, width), np.uint32)
    for chunk in chunks:
        x, y = chunk.origin[0] - left, chunk.origin[1] - top
        clipped = chunk.gids[max(-y, 0) : max(height - y, 0), max(-x, 0) : max(width - x, 0)]
        is_clipped = clipped.size < chunk.gids.size
        if is_clipped and np.count_nonzero(clipped) < np.count_nonzero(chunk.gids):
            raise TileLabError(
                f"It has tiles outside the map of {width} × {height} cells. Resize the map."
            )
        x, y = max(x, 0), max(y, 0)
        gids[y : y + clipped.shape[0], x : x + clipped.shape[1]] = clipped

    flips = None
    if gids.max() > GID_MASK:
        flips = np.empty(gids.shape, np.uint8)
        np.right_shift(gids, FLIP_SHIFT, out=flips, casting="unsafe")
        gids &= GID_MASK
    cells = gids.view(np.int32)
    cells -= 1
    layer = TileLayer(cells)
    if flips is not None:
        layer.flips = flips
    return layer


def write_cells(element: Element, layer: TileLayer, origin: Cell | None, is_json: bool) -> None:
    """Store a layer in the element's encoding: in chunks from `origin`, or whole if it is None."""
    gids = (layer.cells + 1).astype("<u4") | layer.flips.astype("<u4") << FLIP_SHIFT
    gids[layer.cells < 0] = 0
    height, width = gids.shape
    data = get_or_create_child(element, "data")
    data.text, data[:] = None, []
    element.attrib |= {axis: "0" for axis in "xy" if axis in element.attrib}
    if is_json and not data.get("encoding"):
        data.set("encoding", "csv")
    if origin is None or "width" not in element.attrib:
        set_attributes(element, width=width, height=height)
    if origin is None:
        _encode_chunk(data, data, gids, is_json)
        return
    for y in range(0, height, CHUNK_SIDE):
        for x in range(0, width, CHUNK_SIDE):
            chunk_gids = gids[y : y + CHUNK_SIDE, x : x + CHUNK_SIDE]
            if chunk_gids.any():
                chunk = SubElement(data, "chunk")
                set_attributes(chunk, x=origin[0] + x, y=origin[1] + y)
                set_attributes(chunk, width=chunk_gids.shape[1], height=chunk_gids.shape[0])
                _encode_chunk(chunk, data, chunk_gids, is_json)


def _read_size(element: Element, width: int | None = None, height: int | None = None) -> Size:
    return read_int(element, "width", width, 0), read_int(element, "height", height, 0)


def _list_chunk_bounds(layer: Element, map_size: Size) -> list[tuple[Element, Rect]]:
    """Return the elements that hold a layer's gids, and the cells that each declares."""
    x, y = read_int(layer, "x", 0), read_int(layer, "y", 0)
    data = get_or_create_child(layer, "data")
    chunks = data.findall("chunk")
    is_empty = not len(data) and (not data.text or data.text.isspace())
    if not chunks and not is_empty:
        return [(data, (x, y, *_read_size(layer, *map_size)))]
    return [
        (chunk, (x + read_int(chunk, "x"), y + read_int(chunk, "y"), *_read_size(chunk)))
        for chunk in chunks
    ]


def _decode_chunk(element: Element, data: Element, size: Size) -> Gids:
    """Decode a <data> or <chunk> element, and empty it to free its text."""
    encoding, compression = data.get("encoding", ""), data.get("compression", "")
    if encoding not in ("", "csv", "base64") or compression not in COMPRESSORS:
        raise TileLabError(
            f"Its data is stored as {f'{encoding} {compression}'.strip()!r:.60}. "
            "Use CSV, or Base64 with zlib, gzip, zstd or no compression."
        )
    width, height = size
    cell_count = width * height
    try:
        if isinstance(element.text, GidList):
            gids = _decode_json_list(element.text)
        elif encoding == "base64":
            gids = _decode_base64(element.text or "", compression, cell_count)
        elif encoding == "csv":
            gids = _decode_csv(element)
        else:
            tiles = element.iterfind("tile")
            gids = np.array([int(tile.get("gid", 0)) for tile in tiles], np.uint32)
    except (ValueError, TypeError, OverflowError, zlib.error, zstd.ZstdError) as error:
        raise TileLabError(
            f"Its data is corrupt ({error!s:.80}). Save it again from Tiled."
        ) from None
    if len(gids) != cell_count:
        actual_count = "more" if len(gids) > cell_count else len(gids)
        raise TileLabError(
            f"Its data has {actual_count} cells, but {width} × {height} needs {cell_count}. "
            "Correct the width and height, or save it again from Tiled."
        )
    element.text, element[:] = None, []
    return gids.reshape(height, width)


def _decode_json_list(text: GidList) -> Gids:
    with suppress(TypeError, OverflowError):  # unlike NumPy, array accepts only integers
        return np.array(array("I", cast(list[int], text.values)), np.uint32)
    numbers = np.fromiter(text.values, np.float64, len(text.values))  # 1 may be written as 1.0
    gids: Gids = np.nan_to_num(numbers).clip(0, 2**32 - 1).astype(np.uint32)
    invalid_numbers = numbers[gids != numbers]
    if invalid_numbers.size:
        raise ValueError(f"{invalid_numbers[0]} is not a gid")
    return gids


def _decode_base64(text: str, compression: str, cell_count: int) -> Gids:
    data = base64.b64decode(text)
    if compression:
        is_zstd = compression == "zstd"
        decoder = zstd.ZstdDecompressor() if is_zstd else zlib.decompressobj(ZLIB_OR_GZIP_WBITS)
        data = decoder.decompress(data, 4 * cell_count + 4)  # the limit stops a decompression bomb
        if len(data) <= 4 * cell_count and not decoder.eof:
            raise ValueError("it is truncated")
    return np.frombuffer(data, "<u4")


def _decode_csv(element: Element) -> Gids:
    text_after_comments = "".join(comment.tail or "" for comment in element)
    text = ((element.text or "") + text_after_comments).strip().removesuffix(",")
    blocks = [np.zeros(0, np.uint32)]
    start = 0
    while start < len(text):  # in blocks, which bounds the memory for intermediate arrays
        end = text.find(",", start + CSV_BLOCK_LENGTH)
        if end == -1:
            end = len(text)
        blocks.append(_parse_gids(text[start:end]))
        start = end + 1
    return np.concatenate(blocks)


def _parse_gids(text: str) -> Gids:
    """Parse comma-separated gids. fromstring is fast, but reads a blank field as a number."""
    numbers = np.fromstring(text, np.int64, sep=",")
    is_digit = np.frombuffer(f" {text}".encode(), np.uint8) - ord("0") < 10
    digit_run_count = np.count_nonzero(is_digit[1:] > is_digit[:-1])
    if digit_run_count != len(numbers) or not digit_run_count:
        raise ValueError("a field has no number")
    if numbers.min() < 0 or numbers.max() >= 2**32:
        raise ValueError(f"{numbers[(numbers < 0) | (numbers >= 2**32)][0]} is not a gid")
    return numbers.astype(np.uint32)


def _compute_used_bounds(chunks: list[Chunk]) -> Rect:
    """Return what Tiled shows of an infinite map: the bounds of its tiles, in whole chunks."""
    xs, ys = [], []
    for (x, y), gids in chunks:
        columns, rows = np.flatnonzero(gids.any(axis=0)), np.flatnonzero(gids.any(axis=1))
        if len(rows):
            xs += [x + int(columns[0]), x + int(columns[-1])]
            ys += [y + int(rows[0]), y + int(rows[-1])]
    if not xs:
        return 0, 0, 1, 1
    left, top = (min(values) // CHUNK_SIDE * CHUNK_SIDE for values in (xs, ys))
    right, bottom = ((max(values) // CHUNK_SIDE + 1) * CHUNK_SIDE for values in (xs, ys))
    return left, top, right - left, bottom - top


def _encode_chunk(element: Element, data: Element, gids: Gids, is_json: bool) -> None:
    if data.get("encoding") == "base64":
        compress = COMPRESSORS[data.get("compression", "")]
        element.text = base64.b64encode(compress(gids.tobytes())).decode("ascii")
    elif is_json:
        element.text = GidList.from_values(gids.ravel().tolist())
    elif data.get("encoding"):
        rows = encode_csv(gids).decode("ascii").splitlines()
        element.text = "\n" + ",\n".join(rows) + "\n"
    else:
        element.extend([Element("tile", {"gid": str(gid)} if gid else {}) for gid in gids.flat])
