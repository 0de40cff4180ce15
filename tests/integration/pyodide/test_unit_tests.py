"""The engine's unit tests on the site's platform: 32-bit WebAssembly, and older libraries."""

import os
import re
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tests.support.environments import ROOT, require_executable, run
from tests.support.requirements import get_tool_path

pytestmark = pytest.mark.slow

# The repository's default options need plugins that these environments lack.
PYTEST_OPTIONS = ("-o", "addopts=", "-m", "not slow", "-p", "no:cacheprovider", "-q", "--tb=short")


def list_pyodide_pins():
    """Return the lower bounds that pyproject.toml sets only for Pyodide, as exact versions."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    requirements = map(Requirement, project["dependencies"])
    return [
        f"{requirement.name}{requirement.specifier}".replace(">=", "==")
        for requirement in requirements
        if requirement.marker and requirement.marker.evaluate({"sys_platform": "emscripten"})
    ]


def install_packages(directory, *arguments):
    uv = require_executable("uv")
    run(
        uv,
        "pip",
        "install",
        "--python",
        sys.executable,
        "--target",
        directory,
        *arguments,
        cwd=ROOT,
    )
    return directory


def count_passed(output):
    return int(re.findall(r"(\d+) passed", output)[-1])


@pytest.fixture(scope="module")
def package_directory(tmp_path_factory):
    platform = "--python-platform=wasm32-pyemscripten_2026_0"
    directory = tmp_path_factory.mktemp("wasm_packages")
    return install_packages(directory, platform, "--compile-bytecode", "hypothesis", "pytest")


@pytest.mark.parametrize("package", ["world", "search", "physics", "graphics", "files"])
def test_unit_tests_pass_in_pyodide(package_directory, package):
    output = run(
        require_executable("node"),
        Path(__file__).with_name("run_pytest.mjs"),
        get_tool_path("TILELAB_PYODIDE"),
        package_directory,
        ROOT,
        f"tests/unit/{package}",
        *PYTEST_OPTIONS,
        *("-p", f"{__package__}.emscripten_plugin", "--capture=sys"),
        cwd=ROOT,
    )
    assert count_passed(output) > 20


def test_unit_tests_pass_on_pyodide_library_versions(tmp_path):
    pins = list_pyodide_pins()
    install_packages(tmp_path, "--compile-bytecode", *pins)
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), str(ROOT)])}
    versions = run(
        sys.executable,
        "-c",
        "import matplotlib, numpy, PIL; print(*(m.__version__ for m in (matplotlib, numpy, PIL)))",
        cwd=ROOT,
        env=environment,
    )
    assert versions.split() == [pin.partition("==")[2] for pin in pins]
    # The two lessons that plot run too, as no other test runs them on this matplotlib.
    paths = ("tests/unit", "tests/lessons/test_04.py", "tests/lessons/test_16.py")
    output = run(sys.executable, "-m", "pytest", *paths, *PYTEST_OPTIONS, cwd=ROOT, env=environment)
    assert count_passed(output) > 200
