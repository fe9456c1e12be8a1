# For https://pre-commit.com. gputest must be on PATH.
- id: gputest
  name: gputest
  description: Runs the tests that the staged changes can affect.
  entry: gputest run --staged --hook
  language: system
  pass_filenames: false
  always_run: true
  require_serial: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0
