"""Follows values through the registers of a function in Triton's PTX."""

from __future__ import annotations

import operator
import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Callable, Container

WARP = 32
SMALL = 1 << 15  # below this, a value is the same in any integer type
OPERATIONS: dict[str, Callable[..., int]] = {
    "mov": int, "cvt.u16": int, "cvt.u32": int, "cvt.u64": int,
    "and": operator.and_, "or": operator.or_, "shl": operator.lshift, "shr": operator.rshift,
    **{f"setp.{name}": getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge")},
}

INSTRUCTION = re.compile(r"(?:@(?P<guard>!?[%\w]+)\s+)?(?P<operation>[a-z][\w.:]*)\s(?P<operands>[^;]*);")
NOT_CODE = re.compile(r"//.*|^\s*\.(?:loc|file)\s.*|\.(?:reg|param|local|pragma)\s[^;)]*;|^\s*[$\w]+:(?!:)",
                      re.MULTILINE)
TARGET = re.compile(r"^\s*(?!\$L__tmp)[$\w]+:(?!:)", re.MULTILINE)
NAME = re.compile(r"(?<![\w$])[%a-zA-Z_][\w.]*")
FIRST_OPERAND = re.compile(r"\s*(\{.*?\}|\(.*?\)|[^,]*)", re.DOTALL)
EFFECT = re.compile(r"st(?!\.param)|atom|red\.|cp\.|bra|brx|call|bar|mbarrier|"
                    r"wgmma|tcgen05|tensormap|multimem")


@dataclass(eq=False)
class Instruction:
    match: re.Match[str]
    results: list[str]
    sources: list[str]
    has_effect: bool


def decode(match: re.Match[str], scope: int) -> Instruction:
    """Names without a % are those of calls and inline assembly, and are used again in other scopes."""
    def names(text: str) -> list[str]:
        return [name if name[0] == "%" else f"{name}#{scope}" for name in NAME.findall(text)]

    operands = match["operands"]
    is_math = match["operation"].startswith("call") and "__nv_" in operands
    has_effect = (bool(EFFECT.match(match["operation"])) and not is_math) or "func_retval" in operands
    first = FIRST_OPERAND.match(operands)
    is_address = operands.lstrip().startswith("[") and not match["operation"].startswith("st.param")
    end = first.end() if first and not is_address else 0
    # Of an instruction with an effect, the first operand may be read, or written, or both.
    sources = names(operands[0 if has_effect else end:]) + names(match["guard"] or "")
    return Instruction(match, names(operands[:end]), sources, has_effect)


def skip_copies(each: Instruction, copies: dict[str, list[str]]) -> None:
    """LLVM gives one variable of a loop its first value from another, which it has nothing to do with later.

    `copies` has the sources of the registers that moves have set since the last target of a branch.
    """
    is_move = each.match["operation"].startswith("mov") and not each.match["guard"]
    if is_move:
        each.sources = [source for name in each.sources for source in copies.get(name, [name])]
    for name in each.results:
        copies.pop(name, None)
    if is_move:
        copies.update(dict.fromkeys(each.results, each.sources))


class Function:
    def __init__(self, text: str, warp_count: int) -> None:
        code = NOT_CODE.sub(lambda match: " " * len(match[0]), text)
        self.text = text
        self.threads = set(range(warp_count * WARP))
        self.values: dict[str, list[int] | None] = {"%tid.x": sorted(self.threads)}
        self.instructions: list[Instruction] = []
        self.definitions: dict[str, list[Instruction]] = defaultdict(list)
        copies: dict[str, list[str]] = {}
        scope = end = 0
        for match in INSTRUCTION.finditer(code, code.find("{")):
            scope += code.count("{", end, match.start())
            if TARGET.search(text, end, match.start()):
                copies.clear()
            end = match.end()
            self.instructions.append(decode(match, scope))
            skip_copies(self.instructions[-1], copies)
            for name in self.instructions[-1].results:
                self.definitions[name].append(self.instructions[-1])

    def value(self, operand: str, depth: int = 12) -> list[int] | None:
        """In each thread, if nothing but the thread's index goes into it."""
        if re.fullmatch(r"\d{1,4}", operand):
            return [int(operand)] * len(self.threads)
        if operand not in self.values and depth:
            self.values[operand] = None  # for one that depends on itself
            found = [self.compute(each.match, depth - 1) for each in self.definitions[operand]]
            self.values[operand] = found[0] if found and found.count(found[0]) == len(found) else None
        return self.values.get(operand)

    def compute(self, match: re.Match[str], depth: int) -> list[int] | None:
        parts, (_, *operands) = match["operation"].split("."), match["operands"].split(",")
        operation = OPERATIONS.get(parts[0]) or OPERATIONS.get(".".join(parts[:2]))
        if match["operation"] == "shfl.sync.idx.b32" and "".join(operands[1:]) == " 0 31 -1":
            lanes = self.value(operands[0].strip(), depth)  # as Triton gets the index of the warp
            return lanes and [lanes[thread - thread % WARP] for thread in range(len(lanes))]
        if match["guard"] or not operation or len(operands) != (1 if operation is int else 2):
            return None
        sources = [self.value(operand.strip(), depth) or [] for operand in operands]
        results = list(map(operation, *sources))
        return results if results and max(results) < SMALL else None

    def threads_where(self, predicate: str | None) -> set[int]:
        """It is false in all the others."""
        values = self.value(predicate) if predicate else None
        definitions = self.definitions[predicate] if predicate else []
        if not values and [each.match["operation"] for each in definitions] == ["and.pred"]:
            return self.threads.intersection(*map(self.threads_where, definitions[0].sources))
        return {thread for thread, value in enumerate(values) if value} if values else self.threads

    def matching(self, operation: re.Pattern[str]) -> set[Instruction]:
        return {each for each in self.instructions if operation.match(each.match["operation"])}

    def spread_back(self, starts: list[tuple[str, int]], ends: Container[Instruction] = ()) -> dict[str, int]:
        """Each register gets the bits of all the `starts` that its value may reach, short of the `ends`."""
        found: dict[str, int] = defaultdict(int)
        pending = list(starts)
        while pending:
            name, bits = pending.pop()
            if bits & ~found[name]:
                found[name] |= bits
                pending += [(source, bits) for each in self.definitions[name] if each not in ends
                            for source in each.sources]
        return found


def rewrite(ptx: str, warp_count: int, edit: Callable[[Function], dict[Instruction, str]]) -> str:
    """`edit` gives the text that is to replace some of a function's instructions."""
    code, *sections = re.split(r"(?m)(?=^\s*\.section\s)", ptx, maxsplit=1)
    heading, *texts = re.split(r"(?m)(?=^(?:\.visible |\.weak )?\.(?:entry|func)\s)", code)
    pieces = [heading]
    for text in texts:
        function, end = Function(text, warp_count), 0
        edits = edit(function)
        for each in filter(edits.__contains__, function.instructions):
            pieces += [text[end:each.match.start()], edits[each]]
            end = each.match.end()
        pieces.append(text[end:])
    return "".join(pieces + sections)
