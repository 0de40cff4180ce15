"""Runs a learner's script or notebook, and finds its game. The page and the export both use it."""

import ast
import linecache
import sys
import traceback
from contextvars import ContextVar
from types import ModuleType
from typing import Any, NamedTuple

from ...runtime.callbacks import format_user_error, is_library
from ...runtime.game import Game
from ...runtime.host import set_host
from ...world.errors import TileLabError

_is_running = ContextVar("is_running", default=False)


class CodeCell(NamedTuple):
    """A notebook cell or a whole file. `name` is its file name in tracebacks."""

    name: str
    source: str


class GameStarted(BaseException):
    """Ends a script at `game.run()`, which in a window does not return while the game is played."""


class GameCollector:
    """The host while a program runs. It keeps the last game that is run or displayed."""

    def __init__(self, is_notebook: bool) -> None:
        self.is_notebook = is_notebook
        self.game: Game | None = None

    def run_game(self, game: Game) -> None:
        self.game = game
        if not self.is_notebook:
            raise GameStarted

    def save_recording(self, gif: bytes) -> str:
        return "The game has not started, so the recording was not saved."

    def display(self, *values: object, **_: object) -> None:
        for value in values:
            if isinstance(value, Game):
                self.game = value


def run_program(cells: list[CodeCell], path: str) -> Game | None:
    """Run the cells of the file at `path` as the module `__main__`, and return their game.

    A script's game is the first that it runs, or else the last in a global variable. A notebook's
    is the last that it runs, displays or assigns to a new variable.
    """
    collector = GameCollector(is_notebook=path.lower().endswith(".ipynb"))
    module = sys.modules["__main__"] = ModuleType("__main__")
    variables = vars(module)
    variables.update(__file__=path, display=collector.display, input=_refuse_input)
    set_host(collector)
    token = _is_running.set(True)
    try:
        for cell in cells:
            earlier_games = _list_games(variables)
            game_before_cell = collector.game
            value = _run_cell(cell, variables)
            if collector.game is game_before_cell:
                collector.display(*(g for g in _list_games(variables) if g not in earlier_games))
            collector.display(value)
    except GameStarted:
        pass
    finally:
        _is_running.reset(token)
        set_host(None)
    return collector.game


def is_program_running() -> bool:
    """Return True inside `run_program`: during an export, or while an exported page starts."""
    return _is_running.get()


def describe_error(error: BaseException) -> str:
    """Return the learner's file or cell, the line in it, and the message of an error."""
    file_names = [frame.filename for frame in traceback.extract_tb(error.__traceback__)]
    own_file_names = [name for name in file_names if not is_library(name)]
    if not own_file_names:
        return format_user_error(error)
    short_name = own_file_names[-1].replace("\\", "/").rpartition("/")[2]
    return f"{short_name}\n{format_user_error(error)}"


def _run_cell(cell: CodeCell, variables: dict[str, Any]) -> object:
    """Return the value of the cell's last statement, if that is an expression."""
    lines = cell.source.splitlines(keepends=True)
    linecache.cache[cell.name] = (len(cell.source), None, lines, cell.name)
    module = ast.parse(cell.source, cell.name)
    last_statement = module.body[-1] if module.body else None
    if not isinstance(last_statement, ast.Expr):
        exec(compile(module, cell.name, "exec"), variables)
        return None
    module.body.pop()
    exec(compile(module, cell.name, "exec"), variables)
    return eval(compile(ast.Expression(last_statement.value), cell.name, "eval"), variables)


def _list_games(variables: dict[str, Any]) -> list[Game]:
    return [value for value in variables.values() if isinstance(value, Game)]


def _refuse_input(prompt: object = "") -> str:
    raise TileLabError("A web page has no input(). Read the keys that update(keys) receives.")
