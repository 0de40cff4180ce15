import numpy as np
import pytest

import tilelab as tl
from tests.support.factories import (
    GRID_FACTORIES,
    PLATFORM,
    WALL,
    create_random_map,
    create_sheet,
    create_tileset,
    parse_plan,
)
from tilelab.world.objects import MapObject, ObjectLayer

SHEET = create_sheet(2)
SUBPIXELS = 4  # the oracle moves in steps of a quarter pixel


class RasterOracle:
    """Brute force: draw the walls into a bitmap, and move a box through it one step at a time."""

    def __init__(self, world, rectangles):
        cells = world.cells.repeat(16 * SUBPIXELS, 0).repeat(16 * SUBPIXELS, 1)
        self.walls = cells == WALL
        self.platform_tops = cells == PLATFORM
        self.platform_tops[np.arange(len(cells)) % (16 * SUBPIXELS) != 0] = False
        for x, y, width, height in rectangles:
            self.walls[y : y + height, x : x + width] = True

    def is_free(self, x, y, width, height):
        area = self.walls[y : y + height, x : x + width]
        return min(x, y) >= 0 and area.shape == (height, width) and not area.any()

    def move(self, box, dx, dy):
        x, y, width, height = box
        target_x, target_y = x + dx, y + dy
        while x != target_x and self.is_free(x + np.sign(dx), y, width, height):
            x += np.sign(dx)
        while y != target_y and self.is_free(x, y + np.sign(dy), width, height):
            if dy > 0 and self.platform_tops[y + height, x : x + width].any():
                break
            y += np.sign(dy)
        return (x, y, width, height), (x > target_x, x < target_x, y > target_y, y < target_y)


def add_solid_object(world, position, **attributes):
    map_object = MapObject(world, position, **{"properties": {"blocked": True}} | attributes)
    world.layers.append(ObjectLayer([map_object]))


@pytest.mark.parametrize("seed", range(12))
def test_moves_equal_the_brute_force_oracle(seed):
    rng = np.random.default_rng(seed)
    cells = rng.choice([0, WALL, PLATFORM], (12, 12), p=[0.84, 0.08, 0.08])
    world = tl.TileMap(cells, create_tileset())
    rectangles = rng.integers(1, [700, 700, 60, 60], (6, 4))
    for rectangle in rectangles / SUBPIXELS:
        add_solid_object(world, rectangle[:2], size=rectangle[2:])
    oracle = RasterOracle(world, rectangles)
    boxes = rng.integers(1, [700, 700, 100, 100], (99, 4))
    box = next(box for box in boxes if oracle.is_free(*box))
    x, y, width, height = box / SUBPIXELS
    body = tl.Body(world, SHEET, (x - 3, y + 2), (3, -2, width, height))
    for speed in rng.choice([3, 40, 2000], 40):
        dx, dy = rng.integers(-speed, speed + 1, 2)
        is_free = oracle.is_free(box[0] + dx, box[1] + dy, *box[2:])
        assert body.overlaps_wall(dx / SUBPIXELS, dy / SUBPIXELS) != is_free
        box, expected_contacts = oracle.move(box, dx, dy)
        assert body.move_and_collide(dx / SUBPIXELS, dy / SUBPIXELS) == expected_contacts
        assert body.bounds == tuple(value / SUBPIXELS for value in box)


@pytest.mark.parametrize("grid_name", GRID_FACTORIES)
def test_body_never_enters_or_crosses_a_slanted_wall(grid_name):
    rng = np.random.default_rng(3)
    world = create_random_map(grid_name, rng, wall_fraction=0.15)
    world.tileset.collision_shapes[1] = [tl.Shape("polygon", points=((0, 16), (16, 16), (16, 3)))]
    add_solid_object(world, (40, 30), size=(30, 14), shape="ellipse", rotation=20)
    body = tl.Body(world, SHEET, (0, 0), (0.1, 0.2, 5.3, 4.7))
    while body.overlaps_wall():
        body.position = rng.uniform(0, world.grid.pixel_size)
    for step in range(40):
        direction = np.array([(1, 0), (0, 1)][step % 2])
        distance, start = rng.normal(0, 40), np.array(body.position)
        contacts = body.move_and_collide(*distance * direction)
        assert not any(body.overlaps_wall(*(start - body.position) * n / 5) for n in range(5))
        if contacts:
            assert body.overlaps_wall(*np.sign(distance) * direction * 0.01)
        else:
            assert body.position == pytest.approx(start + distance * direction)


@pytest.mark.parametrize("speed", [40, 1e4, 1e300])
def test_thin_wall_stops_any_speed(speed):
    world = parse_plan(". . . .")
    add_solid_object(world, (0, 40), shape="polyline", points=[(0, 0), (16, 0)])
    body = tl.Body(world, SHEET, (0, 0), (0, 0, 16, 12))
    assert body.move_and_collide(0, speed).bottom and body.position == (0, 28)


