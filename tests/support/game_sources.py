"""Small games to export, and a reader for the pages that result."""

import base64
import gzip
import io
import json
import re
import subprocess
import sys
import textwrap
import zipfile
from pathlib import Path

import tilelab as tl
from tilelab.hosts.web.program import run_program
from tilelab.publish.export.source import read_module

EXAMPLES_DIRECTORY = Path(__file__).parents[2] / "examples"
GAME_LINE = "tl.Game(lambda keys: None, lambda screen: None, tl.Screen(8, 8))"


def write_files(directory, contents_by_name):
    for name, text in contents_by_name.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_text(textwrap.dedent(text), encoding="utf-8")


def write_script(directory, source="", ending=f"{GAME_LINE}.run()"):
    """Write game.py: an import of tilelab on line 1, then `source`, then `ending`."""
    body = textwrap.dedent(source).strip()
    write_files(directory, {"game.py": f"import tilelab as tl\n{body}\n{ending}\n"})
    return directory / "game.py"


def write_notebook(directory, *sources):
    """Write game.ipynb, whose first cell imports tilelab. A source may be (source, tags)."""
    cells = []
    for source in ["import tilelab as tl", *sources]:
        text, tags = source if isinstance(source, tuple) else (source, [])
        text = textwrap.dedent(text).strip()
        cells.append({"cell_type": "code", "metadata": {"tags": tags}, "source": text})
    write_files(directory, {"game.ipynb": json.dumps({"cells": cells})})
    return directory / "game.ipynb"


def open_archive(html):
    (encoded,) = re.findall(r'<script id="archive"[^>]*>([^<]*)</script>', html)
    return zipfile.ZipFile(io.BytesIO(gzip.decompress(base64.b64decode(encoded))))


def read_archive(html):
    """Return the files in a page's archive, by name."""
    with open_archive(html) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def run_packed_game(html, directory, tick_count):
    """Unpack a page, run its game on the packed engine in a new Python, and return its ticks."""
    open_archive(html).extractall(directory)
    source = f"""
        import json, os, sys, tilelab.hosts.web.host as host
        assert host.__file__.startswith(os.getcwd())
        manifest = json.load(open("../manifest.json", encoding="utf-8"))
        os.makedirs("../game", exist_ok=True)
        os.chdir("../game")
        sys.path.append(os.getcwd())
        host.disable_author_functions()
        game, _ = host.run_program([host.CodeCell(*c) for c in manifest["cells"]], manifest["path"])
        print(game.tick({tick_count}, "right").ticks)
    """
    command = [sys.executable, "-c", textwrap.dedent(source)]
    return int(subprocess.check_output(command, cwd=directory / "engine").split()[-1])


def list_own_files(source_path):
    """Export a game, and return the names of the learner's modules and data in its page."""
    html = tl.export_game(source_path, source_path.with_suffix(".html")).contents.decode()
    return {name.removeprefix("game/") for name in read_archive(html) if name.startswith("game/")}


def load_script(path):
    """Run a script up to `game.run()`, and return it as a module whose globals stay live."""
    main_module = sys.modules["__main__"]
    try:
        run_program([read_module(path, path.name)], str(path))
        return sys.modules["__main__"]
    finally:
        sys.modules["__main__"] = main_module
