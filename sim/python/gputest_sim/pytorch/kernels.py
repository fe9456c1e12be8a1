"""Runs the CPU's kernel of an operator, and makes up for where it differs from the GPU's."""

from __future__ import annotations

import contextlib
import re
from typing import Any, Callable, Iterator

import torch

from .. import skips
from .schemas import Operator

Kernel = Callable[..., Any]

# The GPU has these only for floats, and names them so.
FLOAT_PRODUCTS = {"mm": "addmm_cuda", "addmm": "addmm_cuda", "bmm": "baddbmm_cuda", "baddbmm": "baddbmm_cuda",
                  "addmv": "addmv_impl_cuda", "dot": "dot"}
LACKS_KERNEL = re.compile(r"Could not run '\S+' with arguments from the '\w*CPU' backend")
LACKS_TYPE = re.compile(r"(not implemented for '|Unsupported dtype |support tensors of type: )"
                        r"(Half|BFloat16|ComplexHalf|Float8)")
LACKS_MEMORY = re.compile(r"can't allocate memory: you tried to allocate (\d+) bytes")
HINT = "run this test on a GPU"


class Refusal(Exception):
    """Carries an error that is the program's own, and no failure of ours."""

    def __init__(self, error: Exception | str) -> None:
        self.error = RuntimeError(error) if isinstance(error, str) else error


@contextlib.contextmanager
def seeded(generator: Any, device: int) -> Iterator[None]:
    """Lends the CPU's generator a state that follows from the GPU's, which moves on."""
    torch.cuda.init()
    generator = generator or torch.cuda.default_generators[device]
    if generator.device.type != "cuda":
        raise Refusal(f"Expected a 'cuda' device type for generator but found '{generator.device.type}'")
    offset = generator.get_offset()
    generator.set_offset(offset + 4)
    own_state = torch.default_generator.get_state()
    torch.default_generator.manual_seed(hash((generator.initial_seed(), offset)))
    try:
        yield
    finally:
        torch.default_generator.set_state(own_state)


def softmax(kernel: Kernel, tensor: Any, dim: int, half_to_float: bool, **out: Any) -> Any:
    return kernel(tensor.float() if half_to_float else tensor, dim, False, **out)


def softmax_backward(kernel: Kernel, gradient: Any, output: Any, dim: int, dtype: Any, **out: Any) -> Any:
    return kernel(gradient, output, dim, gradient.dtype, **out).to(dtype)


def decomposed(kernel: Kernel, *args: Any, **kwargs: Any) -> Any:
    return torch._decomp.decomposition_table[kernel](*args, **kwargs)


def widened(value: Any) -> Any:
    return value.float() if getattr(value, "dtype", None) in (torch.half, torch.bfloat16) else value


def layer_norm(kernel: Kernel, tensor: Any, *args: Any) -> Any:
    """For 16-bit floats, the GPU keeps the statistics as floats."""
    result, *statistics = kernel(widened(tensor), *map(widened, args))
    return result.to(tensor.dtype), *statistics


def layer_norm_backward(kernel: Kernel, gradient: Any, *args: Any) -> Any:
    """The CPU would add up the rows in 16 bits, and be ten times further off than tests allow."""
    results = kernel(widened(gradient), *map(widened, args))
    return tuple(each if each is None else each.to(gradient.dtype) for each in results)


ADAPTERS: dict[str, Kernel] = {
    "native_layer_norm": layer_norm, "native_layer_norm_backward": layer_norm_backward,
    "_softmax": softmax, "_log_softmax": softmax,
    "_softmax_backward_data": softmax_backward, "_log_softmax_backward_data": softmax_backward,
    "_fused_rms_norm_backward": decomposed,
}


def refuse_integers(operator: Operator, tensor: Any) -> None:
    if not tensor.is_floating_point() and not tensor.is_complex() and tensor.layout == torch.strided:
        kind = tensor.type().removeprefix("torch.").removesuffix("Tensor")
        name = FLOAT_PRODUCTS[operator.family]
        raise Refusal(NotImplementedError(f"\"{name}\" not implemented for '{kind}'"))


def compute(operator: Operator, args: list[Any], kwargs: dict[str, Any]) -> Any:
    if operator.family in FLOAT_PRODUCTS:
        refuse_integers(operator, args[1])
    kernel = operator.overload
    # A number that ATen has wrapped in a tensor reaches Python as a number again.
    for index in operator.tensor_places:
        if index < len(args) and type(args[index]) in (bool, int, float, complex):
            kernel = operator.overload.overloadpacket
    adapter = ADAPTERS.get(operator.family)
    try:
        return adapter(kernel, *args, **kwargs) if adapter else kernel._op(*args, **kwargs)
    except Exception as error:
        if LACKS_KERNEL.match(str(error)):
            skips.skip(f"{operator.name}, which PyTorch has only for GPUs", HINT)
        if LACKS_TYPE.search(str(error)):
            skips.skip(f"{operator.name} for a type that PyTorch's CPU kernel lacks: {error}", HINT)
        if size := LACKS_MEMORY.search(str(error)):
            torch.empty(int(size[1]), dtype=torch.uint8, device="cuda")  # raises if a GPU lacks it too
            skips.skip(f"{operator.name}, for which this machine lacks {size[1]} bytes of memory", HINT)
        raise Refusal(error) from None
