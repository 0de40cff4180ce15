import re
import shutil
from itertools import product

import numpy as np
import pytest

import tilelab as tl
from tests.support.lesson_runner import run_lesson
from tests.support.requirements import get_tool_path
from tilelab.checking.check import find_exercise
from tilelab.workspace.editions import NOTEBOOKS, read_notebook


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("17")


def test_margin_and_spacing_agree_with_the_loaded_tileset(lesson):
    for tile in range(32):
        assert lesson.spaced_source(tile, 8, 1, 2) == lesson.village.tileset.source(tile)
    assert (
        lesson.get_cell_result("def show_old_source").set(tile=31).note
        == "source (112, 48, 16, 16)"
    )
    assert (
        lesson.get_cell_result("def show_your_source").set(tile=31).note
        == "source (127, 55, 16, 16)"
    )


def test_gid_lookup_matches_library(lesson):
    live, tilesets = lesson.get_cell_result("def show_gid("), list(lesson.village.tilesets.values())
    for gid in range(1, 41):
        tileset, tile = lesson.village.find(gid - 1)
        note = live.set(gid=gid).note
        assert note == f"gid {gid} is tile {tile} of tileset {tilesets.index(tileset)}"


def test_unpacked_tiles_and_flips_match_library(lesson):
    for layer in tl.load(tl.asset("village.tmx")).tile_layers:
        for index, stored in np.ndenumerate(lesson.layers[layer.name]):
            gid, x, y, diagonal = lesson.unpack(int(stored))
            assert gid - 1 == layer.cells[index]
            assert 8 * x + 4 * y + 2 * diagonal == layer.flips[index]


def test_the_bridge_is_planks_with_the_diagonal_flag(lesson):
    live = lesson.get_cell_result("def show_bits").set(gid=8, flip_x=False, diagonal=True)
    assert live.note == f"stored as {lesson.layers['ground'][13, 27]}" == "stored as 536870920"


@pytest.mark.parametrize(("x", "y", "diagonal"), list(product((False, True), repeat=3)))
def test_all_eight_flips_agree_with_the_library(lesson, x, y, diagonal):
    world = tl.TileMap([[7]], lesson.tilesets[0])
    world.tile_layers[0].flips[0, 0] = 8 * x + 4 * y + 2 * diagonal
    planks = lesson.tilesets[0].picture.part(lesson.tilesets[0].source(7))
    assert np.array_equal(lesson.flipped(planks, x, y, diagonal), tl.render(world))


@pytest.mark.parametrize("number", ["17.2", "17.3", "17.5", "17.6"])
def test_each_mistake_picture_differs_from_expected(number):
    for message, mistake in find_exercise(number).mistakes.items():
        report = tl.check(number, mistake)
        if "Error" not in report.details:
            assert not np.array_equal(report.pictures["yours"], report.pictures["expected"]), (
                message
            )
        assert "expected" in report.pictures


def test_the_broken_flips_rotate_counterclockwise(lesson):
    pixels = np.arange(256, dtype=np.int32).reshape(16, 16)
    assert np.array_equal(lesson.flipped(pixels, True, False, True), np.rot90(pixels, -1))
    assert np.array_equal(lesson.broken_flipped(pixels, True, False, True), np.rot90(pixels))
    assert "still there" in tl.check("17.4", lesson.broken_flipped).diagnosis


@pytest.mark.parametrize("layer", ["ground", "details", "standing"])
def test_village_render_matches_library(lesson, layer):
    live = lesson.get_cell_result("def draw_village")
    all_layers = live.screens[0].pixels()
    assert live.note == live.set(**{layer: False}).note == "Same as tl.load: True"
    assert not np.array_equal(live.screens[0].pixels(), all_layers)
    live.set(**{layer: True})


def test_the_walker_starts_on_the_object_and_stops_at_a_blocked_tile(lesson):
    game = lesson.get_cell_result("def walk_on")
    assert game.note == "(1, 13)"
    assert (
        game.tick(24, "right").tick(60, "down").note == "(3, 14)"
    )  # the sign blocks the next cell


