"""Writes a small working lesson, for a teacher to build on."""

import os
import re
from pathlib import Path
from typing import Any

from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from ..files.atomic_io import FileConflictError, create_directory
from ..workspace.editions import add_file, serialize_notebook_node
from .refresh import refresh_outputs

INTRODUCTION = """
Build a fence out of tiles, as long as you like.

![A row of stone blocks on a strip of grass](attachment:cover.png)

Run the cell below. It loads the tileset and defines the exercise."""

SETUP = """import tilelab as tl

tiles = tl.Tileset(tl.load_picture(tl.asset("tiles.png")), 16)

# Expected results in place of a formula, so that this cell does not give the answer away.
EXPECTED = {1: [0], 3: [0, 16, 32], 0: [], 6: [0, 16, 32, 48, 64, 80]}
FENCE = tl.Exercise(
    solution=lambda length: EXPECTED[length],
    cases=[(length,) for length in EXPECTED],
    hints=["Loop over `range(length)`.", "Each block starts 16 pixels after the one before."],
    mistakes={"The last block is missing.": lambda length: EXPECTED[length][:-1]},
)"""

PROMPT = """## Exercise: a fence

A block is 16 pixels wide, and the first starts at x = 0. Where does each block of a fence start?"""

ANSWER = '''def get_block_positions(length):
    """Return a list of the x coordinates of `length` blocks in a row."""
    ### BEGIN SOLUTION
    return [index * 16 for index in range(length)]
    ### END SOLUTION'''

PICTURE = """def draw_fence(screen, length):
    for x in range(0, screen.width, 16):
        screen.tile(tiles, 0, (x, 0))
    for x in get_block_positions(length):
        screen.tile(tiles, 3, (x, 0))


tl.Live(draw_fence, tl.Screen(128, 16, zoom=5, label="Your fence"), length=tl.slider(0, 8, 5))"""


def create_lesson(path: Path) -> Path:
    """Write a notebook with one graded exercise and stored outputs, and return its path."""
    if path.suffix != ".ipynb":
        path = Path(f"{path}.ipynb")
    if os.path.lexists(path):
        raise FileConflictError(f"{path} already exists. Choose another name.")
    title = re.sub(r"[\W_]+", " ", path.stem).strip().capitalize()
    check = "tl.check(FENCE, get_block_positions)"
    cells = [
        new_markdown_cell(f"# {title}\n{INTRODUCTION}", id="title"),
        _create_graded_cell(SETUP, "setup", locked=True),
        new_markdown_cell(PROMPT, id="prompt"),
        _create_graded_cell(ANSWER, "solution-fence", solution=True),
        _create_graded_cell(check, "check-fence", grade=True, locked=True, points=1),
        new_markdown_cell("This picture runs your function. Move the slider.", id="caption"),
        new_code_cell(PICTURE, id="picture", metadata={"tags": ["cover"]}),
    ]
    notebook = new_notebook(cells=cells)
    create_directory(path.parent)
    refresh_outputs(notebook, path)
    add_file(path, serialize_notebook_node(notebook))
    return path


def _create_graded_cell(source: str, grade_id: str, **fields: object) -> Any:
    defaults = {"grade": False, "locked": False, "solution": False, "task": False}
    grading = {"schema_version": 3, "grade_id": grade_id, **defaults, **fields}
    return new_code_cell(source, id=grade_id, metadata={"nbgrader": grading})
