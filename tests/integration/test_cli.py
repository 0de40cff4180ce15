"""The `tilelab` command. tests/browser/test_install.py starts the real JupyterLab with it."""

import json
import re
import shutil
from importlib.metadata import version
from pathlib import Path

import nbformat
import numpy as np
import pytest
from jupyterlab.labapp import LabApp
from PIL import Image

import tilelab
from tests.browser.site.harness import require_site_extra
from tests.support.learners import (
    ONE_TILE,
    RIGHT_ANSWERS,
    WRONG_ANSWER,
    create_cell,
    create_released_course,
    edit_cells,
    read_files,
    save_answers,
)
from tilelab.classroom import refresh
from tilelab.cli import main
from tilelab.resources import ASSETS, NOTEBOOKS
from tilelab.workspace.answers import read_answers
from tilelab.workspace.archive import create_archive
from tilelab.workspace.editions import build_edition, list_lessons, read_notebook

FIRST_LESSON_OPTION = f"--LabApp.default_url=/lab/tree/notebooks/{list_lessons()[0].name}"


@pytest.fixture(autouse=True)
def use_empty_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def jupyter_arguments(monkeypatch):
    """The options that JupyterLab would have been started with."""
    options = []
    monkeypatch.setattr(LabApp, "launch_instance", options.extend)
    return options


@pytest.fixture
def run_expecting_error(capfd):
    def run(*arguments):
        capfd.readouterr()
        assert main(list(arguments)) == 1
        (line,) = capfd.readouterr().err.splitlines()
        assert line.startswith("tilelab: ")
        return line

    return run


def write_notebook(path, *sources):
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)
    return Path(path)


@pytest.mark.parametrize(
    ("command_line", "directory", "options"),
    [
        ("", "tilelab-course", ""),
        ("mine", "mine", ""),
        ("--port 9000", "tilelab-course", "--port 9000"),
        ("mine --port 9000 --no-browser", "mine", "--port 9000 --no-browser"),
        ("--no-browser mine", "mine", "--no-browser"),
        ("--port 9000 mine --debug", "mine", "--port 9000 --debug"),
        ("--port=9000 mine", "mine", "--port=9000"),
    ],
)
def test_start_copies_the_course_and_forwards_only_jupyter_options(
    tmp_path, jupyter_arguments, command_line, directory, options
):
    assert main(["start", *command_line.split()]) == 0
    assert jupyter_arguments == [
        f"--ServerApp.root_dir={tmp_path / directory}",
        FIRST_LESSON_OPTION,
        *options.split(),
    ]
    assert [path.name for path in tmp_path.iterdir()] == [directory]
    assert "SOLUTION" not in Path(directory, "notebooks/01_one_tile.ipynb").read_text("utf-8")


def test_start_opens_another_page_on_request(jupyter_arguments):
    main(["start", "--LabApp.default_url=/lab"])
    assert jupyter_arguments[1:] == ["--LabApp.default_url=/lab"]


@pytest.mark.parametrize("subdirectory", [".", "notebooks", "assets"])
def test_start_inside_a_course_changes_no_file(
    tmp_path, monkeypatch, jupyter_arguments, subdirectory
):
    main(["copy", "mine"])
    answers = tmp_path / "mine" / ONE_TILE
    answers.write_bytes(b"my answers")
    before = set(tmp_path.rglob("*"))
    monkeypatch.chdir(tmp_path / "mine" / subdirectory)
    main(["start"])
    assert jupyter_arguments[0] == f"--ServerApp.root_dir={tmp_path / 'mine'}"
    assert (set(tmp_path.rglob("*")), answers.read_bytes()) == (before, b"my answers")


def test_help_copies_and_starts_nothing(tmp_path, jupyter_arguments, capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["start", "--port", "9000", "--help"])
    assert "go to JupyterLab" in " ".join(capsys.readouterr().out.split())
    assert jupyter_arguments == list(tmp_path.iterdir()) == []


def test_no_command_prints_the_help_and_version_prints_the_version(capsys):
    assert main([]) == main(["--version"]) == 0
    output = capsys.readouterr().out
    assert "open the course in JupyterLab" in output
    assert output.endswith(f"tilelab {version('tilelab')}\n")


def test_suggested_command_quotes_a_dollar_sign(tmp_path, jupyter_arguments, capsys):
    create_released_course(Path("my $HOME"))
    main(["start", "my $HOME"])
    assert capsys.readouterr().out.endswith(f"tilelab update '{tmp_path / 'my $HOME'}'\n")


