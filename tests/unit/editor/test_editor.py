import tracemalloc

import numpy as np
import pytest

import tilelab as tl
from tests.support.editor_helpers import (
    create_uniform_map,
    drag_over_cells,
    find_cells_with_tile,
    paint_cells,
)
from tests.support.grid_factories import GRID_FACTORIES
from tilelab.runtime.events import KeyEvent, LeaveEvent, ShortcutEvent
from tilelab.world.layers import FLIP_DIAGONAL, FLIP_X
from tilelab.world.tileset import ImageCollectionTileset


def test_fast_drag_skips_no_cell_and_is_one_undo_step():
    editor = paint_cells(tl.Editor(create_uniform_map()), 3, (0, 15), (24, 15), (24, 0))
    border = {(x, 15) for x in range(25)} | {(24, y) for y in range(16)}
    assert find_cells_with_tile(editor.world, 3) == border
    assert not editor.push("undo").world.cells.any()
    assert "Nothing to undo" in editor.push("undo").note
    editor.view._dispatch_events([ShortcutEvent("y", has_control=True)])
    assert find_cells_with_tile(editor.world, 3) == border


def test_drag_beyond_the_view_paints_only_visible_cells():
    editor = tl.Editor(create_uniform_map(), size=(64, 64))
    editor.tile = 3
    editor.view.drag((8, 8), (-40, 8), (-40, 56), (200, 56))
    assert find_cells_with_tile(editor.world, 3) == {(0, 0), (0, 3), (1, 3), (2, 3), (3, 3)}


