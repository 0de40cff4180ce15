"""Accelerator: a set of cells as one Python integer, with a bit for each cell of a rectangle.

One operation on such a *bitset* takes a tenth of the time of a NumPy call. Bits count row by row:

    bit numbers     cells       shift_bits(cells, 1)     shift_bits(cells, 4)
    0 1 2 3         x x . .     . x x .                  . . . .
    4 5 6 7         . . . .     . . . .                  x x . .

`a | b` is the union of two sets, `a & b` their intersection, and `a & ~b` is `a` without `b`.

>>> cells = pack_bits(np.array([[1, 1, 0, 0], [0, 0, 0, 0]], bool))
>>> print(unpack_bits(cells | shift_bits(cells, 5), (2, 4)).astype(int))
[[1 1 0 0]
 [0 1 1 0]]
"""

import numpy as np
from numpy.typing import NDArray

type Bitset = int  # bit i is item i of the flattened array


def pack_bits(mask: NDArray[np.bool_]) -> Bitset:
    """Return the cells where `mask` is True."""
    return int.from_bytes(np.packbits(mask, None, "little"), "little")


def unpack_bits(bits: Bitset, shape: tuple[int, int]) -> NDArray[np.bool_]:
    """The inverse of `pack_bits`."""
    count = shape[0] * shape[1]
    packed = np.frombuffer(bits.to_bytes(count // 8 + 1, "little"), np.uint8)
    return np.ndarray(shape, np.bool_, np.unpackbits(packed, None, count, "little"))


def shift_bits(bits: Bitset, offset: int) -> Bitset:
    """Add `offset`, which may be negative, to the number of each bit."""
    return bits << offset if offset > 0 else bits >> -offset
