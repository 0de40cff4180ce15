import ntpath
from pathlib import PureWindowsPath
from types import SimpleNamespace

import numpy as np
import pytest

import tilelab as tl
from tests.support.editor_helpers import (
    create_uniform_map,
    find_cells_with_tile,
    load_village,
    paint_cells,
)
from tilelab.editor.recovery import create_recovery, read_recoveries
from tilelab.runtime.events import ShortcutEvent
from tilelab.world.layers import FLIP_X


@pytest.mark.parametrize("name", ["map.csv", "map.tmx", "map.tmj"])
def test_only_save_writes_the_map_and_the_file_reopens(tmp_path, name):
    editor = paint_cells(tl.Editor(create_uniform_map(), name), 3, (24, 15))
    assert (list(tmp_path.glob("map*")), editor.unsaved) == ([], True)
    assert f"Saved {name}" in editor.push("save").note
    assert (editor.unsaved, editor.push("undo").unsaved) == (False, True)
    assert not editor.push("redo").unsaved
    world = create_uniform_map((3, 3))
    assert f"Opened {name}" in tl.Editor(world, name).note
    assert (world.size, find_cells_with_tile(world, 3)) == ((25, 16), {(24, 15)})


def test_tiled_map_keeps_other_layers_and_objects():
    editor = tl.Editor(load_village(), "mine.tmx")
    paint_cells(editor.set(layer=editor.world.layer("details")), 33, (2, 2)).save()
    expected, world = load_village(), load_village()
    expected.layer("details")[2, 2] = 33
    tl.Editor(world, "mine.tmx")
    assert np.array_equal(tl.render(world), tl.render(expected))
    assert [repr(item) for item in world.objects] == [repr(item) for item in expected.objects]
    assert {item.world for item in world.objects} == {world}


@pytest.mark.parametrize("name", ["map.csv", "map.tmx"])
def test_rerun_restores_unsaved_painting_on_the_saved_map(name):
    paint_cells(
        paint_cells(tl.Editor(create_uniform_map(), name), 1, (0, 0)).push("save"), 2, (1, 0)
    )
    reopened = tl.Editor(create_uniform_map(), name)
    assert "Kept your unsaved painting" in reopened.note
    assert reopened.world.cells[0, :3].tolist() == [1, 2, 0]
    assert reopened.push("undo").world.cells[0, :3].tolist() == [1, 0, 0]
    assert reopened.push("redo").save().name == name


def test_tiled_map_saves_same_bytes_after_rerun(tmp_path):
    paint_cells(tl.Editor(load_village(), "twice.tmx"), 3, (0, 0))
    twice = tl.Editor(load_village(), "twice.tmx").save()
    once = paint_cells(tl.Editor(load_village(), "once.tmx"), 3, (0, 0)).save()
    assert twice.read_bytes() == once.read_bytes()


