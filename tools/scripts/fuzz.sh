#!/usr/bin/env bash
# Usage: fuzz.sh BUILD SECONDS. Runs each libFuzzer program from the repository's own samples.
# What a fuzzer finds is saved in BUILD/findings.
set -euo pipefail
build=$(realpath "$1")
mkdir -p "$build/findings"

seeds_of() {
    case $1 in
    config) git ls-files '*.yaml' ;;
    explain) git ls-files 'fixtures/logs/*.log' ;;
    report) echo reports/folder/golden/results.json ;;
    rules) git ls-files 'runner/machine/diagnose/*.yaml' ;;
    sanitizer_report) git ls-files fixtures/sanitizer ;;
    rewrite) git ls-files 'fixtures/projects/*.cu' ;;
    *) git ls-files "fixtures/seeds/$1" ;;
    esac
}

for fuzzer in "$build"/fuzzers/*_fuzz; do
    name=$(basename "$fuzzer" _fuzz)
    corpus=$build/corpus/$name
    mkdir -p "$corpus"
    seeds_of "$name" | while read -r seed; do cp "$seed" "$corpus/${seed//\//-}"; done
    if ! "$fuzzer" "$corpus" -seed=1 -max_len=4096 -timeout=20 -max_total_time="$2" \
        -artifact_prefix="$build/findings/$name-" >"$build/$name.log" 2>&1; then
        tail -n 60 "$build/$name.log"
        exit 1
    fi
    echo "$name: $(tail -n 1 "$build/$name.log")"
done
