"""Finds the course's figure modules that a lesson's game is built on.

A page leaves course/ out, but the games of many lessons take their level or art from a figure.
"""

import ast
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

from ...hosts.web.program import CodeCell
from .imports import FIGURES_PACKAGE, is_supplied, is_within, iter_imports
from .source import parse_cell, read_module

SOURCE_DIRECTORY = Path(__file__).parents[3]


def is_portable_figure(dotted_name: str) -> bool:
    """Return whether a name is in a figure module that needs nothing that a page lacks."""
    return is_within(dotted_name, (FIGURES_PACKAGE,)) and _find_closure(dotted_name) is not None


@cache
def is_game_figure(dotted_name: str) -> bool:
    """Return whether a name is a figure module's function that is annotated to return a Game."""
    if not is_within(dotted_name, (FIGURES_PACKAGE,)):
        return False
    path = _list_module_files(dotted_name)[-1]
    function_name = dotted_name.rpartition(".")[2]
    for statement in parse_cell(read_module(path, path.name)).body:
        match statement:
            case ast.FunctionDef(name=name, returns=ast.Name(id="Game")) if name == function_name:
                return True
    return False


def find_figure_modules(cells: list[CodeCell]) -> set[Path]:
    """Return the files of course/ that the cells import, directly or not."""
    names = {name for cell in cells for name, _, _ in iter_imports(parse_cell(cell))}
    figure_names = filter(is_portable_figure, names)
    return {path for name in figure_names for path in _find_closure(name) or ()}


@cache
def _find_closure(dotted_name: str) -> frozenset[Path] | None:
    """Return the files of course/ that an import runs, or None if one cannot run in a page."""
    paths: set[Path] = set()
    pending = [dotted_name]
    while pending:
        name = pending.pop()
        if not is_within(name, ("tilelab.course", "tilelab.checking")):
            if not is_supplied(name):
                return None
            continue
        for path in set(_list_module_files(name)) - paths:
            paths.add(path)
            pending += _list_imports(path)
    return frozenset(paths)


def _list_module_files(dotted_name: str) -> list[Path]:
    """Return the module's own file, after those of its packages below tilelab."""
    parts = dotted_name.split(".")
    locations = [SOURCE_DIRECTORY.joinpath(*parts[: count + 1]) for count in range(1, len(parts))]
    candidates = [path for at in locations for path in (at / "__init__.py", at.with_suffix(".py"))]
    return [path for path in candidates if path.is_file()]


@cache
def _list_imports(path: Path) -> list[str]:
    package = ".".join(path.parent.relative_to(SOURCE_DIRECTORY).parts)
    imports = iter_imports(parse_cell(read_module(path, path.name)))
    return [resolve_name(name, package) for name, _, is_optional in imports if not is_optional]
