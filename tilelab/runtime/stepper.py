"""Any frame, one blit at a time."""

from ..graphics.blit import Blit, translate_blits
from ..graphics.render import world_blits
from ..graphics.surface import DARK_COLOUR, HIGHLIGHT_COLOUR
from ..world.camera import camera_on
from ..world.geometry import Rect
from ..world.picture import Colour, Picture
from .controls import slider
from .live import Live
from .mapview import MapView
from .screen import Screen

MAX_SOURCE_SIZE = (384, 192)  # of a larger sprite sheet, the part around the source is shown
MAX_ZOOMED_SOURCE_WIDTH = 768


def step_through(screen: Screen, start: int | None = None, speed: float = 8) -> Live:
    """Replay what a screen shows, with each blit's source and destination marked.

    The slider starts after `start` blits, or after all. Its button plays `speed` blits a second.
    """
    blits = _list_blits(screen)
    sheets = [blit.picture for blit in blits if isinstance(blit.picture, Picture)]
    width = min(max((sheet.width for sheet in sheets), default=16), MAX_SOURCE_SIZE[0])
    height = min(max((sheet.height for sheet in sheets), default=16), MAX_SOURCE_SIZE[1])

    def draw(replay: Screen, source: Screen, blits_done: int) -> str:
        replay.blits = blits[:blits_done]
        if not blits_done:
            return f"No blit yet, of {len(blits)}."
        last = blits[blits_done - 1]
        _highlight_rect(replay, last.box)
        progress = f"Blit {blits_done} of {len(blits)}:"
        if not isinstance(last.picture, Picture):
            kind = "a fill" if isinstance(last.picture, Colour) else "a shape"
            return f"{progress} {kind} at {last.box}"
        x, y = camera_on((last.left, last.top), source.size, last.picture.size)
        source.blit(last.picture, (-x, -y))
        _highlight_rect(source, (last.left - x, last.top - y, last.width, last.height))
        return f"{progress} source {last.source} → destination {last.placement}"

    background = screen.background if screen.background.alpha else None
    source_zoom = min(screen.zoom, MAX_ZOOMED_SOURCE_WIDTH // width)
    start_count = len(blits) if start is None else min(start, len(blits))
    return Live(
        draw,
        Screen(*screen.size, screen.zoom, label="The screen so far", background=background),
        Screen(width, height, source_zoom, label="Where the blit comes from"),
        blits_done=slider(0, len(blits), start_count, play=speed),
    )


def _list_blits(screen: Screen) -> list[Blit]:
    if isinstance(screen, MapView):  # its own frame is made of chunks, which teach nothing
        left, top = screen.camera
        blits = world_blits(screen.world, (left, top, *screen.size))
        return translate_blits(blits, -left, -top)
    has_background_blit = screen.background.alpha > 0
    return screen.frame.blits[1:] if has_background_blit else screen.frame.blits


def _highlight_rect(screen: Screen, rect: Rect) -> None:
    x, y, width, height = rect
    screen.outline(rect, HIGHLIGHT_COLOUR)
    screen.outline((x + 1, y + 1, width - 2, height - 2), DARK_COLOUR)
