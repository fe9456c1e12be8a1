"""The simulator's libraries and folders."""

import ctypes
import functools
import os
from pathlib import Path

TOOLKIT = Path(__file__).parents[2]


@functools.cache
def load() -> ctypes.CDLL:
    """Returns the runtime. Libraries that are loaded later bind to it, and to our driver, not to NVIDIA's."""
    runtime = ctypes.CDLL(str(TOOLKIT / "lib64/libgputest_cudart.so"), os.RTLD_GLOBAL)
    ctypes.CDLL(str(TOOLKIT / "lib64/libcuda.so.1"))
    return runtime


def cache_folder(name: str) -> Path:
    """A folder under .gputest that lasts between runs, for what a framework would keep in the user's home."""
    return Path(os.environ["GPUTEST_PYTHON_CACHE"], name)
