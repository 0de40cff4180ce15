"""Tilesets, to and from <tileset> elements."""

from copy import deepcopy
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from ...world.errors import TileLabError
from ...world.geometry import FloatPoint, Point, Rect
from ...world.picture import Picture
from ...world.tileset import (
    FILL_MODES,
    RENDER_SIZES,
    BaseTileset,
    ImageCollectionTileset,
    Tileset,
    validate_animation,
)
from .attributes import (
    add_error_context,
    get_or_create_child,
    read_choice,
    read_class,
    read_colour,
    read_float,
    read_int,
    remove_children,
    set_attributes,
    set_first_attribute,
)
from .document import read_document
from .images import ImageReader, ImageWriter
from .properties import read_properties, write_properties
from .references import get_referenced_path, is_bundled
from .shapes import read_collision_shapes, read_pair, write_collision_shapes
from .sources import TilesetSource
from .wang_sets import read_wang_sets, write_wang_sets

ANCHORS: dict[str, FloatPoint] = {
    (row_name + column_name) or "center": (column / 2, row / 2)
    for row, row_name in enumerate(("top", "", "bottom"))
    for column, column_name in enumerate(("left", "", "right"))
}


class TilesetSettings(NamedTuple):
    name: str
    offset: Point
    anchor: FloatPoint | None
    render_size: str
    fill_mode: str


def read_tileset(entry: Element, images: ImageReader) -> tuple[BaseTileset, TilesetSource]:
    """Read the tileset that a map's entry holds or refers to.

    A tileset that cannot be read becomes an empty one, with the error in its TilesetSource.
    """
    source = TilesetSource(entry, entry)
    try:
        if entry.get("source"):
            source.element = read_document(get_referenced_path(entry), "tileset")
        with add_error_context(entry.get("source") or entry):
            tileset = _read_contents(source, images)
    except TileLabError as error:
        source.error = str(error)
        declared_count = source.element.get("tilecount", "")
        tile_count = int(declared_count[:8]) if declared_count.isdecimal() else 0
        name = source.element.get("name", "")
        tileset = ImageCollectionTileset({}, name=name, tile_count=max(tile_count, 1))
    tileset._original = source
    return tileset, source


def write_tileset(tileset: BaseTileset, first_tile: int, images: ImageWriter) -> Element:
    """Return a reference if the tileset still equals its own file, or else the whole tileset."""
    source = tileset._original
    if not isinstance(source, TilesetSource):
        element = _create_element(tileset, images)
        _write_contents(element, tileset, TilesetSource(element, element), images)
    elif source.error:
        element = deepcopy(source.entry)
    else:
        element = deepcopy(source.element)
        _write_contents(element, tileset, source, images)
        if source.entry.get("source"):
            is_unchanged = _flatten_element(element) == _flatten_element(source.element)
            path = get_referenced_path(source.entry)
            if is_unchanged and not is_bundled(path, images.map_path.parent):
                element = deepcopy(source.entry)
            else:
                for key in "version", "tiledversion", "source":
                    element.attrib.pop(key, None)
    set_first_attribute(element, "firstgid", first_tile + 1)
    return element


def _index_tiles(element: Element) -> dict[int, Element]:
    return {read_int(tile, "id", None, 0): tile for tile in element.iterfind("tile")}


def _read_contents(source: TilesetSource, images: ImageReader) -> BaseTileset:
    element = source.element
    tiles = _index_tiles(element)
    image = element.find("image")
    tileset: BaseTileset
    if image is None:
        tileset = _read_collection(source, tiles, images)
    else:
        tileset = _read_sheet(element, image, images)
    settings = _read_settings(element)
    tileset.name, tileset.offset, tileset.anchor, tileset.render_size, tileset.fill_mode = settings
    tileset.wang_sets = read_wang_sets(element, tileset)

    isometric_grid = _read_isometric_grid(element)
    for tile_id, tile in tiles.items():
        try:
            _read_tile(tile, tile_id, tileset, source, isometric_grid)
        except TileLabError as error:
            source.tile_errors[tile_id] = f"tileset {tileset.name!r}: tile {tile_id}: {error}"
    return tileset


