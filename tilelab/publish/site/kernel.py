"""Runs inside JupyterLite's kernel, as the top-level module `tilelab_site`."""

import base64
import importlib
import importlib.util
import json
import re
import sys
from pathlib import Path
from typing import Any

COURSE_DIRECTORY = Path("/drive")
# Not ipycanvas: importing it opens a comm, and the kernel has no connection yet.
PRELOADED_MODULES = ("PIL.ImageDraw", "PIL.PngImagePlugin", "anywidget", "xml.etree.ElementTree")
_FIGURE_IMPORT_PATTERN = re.compile(r"tilelab\.course\.figures(\s+import\s*\([^)]*|.*)")


def initialize_kernel() -> None:
    """Prepare a new kernel, while the learner reads the top of the lesson."""
    from tilelab.hosts.jupyter import kernel, lite_interrupt

    shell = importlib.import_module("IPython").get_ipython()
    shell.Completer.use_jedi = False  # the site has no jedi: see wheels.py
    shell.kernel.lite_transform_manager.cleanup_transforms.append(load_figure_packages)
    shell.events.register("pre_run_cell", invalidate_course_finders)
    kernel.extend_kernel().applies_to_all_cells = True
    lite_interrupt.InterruptHandler(shell)
    for module_name in PRELOADED_MODULES:
        importlib.import_module(module_name)


def invalidate_course_finders(_: object) -> None:
    """Let a cell import a new module. Python rereads a directory only if its mtime changes, which
    it never does in JupyterLite."""
    for directory in list(sys.path_importer_cache):
        if Path(directory).is_relative_to(COURSE_DIRECTORY):
            del sys.path_importer_cache[directory]


async def load_figure_packages(lines: list[str]) -> list[str]:
    """A cell transform that downloads matplotlib if needed, and leaves `lines` unchanged.

    Pyodide loads the packages that a cell imports itself, but not those that its modules import.
    """
    if needs_matplotlib("".join(lines)):
        await importlib.import_module("pyodide_js").loadPackagesFromImports("import matplotlib")
    return lines


def needs_matplotlib(cell_source: str) -> bool:
    """Return True if the cell imports a figure module whose source names matplotlib."""
    package_spec: Any = importlib.util.find_spec("tilelab")
    figure_directory = Path(package_spec.origin).parent / "course/figures"
    imported_names = re.findall(r"\w+", " ".join(_FIGURE_IMPORT_PATTERN.findall(cell_source)))
    paths = [figure_directory / f"{name}.py" for name in imported_names]
    return any(path.is_file() and b"matplotlib" in path.read_bytes() for path in paths)


async def run_command(name: str, upload_url: str = "") -> None:
    """Run a command of the site's toolbar, and print its result or error for lab/kernel.js."""
    reply: dict[str, object]
    try:
        reply = {"result": await _dispatch_command(name, upload_url)}
    except Exception as error:  # raising would cancel the learner's queued cells
        reply = {"error": str(error)}
    print("\ntilelab-reply:" + json.dumps(reply))


async def _dispatch_command(name: str, upload_url: str) -> object:
    from tilelab.workspace import archive, update

    match name:
        case "download":
            return base64.b64encode(archive.create_archive(COURSE_DIRECTORY)).decode()
        case "restore":
            response = await importlib.import_module("pyodide.http").pyfetch(upload_url)
            return str(archive.restore_archive(await response.bytes(), COURSE_DIRECTORY))
        case "count_updates":
            return len(update.list_pending_updates(COURSE_DIRECTORY))
        case "update":
            report = str(update.update_course(COURSE_DIRECTORY))
            report = report.replace(update.RELOAD_ADVICE, "")  # the page reloads them itself
            return report.replace(f"{COURSE_DIRECTORY}/", "")
    raise ValueError(f"name must be a toolbar command, got {name!r}.")
