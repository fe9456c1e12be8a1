"""Makes Triton hand its PTX to our driver. It is tested with Triton 3.5 and 3.9."""

from __future__ import annotations

import os
from typing import Any

from .. import runtime
from . import autotuner, backend, blas, coverage, files, timing


def prepare() -> None:
    runtime.load()
    os.environ["TRITON_LIBCUDA_PATH"] = str(runtime.TOOLKIT / "lib64")
    os.environ["TRITON_CACHE_DIR"] = str(runtime.cache_folder("triton"))


def adapt(triton: Any) -> None:
    backend.adapt(triton)
    files.adapt(triton.JITFunction)
    timing.adapt(triton)
    autotuner.adapt(triton.runtime.Autotuner)
    blas.adapt()
    if coverage.is_on():
        coverage.adapt(triton)
