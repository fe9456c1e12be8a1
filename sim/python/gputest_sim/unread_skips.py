"""Tells gputest of skipped tests in a target that is one case, whose pass would otherwise hide them."""

from __future__ import annotations

import json
import os
import time
from typing import Any

_has_told = False


def tell(name: str) -> None:
    global _has_told
    path = os.environ.get("GPUTEST_RECORD")
    if path and not _has_told:
        _has_told = True
        record = {"v": 1, "kind": "unread-skip", "us": time.monotonic_ns() // 1000, "name": name}
        with open(path, "a", encoding="utf-8") as file:
            print(json.dumps(record), file=file)


def watch_pytest(reports: Any) -> None:
    def watch(kind: Any) -> None:
        make = kind.__init__

        def make_and_tell(report: Any, *args: Any, **kwargs: Any) -> None:
            make(report, *args, **kwargs)
            if report.skipped:
                tell(report.nodeid)
        kind.__init__ = make_and_tell
    watch(reports.TestReport)
    watch(reports.CollectReport)


def watch_unittest(result: Any) -> None:
    add_skip = result.TestResult.addSkip

    def add_and_tell(results: Any, test: Any, reason: str) -> None:
        add_skip(results, test, reason)
        tell(test.id())
    result.TestResult.addSkip = add_and_tell
