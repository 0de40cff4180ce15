"""Map objects, to and from <object> elements."""

from collections.abc import Container
from copy import deepcopy
from dataclasses import replace
from typing import NamedTuple
from xml.etree.ElementTree import Element

from ...world.geometry import FloatPoint, Point
from ...world.grid import Grid
from ...world.objects import MapObject
from ...world.tilemap import TileMap
from ...world.tileset import BaseTileset
from .attributes import read_bool, read_class, read_int, read_opacity, set_attributes
from .layer_data import FLIP_SHIFT, GID_MASK
from .properties import Properties, read_properties, write_properties
from .shapes import find_shape_element, read_pair, read_shape, simplify_point, write_shape_element
from .sources import ObjectSource, TilesetSource

# Tiled ignores these attributes of a template's instance when they are empty or zero.
NON_EMPTY_OVERRIDE_KEYS = ("name", "type", "class", "gid", "width", "height")
# Tiled cannot record that an object lacks a property of its tile. This lists one name a line.
DELETED_PROPERTY = "tilelab:deleted"


class ObjectRecord(NamedTuple):
    """The attributes of a MapObject that a file stores."""

    id: int
    name: str
    type: str
    position: FloatPoint
    size: FloatPoint
    rotation: float
    visible: bool
    opacity: float
    shape: str
    points: list[FloatPoint]
    text: str
    tile: int | None
    flips: int
    properties: Properties


def read_gid(element: Element) -> int:
    return read_int(element, "gid", 0, 0, 2**32 - 1)


def read_object(source: ObjectSource, world: TileMap, origin: Point) -> MapObject:
    """Create an object. `origin` is the world pixel from which Tiled measures its position."""
    record = _read_record(source, world, origin)
    if record.tile is not None:
        tileset, local_id = world.find(record.tile)
        source.tile_property_names = tuple(tileset.properties.get(local_id, ()))
    fields = record._asdict()
    fields.update(world=world, _original=source)
    return MapObject._from_valid_fields(fields)


def write_object(
    map_object: MapObject, world: TileMap, origin: Point, embedded_tilesets: Container[BaseTileset]
) -> Element:
    """Return the object's element, with only the attributes changed that differ from it."""
    source = map_object._original
    if not isinstance(source, ObjectSource):
        source = ObjectSource()
    expected = ObjectRecord(*(getattr(map_object, field) for field in ObjectRecord._fields))

    instance = replace(source, element=deepcopy(source.element))
    _write_changes(instance, expected, world, origin)
    actual = _read_record(instance, world, origin)  # this also validates the new values
    if source.template is None:
        return instance.element
    if _is_override_lost(actual, expected):
        detached = replace(source, element=deepcopy(_apply_template(source)), template=None)
        del detached.element.attrib["template"]
        _write_changes(detached, expected, world, origin)
        return detached.element
    if expected.tile is not None and world.find(expected.tile)[0] in embedded_tilesets:
        # The template's own gid refers to the tileset's file, which the map no longer uses.
        set_attributes(instance.element, gid=_encode_gid(expected))
    return instance.element


def _apply_template(source: ObjectSource) -> Element:
    """Return one element with the template's attributes and children, and then the instance's."""
    element, template = source.element, source.template
    if template is None:
        return element
    merged = Element("object", template.attrib)
    for key in "id", "x", "y", *(("type", "class") if read_class(element) else ()):
        merged.attrib.pop(key, None)
    for key, text in element.items():
        is_empty = text == "" or (text == "0" and key in ("gid", "width", "height"))
        if not (is_empty and key in NON_EMPTY_OVERRIDE_KEYS):
            merged.set(key, text)

    children = [*template, *element]
    properties = Element("properties")
    by_name = {
        child.get("name"): child
        for group in children
        if group.tag == "properties"
        for child in group.iterfind("property")
    }
    properties.extend(by_name.values())
    merged.extend([properties] if by_name else [])
    merged.extend({child.tag: child for child in children if child.tag != "properties"}.values())
    return merged


