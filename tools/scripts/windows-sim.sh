#!/usr/bin/env bash
# Usage: windows-sim.sh quick|full. Cross-builds the simulator for Windows, and tests it under Wine.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=tools/scripts/ports.sh
. tools/scripts/ports.sh "$@"

cross_build build/windows-sim mingw-w64 -DGPUTEST_SIM_ONLY=ON
cross_tidy {kernels/{coverage,record},sim,fixtures/toolchains/emulated}/'*_windows.c'

# shellcheck source=tools/scripts/wine.sh
. tools/scripts/wine.sh
run_emulated x86_64-w64-mingw32
