"""Registers our kernels in the place of PyTorch's own for CUDA, which are cubins and must never run here."""

from __future__ import annotations

import functools
import re
import warnings
from typing import Any, Callable

import torch
from torch.utils._pytree import tree_map_only

from .. import skips
from . import schemas
from .calls import Call
from .kernels import Refusal

# These launch no kernel. Views are left alone too.
KEPT = re.compile(r"empty(_strided|_like)?|resize|_resize_output|set|is_set_to|record_stream|is_pinned"
                  r"|_pin_memory|_local_scalar_dense|_efficientzerotensor|_fused_sdp_choice"
                  r"|_use_\w+_ctc_loss")
KEPT_IF_SPARSE = re.compile(r"_coalesced|is_coalesced|_dim[IV]|_nnz|(dense|sparse)_dim|_sparse_coo_tensor\w+"
                            r"|zeros|copy(_sparse_to_sparse)?|resize_as_sparse|sparse_resize\w*")
# The errors of PyTorch's allocator and of the runtime.
GPU_ERROR = re.compile("CUDA error|out of memory|Allocation on|synchronizing CUDA operation")
# These have one kernel for all devices, which on a GPU calls cuDNN or launches kernels itself.
ALSO_SERVED = ["convolution", "_convolution"]
# These are made of other operators, but on a GPU of some that the CPU lacks.
MOVED = ["lstm.input", "lstm.data", "gru.input", "gru.data", "lstm_cell", "gru_cell"]

__tracebackhide__ = True  # pytest then places an error at the caller's line, as on a GPU

_library = torch.library.Library("aten", "IMPL")
_CPU_KEYS = torch._C.DispatchKeySet(torch._C.DispatchKey.CPU)


def run(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    try:
        return Call(schemas.describe(name)).run(args, kwargs)
    except Refusal as refusal:
        if "that is not resizable" not in str(refusal.error) or not kwargs:
            raise
    # An `out` of the wrong size can grow only once it is empty.
    for parameter in schemas.describe(name).parameters.values():
        if parameter.is_out:
            kwargs[parameter.name].resize_(0)
    return Call(schemas.describe(name)).run(args, kwargs)


def serve(name: str, /, *args: Any, **kwargs: Any) -> Any:
    try:
        with torch._C.DisableTorchFunction():
            return run(name, args, kwargs)
    except Refusal as refusal:
        error = refusal.error
    except Exception as failure:
        if not isinstance(failure, RuntimeError) or not GPU_ERROR.search(str(failure)):
            skips.own_failure(name, failure)
        error = failure
    raise error.with_traceback(None)


def run_as_written(name: str, *args: Any, **kwargs: Any) -> Any:
    """Calls the kernel that an operator has for all devices."""
    return schemas.overload_of(name).redispatch(_CPU_KEYS, *args, **kwargs)


def tensors_in(args: tuple[Any, ...]) -> list[Any]:
    groups = (each if isinstance(each, (list, tuple)) else [each] for each in args)
    return [each for group in groups for each in group if isinstance(each, torch.Tensor)]


def serve_foreach(name: str, /, *args: Any, **kwargs: Any) -> Any:
    """Its tensors need not be on one device."""
    devices = {each.device for each in tensors_in(args)}
    return (serve if len(devices) == 1 else run_as_written)(name, *args, **kwargs)


def is_same_bytes(target: Any, source: Any) -> bool:
    return bool(target.dtype == source.dtype and target.shape == source.shape
                and target.is_contiguous() and source.is_contiguous()
                and target.is_conj() == source.is_conj() and target.is_neg() == source.is_neg())


def copy(name: str, target: Any, source: Any, non_blocking: bool = False) -> Any:
    """PyTorch's own copy needs no kernel to or from the host, or if it only moves bytes."""
    if not isinstance(source, torch.Tensor):
        return target.fill_(source)
    if not (target.is_cuda and source.is_cuda) or is_same_bytes(target, source):
        return run_as_written(name, target, source, non_blocking)
    if target.device != source.device:
        source = source.resolve_conj().resolve_neg().contiguous().to(target.device)
    return serve(name, target, source)


def move(name: str, /, *args: Any) -> Any:
    devices = {each.device for each in tensors_in(args) if each.is_floating_point()}
    if len(devices) > 1:
        raise RuntimeError("Expected all tensors to be on the same device, but found at least two devices, "
                           + " and ".join(sorted(map(str, devices), reverse=True)) + "!")
    results = schemas.overload_of(name)(*tree_map_only(torch.Tensor, torch.Tensor.cpu, args))
    return tree_map_only(torch.Tensor, lambda result: result.to(*devices), results)


def is_view(name: str) -> bool:
    results = torch._C._get_schema(*name.partition(".")[::2]).returns
    return any(each.alias_info and not each.alias_info.is_write for each in results)


def replace(key: str, names: list[str], kernel: Callable[..., Any]) -> None:
    for name in names:
        # Library.impl would refuse to replace what PyTorch itself has registered from Python.
        _library.m.impl(name, key, functools.partial(kernel, f"aten::{name}"))


def with_kernels_for(key: str, *kept: re.Pattern[str]) -> list[str]:
    return [name.removeprefix("aten::") for name in torch._C._dispatch_get_registrations_for_dispatch_key(key)
            if name.startswith("aten::") and not is_view(name)
            and not any(pattern.fullmatch(schemas.family_of(name)) for pattern in kept)]


def register() -> None:
    names = with_kernels_for("CUDA", KEPT) + ALSO_SERVED
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # that a kernel is being replaced
        replace("CUDA", [name for name in names if not name.startswith("_foreach")], serve)
        replace("CUDA", [name for name in names if name.startswith("_foreach")], serve_foreach)
        replace("CUDA", ["copy_"], copy)
        for key in "CUDA", "AutogradCUDA":
            replace(key, MOVED, move)
        for key in "SparseCUDA", "SparseCsrCUDA":
            replace(key, with_kernels_for(key, KEPT, KEPT_IF_SPARSE), serve)
