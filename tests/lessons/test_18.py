import inspect
import re
from functools import partial
from heapq import heappop, heappush
from itertools import accumulate

import pytest

import tilelab as tl
from tests.support.lesson_runner import execute_source, run_lesson
from tilelab.course.figures import boards
from tilelab.runtime.timeout import ExecutionTimeout


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("18")


def get_note_numbers(live):
    """Return the visited count, the frontier size, and the path's steps and cost."""
    return [int(number) for number in re.findall(r"\d+", live.note)]


def drag_through(board, *cells):
    board.drag(*map(board.world.grid.centre, cells))


def test_neighbour_count_depends_on_grid(lesson):
    live = lesson.get_cell_result("def show_neighbours")
    assert [live.set(grid=grid).note.count("(") - 2 for grid in boards.GRIDS] == [4, 6, 4]


def test_wave_18_reaches_goal_at_distance_12(lesson):
    live = lesson.get_cell_result("def show_flood")
    board = live.screens[0]
    assert tl.distance(board.world.grid, board.start, board.goal) == 12
    assert live.set(waves=17).note.endswith("not reached yet")
    assert live.set(waves=18).note.endswith("18")


def test_breadth_first_costs_40_and_dijkstra_20(lesson):
    breadth_first = lesson.get_cell_result("explore(breadth_first, boards.SNOWFIELD)")
    assert breadth_first.note.endswith("12 steps and costs 40. The cheapest costs 20.")
    assert lesson.get_cell_result("explore(dijkstra").note.endswith("and costs 20.")


@pytest.mark.parametrize("grid", boards.GRIDS)
def test_a_star_matches_dijkstra_cost_with_fewer_visits(lesson, grid):
    dijkstra, a_star = (
        get_note_numbers(boards.explore(search, boards.SNOWFIELD).set(grid=grid))
        for search in (lesson.dijkstra, lesson.a_star)
    )
    world = boards.make_world(boards.SNOWFIELD, grid)
    path = tl.find_path(world, (2, 5), (14, 5), boards.COSTS)
    assert dijkstra[3] == a_star[3] == sum(boards.COSTS.get(world[cell], 1) for cell in path[1:])
    assert a_star[0] < dijkstra[0]


@pytest.mark.parametrize("grid", boards.GRIDS)
def test_dragging_goal_and_walls_reruns_search(lesson, grid):
    live = boards.explore(lesson.breadth_first, boards.MEADOW).set(grid=grid)
    board = live.screens[0]
    drag_through(board, board.goal, (12, 5))
    assert get_note_numbers(live)[2] == 4
    drag_through(board, *board.world.grid.neighbours((12, 5)))
    assert live.note.endswith("No path.")
    drag_through(board, (12, 5), (12, 4))
    assert live.note.endswith("the goal is blocked.")
    assert get_note_numbers(live.set(visits=1)) == [1, 6 if grid == "hex" else 4]


@pytest.mark.slow
def test_endless_search_is_stopped_by_check_and_board():
    def search_without_visited_set(start, goal, neighbours):
        while start != goal:
            start = neighbours(start)[0]

    def loop_without_visiting(start, goal, neighbours):
        while start != goal:
            pass

    for search in (search_without_visited_set, loop_without_visiting):
        report = tl.check("18.2", search)
        assert "still running" in report.details and not report.diagnosis
        with pytest.raises((tl.TileLabError, ExecutionTimeout), match="still running"):
            boards.explore(search, boards.RUIN)


def test_checks_accept_other_cheapest_paths():
    def search_with_other_tie_break(
        start, goal, neighbours, cost=lambda cell: 1, estimate=lambda cell: 0
    ):
        frontier, visited = [(0, 0, 0, [start])], set()
        while frontier:
            *_, cost_so_far, path = heappop(frontier)
            if path[-1] == goal:
                return path
            if path[-1] not in visited:
                visited.add(path[-1])
                for neighbour in neighbours(path[-1]):
                    new_cost = cost_so_far + cost(neighbour)
                    heappush(
                        frontier,
                        (
                            new_cost + estimate(neighbour),
                            -neighbour[1],
                            new_cost,
                            [*path, neighbour],
                        ),
                    )
        return []

    assert all(tl.check(number, search_with_other_tie_break) for number in ("18.2", "18.3", "18.4"))


