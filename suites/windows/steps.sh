# shellcheck shell=sh
# Points the steps of suites/e2e at gputest.exe, which tools/scripts/windows.sh has built in $WINDOWS_BUILD.
cd ../.. || exit
. suites/e2e/steps.sh

on_windows() {
    printf 'Z:%s' "$1" | tr / '\134'
}

tools=$GPUTEST_TMP/tools
mkdir "$tools"
cp "$WINDOWS_BUILD"/tools/ninja.exe "$WINDOWS_BUILD"/tools/pkgconf.exe "$WINDOWS_BUILD"/testing/actor.exe "$tools"
WINEPATH=$(on_windows "$tools")
export WINEPATH STAND_IN_BRIDGE="$repo/fixtures/toolchains/wine/bridge.py" STAND_IN_LOG="$GPUTEST_TMP/calls"
unset CC CXX CUDACXX CUDA_HOME CUDA_PATH

gputest() {
    wine "$WINDOWS_BUILD/bin/gputest.exe" "$@"
}

actor() {
    wine "$tools/actor.exe" "$@"
}

# Puts stand-ins of these names on PATH.
stand_ins() {
    for name; do
        cp "$WINDOWS_BUILD/tools/bridge.exe" "$tools/$name.exe"
    done
}

# Installs a stand-in for Visual Studio, which only vswhere knows of, and vcpkg's Check for it.
visual_studio() {
    studio="$GPUTEST_TMP/Visual Studio é"
    bin=VC/Tools/MSVC/14.38.33130/bin/Hostx64/x64
    mkdir -p "$studio/$bin" "$studio/VC/Auxiliary/Build"
    cp "$WINDOWS_BUILD/tools/bridge.exe" "$studio/$bin/cl.exe"
    sed 's/$/\r/' "$repo/fixtures/toolchains/wine/vcvarsall.bat" >"$studio/VC/Auxiliary/Build/vcvarsall.bat"
    stand_ins vswhere

    packages=$GPUTEST_TMP/vcpkg/installed/x64-windows-static-md
    mkdir -p "$packages/lib/pkgconfig" "$packages/include"
    cp "$WINDOWS_BUILD"/libraries/include/check*.h "$packages/include"
    cp "$WINDOWS_BUILD/libraries/lib/libcheck.a" "$packages/lib/check.lib"
    cp "$WINDOWS_BUILD/libraries/lib/pkgconfig/check.pc" "$packages/lib/pkgconfig"
    STAND_IN_STUDIO=$(on_windows "$studio") VCPKG_ROOT=$(on_windows "$GPUTEST_TMP/vcpkg")
    export STAND_IN_STUDIO VCPKG_ROOT
}

# calls PATTERN: prints how many calls of stand-ins have matched.
calls() {
    grep -c -- "$1" "$STAND_IN_LOG" || true
}
