"""Joins Python's GPU frameworks to the simulator, as docs/internals/python.md describes.

Every Python that a target starts runs this file, so it imports nothing until a framework is imported.
"""

import os

from . import imports

# For each module: our functions that run just before it is imported, and just after.
HOOKS_ON_SIM = {
    "torch": ("pytorch.prepare", "pytorch.adapt"),
    "torch.utils.cpp_extension": (None, "pytorch.extensions.adapt"),
    "torch._inductor.compile_fx": (None, "pytorch.features.avoid_graphs"),
    "pip": ("pytorch.match_headers", None),  # for a build that never imports PyTorch
    "triton": ("triton.prepare", "triton.adapt"),
    "numba.cuda": (None, "refusals.refuse_numba"),
    "cupy": (None, "refusals.refuse_cupy"),
    "_pytest.reports": (None, "unread_skips.watch_pytest"),
    "unittest.result": (None, "unread_skips.watch_unittest"),
}
HOOKS_WITH_PREFIX = {
    "pip": ("installs.redirect_pip", None),
    "setuptools": ("installs.redirect_setup_py", None),
    "setuptools.command.build_ext": (None, "installs.keep_objects"),
}


def start() -> None:
    if os.environ.get("GPUTEST_DEVICE") == "sim":
        imports.watch(HOOKS_ON_SIM)
    prefix = os.environ.get("GPUTEST_PYTHON_PREFIX")
    if prefix:
        imports.watch(HOOKS_WITH_PREFIX)
    if prefix and os.path.isdir(prefix):
        imports.call("installs.use_installed")
