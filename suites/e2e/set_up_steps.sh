# shellcheck shell=sh disable=SC2154 # steps.sh is sourced first
# Steps that run ./dev with only stand-ins and a few plain tools on its PATH.

# stub NAME SCRIPT
stub() {
    printf '#!/bin/sh\n%s\n' "$2" >"bin/$1"
    chmod +x "bin/$1"
}

# on_system NAME: enters a copy of ./dev and its scripts, where uname prints NAME.
on_system() {
    project
    mkdir bin tools
    cp "$repo/dev" .
    cp -R "$repo/tools/scripts" tools
    for tool in bash dirname grep; do ln -s "$(command -v "$tool")" bin; done
    stub uname "echo $1"
    unset PKG_CONFIG_PATH VCPKG_ROOT VCPKG_INSTALLATION_ROOT
}

# dev_exits STATUS ARGUMENTS...
dev_exits() {
    expected=$1
    shift
    status=0
    PATH=$PWD/bin ./dev "$@" >"$printed" 2>&1 || status=$?
    equal "$status" "$expected"
}
