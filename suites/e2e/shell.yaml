# The manual page and completion, which are made from the program's help.
x-test: &test {devices: cpu, hide: nvcc, timeout: 1m, tags: shell}

targets:
  the-manual-page-has-every-option:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      tools/packaging/manual.sh gputest "$GPUTEST_TMP/gputest.1"
      equal "$(groff -man -ww -z "$GPUTEST_TMP/gputest.1" tools/packaging/gputest-nvcc.1 2>&1)" ""
      groff -man -Tascii -P-cbou -rHY=0 -rLL=200n "$GPUTEST_TMP/gputest.1" >"$printed"
      for option in $(sed -n 's/^    {"\(-[-a-zA-Z]*\)", .*/\1/p' runner/cli/options.c) --json; do says "$option"; done

  bash-completes-commands-options-and-targets:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project; echo 'targets: {vec: {command: a, tags: [fast, far]}, "v $(touch x)": {command: b}}' >other.yaml
      offers() {
        bash -c '. "$0"; COMP_WORDS=(gputest "$@"); COMP_CWORD=$#; _gputest; IFS="|"; echo "${COMPREPLY[*]}"' \
          "$repo/tools/packaging/completion.bash" "$@"
      }
      equal "$(offers in)" "init|inspect"
      equal "$(offers run --fail)" "--failed|--fail-fast"
      equal "$(offers run --device cpu,s) $(offers run --require = h)" "cpu,sim hidden"
      equal "$(offers run --config other.yaml v)" 'vec|v $(touch x)'; [ ! -e x ] || fail "a name was run"
      equal "$(offers list --config other.yaml --tag fa)" "far|fast"
      equal "$(offers hook u) $(offers run --config '')" "uninstall "

  zsh-completes-commands-options-and-targets:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project; echo 'targets: {vector: {command: a, tags: quick}}' >gputest.yaml
      mkdir functions; cp "$repo/tools/packaging/completion.zsh" functions/_gputest
      zsh -f "$repo/suites/e2e/type_into.zsh" functions 'gputest doc\t' 'gputest run --fail-f\t--jo\t' \
        'gputest run --device cpu,hi\t' 'gputest list --tag q\tvect\t' 'gputest hook un\t' >"$printed"
      says "gputest doctor"; says "gputest run --fail-fast --jobs="; says "--device cpu,hidden"
      says "--tag quick vector"; says "hook uninstall"
