import re

import pytest

import tilelab as tl
from tests.support.game_sources import (
    EXAMPLES_DIRECTORY,
    GAME_LINE,
    read_archive,
    run_packed_game,
    write_files,
    write_script,
)
from tests.support.requirements import get_tool_path
from tilelab.cli import main
from tilelab.publish.export import build_game_page
from tilelab.publish.pyodide import CDN_URL

OMITTED_PATTERN = "/(course|checking|workspace|classroom|publish|jupyter)/"


@pytest.fixture(scope="module")
def lantern_page():
    return build_game_page(EXAMPLES_DIRECTORY / "lantern.py")


def test_lantern_is_under_500_kb_and_holds_only_its_own_assets(lantern_page):
    names = read_archive(lantern_page.html)
    assets = {name.rpartition("/")[2] for name in names if "/assets/" in name}
    assert assets == {"font.png", "hero.png", "slime.png", "terrain.png"}
    assert not [name for name in names if re.search(OMITTED_PATTERN, name)]
    assert len(lantern_page.html.encode()) < 500_000
    assert CDN_URL in lantern_page.html


def test_packed_engine_runs_the_game_on_its_own(lantern_page, tmp_path):
    assert run_packed_game(lantern_page.html, tmp_path, tick_count=5) == 5


def test_result_lists_the_files_and_offers_a_download(tmp_path):
    write_files(tmp_path, {"rules.py": "SPEED = 2"})
    path = write_script(tmp_path, "import rules\ntl.load_picture(tl.asset('hero.png'))")
    result = tl.export_game(path, tmp_path / "a&b.html")
    listed = [line.strip() for line in str(result).splitlines()[1:]]
    assert listed == ["game.py", "rules.py", "hero.png (comes with tilelab)"]
    assert 'download="a&amp;b.html"' in result._repr_html_()
    assert result.contents == (tmp_path / "a&b.html").read_bytes()


def test_title_docstring_and_source_stay_text(tmp_path):
    markup = "</script></title><b>$title"
    source = f'"{markup}"\nimport tilelab as tl\ngame = {GAME_LINE}\ngame.screen.label = "{markup}"'
    write_files(tmp_path, {"game.py": source})
    html = build_game_page(tmp_path / "game.py").html
    assert "<b>" not in html
    assert html.count("&lt;/script&gt;&lt;/title&gt;&lt;b&gt;$title") == 3


def test_only_an_unedited_page_is_replaced(tmp_path):
    output_path = tmp_path / "game.html"
    first = tl.export_game(write_script(tmp_path), output_path).contents
    assert tl.export_game(write_script(tmp_path), output_path).contents == first
    output_path.write_bytes(first.replace(b"\n", b"\r\n"))
    second = tl.export_game(write_script(tmp_path, "x = 1"), output_path).contents
    assert output_path.read_bytes() == second != first
    for contents in (second.replace(b"<h1>", b"<h1>My "), b"<p>My home page</p>", b""):
        output_path.write_bytes(contents)
        with pytest.raises(tl.TileLabError, match="game.html .* was not replaced"):
            tl.export_game(tmp_path / "game.py", output_path)
        assert output_path.read_bytes() == contents


@pytest.mark.parametrize(
    ("source_name", "output_name", "message"),
    [
        ("game.py", "game.py", "output_path must end in .html"),
        ("game.txt", "game.html", "source_path must end in .py or .ipynb"),
        ("absent.py", "game.html", "there is no such file"),
        ("broken.ipynb", "game.html", "is not a notebook"),
    ],
)
def test_bad_paths_are_refused(tmp_path, source_name, output_name, message):
    write_script(tmp_path)
    write_files(tmp_path, {"broken.ipynb": "[1]"})
    with pytest.raises(tl.TileLabError, match=message):
        tl.export_game(tmp_path / source_name, tmp_path / output_name)


@pytest.mark.parametrize("pyodide_name", [None, "pyodide"])
def test_missing_output_directory_is_named_before_the_game_runs(tmp_path, pyodide_name):
    path = write_script(tmp_path, "1 / 0")
    with pytest.raises(tl.TileLabError, match="the directory .*absent does not exist"):
        tl.export_game(path, tmp_path / "absent/game.html", pyodide_name)


