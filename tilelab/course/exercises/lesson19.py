"""Distance and sight."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import product

from tilelab import Grid, Surface, TileMap, can_see, distance, line, ring, within

from ...checking.exercise import Exercise, Function
from ...world.geometry import Cell
from ..figures.boards import GRIDS, draw_marked_map, generate_map_text, make_world
from ..figures.colours import DARK_COLOUR
from ..figures.plans import find_symbol

OPEN_WORLDS = {grid_name: make_world("......... " * 7, grid_name) for grid_name in GRIDS}
HEX_GRID = OPEN_WORLDS["hex"].grid


def to_axial(cell: Cell) -> Cell:
    return cell[0], cell[1] - cell[0] // 2


def get_hex_distance(a: Cell, b: Cell) -> int:
    return max(get_cube_lengths(a, b))


def get_cube_delta(a: Cell, b: Cell) -> tuple[int, int, int]:
    dq, dr = b[0] - a[0], b[1] - a[1]
    return dq, dr, -dq - dr


def get_cube_lengths(a: Cell, b: Cell, sign: int = 1) -> tuple[int, int, int]:
    dq, dr, _ = get_cube_delta(a, b)
    return abs(dq), abs(dr), abs(dq + sign * dr)


def draw_labelled_cell(label: object, cell: Cell, *others: Cell) -> Surface:
    picture = draw_marked_map(OPEN_WORLDS["hex"], [cell], *others or [(0, 0)])
    picture.text(label, HEX_GRID.centre(cell), DARK_COLOUR, "white", centred=True)
    return picture


def get_ring_cells(grid: Grid, centre: Cell, radius: int) -> set[Cell]:
    return set(ring(grid, centre, radius))


def draw_ring(cells: Iterable[Cell], grid: Grid, centre: Cell, radius: int) -> Surface:
    return draw_marked_map(
        next(world for world in OPEN_WORLDS.values() if world.grid == grid), cells, centre
    )


def find_manhattan_ring(grid: Grid, centre: Cell, radius: int) -> set[Cell]:
    cells = product(*map(range, grid.size))
    return {(x, y) for x, y in cells if abs(x - centre[0]) + abs(y - centre[1]) == radius}


def trace_line(grid: Grid, start: Cell, end: Cell, choose: Function = min) -> list[Cell]:
    """The lesson's `line_between`. `choose` breaks a tie between two cells."""
    x0, y0 = grid.centre(start)
    x1, y1 = grid.centre(end)
    cells = [start]
    for remaining in reversed(range(distance(grid, start, end))):
        cross_products = {}
        for neighbour in grid.neighbours(cells[-1]):
            if distance(grid, neighbour, end) == remaining:
                x, y = grid.centre(neighbour)
                cross_products[neighbour] = abs((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0))
        smallest = min(cross_products.values())
        cells.append(choose(cell for cell in cross_products if cross_products[cell] == smallest))
    return cells


def make_sight_test(
    combine: Callable[[list[bool]], bool] = any,
    slice_end: int | None = -1,
    get_line: Function = line,
) -> Function:
    def has_line_of_sight(world: TileMap, a: Cell, b: Cell) -> bool:
        lines = get_line(world.grid, a, b), get_line(world.grid, b, a)
        return combine([not any(map(world.is_blocked, cells[1:slice_end])) for cells in lines])

    return has_line_of_sight


def judge_sight(cells: set[Cell], world: TileMap, viewer_cell: Cell) -> str:
    """Accept the rule on top of `tl.line` or of `line_between`, which break ties differently."""
    fault = judge_cells(cells, find_visible_cells(can_see, world, viewer_cell), "in sight")
    for choose in (min, max) if fault else ():
        has_line_of_sight = make_sight_test(get_line=partial(trace_line, choose=choose))
        if cells == find_visible_cells(has_line_of_sight, world, viewer_cell):
            return ""
    return fault


def find_visible_cells(has_line_of_sight: Function, world: TileMap, eye: Cell) -> set[Cell]:
    return {cell for cell in within(world.grid, eye, 99) if has_line_of_sight(world, eye, cell)}


