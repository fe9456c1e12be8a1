#!/usr/bin/env bash
# Usage: try.sh FOLDER [PREFIX]. Unpacks the folder's .deb and tarball outside the checkout, and tests
# the example library with each, and with the gputest that is installed in PREFIX.
set -euo pipefail
packages=$(realpath "$1")
prefix=${2:+$(realpath "$2")}
repo=$(realpath "$(dirname "$0")/../..")
scratch=$(mktemp -d "${TMPDIR:-/tmp}/gputest packages.XXXXXX")
trap 'rm -rf "$scratch"' EXIT
unset GITHUB_ACTIONS
cd "$scratch"

fail() {
    echo "try.sh: $*" >&2
    exit 1
}

# try PREFIX
try() {
    local file
    for file in man/man1/gputest.1 bash-completion/completions/gputest zsh/site-functions/_gputest \
        doc/gputest/{LICENSE,docs/{gputest.schema.json,reference/sim.md,sim.md}}; do
        [[ -s $1/share/$file || -s $1/share/$file.gz ]] || fail "$1 lacks share/$file"
    done
    rm -rf project && mkdir project && cp -R "$repo/gputest.yaml" "$repo/example" project
    (cd project && "$1/bin/gputest" run --device cpu,sim --require cpu,sim >log) || fail "$(cat project/log)"
    [[ -s project/.gputest/reports/coverage/cobertura.xml ]] || fail "no coverage was measured"
    echo "${1#"$scratch"/}: $(tail -n 1 project/log)"
}

[[ -z $prefix ]] || try "$prefix"

dpkg-deb --extract "$packages"/*.deb deb
dpkg-deb --field "$packages"/*.deb Depends | grep -q libgit2 || fail "the .deb does not depend on libgit2"
try "$scratch/deb/usr"

mkdir tarball && tar -xzf "$packages"/*.tar.gz -C tarball --strip-components 1
outside=$(ldd tarball/bin/* | grep ' => ' | grep -vF "$scratch" | grep -vE 'lib(c|m|dl|pthread|rt|resolv|util)\.so' || true)
[[ -z $outside ]] || fail "the tarball needs libraries that it does not carry: $outside"
try "$scratch/tarball"
