"""From a Tiled map file to a TileMap."""

import os
from collections.abc import Iterable
from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np

from ...world.errors import TileLabError
from ...world.layers import BLEND_MODES, EMPTY, ImageLayer, Layer, TileLayer
from ...world.objects import ObjectLayer
from ...world.tilemap import TileMap
from ...world.tileset import BaseTileset
from ..atomic_io import PathLike, read_bytes, record_reads, validate_path
from ..versions import PROCESS_VERSIONS
from .attributes import (
    add_error_context,
    describe_element,
    get_or_create_child,
    read_bool,
    read_choice,
    read_colour,
    read_int,
    set_attributes,
)
from .document import parse_document, read_document
from .groups import InheritedStyle, iter_leaf_layers
from .images import ImageReader
from .layer_data import GID_MASK, assemble_layer, check_cell_count, read_chunks
from .objects import read_gid, read_object
from .orientation import get_image_origin, get_object_origin, read_orientation, read_parallax_origin
from .properties import read_properties
from .references import get_referenced_path, is_local_reference
from .sources import LayerSource, MapSource, ObjectSource, TilesetSource
from .tilesets import read_tileset

BLOCKED_BY_PROPERTY = "tilelab:blockedby"  # one name on each line


def load(path: PathLike, blocked_by: str | Iterable[str] | None = None) -> TileMap:
    """Read a map in the format of the Tiled editor: .tmx, .tmj or .json.

    `blocked_by` says what the walls are: one name or several, each of a property, a layer or an
    object class. A name that matches nothing raises TileLabError, which lists the candidates.
    A missing or broken file raises TileLabError only if the map uses it.
    """
    path = validate_path(path)
    with record_reads() as paths:
        data = read_bytes(path)
        root = parse_document(data, path, "map")
        with add_error_context(path):
            reader = _MapReader(root)
            world = reader.read_map()
            if blocked_by is not None:
                world._set_blocked_by(blocked_by)
    reader.source.paths = paths
    PROCESS_VERSIONS.record_version(path, data, reader.source.digests)
    return world


def load_tileset(path: PathLike) -> BaseTileset:
    """Read a Tiled tileset (.tsx, .tsj or .json), with its properties, animations and Wang sets."""
    entry = Element("tileset", source=os.path.abspath(validate_path(path)))
    tileset, source = read_tileset(entry, ImageReader())
    for error in source.error, *source.tile_errors.values():
        if error:
            raise TileLabError(error)
    return tileset


def list_map_files(world: TileMap) -> list[Path]:
    """Return the absolute path of each file that `load` read for this map, the map's own first."""
    paths = world._original.paths if isinstance(world._original, MapSource) else []
    return [Path(path) for path in dict.fromkeys(paths)]


