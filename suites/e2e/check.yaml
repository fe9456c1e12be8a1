# Programs that use Check.
x-test: &test {devices: cpu, hide: nvcc, timeout: 3m, tags: check}

targets:
  check-cases-have-their-own-results:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project check; toolchain sim-nvcc; driver 90
      sed -i 's/, devices: cpu//' gputest.yaml
      CK_TIMEOUT_MULTIPLIER=1 ALWAYS_SUCCEED=1 exits 1 run
      for device in cpu sim cuda:0; do
        case_is mixed/core/passes $device passed
        case_is 'mixed/core/passes#2' $device passed
        case_is mixed/core/fails $device failed assertion
        case_has mixed/core/fails $device message 'café <0> is not 7'
        equal "$(field mixed/core/fails $device '"\(.file):\(.line)"')" "mixed.c:$(line_of mixed.c 'fails here')"
        case_is mixed/core/crashes $device failed crash; case_has mixed/core/crashes $device message SIGSEGV
        case_is mixed/core/exits $device failed crash
        case_is 'mixed/core/loops[1]' $device failed assertion; case_is 'mixed/core/loops[2]' $device passed
        case_is mixed/slow/hangs $device failed timeout
        case_is mixed/ends/aborts $device passed; case_is mixed/ends/exits_with_3 $device passed
        case_is mixed/ends/skips $device skipped skipped-by-test
        case_is mixed/broken/passes $device error fixture-failed
      done
      results '.cases | length == 39'; junit_is_sound

  check-keeps-coverage-of-failed-cases:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project check
      exits 1 run
      equal "$(hits mixed.c 'fails here') $(hits mixed.c 'before the crash') $(hits mixed.c 'before the timeout')" "1 1 1"
      equal "$(hits mixed.c 'suite_create')" 1

  check-without-fork-hides-no-case:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project check
      CK_FORK=no exits 1 run
      case_is mixed/core/exits cpu failed crash; case_is 'mixed/core/loops[2]' cpu passed
      case_is mixed/slow/hangs cpu failed timeout; case_is mixed/ends/aborts cpu passed

  one-check-case-can-be-chosen:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project check
      CK_RUN_CASE=slow exits 0 run 'mixed/core/loops[2]'; results '[.cases[].name] == ["core/loops[2]"]'
      exits 2 run mixed/core/pases; says "matches no target or case"
      exits 1 run 'mixed/core/loops*'; rerun_exits 1; results '[.cases[].name] == ["core/loops[1]"]'
      exits 1 run --failed; results '[.cases[].name] == ["core/loops[1]"]'

  check-programs-agree-with-their-status:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project check
      exits 1 run --config lifecycle.yaml
      once='up_a up_b test down_b down_a'
      for target in plain no-fork; do
        case_has "$target/order/named[0]" cpu output "open_group $once $once close_group"
        case_is $target/other/forks cpu passed
      done
      case_is one-group/other/forks cpu skipped skipped-by-test
      case_is misspelt-filter cpu error not-run
      case_is returns-early cpu error not-run
      case_is skips cpu skipped skipped-by-test
      case_is fails-at-the-end cpu failed assertion; case_is fails-at-the-end/other/forks cpu passed

  case-rules-skip-and-expect-failure:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project check
      exits 1 run --config rules.yaml
      case_is mixed/slow/hangs cpu skipped skipped-by-test
      case_has mixed/core/fails cpu message "expected failure: a known bug"
      case_is 'mixed/core/loops[0]' cpu failed assertion; says "is marked xfail"
      says "rules.yaml:$(line_of rules.yaml renamed): the rule for 'core/renamed' matches no case"
      results '[.cases[] | select(.status == "failed")] | length == 2'

  foreign-check-programs-are-read-from-xml:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project check
      cc mixed.c -o prebuilt $(pkg-config --cflags --libs check)
      exits 1 run --config foreign.yaml
      case_is 'forks/core/loops[0]' cpu passed; case_is 'forks/core/passes#2' cpu passed
      equal "$(field forks/core/fails cpu '"\(.cause) \(.file):\(.line)"')" "assertion mixed.c:$(line_of mixed.c 'fails here')"
      case_is forks/core/crashes cpu failed crash; case_is forks/slow/hangs cpu failed timeout
      case_is no-fork/core/passes cpu passed; case_is no-fork cpu failed crash
      case_has not-check cpu message "wrote no Check log"
