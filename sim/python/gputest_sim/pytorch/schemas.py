"""What we need to know of an ATen operator. Nearly all of it comes from its schema and tags."""

from __future__ import annotations

import functools
from typing import Any, NamedTuple

import torch

# The uses of an operand, as in bridge.h.
READS, COMPUTES, WRITES = 1, 2, 4

# Element-wise operators that may pass over some of what they are given.
SELECTING = {"where", "masked_fill", "clone", "nan_to_num", "copy", "fill", "zero"}
# Older versions have no tag for the reductions among these.
COMPUTING = {"equal", "mm", "bmm", "dot", "mv", "_softmax", "_log_softmax", "sum", "mean", "prod", "var",
             "std", "max", "min", "amax", "amin", "argmax", "argmin", "all", "any", "linalg_vector_norm"}
# The parameters that a GPU's kernels take from the host, besides indices and scalars.
ON_HOST = {"input_lengths", "target_lengths", "batch_sizes", "scalars", "lr"}


class Parameter(NamedTuple):
    name: str
    use: int
    is_out: bool
    may_be_on_host: bool


class Operator(NamedTuple):
    name: str
    family: str  # "add" for aten::add_.Tensor
    label: bytes
    overload: Any
    parameters: dict[str, Parameter]
    tensor_places: list[int]
    is_elementwise: bool
    is_random: bool
    waits: bool  # the host needs a value from it


def overload_of(name: str) -> Any:
    packet, _, overload = name.removeprefix("aten::").partition(".")
    return getattr(getattr(torch.ops.aten, packet), overload or "default")


def family_of(name: str) -> str:
    return name.removeprefix("aten::").partition(".")[0].removesuffix("_")


def describe_parameter(argument: Any, computes: bool) -> Parameter:
    writes = bool(argument.alias_info and argument.alias_info.is_write)
    is_out = writes and argument.kwarg_only
    use = (WRITES if writes else READS) | (COMPUTES if computes and not is_out else 0)
    is_index = str(argument.type) == "List[Optional[Tensor]]"
    return Parameter(argument.name, use, is_out, is_index or argument.name in ON_HOST)


@functools.cache
def describe(name: str) -> Operator:
    overload, family = overload_of(name), family_of(name)
    tags = {tag.name for tag in overload.tags}
    computes = family in COMPUTING or bool(tags & {"pointwise", "reduction"}) and family not in SELECTING
    parameters = {each.name: describe_parameter(each, computes) for each in overload._schema.arguments}
    waits = bool(tags & {"data_dependent_output", "dynamic_output_shape"}) and family != "index"
    places = [index for index, each in enumerate(overload._schema.arguments) if str(each.type) == "Tensor"]
    return Operator(name, family, name.partition(".")[0].encode(), overload, parameters, places,
                    "pointwise" in tags, "nondeterministic_seeded" in tags, waits)
