"""The unsaved code of open notebooks, which the lab extension attaches to a cell's request."""

from pathlib import Path, PurePosixPath
from typing import Any

from ...files.atomic_io import compute_digest
from .cell_lifecycle import get_request_metadata

METADATA_KEY = "tilelabUnsavedNotebooks"
JUPYTERLITE_ROOT = PurePosixPath("/drive")


def find_unsaved_notebook(path: Path, saved_contents: bytes) -> dict[str, Any] | None:
    """Return {"cells": [...]} as the page has it, or None if the file at `path` is up to date.

    A kernel does not know its server's root directory, so a file is identified by its name and
    the SHA-256 that the server reported for it. JupyterLite reports none, but has a fixed root.
    """
    notebooks: list[dict[str, Any]] = get_request_metadata().get(METADATA_KEY, [])
    for notebook in notebooks:
        page_path = PurePosixPath(notebook["path"])
        has_same_contents = notebook.get("hash") == compute_digest(saved_contents)
        has_same_path = JUPYTERLITE_ROOT / page_path == PurePosixPath(path.as_posix())
        if page_path.name == path.name and (has_same_contents or has_same_path):
            return notebook
    return None
