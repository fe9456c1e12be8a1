"""Ties the CUDA text of `load_inline` to the project's file that holds it, for findings and coverage."""

from __future__ import annotations

import collections
import itertools
import os
import re
import sys
from pathlib import Path
from typing import Iterator

from .. import callers

SHARE_TO_MATCH = 0.6  # the rest may be filled in, as by an f-string
MOST_FOLDERS = 2000


def keys_of(text: str) -> list[str]:
    """Of each line, what stays the same in any kind of Python string."""
    return [re.sub(r"[\s{}\\]", "", line) for line in text.split("\n")]


def first_line_in(file: str, wanted: list[str]) -> int | None:
    places = collections.defaultdict(list)
    for number, key in enumerate(keys_of(Path(file).read_text(errors="replace")), 1):
        places[key].append(number)
    starts = [[number - offset for number in places[key]] for offset, key in enumerate(wanted) if key]
    votes = collections.Counter(itertools.chain(*starts))
    (best, count), (_, next_count), *_ = [*votes.most_common(2), (0, 0), (0, 0)]
    # A line that lies elsewhere shows that the text has gained or lost lines on the way.
    is_aligned = all(best in each for each in starts if each)
    return best if best > 0 and is_aligned and next_count < count >= SHARE_TO_MATCH * len(starts) else None


def files_of_project() -> Iterator[str]:
    caller = callers.users_line()
    yield from caller[:1] if caller else ()
    modules = (getattr(module, "__dict__", {}).get("__file__") for module in list(sys.modules.values()))
    yield from (file for file in modules if isinstance(file, str) and file.endswith(".py"))
    for folder, folders, names in itertools.islice(os.walk(os.getcwd()), MOST_FOLDERS):
        folders[:] = sorted(name for name in folders if name[0] != "." and not name.endswith("-packages"))
        yield from (os.path.join(folder, name) for name in sorted(names) if name.endswith((".cu", ".cuh")))


def directive_for(source: str) -> str | None:
    wanted = keys_of(source)
    for file in files_of_project():
        line = callers.is_users(file) and os.path.isfile(file) and first_line_in(file, wanted)
        if line:
            quoted = re.sub(r'["\\]', r"\\\g<0>", os.path.abspath(file))
            return f'#line {line} "{quoted}"\n'
    return None


def with_places(sources: str | list[str]) -> list[str]:
    """A directive holds for all that follows it, so none goes before a text that is not found."""
    placed = [sources] if isinstance(sources, str) else list(sources)
    for index in reversed(range(len(placed))):
        directive = directive_for(placed[index])
        if not directive:
            break
        placed[index] = directive + placed[index]
    return placed
