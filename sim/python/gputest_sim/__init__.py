"""Joins Python's GPU frameworks to the simulator, as docs/internals/python.md describes.

Every Python that a target starts runs this file, so it imports nothing until a framework is imported.
"""

import os

from . import imports

# For each module: our functions that run just before it is imported, and just after.
HOOKS_ON_SIM = {
    "torch": ("runtime.load", None),
    "triton": ("triton.prepare", "triton.adapt"),
    "numba.cuda": (None, "refusals.refuse_numba"),
    "cupy": (None, "refusals.refuse_cupy"),
}


def start() -> None:
    if os.environ.get("GPUTEST_DEVICE") == "sim":
        imports.watch(HOOKS_ON_SIM)
