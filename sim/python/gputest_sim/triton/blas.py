"""Triton's wrapper of cuBLASLt, which its users take for a reference. The real one loads NVIDIA's library."""

from __future__ import annotations

from importlib import import_module
from typing import Any, NoReturn

from .. import skips


class CublasLt:
    """`b` is transposed in both products."""

    def __init__(self, workspace: Any) -> None:
        pass

    def matmul(self, a: Any, b: Any, c: Any) -> None:
        c.copy_(a.float() @ b.float().T)

    def gemm(self, a: Any, b: Any, c: Any, d: Any, alpha: float, beta: float) -> None:
        d.copy_(c.float().addmm(a.float(), b.float().T, alpha=alpha, beta=beta))

    def block_scaled_matmul_mxfp8(self, *_: Any) -> NoReturn:
        skips.skip("cuBLASLt's block-scaled products")

    block_scaled_matmul_nvfp4 = block_scaled_matmul_mxfp8


def adapt() -> None:
    import_module("triton._C.libtriton").nvidia.cublas.CublasLt = CublasLt
