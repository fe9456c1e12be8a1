"""PyTorch on the simulator. `prepare` and `adapt` run around its import."""

from __future__ import annotations

import os
import runpy
from importlib.util import find_spec
from typing import Any

from .. import runtime, skips


def cuda_release() -> str | None:
    """The one that the installed PyTorch is for, such as "12.8". This does not import it."""
    spec = find_spec("torch")
    folders = spec and spec.submodule_search_locations
    file = os.path.join(next(iter(folders)), "version.py") if folders else ""
    return runpy.run_path(file).get("cuda") if os.path.isfile(file) else None


def match_headers() -> None:
    """Has every compiler that this process starts give the version and layouts that PyTorch has."""
    folder, others = f"{runtime.TOOLKIT}/include/cuda-{cuda_release()}", os.environ.get("CPATH", "")
    if os.path.isdir(folder) and folder not in others:
        os.environ["CPATH"] = os.pathsep.join(filter(None, [others, folder]))


def prepare() -> None:
    release = cuda_release()
    if release and int(release.partition(".")[0]) < 12:
        skips.skip(f"a PyTorch for CUDA {release}", "install one for CUDA 12 or later")
    match_headers()
    runtime.load().gt_sim_pools_serve_tensors()
    # The default allocator would hide overruns within its blocks, and without its cache every free
    # would order all streams. Under this one, each tensor is an allocation from the default pool.
    os.environ.pop("PYTORCH_ALLOC_CONF", None)
    os.environ["PYTORCH_CUDA_ALLOC_CONF"] = "backend:cudaMallocAsync"
    os.environ["TORCH_DISABLE_NATIVE_JIT"] = "1"  # kernels in Triton and CuTe that it has for a few operators
    os.environ.setdefault("TORCHINDUCTOR_COMPILE_THREADS", "1")  # each worker would import PyTorch again


def adapt(torch: Any) -> None:
    if not torch.version.cuda:
        from . import cpu_only

        cpu_only.skip_when_cuda_is_wanted()
        return
    from . import dispatch, features

    features.adapt()
    dispatch.register()
