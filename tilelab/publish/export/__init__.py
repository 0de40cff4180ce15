"""Exports a script or a notebook as one web page that plays its game."""

import html
from base64 import b64encode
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
from ...world.errors import TileLabError
from ..pyodide import CDN_URL
from .bundle import create_bundle
from .offline import RUNTIME_DIRECTORY_NAME, copy_runtime
from .page import GamePage, create_page

# The last line of a page. Its digest shows that replacing the file loses nobody's work.
SIGNATURE_TEMPLATE = "<!-- Exported by tilelab. SHA-256 of the lines above: {} -->\n"


@dataclass(frozen=True, repr=False)
class ExportResult:
    """What `export_game` wrote. In a notebook it is displayed with a download link."""

    path: Path
    files: list[str]
    contents: bytes
    is_offline: bool

    def __repr__(self) -> str:
        if self.is_offline:
            advice = f"Keep the directory {RUNTIME_DIRECTORY_NAME} beside it."
        else:
            advice = "It loads Python from the internet when it is opened."
        heading = f"Wrote {self.path} ({len(self.contents) / 1000:.0f} kB). {advice} It holds:"
        return "\n  ".join([heading, *self.files])

    def _repr_html_(self) -> str:
        name = html.escape(self.path.name)
        url = f"data:text/html;base64,{b64encode(self.contents).decode()}"
        link = f'<a href="{url}" download="{name}"><b>Download {name}</b></a>'
        return f"<p>{link}</p><pre>{html.escape(repr(self))}</pre>"


def export_game(
    source_path: PathLike, output_path: PathLike, pyodide_directory: PathLike | None = None
) -> ExportResult:
    """Write one HTML file that plays the game of a .py file, or the last game of a notebook.

    The page holds the code, the learner's modules and the files that the game uses. It loads
    Pyodide from its CDN, or from a copy of `pyodide_directory` that is put beside it. The code is
    run, with no window, to find those files. An existing file is replaced only if it is an
    exported page that nobody has edited.
    """
    output_path = validate_path(output_path)
    if output_path.suffix.lower() not in (".html", ".htm"):
        raise TileLabError(f"output_path must end in .html, got {str(output_path)!r}.")
    previous_digest = _read_page_digest(output_path)
    is_offline = pyodide_directory is not None
    page = build_game_page(source_path, f"{RUNTIME_DIRECTORY_NAME}/" if is_offline else CDN_URL)
    if pyodide_directory is not None:
        copy_runtime(validate_path(pyodide_directory), output_path.parent / RUNTIME_DIRECTORY_NAME)
    contents = _append_signature(page.html.encode())
    write_if_unchanged(output_path, contents, previous_digest)
    return ExportResult(output_path, page.files, contents, is_offline)


def build_game_page(source_path: PathLike, pyodide_url: str = CDN_URL) -> GamePage:
    """Return a game's page without writing it. `pyodide_url` ends in "/", and may be relative."""
    return create_page(create_bundle(_resolve_source(source_path)), pyodide_url)


def _resolve_source(source_path: PathLike) -> Path:
    path = validate_path(source_path)
    return path.parent.resolve() / path.name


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
