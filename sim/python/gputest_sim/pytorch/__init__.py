"""PyTorch on the simulator. These two functions run around its import."""

import os
from typing import Any

from .. import runtime


def prepare() -> None:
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
