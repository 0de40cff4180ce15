"""Each kind of control as an ipywidgets widget."""

from typing import Any

import ipywidgets

from ...runtime.controls import Button, Checkbox, Choice, Control, Slider
from .canvas_renderer import get_renderer
from .cell_lifecycle import bind_to_event_loop
from .private_api import create_styled_widget
from .widget_view import WidgetView


class ButtonView(WidgetView):
    def __init__(self, button: Button) -> None:
        self._button = button
        widget = ipywidgets.Button(
            description=button.label,
            icon=button.icon,
            tooltip=button.tooltip,
            layout=get_renderer().layout,
        )
        widget.on_click(bind_to_event_loop(lambda _: button.click()))
        super().__init__(button, widget, widget.style)

    def update(self) -> None:
        with self.widget.hold_sync():
            self.widget.description = self._button.label
            self.widget.icon = self._button.icon


class ValueView(WidgetView):
    """Keeps a control's value equal to its widget's."""

    def __init__(self, control: Control, widget_class: type, **traits: Any) -> None:
        self._control: Any = control
        self._is_updating = False
        self._input = widget_class(
            description=control.label, layout=get_renderer().layout, **traits, **self._get_traits()
        )
        read_widget = bind_to_event_loop(self._read_widget)
        self._input.observe(lambda _: self._is_updating or read_widget(), "value")
        super().__init__(control, self._input, self._input.style)

    def update(self) -> None:
        self._is_updating = True
        try:
            with self._input.hold_sync():
                for name, value in self._get_traits().items():
                    setattr(self._input, name, value)
        finally:
            self._is_updating = False

    def _get_traits(self) -> dict[str, Any]:
        """Return the widget's changeable traits, in the order in which to assign them."""
        return {"value": self._control.value}

    def _read_widget(self) -> None:
        self._control.value = self._input.value


class SliderView(ValueView):
    def __init__(self, slider: Slider) -> None:
        widget_class = ipywidgets.IntSlider if slider._is_integer else ipywidgets.FloatSlider
        super().__init__(slider, widget_class, min=slider.min, step=slider.step)
        if slider._play_rate:
            self._add_play_button(slider)

    def _get_traits(self) -> dict[str, Any]:
        return {"max": self._control.max, "value": self._control.value}

    def _add_play_button(self, slider: Slider) -> None:
        layout = get_renderer().layout
        player = ipywidgets.Play(
            min=slider.min,
            step=slider.step,
            interval=round(1000 / slider._play_rate),
            show_repeat=False,
            layout=layout,
            **self._get_traits(),
        )
        links = [
            ipywidgets.jslink((self._input, name), (player, name)) for name in ("value", "max")
        ]
        self.widget = create_styled_widget(
            ipywidgets.Box, "tilelab-row", children=[player, self._input], layout=layout
        )
        self._owned_widgets = [*links, self.widget, player, player.style, *self._owned_widgets]


class ChoiceView(ValueView):
    """The widget's values are indices, so that an option can be any object."""

    def __init__(self, choice: Choice) -> None:
        if choice.tooltips:
            style = {"button_width": "auto"}
            super().__init__(
                choice, ipywidgets.ToggleButtons, tooltips=choice.tooltips, style=style
            )
            self._input.description = ""
        else:
            super().__init__(choice, ipywidgets.Dropdown)

    def _get_traits(self) -> dict[str, Any]:
        options = tuple((label, index) for index, (label, _) in enumerate(self._control.options))
        return {"options": options, "value": self._control.index}

    def _read_widget(self) -> None:
        _, value = self._control.options[self._input.value]
        self._control.value = value


def create_control_view(control: Control) -> WidgetView:
    match control:
        case Button():
            return ButtonView(control)
        case Slider():
            return SliderView(control)
        case Choice():
            return ChoiceView(control)
        case Checkbox():
            return ValueView(control, ipywidgets.Checkbox, indent=False)
    raise TypeError(f"There is no view for {type(control).__name__}.")
