import sys

import pytest

import tilelab as tl
from tests.support.game_sources import GAME_LINE, list_own_files, write_files, write_script
from tilelab.hosts.web.program import AUTHOR_FUNCTIONS
from tilelab.publish.export import build_game_page
from tilelab.publish.export.imports import is_supplied


def test_own_modules_are_packed_transitively_and_unused_ones_are_not(tmp_path):
    modules = {
        "rules.py": "from actors import slime",
        "actors/__init__.py": "",
        "actors/slime.py": "from .brain import think\nfrom . import legs",
        "actors/brain.py": "def think(): open('actors/lines.txt')",
        "actors/legs.py": "",
        "actors/lines.txt": "Boo",
        "plain/ending.py": "",
        "level_2.py": "",
    }
    write_files(tmp_path, modules | {"unused.py": "import scipy", "actors/ghost.py": ""})
    source = "import rules\n__import__('level_' + '2')\ndef later():\n    import plain.ending"
    assert list_own_files(write_script(tmp_path, source)) == set(modules)


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("import scipy.ndimage", "scipy"),
        ("from pygame import mixer", "pygame"),
        ("def later(): import requests", "requests"),
        ("import tkinter", "tkinter"),
        ("import matplotlib.pyplot as plt", "matplotlib"),
        ("import tilelab.course.exercises.lesson01", "tilelab.course"),
        ("from tilelab.workspace import answers", "tilelab.workspace"),
        ("from . import rules", r"\.rules"),
    ],
)
def test_missing_import_is_refused_by_name(tmp_path, source, name):
    with pytest.raises(tl.TileLabError, match=f"game.py, line 2: .*{name}"):
        build_game_page(write_script(tmp_path, source))


def test_missing_import_in_an_own_module_names_that_module(tmp_path):
    write_files(tmp_path, {"rules.py": "import math\nimport pandas"})
    with pytest.raises(tl.TileLabError, match="rules.py, line 2: .* pandas"):
        build_game_page(write_script(tmp_path, "import rules"))


def test_supplied_and_optional_imports_are_accepted(tmp_path):
    source = """
        import os.path, numpy as np, typing
        from PIL import Image
        from tilelab import *
        if typing.TYPE_CHECKING:
            import pandas
        try:
            import absent
        except ImportError:
            pass
    """
    assert list_own_files(write_script(tmp_path, source)) == set()


def test_each_public_name_is_supplied_by_a_page_or_does_nothing_there():
    lazy_modules = tl._LAZY_MODULES.items()
    omitted_names = {name for name, module in lazy_modules if not is_supplied(f"tilelab{module}")}
    assert "check" in omitted_names and omitted_names <= set(AUTHOR_FUNCTIONS)


def test_saved_module_is_used_in_place_of_the_one_that_is_imported(tmp_path, monkeypatch):
    write_files(tmp_path, {"titles.py": "TITLE = 'old'"})
    monkeypatch.syspath_prepend(tmp_path)
    imported = __import__("titles")
    write_files(tmp_path, {"titles.py": "TITLE = 'changed'"})
    ending = f"game = {GAME_LINE}\ngame.screen.label = titles.TITLE"
    assert build_game_page(write_script(tmp_path, "import titles", ending)).title == "changed"
    assert sys.modules.pop("titles") is imported
