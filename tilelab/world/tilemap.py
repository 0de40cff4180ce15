"""The map: a grid, its layers, the tilesets that they use, and the sprites on top."""

from collections.abc import Iterable
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .base_map import BaseMap
from .collision import CollisionModel
from .collision_rules import BLOCKED
from .errors import TileLabError
from .fog import Fog
from .geometry import Cell, FloatPoint, validate_cell, validate_float_point, validate_point
from .grid import Grid, validate_grid
from .grids import SquareGrid
from .layers import EMPTY, FLAG_PROPERTIES, Layer, TileLayer, as_cells
from .objects import MapObject, ObjectLayer, validate_objects
from .observed import ObservedList
from .picture import Colour, validate_colour
from .sprites import Sprite
from .summary import describe_map, format_title, format_wall_candidates, list_wall_candidates
from .tileset import BaseTileset, validate_tileset
from .validation import (
    Validator,
    allow_none,
    reject_assignment,
    require_list_of,
    require_type,
    validate_dict,
    validate_integer,
    validate_list,
    validate_number,
    validate_string,
)

# The keyword arguments of add_layer and add_object that are attributes, not custom properties.
LAYER_OPTIONS = ("visible", "opacity", "tint", "offset", "parallax", "blend_mode")
OBJECT_OPTIONS = ("visible", "opacity", "rotation", "flips")


def _validate_tilesets(tilesets: Any, name: str) -> Any:
    for first_id, tileset in validate_dict(tilesets, name).items():
        validate_integer(first_id, f"Each key of {name}")
        validate_tileset(tileset, "tileset")
    return tilesets


def _validate_flags(properties: dict[str, Any]) -> None:
    """A list of tile ids, as Tileset takes, would count as True for every tile."""
    for name in FLAG_PROPERTIES:
        value = properties.get(name)
        if isinstance(value, Iterable) and not isinstance(value, str):
            raise TileLabError(
                f"{name} must be True or False, got {value!r:.60}. "
                "To select tiles, use Tileset(..., blocked=tile_ids, one_way=tile_ids)."
            )


