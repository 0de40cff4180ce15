"""A careless learner in a student copy, in JupyterLab and on the site."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tilelab.workspace.editions import list_lessons

from .lab import KERNEL, PANEL, TIMEOUT_SECONDS, open_lab, wait_until
from .site import harness
from .site.harness import get_output_text

START_HERE, ONE_TILE = list_lessons()[:2]
GAME, ANSWER, CHECK, PICTURE = "cell-01", "cell-07", "cell-08", "cell-10"  # of lesson 00
DEFINITION = "def bridge_length(tiles):\n    "
expect.set_options(timeout=TIMEOUT_SECONDS * 1000 / 3)


class Learner:
    """Works on a notebook's cells by their ids, with the mouse and the keyboard."""

    def __init__(self, notebook):
        self.notebook = notebook
        self.page = notebook.page
        self.keyboard = notebook.page.keyboard

    def list_cells(self):
        return [(cell["id"], cell["cell_type"], cell["source"]) for cell in self.notebook.cells()]

    def get_index(self, cell_id):
        return [cell["id"] for cell in self.notebook.cells()].index(cell_id)

    def get_cell(self, cell_id):
        return self.notebook.cells()[self.get_index(cell_id)]

    def get_text(self, cell_id):
        return get_output_text(self.get_cell(cell_id))

    def locate(self, cell_id):
        return self.page.locator(".jp-Notebook:visible .jp-Cell").nth(self.get_index(cell_id))

    def locate_output(self, cell_id):
        return self.locate(cell_id).locator(".jp-OutputArea")

    def select(self, cell_id):
        self.locate(cell_id).locator(".jp-InputPrompt").click()

    def edit(self, cell_id, source):
        self.notebook.set_cell_source(self.get_index(cell_id), source)

    def start(self, cell_id, source=None, key="Shift+Enter"):
        if source is not None:
            self.edit(cell_id, source)
        self.select(cell_id)
        self.press_run_key(key)

    def press_run_key(self, key):
        """JupyterLab runs a key's command a moment after the key."""
        self.page.evaluate(
            """() => {
                window.hasRun = false;
                const handleCommand = (_, { id }) => (window.hasRun ||= id.includes("run"));
                jupyterapp.commands.commandExecuted.connect(handleCommand);
            }"""
        )
        self.keyboard.press(key)
        self.page.wait_for_function("window.hasRun")

    def wait_until_idle(self):
        cells = f"Array.from({PANEL}.model.cells)"
        self.page.wait_for_function(f"{cells}.every(cell => cell.executionState !== 'running')")

    def run(self, cell_id, source=None, key="Shift+Enter"):
        self.start(cell_id, source, key)
        self.wait_until_idle()

    def add_cell(self, below_id, source):
        self.select(below_id)
        self.notebook.command("notebook:insert-cell-below")
        cell_id = self.notebook.cells()[self.get_index(below_id) + 1]["id"]
        self.edit(cell_id, source)
        return cell_id

    def come_back_later(self):
        """Reload the page, with a new kernel."""
        self.page.wait_for_function(f"!{PANEL}.model.dirty")
        if not isinstance(self.notebook, harness.SiteNotebook):
            self.notebook.restart()
        self.notebook.reload()

    def wait_for_playing_game(self):
        self.page.wait_for_function("document.activeElement.dataset.playing === 'true'")


@pytest.fixture(scope="module", params=["lab", "site"])
def open_notebook(request, tmp_path_factory):
    """Return a function that opens a lesson's student copy, and closes it with an ExitStack."""
    if request.param == "lab":
        with open_lab(tmp_path_factory.mktemp("lab")) as lab:
            yield lambda stack, lesson: stack.enter_context(
                lab.lesson(lesson, "student", viewport=harness.VIEWPORT)
            )
        return
    with harness.open_site(tmp_path_factory) as (browser, url):

        def open_in_new_profile(stack, lesson):
            context = stack.enter_context(browser.new_context(viewport=harness.VIEWPORT))
            return harness.open_notebook(context, f"{url}school/student/", lesson.name)

        yield open_in_new_profile


@pytest.fixture
def learner(open_notebook, request, tmp_path):
    with ExitStack() as stack:
        learner = Learner(open_notebook(stack, getattr(request, "param", START_HERE)))
        yield learner
        learner.page.screenshot(path=tmp_path / "end.png")


