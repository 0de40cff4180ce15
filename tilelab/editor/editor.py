"""A map editor: a palette, a view of the map, and the tools between them."""

from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from ..files.atomic_io import PathLike
from ..graphics.blit import translate_blits
from ..graphics.render import world_blits
from ..graphics.surface import DARK_COLOUR, HIGHLIGHT_COLOUR
from ..runtime.controls import Choice, slider
from ..runtime.live import Callback, Live
from ..runtime.mapview import MapView
from ..runtime.screen import validate_zoom
from ..world.errors import TileLabError
from ..world.geometry import Cell, Point, Size
from ..world.layers import EMPTY, FLIP_X, FLIP_Y, TileLayer
from ..world.terrain import compute_terrain_changes, list_terrains
from ..world.tilemap import TileMap
from .document import open_document
from .initial_view import scroll_to_content
from .map_file import is_csv
from .palette import Palette
from .tools import mirror_flips, rotate_flips, trace_bresenham_line

TOOLTIPS = {
    "paint": "Drag to paint with the selected tile (P)",
    "fill": "Click to fill a region of equal tiles (F)",
    "erase": "Drag to empty cells (E)",
    "copy": "Click a cell to select its tile (C)",
    "terrain": "Drag to paint the selected terrain, with matching edges (T)",
    "move": "Drag to scroll the map (M)",
}
BUTTON_SHORTCUTS = {
    "ctrl+z": "undo",
    "ctrl+y": "redo",
    "ctrl+shift+z": "redo",
    "ctrl+s": "save",
    "x": "flip_x",
    "y": "flip_y",
    "r": "rotate",
}
VIEW_LABEL = "Map: P paint, F fill, E erase, C copy, Ctrl+Z undo, Ctrl+Y redo"
SCROLL_SLIDERS = ("scroll_x", "scroll_y")
MIN_PALETTE_WIDTH = 480


