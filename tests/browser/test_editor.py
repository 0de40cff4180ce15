"""The editor under a real mouse, session and keyboard. Screen 0 is the palette, and 1 the map."""

import pytest

from .lab import wait_until

SETUP = """
import numpy as np
import tilelab as tl

def create_map(columns=25, rows=16, art="tiles.png", size=16, grid=None):
    tiles = tl.Tileset(tl.load_picture(tl.asset(art)), size)
    return tl.TileMap(np.zeros((rows, columns), np.int32), tiles, grid)
"""


def wait_for_tile(notebook, tile, cells, layer="editor.layer"):
    def assert_cells():
        found = notebook.evaluate_python(f"np.argwhere({layer}.cells.T == {tile}).tolist()")
        assert set(map(tuple, found)) == set(cells)

    wait_until(assert_cells)


def run_notebook(notebook):
    notebook.run_all()
    assert notebook.assert_pixels_match() == 2


def click_button(notebook, name):
    notebook.page.locator(".jp-OutputArea").get_by_role("button", name=name).click()


def wait_for_status(notebook, text):
    notebook.page.locator(".tilelab-note", has_text=text).wait_for()


def select_tile(notebook, tile):
    columns, (width, height) = notebook.evaluate_python(
        "[editor.palette.column_count, editor.palette.slot_size]"
    )
    notebook.click(tile % columns * width + 4, tile // columns * height + 4, 0)
    wait_for_status(notebook, f"· tile {tile}")


def drag(notebook, *points):
    positions = [notebook.get_page_position(*point, 1) for point in points]
    notebook.page.mouse.move(*positions[0])
    notebook.page.mouse.down()
    for position in positions[1:]:
        notebook.page.mouse.move(*position)  # in one jump, like a very fast hand
    notebook.page.mouse.up()


@pytest.mark.parametrize(("zoom", "density"), [(2, 1.25), (3, 2)])
def test_clicks_and_drags_hit_the_right_cells(lab, zoom, density):
    cell = f"editor = tl.Editor(create_map(15, 10), zoom={zoom})\neditor"
    with lab.notebook(SETUP, cell, device_scale_factor=density) as notebook:
        run_notebook(notebook)
        select_tile(notebook, 3)
        for point in [(0, 0), (239, 0), (0, 159), (239, 159), (47, 63), (48, 64)]:
            notebook.click(*point, 1)
        wait_for_tile(notebook, 3, [(0, 0), (14, 0), (0, 9), (14, 9), (2, 3), (3, 4)])
        select_tile(notebook, 6)
        drag(notebook, (1, 158), (238, 158), (238, 1))
        border = [(x, 9) for x in range(15)] + [(14, y) for y in range(10)]
        wait_for_tile(notebook, 6, border)
        notebook.page.keyboard.press("Control+z")
        wait_for_tile(notebook, 6, [])
        click_button(notebook, "redo")
        wait_for_tile(notebook, 6, border)
        click_button(notebook, "fill")
        select_tile(notebook, 1)
        notebook.click(238, 158, 1)
        wait_for_tile(notebook, 1, border)
        notebook.assert_pixels_match()
        assert notebook.errors == []


@pytest.mark.parametrize("width", [1400, 600])
def test_touch_taps_and_drags(lab, width):
    window = {"has_touch": True, "viewport": {"width": width, "height": 1000}}
    with lab.notebook(SETUP, "editor = tl.Editor(create_map())\neditor", **window) as notebook:
        run_notebook(notebook)
        notebook.page.touchscreen.tap(*notebook.get_page_position(50, 10, 0))
        notebook.page.touchscreen.tap(*notebook.get_page_position(392, 248, 1))
        wait_for_tile(notebook, 2, [(24, 15)])
        session = notebook.page.context.new_cdp_session(notebook.page)
        positions = [notebook.get_page_position(8, y, 1) for y in (248, 8)]
        for kind, (x, y) in zip(("touchStart", "touchMove"), positions, strict=True):
            touch = {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            session.send("Input.dispatchTouchEvent", touch)
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        wait_for_tile(notebook, 2, [(24, 15), *((0, y) for y in range(16))])


def test_keyboard_selects_paints_scrolls_and_saves(lab):
    cell = 'editor = tl.Editor(create_map(), "map.csv", size=(64, 64))\neditor'
    with lab.notebook(SETUP, cell) as notebook:
        run_notebook(notebook)
        keyboard = notebook.page.keyboard
        notebook.get_input_overlay(0).focus()
        for key in ("ArrowRight", "ArrowRight", "Space", "Tab", "ArrowDown"):
            keyboard.press(key)
        keyboard.down("Space")
        for _ in range(6):
            keyboard.press("ArrowRight")
        keyboard.up("Space")
        wait_for_tile(notebook, 2, [(x, 1) for x in range(7)])
        for key in ("e", "Space", "Shift+Tab", "Shift+Tab", "Space"):
            keyboard.press(key)
        wait_for_status(notebook, "Saved map.csv")
        assert (
            (notebook.directory / "map.csv")
            .read_text(encoding="utf-8")
            .split()[1]
            .startswith("2,2,2,2,2,2,-1,0")
        )


def test_hexagons_are_picked_by_slanted_edges(lab):
    cell = """
world = create_map(5, 4, "hex.png", 32, tl.HexGrid((5, 4), 32))
editor = tl.Editor(world, zoom=3)
editor
"""
    with lab.notebook(SETUP, cell) as notebook:
        run_notebook(notebook)
        # Cell (2, 1) has its box at (48, 32). Each pair straddles one of its four slanted edges.
        pairs = [((52, 40), (51, 39)), ((75, 40), (76, 39)), ((52, 55), (51, 56))]
        pairs.append(((75, 55), (76, 56)))
        beyond = [(1, 0), (3, 0), (1, 1), (3, 1)]
        for tile, ((inside, outside), other) in enumerate(zip(pairs, beyond, strict=True), 1):
            select_tile(notebook, tile)
            notebook.click(*inside, 1)
            wait_for_tile(notebook, tile, [(2, 1)])
            notebook.click(*outside, 1)
            wait_for_tile(notebook, tile, [(2, 1), other])
        notebook.assert_pixels_match()


def test_large_map_scrolls_by_slider_drag_and_wheel(lab):
    with lab.notebook(SETUP, "editor = tl.Editor(create_map(4096, 4096))\neditor") as notebook:
        run_notebook(notebook)
        select_tile(notebook, 3)
        for handle in notebook.page.locator(".jp-OutputArea").get_by_role("slider").all():
            handle.press("End")

        def assert_camera(*expected):
            assert notebook.evaluate_python("editor.view.camera") == list(expected)

        wait_until(lambda: assert_camera(65136, 65280))
        notebook.click(399, 255, 1)
        click_button(notebook, "move")
        drag(notebook, (100, 100), (120, 105), (137, 110))
        notebook.page.mouse.wheel(0, -64)
        wait_until(lambda: assert_camera(65099, 65238))
        click_button(notebook, "paint")
        notebook.click(4, 9, 1)
        notebook.click(5, 10, 1)
        wait_for_tile(notebook, 3, [(4095, 4095), (4068, 4077), (4069, 4078)])
        notebook.assert_pixels_match()


def test_tiled_map_is_painted_saved_and_reopened(lab):
    cell = 'world = tl.load(tl.asset("village.tmx"))\neditor = tl.Editor(world, "mine.tmx")\neditor'
    with lab.notebook(SETUP, cell) as notebook:
        run_notebook(notebook)
        notebook.page.get_by_label("layer", exact=True).select_option(label="details")
        select_tile(notebook, 39)
        drag(notebook, (8, 8), (40, 8))
        click_button(notebook, "save")
        wait_for_status(notebook, "Saved mine.tmx")
        notebook.restart()
        run_notebook(notebook)
        wait_for_tile(notebook, 39, [(0, 0), (1, 0), (2, 0)], "world.layer('details')")


def test_unsaved_painting_survives_rerun_and_restart(lab):
    cell = "editor = tl.Editor(create_map(), path)\neditor"
    with lab.notebook(SETUP + "path = globals().get('path')", cell) as notebook:
        run_notebook(notebook)
        select_tile(notebook, 5)
        notebook.click(399, 255, 1)
        wait_for_status(notebook, "unsaved")
        for path in (None, "map.csv", "map.csv"):
            notebook.restart()
            notebook.evaluate_python("1", before=f"path = {path!r}")
            run_notebook(notebook)
            wait_for_status(notebook, "Kept your unsaved painting")
            wait_for_tile(notebook, 5, [(24, 15)])
        assert not (notebook.directory / "map.csv").exists()
        click_button(notebook, "erase")  # the focus returns to the map
        notebook.page.keyboard.press("Control+s")
        wait_for_status(notebook, "Saved map.csv")
        notebook.restart()
        notebook.evaluate_python("1", before="path = 'map.csv'")
        run_notebook(notebook)
        wait_for_status(notebook, "Opened map.csv")
        wait_for_tile(notebook, 5, [(24, 15)])
        assert notebook.errors == []


def test_shortcuts_go_by_letter_on_any_layout(lab):
    with lab.notebook(SETUP, "editor = tl.Editor(create_map())\neditor") as notebook:
        run_notebook(notebook)
        select_tile(notebook, 3)
        notebook.click(5, 5, 1)
        wait_for_tile(notebook, 3, [(0, 0)])
        overlay = notebook.get_input_overlay(1)
        colemak_f = {"key": "f", "code": "KeyE", "keyCode": ord("F")}
        overlay.dispatch_event("keydown", colemak_f)
        wait_for_status(notebook, "fill ·")
        russian_undo = {"key": "я", "code": "KeyZ", "keyCode": ord("Z"), "ctrlKey": True}
        overlay.dispatch_event("keydown", russian_undo)
        wait_for_tile(notebook, 3, [])