def _read_sheet(element: Element, image: Element, images: ImageReader) -> Tileset:
    tileset = Tileset(
        images.read_picture(image, apply_colour_key=False),
        (read_int(element, "tilewidth", None, 1), read_int(element, "tileheight", None, 1)),
        margin=read_int(element, "margin", 0, 0),
        spacing=read_int(element, "spacing", 0, 0),
        colour_key=read_colour(image, "trans"),
    )
    if tileset.colour_key:
        images.count_pixels(tileset.picture)
    return tileset


def _read_collection(
    source: TilesetSource, tiles: dict[int, Element], images: ImageReader
) -> ImageCollectionTileset:
    for tile_id, tile in tiles.items():
        image = tile.find("image")
        if image is None:
            continue
        try:
            with add_error_context(source.entry.get("source") or source.entry):
                region = _read_region(tile, images.read_picture(image))
                if region[1] != (0, 0, *region[0].size):
                    ImageCollectionTileset({tile_id: region})  # validates the rectangle
            source.regions[tile_id] = region
        except TileLabError as error:
            source.tile_errors[tile_id] = str(error)
    return ImageCollectionTileset(source.regions, tile_count=max(tiles, default=0) + 1)


def _read_region(tile: Element, picture: Picture) -> tuple[Picture, Rect]:
    width = read_int(tile, "width", 0) or picture.width
    height = read_int(tile, "height", 0) or picture.height
    return picture, (read_int(tile, "x", 0), read_int(tile, "y", 0), width, height)


def _read_settings(element: Element) -> TilesetSettings:
    tile_offset = next(element.iterfind("tileoffset"), Element("tileoffset"))
    return TilesetSettings(
        name=element.get("name", ""),
        offset=(read_int(tile_offset, "x", 0), read_int(tile_offset, "y", 0)),
        anchor=ANCHORS.get(element.get("objectalignment", "")),
        render_size=read_choice(element, "tilerendersize", RENDER_SIZES),
        fill_mode=read_choice(element, "fillmode", FILL_MODES),
    )


def _read_isometric_grid(element: Element) -> FloatPoint | None:
    grid = element.find("grid[@orientation='isometric']")
    size = (0, 0) if grid is None else read_pair(grid, "width", "height")
    return size if min(size) >= 1 else None


def _read_tile(
    tile: Element,
    tile_id: int,
    tileset: BaseTileset,
    source: TilesetSource,
    isometric_grid: FloatPoint | None,
) -> None:
    source.tile_types[tile_id] = read_class(tile)
    properties = read_properties(tile)
    if properties:
        tileset.properties[tile_id] = properties
    probability = read_float(tile, "probability", 1.0, 0)
    if probability != 1:
        tileset.probabilities[tile_id] = probability
    if tile.find("objectgroup") is not None and tile_id in tileset:
        shapes = read_collision_shapes(tile, isometric_grid, tileset.source(tile_id)[3])
        if shapes:
            tileset.collision_shapes[tile_id] = shapes
    if tile.find("animation") is not None:
        frames = _read_frames(tile)
        for frame_tile, _ in frames:
            if frame_tile not in tileset and frame_tile in source.tile_errors:
                source.tile_errors.setdefault(tile_id, source.tile_errors[frame_tile])
        frames = [frame for frame in frames if frame[0] in tileset]
        if frames:
            tileset.animations[tile_id] = frames


def _read_frames(tile: Element) -> list[tuple[int, int]]:
    frames = tile.iterfind("animation/frame")
    return [(read_int(frame, "tileid"), read_int(frame, "duration", 0, 0)) for frame in frames]


