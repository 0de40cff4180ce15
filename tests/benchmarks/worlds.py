"""Random maps made of the course's art."""

import numpy as np

import tilelab as tl
from tilelab.world.layers import EMPTY

WATER_ANIMATION = {6: [(tile, 150) for tile in range(8, 12)]}


def load_scaled_tileset(name, tile_size, scale=1, **options):
    pixels = tl.load_picture(tl.asset(name)).pixels.repeat(scale, axis=0).repeat(scale, axis=1)
    return tl.Tileset(pixels, tuple(scale * length for length in tile_size), **options)


def generate_cells(rng, size, tiles, density=1.0):
    cells = rng.choice(np.array(tiles, np.int32), size[::-1])
    if density < 1:
        cells[rng.random(cells.shape) >= density] = EMPTY
    return cells


def create_opaque_map(size, seed=0, scale=1, grid=None, **options):
    tileset = load_scaled_tileset("terrain.png", (16, 16), scale, **options)
    return tl.TileMap(generate_cells(np.random.default_rng(seed), size, range(16)), tileset, grid)


def create_oblique_map(size, seed=0):
    return create_opaque_map(size, seed, grid=tl.ObliqueGrid(size, 16, skew=(8, 0)))


def create_animated_map(size, seed=0, scale=1):
    """One cell in 16 is water, so every chunk of the map has some."""
    return create_opaque_map(size, seed, scale, animations=WATER_ANIMATION)


def create_unsynchronized_animation_map(size, seed=0, scale=1):
    """Three animations that are out of step, on one cell in five."""
    durations = {1: 100, 2: 130, 3: 170}
    animations = {tile: [(frame, ms) for frame in range(8, 12)] for tile, ms in durations.items()}
    return create_opaque_map(size, seed, scale, animations=animations)


def create_layered_map(size, seed=0, scale=1):
    """Ground, a layer with tiles on 30% of the cells, and one with tiles on 10%."""
    world, rng = create_opaque_map(size, seed, scale), np.random.default_rng([seed, 1])
    world.add_layer(generate_cells(rng, size, range(16, 24), 0.3))
    world.add_layer(generate_cells(rng, size, range(24, 32), 0.1))
    return world


def create_translucent_map(size, seed=0):
    world = create_layered_map(size, seed)
    world.layers[1].opacity, world.layers[2].opacity = 0.75, 0.5
    return world


def create_hex_map(size, seed=0):
    cells = generate_cells(np.random.default_rng(seed), size, range(8))
    tileset = load_scaled_tileset("hex.png", (32, 32))
    return tl.TileMap(cells, tileset, tl.HexGrid(size, 32, side=16))


def create_isometric_map(size, seed=0, is_staggered=False):
    """Flat ground, with tall tiles on 20% of the cells."""
    rng = np.random.default_rng(seed)
    cells = generate_cells(rng, size, [0, 1, 2, 4, 5, 6, 7])
    grid = (tl.StaggeredIsoGrid if is_staggered else tl.IsoGrid)(size, (40, 22))
    world = tl.TileMap(cells, load_scaled_tileset("iso.png", (40, 40)), grid)
    props = load_scaled_tileset("iso_props.png", (40, 64))
    world.add_layer(generate_cells(rng, size, range(8), 0.2), tileset=props, sorted=True)
    return world


def create_large_tileset_map(size, seed=0, layer_count=1):
    """2,000 different tiles. Those of the upper layers have transparent pixels."""
    rng = np.random.default_rng(seed)
    pixels = np.tile(tl.load_picture(tl.asset("terrain.png")).pixels, (10, 7, 1))[:, :800]
    noise = rng.integers(0, 16, (40, 50, 3), np.uint8)
    pixels[..., :3] ^= noise.repeat(16, axis=0).repeat(16, axis=1)
    is_opaque = pixels[..., 3].reshape(40, 16, 50, 16).min(axis=(1, 3)).ravel() == 255
    world = tl.TileMap(generate_cells(rng, size, np.flatnonzero(is_opaque)), tl.Tileset(pixels, 16))
    for _ in range(1, layer_count):
        world.add_layer(generate_cells(rng, size, np.flatnonzero(~is_opaque), 0.3))
    return world


def list_tile_images(world):
    """For a peer: each tile as (array without its transparent border, x, y) in a cell's box."""
    images = []
    for tileset in world.tilesets.values():
        for tile in range(len(tileset)):
            picture, source = tileset._get_tile_region(tile)
            pixels = picture.part(source)
            ys, xs = np.nonzero(pixels[..., 3])
            trimmed = pixels[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1].copy()
            left, bottom = world.grid.tile_anchor
            images.append((trimmed, left + int(xs.min()), bottom - source[3] + int(ys.min())))
    return images


def compute_destinations(world, layer, tile_images):
    """For a peer: the used cells in drawing order, their y, and the x and y of their tiles."""
    xs, ys = world.grid.cells_over((0, 0, *world.grid.pixel_size))
    is_used = layer.cells[ys, xs] != EMPTY
    xs, ys = xs[is_used], ys[is_used]
    left, top = world.grid.cell_to_pixel((xs, ys))
    dx, dy = np.array([offset for _, *offset in tile_images])[layer.cells[ys, xs]].T
    return (ys, xs), top, left + dx, top + dy
