"""Reads a script or a notebook as a list of code cells."""

import ast
import re
from functools import lru_cache
from importlib.util import decode_source
from pathlib import Path

from ...files.atomic_io import read_bytes
from ...files.notebook_json import parse_notebook
from ...hosts.web.program import CodeCell
from ...runtime.host import is_notebook
from ...world.errors import TileLabError

SKIP_TAG = "no-export"
# IPython syntax. A timing magic wraps ordinary code, which is kept.
TIMING_MAGIC_PATTERN = re.compile(r"^(\s*)%{1,2}(?:time|capture.*)(?:\s+|$)")
IPYTHON_LINE_PATTERN = re.compile(r"^(\s*)(?:[%!?].*|[\w.]+\?{1,2}\s*)$")


def read_module(path: Path, name: str) -> CodeCell:
    """Return a Python file as one cell, decoded as the interpreter would decode it."""
    try:
        return CodeCell(name, decode_source(read_bytes(path)))
    except (SyntaxError, UnicodeDecodeError) as error:
        raise TileLabError(f"{path} is not UTF-8 text. Save it with that encoding.") from error


def read_notebook_cells(path: Path) -> list[CodeCell]:
    """Return a notebook's code cells as plain Python, without those tagged `no-export`.

    A cell is named by its position among the code cells, which is its number after Run All.
    In a kernel, the unsaved edits of a notebook that is open in the same page count too.
    """
    contents = read_bytes(path)
    notebook = parse_notebook(contents, str(path))
    if is_notebook():
        from ...hosts.jupyter import unsaved_notebooks

        unsaved_notebooks.refuse_original_of_copy(path, notebook)
        notebook = unsaved_notebooks.find_unsaved_notebook(path, contents) or notebook
    cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    return [
        CodeCell(f"{path.name}, code cell {number}", remove_ipython_syntax(cell["source"]))
        for number, cell in enumerate(cells, 1)
        if SKIP_TAG not in (cell["metadata"].get("tags") or ())
    ]


def remove_ipython_syntax(source: str) -> str:
    """Return `source` without magics and shell commands, with its line numbers unchanged."""
    source = source.replace("\r\n", "\n")
    if source.lstrip().startswith("%%") and not TIMING_MAGIC_PATTERN.match(source.split("\n")[0]):
        return ""
    lines = source.split("\n")
    # Only the line of a syntax error is replaced: a row of a typed map may start with % too.
    while True:
        try:
            ast.parse("\n".join(lines))
            break
        except SyntaxError as error:
            index = min(error.lineno or 1, len(lines)) - 1
        line = TIMING_MAGIC_PATTERN.sub(r"\1", lines[index])
        line = IPYTHON_LINE_PATTERN.sub(r"\1pass", line)
        if line == lines[index]:
            break
        lines[index] = line
    return "\n".join(lines)


@lru_cache(maxsize=128)  # each step of an export reads the same cells
def parse_cell(cell: CodeCell) -> ast.Module:
    try:
        compile(cell.source, cell.name, "exec", dont_inherit=True)  # finds more than the parser
        return ast.parse(cell.source, cell.name)
    except SyntaxError as error:
        raise TileLabError(
            f"{cell.name}, line {error.lineno or 1}: {type(error).__name__}: {error.msg}. "
            "Fix it, and export again."
        ) from error
