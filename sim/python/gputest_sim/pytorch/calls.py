"""One call of an operator on CUDA tensors. The CPU computes it, and it takes its place in the stream."""

from __future__ import annotations

import ctypes
import struct
from typing import Any

import torch

from .. import runtime, skips
from . import kernels, tensors
from .kernels import Refusal
from .schemas import WRITES, Operator, Parameter

READY, CAPTURING, BAD_OPERAND, CUDA_ERROR = range(4)  # gt_python_readiness

_begin, _end = runtime.load().gt_python_operator_begin, runtime.load().gt_python_operator_end
_end.argtypes = [ctypes.c_char_p, ctypes.c_int, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_size_t]
_begin.argtypes = [ctypes.c_char_p, ctypes.c_void_p, *_end.argtypes[1:]]


def pack(words: list[int]) -> tuple[bytes, int]:
    return struct.pack(f"{len(words)}q", *words), len(words)


class Call:
    def __init__(self, operator: Operator) -> None:
        self.operator = operator
        self.device: Any = None
        self.first_device: Any = None  # of the tensors that must agree on one
        self.generator: Any = None
        self.waits = operator.waits
        self.words: list[int] = []
        self.storages: dict[int, Any] = {}
        self.views: dict[int, Any] = {}  # by the id of their tensors
        self.written: dict[int, tuple[Any, Any]] = {}  # a tensor and its view, by the id of the view

    def expect_device(self, device: Any, parameter: Parameter) -> None:
        first = self.first_device = self.first_device or device
        if device == first:
            return
        if parameter.may_be_on_host:
            raise Refusal("indices should be either on cpu or on the same device as the indexed tensor "
                          f"({first})")
        if self.operator.is_elementwise:
            details = f"found at least two devices, {first} and {device}!"
        else:
            details = (f"got {parameter.name} is on {device}, different from other tensors on {first} "
                       f"(when checking argument in method wrapper_CUDA_{self.operator.family})")
        raise Refusal(f"Expected all tensors to be on the same device, but {details}")

    def lower_tensor(self, tensor: Any, parameter: Parameter) -> Any:
        writes = parameter.use & WRITES
        if parameter.may_be_on_host:  # a copy from the host waits, and so does counting a mask
            self.waits |= not tensor.is_cuda or tensor.dtype == torch.bool
        if not tensor.is_cuda:
            if writes or (tensor.dim() and not parameter.may_be_on_host):
                self.expect_device(tensor.device, parameter)
            return tensor
        self.device = tensor.device
        self.expect_device(self.device, parameter)
        is_strided = tensor.layout == torch.strided
        view = self.views.get(id(tensor))
        if view is None:
            view = tensors.host_view(tensor, self.storages) if is_strided else tensor.cpu()
            self.views[id(tensor)] = view
        if writes:
            self.written[id(view)] = tensor, view
        if is_strided and not parameter.is_out:
            self.words += tensors.operand(tensor, parameter.use)
        return view

    def lower(self, value: Any, parameter: Parameter) -> Any:
        """What the CPU's kernel is given for an argument."""
        if isinstance(value, torch.Tensor):
            return self.lower_tensor(value, parameter)
        if isinstance(value, (list, tuple)):
            return [self.lower(each, parameter) for each in value]
        if type(value) is torch.device and value.type == "cuda":
            self.device = torch.device("cuda", torch.cuda._get_device_index(value, optional=True))
            return tensors.CPU
        if parameter.name == "generator":
            self.generator = value
            return None
        return value

    def write_back(self, tensor: Any, view: Any) -> None:
        """The kernel may have given the view another shape, or other memory."""
        if tensor.layout != torch.strided:
            tensor.resize_as_sparse_(view.to(self.device)).copy_(view)
            return
        if view.data_ptr() != tensor.data_ptr() or not view.numel():
            view = tensors.dense(view)
            if tensor.shape != view.shape:
                tensor.resize_(view.shape).as_strided_(view.shape, view.stride())
            if view.numel():
                tensors.host_view(tensor, {}).copy_(view)
        elif view.shape != tensor.shape or view.stride() != tensor.stride():
            tensor.as_strided_(view.shape, view.stride())
        self.words += tensors.operand(tensor, WRITES)

    def lift(self, value: Any, sources: list[Any]) -> Any:
        """What the caller gets for a result. `sources` keeps alive what is yet to be copied."""
        if isinstance(value, (list, tuple)):
            lifted = [self.lift(each, sources) for each in value]
            return lifted if isinstance(value, list) else tuple(lifted)
        if not isinstance(value, torch.Tensor):
            return value
        if id(value) in self.written:
            return self.written[id(value)][0]
        if value.layout != torch.strided or value.is_quantized or value.is_nested:
            return value.to(self.device)
        value = tensors.dense(value)
        result = torch.empty_strided(value.shape, value.stride(), dtype=value.dtype, device=self.device)
        if value.nbytes:
            sources.append(value)
            self.words += (WRITES, result.data_ptr(), value.data_ptr(), value.nbytes, 0)
        return result

    def check(self, readiness: int) -> None:
        if readiness == CAPTURING:
            skips.skip(f"capturing PyTorch's operators in a CUDA graph ({self.operator.name})")
        if readiness == CUDA_ERROR:
            torch.cuda.synchronize(self.device)
        if readiness != READY:
            raise Refusal("CUDA error: an illegal memory access was encountered")

    def run(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        operator, parameters = self.operator, self.operator.parameters
        cpu_args = [self.lower(value, parameter) for value, parameter in zip(args, parameters.values())]
        cpu_kwargs = {name: self.lower(value, parameters[name]) for name, value in kwargs.items()}
        if self.device is None:  # only its generator is a GPU's
            raise Refusal("Expected a 'cpu' device type for generator but found 'cuda'")
        index = self.device.index
        stream = torch._C._cuda_getCurrentRawStream(index)
        sources: list[Any] = []
        operands: tuple[bytes | None, int] = None, 0
        try:
            self.check(_begin(operator.label, runtime.script_line(), index, stream, *pack(self.words)))
            if operator.is_random:
                with kernels.seeded(self.generator, index):
                    result = kernels.compute(operator, cpu_args, cpu_kwargs)
            else:
                result = kernels.compute(operator, cpu_args, cpu_kwargs)
            for tensor, view in self.written.values():
                self.write_back(tensor, view)
            result = self.lift(result, sources)
            operands = pack(self.words)
        finally:
            _end(operator.label, index, stream, *operands)
        if self.waits:
            torch.cuda.current_stream(index).synchronize()
        return result
