"""A student's own answers, which differ from the worked ones, are assembled into an engine."""

import ast
import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import tilelab as tl
from tests.support.game_sources import read_archive, run_packed_game
from tests.support.lesson_runner import run_lesson, run_notebook
from tilelab.course.figures.engine_files import gather_engine
from tilelab.course.figures.engine_host import load_engine
from tilelab.course.figures.engine_parts import ALL_PARTS, find_parts
from tilelab.publish.export import build_game_page
from tilelab.workspace.editions import build_edition, list_lessons

# Two lessons define SIZE and `half` differently, and one has a `clamp` that is not the part.
ANSWERS = {
    "04.1": """
SIZE = 16
def source_in(tile, columns):
    row, column = divmod(tile, columns)  # Sam's own comment: é
    return [column * SIZE, row * SIZE, SIZE, SIZE]
""",
    "04.3": """
def tile_at(cells, x, y):
    if x not in range(np.shape(cells)[1]) or y not in range(len(cells)):
        return -1
    return int(cells[y][x])
""",
    "08.1": """
def frame_at(ticks, count, divider):
    return ticks % (count * divider) // divider
""",
    "10.2": """
def clamp(camera, view, size):
    return [sorted([0, c, max(s - v, 0)])[1] for c, v, s in zip(camera, view, size)]
""",
    "11.1": """
def first_blit(camera, tile_size):
    cell = [n // tile_size for n in camera]
    return cell, [cell[i] * tile_size - camera[i] for i in (0, 1)]
""",
    "11.2": """
from math import ceil
def tiles_needed(length, remainder, tile_size):
    return ceil((length + remainder) / tile_size)
""",
    "11.4": """
SIZE = 8
def half(gap):
    return ceil(abs(gap) / SIZE)
def eased(now, goal):
    return now + half(goal - now) * (1 if goal > now else -1)
""",
    "16.1": """
SIZE = 2
def half(gap):
    return abs(gap) / SIZE
def overlap(a, b):
    return all(
        abs(a[i] + half(a[i + 2]) - b[i] - half(b[i + 2])) < half(a[i + 2] + b[i + 2])
        for i in (0, 1)
    )
""",
    "18.2": """
def breadth_first(start, goal, neighbours):
    parents, queue = {start: None}, deque([start])
    while queue and queue[0] != goal:
        cell = queue.popleft()
        for other in neighbours(cell):
            if other not in parents:
                parents[other] = cell
                queue.append(other)
    return trace_back(parents, goal) if queue else []
""",
    "21.4": """
def get_corner_tile(corners, x, y, terrain_count):
    (nw, ne), (sw, se) = corners[y : y + 2, x : x + 2]
    return nw + terrain_count * (ne + terrain_count * (se + terrain_count * sw))
""",
    "23.2": """
def get_overlapped_cells(box):
    def span(start, size):
        return range(int(start // 16), -int(-(start + size) // 16))
    return {(x, y) for x in span(box[0], box[2]) for y in span(box[1], box[3])}
""",
    "23.3": """
def clamp(value, low, high):
    return max(low, min(value, high))
def move_axis(box, axis, distance, is_solid):
    new = [n + distance * (i == axis) for i, n in enumerate(box)]
    walls = [cell[axis] * 16 for cell in get_overlapped_cells(new) if is_solid(cell)]
    for wall in walls:
        limits = (-math.inf, wall - box[axis + 2]) if distance > 0 else (wall + 16, math.inf)
        new[axis] = clamp(new[axis], *limits)
    return new, len(walls) > 0
""",
    "25.1": """
class TileMap:
    def __init__(self, cells, sheet, sheet_columns, solid_tiles):
        self.cells, self.sheet, self.column_count = cells, sheet, sheet_columns
        self.walls = {-1, *solid_tiles}
    def is_solid(self, cell):
        return tile_at(self.cells, *cell) in self.walls
    def draw(self, screen, camera, view):
        x0, y0 = camera
        for x in range(x0 // 16, (x0 + view[0]) // 16 + 1):
            for y in range(y0 // 16, (y0 + view[1]) // 16 + 1):
                if tile_at(self.cells, x, y) >= 0:
                    source = source_in(self.cells[y, x], self.column_count)
                    screen.blit(self.sheet, (16 * x - x0, 16 * y - y0), source)
""",
    "25.2": """
class Camera:
    def __init__(self, view, world_size):
        self.view, self.limit, self.position = view, world_size, (0, 0)
    def follow(self, point):
        goal = clamp([p - v // 2 for p, v in zip(point, self.view)], self.view, self.limit)
        self.position = tuple(map(eased, self.position, goal))
    def to_screen(self, point):
        return tuple(p - c for p, c in zip(point, self.position))
""",
    "25.3": """
def draw_sprites(screen, sprites, camera):
    for sprite in sorted(sprites, key=lambda s: s[1][1] + s[2][3]):
        screen.blit(sprite[0], camera.to_screen(sprite[1]), sprite[2])
""",
    "25.4": """
class GameLoop:
    def __init__(self, update, tick_ms=16, max_ticks=5):
        self.step, self.tick_ms = update, tick_ms
        self.max_ms, self.pending_ms = max_ticks * tick_ms, 0
    def advance(self, elapsed_ms):
        available_ms = min(self.pending_ms + elapsed_ms, self.max_ms)
        tick_count, self.pending_ms = divmod(available_ms, self.tick_ms)
        for _ in range(tick_count):
            self.step()
""",
}
# Runs my_game.py as a script, with tilelab unimportable, a fixed clock and the right arrow held.
PYGAME_DRIVER = """
import collections, runpy, sys
sys.modules["tilelab"] = None
import pygame

frame_count = 0
def flip():
    global frame_count
    frame_count += 1
    if frame_count == 50:
        pygame.image.save(pygame.display.get_surface(), "frame.png")
        pygame.event.post(pygame.event.Event(pygame.QUIT))
class Clock:
    def tick(self, rate):
        return 16
pygame.display.flip, pygame.time.Clock = flip, Clock
pygame.key.get_pressed = lambda: collections.defaultdict(bool, {pygame.K_RIGHT: True})
runpy.run_path("my_game.py", run_name="__main__")
"""
ENGINE_PATH = Path("my_engine.py")


