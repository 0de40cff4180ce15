"""Finds the answers that make up the learner's engine, and tests each without its notebook."""

import html
import linecache
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from tilelab import TileLabError, check

from ...checking.exercise import Function
from ...files.notebook_json import load_notebook
from ...hosts.web.program import is_program_running
from ...resources import NOTEBOOKS
from ...runtime.timeout import ExecutionTimeout, enforce_timeout, restart_timeout
from ...workspace.answers import Answer, find_notebook_directory, read_answers
from ...workspace.catalogue import load_catalogue
from ...workspace.definitions import Definition, index_definitions, resolve_dependencies
from .engine_host import ALL_PARTS, EARLIER_PARTS, load_engine


@dataclass(frozen=True)
class Part:
    """The learner's answer to one exercise, or the worked answer if there is a `problem`."""

    number: str
    name: str
    definitions: list[Definition]  # its helpers, and last the answer itself
    function: Function
    problem: str = ""

    @property
    def lesson_file_name(self) -> str:
        return load_catalogue()[self.number[:2]].file_name


class Parts:
    """The parts by name. A notebook displays them as a table."""

    def __init__(self, parts: list[Part], notebook_directory: Path) -> None:
        self._parts = {part.name: part for part in parts}
        self._link_prefix = notebook_directory.resolve().relative_to(Path.cwd(), walk_up=True)

    def __iter__(self) -> Iterator[Part]:
        return iter(self._parts.values())

    def __repr__(self) -> str:
        return f"Parts: {', '.join(self._parts)}"

    def _repr_html_(self) -> str:
        rows = ["<tr><th>Exercise</th><th>Function</th><th>Whose</th></tr>"]
        for part in self:
            path = (self._link_prefix / part.lesson_file_name).as_posix()
            link = f'<a href="{html.escape(path)}">{part.number}</a>'
            status = f"Borrowed: yours {part.problem}" if part.problem else "✓ Yours"
            cells = (link, f"<code>{part.name}</code>", html.escape(status))
            rows.append("<tr>" + "".join(f"<td>{cell}</td>" for cell in cells) + "</tr>")
        return f"<table>{''.join(rows)}</table>"

    def get_functions(self, *names: str) -> list[Function]:
        for name in names:
            if name not in self._parts:
                raise TileLabError(f"There is no part {name!r}. Choose from {list(self._parts)}.")
        return [self._parts[name].function for name in names]

    def create_engine(self, *additions: Function) -> SimpleNamespace:
        """Return an object with each part, and each of `additions`, as an attribute."""
        functions = {part.name: part.function for part in self}
        return SimpleNamespace(functions | {function.__name__: function for function in additions})


def index_notebook(path: Path) -> dict[str, Definition]:
    """Return a notebook's definitions, by name."""
    cells = load_notebook(path)["cells"]
    return index_definitions(cell["source"] for cell in cells if cell["cell_type"] == "code")


def _index_answer_notebook(answer: Answer) -> dict[str, Definition]:
    """Return the definitions around an answer. Those up to its own cell take precedence."""
    later = [source for index, source in answer.code_cells.items() if index > answer.cell_index]
    earlier = [source for index, source in answer.code_cells.items() if index <= answer.cell_index]
    return index_definitions(later + earlier)


def get_worked_path(number: str) -> Path:
    return NOTEBOOKS / load_catalogue()[number[:2]].file_name


def _load_part(
    number: str, index: dict[str, Definition], earlier_parts: list[Part], problem: str = ""
) -> Part:
    """Run an answer in a namespace of its own, with the earlier parts that its lesson has."""
    name = ALL_PARTS[number]
    namespace: dict[str, Any] = {
        part.name: part.function for part in earlier_parts if number[:2] in ("25", part.number[:2])
    }
    definitions = resolve_dependencies([name], index, provided=namespace.keys())
    source = "\n".join(definition.source for definition in definitions) + "\n"
    file_name = f"<exercise {number}>"
    linecache.cache[file_name] = (len(source), None, source.splitlines(True), file_name)
    namespace["__name__"] = "my_engine"
    with enforce_timeout():
        exec(compile(source, file_name, "exec"), namespace)
    return Part(number, name, definitions, namespace[name], problem)


def _load_own_part(answer: Answer | None, earlier_parts: list[Part]) -> Part | str:
    """Return the part, or what is wrong with it. The saved verdict may be older than the code."""
    if answer is None or answer.status == "untouched":
        return "is not written and saved yet"
    try:
        part = _load_part(answer.number, _index_answer_notebook(answer), earlier_parts)
        if check(answer.number, part.function).passed:
            return part
    except TileLabError as error:
        return f"cannot be used: {error}"
    except Exception, ExecutionTimeout:  # any fault of the learner's code
        pass
    if answer.status == "passed":
        return "passed once, but the saved code fails on its own. Check it again, and save"
    return "does not pass its check yet"


def find_parts(numbers: dict[str, str] = EARLIER_PARTS) -> Parts:
    """Read the saved notebooks of the course in the working directory. Nothing is written."""
    if is_program_running():  # an exported page has no notebooks, but has the gathered engine
        engine = load_engine()
        gathered = [
            Part(number, name, [], getattr(engine, name)) for number, name in numbers.items()
        ]
        return Parts(gathered, Path())
    answers = read_answers(lesson_numbers={number[:2] for number in numbers})
    parts: list[Part] = []
    for number in numbers:
        restart_timeout()  # under a button's timeout, each check gets the full time
        part = _load_own_part(answers.get(number), parts)
        restart_timeout()
        if isinstance(part, str):
            part = _load_part(number, index_notebook(get_worked_path(number)), parts, problem=part)
        parts.append(part)
    return Parts(parts, find_notebook_directory("."))
