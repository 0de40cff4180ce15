"""Writes my_engine.py and my_game.py. Code that the learner has edited is never replaced."""

import ast
import re
from collections.abc import Iterable
from pathlib import Path

from tilelab import TileLabError, asset

from ...files.atomic_io import compute_digest, create_file, write_if_unchanged
from ...runtime.timeout import restart_timeout
from ...workspace.answers import read_answers
from ...workspace.definitions import Definition, index_definitions, resolve_dependencies
from .engine_host import ALL_PARTS, ENGINE_PATH, decode_engine
from .engine_parts import Part, find_parts, get_worked_path, index_notebook

GAME_PATH = Path("my_game.py")
ART_DIRECTORY = Path("my_art")
ART_NAMES = ("overworld.png", "terrain.png", "trees.png", "hero.png", "slime.png")
ENGINE_DOCSTRING = (
    '"""My tile engine. It draws on anything with blit(picture, destination, source)."""\n'
)
GAME_DOCSTRING = '"""A game on my own engine. Run it with: python my_game.py"""\n'
GAME_FOOTER = '\n\nif __name__ == "__main__":\n    main()\n'


def _format_heading(number: str, is_borrowed: bool) -> str:
    return (
        f"# Exercise {number}: {'borrowed from the worked edition' if is_borrowed else 'my answer'}"
    )


def _add_import(source: str, statement: str) -> str:
    """Insert `statement` after the docstring and the imports at the top of `source`."""
    line_count, separator = 0, ""
    for index, node in enumerate(ast.parse(source).body):
        is_docstring = index == 0 and isinstance(node, ast.Expr)
        if not is_docstring and not isinstance(node, ast.Import | ast.ImportFrom):
            break
        line_count, separator = node.end_lineno or 0, "\n" * is_docstring
    lines = source.split("\n")
    lines.insert(line_count, separator + statement)
    return "\n".join(lines)


def _add_helpers(source: str, part: Part) -> tuple[str, list[Definition]]:
    """Return `source` with the imports that `part` needs, and the part's other new definitions.

    A helper whose name already means something else gets its lesson's number as a suffix.
    """
    existing = index_definitions([source])
    new_names: dict[str, str] = {}
    additions = []
    for original in part.definitions[:-1]:
        while True:
            definition = original.rename(new_names)
            other = existing.get(definition.names[0])
            is_present = other is not None and other.has_same_code(definition)
            taken_names = set(definition.names) & {*existing, *ALL_PARTS.values()}
            if is_present or not taken_names:
                break
            for name, new_name in zip(original.names, definition.names, strict=True):
                new_names[name] = f"{new_name}_{part.number[:2]}"
        if is_present:
            continue
        if definition.module:
            source = _add_import(source, definition.source)
        else:
            additions.append(original)
    return source, [
        definition.rename(new_names) for definition in [*additions, part.definitions[-1]]
    ]


def _format_part(part: Part, definitions: Iterable[Definition]) -> str:
    *helpers, answer = (definition.source for definition in definitions)
    heading = _format_heading(part.number, is_borrowed=bool(part.problem))
    return "\n\n\n".join([*helpers, f"{heading}\n{answer}"])


def _find_unedited_borrowing(source: str, part: Part) -> re.Match[str] | None:
    """Find the worked answer to `part`'s exercise in `source`, if it is exactly as written."""
    worked = index_notebook(get_worked_path(part.number))[part.name]
    text = f"{_format_heading(part.number, is_borrowed=True)}\n{worked.source}"
    return re.search(re.escape(text) + r"(?=\n+(\S|\Z))", source)


def _merge_part(source: str, part: Part) -> str:
    """Return `source` with `part` added, or substituted for an unedited borrowed answer."""
    is_present = part.name in index_definitions([source])
    if is_present and (part.problem or not _find_unedited_borrowing(source, part)):
        return source
    source, definitions = _add_helpers(source, part)
    text = _format_part(part, definitions)
    borrowing = _find_unedited_borrowing(source, part)
    if borrowing:
        return source[: borrowing.start()] + text + source[borrowing.end() :]
    return f"{source.rstrip()}\n\n\n{text}\n"


def _format_game() -> str:
    answer = read_answers(lesson_numbers={"25"}).get("25.1")
    index = index_notebook(answer.path if answer else get_worked_path("25.1"))
    try:
        definitions = resolve_dependencies(["main"], index)
    except (TileLabError, KeyError) as error:
        raise TileLabError(
            f"{GAME_PATH} was not written from `main` in lesson 25: {error}. The notebook must "
            "define `main` and the game without tilelab, and be saved."
        ) from error
    imports = sorted(definition.source for definition in definitions if definition.module)
    code = [definition.source for definition in definitions if not definition.module]
    header = "\n".join([GAME_DOCSTRING, *imports])
    return "\n\n\n".join([header, *code]) + "\n" + GAME_FOOTER


def _write_game() -> None:
    ART_DIRECTORY.mkdir(exist_ok=True)
    for name in ART_NAMES:
        if not (ART_DIRECTORY / name).exists():
            create_file(ART_DIRECTORY / name, asset(name).read_bytes())
    if not GAME_PATH.exists():
        create_file(GAME_PATH, _format_game().encode())


def gather_engine(borrow_worked_answers: bool = False) -> str:
    """Add the saved answers that my_engine.py lacks, in the working directory. Return a report.

    An unsolved part is left out, or with `borrow_worked_answers` taken from the worked edition.
    my_game.py and its art are written too, if they do not exist.
    """
    old_data = ENGINE_PATH.read_bytes() if ENGINE_PATH.exists() else None
    source = ENGINE_DOCSTRING if old_data is None else decode_engine(old_data)
    added: list[str] = []
    borrowed: list[str] = []
    missing = []
    for part in find_parts(ALL_PARTS):
        restart_timeout()
        if part.problem and not borrow_worked_answers:
            if part.name not in index_definitions([source]):
                missing.append(f"  {part.name} (exercise {part.number}) {part.problem}.")
            continue
        old_source, source = source, _merge_part(source, part)
        if source != old_source:
            (borrowed if part.problem else added).append(part.name)
    if added or borrowed:
        old_digest = None if old_data is None else compute_digest(old_data)
        write_if_unchanged(ENGINE_PATH, source.encode(), old_digest)
        report = [f"Wrote {ENGINE_PATH}: {len(source.splitlines())} lines."]
    else:
        report = [f"There is nothing new for {ENGINE_PATH}."]
    if ENGINE_PATH.exists():
        _write_game()
    if added:
        report.append(f"Added {len(added)} of yours: {', '.join(added)}.")
    if borrowed:
        report.append(f"Borrowed {len(borrowed)}: {', '.join(borrowed)}.")
    if missing:
        advice = "Solve those, or tick the box to borrow them. Then gather again."
        report += ["Still missing:", *missing, advice]
    return "\n".join(report)
