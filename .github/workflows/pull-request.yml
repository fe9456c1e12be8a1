name: Pull request
on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  all-checks:
    runs-on: ubuntu-24.04
    container: {image: "debian:12", options: --init}
    timeout-minutes: 40
    steps:
      - name: Install git, without which the checkout is not a repository
        run: apt-get update && apt-get install -y git ca-certificates
      - uses: actions/checkout@v6
        with: {persist-credentials: false}
      - name: Own the checkout, or git distrusts it
        run: chown -R root .
      - run: .ci/run

  action:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
        with: {persist-credentials: false}
      - uses: ./.github/actions/gputest
        with: {args: "--require cpu,sim"}
