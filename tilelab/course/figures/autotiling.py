"""Terrain editors and diagrams for lesson 21."""

from collections.abc import Callable
from typing import Any

import numpy as np

from tilelab import (
    Live,
    MapView,
    Picture,
    Screen,
    Surface,
    TileMap,
    Walker,
    asset,
    line,
    load,
    side_by_side,
)

from ...checking.exercise import Function
from ...world.geometry import Cell, Point
from . import colours
from .sheets import TILE_SIZE, load_tileset
from .terrains import (
    BLOB_MASKS,
    NEIGHBOUR_OFFSETS,
    BoolArray,
    IntArray,
    compute_blob_tiles,
    compute_masks,
    draw_tiles,
    parse_terrain,
)

ISLAND = """
    .............
    ..#####...##.
    .#######.....
    .###..#####..
    .###..###.#..
    .#######..##.
    ..####...###.
    ...##....##..
    .............
"""
BRUSHES = {"path": 3, "grass": 2, "sand": 1, "water": 0}
LAND_COLOUR, WATER_COLOUR = "#9cc65c", "#3a7ab6"
HEXAGON_OFFSETS = ((0, -14), (12, -7), (12, 7), (0, 14), (-12, 7), (-12, -7))
HEXAGON_CORNERS = ((-4, -6), (4, -6), (7, 0), (4, 6), (-4, 6), (-7, 0))


def create_island() -> BoolArray:
    """Return a new array of 13 × 9 cells, indexed [row, column], that is True for land."""
    return parse_terrain(ISLAND)


def _create_map_screen(label: str, background: str = colours.MISSING_COLOUR) -> Screen:
    return Screen(
        208, 144, zoom=3, label=label, background=background, pointer=(56, 40), pointer_step=16
    )


