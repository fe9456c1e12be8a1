"""Gives torch.utils.cpp_extension our toolkit, and our cache for what `load` and `load_inline` build."""

from __future__ import annotations

import contextlib
import fcntl
import functools
import hashlib
import inspect
import os
import re
import shutil
import subprocess
import time
from pathlib import Path
from typing import Any, Callable, Iterator

from .. import runtime, skips
from . import inline

# Ninja does not see these change.
VARIABLES = ("NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS", "GPUTEST_SIM_ENGINE", "GPUTEST_SIM_CLANG",
             "CUDA_HOME", "CPATH")
COUNTING = ["--coverage", "-fprofile-update=atomic", "-O0"]
TWO_WEEKS = 14 * 24 * 3600


def digest(*values: object) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()[:16]


def folder_for(arguments: dict[str, Any]) -> Path:
    """Inline sources are a part of the key, since tests often give several of them one name."""
    compiler = os.stat(runtime.TOOLKIT.parents[2] / "bin/gputest-nvcc")
    choices = {name: value for name, value in arguments.items() if name not in ("build_directory", "verbose")}
    key = digest(choices, os.getcwd(), compiler.st_mtime_ns, list(map(os.environ.get, VARIABLES)))
    return runtime.cache_folder("torch_extensions") / f"{arguments['name']}-{key}"


def add_flags(arguments: dict[str, Any], is_counted: bool) -> None:
    host = ["-g", *COUNTING] if is_counted else []
    for_nvcc = [word for flag in host for word in ("-Xcompiler", flag)]
    for name, flags in ("extra_cflags", host), ("extra_cuda_cflags", for_nvcc), ("extra_ldflags", host[1:2]):
        arguments[name] = [*(arguments.get(name) or []), *flags]


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The lock that some versions of torch take outlasts a process that is killed."""
    folder.mkdir(parents=True, exist_ok=True)
    with open(folder / "gputest.lock", "w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        (folder / "lock").unlink(missing_ok=True)
        yield


def remove_stale_objects(folder: Path) -> None:
    """Ninja misses an edit that leaves a file with an old mtime."""
    if not (folder / ".ninja_deps").exists():
        return
    listing = subprocess.run(["ninja", "-t", "deps"], cwd=folder, capture_output=True, text=True).stdout
    for heading, *inputs in (entry.splitlines() for entry in listing.split("\n\n") if entry.strip()):
        target = folder / heading.partition(": #deps")[0]
        with contextlib.suppress(FileNotFoundError):  # which Ninja does notice
            if max(os.stat(folder / name.strip()).st_ctime_ns for name in inputs) > target.stat().st_mtime_ns:
                target.unlink()


def remove_unused(root: Path) -> None:
    for lock in root.glob("*/gputest.lock"):
        if time.time() - lock.stat().st_mtime > TWO_WEEKS:
            shutil.rmtree(lock.parent, ignore_errors=True)


def hand_over_notes(folder: Path, destination: Path) -> None:
    destination.mkdir(parents=True, exist_ok=True)
    for notes in folder.glob("*.gcno"):
        with contextlib.suppress(FileExistsError):
            (destination / f"{folder.name}-{notes.name}").symlink_to(notes)


def in_our_cache(load: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(load)
    def load_for_sim(*args: Any, **kwargs: Any) -> Any:
        arguments = dict(inspect.signature(load).bind(*args, **kwargs).arguments)
        notes = os.environ.get("GPUTEST_SIM_JIT_NOTES")
        add_flags(arguments, bool(notes))
        if arguments.get("cuda_sources"):
            with skips.on_own_failure("pytorch.inline"):
                arguments["cuda_sources"] = inline.with_places(arguments["cuda_sources"])
        folder = folder_for(arguments)
        try:
            with locked(folder):
                remove_unused(folder.parent)
                remove_stale_objects(folder)
                loaded = load(**{**arguments, "build_directory": str(folder)})
        except RuntimeError as error:
            errors = re.findall(r"\berror: (.*)", str(error))
            if errors and "sim-unsupported: " in errors[0]:
                skips.skip(errors[0].partition("sim-unsupported: ")[2].rstrip('"'))
            raise
        if notes:
            hand_over_notes(folder, Path(notes))
        return loaded
    return load_for_sim


def adapt(module: Any) -> None:
    if not module.torch.version.cuda:
        from . import cpu_only

        module._join_cuda_home = lambda *_: cpu_only.skip()
        return
    module._check_cuda_version = lambda *_: None  # our toolkit serves each version that `prepare` lets by
    os.environ.pop("PYTORCH_NVCC", None)
    # A target with a `build` has a toolkit of its own, which wraps ours.
    if Path(module.CUDA_HOME or "/", "include").resolve() != (runtime.TOOLKIT / "include").resolve():
        module.CUDA_HOME = str(runtime.TOOLKIT)
    flags = os.environ.get("NVCC_APPEND_FLAGS", "")
    if os.environ.get("GPUTEST_SIM_JIT_CHECKS") == "1" and "--sim-checks" not in flags:
        os.environ["NVCC_APPEND_FLAGS"] = f"{flags} --sim-checks"
    module.load, module.load_inline = in_our_cache(module.load), in_our_cache(module.load_inline)
