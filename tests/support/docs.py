"""Reads the code in the docs, so that tests run what a reader copies."""

import re
from pathlib import Path

DOCS_DIRECTORY = Path(__file__).parents[2] / "docs"


def list_code_blocks(page, language):
    text = (DOCS_DIRECTORY / f"{page}.md").read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)\n```$", text, re.M | re.S)
