"""Puts a Pyodide beside a page, so that the page needs no internet."""

from base64 import b64encode
from pathlib import Path

from ...files.atomic_io import (
    compute_digest,
    create_directory,
    create_file,
    read_bytes,
    read_digest,
)
from ...world.errors import TileLabError
from ..pyodide import list_runtime_files
from .imports import RUNTIME_PACKAGES

RUNTIME_DIRECTORY_NAME = "pyodide"
# For a page that was opened from the disk: see fetchThroughScript in hosts/web/loader.js.
SCRIPT_TEMPLATE = (
    b'document.currentScript.dispatchEvent(new CustomEvent("file", {detail: "data:;base64,%b"}));\n'
)


def copy_runtime(pyodide_directory: Path, runtime_directory: Path) -> None:
    """Copy the files that a game needs. Pages may share them, so none is ever replaced."""
    contents = {}
    for path in list_runtime_files(pyodide_directory, RUNTIME_PACKAGES.values()):
        data = read_bytes(path)
        contents[runtime_directory / path.name] = data
        contents[runtime_directory / f"{path.name}.js"] = SCRIPT_TEMPLATE % b64encode(data)
    for path, data in contents.items():
        if read_digest(path) not in (None, compute_digest(data)):
            raise TileLabError(
                f"{path} is not from the Pyodide in {pyodide_directory}, so it was not replaced. "
                f"Remove {runtime_directory}, or export to another directory."
            )
    create_directory(runtime_directory)
    for path, data in contents.items():
        if not path.exists():
            create_file(path, data)
