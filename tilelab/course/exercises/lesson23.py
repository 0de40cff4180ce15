"""A platformer."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product

from tilelab import Surface

from ...checking.exercise import Exercise, Function
from ...world.geometry import Cell
from ..figures.judges import judge_cell_list
from ..figures.platforming import (
    Box,
    JumpTimers,
    draw_move,
    draw_overlap,
    draw_timeline,
    get_overlapped_cells,
    is_room_solid,
    list_jump_ticks,
)


def apply_gravity(
    y: float, velocity: float, gravity: float, max_speed: float
) -> tuple[float, float]:
    velocity = float(min(velocity + gravity, max_speed))
    return y + velocity, velocity


def move_first(y: float, velocity: float, gravity: float, max_speed: float) -> tuple[float, float]:
    return y + velocity, min(velocity + gravity, max_speed)


def fall_without_limit(
    y: float, velocity: float, gravity: float, max_speed: float
) -> tuple[float, float]:
    return apply_gravity(y, velocity, gravity, math.inf)


def subtract_gravity(
    y: float, velocity: float, gravity: float, max_speed: float
) -> tuple[float, float]:
    return apply_gravity(y, velocity, -gravity, max_speed)


def list_cells(box: Box, get_first_index: Function, get_last_index: Function) -> set[Cell]:
    """Return the cells from `get_first_index(start)` to `get_last_index(end)` on both axes."""
    spans = [
        range(get_first_index(box[axis]), get_last_index(box[axis] + box[axis + 2]) + 1)
        for axis in (0, 1)
    ]
    return set(product(spans[0], spans[1]))


def floor_to_cell(pixel: float) -> int:
    return math.floor(pixel / 16)


def draw_overlap_result(cells: set[Cell], box: Box) -> Surface:
    picture = Surface(142, 92)
    draw_overlap(picture, box, cells)
    return picture


def snap_to_cell(box: Box, axis: int, distance: float, cell: Cell) -> float:
    return cell[axis] * 16 - box[axis + 2] if distance > 0 else cell[axis] * 16 + 16


def move_axis(
    box: Box,
    axis: int,
    distance: float,
    is_solid: Callable[[Cell], bool],
    snap: Function = snap_to_cell,
) -> tuple[Box, bool]:
    moved = list(box)
    moved[axis] += distance
    hit_cells = list(filter(is_solid, get_overlapped_cells(moved)))
    if hit_cells:
        moved[axis] = snap(box, axis, distance, hit_cells[0])
    return tuple(map(float, moved)), bool(hit_cells)


def move_in_place(
    box: list[float], axis: int, distance: float, is_solid: Function
) -> tuple[Box, bool]:
    box[axis] += distance  # TypeError, since each case passes a tuple
    return move_axis(box, axis, 0, is_solid)


def draw_move_result(
    result: tuple[Box, bool], box: Box, axis: int, distance: float, is_solid: Function
) -> Surface:
    picture = Surface(128, 80)
    draw_move(picture, box, (0, distance) if axis else (distance, 0), result[0])
    return picture


def is_platform_solid(old_box: Box, cell: Cell) -> bool:
    return old_box[1] + old_box[3] <= cell[1] * 16


def update_jump(
    timers: JumpTimers,
    is_on_ground: bool,
    is_pressed: bool,
    coyote_ticks: int,
    buffer_ticks: int,
    timers_to_reset: Sequence[str] = ("since_ground", "since_press"),
    reset_value: float = math.inf,
) -> bool:
    timers.since_ground = 0 if is_on_ground else timers.since_ground + 1
    timers.since_press = 0 if is_pressed else timers.since_press + 1
    should_jump = timers.since_ground <= coyote_ticks and timers.since_press <= buffer_ticks
    if should_jump:
        for name in timers_to_reset:
            setattr(timers, name, reset_value)
    return should_jump


def run_jumps(
    function: Function, ground: str, presses: str, coyote_ticks: int, buffer_ticks: int
) -> dict[str, list[int]]:
    jump_ticks = list_jump_ticks(function, ground, presses, coyote_ticks, buffer_ticks)
    return {"jumps on ticks": jump_ticks}


def draw_jump_result(result: dict[str, list[int]], ground: str, presses: str, *_: int) -> Surface:
    picture = Surface(48 + 7 * len(ground), 46)
    draw_timeline(picture, ground, presses, result["jumps on ticks"])
    return picture


EXERCISES = {
    "23.1": Exercise(
        apply_gravity,
        cases=[
            (0, -6, 0.5, 8),
            (-33, 0, 0.5, 8),
            (10, 7.75, 0.5, 8),
            (40, 8, 0.5, 8),
            (5, -12, 1, 6),
            (3.5, 9, 0.25, 4),
        ],
        hints=[
            "Change the velocity first, and then add the *new* velocity to y.",
            "`min(velocity + gravity, max_speed)` limits a fall, and leaves a rise alone.",
        ],
        mistakes={
            "That moves with the old velocity. Add gravity first.": move_first,
            "The fall gets faster for ever. Limit the velocity to `max_speed`.": fall_without_limit,
            "y grows downwards, so gravity is added.": subtract_gravity,
            "Return y first, and then the velocity.": lambda *case: apply_gravity(*case)[::-1],
        },
    ),
    "23.2": Exercise(
        get_overlapped_cells,
        cases=[
            ((20, 4, 20, 8),),
            ((16, 4, 16, 8),),
            ((4, 16, 8, 32),),
            ((16.5, 2, 16, 14.25),),
            ((-5, 4, 10, 8),),
            ((20, -3.5, 6, 10),),
            ((-32, -16, 16, 16),),
            ((3, 5, 60, 40),),
            ((15.75, 15.75, 0.5, 0.5),),
            ((49, 33, 14.5, 14.5),),
        ],
        judge=lambda cells, box: judge_cell_list(cells, get_overlapped_cells(box)),
        picture=draw_overlap_result,
        hints=[
            "The first column is `math.floor(x / 16)`. Rows work in the same way.",
            "`math.ceil((x + width) / 16)` is the first column that the box does not reach, "
            "which is just what `range` needs.",
        ],
        mistakes={
            "`(x + width) // 16` takes a cell that the box only touches. Use `math.ceil`.": (
                partial(list_cells, get_first_index=floor_to_cell, get_last_index=floor_to_cell)
            ),
            "That takes a cell that the box only touches, and `//` gives a float for a float. "
            "Use `math.floor` for the start edge and `math.ceil` for the end edge.": (
                partial(
                    list_cells,
                    get_first_index=lambda start: start // 16,
                    get_last_index=lambda end: end // 16,
                )
            ),
            "`range` needs integers, and `//` gives a float for a float. Use `math.floor`.": (
                partial(
                    list_cells,
                    get_first_index=lambda start: start // 16,
                    get_last_index=lambda end: math.ceil(end / 16) - 1,
                )
            ),
            "Subtracting 1 works for integers only. Half a pixel is an overlap too.": (
                partial(
                    list_cells,
                    get_first_index=floor_to_cell,
                    get_last_index=lambda end: floor_to_cell(end - 1),
                )
            ),
            "`int` rounds towards 0, so it misses cell -1. Use `math.floor`.": (
                partial(
                    list_cells,
                    get_first_index=lambda start: int(start / 16),
                    get_last_index=lambda end: math.ceil(end / 16) - 1,
                )
            ),
            "A cell is (column, row). Yours are (row, column).": (
                lambda box: {(row, column) for column, row in get_overlapped_cells(box)}
            ),
        },
    ),
    "23.3": Exercise(
        lambda box, axis, distance, is_solid: move_axis(box, axis, distance, is_solid),
        cases=[
            (box, axis, distance, is_room_solid)
            for box, axis, distance in [
                ((40, 20, 10, 14), 0, 5),
                ((40, 28, 10, 14), 1, 9),
                ((80, 34, 10, 14), 0, 12),
                ((20, 30, 10, 14), 0, -9),
                ((40, 68, 10, 12), 1, -7),
                ((50, 34, 10, 14), 0, -3),
                ((50, 34, 10, 14), 1, 0.5),
                ((50, 34, 10, 14), 1, -5.5),
                ((16.25, 10, 10, 14), 0, -0.5),
                ((90, 10.5, 12, 20), 1, 4),
                ((80, 20, 12, 20), 0, 4),
                ((50, 34, 10, 14), 0, 0),
            ]
        ],
        picture=draw_move_result,
        hints=[
            "`moved = list(box)` makes a copy that you can change, with `moved[axis] += distance`. "
            "Then look for a solid cell in `get_overlapped_cells(moved)`.",
            "The cell runs from `cell[axis] * 16` to 16 pixels further. The box's size on this "
            "axis is `box[axis + 2]`. The sign of `distance` says which edges meet.",
        ],
        mistakes={
            "Did you assign to `box[axis]`? A box is a tuple, so change a copy: `list(box)`.": (
                move_in_place
            ),
            "Cancelling the move leaves a gap. Put the box right against the cell.": (
                partial(move_axis, snap=lambda box, axis, distance, cell: box[axis])
            ),
            "The box ends up inside the cell. Going right or down, subtract its size.": (
                partial(
                    move_axis,
                    snap=lambda box, axis, distance, cell: (cell[axis] + (distance < 0)) * 16,
                )
            ),
            "Going left or up, the box stops at the cell's far edge: `(cell[axis] + 1) * 16`.": (
                partial(
                    move_axis,
                    snap=lambda box, axis, distance, cell: snap_to_cell(box, axis, 1, cell),
                )
            ),
            "That uses the width on both axes. The size is `box[axis + 2]`.": (
                partial(move_axis, snap=lambda box, *rest: snap_to_cell([*box[:3], box[2]], *rest))
            ),
        },
    ),
    "23.4": Exercise(
        is_platform_solid,
        cases=[((40, y, 10, 14), (3, 2)) for y in (5, 40, 18, 18.5, 25, 33)]
        + [((4, y, 12, 20), (0, 5)) for y in (60, 61, 59)]
        + [((90, -30, 10, 14), (6, -1))],
        hints=[
            "The box's bottom edge is its y plus its height. The platform's top is its row × 16.",
            "A hero who stands on the platform has those two equal, and must not fall through.",
        ],
        mistakes={
            "She falls through when she stands exactly on it. Use `<=`.": (
                lambda box, cell: box[1] + box[3] < cell[1] * 16
            ),
            "That tests her head. The platform is solid only once her feet are above it.": (
                lambda box, cell: box[1] <= cell[1] * 16
            ),
            "The box is in pixels and the cell is not. Multiply the row by 16.": (
                lambda box, cell: box[1] + box[3] <= cell[1]
            ),
        },
    ),
    "23.5": Exercise(
        update_jump,
        cases=[
            ("###.......", "..#.......", 0, 0),
            ("###.......", "..#.......", 2, 2),
            ("###.......", "....#.....", 3, 0),
            ("###.......", ".....#....", 3, 1),
            ("###.......", "......#...", 3, 5),
            ("###.......", "...#......", 0, 3),
            ("......#...", "....#.....", 0, 2),
            ("......#...", "...#......", 4, 2),
            ("###.......", "..#.#.....", 5, 0),
            ("###..#....", "..#.......", 0, 5),
            ("##.....#..", ".#....#...", 2, 2),
            ("..........", "#...#.....", 4, 4),
            ("##########", "..........", 4, 4),
        ],
        run=run_jumps,
        picture=draw_jump_result,
        hints=[
            "Update both timers first. Each becomes 0 if its event happens now, and otherwise goes "
            "up by 1.",
            "Jump if neither timer exceeds its limit. Before you return True, set both timers to "
            "`math.inf`.",
        ],
        mistakes={
            "She can jump again in mid-air. A jump must use up `since_ground` too.": (
                partial(update_jump, timers_to_reset=["since_press"])
            ),
            "One press gives two jumps. A jump must use up `since_press` too.": (
                partial(update_jump, timers_to_reset=["since_ground"])
            ),
            "The jump repeats on the following ticks. Set both timers to `math.inf`.": (
                partial(update_jump, timers_to_reset=[])
            ),
            'A timer of 0 means "just now", so she jumps again. Set both to `math.inf`.': (
                partial(update_jump, reset_value=0)
            ),
            "A timer that equals its limit still counts. Use `<=`.": (
                lambda *case: update_jump(case[0], case[1], case[2], case[3] - 1, case[4] - 1)
            ),
        },
    ),
}
