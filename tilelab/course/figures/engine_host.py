"""Loads the learner's engine, and runs a game on it.

It runs in an exported page too, which has no notebooks.
"""

import ast
import errno
import linecache
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

from tilelab import Game, Keys, Screen, TileLabError, asset, load_picture

from ...hosts.web.program import is_program_running
from . import colours

type Function = Callable[..., Any]

ENGINE_PATH = Path("my_engine.py")
FRAME_MILLISECONDS = 16
EARLIER_PARTS = {
    "04.1": "source_in",
    "04.3": "tile_at",
    "08.1": "frame_at",
    "10.2": "clamp",
    "11.1": "first_blit",
    "11.2": "tiles_needed",
    "11.4": "eased",
    "16.1": "overlap",
    "18.2": "breadth_first",
    "21.4": "get_corner_tile",
    "23.2": "get_overlapped_cells",
    "23.3": "move_axis",
}
ALL_PARTS = EARLIER_PARTS | {
    "25.1": "TileMap",
    "25.2": "Camera",
    "25.3": "draw_sprites",
    "25.4": "GameLoop",
}


def decode_engine(data: bytes) -> str:
    try:
        source = data.decode("utf-8-sig").replace("\r\n", "\n")
        ast.parse(source)
    except (SyntaxError, UnicodeError) as error:
        raise TileLabError(
            f"{ENGINE_PATH} is not valid Python in UTF-8: {error}. Fix it, and try again. "
            "It was not changed."
        ) from error
    return source


def load_engine() -> ModuleType | None:
    """Run my_engine.py as it is now, bypassing the import cache. Return None if it is absent."""
    if not ENGINE_PATH.exists():
        if is_program_running():  # an export would otherwise publish the placeholder screen
            raise TileLabError(
                f"{ENGINE_PATH} does not exist. Press gather, and export again."
            ) from FileNotFoundError(errno.ENOENT, "No such file", str(ENGINE_PATH))
        return None
    file_name = str(ENGINE_PATH.resolve())
    linecache.checkcache(file_name)
    module = ModuleType(ENGINE_PATH.stem)
    exec(compile(decode_engine(ENGINE_PATH.read_bytes()), file_name, "exec"), vars(module))
    missing_names = [name for name in ALL_PARTS.values() if not hasattr(module, name)]
    if missing_names:
        raise TileLabError(
            f"{ENGINE_PATH} lacks {', '.join(missing_names)}. Gather again, with those solved "
            "or borrowed. Then press reload."
        )
    return module


def create_player(
    get_engine: Callable[[], Any],
    create_game: Function,
    update_game: Function,
    draw_game: Function,
    label: str,
) -> Game:
    """Run a game on `get_engine()`, which gives None while there is no engine. Reload restarts."""
    engine: Any = None
    game: Any = None
    loop: Any = None
    directions: list[str] = []

    def reload() -> None:
        nonlocal engine, game, loop
        loop = None
        engine = get_engine()
        if engine is not None:
            # Not sheets.load_sheet: an export would pack every sheet that its module names.
            game = create_game(engine, lambda name: load_picture(asset(name)))
            loop = engine.GameLoop(lambda: update_game(engine, game, directions))

    def update(keys: Keys) -> None:
        directions[:] = keys.directions()
        if loop is not None:
            loop.advance(FRAME_MILLISECONDS)

    def draw(screen: Screen) -> None:
        if loop is None:
            reload()
        if loop is None:
            screen.fill((0, 0, *screen.size), colours.DARK_COLOUR)
            screen.text(
                "Gather my_engine.py first,\nand then press reload.", (128, 80), centred=True
            )
        else:
            draw_game(engine, game, screen)

    return Game(update, draw, Screen(256, 160, zoom=3, label=label), reload=reload)
