"""Whole-file reads, and atomic writes that can refuse to replace someone else's change."""

import errno
import hashlib
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from ..world.errors import TileLabError

type PathLike = str | os.PathLike[str]

MAX_FILE_BYTES = 2**30
LOCKED_REMEDY = "It is locked: close the program that has it open, and save again."
REMEDIES = {
    errno.ENOENT: "Its directory does not exist. Create it, or choose another path.",
    errno.ENOSPC: "Free some disk space, or choose another drive.",
    errno.EBUSY: LOCKED_REMEDY,
}

_read_logs: ContextVar[tuple[list[str], ...]] = ContextVar("read_logs", default=())


class FileConflictError(TileLabError):
    """A file was left as it is, because writing it would discard someone else's change."""


def validate_path(path: PathLike) -> Path:
    """Return `path` as a Path, with a leading ~ expanded to the home directory."""
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise TileLabError(f'path must be a file name such as "map.tmx", got {path!r:.60}.')
    return Path(os.path.expanduser(path))


@contextmanager
def record_reads() -> Iterator[list[str]]:
    """Yield a list that collects the absolute path of a file at each read in the block.

    It sees `load` (with the map's tilesets, templates and pictures), `load_picture`,
    `read_grid` and `asset`. Blocks may be nested.
    """
    paths: list[str] = []
    token = _read_logs.set((*_read_logs.get(), paths))
    try:
        yield paths
    finally:
        _read_logs.reset(token)


def read_bytes(path: PathLike) -> bytes:
    """Return the contents of a regular file of at most 1 GiB."""
    path = validate_path(path)
    data = _read_unrecorded(path)
    log_read(path)
    return data


def log_read(path: Path) -> None:
    """Add `path` to the list of each `record_reads` block that is running."""
    for paths in _read_logs.get():
        paths.append(os.path.abspath(path))


def compute_digest(data: bytes) -> str:
    """Return the SHA-256 digest that identifies one version of a file."""
    return hashlib.sha256(data).hexdigest()


def read_digest(path: PathLike) -> str | None:
    """Return the digest of a file's current contents, or None if there is no such file."""
    path = validate_path(path)
    return compute_digest(_read_unrecorded(path)) if os.path.isfile(path) else None


def write_bytes(path: PathLike, data: bytes) -> None:
    """Create or replace a file. A failure keeps the old file, and a read-only file is refused."""
    with stage_write(path, data):
        pass


def write_if_unchanged(path: PathLike, data: bytes, expected_digest: str | None) -> None:
    """Like `write_bytes`, but raise FileConflictError if the file changed since it was read.

    `expected_digest` is the digest of the version that was read, or None if there was no file.
    A file that is gone, or that already holds `data`, is no conflict: nothing can be lost.
    """
    with stage_write(path, data):
        if read_digest(path) not in (None, expected_digest, compute_digest(data)):
            raise FileConflictError(
                f"{path} has changed since it was read, so it was not replaced. "
                "Read it again, or save under another name."
            )


def create_file(path: PathLike, data: bytes) -> None:
    """Write a new file. Raise FileConflictError if anything, even a broken link, has its name."""
    conflict = FileConflictError(f"{path} already exists. Choose another name.")
    if os.path.lexists(validate_path(path)):
        raise conflict
    with stage_write(path, data) as target:
        try:
            target.open("xb").close()  # claims the name; Pyodide and FAT have no hard links
        except FileExistsError:
            raise conflict from None


def create_directory(directory: Path) -> None:
    try:
        directory.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise TileLabError(
            f"{directory} cannot be created: {error.strerror}. Choose another directory."
        ) from error


@contextmanager
def stage_write(path: PathLike, data: bytes) -> Iterator[Path]:
    """Write a temporary file, run the block, and then rename the file to the yielded target."""
    target = validate_path(path).resolve()
    temporary = target.parent / f".tilelab-{os.urandom(4).hex()}.tmp"
    remedy = "Choose a directory that you can write to."
    try:
        _check_replaceable(target, path)
        try:
            with temporary.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.is_file():
                temporary.chmod(stat.S_IMODE(target.stat().st_mode))
            yield target
            try:
                temporary.replace(target)
            except PermissionError:  # the directory and the file are writable, so this is a lock
                remedy = LOCKED_REMEDY
                raise
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        remedy = REMEDIES.get(error.errno or 0, remedy)
        raise TileLabError(f"{path} cannot be saved: {error.strerror}. {remedy}") from error


def _read_unrecorded(path: Path) -> bytes:
    try:
        if not path.is_file():
            if path.is_dir():
                raise TileLabError(f"{path} is a directory. Give the path of a file.")
            raise TileLabError(
                f"{path}: there is no such file. Looked for {path.absolute()}."
            ) from FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), str(path))
        if path.stat().st_size > MAX_FILE_BYTES:
            raise TileLabError(f"{path} exceeds the limit of 1 GiB. Split it into smaller files.")
        return path.read_bytes()
    except OSError as error:
        raise TileLabError(
            f"{path} cannot be read: {error.strerror}. "
            "Check its permissions, and close any program that has locked it."
        ) from error


def _check_replaceable(target: Path, path: PathLike) -> None:
    """A rename ignores the permissions and the type of the file that it replaces."""
    if not target.exists():
        return
    if not target.is_file():
        raise TileLabError(f"{path} cannot be saved: it is not a regular file. Use another name.")
    if not target.stat().st_mode & 0o222 or not os.access(target, os.W_OK):
        raise TileLabError(
            f"{path} cannot be saved: it is read-only. Make it writable, or use another name."
        )
