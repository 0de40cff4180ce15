"""The seam between the engine and whatever displays it.

The engine's objects are plain Python. A host adds a `View` to each object that it displays, sends
input to `Screen._dispatch_events`, and calls `Game._advance` from its own clock.

A member with a leading underscore is for tilelab's own modules, hosts included. The others are
those that docs/reference.md lists.
"""

import sys
from importlib import import_module
from typing import Any, Protocol

from ..world.validation import Validated

HOST_MODULES = {"jupyter": "tilelab.hosts.jupyter.host", "desktop": "tilelab.hosts.desktop"}


class View(Protocol):
    """What a host displays for one screen, container or control."""

    def update(self) -> None:
        """Read the observed object again: its frame, status, settings or value has changed."""


class Observable(Validated):
    """An object that views can display. Without a view, a change costs nothing."""

    def __init__(self) -> None:
        self._views: list[View] = []

    def _notify_views(self) -> None:
        for view in self._views:
            view.update()


class Host(Protocol):
    """What the engine asks of a host. A module with these two functions is one."""

    def run_game(self, game: Any, /) -> None:
        """Display a Game and drive its clock."""

    def save_recording(self, gif: bytes, /) -> str:
        """Give the user the GIF that the Record button made, and return a status message."""


_selected_host: Host | None = None


def set_host(host: Host | None) -> None:
    """Select the host that `get_host` returns. None restores the default."""
    global _selected_host
    _selected_host = host


def get_host() -> Host:
    """Return the selected host, or else Jupyter in a notebook and the desktop in a script."""
    if _selected_host is not None:
        return _selected_host
    host: Host = load_host("jupyter" if is_notebook() else "desktop")
    return host


def load_host(name: str) -> Any:
    """Import a host on first use, so that the engine does not need the host's libraries."""
    return import_module(HOST_MODULES[name])


def is_notebook() -> bool:
    """Return True in a Jupyter kernel. This does not import IPython."""
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")
