# GitHub Actions: the log, the summary, the composite action and the workflows.
x-test: &test {devices: cpu, hide: nvcc, timeout: 3m, tags: github}

targets:
  failures-are-annotated-and-output-stays-text:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project github repository/library
      export GITHUB_ACTIONS=true GITHUB_WORKSPACE="${PWD%/*}" GITHUB_STEP_SUMMARY="$GPUTEST_TMP/summary.md"
      exits 1 run --no-coverage
      says "::error file=library/race.cu,line=$(field race sim .line),title=shared-race%3A race on sim::"
      equal "$(grep -c '^[[:space:]]*::' "$printed") $(grep -c '^::error .*title=' "$printed")" "2 2"
      never_says '##['
      cmark-gfm --unsafe -e table -e autolink -e strikethrough "$GITHUB_STEP_SUMMARY" >page
      equal "$(grep -o '<[a-z0-9]\+' page | sort -u | tr -d '\n')" "<code<h3<p<pre<table<tbody<td<th<thead<tr"
      equal "$(grep -c '<td' page) $(grep -c '</pre>' page)" "9 1"
      grep -qF '&lt;b&gt;bold|[link]' page || fail "the name is not in the table"

      printf 'targets:\n  a: {"b\\n::debug::c": 1}\n' >gputest.yaml
      exits 2 run; says "::error file=library/gputest.yaml,line=2,col=7,"
      equal "$(grep -c '^::' "$printed")" 1

  the-action-caches-runs-uploads-and-merges:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      store=$GPUTEST_TMP/store
      # act STATUS INPUT=VALUE...
      act() {
        expected=$1; shift; status=0
        /usr/bin/python3 "$repo/fixtures/github/run_action.py" "$source/.github/actions/gputest" "$store" "$@" \
          >"$printed" 2>&1 || status=$?
        equal "$status" "$expected"
      }
      # A checkout whose ./dev installs the gputest under test. tools/scripts/from_git.sh runs the real one.
      source=$GPUTEST_TMP/source; mkdir -p "$source/tools/scripts" "$source/suites/library"
      cp -R .github CMakeLists.txt CMakePresets.json vcpkg.json "$source"; (cd "$source" && mkdir kernels reports runner sim support)
      printf '#!/bin/sh\n' >"$source/tools/scripts/packages.sh"
      printf '#!/bin/sh\necho building\nmkdir -p "$2/bin" && ln -s "%s" "$2/bin"\n' "$(command -v gputest)" >"$source/dev"
      chmod +x "$source/dev" "$source/tools/scripts/packages.sh"
      project "" "workspace/a folder"
      echo 'targets: {"a $(b)": {command: "true", devices: cpu}, bad: {command: "false", devices: cpu}}' >gputest.yaml
      cd ..

      act 1 "working-directory=a folder" platform=one; says building
      reports=$store/artifacts/gputest-reports-job-one-0; case_is bad cpu failed assertion
      JOB_INDEX=1 act 0 "working-directory=a folder" platform=two "args=--seed 7 'a \$(b)'"; never_says building
      reports=$store/artifacts/gputest-reports-job-two-1; results '.seed == 7 and .platform == "two"'
      act 2 "args='open" upload=false; says "is not closed"
      act 2 command=other; says "must be run"

      rm "$store/summary.md"; act 1 command=merge
      reports=$store/artifacts/gputest-merged-job-0; results '[.cases[].platform] | unique == ["one", "two"]'
      grep -q 'one/cpu.*two/cpu' "$store/summary.md" || fail "the summary lacks the platforms"
      act 0 command=merge 'artifacts=*-two-*'
      JOB_INDEX=1 act 2 "working-directory=a folder" platform=two args=--no-such-flag
      act 2 command=merge 'artifacts=*-two-*'; says "did not finish"

      # A pull request is set against its base branch's last run, and never becomes a baseline.
      echo 'targets: {a: {command: "test ! -e broken", devices: cpu}}' >gputest.yaml
      export GITHUB_REF_NAME=trunk; reports=$store/artifacts/gputest-reports-job-0
      act 0; never_says "Compared with"
      touch broken; GITHUB_BASE_REF=other act 1; never_says "Compared with"
      GITHUB_BASE_REF=trunk act 1; GITHUB_BASE_REF=trunk act 1; case_has a cpu change newly-failed
      grep -q "Newly failed" "$store/summary.md" || fail "the summary lacks the change"
      act 1; rm broken; act 0; case_has a cpu change fixed
      act 0 compare=false; never_says "Compared with"
      echo >"$source/runner/changed.c"; act 0 command=install; says building; never_says "Run gputest"

  the-workflows-pass-actionlint:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      actionlint=$(tools/scripts/actionlint.sh) || skip "actionlint could not be installed"
      /usr/bin/python3 fixtures/github/as_workflow.py .github/actions/gputest/action.yml >"$GPUTEST_TMP/action.yml"
      "$actionlint" .github/workflows/*.yml "$GPUTEST_TMP/action.yml"

      project "" "repository/it's \${{ a }}"; git init -q ..
      exits 2 init --github; [ ! -e ../.github ] || fail "it wrote a workflow with nothing to run"
      echo 'int main(void) { return 0; }' >main.c
      exits 0 init --github; says "Wrote ../.github/workflows/gputest-"; exits 0 run --no-coverage
      exits 2 init --github; says "exists already"
      cd ..; echo '# mine' >gputest.yaml
      exits 0 init --github; equal "$(cat gputest.yaml)" "# mine"
      grep -q 'uses: .*/.github/actions/gputest@' .github/workflows/gputest.yml
      "$actionlint"

  a-release-holds-only-packages-of-its-tag:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project; mkdir bin packages; touch packages/gputest_1.2.3-1debian12_amd64.deb packages/gputest-1.2.3-linux.tar.gz
      printf '#!/bin/sh\necho "$*"\n' >bin/gh; chmod +x bin/gh; PATH=$PWD/bin:$PATH
      ! "$repo/tools/packaging/release.sh" v1.2 packages >"$printed" 2>&1 || fail "it took the wrong tag"
      never_says "release create"
      "$repo/tools/packaging/release.sh" v1.2.3 packages >"$printed"
      says "release create v1.2.3 --draft"; says ".deb"; says ".tar.gz"
      cd packages; sha256sum --check --quiet SHA256SUMS
