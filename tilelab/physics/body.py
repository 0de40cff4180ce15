"""A sprite that moves in pixels and collides with the map's walls."""

from math import ceil, floor, inf
from typing import NamedTuple

from ..world.errors import TileLabError
from ..world.geometry import (
    RECT_FORM,
    Cell,
    FloatPoint,
    FloatRect,
    Point,
    Rect,
    round_half_up,
    validate_cell,
    validate_float_point,
    validate_numbers,
)
from ..world.shapes import Bounds, find_contact, overlaps_box
from ..world.sprites import Animations, Sprite
from ..world.tilemap import TileMap
from ..world.tileset import BaseTileset, validate_tileset
from ..world.validation import validate_bool, validate_number

SWEEP_LENGTH = 128  # pixels: a longer move looks for walls one section at a time
MAX_SWEEP_COUNT = 256


class Contacts(NamedTuple):
    """The sides of a body that a wall stopped during a move. It is true if any side is."""

    left: bool = False
    right: bool = False
    top: bool = False
    bottom: bool = False

    def __bool__(self) -> bool:
        return any(self)


class Body(Sprite):
    """A sprite with an axis-aligned bounding box (AABB) that cannot pass through walls.

    `position` is the top left of its frame in world pixels, and may hold floats. `hitbox` is the
    AABB as (x, y, width, height) within the frame, by default all of it; flips do not move it.
    The edges of the map are walls too, unless `bounded` is False.

    >>> import numpy as np
    >>> from tilelab import Tileset
    >>> tiles = Tileset(np.zeros((16, 32, 3), np.uint8), 16, blocked=[1])
    >>> body = Body(TileMap([[0, 0], [0, 0], [1, 1]], tiles), tiles, (0, 0), hitbox=(2, 4, 12, 12))
    >>> body.move_and_collide(2.5, 1000), body.position
    (Contacts(left=False, right=False, top=False, bottom=True), (2.5, 16))
    """

    _validators = Sprite._validators | {"bounded": validate_bool}

    def __init__(
        self,
        world: TileMap,
        sheet: BaseTileset,
        position: FloatPoint,
        hitbox: FloatRect | None = None,
        tile: int = 0,
        *,
        animations: Animations | None = None,
        bounded: bool = True,
        visible: bool = True,
        flip_x: bool = False,
        flip_y: bool = False,
    ) -> None:
        position = validate_float_point(position, "position")
        _, _, width, height = validate_tileset(sheet, "sheet").source(tile)
        self.hitbox = (0, 0, width, height) if hitbox is None else hitbox
        self.bounded = bounded
        self.contacts = Contacts()  # of the last move
        super().__init__(
            world, sheet, (0, 0), tile,
            animations=animations, visible=visible, flip_x=flip_x, flip_y=flip_y,
        )  # fmt: skip
        self.position = position

    @property
    def hitbox(self) -> FloatRect:
        return self._hitbox

    @hitbox.setter
    def hitbox(self, hitbox: FloatRect) -> None:
        x, y, width, height = validate_numbers(hitbox, "hitbox", RECT_FORM)
        if width <= 0 or height <= 0:
            raise TileLabError(f"hitbox must have a width and a height above 0, got {hitbox!r}.")
        self._hitbox = x, y, width, height
        self._cell = None

    # Position

    def place(self, cell: Cell) -> None:
        """Move at once to `cell`, with the hitbox's bottom centre where a sprite would stand."""
        grid = self.world.grid
        cell = validate_cell(cell, grid.size)
        cell_x, cell_y = grid.cell_to_pixel(cell)
        x, y, width, height = self._hitbox
        position = cell_x + grid.foot[0] - x - width // 2, cell_y + grid.foot[1] - y - height
        self._set_position(position, cell)

    def _find_cell(self) -> Cell:
        """Use the hitbox's centre, or the centre of its lowest part if it is taller than a cell."""
        grid = self.world.grid
        x, y, width, height = self.bounds
        centre_height = min(height / 2, grid.foot[1] - grid.cell_size[1] / 2)
        return grid.pixel_to_cell((x + width / 2, y + height - centre_height))

    @property
    def bounds(self) -> FloatRect:
        """The hitbox as (x, y, width, height) in world pixels."""
        x, y, width, height = self._hitbox
        return self._position[0] + x, self._position[1] + y, width, height

    @property
    def centre(self) -> Point:
        """The centre of the hitbox as it is drawn, in integer world pixels."""
        left, top, _, _ = self.rect  # rounded alike, so that a following camera does not jitter
        x, y, width, height = self._hitbox
        return left + floor(x + width / 2), top + floor(y + height / 2)

    def _get_destination(self, width: int, height: int) -> Rect:
        x, y = self._position
        return round_half_up(x), round_half_up(y), width, height

    @property
    def _sort_position(self) -> Point:
        foot_x, foot_y = self.world.grid.foot
        x, y, width, height = self.bounds
        return round(x + width / 2) - foot_x, round(y + height) - foot_y

    # Movement

    def move_and_collide(self, dx: float, dy: float, drop_through: bool = False) -> Contacts:
        """Move by `dx` pixels and then by `dy`, each as far as the walls allow, at any speed.

        Returns the sides that were stopped short, so `bottom` needs a `dy` above 0. A one-way
        platform only stops a move down from above it, and not with `drop_through`. A body that
        starts inside a wall can move out of it. Other sprites do not block.
        """
        dx, dy = validate_number(dx, "dx"), validate_number(dy, "dy")
        is_x_stopped = self._move_along_axis(0, dx, include_one_way=False)
        is_y_stopped = self._move_along_axis(1, dy, include_one_way=dy > 0 and not drop_through)
        self.contacts = Contacts(
            left=is_x_stopped and dx < 0,
            right=is_x_stopped and dx > 0,
            top=is_y_stopped and dy < 0,
            bottom=is_y_stopped and dy > 0,
        )
        return self.contacts

    def _move_along_axis(self, axis: int, distance: float, include_one_way: bool) -> bool:
        """A swept AABB test. Return True if a wall stopped the move."""
        if distance == 0:
            return False
        sign = 1 if distance > 0 else -1
        leading_offset = self._hitbox[axis] + (self._hitbox[axis + 2] if sign > 0 else 0)
        contact = self._find_first_contact(axis, sign, abs(distance), include_one_way)
        limit = contact - leading_offset
        position = list(self._position)
        position[axis] += distance
        is_stopped = position[axis] * sign > limit * sign
        if is_stopped:
            position[axis] = int(limit) if float(limit).is_integer() else limit
        self._set_position((position[0], position[1]), None)
        return is_stopped

    def _find_first_contact(
        self, axis: int, sign: int, distance: float, include_one_way: bool
    ) -> float:
        """Return where the leading side first touches a wall, if that is within `distance`."""
        collision = self._get_map()._collision
        # The border does not keep out a body that starts off the map, such as above it.
        include_border = self.bounded and self.cell in self.world.grid
        box = self._get_box()
        leading_side = box[axis + 2] if sign > 0 else box[axis]
        nearest = inf  # multiplied by sign, so that smaller is always nearer
        for section in range(MAX_SWEEP_COUNT):
            start = section * SWEEP_LENGTH
            is_last = section == MAX_SWEEP_COUNT - 1
            end = distance if is_last else min(start + SWEEP_LENGTH, distance)
            swept = list(box)
            swept[axis], swept[axis + 2] = sorted(leading_side + sign * n for n in (start, end))
            left, top, right, bottom = swept
            for solid in collision.find_solids((left, top, right, bottom), include_border):
                is_outside_sweep = (
                    solid.bounds[1 - axis] >= box[3 - axis]
                    or solid.bounds[3 - axis] <= box[1 - axis]
                )
                if not is_outside_sweep and (include_one_way or not solid.is_one_way):
                    nearest = min(nearest, find_contact(solid.polygon, box, axis, sign) * sign)
            if end >= distance or nearest <= leading_side * sign + end:
                break
        return nearest * sign

    # Overlap tests

    def overlaps_wall(self, dx: float = 0, dy: float = 0) -> bool:
        """Return True if the hitbox, offset by (dx, dy), overlaps a wall that is not one-way."""
        box = self._get_box(validate_number(dx, "dx"), validate_number(dy, "dy"))
        if self.bounded and self.world.grid.pixel_to_cell(_get_centre(box)) not in self.world.grid:
            return True
        solids = self._get_map()._collision.find_solids(box, self.bounded)
        return any(not solid.is_one_way and overlaps_box(solid.polygon, box) for solid in solids)

    def get_overlapping_cells(self) -> list[Cell]:
        """Return the cells of the map that the hitbox overlaps, row by row."""
        grid = self.world.grid
        box = left, top, right, bottom = self._get_box()
        rect = floor(left), floor(top), ceil(right) - floor(left), ceil(bottom) - floor(top)
        rows, columns = grid.get_array_slices(rect)
        return [
            (x, y)
            for y in range(rows.start, rows.stop)
            for x in range(columns.start, columns.stop)
            if overlaps_box(tuple(grid.corners((x, y))), box)
        ]

    def get_overlapping_sprites(self) -> list[Sprite]:
        """Return the map's other sprites whose `bounds` overlap the hitbox, visible or not."""
        return [other for other in self.world.sprites if other is not self and self.overlaps(other)]

    def _get_box(self, dx: float = 0, dy: float = 0) -> Bounds:
        x, y, width, height = self.bounds
        return x + dx, y + dy, x + dx + width, y + dy + height

    def _get_map(self) -> TileMap:
        assert isinstance(self.world, TileMap)
        return self.world


def _get_centre(box: Bounds) -> FloatPoint:
    left, top, right, bottom = box
    return (left + right) / 2, (top + bottom) / 2
