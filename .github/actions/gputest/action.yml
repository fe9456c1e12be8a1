name: gputest
description: Tests a CUDA project on the CPU, on a simulated GPU and on real ones, and uploads the reports.

inputs:
  command:
    description: >-
      run or selftest; merge, which joins the reports of earlier jobs; or install, which only puts gputest on PATH.
    default: run
  args:
    description: The command's arguments. Quotes group words, and nothing is expanded.
    default: ""
  working-directory:
    description: The folder that holds gputest.yaml.
    default: .
  platform:
    description: The name of this job's columns in a merged report. The default is the system and processor.
    default: ""
  upload:
    description: Whether to upload the reports as an artifact.
    default: "true"
  compare:
    description: Whether to compare with the last reports of the base branch, or outside a pull request of this branch.
    default: "true"
  artifacts:
    description: For merge, a pattern for the artifacts to join.
    default: gputest-reports-*

outputs:
  reports:
    description: The folder that holds results.json, junit.xml, index.html and coverage/.
    value: ${{ steps.plan.outputs.reports }}
  artifact:
    description: The name of the artifact.
    value: ${{ steps.plan.outputs.artifact }}

runs:
  using: composite
  steps:
    - name: Choose folders and names
      id: plan
      shell: bash
      env:
        COMMAND: ${{ inputs.command }}
        PLATFORM: ${{ inputs.platform }}
        MATRIX_INDEX: ${{ strategy.job-index }}
      run: bash "$GITHUB_ACTION_PATH/plan.sh"

    - name: Restore gputest
      id: cache
      uses: actions/cache/restore@v5
      with:
        path: ${{ steps.plan.outputs.prefix }}
        key: ${{ steps.plan.outputs.key }}

    - name: Install gputest
      id: install
      shell: bash
      env:
        PREFIX: ${{ steps.plan.outputs.prefix }}
      run: bash "$GITHUB_ACTION_PATH/install.sh" "$PREFIX"

    # Now, because a cache that is saved at the job's end is lost when a test fails.
    - name: Save gputest
      if: steps.install.outputs.built == 'true' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ steps.plan.outputs.prefix }}
        key: ${{ steps.plan.outputs.key }}

    - name: Download the reports
      if: inputs.command == 'merge'
      uses: actions/download-artifact@v8
      with:
        pattern: ${{ inputs.artifacts }}
        path: ${{ steps.plan.outputs.parts }}

    # A pull request may read its base branch's caches, which needs no permission and works from a fork.
    - name: Restore the earlier results
      if: inputs.command != 'install' && inputs.compare == 'true'
      uses: actions/cache/restore@v5
      with:
        path: ${{ steps.plan.outputs.baseline }}
        key: ${{ steps.plan.outputs.baseline-key }}
        restore-keys: ${{ steps.plan.outputs.baseline-prefix }}

    # With exec, the signal that cancels a job reaches gputest, which then writes what it has.
    - name: Run gputest
      if: inputs.command != 'install'
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        GPUTEST_ACTION_COMMAND: ${{ inputs.command }}
        GPUTEST_ACTION_ARGS: ${{ inputs.args }}
        GPUTEST_ACTION_PLATFORM: ${{ inputs.platform }}
        GPUTEST_ACTION_REPORTS: ${{ steps.plan.outputs.reports }}
        GPUTEST_ACTION_BASELINE: ${{ steps.plan.outputs.baseline }}
        GPUTEST_ACTION_PARTS: ${{ steps.plan.outputs.parts }}
      run: exec bash "$GITHUB_ACTION_PATH/run.sh"

    - name: Upload the reports
      if: always() && steps.plan.outcome == 'success' && inputs.command != 'install' && inputs.upload == 'true'
      uses: actions/upload-artifact@v7
      with:
        name: ${{ steps.plan.outputs.artifact }}
        path: ${{ steps.plan.outputs.reports }}
        overwrite: true

    - name: Keep the results for later runs
      id: keep
      if: always() && steps.plan.outcome == 'success' && inputs.command != 'install' && inputs.compare == 'true'
      shell: bash
      env:
        REPORTS: ${{ steps.plan.outputs.reports }}
        BASELINE: ${{ steps.plan.outputs.baseline }}
      run: bash "$GITHUB_ACTION_PATH/keep.sh"

    - name: Save the results
      if: always() && steps.keep.outputs.kept == 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ steps.plan.outputs.baseline }}
        key: ${{ steps.plan.outputs.baseline-key }}
