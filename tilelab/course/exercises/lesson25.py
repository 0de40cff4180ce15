"""Your own engine."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from tilelab import Picture, Surface, camera_on

from ...checking.exercise import Exercise, Function
from ...world.geometry import Cell, Point, Rect, Size
from ...world.picture import Pixels
from ..figures.sheets import load_sheet
from ..figures.terrains import IntArray

type SpriteRecord = tuple[Picture, Point, Rect]


class BlitTarget:
    """Offers only what a pygame Surface shares with a tilelab screen."""

    def __init__(self, size: Size) -> None:
        self._surface = Surface(*size)
        self.blit_count = 0

    def __getattr__(self, name: str) -> object:
        raise AttributeError(f"Your engine may use only screen.blit, not screen.{name}.")

    def blit(self, *arguments: Any, **keywords: Any) -> None:
        if keywords or len(arguments) != 3:
            raise TypeError(
                "Call screen.blit(picture, destination, source) with all three and without their "
                "names, because pygame names them differently."
            )
        self._surface.blit(*arguments)
        self.blit_count += 1

    def get_pixels(self) -> Pixels:
        return self._surface.present().pixels()


@dataclass
class TileMap:
    cells: IntArray
    sheet: Picture
    sheet_columns: int
    solid_tiles: Collection[int]

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.cells.shape[1] and 0 <= cell[1] < self.cells.shape[0]

    def is_solid(self, cell: Cell) -> bool:
        return not self.contains(cell) or self.cells[cell[1], cell[0]] in self.solid_tiles

    def list_cells(self, camera: Point, view: Size) -> list[Cell]:
        columns, rows = (range(camera[i] // 16, (camera[i] + view[i] + 15) // 16) for i in (0, 1))
        return list(filter(self.contains, product(columns, rows)))

    def draw(self, screen: BlitTarget, camera: Point, view: Size) -> None:
        for x, y in self.list_cells(camera, view):
            row, column = divmod(int(self.cells[y, x]), self.sheet_columns)
            destination = (x * 16 - camera[0], y * 16 - camera[1])
            screen.blit(self.sheet, destination, (column * 16, row * 16, 16, 16))


class TileMapWithOpenEdges(TileMap):
    def is_solid(self, cell: Cell) -> bool:
        return self.contains(cell) and super().is_solid(cell)


class TileMapWithoutCulling(TileMap):
    def list_cells(self, camera: Point, view: Size) -> list[Cell]:
        return [(x, y) for y, x in np.ndindex(self.cells.shape)]


class TileMapWithoutRemainder(TileMap):
    def draw(self, screen: BlitTarget, camera: Point, view: Size) -> None:
        super().draw(screen, (camera[0] // 16 * 16, camera[1] // 16 * 16), view)


class TileMapWithoutExtraTiles(TileMap):
    def list_cells(self, camera: Point, view: Size) -> list[Cell]:
        return super().list_cells((camera[0] // 16 * 16, camera[1] // 16 * 16), view)


class TileMapWithNegativeRemainder(TileMap):
    def list_cells(self, camera: Point, view: Size) -> list[Cell]:
        width, height = (view[axis] - 2 * (camera[axis] % 16) for axis in (0, 1))
        return super().list_cells(camera, (width, height))


class TileMapBlittingMissingTiles(TileMap):
    def draw(self, screen: BlitTarget, camera: Point, view: Size) -> None:
        super().draw(screen, camera, view)
        first_cell = camera[0] // 16, camera[1] // 16
        last_cell = (camera[0] + view[0] - 1) // 16, (camera[1] + view[1] - 1) // 16
        if not self.contains(first_cell) or not self.contains(last_cell):
            row, column = divmod(-1, self.sheet_columns)
            screen.blit(self.sheet, (0, 0), (column * 16, row * 16, 16, 16))


def create_failing_class(error_type: type[Exception]) -> Function:
    """Return a mistake for any answer that raises `error_type`, which is all that is compared."""

    def raise_error(*arguments: object) -> None:
        raise error_type

    return raise_error


def list_missing_self_mistakes(attribute: str) -> dict[str, Function]:
    """Without `self.`, reading an attribute and updating it raise different errors."""
    remedy = f"An attribute needs `self.` before it, as in `self.{attribute}`."
    return {
        f"Python does not know that name. {remedy}": create_failing_class(NameError),
        f"That variable has no value yet. {remedy}": create_failing_class(UnboundLocalError),
    }


_CELLS = (np.arange(9 * 12, dtype=np.int32).reshape(9, 12) * 7 // 3) % 16
_SOLID_TILES = {0, 3, 6}
_PROBED_CELLS = list(product(range(-1, 13), range(-1, 10)))


def run_tile_map(
    map_class: Function, camera: Point, view: Size, sheet_name: str
) -> tuple[Pixels, int, list[bool]]:
    """Return the picture, its number of blits, and `is_solid` for each of `_PROBED_CELLS`."""
    sheet = load_sheet(sheet_name)
    tile_map = map_class(_CELLS.copy(), sheet, sheet.width // 16, set(_SOLID_TILES))
    solid_flags = [bool(tile_map.is_solid(cell)) for cell in _PROBED_CELLS]
    screen = BlitTarget(view)
    tile_map.draw(screen, camera, view)
    return screen.get_pixels(), screen.blit_count, solid_flags


def judge_tile_map(
    result: tuple[Pixels, int, list[bool]], camera: Point, view: Size, sheet_name: str
) -> str | None:
    pixels, blit_count, solid_flags = result
    expected_pixels, _, expected_solid_flags = run_tile_map(TileMap, camera, view, sheet_name)
    for cell, actual, expected in zip(
        _PROBED_CELLS, solid_flags, expected_solid_flags, strict=True
    ):
        if actual != expected:
            return f"is_solid({cell}) must be {expected}. The map has 12 columns and 9 rows."
    if not np.array_equal(pixels, expected_pixels):
        return "is_solid is right. The picture that draw makes is not."
    max_blit_count = (view[0] // 16 + 2) * (view[1] // 16 + 2)
    if blit_count > max_blit_count:
        return f"The picture is right, but took {blit_count} blits. {max_blit_count} are plenty."
    return None


@dataclass
class Camera:
    view: Size
    world_size: Size
    position: Point = (0, 0)

    def get_goal(self, point: Point) -> Point:
        return camera_on(point, self.view, self.world_size)

    def follow(self, point: Point) -> None:
        offsets = np.subtract(self.get_goal(point), self.position)
        x, y = (self.position + np.sign(offsets) * ((np.abs(offsets) + 7) // 8)).tolist()
        self.position = (x, y)

    def to_screen(self, point: Point) -> Point:
        return point[0] - self.position[0], point[1] - self.position[1]


class UnclampedCamera(Camera):
    def get_goal(self, point: Point) -> Point:
        return point[0] - self.view[0] // 2, point[1] - self.view[1] // 2


class UncentredCamera(Camera):
    def get_goal(self, point: Point) -> Point:
        return super().get_goal((point[0] + self.view[0] // 2, point[1] + self.view[1] // 2))


class InstantCamera(Camera):
    def follow(self, point: Point) -> None:
        self.position = self.get_goal(point)


class StationaryCamera(Camera):
    def follow(self, point: Point) -> None:
        """Leave `position` unchanged, as an answer that returns the new one does."""


class AddingCamera(Camera):
    def to_screen(self, point: Point) -> Point:
        return point[0] + self.position[0], point[1] + self.position[1]


def run_camera(
    camera_class: Function, view: Size, world_size: Size, points: Sequence[Point]
) -> dict[str, object]:
    camera = camera_class(view, world_size)
    for point in points:
        camera.follow(point)
    return {"position": camera.position, "to_screen((100, 70))": camera.to_screen((100, 70))}


def draw_sprites(
    screen: BlitTarget,
    sprites: Sequence[SpriteRecord],
    camera: Camera,
    get_depth: Function = lambda sprite: sprite[1][1] + sprite[2][3],
) -> None:
    for sheet, position, source in sorted(sprites, key=get_depth):
        screen.blit(sheet, camera.to_screen(position), source)


def run_sprites(
    function: Function, tree_position: Point, hero_position: Point, camera_position: Point
) -> Pixels:
    tree_x, tree_y = tree_position
    sprites = [
        (load_sheet("hero.png"), hero_position, (0, 0, 16, 16)),
        (load_sheet("trees.png"), tree_position, (64, 0, 32, 48)),
        (load_sheet("trees.png"), (tree_x - 14, tree_y + 22), (32, 20, 32, 28)),
        (load_sheet("slime.png"), (tree_x + 20, tree_y + 8), (0, 16, 16, 16)),
    ]
    screen = BlitTarget((72, 72))
    function(screen, sprites, Camera((72, 72), (640, 640), camera_position))
    return screen.get_pixels()


@dataclass
class GameLoop:
    update: Callable[[], object]
    tick_ms: int = 16
    max_ticks: int = 5
    accumulator: int = 0

    def advance(self, elapsed_ms: int) -> None:
        available_ms = min(self.accumulator + elapsed_ms, self.max_ticks * self.tick_ms)
        tick_count, self.accumulator = divmod(available_ms, self.tick_ms)
        for _ in range(tick_count):
            self.update()


class LoopWithoutRemainder(GameLoop):
    def advance(self, elapsed_ms: int) -> None:
        super().advance(elapsed_ms)
        self.accumulator = 0


class LoopWithOneTick(GameLoop):
    def advance(self, elapsed_ms: int) -> None:
        self.accumulator = min(self.accumulator + elapsed_ms, self.max_ticks * self.tick_ms)
        if self.accumulator >= self.tick_ms:
            self.accumulator -= self.tick_ms
            self.update()


class LoopLimitedToTickCount(GameLoop):
    def advance(self, elapsed_ms: int) -> None:
        super().advance(min(elapsed_ms, self.max_ticks - self.accumulator))


def run_loop(
    loop_class: Function, frame_times: Sequence[int], tick_ms: int, max_ticks: int
) -> dict[str, list[int]]:
    tick_counts: list[int] = []

    def update() -> None:
        tick_counts[-1] += 1

    loop = loop_class(update, tick_ms, max_ticks)
    for frame_time in frame_times:
        tick_counts.append(0)
        loop.advance(frame_time)
    return {"ticks in each frame": tick_counts}


EXERCISES = {
    "25.1": Exercise(
        TileMap,
        cases=[
            ((34, 20), (80, 64), "terrain.png"),
            ((0, 0), (80, 48), "terrain.png"),
            ((31, 1), (50, 50), "coast_edges.png"),
            ((1, 31), (34, 82), "coast_edges.png"),
            ((150, 100), (80, 64), "terrain.png"),
            ((-20, -5), (64, 40), "terrain.png"),
        ],
        run=run_tile_map,
        judge=judge_tile_map,
        picture=lambda result, *_: result[0],
        hints=[
            "`is_solid`: get the tile with `tile_at(self.cells, x, y)`. It is -1 off the map.",
            "`draw`: `(column, row), (left, top) = first_blit(camera, 16)`. The number of columns "
            "is `tiles_needed(view[0], -left, 16)`, and the rows are alike.",
            "Loop over `j` and `i`, and get the tile of cell `(column + i, row + j)`. Unless it "
            "is -1, blit it at `(left + i * 16, top + j * 16)`, from "
            "`source_in(tile, self.sheet_columns)`.",
        ],
        mistakes={
            "A cell off the map must be solid, or she could walk out of the world.": (
                TileMapWithOpenEdges
            ),
            "That draws the whole map. Loop over just the cells in view.": TileMapWithoutCulling,
            "The map jumps by whole tiles. Start at the destination that `first_blit` gives.": (
                TileMapWithoutRemainder
            ),
            "A gap shows at the right or the bottom. Give `tiles_needed` `-left` and `-top`.": (
                TileMapWithoutExtraTiles
            ),
            "Too few tiles are drawn. `first_blit` gives a negative destination, and the remainder "
            "is minus that: give `tiles_needed` `-left` and `-top`.": TileMapWithNegativeRemainder,
            "Off the map, `tile_at` gives -1, which is not in the sheet. Skip those cells.": (
                TileMapBlittingMissingTiles
            ),
            **list_missing_self_mistakes("cells"),
        },
    ),
    "25.2": Exercise(
        Camera,
        cases=[
            ((80, 60), (640, 480), [(200, 110)]),
            ((80, 60), (640, 480), [(200, 110), (200, 110), (50, 300)]),
            ((80, 60), (640, 480), [(10, 5)]),
            ((81, 45), (200, 120), [(190, 118)] * 3),
            ((81, 45), (640, 480), [(300, 200)] * 50),
            ((256, 160), (128, 400), [(100, 300)] * 2),
        ],
        run=run_camera,
        hints=[
            "The goal is the point minus half the view, with `//`. Pass it through "
            "`clamp(goal, self.view, self.world_size)`.",
            "`eased(now, goal)` works on one axis, so call it twice. Store the pair in "
            "`self.position`.",
        ],
        mistakes={
            "The camera can leave the map. Clamp the goal.": UnclampedCamera,
            "That puts the point at the top left. Subtract half the view.": UncentredCamera,
            "The camera jumps straight to its goal. Use `eased`.": InstantCamera,
            "When the camera moves right, sprites move left. `to_screen` subtracts.": AddingCamera,
            "The camera never moves. Store the new position in `self.position`; returning it "
            "changes nothing.": StationaryCamera,
            "Check what you pass: `clamp` takes three pairs, and `eased` takes two numbers.": (
                create_failing_class(TypeError)
            ),
            **list_missing_self_mistakes("position"),
        },
    ),
    "25.3": Exercise(
        lambda screen, sprites, camera: draw_sprites(screen, sprites, camera),
        cases=[
            ((20, 4), (30, 20), (0, 0)),
            ((20, 4), (26, 42), (0, 0)),
            ((120, 54), (128, 84), (100, 50)),
            ((120, 54), (122, 87), (98, 47)),
        ],
        run=run_sprites,
        hints=[
            "A sprite's bottom edge is `position[1] + source[3]`. Write a small function that "
            "returns it.",
            "Loop over `sorted(sprites, key=...)`, and blit each at `camera.to_screen(position)`.",
        ],
        mistakes={
            "They are drawn in the order of the list. Sort them.": (
                partial(draw_sprites, get_depth=lambda sprite: 0)
            ),
            "That sorts by their tops, and a tree's top is far above its foot. Add the height.": (
                partial(draw_sprites, get_depth=lambda sprite: sprite[1][1])
            ),
            "The positions are in world pixels. Pass them through `camera.to_screen`.": (
                lambda screen, sprites, camera: draw_sprites(
                    screen, sprites, Camera((1, 1), (1, 1))
                )
            ),
        },
    ),
    "25.4": Exercise(
        GameLoop,
        cases=[
            ([16, 16], 16, 5),
            ([7, 7, 7, 7, 7], 16, 5),
            ([40, 40, 0, 15, 1], 16, 5),
            ([1000, 10, 10], 16, 5),
            ([15, 95, 5, 30], 10, 3),
            ([9, 200, 1, 9], 10, 8),
        ],
        run=run_loop,
        hints=[
            "Add `elapsed_ms` to `self.accumulator`, and limit it with `min`.",
            "While it holds at least `self.tick_ms`, call `self.update()` and subtract one tick.",
        ],
        mistakes={
            "The time left over is lost, so fast frames never tick. Keep it in the accumulator.": (
                LoopWithoutRemainder
            ),
            "A slow frame needs several ticks. Use `while`, not `if`.": LoopWithOneTick,
            "After a long pause it catches up on everything. Limit the accumulator.": (
                lambda update, tick_ms, max_ticks: GameLoop(update, tick_ms, 10_000)
            ),
            "No tick ever runs. The accumulator is in milliseconds, so its limit is "
            "`self.max_ticks * self.tick_ms`.": LoopLimitedToTickCount,
            **list_missing_self_mistakes("accumulator"),
        },
    ),
}
