import shutil

import numpy as np
import pytest
from PIL import Image, ImageSequence

import tilelab as tl
from tilelab.runtime.recording import save_recording


def create_counter_game(rate):
    """Each tick with "right" held moves a red pixel."""
    positions = [0]

    def update(keys):
        positions.append(positions[-1] + ("right" in keys))

    def draw(screen):
        screen.fill((positions[-1], 0, 1, 1), "red")

    return tl.Game(update, draw, tl.Screen(300, 2, zoom=2, background="black"), rate=rate)


def read_gif(path):
    with Image.open(path) as gif:
        return [
            (np.asarray(frame.convert("RGBA")), frame.info["duration"])
            for frame in ImageSequence.Iterator(gif)
        ]


@pytest.mark.parametrize("rate", [6, 30, 50, 60, 240])
def test_gif_lasts_as_long_as_the_game_with_no_frame_under_20_ms(tmp_path, rate):
    create_counter_game(rate).record_gif(tmp_path / "game.gif", rate, keys="right")
    durations = [duration for _, duration in read_gif(tmp_path / "game.gif")]
    assert sum(durations) == 1000
    assert min(durations) >= 20


def test_gif_has_the_exact_pixels_at_the_screens_zoom(tmp_path):
    view = tl.MapView(tl.load(tl.asset("village.tmx")), (160, 120), zoom=2).scroll_to(200, 150)
    tl.Game(lambda keys: None, view).record_gif(tmp_path / "game.gif", 1)
    ((pixels, _),) = read_gif(tmp_path / "game.gif")
    assert np.array_equal(pixels, view.pixels().repeat(2, axis=0).repeat(2, axis=1))


@pytest.mark.parametrize(("name", "tick_count"), [("a.png", 1), ("a.gif", 0), ("a.gif", 10**6)])
def test_invalid_recording_is_refused_before_any_tick(tmp_path, name, tick_count):
    game = create_counter_game(60)
    with pytest.raises(tl.TileLabError):
        game.record_gif(tmp_path / name, tick_count)
    assert game.ticks == 0


def test_record_button_never_replaces_a_recording(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert [save_recording(data) for data in (b"a", b"b")][1] == "Saved recording-2.gif."
    assert (tmp_path / "recording-1.gif").read_bytes() == b"a"


def test_save_picture_takes_arrays_pictures_screens_and_maps(tmp_path):
    world = tl.load(tl.asset("village.tmx"))
    expected = tl.render(world)
    for source in (expected, tl.Picture(expected), tl.show(expected, zoom=3), world):
        tl.save_picture(source, tmp_path / "out.png")
        assert np.array_equal(tl.load_picture(tmp_path / "out.png").pixels, expected)


@pytest.mark.parametrize("name", ["art.png", "art.gif"])
def test_replaced_art_is_backed_up_and_own_output_is_not(tmp_path, name):
    path, game = tmp_path / name, create_counter_game(60)

    def save_next_frame():
        if path.suffix == ".gif":
            game.record_gif(path, 1, keys="right")
        else:
            tl.save_picture(game.tick(keys="right").screen, path)

    for art in b"first drawing", b"second drawing":
        path.write_bytes(art)
        save_next_frame()
        save_next_frame()
    backups = sorted((tmp_path / "tilelab-backups").glob("art.*"))
    assert [backup.read_bytes() for backup in backups] == [b"first drawing", b"second drawing"]


@pytest.mark.parametrize("shape", [(1, 1, 4), (3, 700, 4), (300, 301, 4)])
def test_saved_png_has_valid_checksums_and_exact_translucent_pixels(tmp_path, shape):
    pixels = np.random.default_rng(0).integers(0, 256, shape, np.uint8)[::-1, ::-1]
    tl.save_picture(pixels, tmp_path / "out.png")
    with Image.open(tmp_path / "out.png") as image:
        image.verify()
    assert np.array_equal(tl.load_picture(tmp_path / "out.png").pixels, pixels)


def test_save_picture_refuses_the_maps_own_sheet(tmp_path):
    sheet_path = shutil.copy(tl.asset("tiles.png"), tmp_path)
    world = tl.TileMap([[0]], tl.Tileset(tl.load_picture(sheet_path), 16))
    with pytest.raises(tl.TileLabError, match="map's own pictures"):
        tl.save_picture(world, sheet_path)
