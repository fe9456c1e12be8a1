# --compare and gputest history. Their rules are tested in reports/results and runner/commands/history.
x-test: &test {devices: cpu, hide: nvcc, timeout: 3m, tags: history}

targets:
  compare-puts-the-changes-first:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project; touch ok-breaks ok-same ok-leaves
      targets() { for name; do echo "  $name: {command: test -e ok-$name, devices: cpu}"; done; }
      { echo "targets:"; targets breaks mends same leaves; } >gputest.yaml
      exits 1 run --reports old; results_of_old=$(cat old/results.json)
      { echo "targets:"; targets breaks mends same joins; } >gputest.yaml
      rm ok-breaks; touch ok-mends ok-joins
      export GITHUB_ACTIONS=true GITHUB_STEP_SUMMARY="$GPUTEST_TMP/summary.md"
      exits 1 run --compare old
      results '[.cases[] | select(.change) | [.name, .change]] == [["breaks", "newly-failed"], ["mends", "fixed"], ["joins", "new"]]'
      results '.baseline.gone == ["leaves on cpu"]'; says "breaks on cpu: assertion; passed before"
      first() { grep -m1 -oE "$2|$3" "$1" | head -n 1; }
      equal "$(first "$printed" 'Newly failed' '^same')" "Newly failed"
      equal "$(first "$GITHUB_STEP_SUMMARY" 'Newly failed' '\| target')" "Newly failed"
      equal "$(first "$reports/index.html" 'id="changes"' 'id="causes"')" 'id="changes"'
      equal "$(cat old/results.json)" "$results_of_old"

      # The last run's own folder survives a run that stops at its YAML.
      mv gputest.yaml good.yaml; echo 'tragets: {}' >gputest.yaml; exits 2 run --compare "$reports"
      mv good.yaml gputest.yaml; exits 1 run --compare "$reports"; says "nothing has changed"
      exits 0 run same --reports some; exits 1 run --compare some; says "only part of the project"
      exits 2 run --compare nowhere; says "does not exist"

  a-case-that-newly-has-to-be-skipped-is-incomplete:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project; echo 'targets: {a: {command: "true", devices: [cpu, cuda]}, b: {command: "true", devices: cpu}}' >gputest.yaml
      (driver 90; exits 0 run --reports old)
      exits 0 run
      exits 3 run --compare old; says "'a' newly had to be skipped on cuda"; case_has a cuda change newly-skipped
      for shard in 1 2; do exits 0 run --shard $shard/2 --reports parts/$shard; done
      exits 0 merge parts
      exits 3 merge parts --compare old; case_has a cuda change newly-skipped
      exits 0 run --compare parts; says "nothing has changed"

  history-names-flaky-cases-and-the-commit-that-broke-one:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project; git init -q; echo turn >.gitignore
      cat >gputest.yaml <<'END'
      targets:
        alternates: {command: "rm turn || ! touch turn", devices: cpu}
        breaks: {command: "test ! -e bug", devices: cpu}
        steady: {command: "true", devices: cpu}
      END
      commit() { git add -A; git -c user.name=test -c user.email=test@example.org commit -q --allow-empty -m "$1"; }
      exits 0 history; says "No run is on record"
      commit good; exits 1 run; exits 0 run; never_says flaky
      touch bug; commit bad; bad=$(git rev-parse HEAD); exits 1 run
      commit later; exits 1 run; exits 1 run; says "flaky in recent runs: alternates on cpu"
      mkdir below; cd below
      exits 0 history; says "F.F.F  flaky"; says "..FFF  failing since $(echo "$bad" | cut -c1-10)"
      exits 0 history --json
      equal "$(jq -c '[.cases[] | [.name, .flaky, (.runs | length)]]' "$printed")" '[["alternates",true,5],["breaks",false,5],["steady",false,5]]'
      exits 0 history --json 'br*'; equal "$(jq -r '.cases[].failing_since.commit' "$printed")" "$bad"
      exits 2 history stedy; says "did you mean 'steady'"
      sed -i 's/breaks:/renamed:/' ../gputest.yaml; exits 0 run steady; exits 0 history; says "1 failing"; never_says gone
      exits 1 run; exits 0 history; says "FFF  not in the last run"; says "1 flaky, 1 failing, 1 gone"
