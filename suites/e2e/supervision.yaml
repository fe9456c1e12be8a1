# Time limits, stray processes, floods of output and interrupts.
x-test: &test {devices: cpu, hide: nvcc, timeout: 3m, tags: supervision}

targets:
  a-timeout-ends-the-whole-tree:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project supervision
      exits 1 run stubborn; case_is stubborn cpu failed timeout
      all_gone stubborn.pids

  children-left-behind-are-ended:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project supervision
      echo typed | exits 0 run leaves-child reads-input
      case_has leaves-child cpu 'findings[0].cause' leftover-process; says "left processes running"
      equal "$(field reads-input cpu '.findings | length')" 0
      all_gone leaves-child.pids

  output-is-bounded:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project supervision
      exits 1 run floods; case_has floods cpu message "fail pattern 'the-middle'"
      case_has floods cpu output the-start; case_has floods cpu output the-end
      [ "$(wc -c <"$reports/junit.xml")" -lt 200000 ] || fail "junit.xml is large"
      [ -n "${SANITIZED:-}" ] || [ "$(tr -dc 0-9 <peak)" -lt 50000 ] || fail "gputest took $(cat peak)"
      junit_is_sound

  an-interrupt-loses-nothing:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      for signal in INT TERM; do
        project supervision $signal
        gputest run --config interrupted.yaml -j 1 >"$printed" 2>&1 &
        await running; kill -$signal $!
        await teardown-started; await "$reports/junit.xml"
        case_is quick cpu passed
        case_is endless cpu skipped interrupted; case_is waiting cpu skipped interrupted
        touch teardown-may-end
        status=0; wait $! || status=$?
        equal $status 130; all_gone started.pids; junit_is_sound
      done

  two-runs-take-turns:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project
      echo 'targets: {a: {devices: cpu, command: "mkdir busy && sleep 0.3 && rmdir busy"}}' >gputest.yaml
      gputest run >first.log 2>&1 &
      await busy
      exits 0 run
      wait $! || fail "the first run failed: $(cat first.log)"
      echo 'targets: {a: {devices: cpu, command: gputest run}}' >gputest.yaml
      exits 1 run; says "a test cannot run gputest on the project"
