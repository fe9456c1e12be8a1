# The built-in kernel suites.
x-test: &test {devices: cpu, hide: nvcc, timeout: 10m, tags: kernels}

targets:
  selftest-passes-from-an-installed-copy:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      built=$(dirname "$(command -v gputest)")/..
      project
      mkdir prefix; cp -R "$built/bin" "$built/lib" prefix
      export PATH="$PWD/prefix/bin:$PATH" XDG_CACHE_HOME="$PWD/cache"
      reports=out
      exits 0 selftest --device sim --reports out
      results '[.cases[] | select(.device == "sim")] | all(.status == "passed" and .findings == [])'
      results '[.cases[] | select(.device == "sim") | .target] | unique == ["histogram", "layer-norm",
        "matmul", "reduction", "saxpy", "saxpy-specials", "scan", "softmax", "sort", "stencil",
        "transpose"]'
      results '.coverage.lines == 100'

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
