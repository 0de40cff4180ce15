import asyncio
import base64
import gc
import io
import threading

import ipywidgets
import numpy as np
import pytest
from ipywidgets.widgets.widget import _instances
from PIL import Image

import tilelab as tl
from tests.support.factories import create_empty_world
from tilelab.graphics.chunk import Chunk
from tilelab.hosts.jupyter import cell_lifecycle
from tilelab.hosts.jupyter.canvas_renderer import get_renderer
from tilelab.hosts.jupyter.views import get_view


@pytest.fixture
def run_cell(monkeypatch):
    """Return a function that starts a cell, and displays its results."""

    def run_cell(cell_id, *results):
        monkeypatch.setattr(cell_lifecycle, "get_cell_id", lambda: cell_id)
        cell_lifecycle._run_cell_cleanups(None)
        for result in results:
            result._repr_mimebundle_()

    get_renderer()
    return run_cell


def create_game():
    controls = {"n": tl.slider(0, 5, play=2), "flag": True, "kind": ["a", "b"]}
    return tl.Game(lambda keys, **values: None, tl.Screen(8, 8), **controls)


def test_text_has_uncut_digest_of_each_screen():
    def draw(*screens, x):
        screens[-1].fill((x, 0, 1, 1), "red")

    live = tl.Live(draw, *(tl.Screen(32, 16, label="A label " * 9) for _ in range(3)), x=(0, 9))
    before, after = (live.set(x=x)._repr_mimebundle_()[0]["text/plain"] for x in (0, 1))
    line_pairs = zip(before.splitlines(), after.splitlines(), strict=True)
    assert [first == second for first, second in line_pairs] == [True, True, False]


def test_stored_picture_of_a_large_zoom_is_bounded():
    data, _ = tl.Screen(1024, 1024, zoom=32)._repr_mimebundle_()
    assert Image.open(io.BytesIO(base64.b64decode(data["image/png"]))).size == (2048, 2048)


def test_pixels_and_repr_send_nothing(sent_messages):
    view = tl.MapView(create_empty_world("square", (4, 4)))
    get_view(view)
    text = repr(view)
    view.world[0, 0] = 2
    assert repr(view) != text
    assert view.pixels().any()
    assert sent_messages == []


def test_no_widget_exists_until_display_or_after_rerun(run_cell):
    widget_count = len(_instances)
    game = create_game()
    assert len(_instances) == widget_count
    for _ in range(2):
        run_cell("first", game.play())
        assert len(_instances) > widget_count
        run_cell("first")
        assert len(_instances) == widget_count
        assert not game.playing


def test_rerun_keeps_widgets_that_another_cell_or_box_shows(run_cell):
    game = create_game()
    other_screen = tl.Screen(8, 8)
    box = ipywidgets.VBox([other_screen.widget])
    run_cell("first", game, other_screen)
    run_cell("second", game.screen)
    screen_widget = get_view(game.screen).widget
    run_cell("first")
    assert game._views == []
    assert screen_widget.comm is not None
    assert box.children[0].comm is not None


def test_controls_and_their_widgets_stay_equal():
    live = tl.Live(lambda screen, **values: None, tl.Screen(8, 8), n=(0, 9), kind={"a": 1, "b": 2})
    slider, dropdown = (control.widget for control in live.controls.values())
    slider.value = 7
    dropdown.label = "b"
    assert live.values == {"n": 7, "kind": 2}
    live.set(kind=1).controls["n"].max = 4
    assert (slider.max, slider.value, dropdown.label) == (4, 4, "a")


def test_assigned_label_zoom_and_status_reach_the_widget_as_text():
    screen = tl.Screen(8, 8)
    view = get_view(screen)
    screen.zoom = 3
    screen.label = "Map"
    screen.note = "<b>bold</b>"
    assert view.input_model.settings.items() >= {"zoom": 3, "label": "Map"}.items()
    assert "&lt;b&gt;bold" in view.widget.children[-1].value


def test_message_on_another_thread_is_handled_on_the_event_loop():
    async def get_handler_thread():
        result = asyncio.get_running_loop().create_future()
        handler = cell_lifecycle.bind_to_event_loop(
            lambda: result.set_result(threading.current_thread())
        )
        threading.Thread(target=handler).start()
        return await result

    assert asyncio.run(get_handler_thread()) is threading.current_thread()


def test_closed_map_view_frees_its_chunks_and_can_still_draw():
    def count_chunks():
        gc.collect()
        return sum(type(item) is Chunk for item in gc.get_objects())

    screen = tl.MapView(tl.load(tl.asset("village.tmx")), (160, 120))
    expected = screen.pixels()
    view = get_view(screen)
    chunk_count = count_chunks()
    view.close()
    assert count_chunks() < chunk_count
    assert np.array_equal(screen.pixels(), expected)
