"""The map in an editor, with its undo history, its file, and what is not saved yet."""

import os
from itertools import count
from pathlib import Path

import numpy as np

from ..files.atomic_io import PathLike, read_digest, validate_path
from ..runtime.host import is_notebook, load_host
from ..world.errors import TileLabError
from ..world.layers import TileLayer
from ..world.tilemap import TileMap
from .changes import UNCHANGED, ChangeTracker, Patch
from .map_file import is_csv, read_map_file, validate_file_format, write_map_file
from .recovery import Recovery, create_recovery, read_recoveries
from .undo import EditCommand, UndoHistory

RESTORED_MESSAGE = "Kept your unsaved painting. Undo takes it back."

# The documents with unsaved painting, by recovery file. A later editor takes over their history.
_unsaved_documents: dict[Path, EditorDocument] = {}


class EditorDocument:
    """Opens `path` into `world`, and restores unsaved painting. `messages` say what happened."""

    def __init__(self, world: TileMap, path: PathLike | None) -> None:
        self.world = world
        self.path = None if path is None else validate_path(path).resolve()
        validate_file_format(world, self.path)
        self.messages: list[str] = []
        self._tracker = ChangeTracker()
        self._attach_history(UndoHistory())
        self._directory = Path.cwd()
        self._save_path = self.path  # a side copy, once the file has been found changed
        self._file_digest = None if self.path is None else read_digest(self.path)
        map_name = None if self.path is None else os.path.relpath(self.path, self._directory)
        cell_key = load_host("jupyter").create_cell_key() if is_notebook() else None
        self._recovery = create_recovery(self._directory, map_name, cell_key)
        self._open()
        self._saved_layer_count = len(world.layers)
        self._recorded_version: int | None = None
        if self._recovery.patches:
            self.record_changes()

    @property
    def unsaved(self) -> bool:
        return bool(self._recovery.patches) or len(self.world.layers) != self._saved_layer_count

    def record_changes(self) -> None:
        """End the undo step, and store the unsaved painting where a later editor finds it."""
        self.history.finish_step()
        if self._recorded_version == self.history.version:
            return
        self._recorded_version = self.history.version
        recovery = self._recovery
        recovery.patches = self._tracker.list_patches(self.world.tile_layers)
        _unsaved_documents.pop(recovery.file, None)
        if recovery.patches:
            _unsaved_documents[recovery.file] = self
        if recovery.map_name is None and recovery.cell_key is None:
            return  # nothing would identify this editor after a restart
        try:
            recovery.write()
        except (OSError, TileLabError) as error:
            raise TileLabError(f"Save soon: a restart would lose this painting. {error}") from error

    def save(self) -> Path:
        """Write the map, and return where: to a side copy if something else changed the file."""
        path = self._save_path
        if self.path is None or path is None:
            raise TileLabError('This editor has no file. Give it one: Editor(world, "map.tmx").')
        if read_digest(path) not in (None, self._file_digest):
            candidates = (self.path.with_stem(f"{self.path.stem}-{number}") for number in count(2))
            path = next(candidate for candidate in candidates if not os.path.lexists(candidate))
        write_map_file(self.world, path)
        self._save_path = path
        self._file_digest = read_digest(path)
        self._saved_layer_count = len(self.world.layers)
        if path != self.path:
            self._recovery.side_copy_name = path.name
        self._tracker.clear()
        self._recorded_version = None
        self.record_changes()
        return path

    def _attach_history(self, history: UndoHistory) -> None:
        self.history = history
        history.before_change = self._tracker.snapshot_area

    def _open(self) -> None:
        for previous in _unsaved_documents.values():
            is_same_file = previous.path == self.path or self._file_digest is None
            if previous.world is self.world and is_same_file:
                self._continue_document(previous)
                return
        recoveries = self._find_recoveries()
        self._read_file(recoveries)
        for recovery in recoveries:
            self._report_side_copy(recovery)
        mismatches = []
        for recovery in recoveries:
            if recovery.patches:
                mismatch = self._find_mismatch(recovery.patches)
                if mismatch is None:
                    self._restore(recovery)
                    return
                mismatches.append(mismatch)
        if mismatches:
            self.messages.append(
                f"Your unsaved painting does not fit this map. {mismatches[0]} "
                "It is kept: change the cell back to get it."
            )

    def _continue_document(self, previous: EditorDocument) -> None:
        """The map still holds the painting, so nothing is read."""
        self._tracker = previous._tracker
        self._attach_history(previous.history)
        if previous.path == self.path:
            self._save_path = previous._save_path
            self._file_digest = previous._file_digest
        self._adopt_recovery(previous._recovery)

    def _find_recoveries(self) -> list[Recovery]:
        """Look up by file, or by notebook cell if the editor has no file or a new one."""
        map_name = self._recovery.map_name
        cell_key = self._recovery.cell_key
        recoveries = read_recoveries(self._directory)
        matches = [item for item in recoveries if map_name and item.map_name == map_name]
        if matches or self._file_digest is not None:
            return matches
        return [
            item for item in recoveries if cell_key and item.cell_key == cell_key and item.patches
        ]

    def _read_file(self, recoveries: list[Recovery]) -> None:
        """Read the editor's file or, if that is new, the file that the painting was made on."""
        path = self.path
        if self._file_digest is None and recoveries and recoveries[0].map_name:
            path = self._directory / recoveries[0].map_name
        if path is None or not path.exists():
            return
        validate_file_format(self.world, path)
        overridden = read_map_file(self.world, path)
        self.messages.append(f"Opened {path.name}.")
        if overridden:
            self.messages.append(
                f"The file overrides this cell's {' and '.join(overridden)}. "
                "To start from the cell instead, give the editor a new file name."
            )

    def _report_side_copy(self, recovery: Recovery) -> None:
        name = recovery.side_copy_name
        if self.path is not None and name is not None and self.path.with_name(name).exists():
            self.messages.append(
                f"An earlier save went to {name}, as {self.path.name} had changed on disk. "
                "Give the editor that name to continue there."
            )

    def _find_mismatch(self, patches: list[Patch]) -> str | None:
        """Return why the painting cannot be restored on this map, or None if it can."""
        for patch in patches:
            is_changed = patch.tiles != UNCHANGED
            y, x = np.argwhere(is_changed).max(axis=0) + patch.origin[::-1]
            if x >= self.world.size[0] or y >= self.world.size[1]:
                return f"It needs at least {x + 1} × {y + 1} cells."
            if is_csv(self.path) and (self._find_layer(patch) is None or patch.flips.any()):
                return "A CSV file cannot hold its layers or flipped tiles."
            try:
                for tile in np.unique(patch.tiles[patch.tiles >= 0]).tolist():
                    self.world.find(tile)
            except TileLabError as error:
                return str(error)
        return None

    def _find_layer(self, patch: Patch) -> TileLayer | None:
        layers = [layer for layer in self.world.tile_layers if layer.name == patch.layer_name]
        return layers[patch.layer_occurrence] if patch.layer_occurrence < len(layers) else None

    def _restore(self, recovery: Recovery) -> None:
        """Paint the patches as one undo step."""
        for patch in recovery.patches:
            layer = self._find_layer(patch) or self.world.add_layer(name=patch.layer_name)
            x, y = patch.origin
            row_count, column_count = patch.tiles.shape
            area = np.s_[y : y + row_count, x : x + column_count]
            selection = np.nonzero(patch.tiles != UNCHANGED)
            tiles = patch.tiles[selection]
            self.history.apply(EditCommand(layer, area, selection, tiles, patch.flips[selection]))
        previous = _unsaved_documents.get(recovery.file)
        if previous is not None and _list_layer_shapes(previous.world) == _list_layer_shapes(
            self.world
        ):
            # In the same kernel, undo goes back stroke by stroke.
            self._attach_history(previous.history)
            layer_pairs = zip(previous.world.tile_layers, self.world.tile_layers, strict=True)
            self.history.replace_layers(dict(layer_pairs))
            previous.history = UndoHistory()
        self._adopt_recovery(recovery)

    def _adopt_recovery(self, recovery: Recovery) -> None:
        self._recovery.file = recovery.file
        self._recovery.patches = recovery.patches
        self._recovery.side_copy_name = recovery.side_copy_name
        self.messages.append(RESTORED_MESSAGE)


def _list_layer_shapes(world: TileMap) -> list[object]:
    return [(layer.name, layer.cells.shape) for layer in world.tile_layers]
