"""Tilesets: images indexed by tile id, cut from one sprite sheet or collected one by one."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from .errors import TileLabError
from .geometry import (
    FloatPoint,
    Point,
    Rect,
    Size,
    validate_float_point,
    validate_numbers,
    validate_point,
    validate_size,
)
from .observed import NestedObservedDict, Observable, ObservedDict, ObservedList
from .picture import ColourLike, Picture, as_colour, as_picture
from .shapes import Shape, validate_shape
from .validation import (
    Validator,
    allow_none,
    reject_assignment,
    require_choice,
    require_list_of,
    require_type,
    validate_dict,
    validate_integer,
    validate_list,
    validate_mapping,
    validate_number,
    validate_string,
)
from .wang import WangSet

type Animation = Sequence[tuple[int, int]]  # (tile id, duration in milliseconds) for each frame

RENDER_SIZES = ("tile", "grid")
FILL_MODES = ("stretch", "preserve-aspect-fit")
# Set once by the constructor, which derives some of them from the others.
LAYOUT_ATTRIBUTES = {
    "sheet", "picture", "tile_size", "margin", "spacing", "colour_key", "columns", "rows", "tiles",
}  # fmt: skip


def validate_animation(tile: int, frames: Animation) -> Animation:
    """Return the frames of `tile`, with durations in integer milliseconds, as in a map file."""
    validate_integer(tile, "Each key of animations")
    name = f"animations[{tile}]"
    validated = []
    for frame in validate_list(frames, name):
        number, duration = validate_numbers(frame, f"Each frame of {name}", "(tile, milliseconds)")
        frame_tile = validate_integer(number, f"Each tile in {name}")
        validate_number(duration, f"Each duration in {name}", 0)
        if 0 < duration < 1:  # it could round to 0, which stops the animation
            raise TileLabError(
                f"Each duration in {name} is in milliseconds, and must be 0 or at least 1, got "
                f"{duration}. For {duration} seconds, write {duration * 1000:g}."
            )
        validated.append((frame_tile, round(duration)))
    return validated


class BaseTileset(Observable, ABC):
    """What every tileset has. Its tile ids are local: they start at 0.

    `properties`, `collision_shapes` and `animations` copy what is assigned to them, and can be
    edited in place.
    """

    _revision = 0  # increases with each assignment, and each edit of those three dicts
    tile_size: Size  # in a collection, the largest width and the largest height

    _validators: ClassVar[dict[str, Validator]] = {
        "name": validate_string,
        "offset": validate_point,
        "anchor": allow_none(validate_float_point),
        "render_size": require_choice(RENDER_SIZES),
        "fill_mode": require_choice(FILL_MODES),
        "animations": validate_dict,
        "properties": validate_dict,
        "collision_shapes": validate_dict,
        "probabilities": validate_dict,
        "wang_sets": require_list_of(WangSet, "a WangSet"),
        "blocked": reject_assignment('Set tileset.properties[tile] = {"blocked": True}.'),
        "one_way": reject_assignment('Set tileset.properties[tile] = {"one_way": True}.'),
    }

    def __init__(self, name: str, offset: Point) -> None:
        self.name = name
        self.offset = offset  # in pixels, added to the destination of every tile
        # The point of a tile object that lies on its position: (0, 0) is its top left and (1, 1)
        # its bottom right. None selects the default for the map's orientation.
        self.anchor: FloatPoint | None = None
        self.render_size = "tile"  # or "grid": scale each tile to the map's tile size
        self.fill_mode = "stretch"  # or "preserve-aspect-fit", when a tile is scaled
        self.animations: dict[int, Animation] = {}
        self.properties: dict[int, dict[str, Any]] = {}
        self.collision_shapes: dict[int, list[Shape]] = {}  # from the tile image's top left
        self.wang_sets: list[WangSet] = []
        self.probabilities: dict[int, float] = {}  # weights for `paint_terrain`; the default is 1
        self._original: object = None  # the file reader's record, for saving without loss

    def __setattr__(self, name: str, value: Any) -> None:
        if name in LAYOUT_ATTRIBUTES and hasattr(self, name):
            raise TileLabError(f"A tileset's {name} cannot be changed. Create a new Tileset.")
        super().__setattr__(name, value)
        if name == "properties":
            vars(self)[name] = NestedObservedDict(value, self._count_edit, self._observe_properties)
        elif name == "collision_shapes":
            vars(self)[name] = NestedObservedDict(value, self._count_edit, self._observe_shapes)
        elif name == "animations":
            vars(self)[name] = NestedObservedDict(value, self._count_edit, validate_animation)
        self._count_edit()

    def _count_edit(self, *_: object) -> None:
        vars(self)["_revision"] = self._revision + 1

    def _observe_properties(self, tile: int, properties: dict[str, Any]) -> dict[str, Any]:
        validate_integer(tile, "Each key of properties")
        return ObservedDict(validate_mapping(properties, f"properties[{tile}]"), self._count_edit)

    def _observe_shapes(self, tile: int, shapes: list[Shape]) -> list[Shape]:
        validate_integer(tile, "Each key of collision_shapes")
        name = f"Each item of collision_shapes[{tile}]"
        validated = [validate_shape(shape, name) for shape in validate_list(shapes, name)]
        return ObservedList(validated, self._count_edit)

    @abstractmethod
    def __len__(self) -> int:
        """Return the number of tile ids that the tileset occupies on a map, gaps included."""

    @abstractmethod
    def __contains__(self, tile: int) -> bool: ...

    @abstractmethod
    def _get_tile_region(self, tile: int) -> tuple[Picture, Rect]:
        """Return the picture and the source rectangle to blit for `tile`."""

    def source(self, tile: int) -> Rect:
        """Return the source rectangle of `tile`: (x, y, width, height) in pixels."""
        return self._get_tile_region(tile)[1]

    def frame(self, tile: int, time: float) -> int:
        """Return the tile id that `tile` shows at `time`, in milliseconds.

        A tile without an animation shows itself. As in Tiled, an animation loops unless it has a
        frame of duration 0, on which it stops.
        """
        frames = self.animations.get(tile, ())
        if frames and all(duration > 0 for _, duration in frames):
            time %= sum(duration for _, duration in frames)
        for frame_tile, duration in frames:
            if duration <= 0 or time < duration:
                return frame_tile
            time -= duration
        return tile

    def _get_scale(self, image_size: FloatPoint, box_size: FloatPoint) -> FloatPoint:
        """Return the factors along x and y by which `fill_mode` fits an image to a box."""
        scale_x, scale_y = box_size[0] / image_size[0], box_size[1] / image_size[1]
        if self.fill_mode == "preserve-aspect-fit":
            scale_x = scale_y = min(scale_x, scale_y)
        return scale_x, scale_y

    def _validate_tile(self, tile: Any, name: str = "tile") -> int:
        """Return `tile` as a built-in integer, or raise if it is not an id in this tileset."""
        if not isinstance(tile, (int, np.integer)) or int(tile) not in self:
            raise TileLabError(
                f"There is no tile {tile!r:.60} in tileset {self.name!r}: "
                f"{name} must be one of its tile ids, which are integers from 0 to {len(self) - 1}."
            )
        return int(tile)

    def _validate_tiles(self, tiles: Any, name: str) -> list[int]:
        """Return the tile ids in a list, or those that are True in a dict."""
        values = tiles.values() if isinstance(tiles, Mapping) else ()
        if not all(isinstance(value, bool | np.bool_) for value in values):
            raise TileLabError(
                f"{name} must be a list, or a dict of True and False, got {tiles!r:.60}."
            )
        items = validate_list(tiles, name)
        if any(isinstance(item, bool) for item in items):  # they would select the tiles 0 and 1
            raise TileLabError(f"{name} must list tile ids, got {tiles!r:.60}.")
        return [self._validate_tile(item, f"each item of {name}") for item in items]


validate_tileset = require_type(BaseTileset, "a Tileset(picture, tile_size)")


class Tileset(BaseTileset):
    """A sprite sheet cut into equal tiles, with ids from 0: left to right, then top to bottom.

    `margin` is the border around the sheet and `spacing` the gap between tiles, in pixels. A
    tile is aligned with the bottom left corner of its cell, then moved by `offset`. `blocked`
    lists the ids of the tiles that are walls, and `one_way` those of one-way platforms.
    `animations` maps a tile id to its frames, each a (tile id, milliseconds).
    """

    def __init__(
        self,
        sheet: Picture | ArrayLike,
        tile_size: int | Size,
        *,
        margin: int = 0,
        spacing: int = 0,
        colour_key: ColourLike | None = None,
        offset: Point = (0, 0),
        blocked: Iterable[int] = (),
        one_way: Iterable[int] = (),
        animations: Mapping[int, Animation] | None = None,
        name: str = "tiles",
    ) -> None:
        super().__init__(name, offset)
        self.sheet = as_picture(sheet)
        self.tile_size = width, height = validate_size(tile_size, "tile_size")
        self.margin = margin = validate_integer(margin, "margin")
        self.spacing = spacing = validate_integer(spacing, "spacing")
        self.colour_key = None if colour_key is None else as_colour(colour_key)
        self.picture = self.sheet if colour_key is None else self.sheet.keyed(colour_key)
        self.columns: int = (self.sheet.width - margin + spacing) // (width + spacing)
        self.rows: int = (self.sheet.height - margin + spacing) // (height + spacing)
        if self.columns < 1 or self.rows < 1:
            raise TileLabError(
                f"No tile of {width} × {height} pixels fits in {self.sheet.path or 'the sheet'}, "
                f"which is {self.sheet.width} × {self.sheet.height}. Check the tile size."
            )
        for parameter, tiles in (("blocked", blocked), ("one_way", one_way)):
            for tile in self._validate_tiles(tiles, parameter):
                self.properties.setdefault(tile, {})[parameter] = True
        for tile, frames in validate_mapping(animations or {}, "animations").items():
            tile = self._validate_tile(tile, "each key of animations")
            self.animations[tile] = frames
            for frame_tile, _ in self.animations[tile]:
                self._validate_tile(frame_tile, f"each tile in animations[{tile}]")

    def __len__(self) -> int:
        return self.columns * self.rows

    def __contains__(self, tile: int) -> bool:
        return 0 <= tile < self.columns * self.rows

    def __repr__(self) -> str:
        return f"Tileset of {len(self)} tiles, {self.tile_size[0]}×{self.tile_size[1]} each"

    def _get_tile_region(self, tile: int) -> tuple[Picture, Rect]:
        row, column = divmod(self._validate_tile(tile), self.columns)
        width, height = self.tile_size
        x = self.margin + column * (width + self.spacing)
        y = self.margin + row * (height + self.spacing)
        return self.picture, (x, y, width, height)


class ImageCollectionTileset(BaseTileset):
    """Tiled's "collection of images": each tile is a picture, or a (picture, source rectangle).

    The ids may have gaps. `tile_count` reserves ids above the highest, for missing images.
    """

    def __init__(
        self,
        tiles: Mapping[int, Picture | tuple[Picture, Rect]],
        *,
        offset: Point = (0, 0),
        name: str = "tiles",
        tile_count: int = 0,
    ) -> None:
        super().__init__(name, offset)
        self.tiles = {
            tile: (region, (0, 0, *region.size)) if isinstance(region, Picture) else region
            for tile, region in tiles.items()
        }
        for tile, (picture, (x, y, width, height)) in self.tiles.items():
            if not (0 <= x < x + width <= picture.width and 0 <= y < y + height <= picture.height):
                raise TileLabError(
                    f"Tile {tile} extends outside its picture, which is {picture.width} × "
                    f"{picture.height}. Correct its rectangle {(x, y, width, height)}."
                )
        sources = [source for _, source in self.tiles.values()]
        self.tile_size = (
            max((source[2] for source in sources), default=1),
            max((source[3] for source in sources), default=1),
        )
        self._tile_count = max(tile_count, max(self.tiles, default=-1) + 1)

    def __len__(self) -> int:
        return self._tile_count

    def __contains__(self, tile: int) -> bool:
        return tile in self.tiles

    def __repr__(self) -> str:
        return f"Collection of {len(self.tiles)} pictures"

    def _get_tile_region(self, tile: int) -> tuple[Picture, Rect]:
        return self.tiles[self._validate_tile(tile)]


@lru_cache(8)
def create_placeholder_tileset(tile_size: Size) -> Tileset:
    """Return a tileset of one magenta and black checkerboard tile, shown for a missing tile."""
    width, height = tile_size
    rows, columns = np.indices((height, width))
    is_magenta = (2 * columns < width) == (2 * rows < height)
    pixels = np.zeros((height, width, 3), np.uint8)
    pixels[is_magenta] = 255, 0, 255
    return Tileset(pixels, tile_size, name="missing tile")
