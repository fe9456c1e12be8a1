"""Times index.html for 200 and for 20,000 targets. Each figure is the median of five. See page.sh."""

import pathlib
import statistics
import subprocess
import tempfile
import time
from typing import Callable, Tuple

from browser import Browser

# Both are timed in the page, up to the end of the layout that they cause.
OPEN = """
document.body.offsetHeight;
return performance.now();
"""
SEARCH = """
const start = performance.now(), box = document.querySelector("input");
box.value = "t1";
box.dispatchEvent(new Event("input"));
document.body.offsetHeight;
return performance.now() - start;
"""


def median(measure: Callable[[], float]) -> float:
    return statistics.median(measure() for _ in range(5))


def make_project(folder: pathlib.Path, count: int) -> None:
    """One target in a hundred fails."""
    folder.mkdir()
    (folder / "gputest.yaml").write_text("targets:\n" + "".join(
        f"  t{i}: {{command: [/bin/{'true' if i % 100 else 'false'}], devices: [cpu]}}\n"
        for i in range(count)))


def share_of_run(folder: pathlib.Path) -> float:
    """The page is written right after sources.json, so the files' times tell how long it took."""
    start = time.monotonic()
    status = subprocess.run(["gputest", "run"], cwd=folder, stdout=subprocess.DEVNULL).returncode
    seconds = time.monotonic() - start
    assert status == 1
    before, after = ((folder / ".gputest/reports" / name).stat().st_mtime
                     for name in ("sources.json", "index.html"))
    return (after - before) / seconds


def time_page(browser: Browser, folder: pathlib.Path) -> Tuple[float, float]:
    def after_opening(script: str) -> float:
        browser.open(folder / ".gputest/reports/index.html")
        return float(browser.run(script))

    return median(lambda: after_opening(OPEN)), median(lambda: after_opening(SEARCH))


def main() -> None:
    browser = Browser()
    try:
        with tempfile.TemporaryDirectory() as work:
            small, large = pathlib.Path(work, "small"), pathlib.Path(work, "large")
            make_project(small, 200)
            make_project(large, 20000)
            share_of_run(small)
            share = median(lambda: share_of_run(large))
            size = (large / ".gputest/reports/index.html").stat().st_size / 1e6
            print(f"index.html of 20,000 targets: {share:.1%} of the run to write, {size:.1f} MB")
            times = zip(("open", "search"), time_page(browser, small), time_page(browser, large))
            for action, few, many in times:
                print(f"  to {action}: {many / few:.1f} times as long as for 200 ({many:.0f} ms)")
    finally:
        browser.close()


main()
