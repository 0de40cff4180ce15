"""The rules of an update, on small notebooks: merge.py, matching.py and missing_definitions.py."""

import copy
import random
import time

import pytest

from tests.support.learners import change_cell_type, create_cell, list_sources
from tilelab.files.notebook_json import get_grade_id
from tilelab.resources import NOTEBOOKS
from tilelab.workspace.baseline import create_stamp, get_baseline
from tilelab.workspace.editions import load_edition
from tilelab.workspace.merge import merge_notebook
from tilelab.workspace.missing_definitions import DEFINITIONS_COMMENT


def create_version(**sources):
    """Return a stamped lesson. Each keyword is a cell's id; `answer` and `check` are graded."""
    cells = {cell_id: create_cell(source, cell_id) for cell_id, source in sources.items()}
    if "answer" in cells:
        cells["answer"]["metadata"]["nbgrader"] = {"grade_id": "solution-a", "solution": True}
        cells["check"]["metadata"]["nbgrader"] = {"grade_id": "check-a"}
    notebook = {"cells": list(cells.values()), "metadata": {}}
    return notebook | {"metadata": {"tilelab": create_stamp(notebook)}}


def merge(old, new):
    return merge_notebook(old, new, "lesson.ipynb", "copy.ipynb").notebook


def test_changes_survive_two_later_versions():
    mine = create_version(a="speed = 1", b="print(speed, 'slow')", c="old = 0")
    mine["cells"][0]["source"] = "speed = 9"
    mine["cells"][1]["source"] = "print(speed, 'mine')"
    mine["cells"].insert(1, create_cell("note = 1", "d"))
    second = merge(mine, create_version(d="new = 0", a="speed = 1", b="print(speed, 'fast')"))
    *code, quoted = list_sources(second)
    assert code == ["new = 0", "speed = 9", "note = 1", "print(speed, 'fast')"]
    assert "```python\nprint(speed, 'mine')\n```" in quoted
    assert len({cell["id"] for cell in second["cells"]}) == 5
    third = merge(second, create_version(a="speed = 1", b="print(speed, 'faster')"))
    assert list_sources(third) == ["speed = 9", "note = 1", "print(speed, 'faster')", quoted]


def test_added_cell_follows_its_cell_or_else_the_one_above():
    old = create_version(a="'a'", b="'b'", c="'c'")
    for index in (3, 2, 1, 0):
        old["cells"].insert(index, create_cell(str(index), f"own-{index}"))
    merged = merge(old, create_version(c="'rewritten'", x="'x'", a="'a'"))
    assert list_sources(merged) == ["0", "'rewritten'", "3", "'x'", "'a'", "1", "2"]


@pytest.mark.parametrize(
    ("source", "is_kept"),
    [
        ("print(SIZE, move(1), math.pi)", True),
        ("[GEMS for GEMS in range(3)]", True),
        ("for GEMS in range(3):\n    print(GEMS)", True),
        ("print('GEMS', math.GEMS)  # GEMS", True),
        ("def read_later_name():\n    return LATE", True),
        ("%time print(SIZE)", True),
        ("def broken(:", True),
        ("'\ud800'", True),
        ("print(GEMS)", False),
        ("def count_gems():\n    return GEMS", False),
        ("print(MOVED)", False),
        ("print(row)", False),
    ],
    ids=range(12),
)
def test_added_code_is_quoted_only_if_a_name_above_it_is_gone(source, is_kept):
    old = create_version(
        a="import math\nSIZE = GEMS = MOVED = 1\ndef move(x): return x\nfor row in []: pass",
        b="LATE = 1",
    )
    new = create_version(
        a="import math, os\nSIZE = 2\ndef move(x): return +x\n[row for row in []]",
        b="LATE = MOVED = 1",
    )
    old["cells"].insert(1, create_cell(source))
    result = merge_notebook(old, new, "lesson.ipynb", "copy.ipynb")
    cell = result.notebook["cells"][1]
    assert source in cell["source"]
    assert (cell["cell_type"] == "code", result.needs_copy) == (is_kept, not is_kept)


def test_code_that_needs_quoted_code_is_quoted():
    old = create_version(a="gems = 1", b="speed = 1")
    old["cells"][1]["source"] = "speed = total"
    old["cells"].insert(1, create_cell("total = gems"))
    first, added, restored, changed = list_sources(
        merge(old, create_version(a="gem_count = 1", b="speed = 1"))
    )
    assert (first, restored) == ("gem_count = 1", "speed = 1")
    assert "```python\ntotal = gems\n```" in added
    assert "```python\nspeed = total\n```" in changed


