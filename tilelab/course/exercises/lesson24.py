"""An endless world."""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import product

import numpy as np

from tilelab import Surface

from ...checking.exercise import Exercise, Function
from ...world.geometry import Cell, Size
from ..figures.endless import TERRAIN_COLOURS, draw_split, draw_viewport
from ..figures.judges import judge_array, judge_cell_list
from ..figures.terrains import IntArray, colour_cells


def split_cell(cell: Cell) -> tuple[Cell, Cell]:
    x, y = cell
    return (x // 16, y // 16), (x % 16, y % 16)


def draw_on_atlas(draw: Function, *arguments: object) -> Surface:
    picture = Surface(240, 144)
    draw(picture, *arguments)
    return picture


def get_visible_chunks(camera: Sequence[int], view: Size, chunk_pixels: int = 256) -> set[Cell]:
    (x, y), (width, height) = camera, view
    columns = range(x // chunk_pixels, (x + width - 1) // chunk_pixels + 1)
    rows = range(y // chunk_pixels, (y + height - 1) // chunk_pixels + 1)
    return set(product(columns, rows))


def get_chunk(
    cache: dict[object, object],
    key: object,
    load_chunk: Function,
    capacity: int,
    refreshes_on_hit: bool = True,
    evicted_index: int = 0,
) -> object:
    chunk = cache[key] if key in cache else load_chunk(key)
    if refreshes_on_hit:
        cache.pop(key, None)
    cache[key] = chunk
    while len(cache) > capacity:
        del cache[list(cache)[evicted_index]]
    return chunk


def get_chunk_loading_always(
    cache: dict[object, object], key: object, load_chunk: Function, capacity: int
) -> object:
    chunk = load_chunk(key)
    return get_chunk(cache, key, lambda key: chunk, capacity)


def get_chunk_evicting_once(
    cache: dict[object, object], key: object, load_chunk: Function, capacity: int
) -> object:
    return get_chunk(cache, key, load_chunk, max(capacity, len(cache) - (key in cache)))


def run_requests(
    function: Function, requested_keys: str, capacity: int | list[int]
) -> dict[str, object]:
    """Request one-letter keys from one cache. A list gives each request its own `capacity`."""
    cache: dict[str, str] = {}
    loaded_keys = []

    def load_chunk(key: str) -> str:
        loaded_keys.append(key)
        return key.lower()

    capacities = capacity if isinstance(capacity, list) else [capacity] * len(requested_keys)
    chunks = [
        function(cache, key, load_chunk, limit)
        for key, limit in zip(requested_keys, capacities, strict=True)
    ]
    return {"left in cache": "".join(cache), "loaded": "".join(loaded_keys), "returned": chunks}


def apply_edits(
    terrain: IntArray,
    key: Cell,
    edits: Mapping[Cell, int],
    indices: range = range(17),
    is_transposed: bool = False,
) -> None:
    for (x, y), value in edits.items():
        column, row = x - 16 * key[0], y - 16 * key[1]
        if column in indices and row in indices:
            terrain[(column, row) if is_transposed else (row, column)] = value


def run_edits(function: Function, key: Cell, edits: dict[Cell, int]) -> IntArray:
    terrain = np.full((17, 17), 2, np.int32)
    original_edits = dict(edits)
    function(terrain, key, edits)
    if edits != original_edits:
        raise ValueError("edits was changed. Other chunks, and the saved game, still need it.")
    return terrain


def get_layer_positions(
    camera_x: int, factor: float, layer_width: int, view_width: int
) -> list[int]:
    shift = math.floor(camera_x * factor) % layer_width
    return list(range(-shift, view_width, layer_width))


def list_positions_unwrapped(
    camera_x: int, factor: float, layer_width: int, view_width: int
) -> list[int]:
    return list(range(-math.floor(camera_x * factor), view_width, layer_width))


_BORDER_EDITS = {
    (x, y): (x + 2 * y) % 2
    for x, y in [(16, 3), (5, 16), (16, 16), (0, 0), (-1, 4), (6, -1), (17, 8), (9, 17), (-9, 30)]
}

EXERCISES = {
    "24.1": Exercise(
        split_cell,
        cases=[(cell,) for cell in [(20, 3), (-1, -17), (0, 0), (-16, 15), (16, -32), (-17, 9)]],
        picture=lambda result, cell: draw_on_atlas(draw_split, *result),
        hints=[
            "It is lesson 11's split into whole tiles and a remainder, with chunks for tiles.",
            "`divmod(x, CHUNK_SIZE)` gives the chunk's column and the x inside it, for negative x "
            "too. Return the two chunk numbers as the first pair.",
        ],
        mistakes={
            "`int` rounds towards 0, so chunk 0 is twice as wide as the others. Use `//`.": (
                lambda cell: ([int(n / 16) for n in cell], split_cell(cell)[1])
            ),
            "`abs` mirrors the chunks left of 0. Python's `%` needs no help.": (
                lambda cell: (split_cell(cell)[0], [abs(n) % 16 for n in cell])
            ),
            "Each `divmod` is for one axis. Pair the two chunk numbers, then the two remainders.": (
                lambda cell: [divmod(n, 16) for n in cell]
            ),
        },
    ),
    "24.2": Exercise(
        lambda camera, view: get_visible_chunks(camera, view),
        cases=[
            (camera, (320, 180))
            for camera in [(20, 30), (-40, -60), (192, 76), (193, -179), (-256, -256), (-257, -1)]
        ]
        + [((-300, -500), (700, 600)), ((255, 255), (1, 1))],
        judge=lambda keys, camera, view: judge_cell_list(keys, get_visible_chunks(camera, view)),
        picture=lambda keys, camera, view: draw_on_atlas(draw_viewport, camera, view, keys),
        hints=[
            "The first column of chunks is `camera[0] // CHUNK_PIXELS`.",
            "The last pixel in view is `camera[0] + view[0] - 1`. Its chunk is the last column, so "
            "`range` must go one further.",
        ],
        mistakes={
            "A chunk that begins just outside the viewport is included. Subtract 1 pixel.": (
                lambda camera, view: get_visible_chunks(camera, (view[0] + 1, view[1] + 1))
            ),
            "Those are cells. The camera is in pixels, so divide by `CHUNK_PIXELS`, not by 16.": (
                partial(get_visible_chunks, chunk_pixels=16)
            ),
            "The last column or row is missing. `range` stops before its end.": (
                lambda camera, view: get_visible_chunks(camera, (view[0] - 256, view[1] - 256))
            ),
            "The number of chunks depends on the camera too. Find the chunk of the last pixel.": (
                lambda camera, view: get_visible_chunks([n // 256 * 256 for n in camera], view)
            ),
        },
    ),
    "24.3": Exercise(
        get_chunk,
        cases=[
            ("AB", 3),
            ("AAB", 3),
            ("ABCD", 3),
            ("ABCAD", 3),
            ("ABACABDA", 2),
            ("ABBA", 1),
            ("ABCDEF", [5, 5, 5, 5, 5, 2]),
        ],
        run=run_requests,
        hints=[
            "If the key is in the cache, take its chunk out with `cache.pop(key)`. Otherwise load "
            "it. Either way, store it again, which puts it at the end.",
            "`while len(cache) > capacity:` delete the first key, which is `next(iter(cache))`.",
        ],
        mistakes={
            "That evicts the chunk that was loaded first. Using one must move it to the end.": (
                partial(get_chunk, refreshes_on_hit=False)
            ),
            "That evicts the newest chunk, as `popitem` does. The oldest is the first key.": (
                partial(get_chunk, evicted_index=-1)
            ),
            "The cache holds one chunk too few. It may have `capacity` of them.": (
                lambda cache, key, load_chunk, capacity: get_chunk(
                    cache, key, load_chunk, capacity - 1
                )
            ),
            "A lowered capacity may need several evictions. Use `while`, not `if`.": (
                get_chunk_evicting_once
            ),
            "`load_chunk` is called even for a cached chunk. Test `key in cache` first.": (
                get_chunk_loading_always
            ),
        },
    ),
    "24.4": Exercise(
        apply_edits,
        cases=[((0, 0), {(3, 5): 0}), ((1, -1), {(20, -9): 1, (3, 5): 0})]
        + [(key, _BORDER_EDITS) for key in [(0, 0), (1, 0), (0, 1), (-1, 0), (0, -1), (-1, 1)]],
        run=run_edits,
        judge=lambda terrain, *case: judge_array(terrain, run_edits(apply_edits, *case), "terrain"),
        picture=lambda terrain, *_: colour_cells(terrain, TERRAIN_COLOURS, 6),
        hints=[
            "Loop over `edits.items()`. The column of a corner is `x - key[0] * CHUNK_SIZE`.",
            "Apply an edit only if its column and its row are both from 0 to 16, inclusive.",
        ],
        mistakes={
            "Column 16 and row 16 are missed, which leaves a seam. `split_cell` cannot see them.": (
                partial(apply_edits, indices=range(16))
            ),
            "A negative index wraps round, so another chunk's edit lands in this one.": (
                partial(apply_edits, indices=range(-17, 17))
            ),
            "An array is indexed `[row, column]`.": partial(apply_edits, is_transposed=True),
            "The edits are in world coordinates. Subtract the chunk's origin.": (
                lambda terrain, key, edits: apply_edits(terrain, (0, 0), edits)
            ),
        },
    ),
    "24.5": Exercise(
        get_layer_positions,
        cases=[
            (100, 0.5, 320, 320),
            (0, 0.5, 320, 320),
            (1000, 0.5, 320, 320),
            (-100, 0.5, 320, 320),
            (103, 0.25, 100, 320),
            (-7, 0.25, 320, 200),
            (500, 0, 160, 320),
            (90, 1.5, 640, 320),
        ],
        hints=[
            "The shift is `math.floor(camera_x * factor)`. The layer repeats, so only "
            "`shift % layer_width` matters, and the first copy is that far left of the screen.",
            "`range(first, view_width, layer_width)` gives the others too. Make it a list.",
        ],
        mistakes={
            "Every layer moves with the camera. Multiply by `factor`.": (
                lambda camera_x, factor, *widths: get_layer_positions(camera_x, 1, *widths)
            ),
            "The layer moves in the wrong direction. When the camera goes right, it slides left.": (
                lambda *case: get_layer_positions(-case[0], *case[1:])
            ),
            "`int` rounds towards 0, which is one pixel out left of 0. Use `math.floor`.": (
                lambda camera_x, factor, *widths: get_layer_positions(
                    int(camera_x * factor), 1, *widths
                )
            ),
            "Some copies are off the screen. Use `% layer_width`.": list_positions_unwrapped,
            "Two copies may be too many or too few. Go on until the view is covered.": (
                lambda *case: [get_layer_positions(*case)[0] + n * case[2] for n in (0, 1)]
            ),
        },
    ),
}
