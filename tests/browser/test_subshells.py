"""With JupyterLab's "comms over subshells" on, messages reach the kernel on other threads."""

import pytest

from .lab import open_lab
from .test_keys import GAME, start_game


@pytest.mark.parametrize("setting", ["perComm", "perCommTarget"])
def test_handlers_run_on_main_thread(tmp_path, setting):
    settings = {"@jupyterlab/apputils-extension:kernels-settings": {"commsOverSubshells": setting}}
    recorder = """
from threading import current_thread
received, handled = set(), set()
game.screen._views[0].input_model.on_msg(lambda *_: received.add(current_thread().name))
game.screen.on_key(lambda *_: handled.add(current_thread().name))
"""
    with open_lab(tmp_path, settings) as lab, lab.notebook(GAME, recorder) as notebook:
        start_game(notebook)
        notebook.page.keyboard.down("KeyS")
        notebook.wait_for("hero.cell", [0, 5])
        notebook.page.get_by_role("button", name="Pause").click()
        notebook.assert_pixels_match()
        assert notebook.evaluate_python("[list(handled), bool(received - handled)]") == [
            ["MainThread"],
            True,
        ]
