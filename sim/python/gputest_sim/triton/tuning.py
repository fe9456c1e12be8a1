"""One tuning of a kernel: each configuration runs once from the same data, and the results are compared.

A GPU may settle on any configuration. Results that differ need not be wrong, since they may be partial
sums, say. So the test's own assertions judge: the runner repeats the case with each distinct result.
"""

from __future__ import annotations

import ctypes
import inspect
import math
import os
from dataclasses import dataclass
from typing import Any, Callable

from .. import callers, runtime, skips
from .snapshots import Snapshot, Tensors, farthest

MOST_CHOICES = 4

_offer, _report = runtime.load().gt_python_offer_choices, runtime.load().gt_python_report_tuning
_offer.argtypes = [ctypes.c_void_p, ctypes.c_char_p, ctypes.c_int]
_report.argtypes = [ctypes.c_void_p, ctypes.c_char_p, ctypes.c_char_p]


@dataclass
class Trial:
    config: Any
    result: Snapshot
    left: Snapshot  # once the tuner's hooks have put back what they keep


def line_of(function: Any) -> int | None:
    """That of its `def`, if the user wrote it."""
    file = function.__code__.co_filename
    if not callers.is_users(file):
        return runtime.script_line()
    source, first = inspect.getsourcelines(function)
    starts = [line.lstrip().startswith("def ") for line in source]
    return runtime.make_line(file, first + starts.index(True))


def describe(config: Any) -> str:
    settings = {**config.kwargs, "num_warps": config.num_warps, "num_stages": config.num_stages}
    return ", ".join(f"{name}={value}" for name, value in settings.items())


@dataclass
class Choices:
    """What a case tells the runner, if it uses a kernel whose configurations disagree."""

    line: int | None
    message: str
    count: int

    def offer(self) -> None:
        _offer(self.line, self.message.encode(), self.count)


class Tuning:
    def __init__(self, tuner: Any, arguments: dict[str, Any]) -> None:
        self.tuner = tuner
        self.tensors = Tensors(arguments)
        self.distinct: list[Trial] = []  # the first that fits, and then the farthest from it
        self.unfit: list[Any] = []

    def try_out(self, config: Any, bench: Callable[[], Any]) -> None:
        results, their_hook = [], self.tuner.post_hook

        def save_result(*arguments: Any, **keywords: Any) -> None:
            with skips.on_own_failure("triton.save_result"):
                results.append(self.tensors.save())
            their_hook(*arguments, **keywords)

        self.tuner.post_hook = save_result
        try:
            times = bench()
        finally:
            self.tuner.post_hook = their_hook
        with skips.on_own_failure("triton.try_out"):
            if times == [math.inf] * 3:
                self.unfit.append(config)
            else:  # a do_bench of the user's own may never call the kernel
                self.keep(Trial(config, results[0] if results else self.tensors.start, self.tensors.save()))
            self.tensors.restore(self.tensors.start)

    def keep(self, trial: Trial) -> None:
        if all(farthest(kept.result, trial.result)[0] > 1 for kept in self.distinct):
            first, *others = *self.distinct, trial
            others.sort(key=lambda other: farthest(first.result, other.result), reverse=True)
            self.distinct = [first, *others][:MOST_CHOICES]

    def choose(self) -> Trial | None:
        """Leaves the tensors as if no other had run, or they would fill in what this one leaves out."""
        if not self.distinct:
            return None
        chosen = self.distinct[int(os.environ.get("GPUTEST_SIM_CHOICE", 0)) % len(self.distinct)]
        self.tensors.restore(chosen.left)
        return chosen

    def choices(self, chosen: Trial) -> Choices | None:
        other = next((trial for trial in self.distinct if trial is not chosen), None)
        if not other:
            return None
        return Choices(
            line_of(self.tuner.base_fn),
            f"the autotuner may choose {describe(chosen.config)} for '{self.tuner.base_fn.__name__}', "
            f"as it did here\nthat leaves other values in '{farthest(other.result, chosen.result)[1]}' "
            f"than {describe(other.config)} does", len(self.distinct))

    def check_launch(self, chosen: Trial) -> None:
        """Call it after the launch that follows the tuning."""
        error, name = farthest(chosen.result, self.tensors.now())
        if error > 1:
            message = (f"the autotuner runs '{self.tuner.base_fn.__name__}' many times before the launch "
                       f"that counts, and each run changes '{name}' again")
            hint = f"give triton.autotune restore_value=['{name}'], or reset_to_zero if that starts as zeros"
            _report(line_of(self.tuner.base_fn), message.encode(), hint.encode())
