#!/usr/bin/env bash
# Installs the missing Debian or Ubuntu packages of the groups named: build, test, torch, slurm, browser,
# lint, fuzz, bench, package, cross, toolkit.
set -euo pipefail

case $(uname -s) in
Darwin) exec "${0%.sh}-homebrew.sh" "$@" ;;
MINGW* | MSYS*) exec "${0%.sh}-windows.sh" "$@" ;;
esac

packages_of() {
    case $1 in
    build) echo build-essential cmake ninja-build pkg-config python3 gcovr check libyaml-dev libgit2-dev \
        libuv1-dev libjansson-dev libexpat1-dev libpcre2-dev libxxhash-dev liblz4-dev libzstd-dev ;;
    test) echo bsdutils clang gdb git jq liblapack3 libxml2-utils llvm python3-jsonschema python3-venv python3-yaml \
        libgtest-dev libgmock-dev catch2 python3-pytest python3-pytest-cov cmark-gfm groff-base zsh ;;
    lint) echo clang clang-format clang-tidy eslint flake8 git jq mypy perl shellcheck libgtest-dev catch2 python3-pytest ;;
    torch) echo python3-torch ;; # large, so only CI asks for it; without it one test is skipped
    slurm) echo slurmctld slurmd slurm-client munge ;; # likewise, since they bring services
    browser) echo chromium-driver python3-selenium fonts-dejavu-core ;; # likewise, for index.html
    fuzz) echo clang ;;
    bench) echo time ;;
    package) echo file ;;
    cross) echo dpkg-dev g++-aarch64-linux-gnu qemu-user python3-venv \
        g++-mingw-w64-x86-64-posix libz-mingw-w64-dev wine wine64 ;;
    toolkit) echo nvidia-cuda-toolkit g++-12 clang-14 llvm-14 libclang-rt-14-dev ;; # with hosts that CUDA 12.0 takes
    esac
    # clang's coverage and fuzzing runtimes. Releases that lack this package ship them with clang.
    if [[ $1 == test || $1 == fuzz ]] && apt-cache show libclang-rt-dev >/dev/null 2>&1; then
        echo libclang-rt-dev
    fi
}

missing_of() {
    local group package
    for group; do
        for package in $(packages_of "$group"); do
            [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || echo "$package"
        done
    done | sort -u
}

if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu. If the build fails, install the equivalents of: $(packages_of build)" >&2
    exit 0
fi
[[ -n $(missing_of "$@") ]] || exit 0

as_root=()
[[ $(id -u) == 0 ]] || as_root=(sudo)
"${as_root[@]}" apt-get update -qq
mapfile -t missing < <(missing_of "$@")
echo "Installing: ${missing[*]}"
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