def assert_lesson_cells_are_protected(learner):
    """Shared with the test of Notebook 7."""
    cells = learner.list_cells()
    learner.run(GAME)
    learner.select(GAME)
    for _ in range(30):
        learner.keyboard.down("d")
    learner.keyboard.up("d")
    for cell_id in (ANSWER, "cell-02"):
        learner.select(cell_id)
        for key in [*"abcvxmryz123ii00", "Shift+M", "Shift+A", "ArrowLeft", "ArrowLeft"]:
            learner.keyboard.press(key)
        for key in ("Control+Backspace", "Control+Shift+M", "Control+Shift+ArrowUp"):
            learner.keyboard.press(key)
        for name in ("delete-cell", "cut-cell", "merge-cell-below", "split-cell-at-cursor"):
            learner.notebook.command(f"notebook:{name}")
        learner.notebook.command("notebook:change-cell-to-raw")
        learner.page.locator(".jp-Dialog button.jp-mod-accept").click()
    assert learner.list_cells() == cells
    assert not any("jp-MarkdownHeadingCollapsed" in c["metadata"] for c in learner.notebook.cells())


def test_no_key_or_command_damages_the_lesson(learner):
    assert_lesson_cells_are_protected(learner)
    heading = learner.page.get_by_role("heading", name="One world, three shapes")
    heading.dblclick()
    learner.keyboard.press("Enter")
    learner.keyboard.type("dd")
    expect(heading).to_be_visible()
    assert learner.page.locator(".jp-MarkdownCell:not(.jp-mod-rendered)").count() == 0

    learner.locate(CHECK).locator(".cm-content").click()
    learner.keyboard.type("  # add")
    assert learner.get_cell(CHECK)["source"].endswith("  # add")

    cells = learner.list_cells()
    learner.select(learner.add_cell(CHECK, "1"))
    learner.notebook.command("notebook:delete-cell")
    learner.select(CHECK)
    learner.notebook.command("notebook:duplicate-below")
    assert len(learner.list_cells()) == len(cells) + 1
    learner.notebook.command("notebook:delete-cell")
    assert learner.list_cells() == cells
    assert not any("deletable" in cell["metadata"] for cell in learner.notebook.cells())


def test_one_setting_turns_lesson_mode_off(learner):
    cell_count = len(learner.list_cells())

    def toggle_lesson_mode():
        learner.page.get_by_role("menuitem", name="Settings").click()
        learner.page.locator(".lm-Menu-item", has_text="Lesson Mode").click()

    toggle_lesson_mode()
    expect(learner.page.locator(".tilelab-lesson")).to_have_count(0)
    try:
        learner.run(CHECK)
        assert "NameError" in learner.get_text(CHECK)
        learner.select("cell-02")
        learner.keyboard.type("dd")
        assert len(learner.list_cells()) == cell_count - 1
    finally:
        toggle_lesson_mode()
        expect(learner.page.locator(".tilelab-lesson")).to_have_count(1)


def test_game_takes_the_keys_back_and_starts_again_on_a_click(learner):
    learner.run(GAME)
    learner.notebook.click(50, 50)
    learner.wait_for_playing_game()
    execution_count = learner.get_cell(GAME)["execution_count"]
    learner.press_run_key("Control+Enter")
    learner.wait_until_idle()
    learner.wait_for_playing_game()
    assert learner.get_cell(GAME)["execution_count"] > execution_count

    output = learner.locate_output(GAME).locator(".jp-OutputArea-output")
    read_banner = "output => getComputedStyle(output, '::before').content"
    for lose_kernel in (learner.notebook.restart, learner.come_back_later):
        learner.keyboard.press("Escape")
        lose_kernel()
        wait_until(lambda: assert_contains(output.evaluate(read_banner), "Click"))
        learner.locate_output(GAME).click()
        learner.keyboard.press("ArrowDown")  # before the game has appeared
        learner.wait_until_idle()
        learner.wait_for_playing_game()
        assert learner.notebook.assert_pixels_match() == 1


def assert_answer_runs_with_its_check_and_picture(learner):
    """Shared with the test of Notebook 7."""
    learner.run(ANSWER, DEFINITION + "return tiles")
    assert learner.get_text(CHECK).startswith("✗")
    assert "bridge_length(5) = 5" in learner.get_text(PICTURE)
    learner.edit(ANSWER, DEFINITION + "return tiles * 16")
    expect(learner.locate_output(CHECK).locator(".jp-OutputArea-output")).to_have_css(
        "opacity", "0.5"
    )
    learner.run(CHECK)
    assert learner.get_text(CHECK).startswith("✓")
    assert "bridge_length(5) = 80" in learner.get_text(PICTURE)
    assert learner.get_cell("progress")["execution_count"] is None


def test_outputs_are_true_of_the_code_and_survive_a_new_kernel(learner):
    assert_answer_runs_with_its_check_and_picture(learner)
    execution_count = learner.get_cell(GAME)["execution_count"]
    if not isinstance(learner.notebook, harness.SiteNotebook):
        learner.notebook.reload()  # a server's kernel outlives the page
    learner.run(CHECK)
    assert learner.get_cell(GAME)["execution_count"] == execution_count

    learner.come_back_later()
    own_cell = learner.add_cell(GAME, "1 / 0")
    learner.run(CHECK)
    expect(learner.locate_output(own_cell)).to_be_in_viewport()
    expect(learner.page.get_by_text("stopped with an error")).to_be_visible()
    assert learner.get_text(CHECK).startswith("✓")
    assert learner.notebook.evaluate_python("'bridge_length' in globals()") is False
    learner.run(CHECK)  # the learner has seen the error, and moves on
    assert learner.notebook.evaluate_python("bridge_length(2)") == 32
    assert learner.get_text(CHECK).startswith("✓")


