"""Brings a copy of the course to the installed version."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from tilelab import TileLabError

from ..checking.solutions import SOLUTION
from ..files.atomic_io import PathLike, compute_digest, read_bytes, read_digest, write_if_unchanged
from ..files.notebook_json import Notebook, load_notebook, parse_notebook, serialize_notebook
from ..resources import NOTEBOOKS
from .baseline import get_revision
from .catalogue import load_catalogue
from .editions import (
    BACKUP_DIRECTORY_NAME,
    OLD_COPY_LABEL,
    add_file,
    copy_course,
    find_unused_path,
    iter_numbered_paths,
    list_missing_files,
    load_edition,
    require_course_directory,
)
from .merge import merge_notebook

RELOAD_ADVICE = "For a notebook that is open, choose File → Reload Notebook from Disk now."


@dataclass(repr=False)
class UpdateResult:
    backup_directory: Path
    updated: list[str] = field(default_factory=list)  # file names of lessons
    copies: list[str] = field(default_factory=list)  # file names of runnable earlier versions
    added: list[Path] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)

    def __repr__(self) -> str:
        lines = []
        if self.updated:
            lines.append(
                f"Lessons updated: {len(self.updated)}. Your answers and your own cells were kept, "
                f"and the earlier notebooks are in {self.backup_directory}. {RELOAD_ADVICE}"
            )
        if self.copies:
            lines.append(
                "Some of your code does not fit the new lessons, so it is quoted there. It still "
                f"runs in these notebooks, beside the lessons: {', '.join(self.copies)}."
            )
        if self.added:
            lessons = [path.name for path in self.added if path.suffix == ".ipynb"]
            lines.append(f"Files added: {len(self.added)}. {', '.join(lessons)}".strip())
        lines += [f"Not updated: {error}" for error in self.errors]
        return "\n".join(lines) or "The course is up to date."


def list_pending_updates(course_directory: Path) -> list[str]:
    """Return the file name of each lesson that is missing, or is of another version."""
    missing_names = list_missing_files(course_directory)
    pending = []
    for lesson in load_catalogue().values():
        name = f"notebooks/{lesson.file_name}"
        with suppress(TileLabError):  # an update cannot repair a damaged notebook
            if (
                name in missing_names
                or get_revision(load_notebook(course_directory / name)) != lesson.revision
            ):
                pending.append(lesson.file_name)
    return pending


def update_course(directory: PathLike = ".") -> UpdateResult:
    """Update the course that `directory` is in, keeping answers and the learner's own cells.

    Each notebook is backed up and then replaced atomically, so an interrupted update loses
    nothing and can be run again. A damaged or read-only notebook is reported and left as it is.
    If the learner's code conflicts with the new lesson, the old notebook is kept beside it too.
    """
    course_directory = require_course_directory(directory)
    backup_directory = find_unused_path(course_directory / BACKUP_DIRECTORY_NAME / "update", "")
    result = UpdateResult(backup_directory)
    editions = []
    for lesson in load_catalogue().values():
        path = course_directory / "notebooks" / lesson.file_name
        if not path.exists():
            continue
        try:
            data = read_bytes(path)
            notebook = parse_notebook(data, str(path))
            editions.append(_detect_edition(notebook))
            if get_revision(notebook) == lesson.revision:
                continue
            copy_path, copy_data = _prepare_copy(path, notebook)
            installed = load_edition(NOTEBOOKS / lesson.file_name, editions[-1])
            merged = merge_notebook(notebook, installed, lesson.file_name, copy_path.name)
            add_file(backup_directory / lesson.file_name, data)
            if merged.needs_copy:
                add_file(copy_path, copy_data)
            write_if_unchanged(path, serialize_notebook(merged.notebook), compute_digest(data))
            result.updated.append(lesson.file_name)
            if merged.needs_copy:
                result.copies.append(copy_path.name)
        except TileLabError as error:
            result.errors.append(str(error))
    is_worked = editions.count("worked") > editions.count("student")
    result.added = copy_course(course_directory, "worked" if is_worked else "student")
    return result


def _prepare_copy(path: Path, notebook: Notebook) -> tuple[Path, bytes]:
    """Return the path and contents of a runnable copy, beside the files that the notebook reads.

    The path is unused, or holds the same copy from an interrupted update.
    """
    copy_paths = iter_numbered_paths(path, OLD_COPY_LABEL)
    while True:
        copy_path = next(copy_paths)
        cells = [dict(cell) for cell in notebook["cells"]]
        for cell in cells:
            if cell["cell_type"] == "code":  # a game exports its own notebook by name
                cell["source"] = cell["source"].replace(path.name, copy_path.name)
        data = serialize_notebook(notebook | {"cells": cells})
        if not os.path.lexists(copy_path) or read_digest(copy_path) == compute_digest(data):
            return copy_path, data


def _detect_edition(notebook: Notebook) -> str:
    """One answer pasted from the worked edition does not make a notebook worked."""
    answers = [
        cell for cell in notebook["cells"] if cell["metadata"].get("nbgrader", {}).get("solution")
    ]
    worked_count = sum(bool(SOLUTION.search(cell["source"])) for cell in answers)
    return "worked" if worked_count > len(answers) / 2 else "student"
