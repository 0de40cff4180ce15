import random
from itertools import pairwise, product

import numpy as np
import pytest

import tilelab as tl
from tests.support.factories import GRID_FACTORIES, WALL, create_sheet, parse_plan

CENTRE, STEP_TICKS = (3, 3), 6
GRIDS = {name: create_grid((7, 7)) for name, create_grid in GRID_FACTORIES.items()}
TILES = tl.Tileset(tl.load_picture(tl.asset("tiles.png")), 16, blocked=[WALL])
HERO = tl.Tileset(tl.load_picture(tl.asset("hero.png")), 16)


def create_walker(grid, cell=CENTRE, step_ticks=STEP_TICKS, **options):
    world = tl.TileMap(np.zeros(grid.size[::-1], int), TILES, grid)
    return tl.Walker(world, HERO, cell, step_ticks, **options)


def run_ticks(walker, *directions, ticks=STEP_TICKS):
    for _ in range(ticks):
        walker.update(directions)


def record_tiles(walker, *directions, ticks):
    return [run_ticks(walker, *directions, ticks=1) or walker.tile for _ in range(ticks)]


@pytest.fixture(params=GRIDS.values(), ids=GRIDS)
def grid(request):
    return request.param


@pytest.fixture
def walker(grid):
    return create_walker(grid)


@pytest.fixture
def directions(grid):
    """Two directions that are adjacent."""
    return list(grid.directions)[:2]


def test_step_interpolates_linearly_over_step_ticks(grid):
    for direction in grid.directions:
        walker, goal = create_walker(grid), grid.step(CENTRE, direction)
        start, end = np.array(grid.cell_to_pixel(CENTRE)), np.array(grid.cell_to_pixel(goal))
        for tick in range(1, STEP_TICKS + 1):
            assert walker.cell == CENTRE
            walker.update([direction])
            assert (
                np.abs(walker.position - (start + (end - start) * tick / STEP_TICKS)).max() <= 0.5
            )
        assert (walker.cell, walker.facing, walker.moving) == (goal, direction, False)


def test_held_direction_starts_the_next_step_without_a_pause(walker, grid, directions):
    run_ticks(walker, directions[0], ticks=2 * STEP_TICKS)
    assert walker.cell == grid.step(grid.step(CENTRE, directions[0]), directions[0])


def test_blocked_move_keeps_cell_and_updates_facing(walker, grid, directions):
    walker.world[grid.step(CENTRE, directions[0])] = WALL
    run_ticks(walker, directions[0])
    assert (walker.position, walker.facing) == (grid.cell_to_pixel(CENTRE), directions[0])


def test_first_open_direction_is_taken(walker, grid, directions):
    into, along = directions
    walker.world[grid.step(CENTRE, into)] = WALL
    run_ticks(walker, into, along)
    assert walker.cell == grid.step(CENTRE, along)
    run_ticks(walker, into, along)
    assert walker.cell == grid.step(grid.step(CENTRE, along), into)


def test_two_blocked_directions_give_no_diagonal_step(walker, grid, directions):
    for direction in directions:
        walker.world[grid.step(CENTRE, direction)] = WALL
    run_ticks(walker, *directions, ticks=3 * STEP_TICKS)
    assert walker.position == grid.cell_to_pixel(CENTRE)


def test_several_directions_give_one_step_a_tick(grid):
    walker = create_walker(grid, step_ticks=1)
    walker.update(grid.directions)
    assert walker.cell == grid.step(CENTRE, next(iter(grid.directions)))


def test_new_direction_waits_for_the_end_of_the_step(walker, grid, directions):
    run_ticks(walker, directions[0], ticks=2)
    run_ticks(walker, directions[1], ticks=STEP_TICKS - 2)
    first = grid.step(CENTRE, directions[0])
    assert (walker.position, walker.facing) == (grid.cell_to_pixel(first), directions[0])
    run_ticks(walker, directions[1])
    assert walker.cell == grid.step(first, directions[1])


