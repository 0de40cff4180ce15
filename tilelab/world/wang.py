"""Wang sets: Tiled's description of which terrain each edge and corner of a tile shows."""

from dataclasses import dataclass, field
from typing import Any, ClassVar

from .geometry import validate_integers
from .picture import Colour
from .validation import Validated, Validator, require_choice, require_list_of, validate_mapping

WANG_SET_TYPES = ("mixed", "corner", "edge")

WANG_ID_FORM = "(top, top right, right, bottom right, bottom, bottom left, left, top left)"
# Each entry is 0 for no terrain, or 1 + an index into `WangSet.colours`.
type WangId = tuple[int, ...]


@dataclass
class WangColour(Validated):
    """One terrain. `colour` and `tile` only represent it in an editor."""

    name: str
    colour: Colour = Colour(255, 0, 0)  # noqa: RUF009 - immutable
    tile: int = -1
    probability: float = 1.0
    properties: dict[str, Any] = field(default_factory=dict)


def _validate_wang_ids(tiles: Any, name: str) -> dict[int, WangId]:
    return {
        tile: validate_integers(wang_id, f"{name}[{tile}]", WANG_ID_FORM)
        for tile, wang_id in validate_mapping(tiles, name).items()
    }


@dataclass
class WangSet(Validated):
    """Terrains, and the Wang id of each tile that shows them."""

    name: str
    type: str  # "corner", "edge" or "mixed": which entries of a Wang id are used
    colours: list[WangColour] = field(default_factory=list)
    tiles: dict[int, WangId] = field(default_factory=dict)  # by the tileset's own tile id
    tile: int = -1  # represents the set in an editor
    properties: dict[str, Any] = field(default_factory=dict)

    _validators: ClassVar[dict[str, Validator]] = {
        "type": require_choice(WANG_SET_TYPES),
        "colours": require_list_of(WangColour, "a WangColour(name)"),
        "tiles": _validate_wang_ids,
    }
