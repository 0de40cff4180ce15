"""What each part of a loaded map keeps of its file, in its `_original` attribute."""

from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from ...world.geometry import Cell, Rect
from ...world.picture import Picture
from ..versions import Digests


@dataclass
class MapSource:
    root: Element = field(default_factory=lambda: Element("map", version="1.10", infinite="0"))
    origin: Cell = (0, 0)  # Tiled's coordinates of cell (0, 0); not zero on an infinite map
    shadowed_entries: list[Element] = field(default_factory=list)  # tilesets with a reused firstgid
    paths: list[str] = field(default_factory=list)  # absolute, for each read of a file
    digests: Digests = field(default_factory=dict)  # of each map file as last loaded or saved


@dataclass
class LayerSource:
    element: Element
    picture: Picture | None = None  # the one that an image layer's element refers to


@dataclass
class TilesetSource:
    entry: Element  # the map's <tileset>: a reference to a file, or the whole tileset
    element: Element  # the whole tileset
    tile_types: dict[int, str] = field(default_factory=dict)
    regions: dict[int, tuple[Picture, Rect]] = field(default_factory=dict)  # of a collection
    # Deferred error messages, which are raised only if the map uses the tileset or the tile.
    error: str = ""
    tile_errors: dict[int, str] = field(default_factory=dict)


@dataclass
class ObjectSource:
    element: Element = field(default_factory=lambda: Element("object"))
    template: Element | None = None  # the template's <object>, with a gid of this map
    tile_property_names: tuple[str, ...] = ()  # those that its tile had on loading
