"""Edits a project at random, and compares each run with one in a fresh copy.

usage: random_edits.py sources|cmake|make run|staged|build-only EDITS

The program prints a value from each of its inputs, so anything stale shows. GPUTEST_TEST_SEED
chooses another series of edits.
"""

import json
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Callable

MAIN = """#include <stdio.h>
#include <found.h>
#include <in_cpath.h>
#include "linked/value.h"
#include "table.def"
#if __has_include("optional.h")
#include "optional.h"
#else
#define OPTIONAL 0
#endif
#ifdef OWN_BUILD
#include "configured.h"
#include "generated.h"
#else
enum { CONFIGURED, GENERATED, FROM_ENV };
#endif
int library(void), other(void);
int main(void)
{
    printf("%d %d %d %d %d %d ", FOUND, IN_CPATH, LINKED, TABLE, OPTIONAL, RESPONSE);
    printf("%d %d %d %d %d\\n", CONFIGURED, GENERATED, FROM_ENV, library(), other());
}
"""

BUILDS = {
    "sources": {
        "gputest.yaml": """targets:
  t: {sources: "*.c", devices: cpu, include_dirs: [first, second], flags: ["@flags.rsp"],
      libs: [-Llib, value]}
""",
    },
    "cmake": {
        "gputest.yaml": "targets: {t: {cmake: ., devices: cpu}}\n",
        "CMakeLists.txt": """cmake_minimum_required(VERSION 3.19)
project(t C)
enable_testing()
set(S ${CMAKE_SOURCE_DIR})
file(GLOB sources *.c)
file(STRINGS setting.txt setting)
set(SETTING ${setting} CACHE STRING "")
file(WRITE ${CMAKE_BINARY_DIR}/configured.h
  "#define CONFIGURED ${SETTING}\\n#define FROM_ENV $ENV{PROJECT_SETTING}\\n")
add_custom_command(OUTPUT generated.h COMMAND sh ${S}/generate.sh > generated.h)
add_executable(t ${sources} generated.h)
target_include_directories(t PRIVATE first second ${CMAKE_BINARY_DIR})
target_compile_options(t PRIVATE -DOWN_BUILD @${S}/flags.rsp)
target_link_libraries(t -L${S}/lib value)
add_test(NAME t COMMAND t)
""",
    },
    "ninja": {
        "gputest.yaml": "targets: {t: {build: sh build.sh, command: out/t, devices: cpu}}\n",
        "build.sh": """set -e
mkdir -p out
echo "#define CONFIGURED $(cat setting.txt)" > out/configured.h
echo "#define FROM_ENV $PROJECT_SETTING" >> out/configured.h
sh generate.sh > out/generated.h
{
    echo 'rule cc'
    echo '  command = cc -DOWN_BUILD -Ifirst -Isecond -Iout @flags.rsp -c $in -o $out'
    for file in *.c; do echo "build out/$file.o: cc $file"; done
} > build.ninja
ninja
cc out/*.o -o out/t -Llib -lvalue
""",
    },
    "make": {
        "gputest.yaml": "targets: {t: {build: make, command: ./t, devices: cpu}}\n",
        "Makefile": """CFLAGS = -DOWN_BUILD -Ifirst -Isecond @flags.rsp
t: $(patsubst %.c,%.o,$(wildcard *.c))
\t$(CC) -o $@ $^ -Llib -lvalue
main.o: configured.h generated.h
configured.h:
\techo '#define CONFIGURED $(shell cat setting.txt)' > $@
\techo '#define FROM_ENV $(PROJECT_SETTING)' >> $@
generated.h:
\tsh generate.sh > $@
""",
    },
}

# Each holds one digit, so no edit changes a size.
VALUES = {
    "second/found.h": "#define FOUND %d\n",
    "one/value.h": "#define LINKED %d\n",
    "two/value.h": "#define LINKED %d\n",
    "table.def": "#define TABLE %d\n",
    "flags.rsp": "-DRESPONSE=%d\n",
    "other.c": "int other(void) { return %d; }\n",
    "setting.txt": "%d\n",
    "data.txt": "%d\n",
    "../cpath1/in_cpath.h": "#define IN_CPATH %d\n",
    "../cpath2/in_cpath.h": "#define IN_CPATH %d\n",
}
OPTIONAL = {
    "first/found.h": "#define FOUND 1%d\n",
    "optional.h": "#define OPTIONAL 1%d\n",
    "extra.c": '#include <stdio.h>\n__attribute__((constructor)) void f(void) { puts("%d"); }\n',
}


