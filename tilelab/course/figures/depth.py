"""A small isometric scene that can be drawn in any order, and the zones of a picture."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from typing import Any, NamedTuple

import numpy as np

from tilelab import Live, Picture, Screen, StaggeredIsoGrid, Surface, slider

from ...world.geometry import Cell, Point, Size
from .colours import DARK_COLOUR, GOLD, SKY, parse_colour
from .diagram_primitives import draw_label, fill_background, list_cells, scale_pixels
from .sheets import load_tile_picture

GRID = StaggeredIsoGrid((4, 9), (40, 22), padding=(5, 32, 5, 6))
START_CELL = (1, 4)
_ENTITY_TYPES = {  # name: (layer, sheet, tile id)
    "grass": (0, "iso.png", 0),
    "path": (0, "iso.png", 4),
    "gem": (1, "iso_props.png", 6),
    "chest": (1, "iso_props.png", 5),
    "walker": (2, "figure.png", 0),
    "boulder": (3, "iso_props.png", 4),
    "tree": (3, "iso_props.png", 2),
    "low wall": (4, "iso_props.png", 1),
    "wall": (4, "iso_props.png", 0),
}
_PICTURES = {
    name: load_tile_picture(sheet, tile) for name, (_, sheet, tile) in _ENTITY_TYPES.items()
}
_TRANSLUCENT_PICTURES = {name: picture.tinted("#ffffff60") for name, picture in _PICTURES.items()}
_ZONE_COLOURS = {"above": SKY, "own": GOLD, "below": "#f092b2"}


class Entity(NamedTuple):
    name: str
    layer: int
    cell: Cell  # in mid-step, the cell that it is leaving
    position: Point  # in pixels: the destination of a cell directly under it

    def __repr__(self) -> str:
        return f"{self.name} on {self.cell}"


def create_entity(name: str, cell: Cell, offset: Point = (0, 0)) -> Entity:
    x, y = GRID.cell_to_pixel(cell)
    return Entity(name, _ENTITY_TYPES[name][0], cell, (x + offset[0], y + offset[1]))


def yard() -> list[Entity]:
    """Return every entity but the walker, in layer order."""
    path = {(0, 6), (0, 5), (1, 4), (1, 3), (2, 2), (2, 1), (1, 5), (2, 6), (2, 7)}
    ground = [create_entity("path" if cell in path else "grass", cell) for cell in list_cells(GRID)]
    props = {
        "chest": [(2, 5)],
        "gem": [(0, 7)],
        "tree": [(3, 2)],
        "boulder": [(3, 6)],
        "low wall": [(1, 8)],
        "wall": [(0, 1), (1, 1), (1, 2), (2, 4)],
    }
    return ground + [create_entity(name, cell) for name, cells in props.items() for cell in cells]


def walker(direction: str = "down-right", percent: int = 0, cell: Cell = START_CELL) -> Entity:
    """Return the walker, `percent` per cent through a step from `cell`."""
    x0, y0 = GRID.cell_to_pixel(cell)
    x1, y1 = GRID.cell_to_pixel(GRID.step(cell, direction))
    return create_entity("walker", cell, ((x1 - x0) * percent // 100, (y1 - y0) * percent // 100))


def walker_at(foot_position: Point) -> Entity:
    """Return the walker, with the centre of its bottom edge at `foot_position`."""
    position = (foot_position[0] - GRID.foot[0], foot_position[1] - GRID.foot[1])
    return Entity("walker", 2, GRID.pixel_to_cell(foot_position), position)


def get_depth_key(entity: Entity) -> tuple[bool, int, int]:
    """Return a sort key that puts the ground first, and y-sorts the rest."""
    return entity.layer > 0, entity.position[1], entity.layer


def back_to_front(entities: Iterable[Entity]) -> list[Entity]:
    return sorted(entities, key=get_depth_key)


def sort_by_cell(entities: Iterable[Entity]) -> list[Entity]:
    return sorted(entities, key=lambda entity: (entity.cell[1], entity.cell[0], entity.layer))


def get_blit(entity: Entity) -> tuple[Picture, int, int]:
    """Return the entity's picture, and the x and y of its destination."""
    picture = _PICTURES[entity.name]
    x, y = entity.position
    return picture, x + 20 - picture.width // 2, y + _get_base_y(entity.name) - picture.height


