"""gputest's pytest plugin: runs the cases that gputest wants, and reports each as it ends.

It writes the record file of docs/internals/records.md, and needs nothing but pytest 6.1 or later.
"""

from __future__ import annotations

import ctypes
import importlib
import json
import os
import re
import sys
import time
from typing import Any, Callable, Generator, NoReturn, TypeVar, cast

# The CUDA errors after which a process cannot use its GPU again, as in kernels/record.
STICKY_ERRORS = {
    700: "illegal-address", 702: "launch-timeout", 710: "device-assert", 714: "crash",
    715: "crash", 716: "misaligned", 717: "illegal-address", 718: "crash", 719: "crash",
}
LONGEST_MESSAGE = 8000
NO_TESTS_STATUS = 5
SKIP_STATUS = 70  # of a process that the simulator has ended

# Taken now, since a test may patch any of them.
_open, _write, _close, _dumps, _clock = os.open, os.write, os.close, json.dumps, time.monotonic
_RECORD = os.environ.get("GPUTEST_RECORD", "")
_SIM_RUNTIME = os.environ.get("GPUTEST_SIM_RUNTIME", "")

Wrapper = Generator[None, Any, None]
Function = TypeVar("Function")


def hook(**options: bool) -> Callable[[Function], Function]:
    """pytest.hookimpl, with a type that does not depend on which pytest is installed."""
    return cast("Callable[[Function], Function]", importlib.import_module("pytest").hookimpl(**options))


def record_in(path: str, kind: str, **fields: object) -> None:
    line = _dumps({"v": 1, "kind": kind, "us": int(_clock() * 1e6), **fields}, ensure_ascii=False)
    file = _open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
    try:
        _write(file, line.replace("\\u0000", "\\ufffd").encode(errors="replace") + b"\n")
    finally:
        _close(file)


def record(kind: str, **fields: object) -> None:
    record_in(_RECORD, kind, **fields)


def call_loaded(library: str, function: str) -> int:
    """Calls a function if its library is in this process. Never starts CUDA."""
    try:
        return int(getattr(ctypes.CDLL(library, os.RTLD_NOLOAD), function)()) if library else 0
    except (OSError, AttributeError):
        return 0


def sticky_error() -> int:
    if _SIM_RUNTIME:
        return call_loaded(_SIM_RUNTIME, "gt_sim_sticky_error")
    return call_loaded("libcuda.so.1", "cuCtxSynchronize")


def handle_sim_skips(handler: Callable[[dict[str, object]], NoReturn] | None) -> None:
    if _SIM_RUNTIME and "gputest_sim" in sys.modules:
        setattr(importlib.import_module("gputest_sim.skips"), "end_case", handler)


def name_of(node_id: str) -> str:
    return node_id.replace("\n", " ") or "."


def shorten(text: str) -> str:
    half = LONGEST_MESSAGE // 2
    return text if len(text) <= LONGEST_MESSAGE else f"{text[:half]}\n...\n{text[-half:]}"


def users_place(failure: Any) -> Any:
    """The innermost frame of its traceback that is not in an installed package, if it shows one."""
    places = [getattr(entry, "reprfileloc", None) for entry in failure.reprtraceback.reprentries]
    return [failure.reprcrash, *(place for place in places if place and "-packages" not in place.path)][-1]


def describe_failure(report: Any) -> dict[str, object]:
    """The exception comes first, so that failures with one cause are shown together."""
    text = str(report.longreprtext)
    crash = getattr(report.longrepr, "reprcrash", None)
    errors = [line[1:].strip() for line in text.splitlines() if line.startswith("E ")]
    if report.when != "collect" and crash:
        place = users_place(report.longrepr) if "-packages" in str(crash.path) else crash
        return {"message": shorten(str(crash.message)), "file": os.path.abspath(place.path),
                "line": place.lineno}
    raised = [line for line in errors if line.partition(":")[0].endswith(("Error", "Exception"))]
    return {"message": shorten("\n".join(raised[-1:] or errors or [text]))}


