import copy

import numpy as np
import pytest

import tilelab as tl
from tests.support.factories import (
    GRID_FACTORIES,
    WALL,
    choose_cell,
    create_random_map,
    create_sheet,
    list_cells,
    parse_plan,
)
from tests.support.requirements import get_tool_path
from tilelab.world.collision_rules import CollisionRules
from tilelab.world.objects import MapObject, ObjectLayer
from tilelab.world.shapes import contains_point


def get_blocked_cells(world):
    """Return the blocked cells, after checking that both queries agree."""
    cells = {(x, y) for y, x in np.argwhere(world.blocked()).tolist()}
    assert cells == set(filter(world.is_blocked, list_cells(world)))
    return cells


def add_shape(world, position, size=(0, 0), **attributes):
    map_object = MapObject(world, position, size=size, **attributes)
    if not world.object_layers:
        world.layers.append(ObjectLayer(name="shapes"))
    world.object_layers[-1].objects.append(map_object)
    return map_object


@pytest.fixture
def world():
    return parse_plan(".... " * 4)


@pytest.mark.parametrize("case", ["blocked-layer", "blocked-object", "tile-collision-shape"])
def test_shared_cases_block_their_cell(case):
    (path,) = (get_tool_path("TILELAB_SHARED") / "cases" / case).glob("*.tm[xj]")
    assert get_blocked_cells(tl.load(path)) == {(1, 0)}


@pytest.mark.parametrize(
    ("attributes", "expected"),
    [
        ({"position": (16, 0), "size": (32, 16)}, {(1, 0), (2, 0)}),
        ({"position": (9, 0), "size": (14, 64)}, set()),
        ({"position": (8, 8), "size": (16, 16)}, {(0, 0)}),
        ({"position": (16, 0), "size": (32, 16), "rotation": 90}, {(0, 0), (0, 1)}),
        (
            {"position": (4, 4), "size": (40, 40), "shape": "ellipse"},
            {(1, 0), (0, 1), (1, 1), (2, 1), (1, 2)},
        ),
        ({"position": (0, 0), "size": (48, 16), "shape": "capsule"}, {(0, 0), (1, 0), (2, 0)}),
        (
            {"position": (0, 0), "shape": "polygon", "points": [(0, 0), (0, 40), (40, 0)]},
            {(0, 0), (1, 0), (0, 1)},
        ),
        ({"position": (0, 0), "shape": "polyline", "points": [(0, 0), (0, 40), (40, 0)]}, set()),
        ({"position": (17, 33), "shape": "point"}, {(1, 2)}),
        ({"position": (16, 32), "size": (32, 16), "shape": "tile", "tile": 0}, {(1, 1), (2, 1)}),
        ({"position": (-1e9, 16), "size": (2e9, 16)}, {(x, 1) for x in range(4)}),
    ],
)
def test_object_blocks_the_cells_whose_centres_it_covers(world, attributes, expected):
    add_shape(world, properties={"blocked": True}, **attributes)
    assert get_blocked_cells(world) == expected


def test_rectangle_on_an_isometric_map_follows_the_map_axes():
    world = tl.TileMap(None, {}, tl.IsoGrid((4, 4), (40, 20)))
    add_shape(world, world.grid.corners((1, 0))[1], (20, 60), properties={"blocked": True})
    assert get_blocked_cells(world) == {(1, 0), (1, 1), (1, 2)}


def test_tile_object_inherits_from_its_tile_and_can_opt_out(world):
    crate = world.add_object((2, 1), tile=WALL)
    assert get_blocked_cells(world) == {(2, 1)}
    crate.properties["blocked"] = False
    assert get_blocked_cells(world) == set()


def test_tile_object_uses_the_scaled_and_flipped_collision_shapes(world):
    world.tileset.collision_shapes[1] = [tl.Shape(position=(0, 8), size=(8, 8))]
    tree = add_shape(world, (0, 32), (32, 32), shape="tile", tile=1)
    assert get_blocked_cells(world) == {(0, 1)}
    tree.flips = 8
    assert get_blocked_cells(world) == {(1, 1)}


@pytest.mark.parametrize(("flips", "cell"), [(0, (2, 1)), (8, (1, 1)), (4, (2, 2)), (2, (1, 2))])
def test_collision_shape_of_a_large_tile_blocks_where_it_is_drawn(world, flips, cell):
    tileset = create_sheet(1, tile_size=32)
    tileset.collision_shapes[0] = [tl.Shape(position=(16, 0), size=(16, 16))]
    layer = world.add_layer()
    layer[1, 2] = world.add_tileset(tileset)
    layer.flips[2, 1] = flips
    assert get_blocked_cells(world) == {cell}
    layer.offset = (16, 0)
    assert get_blocked_cells(world) == {(cell[0] + 1, cell[1])}


