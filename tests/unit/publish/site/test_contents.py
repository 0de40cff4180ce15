import json
import shutil

import pytest

from tilelab import TileLabError
from tilelab.publish.site.contents import list_imported_modules, write_contents
from tilelab.workspace.editions import list_lessons


@pytest.fixture
def add_paths(tmp_path):
    def add_paths(*paths, edition="student"):
        return write_contents(tmp_path / "course", edition, paths, tmp_path / "output")

    return add_paths


@pytest.mark.parametrize(("edition", "has_solutions"), [("student", False), ("worked", True)])
def test_added_notebook_follows_the_edition(add_paths, tmp_path, edition, has_solutions):
    source = shutil.copy(list_lessons()[1], tmp_path / "Zoë's lesson.ipynb")
    (added,) = add_paths(source, edition=edition)
    assert added == tmp_path / "course/notebooks/Zoë's lesson.ipynb"
    assert (b"BEGIN SOLUTION" in added.read_bytes()) == has_solutions


def test_student_site_refuses_hidden_tests(add_paths, tmp_path):
    cell = {"cell_type": "code", "source": "### BEGIN HIDDEN TESTS\n1\n### END HIDDEN TESTS"}
    (tmp_path / "quiz.ipynb").write_text(json.dumps({"cells": [cell]}), encoding="utf-8")
    with pytest.raises(TileLabError, match=r"quiz\.ipynb has hidden tests"):
        add_paths(tmp_path / "quiz.ipynb")


def test_added_directory_keeps_its_tree_without_hidden_files(add_paths, tmp_path):
    for name in ("lib/a.py", ".git/config", ".env", "lib/__pycache__/a.pyc"):
        (tmp_path / "extras" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "extras" / name).touch()
    add_paths(tmp_path / "extras")
    added = [path for path in (tmp_path / "course/extras").rglob("*") if path.is_file()]
    assert added == [tmp_path / "course/extras/lib/a.py"]


def test_name_of_a_course_file_is_refused(add_paths, tmp_path):
    source = shutil.copy(list_lessons()[1], tmp_path / list_lessons()[2].name)
    with pytest.raises(TileLabError, match=f"already has notebooks/{source.name}"):
        add_paths(source)


@pytest.mark.parametrize("name", ["missing.png", "broken.ipynb", ".hidden", "empty"])
def test_unusable_path_is_named(add_paths, tmp_path, name):
    (tmp_path / "broken.ipynb").write_bytes(b"{")
    (tmp_path / ".hidden").touch()
    (tmp_path / "empty").mkdir()
    with pytest.raises(TileLabError, match=name):
        add_paths(tmp_path / name)


def test_directory_that_holds_the_output_is_refused(add_paths, tmp_path):
    with pytest.raises(TileLabError, match="is inside"):
        add_paths(tmp_path)


def test_imports_are_found_in_source_that_does_not_parse(tmp_path):
    source = "%time 1\nimport scipy.ndimage as n, pandas\ndef f(:\n    from sympy.abc import x, y\n"
    (tmp_path / "a.py").write_text(source, encoding="utf-8")
    assert list_imported_modules(tmp_path) == {"matplotlib", "pandas", "scipy", "sympy"}