def test_body_does_not_snag_on_seams_with_inexact_floats():
    body = tl.Body(parse_plan("." * 40 + " " + "#" * 40), SHEET, (0.1, 0), (0.3, 0.1, 9.9, 11.7))
    body.move_and_collide(0, 9)
    for _ in range(500):
        assert body.move_and_collide(1.1, 0.3) == (False, False, False, True)
    assert body.position == pytest.approx((550.1, 4.2))


def test_body_fits_a_gap_of_its_own_size():
    body = tl.Body(parse_plan("#.# #.# #.#"), SHEET, (16, 0))
    assert not body.move_and_collide(0, 32) and body.get_overlapping_cells() == [(1, 2)]


def test_one_way_platform_stops_only_a_fall_from_above():
    body = tl.Body(parse_plan(".. =. .."), SHEET, (0, 32))
    assert not body.move_and_collide(0, -20)
    assert not body.move_and_collide(0, 2)  # its feet were not above the platform
    assert not body.move_and_collide(0, -14)
    assert body.move_and_collide(0, 99).bottom and body.position == (0, 0)
    assert not body.move_and_collide(0, 1, drop_through=True)
    assert not body.move_and_collide(16, 0) and not body.move_and_collide(-16, 0)


def test_body_meets_the_collision_shape_of_a_blocked_tile():
    world = parse_plan(". #")
    world.tileset.collision_shapes[WALL] = [tl.Shape(position=(0, 11), size=(16, 5))]
    body = tl.Body(world, SHEET, (0, 0))
    assert body.move_and_collide(0, 99).bottom and body.position == (0, 11)
    assert world.is_blocked((0, 1))


def test_body_inside_a_wall_can_leave_it():
    body = tl.Body(parse_plan(".#."), SHEET, (18, 2), (0, 0, 8, 8))
    assert body.overlaps_wall() and not body.move_and_collide(20, 0) and not body.overlaps_wall()


def test_unbounded_body_leaves_and_enters_the_map():
    body = tl.Body(parse_plan(".. #."), SHEET, (16, 0), bounded=False)
    assert not body.move_and_collide(0, 1e9) and body.cell not in body.world.grid
    body.position = (0, -1e6)
    assert body.move_and_collide(0, 1e9).bottom and body.position == (0, 0)


def test_overlap_tests_use_the_hitbox():
    world = parse_plan("... ...")
    body = tl.Body(world, SHEET, (10, 0), (4, 4, 8, 12))
    coins = [tl.Sprite(world, SHEET, cell) for cell in [(0, 0), (1, 0), (2, 0), (1, 1)]]
    assert body.get_overlapping_cells() == [(0, 0), (1, 0)]
    assert body.get_overlapping_sprites() == coins[:2]


@pytest.mark.parametrize("grid_name", GRID_FACTORIES)
def test_cell_and_position_stay_in_agreement(grid_name):
    world = tl.TileMap(None, {}, GRID_FACTORIES[grid_name]((4, 4)))
    body = tl.Body(world, SHEET, (0, 0), (3, -20, 10, 36))
    body.cell = (2, 1)
    assert body._sort_position == world.grid.cell_to_pixel((2, 1))
    body.position = body.position
    assert body.cell == (2, 1)


def test_frame_is_drawn_at_the_rounded_position():
    world = tl.TileMap([[-1, -1], [-1, -1]], SHEET)
    tl.Body(world, SHEET, (2.5, 7.4), (4, 4, 8, 6))
    drawn = np.argwhere(tl.render(world)[..., 3])
    assert (drawn.min(axis=0).tolist(), drawn.max(axis=0).tolist()) == ([7, 3], [22, 18])


@pytest.mark.parametrize(
    "options", [{"hitbox": (0, 0, 0, 8)}, {"hitbox": (8, 8)}, {"position": "a"}, {"tile": 2}]
)
def test_invalid_argument_raises_and_adds_no_sprite(options):
    world = parse_plan(".")
    with pytest.raises(tl.TileLabError, match=next(iter(options))):
        tl.Body(world, SHEET, **{"position": (0, 0)} | options)
    assert world.sprites == []


@pytest.mark.parametrize("dy", [float("nan"), float("inf"), None])
def test_invalid_move_raises_and_changes_nothing(dy):
    body = tl.Body(parse_plan(".."), SHEET, (0, 0))
    with pytest.raises(tl.TileLabError, match="dy"):
        body.move_and_collide(1, dy)
    assert body.position == (0, 0)


def test_body_that_starts_above_the_map_falls_into_it():
    world = tl.TileMap([[0], [0]], create_tileset())
    body = tl.Body(world, create_sheet(1), (0, -64))
    for _ in range(30):
        body.move_and_collide(0, 4)
    assert (body.position, body.contacts.bottom) == ((0, 16), True)
