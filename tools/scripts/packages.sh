#!/usr/bin/env bash
# Installs the missing Debian or Ubuntu packages of the groups named: build, test, torch, slurm, browser,
# lint, fuzz, bench, package, cross, toolkit.
set -euo pipefail

case $(uname -s) in
Darwin) exec "${0%.sh}-homebrew.sh" "$@" ;;
MINGW* | MSYS*) exec "${0%.sh}-windows.sh" "$@" ;;
esac

is_offered() {
    apt-cache show "$1" >/dev/null 2>&1
}

# The newest clang that the simulator's ptx front end can use, unless the machine has one. Without
# any, the simulator still works, through its source front end.
clang_for_sim() {
    local version versions=(22 21 20 19 18)
    for version in "${versions[@]}"; do
        ! command -v "clang-$version" >/dev/null || return 0
    done
    version=$(clang -dumpversion 2>/dev/null) && ((${version%%.*} >= 18)) && return
    for version in "${versions[@]}"; do
        # Before the first update, nothing is offered. This is asked again after it.
        if is_offered "clang-$version" || ! is_offered clang; then
            echo "clang-$version"
            return
        fi
    done
}

packages_of() {
    case $1 in
    build) echo build-essential cmake ninja-build pkg-config python3 gcovr check libyaml-dev libgit2-dev \
        libuv1-dev libjansson-dev libexpat1-dev libpcre2-dev libxxhash-dev liblz4-dev libzstd-dev ;;
    test) echo bsdutils clang gdb git jq liblapack3 libxml2-utils llvm python3-jsonschema python3-venv python3-yaml \
        libgtest-dev libgmock-dev catch2 python3-pytest python3-pytest-cov python3-pytest-xdist \
        cmark-gfm groff-base zsh ;;
    lint) echo clang clang-format clang-tidy eslint flake8 git jq mypy perl shellcheck libgtest-dev catch2 python3-pytest ;;
    torch) echo python3-torch ;; # large, so only CI asks for it; without it one test is skipped
    slurm) echo slurmctld slurmd slurm-client munge ;; # likewise, since they bring services
    browser) echo chromium-driver python3-selenium fonts-dejavu-core ;; # likewise, for index.html
    fuzz) echo clang ;;
    bench) echo time pocl-opencl-icd ocl-icd-opencl-dev ;;
    package) echo file ;;
    cross) echo dpkg-dev g++-aarch64-linux-gnu qemu-user python3-venv \
        g++-mingw-w64-x86-64-posix libz-mingw-w64-dev wine wine64 ;;
    toolkit) echo nvidia-cuda-toolkit g++-12 clang-14 llvm-14 libclang-rt-14-dev ;; # with hosts that CUDA 12.0 takes
    esac
    # clang's coverage and fuzzing runtimes. Releases that lack this package ship them with clang.
    if [[ $1 == test || $1 == fuzz ]] && is_offered libclang-rt-dev; then
        echo libclang-rt-dev
    fi
    [[ $1 != build ]] || clang_for_sim
    if [[ $1 == lint ]] && is_offered clang-tidy-22; then
        echo clang-tidy-22
    fi
    # The tests try the front end with an older clang too.
    if [[ $1 == test ]] && is_offered clang-19; then
        echo clang-19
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
((${#missing[@]})) || exit 0
echo "Installing: ${missing[*]}"
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
