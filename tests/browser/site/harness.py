"""Built sites on a plain static server, and a Chromium that can reach nothing but loopback."""

import importlib.util
import json
import shutil
import tempfile
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote

import nbformat

from tests.browser.lab import CHROMIUM_NAMES, KERNEL, PANEL, Notebook, chromium, wait_until
from tests.support.environments import cache_per_session
from tests.support.requirements import get_tool_path, skip_or_fail
from tilelab.classroom.refresh import METADATA
from tilelab.publish.site import build_site
from tilelab.workspace.editions import EDITIONS

LOOPBACK_ONLY_ARGUMENTS = (
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)
STARTUP_TIMEOUT_SECONDS = 240
VIEWPORT = {"width": 1366, "height": 768}


def require_site_extra():
    if importlib.util.find_spec("jupyterlite_pyodide_kernel") is None:
        skip_or_fail("The site extra is not installed. Run: uv run --extra site pytest -m slow")


def build_test_site(directory, edition="student", additional_paths=()):
    """Build a self-contained site on the test Pyodide, with an empty notebooks/scratch.ipynb."""
    require_site_extra()
    with tempfile.TemporaryDirectory() as temporary_directory:
        scratch_path = write_notebook(Path(temporary_directory, "scratch.ipynb"), "", "", "", "")
        pyodide_directory = get_tool_path("TILELAB_PYODIDE")
        build_site(directory, edition, pyodide_directory, [scratch_path, *additional_paths])


@cache_per_session
def build_shared_sites(factory):
    """Return a directory with one site of each edition, under school/student and school/worked."""
    root = factory.mktemp("sites")
    for edition in EDITIONS:
        build_test_site(root / "school" / edition, edition)
    return root


class RecordingHandler(SimpleHTTPRequestHandler):
    """What `python -m http.server` serves, with no extra header."""

    def log_request(self, code="-", size="-"):
        self.server.responses.append((int(code), self.path))

    def log_message(self, *arguments):
        pass


class StaticServer(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, directory):
        super().__init__(("127.0.0.1", 0), partial(RecordingHandler, directory=directory))
        self.directory = directory
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.responses = []

    def handle_error(self, request, client_address):
        """A page that closes drops its connections."""


@contextmanager
def serve_directory(directory):
    with StaticServer(directory) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextmanager
def open_site(factory):
    """Give a browser, and the URL of the directory that `build_shared_sites` returns."""
    with (
        serve_directory(build_shared_sites(factory)) as server,
        chromium(arguments=LOOPBACK_ONLY_ARGUMENTS) as browser,
    ):
        yield browser, server.url


def open_disk_profile(browser, directory):
    """Return a context with a disk cache. An ordinary one is private, and caches no large file."""
    return browser.browser_type.launch_persistent_context(
        directory,
        executable_path=next(filter(None, map(shutil.which, CHROMIUM_NAMES))),
        args=LOOPBACK_ONLY_ARGUMENTS,
        viewport=VIEWPORT,
    )


def write_notebook(path, *sources):
    cells = [nbformat.v4.new_code_cell(source.strip()) for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=METADATA), path)
    return path


def get_output_text(cell):
    """Return what nbval compares: streams, text/plain and errors. Stream chunks are joined."""
    parts = []
    for output in cell.get("outputs", ()):
        if output["output_type"] == "stream":
            parts.append("".join(output["text"]))
        elif output["output_type"] == "error":
            parts.append(f"{output['ename']}: {output['evalue']}\n")
        else:
            parts.append("".join(output["data"].get("text/plain", "")) + "\n")
    return "".join(parts)


def get_notebook_url(site_url, name):
    return f"{site_url}lab/index.html?path=notebooks/{quote(name)}"


def open_notebook(context, site_url, name):
    """Open notebooks/`name` in a new tab of a browser context, and wait until Python is ready."""
    notebook = SiteNotebook(context.new_page(), None)
    notebook.page.goto(get_notebook_url(site_url, name))
    notebook.wait_until_open()
    return notebook


def run_past_errors(notebook):
    """Run All, and go on below each cell that raises. Returns the cells."""
    first_index = 0
    while True:
        notebook.page.evaluate(f"i => {{ {PANEL}.content.activeCellIndex = i }}", first_index)
        notebook.command("notebook:run-all-below")
        cells = notebook.cells()
        error_indices = [
            index
            for index, cell in enumerate(cells)
            if any(output["output_type"] == "error" for output in cell.get("outputs", ()))
        ]
        if not error_indices or not first_index <= error_indices[-1] < len(cells) - 1:
            return cells
        first_index = error_indices[-1] + 1


class LiteKernelMixin:
    """What differs from a Jupyter server, for a Notebook of either browser."""

    def wait_until_open(self):
        def assert_ready():
            assert self.page.evaluate(f"{KERNEL.replace('.', '?.')}?.status ?? null") == "idle"
            assert self.page.evaluate("document.getElementById('tilelab-loading').hidden")

        wait_until(assert_ready, STARTUP_TIMEOUT_SECONDS)

    def evaluate_python(self, expression, before=""):
        """Return the value of a Python expression. This kernel ignores `user_expressions`."""
        code = f"{before}\nprint('\\nvalue:' + __import__('json').dumps({expression}))"
        output = self.page.evaluate(
            f"""async code => {{
                let output = "";
                const future = {KERNEL}.requestExecute({{code, silent: true}});
                future.onIOPub = ({{content}}) => output += content.text ?? content.traceback ?? "";
                await future.done;
                return output;
            }}""",
            code,
        )
        _, separator, value = output.rpartition("\nvalue:")
        assert separator, output
        return json.loads(value.partition("\n")[0])


class SiteNotebook(LiteKernelMixin, Notebook):
    def run_source(self, index, source):
        """Replace a cell's source, run it, and return the text of its outputs."""
        self.set_cell_source(index, source.strip())
        self.run_cell(index)
        return get_output_text(self.cells()[index])

    def get_cell_source(self, index):
        return self.cells()[index]["source"]

    def find_cell_index(self, fragment):
        return next(
            index
            for index, cell in enumerate(self.cells())
            if cell["cell_type"] == "code" and fragment in cell["source"]
        )

    def open_document(self, name):
        self.page.evaluate(
            "async path => { await jupyterapp.commands.execute('docmanager:open', {path}) }",
            f"notebooks/{name}",
        )
        self.wait_until_open()

    def close_current_document(self):
        self.page.evaluate(
            f"""async () => {{
                const panel = {PANEL};
                await panel.sessionContext?.ready;
                await panel.sessionContext?.shutdown();
                panel.dispose();
            }}"""
        )

    def wait_until_saved(self):
        self.page.wait_for_function(f"!{PANEL}.model.dirty")

    def reload_without_saving(self):
        self.page.reload()
        self.wait_until_open()

    def read_notice(self):
        return self.page.locator("#tilelab-notice:visible span").inner_text()

    def download_work(self, directory, learner_name):
        self.page.once("dialog", lambda dialog: dialog.accept(learner_name))
        with self.page.expect_download() as download:
            self.page.locator("#tilelab-download").click()
        path = directory / download.value.suggested_filename
        download.value.save_as(path)
        return path

    def restore_work(self, path):
        """Press Restore, choose `path`, and return the notice that follows."""
        with self.page.expect_file_chooser() as chooser:
            self.page.locator("#tilelab-restore").click()
        self.page.evaluate("document.getElementById('tilelab-notice').hidden = true")
        chooser.value.set_files(path)
        return self.read_notice()
