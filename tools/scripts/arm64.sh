#!/usr/bin/env bash
# Usage: arm64.sh quick|full. Cross-builds the simulator for arm64 Linux, and tests it under qemu-user.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=tools/scripts/ports.sh
. tools/scripts/ports.sh "$@"

cross_build build/arm64 aarch64-linux -DGPUTEST_SIM_ONLY=ON
cross_tidy '*_arm64.c'

[[ $depth == quick ]] || tests+=('sim-has-the-feature/*=clang++' 'checks-*/*=clang++' sim-works-with-clang sim-builds-with-make)
run_emulated aarch64-linux-gnu
