"""Copies of a kernel's tensors, which keep track of unwritten bytes and take no place in a stream."""

from __future__ import annotations

import ctypes
import math
from typing import Any, Iterator

import torch

from .. import runtime
from ..pytorch.tensors import host_view

LARGEST = 128 << 20  # bytes of one tensor
LEAST_TOLERANCE = 1e-4

Snapshot = dict[str, Any]  # by the name of the argument

_await, _copy = runtime.load().gt_python_await, runtime.load().gt_python_copy
_compare = ctypes.CDLL(None).memcmp
_await.argtypes = [ctypes.c_void_p]
_copy.argtypes = _compare.argtypes = [ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t]


def span(tensor: Any) -> int:
    last = sum((size - 1) * stride for size, stride in zip(tensor.shape, tensor.stride()))
    return int((last + 1) * tensor.element_size())


def tensors_in(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, torch.Tensor):
        if value.is_cuda and value.numel() and span(value) <= LARGEST:
            yield name, value
    elif isinstance(value, tuple):
        for index, each in enumerate(value):
            yield from tensors_in(f"{name}[{index}]", each)
    elif hasattr(value, "base"):  # a TensorDescriptor, or what triton.reinterpret returns
        yield from tensors_in(name, value.base)


def are_same(a: Any, b: Any) -> bool:
    return a is b or not _compare(a.data_ptr(), b.data_ptr(), span(a))


def duplicate(tensor: Any) -> Any:
    copy = torch.empty_strided(tensor.shape, tensor.stride(), dtype=tensor.dtype, device=tensor.device)
    _copy(copy.data_ptr(), tensor.data_ptr(), span(tensor))
    return copy


def distance(a: Any, b: Any) -> float:
    """The largest difference of two items, which is above 1 if rounding cannot explain it."""
    if are_same(a, b):
        return 0
    if not a.is_floating_point():
        return math.inf
    tolerance = max(4 * torch.finfo(a.dtype).eps, LEAST_TOLERANCE)
    a, b = host_view(a, {}).double(), host_view(b, {}).double()
    size = a.abs().nan_to_num(0, 0)
    errors = ((a - b).abs() / (size + size.mean())).nan_to_num(math.inf)
    return float(errors.masked_fill((a == b) | (a.isnan() & b.isnan()), 0).max() / tolerance)


def farthest(a: Snapshot, b: Snapshot) -> tuple[float, str]:
    """The largest distance, and the argument that has it."""
    return max(((distance(a[name], b[name]), name) for name in a), default=(0, ""))


class Tensors:
    """Those among a launch's arguments."""

    def __init__(self, arguments: dict[str, Any]) -> None:
        self.live = dict(found for argument in arguments.items() for found in tensors_in(*argument))
        self.start = {name: duplicate(tensor) for name, tensor in self.now().items()}

    def now(self) -> Snapshot:
        """It is no copy."""
        _await(torch.cuda.current_stream().cuda_stream)
        return self.live

    def save(self) -> Snapshot:
        return {name: self.start[name] if are_same(tensor, self.start[name]) else duplicate(tensor)
                for name, tensor in self.now().items()}

    def restore(self, snapshot: Snapshot) -> None:
        for name, tensor in self.now().items():
            if not are_same(tensor, snapshot[name]):
                _copy(tensor.data_ptr(), snapshot[name].data_ptr(), span(tensor))
