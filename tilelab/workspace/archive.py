"""A learner's work as one zip file: a backup, and the hand-in."""

import io
import os
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from tilelab import TileLabError

from ..editor.recovery import RECOVERY_DIRECTORY_NAME
from ..files.atomic_io import compute_digest, read_bytes, write_if_unchanged
from ..files.notebook_json import parse_notebook
from .baseline import hash_source, list_own_cells
from .editions import BACKUP_DIRECTORY_NAME, add_file, iter_numbered_paths, list_course_files

MAX_ARCHIVE_BYTES = 100 * 2**20  # of the zip file, and of its contents
MAX_FILE_COUNT = 5000
IGNORED_NAMES = ("__pycache__", "__MACOSX", "node_modules")
ARCHIVE_NAME = "tilelab-work.zip"


@dataclass(repr=False)
class RestoreResult:
    restored: list[str] = field(default_factory=list)  # paths in the course directory
    copied: list[str] = field(default_factory=list)  # written beside a file with other work in it
    errors: list[str] = field(default_factory=list)

    def __repr__(self) -> str:
        lines = []
        if self.restored:
            lines.append(f"Restored: {', '.join(self.restored)}.")
        if self.copied:
            lines.append(
                "Some files here hold other work, so they were kept, and the archive's versions "
                f"are beside them: {', '.join(self.copied)}."
            )
        lines += [f"Not restored: {error}" for error in self.errors]
        return "\n".join(lines) or "Nothing to restore: all of the archive's work is here already."


def iter_work_files(directory: Path) -> Iterator[Path]:
    """Yield the files below `directory`, without links, caches, backups and hidden files.

    The editor's recovery copies of unsaved painting are included.
    """
    for parent, directory_names, file_names in directory.walk():
        excluded = [BACKUP_DIRECTORY_NAME] if parent == directory else []
        directory_names[:] = sorted(
            name for name in directory_names if not _is_ignored(name) and name not in excluded
        )
        paths = (parent / name for name in sorted(file_names) if not _is_ignored(name))
        yield from (path for path in paths if not path.is_symlink() and path.is_file())


def create_archive(course_directory: Path) -> bytes:
    """Return a zip of the course's saved files, with paths such as notebooks/02_strips.ipynb."""
    paths = [path for path in iter_work_files(course_directory) if path.suffix != ".zip"]
    sizes = {path: path.stat().st_size for path in paths}
    if len(paths) > MAX_FILE_COUNT or sum(sizes.values()) > MAX_ARCHIVE_BYTES:
        raise TileLabError(
            f"{course_directory} exceeds the limit of 100 MiB and {MAX_FILE_COUNT} files. Move "
            f"some out of it. The largest is {max(sizes, key=sizes.__getitem__)}."
        )
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in paths:
            archive.writestr(path.relative_to(course_directory).as_posix(), read_bytes(path))
    return buffer.getvalue()


def read_archive(data: bytes, name: str = "The archive", suffix: str = "") -> dict[str, bytes]:
    """Return the files whose names end in `suffix`, by their path in the course directory."""
    limit_error = TileLabError(
        f"{name} exceeds the limit of 100 MiB and {MAX_FILE_COUNT} files. "
        "Remove large files from the course, and download it again."
    )
    if len(data) > MAX_ARCHIVE_BYTES:
        raise limit_error
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            total_size = sum(member.file_size for member in members)
            if len(members) > MAX_FILE_COUNT or total_size > MAX_ARCHIVE_BYTES:
                raise limit_error
            paths = {_validate_member(member, name): member for member in members}
            paths = {path: m for path, m in paths.items() if not any(map(_is_ignored, path.parts))}
            root = _find_course_root(list(paths))
            files = {}
            for path, member in paths.items():
                relative_path = path.relative_to(root)
                if (
                    path.name.lower().endswith(suffix)
                    and relative_path.parts[0] != BACKUP_DIRECTORY_NAME
                ):
                    with archive.open(member) as file:  # never inflate beyond the declared size
                        files[str(relative_path)] = file.read(member.file_size + 1)
            return files
    except TileLabError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise TileLabError(
            f"{name} is damaged, has a password, or is not a zip file. Download the work again."
        ) from error


def restore_archive(data: bytes, course_directory: Path) -> RestoreResult:
    """Write an archive's work into a course. A file is replaced only if no work in it is lost.

    Dates decide nothing, because merely opening a notebook saves it again. Where both versions
    hold work of their own, the archive's is written beside the other, as NAME_restored1.
    """
    files = read_archive(data)
    if not any(name.endswith(".ipynb") for name in files):
        raise TileLabError(f"The archive holds no notebook. Choose a {ARCHIVE_NAME} file.")
    root = course_directory.resolve()
    for name in files:
        if not (root / name).resolve().is_relative_to(root):
            raise TileLabError(f"{name} leads outside the course, so nothing was restored.")
    bundled_paths = list_course_files()
    result = RestoreResult()
    for name, archived in files.items():
        try:
            _restore_file(root, name, archived, bundled_paths.get(name), result)
        except TileLabError as error:
            result.errors.append(str(error))
    return result


def _restore_file(
    root: Path, name: str, archived: bytes, bundled_path: Path | None, result: RestoreResult
) -> None:
    path = root / name
    if not os.path.exists(path):
        add_file(path, archived)
        result.restored.append(name)
        return
    current = read_bytes(path)
    archived_work = _identify_work(archived, name, bundled_path)
    current_work = _identify_work(current, name, bundled_path)
    if archived_work <= current_work:
        return
    if current_work <= archived_work:
        write_if_unchanged(path, archived, compute_digest(current))
        result.restored.append(name)
        return
    for copy_path in iter_numbered_paths(path, "_restored"):
        if not os.path.lexists(copy_path):
            add_file(copy_path, archived)
            result.copied.append(copy_path.relative_to(root).as_posix())
            return
        if archived_work <= _identify_work(read_bytes(copy_path), name, bundled_path):
            return


def _identify_work(data: bytes, name: str, bundled_path: Path | None) -> set[str]:
    """Return a hash for each piece of the learner's work: a cell, or else the whole file."""
    if name.endswith(".ipynb"):
        try:
            cells = list_own_cells(parse_notebook(data, name), name)
        except TileLabError:
            return {compute_digest(data)}
        return {hash_source(cell["source"]) for cell in cells}
    is_bundled = bundled_path is not None and data == read_bytes(bundled_path)
    return set() if is_bundled else {compute_digest(data)}


def _validate_member(member: zipfile.ZipInfo, archive_name: str) -> PurePosixPath:
    path = PurePosixPath(member.filename.replace("\\", "/"))
    if not path.parts or path.is_absolute() or ".." in path.parts or ":" in path.parts[0]:
        raise TileLabError(
            f"{archive_name} has a path outside the course, {member.filename!r:.80}, so it was "
            "refused. Download the work again."
        )
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise TileLabError(f"{archive_name} is not compressed with Deflate. Zip it with defaults.")
    return path


def _find_course_root(paths: list[PurePosixPath]) -> PurePosixPath:
    """Zipping the course directory itself puts its name in front of every path."""
    roots = [path.parent.parent for path in paths if path.parent.name == "notebooks"]
    shared_roots = (root for root in set(roots) if all(root in path.parents for path in paths))
    return next(shared_roots, PurePosixPath())


def _is_ignored(name: str) -> bool:
    is_hidden = name.startswith(".") and name != RECOVERY_DIRECTORY_NAME
    return is_hidden or name in IGNORED_NAMES
