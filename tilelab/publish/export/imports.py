"""Finds the modules that a program imports, and refuses those that a page cannot have."""

import ast
import os
import sys
from collections.abc import Iterator
from importlib.util import resolve_name
from pathlib import Path

from ...hosts.web.program import CodeCell
from ...world.errors import TileLabError
from .source import parse_cell, read_module

SOURCE_DIRECTORY = Path(__file__).parents[3]  # holds the package tilelab
# Import name: the name in Pyodide's lock file.
RUNTIME_PACKAGES = {"numpy": "numpy", "PIL": "pillow"}
# A page has only those modules of these packages that a lesson's figures import.
COURSE_PACKAGES = ("tilelab.course", "tilelab.checking", "tilelab.workspace", "tilelab.classroom")
OMITTED_MODULES = (
    *COURSE_PACKAGES,
    *("tilelab.cli", "tilelab.publish", "tilelab.hosts.desktop", "tilelab.hosts.jupyter"),
)
FIGURES_PACKAGE = "tilelab.course.figures"
# Standard modules that Pyodide removes, or that cannot work without processes and terminals.
UNAVAILABLE_STANDARD_MODULES = {
    *("curses", "dbm", "ensurepip", "fcntl", "grp", "idlelib", "msvcrt", "multiprocessing"),
    *("pty", "pwd", "readline", "resource", "subprocess", "syslog", "termios", "tkinter", "tty"),
    *("turtle", "turtledemo", "venv", "winreg", "winsound"),
}


def is_within(module_name: str, package_names: tuple[str, ...]) -> bool:
    return any(f"{module_name}.".startswith(f"{package}.") for package in package_names)


def is_supplied(dotted_name: str) -> bool:
    """Return whether a page has a module, or a module's attribute such as "tilelab.Game"."""
    package = dotted_name.partition(".")[0]
    if package == "tilelab":
        is_figure = is_within(dotted_name, (FIGURES_PACKAGE,))
        return is_figure or not is_within(dotted_name, OMITTED_MODULES)
    is_standard = package in sys.stdlib_module_names - UNAVAILABLE_STANDARD_MODULES
    return is_standard or package in RUNTIME_PACKAGES or dotted_name == "IPython.display.display"


def iter_imports(node: ast.AST, is_optional: bool = False) -> Iterator[tuple[str, int, bool]]:
    """Yield (dotted name, line number, whether the code works without it) for each import."""
    match node:
        case ast.Import(names=aliases):
            for alias in aliases:
                yield alias.name, node.lineno, is_optional
        case ast.ImportFrom(module=module, names=aliases, level=level):
            prefix = "." * level + (f"{module}." if module else "")
            for alias in aliases:
                yield prefix + alias.name, node.lineno, is_optional
        case ast.Call(func=function, args=[ast.Constant(value=str(dotted_name))]):
            if ast.unparse(function).endswith("import_module"):
                yield dotted_name, node.lineno, is_optional
    guarded_statements = _get_guarded_statements(node)
    for child in ast.iter_child_nodes(node):
        yield from iter_imports(child, is_optional or child in guarded_statements)


def find_own_modules(cells: list[CodeCell], directory: Path) -> dict[Path, CodeCell]:
    """Return each module in `directory` that the cells import, directly or not.

    Imports inside functions count too. Raises TileLabError for one that the page cannot supply.
    """
    modules: dict[Path, CodeCell] = {}
    pending = [(cell, directory) for cell in cells]
    while pending:
        cell, package_directory = pending.pop()
        for dotted_name, line_number, is_optional in iter_imports(parse_cell(cell)):
            if is_within(dotted_name, ("tilelab",)):  # a clone's directory holds tilelab too
                paths = []
            else:
                paths = resolve_import(dotted_name, directory, package_directory)
            if not (paths or is_optional or is_supplied(dotted_name)):
                raise TileLabError(
                    f"{cell.name}, line {line_number}: a web page cannot import {dotted_name}. "
                    "It has NumPy, Pillow, tilelab's engine, most of the standard library and "
                    "the modules beside the game."
                )
            for path in set(paths) - modules.keys():
                modules[path] = read_module(path, path.relative_to(directory).as_posix())
                pending.append((modules[path], path.parent))
    return modules


def find_course_modules(cells: list[CodeCell]) -> dict[Path, CodeCell]:
    """Return each module of COURSE_PACKAGES that the cells import, directly or not."""
    modules: dict[Path, CodeCell] = {}
    pending = [(cell, "__main__") for cell in cells]
    while pending:
        cell, package = pending.pop()
        for name, _, is_optional in iter_imports(parse_cell(cell)):
            dotted_name = name if package == "__main__" else resolve_name(name, package)
            if is_optional or not is_within(dotted_name, COURSE_PACKAGES):
                continue
            _, *paths = resolve_import(dotted_name, SOURCE_DIRECTORY)  # the first is tilelab's
            for path in set(paths) - modules.keys():
                modules[path] = read_module(path, path.name)
                package_parts = path.parent.relative_to(SOURCE_DIRECTORY).parts
                pending.append((modules[path], ".".join(package_parts)))
    return modules


def resolve_import(
    dotted_name: str, directory: Path, package_directory: Path | None = None
) -> list[Path]:
    """Return the files inside `directory` that an import runs: packages first, then the module."""
    parts = dotted_name.lstrip(".").split(".")
    level = len(dotted_name) - len(dotted_name.lstrip("."))
    location = directory
    if level and package_directory:
        location = Path(os.path.normpath(package_directory / ("../" * (level - 1))))
    if not location.is_relative_to(directory):
        return []
    is_package = level and (location / "__init__.py").is_file()
    paths = [location / "__init__.py"] if is_package else []
    for part in parts:
        location = location / part
        if (location / "__init__.py").is_file():
            paths.append(location / "__init__.py")
        elif location.with_name(f"{part}.py").is_file():
            return [*paths, location.with_name(f"{part}.py")]
    return paths


def _get_guarded_statements(node: ast.AST) -> list[ast.stmt]:
    """Return the body of `if TYPE_CHECKING`, or of a `try` that catches ImportError."""
    if isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING"):
        return node.body
    if isinstance(node, ast.Try):
        caught = " ".join(ast.unparse(handler.type) for handler in node.handlers if handler.type)
        if "ImportError" in caught or "ModuleNotFoundError" in caught:
            return node.body
    return []
