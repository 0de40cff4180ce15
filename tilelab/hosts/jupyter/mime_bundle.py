"""What a saved notebook keeps of an output: a PNG, and text with a digest of its pixels."""

import html
from base64 import b64encode
from collections.abc import Sequence
from typing import Any

import numpy as np
from IPython.core.getipython import get_ipython
from IPython.display import display

from ...files.pictures import to_png
from ...graphics.blit import Frame
from ...graphics.chunk_cache import ChunkCache
from ...graphics.compositor import compose_frame
from ...graphics.tileset_preview import render_tileset
from ...runtime.component import Component, DisplayedScreen, compute_digest
from ...world.picture import Picture, Pixels
from ...world.tilemap import TileMap
from ...world.tileset import BaseTileset

type MimeBundle = tuple[dict[str, Any], dict[str, Any]]  # data and metadata, by MIME type

# A stored picture of a screen gets a lower zoom, and one of a map is cropped, to fit this.
MAX_STORED_SIDE = 2048
STORED_ROW_WIDTH = 900  # screens are stored side by side, in rows of this width
STORED_GAP = 12


def create_component_bundle(component: Component) -> MimeBundle:
    """The text is not ipywidgets', which is cut at 110 characters: nbval compares nothing else."""
    screens = component.screens
    if not screens:
        return {"text/plain": repr(component)}, {}
    alt_text = "; ".join(screen.label or "Picture" for screen in screens)
    return _create_bundle(repr(component), _arrange_screens(screens), alt_text)


def display_with_alt_text(figure: object, alt_text: str) -> None:
    """Display a picture, such as a matplotlib figure, with a description for screen readers."""
    display(figure, metadata={"image/png": {"alt": alt_text}})


def register_formatters() -> None:
    """Make a Picture, a tileset or a TileMap show its pixels when it is a cell's last value."""
    formatter = get_ipython().display_formatter.mimebundle_formatter  # type: ignore[union-attr]
    formatter.for_type(BaseTileset, _create_tileset_bundle)
    formatter.for_type(Picture, lambda picture, **_: _create_still_bundle(picture, picture.pixels))
    formatter.for_type(TileMap, _create_map_bundle)


def _create_map_bundle(world: TileMap, **_: Any) -> MimeBundle:
    """A notebook shows one form of an output, so the HTML has both the summary and the picture."""
    data, metadata = _create_still_bundle(world, _render_corner(world))
    summary = f'<pre style="white-space:pre-wrap">{html.escape(repr(world))}</pre>'
    image = f'<img alt="The map" src="data:image/png;base64,{data["image/png"]}">'
    return data | {"text/html": summary + image}, metadata


def _create_tileset_bundle(tileset: BaseTileset, **_: Any) -> MimeBundle:
    """The text has no digest, as notebooks that show a tileset have stored its plain repr."""
    return _create_bundle(repr(tileset), render_tileset(tileset).pixels, repr(tileset))


def _create_still_bundle(source: object, pixels: Pixels) -> MimeBundle:
    return _create_bundle(f"{source!r} #{compute_digest(pixels)}", pixels, repr(source))


def _create_bundle(text: str, pixels: Pixels, alt_text: str) -> MimeBundle:
    data = {"text/plain": text, "image/png": b64encode(to_png(pixels)).decode()}
    return data, {"image/png": {"alt": alt_text}}


def _render_corner(world: TileMap) -> Pixels:
    width, height = (min(length, MAX_STORED_SIDE) for length in world.grid.pixel_size)
    blits = ChunkCache(world).get_blits((0, 0, width, height))
    return compose_frame(Frame(width, height, blits))


def _arrange_screens(screens: Sequence[DisplayedScreen]) -> Pixels:
    placed_images = []
    x = y = right = bottom = 0
    for screen in screens:
        pixels = screen.pixels()
        zoom = max(1, min(screen.zoom, MAX_STORED_SIDE // max(pixels.shape[:2])))
        pixels = pixels.repeat(zoom, axis=0).repeat(zoom, axis=1)
        height, width = pixels.shape[:2]
        if x > 0 and x + width > STORED_ROW_WIDTH:
            x = 0
            y = bottom + STORED_GAP
        placed_images.append((np.s_[y : y + height, x : x + width], pixels))
        right = max(right, x + width)
        bottom = max(bottom, y + height)
        x += width + STORED_GAP
    page = np.zeros((bottom, right, 4), np.uint8)
    for region, pixels in placed_images:
        page[region] = pixels
    return page
