"""Plays a game in an exported page. page.js calls `run_frame`, which calls it back once."""

import json
import os
import sys
import time
from typing import Any, Protocol

from ...files.versions import PROCESS_VERSIONS
from ...runtime.controls import Button, Checkbox, Choice, Control, Slider
from ...runtime.events import parse_event
from ...runtime.game import Game
from ...runtime.host import set_host
from ...runtime.screen import Screen
from ..command_encoder import CommandEncoder
from .program import CodeCell, describe_error, disable_author_functions, run_program

# The fraction of a tick by which the game's clock may differ from the browser's.
MAX_CLOCK_ERROR = 0.25


class Page(Protocol):
    """The methods of GamePage in page.js that Python calls."""

    def present(self, commands: bytes, pixels: bytes, state_json: str, /) -> None: ...

    def download(self, gif: bytes, /) -> None: ...

    def showError(self, message: str, /) -> None: ...


class FrameClock:
    """The time of the animation frame, in seconds, snapped to the ticks when it is close to one.

    Timestamps jitter. Without snapping, a 60 Hz display gets frames of 0 ticks and of 2 ticks.
    """

    def __init__(self) -> None:
        self._time = 0.0

    def __call__(self) -> float:
        return self._time

    def set_time(self, frame_time: float, tick_interval: float) -> None:
        tick_count = round((frame_time - self._time) / tick_interval)
        snapped_time = self._time + tick_count * tick_interval
        is_close = abs(snapped_time - frame_time) <= MAX_CLOCK_ERROR * tick_interval
        self._time = max(self._time, snapped_time if is_close else frame_time)


class WebHost:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._encoder = CommandEncoder()
        self._clock = FrameClock()
        self._presented_state: object = None

    def run_game(self, game: Game) -> None:
        self.game = game
        self._controls = [game._play_button, game._record_button, *game.controls.values()]
        if game._timestep.clock is time.monotonic:
            game._timestep.clock = self._clock
            game._timestep.restart()
        self._present()

    def save_recording(self, gif: bytes) -> str:
        self._page.download(gif)
        return "The recording is in your downloads."

    def run_frame(self, frame_seconds: float, messages_json: str) -> None:
        """Apply the input since the last frame, run the ticks that are due, and draw."""
        self._clock.set_time(frame_seconds, self.game._timestep.interval)
        if messages_json:
            self._dispatch_messages(json.loads(messages_json))
        self.game._advance()
        self._present()

    def _dispatch_messages(self, messages: list[dict[str, Any]]) -> None:
        """A message is {"screen": index, "events": [...]} or {"control": index, "value": ...}."""
        for message in messages:
            if "screen" in message:
                screen = self.game.screens[message["screen"]]
                screen._dispatch_events(map(parse_event, message["events"]))
            else:
                _set_control(self._controls[message["control"]], message.get("value"))

    def _present(self) -> None:
        game = self.game
        screens = game.screens
        for index, screen in enumerate(screens):
            self._encoder.encode_frame(-1 - index, screen.frame)
        commands, pixels = self._encoder.flush()
        has_failed = game.error is not None and game._status_kind == "error"
        state = {
            "screens": [_describe_screen(screen) for screen in screens],
            "controls": [_describe_control(control) for control in self._controls],
            "note": describe_error(game.error) if game.error and has_failed else game.note,
            "status": game._status_kind,
        }
        state_json = "" if state == self._presented_state else json.dumps(state)
        self._presented_state = state
        if commands or state_json:
            self._page.present(commands.tobytes(), pixels, state_json)


def start_game(page: Page, manifest_path: str) -> WebHost | None:
    """Run the packed program, and return its host. An error is shown on the page instead."""
    with open(manifest_path, encoding="utf-8") as file:
        manifest = json.load(file)
    directory = os.path.dirname(manifest["path"])
    os.makedirs(directory, exist_ok=True)
    os.chdir(directory)
    sys.path.insert(0, directory)
    PROCESS_VERSIONS.is_backup_enabled = False  # a player cannot reach them, and storage is small
    disable_author_functions()
    try:
        game, _ = run_program([CodeCell(*cell) for cell in manifest["cells"]], manifest["path"])
    except (Exception, SystemExit) as error:
        page.showError(describe_error(error))
        return None
    host = WebHost(page)
    set_host(host)
    host.run_game(game)
    return host


def _describe_screen(screen: Screen) -> dict[str, Any]:
    settings = vars(screen._input_settings)
    return {"size": screen.size, "zoom": screen.zoom, "label": screen.label, **settings}


def _describe_control(control: Control) -> dict[str, Any]:
    description: dict[str, Any] = {"kind": type(control).__name__, "label": control.label}
    match control:
        case Slider():
            limits = {"min": control.min, "max": control.max, "step": control.step}
            description.update(limits, value=control.value)
        case Checkbox():
            description.update(value=control.value)
        case Choice():
            description.update(options=[label for label, _ in control.options], value=control.index)
    return description


def _set_control(control: Control, value: Any) -> None:
    match control:
        case Button():
            control.click()
        case Choice():
            control.value = control.options[value][1]
        case Slider():
            control.value = max(control.min, min(value, control.max))
        case _:
            control.value = value