def test_key_tap_between_ticks_gives_one_step(walker, grid):
    keys = tl.Keys()
    keys.press("d")
    keys.release("d")
    (direction,) = keys.directions(grid)
    for _ in range(3 * STEP_TICKS):
        walker.update(keys.directions(grid))
        keys._end_tick()
    assert walker.cell == grid.step(CENTRE, direction)


@pytest.mark.parametrize("second", [0, 1], ids=["the same key", "another key"])
def test_key_tap_during_a_step_is_queued(walker, grid, directions, second):
    for pressed in ([directions[0]], [], [directions[second]]):
        walker.update(pressed)
    run_ticks(walker, ticks=4 * STEP_TICKS)
    assert walker.cell == grid.step(grid.step(CENTRE, directions[0]), directions[second])


def test_key_released_during_a_step_adds_no_step(walker, grid, directions):
    run_ticks(walker, directions[0], ticks=STEP_TICKS - 1)
    run_ticks(walker, ticks=3 * STEP_TICKS)
    assert walker.cell == grid.step(CENTRE, directions[0])


@pytest.mark.parametrize("is_blocked", [None, lambda cell: False], ids=["map", "predicate"])
def test_map_edge_blocks(grid, is_blocked):
    for direction in grid.directions:
        walker = create_walker(grid, is_blocked=is_blocked)
        run_ticks(walker, direction, ticks=20 * STEP_TICKS)
        assert walker.cell in grid and grid.step(walker.cell, direction) not in grid
        assert walker.position == grid.cell_to_pixel(walker.cell)


def test_is_blocked_replaces_the_walls_of_the_map(grid, directions):
    wall, gap = (grid.step(CENTRE, direction) for direction in directions)
    walker = create_walker(grid, is_blocked=lambda cell: cell == gap)
    walker.world[wall] = WALL
    run_ticks(walker, directions[1], directions[0])
    assert walker.cell == wall


def test_random_input_never_enters_a_blocked_cell(walker, grid):
    rng = random.Random(1)
    for cell in rng.sample(sorted(set(product(range(7), repeat=2)) - {CENTRE}), 8):
        walker.world[cell] = WALL
    cells = [walker.cell]
    for _ in range(600):
        target = walker.target if walker.moving else None
        walker.update(rng.sample(list(grid.directions), rng.randrange(3)))
        assert target in (None, walker.target)
        assert not walker.world.is_blocked(walker.target)
        assert walker.moving or walker.position == grid.cell_to_pixel(walker.cell)
        cells.append(walker.cell)
    assert all(b == a or b in grid.neighbours(a) for a, b in pairwise(cells))
    assert len(set(cells)) > 5


def create_path(grid, steps):
    cells = [CENTRE]
    for direction in steps:
        cells.append(grid.step(cells[-1], direction))
    return cells


@pytest.mark.parametrize("first", [0, 1], ids=["from the current cell", "from the next"])
def test_path_is_followed_to_its_end(walker, grid, directions, first):
    cells = create_path(grid, [*directions, directions[0]])
    walker.path = cells[first:]
    for cell in cells[1:]:
        run_ticks(walker)
        assert walker.cell == cell
    run_ticks(walker)
    assert (walker.cell, walker.path) == (cells[-1], [])


def test_path_assigned_during_a_step_continues_from_the_target(walker, grid, directions):
    cells = create_path(grid, directions)
    walker.update([directions[0]])
    walker.path = cells[1:]
    run_ticks(walker, ticks=2 * STEP_TICKS - 1)
    assert walker.cell == cells[-1]


def test_wall_on_the_path_clears_it(walker, grid, directions):
    walker.path = cells = create_path(grid, directions)
    walker.world[cells[2]] = WALL
    run_ticks(walker, ticks=4 * STEP_TICKS)
    assert (walker.cell, walker.path) == (cells[1], [])


def test_path_with_a_gap_is_cleared(walker):
    walker.path = [(0, 0)]
    run_ticks(walker)
    assert (walker.cell, walker.path) == (CENTRE, [])


def test_direction_overrides_the_path(walker, grid, directions):
    walker.path = create_path(grid, [directions[0], directions[0]])
    run_ticks(walker, directions[1], ticks=1)
    run_ticks(walker, ticks=4 * STEP_TICKS)
    assert walker.cell == grid.step(CENTRE, directions[1])


