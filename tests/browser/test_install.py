"""From a wheel and from a git URL to a running lesson, as docs/install.md says."""

import tarfile
import zipfile
from urllib.parse import urlsplit

import pytest

from tests.support.environments import (
    NON_ASCII_DIRECTORY_NAME,
    UNTRACKED_FILES,
    build_distribution,
    create_source_repository,
    install,
    require_executable,
    run,
)

from .lab import Notebook, chromium, server


def list_lesson_names(factory):
    tracked = run(
        require_executable("git"), "ls-files", "notebooks", cwd=create_source_repository(factory)
    )
    return [name.removeprefix("notebooks/") for name in tracked.split()]


def test_wheel_holds_exactly_the_package_lessons_art_and_examples(tmp_path_factory):
    paths = ["tilelab", "notebooks", "examples", ":(glob)assets/*", ":!assets/*.py"]
    tracked = run(
        require_executable("git"),
        "ls-files",
        *paths,
        cwd=create_source_repository(tmp_path_factory),
    ).split()
    with zipfile.ZipFile(build_distribution(tmp_path_factory, "wheel")) as wheel:
        names = {name for name in wheel.namelist() if ".dist-info/" not in name}
    extension = {name for name in names if "/share/jupyter/labextensions/tilelab/" in name}
    assert {name.partition("/labextensions/tilelab/")[2] for name in extension} == {
        name.partition("/labextension/")[2] for name in tracked if "/labextension/" in name
    }
    assert names - extension == {f"tilelab/{name.removeprefix('tilelab/')}" for name in tracked}


def test_the_sdist_has_no_untracked_files_and_builds_the_same_wheel(tmp_path_factory, tmp_path):
    sdist = build_distribution(tmp_path_factory, "sdist")
    with tarfile.open(sdist) as archive:
        assert not {name.partition("/")[2] for name in archive.getnames()} & set(UNTRACKED_FILES)
    run(require_executable("uv"), "build", "--wheel", "--out-dir", tmp_path, sdist, cwd=tmp_path)
    wheel = build_distribution(tmp_path_factory, "wheel")
    assert (tmp_path / wheel.name).read_bytes() == wheel.read_bytes()


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_start_serves_the_course_without_external_requests(
    source, tmp_path_factory, tmp_path, monkeypatch
):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    url = f"git+{create_source_repository(tmp_path_factory).as_uri()}"
    environment = install(
        tmp_path_factory, url if source == "git" else build_distribution(tmp_path_factory, source)
    )
    (home := tmp_path / NON_ASCII_DIRECTORY_NAME).mkdir()
    names, external_urls = list_lesson_names(tmp_path_factory), []

    def block_request(route):
        external_urls.append(route.request.url)
        route.abort()

    with chromium() as browser, server(home, [environment["tilelab"], "start"]) as (url, token):
        window = browser.new_context(viewport={"width": 1400, "height": 1000})
        window.route(lambda address: urlsplit(address).hostname != "127.0.0.1", block_request)
        assert token
        assert window.request.get(f"{url}api/contents").status == 403

        notebook = Notebook(window.new_page(), home / "tilelab-course" / "notebooks")
        notebook.page.goto(f"{url}?token={token}")
        notebook.wait_until_open()
        assert notebook.page.url.partition("?")[0].endswith(names[0])
        assert sorted(path.name for path in notebook.directory.glob("*.ipynb")) == names
        assert (home / "tilelab-course" / "assets" / "tiles.png").is_file()
        notebook.run_all()
        assert notebook.assert_pixels_match() > 0
        sheet = notebook.evaluate_python("str(__import__('tilelab').asset('tiles.png'))")
        assert sheet.startswith(str(environment.directory))
        assert notebook.errors == external_urls == []


def test_default_dependencies_exclude_the_classroom_group(tmp_path_factory):
    installed = run(
        require_executable("uv"),
        "export",
        "--no-hashes",
        cwd=create_source_repository(tmp_path_factory),
    )
    names = {line.partition("==")[0] for line in installed.splitlines()}
    assert "jupyterlab" in names
    assert not names & {"nbgrader", "jupyterhub", "notebook"}
