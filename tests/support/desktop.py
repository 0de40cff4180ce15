"""Input for, and pixels from, a GameWindow on SDL's dummy video driver."""

import numpy as np
import pygame

from tilelab.hosts.desktop.keyboard import get_scancode


def create_key_event(key, is_down, character="\0", modifiers=0):
    event_type = pygame.KEYDOWN if is_down else pygame.KEYUP
    return pygame.Event(event_type, scancode=get_scancode(key), key=ord(character), mod=modifiers)


def create_click_events(*position):
    event_types = pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
    return [pygame.Event(event_type, pos=position, button=1) for event_type in event_types]


def read_window_pixels(window, index=0):
    """Return a screen as the window shows it, as RGB. Each pixel must be a uniform square."""
    rect, screen = window.screen_rects[index], window.game.screens[index]
    surface = window.window.get_surface().subsurface(rect)
    shown = pygame.surfarray.array3d(surface).swapaxes(0, 1)
    scale = rect.width // screen.width
    pixels = shown[::scale, ::scale]
    assert np.array_equal(shown, pixels.repeat(scale, 0).repeat(scale, 1))
    return pixels
