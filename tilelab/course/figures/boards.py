"""One small map on three grid types, with a draggable start, goal and walls."""

import inspect
import random
from collections.abc import Callable, Iterable
from functools import cache
from itertools import pairwise
from typing import Any

from tilelab import (
    Grid,
    HexGrid,
    IsoGrid,
    Live,
    MapView,
    SquareGrid,
    Surface,
    TileMap,
    Tileset,
    reachable,
    render,
    slider,
)

from ...world.geometry import Cell, Size
from ...world.picture import ColourLike
from .colours import DARK_COLOUR, HIGHLIGHT_COLOUR, LIGHT_COLOUR
from .diagram_primitives import scale_pixels, transform_points
from .plans import find_symbol, parse_grid
from .search_recorder import SearchRecorder, describe_path_fault, parse_path
from .sheets import load_sheet, load_tileset

GRID_CLASSES: dict[str, Callable[..., Grid]] = {
    "square": SquareGrid,
    "hex": HexGrid,
    "iso": IsoGrid,
}
GRIDS = list(GRID_CLASSES)
GRASS, SNOW, WALL, WATER = 0, 2, 3, 6
LEGEND = {".": GRASS, "S": GRASS, "G": GRASS, "*": SNOW, "#": WALL, "~": WATER}
COSTS = {SNOW: 5}
BOARD_SIZE = (576, 376)  # pixels
LIGHT, DARK, PATH_COLOUR = "#fff6e088", "#181425aa", "#b5283c"

# S is the hero, and G the flag.
MEADOW = """
    .................
    .................
    .................
    .................
    .............G...
    ........S........
    .................
    .................
    .................
    .................
    .................
"""
RUIN = """
    .................
    ..........#......
    ......#####......
    ..........#......
    ..........#...G..
    ...S......#......
    ..........#......
    .......####..##..
    ..~~.........#...
    .~~~~........#...
    ..~~~............
"""
SNOWFIELD = """
    .................
    .......**........
    ......*****......
    .....******..#...
    .....*******.#...
    ..S..*******..G..
    .....*******.....
    ......*****..##..
    ...#...***.......
    ...#.............
    ...#.............
"""
PILLARS = """
    .................
    ..#####.....#....
    ..#.........#....
    ..#......#..#....
    .................
    .......S.....G...
    .....#...........
    .........##...#..
    ..##......#...#..
    ..##..#.......#..
    .................
"""


@cache
def _create_tileset(grid_name: str) -> Tileset:
    """Return flat tiles 0 to 7 for a grid in GRIDS, large enough to hold a number."""
    if grid_name == "square":
        sheet = scale_pixels(load_sheet("tiles.png").pixels, 2)
        return Tileset(sheet, 32, blocked=[WALL, WATER])
    if grid_name == "hex":
        return load_tileset("hex.png", blocked=(WALL, WATER))
    tall_sheet = load_sheet("iso.png").pixels
    sheet = tall_sheet[18:].copy()
    # A cube would hide the cells behind it, so a wall is only the cube's top face, darkened.
    sheet[:, 120:160, :3] = tall_sheet[:22, 120:160, :3] // 1.6
    sheet[:, 120:160, 3] = sheet[:, :40, 3]
    return Tileset(sheet, (40, 22), blocked=[WALL, WATER])


def make_world(text: str, grid_name: str = "square", pixel_size: Size | None = None) -> TileMap:
    """Parse `text` onto a grid in GRIDS, padded to `pixel_size` if that is given."""
    cells = parse_grid(text, LEGEND)
    size = (len(cells[0]), len(cells))
    tileset = _create_tileset(grid_name)
    grid = GRID_CLASSES[grid_name](size, tileset.tile_size)
    if pixel_size is not None:
        padding_x = pixel_size[0] - grid.pixel_size[0]
        padding_y = pixel_size[1] - grid.pixel_size[1]
        left, top = padding_x // 2, padding_y // 2
        padding = (left, top, padding_x - left, padding_y - top)
        grid = GRID_CLASSES[grid_name](size, tileset.tile_size, padding=padding)
    return TileMap(cells, tileset, grid)