def save_answers(answers):
    """Put `answers` into student notebooks in the working directory."""
    for number, source in answers.items():
        (lesson,) = (path for path in list_lessons() if path.name.startswith(number[:2]))
        path = Path(lesson.name)
        notebook = json.loads(
            path.read_bytes() if path.exists() else build_edition(lesson, "student")
        )
        for cell in notebook["cells"]:
            grade_id = cell["metadata"].get("nbgrader", {}).get("grade_id")
            if grade_id == f"solution-{number.replace('.', '-')}":
                cell["source"] = source.strip()
        path.write_text(json.dumps(notebook), encoding="utf-8")


def read_engine():
    return ENGINE_PATH.read_text(encoding="utf-8")


def edit_engine(old, new):
    assert old in read_engine()
    ENGINE_PATH.write_text(read_engine().replace(old, new), encoding="utf-8")


@pytest.fixture(autouse=True)
def course_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("25")


def test_a_students_answers_run_the_game_in_the_notebook_and_on_pygame(lesson):
    pytest.importorskip("pygame")
    save_answers(ANSWERS)
    student = run_notebook(json.loads(Path("25_your_own_engine.ipynb").read_bytes()))
    assert "Added 16 of yours" in student.get_cell_result("create_gatherer").push("gather").note

    source = read_engine()
    assert "# Sam's own comment: é" in source
    assert "tilelab" not in source and "borrowed" not in source
    engine = load_engine()
    assert all(tl.check(number, getattr(engine, name)).passed for number, name in ALL_PARTS.items())

    player = student.get_cell_result("engine_host.load_engine").push("reload")
    pixels = player.tick(50, "right").screen.pixels()
    worked = lesson.get_cell_result("def create_draft_engine").push("reload")
    assert np.array_equal(pixels, worked.tick(50, "right").screen.pixels())

    environment = os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    subprocess.run([sys.executable, "-c", PYGAME_DRIVER], env=environment, check=True, timeout=120)
    assert np.array_equal(tl.load_picture("frame.png").pixels, pixels)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("def eased(now, goal):", "def eased(now, goal):\n    return goal"),
        ("y, terrain_count):", "y, terrain_count):\n    return 85"),
        ("key=get_bottom", "key=get_bottom, reverse=True"),
    ],
)
def test_each_suggested_edit_changes_the_game_and_persists_after_gathering(lesson, old, new):
    gather_engine(borrow_worked_answers=True)
    player = lesson.get_cell_result("engine_host.load_engine")
    before = player.push("reload").tick(50, "right").screen.pixels()
    edit_engine(old, new)
    edited = ENGINE_PATH.read_bytes()
    assert not np.array_equal(player.push("reload").tick(50, "right").screen.pixels(), before)
    assert "nothing new" in gather_engine(borrow_worked_answers=True)
    assert ENGINE_PATH.read_bytes() == edited


