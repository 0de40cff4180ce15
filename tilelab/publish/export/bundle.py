"""Collects all that a game needs: its code, its modules and its data files."""

import ast
import os
import tempfile
from dataclasses import dataclass
from pathlib import Path

from ...files.atomic_io import read_bytes
from ...hosts.web.program import CodeCell
from ...resources import ASSETS
from ...world.errors import TileLabError
from ...world.picture import Pixels
from .data_files import find_named_files
from .figures import find_figure_modules
from .imports import find_own_modules
from .pruning import prune_cells
from .source import parse_cell, read_module, read_notebook_cells
from .trial import find_dependencies, run_trial

MAX_DATA_BYTES = 64 * 2**20


@dataclass(frozen=True)
class GameBundle:
    """Names are POSIX paths from the deepest directory that holds all of the learner's files."""

    source_name: str
    cells: list[CodeCell]
    own_files: dict[str, bytes]  # modules and data, by name
    asset_names: list[str]  # of the art and maps that come with tilelab
    figure_paths: set[Path]  # the modules of course/ that the game needs, usually none
    title: str
    description: str
    first_frame: Pixels


def read_program(source_path: Path) -> list[CodeCell]:
    """Return the code that a page runs for a .py or .ipynb file."""
    suffix = source_path.suffix.lower()
    if suffix == ".ipynb":
        return prune_cells(read_notebook_cells(source_path), is_notebook=True)
    if suffix == ".py":
        return prune_cells([read_module(source_path, source_path.name)], is_notebook=False)
    raise TileLabError(f"source_path must end in .py or .ipynb, got {source_path.name!r}.")


def create_bundle(source_path: Path) -> GameBundle:
    """`source_path` is absolute, with no symbolic link in its directory."""
    directory = source_path.parent
    cells = read_program(source_path)
    modules = find_own_modules(cells, source_path)
    trial = run_trial(cells, source_path)
    # A module that is read and executed, as my_engine.py is, has imports too.
    scripts = [read_module(path, path.name) for path in trial.read_paths if path.suffix == ".py"]
    modules |= find_own_modules(scripts, source_path)
    module_paths = {path for path in {*modules, *trial.module_paths} if path.is_file()}
    code_directories = [directory, *(path.parent for path in module_paths)]
    named_paths = find_named_files([*cells, *modules.values()], code_directories)
    figure_paths = find_figure_modules(cells)
    if figure_paths:
        figure_cells = [read_module(path, path.name) for path in figure_paths]
        named_paths |= find_named_files([*cells, *figure_cells], directories=[])
    data_paths = named_paths | trial.read_paths
    _validate_size(data_paths)
    data_paths |= find_dependencies(data_paths, directory)
    _validate_size(data_paths)
    # A game that stands among the bundled assets opens them by their relative names.
    asset_paths = {path for path in data_paths if path.parent == ASSETS != directory}
    own_paths = module_paths | data_paths - asset_paths
    root = _find_common_directory(source_path, own_paths)
    bundle = GameBundle(
        source_name=source_path.relative_to(root).as_posix(),
        cells=cells,
        own_files={
            path.relative_to(root).as_posix(): read_bytes(path) for path in sorted(own_paths)
        },
        asset_names=sorted(path.name for path in asset_paths),
        figure_paths=figure_paths,
        title=trial.label or source_path.stem.replace("_", " "),
        description=_read_description(cells) if source_path.suffix.lower() == ".py" else "",
        first_frame=trial.first_frame,
    )
    if bundle.own_files:
        _validate_relocated(bundle)
    return bundle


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


def _validate_relocated(bundle: GameBundle) -> None:
    """Run the game in a directory that holds only the bundle, as the page will."""
    with tempfile.TemporaryDirectory() as temporary_name:
        root = Path(temporary_name).resolve()
        source_path = root / bundle.source_name
        source_path.parent.mkdir(parents=True, exist_ok=True)
        for name, contents in bundle.own_files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(contents)
        try:
            read_paths = run_trial(bundle.cells, source_path).read_paths
        except TileLabError as error:
            raise TileLabError(
                f"{error} It runs in its own directory, but not with the packed files alone: "
                f"{', '.join(bundle.own_files)}. Write each file's relative path in the code."
            ) from error
    for path in sorted(read_paths):
        if not path.is_relative_to(root) and path.parent != ASSETS:
            raise TileLabError(
                f"The game opens {path} by a path that works only on this computer. "
                f"Put the file beside {source_path.name}, and give its name alone."
            )


def _read_description(cells: list[CodeCell]) -> str:
    """Return a script's docstring, with each paragraph on one line."""
    docstring = ast.get_docstring(parse_cell(cells[0])) or ""
    return "\n".join(" ".join(paragraph.split()) for paragraph in docstring.split("\n\n"))