def draw(screen: Surface, entities: Iterable[Entity], translucent: Collection[Entity] = ()) -> None:
    """Blit `entities` in the order given, with reduced opacity for those in `translucent`."""
    for entity in entities:
        picture, x, y = get_blit(entity)
        if entity in translucent:
            picture = _TRANSLUCENT_PICTURES[entity.name]
        screen.blit(picture, (x, y))


def classify_zone(point: Point, size: Size) -> str:
    """Return "own", "above" or "below": where a pixel lies relative to a diamond of `size`."""
    x_fraction = 2 * (point[0] + 0.5) / size[0] - 1
    y_fraction = 2 * (point[1] + 0.5) / size[1] - 1
    if abs(x_fraction) + abs(y_fraction) <= 1:
        return "own"
    return "above" if y_fraction < 0 else "below"


def zones(
    screen: Surface,
    name: str,
    y_offset: int,
    get_zone: Callable[[Point, Size], str] = classify_zone,
) -> Counter[str]:
    """Draw a picture over the three zones of its cell, and return its pixel count in each."""
    fill_background(screen)
    zone_grid = np.array([[get_zone((x, y), (40, 22)) for x in range(40)] for y in range(-38, 34)])
    backdrop = np.zeros((*zone_grid.shape, 4), np.uint8)
    for zone, colour in _ZONE_COLOURS.items():
        backdrop[zone_grid == zone] = parse_colour(colour)
    backdrop[1:][zone_grid[1:] != zone_grid[:-1]] = parse_colour(DARK_COLOUR)
    picture = _PICTURES[name]
    overlay = Surface(40, 72)
    top = 38 + y_offset + _get_base_y(name) - picture.height
    overlay.blit(picture, (20 - picture.width // 2, top))
    pixels = overlay.present().pixels()
    counts = Counter(zone_grid[pixels[..., 3] > 0].tolist())
    screen.blit(scale_pixels(backdrop, 2), (8, 2))
    screen.blit(scale_pixels(pixels, 2), (8, 2))
    for zone, y in (("above", 44), ("own", 100), ("below", 132)):
        draw_label(screen, f"← {zone:<5}{counts[zone]:>5} px", (139, y))
    return counts


def yard_screen(label: str, zoom: int = 2, **options: Any) -> Screen:
    return Screen(190, 148, zoom, label=label, background=DARK_COLOUR, **options)


def sinking() -> Live:
    """Return a picture with a y offset over its zones, beside the scene drawn cell by cell."""
    ground = [entity for entity in yard() if entity.layer == 0]

    def draw_frame(diagram: Screen, screen: Screen, name: str, sink: int) -> None:
        zones(diagram, name, sink)
        draw(screen, sort_by_cell([*ground, create_entity(name, (2, 4), (0, sink))]))

    diagram = Screen(190, 148, zoom=2, label="The zones, and the pixels in each")
    names = ["boulder", "gem", "walker", "tree", "wall"]
    return Live(draw_frame, diagram, yard_screen("Cell by cell"), name=names, sink=slider(0, 12, 8))


def stepping(key: Callable[[Entity], Any], label: str) -> Live:
    """Return the scene sorted by `key`, with the walker in mid-step."""

    def draw_frame(screen: Screen, direction: str, percent: int) -> str:
        entity = walker(direction, percent)
        draw(screen, sorted([*yard(), entity], key=key))
        return f"The walker: cell {entity.cell}, position {entity.position}, key {key(entity)}"

    directions = ["down-right", "down-left", "up-left", "up-right"]
    return Live(
        draw_frame, yard_screen(label, 3), direction=directions, percent=slider(0, 99, 75, play=40)
    )


def _get_base_y(name: str) -> int:
    return GRID.foot[1] if name == "walker" else GRID.cell_size[1]
