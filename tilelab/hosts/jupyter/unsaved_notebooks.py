"""The running notebook and the unsaved ones, which the lab extension sends with a cell."""

from pathlib import Path, PurePosixPath
from typing import Any

from ...files.atomic_io import compute_digest
from ...world.errors import TileLabError
from .cell_lifecycle import get_cell_id, get_request_metadata

METADATA_KEY = "tilelabUnsavedNotebooks"
JUPYTERLITE_ROOT = PurePosixPath("/drive")


def get_running_notebook_name() -> str | None:
    """Return the file name of the running cell's notebook, or None without the lab extension."""
    for notebook in get_request_metadata().get(METADATA_KEY, []):
        if notebook.get("isRunning"):
            return PurePosixPath(notebook["path"]).name
    return None


def refuse_original_of_copy(path: Path, notebook: dict[str, Any]) -> None:
    """A copy of a notebook keeps the ids of its cells, and the original's name in their code."""
    running_name = get_running_notebook_name()
    cell_ids = [cell["id"] for cell in notebook["cells"] if "id" in cell]
    if running_name not in (None, path.name) and get_cell_id() in cell_ids:
        raise TileLabError(
            f"This cell is in {running_name}, but was copied from {path.name} and exports that. "
            f'Write "{running_name}" in its place, or export {path.name} from a new cell.'
        )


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
