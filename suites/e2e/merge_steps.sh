# shellcheck shell=sh
# More steps, for tests of several machines. They run outside gputest's own repository.
# shellcheck source=suites/e2e/git_steps.sh
. suites/e2e/git_steps.sh

# shards N FOLDER ARGUMENTS...: runs each shard, whatever its result, into FOLDER/I.
shards() {
    count=$1 into=$2
    shift 2
    for index in $(seq "$count"); do
        gputest run --shard "$index/$count" --reports "$into/$index" "$@" >"$printed" 2>&1 || [ $? != 2 ] ||
            fail "shard $index/$count was refused"
    done
}

# edit FOLDER FILTER: changes a results.json with jq.
edit() {
    jq "$2" "$1/results.json" >"$1/edited"
    mv "$1/edited" "$1/results.json"
}

# same_findings FOLDER FOLDER: the two reports differ only in their times and their order.
same_findings() {
    for folder; do
        jq -S '{cases: (.cases | map(del(.seconds)) | sort), devices, coverage, line_counts: (.line_counts | sort)}' \
            "$folder/results.json" >"$folder/found"
    done
    diff "$1/found" "$2/found" || fail "$1 and $2 differ"
}

# Four quick targets.
four_commands() {
    project ""
    cat >gputest.yaml <<'END'
checks: {}
targets:
  a: {command: "true", devices: cpu}
  b: {command: "true", devices: cpu}
  c: {command: "true", devices: [cpu, cuda]}
  d: {command: "$THEN", devices: cpu}
END
    export THEN=true
}