@pytest.mark.parametrize("create_grid", GRID_FACTORIES)
def test_stroke_bounds_a_fill_on_every_grid(create_grid):
    grid = create_grid((7, 7))
    editor = tl.Editor(create_uniform_map((7, 7), grid), zoom=1)
    width, height = grid.pixel_size
    editor.tile = 3
    editor.view.drag((0, height // 2 - 9), (width - 1, height // 2 + 14))
    cells = sorted(np.ndindex(7, 7), key=lambda cell: grid.centre(cell)[1])
    paint_cells(editor.set(tool="fill"), 6, cells[0])
    assert (editor.world[cells[0]], editor.world[cells[-1]]) == (6, 0)
    assert find_cells_with_tile(editor.world, 6) >= set(grid.neighbours(cells[0]))


def test_erase_copy_and_tool_shortcuts():
    editor = paint_cells(tl.Editor(create_uniform_map()), 5, (1, 1))
    editor.view.press("e")
    paint_cells(editor, 2, (2, 1))
    assert "cell (2, 1) is empty" in editor.note
    editor.view.press("c")
    editor.view.click(20, 20)
    assert (editor.tile, editor.values["tool"]) == (5, "paint")
    assert editor.world.cells[1, :4].tolist() == [0, 5, -1, 0]


def test_highlight_follows_pointer_and_clears_on_leave():
    editor = tl.Editor(create_uniform_map())
    editor.view.hover(399, 255)
    ys, xs = np.nonzero((editor.view.pixels() != tl.render(editor.world)).any(axis=2))
    assert (xs.min(), ys.min(), xs.max(), ys.max()) == (384, 240, 399, 255)
    editor.view._dispatch_events([LeaveEvent()])
    assert np.array_equal(editor.view.pixels(), tl.render(editor.world))


def test_painting_uses_layer_offset_and_undo_restores_flips():
    world = create_uniform_map()
    upper = world.add_layer(np.ones((16, 25), int), "upper")
    upper.offset, upper.flips[:] = (16, 0), FLIP_X
    editor = paint_cells(tl.Editor(world).set(layer=upper), 4, (3, 3))
    assert (upper[2, 3], upper.flips[3, 2], world.cells.any()) == (4, 0, False)
    editor.push("undo")
    assert (upper[2, 3], upper.flips[3, 2]) == (1, FLIP_X)


def test_every_tile_of_large_sheet_and_collection_is_selectable():
    world = create_uniform_map(tileset=tl.Tileset(np.zeros((40 * 16, 50 * 16, 3), int), 16))
    pictures = {0: np.zeros((300, 200, 3), int), 90_000: np.zeros((5, 7, 3), int)}
    world.add_tileset(
        ImageCollectionTileset({n: tl.Picture(pixels) for n, pixels in pictures.items()})
    )
    editor = tl.Editor(world)
    palette, selected = editor.palette, []
    for page in range(1, palette.page_count + 1):
        editor.set(page=page)
        for y in range(0, palette.height, palette.slot_size[1]):
            for x in range(0, palette.width, palette.slot_size[0]):
                palette.click(x, y)
                selected.append(editor.tile)
    assert list(dict.fromkeys(selected)) == [*range(2001), 92_000]
    assert palette.width * palette.zoom <= 800
    editor.tile = 7
    assert 7 in palette.visible_tiles


def test_palette_applies_margin_spacing_and_colour_key():
    plain = tl.Tileset(tl.load_picture(tl.asset("terrain.png")), 16)
    sheet = tl.load_picture(tl.asset("terrain_spaced.png"))
    spaced = tl.Tileset(sheet, 16, margin=1, spacing=2, colour_key="magenta")
    assert np.array_equal(
        *(tl.Editor(create_uniform_map(tileset=t)).palette.pixels() for t in (plain, spaced))
    )


def test_sliders_and_move_tool_scroll_in_sync():
    editor = tl.Editor(create_uniform_map((200, 200))).set(
        scroll_x=1000, scroll_y=2944, tool="move"
    )
    editor.view.drag((100, 100), (70, 120))
    assert editor.view.camera == (editor.values["scroll_x"], editor.values["scroll_y"])
    assert editor.view.camera == (1030, 2924)
    editor.view.scroll_to(5000, 5000)
    assert find_cells_with_tile(paint_cells(editor.set(tool="paint"), 3, (199, 199)).world, 3) == {
        (199, 199)
    }


def test_edit_and_undo_allocate_far_less_than_the_map():
    editor = tl.Editor(create_uniform_map((4096, 4096)))
    tracemalloc.start()
    paint_cells(editor, 3, (1, 1), (9, 9)).push("undo").push("redo")
    paint_cells(editor.set(tool="fill"), 6, (1, 1)).push("undo")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert editor.world[1, 1] == 3
    assert peak < editor.world.cells.size // 4


def test_shortcuts_go_by_letter_and_not_by_key_position():
    editor = tl.Editor(create_uniform_map())
    editor.view._dispatch_events([KeyEvent("e", True), ShortcutEvent("f")])  # F on Colemak
    assert editor.values["tool"] == "fill"


def test_brush_rotates_and_copy_picks_up_its_flips():
    editor = tl.Editor(create_uniform_map()).push("rotate")
    paint_cells(editor, 3, (1, 1))
    assert editor.layer.flips[1, 1] == FLIP_X | FLIP_DIAGONAL
    editor.palette.click(30, 5)
    drag_over_cells(editor, (2, 2))
    assert editor.layer.flips[2, 2] == 0
    drag_over_cells(editor.set(tool="copy"), (1, 1))
    editor.view.press("x")
    drag_over_cells(editor, (4, 4))
    assert (editor.world[4, 4], editor.layer.flips[4, 4]) == (3, FLIP_DIAGONAL)


def test_added_layer_is_selected_painted_and_saved():
    editor = tl.Editor(create_uniform_map(), "map.tmx").push("add_layer")
    assert editor.unsaved
    paint_cells(editor, 3, (1, 1)).save()
    assert [layer[1, 1] for layer in tl.load("map.tmx").tile_layers] == [0, 3]


def test_adding_a_layer_is_an_undo_step():
    editor = paint_cells(tl.Editor(create_uniform_map()).push("add_layer"), 3, (1, 1))
    ground, added = editor.world.layers
    editor.push("undo").push("undo")
    assert (editor.world.layers, editor.layer, editor.unsaved) == ([ground], ground, False)
    assert len(editor.controls["layer"].options) == 1
    editor.push("redo").push("redo").set(layer=added)
    assert (editor.world.layers, added[1, 1]) == ([ground, added], 3)


def test_added_layer_gets_an_unused_name():
    world = create_uniform_map()
    world.add_layer(name="layer 2")
    assert tl.Editor(world).push("add_layer").layer.name == "layer 3"


@pytest.mark.parametrize("tile", [0, -1])
@pytest.mark.parametrize("create_grid", GRID_FACTORIES)
def test_view_opens_with_a_cell_in_its_middle(create_grid, tile):
    world = create_uniform_map((90, 90), create_grid((90, 90)))
    world.cells[:] = tile
    view = tl.Editor(world).view
    assert view.cell_at((view.width // 2, view.height // 2)) is not None


def test_view_opens_at_the_top_left_or_else_on_the_middle_tile():
    world = create_uniform_map((200, 200))
    assert tl.Editor(world).view.camera == (0, 0)
    world.layers[0].visible = False
    layer = world.add_layer()
    layer.cells[100:103, 150:153] = 3
    editor = tl.Editor(world)
    assert editor.view.cell_at((200, 128)) == (151, 101)
    assert editor.view.camera == (editor.values["scroll_x"], editor.values["scroll_y"])


def test_view_opens_on_a_tile_object_of_a_map_without_tiles():
    world = create_uniform_map((200, 200))
    world.cells[:] = -1
    assert tl.Editor(world).view.camera == (0, 0)
    world.add_object((150, 40), tile=3)
    assert tl.Editor(world).view.cell_at((200, 128)) == (150, 40)


def test_terrain_brush_matches_paint_terrain_and_is_one_undo_step():
    def load_harbour():
        return tl.load(tl.asset("harbour.tmx"))

    editor = tl.Editor(load_harbour()).set(terrain="sand")
    assert editor.values["tool"] == "terrain"
    expected = load_harbour()
    assert tl.paint_terrain(expected, [(3, 3)], "sand")
    drag_over_cells(editor, (3, 3))
    assert np.array_equal(editor.world.cells, expected.cells)
    drag_over_cells(editor, (5, 5), (12, 9))
    assert np.array_equal(editor.push("undo").world.cells, expected.cells)
    assert np.array_equal(editor.push("undo").world.cells, load_harbour().cells)
