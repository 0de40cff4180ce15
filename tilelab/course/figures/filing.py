"""Diagrams of bytes and of incorrectly decoded maps, for lessons 05 and 06."""

from collections.abc import Iterable
from functools import cache

from tilelab import Screen, Surface, TileMap, Tileset, asset, load_picture, render

from ...world.geometry import Cell, Point
from .arrays import TILE_SIZE
from .colours import DARK_COLOUR, HIGHLIGHT_COLOUR, LIGHT_COLOUR, MUTED_COLOUR, PANEL_COLOUR
from .diagram_primitives import draw_label, draw_marker, scale_pixels
from .plans import parse_grid

BYTE_WIDTH = 24  # pixels
VISIBLE_BYTE_COUNT = 16
WHITESPACE_LABELS = {10: "\\n", 13: "\\r", 32: "sp"}
# The bytes of a cell, with its separator, and the extra bytes at the end of a row.
FORMAT_LAYOUTS = {"digits": (1, 0), "chars": (1, 1), "binary": (4, 0), "csv": (2, 0)}
LEGEND = {".": 0, ":": 1, "*": 2, "#": 3, "=": 4, "f": 5, "~": 6}
SECRET_MAPS = {
    "first": "~~~~~~~~~~~ ~~:::~:::~~ ~:fff:fff:~ ~:fffffff:~ ~~:fffff:~~ ~~~:fff:~~~ ~~~~:f:~~~~ "
    "~~~~~:~~~~~",
    "second": "f................ .#.#.###.#.#..#.. .#.#.#...#.#..#.. .###.##...#...#.. "
    ".#.#.#....#...... .#.#.###..#...#.f :::::::::::::::::",
    "third": "~~~~~~~ ~~###~~ ~#####~ ~~*f*~~ ~~***~~ ~**=**~ ~**=**~ .*****.",
}


@cache
def _load_terrain_tileset() -> Tileset:
    return Tileset(load_picture(asset("terrain.png")), TILE_SIZE)


def draw_rows(screen: Surface, rows: Iterable[Iterable[int]]) -> None:
    """Draw `rows`, whose lengths may differ. An invalid tile id is drawn as a question mark."""
    for y, row in enumerate(rows):
        for x, tile in enumerate(row):
            left, top = x * TILE_SIZE, y * TILE_SIZE
            if left >= screen.width or top >= screen.height:
                break
            if tile in range(16):
                screen.tile(_load_terrain_tileset(), tile, (left, top))
            else:
                screen.fill((left, top, TILE_SIZE, TILE_SIZE), PANEL_COLOUR)
                screen.text("?", (left + 8, top + 8), HIGHLIGHT_COLOUR, None, centred=True)


def byte_screen(label: str) -> Screen:
    return Screen(BYTE_WIDTH * VISIBLE_BYTE_COUNT + 2, 50, 2, background=DARK_COLOUR, label=label)


def draw_bytes(screen: Surface, data: bytes, selected: range = range(0)) -> None:
    """Draw the bytes around `selected`, each with its offset above and its character below."""
    centred_offset = selected.start - (VISIBLE_BYTE_COUNT - len(selected)) // 2
    first_offset = max(min(centred_offset, len(data) - VISIBLE_BYTE_COUNT), 0)
    for index, byte in enumerate(data[first_offset : first_offset + VISIBLE_BYTE_COUNT]):
        offset = first_offset + index
        is_selected = offset in selected
        x = index * BYTE_WIDTH + 2
        centre_x = x + BYTE_WIDTH // 2 - 1
        screen.fill((x, 16, BYTE_WIDTH - 2, 16), HIGHLIGHT_COLOUR if is_selected else PANEL_COLOUR)
        draw_label(screen, byte, (centre_x, 24), DARK_COLOUR if is_selected else LIGHT_COLOUR)
        if (offset - selected.start) % 4 == 0:
            offset_colour = HIGHLIGHT_COLOUR if is_selected else MUTED_COLOUR
            draw_label(screen, offset, (centre_x, 8), offset_colour)
        if 32 < byte < 127:
            draw_label(screen, chr(byte), (centre_x, 41), LIGHT_COLOUR)
        else:
            draw_label(screen, WHITESPACE_LABELS.get(byte, "·"), (centre_x, 41), MUTED_COLOUR)
        if is_selected:
            screen.fill((x, 33, BYTE_WIDTH - 2, 1), HIGHLIGHT_COLOUR)


def show_bytes(data: bytes, label: str, selected: range = range(0)) -> Screen:
    screen = byte_screen(label)
    draw_bytes(screen, data, selected)
    return screen.present()


def bytes_of_cell(format: str, cell: Cell, columns: int) -> range:
    """Return the byte offsets of `cell` in a file whose tile ids are all below 10."""
    x, y = cell
    cell_length, newline_length = FORMAT_LAYOUTS[format]
    start = y * (columns * cell_length + newline_length) + x * cell_length
    return range(start, start + (4 if format == "binary" else 1))


def pack_rows(rows: list[list[int]]) -> bytes:
    """Return the column count and the row count, 16 bits each, and then a byte for each cell."""
    header = b"".join(count.to_bytes(2, "little") for count in (len(rows[0]), len(rows)))
    return header + bytes(tile for row in rows for tile in row)


def secret_files() -> dict[str, bytes]:
    return {name: pack_rows(parse_grid(text, LEGEND)) for name, text in SECRET_MAPS.items()}


def dot(screen: Surface, cell: Cell) -> None:
    """Draw a marker at the centre of `cell`."""
    centre = (cell[0] * TILE_SIZE + 8, cell[1] * TILE_SIZE + 8)
    draw_marker(screen, centre, 6, HIGHLIGHT_COLOUR)


def draw_road(screen: Surface, road: Iterable[Cell], dots: Iterable[Cell]) -> None:
    """Draw grass, with a path tile on each cell of `road` and a marker on each of `dots`."""
    draw_rows(screen, [[0] * (screen.width // TILE_SIZE)] * (screen.height // TILE_SIZE))
    for x, y in road:
        screen.tile(_load_terrain_tileset(), 4, (x * TILE_SIZE, y * TILE_SIZE))
    for cell in dots:
        dot(screen, cell)


def draw_enlarged(screen: Surface, world: TileMap, destination: Point, zoom: int) -> None:
    screen.blit(scale_pixels(render(world), zoom), destination)


def draw_pointer(screen: Surface, point: Point) -> None:
    draw_marker(screen, point, 7, "white")
