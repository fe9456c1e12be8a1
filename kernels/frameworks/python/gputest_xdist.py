"""The part of gputest's pytest plugin that runs in the controller of pytest-xdist.

Records belong to the case that is open, so each worker gets a record file of its own, and reports
there as a single pytest would.
"""

from __future__ import annotations

from typing import Any, Callable

NO_TESTS_STATUS = 5
SIGNAL_BASE = 128


def has_open_case(path: str) -> bool:
    with open(path, encoding="utf-8", errors="replace") as file:
        text = file.read()
    return text.rfind('"kind": "begin"') > text.rfind('"kind": "end"')


class Controller:
    """`reporter` is the one that this process would use without workers."""

    def __init__(self, reporter: Any, record_in: Callable[..., None], path: str, plugins: str) -> None:
        self.reporter, self.record_in, self.path, self.plugins = reporter, record_in, path, plugins
        self.lost_status = 0
        self.has_reported = False

    def pytest_xdist_setupnodes(self, config: Any, specs: list[Any]) -> None:
        config.pluginmanager.unregister(self.reporter)
        for number, spec in enumerate(specs):
            spec.env.update(GPUTEST_RECORD=f"{self.path}.{number}", PYTEST_PLUGINS=self.plugins)
            open(spec.env["GPUTEST_RECORD"], "a").close()

    def pytest_testnodedown(self, node: Any, error: object) -> None:
        said = getattr(node, "workeroutput", None)
        if said is None or said.get("gputest_is_partial"):
            self.reporter.waive_coverage_threshold()
        if said is None:
            self.report_lost(node.gateway)
        else:
            self.has_reported |= said.get("gputest_has_reported", False)

    def report_lost(self, gateway: Any) -> None:
        status, path = gateway._io.wait(), gateway.spec.env["GPUTEST_RECORD"]
        if not has_open_case(path):
            self.lost_status = status if status > 0 else SIGNAL_BASE - status
            return
        how = f"was ended by signal {-status}" if status < 0 else f"exited with status {status}"
        self.record_in(path, "end", status="failed", cause="crash", exit=status,
                       message=f"its worker {how} before the test ended")

    def pytest_sessionfinish(self, session: Any) -> None:
        if self.lost_status:
            session.exitstatus = self.lost_status
        elif session.exitstatus == NO_TESTS_STATUS and self.has_reported:
            session.exitstatus = 0
