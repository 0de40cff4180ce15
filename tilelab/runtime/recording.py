"""Saving pictures: a game as an animated GIF, and anything else as a PNG."""

import io
from contextlib import suppress
from itertools import count, pairwise
from math import ceil
from pathlib import Path

from numpy.typing import ArrayLike
from PIL import Image

from ..files.atomic_io import FileConflictError, PathLike, create_file, validate_path
from ..files.pictures import FAST_COMPRESSION_LEVEL, to_png
from ..files.versions import PROCESS_VERSIONS
from ..graphics.blit import Frame
from ..graphics.compositor import compose_frame
from ..graphics.render import render
from ..graphics.surface import DARK_COLOUR, Surface
from ..world.errors import TileLabError
from ..world.picture import Picture, as_picture
from ..world.tilemap import TileMap
from ..world.tileset import Tileset
from .screen import Screen

MAX_GIF_RATE = 50  # frames a second: browsers show a frame of under 20 ms for 100 ms
MAX_GIF_SECONDS = 60
MAX_GIF_PIXELS = 2**29  # in all frames, which the encoder holds at one byte a pixel
MAX_GIF_SIDE = 2048  # a larger picture is saved at a lower zoom


class GifRecording:
    """Collects a screen's frames as blit lists, and composes their pixels only in `encode`."""

    def __init__(self, screen: Screen, rate: float) -> None:
        self._rate = rate
        self._zoom = max(1, min(screen.zoom, MAX_GIF_SIDE // max(screen.size)))
        self._ticks_per_frame = ceil(rate / MAX_GIF_RATE)
        self._frames: list[Frame] = []
        self._frame_ticks: list[int] = []
        max_frame_count = MAX_GIF_PIXELS // (screen.width * screen.height * self._zoom**2)
        self.max_tick_count = min(
            ceil(MAX_GIF_SECONDS * rate), max_frame_count * self._ticks_per_frame
        )

    @property
    def is_full(self) -> bool:
        return self._frame_ticks[-1] - self._frame_ticks[0] >= self.max_tick_count

    def add_frame(self, frame: Frame, tick: int) -> None:
        """Keep the frame of this tick, unless it follows the last one too closely for a GIF."""
        if not self._frames or tick - self._frame_ticks[-1] >= self._ticks_per_frame:
            self._frames.append(frame)
            self._frame_ticks.append(tick)

    def encode(self) -> bytes:
        images = map(self._create_image, self._frames)
        data = io.BytesIO()
        next(images).save(
            data, "GIF", save_all=True, append_images=images, duration=self._get_durations(), loop=0
        )
        return data.getvalue()

    def _get_durations(self) -> list[int]:
        """A GIF counts in steps of 10 ms. Rounding times, not durations, keeps the speed true."""
        ticks = [*self._frame_ticks, self._frame_ticks[-1] + self._ticks_per_frame]
        times = [10 * int((tick - ticks[0]) * 100 / self._rate + 0.5) for tick in ticks]
        return [end - start for start, end in pairwise(times)]

    def _create_image(self, frame: Frame) -> Image.Image:
        image = Image.new("RGBA", (frame.width, frame.height), DARK_COLOUR)
        image.alpha_composite(Image.fromarray(compose_frame(frame)))
        paletted = image.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE)
        size = frame.width * self._zoom, frame.height * self._zoom
        return paletted.resize(size, Image.Resampling.NEAREST)


def save_recording(gif: bytes) -> str:
    """Write a GIF to the working directory under an unused name, and return a status message."""
    for number in count(1):
        path = Path(f"recording-{number}.gif")
        with suppress(FileConflictError):
            create_file(path, gif)
            break
    return f"Saved {path}."


def save_picture(source: ArrayLike | Picture | Surface | TileMap, path: PathLike) -> None:
    """Save an array of pixels, a Picture, a screen or a whole map as a PNG file, without zoom.

    A different file at `path` is first copied to tilelab-backups, unless this process wrote it.
    """
    path = validate_output_path(path, ".png")
    if isinstance(source, TileMap):
        if path.exists() and any(map(path.samefile, _list_source_files(source))):
            raise TileLabError(f"{path} is one of the map's own pictures. Choose another name.")
        pixels = render(source)
    elif isinstance(source, Surface):
        pixels = source.pixels()
    else:
        pixels = as_picture(source).pixels
    PROCESS_VERSIONS.replace_version(path, to_png(pixels, compression_level=FAST_COMPRESSION_LEVEL))


def _list_source_files(world: TileMap) -> list[Path]:
    """Return the files that a map was loaded from, and the sheets of tilesets made in code."""
    from ..files.tiled.read import list_map_files  # here, as most games never need the reader

    sheets = [tileset.sheet for tileset in world.tilesets.values() if isinstance(tileset, Tileset)]
    paths = list_map_files(world) + [sheet.path for sheet in sheets if sheet.path is not None]
    return [path for path in paths if path.exists()]


def validate_output_path(path: PathLike, suffix: str) -> Path:
    path = validate_path(path)
    if path.suffix.lower() != suffix:
        raise TileLabError(f"path must end in {suffix}, got {str(path)!r}.")
    return path
