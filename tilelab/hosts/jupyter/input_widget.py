"""The widgets that carry a screen's settings to the browser, and its input back."""

import json

import traitlets
from ipywidgets import Widget

from ..scripts import HOSTS_DIRECTORY, bundle_modules
from .private_api import create_anywidget_class


def build_script() -> str:
    # The style is not anywidget's `_css`, which would restyle the whole page for every screen.
    style = (HOSTS_DIRECTORY / "style.css").read_text(encoding="utf-8")
    return bundle_modules("jupyter/jupyter.js").replace('"$style"', json.dumps(style))


class InputModel(Widget):
    """Synchronized view state, and the comm for input events.

    Separate from `InputOverlay` because an anywidget model receives no kernel updates after its
    2 s initialization timeout, which Run All on a slow computer exceeds.
    """

    canvas = traitlets.Unicode().tag(sync=True)  # the model id of the canvas under the overlay
    settings = traitlets.Dict().tag(sync=True)  # see attachInput in input.js


class InputOverlay(create_anywidget_class(build_script())):  # type: ignore[misc]
    """A transparent element over a canvas, for the events that ipycanvas lacks."""

    input_model = traitlets.Unicode().tag(sync=True)  # the model id of its InputModel
