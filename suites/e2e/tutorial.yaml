# docs/tutorial.md, followed as it is written.
targets:
  the-tutorial-does-what-it-says:
    devices: cpu
    hide: nvcc
    timeout: 3m
    tags: tutorial
    command: |
      . suites/e2e/steps.sh
      project
      export GIT_CONFIG_GLOBAL="$GPUTEST_TMP/gitconfig" GIT_CONFIG_NOSYSTEM=1
      git config --global user.name test; git config --global user.email test@example.invalid
      /usr/bin/python3 "$repo/suites/e2e/follow_tutorial.py" "$repo/docs/tutorial.md"

      # What the pull request's job does, and what the page says of a change that removes the barrier.
      git clone -q -b test-delta delta checkout; cd checkout
      grep -q pull_request .github/workflows/gputest.yml || fail "the workflow is not for pull requests"
      export GITHUB_ACTIONS=true GITHUB_WORKSPACE="$PWD" GITHUB_STEP_SUMMARY="$GPUTEST_TMP/summary.md"
      exits 0 run; case_is delta/n=1000 sim passed; results '.git.dirty == false'
      sed -i /__syncthreads/d delta.cu
      exits 1 run demo; says "::error file=delta.cu,line=$(line_of delta.cu 'int left'),title=shared-race"
