"""The exercises of lesson 17: maps from Tiled."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from itertools import product
from random import Random
from textwrap import fill

from tilelab import Surface, TileMap, asset, load, render

from ...checking.exercise import Exercise, Function
from ...world.geometry import Cell, Rect
from ...world.picture import Pixels
from ..figures.colours import DARK_COLOUR, HIGHLIGHT_COLOUR, LIGHT_COLOUR, PANEL_COLOUR
from ..figures.gids import draw_gid_ranges
from ..figures.sheets import load_sheet, load_tileset
from ..figures.walls import draw_wall

X_FLAG, Y_FLAG, DIAGONAL_FLAG, HEXAGON_FLAG = 2**31, 2**30, 2**29, 2**28
TERRAIN = load_tileset("terrain.png")
SIGNPOST = TERRAIN.picture.part(TERRAIN.source(21))
VILLAGE = load(asset("village.tmx"))
# With a sign as the first object, returning too soon differs from looking in the wrong cell.
VILLAGE.remove_object(VILLAGE.find_object("start"))
TALL_TILE = load_sheet("square_props.png").part((112, 0, 16, 32))
VILLAGE.add_object((10, 10), "notice", "sign", text="Please keep off the flowers.")
VILLAGE.add_object((20, 5), "diary", "item", text="Private!")
_rng = Random(17)


def get_spaced_source(tile: int, columns: int, margin: int, spacing: int) -> Rect:
    row, column = divmod(tile, columns)
    return margin + column * (16 + spacing), margin + row * (16 + spacing), 16, 16


def draw_source(source: Rect, tile: int, columns: int, margin: int, spacing: int) -> Surface:
    sources = [get_spaced_source(n, columns, margin, spacing) for n in range(32)]
    width, height = (max(rect[axis] for rect in sources) + 16 + margin for axis in (0, 1))
    picture = Surface(width, height, "magenta")
    for n, (x, y, _, _) in enumerate(sources):
        picture.tile(TERRAIN, n, (x, y))
    picture.outline(source, "black")
    return picture


def create_locator(
    search: Callable[[list[int], int], int] = bisect_right, tile_offset: int = 0
) -> Function:
    def locate_gid(gid: int, first_ids: list[int]) -> tuple[int, int]:
        tileset_index = max(search(first_ids, gid) - 1, 0)
        return tileset_index, gid - first_ids[tileset_index] + tile_offset

    return locate_gid


def create_unpacker(
    flags: tuple[int, ...] = (X_FLAG, Y_FLAG, DIAGONAL_FLAG),
    gid_limit: int = HEXAGON_FLAG,
    flag_type: type = bool,
) -> Function:
    def unpack_gid(stored: int) -> tuple[int, ...]:
        return stored % gid_limit, *(flag_type(stored & flag) for flag in flags)

    return unpack_gid


def flip_pixels(pixels: Pixels, flip_x: bool, flip_y: bool, diagonal: bool) -> Pixels:
    pixels = pixels.swapaxes(0, 1) if diagonal else pixels
    return pixels[:: -1 if flip_y else 1, :: -1 if flip_x else 1]


def draw_unpacked(unpacked: tuple[int, bool, bool, bool], stored: int) -> Surface:
    """Draw the village's tile for an unpacked cell, above the four values."""
    gid, flip_x, flip_y, diagonal = unpacked
    picture = Surface(128, 86, DARK_COLOUR)
    picture.fill((0, 0, 128, 40), PANEL_COLOUR)
    if 1 <= gid <= sum(map(len, VILLAGE.tilesets.values())):
        tileset, tile = VILLAGE.find(gid - 1)
        sheet, source = tileset._get_tile_region(tile)
        pixels = flip_pixels(sheet.part(source), flip_x, flip_y, diagonal)
        picture.blit(pixels, (64 - pixels.shape[1] // 2, 20 - len(pixels) // 2))
    else:
        picture.text(
            "no such tile" if gid else "empty", (64, 20), HIGHLIGHT_COLOUR, None, centred=True
        )
    for row, name in enumerate(("gid", "flip_x", "flip_y", "diagonal")):
        picture.text(f"{name:9}{unpacked[row]}", (4, 43 + 10 * row), LIGHT_COLOUR, None)
    return picture


def flip_diagonal_last(pixels: Pixels, flip_x: bool, flip_y: bool, diagonal: bool) -> Pixels:
    return flip_pixels(flip_pixels(pixels, flip_x, flip_y, False), False, False, diagonal)


def limit_to_one_cell(flip: Function) -> Function:
    """Return a version of `flip` that, like the lesson's loop, moves only 16 × 16 pixels."""

    def flip_one_cell(pixels: Pixels, flip_x: bool, flip_y: bool, diagonal: bool) -> Pixels:
        result = pixels.copy()
        result[:16, :16] = flip(pixels[:16, :16], flip_x, flip_y, diagonal)
        return result

    return flip_one_cell


def apply_one_flip(pixels: Pixels, flip_x: bool, flip_y: bool, diagonal: bool) -> Pixels:
    return flip_pixels(
        pixels, flip_x and not diagonal, flip_y and not (flip_x or diagonal), diagonal
    )


def create_sign_reader(
    is_adjacent: Callable[[int, int], bool], signs_only: bool = True, first_only: bool = False
) -> Function:
    def get_sign_text(world: TileMap, cell: Cell) -> str:
        for map_object in world.objects[: 1 if first_only else None]:
            dx, dy = abs(map_object.cell[0] - cell[0]), abs(map_object.cell[1] - cell[1])
            if is_adjacent(dx, dy) and (map_object.type == "sign" or not signs_only):
                return str(map_object.properties["text"])
        return ""

    return get_sign_text


def draw_sign_text(text: str, world: TileMap, cell: Cell) -> Surface:
    """Draw the walker among outlined objects, above the text that was returned."""
    picture = Surface(176, 120, DARK_COLOUR)
    left, top = 80 - 16 * cell[0], 32 - 16 * cell[1]
    picture.blit(render(world), (left, top))
    for map_object in world.objects:
        x, y = left + 16 * map_object.cell[0], top + 16 * map_object.cell[1]
        picture.outline((x, y, 16, 16))
        picture.text(map_object.type, (x + 17, y + 3))
    picture.blit(load_sheet("hero.png"), (80, 32), (0, 0, 16, 16))
    picture.fill((0, 80, 176, 40), DARK_COLOUR)
    picture.text(fill(repr(text), 28), (4, 84), LIGHT_COLOUR, None)
    return picture


def create_cell_finder(is_covered: Callable[[int, int, int], bool]) -> Function:
    """`is_covered(cell_start, wall_start, wall_length)` tests one axis, in pixels."""

    def find_covered_cells(rect: Rect, columns: int, rows: int) -> set[Cell]:
        left, top, width, height = rect
        xs = [x for x in range(columns) if is_covered(16 * x, left, width)]
        ys = [y for y in range(rows) if is_covered(16 * y, top, height)]
        return set(product(xs, ys))

    return find_covered_cells


def find_unclipped_cells(rect: Rect, columns: int, rows: int) -> set[Cell]:
    left, top, width, height = rect
    cells = find_covered_cells((left + 160, top + 160, width, height), 40, 40)
    return {(x - 10, y - 10) for x, y in cells}


def run_as_set(function: Function, *case: object) -> object:
    """Accept a list of cells too."""
    cells = function(*case)
    is_cell_list = isinstance(cells, list) and all(isinstance(cell, tuple) for cell in cells)
    return set(cells) if is_cell_list else cells


def draw_covered_cells(cells: set[Cell], rect: Rect, columns: int, rows: int) -> Surface:
    """Draw the map within a border of one cell, in which cells that are off the map show."""
    picture = Surface(16 * (columns + 2), 16 * (rows + 2), DARK_COLOUR)
    for x, y in cells:
        picture.fill((16 * x + 18, 16 * y + 18, 12, 12), HIGHLIGHT_COLOUR)
    map_picture = Surface(16 * columns, 16 * rows)
    draw_wall(map_picture, rect, cells)
    picture.blit(map_picture.present().pixels(), (16, 16))
    return picture


get_sign_text = create_sign_reader(lambda dx, dy: dx + dy == 1)
find_covered_cells = create_cell_finder(lambda cell, start, length: 0 <= cell + 8 - start < length)

EXERCISES = {
    "17.1": Exercise(
        get_spaced_source,
        cases=[(21, 8, 1, 2), (0, 8, 1, 2), (7, 8, 1, 2), (8, 8, 0, 1), (13, 5, 3, 0)]
        + [tuple(_rng.randrange(*r) for r in ((12, 32), (4, 10), (1, 4), (4, 6))) for _ in "ab"],
        picture=draw_source,
        hints=[
            "Find the column and the row as before. How far is it now from the left edge of one "
            "tile to the left edge of the next?",
            "Start at `margin`, and go `16 + spacing` further for each column. Rows work alike.",
        ],
        mistakes={
            "The margin is missing. Even tile 0 starts `margin` pixels in, on both axes.": (
                lambda tile, columns, margin, spacing: get_spaced_source(tile, columns, 0, spacing)
            ),
            "The spacing is missing. From one tile to the next is `16 + spacing`.": (
                lambda tile, columns, margin, spacing: get_spaced_source(tile, columns, margin, 0)
            ),
            "The spacing is added once. There is a gap for every column and row you pass.": (
                lambda tile, columns, margin, spacing: get_spaced_source(
                    tile, columns, margin + spacing, 0
                )
            ),
            "Margin and spacing are swapped. The margin is the one that comes only once.": (
                lambda tile, columns, margin, spacing: get_spaced_source(
                    tile, columns, spacing, margin
                )
            ),
        },
    ),
    "17.2": Exercise(
        create_locator(),
        cases=[(gid, [1, 33]) for gid in (35, 1, 32, 33)]
        + [(7, [1]), (65, [1, 65, 115]), (114, [1, 65, 115]), (120, [1, 65, 115])]
        + [(_rng.randrange(1, 99), [1, *sorted(_rng.sample(range(2, 90), 4))]) for _ in "ab"],
        picture=draw_gid_ranges,
        hints=[
            "Go through `enumerate(first_ids)`, and remember each tileset whose first id is at "
            "most `gid`. The one you remember last is the answer.",
            "A tileset's first id is its tile 0, so the local id is `gid` minus that id.",
        ],
        mistakes={
            "That always picks tileset 0, whose first id is below every gid. Take the last.": (
                create_locator(lambda first_ids, gid: 1)
            ),
            "A gid that equals a first id is that tileset's tile 0. Compare with `<=`.": (
                create_locator(bisect_left)
            ),
            "Off by one: within a tileset, tiles count from 0.": create_locator(tile_offset=1),
            "That suits two tilesets only. A map may have one, or five.": (
                create_locator(lambda first_ids, gid: 1 + (gid >= first_ids[1]))
            ),
        },
    ),
    "17.3": Exercise(
        create_unpacker(),
        cases=[
            (n,)
            for n in (
                8 + DIAGONAL_FLAG,
                40 + X_FLAG,
                5,
                0,
                22 + Y_FLAG,
                3 + HEXAGON_FLAG,
                HEXAGON_FLAG - 1,
            )
        ]
        + [(flags * HEXAGON_FLAG + 22,) for flags in (6, 10, 12)]
        + [(flags * HEXAGON_FLAG + _rng.randrange(1, 5000),) for flags in (14, 15)],
        picture=draw_unpacked,
        hints=[
            "`stored & 2**31` is either 0 or a huge number. `bool(...)` makes it False or True.",
            "The flags for x, y and the diagonal are `2**31`, `2**30` and `2**29`. The gid is "
            "`stored & (2**28 - 1)`.",
        ],
        mistakes={
            "The flags are still in the gid. Keep only its lowest 28 bits.": create_unpacker(
                gid_limit=2**32
            ),
            "The fourth flag is still in the gid. It means nothing here, but it has to go too.": (
                create_unpacker(gid_limit=DIAGONAL_FLAG)
            ),
            "`&` gives the bit's value, not True. Pass it through `bool`.": create_unpacker(
                flag_type=int
            ),
            "The flags are in the wrong order. x is the highest bit, and then comes y.": (
                create_unpacker((DIAGONAL_FLAG, Y_FLAG, X_FLAG))
            ),
            "No flag is ever on. `stored & 2**29` is 0 or `2**29`, and never equals 1 or True.": (
                create_unpacker((0, 0, 0))
            ),
            "`>=` is also true when a higher flag is on. `&` looks at one bit alone.": (
                lambda stored: (
                    stored % HEXAGON_FLAG,
                    stored >= X_FLAG,
                    stored >= Y_FLAG,
                    stored >= DIAGONAL_FLAG,
                )
            ),
        },
    ),
    "17.4": Exercise(
        flip_pixels,
        cases=[(SIGNPOST, True, False, True)]
        + [(SIGNPOST, *flags) for flags in product((False, True), repeat=3)]
        + [(TALL_TILE, *flags) for flags in product((True, False), repeat=3)],
        hints=[
            "Mirror the signpost and it points left. What does the diagonal flip make of left?",
            "The order matters. Tiled does the diagonal flip first.",
            "`pixels[::-1, :]` reverses the rows, which flips y. Use one `if` for each flag.",
        ],
        mistakes={
            "The diagonal flip still comes too late. It changes what x and y mean.": (
                flip_diagonal_last
            ),
            "The bug is still there. Which should come first, the diagonal flip or the others?": (
                limit_to_one_cell(flip_diagonal_last)
            ),
            "The order is right, but only for 16 × 16 pixels. Slices work on any shape.": (
                limit_to_one_cell(flip_pixels)
            ),
            "Only one flip is made. Several flags may be on: use `if` for each, not `elif`.": (
                apply_one_flip
            ),
            "x and y are swapped. Rows come first, so `[:, ::-1]` is the flip in x.": (
                lambda pixels, x, y, diagonal: flip_pixels(pixels, y, x, diagonal)
            ),
        },
    ),
    "17.5": Exercise(
        get_sign_text,
        cases=[
            (VILLAGE, cell)
            for cell in [(3, 14), (18, 23), (30, 12), (11, 10), (4, 14), (33, 5), (20, 6), (2, 2)]
        ],
        picture=draw_sign_text,
        hints=[
            "Loop over `world.objects`. Two conditions must hold for the right one.",
            "`world.grid.neighbours(cell)` lists the cells that are one step away.",
            'Return `""` after the loop, when every object has been tested.',
        ],
        mistakes={
            "That finds a sign in the walker's own cell. Look in the cells next to it.": (
                create_sign_reader(lambda dx, dy: dx + dy == 0)
            ),
            "A cell that touches only at a corner is two steps away.": (
                create_sign_reader(lambda dx, dy: max(dx, dy) == 1)
            ),
            "One step means 1 along one axis and 0 along the other. Check both distances.": (
                create_sign_reader(lambda dx, dy: 1 in (dx, dy))
            ),
            'Only the first object is tested. Put `return ""` after the loop, not in it.': (
                create_sign_reader(lambda dx, dy: dx + dy == 1, first_only=True)
            ),
            'Not every object is a sign. Test `map_object.type == "sign"` first.': (
                create_sign_reader(lambda dx, dy: dx + dy == 1, signs_only=False)
            ),
            'With no adjacent sign, the answer is the empty string: end with `return ""`.': (
                lambda world, cell: get_sign_text(world, cell) or None
            ),
        },
    ),
    "17.6": Exercise(
        find_covered_cells,
        cases=[
            ((10, 0, 32, 12), 5, 3),
            ((20, 5, 22, 40), 6, 4),
            ((8, 24, 32, 16), 6, 4),
            ((9, 9, 32, 32), 6, 4),
            ((26, 0, 12, 64), 6, 4),
            ((-30, -20, 60, 50), 6, 4),
            ((50, 20, 100, 100), 6, 4),
            ((0, 0, 48, 96), 3, 6),
        ],
        run=run_as_set,
        picture=draw_covered_cells,
        hints=[
            "Loop over every cell of the map. The centre of cell (x, y) is 8 pixels right of its "
            "top left corner, and 8 pixels below it.",
            "Along x, the centre must be at least `left`, and less than `left + width`. The same "
            "goes for y. Start with `set()`, and `add` each cell that passes both tests.",
        ],
        mistakes={
            "That tests each cell's top left corner. Its centre is 8 pixels further in x and y.": (
                create_cell_finder(lambda cell, start, length: 0 <= cell - start < length)
            ),
            "That finds every cell that the rectangle touches. Test only the centre.": (
                create_cell_finder(lambda cell, start, length: -16 < cell - start < length)
            ),
            "A centre on the right or bottom edge is outside. Compare with `<` there.": (
                create_cell_finder(lambda cell, start, length: 0 <= cell + 8 - start <= length)
            ),
            "A centre on the left or top edge is inside. Compare with `<=` there.": (
                create_cell_finder(lambda cell, start, length: 0 < cell + 8 - start < length)
            ),
            "`width` and `height` are lengths. The right edge is at `left + width`.": (
                create_cell_finder(lambda cell, start, length: start <= cell + 8 < length)
            ),
            "Some of those cells are off the map. Keep within `columns` and `rows`.": (
                find_unclipped_cells
            ),
        },
    ),
}
