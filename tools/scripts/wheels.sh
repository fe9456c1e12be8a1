#!/usr/bin/env bash
# wheels.sh [TORCH_VERSION [TESTS...]]: installs PyTorch's ordinary wheel, which brings Triton, in an
# environment under build/, and runs the tests that need them. It takes about 6 GB of disk.
set -euo pipefail
cd "$(dirname "$0")/../.."
version=${1:-2.16.0}
venv=$PWD/build/torch-$version

if [[ ! -f $venv/complete ]]; then
    python3 -m venv "$venv"
    "$venv/bin/pip" install --quiet --no-compile "torch==$version" numpy pytest pytest-xdist setuptools wheel \
        scikit-build-core
    touch "$venv/complete"
fi
unset PYTHONDONTWRITEBYTECODE # or each import would compile PyTorch's Python again
CUDA_TORCH_PYTHON=$venv/bin/python3 PATH=$PWD/build/dev/bin:$PATH gputest run --config tests.yaml --tag wheels "${@:2}"
