"""Redrawing only what changed."""

from itertools import product
from random import Random

from tilelab import Surface

from ...checking.exercise import Exercise, Function
from ...world.geometry import Cell, Point, Rect
from ..figures import redrawing
from ..figures.colours import BLUE, RED, SAND
from ..figures.sheets import load_sheet

_rng = Random(16)
SHEET = load_sheet("iso.png")
BOX = (20, 20, 40, 40)
ISO, HEX = (20, 11), (20, 30)


def intersect(a: Rect, b: Rect) -> Rect:
    """Return the intersection. Its width or height is 0 or less if there is none."""
    left, top = max(a[0], b[0]), max(a[1], b[1])
    right, bottom = min(a[0] + a[2], b[0] + b[2]), min(a[1] + a[3], b[1] + b[3])
    return left, top, right - left, bottom - top


def has_overlap(a: Rect, b: Rect) -> bool:
    _, _, width, height = intersect(a, b)
    return width > 0 and height > 0


def generate_box() -> Rect:
    return (
        _rng.randint(0, 50),
        _rng.randint(0, 50),
        _rng.randint(5, 40),
        _rng.randint(5, 40),
    )


def draw_boxes(result: object, a: Rect, b: Rect) -> Surface:
    picture = Surface(104, 104, "white")
    if isinstance(result, tuple | list):
        picture.fill((result[0], result[1], result[2], result[3]), SAND)
    picture.outline(a, RED)
    picture.outline(b, BLUE)
    if not isinstance(result, tuple | list):
        picture.text(result, (2, 92))
    return picture


def make_cell_lister(
    uses_parity: bool = True,
    fixed_top: int | None = None,
    margin: int = 0,
    subtracts_top: bool = True,
) -> Function:
    def list_overlapping_cells(cell: Cell, step: Point, top: int) -> list[Cell]:
        top = top if fixed_top is None else fixed_top
        row = cell[1] if uses_parity else 0
        height = 40 - top if subtracts_top else 40
        box = (-margin, 0, 40 + 2 * margin, 40)
        cells = []
        for dy, dx in product(range(-5, 6), range(-2, 3)):
            x = (2 * dx + (row + dy) % 2 - row % 2) * step[0]
            if has_overlap(box, (x, dy * step[1] + top, 40, height)):
                cells.append((cell[0] + dx, cell[1] + dy))
        return cells

    return list_overlapping_cells


def judge_cells(result: list[Cell], cell: Cell, step: Point, top: int) -> str | None:
    cells = [(x, y) for x, y in result]
    expected = make_cell_lister()(cell, step, top)
    missing = [other for other in expected if other not in cells]
    extra = [other for other in cells if other not in expected or cells.count(other) > 1]
    if missing:
        return f"These reach the box too: {missing}"
    if extra:
        return f"These do not reach the box, or are listed twice: {extra[:8]}"
    if cells != sorted(cells, key=lambda other: other[1]):
        return "The cells are right, but the rows must run from the back to the front."
    return None


def draw_overlapping_cells(cells: list[Cell], cell: Cell, step: Point, top: int) -> Surface:
    picture = Surface(370, 230)
    redrawing.reach(picture, cell, cells, step, top)
    return picture


def get_bottom_right(a: Rect, b: Rect) -> Point:
    return max(a[0] + a[2], b[0] + b[2]), max(a[1] + a[3], b[1] + b[3])


def get_bounding_box(a: Rect, b: Rect) -> Rect:
    left, top = min(a[0], b[0]), min(a[1], b[1])
    right, bottom = get_bottom_right(a, b)
    return left, top, right - left, bottom - top


def clip_blit(placement: Point, source: Rect, box: Rect) -> tuple[Point, Rect]:
    x, y = placement
    left, top, width, height = intersect((x, y, source[2], source[3]), box)
    return (left, top), (source[0] + left - x, source[1] + top - y, width, height)


def clip_with_swapped_size(destination: Point, source: Rect, box: Rect) -> tuple[Point, Rect]:
    return clip_blit(destination, (source[0], source[1], source[3], source[2]), box)


def clip_without_moving_source(destination: Point, source: Rect, box: Rect) -> tuple[Point, Rect]:
    clipped_destination, clipped_source = clip_blit(destination, source, box)
    return clipped_destination, (*source[:2], *clipped_source[2:])


def draw_clipped(
    result: tuple[Point, Rect], destination: Point, source: Rect, box: Rect
) -> Surface:
    picture = Surface(96, 96)
    picture.blit(SHEET, *result)
    picture.outline(box, RED)
    return picture


