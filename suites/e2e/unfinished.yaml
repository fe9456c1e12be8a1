# Runs that stop early, are killed, or cannot print.
x-test: &test {devices: cpu, hide: nvcc, timeout: 3m, tags: unfinished}

targets:
  a-run-that-stops-leaves-no-older-reports:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project; echo 'int main(void) { return 0; }' >a.c
      echo 'targets: {a: {sources: a.c, devices: cpu}}' >good.yaml; cp good.yaml gputest.yaml
      exits 0 run; cp -R "$reports" ../green; [ -e ../green/coverage/cpu/cobertura.xml ] || fail "no coverage"
      stops() {
        rm -r "$reports"; cp -R ../green "$reports"
        exits 2 "$@"; equal "$* $(ls -A "$reports")" "$* unfinished.txt"
      }
      stops run --no-such-flag; stops run -j 0; stops run no-such-target; stops run --changed --staged
      stops run --config absent.yaml; stops run --since no-such-ref; stops merge absent; stops merge --no-such-flag
      echo 'bad: [' >>gputest.yaml; stops run; stops run --build-only
      rm gputest.yaml; stops run --config .
      cp good.yaml gputest.yaml

      # Other commands, and a merge of these very reports, leave them.
      exits 0 run --no-coverage; exits 2 list --no-such-flag; exits 2 rnu; exits 0 run --help
      exits 2 merge "$reports" absent; case_is a cpu passed
      exits 0 run --no-coverage --shard 1/1 --timings "$reports/results.json"
      equal "$(ls -A "$reports" | xargs)" "index.html junit.xml results.json sources.json"

      cp -R ../green out; echo mine >out/junit.xml; echo mine >out/notes; echo mine >out/coverage/cpu/notes
      exits 2 run --no-such-flag --reports out
      equal "$(find out -type f ! -name '.*' | sort | xargs)" "out/coverage/cpu/notes out/junit.xml out/notes out/unfinished.txt"
      exits 0 run --reports out; equal "$(cat out/coverage/cpu/notes)" mine

  a-merge-misses-a-run-that-did-not-finish:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project; echo 'targets: {a: {command: "true", devices: cpu}}' >gputest.yaml
      for name in one two; do GPUTEST_PLATFORM=$name exits 0 run --reports all/$name; done
      exits 0 merge all --reports merged
      exits 2 run --reports all/two --seed none
      exits 3 merge all --reports merged; says "the unfinished run in all/two"; exits 3 merge merged
      exits 2 run --reports all/one --seed none
      exits 2 merge all --reports merged; says "did not finish"; equal "$(ls merged)" unfinished.txt

  a-run-that-waited-drops-the-reports-of-the-one-before:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project
      echo 'targets: {a: {devices: cpu, command: "echo $PPID >pid; touch $RUN.up; until [ -e $RUN.go ]; do sleep 0.02; done"}}' >gputest.yaml
      RUN=first gputest run >first.log 2>&1 & first=$!
      await first.up
      RUN=second gputest run >"$printed" 2>&1 & second=$!
      until grep -q waiting "$printed"; do sleep 0.02; done
      touch first.go; wait $first; await second.up
      kill -KILL "$(cat pid)"; wait $second || true; equal "$(ls "$reports")" unfinished.txt

  nothing-outlives-a-killed-run:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project
      cat >daemon <<'END'
      (setsid env -i /bin/sh -c 'trap "" TERM; echo $$ >>pids; touch $0.up; exec sleep 600' "$1" >/dev/null 2>&1 &)
      until [ -e "$1.up" ]; do sleep 0.02; done
      END
      cat >gputest.yaml <<'END'
      fixtures: {server: {setup: sh daemon server}}
      targets:
        a: {devices: cpu, fixtures: server, command: 'sh daemon test; echo $$ >>pids; echo $PPID >worker; touch all.up; exec sleep 600'}
      END
      for victim in '$runner' '-$runner' '$(cat worker)'; do
        rm -f ./*.up pids
        setsid gputest run >"$printed" 2>&1 & runner=$!
        await all.up; eval "kill -KILL $victim"
        status=0; wait $runner || status=$?; equal $status 137
        equal "$(wc -l <pids)" 3
        for pid in $(cat pids worker); do while kill -0 "$pid" 2>/dev/null; do sleep 0.02; done; done
        equal "$(ls "$reports")" unfinished.txt
      done

  no-compiler-outlives-a-killed-run:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project; touch stuck.c; echo 'targets: {a: {sources: stuck.c, devices: cpu}}' >gputest.yaml
      printf '#!/bin/sh\ncase "$*" in *stuck.c*) echo $$ >new; mv new pid; exec sleep 600 ;; esac\nexec cc "$@"\n' >slow-cc
      chmod +x slow-cc; CC=$PWD/slow-cc gputest run >"$printed" 2>&1 &
      await pid; kill -KILL $!
      while kill -0 "$(cat pid)" 2>/dev/null; do sleep 0.02; done

  a-killed-run-cancels-its-slurm-job:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project; mkdir stand-ins; PATH=$PWD/stand-ins:$PATH
      echo 'targets: {a: {command: "true", devices: cpu}}' >gputest.yaml
      printf '#!/bin/sh\necho 77\n' >stand-ins/sbatch
      printf '#!/bin/sh\ntouch polled; exit 1\n' >stand-ins/squeue
      printf '#!/bin/sh\necho "$*" >new; mv new cancelled\n' >stand-ins/scancel; chmod +x stand-ins/*
      gputest run --slurm >"$printed" 2>&1 &
      await polled; kill -KILL $!; await cancelled; equal "$(cat cancelled)" 77

  output-that-cannot-be-written-is-an-error:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project; echo 'targets: {a: {command: "true", devices: cpu}}' >gputest.yaml
      echo 'CUDA error: out of memory' >log; mkfifo pipe
      exec 3<>pipe 4>pipe 3<&-
      exits 0 run --reports part
      for output in '>&-' '>&- 2>&- <&-' '>/dev/full' '>&4'; do
        for command in run 'list --json' --help --version 'explain log' 'merge part' 'inspect --json /bin/sh'; do
          status=0; eval "gputest $command $output" 2>"$printed" || status=$?
          equal "$command $output $status" "$command $output 2"
        done
        status=0; eval "gputest-nvcc --version $output" 2>"$printed" || status=$?
        equal "$output $status" "$output 1"
      done
      says "cannot write to standard output"; case_is a cpu passed
