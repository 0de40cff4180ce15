"""From a TileMap to a Tiled map file."""

from collections import Counter, deque
from copy import deepcopy
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from ...world.errors import TileLabError
from ...world.geometry import Point
from ...world.layers import BLEND_MODES, ImageLayer, Layer, TileLayer
from ...world.objects import ObjectLayer
from ...world.picture import as_colour
from ...world.tilemap import TileMap
from ...world.tileset import BaseTileset
from ..atomic_io import PathLike, create_file, read_bytes, validate_path
from ..versions import PROCESS_VERSIONS
from .attributes import (
    add_error_context,
    format_colour,
    read_bool,
    read_choice,
    read_colour,
    read_int,
    remove_children,
    set_attributes,
    set_first_attribute,
)
from .document import is_json_path, parse_document, serialize_document
from .groups import (
    LAYER_TAGS,
    LEAF_LAYER_TAGS,
    InheritedStyle,
    compute_offset_padding,
    iter_all_layers,
    iter_leaf_layers,
)
from .images import ImageWriter
from .layer_data import write_cells
from .objects import write_object
from .orientation import (
    PADDING_PROPERTY,
    get_image_origin,
    get_object_origin,
    read_parallax_origin,
    write_orientation,
)
from .properties import read_properties, write_properties
from .read import BLOCKED_BY_PROPERTY
from .sources import LayerSource, MapSource
from .tilesets import write_tileset

SUFFIXES = (".tmx", ".tmj", ".json")


def save(world: TileMap, path: PathLike, *, overwrite: bool = False) -> None:
    """Save a map for Tiled: as XML if `path` ends in .tmx, or as JSON for .tmj and .json.

    Bundled art, and pictures that have no file, are saved beside the map. If the file has changed
    since it was loaded or saved, this raises FileConflictError. Any other version that this map
    was not loaded from, and that this process did not generate, is first copied to
    `tilelab-backups/` beside it. `overwrite=True` skips both the check and the copy.
    """
    if not isinstance(world, TileMap):
        raise TileLabError(f"world must be a TileMap, got {world!r:.60}. Call save(world, path).")
    path = validate_path(path)
    source = world._original if isinstance(world._original, MapSource) else MapSource()
    with add_error_context(path):
        _check_destination(path)
        writer = _MapWriter(world, source, path)
        data = serialize_document(writer.write_map(), path)

    created_paths = []
    try:
        for image_path, image_data in writer.images.new_files.items():
            create_file(image_path, image_data)
            created_paths.append(image_path)
        PROCESS_VERSIONS.write_version(path, data, overwrite, source.digests)
    except TileLabError:
        for image_path in created_paths:
            image_path.unlink(missing_ok=True)
        raise
    world._original = source


def _check_destination(path: Path) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise TileLabError(f"The name of a map must end in one of {', '.join(SUFFIXES)}.")
    if not path.parent.is_dir():
        raise TileLabError("Its directory does not exist. Create it, or choose another path.")
    # Tilesets, and the files of other programs, also end in .json.
    if path.suffix.lower() == ".json" and path.is_file():
        data = read_bytes(path)
        try:
            if data:
                parse_document(data, path, "map")
        except TileLabError:
            raise TileLabError("This file holds no map. Choose another name.") from None


class _PendingLayer(NamedTuple):
    element: Element
    replaces: Element | None  # the element of the file whose position it takes


