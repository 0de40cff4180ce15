"""A character that moves from cell to cell, on any grid."""

from collections.abc import Iterable
from math import sqrt
from typing import ClassVar

from ..search.distance import CellPredicate, get_diagonals
from ..world.base_map import BaseMap
from ..world.errors import TileLabError
from ..world.geometry import Cell, FloatPoint, validate_cell, validate_point
from ..world.sprites import FACINGS, Animations, Sprite
from ..world.tileset import BaseTileset, Tileset
from ..world.validation import (
    Validator,
    require_choice,
    validate_list,
    validate_number,
    validate_predicate,
    validate_string,
)

IDLE_FRAME_TICKS, WALK_FRAME_TICKS = 12, 4
# By a character sheet's column count: the columns of the idle cycle and of the walk cycle.
SHEET_LAYOUTS: dict[int, tuple[Iterable[int], Iterable[int]]] = {
    3: ([1], [0, 1, 2, 1]),
    4: ([0], range(4)),
    10: (range(4), range(4, 10)),
}
COURSE_COLUMN_COUNT = 10
DIRECTIONS = (*FACINGS, "down-left", "down-right", "up-left", "up-right")
OPPOSITE_SIDES = {"left": "right", "right": "left"}


class Walker(Sprite):
    """A sprite that moves from cell to cell by linear interpolation. Call `update` once a tick.

    A step takes `step_ticks` ticks; with 1 it jumps. `is_blocked(cell)` replaces the map's walls.
    `cell` changes at the end of a step, and `target` is the cell that the step leads to.

    `animations` has names such as "walk-left" and "idle-up", or just "walk" and "idle" for art
    that faces right. A missing side is the other side flipped, and a missing idle cycle is the
    first frame of the walk; `update` then sets `flip_x`. Without `animations`, a sheet with four
    rows (down, left, right, up) of 3, 4 or 10 columns animates by itself, and any other sheet
    keeps showing `tile`.
    """

    _validators: ClassVar[dict[str, Validator]] = Sprite._validators | {
        "step_ticks": lambda value, name: validate_number(value, name, 0),
    }

    def __init__(
        self,
        world: BaseMap,
        sheet: BaseTileset,
        cell: Cell,
        step_ticks: int = 12,
        is_blocked: CellPredicate | None = None,
        *,
        animations: Animations | None = None,
        tile: int | None = None,
        visible: bool = True,
    ) -> None:
        self.step_ticks = step_ticks
        self.is_blocked = is_blocked
        self._facing = "down"
        self._held_directions: list[str] = []
        self._cycle, self._cycle_ticks = "idle", 0
        self._last_suffix = ""
        super().__init__(world, sheet, cell, tile or 0, animations=animations, visible=visible)
        self._is_fixed_tile = tile is not None
        if tile is None:
            self._show_frame()

    @property
    def is_blocked(self) -> CellPredicate:
        """The rule for walls. Assign None to use the map's."""
        return self._is_blocked or self.world.is_blocked

    @is_blocked.setter
    def is_blocked(self, predicate: CellPredicate | None) -> None:
        self._is_blocked: CellPredicate | None = validate_predicate(predicate, "is_blocked")

    def _set_position(self, position: FloatPoint, cell: Cell | None) -> None:
        """An assignment to `cell` or `position` also cancels the step and the path."""
        super()._set_position(position, cell)
        self._target = self.cell
        self._path: list[Cell] = []
        self._queued_directions: list[str] = []
        self._step_origin, self._step_length, self._elapsed_ticks = position, 1.0, 0

    @property
    def moving(self) -> bool:
        return self._target != self.cell

    @property
    def target(self) -> Cell:
        """The cell that the current step leads to. Assigning starts a step, whatever is there."""
        return self._target

    @target.setter
    def target(self, cell: Cell) -> None:
        cell = validate_cell(cell, self.world.size, "target")
        if cell == self.cell:
            self.place(cell)
        elif cell != self._target:
            self._start_step(cell, self._facing)

    @property
    def path(self) -> list[Cell]:
        """Cells to follow when `update` gets no direction. A wall or a gap in it ends it."""
        return self._path

    @path.setter
    def path(self, cells: Iterable[Cell] | None) -> None:
        cells = [] if cells is None else validate_list(cells, "path")
        self._path = [validate_point(cell, "Each cell of path") for cell in cells]

    @property
    def facing(self) -> str:
        """The direction on screen that the walker faces, such as "left" or "up-right"."""
        return self._facing

    @facing.setter
    def facing(self, direction: str) -> None:
        self._facing = require_choice(DIRECTIONS)(direction, "facing")
        self._show_frame()

    def update(self, directions: Iterable[str] = ()) -> None:
        """Continue the current step, or start one in the first of `directions` that is open."""
        if isinstance(directions, str):
            directions = [directions]
        directions = validate_list(directions, "directions")
        for direction in directions:
            validate_string(direction, "Each direction")
            self.world.grid.step(self.cell, direction)  # raises for an unknown direction
        if self.moving:
            # A step always completes, and a key pressed meanwhile is queued for the next one.
            pressed = [name for name in directions if name not in self._held_directions]
            self._queued_directions = pressed or self._queued_directions
        elif self._queued_directions or directions:
            self._path = []
            self._try_directions(self._queued_directions + directions)
            self._queued_directions = []
        elif self._path:
            self._follow_path()
        self._held_directions = directions

        cycle = "walk" if self.moving else "idle"
        self._cycle_ticks = self._cycle_ticks + 1 if cycle == self._cycle else 0
        self._cycle = cycle
        self._show_frame()
        if self.moving:
            self._interpolate_position()

    # Movement

    def _is_open(self, cell: Cell) -> bool:
        return cell in self.world.grid and not self.is_blocked(cell)

    def _try_directions(self, directions: list[str]) -> None:
        for direction in directions:
            neighbour = self.world.grid.step(self.cell, direction)
            if self._is_open(neighbour):
                self._start_step(neighbour, direction)
                return
        self._facing = directions[0]

    def _follow_path(self) -> None:
        grid = self.world.grid
        if validate_point(self._path[0], "Each cell of path") == self.cell:
            self._path = self._path[1:]
        # The list can be edited in place, so it may hold lists and arrays.
        next_cell = validate_point(self._path[0], "Each cell of path") if self._path else None
        for direction in grid.directions:
            if grid.step(self.cell, direction) == next_cell:
                self._try_directions([direction])
        for first, second in get_diagonals(grid):
            sides = grid.step(self.cell, first), grid.step(self.cell, second)
            corner = grid.step(sides[0], second)
            if corner == next_cell and all(map(self._is_open, (corner, *sides))):
                self._start_step(corner, _combine_directions(first, second), sqrt(2))
        if not self.moving:
            self._path = []

    def _start_step(self, target: Cell, facing: str, length: float = 1.0) -> None:
        self._target, self._facing = target, facing
        self._step_origin, self._step_length, self._elapsed_ticks = self._position, length, 0

    def _interpolate_position(self) -> None:
        self._elapsed_ticks += 1
        duration = max(round(self.step_ticks * self._step_length), 1)
        fraction = min(self._elapsed_ticks / duration, 1)
        start_x, start_y = map(round, self._step_origin)
        end_x, end_y = self.world.grid.cell_to_pixel(self._target)
        self._position = (
            start_x + round((end_x - start_x) * fraction),
            start_y + round((end_y - start_y) * fraction),
        )
        if fraction == 1:
            self._cell = self._target

    # Animation

    def _set_tile(self, tile: int) -> None:
        """An assigned tile shows that a 3 × 4 or 4 × 4 sheet is not a character sheet."""
        super()._set_tile(tile)
        self._is_fixed_tile = len(self.sheet) != COURSE_COLUMN_COUNT * len(FACINGS)

    def _validate_animations(self, animations: Animations) -> dict[str, list[int]]:
        validated = super()._validate_animations(animations)
        cycle_names = [name for name in validated if name.lower().startswith(("walk", "idle"))]
        if validated and not cycle_names:
            raise TileLabError(
                f'animations must have a "walk" or "idle" cycle, such as "walk-left", '
                f"got {list(validated)}."
            )
        for name in cycle_names:
            cycle, _, direction = name.partition("-")
            if cycle not in ("walk", "idle") or direction not in ("", *DIRECTIONS):
                raise TileLabError(
                    f'animations has {name!r}. Use "walk" or "idle", alone or followed by a hyphen '
                    f'and one of {", ".join(DIRECTIONS)}: for example "walk-left".'
                )
        return validated

    def _show_frame(self) -> None:
        tiles = self._select_named_cycle() if self.animations else self._select_sheet_cycle()
        if tiles:
            frame_ticks = WALK_FRAME_TICKS if self._cycle == "walk" else IDLE_FRAME_TICKS
            self._tile = tiles[self._cycle_ticks // frame_ticks % len(tiles)]

    def _select_sheet_cycle(self) -> list[int]:
        """Return the current cycle on a character sheet; [] on any other sheet."""
        sheet = self.sheet
        if self._is_fixed_tile or not isinstance(sheet, Tileset) or sheet.rows != len(FACINGS):
            return []
        idle_columns, walk_columns = SHEET_LAYOUTS.get(sheet.columns, ([], []))
        row = FACINGS.index(self._facing.split("-")[-1])
        columns = walk_columns if self._cycle == "walk" else idle_columns
        return [row * sheet.columns + column for column in columns]

    def _select_named_cycle(self) -> list[int]:
        """Return the best match in `animations` for the cycle and the facing, and set `flip_x`."""
        *vertical, side = self._facing.split("-")
        # Each candidate is a name's suffix, and whether its art must be flipped.
        candidates: list[tuple[str, bool]] = [(f"-{self._facing}", False)]
        if side in OPPOSITE_SIDES:
            mirrored = "-".join([*vertical, OPPOSITE_SIDES[side]])
            candidates += [(f"-{mirrored}", True), (f"-{side}", False)]
            candidates += [(f"-{OPPOSITE_SIDES[side]}", True), ("", side == "left")]
            candidates += [(f"-{direction}", False) for direction in vertical]
        # Art with no frames for this facing keeps the side that it showed last.
        candidates += [("", self.flip_x), (self._last_suffix, self.flip_x)]
        candidates += [(f"-{direction}", False) for direction in DIRECTIONS]

        for suffix, is_flipped in candidates:
            walk = self.animations.get(f"walk{suffix}", [])
            idle = self.animations.get(f"idle{suffix}", [])
            if walk or idle:
                self._last_suffix, self.flip_x = suffix, is_flipped
                if self._cycle == "walk":
                    return walk or self.animations.get("walk") or idle
                return idle or self.animations.get("idle") or walk[:1]
        return []


def _combine_directions(first: str, second: str) -> str:
    """Name a diagonal: "up" and "right" give "up-right"; "up-right" and "up-left" give "up"."""
    first_parts, second_parts = set(first.split("-")), set(second.split("-"))
    parts = (first_parts & second_parts) or (first_parts | second_parts)
    return "-".join(part for part in ("up", "down", "left", "right") if part in parts)
