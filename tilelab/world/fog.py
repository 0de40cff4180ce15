"""Fog of war: which cells are visible now, and which were visible before."""

from collections.abc import Iterable
from typing import ClassVar

import numpy as np

from .base_map import BaseMap, validate_map
from .geometry import Cell, validate_cell
from .picture import Colour, ColourLike, validate_colour
from .sprites import Sprite
from .validation import Validated, Validator, validate_list

UNEXPLORED, EXPLORED, VISIBLE = 0, 1, 2  # the values of Fog._states
EXPLORED_ALPHA = 150


class Fog(Validated):
    """Covers a map: opaque over unexplored cells, translucent over those that were visible.

    It hides the sprites on every cell that is not visible now. Creating it sets `world.fog`,
    which replaces any earlier fog; `world.fog = None` removes it. It is never saved.

    >>> from tilelab import TileMap, Tileset
    >>> fog = Fog(TileMap([[0, 0, 0]], Tileset(np.zeros((4, 4, 3), np.uint8), 4)))
    >>> fog.reveal([(0, 0)])
    >>> fog.reveal([(1, 0)])
    >>> sorted(fog.visible), sorted(fog.explored)
    ([(1, 0)], [(0, 0), (1, 0)])
    """

    _validators: ClassVar[dict[str, Validator]] = {"world": validate_map, "colour": validate_colour}

    def __init__(self, world: BaseMap, colour: ColourLike = "#181425") -> None:
        self.world = world
        self.colour = validate_colour(colour, "colour")
        self._states = np.zeros(world.size[::-1], np.uint8)  # indexed [row, column]
        self._visible: frozenset[Cell] = frozenset()
        self._explored: frozenset[Cell] = frozenset()
        self._newly_explored: set[Cell] = set()  # merged into _explored when that is read
        world.fog = self

    @property
    def visible(self) -> frozenset[Cell]:
        """The cells that are visible now. Assigning to it is the same as `reveal`."""
        return self._visible

    @visible.setter
    def visible(self, cells: Iterable[Cell]) -> None:
        self.reveal(cells)

    @property
    def explored(self) -> frozenset[Cell]:
        """The cells that are or were visible. Assign to it to restore or to forget them."""
        if self._newly_explored:
            self._explored |= self._newly_explored
            self._newly_explored = set()
        return self._explored

    @explored.setter
    def explored(self, cells: Iterable[Cell]) -> None:
        explored = self._validate_cells(cells) | self._visible
        self._set_state(self.explored - explored, UNEXPLORED)
        self._set_state(explored - self._visible, EXPLORED)
        self._explored = explored

    @property
    def _state_colours(self) -> tuple[Colour, Colour, Colour]:
        """The colour that covers a cell, indexed by its value in `_states`."""
        explored_alpha = self.colour.alpha * EXPLORED_ALPHA // 255
        return self.colour, self.colour._replace(alpha=explored_alpha), Colour(0, 0, 0, 0)

    def reveal(self, cells: Iterable[Cell]) -> None:
        """Make `cells` the visible cells. Those that were visible before stay explored."""
        visible = self._validate_cells(cells)
        newly_visible = visible - self._visible
        self._set_state(self._visible - visible, EXPLORED)
        self._set_state(newly_visible, VISIBLE)
        self._newly_explored |= newly_visible - self._explored
        self._visible = visible

    def _hides(self, sprite: Sprite) -> bool:
        """Return True if `sprite` is on a cell that is not visible now."""
        return sprite.cell not in self._visible

    def _validate_cells(self, cells: Iterable[Cell]) -> frozenset[Cell]:
        rows, columns = self._states.shape
        cells = validate_list(cells, "cells")
        return frozenset(validate_cell(cell, (columns, rows)) for cell in cells)

    def _set_state(self, cells: Iterable[Cell], state: int) -> None:
        for x, y in cells:
            self._states[y, x] = state
