"""The simulator's libraries and folders."""

from __future__ import annotations

import atexit
import ctypes
import functools
import os
from pathlib import Path

from . import callers

TOOLKIT = Path(__file__).parents[2]


@functools.cache
def load() -> ctypes.CDLL:
    """Returns the runtime. Libraries that are loaded later bind to it, and to our driver, not to NVIDIA's."""
    runtime = ctypes.CDLL(str(TOOLKIT / "lib64/libgputest_cudart.so"), os.RTLD_GLOBAL)
    ctypes.CDLL(str(TOOLKIT / "lib64/libcuda.so.1"))
    runtime.gt_python_line.restype = ctypes.c_void_p
    runtime.gt_python_start(_locator)
    atexit.register(runtime.gt_sim_script_follow, None)
    return runtime


@functools.cache
def make_line(file: str, line: int) -> int:
    return int(load().gt_python_line(os.fsencode(os.path.abspath(file)), line))


def script_line() -> int | None:
    """The address of the gt_sim_script_line that findings name for the present call."""
    place = callers.users_line()
    return make_line(*place) if place else None


_locator = ctypes.CFUNCTYPE(ctypes.c_void_p)(script_line)


def cache_folder(name: str) -> Path:
    """A folder under .gputest that lasts between runs, for what a framework would keep in the user's home."""
    return Path(os.environ["GPUTEST_PYTHON_CACHE"], name)
