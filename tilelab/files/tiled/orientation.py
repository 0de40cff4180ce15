"""Tiled's orientations, to and from grids, and the origins from which Tiled measures."""

from typing import Literal, cast
from xml.etree.ElementTree import Element

from ...world.errors import TileLabError
from ...world.geometry import Cell, FloatPoint, Point, Size
from ...world.grid import DIAMOND_ORIENTATIONS, Grid
from ...world.grids import (
    RENDER_ORDERS,
    DiamondHexGrid,
    HexGrid,
    IsoGrid,
    ObliqueGrid,
    SquareGrid,
    StaggeredIsoGrid,
)
from .attributes import read_bool, read_choice, read_int, set_attributes
from .groups import compute_offset_padding
from .properties import Properties
from .shapes import read_pair

# Tiled's default comes first.
STAGGER_AXES: tuple[Literal["x", "y"], ...] = ("y", "x")
STAGGER_INDICES: tuple[Literal["odd", "even"], ...] = ("odd", "even")
# Map properties for the settings that Tiled lacks.
HEX_SIDE_PROPERTY = "tilelab:hexside"
PADDING_PROPERTY = "tilelab:padding"
MAX_TILE_SIDE = 8192


def read_orientation(root: Element, size: Size, properties: Properties) -> Grid:
    """Return the map's grid, and remove the properties that describe it from `properties`."""
    width = read_int(root, "tilewidth", None, 1, MAX_TILE_SIDE)
    height = read_int(root, "tileheight", None, 1, MAX_TILE_SIDE)
    padding = _read_padding(root, properties)
    order = read_choice(root, "renderorder", RENDER_ORDERS)
    axis = read_choice(root, "staggeraxis", STAGGER_AXES)
    index = read_choice(root, "staggerindex", STAGGER_INDICES)
    match root.get("orientation"), properties.get(HEX_SIDE_PROPERTY):
        case "orthogonal", _:
            return SquareGrid(size, (width, height), order, padding=padding)
        case "oblique", _:
            skew = read_int(root, "skewx", 0), read_int(root, "skewy", 0)
            return ObliqueGrid(size, (width, height), order, skew=skew, padding=padding)
        case "isometric", int(side):
            del properties[HEX_SIDE_PROPERTY]
            return DiamondHexGrid(size, (width - side, height), side=side, padding=padding)
        case "isometric", _:
            return IsoGrid(size, (width, height), padding=padding)
        case "staggered", _:
            return StaggeredIsoGrid(size, (width, height), axis=axis, index=index, padding=padding)
        case "hexagonal", _:
            side = read_int(root, "hexsidelength", 0)
            return HexGrid(size, (width, height), side, axis, index, padding=padding)
    raise TileLabError(
        f"Unknown orientation {root.get('orientation')!r:.40}. "
        "Use orthogonal, oblique, isometric, staggered or hexagonal."
    )


def write_orientation(root: Element, grid: Grid, properties: Properties) -> None:
    """Describe `grid`, but for its padding, in the attributes of `root` and in `properties`."""
    if not read_bool(root, "infinite"):
        set_attributes(root, width=grid.size[0], height=grid.size[1])
    root.set("orientation", grid.orientation)
    tile_size = grid.tile_size
    match grid.orientation:
        case "orthogonal":
            root.set("renderorder", cast(SquareGrid, grid).order)
        case "oblique":
            oblique = cast(ObliqueGrid, grid)
            skew_x, skew_y = oblique.skew
            set_attributes(root, renderorder=oblique.order, skewx=skew_x, skewy=skew_y)
        case "diamond-hexagonal":  # saved as diamonds that are as far apart as the hexagons
            diamond = cast(DiamondHexGrid, grid)
            root.set("orientation", "isometric")
            tile_size = diamond.stride
            properties[HEX_SIDE_PROPERTY] = diamond.side
        case "staggered" | "hexagonal":
            staggered = cast(HexGrid, grid)
            set_attributes(root, staggeraxis=staggered.axis, staggerindex=staggered.index)
            if grid.orientation == "hexagonal":
                set_attributes(root, hexsidelength=staggered.side)
    set_attributes(root, tilewidth=tile_size[0], tileheight=tile_size[1])


def get_object_origin(grid: Grid, origin: Cell) -> Point:
    """Return the world pixel of Tiled's object position (0, 0). See `MapSource.origin`."""
    first_cell = -origin[0], -origin[1]
    x, y = grid.cell_to_pixel(first_cell)
    if grid.orientation in DIAMOND_ORIENTATIONS:
        return x + grid.cell_size[0] // 2, y
    if grid.orientation == "oblique":
        return grid.corners(first_cell)[0]
    shifted_x, shifted_y = grid.cell_to_pixel((0, 0))  # a staggered map may shift its first cell
    return x - shifted_x + grid.padding[0], y - shifted_y + grid.padding[1]


def get_image_origin(root: Element, grid: Grid, origin: Cell) -> Point:
    """Return the world pixel at which Tiled draws an image layer that has no offset."""
    x, y = get_object_origin(grid, origin)
    if grid.orientation in DIAMOND_ORIENTATIONS:
        last_row = read_int(root, "height", 0) - 1
        x, _ = grid.cell_to_pixel((-origin[0], last_row - origin[1]))
    return x, y


def read_parallax_origin(root: Element, grid: Grid, origin: Cell) -> FloatPoint:
    """Return the map's parallax origin in world pixels."""
    x, y = get_image_origin(root, grid, origin)
    dx, dy = read_pair(root, "parallaxoriginx", "parallaxoriginy")
    return x + dx, y + dy


def _read_padding(root: Element, properties: Properties) -> tuple[int, int, int, int]:
    values = str(properties.pop(PADDING_PROPERTY, "")).split()
    if not values:
        return compute_offset_padding(root)
    sides = ("left", "top", "right", "bottom")
    element = Element(PADDING_PROPERTY, dict(zip(sides, values, strict=False)))
    left, top, right, bottom = (read_int(element, side, None, 0) for side in sides)
    return left, top, right, bottom
