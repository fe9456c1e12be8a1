"""Counts the statements of the project's @triton.jit functions, in the files of support/protocol/jit.h.

Each statement gets a mark before Triton optimises it, so the counts are exact, and a branch on a
constexpr that no test takes shows as not run.
"""

from __future__ import annotations

import ast
import contextvars
import hashlib
import inspect
import os
import re
import textwrap
from importlib import import_module
from pathlib import Path
from types import FunctionType
from typing import Any, Iterable, Iterator

from .. import callers, skips

COUNTER_BYTES = 8

# Triton refuses anything with an effect in a function that tl.map_elementwise calls.
_may_mark = contextvars.ContextVar("may_mark", default=True)


class CountLine(ast.stmt):
    """Stands before a statement, and has its line."""


def is_on() -> bool:
    return "GPUTEST_SIM_JIT_NOTES" in os.environ


def is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def place(file: str, line: int) -> bytes:
    return b"%d:%s\0" % (line, os.fsencode(os.path.abspath(file)))


def describe(places: Iterable[bytes]) -> tuple[str, bytes]:
    """The name and the heading of the file that counts these places."""
    heading = b"".join(places) + b"\0"
    return f"{hashlib.sha256(heading).hexdigest()[:32]}.lines", heading + bytes(-len(heading) % COUNTER_BYTES)


def statements_in(node: ast.AST) -> Iterator[ast.stmt]:
    for statement in [*getattr(node, "body", []), *getattr(node, "orelse", [])]:
        yield statement
        yield from statements_in(statement)


def list_lines(kernel: Any) -> None:
    """With counts of 0, so that a function that is never compiled is in the figure too."""
    source = getattr(kernel, "raw_src", None) or inspect.getsourcelines(kernel.fn)[0]  # which is slow
    definition = ast.parse(textwrap.dedent("".join(source))).body[0]
    places = [place(kernel.fn.__code__.co_filename, kernel.starting_line_number + statement.lineno - 1)
              for statement in statements_in(definition) if not is_docstring(statement)]
    name, heading = describe(places)
    path = Path(os.environ["GCOV_PREFIX"], f"listed-{name}")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(heading + bytes(COUNTER_BYTES * len(places)))


def emit_mark(generator: Any, node: CountLine) -> None:
    where = place(generator.file_name, generator.begin_line + node.lineno)
    builder = generator.builder
    with skips.on_own_failure("triton.emit_mark"):
        builder.create_inline_asm(f"gt.count at_{where.hex()};", "=r", [], [builder.get_int32_ty()], False, 1)


def number_counters(ptx: str) -> str:
    numbers: dict[bytes, int] = {}
    ptx = re.sub(r"(?<=gt\.count )at_(\w+)",
                 lambda mark: str(numbers.setdefault(bytes.fromhex(mark[1]), len(numbers))), ptx)
    if not numbers:
        return ptx
    name, heading = describe(numbers)
    path = f"/{name}".encode()  # the runtime puts it below GCOV_PREFIX
    return f'{ptx}\n.pragma "gputest coverage lines {len(numbers)} {path.hex()} {heading.hex()}";\n'


def leave_out_mapped_functions(generator: Any) -> None:
    their_call = generator.call_Function

    def call(self: Any, node: ast.AST, function: Any, *arguments: Any) -> Any:
        is_map = isinstance(function, FunctionType) and function.__name__ == "map_elementwise"
        before = _may_mark.set(_may_mark.get() and not is_map)
        try:
            return their_call(self, node, function, *arguments)
        finally:
            _may_mark.reset(before)

    generator.call_Function = call


def adapt(triton: Any) -> None:
    generator = import_module("triton.compiler.code_generator").CodeGenerator
    visit_statements, define = generator.visit_compound_statement, triton.JITFunction.__init__

    def visit_with_marks(self: Any, statements: Any) -> None:
        marked: list[ast.stmt] = []
        for statement in statements if isinstance(statements, list) else [statements]:
            if _may_mark.get() and not is_docstring(statement) and callers.is_users(self.file_name):
                marked.append(ast.copy_location(CountLine(), statement))
            marked.append(statement)
        visit_statements(self, marked)

    def define_and_list(self: Any, *arguments: Any, **keywords: Any) -> None:
        define(self, *arguments, **keywords)
        with skips.on_own_failure("triton.list_lines"):
            if callers.is_users(self.fn.__code__.co_filename):
                list_lines(self)

    generator.visit_CountLine = emit_mark
    generator.visit_compound_statement = visit_with_marks
    if hasattr(triton.language, "map_elementwise"):
        leave_out_mapped_functions(generator)
    triton.JITFunction.__init__ = define_and_list
