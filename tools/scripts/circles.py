"""Fails if source files depend on one another in a circle.

Usage: circles.py BUILD_DIR. A file depends on the one whose object defines a symbol that it uses.
"""

import collections
import graphlib
import json
import os
import subprocess
import sys


def read_objects(build_dir: str) -> dict[str, str]:
    """Maps each object file to its source. Tests and fuzzers are left out."""
    with open(os.path.join(build_dir, "compile_commands.json"), encoding="utf-8") as file:
        commands = json.load(file)
    sources = {}
    for command in commands:
        words = command["command"].split()
        if not command["file"].endswith(("_test.c", "_fuzz.c")):
            output = os.path.join(command["directory"], words[words.index("-o") + 1])
            sources[output] = os.path.relpath(command["file"])
    return sources


def read_dependencies(sources: dict[str, str]) -> dict[str, dict[str, str]]:
    """Maps each source to those that it uses, each with one of the symbols."""
    listing = subprocess.check_output(["nm", "-APg", *sources], text=True)
    defined = collections.defaultdict(set)
    used = []
    for line in listing.splitlines():
        path, rest = line.rsplit(": ", 1)
        symbol, kind = rest.split()[:2]
        if kind == "U":
            used.append((sources[path], symbol))
        elif kind not in "wv":
            defined[symbol].add(sources[path])
    dependencies: dict[str, dict[str, str]] = collections.defaultdict(dict)
    for source, symbol in used:
        # Separate programs may each define a symbol of that name.
        if len(defined[symbol]) == 1:
            dependencies[source][min(defined[symbol])] = symbol
    return dependencies


def main() -> int:
    dependencies = read_dependencies(read_objects(sys.argv[1]))
    status = 0
    while True:
        try:
            graphlib.TopologicalSorter(dependencies).prepare()
            return status
        except graphlib.CycleError as error:
            circle = error.args[1][::-1]
            print("error: these files depend on one another in a circle:")
            for user, provider in zip(circle, circle[1:]):
                print(f"  {user} uses {dependencies[user].pop(provider)} of {provider}")
            status = 1


if __name__ == "__main__":
    sys.exit(main())
