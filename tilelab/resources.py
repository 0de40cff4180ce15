"""The art, maps and lessons that come with tilelab."""

from pathlib import Path

from .files.atomic_io import log_read
from .world.errors import TileLabError

_PACKAGE = Path(__file__).parent
# A wheel carries the two folders inside the package; a checkout has them beside it.
_HOME = _PACKAGE if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent
ASSETS, NOTEBOOKS = _HOME / "assets", _HOME / "notebooks"


def asset(name: str) -> Path:
    """The path of a bundled picture or map.

    >>> asset("tiles.png").is_file()
    True
    """
    if not (ASSETS / name).is_file():
        files = sorted(path for path in ASSETS.glob("*.*") if path.suffix not in (".py", ".md"))
        raise TileLabError(
            f"There is no asset {name!r}. Choose from {', '.join(path.name for path in files)}."
        )
    log_read(ASSETS / name)  # so that an export packs it, whichever library opens it
    return ASSETS / name
