"""Keeps the race check from the loads that Triton repeats to no purpose.

A tensor with fewer items than the program has threads is replicated: several threads load each
item, and a test of the thread's index lets only one of them store it. In a kernel that works in
place, the other loads race with that store. That is harmless unless their values are used, as
those of a scalar are that goes on to a larger tensor. So this finds the warps in which a load's
value can have an effect, and makes it `ld.unused` in the others.
"""

from __future__ import annotations

import functools
import operator
import re

from .flow import WARP, Function, Instruction


def warps_that_use(function: Function) -> dict[str, int]:
    """For each register, a bit for each warp in which its value may reach an instruction with an effect.

    It is by whole warps, since a shuffle may take a value to the lane that stores it.
    """
    starts = []
    for each in function.instructions:
        if each.has_effect:
            warps = sum({1 << thread // WARP for thread in function.threads_where(each.match["guard"])})
            starts += [(name, warps) for name in each.sources]
    return function.spread_back(starts)


def split(load: re.Match[str], warps: int) -> str:
    lines = [".reg .b32 gt_bit;", ".reg .pred gt_loads;", "mov.u32 gt_bit, %tid.x;",
             f"div.u32 gt_bit, gt_bit, {WARP};", f"bfe.u32 gt_bit, {warps}, gt_bit, 1;"]
    for bit, name in (1, "ld"), (0, "ld.unused"):
        lines += [f"setp.eq.and.u32 gt_loads, gt_bit, {bit}, {load['guard'] or 1};",
                  f"@gt_loads {load['operation'].replace('ld', name, 1)} {load['operands']};"]
    return f"{{ {' '.join(lines)} }}"


def mark_unused_loads(function: Function) -> dict[Instruction, str]:
    users = warps_that_use(function)
    edits = {}
    for each in function.instructions:
        match = each.match
        if match["operation"].startswith("ld.global"):
            warps = functools.reduce(operator.or_, (users[name] for name in each.results))
            if warps != (1 << len(function.threads) // WARP) - 1:
                edits[each] = split(match, warps)
        elif (re.match(r"(st|atom|red)\.global", match["operation"])
              and function.threads_where(match["guard"]) != function.threads):
            # Triton's warps never part, so the lanes beside the one that stores have all loaded.
            edits[each] = f"bar.warp.sync -1; {function.text[match.start():match.end()]}"
    return edits
