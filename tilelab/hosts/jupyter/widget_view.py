"""The base of the Jupyter host's views: a widget that closes when nothing displays it."""

from abc import ABC, abstractmethod

from ipywidgets import Widget

from ...runtime.host import Observable


class WidgetView(ABC):
    """Displays `subject` as `widget`. Cells and containers `retain` it while they show it."""

    def __init__(self, subject: Observable, widget: Widget, *parts: Widget) -> None:
        self.widget = widget
        self._subject = subject
        self._owned_widgets = [widget, *parts]
        self._reference_count = 0
        subject._views.append(self)

    @abstractmethod
    def update(self) -> None:
        """Copy the subject's state to the widgets."""

    def retain(self) -> None:
        self._reference_count += 1

    def release(self) -> None:
        self._reference_count -= 1
        if self._reference_count == 0:
            self.close()

    def close(self) -> None:
        self._subject._views.remove(self)
        for widget in self._owned_widgets:
            widget.close()
