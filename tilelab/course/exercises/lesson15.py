"""Z-order."""

from itertools import product
from random import Random

from tilelab import Picture, Surface

from ...checking.exercise import Exercise, Function
from ...world.geometry import Point, Size
from ...world.picture import Pixels
from ..figures import depth
from ..figures.depth import GRID, Entity, create_entity, walker, yard
from ..figures.diagram_primitives import draw_dot, list_cells

type PlacedPicture = tuple[Picture, int, int]

_rng = Random(15)
YARD_BLITS = [depth.get_blit(entity) for entity in depth.back_to_front([*yard(), walker()])]
# Opaque up to its edges, so that an off-by-one bounds check shows. One pixel is almost transparent.
BLOCK = Picture(
    [[(90, 80, 110, 255)] * 4, [(90, 80, 110, 255)] * 3 + [(0, 0, 0, 1)], [(0, 0, 0, 255)] * 4]
)


SCENES: dict[str, list[PlacedPicture]] = {
    "the yard": YARD_BLITS,
    "one small block": [(BLOCK, 20, 30)],
    "empty": [],
}


def render_entities(entities: list[Entity], translucent: list[Entity] | None = None) -> Pixels:
    picture = Surface(*GRID.pixel_size)
    depth.draw(picture, entities, translucent or ())
    return picture.present().pixels()


def generate_scene() -> list[Entity]:
    """Return a shuffled scene in which some cells hold several entities."""
    entities = [create_entity("grass", cell) for cell in list_cells(GRID)]
    for name in ("gem", "walker", "tree", "wall"):
        entities += [create_entity(name, cell) for cell in _rng.sample(list_cells(GRID), 7)]
    return _rng.sample(entities, len(entities))


def render_zones(function: Function, size: Size) -> Pixels:
    colours = {"above": "#529ccc", "own": "#fcd04e", "below": "#8c2c3a"}
    picture = Surface(size[0], size[1] + 20)
    for x, y in product(range(size[0]), range(-14, size[1] + 6)):
        picture.fill((x, y + 14, 1, 1), colours.get(function((x, y), size), "black"))
    return picture.present().pixels()


def classify_by_box(point: Point, size: Size) -> str:
    if point[1] < 0:
        return "above"
    return "own" if point[1] < size[1] else "below"


def classify_by_top_edge(point: Point, size: Size) -> str:
    if depth.classify_zone(point, size) == "own":
        return "own"
    return "above" if point[1] < 0 else "below"


def make_hit_test(
    topmost: bool = True, tests_alpha: bool = True, tests_lower_bounds: bool = True
) -> Function:
    def find_hit_index(blits: list[PlacedPicture], point: Point) -> int | None:
        hits = []
        for index, (picture, x, y) in enumerate(blits):
            column, row = point[0] - x, point[1] - y
            min_column, min_row = (
                (0, 0) if tests_lower_bounds else (-picture.width, -picture.height)
            )
            is_inside = min_column <= column < picture.width and min_row <= row < picture.height
            if is_inside and (picture.pixels[row, column, 3] or not tests_alpha):
                hits.append(index)
        if not hits:
            return None
        return hits[-1] if topmost else hits[0]

    return find_hit_index


def draw_hit(index: int | None, scene: str, point: Point) -> Surface:
    screen = Surface(*GRID.pixel_size)
    for blit_index, (picture, x, y) in enumerate(SCENES[scene]):
        screen.blit(picture if blit_index == index else picture.tinted("#8c8ca0"), (x, y))
    draw_dot(screen, point)
    return screen


def render_mid_step(function: Function, direction: str, percent: int) -> Pixels:
    entities = [walker(direction, percent), create_entity("gem", depth.START_CELL), *yard()]
    return render_entities(sorted(entities, key=function))


def make_find_occluders(
    min_layer: int = 3, min_dy: int = 1, min_dx: int = -32, y_sign: int = 1
) -> Function:
    def find_occluders(things: list[Entity], walker: Entity) -> set[Entity]:
        x, y = walker.position
        return {
            entity
            for entity in things
            if entity.layer >= min_layer
            and min_dx < entity.position[0] - x < 32
            and min_dy <= y_sign * (entity.position[1] - y) < 44
        }

    return find_occluders