def test_the_gem_is_reached_only_after_painting_and_saving(lesson, tmp_path):
    def walk_to_island(game):
        assert "longer jetty" in game.note
        return game.tick(12 * 8, "right").tick(12 * 3, "down").note

    assert (
        walk_to_island(lesson.get_cell_result("def describe_progress"))
        == "The gem is still out there."
    )
    left, top = lesson.editor.view.camera
    lesson.editor.view.drag(*((16 * x - left, 16 * 23 - top) for x in (25, 26)))
    tl.save(lesson.village, tmp_path / "village.tmj")
    lesson.saved_world = tl.load(tmp_path / "village.tmj")
    lesson.details = lesson.saved_world.layer("details")
    game = lesson.walk_on(
        lesson.saved_world, (18, 23), lesson.describe_progress, lesson.collect_gem
    )
    assert walk_to_island(game) == "You have the gem!"


def test_the_saved_village_differs_by_two_planks(lesson):
    before, after = tl.load(tl.asset("village.tmx")), lesson.reloaded
    assert np.argwhere(before.cells != after.cells).tolist() == [[23, 23], [23, 24]]
    assert [o.properties for o in after.objects] == [o.properties for o in before.objects]


def test_custom_sheet_example_creates_a_walkable_map(lesson, tmp_path, monkeypatch):
    prose = "\n".join(cell.source for cell in read_notebook(NOTEBOOKS / "17_tiled.ipynb").cells)
    (recipe,) = re.findall(r"```python\n(.*?)```", prose, re.S)
    monkeypatch.chdir(tmp_path)
    shutil.copy(tl.asset("tiles.png"), "my_sheet.png")
    tl.save(tl.load(tl.asset("village.tmx")), "my_map.tmx")  # the name of the learner's own map
    variables = {"tl": tl, "np": np}
    exec(recipe.replace("tl.Editor", "editor = tl.Editor"), variables)
    editor = variables["editor"]
    assert editor.world.grid.size == (25, 16)
    editor.tile = 3
    editor.view.click(56, 8)
    editor.push("save")
    assert lesson.walk_on(tl.load("new_map.tmx"), (0, 0)).tick(60, "right").note == "(2, 0)"


def test_covered_cells_equal_those_that_the_library_blocks(lesson):
    for rect, columns, rows in find_exercise("17.6").cases:
        world = tl.TileMap(np.zeros((rows, columns), np.int32), lesson.tilesets[0])
        wall = world.add_object((0, 0), blocked=True)
        wall.shape, wall.position, wall.size = "rectangle", rect[:2], rect[2:]
        expected = {(x, y) for y, x in np.argwhere(world.blocked()).tolist()}
        assert lesson.find_covered_cells(rect, columns, rows) == expected


def test_only_a_wall_thinner_than_a_cell_can_block_nothing(lesson):
    def can_be_missed(width):
        return any(not lesson.find_covered_cells((x, 0, width, 16), 4, 1) for x in range(16))

    assert can_be_missed(15) and not can_be_missed(16)


def test_tiles_set_by_code_persist_after_editor_rerun():
    lesson = run_lesson("17")
    left, top = lesson.editor.view.camera
    lesson.editor.view.click(16 * 25 - left, 16 * 23 - top)
    lesson.run_cell(next(run.source for run in lesson._runs if "editor.tile = 7" in run.source))
    lesson.run_cell("ground[28, 23] = 7")
    assert (lesson.village[25, 23], lesson.village[28, 23]) == (7, 7)


@pytest.mark.slow
def test_custom_map_cells_accept_each_tiled_example(monkeypatch):
    paths = sorted((get_tool_path("TILELAB_SHARED") / "tiled-examples").rglob("*.tmx"))
    assert len(paths) >= 9
    lesson = run_lesson("17")
    monkeypatch.chdir(lesson._directory)
    load_source, walk_source, edit_source = (run.source for run in lesson._runs[-3:])
    for path in paths:
        world = lesson.run_cell(load_source.replace('tl.asset("village.tmx")', repr(str(path))))
        assert all(repr(layer.name) in repr(world) for layer in world.layers)

        game = lesson.run_cell(walk_source)
        visited = {game.note}
        for keys in ("right", "down", "left", "up"):
            visited.add(game.tick(24, keys).note)
        assert len(visited) > 1, path.name

        editor = lesson.run_cell(edit_source)
        editor.set(tool="fill").view.click(editor.view.width // 2, editor.view.height // 2)
        saved = tl.load(editor.save())
        assert editor.save().name == f"{path.stem}_edited.tmx"
        for actual, expected in zip(saved.tile_layers, editor.world.tile_layers, strict=True):
            assert np.array_equal(actual.cells, expected.cells)
