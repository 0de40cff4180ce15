import os
import random
import shelve
import sys
import tempfile

import pytest

import tilelab as tl
from tests.support.game_sources import (
    list_own_files,
    read_archive,
    run_packed_game,
    write_files,
    write_notebook,
    write_script,
)
from tilelab.publish.export import build_game_page


def read_tree(directory):
    return {path: path.is_file() and path.read_bytes() for path in directory.rglob("*")}


@pytest.mark.parametrize(
    "source",
    [
        "shutil.rmtree('saves')",
        "shutil.rmtree('../shared')",
        "os.rename('saves', 'old_saves')",
        "with shelve.open('scores') as shelf: shelf['best'] = 9",
        "db = sqlite3.connect('scores.db'); db.execute('create table best (score)'); db.close()",
        "open('saves/one.csv', 'w').close(); os.mkdir('new')",
        "tl.write_grid('saves/one.csv', [[1]], 'csv')",
    ],
)
def test_trial_changes_no_original(tmp_path, source):
    write_files(tmp_path, {"game/saves/one.csv": "7", "game/scores.db": "", "shared/a.txt": ""})
    shelve.open(tmp_path / "game/scores").close()
    path = write_script(tmp_path / "game", f"import os, shelve, shutil, sqlite3\n{source}")
    expected = read_tree(tmp_path)
    build_game_page(path)
    assert read_tree(tmp_path) == expected


def test_absolute_path_of_an_own_directory_is_refused_before_the_trial(tmp_path):
    write_files(tmp_path, {"saves/one.txt": "7"})
    path = write_script(tmp_path, f"import shutil\nshutil.rmtree({str(tmp_path / 'saves')!r})")
    with pytest.raises(tl.TileLabError, match="only on this computer"):
        build_game_page(path)
    assert (tmp_path / "saves/one.txt").exists()


def test_trial_changes_no_interpreter_state_and_no_packed_file(tmp_path):
    write_files(tmp_path, {"score.txt": "7", "rules.py": ""})
    source = """
        import random, pathlib, rules
        from tilelab.course.figures import sheets
        random.seed(1)
        score = int(open("score.txt").read())
        pathlib.Path("score.txt").write_text(str(score + 1))
    """
    path = write_script(tmp_path, source)

    def take_snapshot():
        modules = [sys.modules.get(name, 0) for name in ("__main__", "IPython", "tilelab.course")]
        functions = tl.check, tl.save_picture, tl.Game.record_gif
        return (
            os.getcwd(),
            tempfile.gettempdir(),
            sys.path[:],
            modules,
            functions,
            random.getstate(),
        )

    expected = take_snapshot()
    for _ in range(2):
        assert read_archive(build_game_page(path).html)["game/score.txt"] == b"7"
    assert take_snapshot() == expected
    assert "rules" not in sys.modules


def test_trial_sees_only_the_packed_files(tmp_path):
    write_files(tmp_path, {"named.txt": "", "private.txt": ""})
    path = write_script(tmp_path, "import os\nassert os.listdir() == ['named.txt']")
    assert list_own_files(path) == {"named.txt"}


@pytest.mark.parametrize(
    "source", ["open('saves/new.csv', 'w').close()", "tl.write_grid('saves/new.csv', [[1]], 'csv')"]
)
def test_directory_that_the_game_writes_to_is_packed_empty(tmp_path, source):
    write_files(tmp_path, {"saves/private.txt": ""})
    page = build_game_page(write_script(tmp_path, source))
    assert page.files == ["game.py", "saves/"]
    assert run_packed_game(page.html, tmp_path / "page", tick_count=1) == 1


def test_editor_publishes_no_unsaved_painting(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tiles = tl.Tileset(tl.load_picture(tl.asset("tiles.png")), 16)
    editor = tl.Editor(tl.TileMap([[0, 0]], tiles), "secret.csv")
    editor.tile = 3
    editor.view.click(1, 1)
    assert editor.unsaved and any(path.is_file() for path in tmp_path.rglob("*"))
    source = """
        world = tl.TileMap([[0]], tl.Tileset(tl.load_picture(tl.asset("tiles.png")), 16))
        editor = tl.Editor(world, "level.csv")
        tl.Game(lambda keys: None, tl.MapView(world))
    """
    assert list_own_files(write_notebook(tmp_path, source)) == set()


@pytest.mark.parametrize(
    "source", ["open('saves/slot/old.txt', 'w').close()", "os.mkdir('saves/slot/backups')"]
)
def test_original_that_the_game_only_replaces_is_not_packed(tmp_path, source):
    write_files(tmp_path, {"saves/slot/old.txt": "private", "saves/slot/backups/a.txt": "private"})
    page = build_game_page(write_script(tmp_path, f"import os\n{source}"))
    assert page.files == ["game.py", "saves/slot/"]


@pytest.mark.parametrize("name", ["score.txt", "new.txt"])
@pytest.mark.parametrize("call", ["open({!r}, 'w').close()", "pathlib.Path({!r}).write_text('')"])
def test_absolute_path_that_is_only_written_is_refused_before_the_trial(tmp_path, call, name):
    write_files(tmp_path, {"score.txt": "7"})
    path = write_script(tmp_path, "import pathlib\n" + call.format(str(tmp_path / name)))
    expected = read_tree(tmp_path)
    with pytest.raises(tl.TileLabError, match="only on this computer"):
        build_game_page(path)
    assert read_tree(tmp_path) == expected