class _MapWriter:
    def __init__(self, world: TileMap, source: MapSource, path: Path) -> None:
        self.world, self.source, self.path = world, source, path
        self.images = ImageWriter(path)
        self.embedded_tilesets: set[BaseTileset] = set()
        # The old leaf layers are shared, not copied: they only mark positions in their groups.
        old_layers = {id(element): element for element, _ in iter_leaf_layers(source.root)}
        self.root = deepcopy(source.root, old_layers)

    def write_map(self) -> Element:
        world, root = self.world, self.root
        properties = dict(world.properties)
        write_orientation(root, world.grid, properties)
        self._write_view_settings()
        self._write_tilesets()
        self._write_layers()
        self._write_inherited_settings()
        old_root = self.source.root
        _assign_ids(root, "nextlayerid", [*iter_all_layers(root)], [*iter_all_layers(old_root)])
        _assign_ids(root, "nextobjectid", _list_objects(root), _list_objects(old_root))

        if world.grid.padding != compute_offset_padding(root):
            properties[PADDING_PROPERTY] = " ".join(map(str, world.grid.padding))
        if world.blocked_by != "blocked":
            names = world.blocked_by
            properties[BLOCKED_BY_PROPERTY] = names if isinstance(names, str) else "\n".join(names)
        write_properties(root, properties)
        self.images.copy_bundled_art(root)
        return root

    def _write_view_settings(self) -> None:
        world, root = self.world, self.root
        if world.background != read_colour(root, "backgroundcolor"):
            root.attrib.pop("backgroundcolor", None)
            if world.background is not None:
                root.set("backgroundcolor", format_colour(as_colour(world.background)))
        if world.parallax_origin != read_parallax_origin(root, world.grid, self.source.origin):
            x, y = world.parallax_origin
            left, top = get_image_origin(root, world.grid, self.source.origin)
            set_attributes(root, parallaxoriginx=x - left, parallaxoriginy=y - top)

    def _write_tilesets(self) -> None:
        entries = []
        for first_tile, tileset in sorted(self.world.tilesets.items()):
            for shadowed_entry in self.source.shadowed_entries:
                if read_int(shadowed_entry, "firstgid") == first_tile + 1:
                    entries.append(deepcopy(shadowed_entry))
            entries.append(write_tileset(tileset, first_tile, self.images))
            if "source" not in entries[-1].attrib:
                self.embedded_tilesets.add(tileset)
        tags = [element.tag for element in self.root]
        index = next(
            (i for i, tag in enumerate(tags) if tag in (*LAYER_TAGS, "tileset")), len(tags)
        )
        remove_children(self.root, "tileset")
        self.root[index:index] = entries

    def _write_layers(self) -> None:
        """Keep as many layers as possible in their groups, and insert the others between them."""
        from difflib import SequenceMatcher  # slow to import in Pyodide, and only saving needs it

        layers = self.world.layers
        old_elements = [element for element, _ in iter_leaf_layers(self.root)]
        own_elements = [_get_source_element(layer) for layer in layers]
        blocks = SequenceMatcher(None, old_elements, own_elements).get_matching_blocks()
        kept_indices = {index for block in blocks for index in range(block.b, block.b + block.size)}
        pending = deque(
            _PendingLayer(self._write_layer(layer), element if index in kept_indices else None)
            for index, (layer, element) in enumerate(zip(layers, own_elements, strict=True))
        )
        _replace_layers(self.root, pending)
        self.root.extend([layer.element for layer in pending])

    def _write_layer(self, layer: Layer) -> Element:
        with add_error_context(f"layer {layer.name!r}"):
            match layer:
                case TileLayer():
                    element = self._write_tile_layer(layer)
                case ObjectLayer():
                    element = self._write_object_layer(layer)
                case ImageLayer():
                    element = self._write_image_layer(layer)
                case _:
                    raise TileLabError(f"Tiled has no {type(layer).__name__}. Remove the layer.")
            if layer.blend_mode != read_choice(element, "mode", BLEND_MODES):
                element.set("mode", layer.blend_mode)
        return element

    def _write_tile_layer(self, layer: TileLayer) -> Element:
        self.world._check_tiles(layer.cells)
        element = _copy_layer_element(layer, "layer")
        if element.find("data") is None:
            SubElement(element, "data", encoding="csv")
        origin = self.source.origin if read_bool(self.root, "infinite") else None
        write_cells(element, layer, origin, is_json_path(self.path))
        return element

    def _write_object_layer(self, layer: ObjectLayer) -> Element:
        element = _copy_layer_element(layer, "objectgroup")
        if layer.top_down == (element.get("draworder") == "index"):
            element.set("draworder", "topdown" if layer.top_down else "index")
        origin = get_object_origin(self.world.grid, self.source.origin)
        remove_children(element, "object")
        for map_object in layer.objects:
            element.append(write_object(map_object, self.world, origin, self.embedded_tilesets))
        return element

    def _write_image_layer(self, layer: ImageLayer) -> Element:
        element = _copy_layer_element(layer, "imagelayer")
        for key, repeats in zip(("repeatx", "repeaty"), layer.repeat, strict=True):
            if repeats != read_bool(element, key):
                element.set(key, "1" if repeats else "0")
        source = layer._original
        if not isinstance(source, LayerSource) or layer.picture is not source.picture:
            remove_children(element, "image")
            if layer.picture is not None:
                self.images.write_image(element, layer.picture)
        return element

    def _write_inherited_settings(self) -> None:
        """Write styles and properties, for each top-level group or layer."""
        remaining_layers = iter(self.world.layers)
        image_origin = get_image_origin(self.root, self.world.grid, self.source.origin)
        for child in self.root:
            branch = Element("group")
            branch.append(child)
            layers = {element: next(remaining_layers) for element, _ in iter_leaf_layers(branch)}
            _write_styles(branch, layers, image_origin)
            _write_layer_properties(branch, layers)


