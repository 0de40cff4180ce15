"""Three small maps, and a generator of large ones, for the lessons on characters and cameras."""

import random

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from .plans import parse_grid

type Cells = NDArray[np.int64]

YARD_LEGEND = {".": 0, ":": 1, "#": 3, "*": 5, "~": 6}  # tile ids of tiles.png
GARDEN_LEGEND = {".": 0, "*": 1, ":": 2, "#": 3, "~": 4}  # tile ids of garden.png


# The blocks at (2, 1) and (1, 2) touch only at a corner.
YARD_TEXT = """
    ....*...
    ..#....*
    .#..*...
    *.......
    ..####..
    ~::...*.
"""
YARD = np.array(parse_grid(YARD_TEXT, YARD_LEGEND), np.int64)

GARDEN_TEXT = """
    .*...*..#*
    .:::::::#.
    *.####.:..
    ..#*.#.:~~
    ~.#....:~~
    ~~..~~~~~~
"""
GARDEN = np.array(parse_grid(GARDEN_TEXT, GARDEN_LEGEND), np.int64)

MAZE_TEXT = """
    #####################
    #*..#.....#*..~~~..*#
    #.#.#.###.#.#.~~~.#.#
    #.#...#*#...#..*..#.#
    #.#####.#########.#.#
    #...#...#.......#.#.#
    ###.#.###.#####.#.#.#
    #*..#.....#*..#...#*#
    #.#######.###.#######
    #.....*.#.....:....*#
    #####.#.#####*:*###.#
    #~~~..#...*...:...#.#
    #~~~*.###.~~~.:.#.#.#
    #~~...#*..~~~*:*#...#
    #*..#.#.#*.:::::###.#
    #...#...#..*...*..*.#
    #####################
"""
MAZE = np.array(parse_grid(MAZE_TEXT, GARDEN_LEGEND), np.int64)


def continent(side_length: int, seed: int = 1) -> tuple[Cells, Cells]:
    """Return the ground and the props of a square map, as tile ids of terrain.png."""
    rng = random.Random(seed)

    def generate_noise(scale: int) -> Cells:
        """Return value noise from 0 to 255, with features of about `scale` cells."""
        lattice_size = side_length // scale + 1
        lattice = rng.randbytes(lattice_size * lattice_size)
        image = Image.frombytes("L", (lattice_size, lattice_size), lattice)
        image = image.resize((side_length, side_length), Image.Resampling.BICUBIC)
        return np.array(image, np.int64)

    water, sand, grass, flowers, tall_grass, snow = 6, 1, 0, 5, 13, 2
    elevation = (3 * generate_noise(14) + generate_noise(4)) // 4
    detail = generate_noise(1)
    biomes = np.array([water, sand, grass, tall_grass, snow], np.int64)
    ground = biomes[np.digitize(elevation, [84, 102, 158, 190])]
    ground[(ground == grass) & (detail > 190)] = flowers
    props = np.full_like(ground, -1)
    prop_rules = [(sand, 19, 36), (grass, 16, 44), (tall_grass, 18, 84), (snow, 17, 44)]
    for biome, prop, threshold in prop_rules:
        props[(ground == biome) & (detail < threshold)] = prop
    return ground, props
