#!/usr/bin/env bash
# Writes the step's outputs: the cache's key, the folders and the artifact's name.
set -euo pipefail
cd "$(dirname "$0")/../../.."

case $COMMAND in
run | selftest) artifact=gputest-reports ;;
merge | install) artifact=gputest-merged ;;
*) echo "::error title=gputest::the input 'command' must be run, selftest, merge or install" && exit 2 ;;
esac

# The action may come from outside the workspace and without .git, where hashFiles() cannot look.
digest() {
    find CMakeLists.txt CMakePresets.json vcpkg.json kernels reports runner sim suites/library support tools -type f |
        LC_ALL=C sort | tr '\n' '\0' | xargs -0 cksum | cksum | tr ' ' -
}

# The program is linked with the system's libraries, which Homebrew replaces at any time.
system() {
    {
        cat /etc/os-release 2>/dev/null || true
        if [[ $RUNNER_OS != Linux ]]; then echo "${ImageOS:-} ${ImageVersion:-}"; fi
    } | cksum | cut -d ' ' -f 1
}

# A job that runs again must get the same name, so that its new reports replace the old ones.
use=1
while [[ -e $RUNNER_TEMP/gputest-$use ]]; do use=$((use + 1)); done
mkdir -p "$RUNNER_TEMP/gputest-$use/parts" "$RUNNER_TEMP/gputest-$use/reports"
# gputest removes this once it has written its reports. Otherwise it is uploaded in their place, so that a merge
# cannot take an earlier attempt's artifact for this one's.
echo "gputest has not finished the run whose reports belong here." >"$RUNNER_TEMP/gputest-$use/reports/unfinished.txt"
artifact+=-$GITHUB_JOB${PLATFORM:+-$PLATFORM}-${MATRIX_INDEX:-0}
[[ $use == 1 ]] || artifact+=-$use

# Each step of each workflow has its own baseline on each branch. A cache cannot be replaced, so each run adds one,
# and a restore by prefix takes the newest.
baseline=gputest-results-$(echo "${GITHUB_WORKFLOW:-} $artifact ${GITHUB_BASE_REF:-${GITHUB_REF_NAME:-}}" | cksum | tr ' ' -)-

# The reports are not put in .gputest, since uploads leave hidden folders out.
cat >>"$GITHUB_OUTPUT" <<END
key=gputest-$RUNNER_OS-$RUNNER_ARCH-$(system)-$(digest)
prefix=$RUNNER_TEMP/gputest
reports=$RUNNER_TEMP/gputest-$use/reports
parts=$RUNNER_TEMP/gputest-$use/parts
baseline=$RUNNER_TEMP/gputest-$use/last-results
baseline-prefix=$baseline
baseline-key=$baseline${GITHUB_RUN_ID:-}-${GITHUB_RUN_ATTEMPT:-}
artifact=${artifact//[^A-Za-z0-9._-]/_}
END
