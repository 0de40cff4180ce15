"""Encodes frames as integer commands, which the web and desktop hosts execute.

Each Picture and each nested Frame (a map chunk, a line of text) becomes an off-screen canvas
once, so a frame costs a few `drawImage` calls however many tiles it shows.
"""

from array import array
from collections import OrderedDict
from collections.abc import Iterable
from itertools import count

from ..graphics.blit import ERASE, Blit, Frame
from ..graphics.damage import compute_damage_blits
from ..world.picture import Colour, Picture

# A command is (opcode, operand, x, y, left, top, width, height).
COMMAND_LENGTH = 8
OPCODES = {"draw": 0, "fill": 1, "clear": 2, "select": 3, "create": 4, "upload": 5, "release": 6}
DRAW, FILL, CLEAR, SELECT, CREATE, UPLOAD, RELEASE = OPCODES.values()
MAX_CACHED_IMAGES = 2048
MAX_CACHED_PIXELS = 2**24


class CommandEncoder:
    """Collects the commands of one animation frame. Ids below 0 are the host's own canvases."""

    def __init__(self) -> None:
        self._commands: list[int] = []
        self._uploads: list[bytes] = []
        self._image_ids: OrderedDict[Picture | Frame, int] = OrderedDict()  # least recent first
        self._used_images: set[Picture | Frame] = set()  # since the last flush
        self._cached_pixel_count = 0
        self._new_ids = count()
        self._presented_frames: dict[int, Frame] = {}

    def encode_frame(self, canvas_id: int, frame: Frame) -> None:
        """Add the commands that change a host's canvas from its last frame to `frame`."""
        previous_frame = self._presented_frames.get(canvas_id)
        if frame is not previous_frame:
            self._presented_frames[canvas_id] = frame
            self._encode_blits(canvas_id, compute_damage_blits(previous_frame, frame))

    def forget_canvas(self, canvas_id: int) -> None:
        """Make the next frame of a canvas complete, because the host has replaced the canvas."""
        self._presented_frames.pop(canvas_id, None)

    def flush(self) -> tuple[array[int], bytes]:
        """Return the collected 32-bit commands, and the RGBA bytes of their uploads."""
        self._evict_images()
        batch = array("i", self._commands), b"".join(self._uploads)
        self._commands, self._uploads, self._used_images = [], [], set()
        return batch

    def _encode_blits(self, target_id: int, blits: Iterable[Blit]) -> None:
        commands: list[int] = []  # added last, since a new source selects its own canvas
        image_ids: dict[Picture | Frame, int] = {}  # a chunk has many blits of few pictures
        for picture, x, y, left, top, width, height in blits:
            if not isinstance(picture, Colour):
                if picture not in image_ids:
                    image_ids[picture] = self._get_image_id(picture)
                commands += DRAW, image_ids[picture], x, y, left, top, width, height
            elif picture == ERASE:
                commands += CLEAR, 0, x, y, 0, 0, width, height
            else:
                rgba = int.from_bytes(bytes(picture), signed=True)
                commands += FILL, rgba, x, y, 0, 0, width, height
        if commands:
            self._commands += SELECT, target_id, 0, 0, 0, 0, 0, 0, *commands

    def _get_image_id(self, image: Picture | Frame) -> int:
        self._used_images.add(image)
        if image in self._image_ids:
            self._image_ids.move_to_end(image)
            return self._image_ids[image]
        image_id = self._image_ids[image] = next(self._new_ids)
        self._cached_pixel_count += image.width * image.height
        self._commands += CREATE, image_id, 0, 0, 0, 0, image.width, image.height
        if isinstance(image, Frame):
            self._encode_blits(image_id, image.blits)
        else:
            self._commands += UPLOAD, image_id, 0, 0, 0, 0, image.width, image.height
            self._uploads.append(image.pixels.tobytes())
        return image_id

    def _evict_images(self) -> None:
        """Release the least recently used canvases, but none that this frame has drawn."""
        while (
            len(self._image_ids) > MAX_CACHED_IMAGES or self._cached_pixel_count > MAX_CACHED_PIXELS
        ):
            image = next(iter(self._image_ids))
            if image in self._used_images:
                break
            self._cached_pixel_count -= image.width * image.height
            self._commands += RELEASE, self._image_ids.pop(image), 0, 0, 0, 0, 0, 0
