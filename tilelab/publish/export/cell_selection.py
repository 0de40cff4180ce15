"""Chooses the cells that a page runs, each of them whole, and checks that the game has enough."""

import ast

from ...hosts.web.program import CodeCell
from ...workspace.definitions import GlobalNames, find_global_names
from ...world.errors import TileLabError
from .imports import is_supplied, is_within, iter_imports
from .source import parse_cell

# Libraries that only show things. Another missing import might shape the game, so it is refused.
DISPLAY_MODULES = ("IPython", "ipycanvas", "ipywidgets", "matplotlib")


def find_display_cells(cells: list[CodeCell]) -> list[CodeCell]:
    """Return the cells that import one of DISPLAY_MODULES, or use a name imported from one."""
    display_cells = []
    display_names: set[str] = set()
    for cell in cells:
        module = parse_cell(cell)
        nodes = list(ast.walk(module))
        used_names = {node.id for node in nodes if isinstance(node, ast.Name)}
        if not _imports_display_module(module) and used_names.isdisjoint(display_names):
            continue
        if any(map(_is_game_call, nodes)):  # or the page would play an earlier game
            raise TileLabError(f"{describe_omission(cell.name)} It creates a game.")
        display_cells.append(cell)
        for node in nodes:
            if isinstance(node, ast.Import | ast.ImportFrom) and _imports_display_module(node):
                display_names |= _find_names(node).defined
    return display_cells


def describe_omission(cell_name: str) -> str:
    return (
        f"{cell_name} is left out, since a page has no matplotlib, IPython or widgets. "
        "If the game needs part of it, split the cell."
    )


def validate_game_needs(
    game_cell: CodeCell, cells: list[CodeCell], omitted_cells: list[CodeCell]
) -> None:
    """Refuse a game that would reach an unsolved exercise, or a name from an omitted cell.

    The trial is too short to find those: a function may first be called in the last level.
    """
    statements = [statement for cell in cells for statement in parse_cell(cell).body]
    if not omitted_cells and not any(map(_is_stub, statements)):
        return
    bindings = {
        name: (statement, cell)
        for cell in [*omitted_cells, *cells]
        for statement in parse_cell(cell).body
        for name in _find_names(statement).defined
    }
    pending = [
        statement
        for statement in parse_cell(game_cell).body
        if not isinstance(statement, ast.FunctionDef | ast.ClassDef)
    ]
    while pending:
        for name in sorted(bindings.keys() & _find_names(pending.pop()).used):
            statement, cell = bindings.pop(name)
            if cell in omitted_cells:
                raise TileLabError(f"The game needs {name}. {describe_omission(cell.name)}")
            if _is_stub(statement):
                raise TileLabError(
                    f"{cell.name}: the game needs {name}, which is not written yet. "
                    "Finish it, and export again."
                )
            pending.append(statement)


def _imports_display_module(node: ast.AST) -> bool:
    return any(
        is_within(name, DISPLAY_MODULES) and not is_optional and not is_supplied(name)
        for name, _, is_optional in iter_imports(node)
    )


def _is_game_call(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] == "Game"


def _is_stub(statement: ast.stmt) -> bool:
    if not isinstance(statement, ast.FunctionDef):
        return False
    raises = [line for line in statement.body if isinstance(line, ast.Raise)]
    return any("NotImplementedError" in ast.unparse(line) for line in raises)


def _find_names(statement: ast.stmt) -> GlobalNames:
    return find_global_names(ast.unparse(statement))
