# shellcheck shell=sh
# More steps, for the tests of doctor, explain, inspect and the witness.
# shellcheck source=suites/e2e/steps.sh
. suites/e2e/steps.sh
unset CUDA_HOME CUDA_PATH CONDA_PREFIX GPUTEST_CUPTI GPUTEST_PYTHON GPUTEST_RULES SLURM_JOB_ID

# watched_driver ARCHS: the stand-in driver, with the stand-in CUPTI beside it.
watched_driver() {
    driver "$1"
    cc -shared -fPIC driver/stand_in_cupti.c driver/libcuda.so.1 -o driver/libcupti.so.13
}

# Puts the Python itself first on PATH, since a version manager's shim is slow to start.
direct_python() {
    PATH=$(python3 -c 'import os, sys; print(os.path.dirname(sys.executable))'):$PATH
    export PYTHONDONTWRITEBYTECODE=1
}

stand_in_torch() {
    direct_python
    export PYTHONPATH="$repo/fixtures/driver/python"
}

# A Python with a real CPU-only PyTorch: $TORCH_PYTHON, or the system's.
real_torch() {
    for python in "${TORCH_PYTHON:-}" /usr/bin/python3; do
        if "$python" -c 'import torch; exit(bool(torch.version.cuda))' 2>/dev/null; then
            PATH=${python%/*}:$PATH
            return
        fi
    done
    skip "no CPU-only PyTorch: install python3-torch, or set TORCH_PYTHON"
}

# only_tools NAME...: from now on gputest sees only these programs, and what `toolchain` adds.
only_tools() {
    mkdir "$GPUTEST_TMP/bin"
    for tool in gputest sh jq grep cat cut wc sleep mkdir chmod "$@"; do
        ln -s "$(command -v "$tool")" "$GPUTEST_TMP/bin/$tool"
    done
    PATH=$GPUTEST_TMP/bin
}

# fatbin OBJECT FLAGS...: compiles a stand-in for GPU code.
fatbin() {
    object=$1
    shift
    cc -c -fPIC "$repo/fixtures/driver/stand_in_fatbin.c" -o "$object" "$@"
}

# json FILTER: the jq filter holds for what gputest printed.
json() {
    jq -e "$1" "$printed" >/dev/null || fail "not true of what it printed: $1"
}

said_once() {
    equal "$1: $(grep -cF -- "$1" "$printed")" "$1: 1"
}

# The Python that $CUDA_TORCH_PYTHON names, which has PyTorch's ordinary wheel: see tools/scripts/wheels.sh.
cuda_torch() {
    [ -x "${CUDA_TORCH_PYTHON:-}" ] || skip "no PyTorch with CUDA: run tools/scripts/wheels.sh, or set CUDA_TORCH_PYTHON"
    PATH=${CUDA_TORCH_PYTHON%/*}:$PATH
}
