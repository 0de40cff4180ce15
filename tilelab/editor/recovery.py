"""Recovery files, which keep unsaved painting through a restart of the kernel."""

import io
import json
import os
import secrets
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from ..files.atomic_io import read_bytes, write_bytes
from .changes import BLOCK_SIDE, UNCHANGED, Patch

RECOVERY_DIRECTORY_NAME = ".tilelab-recovery"  # in the notebook's directory
FORMAT_VERSION = 1


@dataclass
class Recovery:
    """What one editor has not saved to its file. It is stored as a NumPy .npz archive."""

    file: Path
    map_name: str | None  # the editor's path, relative to the notebook's directory
    cell_key: str | None  # identifies the notebook cell that created the editor
    side_copy_name: str | None = None  # where a save went, as the map's file had changed
    patches: list[Patch] = field(default_factory=list)

    def write(self) -> None:
        """Store the recovery, or delete its file if there is nothing to recover."""
        if not self.patches and self.side_copy_name is None:
            self.file.unlink(missing_ok=True)
            return
        shape = (len(self.patches), BLOCK_SIDE, BLOCK_SIDE)
        tiles = np.full(shape, UNCHANGED, np.int32)
        flips = np.zeros(shape, np.uint8)
        for index, patch in enumerate(self.patches):
            row_count, column_count = patch.tiles.shape
            tiles[index, :row_count, :column_count] = patch.tiles
            flips[index, :row_count, :column_count] = patch.flips
        header = {
            "version": FORMAT_VERSION,
            "names": [self.map_name, self.cell_key, self.side_copy_name],
            "patches": [[p.layer_name, p.layer_occurrence, *p.origin] for p in self.patches],
        }
        data = io.BytesIO()
        np.savez_compressed(data, header=json.dumps(header), tiles=tiles, flips=flips)
        self.file.parent.mkdir(exist_ok=True)
        write_bytes(self.file, data.getvalue())


def create_recovery(directory: Path, path: Path | None, cell_key: str | None) -> Recovery:
    map_name = None
    if path is not None:
        is_on_same_drive = path.anchor == directory.anchor
        map_name = os.path.relpath(path, directory) if is_on_same_drive else str(path)
    file = directory / RECOVERY_DIRECTORY_NAME / f"{secrets.token_hex(6)}.npz"
    return Recovery(file, map_name, cell_key)


def read_recoveries(directory: Path) -> list[Recovery]:
    """Return the recoveries of the notebooks in `directory`, the oldest first."""
    files = list((directory / RECOVERY_DIRECTORY_NAME).glob("*.npz"))
    files.sort(key=lambda file: file.stat().st_mtime_ns)
    recoveries = []
    for file in files:
        try:
            recoveries.append(_read_recovery(file))
        except Exception:  # zipfile, zlib and NumPy raise many types
            continue  # a damaged file must not stop every editor in the directory
    return recoveries


def _read_recovery(file: Path) -> Recovery:
    with np.load(io.BytesIO(read_bytes(file))) as archive:
        header = json.loads(archive["header"].item())
        blocks = zip(header["patches"], archive["tiles"], archive["flips"], strict=True)
        patches = [
            Patch(layer_name, occurrence, (x, y), tiles, flips)
            for (layer_name, occurrence, x, y), tiles, flips in blocks
        ]
    map_name, cell_key, side_copy_name = header["names"]
    return Recovery(file, map_name, cell_key, side_copy_name, patches)
