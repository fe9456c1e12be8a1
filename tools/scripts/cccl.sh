#!/usr/bin/env bash
# Installs Thrust, CUB and libcu++ for this user, from NVIDIA's package on PyPI, unless a toolkit in
# the usual place has them. gputest finds them there.
set -euo pipefail
[[ ! -f /usr/local/cuda/include/cccl/thrust/version.h ]] || exit 0

venv=$(mktemp -d)
trap 'rm -rf "$venv"' EXIT
python3 -m venv "$venv"
"$venv/bin/pip" install --quiet --no-deps --prefix "$HOME/.local" nvidia-cuda-cccl==13.0.85
