"""Procedural generation."""

import math
import random
from collections.abc import Sequence
from functools import partial
from itertools import product

import numpy as np

from ...checking.exercise import Exercise, Function
from ...world.geometry import Cell
from ..figures.judges import judge_array
from ..figures.noise import (
    LatticeFunction,
    NoiseFunction,
    get_random_value,
    sample_noise,
    sum_octaves,
)
from ..figures.procedural import (
    count_walls,
    shade_regions,
    shade_walls,
    smooth_walls,
    step_in_place,
)
from ..figures.terrains import NEIGHBOUR_OFFSETS, BoolArray, parse_terrain

PICTURE_SCALE = 12


def get_lattice_value(x: int, y: int) -> float:
    return round(get_random_value(x, y, 22), 1)


def sample_test_noise(x: float, y: float) -> float:
    return sample_noise(x, y, get_lattice_value)


def sample_with_swapped_weights(x: float, y: float, get_value: LatticeFunction) -> float:
    return sample_noise(math.floor(x) + y % 1, math.floor(y) + x % 1, get_value)


def sum_without_normalizing(
    x: float, y: float, noise: NoiseFunction, octave_count: int, gain: float
) -> float:
    amplitude_sum = sum(gain**octave for octave in range(octave_count))
    return sum_octaves(x, y, noise, octave_count, gain) * amplitude_sum


def sum_at_one_frequency(
    x: float, y: float, noise: NoiseFunction, octave_count: int, gain: float
) -> float:
    return noise(x, y)


def sum_from_frequency_2(
    x: float, y: float, noise: NoiseFunction, octave_count: int, gain: float
) -> float:
    return sum_octaves(2 * x, 2 * y, noise, octave_count, gain)


def step_automaton(walls: BoolArray) -> BoolArray:
    return smooth_walls(walls, 1)


def run_step(function: Function, walls: str) -> tuple[object, bool]:
    """Return the next generation, and whether the argument was left unchanged."""
    argument = parse_terrain(walls)
    return function(argument), np.array_equal(argument, parse_terrain(walls))


def judge_step(result: tuple[BoolArray | None, bool], text: str) -> str | None:
    walls = parse_terrain(text)
    actual, is_unchanged = result
    if not is_unchanged:
        return "Your function changed walls. Write into a new array, and return that."
    if not isinstance(actual, np.ndarray) or actual.shape != walls.shape or actual.dtype != bool:
        return f"Return a NumPy array of True and False with shape {walls.shape}."
    for y, x in np.argwhere(actual != step_automaton(walls)).tolist():
        expected = "floor" if actual[y, x] else "a wall"
        wall_count = count_walls(walls)[y, x]
        return f"Cell {(x, y)} has {wall_count} walls in its block, so it must be {expected}."
    return None


def step_and_overwrite(walls: BoolArray) -> BoolArray:
    walls[:] = step_in_place(walls)
    return walls


def list_regions(
    walls: BoolArray, offsets: Sequence[Cell] = NEIGHBOUR_OFFSETS[:4]
) -> list[set[Cell]]:
    """Return the connected components of the floor, in row order of their first cells."""
    floor = [(x, y) for y, x in np.argwhere(~walls).tolist()]
    unvisited, regions = set(floor), []
    for start in floor:
        if start in unvisited:
            unvisited.remove(start)
            region = [start]
            for x, y in region:
                neighbours = unvisited & {(x + dx, y + dy) for dx, dy in offsets}
                unvisited -= neighbours
                region += neighbours
            regions.append(set(region))
    return regions


def find_regions(walls: BoolArray) -> list[set[Cell]]:
    return sorted(list_regions(walls), key=len, reverse=True)


def find_regions_from_every_cell(walls: BoolArray) -> list[set[Cell]]:
    """A flood fill that starts on a wall takes that wall, and each region beside it."""
    floor_regions = list_regions(walls)
    regions: list[set[Cell]] = []
    for y, x in np.ndindex(walls.shape):
        if not any((x, y) in region for region in regions):
            cells = {(x, y)} | {(x + dx, y + dy) for dx, dy in NEIGHBOUR_OFFSETS[:4]}
            adjacent_regions = [region for region in floor_regions if region & cells]
            regions.append({(x, y)}.union(*adjacent_regions))
    return sorted(regions, key=len, reverse=True)


