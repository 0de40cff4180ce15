"""Draw blits on an array, one at a time: in Python, what a host does on its canvas."""

from collections.abc import Iterable
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ..world.geometry import Point, Rect
from ..world.picture import Colour, Picture, Pixels
from .blending import Blend, blend_pixels
from .blit import ERASE, Blit, Frame, clip_blits

type PackedPixels = NDArray[np.uint32]  # a pixel's four bytes as one integer, which copies faster

MAX_CACHED_AREA = 96 * 96  # of a region, in pixels
MAX_CACHED_REGIONS = 2048  # of one picture


class PreparedImage(NamedTuple):
    """Pixels, classified so that `composite_over` can use the fastest exact method."""

    pixels: PackedPixels  # 0 where transparent
    is_opaque: bool = False
    is_translucent: bool = False  # whether any alpha is between 0 and 255


def prepare_image(pixels: Pixels) -> PreparedImage:
    alpha, packed = pixels[..., 3], pack_pixels(pixels)
    if alpha.min() == 255:
        return PreparedImage(packed, is_opaque=True)
    is_translucent = bool(np.any((alpha > 0) & (alpha < 255)))
    return PreparedImage(packed * (alpha > 0), is_translucent=is_translucent)


# Weak keys, so that the cache keeps no picture alive.
_prepared_regions: WeakKeyDictionary[Picture, dict[Rect, PreparedImage]] = WeakKeyDictionary()


def prepare_region(picture: Picture, source: Rect) -> PreparedImage:
    """Return `prepare_image` of a rectangle of a picture. Small ones, such as tiles, are cached."""
    regions = _prepared_regions.get(picture)
    if regions is None or len(regions) > MAX_CACHED_REGIONS:
        regions = _prepared_regions[picture] = {}
    image = regions.get(source)
    if image is None:
        part = picture.part(source)
        if picture.opaque:
            image = PreparedImage(pack_pixels(part), is_opaque=True)
        else:
            image = prepare_image(part)
        if source[2] * source[3] <= MAX_CACHED_AREA:
            regions[source] = image
    return image


def compose_frame(frame: Frame) -> Pixels:
    """Return a frame's pixels as a (height, width, 4) RGBA array."""
    pixels = np.zeros((frame.height, frame.width, 4), np.uint8)
    draw_blits(pixels, frame.blits)
    return pixels


def draw_blits(
    pixels: Pixels, blits: Iterable[Blit], origin: Point = (0, 0), blend: Blend | None = None
) -> None:
    """Draw `blits` in order on a (height, width, 4) array whose top left is at `origin`."""
    rect = *origin, pixels.shape[1], pixels.shape[0]
    _draw_clipped(pack_pixels(pixels), blits, rect, blend)


def composite_over(target: PackedPixels, image: PreparedImage, blend: Blend | None = None) -> None:
    """Draw `image` on `target`, which has the same shape: Porter-Duff source-over, or `blend`."""
    if blend is not None:
        blended = blend_pixels(unpack_pixels(target), unpack_pixels(image.pixels), blend)
        target[:] = pack_pixels(blended)
    elif image.is_translucent:
        result = Image.alpha_composite(_convert_to_image(target), _convert_to_image(image.pixels))
        target[:] = pack_pixels(np.asarray(result)).reshape(target.shape)
    elif image.is_opaque:
        target[:] = image.pixels
    else:
        # A masked blit in which the image is its own mask: a transparent pixel shifts by 0, and
        # an opaque one by more than 32 bits, for which NumPy gives 0.
        target <<= image.pixels
        target |= image.pixels


def pack_pixels(pixels: Pixels) -> PackedPixels:
    """Return a view of RGBA bytes as one integer a pixel."""
    return pixels.view(np.uint32)[..., 0]


def unpack_pixels(packed: PackedPixels) -> Pixels:
    """The inverse of `pack_pixels`."""
    return packed[..., None].view(np.uint8)


def _convert_to_image(packed: PackedPixels) -> Image.Image:
    return Image.fromarray(unpack_pixels(packed.reshape(len(packed), -1)))


def _draw_clipped(
    target: PackedPixels,
    blits: Iterable[Blit],
    rect: Rect,
    blend: Blend | None,
) -> None:
    """Draw the parts of `blits` inside `rect` on `target`, which has the size of `rect`."""
    for picture, x, y, left, top, width, height in clip_blits(blits, rect, rect[:2]):
        destination = target[y : y + height, x : x + width]
        source = left, top, width, height
        if isinstance(picture, Frame):
            _draw_clipped(destination, picture.blits, source, blend)
        elif isinstance(picture, Colour):
            _fill_pixels(destination, picture)
        else:
            composite_over(destination, prepare_region(picture, source), blend)


def _fill_pixels(target: PackedPixels, colour: Colour) -> None:
    packed = pack_pixels(np.array(colour, np.uint8))
    if colour.alpha == 255 or colour == ERASE:
        target[:] = packed
    else:
        composite_over(target, PreparedImage(np.full_like(target, packed), is_translucent=True))