def _read_record(source: ObjectSource, world: TileMap, origin: Point) -> ObjectRecord:
    """An object inherits from its template, and then from its tile."""
    element = _apply_template(source)
    shape = read_shape(element)
    kind, size, object_class = shape.kind, shape.size, read_class(element)
    properties = read_properties(element)
    deleted_names = properties.pop(DELETED_PROPERTY, "")

    gid = read_gid(element)
    tile = (gid & GID_MASK) - 1 if gid & GID_MASK else None
    if tile is not None:
        tileset, local_id = world.find(tile)
        _, _, tile_width, tile_height = tileset.source(local_id)
        kind, size = "tile", (size[0] or tile_width, size[1] or tile_height)
        if local_id in tileset.properties:
            inherited = deepcopy(tileset.properties[local_id])
            for name in str(deleted_names).splitlines():
                inherited.pop(name, None)
            properties = inherited | properties
        if not object_class and isinstance(tileset._original, TilesetSource):
            object_class = tileset._original.tile_types.get(local_id, "")

    grid = world.grid
    return ObjectRecord(
        id=read_int(element, "id", 0),
        name=element.get("name", ""),
        type=object_class,
        position=_project_point(shape.position, grid, origin),
        size=size,
        rotation=shape.rotation,
        visible=read_bool(element, "visible", True),
        opacity=read_opacity(element),
        shape=kind,
        points=[_project_point(point, grid) for point in shape.points],
        text=element.findtext("text", ""),
        tile=tile,
        flips=gid >> FLIP_SHIFT,
        properties=properties,
    )


def _project_point(point: FloatPoint, grid: Grid, origin: Point = (0, 0)) -> FloatPoint:
    """Convert a point from Tiled's coordinates to pixels from `origin`."""
    x, y = grid.project(point)
    projected = origin[0] + x, origin[1] + y
    return point if projected == point else simplify_point(projected)  # rounding is slow


def _encode_gid(record: ObjectRecord) -> int:
    return 0 if record.tile is None else int(record.tile) + 1 | int(record.flips) << FLIP_SHIFT


def _write_changes(source: ObjectSource, new: ObjectRecord, world: TileMap, origin: Point) -> None:
    element = source.element
    # The gid comes first, because the tile supplies defaults for the other attributes.
    if new.tile is None:
        element.attrib.pop("gid", None)
    elif _encode_gid(new) != read_gid(_apply_template(source)):
        set_attributes(element, gid=_encode_gid(new))
    old = _read_record(source, world, origin)

    class_key = "class" if "class" in element.attrib else "type"
    scalars: list[tuple[str, str | float, str | float]] = [
        ("id", old.id, new.id),
        ("name", old.name, str(new.name)),
        (class_key, old.type, str(new.type)),
        ("rotation", old.rotation, new.rotation),
        ("visible", old.visible, bool(new.visible)),
        ("opacity", old.opacity, new.opacity),
    ]
    set_attributes(element, **{key: value for key, before, value in scalars if value != before})

    if tuple(new.position) != old.position:
        movement = new.position[0] - old.position[0], new.position[1] - old.position[1]
        (x, y), (dx, dy) = read_pair(element, "x", "y"), world.grid.unproject(movement)
        x, y = simplify_point((x + dx, y + dy))
        set_attributes(element, x=x, y=y)

    # Tiled needs both sides to override a template, and old versions draw no tile without a size.
    declared_size = read_pair(element, "width", "height")
    is_size_inherited = source.template is not None and not any(declared_size)
    is_tile_missing = new.tile in world.missing_tiles
    is_size_incomplete = declared_size != old.size and not is_size_inherited and not is_tile_missing
    if tuple(new.size) != old.size or is_size_incomplete:
        set_attributes(element, width=new.size[0], height=new.size[1])

    write_properties(element, new.properties | _create_deletion_marker(source, new), old.properties)
    is_reshaped = (new.shape, list(new.points), new.text) != (old.shape, old.points, old.text)
    if is_reshaped and new.tile is None:
        _write_shape(source, new, world)


def _create_deletion_marker(source: ObjectSource, new: ObjectRecord) -> Properties:
    deleted_names = [name for name in source.tile_property_names if name not in new.properties]
    return {DELETED_PROPERTY: "\n".join(deleted_names)} if deleted_names else {}


def _write_shape(source: ObjectSource, record: ObjectRecord, world: TileMap) -> None:
    old_shape = find_shape_element(_apply_template(source))
    kind = "rectangle" if record.shape == "tile" else record.shape
    points = [world.grid.unproject(point) for point in record.points]
    new_shape = write_shape_element(source.element, kind, points)
    if new_shape is not None and kind == "text":
        new_shape.text = record.text
        if old_shape is not None and old_shape.tag == "text":
            new_shape.attrib |= old_shape.attrib  # the font, colour and alignment


def _is_override_lost(actual: ObjectRecord, expected: ObjectRecord) -> bool:
    """An instance cannot remove its template's name, class, size, tile, shape or properties."""
    return (
        (actual.name, actual.type, actual.tile) != (expected.name, expected.type, expected.tile)
        or actual.size != tuple(expected.size)
        or (expected.tile is None and actual.shape != expected.shape)
        or actual.properties.keys() != expected.properties.keys()
    )
