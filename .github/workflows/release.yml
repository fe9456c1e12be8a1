# A tag such as v0.1.0 builds and tries the packages, and drafts a release that holds them.
name: Release
on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  package:
    strategy:
      matrix:
        system: ["debian:12", "ubuntu:24.04"]
    runs-on: ubuntu-24.04
    container: ${{ matrix.system }}
    timeout-minutes: 20
    steps:
      - name: Install git, without which the checkout is not a repository
        run: apt-get update && apt-get install -y git ca-certificates
      - uses: actions/checkout@v6
        with: {persist-credentials: false}
      - name: Own the checkout, or git distrusts it
        run: chown -R root .
      - run: ./dev package
      - run: tools/packaging/try.sh build/packages
      - uses: actions/upload-artifact@v7
        with:
          name: packages-${{ strategy.job-index }}
          path: build/packages
          if-no-files-found: error

  publish:
    needs: package
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
        with: {persist-credentials: false}
      - uses: actions/download-artifact@v8
        with: {pattern: packages-*, path: packages, merge-multiple: true}
      - run: tools/packaging/release.sh "$GITHUB_REF_NAME" packages
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
