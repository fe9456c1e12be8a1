#!/usr/bin/env bash
# Times `gputest run --changed` with nothing affected, against `git status`, in repositories of
# several sizes. Needs gputest on PATH.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Prints the least of 21 times, in microseconds.
best() {
    local least=999999999 start took
    for _ in {1..21}; do
        start=${EPOCHREALTIME/[.,]/}
        "$@" >/dev/null
        took=$((${EPOCHREALTIME/[.,]/} - start))
        least=$((took < least ? took : least))
    done
    echo "$least"
}

compare() {
    awk -v what="$1" -v git="$(best git status)" -v ours="$(best gputest run --changed)" 'BEGIN {
        printf "%-30s git status %6.1f ms, --changed %6.1f ms: %.1f times\n",
            what, git / 1000, ours / 1000, ours / git }'
}

for folders in 1 10 100; do
    mkdir "$scratch/$folders"
    cd "$scratch/$folders"
    echo "targets:" >gputest.yaml
    for ((folder = 0; folder < folders; folder++)); do
        mkdir "part$folder"
        for file in {1..99}; do echo "int f${folder}_$file(void);" >"part$folder/$file.h"; done
        printf '#include "1.h"\nint main(void) { return 0; }\n' >"part$folder/main.c"
        ((folder >= 20)) || echo "  part$folder: {sources: part$folder/main.c, devices: cpu}" >>gputest.yaml
    done
    echo "A project." >README.md
    # Files as new as the index would be read again each time.
    find . -type f -exec touch -d '1 minute ago' {} +
    git init -q .
    git add -A
    git -c user.name=Bench -c user.email=bench@example.com -c gc.auto=0 commit -qm first
    gputest run --no-coverage >/dev/null
    compare "$((folders * 100)) files, clean"
    echo "More." >>README.md
    compare "$((folders * 100)) files, README edited"
done
