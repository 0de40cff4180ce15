import tilelab as tl
from tests.support.game_sources import run_packed_game, write_files


def test_star_import_gives_lazy_names_and_no_submodules():
    variables = {"world": "the learner's own"}
    exec("from tilelab import *", variables)
    for name in "Screen", "load", "save", "Editor", "check", "Exercise", "drawn_on":
        assert variables[name] is getattr(tl, name)
    assert variables["world"] == "the learner's own"


def test_star_import_works_in_an_exported_page(tmp_path):
    source = """
        from tilelab import *
        Game(lambda keys: None, MapView(load(asset("village.tmx")))).run()
    """
    write_files(tmp_path, {"game.py": source})
    tl.export_game(tmp_path / "game.py", tmp_path / "game.html")
    html = (tmp_path / "game.html").read_text(encoding="utf-8")
    assert run_packed_game(html, tmp_path / "page", 3) == 3
