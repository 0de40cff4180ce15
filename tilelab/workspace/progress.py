"""One learner's progress, read from their saved notebooks. No other record is kept."""

import html
from base64 import b64encode
from contextlib import suppress
from dataclasses import dataclass, replace
from os.path import relpath
from pathlib import Path
from typing import Any
from urllib.parse import quote

from tilelab import TileLabError

from ..checking.check import passed_exercises
from ..files.atomic_io import PathLike
from ..files.notebook_json import load_notebook
from ..files.pictures import to_png
from .answers import Answer, Status, find_notebook_directory, read_answers
from .catalogue import LessonInfo, list_exercise_numbers, load_catalogue
from .progress_map import draw_progress_map

STATUS_SIGNS = {"passed": "✓", "tried": "✗", "untouched": "○"}
MAP_ZOOM = 2
MAP_LEGEND = "Each exercise is a stone. It becomes a mushroom when tried, and a tree when passed."


@dataclass(repr=False)
class Progress:
    """Displays as a tile map in a notebook, and prints as a table."""

    answers: dict[str, Answer]
    notebook_directory: Path
    current_lesson: str = ""  # its number. The default is the last lesson with an attempt

    def get_status(self, number: str) -> Status:
        return self.answers[number].status if number in self.answers else "untouched"

    def count_status(self, status: Status) -> int:
        return sum(self.get_status(number) == status for number in list_exercise_numbers())

    def find_next_exercise(self) -> str | None:
        """Return an exercise tried in the current lesson, or else the next open one."""
        attempted = [number[:2] for number in self.answers if self.answers[number].rank]
        current_lesson = self.current_lesson or max(attempted, default="")
        remaining = [n for n in list_exercise_numbers() if self.get_status(n) != "passed"]
        later = [number for number in remaining if number[:2] >= current_lesson]
        tried = [n for n in later if n[:2] == current_lesson and self.get_status(n) == "tried"]
        return next(iter(tried or later or remaining), None)

    def get_notebook_path(self, number: str) -> Path:
        """Return the copy of an exercise's lesson that holds the best answer to it."""
        if number in self.answers:
            return self.answers[number].path
        return self.notebook_directory / load_catalogue()[number[:2]].file_name

    def __repr__(self) -> str:
        lessons = load_catalogue().values()
        width = max(len(lesson.title) for lesson in lessons)
        lines = [f"{lesson.title:{width}}  {self._format_signs(lesson)}" for lesson in lessons]
        lines += ["", f"{self._summarize()} ✓ passed, ✗ tried, ○ untouched."]
        if number := self.find_next_exercise():
            lines.append(f"Next: {_describe_exercise(number)}, in {self._get_link(number)}")
        return "\n".join(lines)

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, Any]]:
        next_number = self.find_next_exercise()
        pixels = draw_progress_map(self.get_status, next_number)
        png = b64encode(to_png(pixels, MAP_ZOOM)).decode()
        alt = f"The course as a chain of islands. {self._summarize()}"
        next_step = "You have finished the course."
        if next_number:
            next_step = f"Next: {self._format_link(next_number, _describe_exercise(next_number))}"
        rows = "".join(
            f"<tr><td style='text-align:left'>{self._format_link(first, lesson.title)}</td>"
            f"<td style='text-align:left'>{self._format_signs(lesson)}</td></tr>"
            for lesson in load_catalogue().values()
            for first in list(lesson.exercises)[:1]
        )
        markup = (
            f"<p><b>{self._summarize()}</b> {next_step}</p>"
            f'<img alt="{alt}" style="max-width:100%" src="data:image/png;base64,{png}">'
            f"<p>{MAP_LEGEND}</p><details><summary style='cursor:pointer'>As a table: "
            f"✓ passed, ✗ tried, ○ untouched</summary><table>{rows}</table></details>"
        )
        return {"text/plain": repr(self), "text/html": markup}, {}

    def _summarize(self) -> str:
        return f"{self.count_status('passed')} of {len(list_exercise_numbers())} exercises passed."

    def _format_signs(self, lesson: LessonInfo) -> str:
        return " ".join(STATUS_SIGNS[self.get_status(number)] for number in lesson.exercises)

    def _get_link(self, number: str) -> str:
        return Path(relpath(self.get_notebook_path(number), self.notebook_directory)).as_posix()

    def _format_link(self, number: str, text: str) -> str:
        target = Path(relpath(self.get_notebook_path(number))).as_posix()
        return f'<a href="{quote(target)}">{html.escape(text)}</a>'


def show_progress(directory: PathLike = ".") -> Progress:
    """Return the progress in the course that `directory` is in, for a cell to display.

    It reads the saved notebooks, and for the current course adds the checks that passed in this
    kernel. Outside a course, the notebooks in `directory` are read.
    """
    if not Path(directory).is_dir():
        raise TileLabError(f"directory must be a course's directory, got {str(directory)!r}.")
    notebook_directory = find_notebook_directory(directory)
    answers = read_answers(notebook_directory)
    if notebook_directory.resolve() == find_notebook_directory(".").resolve():
        for number in passed_exercises & answers.keys():
            answers[number] = replace(
                answers[number], status="passed", has_failed=False, mistake=""
            )
    return Progress(answers, notebook_directory, _find_current_lesson(notebook_directory, answers))


def _find_current_lesson(notebook_directory: Path, answers: dict[str, Answer]) -> str:
    """Return the number of the lesson with work in it that was saved last, or ""."""
    attempted_paths = {answer.path for answer in answers.values() if answer.rank}
    # Lesson 00 is saved whenever the learner looks at their progress.
    paths = [path for path in notebook_directory.glob("[0-9][0-9]_*.ipynb") if path.is_file()]
    paths = [path for path in paths if path.name[:2] in load_catalogue().keys() - {"00"}]
    for path in sorted(paths, key=lambda path: (path.stat().st_mtime, path), reverse=True):
        with suppress(TileLabError):
            cells = load_notebook(path)["cells"]
            if path in attempted_paths or any(cell.get("execution_count") for cell in cells):
                return path.name[:2]
    return ""


def _describe_exercise(number: str) -> str:
    lesson = load_catalogue()[number[:2]]
    return f"{lesson.title}, exercise {number} ({lesson.exercises[number]})"
