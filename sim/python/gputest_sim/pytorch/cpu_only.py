"""A PyTorch without CUDA. A program may use it just for expected values, so only wanting CUDA is a skip."""

from __future__ import annotations

import functools
import os
import shlex
import sys
from typing import Any, Callable, NoReturn

import torch

from .. import skips


def skip() -> NoReturn:
    is_from_conda = os.path.isdir(f"{sys.prefix}/conda-meta") and "+" not in torch.__version__
    command = ("conda install -c conda-forge pytorch-gpu" if is_from_conda else
               f"{shlex.quote(sys.executable)} -m pip install --force-reinstall torch")
    skips.skip(f"torch {torch.__version__} is a build without CUDA, so it cannot use the simulated GPU",
               f"install its ordinary build, which needs no GPU here: {command}", cause="framework-cpu-only")


def asked_by_torch_only(question: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(question)
    def ask(*args: Any, **kwargs: Any) -> Any:
        asker = sys._getframe(1).f_globals.get("__name__", "")
        if not asker.startswith("torch.") or asker.startswith("torch.testing."):
            skip()
        return question(*args, **kwargs)
    return ask


def skip_when_cuda_is_wanted() -> None:
    for module in torch.cuda, getattr(torch, "accelerator", None):
        for name in ("is_available", "device_count") if module else ():
            setattr(module, name, asked_by_torch_only(getattr(module, name)))
    torch.cuda._lazy_init = skip
