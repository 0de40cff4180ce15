"""Numbered backups of the versions of a map or a picture that saving replaced."""

import logging
import re
from pathlib import Path

from .atomic_io import compute_digest, create_directory, read_bytes, write_bytes

BACKUP_DIRECTORY_NAME = "tilelab-backups"
MAX_BACKUP_COUNT = 10  # for each file and label

logger = logging.getLogger("tilelab")


class FileBackups:
    """The backups of one file, in a directory beside it.

    A version that tilelab generated is labelled "saved", and any other "edited".
    Each label is rotated separately, so that running a program many times evicts no edit.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._directory = path.parent / BACKUP_DIRECTORY_NAME
        self._digest_path = self._directory / f".{path.name}.sha256"

    def add_version(self, data: bytes) -> None:
        """Store `data` as the newest backup of its label, and delete those beyond the limit."""
        is_generated = compute_digest(data).encode() == self._read_generated_digest()
        prefix = f"{self._path.stem}.{'saved' if is_generated else 'edited'}"
        create_directory(self._directory)
        numbers = self._list_numbers(prefix)
        old_paths = [self._get_path(prefix, number) for number in numbers]
        new_path = self._get_path(prefix, max(numbers, default=0) + 1)
        write_bytes(new_path, data)

        distinct_paths = [path for path in old_paths if read_bytes(path) != data]
        kept_paths = [*distinct_paths, new_path][-MAX_BACKUP_COUNT:]
        for path in old_paths:
            if path not in kept_paths:
                path.unlink(missing_ok=True)
        if not is_generated:
            logger.warning(
                f"{self._path.name} held another version, which is kept as {new_path}. "
                f"To restore it, move it back and rename it {self._path.name}."
            )

    def record_generated(self, data: bytes) -> None:
        """Store the generated version's digest for later processes, if the file has backups."""
        if self._directory.is_dir():
            write_bytes(self._digest_path, compute_digest(data).encode())

    def _read_generated_digest(self) -> bytes | None:
        return read_bytes(self._digest_path) if self._digest_path.is_file() else None

    def _get_path(self, prefix: str, number: int) -> Path:
        return self._directory / f"{prefix}{number}{self._path.suffix}"

    def _list_numbers(self, prefix: str) -> list[int]:
        pattern = re.compile(f"{re.escape(prefix)}([1-9][0-9]*){re.escape(self._path.suffix)}")
        matches = (pattern.fullmatch(path.name) for path in self._directory.iterdir())
        return sorted(int(match[1]) for match in matches if match)
