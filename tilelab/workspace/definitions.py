"""Finds the global names of a notebook's code, and the definitions that one of them needs."""

import ast
import io
import symtable
import tokenize
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass

from tilelab import TileLabError

from ..checking.solutions import remove_solution_markers
from ..files.notebook_json import NotebookCell

PARSE_ERRORS = (SyntaxError, ValueError, RecursionError)


@dataclass(frozen=True)
class Definition:
    """One top-level statement: an import, an assignment, a function or a class."""

    names: tuple[str, ...]  # the global names that it binds
    source: str
    module: str = ""  # the top-level package, if this is an import

    def has_same_code(self, other: Definition) -> bool:
        """Compare syntax trees, and so ignore comments and layout."""
        return ast.compare(ast.parse(self.source), ast.parse(other.source))

    def list_global_names(self) -> list[str]:
        """Return the global names that the statement reads, in any of its scopes."""
        return _list_referenced_names(symtable.symtable(self.source, "<definition>", "exec"))

    def rename(self, new_names: Mapping[str, str]) -> Definition:
        """Replace identifiers that are keys of `new_names`, but not attributes of those names."""
        names = tuple(new_names.get(name, name) for name in self.names)
        if self.module:
            statement = self.source.partition(" as ")[0]
            source = self.source if names == self.names else f"{statement} as {names[0]}"
            return Definition(names, source, self.module)
        lines = self.source.split("\n")
        tokens = list(tokenize.generate_tokens(io.StringIO(self.source).readline))
        for index, token in reversed(list(enumerate(tokens))):
            is_variable = token.type == tokenize.NAME and tokens[index - 1].string != "."
            if is_variable and token.string in new_names:
                (row, start), (_, end) = token.start, token.end
                line = lines[row - 1]
                lines[row - 1] = line[:start] + new_names[token.string] + line[end:]
        return Definition(names, "\n".join(lines))


@dataclass(frozen=True)
class GlobalNames:
    defined: set[str]  # the global names that the code binds
    used: set[str]  # those that it reads, and does not bind


def find_cell_names(cell: NotebookCell) -> GlobalNames:
    return find_global_names(cell["source"] if cell["cell_type"] == "code" else "")


def find_global_names(source: str) -> GlobalNames:
    """Return the global names in all scopes of `source`. Invalid Python has none."""
    try:
        table = symtable.symtable(source, "<cell>", "exec")
    except PARSE_ERRORS:
        return GlobalNames(set(), set())
    symbols = table.get_symbols()
    bound = {s.get_name() for s in symbols if s.is_assigned() or s.is_imported()}
    comprehension_variables = {s.get_name() for s in symbols if s.is_comp_iter()}
    return GlobalNames(bound - comprehension_variables, set(_list_referenced_names(table)) - bound)


def _list_referenced_names(module_table: symtable.SymbolTable) -> list[str]:
    names = []
    tables = [module_table]
    for table in tables:
        tables += table.get_children()
        symbols = table.get_symbols()
        names += [s.get_name() for s in symbols if s.is_global() and s.is_referenced()]
    return list(dict.fromkeys(names))


def parse_definitions(source: str) -> Iterator[Definition]:
    """Yield the definitions in `source`, without solution markers. May raise SyntaxError."""
    source = remove_solution_markers(source)
    lines = source.split("\n")
    for node in ast.parse(source).body:
        match node:
            case ast.Import() | ast.ImportFrom():
                yield from _split_import(node)
            case ast.FunctionDef() | ast.ClassDef():
                first_line = min(part.lineno for part in [node, *node.decorator_list])
                yield Definition((node.name,), "\n".join(lines[first_line - 1 : node.end_lineno]))
            case ast.Assign() | ast.AnnAssign():
                targets = node.targets if isinstance(node, ast.Assign) else [node.target]
                parts = [part for target in targets for part in ast.walk(target)]
                names = [
                    p.id for p in parts if isinstance(p, ast.Name) and type(p.ctx) is ast.Store
                ]
                yield Definition(tuple(names), ast.get_source_segment(source, node) or "")


def _split_import(node: ast.Import | ast.ImportFrom) -> Iterator[Definition]:
    for alias in node.names:
        name = alias.asname or alias.name.partition(".")[0]
        if isinstance(node, ast.Import):
            module, source = alias.name, f"import {ast.unparse(alias)}"
        else:
            module, source = node.module or "", f"from {node.module} import {ast.unparse(alias)}"
        yield Definition((name,), source, module.partition(".")[0])


def index_definitions(cell_sources: Iterable[str]) -> dict[str, Definition]:
    """Return the last definition of each name. A cell that is not valid Python is skipped."""
    index: dict[str, Definition] = {}
    for source in cell_sources:
        with suppress(*PARSE_ERRORS):
            for definition in parse_definitions(source):
                index |= dict.fromkeys(definition.names, definition)
    return index


def resolve_dependencies(
    names: Iterable[str],
    index: Mapping[str, Definition],
    provided: Collection[str] = (),
    allows_tilelab: bool = False,
) -> list[Definition]:
    """Return the definitions of `names`, each after those that it needs, except `provided`.

    Raises TileLabError if one of them imports tilelab, unless `allows_tilelab`.
    """
    ordered: list[Definition] = []
    visited: set[Definition] = set()

    def visit(name: str) -> None:
        definition = index[name]
        if definition in visited:
            return
        visited.add(definition)
        if not allows_tilelab and _imports_tilelab(definition):
            raise TileLabError(f"it needs `{name}`, which uses tilelab")
        for dependency in definition.list_global_names():
            if dependency in index and dependency not in provided:
                visit(dependency)
        ordered.append(definition)

    for name in names:
        visit(name)
    return ordered


def _imports_tilelab(definition: Definition) -> bool:
    nodes = ast.walk(ast.parse(definition.source))
    imports = [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
    return any(part.module == "tilelab" for node in imports for part in _split_import(node))
