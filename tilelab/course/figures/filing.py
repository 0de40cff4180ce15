"""Bytes, and maps that may have come out of a file wrong, for lessons 05 and 06."""

from collections.abc import Iterable
from functools import cache

from tilelab import Screen, Surface, TileMap, Tileset, asset, load_picture, render

from ...world.geometry import Cell, Point
from .arrays import TILE_SIZE
from .colours import DARK_COLOUR, HIGHLIGHT_COLOUR, LIGHT_COLOUR, MUTED_COLOUR, PANEL_COLOUR
from .diagram_primitives import draw_marker, scale_pixels
from .plans import parse_grid

BOX, BOXES = 24, 16  # the width of a byte, and how many show
NAMES = {10: "\\n", 13: "\\r", 32: "sp"}
LEGEND = {".": 0, ":": 1, "*": 2, "#": 3, "=": 4, "f": 5, "~": 6}
SECRETS = {
    "first": "~~~~~~~~~~~ ~~:::~:::~~ ~:fff:fff:~ ~:fffffff:~ ~~:fffff:~~ ~~~:fff:~~~ ~~~~:f:~~~~ "
    "~~~~~:~~~~~",
    "second": "f................ .#.#.###.#.#..#.. .#.#.#...#.#..#.. .###.##...#...#.. "
    ".#.#.#....#...... .#.#.###..#...#.f :::::::::::::::::",
    "third": "~~~~~~~ ~~###~~ ~#####~ ~~*f*~~ ~~***~~ ~**=**~ ~**=**~ .*****.",
}


@cache
def _tiles() -> Tileset:
    return Tileset(load_picture(asset("terrain.png")), TILE_SIZE)


def draw_rows(screen: Surface, rows: Iterable[Iterable[int]]) -> None:
    """Rows of any lengths. A tile that the sheet lacks shows as a question mark."""
    for y, row in enumerate(rows):
        for x, tile in enumerate(row):
            left, top = x * TILE_SIZE, y * TILE_SIZE
            if left >= screen.width or top >= screen.height:
                break
            if tile in range(16):
                screen.tile(_tiles(), tile, (left, top))
            else:
                screen.fill((left, top, TILE_SIZE, TILE_SIZE), PANEL_COLOUR)
                screen.text("?", (left + 8, top + 8), HIGHLIGHT_COLOUR, None, centred=True)


def byte_screen(label: str) -> Screen:
    return Screen(BOX * BOXES + 2, 50, 2, background=DARK_COLOUR, label=label)


def draw_bytes(screen: Surface, data: bytes, chosen: range = range(0)) -> None:
    """The bytes around the chosen ones: each with its place above, and its character below."""
    first = max(min(chosen.start - (BOXES - len(chosen)) // 2, len(data) - BOXES), 0)
    for box, byte in enumerate(data[first : first + BOXES]):
        place, x = first + box, box * BOX + 2
        picked, middle = place in chosen, x + BOX // 2 - 1
        screen.fill((x, 16, BOX - 2, 16), HIGHLIGHT_COLOUR if picked else PANEL_COLOUR)
        screen.text(byte, (middle, 24), DARK_COLOUR if picked else LIGHT_COLOUR, None, centred=True)
        if (place - chosen.start) % 4 == 0:
            screen.text(
                place, (middle, 8), HIGHLIGHT_COLOUR if picked else MUTED_COLOUR, None, centred=True
            )
        letter = NAMES.get(byte, chr(byte) if 32 < byte < 127 else "·")
        screen.text(
            letter,
            (middle, 41),
            LIGHT_COLOUR if 32 < byte < 127 else MUTED_COLOUR,
            None,
            centred=True,
        )
        if picked:
            screen.fill((x, 33, BOX - 2, 1), HIGHLIGHT_COLOUR)


def show_bytes(data: bytes, label: str, chosen: range = range(0)) -> Screen:
    screen = byte_screen(label)
    draw_bytes(screen, data, chosen)
    return screen.present()


def bytes_of_cell(format: str, cell: Cell, columns: int) -> range:
    """Where a cell lies in a file whose tiles are all below 10."""
    x, y = cell
    step, line_end = {"digits": (1, 0), "chars": (1, 1), "binary": (4, 0), "csv": (2, 0)}[format]
    start = y * (columns * step + line_end) + x * step
    return range(start, start + (4 if format == "binary" else 1))


def packed(rows: list[list[int]]) -> bytes:
    """A header of two 16-bit numbers, columns and rows, and then a byte for each cell."""
    header = b"".join(count.to_bytes(2, "little") for count in (len(rows[0]), len(rows)))
    return header + bytes(tile for row in rows for tile in row)


def secret_files() -> dict[str, bytes]:
    return {name: packed(parse_grid(text, LEGEND)) for name, text in SECRETS.items()}


def dot(screen: Surface, cell: Cell) -> None:
    """A marker in the middle of a cell."""
    centre = (cell[0] * TILE_SIZE + 8, cell[1] * TILE_SIZE + 8)
    draw_marker(screen, centre, 6, HIGHLIGHT_COLOUR)


def draw_road(screen: Surface, road: Iterable[Cell], dots: Iterable[Cell]) -> None:
    """Grass, with some cells paved and some dotted."""
    draw_rows(screen, [[0] * (screen.width // TILE_SIZE)] * (screen.height // TILE_SIZE))
    for x, y in road:
        screen.tile(_tiles(), 4, (x * TILE_SIZE, y * TILE_SIZE))
    for cell in dots:
        dot(screen, cell)


def draw_enlarged(screen: Surface, world: TileMap, corner: Point, zoom: int) -> None:
    screen.blit(scale_pixels(render(world), zoom), corner)


def draw_pointer(screen: Surface, point: Point) -> None:
    draw_marker(screen, point, 7, "white")
