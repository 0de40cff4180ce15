import json
import re

import pytest

import tilelab as tl
from tests.support.game_sources import (
    EXAMPLES_DIRECTORY,
    read_archive,
    run_packed_game,
    write_notebook,
)
from tilelab.course.figures import welcome
from tilelab.publish.export import build_game_page
from tilelab.workspace.editions import build_edition, list_lessons

GAME_PATTERN = re.compile(rb"tl\.Game\(|riverside\(|gap_game\(|create_descent\(|village_walk\(")
GAME_LESSONS = [path for path in list_lessons() if GAME_PATTERN.search(path.read_bytes())]
STUB = "def rule():\n    # YOUR CODE HERE\n    raise NotImplementedError()"


def create_game_source(label, update="lambda keys: None"):
    return f"tl.Game({update}, tl.Screen(8, 8, label={label}))"


def read_packed_source(page):
    cells = json.loads(read_archive(page.html)["manifest.json"])["cells"]
    return "\n".join(source for _, source in cells)


@pytest.mark.parametrize(
    "form", ["{}", "game = {}", "game = {}\ngame", "{}.run()\nx = 1", "display({})", "{}.tick(2)"]
)
def test_last_game_is_played(tmp_path, form):
    first, last = create_game_source("'first'"), form.format(create_game_source("'last'"))
    path = write_notebook(tmp_path, "from IPython.display import display", first, last, "x = 2")
    assert build_game_page(path).title == "last"


def test_notebook_only_statements_are_left_out(tmp_path):
    path = write_notebook(
        tmp_path,
        "%matplotlib inline\n!echo secret\n%time title = 'Café'\ntl.Game?",
        "%%bash\necho secret",
        "%%time\nplan = '''\n%#\n!#\n'''",
        "import matplotlib.pyplot as plt; title += '!'",
        "from tilelab.course.figures import boards",
        "figure = plt.figure('secret')\nfigure.clear()\nboard = boards.maze('secret')",
        "def plot():\n    plt.plot([1])\nplot()",
        "def plot_later():\n    import matplotlib\n    return 'secret'",
        STUB,
        "tl.check('secret', rule)",
        "answer = rule('secret')",
        create_game_source("'secret'", update="lambda keys: rule()"),
        "tl.Live(lambda screen: 'secret', tl.Screen(8, 8))",
        ("import scipy  # secret", ["no-export"]),
        "board = len(plan.split())",
        create_game_source("f'{title} {board}'"),
        "if True:\n    display(tl.export_game('game.ipynb', 'secret.html'))",
    )
    page = build_game_page(path)
    assert page.title == "Café! 2"
    assert "secret" not in read_packed_source(page)


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ([STUB, "def step(keys):\n    if 'a' in keys: rule()"], "needs rule, which is not written"),
        (["import ipywidgets", "step = ipywidgets.Button"], "needs ipywidgets"),
        (["from tilelab.course import archive", "step = archive.x"], "needs tilelab.course"),
        (["import matplotlib", "step = [0]", "step[0] = matplotlib.x"], "needs matplotlib"),
        (["import scipy", "step = print"], "code cell 2, line 1: .* cannot import scipy"),
        (["step = print", "print(1,\n  2)\n1 / 0"], "code cell 3 .*line 3: 1 / 0"),
    ],
)
def test_last_game_that_cannot_run_is_refused(tmp_path, cells, message):
    first, last = create_game_source("'first'"), create_game_source("'last'", "step")
    with pytest.raises(tl.TileLabError, match=message):
        build_game_page(write_notebook(tmp_path, *cells, first, last))


def test_function_that_a_later_cell_defines_counts_in_its_last_form(tmp_path):
    cells = ["def step(keys): rule()", create_game_source("'last'", "step")]
    with pytest.raises(tl.TileLabError, match="needs rule"):
        build_game_page(write_notebook(tmp_path, *cells, STUB))
    assert (
        build_game_page(write_notebook(tmp_path, *cells, STUB, "def rule(): pass")).title == "last"
    )


def test_lesson_20_exports_lantern_once_its_exercises_are_solved(tmp_path):
    (lesson,) = (path for path in list_lessons() if path.name.startswith("20"))
    page = build_game_page(lesson)
    assert page.title == "Lantern" and len(page.files) == 4
    assert "create_bot_game()." not in read_packed_source(page)
    expected = build_game_page(EXAMPLES_DIRECTORY / "lantern.py").first_frame
    assert (page.first_frame == expected).all()
    (tmp_path / lesson.name).write_bytes(build_edition(lesson, "student"))
    with pytest.raises(tl.TileLabError, match="which is not written yet"):
        build_game_page(tmp_path / lesson.name)


def test_figure_is_packed_only_if_the_game_needs_it(tmp_path):
    def list_figures(*cells):
        imports = "from tilelab.course.figures import (\n    boards,\n    map_plot,\n)"
        page = build_game_page(write_notebook(tmp_path, imports, *cells))
        return {name.rpartition("/")[2] for name in read_archive(page.html) if "/figures/" in name}

    game = "tl.Game(lambda keys: None, tl.MapView(world))"
    world = "world = tl.load(tl.asset('village.tmx'))"
    assert list_figures(world, "boards.make_world('..')", game) == set()
    with pytest.raises(tl.TileLabError, match="needs tilelab.course.figures.map_plot"):
        list_figures("world = map_plot.create()", game)
    figures = list_figures("world = boards.make_world('..')", game)
    assert "boards.py" in figures and "map_plot.py" not in figures


def test_last_game_may_come_from_a_figure(tmp_path):
    imports = "from tilelab import Game, Screen, check\nfrom tilelab.course.figures import welcome"
    first_game = "Game(lambda keys: None, lambda screen: None, Screen(8, 8))"
    assert build_game_page(write_notebook(tmp_path, imports, first_game)).first_frame.shape == (
        8,
        8,
        4,
    )
    path = write_notebook(tmp_path, imports, first_game, "welcome.village_walk()")
    assert (build_game_page(path).first_frame == welcome.village_walk().screen.pixels()).all()


@pytest.mark.slow
@pytest.mark.parametrize("lesson", GAME_LESSONS, ids=lambda path: f"lesson{path.name[:2]}")
def test_game_of_each_lesson_runs_from_its_page_alone(lesson, tmp_path):
    assert run_packed_game(build_game_page(lesson).html, tmp_path, tick_count=30) == 30
