"""A learner's answers and verdicts, read from saved notebooks without running them."""

import html
import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from tilelab import TileLabError

from ..checking.report import DIAGNOSIS_LABEL, VERDICT_SIGNS
from ..checking.solutions import SOLUTION
from ..files.atomic_io import PathLike
from ..files.notebook_json import (
    CHECK_CALL,
    Notebook,
    NotebookCell,
    get_answer_id,
    get_grade_id,
    get_output_text,
    load_notebook,
)
from .baseline import get_baseline, hash_source
from .catalogue import load_catalogue
from .editions import OLD_COPY_LABEL, find_course_directory

type Status = Literal["untouched", "tried", "passed"]


@dataclass(frozen=True)
class Answer:
    number: str  # "07.2"
    name: str  # of the function or class
    source: str  # of the whole cell
    status: Status  # "passed" is the verdict that was saved under the check
    path: Path  # of the notebook
    cell_index: int
    code_cells: dict[int, str] = field(repr=False, compare=False)  # the notebook's, by index
    has_failed: bool = False  # the saved verdict is ✗
    mistake: str = ""  # the likely cause that the check named

    @property
    def is_superseded(self) -> bool:
        return OLD_COPY_LABEL in self.path.name

    @property
    def rank(self) -> int:
        """Order answers to one exercise. One that was never checked may still be right."""
        if self.status == "tried":
            return 1 if self.has_failed else 2
        return 3 if self.status == "passed" else 0


def read_answers(
    directory: PathLike = ".", lesson_numbers: Collection[str] | None = None
) -> dict[str, Answer]:
    """Return the best saved answer to each exercise, by number, over all copies of its lesson.

    Reads the course that `directory` is in, or else the notebooks in `directory` itself. An
    exercise whose notebook is missing or unreadable has no entry. With `lesson_numbers`, files
    that are named after other lessons are skipped, as reading a file is slow in JupyterLite.
    """
    answers: list[Answer] = []
    for path in sorted(find_notebook_directory(directory).glob("*.ipynb")):
        is_named_after_lesson = path.name[:2] in load_catalogue()
        if lesson_numbers and is_named_after_lesson and path.name[:2] not in lesson_numbers:
            continue
        with suppress(TileLabError):
            answers += extract_answers(load_notebook(path), path).values()
    return select_best_answers(answers)


def find_notebook_directory(directory: PathLike) -> Path:
    course_directory = find_course_directory(Path(directory))
    return course_directory / "notebooks" if course_directory else Path(directory)


def select_best_answers(answers: Iterable[Answer]) -> dict[str, Answer]:
    """Keep the highest rank for each number: the last attempt, or the first untouched copy.

    A lesson's version from before an update counts only if its answer ranks higher.
    """
    best: dict[str, Answer] = {}
    for answer in sorted(answers, key=lambda answer: answer.is_superseded):
        other = best.get(answer.number)
        wins_tie = answer.rank > 0 and not answer.is_superseded
        if other is None or answer.rank > other.rank or (answer.rank == other.rank and wins_tie):
            best[answer.number] = answer
    return best


def extract_answers(notebook: Notebook, path: Path) -> dict[str, Answer]:
    """Return the answers in one notebook. Exercises are found by content, not by file name."""
    cells = notebook["cells"]
    code_cells = {index: cell for index, cell in enumerate(cells) if cell["cell_type"] == "code"}
    check_indexes: dict[str, list[int]] = {}
    lesson_numbers = set()
    for cell_index, cell in code_cells.items():
        for number, _ in CHECK_CALL.findall(cell["source"]):
            check_indexes.setdefault(number, []).append(cell_index)
            lesson_numbers.add(number[:2])
        lesson_numbers.update(re.findall(r"^solution-(\d\d)-", get_grade_id(cell)))

    sources = {index: cell["source"] for index, cell in code_cells.items()}
    answers = {}
    for lesson_number in sorted(lesson_numbers & load_catalogue().keys()):
        lesson = load_catalogue()[lesson_number]
        baseline = get_baseline(notebook, lesson.file_name)
        known_hashes = lesson.source_hashes | {source_hash for _, source_hash in baseline}
        for number, name in lesson.exercises.items():
            indexes = check_indexes.get(number, [])
            last_check_index = max(indexes, default=len(cells))
            index = _find_answer_index(code_cells, number, name, last_check_index, known_hashes)
            if index is None:
                continue
            source = cells[index]["source"]
            is_stub = hash_source(source) in known_hashes and not SOLUTION.search(source)
            sign, mistake = _read_verdict([] if is_stub else [cells[i] for i in indexes])
            status: Status = "untouched" if is_stub else "tried"
            if sign == VERDICT_SIGNS["passed"]:
                status = "passed"
            has_failed = sign == VERDICT_SIGNS["wrong"]
            answers[number] = Answer(
                number, name, source, status, path, index, sources, has_failed, mistake
            )
    return answers


def _find_answer_index(
    code_cells: dict[int, NotebookCell],
    number: str,
    name: str,
    check_index: int,
    known_hashes: frozenset[str],
) -> int | None:
    """Find the answer cell, or a cell of the learner's that takes its place before the check."""
    definition = re.compile(rf"^(def|class)\s+{name}\b", re.M)
    answer_id = get_answer_id(number)
    graded = [index for index, cell in code_cells.items() if get_grade_id(cell) == answer_id]
    rewritten = [
        index
        for index, cell in code_cells.items()
        if definition.search(cell["source"]) and hash_source(cell["source"]) not in known_hashes
    ]
    before_check = [index for index in rewritten if index <= check_index]
    candidates = before_check or [i for i in graded if i in rewritten] or graded or rewritten
    return max(candidates, default=None)


def _read_verdict(check_cells: list[NotebookCell]) -> tuple[str, str]:
    """Return the sign and the likely cause that the most recently run check displayed."""
    displayed = [cell for cell in check_cells if get_output_text(cell)]
    if not displayed:
        return "", ""
    latest = max(displayed, key=lambda cell: str(cell.get("execution_count") or 0).zfill(9))
    markup = get_output_text(latest, "text/html")
    diagnosis = markup.partition(DIAGNOSIS_LABEL)[2].partition("</p>")[0]
    mistake = html.unescape(re.sub("</?code>", "`", diagnosis)).strip()
    return get_output_text(latest)[0], mistake
