"""Uses index.html in a browser. Run from the repository root, with gputest on PATH."""

import json
import os
import pathlib
import shlex
import shutil
import subprocess
import tempfile
import unittest
import urllib.parse
from typing import Iterable, List

from browser import Browser

BROWSER = Browser()
WORK = tempfile.TemporaryDirectory()
# WebDriver's codes for keys.
TAB, ENTER, ESCAPE, END, LEFT, RIGHT, DOWN = "\ue004\ue007\ue00c\ue010\ue012\ue014\ue015"
ROWS = "#cases tbody tr"

FOCUS_IS_IN_SIGHT = """
const node = document.activeElement, {left, right, top} = node.getBoundingClientRect();
return [left + 2, right - 2].every((x) => node.contains(document.elementFromPoint(x, top + 8)));
"""

# The lowest contrast between any visible text and what lies behind it, as WCAG defines it.
LOWEST_CONTRAST = """
const parts = (colour) => colour.match(/[\\d.]+/g).map(Number);
const light = (colour) => parts(colour).slice(0, 3).map((part) => part / 255)
  .map((part) => part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4)
  .reduce((sum, part, index) => sum + part * [0.2126, 0.7152, 0.0722][index], 0.05);
const behind = (node) => {
  const colour = getComputedStyle(node).backgroundColor;
  return parts(colour)[3] === 0 ? behind(node.parentElement) : colour;
};
const hasText = (node) => node.matches(".sign") || [...node.childNodes].some(({data}) => data?.trim());
return [...document.body.querySelectorAll("*")].filter((node) => node.checkVisibility() && hasText(node))
  .map((node) => [light(getComputedStyle(node).color) / light(behind(node)), node.outerHTML])
  .map(([ratio, html]) => [Math.max(ratio, 1 / ratio), html]).sort((a, b) => a[0] - b[0])[0];
"""


def tearDownModule() -> None:
    BROWSER.close()
    WORK.cleanup()


