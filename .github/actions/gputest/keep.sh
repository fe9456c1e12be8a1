#!/usr/bin/env bash
# Makes this run's results the baseline of later ones, unless it is of a pull request or has no cases to offer.
set -euo pipefail

results=$REPORTS/results.json
[[ -z ${GITHUB_BASE_REF:-} && -f $results && ! -e $REPORTS/unfinished.txt ]] || exit 0
! grep -qE '^ "(interrupted|aborted)": true|^ "unaffected": ' "$results" || exit 0
mkdir -p "$BASELINE"
cp "$results" "$BASELINE"
echo kept=true >>"$GITHUB_OUTPUT"
