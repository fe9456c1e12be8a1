"""What Triton links in place of NVIDIA's libdevice: the functions that are a few PTX instructions.

The others stay calls, which the engine answers by name (sim/engine/ptx/builtins).
"""

from __future__ import annotations

import functools
import hashlib
import os
from typing import Iterator

from .. import runtime

# A function's name, the types of its result and arguments as inline assembly names them, and its PTX.
Function = tuple[str, str, str]

LLVM_TYPES = {"f": "float", "d": "double", "r": "i32", "l": "i64"}
ROUNDINGS = {"rn": "rn", "rz": "rz", "ru": "rp", "rd": "rm"}
INTEGERS = {"int": ("r", "s32"), "uint": ("r", "u32"), "ll": ("l", "s64"), "ull": ("l", "u64")}
LOG2_E, LOG2_10, LN_2, LOG10_2 = "0f3FB8AA3B", "0f40549A78", "0f3F317218", "0f3E9A209B"


def instruction(name: str, types: str, operation: str) -> Function:
    return name, types, f"{operation} {', '.join(f'${i}' for i in range(len(types)))};"


def sequence(name: str, types: str, temporary: str, ptx: str) -> Function:
    """`ptx` may use the registers t and u, of the type `temporary`."""
    return name, types, f"{{ .reg .{temporary} t, u; {ptx} }}"


def rounded(p: str, real: str, mode: str, ptx_mode: str) -> Iterator[Function]:
    """`p` is f or d, as in both the names and the types."""
    word, f = ("float", "f") if p == "f" else ("double", "")
    for name, count in ("add", 2), ("sub", 2), ("mul", 2), ("div", 2), ("rcp", 1), ("sqrt", 1):
        yield instruction(f"{p}{name}_{mode}", p * (count + 1), f"{name}.{ptx_mode}.{real}")
    yield instruction(f"fma{f}_{mode}", p * 4, f"fma.{ptx_mode}.{real}")
    for name, (i, integer) in INTEGERS.items():
        yield instruction(f"{word}2{name}_{mode}", i + p, f"cvt.{ptx_mode}i.{integer}.{real}")
        yield instruction(f"{name}2{word}_{mode}", p + i, f"cvt.{ptx_mode}.{real}.{integer}")
    if p == "d":
        yield instruction(f"double2float_{mode}", "fd", f"cvt.{ptx_mode}.f32.f64")


def of_reals(p: str, real: str, f: str) -> Iterator[Function]:
    for mode, ptx_mode in ROUNDINGS.items():
        yield from rounded(p, real, mode, ptx_mode)
    for name, mode in ("floor", "rmi"), ("ceil", "rpi"), ("trunc", "rzi"), ("rint", "rni"):
        yield instruction(name + f, p * 2, f"cvt.{mode}.{real}.{real}")
    yield instruction(f"fabs{f}", p * 2, f"abs.{real}")
    yield instruction(f"sqrt{f}", p * 2, f"sqrt.rn.{real}")
    yield instruction(f"rsqrt{f}", p * 2, f"rsqrt.approx.{real}")
    yield instruction(f"llrint{f}", "l" + p, f"cvt.rni.s64.{real}")
    yield sequence(f"llround{f}", "l" + p, real,
                   f"copysign.{real} t, $1, 0.5; add.rz.{real} t, t, $1; cvt.rzi.s64.{real} $0, t;")
    finite = "finitef" if f else "isfinited"
    for name, test in (f"isnan{p}", "notanumber"), (f"isinf{p}", "infinite"), (finite, "finite"):
        yield sequence(name, "r" + p, "pred", f"testp.{test}.{real} t, $1; selp.b32 $0, 1, 0, t;")


def of_integers(u: str, s: str) -> Iterator[Function]:
    """`u` is in the names of the unsigned forms, and `s` in PTX's types."""
    yield instruction(f"{u}mulhi", "rrr", f"mul.hi.{s}32")
    yield instruction(f"{u}mul64hi", "lll", f"mul.hi.{s}64")
    yield instruction(f"{u}mul24", "rrr", f"mul24.lo.{s}32")
    yield instruction(f"{u}sad", "rrrr", f"sad.{s}32")
    for name, first, last in ("hadd", "and", "add"), ("rhadd", "or", "sub"):
        yield sequence(u + name, "rrr", "b32",
                       f"{first}.b32 t, $1, $2; xor.b32 u, $1, $2; shr.{s}32 u, u, 1; {last}.s32 $0, t, u;")


