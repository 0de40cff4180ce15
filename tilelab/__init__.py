"""tilelab: the tile engine behind the course."""

from importlib import import_module as _import_module
from types import ModuleType as _ModuleType
from typing import TYPE_CHECKING as _TYPE_CHECKING

from .files.atomic_io import FileConflictError
from .files.grid_formats import read_grid, write_grid
from .files.pictures import load_picture
from .graphics.render import cells_reaching, render, repaint_box, world_blits
from .graphics.surface import Surface
from .physics.body import Body
from .physics.walker import Walker
from .resources import asset
from .runtime import host as _host
from .runtime.controls import slider
from .runtime.game import Game
from .runtime.keys import Keys
from .runtime.live import Live
from .runtime.mapview import MapView
from .runtime.recording import save_picture
from .runtime.screen import Screen
from .runtime.show import show, side_by_side
from .runtime.stepper import step_through
from .search.distance import distance, line, ring, straight_distance, within
from .search.distance_field import compute_distance_field, reachable
from .search.pathfinding import find_path
from .search.visibility import can_see, field_of_view
from .world.camera import camera_on, clamp_camera
from .world.errors import TileLabError
from .world.fog import Fog
from .world.grid import Grid
from .world.grids import (
    DiamondHexGrid,
    HexGrid,
    IsoGrid,
    ObliqueGrid,
    SquareGrid,
    StaggeredIsoGrid,
)
from .world.layers import ImageLayer
from .world.picture import Picture
from .world.shapes import Shape
from .world.sprites import Sprite
from .world.terrain import list_terrains, paint_terrain
from .world.text_map import parse_map
from .world.tilemap import TileMap
from .world.tileset import Tileset
from .world.wang import WangColour, WangSet

if _TYPE_CHECKING:
    from .checking.check import check
    from .checking.exercise import Exercise, drawn_on
    from .editor.editor import Editor
    from .files.tiled.read import load, load_tileset
    from .files.tiled.write import save
    from .publish.export import export_game
    from .workspace.backup import show_backup
    from .workspace.editions import fresh_lesson
    from .workspace.progress import show_progress
    from .workspace.update import update_course

# Imported on first use. An exported page compiles each module that it imports, and has no course.
_LAZY_MODULES = {
    "Editor": ".editor.editor",
    "load": ".files.tiled.read",
    "load_tileset": ".files.tiled.read",
    "save": ".files.tiled.write",
    "check": ".checking.check",
    "Exercise": ".checking.exercise",
    "drawn_on": ".checking.exercise",
    "fresh_lesson": ".workspace.editions",
    "show_backup": ".workspace.backup",
    "show_progress": ".workspace.progress",
    "update_course": ".workspace.update",
    "export_game": ".publish.export",
}


def __getattr__(name: str) -> object:
    if name == "__all__":  # read by `from tilelab import *`
        return [name for name in __dir__() if _is_exported(name)]
    if name not in _LAZY_MODULES:
        raise AttributeError(f"module 'tilelab' has no attribute {name!r}", name=name)
    return getattr(_import_module(_LAZY_MODULES[name], __name__), name)


def __dir__() -> list[str]:
    return [*globals(), *_LAZY_MODULES]


def _is_exported(name: str) -> bool:
    if name not in _LAZY_MODULES:
        return not name.startswith("_") and not isinstance(globals()[name], _ModuleType)
    try:
        __getattr__(name)
    except ModuleNotFoundError:  # in an exported page
        return False
    return True


if _host.is_notebook():
    _import_module(".hosts.jupyter.kernel", __name__).extend_kernel()