def test_notebook_exports_its_game_on_the_edited_engine_file(lesson, tmp_path):
    save_answers({"25.4": ANSWERS["25.4"]})  # the other exercises are borrowed
    notebook_name = "25_your_own_engine.ipynb"
    with pytest.raises(tl.TileLabError, match="my_engine.py does not exist. Press gather"):
        tl.export_game(notebook_name, "game.html")

    gather_engine(borrow_worked_answers=True)
    edit_engine("y, terrain_count):", "y, terrain_count):\n    return 85")
    html = tl.export_game(notebook_name, "game.html").contents.decode()
    assert read_archive(html)["game/my_engine.py"] == ENGINE_PATH.read_bytes()
    assert run_packed_game(html, tmp_path / "page", tick_count=30) == 30
    player = lesson.get_cell_result("engine_host.load_engine").push("reload")
    assert np.array_equal(build_game_page(notebook_name).first_frame, player.screen.pixels())

    edit_engine("    return 85", "    import subprocess\n    return 85")
    with pytest.raises(tl.TileLabError, match="my_engine.py, line .* cannot import subprocess"):
        tl.export_game(notebook_name, "game.html")


def test_gathering_again_adds_what_is_missing_and_keeps_every_edit():
    save_answers({number: ANSWERS[number] for number in ("04.1", "08.1")})
    report = gather_engine()
    assert "Added 2 of yours" in report and "eased (exercise 11.4) is not written" in report
    with pytest.raises(tl.TileLabError, match="lacks tile_at, clamp"):
        load_engine()
    edit_engine("SIZE = 16", "SIZE = 32  # mine")
    edit_engine("return ticks %", "return 0 * ticks %")
    _, edited_code = read_engine().split("\n", 1)
    Path("my_game.py").write_text("mine", encoding="utf-8")
    Path("my_art/hero.png").write_bytes(b"mine")

    save_answers(ANSWERS)
    assert "Added 14 of yours" in gather_engine()
    assert edited_code in read_engine()
    assert Path("my_game.py").read_bytes() == Path("my_art/hero.png").read_bytes() == b"mine"
    assert (load_engine().SIZE, load_engine().eased(0, 80)) == (32, 10)


