"""Sprites: tiles of a sprite sheet that are drawn on top of a map, at any position."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from .base_map import BaseMap, validate_map
from .errors import TileLabError
from .geometry import (
    Cell,
    FloatPoint,
    FloatRect,
    Point,
    Rect,
    overlaps,
    validate_cell,
    validate_float_point,
)
from .tileset import BaseTileset, validate_tileset
from .validation import (
    Validated,
    Validator,
    validate_bool,
    validate_integer,
    validate_mapping,
    validate_number,
    validate_string,
)

type Animations = Mapping[str, Sequence[int]]  # the tile ids of each animation, by name

FACINGS = ("down", "left", "right", "up")  # the rows of a character sheet
DEFAULT_FRAME_TICKS = 6


class Sprite(Validated):
    """One tile of a sprite sheet, standing on a cell. Creating it adds it to `world.sprites`.

    Assign to `cell`, `position`, `x` or `y` to move it: the others follow. `visible`, `flip_x`
    and `flip_y` control how it is drawn. `animations` names lists of tile ids for `animate`.
    """

    _validators: ClassVar[dict[str, Validator]] = {
        "world": validate_map,
        "sheet": validate_tileset,
        "visible": validate_bool,
        "flip_x": validate_bool,
        "flip_y": validate_bool,
    }

    _position: FloatPoint
    _cell: Cell | None

    def __init__(
        self,
        world: BaseMap,
        sheet: BaseTileset,
        cell: Cell,
        tile: int = 0,
        *,
        animations: Animations | None = None,
        visible: bool = True,
        flip_x: bool = False,
        flip_y: bool = False,
    ) -> None:
        self._world: BaseMap = validate_map(world, "world")
        self.sheet = sheet
        self.tile = tile
        self.visible = visible
        self.flip_x = flip_x
        self.flip_y = flip_y
        self.animations = animations or {}
        self._animation: str | None = None
        self._animation_ticks = 0
        self.place(cell)
        world.sprites.append(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__} at {self.cell}"

    @property
    def world(self) -> BaseMap:
        """The map that the sprite is on. Assign another to move the sprite there."""
        return self._world

    @world.setter
    def world(self, world: BaseMap) -> None:
        self.remove()
        self._world = world
        self.position = self.position  # finds the cell on the new grid
        world.sprites.append(self)

    def remove(self) -> None:
        """Remove the sprite from the map. Removing it again does nothing."""
        self.world.sprites[:] = [sprite for sprite in self.world.sprites if sprite is not self]

    # Position

    def place(self, cell: Cell) -> None:
        """Move to `cell` at once. This is the same as assigning to `cell`."""
        cell = validate_cell(cell, self.world.size)
        self._set_position(self.world.grid.cell_to_pixel(cell), cell)

    def _set_position(self, position: FloatPoint, cell: Cell | None) -> None:
        # This runs for each sprite in each tick, so it bypasses `Validated.__setattr__`.
        self.__dict__["_position"] = position
        self.__dict__["_cell"] = cell  # None until it is read, as picking is slow

    def _find_cell(self) -> Cell:
        return self.world.grid.pixel_to_cell(self.centre)

    @property
    def cell(self) -> Cell:
        """The cell under the sprite's centre. It is off the map if `position` is."""
        if self._cell is None:
            self._cell = self._find_cell()
        return self._cell

    @cell.setter
    def cell(self, cell: Cell) -> None:
        self.place(cell)

    @property
    def position(self) -> Any:
        """The top left of a cell's box under the sprite: (x, y) in world pixels, floats allowed."""
        return self._position

    @position.setter
    def position(self, position: FloatPoint) -> None:
        self._set_position(validate_float_point(position, "position"), None)

    @property
    def x(self) -> Any:
        """The first coordinate of `position`, in world pixels."""
        return self._position[0]

    @x.setter
    def x(self, x: float) -> None:
        self._set_position((validate_number(x, "x"), self.y), None)

    @property
    def y(self) -> Any:
        """The second coordinate of `position`, in world pixels."""
        return self._position[1]

    @y.setter
    def y(self, y: float) -> None:
        self._set_position((self.x, validate_number(y, "y")), None)

    @property
    def centre(self) -> Point:
        """The centre of `bounds`, in integer world pixels: the point that a camera follows."""
        x, y = self._sort_position
        width, height = self.world.grid.cell_size
        return x + width // 2, y + height // 2

    @property
    def bounds(self) -> FloatRect:
        """The (x, y, width, height) in world pixels that `overlaps` tests: one cell's box."""
        return (*self._position, *self.world.grid.cell_size)

    def overlaps(self, other: Sprite) -> bool:
        """Return True if the `bounds` of two sprites overlap. Touching is no overlap."""
        if not isinstance(other, Sprite):
            raise TileLabError(f"other must be a Sprite, a Walker or a Body, got {other!r:.60}.")
        return overlaps(self.bounds, other.bounds)

    # Appearance

    @property
    def tile(self) -> int:
        """The id in `sheet` of the tile to show."""
        return self._tile

    @tile.setter
    def tile(self, tile: int) -> None:
        self._set_tile(self.sheet._validate_tile(tile))

    def _set_tile(self, tile: int) -> None:
        self._tile = tile

    @property
    def frame(self) -> int:
        """The tile id to draw now: `tile`, or its current frame if the sheet animates it."""
        return self.sheet.frame(self._tile, self.world.time)

    @property
    def _sort_position(self) -> Point:
        """The top left of the cell box at whose depth the sprite is drawn, in world pixels."""
        return round(self._position[0]), round(self._position[1])

    @property
    def rect(self) -> Rect:
        """The destination rectangle of the current frame, in world pixels."""
        _, _, width, height = self.sheet.source(self.frame)
        return self._get_destination(width, height)

    def _get_destination(self, width: int, height: int) -> Rect:
        """Return where a frame of this size is drawn, in world pixels."""
        x, y = self._sort_position
        foot_x, foot_y = self._world.grid.foot
        return x + foot_x - width // 2, y + foot_y - height, width, height

    @property
    def animations(self) -> dict[str, list[int]]:
        """The tile ids of each animation, by name."""
        return self._animations

    @animations.setter
    def animations(self, animations: Animations) -> None:
        self._animations = self._validate_animations(animations)

    def _validate_animations(self, animations: Animations) -> dict[str, list[int]]:
        validated = {}
        for name, tiles in validate_mapping(animations, "animations").items():
            validate_string(name, "Each key of animations")
            label = f"animations[{name!r}]"
            validated[name] = self.sheet._validate_tiles(tiles, label)
            if not validated[name]:
                raise TileLabError(f"{label} must have at least one tile id, got [].")
        return validated

    @property
    def animation(self) -> str | None:
        """The name of the animation that was last advanced, if any."""
        return self._animation

    def animate(self, name: str, frame_ticks: int = DEFAULT_FRAME_TICKS, loop: bool = True) -> bool:
        """Advance the animation `name` by one tick. Call it once a tick.

        A change of `name` starts from the first frame. Each frame lasts `frame_ticks` ticks.
        With `loop` False it stops on the last frame. Returns True once every frame has had its
        time.
        """
        if validate_string(name, "name") not in self._animations:
            raise TileLabError(
                f"This sprite has no animation {name!r}. Its animations are "
                f"{list(self._animations)}: add one with animations={{{name!r}: [tile, ...]}}."
            )
        frame_ticks = validate_integer(frame_ticks, "frame_ticks", 1)
        self._animation_ticks = self._animation_ticks + 1 if name == self._animation else 0
        self._animation = name
        tiles = self._animations[name]
        index = self._animation_ticks // frame_ticks
        self._tile = tiles[index % len(tiles) if loop else min(index, len(tiles) - 1)]
        return self._animation_ticks + 1 >= len(tiles) * frame_ticks