def test_cell_that_is_not_attached_yet_runs_in_lesson_mode(learner):
    """A slow computer attaches the cells that are out of view seconds after the notebook opens."""
    index = learner.get_index(CHECK)
    cell = f"{PANEL}.content.widgets[{index}]"
    learner.page.evaluate(f"void Object.defineProperty({cell}, 'parent', {{value: null}})")
    learner.notebook.run_cell(index)
    assert learner.get_text(CHECK).startswith("○")


def test_top_of_the_new_output_is_in_view(learner):
    learner.run(GAME)
    expect(learner.notebook.get_input_overlay()).to_be_in_viewport(ratio=0.99)
    learner.edit(ANSWER, DEFINITION + "return tiles")
    for cell_id in (ANSWER, CHECK):
        learner.run(cell_id)
        learner.page.wait_for_timeout(1000)  # for a later scroll
        expect(learner.page.get_by_text("✗ Not yet: bridge_length")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("learner", [ONE_TILE], indirect=True, ids=["lesson01"])
def test_errors_are_short_and_name_the_learners_code(learner):
    answer, check, picture = "cell-11", "cell-12", "cell-14"
    own_cell = learner.add_cell("cell-01", 'print("gems", gem_count)')
    learner.run(own_cell)
    expect(learner.locate_output(own_cell)).to_contain_text('print("gems", gem_count)')
    learner.run(own_cell, 'size = 3\ntl.load_picture("absent.png")')
    expect(learner.locate_output(own_cell)).to_contain_text("absent.png")
    lines = learner.locate_output(own_cell).inner_text().strip().splitlines()
    assert [line.strip() for line in lines[:2]] == ["Line 2:", 'tl.load_picture("absent.png")']
    assert len(lines) == 3

    status = learner.locate_output(picture).locator(".tilelab-error")
    learner.run(answer, "def source_of(tile):\n    return (tile * 16, 0, 16, 16")
    expect(learner.locate_output(answer)).to_contain_text("'(' was never closed")
    learner.run(picture)
    expect(status).to_contain_text("The cell with your source_of has a syntax error")
    learner.run(answer, "def source_of(tile):\n    print((tile * 16, 0, 16, 16))")
    expect(status).to_contain_text("Use `return`")
    learner.run(answer, "def source_of(tile):\n    return tile * 16")
    expect(status).to_contain_text("This picture runs on your source_of()")
    expect(status).not_to_contain_text("show_source")

    learner.run(answer, "def source_of(tile):\n    return tile * 16, 0, 16, 16")
    assert learner.get_text(check).startswith("✓")
    learner.run(answer, "def source_of(tile)\n    return tile")
    assert learner.get_text(check) == ""
    learner.run("cell-17")  # the next exercise's check
    assert learner.get_text("cell-17").startswith("○")


def test_runaway_cell_is_bounded_and_stops_with_its_variables(learner):
    own_cell = learner.add_cell(GAME, "count = 0")
    learner.run(own_cell)
    output = learner.locate_output(own_cell)
    loops = {
        "print('hello')": "output is too long",
        "display(count)": "output is too long",
        "pass": "started",
        "__import__('time').sleep(60)": "started",
    }
    for statement, expected_text in loops.items():
        source = f"count = 0\nprint('started')\nwhile True:\n    count += 1\n    {statement}"
        learner.start(own_cell, source)
        wait_until(lambda text=expected_text: assert_contains(learner.get_text(own_cell), text))
        learner.page.get_by_role("button", name="Interrupt the kernel").click()
        learner.wait_until_idle()
        learner.page.wait_for_function(f"{KERNEL}.status === 'idle'")
        assert "KeyboardInterrupt" in learner.get_text(own_cell)
        assert len(learner.get_text(own_cell)) < 20_000
        assert learner.notebook.evaluate_python("count") > 0
    learner.run(own_cell, "print('done')")
    expect(output).to_have_text("done")


def assert_contains(text, expected_text):
    assert expected_text in text


def test_map_shows_its_summary_with_its_picture(learner):
    own_cell = learner.add_cell(GAME, "tl.load(tl.asset('village.tmx'))")
    learner.run(own_cell)
    expect(learner.locate_output(own_cell)).to_contain_text("'ground': 1,200 tiles")
    expect(learner.locate_output(own_cell).locator("img")).to_be_visible()
