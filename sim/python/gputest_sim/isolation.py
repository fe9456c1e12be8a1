"""pip builds a project in an environment of its own, but an extension needs the torch that will load it."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path

SETUPTOOLS_WITH_WHEEL = (70, 1)


def text_of(file: Path) -> str:
    return file.read_text(errors="replace") if file.is_file() else ""


def project_to_build() -> Path | None:
    folders = [Path(word.partition("[")[0]) for word in sys.argv[1:] if word[:1] == "." or os.sep in word]
    files = (folder / name for folder in folders for name in ("setup.py", "pyproject.toml"))
    return next((file.parent for file in files if os.path.isfile(file)), None)


def requirements_of(project: Path) -> dict[str, str]:
    """Each of its `build-system.requires`, by the name of its package."""
    settings = text_of(project / "pyproject.toml")
    listed = re.search(r"^requires\s*=\s*\[(.*?)\]\s*(#.*)?$", settings, re.MULTILINE | re.DOTALL)
    found = re.findall(r"""(?:^|[,\n])\s*(["'])(([\w.-]+).*?)\1""", listed[1]) if listed else []
    return {name.lower(): requirement for _, requirement, name in found} or {"setuptools": "setuptools"}


def version_of(name: str) -> tuple[int, ...] | None:
    installed = next(iter(metadata.distributions(name=name)), None)
    return tuple(map(int, re.findall(r"\d+", installed.version))) if installed else None


def install_missing(required: dict[str, str]) -> None:
    """This pip installs them in the target's prefix, like any other."""
    setuptools = version_of("setuptools") if "setuptools" in required else None
    if setuptools and setuptools < SETUPTOOLS_WITH_WHEEL:
        required = {"wheel": "wheel", **required}
    missing = [text for name, text in required.items()
               if name != "torch" and not version_of(name) and not shutil.which(name)]
    if missing:  # if that fails, the build says what it lacks
        subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", *missing])


def end_for_torch() -> None:
    project = project_to_build()
    if not project:
        return
    required = requirements_of(project)
    needs_torch = "torch" in required or re.search(r"\btorch\b", text_of(project / "setup.py"))
    if needs_torch and version_of("torch"):
        os.environ.setdefault("PIP_NO_BUILD_ISOLATION", "0")  # pip's way to say that there is none
    elif "--no-build-isolation" not in sys.argv:
        return
    install_missing(required)
