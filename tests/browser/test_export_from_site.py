"""`tl.export_game` in JupyterLite, where the export itself runs on Pyodide."""

from tests.support.game_sources import read_archive, run_packed_game

from .lab import chromium
from .site.harness import (
    LOOPBACK_ONLY_ARGUMENTS,
    build_shared_sites,
    open_notebook,
    serve_directory,
)

SOURCE = r"""
import pathlib, tilelab as tl
pathlib.Path("level2.csv").write_text("0,1")
pathlib.Path("rules.py").write_text("def load_level(): return open('level2.csv').read()")
lantern = pathlib.Path("../examples/lantern.py").read_text()
pathlib.Path("game.py").write_text("import rules\n" + lantern)
print(tl.export_game("20_your_own_game.ipynb", "game.html").files)
tl.export_game("game.py", "game.html")
"""
OWN_EXPORT_SOURCE = """
import tilelab as tl
game = tl.Game(lambda keys: None, tl.Screen(8, 8))
tl.export_game(output_path="own.html")
"""


def test_page_exported_in_the_browser_is_downloaded_and_complete(tmp_path_factory, tmp_path):
    sites = build_shared_sites(tmp_path_factory)
    with serve_directory(sites) as server, chromium(LOOPBACK_ONLY_ARGUMENTS) as browser:
        notebook = open_notebook(
            browser.new_context(), f"{server.url}school/worked/", "scratch.ipynb"
        )
        output = notebook.run_source(0, SOURCE)
        assert "['20_your_own_game.ipynb', 'hero.png" in output and "Wrote game.html" in output, (
            output
        )
        with notebook.page.expect_download() as download:
            notebook.page.get_by_role("link", name="Download game.html").click()
        html = download.value.path().read_text(encoding="utf-8")
        assert "scratch.ipynb" in notebook.run_source(0, OWN_EXPORT_SOURCE).partition("holds:")[2]
    assert {"game/rules.py", "game/level2.csv"} <= set(read_archive(html))
    assert run_packed_game(html, tmp_path, tick_count=5) == 5