def test_changed_or_new_file_is_not_replaced(tmp_path):
    editor = paint_cells(tl.Editor(create_uniform_map(), "map.csv"), 3, (0, 0))
    for name in ("map.csv", "map-2.csv"):
        (tmp_path / name).write_text("7")
    assert "map.csv has changed on disk" in editor.push("save").note
    assert paint_cells(editor, 4, (1, 0)).save().name == "map-3.csv"
    assert tl.read_grid("map-3.csv", "csv")[0, :2].tolist() == [3, 4]
    assert {(tmp_path / name).read_text() for name in ("map.csv", "map-2.csv")} == {"7"}


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("map.csv", "0,1\n2\n", "Line 2"),
        ("map.csv", "0,1\n2,99\n", r"map.csv: There is no tile 99 for cell \(1, 1\)"),
        ("map.tmx", "<map", "map.tmx"),
        ("map.txt", "notes", "the editor saves .csv"),
    ],
)
def test_unreadable_file_raises_and_changes_nothing(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    world = create_uniform_map()
    with pytest.raises(tl.TileLabError, match=message):
        tl.Editor(world, name)
    assert ((tmp_path / name).read_text(), world.size) == (text, (25, 16))


def test_csv_never_drops_layers_or_flips(tmp_path):
    with pytest.raises(tl.TileLabError, match="cannot hold this map's 4 layers. Use a .tmx"):
        tl.Editor(load_village(), "map.csv")
    editor = tl.Editor(create_uniform_map(), "map.csv")
    editor.layer.flips[0, 0] = FLIP_X
    assert "flipped tiles" in editor.push("save").note
    editor.world.add_layer()
    assert "2 layers" in editor.push("save").note
    assert list(tmp_path.iterdir()) == []


def test_failed_save_stays_in_status_and_the_map_can_be_saved_elsewhere():
    editor = paint_cells(tl.Editor(create_uniform_map(), "nowhere/map.csv"), 3, (0, 0)).push("save")
    editor.view.hover(50, 50)
    assert "Not saved" in editor.note
    assert tl.read_grid(tl.Editor(editor.world, "map.csv").save(), "csv")[0, 0] == 3


@pytest.mark.parametrize("name", ["map.csv", "map.tmx"])
def test_restart_restores_unsaved_painting_as_one_undo_step(restart_kernel, name):
    editor = paint_cells(tl.Editor(create_uniform_map((100, 70)), name), 1, (0, 0)).push("save")
    editor.view.scroll_to(2000, 2000)
    paint_cells(paint_cells(editor, 2, (99, 69)), 3, (90, 60))
    restart_kernel()
    editor = tl.Editor(create_uniform_map((100, 70)), name)
    assert "Kept your unsaved painting" in editor.note
    assert [editor.world[cell] for cell in [(0, 0), (99, 69), (90, 60)]] == [1, 2, 3]
    assert editor.push("undo").world.cells.sum() == 1
    editor.push("redo").save()
    restart_kernel()
    assert "Kept" not in tl.Editor(create_uniform_map(), name).note


def test_restart_restores_added_layers_and_flips(restart_kernel):
    editor = tl.Editor(create_uniform_map(), "map.tmx").push("add_layer").push("flip_x")
    paint_cells(editor, 5, (2, 3))
    restart_kernel()
    layer = tl.Editor(create_uniform_map(), "map.tmx").world.tile_layers[1]
    assert (layer[2, 3], layer.flips[3, 2]) == (5, FLIP_X)


def test_painting_that_does_not_fit_a_changed_cell_is_kept_for_later():
    paint_cells(tl.Editor(create_uniform_map(), "map.tmx"), 7, (9, 9))
    one_tile = tl.Tileset(np.zeros((16, 16, 3), np.uint8), 16)
    assert "no tile 7" in tl.Editor(create_uniform_map(tileset=one_tile), "map.tmx").note
    assert "at least 10 × 10" in tl.Editor(create_uniform_map((5, 5)), "map.tmx").note
    terrain = tl.Tileset(tl.load_picture(tl.asset("terrain.png")), 16)
    world = tl.Editor(create_uniform_map(tileset=terrain), "map.tmx").world
    assert (world.tileset, world[9, 9]) == (terrain, 7)


@pytest.mark.parametrize("is_saved", [False, True])
def test_held_layers_and_arrays_stay_part_of_the_map(is_saved):
    editor = paint_cells(tl.Editor(load_village(), "map.tmx"), 3, (0, 0))
    if is_saved:
        editor.save()
    world = load_village()
    layers = list(world.layers)
    cells = world.cells
    tl.Editor(world, "map.tmx")
    assert world.layers == layers
    assert world.cells is cells
    assert cells[0, 0] == 3


def test_edit_made_in_the_cell_survives_restored_painting():
    paint_cells(tl.Editor(load_village(), "map.tmx"), 3, (0, 0))
    world = load_village()
    world[28, 23] = 7
    tl.Editor(world, "map.tmx")
    assert (world[0, 0], world[28, 23]) == (3, 7)


def test_status_names_what_the_file_overrides():
    tl.Editor(create_uniform_map(), "map.tmx").save()
    assert "overrides" not in tl.Editor(create_uniform_map(), "map.tmx").note
    world = create_uniform_map((9, 9), tileset=load_village().tileset)
    world.add_object((1, 1), "chest")
    note = tl.Editor(world, "map.tmx").note
    assert all(part in note for part in ("size", "tileset", "layers", "objects"))


def create_configured_map(tileset_options=None, grid=None, **layer_options):
    sheet = tl.load_picture(tl.asset("tiles.png"))
    tileset = tl.Tileset(sheet, 16, **{"blocked": [3]} | (tileset_options or {}))
    world = create_uniform_map(grid=grid, tileset=tileset)
    world.add_layer(**layer_options)
    return world


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"tileset_options": {"blocked": [3, 4]}}, "tile properties"),
        ({"tileset_options": {"blocked": []}}, "tile properties"),
        ({"tileset_options": {"one_way": [2]}}, "tile properties"),
        ({"tileset_options": {"animations": {1: [(1, 90), (2, 90)]}}}, "animations"),
        ({"tileset_options": {"offset": (0, 4)}}, "tileset"),
        ({"tileset_options": {"colour_key": "black"}}, "tileset"),
        ({"grid": tl.IsoGrid((25, 16), (32, 16))}, "grid"),
        ({"blocked": True}, "layer settings"),
        ({"opacity": 0.5}, "layer settings"),
    ],
)
@pytest.mark.parametrize("name", ["map.tmx", "map.tmj"])
def test_status_names_a_changed_argument_that_the_file_overrides(name, options, expected):
    tl.Editor(create_configured_map(**options), name).save()
    assert "overrides" not in tl.Editor(create_configured_map(**options), name).note
    assert f"overrides this cell's {expected}" in tl.Editor(create_configured_map(), name).note


def test_rerun_after_a_conflict_names_the_side_copy(restart_kernel, tmp_path):
    editor = paint_cells(tl.Editor(create_uniform_map(), "map.csv"), 3, (0, 0))
    (tmp_path / "map.csv").write_text("7", encoding="utf-8")
    editor.view._dispatch_events([ShortcutEvent("s", has_control=True)])
    restart_kernel()
    assert "went to map-2.csv" in tl.Editor(create_uniform_map(), "map.csv").note


def test_damaged_recovery_file_does_not_stop_the_editor(restart_kernel, tmp_path):
    paint_cells(tl.Editor(create_uniform_map(), "map.csv"), 3, (0, 0))
    (tmp_path / ".tilelab-recovery" / "other.npz").write_bytes(b"PK\x03\x04 damaged")
    restart_kernel()
    assert tl.Editor(create_uniform_map(), "map.csv").world[0, 0] == 3


def test_recovery_file_with_any_damaged_byte_does_not_stop_the_editor(tmp_path):
    paint_cells(tl.Editor(create_uniform_map(), "map.csv"), 3, (0, 0))
    (file,) = (tmp_path / ".tilelab-recovery").iterdir()
    data = file.read_bytes()
    for index in range(len(data)):
        file.with_name("other.npz").write_bytes(data[:index] + b"\xff" + data[index + 1 :])
        assert file in [recovery.file for recovery in read_recoveries(tmp_path)]


def test_map_may_be_on_another_drive_than_the_notebook(monkeypatch):
    monkeypatch.setattr("tilelab.editor.recovery.os", SimpleNamespace(path=ntpath))
    recovery = create_recovery(PureWindowsPath("C:/course"), PureWindowsPath("D:/map.csv"), None)
    assert recovery.map_name == "D:\\map.csv"
