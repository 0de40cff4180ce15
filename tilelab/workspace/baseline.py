"""The text that a lesson had when it was copied, as hashes. Any other text is the learner's.

A copy carries its baseline in `metadata.tilelab`. Its `cells` field is "id:hash id:hash ...", from
which the lab extension also learns which cells are the lesson's.
"""

import hashlib
import json
from operator import itemgetter

from ..checking.solutions import SOLUTION, STUB
from ..files.notebook_json import Notebook, NotebookCell
from .migration import load_released_entries

type Baseline = list[tuple[str, str]]  # (cell id, source hash); an answer cell has one per edition


def hash_source(source: str) -> str:
    """Return a hash that ignores line endings and trailing whitespace."""
    lines = [line.rstrip() for line in source.rstrip().splitlines()]
    return hashlib.sha256("\n".join(lines).encode(errors="replace")).hexdigest()[:10]


def create_stamp(worked: Notebook) -> dict[str, str]:
    """Return `metadata.tilelab` for both editions of a worked notebook. Outputs do not count."""
    entries = [
        f"{cell.get('id', '')}:{hash_source(source)}"
        for cell in worked["cells"]
        for source in (cell["source"], SOLUTION.sub(STUB, cell["source"]))
    ]
    cell_hashes = " ".join(dict.fromkeys(entries))
    metadata = json.dumps([cell["metadata"] for cell in worked["cells"]], sort_keys=True)
    return {"cells": cell_hashes, "revision": hash_source(cell_hashes + metadata)}


def get_revision(notebook: Notebook) -> str:
    """Return the hash that identifies the version of the lesson, or "" without a stamp."""
    return _get_stamp_field(notebook, "revision")


def get_baseline(notebook: Notebook, file_name: str) -> Baseline:
    entries = _get_stamp_field(notebook, "cells") or load_released_entries(file_name)
    return parse_baseline(entries)


def parse_baseline(entries: str) -> Baseline:
    parts = (entry.rpartition(":") for entry in entries.split())
    return [(cell_id, source_hash) for cell_id, _, source_hash in parts]


def is_issued(cell: NotebookCell, baseline: Baseline) -> bool:
    """Return True if the cell's text came with the copy, and so is not the learner's."""
    return hash_source(cell["source"]) in map(itemgetter(1), baseline)


def list_own_cells(notebook: Notebook, file_name: str) -> list[NotebookCell]:
    """Return the cells that the learner wrote or changed. Empty cells do not count."""
    baseline = get_baseline(notebook, file_name)
    cells = (cell for cell in notebook["cells"] if cell["source"].strip())
    return [cell for cell in cells if not is_issued(cell, baseline)]


def _get_stamp_field(notebook: Notebook, field: str) -> str:
    stamp = notebook["metadata"].get("tilelab")
    return str(stamp.get(field, "")) if isinstance(stamp, dict) else ""
