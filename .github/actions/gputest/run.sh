#!/usr/bin/env bash
# Becomes the gputest command that the action's inputs describe.
set -euo pipefail

command=("$GPUTEST_ACTION_COMMAND" --reports "$GPUTEST_ACTION_REPORTS")
[[ $GPUTEST_ACTION_COMMAND != merge ]] || command+=("$GPUTEST_ACTION_PARTS")
# It comes before the arguments, so that a --compare among them wins.
if [[ -f $GPUTEST_ACTION_BASELINE/results.json && $GPUTEST_ACTION_ARGS != *--build-only* ]]; then
    command+=(--compare "$GPUTEST_ACTION_BASELINE")
fi

# xargs takes quotes as a shell does, but expands and runs nothing.
if [[ $GPUTEST_ACTION_ARGS == *[^[:space:]]* ]]; then
    words=$GPUTEST_ACTION_REPORTS.args
    if ! printf '%s\n' "$GPUTEST_ACTION_ARGS" | xargs printf '%s\0' >"$words"; then
        echo "::error title=gputest::a quote in the input 'args' is not closed"
        exit 2
    fi
    while IFS= read -r -d '' word; do command+=("$word"); done <"$words"
fi

[[ -z $GPUTEST_ACTION_PLATFORM ]] || export GPUTEST_PLATFORM=$GPUTEST_ACTION_PLATFORM
unset "${!GPUTEST_ACTION_@}"
exec gputest "${command[@]}"
