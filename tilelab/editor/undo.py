"""Edits to tile layers, and their undo history."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..search.flood_fill import Area, Mask, find_connected_region
from ..world.geometry import Cell
from ..world.grid import Grid
from ..world.layers import TileLayer
from ..world.tilemap import TileMap

MAX_STEPS = 1000
MAX_FILLED_CELLS = 2**26  # in all steps together. The last step is always kept


@dataclass(eq=False)
class EditCommand:
    """Some cells of a layer, and the tile ids and flip bits that they get when it is applied."""

    layer: TileLayer
    area: Area
    selection: Mask | tuple[NDArray[np.int64], ...]  # a mask, or rows and columns, within the area
    tiles: ArrayLike
    flips: ArrayLike = 0

    def swap(self) -> None:
        """Apply the command, and keep what it replaced, so that the next call undoes it."""
        tiles = self.layer.cells[self.area]
        flips = self.layer.flips[self.area]
        previous_tiles = tiles[self.selection]
        previous_flips = flips[self.selection]
        tiles[self.selection] = self.tiles
        flips[self.selection] = self.flips
        self.tiles = previous_tiles
        self.flips = previous_flips


@dataclass(eq=False)
class AddLayerCommand:
    """A layer that is on top of `world` when the command is applied."""

    layer: TileLayer
    world: TileMap
    area: Area = np.s_[0:0, 0:0]  # it changes no cells

    def swap(self) -> None:
        if self.layer in self.world.layers:
            self.world.layers.remove(self.layer)
        else:
            self.world.layers.append(self.layer)


type Command = EditCommand | AddLayerCommand


@dataclass
class UndoStep:
    version: int  # of the history on the other side of this step
    commands: list[Command] = field(default_factory=list)


class UndoHistory:
    """Applies edits and records them. All edits up to `finish_step` are undone together."""

    def __init__(self) -> None:
        self.version = 0  # equal versions mean equal painting
        self.before_change: Callable[[TileLayer, Area], None] = lambda layer, area: None
        self._latest_version = 0
        self._undo_steps: deque[UndoStep] = deque(maxlen=MAX_STEPS)
        self._redo_steps: deque[UndoStep] = deque()
        self._is_step_open = False

    def paint(
        self, layer: TileLayer, cells: Sequence[Cell], tiles: ArrayLike, flips: ArrayLike = 0
    ) -> None:
        """Give distinct `cells` one tile id and one set of flip bits, or one of each per cell."""
        if not cells:
            return
        xs, ys = np.array(cells, np.int64).T
        left = xs.min()
        top = ys.min()
        area = np.s_[top : ys.max() + 1, left : xs.max() + 1]
        self.apply(EditCommand(layer, area, (ys - top, xs - left), tiles, flips))

    def fill(self, grid: Grid, layer: TileLayer, start: Cell, tile: int, flips: int = 0) -> None:
        x, y = start
        if (layer[start], layer.flips[y, x]) != (tile, flips):
            area, mask = find_connected_region(grid, layer.cells, start)
            self.apply(EditCommand(layer, area, mask, tile, flips))

    def apply(self, command: EditCommand) -> None:
        new_tiles = command.tiles
        new_flips = command.flips
        self._swap(command)
        if np.all(command.tiles == new_tiles) and np.all(command.flips == new_flips):
            return  # nothing changed, so there is nothing to undo
        self._record_command(command)
        if isinstance(command.selection, np.ndarray):  # only fills are large enough to count
            while len(self._undo_steps) > 1 and self._count_filled_cells() > MAX_FILLED_CELLS:
                self._undo_steps.popleft()

    def add_layer(self, world: TileMap, name: str) -> TileLayer:
        command = AddLayerCommand(world.add_layer(name=name), world)
        self.before_change(command.layer, command.area)
        self._record_command(command)
        return command.layer

    def finish_step(self) -> None:
        self._is_step_open = False

    def undo(self) -> bool:
        """Return False if there was nothing to undo."""
        return self._replay_step(self._undo_steps, self._redo_steps)

    def redo(self) -> bool:
        """Return False if there was nothing to redo."""
        return self._replay_step(self._redo_steps, self._undo_steps)

    def _record_command(self, command: Command) -> None:
        if not self._is_step_open:
            self._undo_steps.append(UndoStep(self.version))
            self._is_step_open = True
        self._undo_steps[-1].commands.append(command)
        self._redo_steps.clear()
        self._latest_version += 1
        self.version = self._latest_version

    def _swap(self, command: Command) -> None:
        self.before_change(command.layer, command.area)
        command.swap()

    def _count_filled_cells(self) -> int:
        commands = [command for step in self._undo_steps for command in step.commands]
        selections = [command.selection for command in commands if isinstance(command, EditCommand)]
        return sum(mask.size for mask in selections if isinstance(mask, np.ndarray))

    def _replay_step(self, source: deque[UndoStep], destination: deque[UndoStep]) -> bool:
        self.finish_step()
        if not source:
            return False
        step = source.pop()
        step.commands.reverse()
        for command in step.commands:
            self._swap(command)
        destination.append(UndoStep(self.version, step.commands))
        self.version = step.version
        return True
