"""Supplies the baseline that a copy from version 0.1.0 lacks. See baseline.py.

migration.json maps each lesson's number to the `metadata.tilelab.cells` that its copy would have.
"""

import json
from functools import cache
from pathlib import Path, PurePath


def load_released_entries(file_name: str) -> str:
    """Return the "id:hash" entries of the 0.1.0 lesson that `file_name` is named after, or ""."""
    lesson_number = PurePath(file_name).name[:2]
    return _load_data_file().get(lesson_number, "")


@cache
def _load_data_file() -> dict[str, str]:
    return dict(json.loads(Path(__file__).with_suffix(".json").read_bytes()))
