"""Wheels and lock file entries for the packages that Pyodide's own distribution lacks.

They are repacked from the installed packages, so the build needs no network, and each widget
library has the same version as its lab extension.
"""

import hashlib
import importlib.util
import io
import json
import marshal
import sys
import zipfile
from importlib.metadata import distribution
from pathlib import Path, PurePosixPath
from typing import Any

from ...workspace.editions import list_course_files
from .jupyterlite import find_extension_directory

type LockEntries = dict[str, dict[str, Any]]
type WheelFiles = dict[str, bytes]

SITE_PACKAGES = "/lib/python3.14/site-packages"
STARTUP_PATH = f"{SITE_PACKAGES}/tilelab_site_startup.py"
# The names that JupyterLite's kernel would otherwise install one by one, and tilelab.
KERNEL_PACKAGES = (
    "comm",
    "ipykernel",
    "ipython",
    "jedi",
    "micropip",
    "piplite",
    "pyodide-kernel",
    "tilelab",
)
LIBRARY_DEPENDENCIES = {
    "anywidget": ["ipywidgets", "psygnal", "typing-extensions"],
    "comm": [],
    "ipycanvas": ["ipywidgets", "numpy", "pillow"],
    "ipywidgets": ["comm", "ipython", "traitlets"],
    "psygnal": [],
}
KERNEL_WHEEL_DEPENDENCIES = {
    "ipykernel": ["comm"],
    "piplite": ["micropip"],
    "pyodide-kernel": ["comm", "ipython"],
}
PACKAGE_SUFFIXES = (".py", ".js", ".css", ".html", ".json")
_PYC_UNCHECKED_HASH_FLAGS = (1).to_bytes(4, "little")  # PEP 552


def write_wheels(wheel_directory: Path) -> LockEntries:
    """Write the wheels, and return their lock file entries, with file names relative to lab/."""
    packages = {"tilelab": (collect_tilelab_files(), ["anywidget", "ipycanvas", "numpy", "pillow"])}
    for name, dependencies in LIBRARY_DEPENDENCIES.items():
        packages[name] = (collect_library_files(name), dependencies)
    for name, dependencies in KERNEL_WHEEL_DEPENDENCIES.items():
        packages[name] = (collect_kernel_files(name), dependencies)
    # The kernel requires jedi, which costs 1.7 MB and a second of start-up. IPython completes names
    # without it, so an empty package takes its name.
    packages["jedi"] = (create_metadata("jedi", "0"), [])
    wheel_directory.mkdir(parents=True)
    lock_entries = {}
    for name, (files, dependencies) in packages.items():
        module_name = name.replace("-", "_")
        metadata_path = next(path for path in files if path.endswith(".dist-info/METADATA"))
        version = metadata_path.removesuffix(".dist-info/METADATA").rpartition("-")[2]
        data = pack_wheel(files)
        digest = hashlib.sha256(data).hexdigest()
        # The build tag changes with the contents, so a browser never uses a stale cached wheel.
        file_name = f"{module_name}-{version}-0{digest[:12]}-py3-none-any.whl"
        (wheel_directory / file_name).write_bytes(data)
        lock_entries[name] = {
            "name": name,
            "version": version,
            "file_name": f"../{wheel_directory.name}/{file_name}",
            "install_dir": "site",
            "package_type": "package",
            "sha256": digest,
            "imports": [module_name],
            "depends": dependencies,
        }
    return lock_entries


def collect_library_files(name: str) -> WheelFiles:
    """Return an installed distribution's modules and metadata, without its tests or JavaScript."""
    files = {}
    for file in distribution(name).files or []:
        is_module = file.parts[0] == name and file.suffix == ".py" and "tests" not in file.parts
        is_metadata = file.parts[0].endswith(".dist-info") and (
            file.name in ("METADATA", "WHEEL") or "licenses" in file.parts
        )
        if is_module or is_metadata:
            files[file.as_posix()] = file.read_binary()
    return files


def collect_kernel_files(name: str) -> WheelFiles:
    """Return the files of a wheel that comes with JupyterLite's kernel."""
    wheel_directory = find_extension_directory("jupyterlite-pyodide-kernel") / "static/pypi"
    (wheel_path,) = wheel_directory.glob(f"{name.replace('-', '_')}-*.whl")
    with zipfile.ZipFile(wheel_path) as wheel:
        return {path: wheel.read(path) for path in wheel.namelist()}


def collect_tilelab_files() -> WheelFiles:
    """Return tilelab's files in a wheel's layout, from a checkout or an installation."""
    package_directory = Path(__file__).parents[2]
    files = {}
    for path in package_directory.rglob("*"):
        relative_path = path.relative_to(package_directory)
        is_hidden = any(part.startswith(".") for part in relative_path.parts)
        is_site_builder = path.is_relative_to(Path(__file__).parent)
        if path.suffix in PACKAGE_SUFFIXES and not is_hidden and not is_site_builder:
            files[f"tilelab/{relative_path.as_posix()}"] = path.read_bytes()
    for name, path in list_course_files().items():
        is_lesson = path.suffix == ".ipynb"
        files[f"tilelab/{name}"] = strip_outputs(path) if is_lesson else path.read_bytes()
    files["tilelab_site.py"] = Path(__file__).with_name("kernel.py").read_bytes()
    # IPython runs this file in the learner's namespace, so it must bind no name.
    files[PurePosixPath(STARTUP_PATH).name] = b"__import__('tilelab_site').initialize_kernel()\n"
    return files | create_metadata("tilelab", distribution("tilelab").version)


def create_metadata(name: str, version: str) -> WheelFiles:
    metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
    return {f"{name}-{version}.dist-info/METADATA": metadata.encode()}


def strip_outputs(notebook_path: Path) -> bytes:
    """Return a notebook without its outputs, which are most of its bytes."""
    notebook = json.loads(notebook_path.read_bytes())
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return json.dumps(notebook).encode()


def pack_wheel(files: WheelFiles) -> bytes:
    """Return a reproducible archive of `files`, with bytecode: Pyodide caches none of its own."""
    members = dict(files)
    for path, source in files.items():
        if path.endswith(".py"):
            module_path = PurePosixPath(path)
            pyc_name = f"{module_path.stem}.{sys.implementation.cache_tag}.pyc"
            members[str(module_path.parent / "__pycache__" / pyc_name)] = compile_pyc(path, source)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as wheel:
        for path, data in sorted(members.items()):
            wheel.writestr(zipfile.ZipInfo(path), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def compile_pyc(path: str, source: bytes) -> bytes:
    """Return a hash-based .pyc, which stays valid whatever modification time unpacking gives."""
    code = compile(source, f"{SITE_PACKAGES}/{path}", "exec", dont_inherit=True, optimize=0)
    source_hash = importlib.util.source_hash(source)
    header = importlib.util.MAGIC_NUMBER + _PYC_UNCHECKED_HASH_FLAGS + source_hash
    return header + marshal.dumps(code)
