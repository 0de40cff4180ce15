"""Map objects: shapes and tiles at any pixel position, such as a spawn point or a wall."""

from collections import deque
from dataclasses import KW_ONLY, dataclass, field
from itertools import count
from typing import Any, ClassVar

from .base_map import BaseMap, validate_map
from .geometry import (
    Cell,
    FloatPoint,
    rotate_point,
    validate_cell,
    validate_float_point,
)
from .grid import DIAMOND_ORIENTATIONS
from .layers import ALL_FLIPS, Layer
from .observed import Observable, ObservedDict, ObservedList
from .shapes import SHAPE_KINDS, get_bounds, validate_points
from .validation import (
    Validator,
    allow_none,
    reject_property_names,
    require_choice,
    require_list_of,
    validate_bool,
    validate_dict,
    validate_integer,
    validate_number,
    validate_opacity,
    validate_string,
)

CHANGE_LOG_LENGTH = 4096

_revisions = count()


def _validate_flips(flips: Any, name: str) -> int:
    return validate_integer(flips, name, 0, ALL_FLIPS)


@dataclass(eq=False)
class MapObject(Observable):
    """`position` is in world pixels: a shape's top left, or a tile object's anchor.

    `properties` and `points` are copied when they are assigned, and can then be edited in place.
    """

    world: BaseMap
    position: FloatPoint
    _: KW_ONLY
    name: str = ""
    type: str = ""  # Tiled's editor calls it "Class"
    properties: dict[str, Any] = field(default_factory=dict)
    shape: str = "rectangle"
    size: FloatPoint = (0, 0)
    points: list[FloatPoint] = field(default_factory=list)  # in pixels from `position`
    text: str = ""
    tile: int | None = None  # only an object with a tile is drawn
    flips: int = 0  # the same four bits as TileLayer.flips
    rotation: float = 0  # in degrees, clockwise about `position`
    opacity: float = 1.0
    visible: bool = True
    id: int = 0
    _original: object = None  # the file reader's record

    _observer_attributes = ("_layers",)
    _validators: ClassVar[dict[str, Validator]] = {
        "world": validate_map,
        "position": validate_float_point,
        "name": validate_string,
        "type": validate_string,
        "properties": validate_dict,
        "shape": require_choice(SHAPE_KINDS),
        "size": validate_float_point,
        "points": validate_points,
        "text": validate_string,
        "tile": allow_none(validate_integer),
        "flips": _validate_flips,
        "rotation": validate_number,
        "opacity": validate_opacity,
        "visible": validate_bool,
    } | reject_property_names("blocked", "one_way")

    @classmethod
    def _from_valid_fields(cls, fields: dict[str, Any]) -> MapObject:
        """For file readers: adopt a dict of every field as a new object's, without validation."""
        map_object = cls.__new__(cls)
        fields["properties"] = ObservedDict(fields["properties"], map_object._report_change)
        fields["points"] = ObservedList(fields["points"], map_object._report_change)
        object.__setattr__(map_object, "__dict__", fields)
        return map_object

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "tile" and value is not None and "_original" in vars(self):  # after __init__
            self._prepare_for_tile(validate_integer(value, name))
        super().__setattr__(name, value)
        if name == "properties":
            vars(self)[name] = ObservedDict(self.properties, self._report_change)
        elif name == "points":
            vars(self)[name] = ObservedList(self.points, self._report_change)
        self._report_change()

    def __repr__(self) -> str:
        return f"{self.type or self.shape} {self.name!r} at {self.cell}"

    @property
    def cell(self) -> Cell:
        """The cell at a shape's centre, or at a tile object's base. Assign to move the object."""
        grid = self.world.grid
        width, height = self.size
        if self.tile is not None:
            anchor_x, anchor_y = get_object_anchor(self.world, self.tile)
            base_y = height - min(height, grid.cell_size[1]) / 2
            offset = width * (0.5 - anchor_x), base_y - height * anchor_y
        elif self.points:
            left, top, right, bottom = get_bounds(self.points)
            offset = (left + right) / 2, (top + bottom) / 2
        else:
            offset = grid.project((width / 2, height / 2))
        dx, dy = rotate_point(offset, self.rotation)
        return grid.pixel_to_cell((self.position[0] + dx, self.position[1] + dy))

    @cell.setter
    def cell(self, cell: Cell) -> None:
        grid = self.world.grid
        new_x, new_y = grid.cell_to_pixel(validate_cell(cell, grid.size))
        old_x, old_y = grid.cell_to_pixel(self.cell)
        self.position = self.position[0] + new_x - old_x, self.position[1] + new_y - old_y

    def _prepare_for_tile(self, tile: int) -> None:
        """Check `tile`. A point has no size to draw it at, so align it with the point's cell."""
        tileset, local_id = self.world.find(tile)
        if self.shape == "point":
            grid = self.world.grid
            cell_x, cell_y = grid.cell_to_pixel(self.cell)
            left, bottom = cell_x + grid.tile_anchor[0], cell_y + grid.tile_anchor[1]
            anchor_x, anchor_y = get_object_anchor(self.world, tile)
            self.size = width, height = tileset.source(local_id)[2:]
            self.position = left + round(width * anchor_x), bottom - round(height * (1 - anchor_y))
        self.shape = "tile"

    def _get_layers(self) -> list[ObjectLayer]:
        """Return the layers whose lists contain this object."""
        layers: list[ObjectLayer] = vars(self).setdefault("_layers", [])
        return layers

    def _report_change(self, *_: object) -> None:
        for layer in vars(self).get("_layers", ()):
            layer._log_change(self)


