"""Diagrams of the gids in a Tiled layer, for lesson 17."""

from collections.abc import Sequence

from tilelab import Surface, Tileset

from .colours import DARK_COLOUR, HIGHLIGHT_COLOUR, LIGHT_COLOUR, MUTED_COLOUR, PANEL_COLOUR

COLUMN_COUNT, TILE_PITCH, TILESET_GAP = 8, 20, 24
FLAG_NAMES = {31: "x", 30: "y", 29: "diagonal", 28: "hexagons only"}


def tilesets(
    screen: Surface,
    map_tilesets: Sequence[Tileset],
    first_ids: Sequence[int],
    selected: tuple[int, int],
) -> None:
    """Draw each tileset with its gids, and highlight `selected`: (index, tile)."""
    screen.fill((0, 0, *screen.size), PANEL_COLOUR)
    for tileset_index, (tileset, first_id) in enumerate(zip(map_tilesets, first_ids, strict=True)):
        left = 8 + tileset_index * (COLUMN_COUNT * TILE_PITCH + TILESET_GAP)
        height = tileset.tile_size[1]
        screen.text(f"tileset {tileset_index}: firstgid {first_id}", (left, 3), LIGHT_COLOUR, None)
        for tile in range(len(tileset)):
            row, column = divmod(tile, COLUMN_COUNT)
            x, y = left + column * TILE_PITCH, 18 + row * (height + 15)
            screen.tile(tileset, tile, (x + 2, y))
            text_colour, background = MUTED_COLOUR, None
            if (tileset_index, tile) == tuple(selected):
                text_colour, background = DARK_COLOUR, HIGHLIGHT_COLOUR
                screen.outline((x, y - 2, TILE_PITCH, height + 15), HIGHLIGHT_COLOUR)
            screen.text(
                first_id + tile,
                (x + TILE_PITCH // 2, y + height + 7),
                text_colour,
                background,
                centred=True,
            )


def bits(screen: Surface, stored_value: int) -> None:
    """Draw `stored_value` as 32 bits, with the flags separated from the gid."""
    screen.fill((0, 0, *screen.size), DARK_COLOUR)
    for bit in range(32):
        x, is_set = 6 + (31 - bit) * 11 + (0 if bit in FLAG_NAMES else 8), stored_value >> bit & 1
        screen.fill((x, 18, 10, 14), HIGHLIGHT_COLOUR if is_set else PANEL_COLOUR)
        screen.text(
            is_set, (x + 5, 25), DARK_COLOUR if is_set else MUTED_COLOUR, None, centred=True
        )
        if bit in FLAG_NAMES:
            y = 40 + (bit - 28) * 11
            screen.line([(x + 5, 33), (x + 5, y), (54, y)], MUTED_COLOUR)
            screen.text(
                f"2**{bit}: {FLAG_NAMES[bit]}",
                (57, y - 5),
                HIGHLIGHT_COLOUR if is_set else MUTED_COLOUR,
                None,
            )
    screen.text("4 flags", (5, 4), LIGHT_COLOUR, None)
    screen.text("28 bits for the gid", (212, 9), LIGHT_COLOUR, None, centred=True)


def draw_gid_ranges(selected: tuple[int, int], gid: int, first_ids: Sequence[int]) -> Surface:
    """Draw a row of boxes for each tileset, and mark `selected` even if it is out of range."""
    tileset_index, tile = selected
    ends = [*first_ids[1:], max(first_ids[-1] + COLUMN_COUNT, gid + 1)]
    counts = [end - first_id for first_id, end in zip(first_ids, ends, strict=True)]
    pitch = max(2, min(12, 244 // max(gid + 2, *counts)))
    picture = Surface(256, 32 * len(first_ids) + 4, DARK_COLOUR)
    for row, (first_id, count) in enumerate(zip(first_ids, counts, strict=True)):
        picture.text(f"tileset {row}: firstgid {first_id}", (6, 32 * row + 5), LIGHT_COLOUR, None)
        for index in range(count):
            picture.fill((6 + index * pitch, 32 * row + 19, pitch - 1, 10), MUTED_COLOUR)
    picture.fill(
        (6 + tile * pitch, 32 * tileset_index + 16, max(2, pitch - 1), 16), HIGHLIGHT_COLOUR
    )
    picture.text(f"tile {tile}", (196, 32 * tileset_index + 5), HIGHLIGHT_COLOUR, None)
    return picture
