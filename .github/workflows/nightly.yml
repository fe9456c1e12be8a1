# The example library on every platform, in one report, and all of gputest's tests where they run.
# The repository variable GPU_RUNNER, a label of a self-hosted runner with a GPU, adds a job there.
name: Nightly
on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  ubuntu:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {platform: ubuntu-gcc, cc: gcc, cxx: g++, toolkit: ""}
          - {platform: ubuntu-clang, cc: clang, cxx: clang++, toolkit: ""}
          # Ubuntu 24.04 has CUDA 12.0, which takes gcc up to 12 and clang up to 14.
          - {platform: ubuntu-gcc-nvcc, cc: gcc-12, cxx: g++-12, toolkit: toolkit}
          - {platform: ubuntu-clang-nvcc, cc: clang-14, cxx: clang++-14, toolkit: toolkit}
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    env:
      CC: ${{ matrix.cc }}
      CXX: ${{ matrix.cxx }}
      TOOLKIT: ${{ matrix.toolkit }}
    steps:
      - uses: actions/checkout@v6
        with: {persist-credentials: false}
      - run: tools/scripts/packages.sh test ${TOOLKIT:+toolkit}
      - uses: ./.github/actions/gputest
        with:
          platform: ${{ matrix.platform }}
          args: --require cpu,sim
      - name: Demand that nvcc builds, since a run without a GPU may skip cuda
        if: ${{ !cancelled() && matrix.toolkit }}
        run: gputest run --build-only --require cuda
      - name: All tests, of a gputest that this compiler built
        if: ${{ !cancelled() }}
        run: ./dev build && env -u CC -u CXX ./dev test
      - name: The slow tests
        if: ${{ !cancelled() }}
        run: PATH=$PWD/build/dev/bin:$PATH env -u CC -u CXX gputest run --config tests-nightly.yaml --tag nightly

  older-pytorch:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with: {persist-credentials: false}
      - run: tools/scripts/packages.sh test && ./dev build
      # It is a build for CUDA 12, whose wheel does not bring Thrust.
      - run: tools/scripts/cccl.sh && tools/scripts/wheels.sh 2.9.1

  triton:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with: {persist-credentials: false}
      - run: tools/scripts/packages.sh test && ./dev build
      - run: tools/scripts/wheels.sh 2.16.0 --config tests-nightly.yaml 'triton-*'

  fuzz:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with: {persist-credentials: false}
      - run: ./dev fuzz 30

  cross:
    runs-on: ubuntu-24.04
    container: {image: "debian:12", options: --init}
    timeout-minutes: 45
    steps:
      - name: Install git, without which the checkout is not a repository
        run: apt-get update && apt-get install -y git ca-certificates
      - uses: actions/checkout@v6
        with: {persist-credentials: false}
      - name: Own the checkout, or git distrusts it
        run: chown -R root .
      - run: tools/scripts/cross.sh full

  windows:
    strategy:
      fail-fast: false
      matrix:
        compiler: [{cc: cl, cxx: cl}, {cc: gcc, cxx: g++}]
    runs-on: windows-2022 # CUDA before 13.2 refuses the Visual Studio of later images
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with: {persist-credentials: false}
      - name: Install Check for cl
        if: matrix.compiler.cc == 'cl'
        shell: bash
        run: cd "$VCPKG_INSTALLATION_ROOT" && ./vcpkg install check:x64-windows-static-md
      - uses: ./.github/actions/gputest
        env:
          CC: ${{ matrix.compiler.cc }}
          CXX: ${{ matrix.compiler.cxx }}
        with:
          platform: windows-${{ matrix.compiler.cc }}
          args: --require cpu,sim

  macos:
    runs-on: macos-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with: {persist-credentials: false}
      - uses: ./.github/actions/gputest
        with: {platform: macos, args: "--require cpu,sim"}

  gpu:
    if: vars.GPU_RUNNER != ''
    runs-on: [self-hosted, "${{ vars.GPU_RUNNER }}"]
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with: {persist-credentials: false}
      - uses: ./.github/actions/gputest
        with: {platform: gpu, args: --require cuda}
      - if: ${{ !cancelled() }}
        run: gputest selftest --require cuda

  report:
    needs: [ubuntu, windows, macos, gpu]
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
        with: {persist-credentials: false}
      - uses: ./.github/actions/gputest
        with:
          command: merge
          args: >-
            --expect ubuntu-gcc,ubuntu-gcc-nvcc,ubuntu-clang,ubuntu-clang-nvcc,windows-cl,windows-gcc,macos${{ vars.GPU_RUNNER && ',gpu' }}
