"""Displays a picture, a tileset or a map on a screen of its size."""

from numpy.typing import ArrayLike

from ..graphics.tileset_preview import render_tileset
from ..world.errors import TileLabError
from ..world.picture import Picture, as_picture
from ..world.tilemap import TileMap
from ..world.tileset import BaseTileset
from .component import Component
from .mapview import MapView
from .screen import Screen


def show(
    source: Picture | ArrayLike | BaseTileset | TileMap, /, zoom: int = 1, label: str = ""
) -> Screen:
    """Return a screen that shows a picture, an array, a tileset with its tile ids, or a map."""
    if isinstance(source, TileMap):
        return MapView(source, zoom=zoom, label=label)
    picture = render_tileset(source) if isinstance(source, BaseTileset) else as_picture(source)
    screen = Screen(*picture.size, zoom, label=label)
    screen.blit(picture)
    return screen.present()


def side_by_side(*screens: Component) -> Component:
    """Return the screens, or Lives, as one row that wraps in a narrow window."""
    for screen in screens:
        if not isinstance(screen, Component):
            raise TileLabError(
                f"side_by_side takes screens, got {screen!r:.60}. Use show(picture)."
            )
    return Component([screens])
