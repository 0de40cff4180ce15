"""The progress of a class: as text, as CSV, and as an HTML heat map."""

import csv
import io
from collections import Counter
from dataclasses import dataclass
from html import escape
from pathlib import Path
from string import Template

from tilelab import TileLabError

from ..checking.report import format_prose
from ..files.atomic_io import compute_digest, read_bytes, write_if_unchanged
from ..workspace.catalogue import list_exercise_numbers, load_catalogue
from ..workspace.progress import Progress
from .hand_ins import read_hand_in

MARKS_NOTICE = (
    "These are the verdicts saved in the notebooks, and no code was run. Marks come from nbgrader."
)
SUMMARY_COLUMNS = ["learner", "passed", "tried", "untouched", "next step", "problem"]
MAX_MISTAKE_COUNT, MAX_MISTAKE_LENGTH = 12, 300
SIGNATURE_BYTES = 48  # the start of a file, by which an earlier report is recognized


@dataclass
class LearnerRow:
    name: str
    progress: Progress
    errors: list[str]

    @property
    def is_unreadable(self) -> bool:
        return bool(self.errors) and not self.progress.answers

    def describe_next_step(self) -> str:
        number = self.progress.find_next_exercise()
        return _label_exercise(number) if number else "finished"

    def list_summary_values(self) -> list[str]:
        """Return the values of SUMMARY_COLUMNS. An unreadable hand-in has no counts, not zeros."""
        if self.is_unreadable:
            return [self.name, "", "", "", "", " ".join(self.errors)]
        counts = [str(self.progress.count_status(s)) for s in ("passed", "tried", "untouched")]
        return [self.name, *counts, self.describe_next_step(), " ".join(self.errors)]


def read_class(hand_in_paths: dict[str, Path]) -> list[LearnerRow]:
    rows = []
    for name in sorted(hand_in_paths, key=str.casefold):
        hand_in = read_hand_in(hand_in_paths[name])
        progress = Progress(hand_in.get_best_answers(), hand_in_paths[name])
        rows.append(LearnerRow(name, progress, hand_in.errors))
    return rows


def format_text(rows: list[LearnerRow]) -> str:
    table = [SUMMARY_COLUMNS[:-1]]
    for row in rows:
        name, *values, _ = row.list_summary_values()
        printable_name = "".join(letter if letter.isprintable() else "?" for letter in name)
        table.append([printable_name, *values[:-1], values[-1] or "unreadable"])
    width = max(len(values[0]) for values in table)
    lines = [
        f"{name:{width}}  {passed:>6}  {tried:>5}  {untouched:>9}  {next_step}"
        for name, passed, tried, untouched, next_step in table
    ]
    return "\n".join(lines)


def format_csv(rows: list[LearnerRow]) -> str:
    """Start with a byte order mark, without which Excel misreads accents."""
    numbers = list_exercise_numbers()
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow([*SUMMARY_COLUMNS, *map(_label_exercise, numbers)])
    for row in rows:
        name, *values, problem = row.list_summary_values()
        statuses = ["" if row.is_unreadable else row.progress.get_status(n) for n in numbers]
        writer.writerow([_force_text(name), *values, _force_text(problem), *statuses])
    return f"\ufeff{output.getvalue()}"


def format_html(rows: list[LearnerRow]) -> str:
    lessons = [lesson for lesson in load_catalogue().values() if lesson.exercises]
    headings = (
        f'<th class="first" colspan="{len(lesson.exercises)}" title="{escape(lesson.title)}">'
        f"{lesson.file_name[:2]}</th>"
        for lesson in lessons
    )
    problems = [f"<li><b>{escape(r.name)}</b>: {escape(e)}</li>" for r in rows for e in r.errors]
    template = Path(__file__).with_name("class_report.html").read_text(encoding="utf-8")
    return Template(template).substitute(
        learner_count=len(rows),
        notice=MARKS_NOTICE,
        lesson_headings="".join(headings),
        learner_rows="\n".join(map(_format_learner_row, rows)),
        mistakes=_format_mistakes(rows),
        problems=f"<h2>Could not be read</h2><ul>{''.join(problems)}</ul>" if problems else "",
    )


def count_mistakes(rows: list[LearnerRow]) -> list[tuple[str, str, list[str]]]:
    """Return (exercise number, likely cause, learners) for failed checks, the commonest first."""
    learners: dict[tuple[str, str], list[str]] = {}
    for row in rows:
        for answer in row.progress.answers.values():
            if answer.has_failed:
                key = (answer.number, answer.mistake[:MAX_MISTAKE_LENGTH])
                learners.setdefault(key, []).append(row.name)
    counts = Counter({key: len(learners[key]) for key in sorted(learners)})
    return [(*key, learners[key]) for key, _ in counts.most_common(MAX_MISTAKE_COUNT)]


def write_report(path: Path, text: str) -> None:
    """Write a report. Of existing files, only an earlier report is replaced."""
    data = text.encode(errors="replace")
    existing = read_bytes(path) if path.exists() else b""
    if existing and existing[:SIGNATURE_BYTES] != data[:SIGNATURE_BYTES]:
        raise TileLabError(f"{path} exists, and is not a progress report. Choose another name.")
    write_if_unchanged(path, data, compute_digest(existing))


def _format_learner_row(row: LearnerRow) -> str:
    name = f'<th scope="row" title="{escape(row.name)}">{escape(row.name)}</th>'
    if row.is_unreadable:
        column_count = len(list_exercise_numbers()) + 2
        return f'<tr>{name}<td class="text" colspan="{column_count}">could not be read</td></tr>'
    cells = []
    for lesson in load_catalogue().values():
        for index, number in enumerate(lesson.exercises):
            status = row.progress.get_status(number)
            classes = status if index else f"{status} first"
            cells.append(f'<td class="{classes}" title="{_label_exercise(number)}: {status}"></td>')
    passed = f'<td class="text">{row.progress.count_status("passed")}</td>'
    next_step = f'<td class="text">{row.progress.find_next_exercise() or "done"}</td>'
    return f"<tr>{name}{passed}{next_step}{''.join(cells)}</tr>"


def _format_mistakes(rows: list[LearnerRow]) -> str:
    table_rows = [
        f"<tr><td>{len(names)}</td><td>{_label_exercise(number)}</td>"
        f"<td>{format_prose(mistake) or 'The check named no cause.'}</td>"
        f"<td>{escape(', '.join(names))}</td></tr>"
        for number, mistake, names in count_mistakes(rows)
    ]
    if not table_rows:
        return "<p>No saved check has failed.</p>"
    heading = "<tr><th>Count</th><th>Exercise</th><th>Likely cause</th><th>Learners</th></tr>"
    return f'<table class="mistakes">{heading}{"".join(table_rows)}</table>'


def _label_exercise(number: str) -> str:
    """With its name, so that a spreadsheet does not read "07.2" as a number."""
    return f"{number} {load_catalogue()[number[:2]].exercises[number]}"


def _force_text(value: str) -> str:
    """A spreadsheet reads a value that starts with a digit or a sign as a number or a formula."""
    return f"'{value}" if value and not value[0].isalpha() else value
