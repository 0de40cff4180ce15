"""Flip, scale and rotate a tile's image with nearest-neighbour sampling, as Tiled does."""

from functools import lru_cache
from math import ceil, floor

import numpy as np
from PIL import Image

from ..world.geometry import FloatPoint, Point, rotate_point, round_half_up
from ..world.grid import IntArray, Orientation
from ..world.layers import FLIP_DIAGONAL, FLIP_X, FLIP_Y, split_rotation
from ..world.picture import Picture, Pixels
from ..world.tileset import BaseTileset
from .blit import Blit

FIXED_POINT_ONE = 2**16  # Tiled's drawing library steps through an image in 16.16 fixed point


def transform_tile(
    tileset: BaseTileset,
    tile: int,
    box: tuple[float, float, float, float],
    flips: int,
    rotation: float = 0,
    orientation: Orientation = "orthogonal",
) -> Blit:
    """Return a blit of `tile`, scaled to `box`, flipped, and then rotated about (0, 0).

    `box` is (x, y, width, height) in pixels, and `rotation` is in degrees clockwise. On a
    hexagonal map, the two low bits of `flips` rotate the tile by 60 and by 120 degrees.
    """
    picture, source = tileset._get_tile_region(tile)
    x, y, width, height = box
    x_scale, y_scale = tileset._get_scale(source[2:], (width, height))
    centre_x = x + width / 2 + tileset.offset[0] * x_scale
    centre_y = y + height / 2 + tileset.offset[1] * y_scale
    size = source[2] * x_scale, source[3] * y_scale

    pixels = picture.part(source)
    flips, flip_degrees = split_rotation(flips, orientation)
    degrees = rotation + flip_degrees
    if flips & FLIP_DIAGONAL:
        pixels, size = pixels.swapaxes(0, 1), (size[1], size[0])
        # The transposed tile keeps its bottom left corner.
        centre_x += (height - width) / 2
        centre_y += (height - width) / 2
    centre = rotate_point((centre_x, centre_y), rotation)

    flip_x, flip_y = bool(flips & FLIP_X), bool(flips & FLIP_Y)
    if degrees:
        result, position = _rotate_image(flip_pixels(pixels, flip_x, flip_y), size, degrees, centre)
        return Blit(result, *position, 0, 0, *result.size)

    left, top = centre[0] - size[0] / 2, centre[1] - size[1] / 2
    position = round_half_up(left), round_half_up(top)
    if x_scale != 1 or y_scale != 1:
        columns = _sample_axis(pixels.shape[1], left, size[0], flip_x, is_stepped=True)
        rows = _sample_axis(pixels.shape[0], top, size[1], flip_y, is_stepped=False)
        pixels = pixels[rows][:, columns]
    elif flips:
        pixels = flip_pixels(pixels, flip_x, flip_y)
    else:
        return Blit(picture, *position, *source)
    result = Picture(pixels)
    return Blit(result, *position, 0, 0, *result.size)


def flip_blit(blit: Blit, flip_x: bool, flip_y: bool) -> Blit:
    """Return a blit of a Picture that covers the same box, mirrored horizontally or vertically."""
    picture, x, y, left, top, width, height = blit
    assert isinstance(picture, Picture)
    if flip_x:
        left = picture.width - left - width
    if flip_y:
        top = picture.height - top - height
    return Blit(_flip_picture(picture, bool(flip_x), bool(flip_y)), x, y, left, top, width, height)


def flip_pixels(pixels: Pixels, flip_x: bool, flip_y: bool) -> Pixels:
    return pixels[:: -1 if flip_y else 1, :: -1 if flip_x else 1]


@lru_cache(128)
def _flip_picture(picture: Picture, flip_x: bool, flip_y: bool) -> Picture:
    """Mirror a whole sprite sheet, so that a host uploads it once for all its frames."""
    return Picture(flip_pixels(picture.pixels, flip_x, flip_y))


def _sample_axis(
    source_length: int, start: float, length: float, is_flipped: bool, is_stepped: bool
) -> IntArray:
    """Return the source index of each pixel from `start` to `start + length`: at least one.

    Tiled computes each row exactly, but steps along a row in fixed point.
    """
    first_pixel = round_half_up(start)
    pixel_count = max(round_half_up(start + length) - first_pixel, 1)
    step = source_length / length
    first_sample = (first_pixel + 0.5 - start) * step
    if is_flipped:
        first_sample, step = source_length - first_sample, -step
    if is_stepped:
        step = int(step * FIXED_POINT_ONE) / FIXED_POINT_ONE
    # The bias gives a sample that falls exactly between two pixels to the lower index.
    samples = first_sample - 1 / FIXED_POINT_ONE + step * np.arange(pixel_count)
    return np.clip(samples, 0, source_length - 1).astype(np.int64)


def _rotate_image(
    pixels: Pixels, size: FloatPoint, degrees: float, centre: FloatPoint
) -> tuple[Picture, Point]:
    """Scale `pixels` to `size`, and rotate them about `centre`. Also return the new top left."""
    unit_corners = (-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)
    corners = np.array([rotate_point((x * size[0], y * size[1]), degrees) for x, y in unit_corners])
    corners = np.floor((corners + centre) * 64) / 64  # Tiled's precision decides the edge pixels
    left, top = map(floor, corners.min(axis=0))
    right, bottom = map(ceil, corners.max(axis=0))
    result_size = max(right - left, 1), max(bottom - top, 1)

    # Pillow takes the inverse transform: from a destination pixel to its source pixel.
    image = Image.fromarray(np.pad(pixels, ((1, 1), (1, 1), (0, 0)), "edge"))
    x_step, y_step = pixels.shape[1] / size[0], pixels.shape[0] / size[1]
    cosine, sine = rotate_point((1, 0), degrees)
    x, y = rotate_point((left - centre[0], top - centre[1]), -degrees)
    x_coefficients = cosine * x_step, sine * x_step, x * x_step + image.width / 2
    y_coefficients = -sine * y_step, cosine * y_step, y * y_step + image.height / 2
    coefficients = x_coefficients + y_coefficients
    result = np.array(image.transform(result_size, Image.Transform.AFFINE, coefficients))

    # Clear each pixel whose centre is outside the rotated rectangle.
    xs = left + 0.5 + np.arange(result_size[0])
    ys = top + 0.5 + np.arange(result_size[1])[:, None]
    for (x0, y0), (x1, y1) in zip(corners, np.roll(corners, -1, axis=0), strict=True):
        if y1 > y0:  # the corners run clockwise, so this is a right edge
            result[xs > _step_along_edge((x0, y0), (x1, y1), ys)] = 0
        elif y1 < y0:
            result[xs <= _step_along_edge((x1, y1), (x0, y0), ys)] = 0
        else:
            result[ys[:, 0] > y0 if x0 > x1 else ys[:, 0] <= y0] = 0
    return Picture(result), (left, top)


def _step_along_edge(start: FloatPoint, end: FloatPoint, ys: np.ndarray) -> np.ndarray:
    """Return the x of a descending edge at each of `ys`. Tiled steps by rows in fixed point."""
    slope = (end[0] - start[0]) / (end[1] - start[1])
    first_y = round_half_up(start[1]) + 0.5
    first_x = floor((start[0] + (first_y - start[1]) * slope) * FIXED_POINT_ONE)
    fixed_point_xs = first_x + int(slope * FIXED_POINT_ONE) * (ys - first_y)
    return np.asarray(fixed_point_xs / FIXED_POINT_ONE)