def generate_map_text(seed: int, characters: str, size: Size = (9, 7)) -> str:
    """Return a map of random `characters`, with S on the left and G on the right."""
    rng = random.Random(seed)
    rows = [rng.choices(characters, k=size[0]) for _ in range(size[1])]
    rng.choice(rows)[1] = "S"
    rng.choice(rows)[-2] = "G"
    return " ".join("".join(row) for row in rows)


def maze(size: int, seed: int = 0) -> TileMap:
    """Return a maze, by depth-first backtracking, that joins every cell whose x and y are odd."""
    rng = random.Random(seed)
    cells = [[WALL] * size for _ in range(size)]
    cells[1][1] = GRASS
    stack = [(1, 1)]
    while stack:
        x, y = stack[-1]
        unvisited = [
            (next_x, next_y)
            for next_x, next_y in [(x + 2, y), (x - 2, y), (x, y + 2), (x, y - 2)]
            if 0 < next_x < size and 0 < next_y < size and cells[next_y][next_x] == WALL
        ]
        if not unvisited:
            stack.pop()
            continue
        next_x, next_y = rng.choice(unvisited)
        cells[(y + next_y) // 2][(x + next_x) // 2] = GRASS
        cells[next_y][next_x] = GRASS
        stack.append((next_x, next_y))
    return TileMap(cells, load_tileset("tiles.png", blocked=(WALL,)))


def draw_marked_map(
    world: TileMap, cells: Iterable[Cell], *endpoints: Cell, as_path: bool = False
) -> Surface:
    """Draw a map with `cells` shaded, or as a path. `endpoints` are the start and the goal."""
    picture = Surface(*world.grid.pixel_size)
    picture.blit(render(world))
    if as_path:
        _draw_path(picture, world.grid, cells)
    else:
        for cell in cells:
            picture.polygon(world.grid.corners(cell), DARK_COLOUR, LIGHT)
    _draw_markers(picture, world.grid, *endpoints)
    return picture


class Board(MapView):
    """Drag the hero or the flag to move it. Drag anywhere else to build or remove walls."""

    def __init__(self, text: str, label: str, flag: bool = True) -> None:
        self.worlds = {grid_name: make_world(text, grid_name, BOARD_SIZE) for grid_name in GRIDS}
        self.start = find_symbol(text, "S")
        self.goal = find_symbol(text, "G")
        self._has_flag = flag
        self._drag_target: str | int = WALL  # "start", "goal", or the tile id to paint
        super().__init__(
            self.worlds["square"],
            background=DARK_COLOUR,
            label=label,
            pointer=self.worlds["square"].grid.centre(self.goal),
            pointer_step=16,
        )
        self.on_click(self._start_drag)
        self.on_drag(self._continue_drag)

    def use(self, grid_name: str) -> TileMap:
        """Show the map on a grid in GRIDS, and return it."""
        self.world = self.worlds[grid_name]
        return self.world

    def shade(self, cell: Cell, fill: ColourLike | None = LIGHT, text: object = "") -> None:
        """Fill `cell`, and write `text` at its centre."""
        self.mark(cell, "#26203355", fill)
        if text != "":
            self.text(text, self.world.grid.centre(cell), DARK_COLOUR, None, centred=True)

    def trail(self, cells: Iterable[Cell]) -> None:
        """Draw a line through the centres of `cells`."""
        _draw_path(self, self.world.grid, cells)

    def present(self) -> Board:
        # The markers stay on top of whatever a lesson draws.
        markers = Surface(*self.size)
        _draw_markers(markers, self.world.grid, self.start, self.goal if self._has_flag else None)
        self.blits = [blit for blit in self.blits if blit not in markers.blits] + markers.blits
        return super().present()

    def _start_drag(self, x: int, y: int) -> None:
        cell = self.cell_at((x, y))
        if cell == self.start:
            self._drag_target = "start"
        elif cell == self.goal and self._has_flag:
            self._drag_target = "goal"
        else:
            self._drag_target = GRASS if cell and self.world.is_blocked(cell) else WALL
        self._continue_drag(x, y)

    def _continue_drag(self, x: int, y: int) -> None:
        cell = self.cell_at((x, y))
        if cell is None:
            return
        if self._drag_target == "goal":
            self.goal = cell
        elif self._drag_target == "start":
            self.start = self.start if self.world.is_blocked(cell) else cell
        elif cell != self.start and not (self._has_flag and cell == self.goal):
            for world in self.worlds.values():
                world[cell] = int(self._drag_target)


def explore(search: Callable[..., Any], text: str, visits: int | None = None) -> Live:
    """Replay `search(start, goal, neighbours)`, which may take `cost` and `estimate` too.

    The replay starts after `visits` visits, or by default at the end.
    """
    callback_count = len(inspect.signature(search).parameters) - 2
    visit_slider = slider(0, 999, 999 if visits is None else visits, play=20)

    def draw(board: Board, grid: str, **_: int) -> str:
        recorder = SearchRecorder(board.use(grid), board.start, board.goal, COSTS)
        path = recorder.run_search(search, callback_count)
        was_at_end = visit_slider.value == visit_slider.max
        visit_slider.max = max(len(recorder.visits), 1)
        if was_at_end:
            visit_slider.value = visit_slider.max
        visit_count = int(visit_slider.value)
        if visit_count < visit_slider.max:
            return _draw_search(board, recorder, visit_count, [])
        valid_path, verdict = _judge_path(recorder, path)
        return f"{_draw_search(board, recorder, visit_count, valid_path)} {verdict}"

    label = f"{search.__name__}: drag the flag or the hero, or draw walls"
    return Live(draw, Board(text, label), grid=GRIDS, visits=visit_slider)


def _judge_path(recorder: SearchRecorder, path: Any) -> tuple[list[Cell], str]:
    """Return the path, or [] if it is invalid, and a verdict on its validity and cost."""
    world, start, goal = recorder.world, recorder.start, recorder.goal
    lowest_cost = reachable(world, start, costs=COSTS).get(goal)
    fault = describe_path_fault(path, world, start, goal, exists=lowest_cost is not None)
    if fault:
        return [], f"This search is wrong. {fault}"
    cells = parse_path(path)
    if not cells or lowest_cost is None:
        return [], "No path: the goal is blocked." if world.is_blocked(goal) else "No path."
    cost = sum(map(recorder.get_cost, cells[1:]))
    verdict = f"The path takes {len(cells) - 1} steps and costs {cost}."
    if cost > lowest_cost:
        verdict += f" The cheapest costs {lowest_cost:g}."
    return cells, verdict


def _draw_search(board: Board, recorder: SearchRecorder, visit_count: int, path: list[Cell]) -> str:
    """Draw the state after `visit_count` visits, and `path`. Return the counts of cells."""
    visited = set(recorder.visits[:visit_count])
    costs = recorder.compute_known_costs(visit_count)
    frontier = costs.keys() - visited
    # Outlines of hexagons overlap, and the order of a set differs between platforms.
    for cell in sorted(visited):
        board.shade(cell, LIGHT)
    for cell in sorted(frontier):
        board.mark(cell, DARK_COLOUR, HIGHLIGHT_COLOUR)
    board.trail(path)
    path_costs = recorder.compute_path_costs(path)
    costs |= path_costs
    for cell in sorted(costs.keys() - {board.start, board.goal}):
        colour, background = (
            (LIGHT_COLOUR, PATH_COLOUR) if cell in path_costs else (DARK_COLOUR, None)
        )
        board.text(costs[cell], board.world.grid.centre(cell), colour, background, centred=True)
    return f"{len(visited)} cells visited, {len(frontier)} in the frontier."


def _draw_path(surface: Surface, grid: Grid, cells: Iterable[Cell]) -> None:
    """Draw a line that is three pixels thick."""
    for segment in pairwise(map(grid.centre, cells)):
        for offset in ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)):
            surface.line(transform_points(segment, offset), PATH_COLOUR)


def _draw_markers(surface: Surface, grid: Grid, start: Cell, goal: Cell | None = None) -> None:
    if goal is not None:
        x, y = grid.centre(goal)
        surface.polygon(grid.corners(goal), PATH_COLOUR, LIGHT_COLOUR)
        surface.blit(load_sheet("terrain.png"), (x - 8, y - 9), (96, 48, 16, 16))
    x, y = grid.centre(start)
    surface.blit(load_sheet("hero24.png"), (x - 12, y - 15), (0, 0, 24, 24))
