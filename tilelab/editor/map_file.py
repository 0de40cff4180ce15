"""Reads an editor's file into the map that the learner already holds, and writes it back."""

from copy import copy
from dataclasses import asdict, fields, replace
from pathlib import Path

import numpy as np

from ..files.grid_formats import read_grid, write_grid
from ..files.tiled.read import load
from ..files.tiled.write import SUFFIXES, save
from ..world.errors import TileLabError
from ..world.layers import Layer, TileLayer
from ..world.tilemap import TileMap
from ..world.tileset import BaseTileset, Tileset

MAP_ATTRIBUTES = (
    "tilesets",
    "grid",
    "properties",
    "background",
    "parallax_origin",
    "missing_tiles",
    "_original",
)


def is_csv(path: Path | None) -> bool:
    return path is not None and path.suffix.lower() == ".csv"


def validate_file_format(world: TileMap, path: Path | None) -> None:
    """Refuse a format that would lose part of the map."""
    if path is None or path.suffix.lower() in SUFFIXES:
        return
    if not is_csv(path):
        raise TileLabError(f"{path}: the editor saves .csv, .tmx and .tmj. Use one of those.")
    match world.layers:
        case [TileLayer() as layer] if not layer.flips.any():
            return
    lost = "flipped tiles" if len(world.layers) == 1 else f"{len(world.layers)} layers"
    raise TileLabError(f"{path}: a CSV file cannot hold this map's {lost}. Use a .tmx file.")


def write_map_file(world: TileMap, path: Path) -> None:
    """Replace the file. The caller has checked that nothing else changed it."""
    validate_file_format(world, path)
    if is_csv(path):
        write_grid(path, world.cells, "csv", overwrite=True)
    else:
        save(world, path, overwrite=True)


def read_map_file(world: TileMap, path: Path) -> list[str]:
    """Make `world` equal the file, in its own layer objects. Return what that overrides in it."""
    saved = _read_csv_map(world, path) if is_csv(path) else load(path)
    saved_summary = _summarize_map(saved)
    summary = _summarize_map(world)
    overridden = [name for name in summary if summary[name] != saved_summary[name]]
    world.layers[:] = _reuse_layers(world.layers, saved.layers)  # first: the grid must fit them
    for name in MAP_ATTRIBUTES:
        setattr(world, name, getattr(saved, name))
    for map_object in world.objects:
        map_object.world = world
    if world.blocked_by == "blocked":
        world._set_blocked_by(saved.blocked_by, strict=False)
    return overridden


def _read_csv_map(world: TileMap, path: Path) -> TileMap:
    cells = read_grid(path, "csv")
    try:
        world._check_tiles(cells)
    except TileLabError as error:
        raise TileLabError(
            f"{path}: {error} Use the tileset that it was painted with, or a new file."
        ) from None
    saved = copy(world)
    saved.layers = [replace(world.tile_layers[0], cells=cells)]
    saved.sprites = []  # a new grid would move them
    saved.grid = replace(world.grid, size=cells.shape[::-1])
    return saved


def _reuse_layers(held_layers: list[Layer], saved_layers: list[Layer]) -> list[Layer]:
    """Copy each saved layer into a held one: of the same name if possible, else of its kind."""
    unused_layers = list(held_layers)
    matches: dict[Layer, Layer] = {}
    for must_match_name in (True, False):
        for saved in saved_layers:
            candidates = [
                held
                for held in unused_layers
                if type(held) is type(saved) and (held.name == saved.name or not must_match_name)
            ]
            if candidates and saved not in matches:
                matches[saved] = candidates[0]
                unused_layers.remove(candidates[0])
    for saved, held in matches.items():
        _copy_layer(saved, held)
    return [matches.get(saved, saved) for saved in saved_layers]


def _copy_layer(source: Layer, destination: Layer) -> None:
    for field in fields(source):
        if field.name == "_change_log":
            continue
        value = getattr(source, field.name)
        current = getattr(destination, field.name)
        if not isinstance(current, np.ndarray):
            setattr(destination, field.name, value)
        elif current.shape == value.shape:
            current[:] = value  # the learner may hold the array too
        else:
            vars(destination)[field.name] = value  # an assignment would refuse another shape


def _summarize_tileset(tileset: BaseTileset) -> object:
    layout = len(tileset), tileset.tile_size, tileset.offset
    if not isinstance(tileset, Tileset):
        return layout
    pixels = tileset.sheet.pixels.tobytes()
    return layout, tileset.margin, tileset.spacing, tileset.colour_key, pixels


def _summarize_map(world: TileMap) -> dict[str, object]:
    """Return each part of a map that a cell can set, except its tiles, by its name in a message."""
    tilesets = [tileset for _, tileset in sorted(world.tilesets.items())]
    return {
        "size": world.size,
        "grid": (type(world.grid), asdict(world.grid) | {"size": None}),
        "tileset": [_summarize_tileset(tileset) for tileset in tilesets],
        "tile properties (such as blocked)": [
            {tile: properties for tile, properties in tileset.properties.items() if properties}
            for tileset in tilesets
        ],
        "collision shapes": [tileset.collision_shapes for tileset in tilesets],
        "animations": [tileset.animations for tileset in tilesets],
        "layers": [layer.name for layer in world.layers],
        "layer settings": [(layer._style, layer.properties) for layer in world.layers],
        "objects": [
            (item.name, item.type, item.position, item.properties) for item in world.objects
        ],
        "map properties": (world.properties, world.background),
    }
