import json
import re
from pathlib import Path

import pytest

from tilelab.workspace.editions import list_lessons

GLOSSARY_PATH = Path(__file__).parents[2] / "docs" / "glossary.md"
TERM_TABLE = GLOSSARY_PATH.read_text(encoding="utf-8").partition("## Further reading")[0]
ROWS = re.findall(r"^\| (.+?) \| .+ \| \[(\d\d)\]\((.+)\) \|$", TERM_TABLE, re.MULTILINE)


def read_prose(path):
    cells = json.loads(path.read_bytes())["cells"]
    return "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")


@pytest.mark.parametrize(("term", "number", "link"), ROWS, ids=[term for term, _, _ in ROWS])
def test_term_appears_in_its_lesson(term, number, link):
    path = GLOSSARY_PATH.parent / link
    assert path.name.startswith(number)
    assert term.lower() in read_prose(path).lower()


def test_every_row_is_parsed_and_terms_are_sorted_and_unique():
    assert len(ROWS) == TERM_TABLE.count("\n| ") - 2  # the header and its rule
    terms = [term.lower().replace("\\", "") for term, _, _ in ROWS]
    assert terms == sorted(set(terms))


def test_every_lesson_that_teaches_terms_is_linked():
    numbers = {path.name[:2] for path in list_lessons()}
    assert {number for _, number, _ in ROWS} == numbers - {"00"}
