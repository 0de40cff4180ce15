"""Random pictures, blits and maps, for tests that compare two ways of drawing."""

import numpy as np
from hypothesis import strategies as st

import tilelab as tl
from tilelab.graphics.blit import Blit, Frame, create_fill_blit
from tilelab.graphics.compositor import compose_frame
from tilelab.world.grids import RENDER_ORDERS
from tilelab.world.layers import ImageLayer
from tilelab.world.picture import Colour
from tilelab.world.tileset import ImageCollectionTileset

rngs = st.integers(0, 2**32).map(np.random.default_rng)
ALPHA_SETS = [[255], [0, 255], [0, 0, 0, 255], [0, 1, 90, 254, 255]]
ANIMATIONS = {1: [(2, 100), (3, 100)], 2: [(0, 70), (2, 130), (3, 40)]}  # out of step


def choose_random(rng, choices):
    return choices[rng.integers(len(choices))]


def generate_pair(rng, low, high):
    return tuple(rng.integers(low, high + 1, 2).tolist())


def generate_cell(rng, world):
    return tuple(rng.integers(world.size).tolist())


def generate_picture(rng, width, height):
    pixels = rng.integers(0, 256, (height, width, 4), np.uint8)
    pixels[..., 3] = rng.choice(choose_random(rng, ALPHA_SETS), (height, width))
    if rng.random() < 0.4:  # some tiles of the sheet are lower than others
        pixels[: height // 2, : width // 2, 3] = 0
    return tl.Picture(pixels)


def generate_grid(rng, scale=1):
    size = generate_pair(rng, 1, 12)
    tile = tuple(2 * n * scale + (rng.random() < 0.15) for n in generate_pair(rng, 2, 5))
    padding = generate_pair(rng, -1, 9) + generate_pair(rng, 0, 9)
    options = {"padding": choose_random(rng, [(0, 0, 0, 0), padding])}
    stagger = {"axis": choose_random(rng, "xy"), "index": choose_random(rng, ["odd", "even"])}
    order, side = choose_random(rng, RENDER_ORDERS), int(rng.integers(0, 5))
    skew = tuple(n * choose_random(rng, [1, scale]) for n in generate_pair(rng, -3, 3))
    grids = [
        tl.SquareGrid(size, tile, order, **options),
        tl.ObliqueGrid(size, tile, order, skew=skew, **options),
        tl.IsoGrid(size, tile, **options),
        tl.DiamondHexGrid(size, tile, side, **options),
        tl.HexGrid(size, tile, side, **stagger, **options),
        tl.StaggeredIsoGrid(size, tile, **stagger, **options),
    ]
    return choose_random(rng, grids)


def generate_tileset(rng, cell_size):
    """Return four tiles, two of them animated."""
    sizes = [cell_size, cell_size, (cell_size[0], 2 * cell_size[1] + 1), generate_pair(rng, 1, 24)]
    width, height = choose_random(rng, sizes)
    offset = choose_random(rng, [(0, 0), generate_pair(rng, -5, 5)])
    if rng.random() < 0.2:
        tiles = {tile: generate_picture(rng, *generate_pair(rng, 1, 12)) for tile in range(4)}
        tileset = ImageCollectionTileset(tiles, offset=offset)
    else:
        tileset = tl.Tileset(
            generate_picture(rng, 4 * width, height), (width, height), offset=offset
        )
    tileset.animations = dict(ANIMATIONS)
    tileset.render_size = choose_random(rng, ["tile"] * 4 + ["grid"])
    tileset.fill_mode = choose_random(rng, ["stretch", "preserve-aspect-fit"])
    return tileset


def add_random_layer(rng, world):
    shape = world.size[::-1]
    kind = rng.random()
    if kind < 0.1:
        layer = ImageLayer(generate_picture(rng, 9, 7), generate_pair(rng, -5, 30))
        layer.repeat = rng.random() < 0.3, rng.random() < 0.3
        world.layers.append(layer)
    else:
        tiles = rng.integers(0, 4, shape) + rng.choice(list(world.tilesets), shape)
        tiles[rng.random(shape) < choose_random(rng, [0, 0.5, 0.9])] = -1
        layer = world.add_layer(tiles)
        layer.flips[:] = rng.integers(0, choose_random(rng, [1, 1, 1, 16]), shape)
    layer.properties.update(sorted=rng.random() < 0.4, foreground=rng.random() < 0.2)
    offsets = [(0, 0), (0, 0), generate_pair(rng, -9, 9), generate_pair(rng, -200, 200)]
    layer.offset = choose_random(rng, offsets)
    layer.opacity, layer.visible = choose_random(rng, [1, 1, 0.6]), rng.random() < 0.9
    layer.tint = choose_random(rng, [layer.tint, layer.tint, Colour(200, 90, 30)])
    layer.blend_mode = choose_random(rng, ["normal"] * 12 + ["multiply", "add"])


def generate_random_world(rng, scale=1, max_sprite_count=2):
    """Return a map with any grid and any mix of layers, objects, sprites and fog."""
    grid = generate_grid(rng, scale)
    first_tiles = [0, choose_random(rng, [4, 10**9])]
    world = tl.TileMap(None, {n: generate_tileset(rng, grid.tile_size) for n in first_tiles}, grid)
    world.time = choose_random(rng, [0, 150])
    for _ in range(rng.integers(0, 5)):
        add_random_layer(rng, world)
    for _ in range(choose_random(rng, [0, 0, 3])):
        map_object = world.add_object(generate_cell(rng, world), tile=int(rng.integers(4)))
        map_object.rotation = choose_random(rng, [0, 0, 35])
        world.layers[-1].properties["sorted"] = rng.random() < 0.5
    sheet = generate_tileset(rng, grid.tile_size)
    for _ in range(rng.integers(0, max_sprite_count + 1)):
        sprite = tl.Sprite(world, sheet, generate_cell(rng, world), int(rng.integers(4)))
        sprite.position = tuple(np.add(sprite.position, generate_pair(rng, -1, 1)).tolist())
        sprite.flip_x = rng.random() < 0.3
    if rng.random() < 0.25:
        tl.Fog(world, choose_random(rng, ["#181425", "#181425c0"]))
        reveal_random_cells(rng, world)
        reveal_random_cells(rng, world)
    return world


def reveal_random_cells(rng, world):
    world.fog.reveal([cell for cell in np.ndindex(world.size) if rng.random() < 0.5])


def generate_blit_sources(rng):
    pictures = [generate_picture(rng, 20, 20) for _ in range(3)]
    return [*pictures, Colour(9, 200, 30), Colour(200, 9, 30, 77)]


def generate_blit(rng, sources):
    """Return a blit that may reach outside a frame of 40 × 30 pixels."""
    source, destination = choose_random(rng, sources), generate_pair(rng, -8, 40)
    if isinstance(source, Colour):
        return create_fill_blit(destination + generate_pair(rng, 1, 20), source)
    left, top = (int(rng.integers(length)) for length in (source.width, source.height))
    size = (int(rng.integers(n)) + 1 for n in (source.width - left, source.height - top))
    return Blit(source, *destination, left, top, *size)


def render_blit_by_blit(world):
    return compose_frame(Frame(*world.grid.pixel_size, tl.world_blits(world)))


def compose_view(chunk_cache, view, **options):
    return compose_frame(Frame(*view[2:], chunk_cache.get_blits(view, **options)))


def create_solid_tileset(colours, tile_size=(4, 4), **options):
    """Return a tileset with one opaque or translucent tile for each RGBA colour."""
    width, height = tile_size
    sheet = np.array([colours], np.uint8).repeat(width, axis=1).repeat(height, axis=0)
    return tl.Tileset(sheet, tile_size, **options)
