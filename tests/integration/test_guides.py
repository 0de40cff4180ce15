"""The teacher's guides, followed to the letter with the real tools and the built wheel."""

import csv
import html
import re
import shlex
import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

import tilelab as tl
from tests.support.docs import list_code_blocks
from tests.support.environments import NON_ASCII_DIRECTORY_NAME, ROOT, install_classroom_environment
from tests.support.learners import (
    ONE_TILE,
    RIGHT_ANSWERS,
    create_released_course,
    edit_cells,
    find_cell,
    save_answers,
)
from tests.support.lesson_runner import execute_source
from tilelab.classroom.refresh import METADATA
from tilelab.workspace.archive import create_archive
from tilelab.workspace.editions import copy_course, list_lessons, load_edition, read_notebook

LESSON_NAME = Path(ONE_TILE).name


def find_commands(page, fragment):
    blocks = [block for block in list_code_blocks(page, "sh") if fragment in block]
    assert blocks
    return "\n".join(blocks)


@pytest.fixture
def shell(tmp_path, tmp_path_factory, monkeypatch):
    """Runs lines as a teacher types them, in a directory that holds only nbgrader's settings."""
    environment = install_classroom_environment(tmp_path_factory)
    directory = tmp_path / NON_ASCII_DIRECTORY_NAME
    directory.mkdir()
    monkeypatch.chdir(directory)
    for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"):
        monkeypatch.setenv(name, str(tmp_path / name))
    Path("nbgrader_config.py").write_text(list_code_blocks("grading", "python")[0], "utf-8")

    def run_lines(lines):
        output = ""
        for line in lines.splitlines():
            match shlex.split(line):
                case ["mkdir", "-p", name]:
                    Path(name).mkdir(parents=True)
                case ["cp", name, target]:
                    shutil.copy(name, target)
                case arguments:
                    output += environment.run(*arguments, cwd=directory, include_stderr=True)
        return output

    return run_lines


def read_scores():
    with open("grades.csv", newline="", encoding="utf-8") as file:
        rows = csv.DictReader(file)
        return {row["student_id"]: (float(row["score"]), float(row["max_score"])) for row in rows}


def list_pictures(notebook):
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", ()))
    return [o.data["image/png"].strip() for o in outputs if "image/png" in o.get("data", {})]


@pytest.mark.slow
def test_nbgrader_releases_the_student_edition_of_every_lesson(shell):
    shell("tilelab copy answers --edition worked")
    shutil.copytree("answers/notebooks", "source/all")
    assert "Success!" in shell(f"nbgrader validate source/all/{list_lessons()[0].name}")
    shell("nbgrader generate_assignment all --no-db")
    for lesson in list_lessons():
        released = read_notebook(Path("release/all", lesson.name))
        expected = [cell["source"] for cell in load_edition(lesson, "student")["cells"]]
        assert [cell.source for cell in released.cells] == expected


@pytest.mark.slow
def test_three_hand_ins_get_their_progress_and_scores(shell, tmp_path):
    """An archive, a directory of the first release with a fresh copy, and a partial answer."""
    course = tmp_path / "course"
    copy_course(course)
    save_answers(course / ONE_TILE, RIGHT_ANSWERS)
    Path("hand-ins").mkdir()
    Path("hand-ins/Zoë Martin.zip").write_bytes(create_archive(course))
    notebooks = create_released_course(Path("hand-ins/fresh")) / "notebooks"
    fresh = shutil.copy(notebooks / LESSON_NAME, notebooks / "01_one_tile_fresh1.ipynb")
    save_answers(fresh, RIGHT_ANSWERS)
    with edit_cells(fresh) as cells:  # the fixture has no pictures
        cells[0]["attachments"] = read_notebook(course / ONE_TILE).cells[0].attachments
    partial = shutil.copy(tl.fresh_lesson("01", course), "hand-ins/partial.ipynb")
    answers = {"01.3": "screen.blit(sheet, (x, y), (96, 0, 16, 16))"}
    save_answers(Path(partial), {n: RIGHT_ANSWERS[n] for n in ("01.1", "01.2")} | answers)

    output = shell(find_commands("teaching", "tilelab progress"))
    rows = re.findall(r"^(.+?) +(\d) +(\d) +\d+ ", output, re.M)
    assert rows == [("fresh", "4", "0"), ("partial", "2", "1"), ("Zoë Martin", "4", "0")]
    output = shell(find_commands("grading", "week1"))
    assert "future releases" not in output
    assert read_scores() == {"Zoë Martin": (4, 4), "fresh": (4, 4), "partial": (2, 4)}
    feedback = Path("feedback/partial/week1/01_one_tile.html").read_text(encoding="utf-8")
    assert "Not yet: draw_bridge goes wrong" in feedback and "source_of is right" in feedback
    pictures = list_pictures(read_notebook(Path("autograded/partial/week1", LESSON_NAME)))
    assert pictures and all(picture in feedback for picture in pictures)