def of_bits(i: str, bits: int, ll: str) -> Iterator[Function]:
    yield instruction(f"{ll}abs", i * 2, f"abs.s{bits}")
    yield instruction(f"brev{ll}", i * 2, f"brev.b{bits}")
    yield instruction(f"clz{ll}", "r" + i, f"clz.b{bits}")
    yield instruction(f"popc{ll}", "r" + i, f"popc.b{bits}")
    yield sequence(f"ffs{ll}", "r" + i, f"b{bits}",
                   f"brev.b{bits} t, $1; bfind.shiftamt.u{bits} $0, t; add.s32 $0, $0, 1;")


def fast_ones() -> Iterator[Function]:
    yield instruction("exp2f", "ff", "ex2.approx.f32")
    for name, operation in ("fast_log2f", "lg2"), ("fast_sinf", "sin"), ("fast_cosf", "cos"):
        yield instruction(name, "ff", f"{operation}.approx.f32")
    for name, factor in ("fast_expf", LOG2_E), ("fast_exp10f", LOG2_10):
        yield name, "ff", f"mul.rn.f32 $0, $1, {factor}; ex2.approx.f32 $0, $0;"
    for name, factor in ("fast_logf", LN_2), ("fast_log10f", LOG10_2):
        yield name, "ff", f"lg2.approx.f32 $0, $1; mul.rn.f32 $0, $0, {factor};"
    yield instruction("fast_fdividef", "fff", "div.approx.f32")
    yield instruction("fast_tanhf", "ff", "tanh.approx.f32")
    yield sequence("fast_powf", "fff", "f32",
                   "lg2.approx.f32 t, $1; mul.rn.f32 t, t, $2; ex2.approx.f32 $0, t;")
    yield sequence("fast_tanf", "ff", "f32",
                   "sin.approx.f32 t, $1; cos.approx.f32 u, $1; div.approx.f32 $0, t, u;")


def functions() -> Iterator[Function]:
    yield from (*of_reals("f", "f32", "f"), *of_reals("d", "f64", ""), *fast_ones())
    yield from (*of_integers("", "s"), *of_integers("u", "u"), *of_bits("r", 32, ""), *of_bits("l", 64, "ll"))
    for name in "int", "uint":
        yield instruction(f"float_as_{name}", "rf", "mov.b32")
        yield instruction(f"{name}_as_float", "fr", "mov.b32")
    yield instruction("double_as_longlong", "ld", "mov.b64")
    yield instruction("longlong_as_double", "dl", "mov.b64")
    yield instruction("saturatef", "ff", "cvt.sat.f32.f32")
    yield instruction("rcp64h", "dd", "rcp.approx.ftz.f64")
    yield "hiloint2double", "drr", "mov.b64 $0, {$2, $1};"
    yield "signbitf", "rf", "mov.b32 $0, $1; shr.u32 $0, $0, 31;"
    yield sequence("signbitd", "rd", "b32", "mov.b64 {t, u}, $1; shr.u32 $0, u, 31;")
    yield sequence("double2hiint", "rd", "b32", "mov.b64 {t, $0}, $1;")
    yield sequence("double2loint", "rd", "b32", "mov.b64 {$0, t}, $1;")
    yield sequence("byte_perm", "rrrr", "b32", "and.b32 t, $3, 0x7777; prmt.b32 $0, $1, $2, t;")
    yield sequence("frsqrt_rn", "ff", "f64",
                   "cvt.f64.f32 t, $1; sqrt.rn.f64 t, t; rcp.rn.f64 t, t; cvt.rn.f32.f64 $0, t;")


def define(name: str, types: str, ptx: str) -> str:
    result = LLVM_TYPES[types[0]]
    arguments = ", ".join(f"{LLVM_TYPES[letter]} %a{i}" for i, letter in enumerate(types[1:]))
    return (f"define {result} @__nv_{name}({arguments}) alwaysinline {{\n"
            f'  %r = call {result} asm "{ptx}", "={",".join(types)}"({arguments}) readnone nounwind\n'
            f"  ret {result} %r\n}}\n")


@functools.cache
def path() -> str:
    """Of a file with the functions as LLVM IR."""
    text = "".join(define(*function) for function in functions())
    file = runtime.cache_folder("triton") / f"math-{hashlib.sha256(text.encode()).hexdigest()[:16]}.ll"
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        draft = file.with_suffix(f".{os.getpid()}")
        draft.write_text(text)
        draft.replace(file)
    return str(file)