def test_copy_gives_either_edition_and_expands_the_home_directory(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    assert main(["copy", "~/answers", "--edition", "worked"]) == 0
    assert "SOLUTION" in Path("home/answers/notebooks/01_one_tile.ipynb").read_text("utf-8")


def test_fresh_uses_the_default_course_directory(tmp_path, monkeypatch, capsys):
    main(["copy", "tilelab-course"])
    main(["fresh", "01"])
    main(["fresh", "01", "tilelab-course"])
    monkeypatch.chdir("tilelab-course/notebooks")
    main(["fresh", "01"])
    assert sorted(map(str, Path().glob("*fresh*"))) == [
        f"01_one_tile_fresh{n}.ipynb" for n in (1, 2, 3)
    ]
    assert "01_one_tile_fresh3.ipynb" in capsys.readouterr().out


def test_render_writes_the_maps_pixels():
    village = tilelab.asset("village.tmx")
    assert main(["render", str(village), "Mön village.PNG"]) == 0
    with Image.open("Mön village.PNG") as picture:
        assert np.array_equal(picture.convert("RGBA"), tilelab.render(tilelab.load(village)))


@pytest.mark.parametrize("name", ["terrain_spaced.png", "square_props.png"])
def test_render_refuses_to_replace_the_maps_own_sheet(run_expecting_error, name):
    shutil.copytree(ASSETS, "assets", ignore=shutil.ignore_patterns("art"))
    assert "own pictures" in run_expecting_error("render", "assets/village.tmx", f"assets/{name}")
    assert Path("assets", name).read_bytes() == tilelab.asset(name).read_bytes()


def test_start_opens_the_lesson_in_progress_and_announces_an_update(jupyter_arguments, capsys):
    course = create_released_course(Path("tilelab-course"))
    save_answers(course / "notebooks/07_character.ipynb", {"07.2": "pass"}, run_checks=False)
    main(["start"])
    assert jupyter_arguments[1].endswith("/notebooks/07_character.ipynb")
    assert "tilelab update" in capsys.readouterr().out
    assert main(["update"]) == main(["start"]) == 0
    assert "update is waiting" not in capsys.readouterr().out
    assert jupyter_arguments[3] == jupyter_arguments[1]


def test_progress_prints_one_learner_or_a_class(capsys):
    main(["copy", "tilelab-course"])
    save_answers(Path("tilelab-course", ONE_TILE), RIGHT_ANSWERS)
    assert main(["progress"]) == 0
    assert capsys.readouterr().out.endswith(f"{tilelab.show_progress('tilelab-course')}\n")
    Path("broken.zip").write_bytes(b"")
    assert main(["progress", "broken.zip", "tilelab-course", "--csv=a.csv", "--html=a.html"]) == 0
    output = capsys.readouterr()
    assert re.search(r"tilelab-course +4 +0 ", output.out) and "broken.zip" in output.err
    assert b"tilelab-course,4,0" in Path("a.csv").read_bytes() and Path("a.html").is_file()


def test_collect_takes_the_best_answers_and_keeps_an_earlier_submission(run_expecting_error):
    main(["copy", "Ada"])
    Path("source/week1").mkdir(parents=True)
    shutil.copy(NOTEBOOKS / "01_one_tile.ipynb", "source/week1")
    save_answers(Path("Ada", ONE_TILE), RIGHT_ANSWERS | WRONG_ANSWER)
    Path("Ada.zip").write_bytes(create_archive(Path("Ada")))
    assert main(["collect", "week1", "Ada.zip"]) == main(["collect", "week1", "Ada"]) == 0
    first_submission = read_files(Path("submitted"))
    assert list(first_submission) == ["Ada/week1/01_one_tile.ipynb"]

    fresh = tilelab.fresh_lesson(1, "Ada")
    save_answers(fresh, {"01.1": "return SIZE * tile, 0, SIZE, SIZE"}, run_checks=False)
    with edit_cells(fresh) as cells:
        cells.insert(1, create_cell("SIZE = 16"))
    assert "--replace" in run_expecting_error("collect", "week1", "Ada")
    assert read_files(Path("submitted")) == first_submission
    assert main(["collect", "week1", "Ada", "--replace"]) == 0
    nbformat.validate(json.loads(Path("submitted/Ada/week1/01_one_tile.ipynb").read_bytes()))
    answers = read_answers("submitted/Ada/week1")
    assert answers["01.1"].source.startswith("SIZE = 16")
    assert RIGHT_ANSWERS["01.4"] in answers["01.4"].source


def test_new_lesson_never_replaces_a_notebook(run_expecting_error):
    path = write_notebook("mine.ipynb", "1")
    before = path.read_bytes()
    assert "already exists" in run_expecting_error("new-lesson", "mine")
    assert path.read_bytes() == before


def test_refresh_keeps_an_edit_that_was_saved_meanwhile(run_expecting_error, monkeypatch):
    path = write_notebook("lesson.ipynb", "1")
    monkeypatch.setattr(refresh, "_execute_notebook", lambda *_: path.write_bytes(b"my edit"))
    assert "changed since it was read" in run_expecting_error("refresh", "lesson.ipynb")
    assert path.read_bytes() == b"my edit"


@pytest.mark.parametrize(
    ("command_line", "message"),
    [
        ("copy taken", "taken.notebooks cannot be created"),
        ("start taken", "Choose another directory"),
        ("start --notebook-dir=.", "tilelab start DIRECTORY"),
        ("start --ServerApp.root_dir .", "tilelab start DIRECTORY"),
        ("fresh 01", "no course in .*tilelab-course"),
        ("fresh 01 .", "no course in"),
        ("fresh 99", "no lesson '99'"),
        ("render absent.tmx out.png", "absent.tmx"),
        ("render broken.tmx out.png", "broken.tmx"),
        ("render VILLAGE absent/out.png", "out.png cannot be saved"),
        ("render VILLAGE broken.tmx", "must end in .png"),
        ("update", "no course in"),
        ("progress", "no course here"),
        ("progress absent", "absent: there is no such file"),
        ("progress taken --csv out.csv", "not a zip file"),
        ("collect week1 .", "source.week1 holds no notebook"),
        ("new-lesson taken/lesson", "taken cannot be created"),
        ("export absent.py game.html", "absent.py"),
        ("site public --add absent.ipynb", "absent.ipynb"),
        ("site public --pyodide taken", "taken"),
        ("refresh absent.ipynb", "absent.ipynb: there is no such file"),
        ("refresh taken", "taken is not a notebook"),
        ("refresh .", "holds no notebooks"),
    ],
)
def test_bad_input_prints_one_line_and_writes_nothing(
    tmp_path, run_expecting_error, jupyter_arguments, command_line, message
):
    if command_line.startswith("site"):
        require_site_extra()
    Path("taken").write_bytes(b"a file")
    Path("broken.tmx").write_bytes(b"<map")
    village = str(tilelab.asset("village.tmx"))
    assert re.search(
        message, run_expecting_error(*(w.replace("VILLAGE", village) for w in command_line.split()))
    )
    assert {path.name for path in tmp_path.iterdir()} == {"taken", "broken.tmx"}
    assert jupyter_arguments == []


@pytest.mark.slow
def test_refresh_gives_the_same_bytes_twice_and_keeps_no_widget_state():
    path = Path("lesson.ipynb")
    path.write_bytes(build_edition(NOTEBOOKS / "01_one_tile.ipynb", "student"))
    assert main(["refresh", str(path)]) == 0
    first = path.read_bytes()
    assert main(["refresh", "."]) == 0
    assert path.read_bytes() == first
    assert "Screen 128×80 #".encode() in first
    assert b"jupyter.widget" not in first


@pytest.mark.slow
def test_refresh_takes_the_cover_from_the_tagged_cell_and_stores_no_timings():
    draw = "import tilelab as tl\ntl.Screen(4, 4, background={!r}).present()"
    cells = [
        nbformat.v4.new_markdown_cell("![A red square](attachment:cover.png)"),
        nbformat.v4.new_code_cell(draw.format("red"), metadata={"tags": ["cover"]}),
        nbformat.v4.new_code_cell(draw.format("blue")),
        nbformat.v4.new_code_cell(draw.format("green"), metadata={"tags": ["timed"]}),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), "lesson.ipynb")
    main(["refresh", "lesson.ipynb"])
    title, red, blue, timed = read_notebook(Path("lesson.ipynb")).cells
    assert list(timed.outputs[0].data) == ["text/plain"]
    cover = title.attachments["cover.png"]["image/png"]
    assert cover == red.outputs[0].data["image/png"] != blue.outputs[0].data["image/png"]


@pytest.mark.parametrize(
    ("source", "failure"),
    [
        ("raise ValueError('two\\nlines')", "raises ValueError: two lines"),
        ("import os; os._exit(1)", "ends the kernel"),
    ],
)
@pytest.mark.slow
def test_refresh_names_the_cell_that_fails_and_keeps_the_file(run_expecting_error, source, failure):
    path = write_notebook("lesson.ipynb", "1 + 1", f"\n# mine\n{source}", "2 + 2")
    before = path.read_bytes()
    assert f"starts with '# mine' {failure}." in run_expecting_error("refresh", "lesson.ipynb")
    assert path.read_bytes() == before
