#!/usr/bin/env bash
# Prints the path of NVIDIA's compute-sanitizer. If it is not on PATH, it is installed in build/ from
# NVIDIA's package on PyPI.
set -euo pipefail
folder=$(cd "$(dirname "$0")/../.." && pwd)/build/compute-sanitizer

! command -v compute-sanitizer || exit 0
if [[ ! -x $folder/bin/compute-sanitizer ]]; then
    {
        python3 -m venv "$folder/venv"
        "$folder/venv/bin/pip" install --quiet --upgrade --target "$folder" nvidia-cuda-sanitizer-api==13.0.85
    } >&2
    # It looks for its libraries beside itself.
    mkdir -p "$folder/bin"
    ln -f "$folder"/nvidia/cu13/{lib/*,bin/compute-sanitizer} "$folder/bin"
fi
echo "$folder/bin/compute-sanitizer"
