"""Diagrams of transparency: by a mask, by a colour key and by alpha."""

from collections.abc import Callable, Mapping

import numpy as np

from tilelab import Live, Screen, Surface, slider

from ...world.picture import Pixels
from .sheets import load_sheet

type Colour = list[int]
GROUND = np.tile(load_sheet("tiles.png").pixels[:, 80:96, :3], (3, 3, 1))[:40, :40]


def bit_table(screen: Surface, values: Mapping[str, int]) -> None:
    """Draw each of `values` in binary, in hexadecimal and as a grey level."""
    for row, (name, value) in enumerate(values.items()):
        y = 4 + 12 * row
        screen.text(f"{name:<10}{value:09_b}  0x{value:02X}".replace("_", " "), (4, y))
        screen.fill((162, y, 24, 10), (value, value, value))
        screen.outline((162, y, 24, 10), "grey")


def three_ways(
    picture: Pixels,
    mask: Pixels,
    blit_masked: Callable[[Pixels, Pixels, Pixels], Pixels],
    apply_colour_key: Callable[[Colour, Colour], Colour],
    blend_alpha: Callable[[int, int, float], int],
) -> Live:
    """Return `picture` drawn over the ground by each of the three functions."""

    def draw(left: Screen, middle: Screen, right: Screen, opacity: int) -> str:
        keyed = np.empty_like(GROUND)
        for index in np.ndindex(40, 40):
            keyed[index] = apply_colour_key(GROUND[index].tolist(), picture[index].tolist())
        alpha = np.where(mask, 0, opacity / 100)
        blended = np.vectorize(blend_alpha)(GROUND, picture, alpha).astype(np.uint8)
        middle.blit(keyed)
        right.blit(blended)
        masked = blit_masked(GROUND.copy(), picture.copy(), mask.copy())
        left.blit(masked)
        return f"All the same: {(masked == keyed).all() and (keyed == blended).all()}"

    screens = [Screen(40, 40, zoom=5, label=name) for name in ("Your stamp", "Colour key", "Alpha")]
    return Live(draw, *screens, opacity=slider(0, 100, 100))
