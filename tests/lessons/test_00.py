import numpy as np
import pytest

import tilelab as tl
from tests.support.lesson_runner import run_lesson
from tilelab.course.figures import welcome
from tilelab.workspace.editions import copy_course, fresh_lesson, list_lessons, read_notebook


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("00")


CELLS = read_notebook(list_lessons()[0]).cells
PROSE = "\n".join(cell.source for cell in CELLS)


def find_gem(screen):
    """Return the gem's destination, or None."""
    return next((b.placement for b in screen.frame.blits if b.source == (0, 48, 16, 16)), None)


def test_every_lesson_is_listed_under_its_own_title():
    for path in list_lessons()[1:]:
        title = read_notebook(path).cells[0].source.splitlines()[0]
        assert f"[{title.removeprefix('# ').replace(' · ', ' ')}]({path.name})" in PROSE


def test_hero_crosses_bridge_and_is_blocked_by_river(lesson):
    game = lesson.get_cell_result("village_walk")
    (hero,) = game.screens[0].world.sprites
    game.tick(12 * 5, "right").tick(24, "up")
    assert hero.cell == (27, 13)
    game.tick(12 * 4, "d")
    assert hero.cell == (31, 13)


@pytest.mark.parametrize("view_index", range(3))
def test_click_toggles_a_tree_in_all_three_views(view_index):
    live = welcome.three_worlds()
    view, before = live.screens[view_index], [tl.render(view.world) for view in live.screens]

    def list_changed():
        return [(tl.render(v.world) != b).any() for v, b in zip(live.screens, before, strict=True)]

    view.click(*view.world.grid.centre((0, 0)))
    assert not any(list_changed()), "a click on water changes nothing"
    view.click(*view.world.grid.centre((5, 4)))
    assert live.note.startswith("Column 5, row 4.")
    assert all(list_changed())
    view.click(*view.world.grid.centre((5, 4)))
    assert not any(list_changed())


@pytest.mark.parametrize("first", [(0, 0), (120, 20), (200, 56), (120, 56), (200, 20)])
def test_set_up_check_passes_only_observed_events(first):
    live = welcome.set_up_check()
    (screen,) = live.screens
    assert "✓" not in live.note and find_gem(screen) is None
    screen.click(*first)
    screen.click(*first)
    assert "✓ Clicks   ○ Canvas   ○ Key down   ○ Key up" in live.note
    screen.click(*np.add(find_gem(screen), 8).tolist())
    screen.press("k")
    assert "✓ Clicks   ✓ Canvas   ✓ Key down   ○ Key up" in live.note
    screen.release("k")
    assert "Everything works" in live.note


def test_warm_up_draws_the_suggested_mistake_and_has_zero_points(lesson, monkeypatch):
    live = lesson.get_cell_result("def crossing")
    assert live.set(tiles=9).screens[0].frame.blits[-1].x == 32 + 9 * 16 - 1
    monkeypatch.setattr(lesson, "bridge_length", lambda tiles: tiles)
    assert live.set(tiles=5).screens[0].frame.blits[-1].x == 32 + 5 - 1
    assert "number of tiles" in tl.check("00.1", lesson.bridge_length).diagnosis
    assert sum(cell.metadata.get("nbgrader", {}).get("points", 0) for cell in CELLS) == 0


def test_fresh_copy_has_the_documented_name(tmp_path):
    copy_course(tmp_path)
    assert f"`{fresh_lesson('04', tmp_path).name}`" in PROSE


def test_lone_file_shows_empty_progress_and_explains_a_missing_course(lesson):
    assert lesson.get_cell_result("show_progress").find_next_exercise() == "00.1"
    buttons = lesson.get_cell_result("show_backup")
    buttons.download_button.click()
    assert "There is no course" in buttons.status.value