def gputest(folder: pathlib.Path, status: int, *arguments: str, **environment: str) -> pathlib.Path:
    """Runs it, and returns the page in the usual reports folder."""
    done = subprocess.run(["gputest", *arguments], cwd=folder, env={**os.environ, **environment},
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
    assert done.returncode == status, done.stdout.decode(errors="replace")[-3000:]
    return folder / ".gputest/reports/index.html"


def tap_project(**targets: Iterable[bytes]) -> pathlib.Path:
    """Each target prints its lines as TAP."""
    folder = pathlib.Path(tempfile.mkdtemp(dir=WORK.name))
    config = "checks: {}\ntargets:\n"
    for name, lines in targets.items():
        listed = list(lines)
        count = sum(line.startswith((b"ok", b"not ok")) for line in listed)
        (folder / name).write_bytes(b"\n".join([b"1..%d" % count, *listed, b""]))
        config += f"  {name}: {{framework: tap, command: [cat, {name}], devices: cpu}}\n"
    (folder / "gputest.yaml").write_text(config)
    return folder


def tap(name: str, passes: bool) -> bytes:
    return f"{'ok' if passes else 'not ok'} - {name}".encode()


class PageTest(unittest.TestCase):
    maxDiff = None

    def tearDown(self) -> None:
        self.assertEqual(BROWSER.complaints(), [])

    def shows(self, selector: str, *texts: str) -> None:
        self.assertEqual(BROWSER.texts(selector), list(texts))

    def focus_is_on(self, text: str) -> None:
        label = BROWSER.run("const node = document.activeElement; return node.ariaLabel || node.innerText")
        self.assertTrue(label.startswith(text), label)


class RedRun(PageTest):
    folder: pathlib.Path
    page: pathlib.Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = pathlib.Path(WORK.name, "report")
        shutil.copytree("fixtures/projects/report", cls.folder)
        # The page must work where it is unpacked, away from the project.
        cls.page = pathlib.Path(WORK.name, "an artifact", "index.html")
        shutil.move(str(gputest(cls.folder, 1, "run").parent), cls.page.parent)

    def test_causes_come_first_and_once(self) -> None:
        BROWSER.open(self.page)
        self.shows("h1", "Failed")
        self.shows(".notes li", "Nothing ran on a GPU", "1 passed without launching a kernel",
                   "1 passed only on a retry")
        self.shows("h2", "Causes", "Cases", "Sweeps", "Error by device", "Coverage", "Machine")
        self.shows(".cause h3", "global-oob", "global-race", "flaky", "leak", "nvcc-missing")
        self.shows(".cause mark", "partial[own] = x[blockIdx.x * blockDim.x + own];", "*clipped += 1;")
        self.assertIn("guard the index", BROWSER.find(".remedy").text)
        self.shows(".cause .pattern", "Fails exactly where n is not a multiple of threads")

    def test_the_rerun_command_reruns(self) -> None:
        BROWSER.open(self.page)
        command = shlex.split(BROWSER.texts(".command code")[0])
        rerun = gputest(self.folder, 1, *command[1:], "--no-coverage").with_name("results.json")
        failed = [case for case in json.loads(rerun.read_text())["cases"] if case["target"] != "checks"]
        self.assertEqual([(case["name"], case["cause"]) for case in failed],
                         [("n=1,threads=32", "global-oob")])
        BROWSER.find(".command button").click()
        BROWSER.settle()
        BROWSER.find("input").click()
        BROWSER.driver.execute_cdp_cmd("Input.dispatchKeyEvent", {"type": "keyDown", "commands": ["paste"]})
        self.assertEqual(shlex.split(BROWSER.run("return document.activeElement.value")), command)

    def test_the_table_is_filtered_and_searched(self) -> None:
        BROWSER.open(self.page)
        self.shows("#cases thead th", "Case", "cpu CPU build", "sim simulated GPU", "cuda not available")
        self.assertIn("upload flaky", BROWSER.texts(ROWS))
        self.assertIn("1 failed 1 no launch 1 passed global-race +1", BROWSER.texts(ROWS)[0])
        self.assertIn("running_sum 8 passed skipped nvcc-missing", BROWSER.texts(ROWS))
        BROWSER.find("#cases button", "passed elsewhere").click()
        self.shows("#cases .inner", "core/counts_clipping passed failed global-race")
        BROWSER.find("#cases button", "No launch").click()
        self.shows("#cases .inner", "core/takes_no_samples passed no launch")
        # A filter never makes a target that failed look as if it had passed.
        self.assertIn("1 failed", BROWSER.texts("#cases .target")[0])
        BROWSER.find("#cases button", "All").click()
        BROWSER.find("input").send_keys("BLOCK_SUMS.cu:6 n=33,")
        self.shows("#cases .inner th", "n=33,threads=32", "n=33,threads=64", "n=33,threads=128")
        BROWSER.find("#cases option", "cpu").click()
        self.shows("[role=status]", "No case matches.")

    def test_the_address_keeps_the_filters_and_the_case(self) -> None:
        BROWSER.open(self.page)
        BROWSER.find("[data-cause=global-race] a", "in the table").click()
        BROWSER.settle()
        self.shows("#cases .inner th", "core/counts_clipping")
        BROWSER.find("#cases .inner button", "failed").click()
        BROWSER.open(self.page, "#" + urllib.parse.urlsplit(BROWSER.driver.current_url).fragment)
        self.shows("#cases .inner th", "core/counts_clipping")
        self.shows("dialog .finding h3", "global-race", "assertion")
        self.shows("dialog mark", "*clipped += 1;", "ck_assert_int_eq(apply_gain(samples, 3, 2), 2);")
        BROWSER.open(self.page, "#show=__proto__&order=x&device=99&case=length")
        self.shows("[role=status]", "54 cases in 4 targets")

    def test_the_keyboard_is_enough(self) -> None:
        BROWSER.open(self.page)
        BROWSER.press("/", "gain/", TAB * 4)
        self.focus_is_on("All")
        BROWSER.press(TAB * len(BROWSER.texts("#cases .switcher button")))
        self.focus_is_on("gain")
        BROWSER.press(ENTER)
        self.shows("#cases .inner")
        BROWSER.press(ENTER, DOWN, RIGHT, ENTER)
        self.shows("dialog h2", "gain/core/counts_clipping")
        self.shows("dialog [aria-pressed=true]", "sim")
        BROWSER.press(TAB, ENTER)
        self.shows("dialog .facts .sign", "passed")
        BROWSER.press(ESCAPE)
        self.shows("dialog")
        self.focus_is_on("failed")
        BROWSER.press(TAB)
        self.focus_is_on("block_sums")
        BROWSER.press(TAB * 5, DOWN, END)
        self.focus_is_on("n=1000,threads=64: failed")

    def test_the_focus_stays_in_sight_in_a_table_that_scrolls(self) -> None:
        BROWSER.open(self.page, "#search=gain", width=360)
        BROWSER.find(".opener").send_keys(DOWN)
        for key in (END, LEFT):
            BROWSER.press(key)
            self.assertTrue(BROWSER.run(FOCUS_IS_IN_SIGHT))

    def test_heat_maps_and_errors_agree_with_the_results(self) -> None:
        cases = json.loads(self.page.with_name("results.json").read_text())["cases"]
        ulps = {case["name"]: case["max_error"]["ulp"] for case in cases if "T=" in case["name"]}
        BROWSER.open(self.page)
        tiles = BROWSER.run("return [...document.querySelectorAll('#sweeps .heat tr')].slice(1).map((row) =>"
                            "[...row.querySelectorAll('.tile')].map((tile) => tile.matches('.failed')))")
        sizes = [int(text) for text in BROWSER.texts("#sweeps .across")]
        self.assertEqual(sizes, [1, 31, 32, 33, 64, 96, 127, 128, 256, 257, 512, 1000])
        self.assertEqual(tiles, [[n % threads != 0 for n in sizes] for threads in (32, 64, 128)])

        BROWSER.find("#sweeps summary", "running_sum").click()
        BROWSER.settle()
        BROWSER.find(".sweep:last-child button", "ULP").click()
        self.shows(".sweep:last-child .heat .tile",
                   *(f"{ulps[f'T={t},n={n}']:.0f}" for t in ("float", "double") for n in (1, 16, 256, 1024)))
        BROWSER.find(".sweep:last-child option", "T").click()
        self.shows(".sweep:last-child .across", "float", "double")
        worst = max(ulps, key=ulps.__getitem__)
        self.assertRegex(BROWSER.texts("#error tbody tr")[1], f"^running_sum {ulps[worst]:.0f} at {worst};")
        self.assertIn("23 failed", BROWSER.texts("#error tbody tr")[0])

    def test_links_lead_into_coverage_and_back(self) -> None:
        BROWSER.open(self.page)
        BROWSER.find(".excerpt a").click()
        self.assertIn("partial[own] = x[", BROWSER.texts(":target")[0])
        BROWSER.find("nav a", "Coverage").click()
        BROWSER.find("thead a", "sim").click()
        BROWSER.find("tbody a", "gain.cu").click()
        self.shows("h1", "gain.cu")
        BROWSER.find("nav a", "Results").click()
        BROWSER.find("#coverage a", "cpu").click()
        self.assertIn("lines ran on cpu", BROWSER.texts(".run")[0])

    def test_a_device_where_a_whole_sweep_fails_keeps_its_column_of_errors(self) -> None:
        folder = pathlib.Path(WORK.name, "errors")
        for platform in ("right", "wrong"):
            shutil.copytree(self.page.parent, folder / platform)
            path = folder / platform / "results.json"
            results = {**json.loads(path.read_text()), "platform": platform}
            for case in results["cases"]:
                if platform == "wrong" and case.pop("max_error", None):
                    case.update(status="failed", cause="mismatch")
            path.write_text(json.dumps(results))
        gputest(folder, 1, "merge", "right", "wrong", "--reports", "merged")
        BROWSER.open(folder / "merged/index.html")
        self.shows("#error td:last-child", "36 failed", "8 failed")

    def test_it_is_legible_in_light_and_dark_and_narrow(self) -> None:
        backgrounds = set()
        for scheme in ("light", "dark"):
            BROWSER.open(self.page, width=360, scheme=scheme)
            BROWSER.run("for (const part of document.querySelectorAll('details')) part.open = true")
            BROWSER.settle()
            BROWSER.find(".sweep:last-child button", "ULP").click()
            ratio, where = BROWSER.run(LOWEST_CONTRAST)
            self.assertGreaterEqual(ratio, 4.5, where)
            self.assertLessEqual(BROWSER.run("return document.documentElement.scrollWidth"), 360)
            backgrounds.add(BROWSER.run("return getComputedStyle(document.body).backgroundColor"))
        self.assertEqual(len(backgrounds), 2)
        signs = BROWSER.run("return arguments[0].map((mark) => getComputedStyle("
                            "document.querySelector('.sign.' + mark), '::before').content)",
                            ["passed", "failed", "skipped", "flaky", "idle", "warning"])
        self.assertEqual(len(set(signs)), 6)

    def test_it_is_of_use_without_scripts(self) -> None:
        BROWSER.open(self.page, scripts=False)
        self.shows("h2", "Causes", "Cases", "Coverage", "Machine")
        self.assertEqual(len(BROWSER.texts(".cause mark")), 2)
        self.assertIn("block_sums 23 of 36 FAILED skipped", BROWSER.texts(ROWS))

    def test_the_policy_refuses_other_scripts_and_files(self) -> None:
        tampered = self.page.with_name("tampered.html")
        tampered.with_name("other.css").write_text("h1 { display: none; }")
        tampered.write_bytes(self.page.read_bytes() + b"<link rel=stylesheet href=other.css>"
                             b"<script>document.querySelector('h1').remove()</script>")
        BROWSER.open(tampered)
        self.shows("h1", "Failed")
        self.assertEqual(["Content Security Policy" in text for text in BROWSER.complaints()], [True, True])


class OtherRuns(PageTest):
    def test_any_bytes_stay_text(self) -> None:
        names = ["</script><b id=x>", "<!--<script>", "__proto__", "constructor", "a&amp;\"'\\u003c",
                 "</template></pre>", "]]>é漢"]
        odd = [b"not ok - bytes \xff\x01", b"not ok - bytes \xfe\x01"]
        folder = tap_project(__proto__=[tap(name, False) for name in names] + odd,
                             sweep=[tap(f"__proto__={name}", False) for name in names])
        output = "".join(names)
        (folder / "<b id=x>.c").write_text(f"{output}\n", encoding="utf-8")
        with (folder / "gputest.yaml").open("a") as config:
            config.write("  '\"><b id=x>': {command: 'cat *.c; exit 1', devices: cpu}\n")
        BROWSER.open(gputest(folder, 1, "run", GPUTEST_PLATFORM="<b id=x>"), "#search=__proto__")
        self.shows("#cases .inner th", *names, "bytes \ufffd\ufffd", "bytes \ufffd\ufffd#2",
                   *(f"__proto__={name}" for name in names))
        self.shows("#sweeps .across", *names)
        BROWSER.find("#cases .inner button").click()
        self.shows("dialog h2", f"__proto__/{names[0]}")
        BROWSER.press(ESCAPE, "/", "exited amp;")
        self.shows("[role=status]", "1 case in 1 target, found in the output")
        BROWSER.find("#cases tbody button").click()
        self.shows("dialog h2", '"><b id=x>')
        self.shows("dialog .output", output)
        self.assertEqual(BROWSER.run("return document.querySelectorAll('#x').length"), 0)

    def test_a_failure_among_twenty_thousand_cases_is_found(self) -> None:
        lines = (tap(f"m={m},n={n}", (m, n) != (77, 133)) for m in range(100) for n in range(200))
        BROWSER.open(gputest(tap_project(big=lines), 1, "run"))
        self.assertLess(BROWSER.run("return document.querySelectorAll('*').length"), 5000)
        BROWSER.find("#sweeps .tile.failed:is(button)").click()
        self.shows("dialog h2", "big/m=77,n=133")
        BROWSER.press(ESCAPE)
        BROWSER.find(".opener").click()
        self.assertEqual(BROWSER.texts("#cases .inner th")[:2], ["m=77,n=133", "m=0,n=0"])
        BROWSER.find("#cases button", "Next").click()
        self.shows("#cases .pager span", "Rows 51 to 100 of 20,001")
        self.assertEqual(BROWSER.texts("#cases .inner th")[0], "big/m=0,n=48")
        BROWSER.press("/", "m=99,n=199")
        self.shows("#cases .inner", "m=99,n=199 passed")

    def test_a_pattern_is_named_only_if_it_is_exact(self) -> None:
        def sweep(*failing: int) -> List[bytes]:
            return [tap(f"T={t},n={n}", n not in failing)
                    for t in ("pair<int,int>", "half") for n in (4, 7, 8, 30, 32, 100, 129)]

        folder = tap_project(large=sweep(100, 129), ragged=sweep(7, 30, 129), erratic=sweep(4, 8, 30, 129))
        BROWSER.open(gputest(folder, 1, "run"))
        self.shows("#sweeps .pattern code", "n ≥ 100", "n is not a multiple of 4")
        self.shows(".sweep:first-child th[scope=row]", "pair<int,int>", "half")

    def test_a_merge_keeps_platforms_apart_and_tells_of_a_gap(self) -> None:
        folder = tap_project(t=[tap("n=1", True), tap("n=2", True)])
        gputest(folder, 0, "run", "--reports", "all/1", GPUTEST_PLATFORM="ubuntu")
        gputest(folder, 0, "run", "--reports", "all/3", GPUTEST_PLATFORM="debian")
        (folder / "t").write_bytes(b"1..2\nok - n=1\nnot ok - n=2\n")
        gputest(folder, 1, "run", "--reports", "all/2", GPUTEST_PLATFORM="windows")
        gputest(folder, 1, "merge", "all", "--reports", "merged", "--expect", "ubuntu,windows,macos")
        BROWSER.open(folder / "merged/index.html")
        self.shows("#cases thead th", "Case",
                   *(f"{platform} cpu CPU build" for platform in ("windows", "debian", "ubuntu")))
        self.shows("#cases .inner", "n=2 failed assertion passed passed", "n=1 passed passed passed")
        BROWSER.find("#cases option", "ubuntu/cpu").click()
        self.shows("#cases tr", "Case ubuntu cpu CPU build", "t 2 passed", "n=1 passed", "n=2 passed")
        self.shows(".cause h3", "report-missing", "assertion")
        self.shows(".cause .command code", "gputest run --device cpu t/n=2")
        self.shows("#sweeps .map strong", "t on debian/cpu", "t on windows/cpu")
        self.shows("#sweeps .map .aside", "The same on ubuntu/cpu.")
        self.assertCountEqual(BROWSER.texts("#machine h3"),
                              ["debian", "ubuntu", "windows", "macos", "This run"])


if __name__ == "__main__":
    unittest.main()
