# --slurm, on a real Slurm that each test starts and stops.
x-test: &test {devices: cpu, hide: nvcc, timeout: 3m, tags: [machines, slurm]}

targets:
  slurm-finds-what-one-run-finds:
    <<: *test
    command: |
      . suites/e2e/slurm_steps.sh
      start_cluster; project coverage "it's 100%a"
      sed -i '/kernels/d; $i\  wrong: {command: "echo $N; exit $N", sweep: {N: [0, 1]}, devices: cpu}' gputest.yaml
      GITHUB_ACTIONS=true GITHUB_STEP_SUMMARY=$PWD/../summary SQUEUE_PARTITION=other exits 1 run --slurm --reports ../merged
      says "of 4 tasks"; says "[4/4] task"; says "rerun: gputest run --slurm"
      equal "$(grep -c '^::error' "$printed") $(cat .gputest/slurm/*.log | grep -c '^::')" "1 0"
      equal "$(grep -c '3 passed, 1 failed' ../summary)" 1
      picks wrong --failed
      exits 1 run; same_findings ../merged "$reports"

      cd ..; driver "90 90"; project "" gpus
      cat >gputest.yaml <<'END'
      slurm: {gpus: "fake:1", partition: other, time: 90s, shards: 2, args: --comment=hello}
      targets:
        job: {command: 'squeue -h -j "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID" -o "%P %l %k"', sweep: {N: [1, 2, 3]}, devices: cuda}
      END
      exits 0 run --slurm --require cuda; says "of 2 tasks"
      results '[.devices[].id] == ["cuda:0"]'; case_has job/N=3 cuda:0 output "other 2:00 hello"
      sed -i s/other/absent/ gputest.yaml
      exits 2 run --slurm; says "gputest.yaml:1:8: error: Slurm did not take the job"; says "invalid partition"

  slurm-loses-no-work-silently:
    <<: *test
    command: |
      . suites/e2e/slurm_steps.sh
      start_cluster; project
      cat >gputest.yaml <<'END'
      checks: {}
      slurm: {shards: 3, gpus: 1}
      targets:
        a: {command: "true", devices: cpu}
        b: {command: 'echo $PPID $$ >b.new; mv b.new b.pids; exec sleep 600', devices: cpu}
        c: {command: 'touch c.started; exec sleep 600', devices: cpu}
        d: {command: "true", devices: cpu}
      END
      submit; await b.pids; await c.started
      kill -KILL $(cat b.pids); scancel "$(grep -o 'job [0-9]*' "$printed" | head -n 1 | cut -c5-)_3"
      ends 1; case_is a cpu passed; case_is b cpu error task-lost; case_is c cpu error task-lost
      case_has c cpu message "was cancelled"; junit_is_sound; picks "b c" --failed

      rm b.pids; sed -i 's/gpus: 1/gpus: 2/' gputest.yaml
      submit; await b.pids; kill -TERM "$submitter"
      ends 130; says "cancelling Slurm job"
      case_is a cpu passed; case_is b cpu skipped interrupted; case_is c cpu skipped interrupted

  slurm-is-asked-only-for-what-can-run:
    <<: *test
    command: |
      . suites/e2e/gpu_steps.sh
      project; echo broken >a.c; mkdir ../stand-ins
      echo 'targets: {a: {sources: a.c, devices: cpu}, b: {command: "true", devices: [cpu, cuda]}}' >gputest.yaml
      (only_tools; exits 2 run --slurm; says "needs sbatch")
      for tool in sbatch squeue scancel; do
        printf '#!/bin/sh\necho "asked $*" >&2; exit 1\n' >../stand-ins/$tool; chmod +x ../stand-ins/$tool
      done
      PATH=$GPUTEST_TMP/stand-ins:$PATH
      exits 1 run --slurm a; case_is a cpu error build-failed; never_says asked
      exits 2 run --slurm b; says --gres=gpu:1; says --array=1-1
      exits 2 run --slurm --device cpu; says --array=1-2; never_says --gres
      echo 'slurm: {time: soon}' >>gputest.yaml; exits 2 list; says "gputest.yaml:2:15: error: 'time' takes a time"
      sed -i 's/time: soon/args: [--wait]/' gputest.yaml; exits 2 list; says "cannot hold --wait"
