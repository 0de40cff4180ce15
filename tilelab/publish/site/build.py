"""Assemble the site in a temporary directory, and copy it to the output directory."""

import hashlib
import json
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path

from ...files.atomic_io import PathLike
from ...workspace.archive import MAX_ARCHIVE_BYTES
from ..pyodide import (
    CDN_URL,
    CORE_FILE_NAMES,
    LOCK_FILE_NAME,
    LockFile,
    list_runtime_files,
    read_lock_file,
    resolve_dependencies,
)
from .contents import list_imported_modules, write_contents
from .front_page import write_front_page
from .jupyterlite import build_jupyterlite, require_jupyterlite
from .output import synchronize_directory, validate_output_directory
from .wheels import KERNEL_PACKAGES, STARTUP_PATH, LockEntries, write_wheels

STATIC_DIRECTORY = Path(__file__).parent / "static"


def build_site(
    output_directory: PathLike,
    edition: str = "student",
    pyodide_directory: PathLike | None = None,
    additional_paths: Iterable[PathLike] = (),
) -> None:
    """Build the course as a static site in `output_directory`. The build uses no network.

    Browsers load Pyodide from its CDN, or from the site if `pyodide_directory` names an unpacked
    Pyodide release. Of `additional_paths`, a file goes into notebooks/ and a directory beside it.
    Only files that an earlier build wrote, and that are unchanged, are replaced or deleted.
    """
    output_directory = Path(output_directory)
    require_jupyterlite()
    validate_output_directory(output_directory)
    with tempfile.TemporaryDirectory() as temporary_directory:
        course_directory = Path(temporary_directory, "course")
        site_directory = Path(temporary_directory, "site")
        added_notebooks = write_contents(
            course_directory, edition, map(Path, additional_paths), output_directory
        )
        lock_entries = write_wheels(site_directory / "wheels")
        pyodide_url = CDN_URL
        if pyodide_directory is not None:
            module_names = list_imported_modules(course_directory)
            copy_runtime(Path(pyodide_directory), site_directory, lock_entries, module_names)
            pyodide_url = "../pyodide/"  # relative to lab/ and to games/
        build_jupyterlite(site_directory, course_directory, pyodide_directory is not None)
        shutil.copytree(STATIC_DIRECTORY, site_directory, dirs_exist_ok=True)
        write_front_page(site_directory, course_directory, added_notebooks, pyodide_url)
        settings = {
            "pyodideUrl": pyodide_url,
            "lockFileName": LOCK_FILE_NAME,
            "coreFileNames": CORE_FILE_NAMES,
            "lockEntries": lock_entries,
            "kernelPackages": KERNEL_PACKAGES,
            "startupPath": STARTUP_PATH,
            "maxArchiveBytes": MAX_ARCHIVE_BYTES,
            "courseDigest": compute_lessons_digest(course_directory),
        }
        (site_directory / "lab/site.json").write_text(json.dumps(settings), encoding="utf-8")
        (site_directory / ".nojekyll").touch()  # GitHub Pages would drop names that start with _
        synchronize_directory(site_directory, output_directory)


def compute_lessons_digest(course_directory: Path) -> str:
    notebook_paths = sorted(course_directory.glob("notebooks/*.ipynb"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in notebook_paths)).hexdigest()


def copy_runtime(
    pyodide_directory: Path, site_directory: Path, lock_entries: LockEntries, module_names: set[str]
) -> None:
    """Copy Pyodide's core, and only the packages that the kernel or `module_names` need."""
    lock_file = read_lock_file(pyodide_directory)
    packages = lock_file["packages"]
    imported = [name for name, entry in packages.items() if module_names & set(entry["imports"])]
    merged_lock_file: LockFile = {"packages": packages | lock_entries}
    required = resolve_dependencies(merged_lock_file, [*KERNEL_PACKAGES, *imported])
    package_names = sorted(required - lock_entries.keys())
    runtime_directory = site_directory / "pyodide"
    runtime_directory.mkdir()
    for path in list_runtime_files(pyodide_directory, package_names):
        shutil.copyfile(path, runtime_directory / path.name)
    # Importing a package that was not copied then raises ModuleNotFoundError, with no request.
    lock_file["packages"] = {name: packages[name] for name in package_names}
    (runtime_directory / LOCK_FILE_NAME).write_text(json.dumps(lock_file), encoding="utf-8")
