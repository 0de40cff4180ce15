"""Encodes blits as one message of ipycanvas commands."""

from itertools import islice

from ...files.pictures import to_png
from ...graphics.blit import ERASE, Blit, Frame, clip_blits, create_fill_blit
from ...world.geometry import Point
from ...world.picture import Colour, Picture
from .canvas_pool import CanvasPool
from .private_api import COMPOSITE_ATTRIBUTE, FILL_STYLE_ATTRIBUTE, OPCODES

SWITCH_CANVAS = OPCODES["switchCanvas"]
DRAW_IMAGE = OPCODES["drawImage"]
PUT_IMAGE_DATA = OPCODES["putImageData"]
CLEAR_RECT = OPCODES["clearRect"]
FILL_RECT = OPCODES["fillRect"]
SET_ATTRIBUTE = OPCODES["set"]
# ipycanvas has no source rectangle, so a blit clips to its destination and draws the whole picture.
START_CLIP = f"[{OPCODES['save']},[]],[{OPCODES['beginPath']},[]],[{OPCODES['rect']},"
APPLY_CLIP = f"[{OPCODES['clip']},[]]"
END_CLIP = f"[{OPCODES['restore']},[]]"

REGION_CACHE_THRESHOLD = 64  # a new canvas costs about as much as this many clipped blits
MAX_REGIONS_PER_BATCH = 16
MAX_CACHED_REGIONS = 256  # of each size
MAX_COUNTED_REGIONS = 4096
MAX_EARLY_UPLOADS = 128

type ImageRegion = tuple[Picture | Frame, int, int, int, int]  # a picture and a source rectangle


class CommandBuffer:
    """The commands are written directly as JSON, which costs far less than serializing lists."""

    def __init__(self, pool: CanvasPool) -> None:
        self._pool = pool
        self._commands: list[str] = []
        self._images: list[bytes] = []
        self._frequent_regions: dict[ImageRegion, None] = {}
        # Each message selects its canvas anew, as a reloaded page has forgotten the last one.
        self._selected_canvas: str | None = None

    def encode(self) -> list[bytes]:
        """Return the message's buffers: the commands, and then the PNG of each upload."""
        return [f"[{','.join(self._commands)}]".encode(), *self._images]

    def select_canvas(self, canvas: str) -> None:
        if canvas != self._selected_canvas:
            self._commands.append(f'[{SWITCH_CANVAS},["{canvas}"]]')
            self._selected_canvas = canvas

    def shift_canvas(self, canvas: str, shift: Point) -> None:
        """Replace a canvas's pixels with themselves, moved. Uncovered pixels become transparent."""
        dx, dy = shift
        self.select_canvas(canvas)
        self._commands += [
            f'[{SET_ATTRIBUTE},[{COMPOSITE_ATTRIBUTE},"copy"]]',
            f'[{DRAW_IMAGE},["{canvas}",{dx},{dy}]]',
            f'[{SET_ATTRIBUTE},[{COMPOSITE_ATTRIBUTE},"source-over"]]',
        ]

    def draw_blits(self, canvas: str, blits: list[Blit]) -> None:
        # Each return to a visible canvas makes the browser copy it, so upload first where possible.
        pictures = dict.fromkeys(blit.picture for blit in blits)
        for picture in islice(pictures, MAX_EARLY_UPLOADS):
            if not isinstance(picture, Colour):
                self._upload_image(picture)
        self.select_canvas(canvas)
        add_command = self._commands.append
        find_canvas = self._pool.find_canvas
        previous_picture: object = None
        for picture, x, y, left, top, width, height in blits:
            if isinstance(picture, Colour):
                if picture != previous_picture and picture != ERASE:
                    style = f'{FILL_STYLE_ATTRIBUTE},"#{bytes(picture).hex()}"'
                    add_command(f"[{SET_ATTRIBUTE},[{style}]]")
                opcode = CLEAR_RECT if picture == ERASE else FILL_RECT
                add_command(f"[{opcode},[{x},{y},{width},{height}]]")
            else:
                region = (picture, left, top, width, height)
                region_canvas = find_canvas(region)
                if region_canvas is None:
                    self._draw_uncached_region(canvas, region, x, y)
                else:
                    add_command(f'[{DRAW_IMAGE},["{region_canvas}",{x},{y}]]')
            previous_picture = picture

    def cache_frequent_regions(self) -> None:
        """Give each region that is drawn often a canvas of its own, which needs no clipping."""
        for region in list(self._frequent_regions)[:MAX_REGIONS_PER_BATCH]:
            picture, left, top, width, height = region
            canvas, size = self._pool.acquire_canvas(width, height, MAX_CACHED_REGIONS)
            erase_blit = create_fill_blit((0, 0, *size), ERASE)
            self.draw_blits(canvas, [erase_blit, Blit(picture, 0, 0, left, top, width, height)])
            self._pool.store_canvas(region, canvas, size)
        if len(self._pool.miss_counts) > MAX_COUNTED_REGIONS:
            self._pool.miss_counts.clear()

    def _draw_uncached_region(self, canvas: str, region: ImageRegion, x: int, y: int) -> None:
        picture, left, top, width, height = region
        draw = f'[{DRAW_IMAGE},["{self._upload_image(picture)}",{x - left},{y - top}]]'
        self.select_canvas(canvas)
        if width == picture.width and height == picture.height:
            self._commands.append(draw)
            return
        destination = f"[{x},{y},{width},{height}]"
        self._commands.append(f"{START_CLIP}{destination}],{APPLY_CLIP},{draw},{END_CLIP}")
        if isinstance(picture, Picture):
            miss_count = self._pool.miss_counts.get(region, 0) + 1
            self._pool.miss_counts[region] = miss_count
            if miss_count % REGION_CACHE_THRESHOLD == 0:
                self._frequent_regions[region] = None

    def _upload_image(self, picture: Picture | Frame) -> str:
        """Return the off-screen canvas of a picture, after the commands that draw it there."""
        full_region = (picture, 0, 0, picture.width, picture.height)
        canvas = self._pool.find_canvas(full_region)
        if canvas is not None:
            return canvas
        canvas, size = self._pool.acquire_canvas(picture.width, picture.height)
        erase_blit = create_fill_blit((0, 0, *size), ERASE)
        if isinstance(picture, Frame):
            blits = picture.blits
            if size != (picture.width, picture.height):  # or else the canvas's edge clips them
                blits = clip_blits(blits, (0, 0, picture.width, picture.height))
            self.draw_blits(canvas, [erase_blit, *blits])
        else:
            self.draw_blits(canvas, [erase_blit])
            self._commands.append(f"[{PUT_IMAGE_DATA},[0,0],1]")
            self._images.append(to_png(picture.pixels))
        self._pool.store_canvas(full_region, canvas, size)
        return canvas