def test_sheet_row_matches_the_direction_on_screen(grid):
    for direction in grid.directions:
        walker = create_walker(grid)
        run_ticks(walker, direction)
        dx, dy = np.subtract(walker.position, grid.cell_to_pixel(CENTRE))
        dx = 0 if grid.orientation == "oblique" and dy else dx  # the skew is not a turn
        assert walker.tile // 10 == (1 if dx < 0 else 2 if dx > 0 else 3 if dy < 0 else 0)


def test_walk_cycle_continues_across_steps():
    walker = create_walker(tl.SquareGrid((30, 7), 16))
    assert record_tiles(walker, "right", ticks=48) == np.repeat(range(24, 30), 4).tolist() * 2


def test_each_cycle_starts_from_its_first_frame():
    walker = create_walker(GRIDS["square"], step_ticks=22)
    run_ticks(walker, ticks=17)
    assert record_tiles(walker, "left", ticks=22)[::21] == [14, 19]
    assert record_tiles(walker, ticks=96) == np.repeat(range(10, 14), 12).tolist() * 2


def test_sheet_without_a_character_layout_keeps_its_tile():
    walker = tl.Walker(tl.TileMap([[0, 0]], TILES), TILES, (0, 0), STEP_TICKS)
    walker.tile = 5
    assert set(record_tiles(walker, "right", ticks=2 * STEP_TICKS)) == {5}


def test_place_cancels_the_step_the_path_and_queued_input(walker, grid, directions):
    walker.update([directions[0]])
    walker.update([directions[1]])
    walker.path = [(1, 2)]
    walker.place((1, 1))
    run_ticks(walker)
    assert (walker.position, walker.path) == (grid.cell_to_pixel((1, 1)), [])


def test_removed_sprite_is_not_drawn(grid):
    walker = create_walker(grid)
    with_sprite = tl.render(walker.world)
    walker.remove()
    assert walker.world.sprites == []
    assert not np.array_equal(tl.render(walker.world), with_sprite)


@pytest.mark.parametrize(
    ("sheet", "cell", "message"),
    [(HERO, (-1, 0), "off the map"), (HERO, (1.5, 0), "integers"), (HERO.sheet, (0, 0), "Tileset")],
)
def test_invalid_argument_raises_and_adds_no_sprite(sheet, cell, message):
    world = tl.TileMap([[0, 0]], TILES)
    with pytest.raises(tl.TileLabError, match=message):
        tl.Walker(world, sheet, cell)
    assert world.sprites == []


def test_unknown_direction_error_lists_the_directions(walker, directions):
    with pytest.raises(tl.TileLabError, match=directions[0]):
        walker.update("north")


def create_animated_walker(sheet, **options):
    return tl.Walker(parse_plan(("." * 21 + " ") * 21), sheet, (10, 10), 16, **options)


@pytest.mark.parametrize(
    ("columns", "walk_left", "idle_left"), [(3, [3, 4, 5, 4], 4), (4, [4, 5, 6, 7], 4)]
)
def test_common_sheet_layouts_animate_by_default(columns, walk_left, idle_left):
    walker = create_animated_walker(create_sheet(columns, 4))
    assert record_tiles(walker, "left", ticks=16)[::4] == walk_left
    assert record_tiles(walker, ticks=1) == [idle_left]


def test_explicit_tile_turns_off_the_default_animation():
    by_argument = create_animated_walker(create_sheet(4, 4), tile=9)
    by_assignment = create_animated_walker(create_sheet(4, 4))
    by_assignment.tile = 9
    for walker in by_argument, by_assignment:
        assert set(record_tiles(walker, "left", ticks=20)) == {9}


def test_named_animations_select_by_cycle_and_facing():
    animations = {"walk-left": [3, 4, 5], "idle-left": [4], "walk-down": [0, 2], "idle-down": [1]}
    walker = create_animated_walker(create_sheet(6), animations=animations)
    assert walker.tile == 1
    assert record_tiles(walker, "left", ticks=16)[::4] == [3, 4, 5, 3]
    assert (record_tiles(walker, ticks=1), walker.flip_x) == ([4], False)
    assert (record_tiles(walker, "right", ticks=16)[::4], walker.flip_x) == ([3, 4, 5, 3], True)
    assert (record_tiles(walker, "down", ticks=16)[::4], walker.flip_x) == ([0, 2, 0, 2], False)


