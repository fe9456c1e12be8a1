# `gputest accept`.
targets:
  accepted-findings-pass-and-new-ones-fail:
    devices: cpu
    timeout: 3m
    tags: [sim, accept]
    hide: nvcc
    command: |
      . suites/sim/steps.sh
      sample known; export MODE=plain GITHUB_STEP_SUMMARY="$GPUTEST_TMP/summary"
      exits 2 accept; says "there are no reports"
      exits 1 run --reports out; exits 2 accept nothing
      exits 0 accept; says "global-oob in kernel 'fill': out[at] = 1;"; says "now has 2 findings"
      exits 0 accept; says "Nothing has changed"
      sed -i -e '1i // moved\n' -e 's/^    out.at. = 1;.*/out[at]=\n1;/' -e 's/$/\r/' known.cu
      exits 0 run; says "2 known findings in gputest-accepted.yaml: 2 seen"; junit_is_sound
      results '[.accepted[].state] == ["seen", "seen"]'; case_has fill sim 'accepted[0].cause' global-oob

      MODE=again exits 1 run fill; case_has fill sim message "in kernel 'fill_again'"
      MODE=further exits 1 run fill; case_has fill sim message "accepted only as a write just past the end"
      MODE=fails exits 1 run fill; case_is fill sim failed assertion
      exits 0 accept; says "fill on sim: assertion"
      MODE=faults exits 1 run fill; exits 0 accept; says "misaligned, which cannot be accepted"; never_says Accepted

      echo '    reason: nobody reads it' >>gputest-accepted.yaml
      sed -i 's/::fill<<<1, 1>>>(data, 65/::fill<<<1, 1>>>(data, 64/' known.cu
      exits 0 run shift; says "1 that this run could not judge"; never_says gone
      exits 0 run --shard 1/2 --reports shards/1; exits 0 run --shard 2/2 --reports shards/2
      GITHUB_ACTIONS=true exits 0 merge shards --reports out; says "1 seen, 1 gone"
      for report in "$printed" out/junit.xml out/index.html "$GITHUB_STEP_SUMMARY"; do
        grep -q 'known.cu:9: global-oob in kernel' "$report" || fail "$report does not name it"
      done
      exits 0 accept --reports out; says "now has 1 finding."; grep -q 'nobody reads it' gputest-accepted.yaml
      echo '  - cause: nonsense' >>gputest-accepted.yaml
      exits 2 run; says "gputest-accepted.yaml:$(line_of gputest-accepted.yaml nonsense):12: error"

  a-stored-file-of-accepted-findings-is-read:
    devices: cpu
    timeout: 3m
    tags: [sim, accept, stored]
    hide: nvcc
    command: |
      . suites/sim/steps.sh
      sample known; export GPUTEST_SIM_ENGINE=source
      for stored in "$repo"/fixtures/seeds/accepted/*; do
        cp "$stored" gputest-accepted.yaml; exits 0 run --no-coverage; says "2 seen"
      done

  an-accepted-overrun-in-a-kernel-suite-hides-no-wrong-result:
    devices: cpu
    timeout: 3m
    tags: [sim, accept]
    hide: nvcc
    command: |
      . suites/sim/steps.sh
      sample debug; export GPUTEST_SIM_ENGINE=source
      exits 1 run suite --reports before --no-coverage; exits 0 accept; never_says "Still failing"
      exits 0 run suite --compare before --no-coverage; says "(global-oob, which is now accepted)"
      sed -i 's/expect: "1"/expect: "2"/' gputest.yaml
      exits 1 run suite --no-coverage; case_is suite/extra=0 sim failed mismatch
