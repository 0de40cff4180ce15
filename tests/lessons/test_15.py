from itertools import product

import numpy as np
import pytest

import tilelab as tl
from tests.support.lesson_runner import run_lesson
from tilelab.course.figures import depth
from tilelab.course.figures.sheets import load_tileset

PROPS = {"wall": 0, "low wall": 1, "tree": 2, "boulder": 4, "chest": 5, "gem": 6}


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("15")


def render_entities(entities):
    screen = tl.Surface(*depth.GRID.pixel_size)
    depth.draw(screen, entities)
    return screen.present().pixels()


def find_hidden_pixels(entity, order):
    """Return a mask of the entity's pixels that are covered in the finished picture."""
    entity_pixels = render_entities([entity])
    return (entity_pixels[..., 3] > 0) & (entity_pixels != render_entities(order)).any(axis=2)


def create_world(entities):
    floor, props = load_tileset("iso.png"), load_tileset("iso_props.png")
    world = tl.TileMap(np.zeros((9, 4), int), floor, depth.GRID)
    items = world.add_layer(sorted=True)
    walls = world.add_layer(sorted=True, foreground=True)
    for entity in entities:
        if entity.layer == 0:
            world[entity.cell] = 4 * (entity.name == "path")
        else:
            layer = items if entity.layer == 1 else walls
            layer[entity.cell] = world.add_tileset(props) + PROPS[entity.name]
    return world


def test_layer_order_covers_head_and_cell_order_does_not(lesson):
    walker = lesson.entities[-1]
    rows, _ = np.nonzero(find_hidden_pixels(walker, lesson.layer_by_layer(lesson.entities)))
    assert len(rows) > 100 and rows.max() < walker.position[1]
    assert not find_hidden_pixels(walker, lesson.cell_by_cell(lesson.entities)).any()


def test_replay_starts_five_walls_from_end(lesson):
    blit_count = lesson.get_cell_result("def show_replay").values["blits"]
    assert [entity.layer for entity in lesson.layer_by_layer(lesson.entities)[blit_count:]] == [
        4
    ] * 5
    live = lesson.get_cell_result("def compare_orders")
    assert live.values == {"blits": 46}
    assert "left, path on (2, 2)" in live.set(blits=11).note


def test_layers_order_entities_within_a_cell(lesson):
    names = ["grass", "gem", "walker", "tree", "wall"]
    stack = [depth.create_entity(name, (1, 4)) for name in reversed(names)]
    assert [entity.name for entity in lesson.cell_by_cell(stack)] == names
    assert [entity.name for entity in sorted(stack, key=lesson.depth_of)] == names


def test_layer_order_is_correct_with_one_tall_layer(lesson):
    entities = [entity for entity in lesson.entities if entity.layer in (0, 4)]
    assert np.array_equal(
        render_entities(lesson.layer_by_layer(entities)),
        render_entities(lesson.cell_by_cell(entities)),
    )


@pytest.mark.parametrize("name", ["boulder", "gem", "tree", "wall", "chest"])
def test_later_ground_covers_exactly_the_lower_zone(lesson, name):
    ground = [entity for entity in lesson.entities if entity.layer == 0]
    for y_offset in (0, 12):
        entity = depth.create_entity(name, (2, 4), (0, y_offset))
        below = depth.zones(tl.Surface(190, 148), name, y_offset, lesson.zone_of)["below"]
        order = lesson.cell_by_cell([*ground, entity])
        covered = (
            render_entities([entity])[..., 3]
            & render_entities(order[order.index(entity) + 1 :])[..., 3]
        )
        assert np.count_nonzero(covered) == below
        assert bool(below) == bool(y_offset)


def test_zone_checker_gives_three_verdicts(lesson):
    live = lesson.get_cell_result("def show_zones")
    assert "cell-by-cell" in live.note
    assert "cell-by-cell" in live.set(name="walker").note
    assert "safe in a whole layer" in live.set(name="grass").note
    assert "reaches below" in live.set(sink=3).note


def test_broken_key_overdraws_walker(lesson):
    walker, wall = depth.walker("down-right", 75), depth.create_entity("wall", (2, 4))
    for others in ([t for t in depth.yard() if t.layer == 0], [wall]):
        assert find_hidden_pixels(walker, sorted([walker, *others], key=lesson.broken_depth)).any()
        assert not find_hidden_pixels(walker, sorted([walker, *others], key=lesson.depth_of)).any()


@pytest.mark.parametrize("start", [(1, 4), (2, 3), (1, 7)])
@pytest.mark.parametrize("direction", depth.GRID.directions)
def test_library_matches_depth_of_throughout_step(lesson, start, direction):
    yard = [*depth.yard(), depth.create_entity("gem", start)]
    world = create_world(yard)
    sprite = tl.Sprite(world, load_tileset("figure.png"), start)
    for percent in range(0, 101, 10):
        walker = depth.walker(direction, percent, start)
        sprite.position = walker.position
        assert np.array_equal(
            tl.render(world), render_entities(sorted([*yard, walker], key=lesson.depth_of))
        )


@pytest.mark.parametrize("name", ["iso_grid", "hex_grid"])
def test_only_nearer_walls_cover_walker(lesson, name):
    world = lesson.get_cell_result(f"_game({name},").screen.world
    (walker,), grid, walls = world.sprites, world.grid, world.layer("walls")
    walls.cells[:], world.layer("items").cells[:] = -1, -1
    covered = set()
    for wall in [(x, y) for x in range(2, 5) for y in range(1, 4)]:
        walls[wall] = 8
        for direction in grid.directions:
            walker.place((3, 2))
            walker.step_ticks = 5
            for _ in range(5 if wall != (3, 2) else 0):
                walker.update(direction)
                pictures = [blit.picture for blit in tl.world_blits(world)]
                is_behind = pictures[-1] is not walker.sheet.picture
                assert is_behind == (walker.position[1] <= grid.cell_to_pixel(wall)[1])
                covered.add(is_behind)
        walls[wall] = -1
    assert covered == {True, False}


def test_only_occluding_entities_fade(lesson):
    live = lesson.get_cell_result("def draw_with_fading")
    assert live.note == "In the way: [wall on (2, 4)]"
    live.screens[0].hover(105, 125)
    assert live.note == "In the way: []"


def test_hit_test_names_the_blit_whose_pixel_is_visible(lesson):
    order = depth.back_to_front(lesson.entities)
    blits = [depth.get_blit(entity) for entity in order]
    pixels = render_entities(order)
    for x, y in product(range(0, 190, 7), range(0, 148, 7)):
        index = lesson.hit_test(blits, (x, y))
        assert (index is None) == (pixels[y, x, 3] == 0)
        if index is not None:
            picture, left, top = blits[index]
            pixel = picture.pixels[y - top, x - left]
            assert pixel[3] < 255 or np.array_equal(pixel, pixels[y, x])
    assert lesson.get_cell_result("def show_hit").note.endswith("tree on (3, 2)")
