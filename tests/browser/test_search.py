from tests.browser.lab import wait_until
from tilelab.workspace.editions import list_lessons

BROKEN_SEARCH = """
from tilelab.course.figures import boards

def a_star(start, goal, neighbours, cost, estimate):
    return {}[start]

boards.explore(a_star, boards.SNOWFIELD).set(grid="hex")
"""


def test_dragging_goal_reruns_search(lab):
    with lab.lesson(list_lessons()[18]) as notebook:
        notebook.run_all()
        index = notebook.assert_pixels_match() - 3  # the board of A*, above the heuristic's
        start, end = notebook.evaluate_python(
            "[board.world.grid.centre(cell) for cell in (board.goal, (4, 2))]",
            before="live = [w for w in Out.values() if type(w) is tl.Live][-2]\n"
            "board = live.screens[0]",
        )

        def locate_drag():  # Run All can still scroll the board out of the window
            overlay = notebook.get_input_overlay(index)
            overlay.evaluate("element => element.scrollIntoView({block: 'center'})")
            positions = [notebook.get_page_position(*point, index) for point in (start, end, start)]
            assert positions[0] == positions[2]
            assert all(100 < y < notebook.page.viewport_size["height"] for _, y in positions)
            return positions[:2]

        start_position, end_position = wait_until(locate_drag)
        notebook.page.mouse.move(*start_position)
        notebook.page.mouse.down()
        notebook.page.mouse.move(*end_position, steps=8)
        notebook.page.mouse.up()
        notebook.wait_for("board.goal", [4, 2])
        notebook.page.get_by_text("The path takes 4 steps").wait_for()
        notebook.assert_pixels_match()


def test_error_in_search_shows_learners_line_without_traceback(lab):
    with lab.notebook(BROKEN_SEARCH) as notebook:
        notebook.run_all()  # asserts that no cell has an error output
        notebook.page.get_by_text("In a_star, line 4").wait_for()
