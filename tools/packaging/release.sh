#!/usr/bin/env bash
# Usage: release.sh TAG FOLDER. Drafts a GitHub release with the folder's packages and their checksums.
set -euo pipefail
tag=$1
cd "$2"

packages=(gputest*)
for package in "${packages[@]}"; do
    if [[ $package != gputest[-_]"${tag#v}"-* ]]; then
        echo "release.sh: $package is not of version ${tag#v}; set the version in CMakeLists.txt before you tag" >&2
        exit 1
    fi
done
sha256sum -- "${packages[@]}" >SHA256SUMS
gh release create "$tag" --draft --verify-tag --generate-notes --title "gputest ${tag#v}" "${packages[@]}" SHA256SUMS
