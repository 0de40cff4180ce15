"""The largest maps. Check these before allocating the cells, so that a refusal is quick."""

from .errors import TileLabError

MAX_CELLS = 8192 * 8192
MAX_SIDE = 65_536  # of a map in text or in a plain file, whose rows each cost a Python object


def check_cell_count(column_count: int, row_count: int) -> None:
    if column_count * row_count > MAX_CELLS:
        raise TileLabError(
            f"A map of {column_count} × {row_count} cells exceeds the limit of "
            f"{MAX_CELLS:,} cells. Split it into smaller maps."
        )


def check_plain_map_size(column_count: int, row_count: int) -> None:
    """Check both limits, for a map in text or in a plain file."""
    if max(column_count, row_count) > MAX_SIDE or column_count * row_count > MAX_CELLS:
        raise create_limit_error(f"A map of {column_count} × {row_count} cells")


def create_limit_error(subject: str) -> TileLabError:
    return TileLabError(
        f"{subject} exceeds the limit of {MAX_SIDE:,} cells a side and {MAX_CELLS:,} in all. "
        "Split the map."
    )
