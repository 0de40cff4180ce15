"""Finds the learner's own modules, and refuses imports that the page cannot supply."""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

import tilelab

from ...hosts.web.program import CodeCell
from ...world.errors import TileLabError
from .source import parse_cell, read_module

# Import name: the name in Pyodide's lock file.
RUNTIME_PACKAGES = {"numpy": "numpy", "PIL": "pillow"}
# The parts of tilelab that a page leaves out.
OMITTED_MODULES = (
    *("tilelab.cli", "tilelab.publish", "tilelab.course"),
    *("tilelab.checking", "tilelab.workspace", "tilelab.classroom"),
    *("tilelab.hosts.desktop", "tilelab.hosts.jupyter"),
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
    """Return whether the page has a module, or a module's attribute such as "tilelab.Game"."""
    package, _, rest = dotted_name.partition(".")
    if package == "tilelab":
        attribute = getattr(tilelab, rest.partition(".")[0], None)
        origin = getattr(attribute, "__module__", None) or ""
        return not is_within(dotted_name, OMITTED_MODULES) and not is_within(
            origin, OMITTED_MODULES
        )
    is_standard = package in sys.stdlib_module_names - UNAVAILABLE_STANDARD_MODULES
    return is_standard or package in RUNTIME_PACKAGES


def list_imported_names(statement: ast.Import | ast.ImportFrom) -> dict[str, str]:
    """Return the dotted name that each name bound by an import stands for."""
    if isinstance(statement, ast.Import):
        return {alias.asname or alias.name: alias.name for alias in statement.names}
    prefix = "." * statement.level + (f"{statement.module}." if statement.module else "")
    return {alias.asname or alias.name: prefix + alias.name for alias in statement.names}


def iter_imports(node: ast.AST, is_optional: bool = False) -> Iterator[tuple[str, int, bool]]:
    """Yield (dotted name, line number, whether the code works without it) for each import."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        for dotted_name in list_imported_names(node).values():
            yield dotted_name, node.lineno, is_optional
    match node:
        case ast.Call(func=function, args=[ast.Constant(value=str(dotted_name))]):
            if ast.unparse(function).endswith("import_module"):
                yield dotted_name, node.lineno, is_optional
    guarded_statements = _get_guarded_statements(node)
    for child in ast.iter_child_nodes(node):
        yield from iter_imports(child, is_optional or child in guarded_statements)


def find_own_modules(cells: list[CodeCell], source_path: Path) -> dict[Path, CodeCell]:
    """Return each module beside `source_path` that the cells import, directly or not.

    Imports inside functions count too. Raises TileLabError for one that the page cannot supply.
    """
    directory = source_path.parent
    modules: dict[Path, CodeCell] = {}
    pending = [(cell, directory) for cell in cells]
    while pending:
        cell, package_directory = pending.pop()
        module = parse_cell(cell)
        imports = list(iter_imports(module))
        is_file = cell.name.endswith(".py")
        if is_file:  # in a notebook, pruning deals with these
            imports += _iter_tilelab_attributes(module)
        for dotted_name, line_number, is_optional in imports:
            paths = _resolve_import(dotted_name, directory, package_directory)
            # Pruning has removed the figures that a notebook's page cannot have.
            is_figure = is_within(dotted_name, (FIGURES_PACKAGE,)) and not is_file
            if not (paths or is_optional or is_figure or is_supplied(dotted_name)):
                raise TileLabError(
                    f"{cell.name}, line {line_number}: a web page cannot import "
                    f"{_get_missing_name(dotted_name)}. It has NumPy, Pillow, tilelab's engine, "
                    f"most of the standard library and the modules beside {source_path.name}."
                )
            for path in paths:
                if path not in modules:
                    modules[path] = read_module(path, path.relative_to(directory).as_posix())
                    pending.append((modules[path], path.parent))
    return modules


def _iter_tilelab_attributes(module: ast.Module) -> Iterator[tuple[str, int, bool]]:
    """Yield `tl.check` in the form of `iter_imports`, since tilelab imports it on first use."""
    nodes = list(ast.walk(module))
    aliases = [node for node in nodes if isinstance(node, ast.alias) and node.name == "tilelab"]
    names = {alias.asname or alias.name for alias in aliases}
    for node in nodes:
        match node:
            case ast.Attribute(value=ast.Name(id=name), attr=attribute) if name in names:
                yield f"tilelab.{attribute}", node.lineno, False


def _get_guarded_statements(node: ast.AST) -> list[ast.stmt]:
    """Return the body of `if TYPE_CHECKING`, or of a `try` that catches ImportError."""
    if isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING"):
        return node.body
    if isinstance(node, ast.Try):
        caught = " ".join(ast.unparse(handler.type) for handler in node.handlers if handler.type)
        if "ImportError" in caught or "ModuleNotFoundError" in caught:
            return node.body
    return []


def _resolve_import(dotted_name: str, directory: Path, package_directory: Path) -> list[Path]:
    """Return the files inside `directory` that an import runs: packages first, then the module."""
    parts = dotted_name.lstrip(".").split(".")
    level = len(dotted_name) - len(dotted_name.lstrip("."))
    ancestors = [package_directory, *package_directory.parents]
    location = ancestors[min(level, len(ancestors)) - 1] if level else directory
    if not location.is_relative_to(directory) or (parts[0] == "tilelab" and not level):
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


def _get_missing_name(dotted_name: str) -> str:
    is_package_enough = not dotted_name.startswith(("tilelab.", "."))
    return dotted_name.partition(".")[0] if is_package_enough else dotted_name
