#!/usr/bin/env bash
# Installs the tools that Windows lacks, from Git Bash. The libraries are vcpkg's, which CMake builds.
set -euo pipefail

for group; do
    [[ $group == build ]] || { echo "'$group' needs Debian or Ubuntu" >&2 && exit 2; }
done
for tool in gcc cmake python; do
    command -v "$tool" >/dev/null || { echo "$tool is not on PATH: see docs/guides/install.md" >&2 && exit 1; }
done

missing=()
for tool in ninja gcovr pkgconf; do
    command -v "$tool" >/dev/null || missing+=("$tool")
done
[[ ${#missing[@]} -gt 0 ]] || exit 0
echo "Installing: ${missing[*]}"
python -m pip install --quiet "${missing[@]}"
