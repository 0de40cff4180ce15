"""Accelerator: the walls around a set of floor cells, by shifting bitsets instead of a loop.

A wall is lit if it is a neighbour of the floor (o). Shifting the floor one step in each direction
gives all those neighbours at once. A wall is lit too if it is diagonal to a floor cell, and both
cells beside that diagonal are walls:

    floor and walls     neighbours (n)     and corners (c)
    # # # #             # n n #            c n n #
    # o o .             n o o .            n o o .
    # # . #             # n . #            c n . #
"""

from collections import defaultdict
from typing import NamedTuple

from ..world.geometry import Cell
from .bitsets import Bitset, shift_bits
from .circle import Circle
from .distance import get_diagonals, get_step_delta


class Stencil(NamedTuple):
    """The offsets from a cell's bit number to those of the cells around it."""

    neighbours: tuple[int, ...]
    corners: tuple[tuple[int, int, int], ...]  # a diagonal, and the two cells beside it


type Stencils = dict[Stencil, Bitset]  # each with the cells to which it applies


def find_lit_walls(floor: Bitset, walls: Bitset, stencils: Stencils) -> Bitset:
    """Return the `walls` that are a neighbour or a corner of a cell of `floor`."""
    lit = 0
    for (neighbours, corners), cells in stencils.items():
        sources = floor & cells
        for neighbour in neighbours:
            lit |= shift_bits(sources, neighbour)
        for diagonal, first_side, second_side in corners:
            has_first_wall = shift_bits(walls, -first_side)
            has_second_wall = shift_bits(walls, -second_side)
            in_corner = sources & has_first_wall & has_second_wall
            if in_corner:
                lit |= shift_bits(in_corner, diagonal)
    return lit & walls


def create_stencils(circle: Circle) -> Stencils:
    """Return one stencil, or two on a staggered grid, where odd and even rows or columns differ."""
    stencils: Stencils = defaultdict(int)
    for parity in (0, 0), (0, 1), (1, 0), (1, 1):
        stencils[_create_stencil(circle, parity)] |= circle.select_parity(parity)
    return stencils


def _create_stencil(circle: Circle, cell: Cell) -> Stencil:
    def get_offset(*directions: str) -> int:
        dx, dy = get_step_delta(circle.grid, cell, *directions)
        return dy * circle.shape[1] + dx

    neighbours = tuple(get_offset(direction) for direction in circle.grid.directions)
    corners = tuple(
        (get_offset(first, second), get_offset(first), get_offset(second))
        for first, second in get_diagonals(circle.grid)
    )
    return Stencil(neighbours, corners)
