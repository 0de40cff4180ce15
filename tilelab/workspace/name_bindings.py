"""Static analysis of a notebook's global names: whether a cell still fits those around it."""

import ast
import re
import symtable
from dataclasses import dataclass, field
from functools import lru_cache

from ..files.notebook_json import NotebookCell
from .definitions import Definition

type Bindings = dict[str, str]  # by name: a text that differs if the name's meaning may differ

MAGIC_LINE = re.compile(r"^([ \t]*)(?:%+\w|![\w./]).*", re.M)  # such as %timeit or !ls


@dataclass
class Names:
    inputs: set[str] = field(default_factory=set)  # read before they are bound
    bindings: Bindings = field(default_factory=dict)  # the last of each name

    def extend(self, later: Names) -> None:
        self.inputs |= later.inputs - self.bindings.keys()
        self.bindings |= later.bindings


def analyze_cells(cells: list[NotebookCell]) -> Names:
    """Return the global names of consecutive cells. Code that does not parse has none."""
    names = Names()
    for cell in cells:
        if cell["cell_type"] == "code":
            names.extend(_analyze_source(cell["source"]))
    return names


def is_compatible(
    old_cells: list[NotebookCell], old_index: int, new_cells: list[NotebookCell], new_index: int
) -> bool:
    """Return whether a cell that moves to another notebook neither breaks, nor breaks others.

    It may break if it reads a name that the two notebooks define differently, or rebinds such a
    name for a later cell.
    """
    names = analyze_cells([old_cells[old_index]])
    old_before = analyze_cells(old_cells[:old_index]).bindings
    new_before = analyze_cells(new_cells[:new_index]).bindings
    old_after = analyze_cells(old_cells[old_index + 1 :])
    new_after = analyze_cells(new_cells[new_index + 1 :])
    for name in names.inputs:
        if name in old_before:
            old_binding, new_binding = old_before[name], new_before.get(name)
        elif name in old_after.bindings:  # a function may read a name that is bound later
            old_binding = old_after.bindings[name]
            new_binding = new_after.bindings.get(name, new_before.get(name))
        else:
            continue  # a built-in name
        if new_binding != old_binding:
            return False
    rebound_names = names.bindings.keys() & new_before.keys() & new_after.inputs
    return all(new_before[name] == old_before.get(name) for name in rebound_names)


@lru_cache(maxsize=1024)
def _analyze_source(source: str) -> Names:
    names = Names()
    try:
        for statement in ast.parse(MAGIC_LINE.sub(r"\1pass", source)).body:
            names.extend(_analyze_statement(statement))
    except SyntaxError, ValueError, RecursionError:
        return Names()
    return names


def _analyze_statement(statement: ast.stmt) -> Names:
    source = ast.unparse(statement)
    symbols = symtable.symtable(source, "<cell>", "exec").get_symbols()
    bound_names = {s.get_name() for s in symbols if s.is_assigned() or s.is_imported()}
    loop_names = {s.get_name() for s in symbols if s.is_comp_iter()}
    inputs = set(Definition((), source).list_global_names()) - loop_names
    bindings = dict.fromkeys(bound_names - loop_names, source)
    match statement:
        case ast.AugAssign():
            inputs |= bindings.keys()
        case ast.Assign() | ast.AnnAssign():
            pass  # in x = x + 1, x is an input
        case ast.Import() | ast.ImportFrom():
            bindings = dict.fromkeys(bindings, "import")
        case ast.FunctionDef():  # its callers depend on the signature only
            inputs.discard(statement.name)
            bindings[statement.name] = f"def ({ast.unparse(statement.args)})"
        case _:
            inputs -= bindings.keys()
    return Names(inputs, bindings)
