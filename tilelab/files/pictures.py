"""Picture files."""

import io
import os
import warnings
import zlib
from pathlib import Path
from weakref import WeakValueDictionary

import numpy as np
from PIL import Image

from ..world.errors import TileLabError
from ..world.picture import ColourLike, Picture, Pixels
from .atomic_io import PathLike, compute_digest, read_bytes, validate_path

FORMATS = ("PNG", "BMP", "GIF", "JPEG", "WEBP")
MAX_FILE_PIXELS = 8192 * 8192
FAST_COMPRESSION_LEVEL = 2  # 1 is hardly faster, and its files are half as large again

# The pictures still in use, by path and file digest. A game's maps usually share their sheets.
_decoded_pictures: WeakValueDictionary[tuple[str, str], Picture] = WeakValueDictionary()


def load_picture(path: PathLike, colour_key: ColourLike | None = None) -> Picture:
    """Read a PNG, BMP, GIF, JPEG or WebP file. Pixels of the `colour_key` become transparent."""
    path = validate_path(path)
    data = read_bytes(path)
    real_path = os.path.realpath(path)
    key = real_path, compute_digest(data)
    picture = _decoded_pictures.get(key)
    if picture is None:
        picture = Picture(_decode_picture(data, path), Path(real_path))
        _decoded_pictures[key] = picture
    return picture if colour_key is None else picture.keyed(colour_key)


def to_png(
    pixels: Pixels, zoom: int = 1, compression_level: int = zlib.Z_DEFAULT_COMPRESSION
) -> bytes:
    """Encode a [row, column, channel] array as PNG, enlarged by nearest-neighbour sampling."""
    image = Image.fromarray(pixels)
    if zoom > 1:
        image = image.resize((image.width * zoom, image.height * zoom), Image.Resampling.NEAREST)
    data = io.BytesIO()
    image.save(data, "PNG", compress_level=compression_level)
    return data.getvalue()


def _decode_picture(data: bytes, path: Path) -> Pixels:
    file = io.BytesIO(data)
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=FORMATS) as image:
            if image.width * image.height > MAX_FILE_PIXELS:
                raise Image.DecompressionBombError
            return _convert_to_rgba(image)
    except Image.DecompressionBombError:
        raise TileLabError(f"{path} exceeds the limit of 8192 × 8192 pixels. Split it.") from None
    except (OSError, ValueError, SyntaxError) as error:
        raise TileLabError(
            f"{path} is corrupt, or is not a PNG, BMP, GIF, JPEG or WebP picture. Save it as PNG."
        ) from error


def _convert_to_rgba(image: Image.Image) -> Pixels:
    if image.mode == "RGBA":
        return np.asarray(image)  # convert() would copy it
    if image.mode != "I;16":
        return np.asarray(image.convert("RGBA"))
    # Pillow would clip 16-bit grey at 255, so scale it here: 65,535 is 257 × 255.
    levels = np.asarray(image, np.int32)
    pixels = np.empty((*levels.shape, 4), np.uint8)
    pixels[..., :3] = ((levels + 128) // 257)[..., np.newaxis]
    pixels[..., 3] = 255
    pixels[levels == image.info.get("transparency", -1), 3] = 0
    return pixels
