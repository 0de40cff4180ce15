"""Bounds what one run of a cell sends to the page, which an endless loop would fill and freeze."""

import sys
from typing import Any

from .cell_lifecycle import get_request_metadata

MAX_LINES = 2_000
MAX_CHARACTERS = 100_000
MAX_WRITES = 20_000  # each is one message in JupyterLite
MAX_DISPLAYS = 100
NOTICE = "\nThis cell's output is too long, so the rest is left out. To stop the cell, press ■.\n"


class OutputLimit:
    """Counts a cell's output, and drops it from the first limit on."""

    def __init__(self, shell: Any) -> None:
        self.applies_to_all_cells = False  # otherwise, to those in lesson mode
        self._is_active = False
        self._is_exceeded = False
        self._line_count = self._character_count = self._write_count = self._display_count = 0
        self._format_object = shell.display_formatter.format
        shell.display_formatter.format = self._format_within_limit
        shell.events.register("pre_run_cell", self._start_cell)
        shell.events.register("post_run_cell", self._end_cell)

    def _start_cell(self, _: object) -> None:
        metadata = get_request_metadata()
        is_cell = "cellId" in metadata  # and not, say, the site's request for a backup
        is_in_lesson = bool(metadata.get("tilelabLessonMode"))
        self._is_active = is_cell and (self.applies_to_all_cells or is_in_lesson)
        self._is_exceeded = False
        self._line_count = self._character_count = self._write_count = self._display_count = 0
        if self._is_active:
            self._limit_stream(sys.stdout)
            self._limit_stream(sys.stderr)

    def _end_cell(self, _: object) -> None:
        self._is_active = False

    def _limit_stream(self, stream: Any) -> None:
        """IPython wraps `write` for each cell, to keep all the text. This must be outside that."""
        write = stream.write
        if getattr(write, "is_limited", False):
            return

        def write_within_limit(text: str) -> int:
            if not self._is_active:
                write(text)
            elif not self._is_exceeded:
                write(self._truncate(text))
            return len(text)

        vars(write_within_limit)["is_limited"] = True
        stream.write = write_within_limit

    def _truncate(self, text: str) -> str:
        """Count `text`, and return the part within the limits, with a notice if it is cut."""
        lines = text[: MAX_CHARACTERS - self._character_count].splitlines(keepends=True)
        allowed_text = "".join(lines[: MAX_LINES - self._line_count])
        self._line_count += allowed_text.count("\n")
        self._character_count += len(allowed_text)
        self._write_count += 1
        self._is_exceeded = allowed_text != text or self._write_count > MAX_WRITES
        return allowed_text + NOTICE if self._is_exceeded else text

    def _format_within_limit(self, value: object, *arguments: Any, **options: Any) -> Any:
        """IPython calls this for a cell's value and for `display`. It shows nothing for no data."""
        if not self._is_active:
            return self._format_object(value, *arguments, **options)
        self._display_count += 1
        if self._display_count == MAX_DISPLAYS + 1:
            return {"text/plain": NOTICE.strip()}, {}
        if self._display_count > MAX_DISPLAYS:
            return {}, {}
        data, metadata = self._format_object(value, *arguments, **options)
        if len(data.get("text/plain", "")) > MAX_CHARACTERS:
            data["text/plain"] = data["text/plain"][:MAX_CHARACTERS] + NOTICE
        return data, metadata
