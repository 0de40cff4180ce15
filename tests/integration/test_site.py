"""`tilelab site` as a teacher runs it, and the Pyodide that the site's visitors get."""

import json
import re
import zipfile

import pytest
from packaging.version import Version

from tests.browser.site.harness import require_site_extra
from tests.integration.pyodide.test_unit_tests import list_pyodide_pins
from tests.support.environments import (
    NON_ASCII_DIRECTORY_NAME,
    build_distribution,
    install,
    require_executable,
    run,
)
from tilelab.publish.pyodide import CDN_URL, PYODIDE_VERSION, resolve_dependencies
from tilelab.publish.site.wheels import KERNEL_PACKAGES, write_wheels
from tilelab.workspace.editions import list_lessons

pytestmark = pytest.mark.slow


def test_installed_wheel_builds_a_student_site(tmp_path_factory, tmp_path):
    wheel_path = build_distribution(tmp_path_factory, "wheel")
    environment = install(tmp_path_factory, f"tilelab[site] @ {wheel_path.as_uri()}")
    (tmp_path / "rules & notes.txt").write_text("Be kind.", encoding="utf-8")
    arguments = ("site", NON_ASCII_DIRECTORY_NAME, "--add", "rules & notes.txt")
    environment.run("tilelab", *arguments, cwd=tmp_path)
    site = tmp_path / NON_ASCII_DIRECTORY_NAME
    assert (site / "files/notebooks/rules & notes.txt").is_file()
    for lesson in list_lessons():
        assert b"BEGIN SOLUTION" not in (site / "files/notebooks" / lesson.name).read_bytes()
    front_page = (site / "index.html").read_text(encoding="utf-8")
    for url in re.findall(r'(?:href|src)="([^"?]+)', front_page):
        assert (site / url).is_file(), url
    assert not list(site.rglob("*.map"))
    assert [path.parent.name for path in site.glob("build/*/bundle.js")] == ["lab"]
    assert (site / "extensions/tilelab/package.json").is_file()
    assert json.loads((site / "lab/site.json").read_bytes())["pyodideUrl"] == CDN_URL
    with zipfile.ZipFile(next(site.glob("wheels/tilelab-*.whl"))) as wheel:
        assert {"tilelab/assets/tiles.png", "tilelab/hosts/input.js"} <= set(wheel.namelist())


def test_released_pyodide_has_every_package_that_the_site_needs(tmp_path):
    """The lock file in Pyodide's npm package lists its whole distribution, unlike the test one."""
    require_site_extra()
    from jupyterlite_pyodide_kernel import constants

    assert f"{constants.PYODIDE_CDN_URL}/" == CDN_URL
    run(
        require_executable("npm"),
        "install",
        "--prefix",
        ".",
        f"pyodide@{PYODIDE_VERSION}",
        cwd=tmp_path,
    )
    lock_path = tmp_path / "node_modules/pyodide/pyodide-lock.json"
    packages = json.loads(lock_path.read_bytes())["packages"] | write_wheels(tmp_path / "wheels")
    required = resolve_dependencies({"packages": packages}, [*KERNEL_PACKAGES, "matplotlib"])
    assert required <= packages.keys()
    assert "matplotlib" in packages["matplotlib"]["imports"]
    for name, _, version in (pin.partition("==") for pin in list_pyodide_pins()):
        assert Version(packages[name]["version"]) == Version(version)
