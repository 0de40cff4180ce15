"""The window of a game: its event loop, and the layout of its screens and toolbar."""

import os
import sys
import time
from typing import Literal, Self

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # pygame reads this when it is imported

import pygame

from ...runtime.events import FocusEvent, LeaveEvent, PointerEvent, ScrollEvent
from ...runtime.game import Game
from ...runtime.screen import Screen
from ...world.errors import TileLabError
from ...world.geometry import Size
from .keyboard import convert_key_event
from .presenter import Presenter
from .toolbar import Toolbar

TOOLBAR_SCALE = 2
MIN_WIDTH = 320
MAX_DESKTOP_FRACTION = 0.9
SCROLL_PIXELS = 32  # for one notch of the wheel
POLL_SECONDS = 1 / 50  # the longest wait for input, between slow ticks or in a pause
HEADLESS_DRIVERS = ("offscreen", "dummy")  # SDL falls back to these where there is no desktop


class GameWindow:
    """F11 toggles full screen, and Escape pauses. The screens are scaled by integers."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.is_open = True
        self.screen_rects: list[pygame.Rect] = []  # in the window, for each of game.screens
        self.toolbar = Toolbar(game)
        self.toolbar_rect = pygame.Rect()
        self._layout_key: object = None
        self._hovered_index: int | None = None
        self._is_dragging = False
        self._is_full_screen = False

    def __enter__(self) -> Self:
        try:
            pygame.display.init()
            if pygame.display.get_driver() in HEADLESS_DRIVERS and not os.getenv("SDL_VIDEODRIVER"):
                raise pygame.error("no display was found")
            self.window = pygame.Window(self._get_title(), self._get_initial_size(), resizable=True)
        except pygame.error as error:
            pygame.display.quit()
            raise TileLabError(
                f"No window could be opened: {error}. Without a desktop, use tilelab export."
            ) from None
        self.presenter = Presenter(self.window)
        self.game._output_stream = sys.stdout
        self.draw()
        self.game.play()
        return self

    def __exit__(self, *_: object) -> None:
        self.game.screen._dispatch_events([FocusEvent("exit")])
        self.window.destroy()
        pygame.display.quit()
        if self.game._is_recording:
            self.game._toggle_recording()
        self.game._output_stream = None

    @property
    def toolbar_height(self) -> int:
        """In window pixels."""
        return self.toolbar.frame.height * TOOLBAR_SCALE

    def run(self) -> None:
        while self.is_open:
            delay = self.game._timestep.get_next_tick_delay() if self.game.playing else POLL_SECONDS
            time.sleep(min(delay, POLL_SECONDS))  # pygame.event.wait would poll every millisecond
            self.run_frame(pygame.event.get())

    def run_frame(self, events: list[pygame.Event]) -> None:
        for event in events:
            self._handle_event(event)
            self.game._raise_error()
        self.game._advance()
        self.game._raise_error()
        self.draw()

    def draw(self) -> None:
        screens = self.game.screens
        if self.window.title != self._get_title():
            self.window.title = self._get_title()
        self._update_toolbar()
        window_size = self.window.get_surface().size
        layout_key = window_size, self.toolbar_height, [screen.zoom for screen in screens]
        if layout_key != self._layout_key:
            self._layout_key = layout_key
            self._arrange_screens(*window_size)
        frames = [*(screen.frame for screen in screens), self.toolbar.frame]
        self.presenter.present(frames, [*self.screen_rects, self.toolbar_rect])

    def _get_title(self) -> str:
        return self.game.screen.label or "tilelab"

    def _get_natural_size(self) -> Size:
        """Return the size of the screens side by side, each at its own zoom."""
        screens = self.game.screens
        width = sum(screen.width * screen.zoom for screen in screens)
        return width, max(screen.height * screen.zoom for screen in screens)

    def _get_initial_size(self) -> Size:
        width, height = self._get_natural_size()
        max_width, max_height = _get_max_window_size()
        width = min(max(width, MIN_WIDTH), max_width)
        self.toolbar.update(width // TOOLBAR_SCALE)
        return width, min(height + self.toolbar_height, max_height)

    def _update_toolbar(self) -> None:
        """The window grows for a new line of text, which would cost the screens a step of scale."""
        width, height = self.window.size
        previous_frame = self.toolbar.frame
        self.toolbar.update(max(width // TOOLBAR_SCALE, 1))
        growth = (self.toolbar.frame.height - previous_frame.height) * TOOLBAR_SCALE
        if growth <= 0 or self._is_full_screen or self.toolbar.frame.width != previous_frame.width:
            return
        if height + growth <= _get_max_window_size()[1]:
            self.window.size = width, height + growth

    def _arrange_screens(self, window_width: int, window_height: int) -> None:
        """Put the screens side by side above the toolbar, in the proportions of their zooms."""
        toolbar_top = window_height - self.toolbar_height
        toolbar_width = self.toolbar.frame.width * TOOLBAR_SCALE
        self.toolbar_rect = pygame.Rect(0, toolbar_top, toolbar_width, self.toolbar_height)
        natural_width, natural_height = self._get_natural_size()
        scale = min(window_width / natural_width, max(toolbar_top, 1) / natural_height)
        sizes = [_get_scaled_size(screen, scale * screen.zoom) for screen in self.game.screens]
        x = (window_width - sum(width for width, _ in sizes)) // 2
        self.screen_rects = []
        for width, height in sizes:
            self.screen_rects.append(pygame.Rect(x, (toolbar_top - height) // 2, width, height))
            x += width

    def _handle_event(self, event: pygame.Event) -> None:
        screen = self.game.screen
        match event.type:
            case pygame.QUIT | pygame.WINDOWCLOSE:
                self.is_open = False
            case pygame.KEYDOWN if event.key == pygame.K_F11:
                self._toggle_full_screen()
            case pygame.KEYDOWN if event.key == pygame.K_ESCAPE:
                self.game._play_button.click()
            case pygame.KEYDOWN | pygame.KEYUP:
                screen._dispatch_events(convert_key_event(event, screen._input_settings.shortcuts))
            case pygame.WINDOWFOCUSLOST:
                screen._dispatch_events([FocusEvent("exit")])
            case pygame.WINDOWFOCUSGAINED:
                screen._dispatch_events([FocusEvent("enter")])
            case pygame.WINDOWSIZECHANGED | pygame.WINDOWEXPOSED:
                self.presenter.invalidate()
            case pygame.MOUSEMOTION:
                self._send_pointer("drag" if self._is_dragging else "hover", event.pos)
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self._handle_click(event.pos)
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT and self._is_dragging:
                self._send_pointer("release", event.pos)
                self._is_dragging = False
            case pygame.MOUSEWHEEL if self._hovered_index is not None:
                scroll = ScrollEvent(event.x * SCROLL_PIXELS, -event.y * SCROLL_PIXELS)
                self.game.screens[self._hovered_index]._dispatch_events([scroll])
            case pygame.WINDOWLEAVE if not self._is_dragging:
                self._set_hovered_index(None)

    def _handle_click(self, position: tuple[int, int]) -> None:
        x, y = position
        if y >= self.toolbar_rect.top:
            self.toolbar.click((x // TOOLBAR_SCALE, (y - self.toolbar_rect.top) // TOOLBAR_SCALE))
            return
        self.game.screen._dispatch_events([FocusEvent("activate")])
        self._send_pointer("click", position)
        self._is_dragging = self._hovered_index is not None

    def _send_pointer(
        self, action: Literal["hover", "click", "drag", "release"], position: tuple[int, int]
    ) -> None:
        """A drag stays with the screen on which it began."""
        if not self._is_dragging:
            indices = (i for i, rect in enumerate(self.screen_rects) if rect.collidepoint(position))
            self._set_hovered_index(next(indices, None))
        if self._hovered_index is not None:
            screen = self.game.screens[self._hovered_index]
            rect = self.screen_rects[self._hovered_index]
            x = (position[0] - rect.x) * screen.width // rect.width
            y = (position[1] - rect.y) * screen.height // rect.height
            screen._dispatch_events([PointerEvent(action, x, y)])

    def _set_hovered_index(self, index: int | None) -> None:
        if self._hovered_index is not None and index != self._hovered_index:
            self.game.screens[self._hovered_index]._dispatch_events([LeaveEvent()])
        self._hovered_index = index

    def _toggle_full_screen(self) -> None:
        self._is_full_screen = not self._is_full_screen
        if self._is_full_screen:
            self.window.set_fullscreen(desktop=True)
        else:
            self.window.set_windowed()


def _get_max_window_size() -> Size:
    width, height = pygame.display.get_desktop_sizes()[0]
    return int(width * MAX_DESKTOP_FRACTION), int(height * MAX_DESKTOP_FRACTION)


def _get_scaled_size(screen: Screen, max_scale: float) -> tuple[int, int]:
    """The scale is an integer, unless the screen is larger than the window."""
    scale = int(max_scale + 1e-9) or max_scale
    return max(int(screen.width * scale), 1), max(int(screen.height * scale), 1)
