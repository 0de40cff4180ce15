"""Colour arithmetic: tint, opacity, fog and Tiled's blend modes."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ..world.layers import WHITE, LayerStyle
from ..world.picture import Colour, Picture, Pixels
from .blit import ERASE

type Levels = Any  # a float32 array of channel values from 0 to 1


class Blend(NamedTuple):
    """A blend mode other than "normal", and its strength from 0 to 255."""

    mode: str
    opacity: int


class ColourFilter(NamedTuple):
    """How an image's colours change: multiply by `tint`, fade to `opacity`, cover with fog."""

    tint: Colour = WHITE
    opacity: int = 255
    fog_colour: Colour = ERASE
    blend: Blend | None = None  # for the compositor, as it depends on the pixels below


def create_colour_filter(
    style: LayerStyle, fog_colour: Colour = ERASE, object_opacity: float = 1
) -> ColourFilter:
    opacity = style.opacity * object_opacity
    level = 255 * int(256 * opacity) // 256  # rounded down twice, as in Tiled
    if style.blend_mode == "normal":
        return ColourFilter(style.tint, level, fog_colour)
    return ColourFilter(style.tint, 255, fog_colour, Blend(style.blend_mode, level))


def apply_colour_filter(picture: Picture, colour_filter: ColourFilter) -> Picture:
    tint, opacity, fog_colour, _ = colour_filter
    if tint != WHITE or opacity != 255:
        picture = _tint_picture(picture, tint, opacity)
    if fog_colour.alpha:
        picture = _shade_picture(picture, fog_colour)
    return picture


def blend_pixels(backdrop: Pixels, source: Pixels, blend: Blend) -> Pixels:
    """Return `source` blended over `backdrop`, by the W3C's compositing formulas."""
    below, above = backdrop / np.float32(255), source / np.float32(255)
    below_colour, below_alpha = below[..., :3], below[..., 3:]
    above_colour, above_alpha = above[..., :3], above[..., 3:]

    # `colour` is premultiplied by `alpha`.
    if blend.mode == "add":
        colour = np.minimum(below_colour * below_alpha + above_colour * above_alpha, 1)
        alpha = np.minimum(below_alpha + above_alpha, 1)
    else:
        overlap = below_alpha * above_alpha
        colour = overlap * BLEND_FUNCTIONS[blend.mode](below_colour, above_colour)
        colour += (below_alpha - overlap) * below_colour + (above_alpha - overlap) * above_colour
        alpha = below_alpha + above_alpha - overlap

    strength = np.float32(blend.opacity / 255)
    colour = strength * colour + (1 - strength) * below_colour * below_alpha
    alpha = strength * alpha + (1 - strength) * below_alpha
    levels = np.concatenate([_divide_clamped(colour, alpha), alpha], axis=-1)
    result = np.rint(255 * levels).astype(np.uint8)
    return np.where(source[..., 3:] > 0, result, backdrop)


def _divide_clamped(numerator: Levels, denominator: Levels) -> Levels:
    """Return the quotient, at most 1. Here 0 / 0 is 0."""
    return np.minimum(numerator / np.maximum(denominator, np.float32(1e-9)), 1)


def _blend_hard_light(below: Levels, above: Levels) -> Levels:
    return np.where(above <= 0.5, 2 * below * above, 1 - 2 * (1 - below) * (1 - above))


def _blend_soft_light(below: Levels, above: Levels) -> Levels:
    lightened = np.where(below <= 0.25, ((16 * below - 12) * below + 4) * below, np.sqrt(below))
    change = np.where(above <= 0.5, below * (1 - below), lightened - below)
    return below + (2 * above - 1) * change


# Each takes the colour below and the colour above.
BLEND_FUNCTIONS: dict[str, Callable[[Levels, Levels], Levels]] = {
    "multiply": np.multiply,
    "screen": lambda below, above: below + above - below * above,
    "overlay": lambda below, above: _blend_hard_light(above, below),
    "darken": np.minimum,
    "lighten": np.maximum,
    "color-dodge": lambda below, above: _divide_clamped(below, 1 - above),
    "color-burn": lambda below, above: 1 - _divide_clamped(1 - below, above),
    "hard-light": _blend_hard_light,
    "soft-light": _blend_soft_light,
    "difference": lambda below, above: np.abs(below - above),
    "exclusion": lambda below, above: below + above - 2 * below * above,
}


@lru_cache(32)
def _tint_picture(picture: Picture, tint: Colour, opacity: int) -> Picture:
    """Follow Tiled's steps and their rounding. It works in premultiplied alpha."""
    pixels = picture.pixels.astype(np.uint16)
    colours, alpha = pixels[..., :3], pixels[..., 3:]
    colours[:] = _multiply_channels(colours, alpha)
    if tint != WHITE:
        over_white = colours + (255 - alpha)
        tinted = _multiply_channels(over_white, np.array(tint[:3], np.uint16))
        colours[:] = _multiply_channels(tinted, alpha)
        pixels[:] = _multiply_channels(pixels, tint.alpha)
    colours[:] = (colours * 255 + alpha // 2) // np.maximum(alpha, 1)
    alpha[:] = _multiply_channels(alpha, opacity)
    return Picture(pixels.astype(np.uint8))


def _multiply_channels(
    levels: NDArray[np.uint16], factor: NDArray[np.uint16] | int
) -> NDArray[np.uint16]:
    """Return levels * factor / 255 by shifts, as in Tiled. A division rounds a few differently."""
    product = levels * factor
    return (product + (product >> 8) + 128) >> 8


@lru_cache(32)
def _shade_picture(picture: Picture, fog_colour: Colour) -> Picture:
    """Cover a picture's colours with `fog_colour`, and keep its alpha."""
    image = Image.fromarray(picture.pixels[..., :3]).convert("RGBA")
    image.alpha_composite(Image.new("RGBA", picture.size, fog_colour))
    pixels = np.array(image)
    pixels[..., 3] = picture.pixels[..., 3]
    return Picture(pixels)
