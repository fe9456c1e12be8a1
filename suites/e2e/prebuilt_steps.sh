# shellcheck shell=sh
# More steps, for tests that build in one place and run in another.
# shellcheck source=suites/e2e/merge_steps.sh
. suites/e2e/merge_steps.sh

# travel FOLDER: moves the project there as a CI artifact would: without times, modes or links.
travel() {
    from=$PWD to=$GPUTEST_TMP/$1
    mkdir -p "$to"
    find . -type f -print0 | tar --null -T - -cf - | tar -C "$to" -xmf -
    cd "$to" || exit
    find . -type f -exec chmod 644 {} +
    rm -rf "$from"
}

# bare STATUS ARGUMENTS...: as `exits`, on a machine without compilers, Ninja, CMake or make.
bare() {
    tools=$GPUTEST_TMP/tools
    if mkdir "$tools" 2>/dev/null; then
        for tool in gputest sh cat grep test sleep rm touch mkdir rmdir gcov; do
            ln -s "$(env which "$tool")" "$tools/$tool"
        done
        printf '#!/bin/sh\nPATH="%s" exec gcovr "$@"\n' "$PATH" >"$tools/gcovr"
        chmod +x "$tools/gcovr"
    fi
    status=0
    expected=$1
    shift
    PATH=$tools gputest "$@" >"$printed" 2>&1 || status=$?
    [ "$status" = "$expected" ] || fail "gputest $* exited with $status, not $expected"
}

# same_results FOLDER FOLDER: the two reports have the same verdicts, places and line counts.
same_results() {
    for folder; do
        jq -S '{cases: [.cases[] | select(.target != "checks") | {target, name, device, status, cause, file, line,
            findings: [.findings[]? | {cause, file, line}]}] | sort, coverage, line_counts}' \
            "$folder/results.json" >"$folder/found"
    done
    diff "$1/found" "$2/found" || fail "$1 and $2 differ"
}
