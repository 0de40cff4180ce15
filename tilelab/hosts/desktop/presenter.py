"""Shows frames in a window, each scaled to its rectangle. Only those that changed are drawn."""

import numpy as np
import pygame

from ...graphics.blit import Frame
from ...graphics.surface import DARK_COLOUR
from ..command_encoder import CommandEncoder
from .renderer import SurfaceRenderer


class Presenter:
    """The frame at `index` is drawn on the renderer's canvas `-1 - index`."""

    def __init__(self, window: pygame.Window) -> None:
        self.renderer = SurfaceRenderer()
        self._window = window
        self._encoder = CommandEncoder()
        self._layout: object = None

    def invalidate(self) -> None:
        """Make the next `present` repaint the whole window."""
        self._layout = None

    def present(self, frames: list[Frame], rects: list[pygame.Rect]) -> None:
        surface = self._window.get_surface()
        layout = surface.size, rects
        is_new_layout = layout != self._layout
        self._layout = layout
        if is_new_layout:
            surface.fill(DARK_COLOUR)

        scaled_rects = {}  # by canvas id
        for index, (frame, rect) in enumerate(zip(frames, rects, strict=True)):
            canvas_id, frame_size = -1 - index, (frame.width, frame.height)
            if rect.size == frame_size and surface.get_rect().contains(rect):
                # Draw in place. SDL may free the window's pixels between frames, so cut it anew.
                self.renderer.surfaces[canvas_id] = surface.subsurface(rect)
            else:
                scaled_rects[canvas_id] = rect
                if is_new_layout:
                    self.renderer.surfaces[canvas_id] = pygame.Surface(frame_size, 0, surface)
            if is_new_layout:
                self._encoder.forget_canvas(canvas_id)
            self._encoder.encode_frame(canvas_id, frame)

        changed_ids = self.renderer.execute(*self._encoder.flush())
        for canvas_id in changed_ids.intersection(scaled_rects):
            _blit_scaled(self.renderer.surfaces[canvas_id], surface, scaled_rects[canvas_id])
        if changed_ids:
            self._window.flip()


def _blit_scaled(image: pygame.Surface, target: pygame.Surface, rect: pygame.Rect) -> None:
    """Nearest-neighbour scaling. `image` has the pixel format of `target`."""
    scale, remainder = divmod(rect.height, image.height)
    if remainder or not target.get_rect().contains(rect):
        target.blit(pygame.transform.scale(image, rect.size), rect)
        return
    # Stretching each row once and copying it is twice as fast as pygame's scaling of every row.
    wide_image = pygame.transform.scale(image, (rect.width, image.height))
    source_rows = _get_byte_rows(wide_image, wide_image.get_rect())
    target_rows = _get_byte_rows(target, rect)
    target_rows.reshape(image.height, scale, -1, copy=False)[:] = source_rows[:, np.newaxis]


def _get_byte_rows(surface: pygame.Surface, rect: pygame.Rect) -> np.typing.NDArray[np.uint8]:
    """Return a writable view of `rect`, of shape (height, width × bytes per pixel)."""
    rows = np.frombuffer(surface.get_buffer(), np.uint8).reshape(surface.height, -1)
    pixel_bytes = surface.get_bytesize()
    return rows[rect.top : rect.bottom, rect.left * pixel_bytes : rect.right * pixel_bytes]
