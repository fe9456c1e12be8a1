# Usage, errors in gputest.yaml, and choosing what runs.
x-test: &test {devices: cpu, hide: nvcc, timeout: 3m, tags: command-line}

targets:
  help-and-version:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      empty=$(mktemp -d); trap 'rmdir "$empty"' EXIT; cd "$empty"
      exits 0 --version; says "gputest 0."
      exits 0 --help; says "gputest run"
      exits 0 run --help; says "--require"
      exits 2; says "no command"
      exits 2 run; says "no gputest.yaml"
      exits 2 run absent.cu; says "'absent.cu' does not exist"

  errors-name-their-place:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project
      mkdir sub
      printf 'targets:\n  a:\n    timout: 5s\n' >gputest.yaml
      cd sub
      exits 2 run; says "../gputest.yaml:3:5: error: unknown key 'timout' in target 'a'"
      says "did you mean 'timeout'?"
      cd ..
      touch main.c
      printf 'targets:\n  a: {sources: [mian.c]}\n' >gputest.yaml
      exits 2 list; says "gputest.yaml:2:17: error: source file 'mian.c' does not exist"
      [ ! -e .gputest ] || fail "bad input left state behind"

  selects-by-name-and-tag:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project selection
      exits 0 run 'a*' slow; equal "$(sort log | xargs)" "alpha slow"
      exits 2 run alhpa; says "did you mean 'alpha'?"
      exits 2 run alpha/nothing
      exits 2 run --tag none
      exits 1 run --tag net; results '[.cases[].target] == ["flaky"]'
      exits 3 run --device sim; says "no test passed"

  reruns-what-failed:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project selection
      exits 1 run
      exits 0 run alpha
      rm log
      exits 1 run --failed; equal "$(sort log | xargs)" "breaks flaky"
      touch mended; rm log
      exits 0 run --failed; equal "$(cat log)" breaks
      exits 0 run --failed; says "no failure is on record"

  retries-mark-flaky-passes:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project selection
      exits 1 run --retries 2
      equal "$(grep -c breaks log) $(grep -c flaky log)" "3 2"
      case_is flaky cpu passed; equal "$(field flaky cpu .flaky) $(field alpha cpu .flaky)" "true null"
      says Flaky; junit_is_sound

  fail-fast-shows-what-did-not-run:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project selection
      exits 1 run --fail-fast -j 1
      equal "$(xargs <log)" "alpha breaks"
      case_is slow cpu skipped not-run

  slowest-goes-first:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project selection
      exits 0 run alpha slow -j 1; rm log
      exits 0 run alpha slow -j 1; equal "$(xargs <log)" "slow alpha"

  lists-without-building:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project check
      exits 0 list; says "mixed  on cpu"; [ ! -e .gputest ] || fail "list wrote state"
      exits 1 run
      exits 0 list; says mixed/core/fails
      exits 0 list --json 'mixed/ends/*'
      equal "$(jq -c '.targets[0] | [.devices, (.cases | length)]' "$printed")" '[["cpu"],3]'

  runs-a-file-without-yaml:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project files
      exits 0 run hello.cu; case_is hello sim passed; case_is hello cuda skipped nvcc-missing
      says "Nothing ran on a GPU"; equal "$(field hello sim .launches) $(hits hello.cu atomicAdd)" "1 8"
      exits 1 run hello.cu -D THREADS=3; says "| 6 threads"; rerun_exits 1
      exits 0 run hello.cu --arg idle; says "passed without launching a kernel"

  records-the-commit:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project selection
      git init -q -b trunk . && echo log >.gitignore
      exits 0 run alpha; results '.git == {commit: null, branch: "trunk", dirty: true}'
      git add . && git -c user.name=test -c user.email=test@example.invalid commit -qm first
      exits 0 run alpha --reports ../elsewhere
      reports=../elsewhere
      results ".git == {commit: \"$(git rev-parse HEAD)\", branch: \"trunk\", dirty: false}"
      equal "$(git status --porcelain)" ""

  draws-on-a-terminal:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      command -v script >/dev/null || skip "script(1) is not installed"
      project selection
      LC_ALL=C.UTF-8 TERM=xterm NO_COLOR= script -qec "gputest run alpha" /dev/null >"$printed"
      says "$(printf '\033[32m')✓ passed"; says "running [1/1] alpha on cpu"
      TERM=xterm NO_COLOR=1 script -qec "gputest run alpha" /dev/null >"$printed"
      never_says "$(printf '\033[32m')"
      exits 0 run alpha; never_says "$(printf '\033')"; says "[1/1] alpha on cpu: passed"

  the-schema-agrees-with-the-loader:
    <<: *test
    # The system's Python, which has the packages that ./dev installs.
    command: [/usr/bin/python3, suites/e2e/schema_test.py]
