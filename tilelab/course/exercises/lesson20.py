"""Exercises of lesson 20: the four rules of Lantern."""

import math
from itertools import product
from typing import Any

from tilelab import Sprite, SquareGrid, Surface, TileMap, distance, reachable

from ...checking.exercise import Exercise, Function
from ...world.geometry import Cell, Point
from ..figures.boards import GRIDS, draw_marked_map, generate_map_text, make_world

OPEN_FIELD = make_world("..... " * 5)
HERO_CELL, GOAL_CELL, RANDOM_CELL = (9, 2), (4, 4), (1, 7)


def is_touching(a: Sprite, b: Sprite) -> bool:
    return math.dist(a.centre, b.centre) < 10


def run_at_positions(rule: Function, a_position: Point, b_position: Point) -> Any:
    """Call `rule` with two sprites at the given world pixels, on a map of 16-pixel cells."""
    world = TileMap(OPEN_FIELD.cells, OPEN_FIELD.tileset, SquareGrid((5, 5), (16, 16)))
    a, b = Sprite(world, world.tileset, (0, 0)), Sprite(world, world.tileset, (0, 0))
    a.position, b.position = a_position, b_position
    return rule(a, b)


def choose_goal(cell: Cell, goal: Cell, hero_cell: Cell | None, spot: Cell) -> Cell:
    if hero_cell is not None:
        return hero_cell
    return spot if cell == goal else goal


def find_nearest(world: TileMap, start: Cell, cells: list[Cell]) -> Cell | None:
    step_counts = reachable(world, start)
    candidates = [cell for cell in cells if cell in step_counts]
    return min(candidates, key=step_counts.__getitem__, default=None)


def judge_nearest(actual: Any, world: TileMap, start: Cell, cells: list[Cell]) -> str:
    """Return what is wrong with `actual`, or "". Any cell at the minimum distance is right."""
    step_counts, expected = reachable(world, start), find_nearest(world, start, cells)
    if expected is None:
        return "" if actual is None else "None of the cells can be reached, so the answer is None."
    if not isinstance(actual, tuple | list) or tuple(actual) not in cells:
        return f"{actual!r:.60} is not one of the cells. {expected} can be reached."
    cell = tuple(actual)
    if cell not in step_counts:
        return f"There is no path to {cell}."
    if step_counts[cell] > step_counts[expected]:
        return (
            f"{cell} is {step_counts[cell]} steps away, "
            f"and {expected} only {step_counts[expected]}."
        )
    return ""


def draw_nearest(actual: Cell | None, world: TileMap, start: Cell, cells: list[Cell]) -> Surface:
    return draw_marked_map(world, cells, start, *([actual] if actual else []))


