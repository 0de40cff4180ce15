"""Lesson 00's village game, its three grid types, its set-up check and its first exercise."""

from functools import partial

from tilelab import (
    Game,
    Grid,
    HexGrid,
    IsoGrid,
    Live,
    MapView,
    Screen,
    Sprite,
    SquareGrid,
    TileMap,
    Tileset,
    Walker,
    asset,
    load,
    load_picture,
)

from ...world.layers import EMPTY
from .colours import DARK_COLOUR, HIGHLIGHT_COLOUR, LIGHT_COLOUR, MUTED_COLOUR, PANEL_COLOUR
from .plans import numbers

GROUND = numbers("66112226 61000226 10504001 10004051 15444001 61400116 66711666")
PROPS = {(2, 1): 2, (5, 0): 3, (6, 1): 3, (6, 2): 4, (1, 3): 2, (4, 1): 7, (6, 4): 5}
TREE, WATER, GEM, HERO_CELL = 2, 6, 24, (3, 4)
SIZE = (len(GROUND[0]), len(GROUND))
SHEET = load_picture(asset("tiles.png"))


def village_walk() -> Game:
    village = load(asset("village.tmx"))
    hero = Walker(village, Tileset(load_picture(asset("hero.png")), 16), (22, 13))
    view = MapView(village, (256, 160), zoom=3, label="The village of Millbrook").follow(hero)
    return Game(lambda keys: hero.update(keys.directions()), lambda view: None, view)


def three_worlds() -> Live:
    """Return one map on three grids. Each view shows a hover or an edit in any of them."""
    square_grid = SquareGrid(SIZE, (16, 16), padding=(0, 16, 0, 4))
    hex_grid = HexGrid(SIZE, (32, 32), padding=(0, 24, 0, 0))
    iso_grid = IsoGrid(SIZE, (40, 22), padding=(0, 60, 0, 39))
    views = [
        _create_island_view(
            "Squares", square_grid, 2, ("tiles", 16), ("square_props", 32), ("hero", 16)
        ),
        _create_island_view(
            "Hexagons", hex_grid, 1, ("hex", 32), ("hex_props", 64), ("hero24", 24)
        ),
        _create_island_view(
            "Isometric", iso_grid, 1, ("iso", 40), ("iso_props", 64), ("figure", 32)
        ),
    ]

    def toggle_tree(clicked_view: MapView, x: int, y: int) -> None:
        cell = clicked_view.cell_at((x, y))
        if cell and cell != HERO_CELL and clicked_view.world[cell] != WATER:
            for view in views:
                props, tree = view.world.tile_layers[1], len(view.world.tileset) + TREE
                props[cell] = tree if props[cell] == EMPTY else EMPTY

    def draw(*views: MapView) -> str:
        cell = next((view.cell_at(view.pointer) for view in views if view.hovered), None)
        if cell is None:
            return "Point at any of the three islands."
        for view in views:
            view.mark(cell)
        return f"Column {cell[0]}, row {cell[1]}. Click on land to plant a tree, or to clear it."

    for view in views:
        view.on_click(partial(toggle_tree, view))
    return Live(draw, *views)


def _create_island_view(label: str, grid: Grid, zoom: int, *sheets: tuple[str, int]) -> MapView:
    """`sheets` are the name and the tile height of the ground, the props and the hero."""
    pictures = [(load_picture(asset(f"{name}.png")), height) for name, height in sheets]
    ground, props, hero = (
        Tileset(picture, (picture.width // columns, height))
        for (picture, height), columns in zip(pictures, (8, 8, 10), strict=True)
    )
    world = TileMap(GROUND, ground, grid)
    prop_tiles = [[PROPS.get((x, y), EMPTY) for x in range(SIZE[0])] for y in range(SIZE[1])]
    world.add_layer(prop_tiles, "props", props, sorted=True)
    Sprite(world, hero, HERO_CELL)
    return MapView(world, zoom=zoom, label=label)


def set_up_check() -> Live:
    """Mark each kind of browser event that has been observed.

    A saved notebook shows a still picture even where no canvas works. So the canvas passes only
    when the learner clicks a gem that was not in the first frame.
    """
    terrain = Tileset(load_picture(asset("terrain.png")), 16)
    instructions = {
        "Clicks": "Click anywhere in the picture.",
        "Canvas": "A gem has appeared on the grass. Click it.",
        "Key down": "Press and hold a letter key.",
        "Key up": "Now let go of the key.",
    }
    passed_steps: set[str] = set()
    gem_position = (0, 0)

    def handle_click(x: int, y: int) -> None:
        nonlocal gem_position
        if "Clicks" not in passed_steps:
            passed_steps.add("Clicks")
            gem_position = (192 if x < 160 else 112, 48 if y < 40 else 16)  # far from this click
        elif 0 <= x - gem_position[0] < 16 and 0 <= y - gem_position[1] < 16:
            passed_steps.add("Canvas")

    def handle_key(name: str, is_down: bool) -> None:
        passed_steps.add("Key down" if is_down else "Key up")

    def draw(screen: Screen) -> str:
        for index in range(8 * 5):
            row, column = divmod(index, 8)
            screen.tile(terrain, 5 if index % 7 == 3 else 0, (96 + 16 * column, 16 * row))
        if "Clicks" in passed_steps and "Canvas" not in passed_steps:
            screen.tile(terrain, GEM, gem_position)
        for row, step in enumerate(instructions):
            has_passed, y = step in passed_steps, 9 + 17 * row
            screen.fill((8, y, 11, 11), HIGHLIGHT_COLOUR if has_passed else PANEL_COLOUR)
            screen.text("✓" if has_passed else " ", (10, y), DARK_COLOUR, None)
            screen.text(step, (24, y), LIGHT_COLOUR if has_passed else MUTED_COLOUR, None)
        advice = next(
            (instruction for step, instruction in instructions.items() if step not in passed_steps),
            None,
        )
        if advice is None:
            screen.text(" All set! ", (160, 40), scale=2, centred=True)
        checklist = "   ".join(
            f"{'✓' if step in passed_steps else '○'} {step}" for step in instructions
        )
        return f"{checklist}\n{advice or 'Everything works. You are ready for the course.'}"

    screen = Screen(224, 80, 3, background=DARK_COLOUR, label="Set-up check", pointer=(152, 40))
    screen.on_click(handle_click)
    screen.on_key(handle_key)
    return Live(draw, screen)


def draw_river(screen: Screen, tile_count: int) -> None:
    """Draw a river that is `tile_count` tiles wide, after two columns of grass."""
    for column in range(screen.width // 16):
        tile = WATER if 2 <= column < 2 + tile_count else 0
        for y in range(0, screen.height, 16):
            screen.blit(SHEET, (column * 16, y), (tile * 16, 0, 16, 16))


def draw_bridge(screen: Screen, length: int) -> None:
    """Draw planks from the river's left bank, `length` pixels long."""
    for x in range(min(length, screen.width)):
        screen.blit(SHEET, (32 + x, 16), (112 + x % 16, 0, 1, 16))
