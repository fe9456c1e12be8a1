#!/usr/bin/env bash
# What sim costs PyTorch: starting, and a suite that uses only ATen against the same suite on cpu.
# Each figure is CPU time, the best of three runs.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
python=${CUDA_TORCH_PYTHON:-$(find "$here/../../build" -maxdepth 3 -path '*/build/torch-*/bin/python3' | sort -V | tail -1)}
[[ -x $python ]] || { echo "pytorch: not measured; run tools/scripts/wheels.sh, or set CUDA_TORCH_PYTHON" && exit; }
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export PATH=${python%/*}:$PATH OMP_NUM_THREADS=1
unset PYTHONDONTWRITEBYTECODE

cp "$here/pytorch_suite.py" .
cat >gputest.yaml <<'END'
targets:
  start:
    devices: [cpu, sim]
    command: [python3, -c, "import torch; torch.ones(1, device='cuda' if torch.cuda.is_available() else 'cpu')"]
  suite: {devices: [cpu, sim], framework: pytest, command: [python3, -m, pytest, pytorch_suite.py], timeout: 10m}
END

best() {
    local TIMEFORMAT='%U %S'
    for _ in 1 2 3; do
        { time gputest run "$1" --device "$2" --require "$2" >log; } 2>&1 || { cat log >&2 && exit 1; }
    done | awk '{ print $1 + $2 }' | sort -n | head -1
}

figures="$(best start cpu) $(best start sim) $(best suite cpu) $(best suite sim)"
echo "$figures" | awk '{
    printf "pytorch, starting on sim: %.2f s more than the %.2f s on cpu\n", $2 - $1, $1
    printf "pytorch, a suite of ATen operators on sim over cpu: %.1f (%.1f s against %.1f s)\n", $4 / $3, $4, $3
}'