@pytest.mark.parametrize("grid_name", GRID_FACTORIES)
def test_collision_shape_covers_the_drawn_pixels_under_all_flips(grid_name):
    pixels = np.zeros((32, 32, 4), np.uint8)
    pixels[6:12, 16:26] = 255
    tileset = tl.Tileset(pixels, 32)
    tileset.collision_shapes[0] = [tl.Shape(position=(16, 6), size=(10, 6))]
    world = tl.TileMap(np.full((7, 7), -1), tileset, GRID_FACTORIES[grid_name]((7, 7)))
    world[3, 3] = 0
    for flips in range(16):
        world.layers[0].flips[3, 3] = flips
        ys, xs = np.nonzero(tl.render(world)[..., 3])
        expected = xs.min(), ys.min(), xs.max() + 1, ys.max() + 1
        [solid] = world._collision.find_solids((-999, -999, 999, 999), include_border=False)
        assert solid.bounds == pytest.approx(expected, abs=1.5), f"flips={flips}"


@pytest.mark.parametrize("grid_name", GRID_FACTORIES)
def test_cells_masks_and_solids_agree_on_random_shapes(grid_name):
    rng = np.random.default_rng(0)
    for _ in range(4):
        world = create_random_map(grid_name, rng, wall_fraction=0.05)
        points = tuple(map(tuple, rng.uniform(-25, 45, (3, 2)).tolist()))
        world.tileset.collision_shapes[1] = [tl.Shape("polygon", points=points)]
        world.layers[0].flips[:] = rng.integers(16, size=world.cells.shape)
        position = world.grid.centre(choose_cell(world, rng))
        size, rotation = rng.uniform(0, 50, 2), rng.uniform(0, 360)
        add_shape(world, position, size, rotation=rotation, properties={"blocked": True})
        solids = list(world._collision.find_solids((-999, -999, 999, 999), include_border=False))
        expected = {
            cell
            for cell in list_cells(world)
            if any(contains_point(solid.polygon, *world.grid.centre(cell)) for solid in solids)
        }
        assert get_blocked_cells(world) == expected
        window = slice(1, 2), slice(1, world.size[0])
        assert np.array_equal(world._collision.get_mask(window), world.blocked()[window])


def test_blocked_by_selects_properties_layers_and_classes(world):
    world[0, 0] = WALL
    world[1, 0] = 1
    world.tileset.properties[1] = {"collides": "true"}
    world.add_layer(name="Walls", visible=False)[2, 0] = 0
    add_shape(world, (48, 0), (16, 16), type="Rock")
    add_shape(world, (0, 16), (16, 16))
    world[1, 1] = 2
    world.tileset.collision_shapes[2] = [tl.Shape(size=(16, 16))]
    for names, expected in [
        ("blocked", {(0, 0), (1, 1)}),
        ("collides", {(1, 0)}),
        ("Walls", {(2, 0)}),
        ("Rock", {(3, 0)}),
        ("shapes", {(3, 0), (0, 1)}),
        (("Rock", "blocked"), {(0, 0), (1, 1), (3, 0)}),
        ((), set()),
    ]:
        world.blocked_by = names
        assert (world.blocked_by, get_blocked_cells(world)) == (names, expected)


def test_blocked_by_selects_object_names_and_empty_string_tags(world):
    add_shape(world, (0, 0), (16, 16), name="blocker")
    world.add_layer(Collision="")[3, 3] = 0
    world.blocked_by = ["blocker", "Collision"]
    assert get_blocked_cells(world) == {(0, 0), (3, 3)}


@pytest.mark.parametrize(
    ("attribute", "key", "value"),
    [("properties", "3", {"blocked": True}), ("collision_shapes", 1, [tl.Shape("circle")])],
)
def test_invalid_tile_data_raises(world, attribute, key, value):
    with pytest.raises(tl.TileLabError, match="'3'|'circle'"):
        getattr(world.tileset, attribute)[key] = value
        world.is_blocked((0, 0))


def test_unknown_name_raises_and_lists_the_candidates(world):
    add_shape(world, (0, 0), type="Rock", properties={"solid": True})
    with pytest.raises(tl.TileLabError, match="'rock'.*'ground', 'shapes'.*'solid'.*'Rock'"):
        world.blocked_by = ["solid", "rock"]
    assert world.blocked_by == "blocked"


def test_appended_layer_of_another_size_raises(world):
    world.layers.append(parse_plan("..").layers[0])
    with pytest.raises(tl.TileLabError, match=r"'ground' has \(2, 1\)"):
        world.is_blocked((3, 3))


