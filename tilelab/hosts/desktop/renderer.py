"""Executes the commands of command_encoder.py on pygame surfaces."""

from collections.abc import Sequence
from itertools import batched, islice

import numpy as np
import pygame

from ...graphics.surface import DARK_COLOUR
from ..command_encoder import CLEAR, COMMAND_LENGTH, CREATE, DRAW, FILL, RELEASE, SELECT, UPLOAD

type Command = tuple[int, ...]

MAX_OCCLUDERS = 128  # opaque rectangles that are tested against one fill, and against each other
MIN_OPAQUE_PIXEL = 0xFF000000  # alpha is the top byte of a 32-bit pixel


class SurfaceRenderer:
    """`surfaces` has the host's opaque canvases under ids below 0, and the encoder's images.

    Images hold premultiplied alpha: only then does pygame blend as the compositor does. An opaque
    image has no alpha channel, so it is copied, which is five times as fast as blending.
    """

    def __init__(self) -> None:
        self.surfaces: dict[int, pygame.Surface] = {}
        self._opaque_ids: set[int] = set()

    def execute(self, commands: Sequence[int], pixels: bytes) -> set[int]:
        """Return the ids of the surfaces that were drawn on."""
        target_ids = set()
        pixel_offset = 0
        for (opcode, operand, *_, width, height), drawing in _group_commands(commands):
            if opcode == SELECT:
                self._draw(operand, drawing)
                target_ids.add(operand)
            elif opcode == CREATE:
                self.surfaces[operand] = pygame.Surface((width, height), pygame.SRCALPHA)
            elif opcode == UPLOAD:
                data = pixels[pixel_offset : pixel_offset + 4 * width * height]
                pixel_offset += len(data)
                image = pygame.image.frombytes(data, (width, height), "RGBA")
                self._store_image(operand, image.convert_alpha().premul_alpha())
            elif opcode == RELEASE:
                del self.surfaces[operand]
                self._opaque_ids.discard(operand)
        return target_ids

    def _draw(self, target_id: int, commands: list[Command]) -> None:
        surfaces, opaque_ids = self.surfaces, self._opaque_ids
        target = surfaces[target_id]
        for opcode, operand, x, y, left, top, width, height in self._skip_hidden_fills(commands):
            if opcode == DRAW:
                flags = 0 if operand in opaque_ids else pygame.BLEND_PREMULTIPLIED
                target.blit(surfaces[operand], (x, y), (left, top, width, height), flags)
            elif opcode == CLEAR and target_id < 0:
                _fill_rect(target, (x, y, width, height), pygame.Color(DARK_COLOUR))
            else:
                _fill_rect(target, (x, y, width, height), _decode_colour(operand))
        if target_id >= 0:  # an image is drawn only once
            self._store_image(target_id, target)

    def _store_image(self, image_id: int, image: pygame.Surface) -> None:
        if np.frombuffer(image.get_buffer(), np.uint32).min() >= MIN_OPAQUE_PIXEL:
            image = image.convert()
            self._opaque_ids.add(image_id)
        self.surfaces[image_id] = image

    def _skip_hidden_fills(self, commands: list[Command]) -> list[Command]:
        """Occlusion culling: a frame starts with a clear and a background, which a map hides."""
        for _ in range(2):
            opcode, _, x, y, _, _, width, height = commands[0]
            if opcode == DRAW or not self._is_covered((x, y, width, height), commands[1:]):
                break
            commands = commands[1:]
        return commands

    def _is_covered(self, rect: pygame.typing.RectLike, commands: list[Command]) -> bool:
        """Return True if disjoint opaque rectangles of `commands` add up to the area of `rect`."""
        rect = pygame.Rect(rect)
        uncovered_area = rect.width * rect.height
        occluders: list[pygame.Rect] = []
        opaque_rects = (
            rect.clip(x, y, width, height)
            for opcode, operand, x, y, _, _, width, height in commands
            if (operand in self._opaque_ids if opcode == DRAW else _decode_colour(operand).a == 255)
        )
        for part in islice(opaque_rects, MAX_OCCLUDERS):
            if part.collidelist(occluders) < 0:
                occluders.append(part)
                uncovered_area -= part.width * part.height
                if uncovered_area == 0:
                    return True
        return False


def _group_commands(commands: Sequence[int]) -> list[tuple[Command, list[Command]]]:
    """Return each command that does not draw, with the drawing commands that follow it."""
    groups: list[tuple[Command, list[Command]]] = []
    for command in batched(commands, COMMAND_LENGTH, strict=True):
        if command[0] in (DRAW, FILL, CLEAR):
            groups[-1][1].append(command)
        else:
            groups.append((command, []))
    return groups


def _decode_colour(rgba: int) -> pygame.Color:
    return pygame.Color(*rgba.to_bytes(4, signed=True))


def _fill_rect(target: pygame.Surface, rect: pygame.typing.RectLike, colour: pygame.Color) -> None:
    """A transparent `colour` clears the rectangle."""
    rect = target.get_rect().clip(rect)  # `fill` would move a rectangle with a negative corner
    if colour.a in (0, 255):
        target.fill(colour, rect)
    else:
        patch = pygame.Surface(rect.size, pygame.SRCALPHA)
        patch.fill(colour.premul_alpha())
        target.blit(patch, rect, special_flags=pygame.BLEND_PREMULTIPLIED)
