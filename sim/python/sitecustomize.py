"""Python imports this as it starts, because gputest puts its folder on PYTHONPATH."""

import os
import sys


def run_hidden_module() -> None:
    """Runs the sitecustomize that Python would have found without this one."""
    from importlib.machinery import PathFinder

    here = os.path.dirname(__file__)
    spec = PathFinder.find_spec(__name__, [folder for folder in sys.path if folder != here])
    if spec and spec.loader:
        from importlib.util import module_from_spec

        sys.modules[__name__] = module = module_from_spec(spec)
        spec.loader.exec_module(module)


if sys.version_info >= (3, 9):
    import gputest_sim

    gputest_sim.start()
run_hidden_module()
