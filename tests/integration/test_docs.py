import doctest
import re
from pathlib import Path

import pytest

import tilelab
from tests.support.docs import DOCS_DIRECTORY, list_code_blocks
from tests.support.game_sources import load_script
from tilelab.cli import main
from tilelab.workspace.editions import list_lessons

README = DOCS_DIRECTORY.parent / "README.md"
REFERENCE = DOCS_DIRECTORY / "reference.md"
PAGES = sorted(DOCS_DIRECTORY.glob("*.md"))


def list_anchors(page):
    """Return the anchor that GitHub gives each heading."""
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return [re.sub(r"[^\w -]", "", heading).replace(" ", "-").lower() for heading in headings]


def test_reference_doctests_pass():
    result = doctest.testfile(str(REFERENCE), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


def test_reference_lists_every_public_name():
    assert set(tilelab.__all__) <= set(re.findall(r"`(\w+)", REFERENCE.read_text(encoding="utf-8")))


def test_install_page_lists_every_subcommand(capsys):
    main([])
    subcommands = re.findall(r"^    ([a-z-]+)", capsys.readouterr().out, re.M)
    page = (DOCS_DIRECTORY / "install.md").read_text(encoding="utf-8")
    assert sorted(re.findall(r"^\| `tilelab ([a-z-]+)", page, re.M)) == sorted(subcommands)


@pytest.mark.parametrize("page", ["../README", "games"])
def test_documented_hero_walks(page, tmp_path):
    script_path = tmp_path / "game.py"
    script_path.write_text(list_code_blocks(page, "python")[0], encoding="utf-8")
    script = load_script(script_path)
    x, y = script.hero.cell
    script.game.tick(12, keys="right")
    assert script.hero.cell == (x + 1, y)


@pytest.mark.parametrize("page", ["tiled", "map-files"])
def test_first_example_runs_in_an_empty_directory(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(list_code_blocks(page, "python")[0], {})
    assert list(Path().iterdir())  # each saves a map


@pytest.mark.parametrize("page", [README, *PAGES], ids=lambda path: path.name)
def test_link_targets_exist(page):
    text = page.read_text(encoding="utf-8")
    for name, anchor in re.findall(r"\]\((?!https?:|attachment:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in list_anchors(target)


def test_readme_lists_every_lesson_and_page():
    readme = README.read_text(encoding="utf-8")
    assert [path.name for path in list_lessons() + PAGES if path.name not in readme] == []
