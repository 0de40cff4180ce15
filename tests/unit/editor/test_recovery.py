"""Unsaved painting belongs to its file, and to its cell only if it has no file."""

import zipfile
from pathlib import Path

import pytest

import tilelab as tl
from tests.support.editor_helpers import create_uniform_map, find_cells_with_tile, paint_cells
from tilelab.world.layers import FLIP_X

# What three editors of commit 63ceb96 left in a directory, each painting on create_uniform_map().
RELEASED_PAINTING_PATH = Path(__file__).parents[2] / "fixtures" / "unsaved_painting.zip"


def open_editor(path=None):
    return tl.Editor(create_uniform_map(), path)


@pytest.mark.parametrize("is_saved", [False, True])
def test_painting_stays_with_its_file_when_the_cell_names_another(select_cell, is_saved):
    editor = paint_cells(open_editor("a.tmx"), 1, (0, 0))
    if is_saved:
        editor.save()
    paint_cells(editor, 2, (1, 0))
    other = tl.Editor(create_uniform_map((9, 9)), "b.tmx")
    assert "unsaved painting of a.tmx is kept" in other.note
    saved = tl.load(other.save())
    assert (saved.size, saved.cells.any()) == ((9, 9), False)
    assert not open_editor().world.cells.any()
    select_cell("another cell")
    assert open_editor("a.tmx").world.cells[0, :2].tolist() == [1, 2]


def test_painting_without_a_file_belongs_to_its_cell(select_cell, restart_kernel):
    open_editor("existing.csv").save()
    paint_cells(open_editor(), 4, (1, 1))
    restart_kernel()
    assert open_editor("existing.csv").world[1, 1] == 0
    select_cell("another cell")
    assert open_editor().world[1, 1] == 0
    select_cell("cell")
    assert open_editor().world[1, 1] == 4


def test_painting_without_a_file_moves_to_its_cells_new_file(select_cell, restart_kernel):
    world = paint_cells(open_editor(), 4, (1, 1)).world
    assert tl.Editor(world, "new.csv").unsaved
    restart_kernel()
    assert open_editor().world[1, 1] == 0
    assert open_editor("new.csv").world[1, 1] == 4


@pytest.mark.parametrize("is_same_map", [False, True])
def test_hovering_over_the_first_editor_keeps_the_seconds_painting(restart_kernel, is_same_map):
    first = paint_cells(open_editor("map.tmx"), 3, (0, 0))
    world = first.world if is_same_map else create_uniform_map()
    paint_cells(tl.Editor(world, "map.tmx"), 3, (5, 5))
    first.view.hover(50, 50)
    restart_kernel()
    assert find_cells_with_tile(open_editor("map.tmx").world, 3) == {(0, 0), (5, 5)}


def test_painting_of_two_editors_of_one_file_is_merged_and_saved_once(restart_kernel, tmp_path):
    first = paint_cells(open_editor("map.tmx"), 3, (0, 0))
    paint_cells(open_editor("map.tmx"), 3, (5, 5))
    paint_cells(first, 3, (9, 9))
    restart_kernel()
    merged = open_editor("map.tmx")
    assert find_cells_with_tile(merged.world, 3) == {(0, 0), (5, 5), (9, 9)}
    merged.save()
    assert list(tmp_path.glob(".tilelab-recovery/*")) == []


def clear_map(world):
    world.cells[:] = 0
    return world


@pytest.mark.parametrize(
    "get_next_map",
    [
        lambda world: world,
        lambda world: create_uniform_map(),
        lambda world: tl.TileMap(world.cells, world.tileset),
        clear_map,
    ],
    ids=["same", "new", "copy", "cleared"],
)
@pytest.mark.parametrize("path", [None, "new.tmx", "saved.tmx"])
def test_reruns_never_lose_painting(select_cell, restart_kernel, path, get_next_map):
    open_editor("saved.tmx").save()
    editor = open_editor(path)
    for x in range(3):
        paint_cells(editor, 3, (x, 0))
        editor = tl.Editor(get_next_map(editor.world), path)
    restart_kernel()
    assert find_cells_with_tile(open_editor(path).world, 3) == {(0, 0), (1, 0), (2, 0)}


def test_rerun_on_the_same_map_keeps_each_undo_step(select_cell):
    world = paint_cells(paint_cells(open_editor(), 1, (0, 0)), 2, (1, 0)).world
    editor = tl.Editor(world).push("undo")
    assert world.cells[0, :2].tolist() == [1, 0]
    assert not editor.push("undo").unsaved


def test_one_map_object_opened_from_two_files_mixes_nothing():
    open_editor("a.tmx").save()
    paint_cells(open_editor("b.tmx"), 2, (0, 0)).save()
    first = paint_cells(open_editor("a.tmx"), 1, (1, 0))
    world = tl.Editor(first.world, "b.tmx").world
    assert world.cells[0, :2].tolist() == [2, 0]
    assert "opened b.tmx into this map" in paint_cells(first, 5, (2, 0)).note
    with pytest.raises(tl.TileLabError, match="opened b.tmx into this map"):
        first.save()
    assert tl.Editor(world, "a.tmx").world.cells[0, :3].tolist() == [0, 1, 0]


def test_unsaved_empty_layer_is_restored(restart_kernel):
    paint_cells(open_editor("map.tmx").push("add_layer").push("add_layer"), 3, (1, 1))
    for _ in range(2):
        restart_kernel()
        editor = open_editor("map.tmx")
    layers = editor.push("add_layer").world.layers
    assert [layer.name for layer in layers] == ["ground", "layer 1", "layer 2", "layer 3"]
    assert [layer[1, 1] for layer in layers] == [0, -1, 3, -1]
    editor.push("undo").push("undo")
    restart_kernel()
    assert len(open_editor("map.tmx").world.layers) == 1


def test_painting_after_a_conflict_belongs_to_the_side_copy(restart_kernel, tmp_path):
    editor = paint_cells(open_editor("map.csv"), 3, (0, 0))
    (tmp_path / "map.csv").write_text("7,7", encoding="utf-8")
    paint_cells(editor.push("save"), 4, (1, 0))
    restart_kernel()
    assert open_editor("map.csv").world.cells.tolist() == [[7, 7]]
    assert open_editor("map-2.csv").world.cells[0, :2].tolist() == [3, 4]


def test_unwritable_recovery_directory_is_reported_and_loses_nothing(tmp_path):
    (tmp_path / ".tilelab-recovery").write_text("not a directory", encoding="utf-8")
    editor = paint_cells(open_editor("map.tmx").push("save"), 3, (0, 0))
    assert "Save soon" in editor.note
    assert tl.Editor(editor.world, "map.tmx").world[0, 0] == 3


def test_painting_stored_by_the_previous_release_opens(select_cell, restart_kernel, tmp_path):
    with zipfile.ZipFile(RELEASED_PAINTING_PATH) as archive:
        archive.extractall(tmp_path)
    for _ in range(2):  # the second time, from the archives that the first wrote
        restart_kernel()
        select_cell("b")
        assert open_editor().world[1, 1] == 4
        ground, added = open_editor("layers.tmx").world.layers
        assert (ground[24, 15], added[2, 3], added.flips[3, 2]) == (3, 5, FLIP_X)
        editor = open_editor("conflict.csv")
        assert editor.world.cells.tolist() == [[0, 6]]
        assert editor.note.count("went to conflict-2.csv") == 1
