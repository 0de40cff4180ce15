"""Notebooks as plain JSON. nbformat takes a second to import, and JupyterLite does not have it."""

import json
import os
import re
from pathlib import Path
from typing import Any

from ..world.errors import TileLabError
from .atomic_io import read_bytes

type Notebook = dict[str, Any]
type NotebookCell = dict[str, Any]

CHECK_CALL = re.compile(r"""^[^#\n]*\bcheck\(\s*["'](\d\d\.\d+)["']\s*,\s*(\w+)""", re.M)
DEFINITION = re.compile(r"^(?:def|class) +(\w+)|^(?:from +\S+ +)?import +(.+)|^([\w, ]+)=", re.M)


def load_notebook(path: Path) -> Notebook:
    return parse_notebook(read_bytes(path), str(path))


def parse_notebook(data: bytes, name: str) -> Notebook:
    """Return the notebook with each cell's `source` as one string. `name` is for errors."""
    try:
        notebook: Notebook = json.loads(data)
        notebook["metadata"] = dict(notebook.get("metadata", {}))
        notebook["cells"] = [_normalize_cell(cell) for cell in notebook["cells"]]
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise TileLabError(f"{name} is not a notebook. Save it again from Jupyter.") from error
    return notebook


def serialize_notebook(notebook: Notebook) -> bytes:
    """Return the bytes of the file, laid out as Jupyter does."""
    cells = [cell | {"source": cell["source"].splitlines(True)} for cell in notebook["cells"]]
    text = json.dumps(notebook | {"cells": cells}, indent=1, sort_keys=True, ensure_ascii=False)
    return f"{text}\n".encode(errors="backslashreplace")  # a lone surrogate becomes a JSON escape


def create_cell_id() -> str:
    return os.urandom(8).hex()


def collect_cell_types(notebook: Notebook) -> frozenset[tuple[str, str]]:
    """Return the id and the type of each cell that is not empty."""
    cells = (cell for cell in notebook["cells"] if cell["source"].strip())
    return frozenset((cell.get("id", ""), cell["cell_type"]) for cell in cells)


def get_grade_id(cell: NotebookCell) -> str:
    return str(cell["metadata"].get("nbgrader", {}).get("grade_id", ""))


def is_answer_cell(cell: NotebookCell) -> bool:
    return bool(cell["metadata"].get("nbgrader", {}).get("solution"))


def get_answer_id(number: str) -> str:
    """Return the nbgrader id of an exercise's answer cell.

    >>> get_answer_id("07.2")
    'solution-07-2'
    """
    return f"solution-{number.replace('.', '-')}"


def get_output_text(cell: NotebookCell, mime_type: str = "text/plain") -> str:
    """Return the cell's displayed outputs of one MIME type, joined by newlines."""
    bundles = (output.get("data", {}) for output in cell.get("outputs", ()))
    return "\n".join("".join(bundle[mime_type]) for bundle in bundles if mime_type in bundle)


def get_words(source: str) -> set[str]:
    return set(re.findall(r"\w+", source))


def get_defined_names(source: str) -> set[str]:
    r"""Return the names that a cell defines, imports or assigns, even if it does not parse.

    >>> sorted(get_defined_names("from math import floor, pi\nW, H = 4, 3\ndef f(x):\n    y = 1"))
    ['H', 'W', 'f', 'floor', 'pi']
    """
    unindented = (match for match in DEFINITION.finditer(source) if not match[0].startswith(" "))
    return get_words(" ".join("".join(match.groups("")) for match in unindented))


def _normalize_cell(cell: NotebookCell) -> NotebookCell:
    """Raise one of the errors that `parse_notebook` catches if a field has the wrong type."""
    cell = cell | {
        "cell_type": str(cell["cell_type"]),
        "source": "".join(cell["source"]),
        "metadata": dict(cell.get("metadata", {})),
    }
    if "id" in cell:
        cell["id"] = str(cell["id"])
    get_grade_id(cell)
    get_output_text(cell)
    get_output_text(cell, "text/html")
    return cell
