"""The host of a script: `game.run()` opens a pygame-ce window."""

from importlib.util import find_spec

from ...runtime import recording
from ...runtime.game import Game


def run_game(game: Game) -> None:
    """Play until the window is closed. An error in the game closes it, and is raised."""
    if find_spec("pygame") is None:
        raise SystemExit(
            "game.run() needs pygame-ce for its window. Install tilelab's extra [desktop], "
            "or run: pip install pygame-ce"
        )
    from .window import GameWindow

    with GameWindow(game) as window:
        window.run()


def save_recording(gif: bytes) -> str:
    message = recording.save_recording(gif)
    print(message)  # the window may be closed already
    return message
