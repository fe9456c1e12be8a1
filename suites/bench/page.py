"""Times index.html for small and large runs. Each figure is the median of five. See page.sh."""

import pathlib
import statistics
import subprocess
import tempfile
import time
from typing import List

from browser import Browser

SEARCH = """
const box = document.querySelector("input");
box.value = "1";
box.dispatchEvent(new Event("input"));
"""


def many_targets(folder: pathlib.Path, count: int) -> None:
    """One in a hundred fails."""
    (folder / "gputest.yaml").write_text("targets:\n" + "".join(
        f"  t{i}: {{command: [/bin/{'true' if i % 100 else 'false'}], devices: cpu}}\n"
        for i in range(count)))


def failing_sweep(folder: pathlib.Path, count: int) -> None:
    """Every case fails, with a message and a trace of its own."""
    (folder / "cases.xml").write_text("<testsuite>" + "".join(
        f'<testcase name="n={i}"><failure message="got {i}">{f"in frame {i}; " * 30}</failure></testcase>'
        for i in range(count)) + "</testsuite>")
    (folder / "gputest.yaml").write_text(
        "targets:\n  t: {framework: junit, command: [cp, cases.xml, $GPUTEST_RESULTS], devices: cpu}\n")


def share_of_run(folder: pathlib.Path) -> float:
    """The page is written right after sources.json, so the files' times tell how long it took."""
    start = time.monotonic()
    status = subprocess.run(["gputest", "run"], cwd=folder, stdout=subprocess.DEVNULL).returncode
    seconds = time.monotonic() - start
    assert status == 1
    before, after = ((folder / ".gputest/reports" / name).stat().st_mtime
                     for name in ("sources.json", "index.html"))
    return (after - before) / seconds


def time_page(browser: Browser, page: pathlib.Path) -> List[float]:
    """The CPU time of the page's thread, to open it and then to search it, drawing included."""
    ask = browser.driver.execute_cdp_cmd

    def spent() -> float:
        browser.settle()
        metrics = ask("Performance.getMetrics", {})["metrics"]
        return next(float(metric["value"]) for metric in metrics if metric["name"] == "TaskDuration")

    ask("Performance.enable", {"timeDomain": "threadTicks"})
    browser.open(page)
    opening = spent()
    browser.run(SEARCH)
    searching = spent() - opening
    ask("Performance.disable", {})
    return [opening, searching]


def compare(browser: Browser, title: str, small: pathlib.Path, large: pathlib.Path) -> None:
    share_of_run(small)
    share = statistics.median(share_of_run(large) for _ in range(5))
    pages = [folder / ".gputest/reports/index.html" for folder in (small, large)]
    print(f"index.html, {title}: {share:.1%} of the run to write, {pages[1].stat().st_size / 1e6:.1f} MB")
    turns = [[time_page(browser, page) for page in pages] for _ in range(5)]
    for index, action in enumerate(("open", "search")):
        few, many = (statistics.median(turn[size][index] for turn in turns) for size in (0, 1))
        print(f"  to {action}: {many / few:.1f} times as long as with 200 ({many * 1000:.0f} ms)")


def main() -> None:
    browser = Browser()
    try:
        for title, make in (("20,000 targets", many_targets), ("20,000 failures", failing_sweep)):
            with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
                make(pathlib.Path(small), 200)
                make(pathlib.Path(large), 20000)
                compare(browser, title, pathlib.Path(small), pathlib.Path(large))
    finally:
        browser.close()


main()
