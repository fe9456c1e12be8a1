#!/usr/bin/env bash
# Installs the missing Homebrew formulae of the groups named. It must run in the bash 3.2 of macOS.
set -euo pipefail

if ! command -v brew >/dev/null; then
    echo "gputest's libraries come from Homebrew, which is not installed: see https://brew.sh" >&2
    exit 1
fi

wanted=
for group; do
    case $group in
    build) wanted+=" cmake ninja pkgconf gcovr check libyaml libgit2 libuv jansson expat pcre2 xxhash lz4 zstd" ;;
    test) ;; # the unit tests need only Check
    *) echo "'$group' needs Debian or Ubuntu" >&2 && exit 2 ;;
    esac
done

installed=$(brew list --formula -1)
missing=()
for formula in $wanted; do
    grep -qxF "$formula" <<<"$installed" || missing+=("$formula")
done
[[ ${#missing[@]} -gt 0 ]] || exit 0
echo "Installing: ${missing[*]}"
brew install --quiet "${missing[@]}"