class _MapReader:
    def __init__(self, root: Element) -> None:
        self.root = root
        self.images = ImageReader()
        self.bounds, self.chunks = read_chunks(root)
        self.source = MapSource(root, origin=self.bounds[:2])
        self.templates: dict[tuple[Path, bool], Element] = {}
        self.tileset_sources: dict[int, TilesetSource] = {}  # by first tile id
        self.checked_tiles = {EMPTY}

        properties = read_properties(root)
        self.world = TileMap(None, {}, read_orientation(root, self.bounds[2:], properties))
        self.world.properties = properties
        check_cell_count(len(self.chunks) * self.bounds[2] * self.bounds[3])

    def read_map(self) -> TileMap:
        world, root = self.world, self.root
        world._original = self.source
        world.background = read_colour(root, "backgroundcolor")
        world.parallax_origin = read_parallax_origin(root, world.grid, self.source.origin)
        self._read_tilesets()
        for element, style in iter_leaf_layers(root):
            with add_error_context(element):
                world.layers.append(self._read_layer(element, style))
        if BLOCKED_BY_PROPERTY in world.properties:
            names = tuple(str(world.properties.pop(BLOCKED_BY_PROPERTY)).splitlines())
            world._set_blocked_by(names[0] if len(names) == 1 else names, strict=False)
        return world

    def _read_tilesets(self) -> None:
        entries: dict[int, Element] = {}
        for entry in self.root.iterfind("tileset"):
            first_tile = read_int(entry, "firstgid", None, 1) - 1
            if first_tile in entries:  # as in Tiled, the later one wins
                self.source.shadowed_entries.append(entries[first_tile])
            entries[first_tile] = entry
        for first_tile, entry in entries.items():
            self._add_tileset(entry, first_tile)

    def _add_tileset(self, entry: Element, first_tile: int | None = None) -> int:
        tileset, source = read_tileset(entry, self.images)
        if first_tile is None:
            first_tile = self.world.add_tileset(tileset)
        self.world.tilesets[first_tile] = tileset
        self.tileset_sources[first_tile] = source
        return first_tile

    def _read_layer(self, element: Element, style: InheritedStyle) -> Layer:
        source = LayerSource(element)
        layer: Layer
        match element.tag:
            case "layer":
                layer = self._read_tile_layer(element)
            case "objectgroup":
                layer = self._read_object_layer(element)
            case _:
                layer = self._read_image_layer(element, style.visible)
                source.picture = layer.picture
        layer.name = element.get("name", "")
        layer.properties = {**style.group_properties, **read_properties(element)}
        layer.blend_mode = read_choice(element, "mode", BLEND_MODES)
        layer.visible, layer.opacity, layer.tint = style.visible, style.opacity, style.tint
        layer.offset, layer.parallax = style.offset, style.parallax
        layer._original = source
        return layer

    def _read_tile_layer(self, element: Element) -> TileLayer:
        layer = assemble_layer(self.chunks.pop(element), self.bounds)
        has_deferred_errors = any(source.tile_errors for source in self.tileset_sources.values())
        if has_deferred_errors or not self._has_all_tiles(layer):
            for tile in np.unique(layer.cells).tolist():
                self._check_used_tile(tile)
        return layer

    def _read_object_layer(self, element: Element) -> ObjectLayer:
        origin = get_object_origin(self.world.grid, self.source.origin)
        objects = []
        for child in element.iterfind("object"):
            try:  # faster than add_error_context, for thousands of objects
                source = ObjectSource(child, self._read_template(child))
                gid = read_gid(child) & GID_MASK
                if not gid and source.template is not None:
                    gid = read_gid(source.template) & GID_MASK
                self._check_used_tile(gid - 1)
                objects.append(read_object(source, self.world, origin))
            except TileLabError as error:
                raise TileLabError(f"{describe_element(child)}: {error}") from None
        return ObjectLayer(objects, top_down=element.get("draworder") != "index")

    def _read_image_layer(self, element: Element, is_visible: bool) -> ImageLayer:
        image = element.find("image")
        picture = None
        if image is not None and (image.get("source") or len(image)):
            try:
                picture = self.images.read_picture(image)
            except TileLabError:
                if is_visible:  # a hidden layer is often a sketch that was never distributed
                    raise
        position = get_image_origin(self.root, self.world.grid, self.source.origin)
        repeat = read_bool(element, "repeatx"), read_bool(element, "repeaty")
        return ImageLayer(picture, position, repeat)

    def _has_all_tiles(self, layer: TileLayer) -> bool:
        try:
            self.world._check_tiles(layer.cells)
        except TileLabError:
            return False
        return True

    def _check_used_tile(self, tile: int) -> None:
        """Raise the tile's deferred error, if any. Record the tile if no tileset has it."""
        if tile in self.checked_tiles:
            return
        self.checked_tiles.add(tile)
        first_tile = max((first for first in self.tileset_sources if first <= tile), default=None)
        if first_tile is not None:
            source = self.tileset_sources[first_tile]
            error = source.error or source.tile_errors.get(tile - first_tile)
            if error:
                raise TileLabError(error)
        if first_tile is None or tile - first_tile not in self.world.tilesets[first_tile]:
            self.world.missing_tiles.add(tile)

    def _read_template(self, instance: Element) -> Element | None:
        """Return the <object> of the instance's template, with its gid converted to this map's."""
        if not instance.get("template"):
            return None
        path = get_referenced_path(instance)
        inherits_gid = not read_gid(instance)
        if (path, inherits_gid) not in self.templates:
            root = read_document(path, "template")
            template = get_or_create_child(root, "object")
            with add_error_context(path):
                gid = read_gid(template)
                template.attrib.pop("gid", None)
                if gid and inherits_gid:
                    entry = get_or_create_child(root, "tileset")
                    local_gid = gid - read_int(entry, "firstgid", 1) + 1
                    set_attributes(template, gid=local_gid + self._find_first_tile(entry))
            self.templates[path, inherits_gid] = template
        return self.templates[path, inherits_gid]

    def _find_first_tile(self, entry: Element) -> int:
        """Return the first tile id of a template's tileset, which is added if the map lacks it."""
        real_path = os.path.realpath(get_referenced_path(entry))
        for first_tile, source in self.tileset_sources.items():
            reference = source.entry.get("source", "")
            if is_local_reference(reference) and os.path.realpath(reference) == real_path:
                return first_tile
        return self._add_tileset(entry)
