# A run after any edit gives the verdict of a fresh clone.
x-test: &test {devices: cpu, hide: nvcc, timeout: 5m, tags: stale}

targets:
  random-edits:
    <<: *test
    sweep: {KIND: [sources, cmake, make], GPUTEST_TRACE: [1, 0]}
    command: |
      . suites/e2e/steps.sh
      project; python3 "$repo/suites/e2e/random_edits.py" "$KIND" run "${EDITS:-8}"

  random-edits-with-ninja-inside-a-build:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project; python3 "$repo/suites/e2e/random_edits.py" ninja run "${EDITS:-8}"

  a-new-copy-keeps-the-objects-that-ninja-made:
    <<: *test
    command: |
      . suites/e2e/stale_steps.sh; needs_tracing
      project; target 'build: sh build.sh, command: out/t'
      old t.c '#include <status.h>\nint main(void) { return STATUS + FLAG; }'; old u.c 'int u;'
      old a/status.h '#define STATUS 0'; old b/status.h '#define STATUS 1'
      script() {
        old build.sh "set -e; mkdir $1 out; cd out; export CPATH=../$2
        printf 'rule cc\\\\n  command = cc \$flags -c \$in -o \$out\\\\nbuild u.o: cc ../u.c\\\\nbuild t.o: cc ../t.c\\\\n  flags = -DFLAG=$3\\\\n' >build.ninja
        ninja -k 0; cc t.o u.o -o t; ls .. >/dev/null"
      }
      object() { find .gputest/build -name u.o -printf '%T@'; }
      script -p a 0; passes; before=$(object)
      old notes.txt new; SOME_VARIABLE=1 passes
      script -p a 1; fails; script -p a nothing; fails; says 'build-failed'; script -p a 0; passes
      equal "$(object)" "$before"
      script -p b 0; fails
      script '' a 0; passes; old notes.md new; passes

  a-cache-that-python-makes-during-a-build-is-no-change:
    <<: *test
    command: |
      . suites/e2e/stale_steps.sh; needs_tracing
      project; lib=$GPUTEST_TMP/lib; mkdir "$lib"
      (until [ -e "$GPUTEST_TMP/started" ]; do sleep 0.05; done; mkdir "$lib/__pycache__") &
      target "build: 'ls $lib; touch $GPUTEST_TMP/started; while kill -0 $!; do sleep 0.05; done', command: 'true'"
      passes; builds_nothing

  a-touched-file-builds-nothing:
    <<: *test
    command: |
      . suites/e2e/stale_steps.sh; needs_tracing
      project; old t.c 'int main(void) { return 0; }'; cmake_lists ''
      echo 'targets: {a: {sources: t.c, devices: cpu}, b: {cmake: ., devices: cpu},
        c: {build: mkdir out && cc t.c -o out/t, command: out/t, devices: cpu}}' >gputest.yaml
      passes; builds_nothing
      touch t.c CMakeLists.txt; builds_nothing
      old notes.txt new; passes

  an-edit-builds-only-what-read-it:
    <<: *test
    command: |
      . suites/e2e/stale_steps.sh; needs_tracing
      project; old t.c 'int main(void) { return 0; }'; old u.c 'int u;'
      old Makefile 't: t.o u.o\n\tcc -o t t.o u.o'
      cmake_lists 'target_sources(t PRIVATE u.c)'
      echo 'targets: {a: {sources: "*.c", devices: cpu}, b: {cmake: ., devices: cpu},
        c: {build: make, command: ./t, devices: cpu}}' >gputest.yaml
      objects() { find .gputest/build -name 'u*.o' -printf '%p %C@\n' | sort; }
      passes; before=$(objects; logs configure.log); equal "$(objects | wc -l)" 3
      old t.c 'int main(void) { return 1; }'
      fails; equal "$(objects; logs configure.log)" "$before"
      results '[.cases[] | select(.status == "failed")] | length == 3'

  nvcc-flags-in-the-environment-count:
    <<: *test
    command: |
      . suites/e2e/stale_steps.sh
      project; old t.cu 'int main() { return V; }'
      echo 'targets: {t: {sources: t.cu, devices: sim}}' >gputest.yaml
      export NVCC_APPEND_FLAGS=-DV=0; passes
      export NVCC_APPEND_FLAGS=-DV=1; fails

  what-cmake-tries-while-configuring-counts:
    <<: *test
    command: |
      . suites/e2e/stale_steps.sh
      project; old t.c 'int main(void) { return !WORKS; }'; old probe.h ''
      cmake_lists 'include(CheckIncludeFile)
        check_include_file(${CMAKE_SOURCE_DIR}/probe.h HAS)
        target_compile_definitions(t PRIVATE WORKS=0${HAS})'
      passes
      old probe.h '#error'; fails

  a-cached-python-module-counts:
    <<: *test
    command: |
      . suites/e2e/stale_steps.sh
      project; old t.c '#include "v.h"\nint main(void) { return V; }'
      old gen.py 'import value\nprint("#define V", value.V)'; old value.py 'V = 0'
      python3 gen.py >/dev/null
      cmake_lists 'add_custom_command(OUTPUT v.h COMMAND python3 ${CMAKE_SOURCE_DIR}/gen.py >v.h)
        target_sources(t PRIVATE v.h)'
      passes
      echo 'V = 1' >value.py; fails

  what-a-failed-command-wrote-is-not-used:
    <<: *test
    command: |
      . suites/e2e/stale_steps.sh
      project; old t.c 'int main(void) { return 0; }'; old gen.sh ': >v.h'
      cmake_lists 'add_custom_command(OUTPUT v.h COMMAND sh ${CMAKE_SOURCE_DIR}/gen.sh)
        target_sources(t PRIVATE v.h)'
      passes
      old gen.sh ': >v.h; exit 1'; fails; fails
      old gen.sh ': >v.h'; passes

  an-external-project-is-built-again:
    <<: *test
    command: |
      . suites/e2e/stale_steps.sh
      project; old t.c 'int main(void) { return 0; }'; old sub/u.c 'int main(void) { return 0; }'
      old sub/Makefile 'u: $(S)/u.c\n\tcc $< -o u'
      cmake_lists 'include(ExternalProject)\nset(S ${CMAKE_SOURCE_DIR}/sub)
        ExternalProject_Add(sub SOURCE_DIR ${S} BINARY_DIR sub CONFIGURE_COMMAND ""
          BUILD_COMMAND make -f ${S}/Makefile S=${S} INSTALL_COMMAND "")
        add_test(NAME u COMMAND ${CMAKE_BINARY_DIR}/sub/u)'
      passes
      old sub/u.c 'int main(void) { return 1; }'; fails; case_is t/u cpu failed assertion

  an-old-output-does-not-hide-a-missing-dependency:
    <<: *test
    command: |
      . suites/e2e/stale_steps.sh
      project; target 'build: make, command: ./t'; old t.c 'int main(void) { return 0; }'
      old Makefile 'all: t late.h\nlate.h:\n\ttouch late.h'
      passes
      old t.c '#include "late.h"\nint main(void) { return 0; }'; fails

  a-build-is-not-run-on-top-of-itself:
    <<: *test
    command: |
      . suites/e2e/stale_steps.sh
      project; old t.c 'int main(void) { return 0; }'; old Makefile 't:\n\tcc t.c -o t'
      target 'build: echo x >>list && make, command: "test $(wc -l <list) = 1 && ./t"'
      passes
      old t.c 'int main(void) { return 1 - 1; }'; passes

  old-outputs-do-not-stay:
    <<: *test
    command: |
      . suites/e2e/stale_steps.sh
      project; old t.c 'int main(void) { return 0; }'
      old build.sh 'cc t.c -o t'; target 'build: sh build.sh, command: "./t && mkdir made"'
      passes; passes
      old build.sh 'cc t.c -o renamed'; fails
      cc t.c -o t; old build.sh 'rm t'; fails; fails
      echo 'targets: {t: {sources: t.c, devices: cpu}}' >gputest.yaml; passes
      echo 'targets: {u: {command: $GPUTEST_BUILD/t, devices: cpu}}' >gputest.yaml; fails

  a-build-that-cannot-be-traced-still-works:
    <<: *test
    command: |
      . suites/e2e/stale_steps.sh
      project; old t.c 'int main(void) { return 0; }'
      target 'build: cc -fsanitize=address t.c -o t && ./t, command: ./t'
      passes; passes
      old t.c 'int main(void) { return 1; }'; fails

  a-prebuilt-program-knows-all-of-its-inputs:
    <<: *test
    command: |
      . suites/e2e/stale_steps.sh
      project; old t.c '#include <v.h>\nint main(void) { return V + R; }'
      old b/v.h '#define V 0'; old f.rsp -DR=0; mkdir a
      target 'sources: t.c, include_dirs: [a, b], flags: ["@f.rsp"]'
      passes --build-only; exits 0 run --no-build
      old f.rsp -DR=1; exits 1 run --no-build; says 'f.rsp has changed'
      old f.rsp -DR=0; old a/v.h '#define V 1'; exits 1 run --no-build; says 'a/v.h is new'

  a-prebuilt-tree-knows-its-globs:
    <<: *test
    command: |
      . suites/e2e/stale_steps.sh; needs_tracing
      project; old t.c 'int main(void) { return 0; }'; old data/a.dat ''
      cmake_lists 'file(GLOB inputs data/*.dat)'
      passes --build-only; old built.tgz ''; exits 0 run --no-build
      old data/b.dat ''; exits 1 run --no-build; says 'data/b.dat is new'

  a-compilers-scratch-files-are-not-inputs:
    <<: *test
    command: |
      . suites/e2e/stale_steps.sh; needs_tracing
      project; old t.c 'int main(void) { return 0; }'; target 'sources: t.c'
      mkdir ../scratch ../state; ln -s ../state .gputest
      old ../tidy-cc '#!/bin/sh\nd=$(dirname "$0")/scratch\n: >"$d/$$"; ls "$d" >/dev/null\nexec cc "$@"'
      chmod +x ../tidy-cc; export CC="$PWD/../tidy-cc"
      passes; old ../scratch/other ''; builds_nothing