EXERCISES = {
    "16.1": Exercise(
        has_overlap,
        cases=[
            (BOX, other)
            for other in [
                *[(40, 31, 40, 40), (60, 20, 40, 40), (20, 60, 40, 40), (0, 0, 40, 40)],
                *[(59, 59, 9, 9), (0, 20, 20, 9), (30, 0, 9, 20), (30, 30, 5, 5), (5, 35, 80, 6)],
            ]
        ]
        + [((60, 5, 10, 30), other) for other in [(65, 30, 9, 9), (65, 40, 9, 9), (50, 0, 12, 8)]]
        + [((5, 60, 30, 10), other) for other in [(30, 65, 9, 9), (40, 65, 9, 9), (30, 75, 9, 9)]]
        + [(generate_box(), generate_box()) for _ in range(12)],
        picture=draw_boxes,
        hints=[
            "Think of x alone. Two intervals overlap when each starts before the other ends.",
            "That is `ax < bx + b_width and bx < ax + a_width`. The same must hold for y.",
        ],
        mistakes={
            "Boxes that only touch share no pixel. Use <, not <=.": (
                lambda a, b: has_overlap((a[0] - 1, a[1] - 1, a[2] + 2, a[3] + 2), b)
            ),
            "They must overlap in x and in y. One of the two is not enough.": (
                lambda a, b: (
                    has_overlap((a[0], b[1], a[2], 1), b) or has_overlap((b[0], a[1], 1, a[3]), b)
                )
            ),
            "That tests only the top left corner of b. Boxes can overlap without it.": (
                lambda a, b: has_overlap(a, (b[0], b[1], 1, 1))
            ),
        },
    ),
    "16.2": Exercise(
        make_cell_lister(),
        cases=[
            (cell, step, top)
            for step, top in [(ISO, 0), (ISO, 18), (HEX, 0), (ISO, 7), (ISO, 6)]
            for cell in [(2, 6), (1, 5), (0, 0)]
        ]
        # Steps at which a picture only just reaches the box, or only just misses it.
        + [(cell, step, 0) for step in [(13, 13), (16, 8), (20, 7)] for cell in [(9, 1), (1, 20)]],
        judge=judge_cells,
        picture=draw_overlapping_cells,
        hints=[
            "Loop over the rows from y - 5 to y + 5, and inside that over the columns from x - 2 "
            "to x + 2. That order is back to front already.",
            "With `left, picture_top = place(other, step)`, the part of that picture in use is "
            "`(left, picture_top + top, 40, 40 - top)`. Keep the cell if that overlaps the box.",
        ],
        mistakes={
            "Those are the cells for flat tiles. Tall ones in front reach the box too.": (
                make_cell_lister(fixed_top=18)
            ),
            "The rows above `top` are empty, so they reach nothing. Use `top`.": make_cell_lister(
                fixed_top=0
            ),
            "That suits even rows only. Ask `place` where each cell really is.": (
                make_cell_lister(uses_parity=False)
            ),
            "The part in use starts `top` pixels lower, so it is only `40 - top` high.": (
                make_cell_lister(subtracts_top=False)
            ),
            "The cell's own picture reaches its box too.": (
                lambda cell, step, top: [
                    other for other in make_cell_lister()(cell, step, top) if other != cell
                ]
            ),
            "Give `place` the step too, or it lays diamonds even for hexagons.": (
                lambda cell, step, top: make_cell_lister()(cell, step, top) if step == ISO else []
            ),
            "A picture that only touches the box does not reach into it.": make_cell_lister(
                margin=1
            ),
        },
    ),
    "16.3": Exercise(
        get_bounding_box,
        cases=[((10, 10, 24, 32), (30, 21, 24, 32)), ((30, 21, 24, 32), (10, 10, 24, 32))]
        + [(BOX, BOX), (BOX, (30, 30, 5, 5))]
        + [(generate_box(), generate_box()) for _ in range(10)],
        picture=draw_boxes,
        hints=[
            "The left edge is the smaller of the two left edges, and the right edge the larger of "
            "the two right edges. A right edge is x + width.",
            "Find left, top, right and bottom. The width is then right - left.",
        ],
        mistakes={
            "The last two numbers are a width and a height, not the far corner.": (
                lambda a, b: (*get_bounding_box(a, b)[:2], *get_bottom_right(a, b))
            ),
            "The larger width is not enough. Measure from the left edge to the right edge.": (
                lambda a, b: (*get_bounding_box(a, b)[:2], max(a[2], b[2]), max(a[3], b[3]))
            ),
            "The two boxes may differ in size. Find the right and bottom edges of each.": (
                lambda a, b: get_bounding_box(a, (b[0], b[1], a[2], a[3]))
            ),
            "That expects a move to the right and down. Use `min` and `max`.": (
                lambda a, b: (a[0], a[1], b[0] + b[2] - a[0], b[1] + b[3] - a[1])
            ),
        },
    ),
    "16.4": Exercise(
        clip_blit,
        cases=[
            (destination, (120, 0, 40, 40), box)
            for box in (BOX, (30, 35, 12, 9))
            for destination in [(0, 9), (36, 31), (20, 20), (40, -3), (5, 40)]
        ]
        + [
            (destination, source, BOX)
            for source in [(120, 18, 40, 22), (128, 4, 12, 30)]
            for destination in [(12, 5), (25, 24), (50, 45)]
        ],
        picture=draw_clipped,
        hints=[
            "On the screen, the part that stays starts at the larger of the two left edges, and "
            "ends at the smaller of the two right edges. Likewise for top and bottom.",
            "However far the destination moved right and down, the source's corner moves as far.",
        ],
        mistakes={
            "The source's width and height are swapped. x goes with "
            "the width.": clip_with_swapped_size,
            "The source's corner must move as far as the "
            "destination did.": clip_without_moving_source,
            "The source is right. The destination has to move to the box's edge too.": (
                lambda destination, source, box: (
                    destination,
                    clip_blit(destination, source, box)[1],
                )
            ),
            "The corners are right. The width and the height must shrink to the part that stays.": (
                lambda destination, source, box: (
                    clip_blit(destination, source, box)[0],
                    (*clip_blit(destination, source, box)[1][:2], *source[2:]),
                )
            ),
            "The right and the bottom still stick out of the box.": (
                lambda destination, source, box: clip_blit(
                    destination, source, (box[0], box[1], 99, 99)
                )
            ),
        },
    ),
}
