"""Brings a copy of the course to the installed version."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from tilelab import TileLabError

from ..checking.solutions import SOLUTION
from ..files.atomic_io import PathLike, compute_digest, read_bytes, read_digest, write_if_unchanged
from ..files.notebook_json import (
    Notebook,
    NotebookCell,
    collect_cell_types,
    is_answer_cell,
    load_notebook,
    parse_notebook,
    serialize_notebook,
)
from ..resources import NOTEBOOKS
from .baseline import get_revision
from .catalogue import LessonInfo, load_catalogue
from .editions import (
    BACKUP_DIRECTORY_NAME,
    OLD_COPY_LABEL,
    add_file,
    copy_course,
    find_unused_path,
    iter_numbered_paths,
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
    """Return the file name of each lesson that is missing, of another version, or incomplete."""
    pending = []
    for lesson in load_catalogue().values():
        path = course_directory / "notebooks" / lesson.file_name
        with suppress(TileLabError):  # an update cannot repair a damaged notebook
            if not os.path.lexists(path) or _needs_update(load_notebook(path), lesson):
                pending.append(lesson.file_name)
    return pending


def update_course(directory: PathLike = ".") -> UpdateResult:
    """Update the course that `directory` is in, keeping answers and the learner's own cells.

    Lesson cells that a notebook has lost are restored, whatever its version.
    Each notebook is backed up and then replaced atomically, so an interrupted update loses
    nothing and can be run again. A damaged or read-only notebook is reported and left as it is.
    If the learner's code conflicts with the new lesson, the old notebook is kept beside it too.
    """
    course_directory = require_course_directory(directory)
    backup_directory = find_unused_path(course_directory / BACKUP_DIRECTORY_NAME / "update", "")
    result = UpdateResult(backup_directory)
    saved_lessons = []
    for lesson in load_catalogue().values():
        path = course_directory / "notebooks" / lesson.file_name
        if not path.exists():
            continue
        try:
            data = read_bytes(path)
            saved_lessons.append((lesson, path, data, parse_notebook(data, str(path))))
        except TileLabError as error:
            result.errors.append(str(error))
    all_cells = [cell for *_, notebook in saved_lessons for cell in notebook["cells"]]
    course_edition = _detect_edition(all_cells, default="student")
    for lesson, path, data, notebook in saved_lessons:
        if not _needs_update(notebook, lesson):
            continue
        edition = _detect_edition(notebook["cells"], default=course_edition)
        try:
            _update_lesson(path, data, notebook, edition, result)
        except TileLabError as error:
            result.errors.append(str(error))
    result.added = copy_course(course_directory, course_edition)
    return result


def _needs_update(notebook: Notebook, lesson: LessonInfo) -> bool:
    """A lesson's cell is lost if it was deleted, emptied or given another type."""
    lost_cells = lesson.cell_types - collect_cell_types(notebook)
    return get_revision(notebook) != lesson.revision or bool(lost_cells)


def _update_lesson(
    path: Path, data: bytes, notebook: Notebook, edition: str, result: UpdateResult
) -> None:
    """Replace the file at `path`, which was read as `data` and parsed as `notebook`."""
    copy_path, copy_data = _prepare_copy(path, notebook)
    installed = load_edition(NOTEBOOKS / path.name, edition)
    merged = merge_notebook(notebook, installed, path.name, copy_path.name)
    add_file(result.backup_directory / path.name, data)
    if merged.needs_copy:
        add_file(copy_path, copy_data)
    write_if_unchanged(path, serialize_notebook(merged.notebook), compute_digest(data))
    result.updated.append(path.name)
    if merged.needs_copy:
        result.copies.append(copy_path.name)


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


def _detect_edition(cells: list[NotebookCell], default: str) -> str:
    """Return the edition of most of the answer cells, or `default` if there are none."""
    answers = [cell for cell in cells if is_answer_cell(cell)]
    if not answers:
        return default
    worked_count = sum(bool(SOLUTION.search(cell["source"])) for cell in answers)
    return "worked" if worked_count > len(answers) / 2 else "student"
