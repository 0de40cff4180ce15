"""Builds the one HTML file of a game: the page, and an archive of the engine and the bundle."""

import gzip
import html
import io
import json
import zipfile
from base64 import b64encode
from dataclasses import dataclass
from pathlib import Path
from string import Template

from ...files.pictures import to_png
from ...hosts.command_encoder import COMMAND_LENGTH, OPCODES
from ...hosts.scripts import HOSTS_DIRECTORY, bundle_modules
from ...resources import ASSETS
from ...world.picture import Pixels
from .bundle import GameBundle
from .imports import OMITTED_MODULES, RUNTIME_PACKAGES, is_within

PACKAGE_DIRECTORY = Path(__file__).parents[2]
STYLE_NAMES = ("style.css", "web/page.css")
ENGINE_ASSET_NAMES = ("font.png",)
GZIP_LEVEL = 6  # the default, 9, is many times slower on CSV maps
# Paths in the page's file system. page.js puts /engine on sys.path.
ENGINE_DIRECTORY, GAME_DIRECTORY, MANIFEST_PATH = "/engine/tilelab", "/game", "/manifest.json"


@dataclass(frozen=True)
class GamePage:
    html: str
    title: str
    files: list[str]  # the learner's files, and then the bundled assets
    omitted_cell_names: list[str]
    first_frame: Pixels  # of the first screen before the first tick, as (height, width, 4) RGBA


def create_page(bundle: GameBundle, pyodide_url: str) -> GamePage:
    text_fields = {
        "title": bundle.title,
        "description": bundle.description,
        "pyodide_url": pyodide_url,
        "package_names": " ".join(RUNTIME_PACKAGES.values()),
        "manifest_path": MANIFEST_PATH,
        "command_format": json.dumps({"commandLength": COMMAND_LENGTH, "opcodes": OPCODES}),
        "game_directory": GAME_DIRECTORY,
    }
    page_html = Template(_read_host_files("web/page.html")).substitute(
        {name: html.escape(text) for name, text in text_fields.items()},
        style=_read_host_files(*STYLE_NAMES),
        script=bundle_modules("web/page.js"),
        preview=b64encode(to_png(bundle.first_frame)).decode(),
        archive=b64encode(_create_archive(bundle)).decode(),
    )
    asset_names = [name for name in bundle.asset_names if name not in ENGINE_ASSET_NAMES]
    asset_labels = [f"{name} (comes with tilelab)" for name in asset_names]
    own_names = dict.fromkeys([bundle.source_name, *bundle.own_files])
    files = [*own_names, *asset_labels]
    return GamePage(page_html, bundle.title, files, bundle.omitted_cell_names, bundle.first_frame)


def _read_host_files(*names: str) -> str:
    return "\n".join((HOSTS_DIRECTORY / name).read_text(encoding="utf-8") for name in names)


def _create_archive(bundle: GameBundle) -> bytes:
    """Return a gzipped zip file. Compressing it as a whole makes it much smaller."""
    manifest = {"path": f"{GAME_DIRECTORY}/{bundle.source_name}", "cells": bundle.cells}
    contents = {}
    for path in {*filter(_is_engine_module, PACKAGE_DIRECTORY.rglob("*.py")), *bundle.course_paths}:
        name = path.relative_to(PACKAGE_DIRECTORY).as_posix()
        contents[f"{ENGINE_DIRECTORY}/{name}"] = path.read_bytes()
    for name in {*ENGINE_ASSET_NAMES, *bundle.asset_names}:
        contents[f"{ENGINE_DIRECTORY}/assets/{name}"] = (ASSETS / name).read_bytes()
    for name, data in bundle.own_files.items():
        contents[f"{GAME_DIRECTORY}/{name}"] = data
    contents[MANIFEST_PATH] = json.dumps(manifest).encode()
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(contents):
            # A ZipInfo has a fixed date, so the same game always gives the same page.
            archive.writestr(zipfile.ZipInfo(name.lstrip("/")), contents[name])
    return gzip.compress(buffer.getvalue(), GZIP_LEVEL, mtime=0)


def _is_engine_module(path: Path) -> bool:
    parts = path.relative_to(PACKAGE_DIRECTORY).with_suffix("").parts
    is_module = all(part.isidentifier() for part in parts) and parts[0] != "examples"
    return is_module and not is_within(".".join(["tilelab", *parts]), OMITTED_MODULES)
