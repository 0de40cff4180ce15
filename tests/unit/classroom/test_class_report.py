"""Many learners: hand_ins.py and class_report.py."""

import csv
import io
from pathlib import Path

import pytest

import tilelab as tl
from tests.support.learners import ONE_TILE, RIGHT_ANSWERS, WRONG_ANSWER, save_answers
from tilelab.classroom import class_report
from tilelab.classroom.hand_ins import find_hand_ins
from tilelab.workspace.archive import create_archive
from tilelab.workspace.editions import add_file, build_edition, list_lessons


def create_learner(directory, answers):
    add_file(directory / ONE_TILE, build_edition(list_lessons()[1], "student"))
    save_answers(directory / ONE_TILE, answers)
    return directory


def read_rows(*paths):
    return class_report.read_class(find_hand_ins(paths))


def parse_csv(rows):
    return list(csv.DictReader(io.StringIO(class_report.format_csv(rows).removeprefix("\ufeff"))))


def test_directories_archives_and_notebooks_give_one_row_each(tmp_path):
    create_learner(tmp_path / "class/Ada", RIGHT_ANSWERS)
    wrong = create_learner(tmp_path / "wrong", WRONG_ANSWER)
    (tmp_path / "class/Bo.zip").write_bytes(create_archive(wrong))
    (tmp_path / "class/broken.zip").write_bytes(b"PK")
    (tmp_path / "class/Zoë.ipynb").write_bytes((wrong / ONE_TILE).read_bytes())
    rows = read_rows(tmp_path / "class")
    table = parse_csv(rows)
    assert [(row["learner"], row["passed"], row["01.1 source_of"]) for row in table] == [
        ("Ada", "4", "passed"),
        ("Bo", "0", "tried"),
        ("broken", "", ""),
        ("Zoë", "0", "tried"),
    ]
    assert "broken.zip is damaged" in table[2]["problem"]
    assert parse_csv(read_rows(tmp_path / "class/*")) == table
    ((number, mistake, learners),) = class_report.count_mistakes(rows)
    assert (number, learners) == ("01.1", ["Bo", "Zoë"]) and mistake
    page = class_report.format_html(rows)
    assert (page.count('<td class="passed'), page.count('<td class="tried')) == (4, 2)
    assert "Marks come from nbgrader" in page and "broken.zip is damaged" in page


def test_hand_ins_with_one_name_are_named_after_what_differs(tmp_path):
    paths = [create_learner(tmp_path / name / "tilelab-course", {}) for name in ("ada", "bo")]
    assert [row.name for row in read_rows(*paths, paths[0])] == ["ada", "bo"]


@pytest.mark.parametrize("layout", ["{}.ipynb", "{}/01_one_tile.ipynb", "{}/week1/a.ipynb"])
def test_learners_in_one_directory_are_not_merged(tmp_path, layout):
    for name, answers in [("Ada", RIGHT_ANSWERS), ("Bo", {})]:
        data = (create_learner(tmp_path / name, answers) / ONE_TILE).read_bytes()
        add_file(tmp_path / "class" / layout.format(name), data)
    for path in ("class", "class/*"):
        table = parse_csv(read_rows(tmp_path / path))
        assert [(row["learner"], row["passed"]) for row in table] == [("Ada", "4"), ("Bo", "0")]


def test_no_code_of_a_hand_in_runs(tmp_path):
    create_learner(tmp_path, {})
    answer = f"pass\nopen({str(tmp_path / 'ran')!r}, 'w')"
    save_answers(tmp_path / ONE_TILE, {"01.1": answer}, run_checks=False)
    assert parse_csv(read_rows(tmp_path))[0]["tried"] == "1"
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("name", ["=1+1", "-2", "@a", "007", '<b a="$x">'])
def test_names_stay_text(tmp_path, name):
    rows = read_rows(create_learner(tmp_path / name, WRONG_ANSWER))
    assert parse_csv(rows)[0]["learner"] == f"'{name}"
    assert "<b a=" not in class_report.format_html(rows)


@pytest.mark.parametrize("format_report", [class_report.format_csv, class_report.format_html])
def test_report_replaces_only_an_earlier_report(tmp_path, format_report):
    path = Path(tmp_path, "report")
    rows = read_rows(create_learner(tmp_path / "Ada", {}))
    class_report.write_report(path, format_report([]))
    class_report.write_report(path, format_report(rows))
    assert b"Ada" in path.read_bytes()
    path.write_bytes(b"assignment,student_id,score")
    with pytest.raises(tl.TileLabError, match="not a progress report"):
        class_report.write_report(path, format_report(rows))
