"""What importing tilelab changes in a notebook's kernel."""

import codeop
from functools import cache
from typing import Any

from IPython.core.getipython import get_ipython

from ...runtime.callbacks import format_user_error
from ...world.errors import TileLabError
from .mime_bundle import register_formatters
from .output_limit import OutputLimit


def render_traceback(error: BaseException) -> list[str]:
    return format_user_error(error).splitlines()


@cache
def extend_kernel() -> OutputLimit:
    """Install the pictures, the short tracebacks and the output limit, once."""
    register_formatters()
    # IPython shows this method's lines in place of a traceback through the library.
    TileLabError._render_traceback_ = render_traceback  # type: ignore[attr-defined]
    shell: Any = get_ipython()
    # With this flag, an open bracket in the last line is "incomplete input", not "never closed".
    shell.compile.flags &= ~codeop.PyCF_ALLOW_INCOMPLETE_INPUT  # type: ignore[attr-defined]
    return OutputLimit(shell)
