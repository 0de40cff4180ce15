"""Diagrams of a camera's viewport."""

from collections.abc import Iterable, Sequence

from tilelab import Surface, Tileset

from ...world.geometry import Point, Rect, Size
from .colours import DARK_COLOUR, HIGHLIGHT_COLOUR, LIGHT_COLOUR, MISSING_COLOUR
from .diagram_primitives import draw_marker

OVERLAY_COLOUR = "#26203399"
MARGIN = 16  # pixels around the viewport, in `overhang`


def spotlight(screen: Surface, rect: Rect) -> None:
    """Dim everything outside `rect`, and outline it."""
    x, y, width, height = rect
    screen.fill((0, 0, screen.width, y), OVERLAY_COLOUR)
    screen.fill((0, y + height, screen.width, screen.height - y - height), OVERLAY_COLOUR)
    screen.fill((0, y, x, height), OVERLAY_COLOUR)
    screen.fill((x + width, y, screen.width - x - width, height), OVERLAY_COLOUR)
    screen.outline((x - 1, y - 1, width + 2, height + 2), HIGHLIGHT_COLOUR)


def dots(screen: Surface, cells: Iterable[Point]) -> None:
    """Draw a dot on each of the 16-pixel `cells`."""
    for x, y in cells:
        draw_marker(screen, (x * 16 + 8, y * 16 + 8), 6, LIGHT_COLOUR)


def overhang(
    screen: Surface, tiles: Tileset, blits: Iterable[tuple[int, Point]], viewport_size: Size
) -> None:
    """Draw each (tile id, destination) unclipped, dimmed outside the viewport."""
    screen.fill((0, 0, *screen.size), DARK_COLOUR)
    screen.fill((MARGIN, MARGIN, *viewport_size), MISSING_COLOUR)
    for tile, (x, y) in blits:
        screen.tile(tiles, tile, (MARGIN + x, MARGIN + y))
        screen.outline((MARGIN + x, MARGIN + y, *tiles.tile_size), "#26203340")
    spotlight(screen, (MARGIN, MARGIN, *viewport_size))


def fetched(
    map_screen: Surface,
    viewport_screen: Surface,
    tiles: Tileset,
    flat_cells: Sequence[int],
    blits: Sequence[tuple[int, Point]],
    viewport_size: Size,
) -> str:
    """Mark each (flat index, destination) on `map_screen`, and blit it on `viewport_screen`."""
    column_count = map_screen.width // 16
    valid_blits = [
        (index, destination) for index, destination in blits if 0 <= index < len(flat_cells)
    ]
    invalid_indices = [index for index, _ in blits if not 0 <= index < len(flat_cells)]
    dots(map_screen, [(index % column_count, index // column_count) for index, _ in valid_blits])
    tile_blits = [(flat_cells[index], destination) for index, destination in valid_blits]
    overhang(viewport_screen, tiles, tile_blits, viewport_size)
    summary = f"{len(blits)} blits."
    if blits:
        index, destination = blits[0]
        summary += f" The first lands at {destination}, from flat index {index}."
    if invalid_indices:
        summary += f" There is no index {invalid_indices[0]}!"
    return summary
