# What users stored with a release opens whole. fixtures/stored has a folder that each release wrote.
x-test: &test {devices: cpu, hide: nvcc, timeout: 3m, tags: stored, sweep: {RELEASE: "../../fixtures/stored/*"}}

targets:
  stored-reports-merge-whole:
    <<: *test
    command: |
      . suites/e2e/merge_steps.sh
      project; cp -R "$repo/$RELEASE/reports" old
      exits 1 merge old; same_findings old "$reports"; junit_is_sound
      equal "$(jq -S . "$reports/sources.json")" "$(jq -S . old/sources.json)"

  a-stored-project-reruns-its-failures:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project; cp -R "$repo/$RELEASE/." .
      mkdir .gputest; mv history.jsonl .gputest
      exits 0 history; says "sums/core/many_threads"; says "listed/carries"; says "2 failing"
      exits 1 run --failed --no-coverage --compare reports; says "nothing has changed"
      results '[.cases[] | select(.target != "checks" and .status != "skipped") | [.name, .cause]] ==
        [["core/many_threads", "global-race"], ["carries", "assertion"]]'

  a-stored-record-file-is-read:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project; cp "$repo/$RELEASE/record.jsonl" .
      echo 'targets: {t: {framework: check, devices: cpu, command: cat record.jsonl >>$GPUTEST_RECORD}}' >gputest.yaml
      exits 1 run
      case_is t/core/one_thread cpu passed
      case_is t/core/many_threads cpu failed global-race; case_has t/core/many_threads cpu message "188 more"