def _create_element(tileset: BaseTileset, images: ImageWriter) -> Element:
    element = Element("tileset", name=tileset.name)
    set_attributes(element, tilewidth=tileset.tile_size[0], tileheight=tileset.tile_size[1])
    if isinstance(tileset, ImageCollectionTileset):
        set_attributes(element, tilecount=len(tileset.tiles), columns=0)
    elif isinstance(tileset, Tileset):
        set_attributes(element, spacing=tileset.spacing, margin=tileset.margin)
        set_attributes(element, tilecount=len(tileset), columns=tileset.columns)
        image = images.write_image(element, tileset.sheet)
        if tileset.colour_key:
            image.set("trans", bytes(tileset.colour_key[:3]).hex())
    else:
        raise TileLabError(f"Tiled has no {type(tileset).__name__}. Use a Tileset.")
    return element


def _write_contents(
    element: Element, tileset: BaseTileset, source: TilesetSource, images: ImageWriter
) -> None:
    _write_settings(element, tileset)
    regions = tileset.tiles if isinstance(tileset, ImageCollectionTileset) else {}
    tiles = _index_tiles(element)
    tile_ids = {*tiles, *regions, *tileset.properties, *tileset.animations}
    tile_ids |= {*tileset.probabilities, *tileset.collision_shapes}
    isometric_grid = _read_isometric_grid(element)
    for tile_id in sorted(tile_ids - source.tile_errors.keys()):
        tile = tiles[tile_id] if tile_id in tiles else SubElement(element, "tile", id=str(tile_id))
        if regions.get(tile_id) != source.regions.get(tile_id):
            _write_region(tile, regions.get(tile_id), images)
        _write_tile(tile, tile_id, tileset, isometric_grid)
    write_wang_sets(element, tileset)


def _write_settings(element: Element, tileset: BaseTileset) -> None:
    old = _read_settings(element)
    if tileset.name != old.name:
        element.set("name", tileset.name)
    if tuple(tileset.offset) != old.offset:
        x, y = tileset.offset
        set_attributes(get_or_create_child(element, "tileoffset"), x=x, y=y)
    if tileset.anchor != old.anchor:
        alignments = {anchor: name for name, anchor in ANCHORS.items()}
        if tileset.anchor is not None and tileset.anchor not in alignments:
            raise TileLabError(
                f"Tiled cannot hold the anchor {tileset.anchor} of tileset {tileset.name!r}. "
                "Use 0, 0.5 or 1 on each axis."
            )
        alignment = "unspecified" if tileset.anchor is None else alignments[tileset.anchor]
        element.set("objectalignment", alignment)
    if tileset.render_size != old.render_size:
        element.set("tilerendersize", tileset.render_size)
    if tileset.fill_mode != old.fill_mode:
        element.set("fillmode", tileset.fill_mode)


def _write_region(tile: Element, region: tuple[Picture, Rect] | None, images: ImageWriter) -> None:
    remove_children(tile, "image")
    for key in "x", "y", "width", "height":
        tile.attrib.pop(key, None)
    if region:
        picture, (x, y, width, height) = region
        images.write_image(tile, picture)
        if (width, height) != picture.size:
            set_attributes(tile, x=x, y=y, width=width, height=height)


def _write_tile(
    tile: Element, tile_id: int, tileset: BaseTileset, isometric_grid: FloatPoint | None
) -> None:
    write_properties(tile, tileset.properties.get(tile_id, {}))
    probability = tileset.probabilities.get(tile_id, 1)
    if probability != read_float(tile, "probability", 1):
        set_attributes(tile, probability=probability)
    if tile_id in tileset:
        shapes = list(tileset.collision_shapes.get(tile_id, ()))
        write_collision_shapes(tile, shapes, isometric_grid, tileset.source(tile_id)[3])
    frames = validate_animation(tile_id, tileset.animations.get(tile_id, ()))
    if frames != [frame for frame in _read_frames(tile) if frame[0] in tileset]:
        get_or_create_child(tile, "animation")[:] = [
            Element("frame", tileid=str(frame_tile), duration=str(duration))
            for frame_tile, duration in frames
        ]


def _flatten_element(element: Element) -> list[object]:
    return [(child.tag, child.attrib, child.text) for child in element.iter()]
