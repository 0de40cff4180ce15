"""Optimistic concurrency control for map files, so that saving discards nobody's work."""

import os
from pathlib import Path

from .atomic_io import FileConflictError, compute_digest, read_bytes, stage_write
from .backups import FileBackups

type Digests = dict[str, str]  # by real path


class FileVersions:
    """The digests of the map files that this process has read and written.

    A version is *generated* unless it was saved by the editor, with `overwrite`, or from a map
    that was loaded from someone else's version of that file.
    """

    def __init__(self) -> None:
        self.is_backup_enabled = True  # False in an exported page
        self._seen_digests: Digests = {}
        self._generated_digests: Digests = {}

    def record_version(self, path: Path, data: bytes, map_digests: Digests | None = None) -> None:
        """Record a read or a write. `map_digests` holds the versions that one TileMap has seen."""
        target = os.path.realpath(path)
        digest = compute_digest(data)
        self._seen_digests[target] = digest
        if map_digests is not None:
            map_digests[target] = digest

    def write_version(
        self, path: Path, data: bytes, overwrite: bool, map_digests: Digests | None = None
    ) -> None:
        """Write `data`. With `overwrite`, skip both the conflict check and the backup."""
        target = os.path.realpath(path)
        map_digest = map_digests.get(target) if map_digests else None
        is_generated = not overwrite and map_digest in (None, self._generated_digests.get(target))
        with stage_write(path, data):
            if not overwrite and os.path.isfile(target):
                self._protect_old_version(path, data, map_digest)
            if is_generated:
                FileBackups(Path(target)).record_generated(data)
        self.record_version(path, data, map_digests)
        if is_generated:
            self._generated_digests[target] = self._seen_digests[target]

    def replace_version(self, path: Path, data: bytes) -> None:
        """Write an output such as a picture. Another version is backed up, and is no conflict."""
        self._seen_digests.pop(os.path.realpath(path), None)
        self.write_version(path, data, overwrite=False)

    def _protect_old_version(self, path: Path, data: bytes, map_digest: str | None) -> None:
        """Raise FileConflictError if the file changed since it was last seen, or back it up.

        No backup is needed of the version that the map was loaded from, or that this process
        generated.
        """
        target = os.path.realpath(path)
        # A cell that runs again creates a new map, which has not seen the file that it saved.
        expected_digest = map_digest or self._seen_digests.get(target)
        if expected_digest is None and not self.is_backup_enabled:
            return
        old_data = read_bytes(target)
        if old_data == data:
            return
        old_digest = compute_digest(old_data)
        if expected_digest not in (None, old_digest):
            raise FileConflictError(
                f"{path} has changed since it was read, so it was not replaced. Read it again, "
                "or save under another name. To discard that change, pass overwrite=True."
            )
        is_replaceable = old_digest in (map_digest, self._generated_digests.get(target))
        if old_data and not is_replaceable and self.is_backup_enabled:
            FileBackups(Path(target)).add_version(old_data)


PROCESS_VERSIONS = FileVersions()
