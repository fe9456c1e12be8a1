# How the end of a program becomes a status, a cause and an exit code.
x-test: &test {devices: cpu, hide: nvcc, timeout: 3m, tags: outcomes}

targets:
  each-ending-has-its-cause:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project outcomes
      exits 1 run
      case_is passes cpu passed
      case_is fails cpu failed assertion; case_has fails cpu output "it went wrong"
      case_is skips cpu skipped skipped-by-test; case_has skips cpu message "no data set here"
      case_is crashes cpu failed crash; case_has crashes cpu message SIGSEGV
      case_is missing cpu error command-missing
      case_is missing-in-shell cpu error command-missing
      case_is asserts cpu failed assertion
      equal "$(field asserts cpu '"\(.file):\(.line)"')" "asserts.c:$(line_of asserts.c 'assert(')"
      case_is prints-failure cpu failed assertion; case_has prints-failure cpu message "Mismatch at 3"
      case_is prints-nothing cpu failed assertion
      case_is prints-pass cpu passed
      case_is prints-pass-but-fails cpu failed assertion
      case_has '<b>&"odd" $name</b>' cpu output ']]>'
      junit_is_sound

  all-skipped-is-not-green:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project outcomes
      exits 3 run skips; says "no test passed"
      exits 0 run skips passes
      exits 0 run skips passes --require cpu
      exits 3 run passes --require sim

  unwritable-reports-are-an-error:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project outcomes
      touch file
      exits 2 run passes --reports file/reports; says "cannot create the folder"
      exits 0 run passes
      (ulimit -f 1; gputest run passes skips 'prints-*' 2>&1 || echo "status $?") | cat >"$printed"
      says "cannot write"; says "status 2"
      equal "$(ls -A "$reports")" unfinished.txt