def judge_regions(regions: Sequence[set[Cell]], walls: str) -> str | None:
    for y, x in np.argwhere(parse_terrain(walls)).tolist():
        if any((x, y) in region for region in regions):
            return f"Cell {(x, y)} is a wall, so it belongs to no region."
    expected = find_regions(parse_terrain(walls))
    if sorted(map(sorted, regions)) != sorted(map(sorted, expected)):
        sizes, expected_sizes = list(map(len, regions))[:12], list(map(len, expected))
        return f"Some cells are wrong. Your region sizes are {sizes}; expected {expected_sizes}."
    if list(map(len, regions)) != list(map(len, expected)):
        return f"The largest must come first. Your sizes are {list(map(len, regions))}."
    return None


def get_inclusive_range(start: int, end: int) -> range:
    return range(min(start, end), max(start, end) + 1)


def carve_corridor(
    walls: BoolArray, start: Cell, end: Cell, get_range: Function = get_inclusive_range
) -> None:
    for x in get_range(start[0], end[0]):
        walls[start[1], x] = False
    for y in get_range(start[1], end[1]):
        walls[y, end[0]] = False


def carve_disjoint_legs(walls: BoolArray, start: Cell, end: Cell) -> None:
    carve_corridor(walls, start, (end[0], start[1]))
    carve_corridor(walls, start, (start[0], end[1]))


def run_carve(function: Function, start: Cell, end: Cell) -> BoolArray:
    walls = np.ones((6, 9), bool)
    function(walls, start, end)
    return walls


def create_random_walls(seed: int, shape: tuple[int, int]) -> str:
    """Return rows of text, which read better in a report than an array does."""
    rng = random.Random(seed)
    row_count, column_count = shape
    return " ".join("".join(rng.choices(".#", k=column_count)) for _ in range(row_count))


_CAVES = [create_random_walls(seed, shape) for seed, shape in enumerate([(6, 9), (9, 6), (8, 12)])]
_POINTS = [
    (0.5, 0.0),
    (0.25, 0.0),
    (0.0, 0.25),
    (2.25, 1.75),
    (3.0, 2.0),
    (-0.25, 1.5),
    (1.5, -2.75),
]

