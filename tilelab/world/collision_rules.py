"""What is a wall: the properties, layers and objects that `blocked_by` selects."""

from collections.abc import Mapping
from enum import Enum
from typing import Any

from .base_map import BaseMap
from .geometry import FloatPoint, rotate_point
from .layers import FLIP_DIAGONAL, Layer, flip_point, parse_bool, split_rotation
from .objects import MapObject, get_object_anchor
from .shapes import Polygon, Solid, create_outline, create_solid
from .tileset import BaseTileset

BLOCKED, ONE_WAY = "blocked", "one_way"  # property names


class Solidity(Enum):
    UNMARKED = "unmarked"
    PASSABLE = "passable"  # marked as no wall
    SOLID = "solid"
    ONE_WAY = "one way"


class CollisionRules:
    """A snapshot of what the tilesets and `blocked_by` make solid, with caches derived from it.

    The most specific mark decides: an object's, then its tile's, then its layer's. But nothing
    on a layer that is marked as passable blocks.
    """

    def __init__(self, world: BaseMap, names: tuple[str, ...]) -> None:
        self.world = world
        self.grid = world.grid
        self.names = names
        self._tileset_revisions = self._list_tileset_revisions()
        # Both are keyed by the map's tile ids.
        self.tile_solidities: dict[int, Solidity] = {}
        self.tile_polygons: dict[int, list[Polygon]] = {}
        for first_id, tileset in sorted(world.tilesets.items()):
            for local_id, properties in tileset.properties.items():
                solidity = self.classify_properties(properties)
                if solidity is not Solidity.UNMARKED and self._owns_tile(first_id, local_id):
                    self.tile_solidities[first_id + local_id] = solidity
            for local_id in tileset.collision_shapes:
                if not self._owns_tile(first_id, local_id):
                    continue
                polygons = _create_tile_polygons(tileset, local_id)
                if polygons:
                    self.tile_polygons[first_id + local_id] = polygons

    def _owns_tile(self, first_id: int, local_id: int) -> bool:
        """Return True if a tileset has `local_id`, and no later tileset starts at or before it."""
        tilesets = self.world.tilesets
        is_shadowed = any(first_id < other <= first_id + local_id for other in tilesets)
        return local_id in tilesets[first_id] and not is_shadowed

    def is_current(self, names: tuple[str, ...]) -> bool:
        """Return True if the snapshot still equals the map's grid and tilesets."""
        current = self.world.grid, names, self._list_tileset_revisions()
        return current == (self.grid, self.names, self._tileset_revisions)

    def _list_tileset_revisions(self) -> list[tuple[int, BaseTileset, int]]:
        return [(key, tileset, tileset._revision) for key, tileset in self.world.tilesets.items()]

    def classify_properties(self, properties: Mapping[str, Any]) -> Solidity:
        if not properties:
            return Solidity.UNMARKED
        if parse_bool(properties.get(ONE_WAY)):
            return Solidity.ONE_WAY
        values = [_is_on(name, properties[name]) for name in self.names if name in properties]
        if any(values):
            return Solidity.SOLID
        if values or not parse_bool(properties.get(BLOCKED, True)):
            return Solidity.PASSABLE
        return Solidity.UNMARKED

    def classify_layer(self, layer: Layer) -> Solidity:
        solidity = self.classify_properties(layer.properties)
        if layer.name in self.names and solidity is not Solidity.ONE_WAY:
            return Solidity.SOLID
        return solidity

    def classify_tile(self, tile: int, layer_solidity: Solidity) -> Solidity:
        return _inherit_solidity(self.tile_solidities.get(tile, Solidity.UNMARKED), layer_solidity)

    def get_tile_polygons(self, tile: int, solidity: Solidity) -> list[Polygon]:
        """Return a tile's collision shapes if they apply. Unmarked, they do with the default."""
        is_off = solidity is Solidity.UNMARKED and BLOCKED not in self.names
        if is_off or solidity is Solidity.PASSABLE:
            return []
        return self.tile_polygons.get(tile, [])

    def create_tile_solids(self, tile: int, flips: int, layer_solidity: Solidity) -> list[Solid]:
        """Return a tile's collision shapes as they are drawn, from the top left of a cell's box."""
        solidity = self.classify_tile(tile, layer_solidity)
        tileset, local_id = self.world.find(tile)
        image_size = tileset.source(local_id)[2:]
        box_size = self.grid.tile_size if tileset.render_size == "grid" else image_size
        scale_x, scale_y = tileset._get_scale(image_size, box_size)
        width, height = box_size
        flips, degrees = split_rotation(flips, self.grid.orientation)
        if flips & FLIP_DIAGONAL:
            width, height = height, width
        centre_x = self.grid.tile_anchor[0] + tileset.offset[0] * scale_x + width / 2
        centre_y = self.grid.tile_anchor[1] + tileset.offset[1] * scale_y - height / 2

        solids = []
        for polygon in self.get_tile_polygons(tile, solidity):
            points = [flip_point((x * scale_x, y * scale_y), flips) for x, y in polygon]
            points = _transform_points(points, degrees, (centre_x, centre_y))
            solids.append(create_solid(points, solidity is Solidity.ONE_WAY))
        return solids

    def create_object_solids(
        self, map_object: MapObject, layer_solidity: Solidity, layer_offset: FloatPoint
    ) -> list[Solid]:
        """Return the solids of an object, in world pixels; [] if it does not block."""
        own_solidity = self.classify_properties(map_object.properties)
        is_named = map_object.type in self.names or map_object.name in self.names
        if own_solidity is Solidity.UNMARKED and is_named:
            own_solidity = Solidity.SOLID
        if own_solidity is Solidity.UNMARKED and map_object.tile is not None:
            own_solidity = self.tile_solidities.get(map_object.tile, Solidity.UNMARKED)
        solidity = _inherit_solidity(own_solidity, layer_solidity)
        is_marked = solidity in (Solidity.SOLID, Solidity.ONE_WAY)
        is_one_way = solidity is Solidity.ONE_WAY
        position = (
            map_object.position[0] + layer_offset[0],
            map_object.position[1] + layer_offset[1],
        )

        if map_object.tile is not None:
            polygons = self._create_tile_object_polygons(map_object, map_object.tile, solidity)
        elif not is_marked:
            return []
        elif map_object.points:
            polygons = [create_outline(map_object.shape, (0, 0), map_object.points)]
        elif map_object.shape == "point" and own_solidity is not Solidity.UNMARKED:
            cell = self.grid.pixel_to_cell(position)
            return [create_solid(self.grid.corners(cell), is_one_way)]
        else:
            outline = create_outline(map_object.shape, map_object.size)
            polygons = [tuple(map(self.grid.project, outline))]
        return [
            create_solid(_transform_points(polygon, map_object.rotation, position), is_one_way)
            for polygon in polygons
            if polygon
        ]

    def _create_tile_object_polygons(
        self, map_object: MapObject, tile: int, solidity: Solidity
    ) -> list[Polygon]:
        """Return the tile's collision shapes, or else its rectangle, from the object's position."""
        polygons = self.get_tile_polygons(tile, solidity)
        if not polygons and solidity not in (Solidity.SOLID, Solidity.ONE_WAY):
            return []
        tileset, local_id = self.world.find(tile)
        image_width, image_height = tileset.source(local_id)[2:]
        if not polygons:
            outline = create_outline("rectangle", (image_width, image_height))
            polygons = [tuple((x - image_width / 2, y - image_height / 2) for x, y in outline)]
        width, height = map_object.size
        scale_x, scale_y = tileset._get_scale((image_width, image_height), map_object.size)
        anchor_x, anchor_y = get_object_anchor(self.world, tile)
        centre_x = width * (0.5 - anchor_x) + tileset.offset[0] * scale_x
        centre_y = height * (0.5 - anchor_y) + tileset.offset[1] * scale_y
        transformed = []
        for polygon in polygons:
            points = [flip_point((x * scale_x, y * scale_y), map_object.flips) for x, y in polygon]
            transformed.append(tuple(_transform_points(points, 0, (centre_x, centre_y))))
        return transformed