@pytest.mark.slow
def test_private_exercise_is_released_without_its_hidden_tests_and_graded_with_them(shell):
    _, answer, tests = list_code_blocks("grading", "python")
    grading = {"schema_version": 3, "solution": False, "grade": False, "locked": False}
    answer_grading = grading | {"grade_id": "answer", "solution": True}
    test_grading = grading | {"grade_id": "tests", "grade": True, "locked": True, "points": 3}
    cells = [
        new_code_cell(answer, metadata={"nbgrader": answer_grading}),
        new_code_cell(tests, metadata={"nbgrader": test_grading}),
    ]
    Path("source/quiz").mkdir(parents=True)
    nbformat.write(new_notebook(cells=cells, metadata=METADATA), "source/quiz/quiz.ipynb")
    shell(find_commands("grading", "quiz"))
    released = Path("release/quiz/quiz.ipynb").read_text(encoding="utf-8")
    assert "assert mirror_cell" in released and not re.search("width - 1|Exercise", released)
    answers = {
        "right": "return range(width)[::-1][x], y",
        "fitted": "return cell",
        "endless": "while width != 5: pass\n    return cell",
    }
    for learner, line in answers.items():
        path = Path(shutil.copy("release/quiz/quiz.ipynb", f"{learner}.ipynb"))
        with edit_cells(path) as cells:
            cell = find_cell(cells, "answer")
            cell["source"] = cell["source"].replace("raise NotImplementedError()", line)
    shell("tilelab collect quiz *.ipynb\nnbgrader autograde quiz\nnbgrader export")
    assert read_scores() == {"right": (3, 3), "fitted": (0, 3), "endless": (0, 3)}


@pytest.mark.slow
def test_new_lesson_passes_nbval_and_is_released_without_its_solution(shell):
    commands = find_commands("writing-lessons", "new-lesson")
    assert "4 passed" in shell(commands)
    lesson = Path("source/fences/fences.ipynb")
    notebook = read_notebook(lesson)
    assert [notebook.cells[0].attachments["cover.png"]["image/png"]] == list_pictures(notebook)
    assert "is right on all 4 cases" in notebook.cells[4].outputs[0].data["text/plain"]
    assert "index * 16" not in Path("release/fences/fences.ipynb").read_text(encoding="utf-8")

    lesson.write_bytes(lesson.read_bytes().replace(b"3, (x, 0)", b"3, (x, 1)"))
    with pytest.raises(AssertionError, match="Cell 3: Cell outputs differ"):
        shell(commands.splitlines()[1])


def test_documented_exercise_recognizes_its_mistake():
    variables = {}
    execute_source(*list_code_blocks("writing-lessons", "python"), variables)
    assert tl.check(variables["FENCE"], variables["draw_fence"])
    assert "last block" in tl.check(variables["FENCE"], variables["draw_one_short"]).diagnosis


@pytest.mark.slow
def test_handouts_carry_every_picture_and_worksheets_no_solution(shell):
    shell(find_commands("teaching", "--edition worked"))
    shell(find_commands("teaching", "nbconvert"))
    lesson = read_notebook(Path("answers/notebooks", LESSON_NAME))
    for directory, has_solutions in [("handouts", True), ("worksheets", False)]:
        page = Path(directory, "01_one_tile.html").read_text(encoding="utf-8")
        assert page.count('src="data:image/png') == len(list_pictures(lesson)) + 1  # and the cover
        assert all(picture in page for picture in list_pictures(lesson))
        assert 'alt="Your source_of"' in page
        text = html.unescape(re.sub("<.*?>", "", page))
        assert "def centred(point, size)" in text
        assert ("x - width // 2" in text) == ("centred is right" in text) == has_solutions


def test_lesson_table_has_each_title_and_duration():
    guide = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
    expected = []
    for lesson in list_lessons():
        opening = read_notebook(lesson).cells[0].source.replace("an hour", "60 minutes")
        title = opening.splitlines()[0].removeprefix("# ").replace(" · ", " ")
        expected.append((title, re.search(r"About (\d+) minutes", opening)[1]))
    assert re.findall(r"^\| (\d\d [^|]+) \| [^|]+ \| (\d+) \|", guide, re.M) == expected