@pytest.mark.parametrize("helper_index", [1, 2])
def test_answer_gets_a_removed_definition_but_no_copy_of_its_helper(helper_index):
    exercise = {"answer": "def f(): ...", "check": "f()"}
    old = create_version(a="SIDE = 4\nAREA = SIDE**2\nUNUSED = 0", **exercise)
    old["cells"][1]["source"] = "def f(): return AREA + get_margin()"
    old["cells"].insert(helper_index, create_cell("def get_margin(): return 1"))
    sources = list_sources(merge(old, create_version(a="pass", **exercise)))
    answer_index = sources.index("def f(): return AREA + get_margin()")
    assert sources[answer_index - 1] == f"{DEFINITIONS_COMMENT}\nSIDE = 4\nAREA = SIDE**2"


def test_answer_gets_a_removed_import_of_tilelab():
    exercise = {"answer": "def f(): ...", "check": "f()"}
    old = create_version(a="from tilelab import EMPTY\nWALL = 3", **exercise)
    old["cells"][1]["source"] = "def f(): return EMPTY, WALL"
    sources = list_sources(merge(old, create_version(a="pass", **exercise)))
    assert sources[1] == f"{DEFINITIONS_COMMENT}\nfrom tilelab import EMPTY\nWALL = 3"


def test_quoted_text_is_not_locked_or_graded():
    old = create_version(a="Old text")
    change_cell_type(old["cells"][0], "markdown")
    metadata = {"editable": False, "deletable": False, "nbgrader": {}, "tags": ["mine"]}
    old["cells"][0].update(source="My text", metadata=metadata)
    _, quoted = merge(old, create_version(a="New text"))["cells"]
    assert quoted["source"].endswith("\n\nMy text")
    assert quoted["metadata"] == {"tags": ["mine"]}


def edit_randomly(cells, rng):
    """Apply one of a learner's edits. Each text that the learner writes has a unique marker."""
    index = rng.randrange(len(cells))
    cell = cells[index]
    marker = f"mine_{rng.getrandbits(64)}"
    match rng.choice(["change", "add", "duplicate", "move", "retype", "delete", "rename"]):
        case "change":
            cell["source"] += f"\n{marker} = 1"
        case "add":
            cells.insert(index, create_cell(f"{marker} = 1", rng.choice([marker, "new", ""])))
        case "duplicate":
            cells.insert(index, copy.deepcopy(cell) | {"source": f"{cell['source']}\n{marker}"})
        case "move":
            cells.insert(rng.randrange(len(cells)), cells.pop(index))
        case "retype":
            change_cell_type(cell, rng.choice(["code", "markdown", "raw"]))
        case "delete":
            del cells[index]
        case "rename":
            cell["id"] = marker


@pytest.mark.parametrize("seed", range(20))
def test_random_edits_lose_no_text_and_only_lesson_cells_have_stamped_ids(seed):
    rng = random.Random(seed)
    name = "01_one_tile.ipynb"
    old = load_edition(NOTEBOOKS / name, "student")
    new = copy.deepcopy(old)
    for cell in rng.sample([cell for cell in new["cells"] if not get_grade_id(cell)], 8):
        if rng.random() < 0.5:
            new["cells"].remove(cell)
        else:
            cell["source"] += "\n# revised"
    new["cells"].insert(3, create_cell("added_by_update = 1", "new"))
    new["metadata"]["tilelab"] = create_stamp(new)
    for _ in range(40):
        edit_randomly(old["cells"], rng)

    merged = merge_notebook(old, new, name, "copy.ipynb").notebook
    markers = {word for word in " ".join(list_sources(old)).split() if word.startswith("mine_")}
    assert markers and markers <= set(" ".join(list_sources(merged)).split())
    stamped_ids = {cell_id for cell_id, _ in get_baseline(merged, name)}
    lesson_cells = [cell for cell in merged["cells"] if cell["id"] in stamped_ids]
    assert [(cell["id"], cell["cell_type"]) for cell in lesson_cells] == [
        (cell["id"], cell["cell_type"]) for cell in new["cells"]
    ]
    assert not any(cell["source"].startswith("**Your") for cell in lesson_cells)
    assert new["cells"][3] in lesson_cells
    assert len({cell["id"] for cell in merged["cells"]}) == len(merged["cells"])


def test_hundreds_of_added_cells_merge_quickly():
    name = "20_your_own_game.ipynb"
    old = load_edition(NOTEBOOKS / name, "student")
    sources = [f"value_{index} = tl.asset('tiles.png')" for index in range(1000)]
    old["cells"] += [create_cell(source, f"own-{index}") for index, source in enumerate(sources)]
    start_seconds = time.process_time()
    merged = merge_notebook(old, load_edition(NOTEBOOKS / name, "student"), name, "").notebook
    assert time.process_time() - start_seconds < 2
    assert list_sources(merged)[-1000:] == sources
