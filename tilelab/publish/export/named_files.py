"""Finds the files that the strings in a program name, since it may open them only later."""

import ast
import glob
import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from ...hosts.web.program import AUTHOR_FUNCTIONS, CodeCell
from ...resources import ASSETS
from ...world.errors import TileLabError
from .source import parse_cell

MAX_NAME_LENGTH = 255
CODE_SUFFIXES = (".py", ".ipynb")  # code is packed only if it is imported, needed or added
OUTPUT_FUNCTIONS = {*AUTHOR_FUNCTIONS, "record_gif"}  # their arguments name nothing that is read
LISTING_FUNCTIONS = ("listdir", "scandir", "iterdir", "walk")
# A replacement field of `str.format` or of the % operator.
FIELD_PATTERN = re.compile(r"\{[^{}]*\}|%\d*[ds]")
EXTENSION_PATTERN = re.compile(r"\.\w+$")


def find_named_files(cells: list[CodeCell], directory: Path) -> set[Path]:
    """Return the files that the strings name, in `directory` or in a directory that one names."""
    for string in _list_strings(cells, _is_output_call):
        _refuse_absolute_path(string, directory)
    strings = _list_strings(cells, _reads_no_own_file)
    strings = {string for string in strings if not os.path.isabs(string)}
    # "*.txt" does not say where it is searched, and the game's directory holds private files too.
    anchored_strings = {
        string for string in strings if not FIELD_PATTERN.sub("", string).startswith("*")
    }
    listed_strings = {string for cell in cells for string in _iter_listed_directories(cell)}
    paths = _match_strings(anchored_strings, directory)
    for string in strings:
        named_directory = Path(os.path.abspath(directory / string))
        if os.path.isdir(named_directory) and not directory.is_relative_to(named_directory):
            paths |= _match_strings(strings, named_directory)
            if string in listed_strings:  # the trial would not fail if it had some of the files
                paths |= list_files(named_directory)
    return paths


def find_named_assets(cells: list[CodeCell]) -> set[Path]:
    """Return the bundled pictures and maps that the strings name."""
    strings = _list_strings(cells, _is_output_call)
    names = {string for string in strings if "*" not in string and Path(string).name == string}
    return _match_strings(names, ASSETS)


def list_files(path: Path) -> set[Path]:
    """Return the files under a directory that are not hidden, or else `path` itself."""
    names = glob.glob("**", root_dir=path, recursive=True)
    paths = {path / name for name in names if "__pycache__" not in name}
    return set(filter(Path.is_file, paths)) or {path}


def _list_strings(cells: list[CodeCell], is_ignored: Callable[[ast.AST], bool]) -> set[str]:
    strings = {text for cell in cells for text in _iter_strings(parse_cell(cell), is_ignored)}
    return set(filter(_is_possible_name, strings))


def _iter_listed_directories(cell: CodeCell) -> Iterator[str]:
    """Yield the strings in calls such as `os.listdir("levels")` and `Path("levels").iterdir()`."""
    for node in ast.walk(parse_cell(cell)):
        match node:
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
                if name in LISTING_FUNCTIONS:
                    yield from _iter_strings(node, _is_output_call)


def _is_possible_name(text: str) -> bool:
    """A wildcard needs an extension, since "A*" and a legend's "*" are not patterns."""
    if "*" in text and not EXTENSION_PATTERN.search(text):
        return False
    return len(text) <= MAX_NAME_LENGTH and text.isprintable()


def _is_output_call(node: ast.AST) -> bool:
    match node:
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            return name in OUTPUT_FUNCTIONS
    return False


def _reads_no_own_file(node: ast.AST) -> bool:
    """Return True for a call that only writes, and for `asset`, which names a bundled file."""
    match node:
        case ast.Call(func=ast.Name(id="asset") | ast.Attribute(attr="asset")):
            return True
        case ast.Call(func=ast.Attribute(attr="write_text" | "write_bytes")):
            return True
        case ast.Call(func=ast.Name(id="open"), args=[_, ast.Constant("w" | "wb" | "a" | "ab")]):
            return True
    return _is_output_call(node)


def _iter_strings(node: ast.AST, is_ignored: Callable[[ast.AST], bool]) -> Iterator[str]:
    if is_ignored(node):
        return
    string = _get_format_string(node)
    if string:
        yield string
    for child in ast.iter_child_nodes(node):
        yield from _iter_strings(child, is_ignored)


def _get_format_string(node: ast.AST) -> str | None:
    """Return "level{}.tmx" for `f"level{n}.tmx"` and for `"level" + str(n) + ".tmx"`."""
    match node:
        case ast.Constant(value=str(text)):
            return text
        case ast.JoinedStr(values=parts):
            return "".join(_get_format_string(part) or "{}" for part in parts)
        case ast.BinOp(left=left, op=ast.Add(), right=right):
            start, end = _get_format_string(left), _get_format_string(right)
            return (start or "{}") + (end or "{}") if start or end else None
        case ast.Call(func=ast.Attribute(attr="rglob"), args=[pattern]):
            return f"**/{_get_format_string(pattern) or '{}'}"
    return None


def _match_strings(strings: set[str], directory: Path) -> set[Path]:
    """A field stands for an integer or for another of `strings`, and * and ** are as in `glob`."""
    field_pattern = "|".join([r"\d+", *map(re.escape, strings)])
    paths = set()
    for string in strings:
        parts = FIELD_PATTERN.split(string)
        if not any(character.isalnum() for character in "".join(parts)):
            continue  # such as f"{score}"
        glob_pattern = "*".join(map(glob.escape, parts)).replace("[*]", "*")
        names: list[str] = []
        with suppress(OSError):  # most strings are not valid file names
            names = glob.glob(glob_pattern, root_dir=directory, recursive="**" in string)
        part_patterns = [
            re.escape(part).replace(r"\*\*/", ".*").replace(r"\*", ".*") for part in parts
        ]
        name_pattern = f"(?:{field_pattern})".join(part_patterns)
        for name in names:
            if re.fullmatch(name_pattern, name.replace(os.sep, "/")):
                paths.add(Path(os.path.abspath(directory / name)))
    return {path for path in paths if path.is_file() and path.suffix not in CODE_SUFFIXES}


def _refuse_absolute_path(string: str, directory: Path) -> None:
    """The page would lack the file, and the trial could change the original."""
    path = Path(os.path.expanduser(string))
    if path.is_absolute() and (path.is_relative_to(directory) or os.path.isfile(path)):
        raise TileLabError(
            f"The path {string!r} exists only on this computer. "
            "Put the file beside the game, and give its relative path."
        )