EXERCISES = {
    "15.1": Exercise(
        depth.sort_by_cell,
        cases=[([*yard(), walker()],), (generate_scene(),), (generate_scene(),)],
        run=lambda function, things: render_entities(function(things)),
        hints=[
            "Write a function that takes one entity and returns a tuple, and give it to `sorted` "
            "as the `key`. Which number should matter most?",
            "The row, `entity.cell[1]`, comes first. The layer settles the order within a cell.",
        ],
        mistakes={
            "That is still layer by layer. The row must count for more than the layer.": (
                lambda entities: sorted(entities, key=lambda entity: (entity.layer, entity.cell[1]))
            ),
            "A cell is (x, y), so that goes column by column. Put the row first.": (
                lambda entities: sorted(entities, key=lambda entity: (entity.cell, entity.layer))
            ),
            "The rows are right. Within one cell, the lower layer must come first.": (
                lambda entities: sorted(entities, key=lambda entity: entity.cell[::-1])
            ),
        },
    ),
    "15.2": Exercise(
        depth.classify_zone,
        cases=[((40, 22),), ((32, 16),), ((20, 12),), ((21, 13),)],
        run=render_zones,
        hints=[
            "`x_fraction = (x - width / 2) / (width / 2)` runs from -1 at the left corner to 1 at "
            "the right. Work out `y_fraction` in the same way.",
            "The pixel is on the diamond if `abs(x_fraction) + abs(y_fraction) <= 1`. If not, the "
            "sign of `y_fraction` tells above from below.",
        ],
        mistakes={
            "That is the box. Its four corners belong to other cells.": classify_by_box,
            "The box's two upper corners are above the diamond too. Split at the middle line.": (
                classify_by_top_edge
            ),
            "Your diamond is twice too large. Divide by half the width, and half the height.": (
                lambda point, size: depth.classify_zone(
                    (point[0] + size[0] // 2, point[1] + size[1] // 2), (2 * size[0], 2 * size[1])
                )
            ),
            "Left of the centre and above it, your fractions are negative. Use `abs`.": (
                lambda point, size: (
                    "own"
                    if (point[0] + 0.5) / size[0] + (point[1] + 0.5) / size[1] <= 1.5
                    else "below"
                )
            ),
            "Half of an odd size has a fraction. Divide with `/`, not `//`.": lambda point, size: (
                depth.classify_zone(point, (size[0] // 2 * 2, size[1] // 2 * 2))
            ),
            "Above and below are swapped: y grows downwards.": (
                lambda point, size: depth.classify_zone((point[0], size[1] - 1 - point[1]), size)
            ),
        },
    ),
    "15.3": Exercise(
        depth.get_depth_key,
        cases=[("down-right", 75), *product(GRID.directions, (0, 30, 90))],
        run=render_mid_step,
        hints=[
            "Two bugs. Flat ground can hide nothing, so all of it can go first. And the walker's "
            "`cell` is out of date in mid-step, while `position[1]` is not.",
            "Return three values: whether the layer is above 0, then the y of the position, then "
            "the layer. False sorts before True.",
        ],
        mistakes={
            "Ground still covers the feet, and the cell is out of date.": (
                lambda entity: (entity.cell[1], entity.layer)
            ),
            "The feet are whole now. But the wall cuts the walker: sort by the position's y.": (
                lambda entity: (entity.layer > 0, entity.cell[1], entity.layer)
            ),
            "The position is right, but the next cell's ground covers the feet. Put it first.": (
                lambda entity: (entity.position[1], entity.layer)
            ),
            "That is layer by layer again. Only the ground goes first: try `thing.layer > 0`.": (
                lambda entity: (entity.layer, entity.position[1])
            ),
            "A position is (x, y), so that sorts from left to right. Use only its y.": (
                lambda entity: (entity.layer > 0, entity.position, entity.layer)
            ),
            "A number cannot be compared with a tuple. Return a tuple for every entity.": (
                lambda entity: (entity.position[1], entity.layer) if entity.layer else 0
            ),
            "When two entities stand equally far down, the layer must decide.": (
                lambda entity: (entity.layer > 0, entity.position[1])
            ),
        },
    ),
    "15.4": Exercise(
        make_find_occluders(),
        cases=[(yard(), walker(cell=cell)) for cell in [(2, 2), (1, 4), (2, 3), (0, 0), (2, 0)]]
        + [
            (generate_scene(), depth.walker_at((_rng.randint(20, 170), y)))
            for y in range(48, 130, 11)
        ]
        + [(yard(), create_entity("walker", (2, 2), (dx, 0))) for dx in (-32, -31, 31, 32)]
        + [(yard(), create_entity("walker", (2, 4), (0, -dy))) for dy in (0, 1, 43, 44)],
        picture=lambda occluders, entities, entity: render_entities(
            depth.back_to_front([*entities, entity]), occluders
        ),
        hints=[
            "For each entity, subtract the walker's position from its own, to get `dx` and `dy`.",
            "Half of 40 and half of 24 make 32 pixels. Rows are 11 pixels apart, so four make 44.",
            "Keep it if `entity.layer >= 3 and abs(dx) < 32 and 0 < dy < 44`.",
        ],
        mistakes={
            "Ground and items fade too. Keep to layers 3 and 4.": make_find_occluders(min_layer=0),
            "Entities behind the walker hide nothing. `dy` must be more than 0.": (
                make_find_occluders(min_dy=-43)
            ),
            "Those are behind the walker. Lower on the screen means a larger y.": (
                make_find_occluders(y_sign=-1)
            ),
            "Entities far to the left fade too. Use `abs(dx)`.": make_find_occluders(min_dx=-999),
        },
    ),
    "15.5": Exercise(
        make_hit_test(),
        cases=[
            *(
                ("the yard", point)
                for point in [(145, 32), (103, 72), (85, 70), (2, 2), (128, 20), (20, 140)]
            ),
            *(("the yard", point) for point in product(range(10, 190, 42), range(25, 148, 30))),
            *(("one small block", point) for point in product(range(19, 25), range(29, 34))),
            ("empty", (5, 5)),
        ],
        run=lambda function, scene, point: function(list(SCENES[scene]), point),
        picture=draw_hit,
        hints=[
            "The last blit is on top, so search from the end: `reversed(range(len(blits)))`.",
            "Subtract the blit's x and y from the point, to get a column and a row of its "
            "picture. It is a hit if those pass a bounds check, and the alpha there is above 0.",
        ],
        mistakes={
            "That finds the first blit, which is at the bottom. Search from "
            "the last.": make_hit_test(topmost=False),
            "That tests the bounding box only. A pixel whose alpha is 0 is "
            "not a hit.": make_hit_test(tests_alpha=False),
            "A negative column or row wraps round the picture. Test that both are at "
            "least 0.": make_hit_test(tests_lower_bounds=False),
        },
    ),
}
