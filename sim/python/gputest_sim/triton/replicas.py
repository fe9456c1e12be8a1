"""Keeps the race check from the loads that Triton repeats to no purpose.

A tensor with fewer items than the program has threads is replicated: several threads load each
item, and a test of the thread's index lets only one of them store it. In a kernel that works in
place, the other loads race with that store. That is harmless unless their values are used, as
those of a scalar are that goes on to a larger tensor. So this finds the warps in which a load's
value can have an effect, and makes it `ld.unused` in the others.
"""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass

# The predicates, each a function of the thread's index alone, that all hold where an instruction runs.
Condition = frozenset[str]
ALWAYS: Condition = frozenset()
MOST_CONDITIONS = 8

INSTRUCTION = re.compile(r"(?:@(?P<guard>!?[%\w]+)\s+)?(?P<operation>[a-z][\w.:]*)\s(?P<operands>[^;]*);")
NOT_CODE = re.compile(r"//.*|^\s*\.(?:loc|file)\s.*|\.(?:reg|param|local|pragma)\s[^;)]*;|^\s*\$\w+:",
                      re.MULTILINE)
NAME = re.compile(r"(?<![\w$])[%a-zA-Z_][\w.]*")
FIRST_OPERAND = re.compile(r"\s*(\{.*?\}|\(.*?\)|[^,]*)", re.DOTALL)
EFFECT = re.compile(r"st(?!\.param)|atom|red\.|cp\.|bra|brx|call|bar|mbarrier|"
                    r"wgmma|tcgen05|tensormap|multimem")


@dataclass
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
    first = None if has_effect else FIRST_OPERAND.match(operands)
    split = first.end() if first else 0
    sources = names(operands[split:]) + names(match["guard"] or "")
    return Instruction(match, names(operands[:split]), sources, has_effect)


class Function:
    def __init__(self, text: str) -> None:
        code = NOT_CODE.sub(lambda match: " " * len(match[0]), text)
        self.instructions: list[Instruction] = []
        self.definitions: dict[str, list[Instruction]] = defaultdict(list)
        scope = end = 0
        for match in INSTRUCTION.finditer(code, code.find("{")):
            scope += code.count("{", end, match.start())
            end = match.end()
            self.instructions.append(decode(match, scope))
            for name in self.instructions[-1].results:
                self.definitions[name].append(self.instructions[-1])

    def only_definition(self, name: str) -> Instruction | None:
        found = self.definitions[name]
        return found[0] if len(found) == 1 and name[0] == "%" and not found[0].match["guard"] else None

    def recipe(self, name: str, depth: int = 8) -> list[str] | None:
        """The instructions that make a register from the thread's index, if nothing else goes into it."""
        if name == "%tid.x":
            return []
        definition = self.only_definition(name)
        if not definition or not definition.sources or not depth:
            return None
        lines = []
        for source in definition.sources:
            steps = self.recipe(source, depth - 1)
            if steps is None:
                return None
            lines += steps
        return [*lines, definition.match[0]]

    def condition(self, predicate: str | None) -> Condition:
        definition = self.only_definition(predicate) if predicate else None
        if definition and definition.match["operation"] == "and.pred":
            return ALWAYS.union(*map(self.condition, definition.sources))
        return frozenset([predicate]) if predicate and self.recipe(predicate) else ALWAYS

    def uses(self) -> dict[str, set[Condition]]:
        """For each register, the conditions of the instructions with an effect that its value reaches."""
        found: dict[str, set[Condition]] = defaultdict(set)
        pending = [(name, self.condition(each.match["guard"]))
                   for each in self.instructions if each.has_effect for name in each.sources]
        while pending:
            name, condition = pending.pop()
            if len(found[name]) == MOST_CONDITIONS and condition not in found[name]:
                condition = ALWAYS
            if condition not in found[name] and ALWAYS not in found[name]:
                found[name].add(condition)
                pending += [(source, condition) for each in self.definitions[name] for source in each.sources]
        return found

    def split(self, load: re.Match[str], conditions: set[Condition]) -> str:
        """By whole warps, since a shuffle may take a value to a lane that stores it."""
        lines = [".reg .pred gt_used, gt_one;", "mov.pred gt_used, 0;"]
        for condition in sorted(sorted(each) for each in conditions):
            lines.append("mov.pred gt_one, 1;")
            for predicate in condition:
                lines += [*(self.recipe(predicate) or []), f"and.pred gt_one, gt_one, {predicate};"]
            lines.append("or.pred gt_used, gt_used, gt_one;")
        for vote, used, name in ("any", "gt_used", "ld"), ("all", "!gt_used", "ld.unused"):
            lines += [f"vote.sync.{vote}.pred gt_one, {used}, -1;",
                      f"and.pred gt_one, gt_one, {load['guard'] or 1};",
                      f"@gt_one {load['operation'].replace('ld', name, 1)} {load['operands']};"]
        return f"{{ {' '.join(lines)} }}"


def rewrite_function(text: str) -> str:
    function = Function(text)
    uses = function.uses()
    pieces, end = [], 0
    for each in function.instructions:
        match, operation = each.match, each.match["operation"]
        conditions = {condition for name in each.results for condition in uses[name]}
        if operation.startswith("ld.global") and conditions and ALWAYS not in conditions:
            pieces += [text[end:match.start()], function.split(match, conditions)]
            end = match.end()
        elif re.match(r"(st|atom|red)\.global", operation) and function.condition(match["guard"]):
            # Triton's warps never part, so the lanes beside the one that stores have all loaded.
            pieces += [text[end:match.start()], "bar.warp.sync -1; "]
            end = match.start()
    return "".join(pieces) + text[end:]


def mark_unused_loads(ptx: str) -> str:
    code, *sections = re.split(r"(?m)(?=^\s*\.section\s)", ptx, maxsplit=1)
    heading, *functions = re.split(r"(?m)(?=^(?:\.visible |\.weak )?\.(?:entry|func)\s)", code)
    return "".join([heading, *map(rewrite_function, functions), *sections])
