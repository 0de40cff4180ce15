"""The one collision model behind `is_blocked`, walkers, pathfinding, visibility and bodies.

It answers two questions: which cells are blocked, and which solids are near a box. Tile layers
are read at each query, so no edit has to be reported. Objects are kept in a spatial hash, which
is updated from their layer's change log.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from math import ceil, floor
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .base_map import BaseMap
from .collision_rules import BLOCKED, CollisionRules, Solidity
from .geometry import Cell, Point, Rect
from .grid import Grid
from .layers import EMPTY, Layer, TileLayer
from .objects import MapObject, ObjectLayer
from .shapes import Bounds, Solid, contains_point, get_bounds, translate_solid

type Mask = NDArray[np.bool_]
type Window = tuple[slice, slice]  # [rows, columns], within the map, with explicit ends

SNAPSHOT_CELL_COUNTS = range(128 * 128, 1024 * 1024 + 1)
ONE = np.array(1, np.intp)  # as an array, it also converts the sum to the type of an index
BUCKET_SIZE = 64  # pixels along each side of a bucket of the spatial hash
MAX_BUCKETS_PER_OBJECT = 1024  # a larger object is tested at every query


class CollisionModel:
    """A cell is blocked if it has a solid tile, or if a solid shape covers its centre."""

    def __init__(self, world: BaseMap) -> None:
        self.world = world
        self.names: tuple[str, ...] = (BLOCKED,)
        self._rules: CollisionRules | None = None
        self._colliders: dict[Layer, TileCollider | ObjectCollider] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return CollisionModel, (self.world,), {"names": self.names}  # a copy rebuilds its caches

    def is_blocked(self, cell: Cell) -> bool:
        """Return True if `cell`, which must be on the map, is blocked."""
        return any(collider.is_blocked(cell) for collider in self.get_colliders())

    def get_mask(self, window: Window) -> Mask:
        """Return a new [row, column] array that is True for the blocked cells of `window`."""
        rows, columns = window
        mask = np.zeros((rows.stop - rows.start, columns.stop - columns.start), np.bool_)
        self.add_to_mask(mask, window)
        return mask

    def add_to_mask(self, mask: Mask, window: Window) -> None:
        """Set `mask`, which has the shape of `window`, to True for the blocked cells."""
        for collider in self.get_colliders():
            collider.add_to_mask(mask, window)

    def find_solids(self, box: Bounds, include_border: bool) -> Iterator[Solid]:
        """Yield at least the solids that touch `box`. The border is the cells around the map."""
        for collider in self.get_colliders():
            yield from collider.find_solids(box)
        if include_border:
            yield from _find_border_solids(self.world.grid, box)

    def get_colliders(self) -> list[TileCollider | ObjectCollider]:
        """Return an up-to-date collider for each layer on which something can block."""
        if self._rules is None or not self._rules.is_current(self.names):
            self._rules = CollisionRules(self.world, self.names)
            self._colliders = {}
        colliders: dict[Layer, TileCollider | ObjectCollider] = {}
        for layer in self.world.layers:
            solidity = self._rules.classify_layer(layer)
            if solidity is Solidity.PASSABLE or not isinstance(layer, TileLayer | ObjectLayer):
                continue
            collider = self._colliders.get(layer)
            if collider is None or not collider.update(solidity):
                if isinstance(layer, TileLayer):
                    collider = TileCollider(self._rules, layer, solidity)
                else:
                    collider = ObjectCollider(self._rules, layer, solidity)
            colliders[layer] = collider
        self._colliders = colliders
        return list(colliders.values())


class TileCollider:
    """The walls of one tile layer. It reads the layer's cells at every query."""

    def __init__(self, rules: CollisionRules, layer: TileLayer, solidity: Solidity) -> None:
        layer._check_size(rules.grid.size)
        self.rules = rules
        self.layer = layer
        self.solidity = solidity
        self._offset = layer.offset
        self._solids: dict[tuple[int, int], list[Solid]] = {}  # by (tile, flips)
        self._snapshot: list[NDArray[Any]] = []  # copies of the layer's arrays
        self._snapshot_mask = np.zeros((0, 0), np.bool_)
        self._covered_offsets: dict[tuple[int, int, Cell], list[Cell]] = {}

        solid_tiles: list[int] = []
        other_tiles = [EMPTY]
        for tile in rules.tile_solidities:
            is_solid = rules.classify_tile(tile, solidity) is Solidity.SOLID
            (solid_tiles if is_solid else other_tiles).append(tile)
        is_solid_layer = solidity is Solidity.SOLID
        self._solid_tiles = TileIdSet(
            other_tiles if is_solid_layer else solid_tiles, is_solid_layer
        )
        shaped_tiles = [
            tile
            for tile in rules.tile_polygons
            if rules.get_tile_polygons(tile, rules.classify_tile(tile, solidity))
        ]
        self._shaped_tiles = TileIdSet(shaped_tiles)
        self._overhang = self._measure_overhang(shaped_tiles)

    def update(self, solidity: Solidity) -> bool:
        """Return False if the collider is out of date and must be replaced."""
        return solidity is self.solidity and (
            self.layer.offset == self._offset or not self._shaped_tiles
        )

    def is_blocked(self, cell: Cell) -> bool:
        x, y = cell
        if self.layer.cells.item(y, x) in self._solid_tiles:
            return True
        if not self._shaped_tiles:
            return False
        centre_x, centre_y = self.rules.grid.centre(cell)
        return any(
            (x - source[0], y - source[1]) in self._get_covered_offsets(source, tile)
            for source, tile in self._iter_tiles((centre_x, centre_y, centre_x, centre_y))
            if tile in self._shaped_tiles
        )

    def add_to_mask(self, mask: Mask, window: Window) -> None:
        layer = self.layer
        is_large_map = mask.size in SNAPSHOT_CELL_COUNTS and mask.shape == layer.cells.shape
        if not is_large_map or not (self._solid_tiles or self._shaped_tiles):
            self._compute_mask(mask, window)
            return
        # Comparing the layer with a snapshot is several times faster than looking up its tiles.
        arrays: list[NDArray[Any]] = [layer.cells]
        if self._shaped_tiles:
            arrays.append(layer.flips)
        if not self._snapshot or not all(map(np.array_equal, arrays, self._snapshot, strict=True)):
            layer_mask = np.zeros_like(mask)
            self._compute_mask(layer_mask, window)
            self._snapshot, self._snapshot_mask = [array.copy() for array in arrays], layer_mask
        mask |= self._snapshot_mask

    def _compute_mask(self, mask: Mask, window: Window) -> None:
        if self._solid_tiles:
            mask |= self._solid_tiles.test_array(self.layer.cells[window])
        if self._shaped_tiles:
            self._add_shapes_to_mask(mask, window)

    def find_solids(self, box: Bounds) -> Iterator[Solid]:
        """A tile's solids are its collision shapes. A marked tile without any fills its cell."""
        grid = self.rules.grid
        for cell, tile in self._iter_tiles(box):
            if tile in self._shaped_tiles:
                x, y = grid.cell_to_pixel(cell)
                for solid in self._get_solids(tile, self.layer.flips.item(cell[::-1])):
                    yield translate_solid(solid, x, y)
            elif tile in self._solid_tiles:
                yield _create_cell_solid(grid, cell)
            elif self.rules.classify_tile(tile, self.solidity) is Solidity.ONE_WAY:
                yield _create_cell_solid(grid, cell, is_one_way=True)

    def _iter_tiles(self, box: Bounds) -> Iterator[tuple[Cell, int]]:
        """Yield each non-empty cell whose solids may touch `box`, with its tile id."""
        rows, columns = self.rules.grid.get_array_slices(_to_rect(box, self._overhang))
        for y, row in enumerate(self.layer.cells[rows, columns].tolist(), rows.start):
            for x, tile in enumerate(row, columns.start):
                if tile != EMPTY:
                    yield (x, y), tile

    def _get_solids(self, tile: int, flips: int) -> list[Solid]:
        """Return a tile's collision shapes, from the top left of a cell's box."""
        if (tile, flips) not in self._solids:
            solids = self.rules.create_tile_solids(tile, flips, self.solidity)
            self._solids[tile, flips] = [translate_solid(solid, *self._offset) for solid in solids]
        return self._solids[tile, flips]

    def _measure_overhang(self, tiles: list[int]) -> int:
        """Return how far a shape can extend beyond its cell's box, in pixels, under any flips."""
        grid = self.rules.grid
        # Flips along x and y mirror a shape within its tile, so opposite pairs bound the others.
        flip_values = range(16) if grid.is_hexagonal else (0b0000, 0b1100, 0b0010, 0b1110)
        overhang = 0.0
        for tile, flips in product(tiles, flip_values):
            for _, (left, top, right, bottom), _ in self._get_solids(tile, flips):
                excess = -left, -top, right - grid.cell_size[0], bottom - grid.cell_size[1]
                overhang = max(overhang, *excess)
        return ceil(overhang)

    def _get_covered_offsets(self, cell: Cell, tile: int) -> list[Cell]:
        """Return the (dx, dy) to each cell whose centre the shapes of the tile in `cell` cover."""
        flips = self.layer.flips.item(cell[::-1])
        parity = cell[0] % 2, cell[1] % 2  # every grid repeats after two cells
        key = tile, flips, parity
        if key not in self._covered_offsets:
            grid = self.rules.grid
            # Centres are half a cell apart or more, and no useful offset exceeds the map.
            max_offset = min(
                2 * self._overhang // max(min(grid.cell_size) // 2, 1) + 2, max(grid.size)
            )
            dys, dxs = np.mgrid[-max_offset : max_offset + 1, -max_offset : max_offset + 1].astype(
                np.int64
            )
            origin_x, origin_y = grid.cell_to_pixel(parity)
            xs, ys = grid.centre((parity[0] + dxs, parity[1] + dys))
            is_covered = np.zeros(dxs.shape, np.bool_)
            for solid in self._get_solids(tile, flips):
                if not solid.is_one_way:
                    is_covered |= contains_point(solid.polygon, xs - origin_x, ys - origin_y)
            offsets = zip(dxs[is_covered].tolist(), dys[is_covered].tolist(), strict=True)
            self._covered_offsets[key] = list(offsets)
        return self._covered_offsets[key]

    def _add_shapes_to_mask(self, mask: Mask, window: Window) -> None:
        grid = self.rules.grid
        rows, columns = grid.get_array_slices(_to_rect(_get_box(grid, window), self._overhang))
        ys, xs = np.nonzero(self._shaped_tiles.test_array(self.layer.cells[rows, columns]))
        ys, xs = ys + rows.start, xs + columns.start
        # Cells with the same tile, flips and parity cover the same offsets: handle them together.
        keys = self.layer.cells[ys, xs].astype(np.int64) << 8 | self.layer.flips[ys, xs]
        keys = keys << 2 | (xs % 2) << 1 | ys % 2
        order = np.argsort(keys)
        for group in np.split(order, np.flatnonzero(np.diff(keys[order])) + 1) if len(keys) else ():
            x, y = int(xs[group[0]]), int(ys[group[0]])
            for dx, dy in self._get_covered_offsets((x, y), self.layer.cells.item(y, x)):
                mask_ys = ys[group] + dy - window[0].start
                mask_xs = xs[group] + dx - window[1].start
                is_inside = (mask_ys >= 0) & (mask_ys < mask.shape[0])
                is_inside &= (mask_xs >= 0) & (mask_xs < mask.shape[1])
                mask[mask_ys[is_inside], mask_xs[is_inside]] = True


