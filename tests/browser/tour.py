"""Records the README's animation from real lessons: python -m tests.browser.tour"""

import io
import tempfile
import time
from pathlib import Path

from PIL import Image

from tilelab.workspace.editions import list_lessons

from .lab import open_lab

WINDOW = {"width": 1100, "height": 760}
SLOWDOWN = (
    4  # games run at a quarter speed while they are recorded, since a screenshot takes a while
)
FRAME_MS = 70


def scroll_to_output(notebook, label):
    """Bring the output with this label to the middle of the window."""
    notebook.run_all()
    notebook.assert_pixels_match()
    notebook.command("application:toggle-left-area")
    notebook.page.wait_for_timeout(1500)
    overlay = notebook.page.locator(f".tilelab-overlay[aria-label^='{label}']")
    output = notebook.page.locator(".jp-OutputArea-output", has=overlay).first
    for _ in range(3):  # cells change height as they come into view
        output.evaluate("output => output.scrollIntoView({block: 'center'})")
        notebook.page.wait_for_timeout(500)
    return overlay.first, output


def capture_frames(notebook, seconds, interval=FRAME_MS * SLOWDOWN / 1000):
    start = time.monotonic()
    for frame in range(round(seconds * 1000 / FRAME_MS)):
        time.sleep(max(0, start + frame * interval - time.monotonic()))
        yield Image.open(io.BytesIO(notebook.page.screenshot())).convert("RGB")


def record_walk(notebook, label, route):
    overlay, output = scroll_to_output(notebook, label)
    output.get_by_label("speed").select_option("1/4 speed")
    overlay.click()
    for keys, seconds in route:
        for key in keys.split():
            notebook.page.keyboard.down(key)
        yield from capture_frames(notebook, seconds)
        for key in keys.split():
            notebook.page.keyboard.up(key)


def record_search(notebook):
    _, output = scroll_to_output(notebook, "a_star")
    output.get_by_role("slider").focus()
    notebook.page.keyboard.press("Home")
    for _ in range(22):
        for _ in range(3):
            notebook.page.keyboard.press("ArrowRight")
        notebook.page.wait_for_timeout(200)
        yield from capture_frames(notebook, FRAME_MS / 1000)
    notebook.page.keyboard.press("End")
    notebook.page.wait_for_timeout(500)
    yield from capture_frames(notebook, 1.5, interval=0)


def main():
    harbour = [("ArrowRight", 1.2), ("ArrowDown", 0.6), ("ArrowRight", 0.6)]
    level = [("ArrowRight", 0.5), ("ArrowRight Space", 0.5)] * 3
    courtyard = [("ArrowUp", 0.7), ("ArrowLeft", 0.7), ("ArrowDown", 0.7), ("ArrowRight", 0.7)]
    scenes = {
        21: lambda notebook: record_walk(notebook, "Saltmere", harbour),
        23: lambda notebook: record_walk(notebook, "Your platformer", level),
        15: lambda notebook: record_walk(notebook, "Walk round the walls", courtyard),
        18: record_search,
    }
    frames = []
    with tempfile.TemporaryDirectory() as home, open_lab(Path(home)) as lab:
        for number, scene in scenes.items():
            with lab.lesson(list_lessons()[number], viewport=WINDOW) as notebook:
                screenshots = list(scene(notebook))
            # One palette a scene keeps the file small, since still pixels then stay equal.
            palette = screenshots[-1].quantize(255, Image.Quantize.FASTOCTREE)
            frames += [
                screenshot.quantize(palette=palette, dither=Image.Dither.NONE)
                for screenshot in screenshots
            ]
    target = Path(__file__).parents[2] / "docs" / "tour.gif"
    frames[0].save(target, save_all=True, append_images=frames[1:], duration=FRAME_MS, loop=0)


if __name__ == "__main__":
    main()