def test_an_own_answer_replaces_only_an_unedited_borrowed_part():
    assert "Borrowed 16" in gather_engine(borrow_worked_answers=True)
    edit_engine("\n\n\n# Exercise 10.2", "\n    # my note\n\n\n# Exercise 10.2")  # in frame_at
    save_answers({number: ANSWERS[number] for number in ("04.1", "08.1", "11.2")})
    assert "Added 2 of yours: source_in, tiles_needed." in gather_engine()
    assert "# my note" in read_engine()
    names = [node.name for node in ast.parse(read_engine()).body if hasattr(node, "name")]
    assert len(names) == len(set(names))
    assert load_engine().source_in(9, 8) == [16, 16, 16, 16]


def test_a_deleted_function_is_gathered_again():
    save_answers({"08.1": ANSWERS["08.1"]})
    gather_engine()
    edit_engine(ANSWERS["08.1"], "\n")
    assert "Added 1 of yours: frame_at." in gather_engine()


@pytest.mark.parametrize("data", [b"def broken(:\n", "# é".encode("utf-16"), b"x = '\xe9'\n"])
def test_unreadable_engine_raises_and_is_not_modified(data):
    ENGINE_PATH.write_bytes(data)
    with pytest.raises(tl.TileLabError, match="my_engine.py is not valid Python"):
        gather_engine(borrow_worked_answers=True)
    assert ENGINE_PATH.read_bytes() == data


def test_an_engine_saved_on_windows_is_extended():
    ENGINE_PATH.write_bytes("\ufeffdef eased(now, goal):\r\n    return goal  # é\r\n".encode())
    gather_engine(borrow_worked_answers=True)
    assert load_engine().eased(0, 80) == 80
    assert "# é" in read_engine()


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        ("return camera", "does not pass its check"),
        ("return (", "does not pass its check"),
        ("return tl.clamp_camera(camera, view, size)", "needs `tl`, which uses tilelab"),
        ("import tilelab; return tilelab.clamp_camera(camera, view, size)", "uses tilelab"),
    ],
)
def test_an_unusable_answer_is_named_with_a_link_and_borrowed(body, problem):
    save_answers({"10.2": f"def clamp(camera, view, size):\n    {body}", "08.1": ANSWERS["08.1"]})
    parts = find_parts()
    rows = parts._repr_html_().split("<tr>")
    assert any(problem in row and 'href="10_camera.ipynb"' in row for row in rows)
    assert ["frame_at" in row for row in rows if "✓" in row] == [True]
    assert tl.check("10.2", *parts.get_functions("clamp")).passed


def test_gathering_with_nothing_solved_writes_nothing():
    assert gather_engine().count("is not written") == 16
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize(("frame_ms", "tick_count"), [(6, 30), (24, 30), (80, 30), (160, 15)])
def test_accumulator_keeps_tick_rate_up_to_max_ticks(lesson, frame_ms, tick_count):
    live = lesson.get_cell_result("Your GameLoop")
    assert f"ran {tick_count} ticks in 480 ms" in live.set(frame_ms=frame_ms).note


def test_slime_collision_resets_gems_and_all_gems_are_collectable(lesson):
    engine = lesson.create_draft_engine()
    game = lesson.create_game(engine, lesson.load_art)
    gems, start = list(game.gems), lesson.find_cells("@")[0]
    assert len(gems) == 8
    game.gems = gems[:1]
    for _ in range(400):
        lesson.update_game(engine, game, [])
    assert game.gems == gems

    def list_neighbours(cell):
        sides = [(cell[0] + dx, cell[1] + dy) for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))]
        return [side for side in sides if not game.is_solid(side)]

    game = lesson.create_game(engine, lesson.load_art)
    for gem in gems:
        assert engine.breadth_first(start, gem, list_neighbours)
        game.hero = lesson.get_cell_box(gem)
        lesson.update_game(engine, game, [])
    assert game.gems == []


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda screen, *_: screen.tile(None, 0, (0, 0)), "only screen.blit"),
        (lambda screen, *_: screen.blit(None, (0, 0), source=None), "pygame names them"),
    ],
)
def test_a_call_that_pygame_lacks_is_explained(draw, message):
    assert message in repr(tl.check("25.3", draw))
