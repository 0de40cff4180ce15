"""Drawing, clicks and keys beyond JupyterLab in Chromium: Notebook 7, JupyterHub and Firefox."""

import json
import secrets
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import nbformat
import pytest

from tests.support.environments import install_classroom_environment
from tests.support.requirements import skip_or_fail
from tilelab.classroom.refresh import METADATA
from tilelab.workspace.editions import serialize_notebook_node

from .firefox import FirefoxNotebook, firefox
from .lab import TIMEOUT_SECONDS, Lab, chromium, jupyter_environment, server, wait_until
from .test_lesson_mode import (
    START_HERE,
    Learner,
    assert_answer_runs_with_its_check_and_picture,
    assert_lesson_cells_are_protected,
)
from .test_saving import assert_lesson_is_saved_and_export_is_current

PAINTING = """
import tilelab as tl
tiles = tl.Tileset(tl.load_picture(tl.asset("tiles.png")), 16, blocked=[3])
clicks, painting = [], tl.Screen(64, 32, zoom=3)
def paint(screen):
    screen.blit(tl.load_picture(tl.asset("tiles.png")))
    for x, y in clicks:
        screen.fill((x - 2, y - 2, 3, 3), "red")
painting.on_click(lambda x, y: clicks.append((x, y)))
tl.Live(paint, painting)
"""
GAME = """
world = tl.TileMap([[0, 5, 0, 3, 0], [0, 1, 2, 3, 0]], tiles)
art = tl.Tileset(tl.load_picture(tl.asset("hero.png")), 16)
hero = tl.Walker(world, art, (0, 0), step_ticks=4)
view = tl.MapView(world, zoom=2)
game = tl.Game(lambda keys: hero.update(keys.directions()), lambda _: None, view)
game
"""
# Notebook 7.7 throws this as it opens any notebook, even one that does not use tilelab.
NOTEBOOK_7_ERROR = "Cannot read properties of undefined (reading 'schema')"


@contextmanager
def start_notebook_7(home, factory):
    command = [
        install_classroom_environment(factory)["jupyter-notebook"],
        f"--ServerApp.root_dir={home}",
    ]
    with chromium() as browser, server(home, command) as (url, token):
        yield Lab(browser, url, token, home, route="notebooks/{path}")


@contextmanager
def open_notebook_7(home, factory):
    with start_notebook_7(home, factory) as lab, lab.notebook(PAINTING, GAME) as notebook:
        assert notebook.page.evaluate("jupyterapp.name") == "Jupyter Notebook"
        yield notebook


@contextmanager
def open_jupyterhub(home, factory):
    with (
        chromium() as browser,
        start_hub(home, install_classroom_environment(factory)) as (url, password),
    ):
        page = browser.new_page()
        page.set_default_timeout(TIMEOUT_SECONDS * 1000)
        page.goto(url)
        page.get_by_label("Username").fill("learner")
        page.get_by_label("Password").fill(password)
        page.keyboard.press("Enter")
        page.wait_for_url("**/school/user/learner/lab*")
        cookies = page.context.storage_state()
        page.close()
        lab = Lab(browser, f"{url}user/learner/", "", home / "learner")
        with lab.notebook(PAINTING, GAME, storage_state=cookies) as notebook:
            prefix = notebook.evaluate_python(
                "__import__('os').environ['JUPYTERHUB_SERVICE_PREFIX']"
            )
            assert prefix == "/school/user/learner/"
            yield notebook


@contextmanager
def open_lab_in_firefox(home, factory):
    cells = [nbformat.v4.new_code_cell(source.strip()) for source in (PAINTING, GAME)]
    content = serialize_notebook_node(nbformat.v4.new_notebook(cells=cells, metadata=METADATA))
    (home / "test.ipynb").write_bytes(content)
    command = [sys.executable, "-m", "jupyterlab"]
    with firefox(home / "profile") as page, server(home, command) as (url, token):
        page.goto(f"{url}lab/tree/test.ipynb?token={token}")
        notebook = FirefoxNotebook(page, home)
        notebook.wait_until_open()
        yield notebook


