"""Autotiling with Wang sets: paint a terrain, and choose tiles whose edges and corners match.

Adjacent cells share their edges and corners, here called *sites*. Painting fixes the terrain of
some sites. Each cell that has a changed site then gets the tile that agrees with the fixed sites
and changes the others least, which may change further sites: greedy constraint propagation.
"""

from collections import deque
from collections.abc import Iterable
from itertools import product
from math import inf
from random import Random

from .base_map import validate_map
from .errors import TileLabError
from .geometry import Cell, validate_cell
from .layers import EMPTY, TileLayer, flip_point
from .tilemap import TileMap
from .validation import validate_list
from .wang import WangId, WangSet

type Site = tuple[int, int]  # in axial coordinates times 2, so a cell's centre has even ones
type Constraints = tuple[int | None, ...]  # the fixed colour at each site of a cell, if any

# From a cell's centre to its sites, in the order of a Wang id.
SITE_OFFSETS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
SITE_INDICES = {"edge": range(0, 8, 2), "corner": range(1, 8, 2), "mixed": range(8)}
NO_TERRAIN = 0


def paint_terrain(
    world: TileMap,
    cells: Iterable[Cell],
    terrain: str,
    layer: TileLayer | str | None = None,
    *,
    erase: bool = False,
) -> dict[Cell, int]:
    """Paint `cells` with the Wang colour named `terrain`, and fit the tiles around them.

    With a corner or mixed set, each cell is filled and its neighbours get the transitions. With
    an edge set, such as a road, each cell connects to the adjacent cells that have the terrain.
    So it does with a blob set: a mixed set with one colour and a tile for a lone cell, whose Wang
    id is all zeros. There the terrain continues beyond the edges of the map.

    `layer` is a tile layer or its name, by default the first. `erase` removes the terrain, and
    leaves empty cells. Among equal tiles, the choice follows their probabilities and depends only
    on the cell. Returns the changed cells, each with its new tile id.
    """
    changes = compute_terrain_changes(world, cells, terrain, layer, erase=erase)
    tile_layer = world._get_tile_layer(layer)
    for cell, tile in changes.items():
        tile_layer[cell] = tile
    return changes


def compute_terrain_changes(
    world: TileMap,
    cells: Iterable[Cell],
    terrain: str,
    layer: TileLayer | str | None = None,
    *,
    erase: bool = False,
) -> dict[Cell, int]:
    """Return the changes that `paint_terrain` would make, without making them."""
    validate_map(world, "world")
    if world.grid.is_hexagonal:
        raise TileLabError("Wang sets describe cells with four sides, but this map has hexagons.")
    tile_layer = world._get_tile_layer(layer)
    cells = [validate_cell(cell, world.size, "Each cell") for cell in validate_list(cells, "cells")]
    first_id, wang_set, colour = _find_terrain(world, terrain, tile_layer, cells)
    filler = _WangFiller(world, tile_layer, first_id, wang_set)
    return filler.erase(cells, colour) if erase else filler.paint(cells, colour)


def list_terrains(world: TileMap) -> dict[str, int]:
    """Return the name of each Wang colour on `world`, with the map's id of a tile that shows it."""
    terrains: dict[str, int] = {}
    for first_id, wang_set, colour, name in _list_colours(world):
        tile = wang_set.colours[colour - 1].tile
        if tile not in world.tilesets[first_id]:
            tile = max(wang_set.tiles, key=lambda tile: wang_set.tiles[tile].count(colour))
        terrains.setdefault(name, first_id + tile)
    return terrains


def _list_colours(world: TileMap) -> list[tuple[int, WangSet, int, str]]:
    """Return (tileset's first id, set, colour index, name) for each colour that a tile shows."""
    return [
        (first_id, wang_set, index, colour.name or f"{wang_set.name} {index}")
        for first_id, tileset in world.tilesets.items()
        for wang_set in tileset.wang_sets
        for index, colour in enumerate(wang_set.colours, 1)
        if any(index in wang_id and tile in tileset for tile, wang_id in wang_set.tiles.items())
    ]


