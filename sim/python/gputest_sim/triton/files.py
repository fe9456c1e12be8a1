"""Ties each @triton.jit function to its file in the project, for findings and coverage."""

from __future__ import annotations

import filecmp
import functools
import hashlib
import os
from pathlib import Path
from typing import Any

from .. import skips


@functools.cache
def original_of(file: str) -> str:
    """A target's build may have installed a copy, from the top of its tree or from a folder such as src."""
    prefix = os.environ.get("GPUTEST_PYTHON_PREFIX")
    _, is_installed, module = file.rpartition("-packages/")
    if not prefix or not is_installed or not file.startswith(prefix):
        return file
    tree = Path(prefix).parents[1]
    paths = [folder / module for folder in (tree, *sorted(tree.iterdir()))]
    return next((str(path) for path in paths if path.is_file() and filecmp.cmp(path, file, False)), file)


@functools.cache
def digest(key: str, file: str) -> str:
    """Libraries put the key in the names of files and tables."""
    return hashlib.sha256(key.encode() + os.fsencode(file)).hexdigest()


def adapt(jit_function: Any) -> None:
    their_define, their_key = jit_function.__init__, jit_function.cache_key.fget

    def define(self: Any, fn: Any, *arguments: Any, **keywords: Any) -> None:
        with skips.on_own_failure("triton.original_of"):
            fn.__code__ = fn.__code__.replace(co_filename=original_of(fn.__code__.co_filename))
        their_define(self, fn, *arguments, **keywords)

    def cache_key(self: Any) -> str:
        """Triton's has the text and line of a function. Without its file, findings could name a twin's."""
        return digest(their_key(self), self.fn.__code__.co_filename)

    jit_function.__init__, jit_function.cache_key = define, property(cache_key)