validate_objects = require_list_of(MapObject, "a MapObject, as add_object() returns")


@dataclass(eq=False)
class ObjectLayer(Observable, Layer):
    """A list of objects. The layer logs their changes, so that no query has to scan them all.

    `_revision` changes whenever the list, or any attribute of one of its objects, changes.
    """

    objects: list[MapObject] = field(default_factory=list, repr=False)
    top_down: bool = True  # draw the objects sorted by y, not in the list's order
    _change_log: deque[tuple[int, MapObject | None]] = field(init=False, repr=False)
    _observer_attributes = ("_change_log",)
    _validators: ClassVar[dict[str, Validator]] = Layer._validators | {"top_down": validate_bool}

    def __new__(cls, *arguments: Any, **options: Any) -> ObjectLayer:
        layer = super().__new__(cls)  # here, because a copy is not initialized by __init__
        layer._change_log = deque(maxlen=CHANGE_LOG_LENGTH)
        layer._log_change(None)
        return layer

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "objects":
            previous = vars(self).get("objects")
            if value is previous:
                return
            objects = validate_objects(value, name)
            value = ObservedList(objects, self._handle_list_change)
            self._handle_list_change(objects, previous or [])
            if previous is not None:
                previous.on_change = lambda added, removed: None
        super().__setattr__(name, value)

    def __contains__(self, map_object: MapObject) -> bool:
        return self in map_object._get_layers()

    @property
    def _revision(self) -> int:
        return self._change_log[-1][0]

    def _get_changed_objects(self, since_revision: int) -> set[MapObject] | None:
        """Return the objects added, removed or edited since, or None if the log is too short."""
        changed: set[MapObject] = set()
        for revision, map_object in reversed(self._change_log):
            if revision == since_revision:
                return changed
            if map_object is not None:
                changed.add(map_object)
        return None

    def _log_change(self, map_object: MapObject | None) -> None:
        self._change_log.append((next(_revisions), map_object))

    def _handle_list_change(self, added: list[MapObject], removed: list[MapObject]) -> None:
        for map_object in validate_objects(added, "objects"):
            map_object._get_layers().append(self)
            self._log_change(map_object)
        for map_object in removed:
            if isinstance(map_object, MapObject):
                map_object._get_layers().remove(self)
                self._log_change(map_object)
        self._log_change(None)  # the order may have changed


def get_object_anchor(world: BaseMap, tile: int) -> FloatPoint:
    """Return the point of a tile object that lies on its position, as fractions of its size."""
    tileset, _ = world.find(tile)
    is_diamond = world.grid.orientation in DIAMOND_ORIENTATIONS
    return tileset.anchor or (0.5 if is_diamond else 0, 1)
