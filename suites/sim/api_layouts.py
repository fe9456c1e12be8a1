"""Compares the simulator's API types with a CUDA toolkit's: api_layouts.py OURS THEIRS WORK_DIR.

Clang lists the structs, members, enumerators and macros that both sets of headers declare. One C
program prints their sizes, offsets and values, and is built against each set.
"""
import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any, Iterator

API_NAME = re.compile(r"cuda[A-Z]|CU[a-zD_]|nvrtc|NVRTC|nvJitLink|NVJITLINK|"
                      r"(?i:cu(blas|rand|fft|sparse|solver|dnn)|nccl|nvml|nvfatbin|cupti|fftw)")
PADDING = re.compile(r"reserved|pad$")
HEADERS = ["cuda_runtime_api.h", "library_types.h", "cublas_v2.h", "cublasLt.h", "cublasXt.h",
           "curand.h", "cufftXt.h", "cusparse.h", "cusolverMg.h", "cusolverRf.h", "cusolverSp.h", "cudnn.h",
           "nccl.h", "nvml.h", "nvFatbin.h", "cuda.h", "nvrtc.h", "nvJitLink.h", "cupti.h", "cufftw.h"]


def clang(folder: str, source: str, *flags: str) -> str:
    command = ["clang", "-w", "-I", folder, "-x", "c", "-", *flags]
    return subprocess.run(command, input=source, stdout=subprocess.PIPE, text=True,
                          check=True).stdout


def members(record: dict[str, Any], prefix: str = "") -> Iterator[str]:
    nested: dict[str, Any] = {}
    for node in record.get("inner", []):
        if node["kind"] == "RecordDecl":
            nested = node
        elif node["kind"] == "FieldDecl" and not PADDING.match(name := node.get("name", "")):
            if name and not node.get("isBitfield"):
                yield prefix + name
            if re.search(r"\((unnamed|anonymous)", node["type"]["qualType"]):
                yield from members(nested, f"{prefix}{name}." if name else prefix)


def layout(name: str, record: dict[str, Any]) -> Iterator[str]:
    yield from (f"sizeof({name})", f"_Alignof({name})")
    for member in members(record):
        yield f"__builtin_offsetof({name}, {member})"
        yield f"sizeof((({name} *)0)->{member})"


def expressions(folder: str, source: str) -> Iterator[str]:
    tree = json.loads(clang(folder, source, "-fsyntax-only", "-Xclang", "-ast-dump=json"))
    previous: dict[str, Any] = {}
    for node in tree["inner"]:
        name = node.get("name", "")
        if node["kind"] == "EnumDecl":
            names = (constant.get("name", "") for constant in node.get("inner", []))
            yield from filter(API_NAME.match, names)
        elif node["kind"] == "TypedefDecl" and API_NAME.match(name):
            yield f"sizeof({name})"
            if previous.get("completeDefinition") and "*" not in node["type"]["qualType"] and \
                    node["range"]["begin"].get("offset", 0) < previous["range"]["begin"].get("offset", 0):
                yield from layout(name, previous)
        elif node.get("completeDefinition") and API_NAME.match(name):
            yield from layout(f"{node['tagUsed']} {name}", node)
        previous = node
    macros = clang(folder, source, "-E", "-dM")
    yield from re.findall(r"^#define ((?:cuda|CU_|CUDA_ARRAY)\w+) \(*(?:[\w *]+\))?(?:-?\d|CU_)",
                          macros, re.M)


def evaluate(folder: str, source: str, shared: list[str], program: Path) -> list[str]:
    prints = "".join(f'printf("%lld\\n", (long long)({each}));\n' for each in shared)
    clang(folder, f"{source}#include <stdio.h>\nint main(void) {{\n{prints}}}", "-o", str(program))
    return subprocess.check_output([program], text=True).split()


def main(ours: str, theirs: str, work: str) -> int:
    source = "".join(f"#include <{name}>\n" for name in HEADERS if Path(theirs, name).exists())
    shared = sorted(set(expressions(ours, source)) & set(expressions(theirs, source)))
    values = [evaluate(folder, source, shared, Path(work, "layouts")) for folder in (ours, theirs)]
    wrong = [row for row in zip(shared, *values) if row[1] != row[2]]
    for expression, our_value, their_value in wrong:
        print(f"{expression} is {our_value}, but {their_value} in the toolkit")
    print(f"{len(shared)} compared, {len(wrong)} differ")
    return bool(wrong) or "sizeof(struct cudaDeviceProp)" not in shared


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
