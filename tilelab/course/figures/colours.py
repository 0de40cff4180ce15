"""The palette of the lessons' diagrams."""

import numpy as np
from numpy.typing import NDArray
from PIL import ImageColor

from ...graphics import surface

DARK_COLOUR = surface.DARK_COLOUR
LIGHT_COLOUR = surface.LIGHT_COLOUR
HIGHLIGHT_COLOUR = surface.HIGHLIGHT_COLOUR

MISSING_COLOUR = "#ff00c8"  # a background that shows where no tile was drawn

# For a dark background.
PANEL_COLOUR = "#4d4666"
MUTED_COLOUR = "#a9a3bd"

# For lines and text on a light background.
RED = "#b0302a"
BLUE = "#2456a6"
GREEN = "#2a6a3a"
PURPLE = "#7a3a94"
GREY = "#716878"
BEIGE = "#d5cab4"

# For filled cells.
CREAM = "#fbecc4"
SAND = "#f0d596"
SKY = "#bfe0ea"
GOLD = "#fcd04e"
GRASS_GREEN = "#6fa84a"


def parse_colour(colour: str) -> NDArray[np.uint8]:
    """Return a colour name or "#rrggbb" as an RGBA pixel of shape (4,)."""
    return np.array(ImageColor.getcolor(colour, "RGBA"), np.uint8)