@pytest.mark.parametrize("name", ["walk", "walk-right"])
def test_one_row_is_flipped_for_left_and_keeps_its_side_for_up(name):
    walker = create_animated_walker(create_sheet(4), animations={name: [1, 2]})
    for direction, is_flipped in ("left", True), ("up", True), ("right", False), ("down", False):
        assert record_tiles(walker, direction, ticks=16)[::4] == [1, 2, 1, 2]
        assert walker.flip_x == is_flipped
    assert set(record_tiles(walker, ticks=30)) == {1}


def test_general_idle_cycle_serves_every_facing():
    animations = {"idle": [0], "walk-left": [1], "walk-up": [2]}
    walker = create_animated_walker(create_sheet(4), animations=animations)
    assert record_tiles(walker, "up", ticks=16)[-1] == 2
    assert record_tiles(walker, ticks=1) == [0]


@pytest.mark.parametrize("name", ["walk_left", "Walk-left", "walk-north", "run-left"])
def test_misspelled_animation_name_raises(name):
    with pytest.raises(tl.TileLabError, match="walk-left"):
        create_animated_walker(create_sheet(4), animations={name: [0]})


def test_facing_assignment_updates_the_tile():
    walker = create_walker(GRIDS["square"])
    walker.facing = "up"
    assert walker.tile == 30


def test_cell_assignment_cancels_the_step(walker, grid, directions):
    walker.update(directions[0])
    walker.cell = (5, 5)
    run_ticks(walker)
    assert (walker.cell, walker.position) == ((5, 5), grid.cell_to_pixel((5, 5)))


def test_step_after_position_assignment_starts_from_that_position():
    walker = create_walker(GRIDS["square"], step_ticks=4)
    walker.position = (20, 16)
    walker.update("right")
    assert (walker.cell, walker.target, walker.position) == ((1, 1), (2, 1), (23, 16))


def test_target_assignment_starts_a_step():
    walker = create_walker(GRIDS["square"])
    walker.target = (4, 3)
    run_ticks(walker)
    assert walker.position == (64, 48)


def test_diagonal_step_takes_longer_and_cuts_no_corner():
    walker = tl.Walker(parse_plan("... ..# ..."), HERO, (0, 0), step_ticks=10)
    walker.path = [(1, 1), (2, 2)]
    run_ticks(walker, ticks=13)
    assert (walker.cell, walker.facing) == ((0, 0), "down-right")
    run_ticks(walker, ticks=1)
    assert walker.cell == (1, 1)
    run_ticks(walker, ticks=20)
    assert (walker.cell, walker.path) == ((1, 1), [])


@pytest.mark.parametrize(
    ("name", "value"),
    [("step_ticks", -1), ("facing", "north"), ("path", (1, 2)), ("is_blocked", {(0, 0)})],
)
def test_invalid_assignment_raises(name, value):
    with pytest.raises(tl.TileLabError, match=name):
        setattr(create_walker(GRIDS["square"]), name, value)


def test_path_follows_appended_lists_and_arrays_and_none_clears_it():
    walker = tl.Walker(parse_plan("...."), HERO, (0, 0), step_ticks=1)
    walker.path.extend([[1, 0], np.array([2, 0]), (3, 0)])
    walker.update()
    walker.update()
    walker.path = None
    walker.update()
    assert (walker.cell, walker.path) == ((2, 0), [])


def test_direction_and_animation_name_must_be_strings():
    walker = tl.Walker(parse_plan("."), HERO, (0, 0))
    for method in walker.update, walker.animate:
        with pytest.raises(tl.TileLabError, match="must be a string"):
            method([["up"]])


def test_direction_that_is_false_in_a_dict_is_ignored():
    walker = tl.Walker(parse_plan(".. .."), create_sheet(1), (0, 0))
    walker.update({"right": False, "down": True})
    assert walker.target == (0, 1)
