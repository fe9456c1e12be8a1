"""Turns off or refuses the parts of PyTorch that the simulator cannot serve."""

from __future__ import annotations

import os
from typing import Any, Callable, NoReturn

import torch

from .. import skips

# What only PyTorch's default allocator has.
LACKING = {
    "_cuda_memorySnapshot": "memory snapshots",
    "_cuda_record_memory_history": "the history of allocations",
    "_cuda_record_memory_history_legacy": "the history of allocations",
    "_cuda_attach_out_of_memory_observer": "observers of the allocator",
    "_cuda_changeCurrentAllocator": "pluggable allocators",
}


def refusal(feature: str, hint: str = "run this test on a GPU") -> Callable[..., NoReturn]:
    return lambda *_, **__: skips.skip(f"PyTorch's {feature}", hint)


def avoid_cudnn() -> None:
    """Without it, PyTorch picks operators that the CPU has too."""
    torch.backends.cudnn.enabled = False
    torch._C._set_cudnn_enabled = lambda _: None
    setattr(type(torch.backends.cudnn), "enabled", property(lambda _: False, lambda *_: None))
    for backend in "flash", "mem_efficient", "cudnn":
        getattr(torch.backends.cuda, f"enable_{backend}_sdp")(False)


def refuse_nccl() -> None:
    """It would start NVIDIA's own runtime, and end the process."""
    for name, kind in vars(getattr(torch._C, "_distributed_c10d", object)).items():
        if name.startswith("ProcessGroupNCCL"):
            kind.__init__ = refusal("NCCL backend", "use the gloo backend, or run this test on GPUs")


def adapt() -> None:
    avoid_cudnn()
    refuse_nccl()
    torch.backends.mha.set_fastpath_enabled(False)  # it launches kernels on nested tensors
    torch._C._cuda_sleep = lambda _: None  # the checks find a race whatever its timing
    # Until CUDA has started it asks NVML and CUDA_VISIBLE_DEVICES, which are about real GPUs.
    torch.cuda._device_count_nvml = lambda: int(os.environ.get("GPUTEST_SIM_GPUS", "1"))
    for name, feature in LACKING.items():
        setattr(torch._C, name, refusal(feature))
    torch.UntypedStorage._share_cuda_ = refusal("sharing of CUDA tensors between processes")


def avoid_graphs(compile_fx: Any) -> None:
    """What torch.compile would replay as a CUDA graph runs call by call."""
    compile_fx.cudagraphify = lambda model, *_, **__: model