class TileIdSet:
    """A set of tile ids, or its complement, with a lookup table to test whole arrays."""

    def __init__(self, tiles: list[int], is_complement: bool = False) -> None:
        self._tiles = frozenset(tiles)
        self._is_complement = is_complement
        # Indexed by id + 1, as EMPTY is -1. The last entry stands for all higher ids.
        self._table = np.zeros(max(tiles, default=EMPTY) + 3, np.bool_)
        self._table[[tile + 1 for tile in tiles]] = True

    def __bool__(self) -> bool:
        return self._is_complement or bool(self._tiles)

    def __contains__(self, tile: int) -> bool:
        return (tile in self._tiles) != self._is_complement

    def test_array(self, tiles: NDArray[np.int32]) -> Mask:
        is_listed = self._table.take(tiles + ONE, mode="clip")
        return ~is_listed if self._is_complement else is_listed


class ObjectCollider:
    """The walls of one object layer: a spatial hash of solids, and a count for each cell."""

    def __init__(self, rules: CollisionRules, layer: ObjectLayer, solidity: Solidity) -> None:
        self.rules = rules
        self.layer = layer
        self.solidity = solidity
        self.solids: dict[MapObject, list[Solid]] = {}  # of the objects that block
        self._offset = layer.offset
        self._revision = layer._revision
        self._buckets: defaultdict[Point | None, set[MapObject]] = defaultdict(set)
        self._cover_counts: NDArray[np.int32] | None = None  # solids over each cell's centre
        for map_object in layer.objects:
            self._update_object(map_object)

    def update(self, solidity: Solidity) -> bool:
        """Apply the layer's changes. Return False if the collider must be replaced instead."""
        if solidity is not self.solidity or (self.solids and self.layer.offset != self._offset):
            return False
        self._offset = self.layer.offset
        if self.layer._revision != self._revision:
            changed_objects = self.layer._get_changed_objects(self._revision)
            if changed_objects is None:
                return False
            for map_object in changed_objects:
                self._update_object(map_object)
            self._revision = self.layer._revision
        return True

    def is_blocked(self, cell: Cell) -> bool:
        return self._cover_counts is not None and self._cover_counts.item(cell[::-1]) > 0

    def add_to_mask(self, mask: Mask, window: Window) -> None:
        if self._cover_counts is not None:
            mask |= self._cover_counts[window] > 0

    def find_solids(self, box: Bounds) -> Iterator[Solid]:
        if not self.solids:
            return
        keys = _get_bucket_keys(box)
        nearby = set(self.solids) if keys == [None] else set(self._buckets.get(None, ()))
        for key in keys:
            nearby.update(self._buckets.get(key, ()))
        for map_object in nearby:
            yield from self.solids[map_object]

    def _update_object(self, map_object: MapObject) -> None:
        old_solids = self.solids.get(map_object, [])
        new_solids = []
        if map_object in self.layer:
            new_solids = self.rules.create_object_solids(map_object, self.solidity, self._offset)
        if new_solids == old_solids:
            return
        for solid in self.solids.pop(map_object, []):
            self._count_covered_cells(solid, -1)
            for key in _get_bucket_keys(solid.bounds):
                self._buckets[key].discard(map_object)
                if not self._buckets[key]:
                    del self._buckets[key]
        for solid in new_solids:
            self.solids[map_object] = new_solids
            self._count_covered_cells(solid, 1)
            for key in _get_bucket_keys(solid.bounds):
                self._buckets[key].add(map_object)

    def _count_covered_cells(self, solid: Solid, increment: int) -> None:
        if solid.is_one_way:
            return
        grid = self.rules.grid
        if self._cover_counts is None:
            self._cover_counts = np.zeros(grid.size[::-1], np.int32)
        rows, columns = grid.get_array_slices(_to_rect(solid.bounds))
        ys = np.arange(rows.start, rows.stop, dtype=np.int64)[:, np.newaxis]
        xs = np.arange(columns.start, columns.stop, dtype=np.int64)
        is_covered = contains_point(solid.polygon, *grid.centre((xs, ys)))
        self._cover_counts[rows, columns] += increment * is_covered


