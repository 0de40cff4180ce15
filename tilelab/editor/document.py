"""The map in an editor, with its undo history, its file, and what is not saved yet.

Unsaved painting belongs to its file, and to its notebook cell only if it has no file. Each
document writes a recovery file of its own, so no editor can overwrite another's painting. The
next document of the same owner merges them all.
"""

import os
from dataclasses import replace
from itertools import count
from pathlib import Path

from ..files.atomic_io import PathLike, read_digest, validate_path
from ..runtime.host import is_notebook, load_host
from ..world.errors import TileLabError
from ..world.tilemap import TileMap
from .changes import ChangeTracker
from .map_file import is_csv, read_map_file, validate_file_format, write_map_file
from .recovery import Recovery, create_recovery, read_recoveries
from .restore import apply_patch, find_mismatch
from .undo import UndoHistory

_latest_documents: dict[Path | str | None, EditorDocument] = {}  # by file, or else by cell key


def open_document(world: TileMap, path: PathLike | None) -> EditorDocument:
    """Read `path` into `world` if it exists, and restore the unsaved painting on top."""
    path = None if path is None else validate_path(path).resolve()
    validate_file_format(world, path)
    cell_key = load_host("jupyter").create_cell_key() if is_notebook() else None
    owner = path or cell_key
    document = _latest_documents.get(owner)
    if document is not None and document.holds_painting_in(world):
        document.messages = []  # it continues, with each of its undo steps
    else:
        document = _latest_documents[owner] = EditorDocument(world, path, cell_key)
    document.restore_painting()
    return document


class EditorDocument:
    """Reads `path` into `world`. `messages` say what happened on opening."""

    def __init__(self, world: TileMap, path: Path | None, cell_key: str | None) -> None:
        self.world = world
        self.path = path
        self.messages: list[str] = []
        self._directory = Path.cwd()
        self._cell_key = cell_key
        self._save_path = path  # a side copy, once the file has been found changed
        self._file_digest = None if path is None else read_digest(path)
        self._displacing_path: Path | None = None  # another file, since read into `world`
        if path is not None and self._file_digest is not None:
            self._read_file(path)
        self._tracker = ChangeTracker(world.layers)
        self.history = UndoHistory()
        self.history.before_change = self._tracker.snapshot_area
        self._recovery = create_recovery(self._directory, path, cell_key)
        self._merged_recoveries: list[Recovery] = []  # to empty, once `_recovery` is stored
        self._recorded_version: int | None = None

    @property
    def unsaved(self) -> bool:
        return bool(self._recovery.patches) or self.world.layers != self._tracker.saved_layers

    def holds_painting_in(self, world: TileMap) -> bool:
        return world is self.world and self.unsaved and self._displacing_path is None

    def record_changes(self) -> None:
        """End the undo step, and store the unsaved painting where a later editor finds it."""
        self.history.finish_step()
        if self._recorded_version == self.history.version:
            return
        self._recorded_version = self.history.version
        self._check_not_displaced()
        self._recovery.patches = self._tracker.list_patches(self.world.tile_layers)
        if self.path is None and self._cell_key is None:
            return  # nothing would identify this editor after a restart
        try:
            self._recovery.write()
            while self._merged_recoveries:
                replace(self._merged_recoveries.pop(), patches=[]).write()
        except (OSError, TileLabError) as error:
            raise TileLabError(f"Save soon: a restart would lose this painting. {error}") from error

    def save(self) -> Path:
        """Write the map, and return where: to a side copy if something else changed the file."""
        path = self._save_path
        if self.path is None or path is None:
            raise TileLabError('This editor has no file. Give it one: Editor(world, "map.tmx").')
        self._check_not_displaced()
        if read_digest(path) not in (None, self._file_digest):
            candidates = (self.path.with_stem(f"{self.path.stem}-{number}") for number in count(2))
            path = next(candidate for candidate in candidates if not os.path.lexists(candidate))
        write_map_file(self.world, path)
        if path != self._save_path:
            self._merged_recoveries.append(replace(self._recovery, side_copy_name=path.name))
            self._recovery = create_recovery(self._directory, path, self._cell_key)
        self._save_path = path
        self._file_digest = read_digest(path)
        self._tracker.reset(self.world.layers)
        self._recorded_version = None
        self.record_changes()
        return path

    def restore_painting(self) -> None:
        """Apply each stored painting of this document's owner that fits, as one undo step."""
        recoveries = read_recoveries(self._directory)
        for recovery in self._select_own_recoveries(recoveries):
            self._report_side_copy(recovery)
            if recovery.patches:
                self._merge_recovery(recovery)
        self._recorded_version = None
        if self._recovery.patches:
            self.messages.append("Kept your unsaved painting.")
            if self.history.version:
                self.messages.append("Undo takes it back.")
        self._report_other_files(recoveries)

    def _select_own_recoveries(self, recoveries: list[Recovery]) -> list[Recovery]:
        """A file that is new takes over what its cell painted without a file."""
        map_name = self._recovery.map_name
        file_recoveries = [item for item in recoveries if map_name and item.map_name == map_name]
        if file_recoveries or self._file_digest is not None:
            return file_recoveries
        return [
            item for item in recoveries if item.map_name is None and item.cell_key == self._cell_key
        ]

    def _merge_recovery(self, recovery: Recovery) -> None:
        mismatch = find_mismatch(self.world, recovery.patches, is_csv(self.path))
        if mismatch is not None:
            self.messages.append(
                f"Your unsaved painting does not fit this map. {mismatch} "
                "It is kept: change the cell back to get it."
            )
            return
        for patch in recovery.patches:
            layer = apply_patch(self.world, patch, self.history)
            if self._file_digest is None:  # the cell may pass a map that already holds the patch
                self._tracker.mark_unsaved(layer, patch)
        if recovery.file != self._recovery.file:
            self._recovery.patches += recovery.patches
            self._merged_recoveries.append(recovery)

    def _read_file(self, path: Path) -> None:
        overridden = read_map_file(self.world, path)
        for other in _latest_documents.values():
            if other.world is self.world and other.path != path:
                other._displacing_path = path
        self.messages.append(f"Opened {path.name}.")
        if overridden:
            self.messages.append(
                f"The file overrides this cell's {', '.join(overridden)}. Change the map after "
                "the editor opens it, and save. Or start from the cell, with a new file name."
            )

    def _check_not_displaced(self) -> None:
        if self._displacing_path is not None:
            raise TileLabError(
                f"Another editor has opened {self._displacing_path.name} into this map, so this "
                "editor stores nothing. Give each editor a map of its own."
            )

    def _report_side_copy(self, recovery: Recovery) -> None:
        name = recovery.side_copy_name
        if self.path is not None and name is not None and self.path.with_name(name).exists():
            self.messages.append(
                f"An earlier save went to {name}, as {self.path.name} had changed on disk. "
                "Give the editor that name to continue there."
            )

    def _report_other_files(self, recoveries: list[Recovery]) -> None:
        """Say where the painting is that this cell showed under another `path`."""
        map_names = {
            item.map_name
            for item in recoveries
            if self._cell_key and item.cell_key == self._cell_key and item.patches
        }
        for name in sorted(filter(None, map_names - {self._recovery.map_name})):
            self.messages.append(f"Your unsaved painting of {name} is kept for that file.")