def test_click_in_mid_step_repaths_and_click_on_wall_stops(lesson):
    game, hero, view = lesson.get_cell_result("def draw_route"), lesson.hero, lesson.maze_view
    assert game.tick(2) and hero.moving
    view.click(*view.to_screen(lesson.maze.grid.centre((3, 1))))
    game.tick(4 * len(hero.path))
    assert hero.cell == (3, 1)
    view.click(*view.to_screen(lesson.maze.grid.centre((0, 0))))
    assert game.note == "No path to follow"


def edit_answer(lesson, name, old, new):
    """Return the worked function `name` with one piece of its source replaced."""
    source = inspect.getsource(getattr(lesson, name))
    assert source.count(old) == 1
    variables = dict(vars(lesson))
    execute_source(source.replace(old, new), variables)
    return variables[name]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("frontier.append(neighbour)", "pass", "appended to `frontier`"),
        ("    return []", "        return []", "after the loop"),
        ("cell == goal", "False", "never returns a path"),
        ("neighbours(cell)", "neighbours(start)", "beyond the start's neighbours"),
        ("frontier.popleft()", "frontier.pop()", "newest cell"),
        ("frontier.popleft()", "frontier[0]", "take a cell out of the frontier"),
        ("came_from[neighbour] = cell", "pass", "KeyError"),
        ("return trace_back(came_from, goal)", "break", "the search returned []"),
        pytest.param(
            "neighbour not in came_from", "True", "more than once", marks=pytest.mark.slow
        ),
    ],
)
def test_breadth_first_mistake_is_named_and_no_other(lesson, old, new, expected):
    report = tl.check("18.2", edit_answer(lesson, "breadth_first", old, new))
    assert expected in (report.diagnosis or report.details)


@pytest.mark.parametrize("tie_break", ["neighbour", "-new_cost, neighbour", "new_cost, neighbour"])
@pytest.mark.parametrize(
    "heuristic",
    [
        "abs(neighbour[0] - goal[0]) + abs(neighbour[1] - goal[1])",
        "1.2 * estimate(neighbour)",
        "1.1 * estimate(neighbour)",
    ],
)
def test_inadmissible_heuristic_is_rejected(lesson, heuristic, tie_break):
    source = inspect.getsource(lesson.a_star).replace("priority, cell =", "*_, cell =")
    source = source.replace("estimate(neighbour), neighbour", f"{heuristic}, {tie_break}")
    variables = dict(vars(lesson))
    execute_source(source, variables)
    assert "but there is one that costs" in tl.check("18.4", variables["a_star"]).details


@pytest.mark.parametrize("grid", boards.GRIDS)
def test_numbers_on_path_are_its_running_cost(lesson, grid, monkeypatch):
    live = boards.explore(lesson.breadth_first, boards.SNOWFIELD).set(grid=grid)
    board, labels = live.screens[0], {}

    def record_text(text, centre, colour, background, **options):
        if background == boards.PATH_COLOUR:
            labels[board.cell_at(centre)] = text

    monkeypatch.setitem(vars(board), "text", record_text)
    live.refresh()
    path = lesson.breadth_first(
        board.start, board.goal, partial(lesson.open_neighbours, board.world)
    )
    step_costs = [boards.COSTS.get(board.world[cell], 1) for cell in path[1:-1]]
    assert [labels[cell] for cell in path[1:-1]] == list(accumulate(step_costs))


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ([], "There is a path to the goal"),
        (None, "must be a list of cells"),
        ([3, 5], "must be a list of cells"),
        ([(3, 5), (14, 4)], "Nobody can step"),
        ([(99, 99)], "runs from (99, 99)"),
    ],
)
def test_board_reports_a_wrong_path_as_wrong(path, expected):
    note = boards.explore(lambda start, goal, neighbours: path, boards.RUIN).note
    assert "This search is wrong." in note and expected in note


def test_octile_distance_is_exact_without_walls_and_manhattan_overestimates(lesson):
    world = boards.make_world(boards.MEADOW)
    true_costs = tl.reachable(world, (13, 4), diagonal=True)
    estimates = {cell: lesson.get_octile_distance(cell, (13, 4)) for cell in true_costs}
    assert estimates == pytest.approx(true_costs)
    live = lesson.get_cell_result("def show_heuristic")

    def has_overestimate():
        return (live.screens[0].pixels() == (250, 128, 114, 255)).all(axis=2).any()

    assert not has_overestimate()
    live.set(manhattan=True)
    assert has_overestimate()
