"""Describes an error in a learner's callback, where no notebook cell is waiting to show it."""

import os
import traceback

import numpy as np

PACKAGE_DIRECTORY = os.path.dirname(os.path.dirname(__file__))
LIBRARY_PREFIXES = (
    os.path.join(PACKAGE_DIRECTORY, ""),
    os.path.join(os.path.dirname(traceback.__file__), ""),  # the standard library
    os.path.join(os.path.dirname(os.path.dirname(np.__file__)), ""),  # installed packages
    "<frozen",
)


def is_library(filename: str) -> bool:
    """Return True for a source file of tilelab, Python or an installed package."""
    return filename.startswith(LIBRARY_PREFIXES)


def get_stub_name(error: BaseException) -> str | None:
    """Return the name of the unsolved exercise that raised `error`, or None for other errors."""
    if not isinstance(error, NotImplementedError):
        return None
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    return frame.f_code.co_qualname.rpartition("<locals>.")[2]


def format_error_message(error: BaseException) -> str:
    name = type(error).__name__
    return f"{name}: {error}" if str(error) else name


def format_user_error(error: BaseException, filename: str | None = None) -> str:
    """Return the last line of the learner's code in the traceback, and the error's message.

    With `filename`, only the code in that file or cell counts as the learner's.
    """
    message = format_error_message(error)
    frames = traceback.extract_tb(error.__traceback__)
    user_frames = [frame for frame in frames if not is_library(frame.filename)]
    if filename is not None:
        user_frames = [frame for frame in user_frames if frame.filename == filename]
    if not user_frames:
        return message
    frame = user_frames[-1]
    location = "Line" if frame.name == "<module>" else f"In {frame.name}, line"
    return f"{location} {frame.lineno}:\n    {frame.line}\n{message}"
