import json

import pytest

import tilelab as tl
from tests.support.game_sources import write_files
from tilelab.hosts.jupyter import unsaved_notebooks
from tilelab.workspace.editions import list_lessons

COPY_NAME = "20_your_own_game-Copy1.ipynb"


@pytest.fixture
def share_source(tmp_path, monkeypatch):
    """Imitate a kernel that runs the SHARE cell in a changed copy of lesson 20."""
    (lesson,) = (path for path in list_lessons() if path.name.startswith("20"))
    text = lesson.read_text(encoding="utf-8")
    write_files(tmp_path, {lesson.name: text, COPY_NAME: text.replace('"Lantern', '"Copied')})
    cells = json.loads(text)["cells"]
    (cell,) = (cell for cell in cells if cell["source"][0].startswith("SHARE"))
    notebooks = [{"path": f"notebooks/{COPY_NAME}", "isRunning": True}]
    metadata = {unsaved_notebooks.METADATA_KEY: notebooks}
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(unsaved_notebooks, "get_request_metadata", lambda: metadata)
    monkeypatch.setattr(unsaved_notebooks, "get_cell_id", lambda: cell["id"])
    monkeypatch.setattr("tilelab.publish.export.is_notebook", lambda: True)
    monkeypatch.setattr("tilelab.publish.export.source.is_notebook", lambda: True)
    return cell["source"][-1].strip()


def test_share_cell_of_a_copy_exports_the_copy(share_source, tmp_path):
    exec(share_source, {"tl": tl, "display": print})
    assert "<title>Copied</title>" in (tmp_path / "lantern.html").read_text(encoding="utf-8")


def test_copied_cell_that_names_the_original_is_refused(share_source, monkeypatch):
    with pytest.raises(tl.TileLabError, match=f'Write "{COPY_NAME}" in its place'):
        tl.export_game("20_your_own_game.ipynb", "lantern.html")
    monkeypatch.setattr(unsaved_notebooks, "get_cell_id", lambda: "new-cell")
    result = tl.export_game("20_your_own_game.ipynb", "lantern.html")
    assert b"<title>Lantern</title>" in result.contents