@contextmanager
def start_hub(home, environment):
    """A JupyterHub on loopback, under a prefix, with one user. Gives its URL and the password."""
    if not shutil.which("configurable-http-proxy"):
        skip_or_fail("JupyterHub needs its proxy: npm install -g configurable-http-proxy")
    with ExitStack() as stack:
        sockets = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(3)]
        public, inner, proxy = (f"http://127.0.0.1:{s.getsockname()[1]}" for s in sockets)
    url, password = f"{public}/school/", secrets.token_hex(16)
    jupyter = {k: v for k, v in jupyter_environment(home).items() if k.startswith(("JUPY", "IPY"))}
    config = {
        "JupyterHub": {
            "bind_url": url,
            "hub_bind_url": inner,
            "authenticator_class": "shared-password",
            "spawner_class": "simple",
        },
        "ConfigurableHTTPProxy": {"api_url": proxy},
        "SharedPasswordAuthenticator": {"user_password": password, "allowed_users": ["learner"]},
        "SimpleLocalProcessSpawner": {"home_dir_template": str(home / "{username}")},
        "Spawner": {
            "args": [
                "--allow-root",
                "--LabApp.expose_app_in_browser=True",
                "--LabApp.extension_manager=readonly",
            ],
            "environment": jupyter,
            "http_timeout": TIMEOUT_SECONDS,
        },
    }
    (home / "hub.json").write_text(json.dumps(config), encoding="utf-8")
    command = [environment["jupyterhub"], "-f", "hub.json"]
    with (home / "hub.log").open("wb") as log:
        process = subprocess.Popen(
            command, cwd=home, env=environment.variables | jupyter, stdout=log, stderr=log
        )

    def assert_running():
        assert "JupyterHub is now running" in (home / "hub.log").read_text(encoding="utf-8")

    try:
        wait_until(assert_running, TIMEOUT_SECONDS)
        yield url, password
    finally:
        process.terminate()
        process.wait(TIMEOUT_SECONDS)


def test_notebook_7_has_lesson_mode_and_exports_unsaved_code(tmp_path, tmp_path_factory):
    with start_notebook_7(tmp_path, tmp_path_factory) as lab:
        with lab.lesson(START_HERE, "student") as notebook:
            assert_lesson_cells_are_protected(Learner(notebook))
            assert_answer_runs_with_its_check_and_picture(Learner(notebook))
        assert_lesson_is_saved_and_export_is_current(lab)


@pytest.fixture(scope="module", params=[open_notebook_7, open_jupyterhub, open_lab_in_firefox])
def notebook(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("front"), tmp_path_factory) as notebook:
        notebook.run_all()
        assert notebook.assert_pixels_match() == 2
        yield notebook


def test_click_hits_pixel_under_pointer_and_redraws(notebook):
    points = [[0, 0], [20, 9], [63, 31]]
    for point in points:
        notebook.click(*point)
    notebook.wait_for("clicks", points)
    notebook.assert_pixels_match()
    assert list(notebook.read_canvases()[0][31, 63]) == [255, 0, 0, 255]


def test_held_keys_move_walker_until_released(notebook):
    notebook.click(5, 5, index=1)
    notebook.wait_for("game.ticks > 0")
    for key, cell in [("ArrowRight", [2, 0]), ("KeyS", [2, 1])]:
        notebook.page.keyboard.down(key)
        notebook.wait_for("hero.cell", cell)
        notebook.page.keyboard.up(key)
        notebook.wait_for("[hero.moving, list(game.screen.held_keys)]", [False, []])
    notebook.evaluate_python("game.pause().playing")
    notebook.assert_pixels_match()


def test_reload_repaints_without_page_errors(notebook):
    notebook.reload()
    assert notebook.assert_pixels_match() == 2
    assert [error for error in notebook.errors if NOTEBOOK_7_ERROR not in error] == []
