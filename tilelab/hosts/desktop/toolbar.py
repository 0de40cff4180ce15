"""A game's controls and status text, drawn in the pixel font under its screens."""

import textwrap

from ...graphics.blit import Frame
from ...graphics.shapes import GLYPH_HEIGHT, GLYPH_WIDTH
from ...graphics.surface import LIGHT_COLOUR, Surface
from ...runtime.controls import Button, Checkbox, Choice, Control, Slider
from ...runtime.game import Game
from ...world.geometry import Point, Rect

PADDING = 3
ROW_HEIGHT = GLYPH_HEIGHT + PADDING
MAX_NOTE_LINES = 10
BUTTON_COLOUR = "#3a3350"


class Toolbar:
    """`frame` is the toolbar's picture. At one width it never shrinks, so no screen jumps."""

    def __init__(self, game: Game) -> None:
        self.frame = Frame(1, 1, [])
        self._game = game
        self._controls = [game._play_button, game._record_button, *game.controls.values()]
        self.control_rects: list[Rect] = []
        self._content: object = None

    def update(self, width: int) -> None:
        labels = [f" {_format_control(control)} " for control in self._controls]
        if self._content == (width, labels, self._game.note):
            return
        self._content = width, labels, self._game.note
        self.control_rects = _arrange_labels(labels, width)
        column_count = max((width - 2 * PADDING) // GLYPH_WIDTH, 1)
        paragraphs = self._game.note.splitlines()
        lines = [line for text in paragraphs for line in textwrap.wrap(text, column_count)]
        lines = lines[:MAX_NOTE_LINES]
        note_top = self.control_rects[-1][1] + ROW_HEIGHT
        min_height = self.frame.height if self.frame.width == width else 0
        surface = Surface(width, max(min_height, note_top + len(lines) * GLYPH_HEIGHT))
        for label, (x, y, _, _) in zip(labels, self.control_rects, strict=True):
            surface.text(label, (x, y), LIGHT_COLOUR, BUTTON_COLOUR)
        if lines:
            surface.text("\n".join(lines), (PADDING, note_top), background=None)
        self.frame = surface.present().frame

    def click(self, point: Point) -> None:
        """The left half of a slider or a choice steps back, and the right half steps forward."""
        for control, (x, y, width, height) in zip(self._controls, self.control_rects, strict=True):
            if x <= point[0] < x + width and y <= point[1] < y + height:
                _step_control(control, -1 if point[0] < x + width // 2 else 1)


def _arrange_labels(labels: list[str], max_width: int) -> list[Rect]:
    rects = []
    x, y = PADDING, PADDING
    for label in labels:
        width = len(label) * GLYPH_WIDTH + 1
        if x > PADDING and x + width > max_width:
            x, y = PADDING, y + ROW_HEIGHT
        rects.append((x, y, width, GLYPH_HEIGHT))
        x += width + PADDING
    return rects


def _format_control(control: Control) -> str:
    match control:
        case Slider():
            return f"← {control.label} {control.value:g} →"
        case Choice():
            return f"← {control.label} {control.options[control.index][0]} →"
        case Checkbox():
            return f"{'✓' if control.value else '✗'} {control.label}"
    return control.label


def _step_control(control: Control, direction: int) -> None:
    match control:
        case Button():
            control.click()
        case Checkbox():
            control.value = not control.value
        case Choice():
            control.value = control.options[(control.index + direction) % len(control.options)][1]
        case Slider():
            value = round(control.value + direction * control.step, 12)  # 0.1 + 0.2 is not 0.3
            control.value = max(control.min, min(value, control.max))
