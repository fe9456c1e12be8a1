"""Times on sim say nothing of a GPU's, so a benchmark runs once, as does each autotuned configuration."""

from __future__ import annotations

import inspect
from importlib import import_module
from typing import Any, Callable

MILLISECONDS = 1.0


def once(do_bench: Callable[..., Any], driver: Any, waits_first: bool) -> Callable[..., Any]:
    signature = inspect.signature(do_bench)

    def run_once(*arguments: Any, **keywords: Any) -> float | list[float]:
        given = signature.bind(*arguments, **keywords).arguments
        for tensor in given.get("grad_to_none") or []:
            tensor.grad = None
        synchronize = driver.active.get_device_interface().synchronize
        if waits_first:
            synchronize()
        given["fn"]()
        synchronize()
        quantiles = given.get("quantiles")
        if quantiles is None:
            return [MILLISECONDS] if given.get("return_mode") == "all" else MILLISECONDS
        return MILLISECONDS if len(quantiles) == 1 else [MILLISECONDS] * len(quantiles)

    return run_once


def adapt(triton: Any) -> None:
    """A benchmark's values go unused, so it may read inputs from another stream. A tuned kernel may not."""
    testing, driver = triton.testing, triton.runtime.driver
    tune = once(testing.do_bench, driver, waits_first=False)
    import_module("triton.backends.nvidia.driver").CudaDriver.get_benchmarker = lambda self: tune
    for name, function in list(vars(testing).items()):
        if name.startswith("do_bench"):
            setattr(testing, name, once(function, driver, waits_first=True))
