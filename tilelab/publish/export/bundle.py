"""Collects all that a game needs: its code, its modules and its data files."""

import ast
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ...files.atomic_io import read_bytes, record_reads
from ...files.tiled.read import load, load_tileset
from ...hosts.web.program import CodeCell
from ...resources import ASSETS
from ...world.errors import TileLabError
from ...world.picture import Pixels
from .cell_selection import describe_omission, find_display_cells, validate_game_needs
from .imports import find_course_modules, find_own_modules
from .named_files import find_named_assets, find_named_files, list_files
from .source import SKIP_TAG, parse_cell, read_module, read_notebook_cells
from .trial import TrialError, isolate_file_versions, run_trial

MAX_DATA_BYTES = 64 * 2**20
MAP_SUFFIXES = (".tmx", ".tmj", ".json")
TILESET_SUFFIXES = (".tsx", ".tsj")


@dataclass(frozen=True)
class GameBundle:
    """Names are POSIX paths from the deepest directory that holds all of the learner's files."""

    source_name: str
    cells: list[CodeCell]
    omitted_cell_names: list[str]
    own_files: dict[str, bytes]  # modules and data, by name; a directory's name ends in "/"
    asset_names: list[str]  # of the art and maps that come with tilelab
    course_paths: set[Path]  # the figure modules of a lesson, with those that they import
    title: str
    description: str
    first_frame: Pixels


@dataclass(frozen=True)
class FileSelection:
    own_paths: set[Path]
    asset_paths: set[Path]
    course_paths: set[Path]


def create_bundle(
    source_path: Path, added_paths: list[Path], output_path: Path | None
) -> GameBundle:
    """Repeat the trial, each time with the file that it lacked. All paths are absolute."""
    cells, omitted_cells = _read_program(source_path)
    extra_paths: set[Path] = set()
    for path in added_paths:
        if not path.exists():
            raise TileLabError(f"{path} cannot be added: there is no such file or directory.")
        extra_paths |= list_files(path)
    while True:
        selection = _select_files(cells, source_path.parent, extra_paths, output_path)
        root = _find_common_directory(source_path, selection.own_paths)
        contents = {path: _read_entry(path) for path in sorted(selection.own_paths)}
        try:
            trial = run_trial(cells, source_path, contents)
            break
        except TrialError as error:
            if error.missing_paths <= extra_paths:
                raise TileLabError(_describe_failure(error, source_path, omitted_cells)) from error
            extra_paths |= error.missing_paths
    validate_game_needs(trial.game_cell, cells, omitted_cells)
    return GameBundle(
        source_name=source_path.relative_to(root).as_posix(),
        cells=cells,
        omitted_cell_names=[cell.name for cell in omitted_cells],
        own_files={
            path.relative_to(root).as_posix() + ("/" if data is None else ""): data or b""
            for path, data in contents.items()
        },
        asset_names=sorted(path.name for path in selection.asset_paths | trial.asset_paths),
        course_paths=selection.course_paths,
        title=trial.label or source_path.stem.replace("_", " "),
        description=_read_description(cells) if source_path.suffix.lower() == ".py" else "",
        first_frame=trial.first_frame,
    )


def _read_program(source_path: Path) -> tuple[list[CodeCell], list[CodeCell]]:
    """Return the cells that a page runs, and those that it omits although they have no tag."""
    suffix = source_path.suffix.lower()
    if suffix == ".py":
        return [read_module(source_path, source_path.name)], []
    if suffix == ".ipynb":
        cells = read_notebook_cells(source_path)
        omitted_cells = find_display_cells(cells)
        return [cell for cell in cells if cell not in omitted_cells], omitted_cells
    raise TileLabError(f"source_path must end in .py or .ipynb, got {source_path.name!r}.")


def _select_files(
    cells: list[CodeCell], directory: Path, extra_paths: set[Path], output_path: Path | None
) -> FileSelection:
    """Return `extra_paths`, what the code imports and names, and what the maps refer to."""
    # A script that the game reads and executes, as my_engine.py is, has imports and strings too.
    scripts = [read_module(path, path.name) for path in extra_paths if path.suffix == ".py"]
    modules = find_own_modules([*cells, *scripts], directory)
    own_code = [*cells, *scripts, *modules.values()]
    course_modules = find_course_modules(own_code)
    asset_paths = find_named_assets([*own_code, *course_modules.values()])
    own_paths = {*extra_paths, *modules}
    for code_directory in {directory, *(path.parent for path in modules)}:
        own_paths |= find_named_files(own_code, code_directory)
    own_paths -= {output_path}
    _validate_size(own_paths)
    for path in _find_dependencies(own_paths | asset_paths):
        (asset_paths if path.parent == ASSETS else own_paths).add(path)
    _validate_size(own_paths)
    own_paths -= {parent for path in own_paths for parent in path.parents}  # no longer empty
    return FileSelection(own_paths, asset_paths, set(course_modules))


def _find_dependencies(paths: set[Path]) -> set[Path]:
    """Return the tilesets, templates and pictures that the Tiled files among `paths` refer to."""
    with isolate_file_versions(), record_reads() as read_names:
        for path in paths:
            with suppress(TileLabError):  # it may be other JSON, and the game may never load it
                if path.suffix.lower() in MAP_SUFFIXES:
                    load(path)
                elif path.suffix.lower() in TILESET_SUFFIXES:
                    load_tileset(path)
    return set(map(Path, read_names)) - paths


def _validate_size(paths: set[Path]) -> None:
    sizes = {path: path.stat().st_size for path in paths}
    if sum(sizes.values()) > MAX_DATA_BYTES:
        largest = max(sizes, key=sizes.__getitem__)
        raise TileLabError(
            f"The game's files exceed the limit of {MAX_DATA_BYTES // 2**20} MiB for a page. "
            f"The largest is {largest}, with {sizes[largest]:,} bytes. Make it smaller."
        )


def _find_common_directory(source_path: Path, paths: set[Path]) -> Path:
    for path in paths:
        if path.anchor != source_path.anchor:
            raise TileLabError(f"{path} is on another drive. Put it beside {source_path.name}.")
    return Path(os.path.commonpath([path.parent for path in (source_path, *paths)]))


def _read_entry(path: Path) -> bytes | None:
    return None if path.is_dir() else read_bytes(path)


def _describe_failure(error: TrialError, source_path: Path, omitted_cells: list[CodeCell]) -> str:
    sentences = [
        f"The game fails, so it was not exported: {str(error).removesuffix('.')}.",
        "If it needs a file that it does not name, pass --add PATH, or add=PATH in Python.",
    ]
    if source_path.suffix.lower() == ".ipynb":
        sentences.append(f"If it does not need that cell, tag the cell {SKIP_TAG}.")
    sentences += [describe_omission(cell.name) for cell in omitted_cells[:1]]
    return " ".join(sentences)


def _read_description(cells: list[CodeCell]) -> str:
    """Return a script's docstring, with each paragraph on one line."""
    docstring = ast.get_docstring(parse_cell(cells[0])) or ""
    return "\n".join(" ".join(paragraph.split()) for paragraph in docstring.split("\n\n"))
