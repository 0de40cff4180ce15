"""Saved maps travel: their references hold when they are moved, linked or reinstalled."""

import shutil

import numpy as np
import pytest

import tilelab as tl
from tests.support.tiled_samples import for_each_format, save_and_reload, write_sample_map
from tilelab.files.tiled.read import list_map_files

RELEASED_MAP = """<map version="1.8" orientation="orthogonal" width="1" height="1" tilewidth="16"
 tileheight="16" {attributes}>
 <tileset firstgid="1" tilewidth="16" tileheight="16">
  <image source="{directory}/tiles.png" width="{width}" height="16"/>
 </tileset>
 <layer><data encoding="csv">2</data></layer>
</map>"""


def create_bundled_map():
    return tl.TileMap([[1]], tl.Tileset(tl.load_picture(tl.asset("tiles.png")), 16))


def write_released_map(path, directory, width=128, attributes=""):
    text = RELEASED_MAP.format(directory=directory, width=width, attributes=attributes)
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


@for_each_format
@pytest.mark.parametrize("name", [None, "village.tmx"])
def test_saved_map_needs_no_file_outside_its_directory(name, suffix, tmp_path):
    world = tl.load(tl.asset(name)) if name else create_bundled_map()
    (tmp_path / "course").mkdir()
    tl.save(world, tmp_path / "course" / f"mine{suffix}")
    tl.save(world, tmp_path / "course" / f"mine{suffix}")
    moved_directory = tmp_path / "handed" / "in"
    shutil.move(tmp_path / "course", moved_directory)
    loaded = tl.load(moved_directory / f"mine{suffix}")
    assert set(list_map_files(loaded)) == set(moved_directory.iterdir())
    assert np.array_equal(tl.render(loaded), tl.render(world))


def test_repainted_copy_of_bundled_art_is_not_overwritten(tmp_path):
    world = create_bundled_map()
    (tmp_path / "tilelab-tiles.png").write_bytes(b"repainted")
    assert np.array_equal(tl.render(save_and_reload(world, tmp_path / "a.tmx")), tl.render(world))
    assert (tmp_path / "tilelab-tiles.png").read_bytes() == b"repainted"


@pytest.mark.parametrize(
    "directory",
    [
        "../old-install/tilelab/assets",
        "Q:/old-install/tilelab/assets",
        "../assets",
    ],
)
def test_released_map_finds_bundled_art_after_a_move(directory, tmp_path):
    world = tl.load(write_released_map(tmp_path / "maps" / "old.tmx", directory))
    assert np.array_equal(tl.render(world), tl.render(create_bundled_map()))


@pytest.mark.parametrize("options", [{"width": 64}, {"attributes": 'tiledversion="1.8.2"'}])
def test_missing_art_of_the_user_is_not_replaced_by_bundled_art(options, tmp_path):
    with pytest.raises(tl.TileLabError, match="Looked for .*tiles.png"):
        tl.load(write_released_map(tmp_path / "maps" / "mine.tmx", "../assets", **options))


def test_map_saved_through_a_symlinked_directory_opens_by_both_paths(tmp_path):
    world = tl.load(write_sample_map(tmp_path))
    real_directory = tmp_path / "deep" / "real"
    real_directory.mkdir(parents=True)
    (tmp_path / "link").symlink_to(real_directory)
    tl.save(world, tmp_path / "link" / "saved.tmx")
    for directory in tmp_path / "link", real_directory:
        assert np.array_equal(tl.render(tl.load(directory / "saved.tmx")), tl.render(world))


def test_reference_through_a_symlink_beside_the_map_is_preserved(tmp_path):
    (tmp_path / "game").mkdir()
    (tmp_path / "game" / "art").symlink_to(tmp_path)
    path = write_sample_map(tmp_path, '"sheet.tsx"', '"art/sheet.tsx"')
    text = path.read_text(encoding="utf-8").replace('"sheet.png', '"../sheet.png')
    path = tmp_path / "game" / "map.tmx"
    path.write_text(text.replace('"coin.tx', '"../coin.tx'), encoding="utf-8")
    assert len(save_and_reload(tl.load(path), path).tilesets) == 2  # the template shares the first
    assert b'"art/sheet.tsx"' in path.read_bytes()


def test_list_map_files_names_every_file_that_was_read(tmp_path):
    paths = list_map_files(tl.load(write_sample_map(tmp_path)))
    assert [path.name for path in paths] == ["map.tmx", "sheet.tsx", "sheet.png", "coin.tx"]
    assert list_map_files(create_bundled_map()) == []


def test_copy_of_bundled_art_follows_the_map_to_another_directory(tmp_path):
    for name in "temporary", "kept":
        (tmp_path / name).mkdir()
    world = save_and_reload(create_bundled_map(), tmp_path / "temporary" / "a.tmx")
    loaded = save_and_reload(world, tmp_path / "kept" / "a.tmx")
    assert {path.parent.name for path in list_map_files(loaded)} == {"kept"}


def test_map_that_was_moved_alone_finds_bundled_art(tmp_path):
    tl.save(create_bundled_map(), tmp_path / "a.tmx")
    (tmp_path / "tilelab-tiles.png").unlink()
    assert np.array_equal(tl.render(tl.load(tmp_path / "a.tmx")), tl.render(create_bundled_map()))
