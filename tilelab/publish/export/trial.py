"""Runs a game in a temporary directory that holds exactly the files that its page will have.

The run is in this process, since JupyterLite cannot start another. It leaves no trace in the
caller's modules, working directory or random numbers.
"""

import importlib
import io
import os
import random
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, chdir, contextmanager, redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

import tilelab

from ...files.atomic_io import record_reads
from ...files.versions import PROCESS_VERSIONS
from ...hosts.web.program import (
    CodeCell,
    NoGameError,
    describe_error,
    disable_author_functions,
    replace_item,
    run_program,
)
from ...resources import ASSETS
from ...runtime.callbacks import is_library
from ...runtime.timeout import ExecutionTimeout, enforce_timeout
from ...world.errors import TileLabError
from ...world.picture import Pixels
from .cell_selection import DISPLAY_MODULES
from .imports import is_within, resolve_import
from .named_files import list_files

TIMEOUT_SECONDS = 30.0
TICK_COUNT = 2


@dataclass(frozen=True)
class TrialResult:
    label: str  # of the game's first screen
    first_frame: Pixels
    game_cell: CodeCell
    asset_paths: set[Path]  # the bundled files that the run used


class TrialError(Exception):
    """The program raised an error. `missing_paths` are the originals that it did not find."""

    def __init__(self, description: str, missing_paths: set[Path]) -> None:
        super().__init__(description)
        self.missing_paths = missing_paths


class TrialDirectory:
    """A temporary copy of some files. It repeats their whole paths, so that ".." stays inside."""

    def __init__(self, root: Path, source_path: Path) -> None:
        self.root = root
        self.source_path = source_path

    def get_copy_path(self, original_path: Path) -> Path:
        return self.root / original_path.relative_to(original_path.anchor)

    def write_files(self, contents: dict[Path, bytes | None]) -> None:
        """None stands for an empty directory."""
        for original_path, data in {self.source_path.parent: None, **contents}.items():
            path = self.get_copy_path(original_path)
            if data is None:
                path.mkdir(parents=True, exist_ok=True)
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data)

    def find_missing_paths(self, error: BaseException | None) -> set[Path]:
        """Return the originals whose absence caused `error`, or an error that it replaced."""
        while error is not None:
            if isinstance(error, ModuleNotFoundError) and error.name:
                return set(resolve_import(error.name, self.source_path.parent))
            if isinstance(error, FileNotFoundError):
                name = error.filename or str(error).removesuffix(" not found.")  # NumPy's form
                return self._find_originals(Path(os.path.abspath(os.fsdecode(name))))
            error = error.__cause__ or error.__context__
        return set()

    def _find_originals(self, path: Path) -> set[Path]:
        if not path.is_relative_to(self.root):
            return set()
        original_path = self.source_path.anchor / path.relative_to(self.root)
        if os.path.isdir(original_path.parent) and not path.parent.exists():
            return {original_path.parent}  # empty, which is enough if the game only writes there
        if os.path.exists(original_path):
            return list_files(original_path)
        return set()


def run_trial(
    cells: list[CodeCell], source_path: Path, contents: dict[Path, bytes | None]
) -> TrialResult:
    """Run the program and its game's first ticks, with `contents` as its only files."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary_name:
        directory = TrialDirectory(Path(temporary_name).resolve(), source_path)
        directory.write_files(contents)
        with _imitate_page(directory), record_reads() as read_names:
            try:
                with enforce_timeout(TIMEOUT_SECONDS), redirect_stdout(io.StringIO()):
                    game, game_cell = run_program(cells, str(directory.get_copy_path(source_path)))
                    first_frame = game.screen.pixels()
                    game.tick(TICK_COUNT)
            except NoGameError:
                raise
            except (Exception, ExecutionTimeout, SystemExit) as error:
                description = " ".join(line.strip() for line in describe_error(error).splitlines())
                raise TrialError(description, directory.find_missing_paths(error)) from error
    outside_paths = {path for path in map(Path, read_names) if directory.root not in path.parents}
    for path in sorted(outside_paths):
        if path.parent != ASSETS:
            raise TileLabError(
                f"The game opens {path} by a path that works only on this computer. "
                f"Put the file beside {source_path.name}, and give its name alone."
            )
    return TrialResult(game.screen.label, first_frame, game_cell, outside_paths)


@contextmanager
def isolate_file_versions() -> Iterator[None]:
    """What the block reads or writes must not count as seen by the caller's own saves."""
    known_versions = deepcopy(vars(PROCESS_VERSIONS))
    try:
        yield
    finally:
        vars(PROCESS_VERSIONS).update(known_versions)


@contextmanager
def _imitate_page(directory: TrialDirectory) -> Iterator[None]:
    original_directory = directory.source_path.parent
    copy_directory = directory.get_copy_path(original_directory)
    search_path = [entry for entry in sys.path if Path(entry).resolve() != original_directory]
    with ExitStack() as stack:
        stack.enter_context(_isolate_modules([original_directory, copy_directory]))
        stack.enter_context(isolate_file_versions())
        stack.enter_context(disable_author_functions())
        stack.enter_context(chdir(copy_directory))
        stack.callback(random.setstate, random.getstate())
        replace_item(stack, vars(sys), "path", [str(copy_directory), *search_path])
        replace_item(stack, vars(sys), "argv", [directory.source_path.name])
        replace_item(stack, vars(tempfile), "tempdir", str(directory.root))
        replace_item(stack, vars(tilelab), "course", None)  # set again by the next import
        importlib.invalidate_caches()
        yield


@contextmanager
def _isolate_modules(directories: list[Path]) -> Iterator[None]:
    """Import the learner's modules and the figures anew, and make DISPLAY_MODULES unimportable."""
    saved_modules = _remove_modules(directories)
    sys.modules.update(dict.fromkeys(DISPLAY_MODULES))  # type: ignore[arg-type]
    try:
        yield
    finally:
        _remove_modules(directories)
        sys.modules.update(saved_modules)


def _remove_modules(directories: list[Path]) -> dict[str, ModuleType]:
    names = [
        name
        for name, module in sys.modules.copy().items()
        if is_within(name, ("__main__", "tilelab.course", *DISPLAY_MODULES))
        or any(_is_own_module(name, module, directory) for directory in directories)
    ]
    return {name: sys.modules.pop(name) for name in names}


def _is_own_module(name: str, module: ModuleType, directory: Path) -> bool:
    attributes = getattr(module, "__dict__", {})
    file_name = attributes.get("__file__") or next(iter(attributes.get("__path__", ())), "")
    location = os.path.join(directory, name.replace(".", os.sep))
    return str(file_name).startswith(location) and not is_library(f"{file_name}{os.sep}")
