"""Finds the line of the user's own Python that led to the present call."""

from __future__ import annotations

import functools
import os
import sys
from types import FrameType

OTHERS = (os.path.dirname(os.__file__) + os.sep, "<")
OTHERS_WITHIN = ("/site-packages/", "/dist-packages/", "/lib/gputest/")


@functools.cache
def is_users(file: str) -> bool:
    return not file.startswith(OTHERS) and not any(part in file for part in OTHERS_WITHIN)


def users_line() -> tuple[str, int] | None:
    frame: FrameType | None = sys._getframe(1)
    while frame and not is_users(frame.f_code.co_filename):
        frame = frame.f_back
    return (frame.f_code.co_filename, frame.f_lineno) if frame else None
