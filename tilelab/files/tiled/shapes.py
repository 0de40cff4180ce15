"""The geometry of <object> elements, in Tiled's coordinates, and the collision shapes of tiles."""

from xml.etree.ElementTree import Element, SubElement

from ...world.errors import TileLabError
from ...world.geometry import FloatPoint
from ...world.shapes import Shape, create_outline
from .attributes import (
    get_or_create_child,
    read_float,
    read_number,
    remove_children,
    set_attributes,
    simplify_number,
)
from .json_codec import MARKER_SHAPES, POINT_LIST_SHAPES

SHAPE_TAGS = (*MARKER_SHAPES, *POINT_LIST_SHAPES, "text")
DECIMAL_PLACES = 9  # removes the rounding error of a projection


def simplify_point(point: FloatPoint) -> FloatPoint:
    x, y = point
    if x % 1 == 0 and y % 1 == 0:
        return int(x), int(y)
    return simplify_number(round(x, DECIMAL_PLACES)), simplify_number(round(y, DECIMAL_PLACES))


def read_pair(element: Element, x_key: str, y_key: str) -> FloatPoint:
    return read_number(element, x_key), read_number(element, y_key)


def find_shape_element(element: Element) -> Element | None:
    """Return the child that defines an object's shape. A rectangle has none."""
    for child in element[::-1]:
        if child.tag in SHAPE_TAGS:
            return child
    return None


def read_shape(element: Element) -> Shape:
    shape_element = find_shape_element(element)
    kind, points = "rectangle", []
    if shape_element is not None:
        kind = shape_element.tag
        for pair in shape_element.get("points", "").split():
            x, _, y = pair.partition(",")
            point = Element(f"a point of the {kind}", x=x, y=y)
            points.append(simplify_point((read_float(point, "x"), read_float(point, "y"))))
    position, size = read_pair(element, "x", "y"), read_pair(element, "width", "height")
    rotation = read_number(element, "rotation")
    return Shape(kind, position, size, tuple(points), rotation)


def write_shape_element(element: Element, kind: str, points: list[FloatPoint]) -> Element | None:
    """Replace the child that defines an object's shape, and return the new one."""
    if kind not in (*SHAPE_TAGS, "rectangle"):
        raise TileLabError(f"shape must be rectangle, {', '.join(SHAPE_TAGS)}, got {kind!r:.40}.")
    remove_children(element, *SHAPE_TAGS)
    if kind == "rectangle":
        return None
    shape_element = SubElement(element, kind)
    if kind in POINT_LIST_SHAPES:
        shape_element.set("points", " ".join(f"{x},{y}" for x, y in map(simplify_point, points)))
    return shape_element


def read_collision_shapes(
    tile: Element, isometric_grid: FloatPoint | None, tile_height: int
) -> list[Shape]:
    """Return a tile's shapes, in pixels from the top left of its image.

    In a tileset with an `isometric_grid` size, Tiled measures them along the axes of a diamond
    at the bottom left of the image.
    """
    shapes = [read_shape(element) for element in tile.iterfind("objectgroup/object")]
    shapes = [
        shape._replace(kind="rectangle") if shape.kind == "text" else shape for shape in shapes
    ]
    if isometric_grid is None:
        return shapes
    width, height = isometric_grid

    def project(point: FloatPoint) -> FloatPoint:
        x, y = point
        return simplify_point(((x - y) * width / height / 2, (x + y) / 2))

    projected_shapes = []
    for shape in map(_convert_to_vertices, shapes):
        x, y = project(shape.position)
        position = simplify_point((x + width / 2, y + tile_height - height))
        points = tuple(map(project, shape.points))
        projected_shapes.append(shape._replace(position=position, points=points))
    return projected_shapes


def write_collision_shapes(
    tile: Element, shapes: list[Shape], isometric_grid: FloatPoint | None, tile_height: int
) -> None:
    """The inverse of `read_collision_shapes`. An unchanged shape keeps its element."""
    old_shapes = read_collision_shapes(tile, isometric_grid, tile_height)
    if shapes == old_shapes:
        return
    old_elements = list(zip(old_shapes, tile.findall("objectgroup/object"), strict=True))
    group = get_or_create_child(tile, "objectgroup")
    group.set("draworder", "index")
    remove_children(group, "object")
    for number, shape in enumerate(shapes, 1):
        unchanged = next((pair for pair in old_elements if pair[0] == shape), None)
        if unchanged:
            old_elements.remove(unchanged)
            element = unchanged[1]
        elif isometric_grid:
            element = _create_shape_object(_unproject_shape(shape, isometric_grid, tile_height))
        else:
            element = _create_shape_object(shape)
        set_attributes(element, id=number)
        group.append(element)


def _create_shape_object(shape: Shape) -> Element:
    element = Element("object")
    (x, y), (width, height) = shape.position, shape.size
    set_attributes(element, x=x, y=y, width=width, height=height, rotation=shape.rotation)
    write_shape_element(element, shape.kind, list(shape.points))
    return element


def _unproject_shape(shape: Shape, isometric_grid: FloatPoint, tile_height: int) -> Shape:
    width, height = isometric_grid

    def unproject(point: FloatPoint) -> FloatPoint:
        x, y = point
        return simplify_point((y + x * height / width, y - x * height / width))

    shape = _convert_to_vertices(shape)
    x, y = shape.position
    position = unproject((x - width / 2, y - tile_height + height))
    return shape._replace(position=position, points=tuple(map(unproject, shape.points)))


def _convert_to_vertices(shape: Shape) -> Shape:
    """Replace a shape that has a size with a polygon, which a projection can shear."""
    if shape.kind not in ("rectangle", "ellipse", "capsule"):
        return shape
    points = create_outline(shape.kind, shape.size)
    return shape._replace(kind="polygon", size=(0, 0), points=points)
