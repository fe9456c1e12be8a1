"""Calls our functions around the import of other packages' modules."""

from __future__ import annotations

import sys

TYPE_CHECKING = False  # importing typing would double the time that Python takes to start
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from types import ModuleType
    from typing import Any, Mapping

    Hooks = tuple[str | None, str | None]


def call(hook: str | None, *arguments: ModuleType) -> None:
    """`hook` is "MODULE.FUNCTION" within this package."""
    if not hook:
        return
    from importlib import import_module

    from . import skips

    module, _, function = hook.rpartition(".")
    with skips.on_own_failure(hook):
        getattr(import_module(f"{__package__}.{module}"), function)(*arguments)


class Loader:
    """Stands in for a module's loader until the module runs. Asking whether it exists calls no hook."""

    def __init__(self, loader: Any, hooks: Hooks) -> None:
        self._loader = loader
        self._before, self._after = hooks

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def exec_module(self, module: Any) -> None:
        module.__loader__ = module.__spec__.loader = self._loader
        call(self._before)
        self._loader.exec_module(module)
        call(self._after, module)


class Finder:
    def __init__(self, hooks: Mapping[str, Hooks]) -> None:
        self.hooks = hooks

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name not in self.hooks:
            return None
        for finder in sys.meta_path[sys.meta_path.index(self) + 1:]:
            spec: Any = finder.find_spec(name, path, target) if hasattr(finder, "find_spec") else None
            if spec:
                spec.loader = spec.loader and Loader(spec.loader, self.hooks[name])
                return spec  # type: ignore[no-any-return]
        return None


def watch(hooks: Mapping[str, Hooks]) -> None:
    sys.meta_path.insert(0, Finder(hooks))
