# shellcheck shell=sh
# More steps, for tests in a git repository of their own.
# shellcheck source=suites/e2e/steps.sh
. suites/e2e/steps.sh

# GPUTEST_TMP lies in gputest's own checkout, whose repository no test may come upon.
GPUTEST_TMP=$(mktemp -d)
trap 'rm -rf "$GPUTEST_TMP"' EXIT
export GIT_CEILING_DIRECTORIES="$GPUTEST_TMP"
export HOME="$GPUTEST_TMP" XDG_CONFIG_HOME="$GPUTEST_TMP" GIT_CONFIG_NOSYSTEM=1
unset GIT_CONFIG_GLOBAL
cat >"$HOME/.gitconfig" <<'END'
[user]
name = Test
email = test@example.com
[init]
defaultBranch = main
[protocol "file"]
allow = always
END

commit() {
    git add -A
    git commit -qm "$1"
}

# Makes the working directory a repository with one commit.
repository() {
    git init -q .
    commit first
}

# picks TARGETS OPTIONS...: `list` chooses just these, in alphabetical order.
picks() {
    wanted=$1
    shift
    gputest list --json "$@" >"$printed" 2>/dev/null || exits 0 list "$@"
    equal "$* $(jq -r '[.targets[].name] | sort | join(" ")' "$printed")" "$* $wanted"
}

# edit_picks FILE TARGETS: with a line added to FILE, --changed chooses just these.
edit_picks() {
    echo >>"$1"
    picks "$2" --changed
    git checkout -q -- "$1" 2>/dev/null || rm "$1"
}

# commits yes|no ARGUMENTS...: whether `git commit` gets past the hook.
commits() {
    wanted=$1
    shift
    if git commit -qm next "$@" >"$printed" 2>&1; then equal yes "$wanted"; else equal no "$wanted"; fi
}
