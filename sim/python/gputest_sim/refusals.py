"""Numba and CuPy cannot run on sim. A case that uses one is skipped, with the reason.

Both are told that there is a GPU. Otherwise a test would skip itself without the reason, or pass on
its CPU path.
"""

from __future__ import annotations

from typing import Any, NoReturn

from . import skips


def skip_numba(*_: object, **__: object) -> NoReturn:
    skips.skip("Numba compiles its kernels with NVIDIA's libNVVM, and the licence of NVIDIA's tools forbids "
               "translating their output for another platform",
               "run this on a GPU, or on cpu with NUMBA_ENABLE_CUDASIM=1 in 'env': that is Numba's own "
               "simulator, which has none of gputest's checks")


def skip_cupy(*_: object, **__: object) -> NoReturn:
    skips.skip("CuPy has NVIDIA's own runtime built in, and compiles its kernels with NVRTC; the licence of "
               "NVIDIA's tools forbids translating their output for another platform",
               "run this on a GPU")


def refuse_numba(cuda: Any) -> None:
    if cuda.config.ENABLE_CUDASIM:
        return
    cuda.is_available = lambda: True
    cuda.cudadrv.driver.Driver.ensure_initialized = skip_numba
    cuda.cudadrv.nvvm.NVVM.__new__ = skip_numba


def refuse_cupy(cupy: Any) -> None:
    cupy.cuda.is_available = lambda: True
    # With no GPU in sight, each of its calls of CUDA raises one of these.
    cupy.cuda.runtime.CUDARuntimeError.__init__ = skip_cupy
    cupy.cuda.driver.CUDADriverError.__init__ = skip_cupy
