"""Device memory is memory of this process, so a CPU tensor can be a view of a CUDA one."""

from __future__ import annotations

from typing import Any

import torch

CPU = torch.device("cpu")


def host_view(tensor: Any, storages: dict[int, Any]) -> Any:
    """Views that are made with one `storages` alias each other just as their tensors do."""
    if not tensor.numel():  # an operator may resize this one
        return torch.empty_like(tensor, device=CPU)
    storage = tensor.untyped_storage()
    address = storage.data_ptr()
    if address not in storages:
        storages[address] = torch._C._construct_storage_from_data_pointer(address, CPU, storage.nbytes())
    view = torch.empty(0, dtype=tensor.dtype, device=CPU)
    view.set_(storages[address], tensor.storage_offset(), tensor.shape, tensor.stride())
    if tensor.is_conj():
        view = view.conj()
    return view._neg_view() if tensor.is_neg() else view


def operand(tensor: Any, use: int) -> list[int]:
    """The words of a gt_python_operand."""
    size = tensor.nbytes
    if not size:
        return []
    if tensor.is_contiguous():
        return [use, tensor.data_ptr(), 0, size, 0]
    dimensions = [word for pair in zip(tensor.shape, tensor.stride()) for word in pair]
    return [use, tensor.data_ptr(), 0, tensor.element_size(), tensor.dim(), *dimensions]


def dense(tensor: Any) -> Any:
    """The same values in bytes that have no gaps, with the order of dimensions kept."""
    if tensor.is_conj() or tensor.is_neg() or not tensor.is_contiguous():
        return tensor.clone()
    return tensor
