"""Usage: follow_tutorial.py PAGE. Does what the tutorial says, starting in the working directory.

The page's code blocks are read by their info strings:

    LANGUAGE file=NAME   is saved as NAME.
    diff file=NAME       is applied to NAME.
    console              has commands after "$ ", each followed by its output, in which a line "..."
                         stands for any lines. A command must exit with 1 if its output has a line
                         that starts with "Failed.", and otherwise with 0.

Other blocks are not run.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

BLOCK = re.compile(r"^```(\w*)(?: file=(\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)

# What may differ from the page: times, which of the racing threads is reported, and how many lines
# the compiler counts as code.
INCIDENTAL = re.compile(r"\([\d.]+ s\)|thread \(\d+,0,0\)|at offset \d+|\d+ of \d+ lines")


class Outdated(Exception):
    """The product does not do what this line of the page says."""

    def __init__(self, line: int, message: str):
        super().__init__(f"{line}: {message}")


def normalise(text: str) -> list[str]:
    return [" ".join(INCIDENTAL.sub("_", line).split()) for line in text.splitlines()]


def first_mismatch(expected: list[str], actual: list[str]) -> int | None:
    """The index of the first expected line that does not fit; len(expected) if output is left over."""
    positions = {0}
    for index, line in enumerate(expected):
        if line == "...":
            positions = set(range(min(positions), len(actual) + 1))
        else:
            positions = {at + 1 for at in positions if actual[at:at + 1] == [line]}
        if not positions:
            return index
    return None if len(actual) in positions else len(expected)


def run_command(command: str, shown: str, line: int) -> None:
    if command.startswith("cd "):
        os.chdir(command.removeprefix("cd "))
        return
    result = subprocess.run(command, shell=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    printed = f"It printed:\n\n{result.stdout}"
    mismatch = first_mismatch(normalise(shown), normalise(result.stdout))
    if mismatch is not None:
        lines = [*shown.splitlines(), "(the end of the output)"]
        message = f"the output of '{command}' does not have this here:\n\n{lines[mismatch]}\n\n{printed}"
        raise Outdated(line + 1 + mismatch, message)
    status = 1 if re.search(r"^Failed\.", shown, re.MULTILINE) else 0
    if result.returncode != status:
        raise Outdated(line, f"'{command}' exited with {result.returncode}, not {status}. {printed}")


def apply_diff(file: Path, diff: str, line: int) -> None:
    rows = diff.splitlines(keepends=True)
    before = "".join(row[1:] for row in rows if row[0] != "+")
    after = "".join(row[1:] for row in rows if row[0] != "-")
    text = file.read_text()
    if text.count(before) != 1:
        raise Outdated(line, f"this edit does not match exactly one place in {file}")
    file.write_text(text.replace(before, after))


def follow(page: str) -> None:
    for block in BLOCK.finditer(page):
        language, name, body = block.groups()
        line = page.count("\n", 0, block.start(3)) + 1
        if language == "console":
            for command in COMMAND.finditer(body):
                run_command(command[1], command[2], line + body.count("\n", 0, command.start()))
        elif language == "diff":
            apply_diff(Path(name), body, line)
        elif name:
            Path(name).write_text(body)


if __name__ == "__main__":
    try:
        follow(Path(sys.argv[1]).read_text(encoding="utf-8"))
    except Outdated as error:
        sys.exit(f"{sys.argv[1]}:{error}\n"
                 "If gputest is right, update the page at that line, and the text that explains it.")
