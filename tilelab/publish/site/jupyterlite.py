"""Configure and run `jupyter lite build`."""

import importlib.util
import json
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from ...world.errors import TileLabError

KERNEL_PLUGIN_ID = "@jupyterlite/pyodide-kernel-extension:kernel"
# The site gets these distributions' lab extensions, and no others that are installed.
EXTENSION_DISTRIBUTIONS = (
    "anywidget",
    "ipycanvas",
    "jupyterlab-widgets",
    "jupyterlite-pyodide-kernel",
)
OWN_EXTENSION = Path(__file__).parents[2] / "hosts/jupyter/labextension"
UNUSED_FILE_PATTERNS = (
    "*.schema.v0.json",
    "bootstrap.js",
    "lab/favicon.ico",
    "lab/package.json",
    "package.json",
    "rspack.config*.js",
)
SETTINGS_OVERRIDES = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false"},
    # tilelab's extension saves sooner, and would conflict with JupyterLab's timer.
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 86_400},
    # Each kernel is a whole Pyodide, so closing a notebook frees it.
    "@jupyterlab/notebook-extension:tracker": {"kernelShutdown": True},
}


def require_jupyterlite() -> None:
    if importlib.util.find_spec("jupyterlite_pyodide_kernel") is None:
        raise TileLabError(
            "Building a site needs tilelab's site extra. In the repository, run "
            '`uv run --extra site tilelab site ...`, or install it with `pip install ".[site]"`.'
        )


def find_extension_directory(distribution_name: str) -> Path:
    """Return the directory of the prebuilt lab extension that a distribution installed."""
    files = distribution(distribution_name).files or []
    package_json = next(
        file for file in files if "labextensions" in file.parts and file.name == "package.json"
    )
    return Path(str(package_json.locate())).resolve().parent


def build_jupyterlite(site_directory: Path, course_directory: Path, is_offline: bool) -> None:
    """Add JupyterLite's lab application to `site_directory`, serving `course_directory`."""
    extension_directories = [*map(find_extension_directory, EXTENSION_DISTRIBUTIONS), OWN_EXTENSION]
    with tempfile.TemporaryDirectory() as temporary_directory:
        lite_directory = Path(temporary_directory)
        output_directory = lite_directory / "_output"
        build_config = {
            "apps": ["lab"],
            "contents": [str(course_directory)],
            "federated_extensions": [str(directory) for directory in extension_directories],
            "ignore_contents": [],  # the default drops directories such as lib/ and build/
            "ignore_sys_prefix": True,
            "lite_dir": str(lite_directory),
            "no_sourcemaps": True,
            "no_unused_shared_packages": True,
            "output_dir": str(output_directory),
        }
        page_config = {
            "appName": "tilelab",
            "exposeAppInBrowser": True,  # for lab/main.js
            "faviconUrl": "./pictures/icon.png",
            "litePluginSettings": {KERNEL_PLUGIN_ID: {"disablePyPIFallback": is_offline}},
            "settingsOverrides": SETTINGS_OVERRIDES,
            # A restored workspace would start one Pyodide for each notebook left open.
            "enableMemoryStorage": True,
            "workspacesStorageDrivers": ["memoryStorageDriver"],
        }
        _write_json(lite_directory / "jupyter_lite_config.json", {"LiteBuildConfig": build_config})
        _write_json(lite_directory / "jupyter-lite.json", {"jupyter-config-data": page_config})
        result = subprocess.run(
            [sys.executable, "-m", "jupyterlite_core", "build"],
            cwd=lite_directory,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        if result.returncode != 0:
            raise TileLabError(f"jupyter lite build failed: {result.stdout[-1000:]}")
        for pattern in UNUSED_FILE_PATTERNS:
            for path in output_directory.glob(pattern):
                path.unlink()
        shutil.copytree(output_directory, site_directory, dirs_exist_ok=True)


def _write_json(path: Path, value: Any) -> None:
    path.write_text(json.dumps(value), encoding="utf-8")
