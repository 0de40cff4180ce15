"""Lesson 20 in JupyterLab, with real keys, up to the download of the exported game."""

from PIL import Image

from tilelab.workspace.editions import list_lessons

# The direction of the next step towards the compass.
NEXT_DIRECTION = """[
    direction for direction in state.world.grid.directions
    if state.world.grid.step(state.hero.cell, direction)
    in tl.find_path(state.world, state.hero.cell, state.compass_cell)[1:2]
]"""


def walk_until(notebook, condition):
    for _ in range(80):
        if notebook.evaluate_python(f"bool({condition})"):
            return
        notebook.wait_for("not state.is_compass_dirty")
        (direction,) = notebook.evaluate_python(NEXT_DIRECTION)
        start = tuple(notebook.evaluate_python("state.hero.cell"))
        notebook.page.keyboard.press(f"Arrow{direction.title()}")
        notebook.wait_for(f"is_over(state) or {start} != state.hero.cell == state.hero.target")
    raise AssertionError(f"{condition} is still false after 80 steps.")


def test_keys_win_a_garden_and_the_share_cell_offers_the_page(lab):
    (lesson,) = (path for path in list_lessons() if path.name.startswith("20"))
    with lab.lesson(lesson) as notebook:
        notebook.run_all()
        screen_count = notebook.assert_pixels_match()
        # One gem keeps the game short, and extra hearts make a slow machine no handicap.
        setup = "GEM_COUNT = 1\nstate = create_state(1)\nstate.heart_count = 9"
        notebook.evaluate_python("0", before=setup)
        notebook.click(190, 200, index=screen_count - 1)
        notebook.wait_for("state.tick_count > 1")
        walk_until(notebook, "has_won(state)")
        notebook.page.keyboard.press("Space")
        notebook.wait_for("state.level == 2 and state.tick_count > 0")
        notebook.page.get_by_role("button", name="Pause").click()
        notebook.assert_pixels_match()

        sources = [cell["source"] for cell in notebook.cells()]
        index = next(index for index, text in enumerate(sources) if text.startswith("SHARE"))
        notebook.set_cell_source(index, sources[index].replace("False", "True"))
        notebook.run_cell(index)
        with notebook.page.expect_download() as download:
            notebook.page.get_by_role("link", name="Download lantern.html").click()
        expected = (notebook.directory / "lantern.html").read_bytes()
        assert download.value.path().read_bytes() == expected
        with Image.open(notebook.directory / "lantern.gif") as gif:
            assert gif.n_frames > 10
        assert notebook.evaluate_python("state.level") == 2
        assert notebook.errors == []
