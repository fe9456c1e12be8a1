"""Keeps what a target installs out of the user's environment, in a prefix that its Pythons look in first."""

from __future__ import annotations

import glob
import os
import site
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PREFIX = os.environ["GPUTEST_PYTHON_PREFIX"]
OUR_FOLDER = os.path.dirname(os.path.dirname(__file__))


def is_in_build(path: str) -> bool:
    build = os.path.realpath(os.environ["GPUTEST_BUILD"])
    return os.path.commonpath([build, os.path.realpath(path)]) == build


def has_own_environment() -> bool:
    """Whether this Python's environment is one that the target has made for itself."""
    scratch = os.environ.get("GPUTEST_TMP")
    return is_in_build(sys.prefix) or bool(scratch and sys.prefix.startswith(scratch + os.sep))


def use_installed() -> None:
    """As in a virtual environment, the packages come after PYTHONPATH and the standard library."""
    known = list(sys.path)
    for pattern in "lib*/python%d.%d*/site-packages", "local/lib/python%d.%d*/dist-packages":
        for folder in glob.glob(os.path.join(glob.escape(PREFIX), pattern % sys.version_info[:2])):
            site.addsitedir(folder)
    place = next((i for i, folder in enumerate(known) if folder.endswith("-packages")), len(known))
    sys.path[:] = known[:place] + [folder for folder in sys.path if folder not in known] + known[place:]


def stay_in_children(event: str, arguments: tuple[Any, ...]) -> None:
    """pip replaces PYTHONPATH for an isolated build."""
    environment = arguments[3] if event == "subprocess.Popen" else None
    if environment and OUR_FOLDER not in environment.get("PYTHONPATH", ""):
        environment["PYTHONPATH"] = os.pathsep.join(filter(None, [OUR_FOLDER, environment.get("PYTHONPATH")]))


def redirect_pip() -> None:
    """To pip the prefix becomes the virtual environment, so it neither writes nor uninstalls elsewhere."""
    import sysconfig

    from . import isolation

    isolation.end_for_torch()
    sys.addaudithook(stay_in_children)
    if is_in_build(PREFIX):  # or the coverage notes would go with a temporary folder
        os.environ.setdefault("SKBUILD_BUILD_DIR", os.path.join(os.path.dirname(PREFIX), "scikit-build"))
    if has_own_environment():
        return
    sys.prefix = sys.exec_prefix = site.USER_BASE = PREFIX
    for name in "prefix", "exec_prefix", "base", "platbase", "userbase":
        sysconfig.get_config_vars()[name] = PREFIX


def redirect_setup_py() -> None:
    """Before version 25.3, pip may run setup.py itself, from a program that it gives with -c."""
    words = [word for word in sys.argv if word not in ("--user", "--prefix=")]
    commands = [word for word in words[1:] if word in ("install", "develop")]
    is_from_pip = words[:1] == ["-c"] and ("develop" in words or "--record" in words)
    names_place = any(word.startswith(("--prefix", "--root", "--home", "--install-dir", "--install-lib"))
                      for word in words)
    is_setup_py = commands and (words[0].endswith("setup.py") or is_from_pip)
    if is_setup_py and not names_place and not has_own_environment():
        options = [f"--prefix={PREFIX}"]
        if commands[0] == "install" and not is_from_pip:  # as files, and not as an egg
            options += ["--single-version-externally-managed", f"--record={os.devnull}"]
        after = words.index(commands[0]) + 1
        sys.argv[:] = words[:after] + options + words[after:]
        # Before version 80, setuptools writes a .pth file only in a folder that Python is known to search.
        packages = os.path.join(PREFIX, "lib/python%d.%d/site-packages" % sys.version_info[:2])
        os.environ["PYTHONPATH"] += os.pathsep + packages


def keep_objects(module: Any) -> None:
    """An editable install compiles in a temporary folder, and the coverage notes would go with that."""
    run = module.build_ext.run

    def run_in_build(command: Any) -> None:
        if is_in_build(PREFIX) and is_in_build(".") and not is_in_build(command.build_temp):
            command.build_temp = os.path.abspath("build/temp")
        run(command)
    module.build_ext.run = run_in_build
