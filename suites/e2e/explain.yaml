# gputest explain, and its use in a run. The rules themselves are tested in runner/machine/diagnose.
x-test: &test {devices: cpu, hide: nvcc, timeout: 3m, tags: [causes, explain]}

targets:
  explain-reads-files-and-standard-input:
    <<: *test
    command: |
      . suites/e2e/gpu_steps.sh
      project; logs=$repo/fixtures/logs
      exits 0 explain "$logs/011.log"; says "driver-too-old: "; says "line 1: "; says "remedy: upgrade"
      says "accounts for what looks like checkpoint-needs-gpu"
      iconv -t utf-16 "$logs/048.log" | exits 0 explain --json
      json '.causes | length == 1 and (.[0] | .id == "device-assert" and .count == 3 and .line == 1 and .remedy > "")'
      exits 0 explain --json - <"$logs/045.log"; json '. == {causes: []}'
      equal "$(gputest explain "$logs/045.log" 2>/dev/null)" ""
      exits 2 explain nothing.log; says "cannot read 'nothing.log'"
      exits 2 explain .; says "Is a directory"

  a-project-has-rules-of-its-own:
    <<: *test
    command: |
      . suites/e2e/gpu_steps.sh
      project; mkdir below
      echo '{checks: {}, targets: {a: {command: "echo NVLink 3 is down; false", devices: cpu}}}' >gputest.yaml
      echo 'causes: {link-down: {errors: "NVLink ? is down", remedy: call the operator}}' >own.yaml
      echo "NVLink 3 is down" >log
      exits 0 explain log --rules own.yaml; says link-down
      GPUTEST_RULES=own.yaml exits 0 explain log; says link-down
      mv own.yaml gputest-rules.yaml
      (cd below && exits 0 explain ../log); says "call the operator"
      exits 1 run; case_is a cpu failed link-down
      echo 'cuases: {}' >gputest-rules.yaml
      exits 2 run; says "gputest-rules.yaml:1:1: error: unknown key 'cuases'"; never_says "a on cpu"

  a-run-explains-each-kind-of-failure:
    <<: *test
    command: |
      . suites/e2e/gpu_steps.sh
      project; echo '#include <cudnn_absent.h>' >needs.c
      cat >gputest.yaml <<'END'
      checks: {}
      fixtures: {warm: {setup: "echo 'CUDA error: out of memory'; false"}}
      x-on-cpu: &cpu {devices: cpu}
      targets:
        buried: {<<: *cpu, command: "seq 30000; echo 'CUDA error: invalid device ordinal'; seq 30000; false"}
        builds: {<<: *cpu, sources: needs.c}
        fixture: {<<: *cpu, command: "true", fixtures: warm}
        hidden: {<<: *cpu, command: "echo 'RuntimeError: No CUDA GPUs are available'; false"}
        passes: {<<: *cpu, command: "echo 'CUDA error: out of memory'"}
        unrelated: {<<: *cpu, command: "echo 'WARNING: The NVIDIA Driver was not detected.'; false"}
      END
      exits 1 run
      case_is buried cpu failed invalid-device-ordinal; case_is builds cpu error cuda-header-missing
      case_is fixture cpu error out-of-memory; case_is passes cpu passed; case_is unrelated cpu failed assertion
      case_is hidden cpu failed no-device-visible; says "gputest hides the GPUs on cpu"
      equal "$(field builds cpu '[.file, .findings[].cause] | join(" ")')" "needs.c cuda-header-missing build-failed"