def test_layer_can_opt_out():
    world = parse_plan("#1")
    world.tileset.collision_shapes[1] = [tl.Shape(size=(16, 16))]
    assert len(get_blocked_cells(world)) == 2
    world.layers[0].properties["blocked"] = "false"
    assert get_blocked_cells(world) == set()


def test_one_way_platform_blocks_no_cell():
    world = parse_plan("=.")
    world.layers[0].properties["blocked"] = True
    assert get_blocked_cells(world) == {(1, 0)}


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        ("wall.position = (16, 0)", {(1, 0)}),
        ("wall.cell = (3, 3)", {(3, 3)}),
        ("wall.size = (16, 32)", {(0, 0), (0, 1)}),
        ("wall.shape = 'polygon'; wall.points += [(0, 16), (0, 40), (40, 16)]", {(0, 1), (1, 1)}),
        ("wall.properties.clear()", set()),
        ("wall.properties.update(blocked=False)", set()),
        ("del wall.properties['blocked']", set()),
        ("wall.properties = {}; world.blocked(); wall.properties['blocked'] = 1", {(0, 0)}),
        ("world.remove_object(wall)", set()),
        ("layer.objects.pop()", set()),
        ("world.objects.remove(wall)", set()),
        ("world.objects.clear(); world.objects.append(wall)", {(0, 0)}),
        ("layer.objects[:] = []", set()),
        ("layer.objects = []", set()),
        ("layer.objects = [wall]; world.blocked(); wall.cell = (1, 1)", {(1, 1)}),
        ("layer.objects += [wall]; layer.objects.remove(wall)", {(0, 0)}),
        ("layer.offset = (16, 16)", {(1, 1)}),
        ("layer.properties['blocked'] = False", set()),
        ("world.layers.remove(layer)", set()),
        ("for n in range(5000): wall.position = (32, n % 2)", {(2, 0)}),
        ("world.cells[2, 3] = 3", {(0, 0), (3, 2)}),
        ("world[3, 2] = 1; world.tileset.properties[1] = {'blocked': 1}", {(0, 0), (3, 2)}),
    ],
)
def test_model_follows_edits(world, statement, expected):
    wall = add_shape(world, (0, 0), (16, 16), properties={"blocked": True})
    assert get_blocked_cells(world) == {(0, 0)}
    exec(statement, {"world": world, "wall": wall, "layer": world.layers[-1]})
    assert get_blocked_cells(world) == expected


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy])
@pytest.mark.parametrize(
    "statement",
    [
        "tiles.properties[1]['blocked'] = True",
        "tiles.properties[1] |= {'blocked': True}",
        "tiles.properties[1] = {}; refresh(); tiles.properties[1].update(blocked=True)",
        "tiles.properties = {1: {}}; refresh(); tiles.properties[1]['blocked'] = True",
        "tiles.properties.update({1: {}}); refresh(); tiles.properties[1]['blocked'] = True",
        "shapes = tiles.collision_shapes.setdefault(1, []); refresh(); shapes.append(square)",
        "tiles.collision_shapes[1] = []; refresh(); tiles.collision_shapes[1] += [square]",
        "tiles.offset = 0,9; tiles.collision_shapes[1] = [square]; refresh(); tiles.offset = 0, 0",
    ],
)
def test_model_follows_tileset_edits(clone, statement):
    original = create_sheet(2)
    original.properties[1] = {"kind": "tree"}
    world = tl.TileMap([[0, 1]], clone(original))
    assert get_blocked_cells(world) == set()
    square = tl.Shape(size=(16, 16))
    exec(statement, {"tiles": world.tileset, "refresh": world.blocked, "square": square})
    assert get_blocked_cells(world) == {(1, 0)}


def test_tick_examines_only_changed_and_nearby_objects(monkeypatch):
    world = tl.TileMap(np.zeros((100, 100), np.int32), create_sheet(1))
    for x, y in list_cells(world)[-1000:]:
        world.add_object((x, y), blocked=True)
    assert world.blocked().sum() == 1000
    examined = []
    create_solids = CollisionRules.create_object_solids

    def record_object(rules, map_object, *arguments):
        examined.append(map_object)
        return create_solids(rules, map_object, *arguments)

    monkeypatch.setattr(CollisionRules, "create_object_solids", record_object)
    door = world.objects[0]
    door.cell = (1, 0)
    assert len(tl.find_path(world, (0, 0), (2, 0))) == 5
    assert len(list(world._collision.find_solids((0, 0, 40, 40), include_border=False))) == 1
    assert examined == [door]
