"""The site's front page, with a card for each lesson and each example game."""

import ast
import base64
import json
import re
from dataclasses import dataclass
from html import escape
from pathlib import Path
from string import Template
from urllib.parse import quote

from ... import asset, load, load_picture, render
from ...files.pictures import to_png
from ...workspace.editions import list_course_files
from ..export import build_game_page

# The number of each part's first lesson, and the part's title.
PARTS = {
    0: "Drawing and data",
    7: "Characters and cameras",
    12: "Hexagons, isometry and depth",
    17: "Real maps and games",
    21: "Beyond the classics",
}
_MARKDOWN_LINK_PATTERN = re.compile(r"\[([^\]]*)\]\([^)]*\)")


@dataclass(frozen=True)
class Card:
    url: str
    title: str
    summary: str
    picture_url: str = ""
    badge: str = ""
    duration: str = ""


def write_front_page(
    site_directory: Path, course_directory: Path, added_notebooks: list[Path], pyodide_url: str
) -> None:
    """Write index.html, its pictures, and a page for each game that loads `pyodide_url`."""
    for name in ("pictures", "games"):
        (site_directory / name).mkdir()
    header_pixels = render(load(asset("harbour.tmx")))
    hero_pixels = load_picture(asset("hero.png")).pixels[:16, :16]
    icon_pixels = hero_pixels.repeat(2, axis=0).repeat(2, axis=1)
    (site_directory / "pictures/header.png").write_bytes(to_png(header_pixels))
    (site_directory / "pictures/icon.png").write_bytes(to_png(icon_pixels))
    lessons = sorted(set(course_directory.glob("notebooks/*.ipynb")) - set(added_notebooks))
    sections: dict[str, list[Card]] = {}
    for path in lessons:
        part_start = max(start for start in PARTS if start <= int(path.name[:2]))
        card = create_notebook_card(path, course_directory, site_directory)
        sections.setdefault(PARTS[part_start], []).append(card)
    for path in added_notebooks:
        card = create_notebook_card(path, course_directory, site_directory)
        sections.setdefault("From your teacher", []).append(card)
    game_paths = [path for path in list_course_files().values() if path.suffix == ".py"]
    game_cards = [create_game_card(path, site_directory, pyodide_url) for path in game_paths]
    template = Template(Path(__file__).with_name("front_page.html").read_text(encoding="utf-8"))
    page = template.substitute(
        start_url=escape(get_notebook_url(lessons[0], course_directory)),
        lesson_count=len(lessons),
        games=format_cards(game_cards),
        lessons="\n".join(
            f"<h3>{escape(title)}</h3>\n{format_cards(cards)}" for title, cards in sections.items()
        ),
    )
    (site_directory / "index.html").write_text(page, encoding="utf-8")


def get_notebook_url(path: Path, course_directory: Path) -> str:
    return f"lab/index.html?path={quote(path.relative_to(course_directory).as_posix())}"


def create_notebook_card(path: Path, course_directory: Path, site_directory: Path) -> Card:
    """Read a card from the first Markdown cell: its heading, first paragraph and cover.png."""
    cells = json.loads(path.read_bytes())["cells"]
    markdown_cells = [cell for cell in cells if cell["cell_type"] == "markdown"]
    cell = markdown_cells[0] if markdown_cells else {}
    source = "".join(cell.get("source", ""))
    heading = re.search(r"^# (?:(\d+) · )?(.+)", source, re.MULTILINE)
    blocks = re.split(r"\n\s*\n", re.sub(r"^[#!].*", "", source, flags=re.MULTILINE).strip())
    summary = re.sub(r"^In this (?:lesson|course),? ", "", remove_markup(blocks[0]))
    minutes = re.search(r"\b(\d+) minutes", source.replace("an hour", "60 minutes"))
    cover = cell.get("attachments", {}).get("cover.png", {}).get("image/png")
    picture_url = ""
    if cover:
        picture_path = "pictures" / path.relative_to(course_directory).with_suffix(".png")
        (site_directory / picture_path).parent.mkdir(parents=True, exist_ok=True)
        (site_directory / picture_path).write_bytes(base64.b64decode("".join(cover)))
        picture_url = quote(picture_path.as_posix())
    return Card(
        url=get_notebook_url(path, course_directory),
        title=remove_markup(heading[2]) if heading else path.stem,
        summary=summary,
        picture_url=picture_url,
        badge=(heading[1] or "") if heading else "",
        duration=f"{minutes[1]} min" if minutes else "",
    )


def create_game_card(source_path: Path, site_directory: Path, pyodide_url: str) -> Card:
    """Export a game whose docstring starts with "Title: summary", and return its card."""
    page_url, picture_url = f"games/{source_path.stem}.html", f"pictures/{source_path.stem}.png"
    page = build_game_page(source_path, pyodide_url=pyodide_url)
    (site_directory / page_url).write_text(page.html, encoding="utf-8")
    (site_directory / picture_url).write_bytes(to_png(page.first_frame))
    docstring = ast.get_docstring(ast.parse(source_path.read_bytes())) or ""
    title, _, summary = docstring.partition("\n")[0].partition(": ")
    return Card(page_url, title, summary, picture_url, duration="Play")


def remove_markup(markdown: str) -> str:
    """Return `markdown` without its link targets, emphasis marks and code marks."""
    return re.sub(r"[*`]", "", _MARKDOWN_LINK_PATTERN.sub(r"\1", markdown)).strip()


def format_cards(cards: list[Card]) -> str:
    items = []
    for card in cards:
        # The title and summary beside it describe the picture, so its alt text is empty.
        picture = f'<img src="{escape(card.picture_url)}" alt="">'
        summary = card.summary[:1].upper() + card.summary[1:]
        items.append(
            f'<li><a class="card" href="{escape(card.url)}">{picture if card.picture_url else ""}'
            f'<span class="title"><b>{escape(card.badge)}</b> {escape(card.title)}</span>'
            f'<span class="summary">{escape(summary)}</span>'
            f'<span class="duration">{escape(card.duration)}</span></a></li>'
        )
    return '<ul class="cards">\n' + "\n".join(items) + "\n</ul>"
