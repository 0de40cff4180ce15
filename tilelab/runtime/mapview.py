"""A screen that shows a map through a camera."""

from typing import Any, Self

from ..graphics.blit import Blit, Frame
from ..graphics.chunk_cache import ChunkCache
from ..graphics.compositor import compose_frame
from ..graphics.surface import HIGHLIGHT_COLOUR
from ..world.base_map import validate_map
from ..world.camera import camera_on, clamp_camera
from ..world.errors import TileLabError
from ..world.geometry import Cell, Point, Size, validate_integers, validate_size
from ..world.picture import ColourLike, Pixels
from ..world.sprites import Sprite
from ..world.tilemap import TileMap
from .screen import Handler, Screen, validate_zoom

MAX_DEFAULT_SIZE = (800, 512)  # in pixels, after zooming


class MapView(Screen):
    """Shows `world` and its sprites. What you draw on it goes on top, in screen pixels.

    Without a `size` it is as large as the map, up to 800 × 512 pixels after zooming. A map that
    is smaller than the view is centred. Dragging, the wheel and the arrow keys scroll a larger
    one. It takes a Screen's other options too.
    """

    def __init__(
        self, world: TileMap, size: Size | None = None, zoom: int = 1, **options: Any
    ) -> None:
        validate_map(world, "world")
        zoom = validate_zoom(zoom)
        if size is None:
            map_width, map_height = world.grid.pixel_size
            max_width, max_height = MAX_DEFAULT_SIZE
            size = min(map_width, max_width // zoom), min(map_height, max_height // zoom)
        super().__init__(*validate_size(size, "A view's size"), zoom, **options)
        self._scroll_position: Point = (0, 0)
        self._followed_sprite: Sprite | None = None
        self._marks: list[Blit] = []  # the part of the back buffer that goes under the sprites
        self._presented_marks: list[Blit] = []
        self._presented_overlay: list[Blit] = []
        self._pan_anchor: Point = (0, 0)  # the world pixel that stays under the pointer in a drag
        self._chunk_cache = ChunkCache(world)
        self._enable_scrolling()
        self.present()

    @property
    def world(self) -> TileMap:
        """The map that is shown. Assign another to change the level."""
        return self._chunk_cache.world

    @world.setter
    def world(self, world: TileMap) -> None:
        if world is self.world:
            return
        validate_map(world, "world")
        self._chunk_cache = ChunkCache(world)
        if self._followed_sprite is not None and self._followed_sprite.world is not world:
            self._followed_sprite = None
        self._enable_scrolling()
        self.refresh()

    @property
    def camera(self) -> Point:
        """The world pixel at the view's top left corner: negative where a small map is centred."""
        map_width, map_height = map_size = self.world.grid.pixel_size
        if self._followed_sprite is None:
            x, y = clamp_camera(self._scroll_position, self.size, map_size)
        else:
            x, y = camera_on(self._followed_sprite.centre, self.size, map_size)
        margin_x = max(self.width - map_width, 0) // 2
        margin_y = max(self.height - map_height, 0) // 2
        return round(x) - margin_x, round(y) - margin_y

    @camera.setter
    def camera(self, camera: Point) -> None:
        self.scroll_to(*camera)

    def scroll_to(self, x: float, y: float) -> Self:
        """Move the camera to a world pixel, or as near as the map allows, and stop following."""
        self._scroll_position = round(x), round(y)
        self._followed_sprite = None
        return self.refresh()

    def follow(self, sprite: Sprite | None) -> Self:
        """Keep a sprite in the middle from now on. None leaves the camera where it is."""
        if sprite is None:
            return self.scroll_to(*self.camera)
        if not isinstance(sprite, Sprite):
            raise TileLabError(f"follow takes a Sprite, Walker or Body, got {sprite!r:.60}.")
        self._followed_sprite = sprite
        return self.refresh()

    def cell_at(self, point: Point) -> Cell | None:
        """Return the cell under a screen pixel, or None outside the map."""
        x, y = validate_integers(point, "A point")
        left, top = self.camera
        cell = self.world.grid.pixel_to_cell((x + left, y + top))
        return cell if cell in self.world.grid else None

    def to_screen(self, point: Point) -> Point:
        """Convert world pixels to screen pixels."""
        left, top = self.camera
        return point[0] - left, point[1] - top

    def mark(
        self,
        cell: Cell,
        colour: ColourLike | None = HIGHLIGHT_COLOUR,
        fill: ColourLike | None = None,
    ) -> None:
        """Outline a cell of any shape in `colour`, and fill it with `fill`, under the sprites."""
        left, top = self.to_screen(self.world.grid.cell_to_pixel(cell))
        width, height = self.world.grid.cell_size
        if not (-width < left < self.width and -height < top < self.height):
            return
        corners = [
            (left + min(x, width - 1), top + min(y, height - 1)) for x, y in self.world.grid.outline
        ]
        overlay_length = len(self.blits)
        self.polygon(corners, colour, fill)
        self._marks += self.blits[overlay_length:]
        del self.blits[overlay_length:]

    def _finish_frame(self) -> None:
        self._presented_overlay = self.blits
        self._presented_marks = self._marks
        self.frame = self._build_frame()
        self.blits = []
        self._marks = self._marks.copy() if self._is_being_redrawn else []

    def _clear_back_buffer(self) -> None:
        super()._clear_back_buffer()
        self._marks = []

    def _release_caches(self) -> None:
        self._chunk_cache = ChunkCache(self.world)

    def refresh(self) -> Self:
        """Show the map as it is now, with what was last presented on top."""
        if not self._is_being_redrawn:
            self.frame = self._build_frame()
            self._notify_views()
        return self

    def pixels(self) -> Pixels:
        """Return the map as it is now, with what was last presented, as (height, width, 4) RGBA."""
        return compose_frame(self._build_frame())

    def on_click(self, handler: Handler) -> None:
        super().on_click(handler)
        if self._handlers.get("drag") == self._update_pan:
            del self._handlers["drag"]  # the button no longer starts a pan

    def _build_frame(self) -> Frame:
        viewport = (*self.camera, *self.size)
        map_blits = self._chunk_cache.get_blits(viewport, self.background, self._presented_marks)
        return self._create_frame(map_blits + self._presented_overlay)

    def _enable_scrolling(self) -> None:
        map_width, map_height = self.world.grid.pixel_size
        self._input_settings.scrolls = self.width < map_width or self.height < map_height
        if not self._input_settings.scrolls:
            return
        self._register_handler("scroll", self._scroll_by)
        if "click" not in self._handlers and "drag" not in self._handlers:
            self._register_handler("click", self._start_pan)
            self._register_handler("drag", self._update_pan)

    def _start_pan(self, x: int, y: int) -> None:
        left, top = self.camera
        self._pan_anchor = left + x, top + y

    def _update_pan(self, x: int, y: int) -> None:
        if self._followed_sprite is None:
            anchor_x, anchor_y = self._pan_anchor
            self.scroll_to(anchor_x - x, anchor_y - y)

    def _scroll_by(self, dx: int, dy: int) -> None:
        if self._followed_sprite is None:
            left, top = self.camera
            self.scroll_to(left + dx, top + dy)
