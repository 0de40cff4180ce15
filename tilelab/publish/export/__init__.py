"""Exports a script or a notebook as one web page that plays its game.

source.py reads the cells, and cell_selection.py chooses those that run. bundle.py collects the
files that imports.py and named_files.py find, until trial.py can run the game on them alone.
page.py writes them into the HTML file.
"""

import html
import os
from base64 import b64encode
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from ...files.atomic_io import (
    FileConflictError,
    PathLike,
    compute_digest,
    read_bytes,
    validate_path,
    write_if_unchanged,
)
from ...runtime.host import is_notebook
from ...world.errors import TileLabError
from ..pyodide import CDN_URL
from .bundle import create_bundle
from .cell_selection import describe_omission
from .offline import RUNTIME_DIRECTORY_NAME, copy_runtime
from .page import GamePage, create_page

# The last line of a page. Its digest shows that replacing the file loses nobody's work.
SIGNATURE_TEMPLATE = "<!-- Exported by tilelab. SHA-256 of the lines above: {} -->\n"


@dataclass(frozen=True, repr=False)
class ExportResult:
    """What `export_game` wrote. In a notebook it is displayed with a download link."""

    path: Path
    files: list[str]
    omitted_cell_names: list[str]
    contents: bytes
    is_offline: bool

    def __repr__(self) -> str:
        if self.is_offline:
            advice = f"Keep the directory {RUNTIME_DIRECTORY_NAME} beside it."
        else:
            advice = "It loads Python from the internet when it is opened."
        heading = f"Wrote {self.path} ({len(self.contents) / 1000:.0f} kB). {advice} It holds:"
        file_list = "\n  ".join([heading, *self.files])
        return "\n".join([file_list, *map(describe_omission, self.omitted_cell_names)])

    def _repr_html_(self) -> str:
        name = html.escape(self.path.name)
        url = f"data:text/html;base64,{b64encode(self.contents).decode()}"
        link = f'<a href="{url}" download="{name}"><b>Download {name}</b></a>'
        return f"<p>{link}</p><pre>{html.escape(repr(self))}</pre>"


def export_game(
    source_path: PathLike | None = None,
    output_path: PathLike | None = None,
    pyodide_directory: PathLike | None = None,
    *,
    add: PathLike | Iterable[PathLike] = (),
) -> ExportResult:
    """Write one HTML file that plays the game of a .py file, or the last game of a notebook.

    The default `source_path` is the notebook that makes this call. The page holds the code, its
    modules, each file that it names or fails without, and the files and directories in `add`.
    It loads Pyodide from its CDN, or from a copy of `pyodide_directory` that is put beside it.
    An existing file is replaced only if it is an exported page that nobody has edited.
    """
    output_path = _validate_output_path(output_path)
    previous_digest = _read_page_digest(output_path)
    if source_path is None:
        source_path = _get_running_notebook_name()
    is_offline = pyodide_directory is not None
    pyodide_url = f"{RUNTIME_DIRECTORY_NAME}/" if is_offline else CDN_URL
    added_paths = [add] if isinstance(add, str | os.PathLike) else add
    page = build_game_page(source_path, pyodide_url, added_paths, output_path)
    if pyodide_directory is not None:
        copy_runtime(validate_path(pyodide_directory), output_path.parent / RUNTIME_DIRECTORY_NAME)
    contents = _append_signature(page.html.encode())
    write_if_unchanged(output_path, contents, previous_digest)
    return ExportResult(output_path, page.files, page.omitted_cell_names, contents, is_offline)


def build_game_page(
    source_path: PathLike,
    pyodide_url: str = CDN_URL,
    added_paths: Iterable[PathLike] = (),
    output_path: PathLike | None = None,
) -> GamePage:
    """Return a game's page without writing it. `pyodide_url` ends in "/", and may be relative."""
    bundle = create_bundle(
        _resolve_directory(source_path),
        [_resolve_directory(path) for path in added_paths],
        None if output_path is None else _resolve_directory(output_path),
    )
    return create_page(bundle, pyodide_url)


def _validate_output_path(output_path: PathLike | None) -> Path:
    if output_path is None:
        raise TileLabError('output_path is missing. Call export_game(output_path="game.html").')
    path = validate_path(output_path)
    if path.suffix.lower() not in (".html", ".htm"):
        raise TileLabError(f"output_path must end in .html, got {str(path)!r}.")
    if not path.parent.is_dir():
        raise TileLabError(
            f"{path} cannot be written: the directory {path.parent} does not exist. "
            "Create it, or choose another path."
        )
    return path


def _get_running_notebook_name() -> str:
    name = None
    if is_notebook():
        from ...hosts.jupyter.unsaved_notebooks import get_running_notebook_name

        name = get_running_notebook_name()
    if name is None:
        raise TileLabError(
            "source_path has a default only in JupyterLab, Jupyter Notebook and the site. "
            'Give the name of the file, as in export_game("game.ipynb", "game.html").'
        )
    return name


def _resolve_directory(path: PathLike) -> Path:
    """Return an absolute path with no symbolic link in its directory."""
    path = validate_path(path)
    return Path(os.path.normpath(path.parent.resolve() / path.name))


def _append_signature(page: bytes) -> bytes:
    return page + SIGNATURE_TEMPLATE.format(compute_digest(page)).encode()


def _read_page_digest(path: Path) -> str | None:
    """Return the digest of the exported page at `path`, or None if there is no file."""
    if not path.exists():
        return None
    contents = read_bytes(path)
    lines = contents.replace(b"\r\n", b"\n").splitlines(keepends=True)  # Git may convert them
    if _append_signature(b"".join(lines[:-1])) != b"".join(lines):
        raise FileConflictError(
            f"{path} is not an exported game, or has been edited since, so it was not replaced. "
            "Choose another name, or delete it."
        )
    return compute_digest(contents)
