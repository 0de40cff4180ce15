"""The files that a learner sees in the site's file browser."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

from ...files.atomic_io import read_bytes
from ...workspace.editions import build_edition, copy_course
from ...world.errors import TileLabError

_SECRET_REGION_PATTERN = re.compile(rb"BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME)")
_IMPORT_PATTERN = re.compile(
    r"^\s*(?:from\s+(\w+)[\w.]*\s+import|import\s+([^#;\n]+))", re.MULTILINE
)


def write_contents(
    course_directory: Path, edition: str, additional_paths: Iterable[Path], output_directory: Path
) -> list[Path]:
    """Write the course and the additional files. Returns the paths of the added notebooks.

    Added notebooks are converted to `edition` too, so a student site holds no solution regions.
    """
    copy_course(course_directory, edition)
    added_notebooks = []
    for additional_path in additional_paths:
        if output_directory.resolve().is_relative_to(additional_path.resolve()):
            raise TileLabError(
                f"The site's directory {output_directory} is inside {additional_path}, which is "
                "added to the site. Name an output directory outside it."
            )
        for source, relative_path in _list_files(additional_path):
            destination = course_directory / relative_path
            is_notebook = source.suffix == ".ipynb"
            data = build_edition(source, edition) if is_notebook else read_bytes(source)
            if is_notebook and edition == "student" and _SECRET_REGION_PATTERN.search(data):
                raise TileLabError(
                    f"{source} has hidden tests or a solution outside a code cell, which the site "
                    "would publish. Add the copy that `nbgrader generate_assignment` releases."
                )
            if destination.is_file() and destination.read_bytes() == data:
                continue
            if destination.exists():
                raise TileLabError(
                    f"{source} cannot be added: the site already has {relative_path.as_posix()}. "
                    "Rename the file."
                )
            destination.parent.mkdir(parents=True, exist_ok=True)
            destination.write_bytes(data)
            if is_notebook:
                added_notebooks.append(destination)
    return added_notebooks


def _list_files(additional_path: Path) -> list[tuple[Path, Path]]:
    """Return each file to add, with its path relative to the course directory."""
    if not additional_path.is_dir():
        if additional_path.name.startswith("."):
            raise TileLabError(f"{additional_path} cannot be added: Jupyter hides it. Rename it.")
        return [(additional_path, Path("notebooks", additional_path.name))]
    directory_name = additional_path.resolve().name.lstrip(".")
    files = []
    for path in sorted(additional_path.rglob("*")):
        relative_path = path.relative_to(additional_path)
        is_hidden = any(part.startswith((".", "__pycache__")) for part in relative_path.parts)
        if path.is_file() and not is_hidden:
            files.append((path, directory_name / relative_path))
    if not files:
        raise TileLabError(f"{additional_path} has no files to add. Name a directory that has.")
    return files


def list_imported_modules(course_directory: Path) -> set[str]:
    """Return the top-level modules that the notebooks, the scripts and the figures import."""
    sources = [
        path.read_bytes().decode(errors="replace") for path in course_directory.rglob("*.py")
    ]
    for path in course_directory.rglob("*.ipynb"):
        cells = json.loads(path.read_bytes())["cells"]
        sources += ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    module_names = {"matplotlib"}  # tilelab.course.figures imports it
    # A pattern, not the ast module: a cell may hold IPython syntax or an unfinished exercise.
    for from_name, import_list in _IMPORT_PATTERN.findall("\n".join(sources)):
        module_names.update(re.findall(r"(?:^|,)\s*(\w+)", from_name or import_list))
    return module_names
