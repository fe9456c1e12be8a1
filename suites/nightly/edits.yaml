# Many runs, each after an edit.
x-test: &test {devices: cpu, hide: nvcc, timeout: 10m, tags: [nightly, edits]}

targets:
  # Each line of the table plants one fault. The suite must fail a case that ran, for any cause.
  planted-faults-are-caught:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project
      mkdir kernels suites; cp -R "$repo/suites/library" suites
      rm -rf suites/library/.gputest
      printf 'include: suites/library/gputest.yaml\nchecks: {}\nconfigs: {cuda: {flags: -O0}}\n' >gputest.yaml
      cp -R "$repo/kernels/library" kernels
      grep -v '^#' "$repo/fixtures/projects/kernel-faults/faults.tsv" >table
      planted=0
      while IFS=$(printf '\t') read -r cases file kind edit; do
        sound=$repo/kernels/library/$file
        sed "$edit" "$sound" >"kernels/library/$file"
        ! cmp -s "$sound" "kernels/library/$file" || fail "'$edit' changes nothing in $file"
        echo "$file: $kind"
        exits 1 run "$cases" --device sim --no-coverage </dev/null
        results 'any(.cases[]; .status == "failed") and all(.cases[]; .status != "error")'
        cp "$sound" kernels/library
        planted=$((planted + 1))
      done <table
      equal $planted "$(wc -l <table)"; [ $planted -ge 30 ] || fail "only $planted faults"

  random-edits-in-other-modes:
    <<: *test
    sweep: {MODE: [staged, build-only]}
    command: |
      . suites/e2e/steps.sh
      project; python3 "$repo/suites/e2e/random_edits.py" sources "$MODE" "${EDITS:-8}"
