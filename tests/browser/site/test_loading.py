"""From the front page to running Python, with Pyodide on the site and on a stand-in for its CDN."""

import hashlib
import json
import re

import pytest

from tests.support.requirements import get_tool_path
from tilelab.publish.pyodide import CDN_URL, LOCK_FILE_NAME
from tilelab.publish.site import build_site
from tilelab.publish.site.wheels import create_metadata, pack_wheel
from tilelab.workspace.editions import list_lessons

from .harness import (
    STARTUP_TIMEOUT_SECONDS,
    SiteNotebook,
    get_notebook_url,
    open_disk_profile,
    open_notebook,
    require_site_extra,
)

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}


def record_requests(context):
    urls = []
    context.on("request", lambda request: urls.append(request.url))
    return urls


def list_outside_urls(urls, site_url):
    """The heartbeat is not one: the service worker answers it."""
    sent = [url for url in urls if url.startswith("http") and not url.endswith("-heartbeat")]
    return [url for url in sent if not url.startswith(site_url)]


@pytest.fixture(scope="module")
def default_url(server):
    require_site_extra()
    build_site(server.directory / "default")
    return f"{server.url}default/"


@pytest.fixture
def disk_context(browser, tmp_path):
    with open_disk_profile(browser, tmp_path) as context:
        yield context


def test_front_page_fits_a_phone_and_shows_every_card(browser, student_url):
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        page.goto(student_url)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert page.get_by_role("link", name="Start", exact=True).bounding_box()["y"] < 690
        widths = page.locator(".lessons img").evaluate_all("all => all.map(i => i.naturalWidth)")
        assert len(widths) == len(list_lessons())
        assert min(widths) > 0
        assert page.get_by_role("link", name="scratch").is_visible()


def test_start_reports_progress_and_requests_nothing_outside(disk_context, server, student_url):
    urls = record_requests(disk_context)
    server.responses.clear()
    page = disk_context.new_page()
    page.goto(student_url)
    page.get_by_role("link", name="Start", exact=True).click()
    page.get_by_text(re.compile(r"Loading Python: \d+ of \d+ files, [\d.]+ MB")).wait_for()
    page.get_by_text("Starting Python").wait_for(timeout=STARTUP_TIMEOUT_SECONDS * 1000)
    notebook = SiteNotebook(page, None)
    notebook.wait_until_open()
    notebook.run_all()  # the student edition of the first lesson
    assert notebook.assert_pixels_match() > 0
    assert list_outside_urls(urls, student_url) == []
    assert [response for response in server.responses if response[0] >= 400] == []
    downloads = [path for status, path in server.responses if status == 200]
    assert sum(path.endswith(".wasm") for path in downloads) == 1


def test_default_site_takes_pyodide_and_matplotlib_from_the_cdn(context, default_url):
    pyodide_directory = get_tool_path("TILELAB_PYODIDE")
    lock_file = json.loads((pyodide_directory / LOCK_FILE_NAME).read_bytes())
    wheel_name = "matplotlib-0-py3-none-any.whl"
    wheel = pack_wheel(create_metadata("matplotlib", "0") | {"matplotlib/__init__.py": b""})
    lock_file["packages"]["matplotlib"] = lock_file["packages"]["six"] | {
        "name": "matplotlib",
        "file_name": wheel_name,
        "imports": ["matplotlib"],
        "sha256": hashlib.sha256(wheel).hexdigest(),
    }
    replacements = {LOCK_FILE_NAME: json.dumps(lock_file), wheel_name: wheel}

    def serve_from_stand_in(route):
        name = route.request.url.removeprefix(CDN_URL)
        body = {"body": replacements[name]} if name in replacements else None
        headers = {"Access-Control-Allow-Origin": "*"}
        route.fulfill(**body or {"path": pyodide_directory / name}, headers=headers)

    context.route(f"{CDN_URL}*", serve_from_stand_in)
    urls = record_requests(context)
    notebook = open_notebook(context, default_url, "01_one_tile.ipynb")
    notebook.run_all()
    assert notebook.assert_pixels_match() > 0
    assert f"{CDN_URL}pyodide.asm.wasm" in urls
    assert list_outside_urls(list_outside_urls(urls, default_url), CDN_URL) == []
    has_matplotlib = "bool(__import__('importlib.util').util.find_spec('matplotlib'))"
    assert notebook.evaluate_python(has_matplotlib) is False
    assert notebook.evaluate_python(has_matplotlib, "from tilelab.course.figures import redrawing")


def test_blocked_cdn_is_named(context, default_url):
    context.route(f"{CDN_URL}*", lambda route: route.abort())
    page = context.new_page()
    page.goto(get_notebook_url(default_url, "01_one_tile.ipynb"))
    assert CDN_URL in SiteNotebook(page, None).read_notice()


def test_browser_without_a_service_worker_is_told_before_any_work_is_lost(context, student_url):
    context.add_init_script("delete Navigator.prototype.serviceWorker")
    page = context.new_page()
    page.goto(get_notebook_url(student_url, "01_one_tile.ipynb"))
    assert "https://" in SiteNotebook(page, None).read_notice()


def test_each_game_starts_from_the_front_page_on_the_sites_pyodide(context, student_url):
    urls = record_requests(context)
    page = context.new_page()
    page.set_default_timeout(STARTUP_TIMEOUT_SECONDS * 1000)
    read_canvas = "document.querySelector('#screens canvas').toDataURL()"
    for index in range(4):
        page.goto(student_url)
        page.locator(".games .card").nth(index).click()
        page.locator("#screens canvas").first.wait_for()
        first_frame = page.evaluate(read_canvas)
        page.keyboard.down("KeyD")
        page.wait_for_function(f"first => {read_canvas} !== first", arg=first_frame)
        page.keyboard.up("KeyD")
        assert "Error" not in page.locator("#note").inner_text()
    assert {url for url in urls if url.endswith(".wasm")} == {
        f"{student_url}pyodide/pyodide.asm.wasm"
    }
    assert list_outside_urls(urls, student_url) == []
