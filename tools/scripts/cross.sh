#!/usr/bin/env bash
# Usage: cross.sh quick|full. Builds, lints and tests the ports to other systems, as far as Linux can.
set -euo pipefail
cd "$(dirname "$0")/../.."

tools/scripts/packages.sh build test lint cross
./dev build >/dev/null
for port in windows windows-sim arm64 macos; do
    echo "-- $port (at $SECONDS s)"
    "tools/scripts/$port.sh" "$@"
done