def _get_bucket_keys(bounds: Bounds) -> list[Point | None]:
    """Return the buckets that `bounds` touches, or [None] if they are too many."""
    left, top, right, bottom = (floor(value / BUCKET_SIZE) for value in bounds)
    if (right - left + 1) * (bottom - top + 1) > MAX_BUCKETS_PER_OBJECT:
        return [None]
    return list(product(range(left, right + 1), range(top, bottom + 1)))


def _to_rect(bounds: Bounds, margin: int = 0) -> Rect:
    """Return a rectangle of integers that contains `bounds`, its edges included, and a margin."""
    left, top = ceil(bounds[0]) - margin - 1, ceil(bounds[1]) - margin - 1
    right, bottom = floor(bounds[2]) + margin + 1, floor(bounds[3]) + margin + 1
    return left, top, right - left, bottom - top


def _get_box(grid: Grid, window: Window) -> Bounds:
    """Return bounds that contain the centre of every cell of `window`."""
    rows, columns = window
    corner_cells = product((columns.start - 1, columns.stop), (rows.start - 1, rows.stop))
    return get_bounds(map(grid.centre, corner_cells))


def _create_cell_solid(grid: Grid, cell: Cell, is_one_way: bool = False) -> Solid:
    corners = tuple(grid.corners(cell))  # clockwise already
    return Solid(corners, get_bounds(corners), is_one_way)


def _find_border_solids(grid: Grid, box: Bounds) -> Iterator[Solid]:
    """Yield the cells just off the map that are adjacent to the cells near `box`."""
    rows, columns = grid.get_array_slices(_to_rect(box))
    column_count, row_count = grid.size
    if (
        rows.start > 0
        and rows.stop < row_count
        and columns.start > 0
        and columns.stop < column_count
    ):
        return
    for cell in product(
        range(columns.start - 1, columns.stop + 1), range(rows.start - 1, rows.stop + 1)
    ):
        if cell not in grid:
            yield _create_cell_solid(grid, cell)
