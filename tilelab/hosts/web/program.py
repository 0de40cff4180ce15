"""Runs a learner's script or notebook, and finds its game. The page and the export both use it."""

import ast
import linecache
import os
import sys
import traceback
from contextlib import ExitStack, suppress
from contextvars import ContextVar
from types import ModuleType
from typing import Any, NamedTuple

import tilelab

from ...runtime.callbacks import format_user_error, is_library
from ...runtime.game import Game
from ...runtime.host import set_host
from ...world.errors import TileLabError

# These serve a game's author, and do nothing in its page. So does `Game.record_gif`.
AUTHOR_FUNCTIONS = (
    *("check", "Exercise", "drawn_on", "show_progress", "show_backup"),
    *("fresh_lesson", "update_course", "export_game", "save_picture"),
)

_is_running = ContextVar("is_running", default=False)


class CodeCell(NamedTuple):
    """A notebook cell or a whole file. `name` is its file name in tracebacks."""

    name: str
    source: str


class GameStarted(BaseException):
    """Ends a script at `game.run()`, which in a window does not return while the game is played."""


class NoGameError(TileLabError):
    """A program ended without a game."""


class GameCollector:
    """The host while a program runs. It keeps the last game that is run or displayed."""

    def __init__(self, is_notebook: bool) -> None:
        self.is_notebook = is_notebook
        self.running_cell = CodeCell("", "")
        self.game_cell = self.running_cell
        self.game: Game | None = None

    def run_game(self, game: Game) -> None:
        self.display(game)
        if not self.is_notebook:
            raise GameStarted

    def save_recording(self, gif: bytes) -> str:
        return "The game has not started, so the recording was not saved."

    def display(self, *values: object, **_: object) -> None:
        for value in values:
            if isinstance(value, Game):
                self.game = value
                self.game_cell = self.running_cell


def run_program(cells: list[CodeCell], path: str) -> tuple[Game, CodeCell]:
    """Run the cells of the file at `path` as `__main__`, and return their game and its cell.

    A script's game is the first that it runs, or else the last in a global variable. A notebook's
    is the last that it runs, displays or assigns to a new variable.
    """
    collector = GameCollector(is_notebook=path.lower().endswith(".ipynb"))
    module = sys.modules["__main__"] = ModuleType("__main__")
    variables = vars(module)
    variables.update(__file__=path, display=collector.display, input=_refuse_input)
    display_module = ModuleType("IPython.display")  # for `from IPython.display import display`
    vars(display_module).update(display=collector.display)
    with ExitStack() as stack, suppress(GameStarted):
        replace_item(stack, sys.modules, "IPython.display", display_module)
        stack.enter_context(_is_running.set(True))
        stack.callback(set_host, None)
        set_host(collector)
        for cell in cells:
            collector.running_cell = cell
            earlier_games = _list_games(variables)
            game_before_cell = collector.game
            value = _run_cell(cell, variables)
            if collector.game is game_before_cell:
                collector.display(*(g for g in _list_games(variables) if g not in earlier_games))
            collector.display(value)
    if collector.game is None:
        name = os.path.basename(path)
        raise NoGameError(f"{name} has no game. End it with tl.Game(update, draw, screen).run().")
    return collector.game, collector.game_cell


def disable_author_functions() -> ExitStack:
    """Make AUTHOR_FUNCTIONS do nothing. Closing the returned stack restores them."""
    stack = ExitStack()
    for name in AUTHOR_FUNCTIONS:
        replace_item(stack, vars(tilelab), name, lambda *arguments, **options: None)
    stack.callback(setattr, Game, "record_gif", Game.record_gif)
    Game.record_gif = lambda game, *arguments, **options: game  # type: ignore[method-assign]
    return stack


def replace_item(stack: ExitStack, namespace: dict[str, Any], name: str, value: object) -> None:
    """Set `namespace[name]` until `stack` is closed."""
    if name in namespace:
        stack.callback(namespace.update, {name: namespace[name]})
    else:
        stack.callback(namespace.pop, name)
    namespace[name] = value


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
