"""The worked edition is the one source of each lesson. The student edition is built from it."""

import itertools
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tilelab import TileLabError

from ..checking.solutions import SOLUTION, STUB
from ..files.atomic_io import PathLike, create_directory, read_bytes, write_if_unchanged
from ..files.notebook_json import Notebook, load_notebook, serialize_notebook
from ..resources import ASSETS, NOTEBOOKS
from .baseline import create_stamp

EDITIONS = ("student", "worked")
EXAMPLES = NOTEBOOKS.parent / "examples"
BACKUP_DIRECTORY_NAME = "backups"
OLD_COPY_LABEL = "_before_update"  # in the name of a lesson's earlier version, beside it


def list_lessons() -> list[Path]:
    return sorted(NOTEBOOKS.glob("[0-9][0-9]_*.ipynb"))


def read_notebook(path: Path) -> Any:
    """Return an nbformat node, for the tools that execute notebooks."""
    import nbformat

    try:
        return nbformat.reads(read_bytes(path).decode("utf-8-sig"), as_version=4)
    except (ValueError, TypeError, AttributeError, nbformat.ValidationError) as error:
        raise TileLabError(f"{path} is not a notebook. Save it again from Jupyter.") from error


def serialize_notebook_node(notebook: Any) -> bytes:
    """Serialize an nbformat node."""
    import nbformat

    return f"{nbformat.writes(notebook)}\n".encode()


def load_edition(lesson: Path, edition: str) -> Notebook:
    """Return one edition of a worked notebook, stamped with its baseline."""
    if edition not in EDITIONS:
        raise TileLabError(f'edition must be "student" or "worked", got {edition!r}.')
    notebook = load_notebook(lesson)
    notebook["metadata"]["tilelab"] = create_stamp(notebook)
    for cell in notebook["cells"]:
        if edition == "student" and cell["cell_type"] == "code":
            cell.update(source=SOLUTION.sub(STUB, cell["source"]), outputs=[], execution_count=None)
    return notebook


def build_edition(lesson: Path, edition: str) -> bytes:
    return serialize_notebook(load_edition(lesson, edition))


def list_course_files() -> dict[str, Path]:
    """Map each path in a course directory, such as "assets/tiles.png", to the bundled file."""
    assets = [path for path in ASSETS.glob("[!.]*.*") if path.suffix != ".py"]
    paths = [*list_lessons(), *sorted(assets), *sorted(EXAMPLES.glob("[!.]*.*"))]
    return {f"{path.parent.name}/{path.name}": path for path in paths}


def list_missing_files(course_directory: Path) -> list[str]:
    return [name for name in list_course_files() if not os.path.lexists(course_directory / name)]


def copy_course(course_directory: Path, edition: str = "student") -> list[Path]:
    """Write the files that `course_directory` lacks, and return them. Nothing is overwritten."""
    bundled_paths = list_course_files()
    missing_names = list_missing_files(course_directory)
    for name in missing_names:
        source = bundled_paths[name]
        is_lesson = source.parent == NOTEBOOKS
        data = build_edition(source, edition) if is_lesson else read_bytes(source)
        add_file(course_directory / name, data)
    return [course_directory / name for name in missing_names]


def add_file(path: Path, data: bytes) -> None:
    """Write a new file atomically, with its directories. Another file of that name is kept."""
    create_directory(path.parent)
    write_if_unchanged(path, data, None)


def iter_numbered_paths(path: Path, label: str) -> Iterator[Path]:
    """Yield `path` with `label` and 1, 2, 3... added to its stem."""
    return (path.with_stem(f"{path.stem}{label}{number}") for number in itertools.count(1))


def find_unused_path(path: Path, label: str) -> Path:
    return next(other for other in iter_numbered_paths(path, label) if not os.path.lexists(other))


def find_course_directory(start: Path) -> Path | None:
    """Return the copy of the course that is or contains `start`. tilelab's source is not one."""
    lessons = list_lessons()
    for directory in (start.resolve(), *start.resolve().parents):
        if not (directory / "assets").is_dir() or directory == NOTEBOOKS.resolve().parent:
            continue
        is_checkout = (directory / "assets" / "draw_art.py").exists()
        if not is_checkout and any((directory / "notebooks" / p.name).exists() for p in lessons):
            return directory
    return None


def require_course_directory(start: PathLike) -> Path:
    course_directory = find_course_directory(Path(start).expanduser())
    if course_directory is None:
        raise TileLabError(
            f"There is no course in {Path(start).absolute()}. Name the directory that holds your "
            "notebooks and assets directories, or create one with: tilelab copy DIRECTORY"
        )
    return course_directory


def fresh_lesson(number: str | int, directory: PathLike = ".") -> Path:
    """Write an unsolved copy of a lesson beside your own, under an unused name. Return its path.

    `number` is the lesson's, such as "07". `directory` is anywhere inside the course.
    """
    prefix = Path(str(number) or "?").name.partition("_")[0].zfill(2)
    lessons = {path.name[:2]: path for path in list_lessons()}
    if prefix not in lessons:
        raise TileLabError(
            f"There is no lesson {number!r}. Give a number from {min(lessons)} to {max(lessons)}."
        )
    notebook_directory = require_course_directory(directory) / "notebooks"
    path = find_unused_path(notebook_directory / lessons[prefix].name, "_fresh")
    add_file(path, build_edition(lessons[prefix], "student"))
    return path
