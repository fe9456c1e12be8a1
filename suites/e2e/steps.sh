# shellcheck shell=sh
# The steps that the end-to-end tests are written in. A test sources this from the repository root,
# with the gputest under test first on PATH, and ends at the first step that fails.
set -eu

# The runs under test are not those of the workflow that this suite may be part of.
unset GITHUB_ACTIONS GITHUB_BASE_REF GITHUB_STEP_SUMMARY GPUTEST_PLATFORM

repo=$PWD
printed=$GPUTEST_TMP/printed
reports=.gputest/reports

fail() {
    echo "--- gputest printed:"
    cat "$printed" 2>/dev/null || true
    echo "--- $*"
    exit 1
}

skip() {
    echo "$*"
    exit 77
}

# project [NAME [FOLDER]]: enters a copy of fixtures/projects/NAME, or an empty folder.
project() {
    folder=$GPUTEST_TMP/${2:-project}
    mkdir -p "$folder"
    [ -z "${1:-}" ] || cp -R "$repo/fixtures/projects/$1/." "$folder"
    cd "$folder"
}

# Puts stand-ins from fixtures/toolchains first on PATH.
toolchain() {
    for name; do
        PATH=$repo/fixtures/toolchains/$name:$PATH
    done
}

# driver ARCHS: installs the stand-in driver, in ./driver, with a GPU of each architecture.
driver() {
    cp -R "$repo/fixtures/driver" .
    cc -shared -fPIC -Wl,-soname,libcuda.so.1 driver/stand_in_driver.c -o driver/libcuda.so.1
    export LD_LIBRARY_PATH="$PWD/driver" STAND_IN_GPUS="$1"
    unset CUDA_VISIBLE_DEVICES
}

# exits STATUS ARGUMENTS...: runs gputest.
exits() {
    expected=$1
    shift
    status=0
    gputest "$@" >"$printed" 2>&1 || status=$?
    [ "$status" = "$expected" ] || fail "gputest $* exited with $status, not $expected"
}

says() {
    grep -qF -- "$1" "$printed" || fail "it did not say: $1"
}

never_says() {
    ! grep -qF -- "$1" "$printed" || fail "it said: $1"
}

equal() {
    [ "$1" = "$2" ] || fail "got '$1', expected '$2'"
}

# results FILTER: the jq filter holds for results.json.
results() {
    jq -e "$1" "$reports/results.json" >/dev/null ||
        fail "not true of results.json: $1
$(cut -c1-300 "$reports/results.json")"
}

# field TARGET/NAME DEVICE FILTER: prints part of one case. TARGET alone is the case of that name.
field() {
    jq -r --arg name "$1" --arg device "$2" '.cases[] | select(.device == $device) |
        select(.target + "/" + .name == $name or (.target == $name and .name == $name)) | '"$3" \
        "$reports/results.json"
}

# case_is TARGET/NAME DEVICE STATUS [CAUSE]
case_is() {
    equal "$1 $(field "$1" "$2" '[.status, .cause // empty] | join(" ")')" "$1 $3${4:+ $4}"
}

# case_has TARGET/NAME DEVICE FIELD TEXT
case_has() {
    field "$1" "$2" ".$3" | grep -qF -- "$4" || fail "$1: '$4' is not in $(field "$1" "$2" ".$3")"
}

# line_of FILE TEXT: prints the number of the line that holds TEXT.
line_of() {
    grep -nF -- "$2" "$1" | cut -d: -f1
}

# hits FILE TEXT [DEVICE]: prints how often the line that holds TEXT ran; nothing if it is not code.
hits() {
    xmllint --xpath "string(//class[@filename='$1']//line[@number=$(line_of "$1" "$2")]/@hits)" \
        "$reports/coverage/${3:-.}/cobertura.xml"
}

# junit.xml is well-formed, agrees with results.json and, if $JUNIT_SCHEMA names one, fits a schema.
junit_is_sound() {
    xmllint --noout ${JUNIT_SCHEMA:+--schema "$JUNIT_SCHEMA"} "$reports/junit.xml" ||
        fail "junit.xml is not valid"
    for pair in failure:failed error:error skipped:skipped; do
        equal "$(xmllint --xpath "count(//testcase/${pair%:*})" "$reports/junit.xml")" \
            "$(jq "[.cases[] | select(.status == \"${pair#*:}\")] | length" "$reports/results.json")"
    done
}

# Runs the last command that gputest offered for a rerun, which must exit with STATUS.
rerun_exits() {
    eval "exits $1 $(sed -n 's/^ *rerun: gputest //p' "$printed" | tail -n 1)"
}

# all_gone FILE: none of the processes listed there exists.
all_gone() {
    [ -s "$1" ] || fail "$1 lists no process"
    while read -r pid; do
        ! kill -0 "$pid" 2>/dev/null || fail "process $pid of $1 is still there"
    done <"$1"
}

# Waits until a file exists. The test's own timeout ends a wait in vain.
await() {
    until [ -e "$1" ]; do sleep 0.02; done
}