class Project:
    def __init__(self, root: Path, kind: str, seed: str) -> None:
        self.root = root
        self.random = random.Random(seed)
        self.count = 0
        self.env = dict(os.environ, CPATH=str(root.parent / "cpath1"), PROJECT_SETTING="0")
        generate = 'echo "#define GENERATED $(cat "$(dirname "$0")/data.txt")"\n'
        for name, text in {"main.c": MAIN, "generate.sh": generate, **BUILDS[kind]}.items():
            self.write(name, text)
        for name, template in VALUES.items():
            self.write(name, template % self.digit())
        self.write("first/.keep", "")
        (root / "linked").symlink_to("one")
        self.replace_library()

    def digit(self) -> int:
        self.count += 1
        return self.count % 10

    def write(self, name: str, text: str) -> None:
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        before = path.stat().st_mtime_ns if path.exists() else 10**18
        path.write_text(text)
        time = self.random.choice([before, 10**18, path.stat().st_mtime_ns])
        os.utime(path, ns=(time, time))

    def change_value(self) -> str:
        name = self.random.choice(sorted(VALUES))
        self.write(name, VALUES[name] % self.digit())
        return f"change {name}"

    def add_or_remove(self) -> str:
        name = self.random.choice(sorted(OPTIONAL))
        if (self.root / name).exists():
            (self.root / name).unlink()
            return f"remove {name}"
        self.write(name, OPTIONAL[name] % self.digit())
        return f"add {name}"

    def break_or_mend(self) -> str:
        is_broken = "#error" in (self.root / "other.c").read_text()
        self.write("other.c", VALUES["other.c"] % self.digit() if is_broken else "#error\n")
        return "mend other.c" if is_broken else "break other.c"

    def repoint_link(self) -> str:
        link = self.root / "linked"
        target = "two" if os.readlink(link) == "one" else "one"
        link.unlink()
        link.symlink_to(target)
        return f"point linked at {target}"

    def replace_library(self) -> str:
        script = f"""echo 'int library(void) {{ return {self.digit()}; }}' | cc -xc -c - -o ../l.o
            mkdir -p lib; ar rc lib/libvalue.a ../l.o; touch -t 200101010000 lib/libvalue.a"""
        subprocess.run(["sh", "-ec", script], cwd=self.root, check=True)
        return "replace the library"

    def change_variable(self) -> str:
        name, value = self.random.choice([
            ("CPATH", str(self.root.parent / f"cpath{1 + self.env['CPATH'].endswith('1')}")),
            ("PROJECT_SETTING", str(self.digit())),
        ])
        self.env[name] = value
        return f"set {name}"

    def edit(self) -> str:
        if "#error" in (self.root / "other.c").read_text():
            return self.break_or_mend()
        edits: list[Callable[[], str]] = [self.change_value] * 6 + [self.add_or_remove] * 3
        edits += [self.break_or_mend, self.repoint_link, self.replace_library, self.change_variable]
        return self.random.choice(edits)()


def verdict(root: Path, env: dict[str, str], mode: str) -> list[tuple[str, str]]:
    commands = {
        "run": "gputest run --no-coverage",
        # Within one second, git add itself misses an edit that keeps the size and the mtime.
        "staged": "git init -q; rm -f .git/index; git add -A; gputest run --no-coverage --staged",
        "build-only": "gputest run --no-coverage --build-only && gputest run --no-build",
    }
    subprocess.run(commands[mode], shell=True, cwd=root, env=env, stdout=subprocess.DEVNULL)
    cases = json.loads((root / ".gputest/reports/results.json").read_text())["cases"]
    return [
        (case["status"], case["output"] if case["status"] == "passed" else case["cause"])
        for case in cases
        if case["target"] == "t"
    ]


def fresh_verdict(project: Project) -> list[tuple[str, str]]:
    fresh = project.root.parent / "fresh"
    shutil.rmtree(fresh, ignore_errors=True)
    ignore = shutil.ignore_patterns(".gputest", ".git")
    shutil.copytree(project.root, fresh, symlinks=True, ignore=ignore)
    return verdict(fresh, project.env, "run")


def main() -> None:
    kind, mode, count = sys.argv[1:]
    seed = os.environ.get("GPUTEST_TEST_SEED", "1")
    project = Project(Path.cwd() / "project", kind, f"{seed} {kind} {mode}")
    first = verdict(project.root, project.env, mode)
    assert [status for status, _ in first] == ["passed"], first
    for _ in range(int(count)):
        edit = project.edit()
        got, expected = verdict(project.root, project.env, mode), fresh_verdict(project)
        print(f"{edit}: {got}")
        assert got == expected, f"with seed {seed}, a fresh copy gives {expected}"


if __name__ == "__main__":
    main()