class Editor(Live):
    """Paints on `world` itself. `size` and `zoom` are those of its MapView.

    With a `path` (.csv, .tmx or .tmj) there is a Save button, and `world` starts as that file if
    it exists. Unsaved painting belongs to that file, or without one to the cell. It survives a
    re-run of the cell and a restart of the kernel.
    """

    def __init__(
        self, world: TileMap, path: PathLike | None = None, size: Size | None = None, zoom: int = 2
    ) -> None:
        if not isinstance(world, TileMap):
            raise TileLabError(f"Expected a map, got {world!r:.60}. Call Editor(world, path).")
        zoom = validate_zoom(zoom)
        self._document = open_document(world, path)
        if not world.tile_layers:
            raise TileLabError("This map has no tile layer to paint. Add one with add_layer().")
        self._history = self._document.history
        self._status_message = " ".join(self._document.messages)
        self._brush_flips = 0
        self._drag_point: Point | None = None  # the world pixel that a drag has reached
        self.view = _create_view(world, size, zoom)
        self.palette = Palette(world, max(self.view.width * zoom, MIN_PALETTE_WIDTH))
        self._synchronized_camera = self.view.camera
        self._layer_choice = Choice(self._list_layer_options())
        self._button_handlers = self._create_button_handlers()
        super().__init__(self._draw_screens, self.palette, self.view, **self._create_controls())
        self.palette.on_click(self._select_from_palette)
        self.view.on_click(self._start_stroke)
        self.view.on_drag(self._continue_stroke)
        self.view.on_release(self._end_stroke)
        self.palette._on_shortcut(self._handle_shortcut)
        self.view._on_shortcut(self._handle_shortcut)

    @property
    def world(self) -> TileMap:
        return self._document.world

    @property
    def tile(self) -> int:
        """The tile id to paint with. Assign to select another."""
        return self.palette.selected_tile

    @tile.setter
    def tile(self, tile: int) -> None:
        self.world.find(tile)
        self.palette.selected_tile = int(tile)
        if "page" in self.controls and tile in self.palette.tiles:
            page_index = self.palette.tiles.index(tile) // self.palette.tiles_per_page
            self.controls["page"].value = page_index + 1
        self.refresh()

    @property
    def layer(self) -> TileLayer:
        """The layer that the tools work on. Assign to select another."""
        layer: TileLayer = self._layer_choice.value
        return layer

    @layer.setter
    def layer(self, layer: TileLayer) -> None:
        self._layer_choice.options = self._list_layer_options()
        self._layer_choice.value = layer
        self._layer_choice._notify_views()  # the options may change while the value stays

    @property
    def unsaved(self) -> bool:
        return self._document.unsaved

    def save(self) -> Path:
        """Do what the Save button does, and return the file that was written."""
        path = self._document.path
        written_path = self._document.save()
        self._status_message = f"Saved {written_path.name}."
        if path is not None and written_path != path:
            conflict = f"{path.name} has changed on disk, so it was left alone."
            self._status_message = f"{conflict} {self._status_message}"
        self.refresh()
        return written_path

    # Controls and drawing

    def _create_button_handlers(self) -> dict[str, Callback]:
        handlers: dict[str, Callback] = {"undo": self._undo, "redo": self._redo}
        if not is_csv(self._document.path):  # CSV holds one layer, and no flips
            handlers["flip_x"] = partial(self._mirror_brush, FLIP_X)
            handlers["flip_y"] = partial(self._mirror_brush, FLIP_Y)
            handlers["rotate"] = self._rotate_brush
            handlers["add_layer"] = self._add_layer
        if self._document.path is not None:
            handlers["save"] = self._save_from_button
        return handlers

    def _create_controls(self) -> dict[str, Any]:
        tools = list(TOOLTIPS)
        if not self.view._input_settings.scrolls:
            tools.remove("move")
        terrains = list(list_terrains(self.world))
        if not terrains:
            tools.remove("terrain")
        tooltips = [TOOLTIPS[tool] for tool in tools]
        controls: dict[str, Any] = {"tool": Choice(zip(tools, tools, strict=True), "", tooltips)}
        if terrains:
            controls["terrain"] = Choice(zip(terrains, terrains, strict=True))
            controls["terrain"]._listeners.append(partial(self._select_tool, "terrain"))
        if not is_csv(self._document.path):
            controls["layer"] = self._layer_choice
        controls |= self._button_handlers
        if self.palette.page_count > 1:
            controls["page"] = slider(1, self.palette.page_count)
        for axis, name in enumerate(SCROLL_SLIDERS):
            scroll_range = self.world.grid.pixel_size[axis] - self.view.size[axis]
            if scroll_range > 0:
                controls[name] = slider(0, scroll_range, self.view.camera[axis])
        return controls

    def _create_rows(self) -> list[list[Any]]:
        """Each slider goes next to what it moves."""
        toolbar = dict(self.controls)
        page_sliders = [toolbar.pop(name) for name in ("page",) if name in toolbar]
        scroll_sliders = [toolbar.pop(name) for name in SCROLL_SLIDERS if name in toolbar]
        return [list(toolbar.values()), [self.palette, *page_sliders], [self.view], scroll_sliders]

    def _list_layer_options(self) -> list[tuple[str, TileLayer]]:
        return [
            (layer.name if layer.visible else f"{layer.name} (hidden)", layer)
            for layer in self.world.tile_layers
        ]

    def _draw_screens(self, palette: Palette, view: MapView, **_: object) -> str:
        if self._drag_point is None:
            self._record_changes()
        self._synchronize_layer_choice()
        self._synchronize_sliders()
        palette.page_index = self.values.get("page", 1) - 1
        palette.draw_page()
        tool = self.values["tool"]
        readouts = [tool, self.values["terrain"] if tool == "terrain" else f"tile {self.tile}"]
        if self._brush_flips:
            readouts.append("flipped or rotated")
        cell = self._get_cell_at(self._to_world(view.pointer)) if view.hovered else None
        if cell is not None:
            self._highlight_cell(cell)
            content = "is empty" if self.layer[cell] == EMPTY else f"holds {self.layer[cell]}"
            readouts.append(f"cell {cell} {content}")
        hovered_tile = palette.get_tile_at(palette.pointer) if palette.hovered else None
        if hovered_tile is not None:
            readouts.append(f"click for tile {hovered_tile}")
        if self.unsaved:
            readouts.append("unsaved")
        return f"{' · '.join(readouts)}\n{self._status_message}".rstrip()

    def _highlight_cell(self, cell: Cell) -> None:
        """A light outline inside a dark one shows on any tile."""
        grid = self.world.grid
        left, top = self.view.to_screen(grid.cell_to_pixel(cell))
        left += self.layer.offset[0]
        top += self.layer.offset[1]
        if self._brush_flips:
            self._preview_brush(left, top)
        width, height = grid.cell_size
        for colour, inset in ((DARK_COLOUR, 0), (HIGHLIGHT_COLOUR, 1)):
            corners = []
            for x, y in grid.outline:
                inset_x = max(inset, min(x, width - 1 - inset))
                inset_y = max(inset, min(y, height - 1 - inset))
                corners.append((left + inset_x, top + inset_y))
            self.view.polygon(corners, colour)

    def _preview_brush(self, left: int, top: int) -> None:
        """Draw the selected tile, with the brush's flips, as a map of one cell."""
        grid = replace(self.world.grid, size=(1, 1))
        preview = TileMap([[self.tile]], self.world.tilesets, grid)
        preview.tile_layers[0].flips[0, 0] = self._brush_flips
        x, y = grid.cell_to_pixel((0, 0))
        self.view.blits += translate_blits(world_blits(preview), left - x, top - y)

    def _synchronize_layer_choice(self) -> None:
        """Undo and Redo remove and add layers. The top one replaces a selected one that is gone."""
        layers = self.world.tile_layers
        if layers and layers != [layer for _, layer in self._layer_choice.options]:
            self.layer = self.layer if self.layer in layers else layers[-1]

    def _synchronize_sliders(self) -> None:
        """Whichever of the camera and its sliders has moved, the other follows."""
        camera = list(self.view.camera)
        for axis, name in enumerate(SCROLL_SLIDERS):
            if name in self.controls and self.values[name] != self._synchronized_camera[axis]:
                camera[axis] = self.values[name]
        self._synchronized_camera = self.view.scroll_to(*camera).camera
        for name, value in zip(SCROLL_SLIDERS, self._synchronized_camera, strict=True):
            if name in self.controls:
                self.controls[name].value = value

    def _to_world(self, point: Point) -> Point:
        left, top = self.view.camera
        return point[0] + left, point[1] + top

    def _get_cell_at(self, world_point: Point) -> Cell | None:
        offset_x, offset_y = self.layer.offset
        cell = self.world.grid.pixel_to_cell((world_point[0] - offset_x, world_point[1] - offset_y))
        return cell if cell in self.world.grid else None

    # Input

    def _select_from_palette(self, x: int, y: int) -> None:
        tile = self.palette.get_tile_at((x, y))
        if tile is not None:
            self.tile = tile
            self._brush_flips = 0
            if self.values["tool"] != "fill":
                self._select_tool("paint")

    def _start_stroke(self, x: int, y: int) -> None:
        self._history.finish_step()
        self._status_message = ""
        self._drag_point = self._to_world((x, y))
        cell = self._get_cell_at(self._drag_point)
        tool = self.values["tool"]
        if tool == "fill" and cell is not None:
            self._history.fill(self.world.grid, self.layer, cell, self.tile, self._brush_flips)
        elif tool == "copy" and cell is not None and self.layer[cell] != EMPTY:
            self.tile = self.layer[cell]
            self._brush_flips = int(self.layer.flips[cell[1], cell[0]])
            self._drag_point = None
            self._select_tool("paint")
        else:
            self._continue_stroke(x, y)

    def _continue_stroke(self, x: int, y: int) -> None:
        if self._drag_point is None:
            return
        tool = self.values["tool"]
        if tool == "move":
            self.view.scroll_to(self._drag_point[0] - x, self._drag_point[1] - y)
            return
        cells = self._list_cells_along(self.view.to_screen(self._drag_point), (x, y))
        self._drag_point = self._to_world((x, y))
        if tool == "paint":
            self._history.paint(self.layer, cells, self.tile, self._brush_flips)
        elif tool == "erase":
            self._history.paint(self.layer, cells, EMPTY)
        elif tool == "terrain" and cells:
            changes = compute_terrain_changes(self.world, cells, self.values["terrain"], self.layer)
            self._history.paint(self.layer, list(changes), list(changes.values()))

    def _end_stroke(self, x: int, y: int) -> None:
        self._drag_point = None

    def _list_cells_along(self, start: Point, end: Point) -> list[Cell]:
        """Return each visible cell on a line, once. The pointer may leave the view in a drag."""
        cells: dict[Cell | None, None] = {}
        left, top = self.view.camera
        for x, y in trace_bresenham_line(start, end):
            if 0 <= x < self.view.width and 0 <= y < self.view.height:
                cells[self._get_cell_at((x + left, y + top))] = None
        return [cell for cell in cells if cell is not None]

    def _handle_shortcut(self, shortcut: str) -> None:
        button_name = BUTTON_SHORTCUTS.get(shortcut, "")
        if button_name in self._button_handlers:
            self._button_handlers[button_name]()
        elif button_name == "save":
            self._save_from_button()  # which says that the editor has no file
        tool_choice: Any = self.controls["tool"]
        for tool, _ in tool_choice.options:
            if tool[0] == shortcut:
                self._select_tool(tool)

    def _select_tool(self, tool: str) -> None:
        self.controls["tool"].value = tool

    def _undo(self) -> None:
        self._status_message = "" if self._history.undo() else "Nothing to undo."

    def _redo(self) -> None:
        self._status_message = "" if self._history.redo() else "Nothing to redo."

    def _mirror_brush(self, axis_bit: int) -> None:
        self._brush_flips = mirror_flips(self._brush_flips, axis_bit, self.world.grid)

    def _rotate_brush(self) -> None:
        self._brush_flips = rotate_flips(self._brush_flips, self.world.grid)

    def _add_layer(self) -> None:
        taken_names = {layer.name for layer in self.world.layers}
        names = (f"layer {number}" for number in count(len(self.world.layers)))
        name = next(name for name in names if name not in taken_names)
        self.layer = self._history.add_layer(self.world, name)
        self._status_message = f"Added {self.layer.name}, on top."

    # An error is kept as the status message, as the next hover would clear a raised one.

    def _save_from_button(self) -> None:
        try:
            self.save()
        except TileLabError as error:
            self._status_message = f"Not saved. {error}"

    def _record_changes(self) -> None:
        try:
            self._document.record_changes()
        except TileLabError as error:
            self._status_message = str(error)


def _create_view(world: TileMap, size: Size | None, zoom: int) -> MapView:
    cell_width, cell_height = world.grid.cell_size
    step = min(cell_width, cell_height)
    if world.grid.orientation != "orthogonal":
        step = max(step // 2, 1)  # or the arrow keys would never reach the shifted rows
    pointer = cell_width // 2, cell_height // 2
    view = MapView(world, size, zoom, label=VIEW_LABEL, pointer=pointer, pointer_step=step)
    scroll_to_content(view)
    return view
