import json
import re

import pytest

import tilelab as tl
from tests.support.game_sources import (
    EXAMPLES_DIRECTORY,
    read_archive,
    run_packed_game,
    write_files,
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


@pytest.mark.parametrize(
    "statement",
    [
        'print("planted", plant(4))',
        "tl.show([[[plant(4)] * 3]])",
        "tl.check('01.1', plant(4))",
        "tl.save_picture(plant(4), 'trees.png')",
    ],
)
def test_statement_that_only_shows_its_value_keeps_its_effect(tmp_path, statement):
    definition = "trees = []\ndef plant(count):\n    trees.extend(range(count))\n    return count"
    page = build_game_page(
        write_notebook(tmp_path, definition, statement, create_game_source("f'{len(trees)} trees'"))
    )
    assert page.title == "4 trees"
    assert run_packed_game(page.html, tmp_path / "page", tick_count=1) == 1


def test_cells_that_a_page_cannot_run_are_omitted_whole_and_reported(tmp_path):
    path = write_notebook(
        tmp_path,
        "%matplotlib inline\n!echo secret\n%time title = 'Café'\ntl.Game?",
        "%%bash\necho secret",
        "%%time\nplan = '''\n%#\n!#\n'''",
        "import matplotlib.pyplot as plt; title += 'secret'",
        "figure = plt.figure()\ntitle += 'secret'",
        "def plot_later():\n    import matplotlib\n    return 'secret'",
        STUB,
        "tl.check('01.1', rule)\ntitle += '!'",
        create_game_source("'waiting'", update="lambda keys: rule()"),
        ("import scipy  # secret", ["no-export"]),
        "def step(keys):\n    figure = rule = 0\n    return figure + rule",
        create_game_source("f'{title} {len(plan.split())}'", update="step"),
        "if True:\n    display(tl.export_game('game.ipynb', 'other.html'))",
    )
    result = tl.export_game(path, tmp_path / "game.html")
    html = result.contents.decode()
    assert "<title>Café! 2</title>" in html
    assert b"secret" not in read_archive(html)["manifest.json"]
    assert re.findall(r"code cell (\d+) is left out", str(result)) == ["5", "6", "7"]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ([STUB, "def step(keys):\n    if 'a' in keys: rule()"], "needs rule, which is not written"),
        (["import ipywidgets\nstep = print"], "NameError.*code cell 2 is left out"),
        (
            ["import matplotlib\nSPEED = 2", "def step(keys):\n    if 'a' in keys: SPEED"],
            "needs SPEED. .*code cell 2 is left out",
        ),
        (["import matplotlib as step"], "code cell 4 is left out.* It creates a game"),
        (["import scipy", "step = print"], "code cell 2, line 1: .* cannot import scipy"),
        (["step = print", "print(1,\n  2)\n1 / 0"], "code cell 3 Line 3: 1 / 0.* no-export"),
    ],
)
def test_last_game_that_cannot_run_is_refused(tmp_path, cells, message):
    first, last = create_game_source("'first'"), create_game_source("'last'", "step")
    with pytest.raises(tl.TileLabError, match=message):
        build_game_page(write_notebook(tmp_path, *cells, first, last))


def test_unsolved_exercise_is_found_through_the_variable_of_an_earlier_cell(tmp_path):
    game = create_game_source("'last'", "lambda keys: 'a' in keys and rule()")
    with pytest.raises(tl.TileLabError, match="needs rule"):
        build_game_page(write_notebook(tmp_path, STUB, f"game = {game}", "game.run()"))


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
    assert "The bot's run" not in read_packed_source(page)  # it would delay the page's start
    expected = build_game_page(EXAMPLES_DIRECTORY / "lantern.py").first_frame
    assert (page.first_frame == expected).all()
    (tmp_path / lesson.name).write_bytes(build_edition(lesson, "student"))
    with pytest.raises(tl.TileLabError, match="which is not written yet"):
        build_game_page(tmp_path / lesson.name)


def test_lesson_20_exports_from_a_copy_with_no_tags_and_share_set(tmp_path):
    (lesson,) = (path for path in list_lessons() if path.name.startswith("20"))
    text = lesson.read_text(encoding="utf-8").replace("SHARE = False", "SHARE = True")
    text = text.replace("no-export", "other").replace("output_path=", f"'{lesson.name}', ")
    write_files(tmp_path, {lesson.name: text, "lantern.gif": ""})
    page = build_game_page(tmp_path / lesson.name)
    assert page.title == "Lantern" and len(page.files) == 4
    assert run_packed_game(page.html, tmp_path / "page", tick_count=5) == 5


def test_page_has_only_the_course_modules_that_its_figures_import(tmp_path):
    imports = "def later():\n    from tilelab.course.figures import sheets"
    page = build_game_page(write_notebook(tmp_path, imports, create_game_source("'last'")))
    names = re.findall(
        r"tilelab/((?:course|checking|workspace|classroom)/\S+)", " ".join(read_archive(page.html))
    )
    assert names == ["course/__init__.py", "course/figures/__init__.py", "course/figures/sheets.py"]


def test_figure_that_plots_is_refused_at_its_cell(tmp_path):
    source = """
        from tilelab.course.figures import redrawing
        redrawing.plot_costs([1], [1], [1], "blits")
    """
    with pytest.raises(tl.TileLabError, match="code cell 2 .*matplotlib.* no-export"):
        build_game_page(write_notebook(tmp_path, source, create_game_source("'last'")))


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