def create_nearest_case(seed: int) -> tuple[TileMap, Cell, list[Cell]]:
    world = make_world(generate_map_text(seed, "..#"), GRIDS[seed % 3])
    open_cells = [cell for cell in product(range(9), range(7)) if not world.is_blocked(cell)]
    start = open_cells.pop(len(open_cells) // 2)
    return world, start, open_cells[seed % 5 :: 9]


def find_nearest_with_zero_default(world: TileMap, start: Cell, cells: list[Cell]) -> Cell | None:
    step_counts = reachable(world, start)
    return min(cells, key=lambda cell: step_counts.get(cell, 0), default=None)


def filter_by_distance(cells: list[Cell], hero_cell: Cell, min_distance: float) -> list[Cell]:
    return [cell for cell in cells if math.dist(cell, hero_cell) >= min_distance]


def find_spawn_cells(cells: list[Cell], hero_cell: Cell, min_distance: float) -> list[Cell]:
    furthest = max(cells, key=lambda cell: math.dist(cell, hero_cell))
    return filter_by_distance(cells, hero_cell, min_distance) or [furthest]


def run_ignoring_order(function: Function, *case: Any) -> Any:
    actual = function(*case)
    return sorted(actual) if isinstance(actual, list) else actual


EXERCISES = {
    "20.1": Exercise(
        is_touching,
        cases=[
            ((28, 16), (33, 16)),
            ((16, 16), (31, 16)),
            ((16, 16), (16, 16)),
            ((16, 16), (16, 48)),
            ((16, 25), (16, 34)),
            ((16, 16), (26, 16)),
            ((48, 16), (16, 16)),
            ((26, 32), (32, 26)),
            ((24, 32), (32, 24)),
            ((20, 20), (27, 27)),
            ((20, 20), (26, 28)),
        ],
        run=run_at_positions,
        hints=[
            "`a.centre` is a point in pixels, and it moves with the sprite.",
            "`math.dist(a.centre, b.centre)` is the distance. Compare it with 10.",
        ],
        mistakes={
            "A cell changes only when a step ends. Compare the centres.": (
                lambda a, b: a.cell == b.cell
            ),
            "A distance of exactly 10 is a near miss: use `<`.": (
                lambda a, b: math.dist(a.centre, b.centre) <= 10
            ),
            "`math.dist` takes two points, not two sprites. Give it `a.centre` and `b.centre`.": (
                lambda a, b: math.dist(a, b) < 10
            ),
            "That measures in cells. `centre` is in pixels.": (
                lambda a, b: math.dist(a.cell, b.cell) < 10
            ),
        },
    ),
    "20.2": Exercise(
        choose_goal,
        cases=[
            (cell, GOAL_CELL, hero_cell, RANDOM_CELL)
            for hero_cell in (HERO_CELL, None, (0, 0))
            for cell in ((3, 4), (4, 5), GOAL_CELL)
        ],
        hints=[
            "The answer is always `hero_cell`, `goal` or `spot`. Test the most urgent first.",
            "The hero is in sight `if hero_cell is not None`. The slime has arrived if "
            "`cell == goal`. Until then, `goal` is its memory.",
        ],
        mistakes={
            "This slime has no memory. Until it arrives, it should keep its `goal`.": (
                lambda cell, goal, hero_cell, random_cell: hero_cell or random_cell
            ),
            "This slime stops for good when it arrives. Send it on to `spot`.": (
                lambda cell, goal, hero_cell, random_cell: hero_cell or goal
            ),
            "Seeing the hero comes first, even for a slime that has just arrived.": (
                lambda cell, goal, hero_cell, random_cell: (
                    random_cell if cell == goal else hero_cell or goal
                )
            ),
        },
    ),
    "20.3": Exercise(
        find_nearest,
        cases=[
            (make_world("...#.. ...#.. ...#.. ......"), (2, 0), [(4, 0), (0, 2)]),
            (make_world("...#.. ...#.."), (2, 0), [(4, 0), (0, 1)]),
            (make_world("...#.. ...#.."), (2, 0), [(4, 0)]),
            (OPEN_FIELD, (2, 2), []),
            (OPEN_FIELD, (2, 2), [(2, 3), (2, 2)]),
            *map(create_nearest_case, range(9)),
        ],
        judge=judge_nearest,
        picture=draw_nearest,
        hints=[
            "Call `tl.reachable` once. Keep only the cells that are `in` its answer.",
            "`min(found, key=steps.get)` gives the cell with the fewest steps. With "
            "`default=None`, it copes with an empty list too.",
        ],
        mistakes={
            "That is the nearest if you could walk through walls. Count real steps.": (
                lambda world, start, cells: min(
                    cells, key=lambda cell: distance(world.grid, start, cell), default=None
                )
            ),
            "That is the number of steps. Return the cell that has them.": (
                lambda world, start, cells: min(
                    (steps for cell, steps in reachable(world, start).items() if cell in cells),
                    default=None,
                )
            ),
            "An unreachable cell is not in that dictionary. Keep only the cells that are.": (
                lambda world, start, cells: min(
                    cells, key=reachable(world, start).__getitem__, default=None
                )
            ),
            "An unreachable cell is not 0 steps away. Omit it.": find_nearest_with_zero_default,
        },
    ),
    "20.4": Exercise(
        find_spawn_cells,
        cases=[
            ([(1, 0), (9, 0), (0, 7)], (0, 0), 5),
            ([(1, 0), (3, 1), (0, 2)], (0, 0), 5),
            ([(5, 6), (9, 1), (4, 4), (2, 2)], (2, 2), 5),
            ([(6, 6), (5, 5), (9, 9)], (2, 2), 5),
            ([(9, 8), (2, 7), (8, 3), (7, 7)], (8, 7), 10),
            ([(4, 4), (0, 5), (1, 2)], (1, 1), 10),
            ([(3, 3)], (3, 3), 10),
        ],
        run=run_ignoring_order,
        hints=[
            "First build the list of distant cells with `math.dist(cell, hero_cell)`. "
            "Then ask whether it is empty.",
            "`max` takes a `key`, as `min` does. Put its result in a list: `[furthest]`.",
        ],
        mistakes={
            "With no distant cell this list is empty, and `rng.choice` raises IndexError.": (
                filter_by_distance
            ),
            "With no distant cell, a slime could spawn on the hero. Keep only the furthest.": (
                lambda cells, hero_cell, min_distance: (
                    filter_by_distance(cells, hero_cell, min_distance) or cells
                )
            ),
            "Put the furthest cell in a list: `[furthest]`.": (
                lambda cells, hero_cell, min_distance: (
                    filter_by_distance(cells, hero_cell, min_distance)
                    or find_spawn_cells(cells, hero_cell, min_distance)[0]
                )
            ),
            "A cell at exactly `min_distance` is far enough: use `>=`.": (
                lambda cells, hero_cell, min_distance: find_spawn_cells(
                    cells, hero_cell, min_distance + 1e-9
                )
            ),
            "`max(cells)` compares coordinates. Give it a `key` that measures the distance.": (
                lambda cells, hero_cell, min_distance: (
                    filter_by_distance(cells, hero_cell, min_distance) or [max(cells)]
                )
            ),
        },
    ),
}
