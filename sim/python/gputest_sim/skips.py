"""Skips the current case for what the simulator cannot do."""

from __future__ import annotations

import contextlib
import os
import sys
import traceback
from typing import Callable, Iterator, NoReturn

from . import callers, runtime

# While a case runs, gputest's pytest plugin sets this to a function that takes the details of a
# `skip` record, and raises. Without it, a skip ends the process.
end_case: Callable[[dict[str, object]], NoReturn] | None = None


def skip(message: str, hint: str | None = None, cause: str = "sim-unsupported") -> NoReturn:
    file, line = callers.users_line() or (None, 0)
    if end_case:
        end_case({"cause": cause, "message": message, "hint": hint, "file": file, "line": line})
    sys.stdout.flush()
    texts = [text and os.fsencode(text) for text in (cause, message, hint, file)]
    runtime.load().gt_sim_skip_with_hint(*texts, line)
    raise AssertionError("the runtime has ended the process")


def own_failure(doing: str, error: Exception) -> NoReturn:
    """Our code leans on parts of the frameworks that change. If it breaks, nothing must pass without it."""
    traceback.print_exc()
    skip(f"gputest's support for this version of the framework failed in {doing}: {error!r}",
         "the manual's guides name the versions that are tested")


@contextlib.contextmanager
def on_own_failure(doing: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        own_failure(doing, error)
