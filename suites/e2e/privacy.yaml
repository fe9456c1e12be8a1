# What reports must not hold.
x-test: &test {devices: cpu, hide: nvcc, timeout: 3m, tags: privacy}

targets:
  reports-show-only-the-projects-own-files:
    <<: *test
    command: |
      . suites/e2e/git_steps.sh
      project "" repo/tests; mkdir ../../out ../src gen clone
      code() { echo "static int $2(void) { return 0; } /* $3 */" >"$1"; }
      code ../../out/p.h outside HIDDEN; code ../src/s.c sibling SHOWN_SIBLING; code gen/g.h generated SHOWN_GENERATED
      for file in ../../out/notes ../src/notes .env gen/keys.h clone/notes; do echo HIDDEN >$file; done
      echo SHOWN_FORCED >gen/forced; echo SHOWN_NEW >new
      ln -s ../../out vendor; ln -s .env settings; (cd clone; repository)
      printf '#include "vendor/p.h"\n#include "gen/g.h"\nint main(void) { return outside() + generated(); }\n' >t.c
      cat >name <<'END'
      echo "<testsuite>"
      for file; do echo "<testcase name='$file' file='$file' line='1'><failure message='no'/></testcase>"; done
      echo "</testsuite>"
      END
      cat >gputest.yaml <<'END'
      targets:
        t: {sources: [t.c, ../src/s.c], devices: cpu}
        named:
          framework: junit
          command: sh name >$GPUTEST_RESULTS
          args: [vendor/notes, ../src/notes, $PWD/../../out/notes, .env, settings, gen/keys.h, clone/notes, ../.git/config, gen/forced, new]
          devices: cpu
      END
      printf 'gen/\n.env\nclone\n' >.gitignore; (cd ..; repository); git add -f gen/forced; git rm -q --cached new
      exits 1 run; exits 1 merge "$reports" --reports ../../merged
      for folder in "$reports" ../../merged; do
        equal "$(grep -rl HIDDEN "$folder")" ""
        equal "$(jq -r 'keys | join(" ")' "$folder/sources.json")" "../src/s.c gen/forced gen/g.h new t.c"
      done
      equal "$(hits vendor/p.h outside)" 1
      exits 1 run --staged named; equal "$(jq -r 'keys[]' "$reports/sources.json")" gen/forced

  reports-hold-no-expanded-secret:
    <<: *test
    command: |
      . suites/e2e/git_steps.sh
      project; export LOGIN='MOCK<&>"login' MY_TOKEN=MOCK-token GITHUB_ACTIONS=true GITHUB_STEP_SUMMARY="$PWD/../summary"
      cat >gputest.yaml <<'END'
      fixtures: {server: {setup: 'echo "$LOGIN"; false'}}
      x-cpu: &cpu {devices: cpu}
      targets:
        missing: {<<: *cpu, command: [$LOGIN]}
        prints: {<<: *cpu, command: [sh, -c, 'echo "$0"; env', $LOGIN]}
        tap: {<<: *cpu, framework: tap, command: 'echo 1..1; echo "not ok 1 - with $MY_TOKEN"; echo "# $LOGIN"'}
        built: {<<: *cpu, build: 'echo "error: $LOGIN"; false', command: "true"}
        served: {<<: *cpu, fixtures: server, command: "true"}
      END
      for mode in "" --build-only; do
        exits 1 run --no-coverage $mode; never_says MOCK
        equal "$(grep -rl MOCK "$reports" ../summary)" ""; case_has built cpu output 'error: ${LOGIN}'
      done
      exits 1 run --no-coverage --failed tap; case_is 'tap/with ${MY_TOKEN}' cpu failed assertion