class TileMap(BaseMap):
    """A world made from rows of tile ids. Its grid is a SquareGrid unless `grid` is given.

    >>> from tilelab import Tileset
    >>> world = TileMap([[0, 0, 1], [0, 1, 1]], Tileset(np.zeros((16, 32, 3), np.uint8), 16))
    >>> world.size, world[2, 0]
    ((3, 2), 1)
    """

    _validators: ClassVar[dict[str, Validator]] = {
        "grid": validate_grid,
        "tilesets": _validate_tilesets,
        "layers": require_list_of(Layer, "a layer"),
        "sprites": require_list_of(Sprite, "a Sprite"),
        "properties": validate_dict,
        "time": validate_number,
        "background": allow_none(validate_colour),
        "parallax_origin": validate_float_point,
        "fog": allow_none(require_type(Fog, "a Fog or None")),
        "blocked": reject_assignment("Use Tileset(..., blocked=tile_ids), or set blocked_by."),
    }

    def __init__(
        self,
        cells: ArrayLike | None,
        tileset: BaseTileset | dict[int, BaseTileset],
        grid: Grid | None = None,
    ) -> None:
        tilesets = tileset if isinstance(tileset, dict) else {0: tileset}
        _validate_tilesets(tilesets, "tileset")
        if grid is None:
            if not tilesets:
                raise TileLabError("A map without a tileset needs a grid.")
            rows, columns = as_cells([] if cells is None else cells).shape
            grid = SquareGrid((columns, rows), tilesets[min(tilesets)].tile_size)
        super().__init__(grid, tilesets)
        self.sprites: list[Sprite] = []
        self.fog: Fog | None = None
        self.properties: dict[str, Any] = {}
        self.background: Colour | None = None
        self.parallax_origin: FloatPoint = (0, 0)
        self._collision = CollisionModel(self)
        self._original: object = None  # the file reader's record, for saving without loss
        if cells is not None:
            self.add_layer(cells, "ground")

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "grid" and hasattr(self, "grid"):
            self._replace_grid(value)
            return
        if name == "fog" and isinstance(value, Fog) and value.world is not self:
            raise TileLabError("This fog belongs to another map. Create one with Fog(world).")
        super().__setattr__(name, value)

    def _replace_grid(self, grid: Grid) -> None:
        """Sprites keep their cells. To change the size, replace the tile layers first."""
        if validate_grid(grid, "grid") == self.grid:
            return
        for layer in self.tile_layers:
            layer._check_size(grid.size)
        sprite_cells = [(sprite, sprite.cell) for sprite in self.sprites]
        if grid.size != self.size:
            self.fog = None
        super().__setattr__("grid", grid)
        for sprite, cell in sprite_cells:
            if cell in grid:
                sprite.place(cell)

    def __repr__(self) -> str:
        """One line, or the whole summary for a map that was loaded from a file."""
        return format_title(self) if self._original is None else self.describe()

    def describe(self) -> str:
        """Return a summary of the map: its layers, what blocks, and what else could."""
        return describe_map(self, self._collision)

    # Layers and cells

    @property
    def cells(self) -> NDArray[np.int32]:
        """The first tile layer's array, indexed [row, column]."""
        return self._get_tile_layer().cells

    @cells.setter
    def cells(self, cells: ArrayLike) -> None:
        array = as_cells(cells)
        self._check_tiles(array)
        self._get_tile_layer().cells = array

    __iter__ = None  # or Python would iterate by calling __getitem__ with 0, 1, 2

    def __getitem__(self, cell: Cell) -> int:
        return self._get_tile_layer()[cell]

    def __setitem__(self, cell: Cell, tile: int) -> None:
        if isinstance(tile, int | np.integer) and tile > EMPTY:
            self.find(tile, cell)
        self._get_tile_layer()[cell] = tile

    def layer(self, name: str) -> Layer:
        """Return the first layer with this name."""
        for layer in self.layers:
            if layer.name == name:
                return layer
        names = [layer.name for layer in self.layers]
        raise TileLabError(f"This map has no layer {name!r}. Its layers are {names}.")

    def _get_tile_layer(self, layer: TileLayer | str | None = None) -> TileLayer:
        """Return one of the map's tile layers, given itself or its name; by default the first."""
        tile_layers = self.tile_layers
        if not tile_layers:
            raise TileLabError("This map has no tile layer. Add one with add_layer().")
        for candidate in tile_layers:
            if layer is None or layer is candidate or layer == candidate.name:
                return candidate
        names = [candidate.name for candidate in tile_layers]
        raise TileLabError(f"layer must be one of the tile layers {names}, got {layer!r:.60}.")

    def add_layer(
        self,
        cells: ArrayLike | None = None,
        name: str = "",
        tileset: BaseTileset | None = None,
        **properties: Any,
    ) -> TileLayer:
        """Add a tile layer on top, empty or with `cells`, and return it.

        With `tileset`, `cells` holds its local ids, and it gets the map's next free ids. The
        keywords visible, opacity, tint, offset, parallax and blend_mode set those attributes.
        Others become properties, such as sorted, foreground, blocked and one_way.
        """
        columns, rows = self.size
        array = np.full((rows, columns), EMPTY, np.int32) if cells is None else as_cells(cells)
        if array.shape != (rows, columns):
            raise TileLabError(
                f"These cells are {array.shape[1]} × {array.shape[0]}, but the grid is "
                f"{columns} × {rows} (columns × rows)."
            )
        _validate_flags(properties)
        options = {key: properties.pop(key) for key in LAYER_OPTIONS if key in properties}
        name = name or f"layer {len(self.layers)}"
        layer = TileLayer(array, name=name, properties=properties, **options)
        if tileset is not None:
            validate_tileset(tileset, "tileset")
            if array.max() > EMPTY:  # a higher id would select a tile of the next tileset
                tileset._validate_tile(int(array.max()), "each item of cells")
            array[array != EMPTY] += self.add_tileset(tileset)
        self._check_tiles(array)
        self.layers.append(layer)
        return layer

    # Objects

    @property
    def object_layers(self) -> list[ObjectLayer]:
        return [layer for layer in self.layers if isinstance(layer, ObjectLayer)]

    @property
    def objects(self) -> list[MapObject]:
        """The objects of every layer. Appending to this list or removing from it edits the map."""
        objects = [map_object for layer in self.object_layers for map_object in layer.objects]
        return ObservedList(objects, self._apply_object_changes)

    def _apply_object_changes(self, added: list[MapObject], removed: list[MapObject]) -> None:
        validate_objects(added, "objects")
        new_objects = [map_object for map_object in added if not self._has_object(map_object)]
        if added and not new_objects:
            return  # half of a swap, as in random.shuffle, which only reorders the list
        for map_object in removed:
            self.remove_object(map_object)
        for map_object in new_objects:
            if not self.object_layers:
                self.layers.append(ObjectLayer(name="objects"))
            map_object.world = self
            self.object_layers[-1].objects.append(map_object)

    def _has_object(self, map_object: MapObject) -> bool:
        return any(map_object in layer for layer in self.object_layers)

    def find_object(self, name: str) -> MapObject:
        """Return the first object with this name."""
        for map_object in self.objects:
            if map_object.name == name:
                return map_object
        names = sorted({map_object.name for map_object in self.objects} - {""})
        raise TileLabError(f"This map has no object {name!r}. Its objects are {names!s:.400}.")

    def add_object(
        self, cell: Cell, name: str = "", type: str = "", tile: int | None = None, **properties: Any
    ) -> MapObject:
        """Add a point, or an object that shows `tile`, at a cell of the top object layer.

        The keywords visible, opacity, rotation and flips set those attributes. Others become
        properties, such as blocked.
        """
        cell = validate_cell(cell, self.size)
        _validate_flags(properties)
        options = {key: properties.pop(key) for key in OBJECT_OPTIONS if key in properties}
        map_object = MapObject(self, self.grid.centre(cell), name=name, type=type, **options)
        map_object.properties = properties
        map_object.shape = "point"
        map_object.tile = tile
        self._apply_object_changes([map_object], [])
        return map_object

    def remove_object(self, thing: MapObject) -> None:
        """Remove an object from its layer. Removing it again does nothing."""
        require_type(MapObject, "a MapObject, as find_object returns")(thing, "thing")
        for layer in self.object_layers:
            while thing in layer:
                layer.objects.remove(thing)

    # Walls

    @property
    def blocked_by(self) -> str | tuple[str, ...]:
        """What is a wall: one name or several, of properties, layers, object classes or objects.

        The default, "blocked", selects that property on a tile, a layer or an object, and also
        the collision shapes of tiles. A property that is False opts out. Assigning a name that
        matches nothing raises an error.
        """
        names = self._collision.names
        return names[0] if len(names) == 1 else names

    @blocked_by.setter
    def blocked_by(self, names: str | Iterable[str]) -> None:
        self._set_blocked_by(names)

    def _set_blocked_by(self, names: str | Iterable[str], strict: bool = True) -> None:
        """Assign `blocked_by`. If `strict` is False, a name may match nothing."""
        is_single = isinstance(names, str) or not isinstance(names, Iterable)
        name_list = [names] if is_single else validate_list(names, "blocked_by")
        validated = tuple(validate_string(name, "Each name in blocked_by") for name in name_list)
        if strict and set(validated) - {BLOCKED}:
            candidates = list_wall_candidates(self)
            object_names = {map_object.name for map_object in self.objects if map_object.name}
            known_names = {BLOCKED}.union(object_names, *candidates.values())
            for name in validated:
                if name not in known_names:
                    raise TileLabError(
                        f"blocked_by={name!r} matches no property, layer or object of this "
                        f"map. Use one of these. {format_wall_candidates(candidates, name)}"
                    )
        self._collision.names = validated

    def is_blocked(self, cell: Cell) -> bool:
        """Return True if `cell` is off the map, has a wall tile, or has a wall over its centre."""
        cell = validate_point(cell, "cell")
        return cell not in self.grid or self._collision.is_blocked(cell)

    def blocked(self) -> NDArray[np.bool_]:
        """Return `is_blocked` for every cell, as a new [row, column] array."""
        columns, rows = self.size
        return self._collision.get_mask((slice(0, rows), slice(0, columns)))
