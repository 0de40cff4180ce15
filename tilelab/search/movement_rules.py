"""The arguments that every path search shares: the map, the costs, the walls and the diagonals."""

from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real

from ..world.base_map import validate_map
from ..world.errors import TileLabError
from ..world.tilemap import TileMap
from ..world.validation import validate_bool, validate_mapping, validate_predicate
from .distance import CellPredicate, is_staggered

type Costs = Mapping[int, float]  # by tile id, the cost of a step onto it


@dataclass
class MovementRules:
    """Validated on creation. `find_path` documents the fields."""

    world: TileMap
    costs: Costs | None
    is_blocked: CellPredicate | None
    diagonal: bool

    def __post_init__(self) -> None:
        validate_map(self.world, "world")
        validate_predicate(self.is_blocked, "is_blocked")
        if validate_bool(self.diagonal, "diagonal") and self.world.grid.is_hexagonal:
            raise TileLabError("diagonal=True needs cells with four sides. Hexagons have six.")
        costs = {} if self.costs is None else validate_mapping(self.costs, "costs")
        for tile, cost in costs.items():
            if not hasattr(tile, "__index__") or not isinstance(cost, Real) or not float(cost) > 0:
                raise TileLabError(
                    "costs must map integer tile ids to numbers greater than 0, "
                    f"got {tile!r}: {cost!r}."
                )

    @property
    def is_uniform_lattice(self) -> bool:
        """Whether the cells form a square lattice, with the map's walls and no `costs`."""
        grid = self.world.grid
        is_square_lattice = not grid.is_hexagonal and not is_staggered(grid)
        return is_square_lattice and not self.costs and self.is_blocked is None