EXERCISES = {
    "22.1": Exercise(
        lambda x, y, get_value: sample_noise(x, y, get_value),
        cases=[(x, y, get_lattice_value) for x, y in _POINTS],
        hints=[
            "Find `column` and `row` with `math.floor`, and a smoothed weight for each axis.",
            "Lerp along x twice: once in `row` and once in `row + 1`. Then lerp between those two "
            "results, with the weight for y.",
        ],
        mistakes={
            "The hills have creases. Pass both fractions through `smoothstep`.": (
                partial(sample_noise, ease=lambda fraction: fraction)
            ),
            "`int` rounds towards 0, which is wrong for a negative number. Use `math.floor`.": (
                partial(sample_noise, to_integer=int)
            ),
            "The weights are swapped. Use the x weight between left and right.": (
                sample_with_swapped_weights
            ),
        },
    ),
    "22.2": Exercise(
        sum_octaves,
        cases=[(0.0, 0.0, lambda x, y: 1.0, 4, 0.5)]
        + [
            (x, y, sample_test_noise, octave_count, gain)
            for (x, y), octave_count, gain in product(
                [(0.3, 1.7), (-2.1, 0.6)], (2, 1, 4), (0.5, 0.8)
            )
        ],
        hints=[
            "Octave `n`, from 0, samples `noise(x * 2**n, y * 2**n)`. Its amplitude is `gain**n`.",
            "Add up amplitude × sample, and also the amplitudes alone. Divide at the end.",
        ],
        mistakes={
            "The sum can exceed 1. Divide by the sum of the amplitudes.": sum_without_normalizing,
            "Divide by the sum of the amplitudes, not by the number of octaves.": (
                lambda *case: sum_without_normalizing(*case) / case[3]
            ),
            "1.875 suits only four octaves with a gain of 0.5. Add up the amplitudes you use.": (
                lambda *case: sum_without_normalizing(*case) / 1.875
            ),
            "All octaves sample one point. Double x and y each time.": sum_at_one_frequency,
            "The first frequency is 1. Double it only after sampling.": sum_from_frequency_2,
        },
    ),
    "22.3": Exercise(
        step_automaton,
        cases=[(walls,) for walls in [*_CAVES, ".... .... ....", "##"]],
        run=run_step,
        judge=judge_step,
        picture=lambda result, walls: shade_walls(result[0], PICTURE_SCALE),
        hints=[
            "Start with `result = walls.copy()`. Read only `walls`, and write only `result`.",
            "For each cell, add up `is_wall(walls, x + dx, y + dy)` for dx and dy in `(-1, 0, 1)`. "
            "Then `result[y, x] = wall_count >= 5`.",
        ],
        mistakes={
            "Later cells read neighbours that are already replaced. Write into a copy.": (
                step_and_overwrite
            ),
            "You write into a copy, but read from it too. Count the walls of the original.": (
                step_in_place
            ),
            "The cell itself is one of the 9. Count it too.": (
                lambda walls: count_walls(walls) - walls >= 5
            ),
            "At least 5 includes 5. Use `>=`.": lambda walls: count_walls(walls) > 5,
            "Cells off the map count as walls. `is_wall` sees to that.": (
                lambda walls: count_walls(walls, outside=False) >= 5
            ),
        },
    ),
    "22.4": Exercise(
        find_regions,
        cases=[(".#... ##.#. ..##.",)] + [(walls,) for walls in [*_CAVES, "... ...", "## ##"]],
        run=lambda function, walls: function(parse_terrain(walls)),
        judge=judge_regions,
        picture=lambda regions, walls: shade_regions(parse_terrain(walls), regions, PICTURE_SCALE),
        hints=[
            "Keep a set `visited`. Flood-fill from each floor cell that is not in it yet, and add "
            "the whole region with `visited |= region`.",
            "`sorted(regions, key=len, reverse=True)` puts the largest first.",
        ],
        mistakes={
            "The regions are right. Now sort them by size.": list_regions,
            "The smallest comes first. Sort with `reverse=True`.": (
                lambda walls: sorted(list_regions(walls), key=len)
            ),
            "Each region is listed once for every cell in it. Skip the cells you have visited.": (
                lambda walls: [region for region in find_regions(walls) for _ in region]
            ),
            "`flood_fill` includes its start, even a wall. Start only from floor cells.": (
                find_regions_from_every_cell
            ),
            "Cells that touch only at a corner are not connected.": (
                lambda walls: sorted(list_regions(walls, NEIGHBOUR_OFFSETS), key=len, reverse=True)
            ),
        },
    ),
    "22.5": Exercise(
        lambda walls, start, end: carve_corridor(walls, start, end),
        cases=[
            ((1, 1), (6, 4)),
            ((7, 4), (2, 1)),
            ((1, 4), (5, 2)),
            ((8, 0), (0, 5)),
            ((2, 3), (6, 3)),
            ((4, 5), (4, 1)),
            ((3, 2), (3, 2)),
        ],
        run=run_carve,
        judge=lambda walls, *case: judge_array(walls, run_carve(carve_corridor, *case), "walls"),
        picture=lambda walls, *_: shade_walls(walls, PICTURE_SCALE),
        hints=[
            "The first leg stays in the start's row. The second stays in the end's column.",
            "A leg may run backwards. `range(min(a, b), max(a, b) + 1)` covers both its ends.",
        ],
        mistakes={
            "A range or slice is empty when it runs backwards. Use `min` and `max`.": (
                partial(carve_corridor, get_range=lambda start, end: range(start, end + 1))
            ),
            "Each leg is one cell short. A range or slice stops before its end.": (
                partial(
                    carve_corridor,
                    get_range=lambda start, end: get_inclusive_range(start, end)[:-1],
                )
            ),
            "The second leg belongs in the end's column.": carve_disjoint_legs,
            "That goes along the column first. Go along the start's row first.": (
                lambda walls, start, end: carve_corridor(walls, end, start)
            ),
        },
    ),
}
