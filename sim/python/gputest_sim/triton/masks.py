"""Marks what a load with a mask and no `other` leaves in the lanes that it skips.

Triton calls those values undefined, and fills in zeros. Much code counts on that in a sum. So a load is
marked only if its value can reach a reduction or a scan through an operation for which zero is not
neutral, such as a maximum or an exponential.
"""

from __future__ import annotations

import os
import re
from typing import Any, Iterable

from .flow import Function, Instruction

Line = tuple[str, int]

CROSSES_LANES = re.compile(r"shfl\.sync\.(bfly|up|down)|redux")
SPOILT_BY_ZERO = re.compile(r"min|max|redux\.sync\.(min|max)|ex2|lg2|rcp|call")
ENDS_THE_SEARCH = re.compile(r"abs|shfl")
ZERO = re.compile(r"\s*(%\w+), 0x0")
LOC = re.compile(r"\.loc\s+(\d+) (\d+)")


def lines_without_other(module: Any) -> set[Line]:
    """From Triton's last IR, since in PTX such a load looks like one with an integer `other` of 0."""
    lines = set()

    def visit(operation: Any) -> None:
        if operation.get_name() == "tt.load" and operation.get_num_operands() == 2:
            location = getattr(operation.get_result(0), "get_loc", str)()  # it came with Triton 3.5
            place = re.search(r'"([^"]*)":(\d+):\d+', str(location))
            lines.update([(os.path.basename(place[1]), int(place[2]))] if place else [])

    module.walk(visit)
    return lines


def numbered(lines: set[Line], ptx: str) -> set[tuple[str, str]]:
    """As a .loc directive has them."""
    files = re.findall(r'\.file\s+(\d+)\s+"(.*)"', ptx)
    return {(number, str(line)) for number, path in files for name, line in lines
            if name == os.path.basename(path)}


def registers_that_need_other(function: Function) -> set[str]:
    def sources_of(instructions: Iterable[Instruction]) -> list[tuple[str, int]]:
        return [(name, 1) for each in instructions for name in each.sources]

    crossing = function.spread_back(sources_of(function.matching(CROSSES_LANES)))
    spoilt = [each for each in function.matching(SPOILT_BY_ZERO)
              if CROSSES_LANES.match(each.match["operation"]) or any(map(crossing.get, each.results))]
    return set(function.spread_back(sources_of(spoilt), function.matching(ENDS_THE_SEARCH)))


def mark_masked_lanes(function: Function, lines: set[tuple[str, str]]) -> dict[Instruction, str]:
    """What is to replace each instruction that fills in such a zero."""
    needy = registers_that_need_other(function) if lines else set()
    marks = {}
    for each in function.instructions:
        zero = each.match["operation"].startswith("mov.u") and ZERO.fullmatch(each.match["operands"])
        if zero and zero[1] in needy:
            place = LOC.match(function.text, max(function.text.rfind(".loc\t", 0, each.match.start()), 0))
            if place and place.groups() in lines:
                marks[each] = f"gt.unset.masked.b{each.match['operation'][5:]} {zero[1]};"
    return marks
