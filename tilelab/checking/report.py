"""The result of a check, as text and as HTML."""

import html
import re
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from ..files.pictures import to_png
from ..world.picture import Pixels

# answers.py finds the signs and the label in saved notebooks, those of earlier versions too.
VERDICT_SIGNS = {"passed": "✓", "unsolved": "○", "wrong": "✗"}
DIAGNOSIS_LABEL = "<b>Likely cause:</b>"
VERDICT_COLOURS = {"passed": "#2e9e4f", "unsolved": "#5b8fd6", "wrong": "#d9822b"}
PICTURE_WIDTH, PICTURE_HEIGHT = 256, 200  # small pictures are zoomed towards this
DIFFERENCE_COLOUR = (255, 0, 200, 255)
CHECKERBOARD_STYLE = "background:repeating-conic-gradient(#8883 0 25%,#8881 0 50%) 0 0/16px 16px"


@dataclass(repr=False)
class Report:
    verdict: Literal["passed", "unsolved", "wrong"]
    headline: str
    details: str = ""
    diagnosis: str = ""  # the known mistake that this answer behaves like
    pictures: dict[str, Pixels] = field(default_factory=dict)
    hints: Sequence[str] = ()
    solution: str = ""
    printed: str = ""  # what the answer printed on the reported case

    @property
    def passed(self) -> bool:
        return self.verdict == "passed"

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        lines = [f"{VERDICT_SIGNS[self.verdict]} {self.headline}", self.details, self.diagnosis]
        if self.printed:
            lines += ["Your code printed:", self.printed]
        return "\n".join(filter(None, lines))

    def _repr_html_(self) -> str:
        sign, colour = VERDICT_SIGNS[self.verdict], VERDICT_COLOURS[self.verdict]
        parts = [f"<b>{sign} {html.escape(self.headline)}</b>"]
        if self.details:
            parts.append(_format_code(self.details))
        if self.diagnosis:
            parts.append(f"<p>{DIAGNOSIS_LABEL} {format_prose(self.diagnosis)}</p>")
        if self.printed:
            parts.append(f"<p>Your code printed:</p>{_format_code(self.printed)}")
        parts += [_format_pictures(self.pictures), self._format_help()]
        style = f"border-left:4px solid {colour};background:{colour}18;padding:6px 12px"
        return f'<div class="tex2jax_ignore" style="{style}">{"".join(parts)}</div>'

    def _format_help(self) -> str:
        """Nest each hint in the previous one's <details>, and the solution in the last."""
        steps = [
            (f"Hint {n}", f"<p>{format_prose(hint)}</p>") for n, hint in enumerate(self.hints, 1)
        ]
        if self.solution:
            steps.append(("Show a solution", _format_code(self.solution)))
        summary = '<details><summary style="cursor:pointer;margin:4px 0">'
        opened = "".join(f"{summary}{title}</summary>{body}" for title, body in steps)
        return opened + "</details>" * len(steps)


class GradedReport(Report):
    """Prints itself. nbgrader reads a cell's value as partial credit, and warns about text."""

    def _ipython_display_(self) -> None:
        print(repr(self))


def _format_pictures(pictures: dict[str, Pixels]) -> str:
    match list(pictures.values()):
        case []:
            return ""
        case [actual, expected] if actual.shape == expected.shape:
            difference = np.dstack([expected[..., :3], expected[..., 3] // 5])
            difference[(actual != expected).any(axis=2)] = DIFFERENCE_COLOUR
            pictures = pictures | {"where they differ (solid)": difference}
    figures = []
    for caption, pixels in pictures.items():
        zoom = max(1, min(PICTURE_WIDTH // pixels.shape[1], PICTURE_HEIGHT // len(pixels), 8))
        source = f"data:image/png;base64,{b64encode(to_png(pixels, zoom)).decode()}"
        style = f"image-rendering:pixelated;margin:0;{CHECKERBOARD_STYLE}"
        figures.append(
            f'<div>{caption}<br><img alt="{caption}" style="{style}" src="{source}"></div>'
        )
    return (
        f'<div style="display:flex;flex-wrap:wrap;gap:10px;margin:6px 0">{"".join(figures)}</div>'
    )


def _format_code(text: str) -> str:
    style = "margin:6px 0;background:none;white-space:pre-wrap"
    return f'<pre style="{style}">{html.escape(text)}</pre>'


def format_prose(text: str) -> str:
    """Escape `text` for HTML, and turn its `backticks` into <code>."""
    return re.sub("`(.+?)`", r"<code>\1</code>", html.escape(text))
