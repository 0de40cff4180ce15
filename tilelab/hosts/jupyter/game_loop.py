"""Drives a game's clock from a task on the kernel's event loop, so that cells still run."""

import asyncio

from ...runtime.game import Game
from ...runtime.screen import Screen
from .canvas_renderer import RenderTarget
from .cell_lifecycle import allow_interrupt, get_running_loop
from .flow_control import FlowController

MIN_SLEEP_SECONDS = 0.002  # however slow the ticks are, cells and keys get their turn


class GameLoop:
    """Runs the game that owns `screen`, while it is playing and visible."""

    def __init__(self, screen: Screen, target: RenderTarget) -> None:
        self.flow_controller = FlowController()
        self._screen = screen
        self._target = target
        self._task: asyncio.Task[None] | None = None

    def start_if_needed(self) -> None:
        if self._task is not None or self._get_running_game() is None:
            return
        event_loop = get_running_loop()
        if event_loop is not None:
            self._task = event_loop.create_task(self._run())

    def advance(self, game: Game) -> None:
        """Run the ticks that are due. If the browser lags, skip the frame but not the logic."""
        previous_serial = self._target.serial
        with allow_interrupt():
            game._advance(redraw=self.flow_controller.can_send_frame())
        if self._target.serial != previous_serial:
            self.flow_controller.record_sent_frame(self._target.serial)

    def _get_running_game(self) -> Game | None:
        game = self._screen._owner
        if isinstance(game, Game) and game.playing and self.flow_controller.has_visible_view():
            return game
        return None

    async def _run(self) -> None:
        try:
            game = self._get_running_game()
            if game is not None:
                game._timestep.restart()
            while game is not None:
                self.advance(game)
                await asyncio.sleep(max(game._timestep.get_next_tick_delay(), MIN_SLEEP_SECONDS))
                game = self._get_running_game()
        finally:
            self._task = None
