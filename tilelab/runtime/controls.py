"""Sliders, check boxes, choices and buttons. A host displays them and reports their changes."""

from collections.abc import Callable, Iterable, Mapping
from math import isfinite
from numbers import Integral, Real
from typing import Any

import numpy as np

from ..world.errors import TileLabError
from .host import Observable, load_host

type Number = int | float


class Control(Observable):
    """A labelled value. Each function in `_listeners` is called after the value changes."""

    def __init__(self, value: Any, label: str = "") -> None:
        super().__init__()
        self.label = label
        self._listeners: list[Callable[[], object]] = []
        self._value = self._validate_value(value)

    def __repr__(self) -> str:
        return f"{type(self).__name__}(value={self._value!r})"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self.widget._repr_mimebundle_(**options)

    @property
    def widget(self) -> Any:
        """The ipywidgets widget that displays this control."""
        return load_host("jupyter").get_widget(self)

    @property
    def value(self) -> Any:
        return self._value

    @value.setter
    def value(self, value: Any) -> None:
        value = self._validate_value(value)
        if not _is_same_value(value, self._value):
            self._value = value
            self._notify_views()
            self._call_listeners()

    def _validate_value(self, value: Any) -> Any:
        """Return `value` as the control stores it, or raise TileLabError."""
        return value

    def _call_listeners(self) -> None:
        for listener in self._listeners:
            listener()


class Slider(Control):
    """A number from `min` to `max`: an int if both and `step` are integers, else a float."""

    def __init__(
        self, low: Number, high: Number, value: Number | None, step: Number, play: float
    ) -> None:
        numbers = {"low": low, "high": high, "step": step, "play": play}
        for name, number in numbers.items():
            if not isinstance(number, Real) or not isfinite(number):
                raise TileLabError(f"A slider's {name} must be a number, got {number!r:.60}.")
        if low > high or step <= 0 or play < 0:
            raise TileLabError(
                f"A slider needs low <= high, step > 0 and play >= 0, got {numbers}."
            )
        self._is_integer = all(isinstance(number, Integral) for number in (low, high, step))
        if isinstance(value, float | np.floating) and not value.is_integer():
            self._is_integer = False
        if play and not self._is_integer:
            raise TileLabError(f"A slider with play needs integers, got {numbers}.")
        self._number_type = int if self._is_integer else float
        self._min = self._number_type(low)
        self._max = self._number_type(high)
        self._step = self._number_type(step)
        self._play_rate = float(play)  # steps a second, or 0 for no play button
        super().__init__(low if value is None else value)

    @property
    def min(self) -> Number:
        return self._min

    @property
    def step(self) -> Number:
        return self._step

    @property
    def max(self) -> Number:
        """The upper bound. Lowering it below the value lowers the value too."""
        return self._max

    @max.setter
    def max(self, high: Number) -> None:
        if not isinstance(high, Real) or high < self._min:
            raise TileLabError(f"A slider's max must be at least {self._min}, got {high!r:.60}.")
        self._max = self._number_type(high)
        self.value = min(self.value, self._max)
        self._notify_views()

    def _validate_value(self, value: Any) -> Number:
        is_in_range = isinstance(value, Real) and self._min <= float(value) <= self._max
        if not is_in_range or self._number_type(value) != value:
            kind = "an integer" if self._is_integer else "a number"
            raise TileLabError(
                f"{self.label or 'A slider'} takes {kind} from {self._min} to {self._max}, "
                f"got {value!r:.60}."
            )
        return self._number_type(value)


class Checkbox(Control):
    def _validate_value(self, value: Any) -> bool:
        if not isinstance(value, bool | np.bool_):
            raise TileLabError(f"{self.label} takes True or False, got {value!r:.60}.")
        return bool(value)


class Choice(Control):
    """One of `options`, which are (label, value) pairs. With `tooltips` it is a row of buttons."""

    def __init__(
        self, options: Iterable[tuple[str, Any]], label: str = "", tooltips: Iterable[str] = ()
    ) -> None:
        self.options = list(options)
        self.tooltips = list(tooltips)
        if not self.options:
            raise TileLabError("A choice needs at least one option, got an empty list or dict.")
        super().__init__(self.options[0][1], label)

    @property
    def index(self) -> int:
        """The index of the value in `options`."""
        return self._find_index(self.value)

    def _validate_value(self, value: Any) -> Any:
        return self.options[self._find_index(value)][1]

    def _find_index(self, value: Any) -> int:
        for index, (_, option) in enumerate(self.options):
            if _is_same_value(option, value):
                return index
        values = [option for _, option in self.options]
        raise TileLabError(f"{self.label} takes one of {values!r:.200}, got {value!r:.60}.")


class Button(Control):
    """`icon` is the name of a Font Awesome icon. A click calls the listeners."""

    def __init__(self, label: str = "", icon: str = "", tooltip: str = "") -> None:
        super().__init__(None, label)
        self.icon = icon
        self.tooltip = tooltip

    def set_label(self, label: str, icon: str) -> None:
        self.label = label
        self.icon = icon
        self._notify_views()

    def click(self) -> None:
        self._call_listeners()


def slider(
    low: Number, high: Number, value: Number | None = None, step: Number = 1, play: float = 0
) -> Slider:
    """Return a slider from `low` to `high`, both included, that starts at `value` or at `low`.

    With `play`, a button beside it advances that many steps a second.

    >>> slider(0, np.int32(7), 5).value, slider(0, 1, step=0.25).value
    (5, 0.0)
    """
    return Slider(low, high, value, step, play)


def create_control(name: str, control_spec: Any) -> Control:
    """Return the control for one keyword argument of Live or Game."""
    control: Control
    match control_spec:
        case Control():
            control = control_spec
        case bool() | np.bool_():
            control = Checkbox(control_spec)
        case tuple([Real() as low, Real() as high]):
            control = slider(low, high)  # type: ignore[arg-type]
        case list():
            control = Choice(_label_option(option) for option in control_spec)
        case Mapping():
            control = Choice((str(label), value) for label, value in control_spec.items())
        case _ if callable(control_spec):
            control = Button()
        case _:
            raise TileLabError(
                f"{name}={control_spec!r:.60} is not a control. Use (low, high), slider(...), "
                "True or False, a list or a dict of choices, or a function."
            )
    if not control.label:
        control.label = name.replace("_", " ")
    return control


def _label_option(option: Any) -> tuple[str, Any]:
    """An option in a list is a value, or a (label, value) pair."""
    match option:
        case tuple([str() as label, value]):
            return label, value
    return str(option), option


def _is_same_value(first: Any, second: Any) -> bool:
    """Unlike ==, this gives one bool for arrays too."""
    if first is second:
        return True
    if isinstance(first, np.ndarray) or isinstance(second, np.ndarray):
        return np.array_equal(first, second)
    return bool(first == second)
