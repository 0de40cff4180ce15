import json

import pytest

from tilelab.publish.site.front_page import create_notebook_card, format_cards
from tilelab.workspace.editions import list_lessons


def create_card(directory, name, *markdown_sources):
    cells = [{"cell_type": "markdown", "source": source} for source in markdown_sources]
    (directory / name).write_text(json.dumps({"cells": cells}), encoding="utf-8")
    return create_notebook_card(directory / name, directory, directory)


@pytest.mark.parametrize("lesson", list_lessons(), ids=lambda path: path.stem)
def test_lesson_has_a_complete_card(lesson, tmp_path):
    card = create_notebook_card(lesson, lesson.parents[1], tmp_path)
    assert card.badge == lesson.name[:2]
    assert card.duration.endswith(" min")
    assert 20 < len(card.summary) < 250
    assert (tmp_path / card.picture_url).read_bytes().startswith(b"\x89PNG")


def test_title_summary_and_file_name_stay_text(tmp_path):
    card = create_card(tmp_path, "a&b #1.ipynb", "# x < y & <b>z\n\nSee [<i>this](a.md), `now`.")
    html = format_cards([card])
    assert "x &lt; y &amp; &lt;b&gt;z" in html
    assert "See &lt;i&gt;this, now." in html
    assert 'href="lab/index.html?path=a%26b%20%231.ipynb"' in html


def test_notebook_without_markdown_is_titled_by_its_file_name(tmp_path):
    card = create_card(tmp_path, "homework.ipynb")
    assert (card.title, card.summary, card.picture_url) == ("homework", "", "")
