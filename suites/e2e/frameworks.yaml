# GoogleTest, Catch2, pytest, TAP and JUnit, with the real frameworks.
x-test: &test {devices: cpu, hide: nvcc, timeout: 5m, tags: frameworks}
# Debian installs pytest for its own Python, which need not be the first on PATH.
x-python: &python {<<: *test, env: {PYTHON: /usr/bin/python3}}

targets:
  gtest-cases-have-their-own-results:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project gtest
      mixed_is_right() {
          case_is mixed/Core.Passes cpu passed; case_is mixed/CoreDeathTest.Dies cpu passed
          equal "$(field mixed/Core.Fails cpu '"\(.cause) \(.file):\(.line)"')" "assertion mixed.cpp:$(line_of mixed.cpp 'fails here')"
          case_has mixed/Core.Fails cpu message 'said so'; case_has mixed/Core.Fails cpu output 'no line break'
          case_is mixed/Core.Crashes cpu failed crash; case_is mixed/Core.Exits cpu failed crash
          case_is mixed/Core.Skips cpu skipped skipped-by-test; case_has mixed/Core.Skips cpu message 'not today'
          case_is mixed/Core.DISABLED_Waits cpu skipped skipped-by-test
          case_is mixed/Small/Sizes.AreOdd/0 cpu passed; case_is mixed/Small/Sizes.AreOdd/1 cpu failed assertion
          results '[.cases[] | select(.target == "mixed")] | length == 9'
      }
      GTEST_FILTER=Core.Passes exits 1 run; mixed_is_right; junit_is_sound
      exits 1 run 'mixed/Small/*'; rerun_exits 1; results '[.cases[] | select(.target != "checks").name] == ["Small/Sizes.AreOdd/1"]'
      exits 1 run --failed; results '.cases | map(select(.target == "mixed")) | length == 4'
      exits 2 run mixed/Core.Pases

      # Without the listener.
      c++ mixed.cpp -o prebuilt $(pkg-config --cflags --libs gtest_main)
      exits 1 run --config foreign.yaml; mixed_is_right
      case_is skips cpu skipped skipped-by-test
      case_is ends-badly cpu failed fixture-failed
      case_is not-gtest cpu error not-run

  a-finding-fails-just-its-own-gtest-case:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project gtest
      gputest-nvcc --sim-checks kernels.cu -o prebuilt -lgtest_main -lgtest
      exits 1 run --config kernels.yaml
      for target in built foreign; do
          case_is $target/Fill.Fits sim passed; case_is $target/Fill.FitsAgain sim passed
          equal "$(field $target/Fill.FitsAgain sim '[.launches, (.findings | length)] | join(" ")')" "1 0"
          equal "$(field $target/Fill.Overruns sim '"\(.cause) \(.file):\(.line)"')" "global-oob kernels.cu:$(line_of kernels.cu 'writes here')"
          case_is $target/Fill.Leaks sim passed; case_has $target/Fill.Leaks sim 'findings[].cause' leak
          case_is $target/Fill.NeverLaunches sim failed unchecked-launch
      done
      results '[.cases[] | select(.device == "sim")] | length == 10'

  catch2-cases-have-their-own-results:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project catch2
      exits 1 run --no-coverage
      odd='passes, with [odd] "signs" ~ \ in its name'
      case_is mixed/crashes cpu failed crash; case_is mixed/exits cpu failed crash
      case_is "mixed/$odd" cpu passed; case_is 'mixed/asserts nothing' cpu passed
      equal "$(field 'mixed/#1 has sections' cpu '"\(.cause) \(.file):\(.line)"')" "assertion mixed.cpp:$(line_of mixed.cpp 'fails here')"
      case_has 'mixed/#1 has sections' cpu message "in section 'bad'"; case_has 'mixed/#1 has sections' cpu message 'sum := 2'
      case_has mixed/throws cpu message 'out of luck'; case_is 'mixed/may fail' cpu skipped skipped-by-test
      results '[.cases[] | select(.target == "mixed")] | length == 7'
      exits 0 run --no-coverage "mixed/$odd"; results '[.cases[] | select(.target != "checks")] | length == 1'

  pytest-cases-have-their-own-results:
    <<: *python
    command: |
      . suites/e2e/steps.sh
      project pytest
      PYTEST_ADDOPTS='-k passes' exits 1 run
      mixed=py/tests/test_mixed.py
      case_is $mixed::test_passes cpu passed
      equal "$(field $mixed::test_fails cpu '"\(.cause) \(.file):\(.line)"')" "assertion tests/test_mixed.py:$(line_of tests/test_mixed.py 'fails here')"
      case_is $mixed::test_crashes cpu failed crash; case_is $mixed::test_exits cpu failed crash
      case_is $mixed::test_needs_data cpu error fixture-failed
      case_has $mixed::test_skips cpu message 'not today'; case_has $mixed::test_is_known_to_fail cpu message 'expected failure: a known bug'
      case_is "$mixed::test_takes[a b]" cpu passed; case_is "$mixed::test_takes[c/d]" cpu failed assertion
      case_is py/tests/test_import_a.py cpu error build-failed; case_is py/tests/test_import_b.py cpu error build-failed
      equal "$(grep -c "^ *ModuleNotFoundError: No module named 'absent_module'" "$printed")" 1
      results '[.cases[] | select(.target == "py")] | length == 11'
      exits 0 run "$mixed::test_takes[a b]"; results '[.cases[] | select(.target != "checks")] | length == 1'
      exits 1 run py/tests/test_import_a.py::test_uses_it; says "No module named 'absent_module'"
      mv tests/test_import_a.py tests/conftest.py
      exits 1 run; case_is py cpu error build-failed; case_has py cpu message absent_module

  pytest-workers-report-as-one-process-would:
    <<: *python
    command: |
      . suites/e2e/steps.sh
      project pytest
      cat >tests/test_workers.py <<'END'
      import os, pathlib, time, pytest
      @pytest.mark.parametrize("own, other", ["ab", "ba"])
      def test_meets(own, other):
          pathlib.Path(own).touch()
          while os.path.exists("meet") and not os.path.exists(other):
              time.sleep(0.01)
      END
      outcomes() { jq -c '[.cases[] | select(.target == "py") | [.name, .status, .cause]] | sort' .gputest/reports/results.json; }
      exits 1 run; alone=$(outcomes)
      printf '[pytest]\naddopts = -n 2\n' >pytest.ini
      exits 1 run; equal "$(outcomes)" "$alone"
      rm a b; touch meet; exits 0 run 'py/tests/test_workers.py::*'; results '[.cases[] | select(.target == "py") | .status] == ["passed", "passed"]'
      exits 0 run --config others.yaml 'covered/*'

  a-coverage-threshold-counts-only-in-a-whole-pytest-run:
    <<: *python
    command: |
      . suites/e2e/steps.sh
      project pytest
      exits 0 run --config others.yaml 'covered/*first'
      echo 'unused = 1' >unused.py
      exits 1 run --config others.yaml
      case_is covered/covered/test_halves.py::test_second cpu passed; case_is uncovered cpu failed assertion
      case_is own-path/covered.test_halves.test_first cpu passed
      results '[.cases[] | select(.status == "failed")] | length == 1'

  tap-and-junit-hide-no-failure:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project protocols
      exits 1 run
      results '[.cases[] | select(.target == "tap") | [.name, .status]] == [["a", "passed"], ["b", "failed"], ["a#2", "skipped"]]'
      case_is short/a cpu passed; case_has short cpu message 'plan is for 2 tests, but it ran 1'
      case_has bails cpu message 'Bail out! no disk'
      case_is crashes/a cpu passed; case_has crashes cpu message SIGSEGV
      case_is skips cpu skipped skipped-by-test
      case_is 'junit/c.a#2' cpu passed; case_is junit cpu failed assertion
      case_has silent cpu message 'wrote no JUnit file'
      exits 1 run tap/a; results '[.cases[] | select(.target != "checks").name] == ["a", "b"]'

  other-projects-results-give-their-counts:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      [ -d "${RESULT_SAMPLES:-}" ] || skip "RESULT_SAMPLES names no folder of result files"
      samples=$(cd "$RESULT_SAMPLES" && pwd); project
      grep -v '^file\|NA$\|	0	0	0	0$' "$samples/../counts.tsv" >counts
      echo 'targets:' >gputest.yaml
      while read -r file format _; do
          case $format in
          tap) how="tap, command: [cat, '$samples/$file']" ;;
          junit) how="junit, command: [cp, '$samples/$file', \$GPUTEST_RESULTS]" ;;
          *) how="check, command: [cp, '$samples/$file', \$CK_XML_LOG_FILE_NAME]" ;;
          esac
          echo "  $file: {devices: cpu, framework: $how}"
      done <counts >>gputest.yaml
      exits 1 run
      while read -r file format tests failed errors skipped; do
          # What Check calls an error, a crash or a timeout, ran and was wrong.
          [ "$format" != check-xml ] || { failed=$((failed + errors)); errors=0; }
          equal "$file $(jq -r --arg file "$file" '[.cases[] | select(.target == $file).status] |
              [length, (("failed", "error", "skipped") as $s | map(select(. == $s)) | length)] | join(" ")' \
              "$reports/results.json")" "$file $tests $failed $errors $skipped"
      done <counts
