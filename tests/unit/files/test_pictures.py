import weakref

import numpy as np
from PIL import Image

import tilelab as tl


def test_16_bit_grey_is_scaled_to_8_bits(tmp_path):
    levels = np.array([[0, 257, 128 * 257, 65_535]], np.uint16)
    Image.fromarray(levels).save(tmp_path / "grey.png", transparency=257)
    pixels = tl.load_picture(tmp_path / "grey.png").pixels
    assert pixels[0].tolist() == [[0, 0, 0, 255], [1, 1, 1, 0], [128, 128, 128, 255], [255] * 4]


def test_home_directory_is_expanded(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    Image.new("RGB", (3, 2)).save(tmp_path / "art.png")
    assert tl.load_picture("~/art.png").size == (3, 2)


def test_picture_is_shared_only_while_it_is_in_use_and_its_file_is_unchanged(tmp_path):
    path = tmp_path / "art.bmp"
    Image.new("RGB", (1, 1), "red").save(path)
    red = tl.load_picture(path)
    assert tl.load_picture(path) is red
    assert tl.load_picture(path, colour_key="red").pixels.tolist() == [[[255, 0, 0, 0]]]
    assert tl.load_picture(path.copy(tmp_path / "copy.bmp")).path.name == "copy.bmp"
    Image.new("RGB", (1, 1), "blue").save(path)
    assert tl.load_picture(path).pixels.tolist() == [[[0, 0, 255, 255]]]
    assert red.pixels.tolist() == [[[255, 0, 0, 255]]]
    reference = weakref.ref(red)
    del red
    assert reference() is None
