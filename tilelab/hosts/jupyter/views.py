"""Screens and their containers as ipywidgets widgets."""

import html
from typing import Any

from ipywidgets import HTML, Box, VBox, Widget

from ...runtime.component import Component
from ...runtime.controls import Control
from ...runtime.events import FocusEvent, InputEvent, parse_event
from ...runtime.live import Live
from ...runtime.screen import Screen
from .canvas_renderer import get_renderer
from .cell_lifecycle import bind_to_event_loop
from .control_views import create_control_view
from .game_loop import GameLoop
from .input_widget import InputModel, InputOverlay
from .private_api import create_styled_widget
from .widget_view import WidgetView


def get_view(subject: Component | Control) -> WidgetView:
    """Return the one view of an object, which is created on first use."""
    for view in subject._views:
        if isinstance(view, WidgetView):
            return view
    if isinstance(subject, Screen):
        return ScreenView(subject)
    if isinstance(subject, Component):
        return ContainerView(subject)
    return create_control_view(subject)


class ComponentView(WidgetView):
    """A column of widgets above the component's status text."""

    def __init__(self, component: Component, children: list[Widget], css_class: str) -> None:
        self._component = component
        layout = get_renderer().layout
        self._status = create_styled_widget(
            HTML, "tilelab-note", value=_format_status(component), layout=layout
        )
        children = [*children, self._status]
        box = create_styled_widget(VBox, css_class, children=children, layout=layout)
        super().__init__(component, box, *children, self._status.style)

    def update(self) -> None:
        self._status.value = _format_status(self._component)


class ContainerView(ComponentView):
    def __init__(self, component: Component) -> None:
        self._child_views: list[WidgetView] = []
        rows = []
        for row in filter(None, component._rows):
            views = [get_view(item) for item in row]
            self._child_views += views
            widgets = [view.widget for view in views]
            layout = get_renderer().layout
            rows.append(create_styled_widget(Box, "tilelab-row", children=widgets, layout=layout))
        for view in self._child_views:
            view.retain()
        css_class = "tilelab-live" if isinstance(component, Live) else "tilelab-container"
        super().__init__(component, rows, css_class)

    def close(self) -> None:
        super().close()
        for view in self._child_views:
            view.release()


class ScreenView(ComponentView):
    """Sends a screen's frames to a canvas, and the browser's input to the screen."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._renderer = get_renderer()
        self._page_id: str | None = None
        self.target = self._renderer.create_target(screen.frame)
        self.game_loop = GameLoop(screen, self.target)
        self._settings = self._get_settings()
        self.input_model = InputModel(canvas=self.target.canvas.model_id, settings=self._settings)
        self.input_model.on_msg(bind_to_event_loop(self._handle_comm_message))
        overlay = InputOverlay(input_model=self.input_model.model_id, layout=self._renderer.layout)
        super().__init__(screen, [self.target.canvas, overlay], "tilelab-screen")
        self._owned_widgets.append(self.input_model)

    def update(self) -> None:
        super().update()
        settings = self._get_settings()
        if settings != self._settings:
            self._settings = self.input_model.settings = settings
        self.game_loop.start_if_needed()
        if self.target.pending_frame is not self._screen.frame:
            self.target.pending_frame = self._screen.frame
            self._renderer.render(self.target)

    def close(self) -> None:
        super().close()
        self._screen._dispatch_events([FocusEvent("exit")])
        self._screen._release_caches()  # IPython's `Out` keeps the screen itself

    def handle_messages(self, messages: list[dict[str, Any]]) -> None:
        """Handle one batch from jupyter.js. The host's own messages do not reach the screen."""
        events: list[InputEvent] = []
        for message in messages:
            match message:
                case {"type": "ready", "page": page_id}:
                    self._renderer.handle_view_ready(self.target, page_id)
                    if self._page_id not in (None, page_id):  # a reload reports no key releases
                        events.append(FocusEvent("exit"))
                    self._page_id = page_id
                case {"type": "resync"}:
                    self._renderer.resynchronize()
                case {"type": "visibility", "view": view_id, "visible": visible, "drawn": serial}:
                    self.game_loop.flow_controller.record_report(view_id, visible, serial)
                    self.game_loop.start_if_needed()
                case _:
                    events.append(parse_event(message))
        if events:
            self._screen._dispatch_events(events)

    def _handle_comm_message(self, _: Widget, messages: Any, __: list[bytes]) -> None:
        self.handle_messages(messages)

    def _get_settings(self) -> dict[str, Any]:
        screen = self._screen
        appearance = {"size": screen.size, "zoom": screen.zoom, "label": screen.label}
        return appearance | vars(screen._input_settings)


def _format_status(component: Component) -> str:
    if not component.note:
        return ""
    kind = component._status_kind
    role = "" if kind == "readout" else ' role="status"'
    return f'<pre class="tilelab-{kind}"{role}>{html.escape(component.note)}</pre>'
