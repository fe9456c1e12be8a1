#!/usr/bin/env bash
# Usage: tidy.sh ARGUMENT... <FILES. Runs clang-tidy with the arguments on each of the NUL-terminated
# files, in parallel. Any finding fails.
set -euo pipefail

# The analyser's last nodes in a large function cost the most and find the least, so it gets a part
# of its usual budget.
budget=(--extra-arg={-Xclang,-analyzer-config,-Xclang,max-nodes=10000})
xargs -0 -r -P "$(nproc)" -I{} clang-tidy --quiet "${budget[@]}" {} "$@" 2>&1 |
    { grep -v ' generated\b.*\.$' || true; }