def make_find_lit_cells(
    lights_walls: bool = True,
    tests_sight_of_walls: bool = False,
    lights_all_neighbours: bool = False,
) -> Function:
    def find_lit_cells(world: TileMap, eye: Cell, radius: int) -> set[Cell]:
        grid = world.grid
        visible_cells = {cell for cell in within(grid, eye, radius) if can_see(world, eye, cell)}
        floor = {cell for cell in visible_cells if not world.is_blocked(cell)}
        neighbours = {neighbour for cell in floor for neighbour in grid.neighbours(cell)}
        if tests_sight_of_walls:
            return visible_cells
        if not lights_walls:
            return floor
        return floor | {
            cell for cell in neighbours if lights_all_neighbours or world.is_blocked(cell)
        }

    return find_lit_cells


def judge_cells(actual: Iterable[Cell], expected: set[Cell], state: str) -> str:
    """Name a cell that differs, because the first few of two long sets look the same."""
    cells = {(x, y) for x, y in actual}
    missing, extra = expected - cells, cells - expected
    if missing:
        return f"{min(missing)} should be {state}, and is not. Cells missing: {len(missing)}."
    if extra:
        return f"{min(extra)} should not be {state}. Cells too many: {len(extra)}."
    return ""


ROOM_TEXTS = ["...... .S#... ...... ..#... ......"] + [
    generate_map_text(seed, "....#") for seed in range(8)
]
ROOMS = [
    (make_world(text, GRIDS[index % 3]), find_symbol(text, "S"))
    for index, text in enumerate(ROOM_TEXTS)
]
AXIAL_PAIRS = list(product([(2, 2), (5, 0), (0, 4)], [(5, 0), (2, 2), (4, 4), (1, 1), (8, -2)]))

