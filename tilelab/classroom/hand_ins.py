"""Reads what learners hand in: course directories, archives and single notebooks."""

import glob
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from tilelab import TileLabError

from ..files.atomic_io import read_bytes
from ..files.notebook_json import Notebook, parse_notebook
from ..workspace.answers import Answer, extract_answers, select_best_answers
from ..workspace.archive import IGNORED_NAMES, MAX_ARCHIVE_BYTES, iter_work_files, read_archive


@dataclass
class HandIn:
    notebooks: dict[Path, Notebook] = field(default_factory=dict)
    answers: list[Answer] = field(default_factory=list)  # from every copy of every lesson
    errors: list[str] = field(default_factory=list)

    def get_best_answers(self) -> dict[str, Answer]:
        return select_best_answers(self.answers)


def find_hand_ins(paths: Iterable[Path]) -> dict[str, Path]:
    """Map a unique name for each learner to their hand-in, which is named after them.

    A directory that is not a course stands for the hand-ins in it.
    """
    found: dict[Path, Path] = {}
    for pattern in paths:
        matches = [] if pattern.exists() else glob.glob(str(pattern))  # Windows shells leave *
        for path in sorted(map(Path, matches)) or [pattern]:
            found |= {child.absolute(): child for child in _expand_class_directory(path)}
    name_counts = Counter(_get_name(path) for path in found)
    hand_ins: dict[str, Path] = {}
    for absolute_path, path in found.items():
        name = _get_name(absolute_path)
        if name_counts[name] > 1:  # such as /home/ada/tilelab-course
            others = [other for other in found if other != absolute_path]
            name = _get_distinct_name(absolute_path, others)
        while name in hand_ins:
            name += "_"
        hand_ins[name] = path
    return hand_ins


def read_hand_in(path: Path) -> HandIn:
    """Parse each notebook, and run nothing. What cannot be read is listed in `errors`."""
    hand_in = HandIn()
    try:
        sources = _list_notebook_sources(path)
    except TileLabError as error:
        return HandIn(errors=[str(error)])
    if not sources:
        return HandIn(
            errors=[f"{path} holds no notebook. If it holds several hand-ins, extract them."]
        )
    for notebook_path, data in sorted(sources.items()):
        try:
            data = _read_limited(notebook_path) if data is None else data
            notebook = parse_notebook(data, str(notebook_path))
        except TileLabError as error:
            hand_in.errors.append(str(error))
            continue
        hand_in.notebooks[notebook_path] = notebook
        hand_in.answers += extract_answers(notebook, notebook_path).values()
    return hand_in


def _list_notebook_sources(path: Path) -> dict[Path, bytes | None]:
    """Map each notebook's path to its bytes, or to None if it is a file of its own."""
    if path.is_dir():
        return {file: None for file in iter_work_files(path) if file.suffix.lower() == ".ipynb"}
    if path.suffix.lower() == ".ipynb":
        return {path: None}
    files = read_archive(_read_limited(path), str(path), ".ipynb")
    return {path / name: data for name, data in files.items()}


def _read_limited(path: Path) -> bytes:
    if path.is_file() and path.stat().st_size > MAX_ARCHIVE_BYTES:
        raise TileLabError(f"{path} exceeds the limit of 100 MiB. Ask for a smaller file.")
    return read_bytes(path)


def _expand_class_directory(path: Path) -> list[Path]:
    """Return the hand-ins in a class's directory, or `[path]` if it is one learner's."""
    if not path.is_dir() or (path / "notebooks").is_dir():
        return [path]
    children = [child for child in sorted(path.glob("[!.]*")) if child.name not in IGNORED_NAMES]
    children = [c for c in children if c.is_dir() or c.suffix.lower() in (".zip", ".ipynb")]
    if any(child.suffix.lower() == ".zip" or (child / "notebooks").is_dir() for child in children):
        return children
    has_lesson = any(path.glob("[0-9][0-9]_*.ipynb"))
    return [path] if has_lesson or len(children) < 2 else children


def _get_name(path: Path) -> str:
    return path.resolve().name if path.is_dir() else path.stem


def _get_distinct_name(path: Path, others: list[Path]) -> str:
    """Return the last part of `path` that no other hand-in has at that depth from the end."""
    for depth, part in enumerate(reversed(path.parts), 1):
        if all(other.parts[-depth:][0] != part for other in others):
            return part
    return "_".join(path.parts[-3:])
