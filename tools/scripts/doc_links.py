#!/usr/bin/env python3
"""Checks the manual's references. Run it from the repository root.

Every link in README.md and docs/ must lead to a file and a heading that exist, and every page must
be in the index. Pages that code names must exist, and so must source paths on the internals pages.
"""
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

INDEX = Path("docs/README.md")
FENCED = re.compile(r"^ *```.*?^ *```", re.MULTILINE | re.DOTALL)
CODE_SPAN = re.compile(r"`[^`\n]*`")
HEADING = re.compile(r"^#+ (.*)", re.MULTILINE)
LINK = re.compile(r"\]\((?![a-z]+:)([^)#]*)(?:#([^)]*))?\)")
SOURCE_PATH = re.compile(r"`((?:support|reports|runner|sim|kernels|suites|fixtures|tools|docs)/[\w./-]*)`")


def prose(page: Path) -> str:
    """The page without its code blocks, with all other lines in place."""
    return FENCED.sub(lambda block: "\n" * block[0].count("\n"), page.read_text(encoding="utf-8"))


def anchors(page: Path) -> set[str]:
    """The anchors that GitHub gives to the page's headings."""
    found: set[str] = set()
    for heading in HEADING.findall(prose(page)):
        anchor = slug = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
        repeats = 0
        while anchor in found:
            repeats += 1
            anchor = f"{slug}-{repeats}"
        found.add(anchor)
    return found


def page_errors(page: Path) -> Iterator[str]:
    for number, line in enumerate(prose(page).splitlines(), 1):
        for path, anchor in LINK.findall(CODE_SPAN.sub("", line)):
            target = page.parent / path if path else page
            if not target.exists():
                yield f"{page}:{number}: the link to {path} leads to no file"
            elif anchor and target.suffix == ".md" and anchor not in anchors(target):
                yield f"{page}:{number}: {path or page.name} has no heading for #{anchor}"
        if page.parent.name == "internals":
            for path in SOURCE_PATH.findall(line):
                if not Path(path).exists():
                    yield f"{page}:{number}: {path} does not exist"


def index_errors(pages: list[Path]) -> Iterator[str]:
    listed = {INDEX} | {INDEX.parent / path for path, _ in LINK.findall(prose(INDEX))}
    for page in pages:
        if page not in listed:
            yield f"{INDEX}: {page} is not listed"


def code_errors() -> Iterator[str]:
    command = ["git", "grep", "--untracked", "-InoE", r"docs/[a-z/-]+\.md"]
    command += ["--", ":!*.md", ":!suites", ":!fixtures"]
    for match in subprocess.run(command, stdout=subprocess.PIPE, text=True).stdout.splitlines():
        place, path = match.rsplit(":", 1)
        if not Path(path).exists():
            yield f"{place}: {path} does not exist"


def main() -> int:
    pages = sorted(INDEX.parent.rglob("*.md"))
    errors = [error for page in [Path("README.md"), *pages] for error in page_errors(page)]
    errors += [*index_errors(pages), *code_errors()]
    for error in errors:
        print(error, file=sys.stderr)
    return 1 if errors else 0


if __name__ == "__main__":
    sys.exit(main())
