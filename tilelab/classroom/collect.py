"""Puts hand-ins where nbgrader looks for submissions."""

from pathlib import Path

from tilelab import TileLabError

from ..files.atomic_io import compute_digest, read_digest, write_bytes
from ..files.notebook_json import (
    Notebook,
    get_defined_names,
    get_grade_id,
    get_words,
    load_notebook,
    serialize_notebook,
)
from ..workspace.answers import extract_answers
from ..workspace.baseline import list_own_cells
from ..workspace.editions import add_file
from .hand_ins import HandIn


def load_assignment(assignment: str) -> dict[Path, Notebook]:
    """Return the notebooks in nbgrader's source/ASSIGNMENT, below the working directory."""
    source_directory = Path("source", assignment)
    paths = sorted(source_directory.glob("[!.]*.ipynb"))
    if not paths or Path(assignment).name != assignment:
        raise TileLabError(
            f"{source_directory} holds no notebook. Run this in nbgrader's course directory, "
            "and give the assignment's name first: tilelab collect week1 hand-ins"
        )
    return {path: load_notebook(path) for path in paths}


def write_submission(
    source_path: Path, source: Notebook, learner: str, hand_in: HandIn, replace: bool
) -> Path:
    """Write a learner's version of one source notebook under submitted/, and return its path."""
    notebook = _select_notebook(source_path, source, hand_in)
    if notebook is None:
        raise TileLabError(f"{learner} has no copy of {source_path.name}.")
    path = Path("submitted", learner, source_path.parent.name, source_path.name)
    data = serialize_notebook(notebook)
    existing_digest = read_digest(path)
    if existing_digest is None:
        add_file(path, data)
    elif existing_digest != compute_digest(data):
        if not replace:
            raise TileLabError(f"{path} holds another submission. Add --replace to replace it.")
        write_bytes(path, data)
    return path


def _select_notebook(source_path: Path, source: Notebook, hand_in: HandIn) -> Notebook | None:
    """Return the best copy of the notebook, with any better answers from its other copies."""
    numbers = extract_answers(source, source_path).keys()
    grade_ids = {get_grade_id(cell) for cell in source["cells"]} - {""}
    answers = [answer for answer in hand_in.answers if answer.number in numbers]
    scores = {}
    for path, notebook in hand_in.notebooks.items():
        ranks = [answer.rank for answer in answers if answer.path == path]
        has_grade_ids = bool(grade_ids) and grade_ids <= set(map(get_grade_id, notebook["cells"]))
        if ranks or has_grade_ids or path.name == source_path.name:
            has_same_name = path.name == source_path.name
            scores[path] = (sum(ranks), has_same_name, len(list_own_cells(notebook, path.name)))
    if not scores:
        return None
    best_path = max(scores, key=scores.__getitem__)
    cells = list(hand_in.notebooks[best_path]["cells"])
    best_answers = hand_in.get_best_answers()
    for answer in answers:
        best = best_answers[answer.number]
        if answer.path == best_path and best.rank > answer.rank:
            helpers = _list_added_code(hand_in.notebooks[best.path], best.path, best.cell_index)
            source_text = "\n\n\n".join([*helpers, best.source])
            cells[answer.cell_index] = cells[answer.cell_index] | {"source": source_text}
    return hand_in.notebooks[best_path] | {"cells": cells}


def _list_added_code(notebook: Notebook, path: Path, answer_index: int) -> list[str]:
    """Return the learner's own definitions above an answer, which it may depend on."""
    earlier = notebook | {"cells": notebook["cells"][:answer_index]}
    return [
        cell["source"]
        for cell in list_own_cells(earlier, path.name)
        if cell["cell_type"] == "code"
        and not get_grade_id(cell)
        and get_defined_names(cell["source"]) & get_words(notebook["cells"][answer_index]["source"])
    ]
