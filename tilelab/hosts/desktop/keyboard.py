"""Converts pygame's key events to the engine's, as hosts/input.js does for a browser's."""

import pygame

from ...runtime.events import InputEvent, KeyEvent, ShortcutEvent
from ...runtime.key_names import KEY_NAMES

# The keys whose KSCAN_ constant is not simply their name, with "KP_" for "numpad".
SCANCODE_SUFFIXES = {
    "enter": "RETURN",
    "shiftleft": "LSHIFT",
    "shiftright": "RSHIFT",
    "backquote": "GRAVE",
    "equal": "EQUALS",
    "quote": "APOSTROPHE",
    "bracketleft": "LEFTBRACKET",
    "bracketright": "RIGHTBRACKET",
    "numlock": "NUMLOCKCLEAR",
    "intlbackslash": "NONUSBACKSLASH",
    "numpadadd": "KP_PLUS",
    "numpadsubtract": "KP_MINUS",
    "numpaddecimal": "KP_PERIOD",
}


def get_scancode(key: str) -> int:
    """Return SDL's code for the position of a key, whatever the keyboard layout."""
    suffix = SCANCODE_SUFFIXES.get(key, key.replace("numpad", "kp_").upper())
    scancode: int = getattr(pygame, f"KSCAN_{suffix}")
    return scancode


KEYS_BY_SCANCODE = {get_scancode(key): key for key in KEY_NAMES}


def convert_key_event(event: pygame.Event, has_shortcuts: bool) -> list[InputEvent]:
    key = KEYS_BY_SCANCODE.get(event.scancode)
    if key is None:
        return []
    if event.type == pygame.KEYUP:
        return [KeyEvent(key, is_down=False)]
    if event.mod & pygame.KMOD_ALT:
        return []
    has_control = bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI))
    events: list[InputEvent] = [] if has_control else [KeyEvent(key, is_down=True)]
    letter = chr(event.key) if 32 <= event.key < 127 else key  # by position if it is not Latin
    if has_shortcuts and len(letter) == 1 and letter.isalpha():
        has_shift = bool(event.mod & pygame.KMOD_SHIFT)
        events.append(ShortcutEvent(letter, has_control, has_shift))
    return events