EXERCISES = {
    "19.1": Exercise(
        to_axial,
        cases=[
            (cell,) for cell in [(4, 3), (0, 0), (1, 0), (2, 0), (3, 5), (7, 1), (8, 6), (5, 2)]
        ],
        picture=draw_labelled_cell,
        hints=[
            "q is x itself. Columns 0 and 1 take 0 from y, columns 2 and 3 take 1, and so on.",
            "`x // 2` counts the whole pairs of columns.",
        ],
        mistakes={
            "The shift has the wrong sign: take it from y.": lambda cell: (
                cell[0],
                cell[1] + cell[0] // 2,
            ),
            "That suits maps whose rows are staggered. Here it is the columns: y changes, not x.": (
                lambda cell: (cell[0] - cell[1] // 2, cell[1])
            ),
            "The shift keeps growing, by 1 for every two columns. `%` only goes 0, 1, 0, 1.": (
                lambda cell: (cell[0], cell[1] - cell[0] % 2)
            ),
            "The odd columns are off by one. Round the half down.": (
                lambda cell: (cell[0], cell[1] - (cell[0] + 1) // 2)
            ),
        },
    ),
    "19.2": Exercise(
        get_hex_distance,
        cases=AXIAL_PAIRS,
        picture=lambda steps, a, b: draw_labelled_cell(
            steps, HEX_GRID.from_axial(b), HEX_GRID.from_axial(a)
        ),
        hints=[
            "Find the three changes, as your `get_cube_delta` does. Only their sizes matter.",
            "`abs` drops a minus sign. Take the `max` of the three, or half of their sum.",
        ],
        mistakes={
            "That is the rule for squares. A hexagon can change q and r in the same step.": (
                lambda a, b: sum(get_cube_lengths(a, b)[:2])
            ),
            "The third coordinate is missing: `s = -q - r`.": lambda a, b: max(
                get_cube_lengths(a, b)[:2]
            ),
            "Each step changes two coordinates, so the sum counts it twice. Halve it with `//`.": (
                lambda a, b: sum(get_cube_lengths(a, b))
            ),
            "The rule is right. Halve with `//`, which gives an integer.": (
                lambda a, b: sum(get_cube_lengths(a, b)) / 2
            ),
            "s has a wrong sign in it. It is `-q - r`, so that the three add up to 0.": (
                lambda a, b: max(get_cube_lengths(a, b, -1))
            ),
        },
    ),
    "19.3": Exercise(
        get_ring_cells,
        cases=[
            (world.grid, centre, radius)
            for world in OPEN_WORLDS.values()
            for centre, radius in [((4, 3), 2), ((3, 3), 1), ((1, 0), 3), ((7, 5), 2), ((2, 2), 5)]
        ],
        picture=draw_ring,
        hints=[
            "A ring is a range with a smaller range taken out, or a range tested cell by cell.",
            "Keep each cell of `tl.within(grid, centre, radius)` whose `tl.distance` from the "
            "centre is exactly `radius`.",
        ],
        mistakes={
            "That is the whole range. Leave out the cells that are nearer.": within,
            "That measures as on squares. `tl.distance` knows every grid.": find_manhattan_ring,
            "The ring is one step too small.": (
                lambda grid, centre, radius: {
                    cell
                    for cell in within(grid, centre, radius)
                    if distance(grid, centre, cell) == radius - 1
                }
            ),
        },
    ),
    "19.4": Exercise(
        make_sight_test(),
        cases=ROOMS,
        run=find_visible_cells,
        judge=judge_sight,
        picture=lambda cells, world, viewer_cell: draw_marked_map(world, cells, viewer_cell),
        hints=[
            "Sight is asymmetric when the line from a to b is blocked and the line back is "
            "clear. Should both of them see, or neither?",
            "`clear_line` tests one of the two lines. Call it twice, and join the answers.",
        ],
        mistakes={
            "That looks along one line only, so a may see b while b cannot see a.": (
                make_sight_test(lambda clear: clear[0])
            ),
            "That looks along the line back only. Try both lines.": make_sight_test(
                lambda clear: clear[1]
            ),
            "That is symmetric, but it asks for both lines. One clear line is enough: use `or`.": (
                make_sight_test(all)
            ),
            "A wall hides itself. Only the cells in between count: `[1:-1]`.": make_sight_test(
                slice_end=None
            ),
        },
    ),
    "19.5": Exercise(
        make_find_lit_cells(),
        cases=[
            (make_world("######## S....... ........ ########"), (0, 1), 5),
            *(
                (world, viewer_cell, 1 + index % 5)
                for index, (world, viewer_cell) in enumerate(ROOMS)
            ),
        ],
        judge=lambda cells, *case: judge_cells(cells, make_find_lit_cells()(*case), "lit"),
        picture=lambda cells, world, viewer_cell, radius: draw_marked_map(
            world, cells, viewer_cell
        ),
        hints=[
            "First collect the floor: cells of `tl.within` that are not blocked, and can be seen.",
            "Then go through `world.grid.neighbours` of each floor cell, and add the blocked ones. "
            "Add them to a second set: a set must not change while you loop over it.",
        ],
        mistakes={
            "The walls are missing. Add each blocked neighbour of a lit floor cell.": (
                make_find_lit_cells(lights_walls=False)
            ),
            "The walls have gaps. Do not look at a wall: light it if it touches lit floor.": (
                make_find_lit_cells(tests_sight_of_walls=True)
            ),
            "Light leaks round corners. Of the floor's neighbours, add only the blocked ones.": (
                make_find_lit_cells(lights_all_neighbours=True)
            ),
        },
    ),
    "19.6": Exercise(
        get_cube_delta,
        cases=AXIAL_PAIRS,
        hints=[
            "Each hexagon's third coordinate is `s = -q - r`. Work out `s0` and `s1`.",
            "A change is the second value minus the first, and may be negative. The three "
            "changes add up to 0.",
        ],
        mistakes={
            "That is the change from b to a. Subtract a's coordinates from b's.": lambda a, b: (
                get_cube_delta(b, a)
            ),
            "Keep the signs: a coordinate that goes down has a negative change.": get_cube_lengths,
            "ds has the wrong sign. s is `-q - r`, so that the three add up to 0.": lambda a, b: (
                *get_cube_delta(a, b)[:2],
                get_cube_delta(b, a)[2],
            ),
            "That is dq and dr. Add the third, ds.": lambda a, b: get_cube_delta(a, b)[:2],
        },
    ),
}