def _find_terrain(
    world: TileMap, terrain: str, layer: TileLayer, cells: list[Cell]
) -> tuple[int, WangSet, int]:
    """If several sets have the name, prefer the one whose tiles are already on `cells`."""
    colours = _list_colours(world)
    matches = [
        (first_id, wang_set, index)
        for first_id, wang_set, index, name in colours
        if name == terrain
    ]
    if not matches:
        names = list(dict.fromkeys(name for *_, name in colours))
        remedy = f"Use one of {names}." if names else "Add a terrain set to a tileset in Tiled."
        raise TileLabError(f"This map's tilesets have no terrain {terrain!r:.60}. {remedy}")
    tiles = {layer.cells.item(y, x) for x, y in cells}
    return max(matches, key=lambda match: sum(tile - match[0] in match[1].tiles for tile in tiles))


class _WangFiller:
    """One stroke of one Wang set on one layer. It reads the layer, and never writes to it."""

    def __init__(self, world: TileMap, layer: TileLayer, first_id: int, wang_set: WangSet) -> None:
        self.grid = world.grid
        self.layer = layer
        self.is_edge_set = wang_set.type == "edge"
        indices = SITE_INDICES[wang_set.type]
        self.site_offsets = [SITE_OFFSETS[index] for index in indices]
        self.blank: WangId = (NO_TERRAIN,) * len(indices)
        # From here on, a Wang id has only the entries that the set's type uses.
        self.wang_ids: dict[int, WangId] = {}
        self.weights: dict[WangId, dict[int, float]] = {}  # the tiles that have each Wang id
        tileset = world.tilesets[first_id]
        for local_id, full_id in wang_set.tiles.items():
            if local_id in tileset:
                wang_id = tuple(full_id[index] for index in indices)
                self.wang_ids[first_id + local_id] = wang_id
                weight = tileset.probabilities.get(local_id, 1.0)
                self.weights.setdefault(wang_id, {})[first_id + local_id] = weight
        self.distances = _compute_colour_distances(self.weights)
        is_single_colour = len(wang_set.colours) == 1 and wang_set.type != "corner"
        self.has_lone_tile = is_single_colour and self.blank in self.weights
        self.fixed_sites: dict[Site, int] = {}
        self._best_ids: dict[tuple[Constraints, WangId], WangId] = {}

    def paint(self, cells: list[Cell], colour: int) -> dict[Cell, int]:
        painted = set(cells)
        for cell in cells:
            sites = self._get_sites(cell)
            if self.is_edge_set or self.has_lone_tile:
                connected = [site for site in sites if self._is_connected(site, colour, painted)]
                if self.has_lone_tile:
                    self.fixed_sites.update(dict.fromkeys(sites, NO_TERRAIN))
                if connected or self.has_lone_tile:  # otherwise a lone cell connects every side
                    sites = connected
            self.fixed_sites.update(dict.fromkeys(sites, colour))
        return self._propagate_constraints(cells)

    def erase(self, cells: list[Cell], colour: int) -> dict[Cell, int]:
        cells = [cell for cell in cells if self._has_terrain(cell, colour)]
        for cell in cells:
            self.fixed_sites.update(dict.fromkeys(self._get_sites(cell), NO_TERRAIN))
        if not self.has_lone_tile:
            self.weights.setdefault(self.blank, {EMPTY: 1.0})
        return self._propagate_constraints(cells) | dict.fromkeys(cells, EMPTY)

    def _propagate_constraints(self, cells: list[Cell]) -> dict[Cell, int]:
        """Choose tiles for `cells`, then breadth first for each cell that no longer fits."""
        changes = {}
        painted = dict.fromkeys(cells)
        queue, visited = deque(painted), set(painted)
        while queue:
            cell = queue.popleft()
            sites = self._get_sites(cell)
            current_id = self._get_wang_id(cell)
            wang_id = self._choose_wang_id(tuple(map(self.fixed_sites.get, sites)), current_id)
            is_new = cell in painted and self._get_tile(cell) not in self.wang_ids
            if wang_id != current_id or is_new:
                changes[cell] = self._choose_tile(wang_id, cell)
            for site, colour in zip(sites, wang_id, strict=True):
                self.fixed_sites.setdefault(site, colour)
            for neighbour in self._get_neighbours(cell):
                if neighbour not in visited and self._needs_transition(neighbour):
                    visited.add(neighbour)
                    queue.append(neighbour)
        return changes

    def _is_connected(self, site: Site, colour: int, painted: set[Cell]) -> bool:
        """Return True if every cell that shares `site` has the terrain, or is being painted."""
        q, r = site
        for axial in product({q // 2, (q + 1) // 2}, {r // 2, (r + 1) // 2}):
            cell = self.grid.from_axial(axial)
            if cell not in self.grid:
                if self.is_edge_set:
                    return False
            elif cell not in painted and not self._has_terrain(cell, colour):
                return False
        return True

    def _has_terrain(self, cell: Cell, colour: int) -> bool:
        wang_id = self.wang_ids.get(self._get_tile(cell), ())
        return colour in wang_id or (wang_id == self.blank and self.has_lone_tile)

    def _needs_transition(self, cell: Cell) -> bool:
        """Return True if a site of `cell` has changed to a colour that the set can lead to."""
        for site, colour in zip(self._get_sites(cell), self._get_wang_id(cell), strict=True):
            if 0 < self.distances.get((colour, self.fixed_sites.get(site, colour)), inf) < inf:
                return True
        return False

    def _choose_wang_id(self, constraints: Constraints, current_id: WangId) -> WangId:
        def get_penalty(candidate: WangId) -> tuple[int, float]:
            violation_count, distance = 0, 0.0
            for colour, fixed, current in zip(candidate, constraints, current_id, strict=True):
                if fixed is None:
                    distance += min(self.distances.get((colour, current), inf), len(self.distances))
                elif colour != fixed:
                    violation_count += 1
            return violation_count, distance

        key = constraints, current_id
        if key not in self._best_ids:
            self._best_ids[key] = min(self.weights, key=get_penalty)
        return self._best_ids[key]

    def _choose_tile(self, wang_id: WangId, cell: Cell) -> int:
        tiles = self.weights[wang_id]
        if len(tiles) == 1 or sum(tiles.values()) <= 0:
            return next(iter(tiles))
        rng = Random(cell[1] * self.grid.size[0] + cell[0])
        return rng.choices(list(tiles), list(tiles.values()))[0]

    def _get_tile(self, cell: Cell) -> int:
        tile: int = self.layer.cells.item(cell[::-1])
        return tile

    def _get_wang_id(self, cell: Cell) -> WangId:
        """Return the colours that `cell` shows, flips included. Other tiles show no terrain."""
        wang_id = self.wang_ids.get(self._get_tile(cell), self.blank)
        flips = self.layer.flips.item(cell[::-1])
        if not flips:
            return wang_id
        colours = {}
        for (dx, dy), colour in zip(self.site_offsets, wang_id, strict=True):
            colours[flip_point((dx, dy), flips)] = colour
        return tuple(colours[offset] for offset in self.site_offsets)

    def _get_sites(self, cell: Cell) -> list[Site]:
        q, r = self.grid.to_axial(cell)
        return [(2 * q + dq, 2 * r + dr) for dq, dr in self.site_offsets]

    def _get_neighbours(self, cell: Cell) -> list[Cell]:
        """Return the cells that share a site with `cell`: first at an edge, then at a corner."""
        q, r = self.grid.to_axial(cell)
        offsets = SITE_OFFSETS[::2] + SITE_OFFSETS[1::2]
        neighbours = [self.grid.from_axial((q + dq, r + dr)) for dq, dr in offsets]
        return [neighbour for neighbour in neighbours if neighbour in self.grid]


def _compute_colour_distances(wang_ids: Iterable[WangId]) -> dict[tuple[int, int], float]:
    """Return the number of transitions between each pair of colours, by Floyd-Warshall."""
    colour_sets = {frozenset(wang_id) for wang_id in wang_ids}
    colours = frozenset().union(*colour_sets)
    distances = {(first, second): inf for first in colours for second in colours}
    for colour_set in colour_sets:
        for first, second in product(colour_set, repeat=2):
            distances[first, second] = float(first != second)
    for via, first, second in product(colours, repeat=3):
        detour = distances[first, via] + distances[via, second]
        distances[first, second] = min(distances[first, second], detour)
    return distances
