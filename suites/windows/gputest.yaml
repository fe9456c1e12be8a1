# gputest.exe under Wine, end to end. Run these with tools/scripts/windows.sh full.
checks: {}
x-test: &test {devices: cpu, timeout: 10m}

targets:
  every-ending-has-its-cause:
    <<: *test
    command: |
      . ./steps.sh
      project windows 'a b é漢'
      exits 1 run --config commands.yaml
      results '.platform == "windows-x86_64"'; junit_is_sound; [ -s "$reports/index.html" ] || fail "no page"
      case_has passes cpu output '[a b][c"d][é漢][%PATH%][*][e\]'; case_is passes cpu passed
      case_is fails cpu failed assertion; case_has fails cpu output '[<é>]'
      case_is skips cpu skipped skipped-by-test
      case_is crashes cpu failed crash; case_has crashes cpu message EXCEPTION_ILLEGAL_INSTRUCTION
      case_is hangs cpu failed timeout
      case_is missing cpu error command-missing; case_is missing-in-shell cpu error command-missing
      case_has shell cpu output '[one][cpu]'
      case_is two-lines cpu error command-missing; case_has two-lines cpu message 'line break'
      case_has batch cpu output '[a&b][c d]'
      case_has served cpu output '[alive]'; [ -s torn-down ] || fail "no teardown"
      case_is hidden cpu error command-missing
      case_has per-system cpu output '[windows]'
      for ids in hung left server; do actor gone $ids.ids || fail "a process of $ids.ids still runs"; done

  tests-end-with-gputest:
    <<: *test
    command: |
      . ./steps.sh
      project; echo 'targets: {t: {devices: cpu, command: [actor, leave, ids, then, note, ready, then, hang]}}' >gputest.yaml
      wine "$WINDOWS_BUILD/bin/gputest.exe" run >"$printed" 2>&1 &
      await ready; ! actor gone ids || fail "nothing runs"
      kill -KILL $!
      until actor gone ids "then" gone ready; do sleep 0.1; done

  an-interrupt-leaves-reports:
    <<: *test
    command: |
      . ./steps.sh
      project; echo 'targets: {t: {devices: cpu, command: [actor, leave, ids, then, note, ready, then, hang]}}' >gputest.yaml
      wine "$WINDOWS_BUILD/bin/gputest.exe" run >"$printed" 2>&1 &
      await ready; kill -INT $!
      status=0; wait $! || status=$?
      equal $status 130; case_is t cpu skipped interrupted; actor gone ids || fail "a process still runs"

  gcc-builds-what-changed-and-counts-lines:
    <<: *test
    command: |
      . ./steps.sh
      project windows 'a b é'; stand_ins gcc g++ gcov gcovr
      exits 0 run show; case_has show cpu output 'a $b %PATH% & "c"|42'
      [ -f .gputest/build/cpu/show.exe ] || fail "there is no show.exe"
      equal "$(hits show.c printf) $(hits show.c puts)" "1 0"
      exits 0 run show; equal "$(calls ' -c show.c')" 1
      sed -i s/42/43/ value.h; exits 0 run show; case_has show cpu output '|43'
      echo 'int broken = undeclared;' >>show.c; exits 1 run show; case_is show cpu error build-failed
      equal "$(field show cpu '"\(.file):\(.line)"')" "show.c:$(line_of show.c broken)"

  check-cases-survive-each-other-without-fork:
    <<: *test
    command: |
      . ./steps.sh
      project windows; stand_ins gcc g++ gcov gcovr
      exits 1 run violent
      case_is violent/core/passes cpu passed; case_is violent/core/comes_last cpu passed
      case_is violent/core/takes_a_while cpu passed; case_is violent/core/fails cpu failed assertion
      equal "$(field violent/core/fails cpu .line)" "$(line_of cases.c '1 + 1, 3')"
      case_is violent/core/crashes cpu failed crash; case_is violent/core/hangs cpu failed timeout
      exits 0 run violent/core/passes; results '.cases | length == 1'

  a-missing-dll-is-no-crash:
    <<: *test
    command: |
      . ./steps.sh
      project; echo 'targets: {t: {devices: cpu, command: [./needy]}}' >gputest.yaml
      echo 'int f(void) { return 0; }' | x86_64-w64-mingw32-gcc -shared -xc - -o needed.dll
      echo 'int f(void); int main(void) { return f(); }' | x86_64-w64-mingw32-gcc -xc - -L. -lneeded -o needy.exe
      exits 0 run
      rm needed.dll; exits 1 run; case_is t cpu error command-missing; says DLL

  cl-is-found-through-vswhere-and-vcvarsall:
    <<: *test
    command: |
      . ./steps.sh
      project windows 'a b é'; visual_studio
      exits 0 run show; case_has show cpu output 'a $b %PATH% & "c"|42'; says 'cl counts no lines'
      exits 0 run show; equal "$(calls /Tcshow.c)" 1
      equal "$(tr -d ' \r' <"$studio/calls")" x64
      sed -i s/42/43/ value.h; exits 0 run show; case_has show cpu output '|43'
      exits 1 run cases
      case_is cases/core/passes cpu passed; case_is cases/core/fails cpu failed assertion
      echo 'int broken = undeclared;' >>show.c; exits 1 run show; case_is show cpu error build-failed
      equal "$(field show cpu '"\(.file):\(.line)"')" "show.c:$(line_of show.c broken)"
      sed -i 's/-Wall/-march=native/' gputest.yaml; exits 1 run show; says "has no '-march=native'"

  nvcc-builds-with-cl-without-a-gpu:
    <<: *test
    command: |
      . ./steps.sh
      project windows; visual_studio; stand_ins nvcc; mv show.c show.cu
      sed -i 's/show\.c/show.cu/; s/devices: cpu/devices: [hidden, cuda]/' gputest.yaml
      exits 1 run show cases
      case_has show hidden output 'a $b %PATH% & "c"|42'; case_is show cuda skipped driver-missing
      case_is cases/core/passes hidden passed; equal "$(calls '^nvcc .*-Xcompiler /W3 .*-c show.cu')" 1

  a-broken-visual-studio-is-one-cause:
    <<: *test
    command: |
      . ./steps.sh
      project windows; visual_studio
      echo 'checks: {cl: {version: ">=19.30"}}' >checked.yaml; sed 1d gputest.yaml >>checked.yaml
      export STAND_IN_BROKEN=1
      exits 3 run --config checked.yaml; case_is checks/cl host failed host-compiler-missing
      says 'Toolset directory was not found'
      unset STAND_IN_BROKEN
      exits 0 run --config checked.yaml show; case_is checks/cl host passed
      gputest doctor >"$printed" 2>&1 || true; says 19.38; says 'no NVIDIA driver'

  the-example-passes-with-cl-and-on-sim:
    <<: *test
    command: |
      . ./steps.sh
      project; cp -R "$repo/example" "$repo/gputest.yaml" .
      stand_ins gcc g++ gcov gcovr; visual_studio
      CC=cl exits 0 run --require cpu,sim
      [ "$(calls '^cl .*wave_cpu.c')" = 1 ] || fail "cl did not build for the CPU"
      results '.coverage.gate == "passed" and any(.cases[]; .device == "sim" and .launches > 0)'
      exits 0 merge "$reports" --reports merged; [ -s merged/index.html ] || fail "no merged page"

  git-tells-what-changed:
    <<: *test
    command: |
      . ./steps.sh
      project windows 'a b é'; stand_ins gcc g++ gcov gcovr
      git init -q; git add .; git -c user.name=t -c user.email=t@example.org commit -qm first
      exits 0 run show; results ".git.commit == \"$(git rev-parse HEAD)\" and (.git.dirty | not)"
      echo >>value.h; exits 0 run --changed; results '[.cases[].target] == ["show"]'
      exits 0 hook install; grep -q ':.\?/z/' .git/hooks/pre-commit || fail "$(cat .git/hooks/pre-commit)"
      exits 0 hook uninstall; [ ! -e .git/hooks/pre-commit ] || fail "the hook is still there"

  init-writes-a-file-that-runs:
    <<: *test
    command: |
      . ./steps.sh
      project; mkdir tests; cp "$repo/fixtures/projects/windows/cases.c" tests/test_cases.c
      stand_ins gcc g++ gcov gcovr
      exits 0 init; exits 1 run --device cpu
      results '[.cases[] | select(.device == "cpu") | .status] | sort == ["failed", "passed", "passed"]'

  frameworks-name-their-cases:
    <<: *test
    command: |
      . ./steps.sh
      project; stand_ins gcc g++
      cp -R /usr/src/googletest/googletest gtest
      printf '#include <gtest/gtest.h>\nTEST(A, passes) {}\nTEST(A, dies) { __builtin_trap(); }\nTEST(A, fails) { FAIL(); }\n' >g.cpp
      printf '@echo 1..2\r\n@echo ok 1 - good\r\n@echo not ok 2 - bad\r\n' >tap.bat
      cat >gputest.yaml <<'END'
      targets:
        g: {devices: cpu, framework: gtest, flags: -O0, include_dirs: [gtest, gtest/include],
            sources: [g.cpp, gtest/src/gtest-all.cc, gtest/src/gtest_main.cc]}
        tap: {devices: cpu, framework: tap, command: [./tap.bat]}
      END
      exits 1 run --no-coverage
      case_is g/A.passes cpu passed; case_is g/A.dies cpu failed crash; case_is g/A.fails cpu failed assertion
      case_is tap/good cpu passed; case_is tap/bad cpu failed assertion

  cmake-and-build-commands-make-programs:
    <<: *test
    command: |
      . ./steps.sh
      project windows 'a b'; stand_ins gcc g++
      WINEPATH="$WINEPATH;$(on_windows "$WINDOWS_BUILD/wheels/cmake/data/bin")"
      printf '%s\n' 'cmake_minimum_required(VERSION 3.21)' 'project(p C)' 'add_executable(show show.c)' \
          'enable_testing()' 'add_test(NAME shows COMMAND show)' >CMakeLists.txt
      cat >gputest.yaml <<'END'
      targets:
        app: {devices: [cpu, sim], cmake: ., defines: {TEXT: '"added"'}}
        own: {devices: cpu, build: gcc show.c -o show.exe, command: [./show]}
      END
      exits 0 run --no-coverage
      case_has app/shows cpu output 'added|42'; case_is app sim skipped sim-unsupported
      case_has own cpu output 'none|42'; [ ! -e show.exe ] || fail "it built in the project"