def _is_on(name: str, value: object) -> bool:
    """Maps often use a property with an empty string as a tag, such as Collision=""."""
    is_tag = name != BLOCKED and isinstance(value, str) and not value
    return is_tag or parse_bool(value)


def _inherit_solidity(own: Solidity, layer: Solidity) -> Solidity:
    """Combine the mark of a tile or an object with that of its layer."""
    if own is Solidity.UNMARKED or layer is Solidity.PASSABLE:
        return layer
    if own is Solidity.SOLID and layer is Solidity.ONE_WAY:
        return layer
    return own


def _create_tile_polygons(tileset: BaseTileset, local_id: int) -> list[Polygon]:
    """Return a tile's collision shapes, in pixels from the centre of its image."""
    _, _, width, height = tileset.source(local_id)
    polygons = []
    for shape in tileset.collision_shapes[local_id]:
        outline = create_outline(shape.kind, shape.size, shape.points)
        position = shape.position[0] - width / 2, shape.position[1] - height / 2
        if outline:
            polygons.append(tuple(_transform_points(outline, shape.rotation, position)))
    return polygons


def _transform_points(
    points: Polygon | list[FloatPoint], degrees: float, translation: FloatPoint
) -> list[FloatPoint]:
    """Rotate `points` about (0, 0), then translate them."""
    rotated = [rotate_point(point, degrees) for point in points] if degrees else points
    return [(x + translation[0], y + translation[1]) for x, y in rotated]
