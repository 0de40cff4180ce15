import numpy as np
import pytest

import tilelab as tl


def test_picture_is_an_immutable_copy():
    array = np.zeros((1, 2, 3), np.uint8)
    picture = tl.Picture(array)
    array[:] = 9
    assert picture.pixels.tolist() == [[[0, 0, 0, 255]] * 2]
    with pytest.raises(tl.TileLabError, match="pixels"):
        picture.pixels = array


@pytest.mark.parametrize("pixels", [[[0, 0]], np.ones((1, 1, 3)), [[[0, 0, 256]]], "hero.png"])
def test_invalid_pixels_raise(pixels):
    with pytest.raises(tl.TileLabError, match="picture"):
        tl.Picture(pixels)


def test_picture_copies_a_read_only_view_of_a_mutable_buffer():
    buffer = bytearray(4)
    pixels = np.ndarray((1, 1, 4), np.uint8, memoryview(buffer).toreadonly())
    picture = tl.Picture(pixels)
    buffer[0] = 9
    assert picture.pixels.tolist() == [[[0, 0, 0, 0]]]
