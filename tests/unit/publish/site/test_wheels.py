import io
import subprocess
import sys
import zipfile
from importlib.metadata import requires

import pytest
from packaging.requirements import Requirement

from tilelab.publish.pyodide import normalize_package_name
from tilelab.publish.site.wheels import LIBRARY_DEPENDENCIES, collect_tilelab_files, pack_wheel
from tilelab.workspace.editions import list_lessons

LAB_EXTENSION_PACKAGES = {"jupyterlab-widgets", "widgetsnbextension"}


@pytest.mark.parametrize("name", LIBRARY_DEPENDENCIES)
def test_lock_entry_lists_the_dependencies_of_the_installed_library(name):
    expected = {
        normalize_package_name(requirement.name)
        for requirement in map(Requirement, requires(name) or ())
        if not requirement.marker or requirement.marker.evaluate({"extra": ""})
    }
    assert set(LIBRARY_DEPENDENCIES[name]) == expected - LAB_EXTENSION_PACKAGES


def test_tilelab_wheel_has_art_and_lessons_without_outputs():
    files = collect_tilelab_files()
    assert {"tilelab/__init__.py", "tilelab/assets/tiles.png", "tilelab_site.py"} <= files.keys()
    assert "tilelab/workspace/migration.json" in files
    assert not [path for path in files if "draw_art" in path or "publish/site/" in path]
    for lesson in list_lessons():
        assert b'"output_type"' not in files[f"tilelab/notebooks/{lesson.name}"]


def test_python_imports_the_packed_bytecode(tmp_path):
    with zipfile.ZipFile(io.BytesIO(pack_wheel({"sample.py": b"print('packed')"}))) as wheel:
        wheel.extractall(tmp_path)
    (tmp_path / "sample.py").write_bytes(b"print('compiled again')")
    output = subprocess.check_output([sys.executable, "-c", "import sample"], cwd=tmp_path)
    assert output.strip() == b"packed"
