# --shard, and gputest merge.
x-test: &test {devices: cpu, hide: nvcc, timeout: 3m, tags: machines}

targets:
  merged-shards-equal-one-run:
    <<: *test
    command: |
      . suites/e2e/merge_steps.sh
      project coverage
      cat >more.yaml <<'END'
      targets:
        flaky: {command: "! mkdir ../once 2>/dev/null", retries: 1, devices: cpu}
        loud: {command: "echo '<oops>'; exit $N", sweep: {N: [0, 1, 77]}, devices: cpu}
        ruled: {command: "true", devices: cpu, cases: {match: nothing, skip: stale}}
      kernels:
        racy: {source: racy.cu, grid: 1, block: 2, args: {y: {type: float, count: 2, expect: 0.5}}}
        near: {source: racy.cu, kernel: racy, grid: 1, block: 1, args: {y: {type: float, count: 2, expect: "i * 1.000001"}}}
      END
      echo '__global__ void racy(float *y) { y[0] = threadIdx.x; y[1] = 1; }' >racy.cu
      echo 'include: more.yaml' >>gputest.yaml
      exits 1 run --reports ../whole; rmdir ../once
      shards 4 ../parts
      reports=../parts/2 results '.shard.index == 2 and .shard.count == 4 and .coverage.gate == "not-judged"'
      cd ..; rm -r project
      exits 1 merge parts; same_findings whole "$reports"; junit_is_sound
      results '.coverage.gate == "passed" and .shard == null and (.runs | length) == 4'
      results 'any(.cases[]; .flaky) and any(.cases[]; .findings != []) and any(.cases[]; .max_error)'
      results '[.machine[].name] | index("cores") and index("gputest")'
      grep -q 'threadIdx.x < 5' "$reports/sources.json"
      exits 1 merge parts/1 parts/2 --reports half; says "shard 3/4 of"
      exits 1 merge parts/4 half parts/3 --reports again; same_findings whole again

  coverage-is-summed-and-judged-once:
    <<: *test
    command: |
      . suites/e2e/merge_steps.sh
      project; cp "$repo"/fixtures/projects/coverage/*.c .
      sed -e /kernels/d -e 's/min: 50/min: 75/' "$repo/fixtures/projects/coverage/gputest.yaml" >gputest.yaml
      shards 2 ../parts; cp -R . ../elsewhere
      (cd ../elsewhere; sed -i 's/$/\r/' pick.c; GPUTEST_PLATFORM=other exits 0 run --reports ../other)
      exits 0 merge ../parts ../other; results '.coverage.gate == "passed"'
      equal "$(hits pick.c '/* wide') $(hits pick.c '/* narrow' cpu) $(hits pick.c '/* extra')" "2 2 0"
      exits 3 merge ../parts/1; results '.coverage.gate == "not-judged"'
      edit ../parts/2 '.coverage.min = 100'
      exits 1 merge ../parts; says "coverage is below the minimum"
      (cd ../elsewhere; sed -i '1i // moved' pick.c; GPUTEST_PLATFORM=other exits 0 run --reports ../other)
      exits 3 merge ../parts ../other; says "pick.c was not the same"

  changed-lines-are-merged:
    <<: *test
    command: |
      . suites/e2e/merge_steps.sh
      project coverage; sed -i -e /kernels/d -e 's/min: 50/changed_min: 100/' gputest.yaml; repository
      sed -i 's,/\* \(wide\|narrow\),& again,' pick.c
      shards 3 ../parts --since HEAD
      exits 0 merge ../parts; results '.coverage.changed | .total == 2 and .gate == "passed"'
      sed -i 's,/\* extra,& again,' pick.c; shards 3 ../parts --since HEAD
      exits 1 merge ../parts; says "not run: pick.c:$(line_of pick.c '/* extra')"
      commit all; shards 2 ../none --changed
      exits 0 merge ../none; says "Nothing to run"

  shards-are-balanced-and-may-be-empty:
    <<: *test
    command: |
      . suites/e2e/merge_steps.sh
      four_commands
      listed() { exits 0 list --json "$@"; jq -r '[.targets[].name] | join("")' "$printed"; }
      equal "$(listed --shard 1/2) $(listed --shard 2/2)" "ac bd"
      exits 0 run --reports ../times; edit ../times '.cases[] |= (.seconds = if .target == "d" then 9 else 1 end)'
      equal "$(listed --shard 1/2)" ac
      equal "$(listed --shard 1/2 --timings ../times/results.json) $(listed --shard 2/2 --timings ../times/results.json)" "d abc"
      exits 2 list --shard 1/2 --timings gputest.yaml; says "takes a results.json"
      exits 0 run --shard 5/5 --require cpu; says "shard 5/5 is empty"
      shards 5 ../parts; exits 0 merge ../parts; says "4 passed"
      exits 3 run --shard 1/2 --device hidden
      driver 80,90; equal "$(listed --shard 1/2)" ac

  a-merge-is-never-green-over-a-gap:
    <<: *test
    command: |
      . suites/e2e/merge_steps.sh
      four_commands; repository; shards 2 ../parts
      exits 3 merge ../parts/2; says "shard 1/2 of"; says "is missing"; never_says rerun; junit_is_sound
      case_is "checks/shard 1/2" host error report-missing
      exits 2 merge ../parts ../parts/1; says duplicate
      exits 2 merge ../parts ../absent; says "does not exist"
      mkdir ../empty; exits 2 merge ../parts ../empty; says "no results.json"
      shards 3 ../thirds; exits 2 merge ../parts/1 ../thirds/2; says "split differently"
      shards 2 ../some a b; exits 2 merge ../parts/1 ../some/2; says "split differently"
      THEN='eval kill -INT $PPID; sleep 60' exits 130 run --shard 2/2 --reports ../stopped
      exits 3 merge ../parts/1 ../stopped; says "was interrupted"
      git commit -qm second --allow-empty; shards 2 ../later
      exits 2 merge ../parts/1 ../later/2; says "different commits"
      edit ../later/1 '.novel = [1] | .cases[0].novel = {} | .shard.novel = 1'; exits 0 merge ../later
      edit ../later/1 '.cases[1].status = "fine"'; exits 2 merge ../later; says "'cases[1].status'"
      edit ../later/1 '.cases[0].device = "../x"'; exits 2 merge ../later; says "the id of a device"
      edit ../later/1 '.format = 2'; exits 2 merge ../later; says "format 2"
      truncate -s 40 ../later/1/results.json; exits 2 merge ../later; says "later/1/results.json:"

  a-merge-keeps-what-its-runs-demanded:
    <<: *test
    command: |
      . suites/e2e/merge_steps.sh
      four_commands; export CUDA_VISIBLE_DEVICES=
      exits 0 run --shard 2/2 --require cuda
      shards 2 ../parts --require cuda; exits 3 merge ../parts; says "cuda is required"
      shards 2 ../parts --require sim; exits 3 merge ../parts; says "sim is required"
      shards 2 ../parts; exits 0 merge ../parts; exits 3 merge ../parts --require cuda
      driver 90; exits 0 run --device cuda --require cuda --reports ../gpu
      exits 0 merge ../parts ../gpu --require cuda; says "Passed on cpu, cuda:0"
      echo '  t: {framework: tap, command: "echo 1..1; echo ok 1 - one", devices: cpu}' >>gputest.yaml
      shards 2 ../named a t/one; exits 0 merge ../named
      shards 2 ../named a t/two; exits 2 merge ../named; says "'t/two' matches no"

  platforms-are-columns:
    <<: *test
    command: |
      . suites/e2e/merge_steps.sh
      four_commands; export CUDA_VISIBLE_DEVICES=
      GPUTEST_PLATFORM=gcc shards 2 ../all/gcc
      GPUTEST_PLATFORM=clang THEN=false exits 1 run --reports ../all/clang/.gputest/reports
      exits 1 merge ../all --reports ../all; says "gcc/cpu"; says "d on clang/cpu"
      exits 1 merge ../all --reports ../all; says "merged 3 runs"
      exits 1 merge ../all; junit_is_sound
      results '[.cases[] | select(.target == "d") | .platform + " " + .device + " " + .status] == ["clang cpu failed", "gcc cpu passed"]'
      results '[.devices[] | .platform + "/" + .id] == ["clang/cpu", "clang/cuda", "gcc/cpu", "gcc/cuda"]'
      equal "$(xmllint --xpath 'count(//testcase[@classname="gcc.d.cpu"])' "$reports/junit.xml")" 1
      exits 0 merge ../all/gcc --expect gcc; results '.platform == "gcc" and all(.cases[]; .platform == null)'
      exits 3 merge ../all/gcc --expect gcc,windows; says "the report of windows is missing"
      GPUTEST_PLATFORM=idle THEN='exit 77' exits 3 run d --reports ../idle
      exits 3 merge ../all/gcc ../idle; says "on idle, no test passed"
      exits 0 run --reports ../one; exits 0 run --reports ../two
      exits 2 merge ../one ../two; says GPUTEST_PLATFORM
