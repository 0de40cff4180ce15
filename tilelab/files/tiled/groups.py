"""Group layers. A TileMap's layers are flat, so each takes on the style of its groups."""

from collections.abc import Iterator, Mapping
from math import ceil
from typing import NamedTuple
from xml.etree.ElementTree import Element

from ...world.geometry import FloatPoint, Point, round_half_up
from ...world.layers import FLAG_PROPERTIES, WHITE
from ...world.picture import Colour
from .attributes import read_bool, read_colour, read_float, read_opacity
from .properties import PropertyValue, read_properties

LEAF_LAYER_TAGS = ("layer", "objectgroup", "imagelayer")
LAYER_TAGS = (*LEAF_LAYER_TAGS, "group")


class InheritedStyle(NamedTuple):
    """The style of a layer, combined with that of each group around it."""

    visible: bool = True
    opacity: float = 1.0
    exact_tint: tuple[float, ...] = WHITE
    exact_offset: FloatPoint = (0, 0)
    parallax: FloatPoint = (1.0, 1.0)
    group_properties: Mapping[str, PropertyValue] = {}

    @property
    def tint(self) -> Colour:
        return Colour(*map(round, self.exact_tint))

    @property
    def offset(self) -> Point:
        x, y = self.exact_offset
        return round_half_up(x), round_half_up(y)


DEFAULT_STYLE = InheritedStyle()


def iter_leaf_layers(
    group: Element, group_style: InheritedStyle = DEFAULT_STYLE
) -> Iterator[tuple[Element, InheritedStyle]]:
    """Yield each layer that is not a group, from the bottom up."""
    for element in group:
        if element.tag == "group":
            yield from iter_leaf_layers(element, _combine_style(element, group_style))
        elif element.tag in LEAF_LAYER_TAGS:
            yield element, _combine_style(element, group_style)


def iter_all_layers(group: Element) -> Iterator[Element]:
    """Yield each layer and each group within `group`, in pre-order."""
    for element in group:
        if element.tag in LAYER_TAGS:
            yield element
            yield from iter_all_layers(element)


def compute_offset_padding(root: Element) -> tuple[int, int, int, int]:
    """Return the pixels (left, top, right, bottom) by which offset layers overhang the map."""
    offsets = [(0, 0), *(style.exact_offset for _, style in iter_leaf_layers(root))]
    xs, ys = zip(*offsets, strict=True)
    return ceil(-min(xs)), ceil(-min(ys)), ceil(max(xs)), ceil(max(ys))


def _combine_style(element: Element, outer: InheritedStyle) -> InheritedStyle:
    x = y = 0.0
    if element.tag == "imagelayer":  # before Tiled 0.15, it had a position in place of an offset
        x, y = read_float(element, "x", 0), read_float(element, "y", 0)
    tint = outer.exact_tint
    own_tint = read_colour(element, "tintcolor")
    if own_tint is not None:
        tint = tuple(a * b / 255 for a, b in zip(tint, own_tint, strict=True))
    properties = read_properties(element) if element.tag == "group" else {}
    inherited = {name: properties[name] for name in FLAG_PROPERTIES if name in properties}
    return InheritedStyle(
        visible=outer.visible and read_bool(element, "visible", True),
        opacity=outer.opacity * read_opacity(element),
        exact_tint=tint,
        exact_offset=(
            outer.exact_offset[0] + read_float(element, "offsetx", x),
            outer.exact_offset[1] + read_float(element, "offsety", y),
        ),
        parallax=(
            outer.parallax[0] * read_float(element, "parallaxx", 1),
            outer.parallax[1] * read_float(element, "parallaxy", 1),
        ),
        group_properties={**outer.group_properties, **inherited},
    )