def test_added_files_and_directories_are_packed(tmp_path, monkeypatch, capsys):
    added_names = ["a.txt", "rooms/1.txt", "rooms/deep/2.txt"]
    other_names = ["b.txt", "rooms/.env", "rooms/__pycache__/a.pyc"]
    write_files(tmp_path, dict.fromkeys([*added_names, *other_names], ""))
    write_script(tmp_path)
    monkeypatch.chdir(tmp_path)
    assert main(["export", "game.py", "game.html", "--add", "a.txt", "--add", "rooms"]) == 0
    assert capsys.readouterr().out.split("It holds:")[1].split() == ["game.py", *added_names]
    assert tl.export_game("game.py", "game.html", add="b.txt").files == ["game.py", "b.txt"]
    with pytest.raises(tl.TileLabError, match="c.txt cannot be added"):
        tl.export_game("game.py", "game.html", add=["a.txt", "c.txt"])


def test_missing_arguments_are_refused_outside_a_notebook(tmp_path):
    with pytest.raises(tl.TileLabError, match="output_path is missing"):
        tl.export_game(write_script(tmp_path))
    with pytest.raises(tl.TileLabError, match="source_path has a default only in JupyterLab"):
        tl.export_game(output_path=tmp_path / "game.html")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x = (", r"game.py, line 2: SyntaxError"),
        ("x = 1 / 0", r"game.py Line 2: x = 1 / 0 ZeroDivisionError"),
        ("tl.Game(lambda keys: 1 / 0, tl.Screen(8, 8)).run()", "line 2.*ZeroDivisionError"),
        ("name = input()", "no input"),
        ("raise SystemExit(3)", "SystemExit"),
        ("while True: pass", "still running"),
        ("open('absent.txt')", "absent.txt.* --add PATH"),
        ("x = 1", "^game.py has no game"),
    ],
)
def test_failing_program_is_refused_at_its_line(tmp_path, monkeypatch, source, message):
    monkeypatch.setattr("tilelab.publish.export.trial.TIMEOUT_SECONDS", 0.2)
    with pytest.raises(tl.TileLabError, match=message):
        tl.export_game(write_script(tmp_path, source, ending=""), tmp_path / "game.html")
    assert not (tmp_path / "game.html").exists()


def test_script_stops_at_run_and_does_not_repeat_its_own_exports(tmp_path):
    ending = f"""
if __name__ == "__main__":
    game = {GAME_LINE}
    game.record_gif("demo.gif", 10**9)
    tl.export_game(__file__,
                   "game.html")
    game.run()
    raise SystemExit("after the window has closed")"""
    assert build_game_page(write_script(tmp_path, ending=ending)).files == ["game.py"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "latin-1"])
def test_script_with_windows_line_endings_and_another_encoding(tmp_path, encoding):
    declaration = "# coding: latin-1" if encoding == "latin-1" else ""
    source = f"{declaration}\nimport tilelab as tl\ng = {GAME_LINE}\ng.screen.label = 'Café'\n"
    (tmp_path / "game.py").write_text(source, encoding=encoding, newline="\r\n")
    assert build_game_page(tmp_path / "game.py").title == "Café"


@pytest.mark.slow
def test_runtime_is_shared_by_pages_and_never_replaces_other_files(tmp_path):
    pyodide_directory, path = get_tool_path("TILELAB_PYODIDE"), write_script(tmp_path)
    for name in ("one.html", "two.html"):
        assert (
            CDN_URL
            not in tl.export_game(path, tmp_path / name, pyodide_directory).contents.decode()
        )
    wheels = {wheel.name.split("-")[0] for wheel in (tmp_path / "pyodide").glob("*.whl")}
    assert wheels == {"numpy", "pillow"}
    (tmp_path / "pyodide" / "pyodide.mjs").write_bytes(b"another version")
    with pytest.raises(tl.TileLabError, match="pyodide.mjs is not from"):
        tl.export_game(path, tmp_path / "three.html", pyodide_directory)
    assert not (tmp_path / "three.html").exists()
