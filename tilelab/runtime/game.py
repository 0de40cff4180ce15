"""The game loop: logic in fixed ticks, then drawing. A host calls `_advance` from its clock."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from numbers import Real
from typing import Any, Self

from ..files.atomic_io import PathLike
from ..files.versions import PROCESS_VERSIONS
from ..world.errors import TileLabError
from ..world.grid import Grid, validate_grid
from ..world.validation import validate_integer
from .controls import Button, Choice
from .events import FocusEvent
from .host import get_host
from .key_names import resolve_key_name
from .keys import Bindings, get_key_bindings
from .live import KEEP_HANDLER_TEXT, Callback, Live
from .mapview import MapView
from .recording import GifRecording, validate_output_path
from .screen import Screen
from .timeout import restart_timeout
from .timestep import Clock, FixedTimestep

MAX_RATE = 240
SPEEDS = {"1/20 speed": 0.05, "1/4 speed": 0.25, "full speed": 1.0, "double speed": 2.0}


class Game(Live):
    """Calls `update(keys)` `rate` times a second, and then `draw(*screens)`.

    `draw` is optional: `Game(update, view)` shows a MapView as it is. The game runs while its
    first screen has the focus and is visible. Controls work as in Live, and go to each function
    that has a parameter of their name. `pad` is the grid whose directions the touch pad offers;
    the default is a MapView's own.
    """

    def __init__(
        self,
        update: Callback,
        draw: Callback | Screen | None = None,
        /,
        *screens: Screen,
        rate: float = 60,
        pad: Grid | None = None,
        clock: Clock = time.monotonic,
        **controls: Any,
    ) -> None:
        if isinstance(draw, Screen):
            screens = (draw, *screens)
            draw = None
        usage = "Call Game(update, draw, screen) or Game(update, view)."
        if not callable(update):
            raise TileLabError(f"update must be callable, got {type(update).__name__}. {usage}")
        if not screens or not isinstance(screens[0], Screen):
            raise TileLabError(f"A game needs a Screen or a MapView. {usage}")
        self._screen = screens[0]
        self.ticks = 0
        self._timestep = FixedTimestep(_validate_rate(rate), clock)
        self._update = update
        self._pad_grid = None if pad is None else validate_grid(pad, "pad")
        self._pad_bindings: Bindings | None = None
        self._is_paused = False  # by the user, so that the focus alone does not start the game
        self._recording: GifRecording | None = None
        self._recording_message = ""
        self._create_toolbar()
        self.screen._input_settings.mode = "game"
        self.screen._input_settings.playing = False
        super().__init__(_draw_nothing if draw is None else draw, *screens, **controls)

    @property
    def screen(self) -> Screen:
        """The first screen, which receives the keys."""
        return self._screen

    @property
    def rate(self) -> float:
        """Ticks a second."""
        return self._timestep.rate

    @rate.setter
    def rate(self, rate: float) -> None:
        self._timestep.rate = _validate_rate(rate)

    @property
    def playing(self) -> bool:
        return self.screen._owner is self and self.screen._input_settings.playing

    @property
    def _is_recording(self) -> bool:
        return self._recording is not None

    def run(self) -> None:
        """Play the game: in a window from a script, and in the page from a notebook or export."""
        get_host().run_game(self)

    def play(self) -> Self:
        self._is_paused = False
        if not self.playing:
            self.screen.held_keys._end_tick()  # a key that was tapped at rest is no input
            self._timestep.restart()
            self._set_playing(True)
        return self

    def pause(self) -> Self:
        self._is_paused = True
        self._set_playing(False)
        return self

    def tick(self, count: int = 1, keys: str = "") -> Self:
        """Run `count` ticks from Python, holding `keys` such as "up right". Errors are raised."""
        validate_integer(count, "count")
        with self._hold_keys(keys):
            self._redraw(partial(self._run_ticks, count))
            self._raise_error()
        return self

    def _advance(self, redraw: bool = True) -> None:
        """Run the ticks that are due. A host that is behind skips a frame with `redraw=False`."""
        tick_count = self._timestep.consume_ticks() if self.playing else 0
        if tick_count == 0:
            return
        run_ticks = partial(self._run_ticks, tick_count)
        if redraw:
            self._redraw(run_ticks)
        else:
            self._run_without_drawing(run_ticks)

    def record_gif(self, path: PathLike, tick_count: int, keys: str = "") -> Self:
        """Run `tick_count` ticks, holding `keys`, and save the first screen as a GIF.

        The GIF has the screen's zoom, plays at the game's rate, and repeats. A file that it
        replaces is backed up, as by `save_picture`.
        """
        path = validate_output_path(path, ".gif")
        validate_integer(tick_count, "tick_count")
        recording = GifRecording(self.screen, self.rate)
        if not 1 <= tick_count <= recording.max_tick_count:
            raise TileLabError(
                f"tick_count must be from 1 to {recording.max_tick_count} for a screen of this "
                f"size and zoom, got {tick_count}."
            )
        with self._hold_keys(keys):
            for _ in range(tick_count):
                self.tick()
                recording.add_frame(self.screen.frame, self.ticks)
        PROCESS_VERSIONS.replace_version(path, recording.encode())
        return self

    def _toggle_recording(self) -> None:
        """Start a recording, or end it and give the GIF to the host, as the Record button does."""
        recording = self._recording
        if recording is None:
            self._recording = GifRecording(self.screen, self.rate)
            self._recording.add_frame(self.screen.frame, self.ticks)
            self._recording_message = ""
            self._record_button.set_label("Stop recording", "stop")
            self.play()
            return
        self._recording = None
        self._record_button.set_label("Record", "circle")
        try:
            self._recording_message = get_host().save_recording(recording.encode())
        except TileLabError as error:
            self._recording_message = f"The recording was not saved. {error}"
        self._timestep.restart()
        self._redraw(None)

    def refresh(self, handler: Callback | None = None) -> None:
        """While the game is playing only its loop draws, so that events add no frames."""
        if not self.playing:
            self._redraw(handler)
        elif handler is not None and not self._is_running_callback:
            self._run_without_drawing(handler)

    def _handle_focus(self, event: FocusEvent) -> None:
        if event.action == "exit":
            self._set_playing(False)
        elif self._is_discarding_input:
            return
        elif event.action == "activate" or not self._is_paused:
            self.play()

    @contextmanager
    def _hold_keys(self, keys: str) -> Iterator[None]:
        if not isinstance(keys, str):
            raise TileLabError(f'keys must be a string such as "up right", got {keys!r:.60}.')
        key_names = [resolve_key_name(name)[0] for name in keys.split()]
        try:
            for key in key_names:
                self.screen.press(key)
            yield
        finally:
            for key in key_names:
                self.screen.release(key)

    def _create_toolbar(self) -> None:
        self._play_button = Button("Play", "play")
        self._play_button._listeners.append(self._toggle_playing)
        self._step_button = Button("Step", "step-forward", tooltip="One tick")
        self._step_button._listeners.append(self._run_single_tick)
        self._record_button = Button("Record", "circle", tooltip="Save what you play as a GIF")
        self._record_button._listeners.append(self._toggle_recording)
        self._speed_choice = Choice(SPEEDS.items(), "speed")
        self._speed_choice.value = 1.0
        self._speed_choice._listeners.append(self._apply_speed)

    def _create_rows(self) -> list[list[Any]]:
        controls, screens = super()._create_rows()
        toolbar = [self._play_button, self._step_button, self._speed_choice, self._record_button]
        return [toolbar + controls, screens]

    def _bind_callbacks(self, draw: Callback, control_specs: dict[str, Any]) -> None:
        super()._bind_callbacks(draw, control_specs)
        self._update = self._bind_controls(self._update)

    def _toggle_playing(self) -> None:
        if self.playing:
            self.pause()
        elif not self._is_discarding_input:
            self.play()

    def _run_single_tick(self) -> None:
        self.pause()
        self.screen.held_keys._end_tick()
        self._handle_control(partial(self._run_ticks, 1))

    def _apply_speed(self) -> None:
        self._timestep.speed = self._speed_choice.value

    def _run_ticks(self, tick_count: int) -> object:
        views = [screen for screen in self._screens if isinstance(screen, MapView)]
        keys = self.screen.held_keys
        for _ in range(tick_count):
            restart_timeout()
            self._update(keys)
            keys._end_tick()
            self.ticks += 1
            for world in {view.world for view in views}:
                world.time += 1000 / self.rate
        return KEEP_HANDLER_TEXT

    def _call_draw(self, handler: Callback | None) -> object:
        text = super()._call_draw(handler)
        if not self._recording_message:
            return text
        return f"{text}\n{self._recording_message}" if text else self._recording_message

    def _redraw(self, handler: Callback | None) -> None:
        super().refresh(handler)
        self._update_pad()
        if self.error is not None:
            self.pause()
        if self._recording is not None:
            self._recording.add_frame(self.screen.frame, self.ticks)
            if self._recording.is_full:
                self._toggle_recording()

    def _run_without_drawing(self, handler: Callback) -> None:
        if not self._run_callback(partial(self._call_handler, handler), preserve_status=True):
            self.pause()

    def _update_pad(self) -> None:
        grid = self._pad_grid
        if grid is None and isinstance(self.screen, MapView):
            grid = self.screen.world.grid
        bindings = get_key_bindings(grid)
        if bindings is self._pad_bindings:
            return
        self._pad_bindings = bindings
        pad = {direction: keys[0] for direction, keys in bindings.items()}
        pad["action"] = "space"
        self.screen._input_settings.pad = pad
        self.screen._notify_views()

    def _set_playing(self, playing: bool) -> None:
        if self.screen._owner is not self:
            return  # a newer game has taken over the screen
        self.screen._input_settings.playing = playing
        self.screen._notify_views()
        if playing:
            self._play_button.set_label("Pause", "pause")
        else:
            self._play_button.set_label("Play", "play")


def _draw_nothing(*screens: Screen) -> None:
    """A MapView draws its map when it is presented, so a game may have nothing to add."""


def _validate_rate(rate: float) -> float:
    if not isinstance(rate, Real) or not 0 < rate <= MAX_RATE:
        raise TileLabError(
            f"rate must be greater than 0 and at most {MAX_RATE} ticks a second, got {rate!r:.60}."
        )
    return rate
