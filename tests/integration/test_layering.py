"""Imports point one way, and only the Jupyter host needs Jupyter."""

import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import tilelab

PACKAGE_DIRECTORY = Path(tilelab.__file__).parent
ENGINE = {"world", "search", "physics", "files", "graphics", "runtime", "editor"}
ALLOWED_IMPORTS = {
    "world": set(),
    "search": {"world"},
    "physics": {"world", "search"},
    "files": {"world"},
    "graphics": {"world"},
    "runtime": {"world", "files", "graphics"},
    "editor": {"world", "search", "files", "graphics", "runtime"},
    "hosts": ENGINE,
    "checking": ENGINE,
    "workspace": ENGINE | {"hosts", "checking"},
    "classroom": ENGINE | {"checking", "workspace"},
    "course": ENGINE | {"hosts", "checking", "workspace"},
    "publish": ENGINE | {"hosts", "workspace"},
}
JUPYTER_LIBRARIES = {"ipycanvas", "ipywidgets", "anywidget", "IPython"}
PRIVATE_NAMES = (
    r"_CanvasManager|_canvas_manager|COMMANDS|IPY_MODEL|_dom_classes|_esm|_view_count"
    r"|widget_manager|currentProcessing"
)
RUN_LESSON_20_WITHOUT_JUPYTER = """
import json, sys
for name in ("ipywidgets", "ipycanvas", "anywidget", "IPython", "nbformat"):
    sys.modules[name] = None
variables = {"__name__": "__main__"}
for cell in json.load(open(sys.argv[1], encoding="utf-8"))["cells"]:
    if cell["cell_type"] == "code":
        exec("".join(cell["source"]), variables)
import gc, tilelab
games = [item for item in gc.get_objects() if type(item) is tilelab.Game]
assert games
for game in games:
    assert game.tick(30, "right").screen.pixels().any()
"""


def get_module_name(path):
    return ".".join(path.relative_to(PACKAGE_DIRECTORY.parent).with_suffix("").parts)


def list_imports(path):
    """Return the dotted name of everything that a source file imports."""
    package = get_module_name(path).rpartition(".")[0]
    tree = ast.parse(path.read_text(encoding="utf-8"))
    names = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            names += [f"{module}.{alias.name}" for alias in node.names]
    return names


@pytest.mark.parametrize("package", ALLOWED_IMPORTS)
def test_package_imports_only_lower_packages(package):
    paths = (PACKAGE_DIRECTORY / package).rglob("*.py")
    names = [name.split(".") for path in paths for name in list_imports(path)]
    subpackages = {name[1] for name in names if name[0] == "tilelab" and len(name) > 1}
    imported_packages = subpackages & ALLOWED_IMPORTS.keys()
    assert imported_packages - {package} <= ALLOWED_IMPORTS[package]


def test_modules_have_no_import_cycle():
    paths = {get_module_name(path): path for path in PACKAGE_DIRECTORY.rglob("*.py")}
    graph = {}
    for module, path in paths.items():
        names = list_imports(path)
        graph[module] = paths.keys() & {*names, *(name.rpartition(".")[0] for name in names)}
    assert len(list(TopologicalSorter(graph).static_order())) == len(paths)  # or CycleError


def test_only_jupyter_host_imports_jupyter_libraries():
    importers = {
        path.parent
        for path in PACKAGE_DIRECTORY.rglob("*.py")
        if JUPYTER_LIBRARIES & {name.split(".")[0] for name in list_imports(path)}
    }
    assert importers == {PACKAGE_DIRECTORY / "hosts" / "jupyter"}


def test_private_apis_are_used_in_two_files():
    paths = [*PACKAGE_DIRECTORY.rglob("*.py"), *PACKAGE_DIRECTORY.rglob("*.js")]
    pattern = re.compile(rf"\b({PRIVATE_NAMES})")
    users = {path.name for path in paths if pattern.search(path.read_text(encoding="utf-8"))}
    assert users == {"private_api.py", "private_api.js"}


def test_lesson_20_runs_with_jupyter_unimportable(tmp_path, pytestconfig):
    notebook = pytestconfig.rootpath / "notebooks" / "20_your_own_game.ipynb"
    command = [sys.executable, "-c", RUN_LESSON_20_WITHOUT_JUPYTER, notebook]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stderr