def describe_skip(report: Any) -> str:
    if hasattr(report, "wasxfail"):
        return f"expected failure: {report.wasxfail}".rstrip(": ")
    reason = str(report.longrepr[2] if isinstance(report.longrepr, tuple) else report.longrepr)
    return reason[len("Skipped: "):] if reason.startswith("Skipped: ") else reason


class Reporter:
    def __init__(self, config: Any) -> None:
        self.config = config
        self.wanted: set[str] | None = None
        self.end: dict[str, object] = {}
        self.output = ""
        self.sim_skip: dict[str, object] = {}
        self.has_reported = self.is_partial = False
        # Each of pytest-xdist's workers collects every test, and only the first tells of that.
        self.lists = getattr(config, "workerinput", {}).get("workerid", "gw0") == "gw0"
        self.names: dict[int, str] = {}
        if "GPUTEST_CASES" in os.environ:
            with open(os.environ["GPUTEST_CASES"], encoding="utf-8", errors="replace") as file:
                self.wanted = set(file.read().split("\n")) - {""}

    def waive_coverage_threshold(self) -> None:
        """pytest-cov's figure means nothing unless every test has run."""
        self.is_partial = True
        options = getattr(self.config.pluginmanager.get_plugin("_cov"), "options", None)
        if options is not None:
            options.cov_fail_under = 0

    @hook(hookwrapper=True)
    def pytest_make_collect_report(self) -> Wrapper:
        """What sim cannot do as a file is imported skips that file alone."""
        self.sim_skip = {}
        handle_sim_skips(self.skip_on_sim)
        outcome = yield
        handle_sim_skips(None)
        if self.sim_skip:
            report = outcome.get_result()
            report.outcome, report.result, report.sim_skip = "skipped", [], self.sim_skip
            report.longrepr = (report.fspath, 0, self.sim_skip["message"])

    def pytest_collectreport(self, report: Any) -> None:
        if report.passed:
            return
        name = name_of(report.nodeid)
        self.waive_coverage_threshold()
        self.has_reported = True
        if not self.lists:
            return
        record("case", name=name)
        # Without a place, files that fail for one reason are shown together.
        record("begin", name=name)
        if report.skipped:
            record("end", status="skipped", **getattr(report, "sim_skip", {"message": describe_skip(report)}))
        else:
            message = describe_failure(report)["message"]
            record("end", status="error", cause="build-failed", message=message,
                   output=shorten(f"{message}\n{report.longreprtext}"))

    def pytest_deselected(self) -> None:
        self.waive_coverage_threshold()

    @hook(hookwrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(self, items: list[Any]) -> Wrapper:
        yield
        counts: dict[str, int] = {}
        for item in items:
            name = name_of(item.nodeid)
            if getattr(self.config.option, "loadgroup", False):  # xdist may have added the group
                name = re.sub(r"@[^\]/:]*$", "", name)
            counts[name] = counts.get(name, 0) + 1
            self.names[id(item)] = name if counts[name] == 1 else f"{name}#{counts[name]}"
            if self.lists:
                record("case", name=self.names[id(item)])
        if self.wanted is not None:
            self.config.hook.pytest_deselected(
                items=[item for item in items if self.names[id(item)] not in self.wanted])
            items[:] = [item for item in items if self.names[id(item)] in self.wanted]

    def skip_on_sim(self, details: dict[str, object]) -> NoReturn:
        """The case is skipped whatever the test makes of the exception."""
        self.sim_skip = self.sim_skip or details
        raise importlib.import_module("pytest").skip.Exception(details["message"], allow_module_level=True)

    @hook(hookwrapper=True, tryfirst=True)
    def pytest_runtest_protocol(self, item: Any) -> Wrapper:
        path, line, _ = item.location
        self.end, self.output, self.sim_skip = {}, "", {}
        self.has_reported = True
        record("begin", name=self.names.get(id(item), name_of(item.nodeid)),
               file=str(self.config.rootpath / path), line=(line or 0) + 1)
        handle_sim_skips(self.skip_on_sim)
        outcome = yield
        handle_sim_skips(None)
        if outcome.excinfo:  # pytest.exit() or an interrupt: the case is cut short
            return
        error = sticky_error()
        if error in STICKY_ERRORS:
            record("finding", severity="error", cause=STICKY_ERRORS[error],
                   message=f"a kernel failed with CUDA error {error} during this test")
            # gputest starts another process for the cases that are left.
            item.session.shouldfail = "gputest: this process cannot use its GPU again"
            self.waive_coverage_threshold()
        record("end", **(self.end or {"status": "skipped", "message": "it was set up, but not run"}),
               output=self.output)

    @hook(hookwrapper=True)
    def pytest_runtest_call(self) -> Wrapper:
        """Only the test's body is the case: what its fixtures allocate is no leak."""
        call_loaded(_SIM_RUNTIME, "gt_sim_begin_case")
        yield
        call_loaded(_SIM_RUNTIME, "gt_sim_end_case")

    @hook(hookwrapper=True)
    def pytest_runtest_makereport(self, call: Any) -> Wrapper:
        """subprocess and torch.multiprocessing raise if a child exits with a failure status."""
        error = call.excinfo and call.excinfo.value
        report = (yield).get_result()
        statuses = [getattr(error, name, None) for name in ("returncode", "exit_code")]
        report.child_skipped = any(type(status) is int and status == SKIP_STATUS for status in statuses)

    def pytest_runtest_logreport(self, report: Any) -> None:
        if self.end.get("status") in ("failed", "error"):
            if report.failed:
                self.end.pop("exit", None)
            return
        if self.sim_skip:
            self.end = {"status": "skipped", **self.sim_skip}
            self.waive_coverage_threshold()
        elif report.failed:
            self.end = {"status": "failed", **describe_failure(report)}
            if getattr(report, "child_skipped", False):
                self.end["exit"] = SKIP_STATUS
            else:
                record("failure", **describe_failure(report))  # a teardown may end the process
            if report.when != "call":
                self.end.update(status="error", cause="fixture-failed")
            printed = [text for _, text in report.sections]
            self.output = shorten("\n".join([*printed, report.longreprtext]))
        elif report.skipped:
            self.end = {"status": "skipped", "message": describe_skip(report)}
            self.waive_coverage_threshold()
        elif report.passed and report.when == "call":
            self.end = {"status": "passed"}

    def pytest_sessionfinish(self, session: Any) -> None:
        has_reported = self.has_reported or self.wanted is not None
        if session.exitstatus == NO_TESTS_STATUS and has_reported:
            session.exitstatus = 0
        getattr(self.config, "workeroutput", {}).update(gputest_is_partial=self.is_partial,
                                                        gputest_has_reported=has_reported)


def allow_workers(config: Any, reporter: Reporter, plugins: str) -> None:
    """One case needs no worker, and a debugger would not follow it there. Remote ones cannot report."""
    option = config.option
    is_remote = any(not spec.split("*")[-1].startswith("popen") for spec in option.tx)
    if is_remote or (reporter.wanted is not None and len(reporter.wanted) <= 1):
        option.numprocesses, option.dist, option.tx = 0, "no", []
    option.maxworkerrestart = "0"  # gputest starts another process for the cases that are left
    controller = importlib.import_module("gputest_xdist").Controller(reporter, record_in, _RECORD, plugins)
    config.pluginmanager.register(controller, "gputest-controller")


@hook(tryfirst=True)
def pytest_cmdline_main(config: Any) -> None:
    plugins = os.environ.get("PYTEST_PLUGINS", "").split(",")
    if not _RECORD or __name__ not in plugins:
        return
    # A pytest that a test starts is that test's own business.
    os.environ["PYTEST_PLUGINS"] = ",".join(name for name in plugins if name != __name__)
    record("attend")
    config.option.continue_on_collection_errors = True
    config.option.maxfail = 0
    reporter = Reporter(config)
    config.pluginmanager.register(reporter, "gputest-reporter")
    if hasattr(config.option, "tx") and not hasattr(config, "workerinput"):
        allow_workers(config, reporter, ",".join(plugins))
