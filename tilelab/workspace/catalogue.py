"""The installed lessons, with their titles and exercises."""

from dataclasses import dataclass
from functools import cache

from ..files.notebook_json import CHECK_CALL, collect_cell_types, load_notebook
from .baseline import create_stamp, parse_baseline
from .editions import list_lessons


@dataclass(frozen=True)
class LessonInfo:
    file_name: str  # "07_character.ipynb"
    title: str  # "07 A character"
    exercises: dict[str, str]  # number to function or class name, in the notebook's order
    revision: str
    source_hashes: frozenset[str]
    cell_types: frozenset[tuple[str, str]]  # (cell id, cell type)


@cache
def load_catalogue() -> dict[str, LessonInfo]:
    """Map each lesson's number, such as "07", to its description."""
    catalogue = {}
    for path in list_lessons():
        notebook = load_notebook(path)
        heading = notebook["cells"][0]["source"].partition("\n")[0]
        sources = [cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "code"]
        stamp = create_stamp(notebook)
        catalogue[path.name[:2]] = LessonInfo(
            file_name=path.name,
            title=heading.removeprefix("# ").replace(" · ", " "),
            exercises=dict(CHECK_CALL.findall("\n".join(sources))),
            revision=stamp["revision"],
            source_hashes=frozenset(entry[1] for entry in parse_baseline(stamp["cells"])),
            cell_types=collect_cell_types(notebook),
        )
    return catalogue


def list_exercise_numbers() -> list[str]:
    return [number for lesson in load_catalogue().values() for number in lesson.exercises]
