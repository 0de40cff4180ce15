"""Runs a game with no host, to find its errors and the files that it reads.

The run is in this process, since JupyterLite cannot start another. It leaves no trace in the
caller's modules, working directory, random numbers or files.
"""

import importlib
import io
import os
import random
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager, redirect_stdout, suppress
from dataclasses import dataclass
from pathlib import Path

from ...files.tiled.read import load, load_tileset
from ...hosts.web.program import CodeCell, describe_error, run_program
from ...runtime.callbacks import is_library
from ...runtime.timeout import ExecutionTimeout, enforce_timeout
from ...world.errors import TileLabError
from ...world.picture import Pixels
from .file_tracker import track_files

TIMEOUT_SECONDS = 30.0
TICK_COUNT = 2
MAP_SUFFIXES = (".tmx", ".tmj", ".json")
TILESET_SUFFIXES = (".tsx", ".tsj")


@dataclass(frozen=True)
class TrialResult:
    label: str  # of the game's first screen
    first_frame: Pixels
    read_paths: set[Path]
    module_paths: set[Path]  # the learner's own modules that were imported


def run_trial(cells: list[CodeCell], source_path: Path) -> TrialResult:
    """Run the program and its game's first ticks. Any error becomes a TileLabError."""
    directory = source_path.parent
    with _isolate_interpreter(source_path), track_files(directory) as tracker:
        try:
            with enforce_timeout(TIMEOUT_SECONDS), redirect_stdout(io.StringIO()):
                game = run_program(cells, str(source_path))
                if game is not None:
                    game.raise_error()
                    first_frame = game.screen.pixels()
                    game.tick(TICK_COUNT)
        except (Exception, ExecutionTimeout, SystemExit) as error:
            description = " ".join(line.strip() for line in describe_error(error).splitlines())
            raise TileLabError(f"The game fails, so it was not exported: {description}") from error
        module_paths = set(_find_own_modules(directory).values())
    if game is None:
        raise TileLabError(
            f"{source_path.name} has no game. End it with tl.Game(update, draw, screen).run()."
        )
    return TrialResult(game.screen.label, first_frame, tracker.read_paths, module_paths)


def find_dependencies(paths: set[Path], game_directory: Path) -> set[Path]:
    """Return the tilesets, templates and pictures that the Tiled files among `paths` refer to."""
    with track_files(game_directory) as tracker:
        for path in paths:
            with suppress(TileLabError):  # it may be other JSON, and the game may never load it
                if path.suffix.lower() in MAP_SUFFIXES:
                    load(path)
                elif path.suffix.lower() in TILESET_SUFFIXES:
                    load_tileset(path)
    return tracker.read_paths


@contextmanager
def _isolate_interpreter(source_path: Path) -> Iterator[None]:
    directory = source_path.parent
    # A notebook may have imported an older version of the learner's modules.
    saved_modules = {name: sys.modules.pop(name) for name in _find_own_modules(directory)}
    saved_modules["__main__"] = sys.modules["__main__"]
    saved_settings = sys.path, sys.argv, sys.dont_write_bytecode
    random_state = random.getstate()
    sys.path, sys.argv = [str(directory), *sys.path], [source_path.name]
    sys.dont_write_bytecode = True
    importlib.invalidate_caches()
    try:
        with chdir(directory):
            yield
    finally:
        for name in _find_own_modules(directory):
            del sys.modules[name]
        sys.modules.update(saved_modules)
        sys.path, sys.argv, sys.dont_write_bytecode = saved_settings
        random.setstate(random_state)


def _find_own_modules(directory: Path) -> dict[str, Path]:
    """Return the file of each imported module that was found in `directory`, by module name."""
    modules = {}
    for name, module in list(sys.modules.items()):
        location = os.path.join(directory, name.replace(".", os.sep))
        attributes = getattr(module, "__dict__", {})
        file_name = attributes.get("__file__") or next(iter(attributes.get("__path__", ())), "")
        is_in_directory = str(file_name).startswith(location)
        if is_in_directory and name != "__main__" and not is_library(f"{file_name}{os.sep}"):
            modules[name] = Path(file_name)
    return modules
