"""Ends Triton's compiler at PTX, with nothing of NVIDIA's in it: neither ptxas nor libdevice."""

from __future__ import annotations

import hashlib
import os
import re
from importlib import import_module
from pathlib import Path
from typing import Any

from .. import skips
from . import coverage, flow, libdevice, masks, replicas


def mark_library_files(ptx: str, folder: str) -> str:
    """So that a finding within tl.sum, say, is at the line that calls it."""
    return re.sub(rf'^\s*\.file\s+\d+\s+"{re.escape(folder)}/.*"', r"\g<0>, library", ptx, flags=re.MULTILINE)


def keep_lines_in_assembly(ptx: str) -> str:
    """LLVM takes each line of inline assembly, as a load is, for a further line of the source."""
    return re.sub(r"// begin inline asm.*?// end inline asm",
                  lambda assembly: re.sub(r"\.loc\s.*", "", assembly[0]), ptx, flags=re.DOTALL)


def own_digest() -> str:
    sources = sorted(Path(__file__).parent.glob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()


def end_at_ptx(backend: Any, triton_folder: str) -> None:
    their_hash, their_llir, _ = backend.hash, backend.make_llir, backend.make_cubin
    ours = f"-gputest-{own_digest()}-{coverage.is_on()}"

    def make_llir(self: Any, module: Any, metadata: dict[str, Any], *options: Any) -> Any:
        with skips.on_own_failure("triton.make_llir"):
            metadata["gputest_lines"] = masks.lines_without_other(module)
        return their_llir(self, module, metadata, *options)

    def make_cubin(self: Any, ptx: str, metadata: dict[str, Any], *options: Any) -> bytes:
        with skips.on_own_failure("triton.make_cubin"):
            ptx = keep_lines_in_assembly(mark_library_files(ptx, triton_folder))
            lines = masks.numbered(metadata.pop("gputest_lines", set()), ptx)
            ptx = flow.rewrite(ptx, metadata["num_warps"], lambda function: {
                **replicas.mark_unused_loads(function), **masks.mark_masked_lanes(function, lines)})
            return f'{coverage.number_counters(ptx)}\n.pragma "gputest triton";\n\0'.encode()

    backend.make_llir, backend.make_cubin = make_llir, make_cubin
    # Even in a cache that a test names itself, our entries and those for a GPU then stay apart.
    backend.hash = lambda self: their_hash(self) + ours


def link_our_math(llvm: Any) -> None:
    link = llvm.link_extern_libs

    def link_extern_libs(module: Any, paths: list[str]) -> None:
        for path in paths:
            if not os.path.basename(path).startswith("libdevice"):
                skips.skip(f"this Triton kernel links {path}, which NVIDIA's tools may have made; their "
                           "licence forbids translating their output for another platform",
                           "run this on a GPU")
        with skips.on_own_failure("triton.link_extern_libs"):
            link(module, [libdevice.path()])

    llvm.link_extern_libs = link_extern_libs


def adapt(triton: Any) -> None:
    compiler = import_module("triton.backends.nvidia.compiler")
    link_our_math(compiler.llvm)
    end_at_ptx(compiler.CUDABackend, os.path.dirname(triton.__file__))
