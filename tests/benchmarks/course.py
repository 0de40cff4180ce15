"""The teacher's commands, on hand-ins that hold the whole worked course with its pictures."""

import tempfile
from pathlib import Path

from tests.support.learners import create_released_course
from tilelab.classroom import class_report
from tilelab.classroom.hand_ins import find_hand_ins
from tilelab.workspace.archive import create_archive
from tilelab.workspace.editions import copy_course
from tilelab.workspace.progress import show_progress
from tilelab.workspace.update import update_course

from .report import create_measurement_row, measure_cpu_ms


def write_class_report(directory):
    rows = class_report.read_class(find_hand_ins([directory]))
    return class_report.format_csv(rows), class_report.format_html(rows)


def run():
    with tempfile.TemporaryDirectory() as name:
        course = Path(name, "course")
        copy_course(course, "worked")
        archive_path = Path(name, "work.zip")
        archive_path.write_bytes(create_archive(course))
        actions = {
            "`show_progress`, with its map": lambda: show_progress(course)._repr_mimebundle_(),
            "a backup of the whole course": lambda: create_archive(course),
            "copying 0.1.0's lessons, and `tilelab update`": lambda: update_course(
                create_released_course(Path(tempfile.mkdtemp(dir=name)))
            ),
        }
        for learner_count in (30, 300):
            directory = Path(name, str(learner_count))
            directory.mkdir()
            for index in range(learner_count):
                (directory / f"learner{index}.zip").hardlink_to(archive_path)
            work = f"`tilelab progress`, {learner_count} finished hand-ins"
            actions[work] = lambda directory=directory: write_class_report(directory)
        for work, action in actions.items():
            yield create_measurement_row(work, "CPU ms", measure_cpu_ms(action, rounds=1)[0])
