"""Makes Triton's autotuner, and libraries' subclasses of it, settle on what tuning.py chooses."""

from __future__ import annotations

import functools
import math
import os
from typing import TYPE_CHECKING, Any, Callable

from .. import skips

if TYPE_CHECKING:
    from .tuning import Choices


class State:
    """What we keep for one autotuner."""

    def __init__(self) -> None:
        self.untried: list[Any] = []
        self.times: dict[int, float] = {}  # by the id of a configuration
        self.check_launch: Callable[[], None] | None = None
        self.choices: Choices | None = None

    def tune(self, tuner: Any, arguments: dict[str, Any], bench: Callable[..., Any]) -> None:
        configs, self.untried = self.untried, []
        with skips.on_own_failure("triton.tune"):
            from .tuning import Tuning  # it needs PyTorch, which may be what imports Triton

            tuning = Tuning(tuner, arguments)
        first = (int(os.environ.get("GPUTEST_SIM_SCHEDULE") or 1) - 1) % len(configs)
        for config in configs[first:] + configs[:first]:
            tuning.try_out(config, functools.partial(bench, config=config))
        with skips.on_own_failure("triton.choose"):
            self.times = {id(config): math.inf if config in tuning.unfit else 2.0 for config in configs}
            chosen = tuning.choose()
            if chosen:
                self.times[id(chosen.config)] = 1.0
                self.check_launch = functools.partial(tuning.check_launch, chosen)
                self.choices = tuning.choices(chosen) or self.choices
            if self.choices:
                self.choices.offer()


def state_of(tuner: Any) -> State:
    state: State = vars(tuner).setdefault("_gputest", State())
    return state


def adapt(autotuner: Any) -> None:
    their_prune, their_bench, their_run = autotuner.prune_configs, autotuner._bench, autotuner.run

    def prune_configs(self: Any, kwargs: dict[str, Any]) -> Any:
        """Each tuning starts here."""
        state_of(self).untried = list(their_prune(self, kwargs))
        return list(state_of(self).untried)

    def bench(self: Any, /, *args: Any, config: Any, **meta: Any) -> Any:
        state = state_of(self)
        if any(config is each for each in state.untried):
            state.tune(self, {**self.nargs, **meta}, functools.partial(their_bench, self, *args, **meta))
        time = state.times.pop(id(config), None)
        return [time] * 3 if time else their_bench(self, *args, config=config, **meta)

    def run(self: Any, /, *args: Any, **kwargs: Any) -> Any:
        state = state_of(self)
        if state.choices:
            state.choices.offer()
        try:
            kernel = their_run(self, *args, **kwargs)
            if state.check_launch and not kwargs.get("warmup"):
                with skips.on_own_failure("triton.check_launch"):
                    state.check_launch()
            return kernel
        finally:
            state.check_launch = None

    autotuner.prune_configs, autotuner._bench, autotuner.run = prune_configs, bench, run
    # With times from its cache, a second run would not check the other configurations.
    autotuner.check_disk_cache = lambda self, key, configs, benchmark: benchmark()
