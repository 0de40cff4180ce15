"""Lesson 25 reads the saved lessons from the browser's storage, and writes its files there."""

from .harness import open_notebook


def test_engine_is_gathered_and_runs_in_jupyterlite(context, worked_url):
    notebook = open_notebook(context, worked_url, "scratch.ipynb")
    gather = """
from tilelab.course.figures import engine_host, workshop
print(workshop.create_gatherer().push("gather").note)
"""
    assert "Added 16 of yours" in notebook.run_source(0, gather)
    play = """
import runpy
game = runpy.run_path("my_game.py")
functions = [game[name] for name in ("create_game", "update_game", "draw_game")]
player = engine_host.create_player(engine_host.load_engine, *functions, "")
start = player.screen.pixels()
print("moved:", (player.tick(50, "right").screen.pixels() != start).any())
"""
    assert "moved: True" in notebook.run_source(1, play)
    assert notebook.errors == []
