"""Diagrams of what a camera sees."""

from collections.abc import Iterable, Sequence

from tilelab import Surface, Tileset

from ...world.geometry import Point, Rect, Size
from .colours import DARK_COLOUR, HIGHLIGHT_COLOUR, LIGHT_COLOUR, MISSING_COLOUR
from .diagram_primitives import draw_marker

SHADE = "#26203399"
MARGIN = 16  # pixels around the viewport, in `overhang`


def spotlight(screen: Surface, rect: Rect) -> None:
    """Dim everything outside `rect`, and outline it."""
    x, y, width, height = rect
    screen.fill((0, 0, screen.width, y), SHADE)
    screen.fill((0, y + height, screen.width, screen.height - y - height), SHADE)
    screen.fill((0, y, x, height), SHADE)
    screen.fill((x + width, y, screen.width - x - width, height), SHADE)
    screen.outline((x - 1, y - 1, width + 2, height + 2), HIGHLIGHT_COLOUR)


def dots(screen: Surface, cells: Iterable[Point]) -> None:
    """Draw a dot on each of the 16-pixel `cells`."""
    for x, y in cells:
        draw_marker(screen, (x * 16 + 8, y * 16 + 8), 6, LIGHT_COLOUR)


def overhang(
    screen: Surface, tiles: Tileset, blits: Iterable[tuple[int, Point]], view: Size
) -> None:
    """Draw each (tile id, destination) unclipped, dimmed outside a viewport of size `view`."""
    screen.fill((0, 0, *screen.size), DARK_COLOUR)
    screen.fill((MARGIN, MARGIN, *view), MISSING_COLOUR)
    for tile, (x, y) in blits:
        screen.tile(tiles, tile, (MARGIN + x, MARGIN + y))
        screen.outline((MARGIN + x, MARGIN + y, *tiles.tile_size), "#26203340")
    spotlight(screen, (MARGIN, MARGIN, *view))


def fetched(
    whole: Surface,
    close_up: Surface,
    tiles: Tileset,
    flat: Sequence[int],
    blits: Sequence[tuple[int, Point]],
    view: Size,
) -> str:
    """For each (flat index, destination), dot the cell on `whole` and blit it on `close_up`."""
    column_count = whole.width // 16
    valid_blits = [(index, destination) for index, destination in blits if 0 <= index < len(flat)]
    invalid_indices = [index for index, _ in blits if not 0 <= index < len(flat)]
    dots(whole, [(index % column_count, index // column_count) for index, _ in valid_blits])
    tile_blits = [(flat[index], destination) for index, destination in valid_blits]
    overhang(close_up, tiles, tile_blits, view)
    summary = f"{len(blits)} blits."
    if blits:
        index, destination = blits[0]
        summary += f" The first lands at {destination}, from flat index {index}."
    if invalid_indices:
        summary += f" There is no index {invalid_indices[0]}!"
    return summary