def _enable_painting(
    screen: Screen, land: BoolArray, set_cell: Callable[[int, int, bool], object]
) -> None:
    """A click inverts a cell, and a drag from it gives more cells the same value."""
    value = True

    def handle_drag(pixel_x: int, pixel_y: int) -> None:
        if 0 <= pixel_x < screen.width and 0 <= pixel_y < screen.height:
            set_cell(pixel_x // TILE_SIZE, pixel_y // TILE_SIZE, value)

    def handle_click(pixel_x: int, pixel_y: int) -> None:
        nonlocal value
        value = not land[screen.pointer[1] // TILE_SIZE, screen.pointer[0] // TILE_SIZE]
        handle_drag(pixel_x, pixel_y)

    screen.on_click(handle_click)
    screen.on_drag(handle_drag)


def draw_mask(screen: Surface, mask: int, origin: Point, size: int, bit_count: int = 8) -> None:
    """Draw a cell and its neighbours as squares of `size` pixels, green where a bit is set."""
    left, top = origin
    gap = int(size > 8)
    screen.fill((left + size, top + size, size - gap, size - gap), colours.GREEN)
    for bit, (dx, dy) in enumerate(NEIGHBOUR_OFFSETS[:bit_count]):
        x, y = left + (dx + 1) * size, top + (dy + 1) * size
        is_set = mask >> bit & 1
        screen.fill((x, y, size - gap, size - gap), LAND_COLOUR if is_set else WATER_COLOUR)
        if size >= 20:
            colour = colours.DARK_COLOUR if is_set else colours.LIGHT_COLOUR
            screen.text(1 << bit, (x + size // 2, y + size // 2), colour, None, centred=True)


def _draw_source(panel: Surface, screen: Surface, destination: Point, top: int) -> None:
    """Show the sheet of the tile that `screen` has at `destination`, and outline that tile."""
    for blit in reversed(screen.blits):
        if (blit.x, blit.y) == destination and isinstance(blit.picture, Picture):
            left = (panel.width - blit.picture.width) // 2
            panel.blit(blit.picture, (left, top))
            panel.outline((left + blit.left - 1, top + blit.top - 1, 18, 18), colours.RED)
            panel.outline((left + blit.left, top + blit.top, 16, 16))
            return


def create_painter(
    draw: Function, label: str, get_mask: Function | None = None, bit_count: int = 4
) -> Live:
    """Return a terrain editor, drawn by `draw(screen, land)`, with the hovered cell's mask."""
    land = create_island()
    screens = [_create_map_screen(label)]
    if get_mask is not None:
        screens.append(Screen(132, 216, zoom=2, label="Mask and tile"))

    def draw_views(screen: Screen, panel: Screen | None = None) -> str:
        x, y = (coordinate // TILE_SIZE for coordinate in screen.pointer)
        draw(screen, land)
        note = f"cell {(x, y)} is {'land' if land[y, x] else 'water'}"
        if panel is not None and get_mask is not None:
            panel.fill((0, 0, *panel.size), colours.LIGHT_COLOUR)
            if land[y, x]:
                mask = get_mask(land, x, y)
                draw_mask(panel, mask, (18, 8), 32, bit_count)
                _draw_source(panel, screen, (x * TILE_SIZE, y * TILE_SIZE), top=114)
                terms = [str(1 << bit) for bit in range(8) if mask >> bit & 1]
                note += f": mask {' + '.join(terms) or 0} = {mask}"
            else:
                message = "Water needs\nno mask."
                panel.text(message, (66, 56), colours.DARK_COLOUR, None, centred=True)
        screen.outline((x * TILE_SIZE, y * TILE_SIZE, TILE_SIZE, TILE_SIZE))
        return note

    _enable_painting(screens[0], land, lambda x, y, value: land.__setitem__((y, x), value))
    return Live(draw_views, *screens)


def show_inner_corner() -> object:
    """Show cells (3, 2) to (4, 3) of the island, enlarged, with 4-bit tiles and with blob tiles."""
    land = create_island()
    screens = []
    for label, sheet_name, tiles in (
        ("4 bits", "coast_edges.png", np.where(land, compute_masks(land) & 15, -1)),
        ("What we want", "coast_blob.png", compute_blob_tiles(land)),
    ):
        screen = Screen(32, 32, zoom=8, label=label, background=WATER_COLOUR)
        draw_tiles(screen, load_tileset(sheet_name), tiles[2:4, 3:5])
        screens.append(screen.present())
    return side_by_side(*screens)


def create_mask_table(reduce_mask: Function) -> Live:
    """Return a table of all 256 masks, faded where `reduce_mask` changes them."""

    def draw(table: Screen, panel: Screen) -> str:
        reduced = [reduce_mask(mask) for mask in range(256)]
        for mask in range(256):
            x, y = mask % 16 * 13, mask // 16 * 13
            draw_mask(table, mask, (x + 2, y + 2), 3)
            if reduced[mask] != mask:
                table.fill((x, y, 13, 13), colours.LIGHT_COLOUR + "d0")
        column, row = (coordinate // 13 for coordinate in table.pointer)
        mask = row * 16 + column
        table.outline((column * 13, row * 13, 13, 13), colours.RED)
        draw_mask(panel, mask, (10, 8), 28)
        draw_mask(panel, reduced[mask], (10, 116), 28)
        panel.text("↓", (52, 104), colours.DARK_COLOUR, None, centred=True)
        return f"mask {mask} becomes {reduced[mask]}   {len(set(reduced))} different results"

    options: dict[str, Any] = {"zoom": 2, "background": colours.LIGHT_COLOUR}
    table = Screen(208, 208, label="256 masks", pointer=(45, 97), pointer_step=13, **options)
    return Live(draw, table, Screen(104, 208, label="Your reduce_mask", **options))


def create_stored_painter(paint_cell: Function, choose_tile: Function) -> Live:
    """Return a terrain editor whose stored tiles only `paint_cell` changes, after one edit."""
    land = create_island()
    tiles = compute_blob_tiles(land)
    tileset = load_tileset("coast_blob.png")
    pending_edits = [(2, 4, False)]

    def set_cell(x: int, y: int, value: bool) -> None:
        paint_cell(land, tiles, x, y, value, choose_tile)

    def draw(screen: Screen) -> str:
        if pending_edits:
            set_cell(*pending_edits[0])
            pending_edits.clear()
        draw_tiles(screen, tileset, tiles)
        stale_cells = np.argwhere(tiles != compute_blob_tiles(land)).tolist()
        for y, x in stale_cells:
            screen.outline((x * TILE_SIZE, y * TILE_SIZE, TILE_SIZE, TILE_SIZE), colours.RED)
        return f"{len(stale_cells)} tiles are out of date"

    screen = _create_map_screen(paint_cell.__name__)
    _enable_painting(screen, land, set_cell)
    return Live(draw, screen)


def create_corner_painter(draw: Function, label: str) -> Live:
    """Return an editor of corner terrain, 0 or 1, drawn by `draw(screen, corners)`."""
    land = create_island()
    # Half a tile of margin lets the pointer select the outermost corners.
    screen = _create_map_screen(label, WATER_COLOUR)

    def draw_views(screen: Screen, show_corners: bool) -> str:
        draw(screen, land.astype(np.int32))
        screen.blits[:] = [blit._replace(x=blit.x + 8, y=blit.y + 8) for blit in screen.blits]
        x, y = (coordinate // TILE_SIZE for coordinate in screen.pointer)
        for (row, column), is_land in np.ndenumerate(land):
            if show_corners:
                colour = colours.DARK_COLOUR if is_land else colours.LIGHT_COLOUR
                screen.fill((column * TILE_SIZE + 7, row * TILE_SIZE + 7, 2, 2), colour)
        for dx, dy in ((-8, -8), (8, -8), (-8, 8), (8, 8)):
            screen.outline((x * TILE_SIZE + dx, y * TILE_SIZE + dy, TILE_SIZE, TILE_SIZE))
        return f"corner {(x, y)} is {int(land[y, x])}, and belongs to the outlined tiles"

    _enable_painting(screen, land, lambda x, y, value: land.__setitem__((y, x), value))
    return Live(draw_views, screen, show_corners=True)


def create_shape_table(rotate_mask: Function) -> Live:
    """Return a table with one mask of each set that is equivalent under `rotate_mask`."""

    def list_rotations(mask: int, side_count: int, has_corners: bool) -> list[int]:
        rotations = [mask]
        for _ in range(side_count - 1):
            corner_bits, edge_bits = divmod(rotations[-1], 2**side_count)
            rotated = rotate_mask(edge_bits, side_count)
            rotations.append(rotated + 16 * rotate_mask(corner_bits, 4) if has_corners else rotated)
        return rotations

    def draw(screen: Screen, tileset: str) -> str:
        side_count = 6 if tileset == "hexagons" else 4
        masks = BLOB_MASKS if tileset == "blob" else range(2**side_count)
        shapes = {min(list_rotations(mask, side_count, tileset == "blob")) for mask in masks}
        for index, mask in enumerate(sorted(shapes)):
            x, y = 28 + index % 5 * 56, 26 + index // 5 * 50
            if side_count == 4:
                draw_mask(screen, mask, (x - 18, y - 18), 12, 8 if tileset == "blob" else 4)
                continue
            fills = [LAND_COLOUR if mask >> bit & 1 else WATER_COLOUR for bit in range(6)]
            for (dx, dy), fill in [
                *zip(HEXAGON_OFFSETS, fills, strict=True),
                ((0, 0), colours.GREEN),
            ]:
                corners = [(x + dx + cx, y + dy + cy) for cx, cy in HEXAGON_CORNERS]
                screen.polygon(corners, fill, fill)
        return f"{len(masks)} masks, {len(shapes)} up to rotation"

    screen = Screen(280, 152, zoom=2, background=colours.LIGHT_COLOUR, label="Your rotate_mask")
    return Live(draw, screen, tileset=["hexagons", "blob", "4-bit"])


def load_harbour() -> tuple[TileMap, IntArray, Walker]:
    """Return the harbour village, the terrain at its 41 × 27 corners, and a hero on it."""
    world = load(asset("harbour.tmx"))
    column_count, row_count = world.size
    corners = np.zeros((row_count + 1, column_count + 1), np.int32)
    for (y, x), tile in np.ndenumerate(world.cells):
        if tile < 256:  # the other tiles are jetties
            for power, (dx, dy) in enumerate(((0, 0), (1, 0), (1, 1), (0, 1))):
                corners[y + dy, x + dx] = tile // 4**power % 4
    return world, corners, Walker(world, load_tileset("hero.png"), (27, 12), step_ticks=8)


def enable_brush(view: MapView, paint: Callable[[Cell], object]) -> None:
    """Call `paint(cell)` for the cell of a MapView that is clicked or dragged over."""

    previous_cell: Cell | None = None

    def handle_drag(x: int, y: int) -> None:
        nonlocal previous_cell
        end = view.cell_at((x, y))
        if end is not None:
            for cell in line(view.world.grid, previous_cell or end, end):
                paint(cell)
        previous_cell = end

    def handle_click(x: int, y: int) -> None:
        nonlocal previous_cell
        previous_cell = None
        handle_drag(x, y)

    view.on_click(handle_click)
    view.on_drag(handle_drag)


def create_harbour_views(*labels: str) -> list[MapView]:
    """Return one view of the harbour's eastern beach for each label."""
    world = load(asset("harbour.tmx"))
    return [MapView(world, (208, 112), zoom=2, label=label).scroll_to(408, 176) for label in labels]
