"""A double-buffered drawing target: blits collect in a back buffer until `present`."""

from collections.abc import Iterable
from operator import index
from typing import Self

from numpy.typing import ArrayLike

from ..world.errors import TileLabError
from ..world.geometry import RECT_FORM, Point, Rect, Size, validate_integers, validate_size
from ..world.layers import EMPTY
from ..world.picture import Colour, ColourLike, Picture, Pixels, as_colour, as_picture
from ..world.tileset import BaseTileset
from ..world.validation import Validated, validate_integer
from .blit import ERASE, Blit, Frame, create_background_blits, create_fill_blit
from .compositor import compose_frame
from .shapes import rasterize_shape, rasterize_text
from .transform import flip_blit

MAX_SIDE = 4096
MAX_BLITS = 1_000_000  # in one frame: more means an infinite loop
MAX_TEXT_SCALE = 64
DARK_COLOUR, LIGHT_COLOUR, HIGHLIGHT_COLOUR = "#262033", "#fff6e0", "#ffd23f"


class Surface(Validated):
    """The drawing half of a Screen. Coordinates are integer pixels from its top left.

    `blits` is the back buffer, and `frame` is the front buffer. The size is fixed.
    """

    def __init__(self, width: int, height: int, background: ColourLike | None = None) -> None:
        self._size = validate_size((width, height), "A screen's size")
        if max(self._size) > MAX_SIDE:
            raise TileLabError(
                f"A screen's width and height must be at most {MAX_SIDE}, got {self._size}."
            )
        self.background = background
        self.blits: list[Blit] = []
        self.frame = self._create_frame([])

    @property
    def size(self) -> Size:
        return self._size

    @property
    def width(self) -> int:
        return self._size[0]

    @property
    def height(self) -> int:
        return self._size[1]

    @property
    def background(self) -> Colour:
        """The colour under all blits. Assign a colour, or None, and the next `present` uses it."""
        return self._background

    @background.setter
    def background(self, colour: ColourLike | None) -> None:
        self._background = ERASE if colour is None else as_colour(colour)

    def blit(
        self,
        picture: Picture | ArrayLike,
        placement: Point = (0, 0),
        source: Rect | None = None,
        *,
        flip_x: bool = False,
        flip_y: bool = False,
    ) -> None:
        """Copy the `source` rectangle of a picture, or all of it, to the point `placement`.

        `flip_x` mirrors the copy from left to right, and `flip_y` from top to bottom.
        """
        if type(picture) is not Picture:
            picture = as_picture(picture)
        try:
            x, y = placement
            left, top, width, height = (0, 0, *picture.size) if source is None else source
            blit = Blit(
                picture, index(x), index(y), index(left), index(top), index(width), index(height)
            )
        except TypeError, ValueError:  # validate only now, as this method runs for every tile
            validate_integers(placement, "placement")
            validate_integers(source, "source", RECT_FORM)
            raise
        is_inside_x = 0 <= left < left + width <= picture.width
        if not (is_inside_x and 0 <= top < top + height <= picture.height):
            raise TileLabError(
                f"source must be a rectangle {RECT_FORM} inside the picture, which is "
                f"{picture.width} × {picture.height}, got {blit.source}."
            )
        if flip_x or flip_y:
            blit = flip_blit(blit, flip_x, flip_y)
        self._add_blit(blit)

    def tile(
        self,
        tileset: BaseTileset,
        tile: int,
        placement: Point,
        *,
        flip_x: bool = False,
        flip_y: bool = False,
    ) -> None:
        """Blit one tile, with its top left at `placement`. Tile -1 is empty, and draws nothing."""
        try:
            get_tile_region = tileset._get_tile_region
        except AttributeError:
            raise TileLabError(
                f"tileset must be a Tileset(picture, tile_size), got {type(tileset).__name__}."
            ) from None
        if tile != EMPTY:
            picture, source = get_tile_region(tile)
            self.blit(picture, placement, source, flip_x=flip_x, flip_y=flip_y)

    def _add_blit(self, blit: Blit) -> None:
        """Append a finished blit, such as one of another screen's `frame.blits`."""
        if len(self.blits) >= MAX_BLITS:
            self.blits = []
            raise TileLabError(
                f"A frame has at most {MAX_BLITS:,} blits. Look for a loop that never ends."
            )
        self.blits.append(blit)

    def fill(self, rect: Rect, colour: ColourLike) -> None:
        """Fill a rectangle. One without area draws nothing."""
        x, y, width, height = validate_integers(rect, "rect", RECT_FORM)
        fill_colour = as_colour(colour)
        if width > 0 and height > 0 and fill_colour.alpha:
            self._add_blit(create_fill_blit((x, y, width, height), fill_colour))

    def outline(self, rect: Rect, colour: ColourLike = HIGHLIGHT_COLOUR) -> None:
        """Fill the outermost pixels of a rectangle."""
        x, y, width, height = validate_integers(rect, "rect", RECT_FORM)
        if width > 0 and height > 0:
            for row in {y, y + height - 1}:
                self.fill((x, row, width, 1), colour)
            for column in {x, x + width - 1}:
                self.fill((column, y + 1, 1, height - 2), colour)

    def line(self, points: Iterable[Point], colour: ColourLike = HIGHLIGHT_COLOUR) -> None:
        """Draw a line, one pixel wide, through `points`. Fewer than two points draw nothing."""
        self._draw_shape(_validate_points(points, "points"), as_colour(colour), is_filled=False)

    def polygon(
        self,
        corners: Iterable[Point],
        colour: ColourLike | None = HIGHLIGHT_COLOUR,
        fill: ColourLike | None = None,
    ) -> None:
        """Draw a polygon with an outline of `colour` and an interior of `fill`. None omits one."""
        points = _validate_points(corners, "corners")
        if fill is not None:
            self._draw_shape(points, as_colour(fill), is_filled=True)
        if colour is not None:
            self._draw_shape(points + points[:1], as_colour(colour), is_filled=False)

    def text(
        self,
        text: object,
        placement: Point,
        colour: ColourLike = LIGHT_COLOUR,
        background: ColourLike | None = DARK_COLOUR,
        scale: int = 1,
        centred: bool = False,
    ) -> None:
        """Draw `str(text)` in a font of 6 × 10 pixels, times `scale`.

        `placement` is its top left, or with `centred` its centre.
        """
        x, y = validate_integers(placement, "placement")
        scale = validate_integer(scale, "scale", 1, MAX_TEXT_SCALE)
        background_colour = None if background is None else as_colour(background)
        frame = rasterize_text(str(text), as_colour(colour), scale, background_colour)
        if centred:
            x, y = x - frame.width // 2, y - frame.height // 2
        self._add_blit(frame.at(x, y))

    def present(self) -> Self:
        """Make the back buffer the front buffer, and start an empty back buffer."""
        self.frame, self.blits = self._create_frame(self.blits), []
        return self

    def pixels(self) -> Pixels:
        """Return the front buffer as a (height, width, 4) RGBA array."""
        return compose_frame(self.frame)

    def _create_frame(self, blits: list[Blit]) -> Frame:
        """Return a frame of this size that shows `blits` on the background."""
        return Frame(
            *self.size, create_background_blits((0, 0, *self.size), self.background) + blits
        )

    def _draw_shape(self, points: list[Point], colour: Colour, is_filled: bool) -> None:
        if len(points) < 2 or not colour.alpha:
            return
        left, top = min(x for x, _ in points), min(y for _, y in points)
        relative_points = tuple((x - left, y - top) for x, y in points)
        span = max(map(max, relative_points))
        if span > MAX_SIDE:
            raise TileLabError(
                f"A line or polygon may span at most {MAX_SIDE} pixels each way, got {span}."
            )
        self._add_blit(rasterize_shape(relative_points, colour, is_filled).at(left, top))


def _validate_points(points: Iterable[Point], name: str) -> list[Point]:
    pairs = (validate_integers(point, f"Each of {name}") for point in points)
    return [(x, y) for x, y in pairs]
