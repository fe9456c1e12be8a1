"""Finds the line of the user's own Python that led to the present call."""

from __future__ import annotations

import functools
import os
import sys
import threading
from types import FrameType

OTHERS = (os.path.dirname(os.__file__) + os.sep, "<", os.environ.get("GPUTEST_PYTHON_CACHE", "<"))
OTHERS_WITHIN = ("/site-packages/", "/dist-packages/", "/lib/gputest/")


@functools.cache
def is_users(file: str) -> bool:
    return not file.startswith(OTHERS) and not any(part in file for part in OTHERS_WITHIN)


def innermost(frame: FrameType | None) -> tuple[str, int] | None:
    while frame and not is_users(frame.f_code.co_filename):
        frame = frame.f_back
    return (frame.f_code.co_filename, frame.f_lineno or 0) if frame else None


def users_line() -> tuple[str, int] | None:
    """A framework's own thread, such as autograd's, works for the main one."""
    own = innermost(sys._getframe(1))
    return own or innermost(sys._current_frames().get(threading.main_thread().ident or 0))