def _write_styles(branch: Element, layers: dict[Element, Layer], image_origin: Point) -> None:
    """If a layer's style has changed, move that attribute from its groups to their layers."""
    new_styles, changed_keys = {}, set()
    for element, inherited_style in iter_leaf_layers(branch):
        old = _get_style_attributes(inherited_style, image_origin)
        new = new_styles[element] = _get_style_attributes(layers[element], image_origin)
        changed_keys |= {key for key in new if new[key] != old[key]}
    for element in iter_all_layers(branch):
        for key in changed_keys:
            element.attrib.pop(key, None)
    for element, new in new_styles.items():
        set_attributes(element, **{key: new[key] for key in new if key in changed_keys})


def _write_layer_properties(branch: Element, layers: dict[Element, Layer]) -> None:
    """If a layer lacks a property of its groups, move that property to their other layers."""
    removed_names = set()
    for element, style in iter_leaf_layers(branch):
        removed_names |= style.group_properties.keys() - layers[element].properties.keys()
    for group in branch.iterfind(".//group"):
        properties = read_properties(group)
        for name in removed_names:
            properties.pop(name, None)
        write_properties(group, properties)
    for element, style in iter_leaf_layers(branch):
        with add_error_context(element):
            old_properties = {**style.group_properties, **read_properties(element)}
            write_properties(element, layers[element].properties, old_properties)


def _get_source_element(layer: Layer) -> Element | None:
    return layer._original.element if isinstance(layer._original, LayerSource) else None


def _copy_layer_element(layer: Layer, tag: str) -> Element:
    source_element = _get_source_element(layer)
    element = Element(tag) if source_element is None else deepcopy(source_element)
    element.set("name", str(layer.name))
    return element


def _get_style_attributes(
    style: Layer | InheritedStyle, image_origin: Point
) -> dict[str, str | float]:
    x, y = style.offset
    if isinstance(style, ImageLayer):  # Tiled has no position apart from the offset
        x += style.position[0] - image_origin[0]
        y += style.position[1] - image_origin[1]
    return {
        "visible": bool(style.visible),
        "opacity": style.opacity,
        "tintcolor": format_colour(as_colour(style.tint)),
        "offsetx": x,
        "offsety": y,
        "parallaxx": style.parallax[0],
        "parallaxy": style.parallax[1],
    }


def _replace_layers(group: Element, pending: deque[_PendingLayer]) -> None:
    """Replace each old leaf layer with the pending layers up to the one that replaces it."""
    children = []
    for element in group:
        if element.tag == "group":
            _replace_layers(element, pending)
        if element.tag not in LEAF_LAYER_TAGS:
            children.append(element)
        while any(layer.replaces is element for layer in pending):
            children.append(pending.popleft().element)
    group[:] = children


def _list_objects(root: Element) -> list[Element]:
    return [child for layer in iter_all_layers(root) for child in layer.iterfind("object")]


def _assign_ids(
    root: Element, counter_key: str, elements: list[Element], old_elements: list[Element]
) -> None:
    """Give a new id to each element that has none, or that duplicates one since loading."""
    ids = [read_int(element, "id", 0) for element in elements]
    first_new_id = next_id = max(read_int(root, counter_key, 1), max(ids, default=0) + 1)
    old_counts = Counter(read_int(element, "id", 0) for element in old_elements)
    counts: Counter[int] = Counter()
    for element, element_id in zip(elements, ids, strict=True):
        counts[element_id] += 1
        if element_id == 0 or counts[element_id] > max(old_counts[element_id], 1):
            set_first_attribute(element, "id", next_id)
            next_id += 1
    if next_id > first_new_id or counter_key not in root.attrib:
        root.set(counter_key, str(next_id))
