# shellcheck shell=bash
# Source this from the repository root to run Windows programs with `wine`. It makes a prefix once,
# keeps Wine's server up so that programs start quickly, and stops it when the caller exits.
export WINEPREFIX=${WINEPREFIX:-$PWD/build/wine} WINEDEBUG=${WINEDEBUG:--all}
# No offers to download .NET or a browser, no menu entries, and no debugger after a crash.
export WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe,winedbg.exe="
# Wine takes the encoding of file names from the locale.
export LC_ALL=C.UTF-8
unset DISPLAY WAYLAND_DISPLAY

mkdir -p "$WINEPREFIX"
# It fails if a server runs already, which is then another's to stop.
if wineserver --persistent </dev/null >/dev/null 2>&1; then
    trap 'wineserver --kill' EXIT
fi
# Wine's services start now, so that they inherit no test's output.
wine winecfg -v win10 </dev/null >"$WINEPREFIX/boot.log" 2>&1 || { cat "$WINEPREFIX/boot.log" && exit 1; }
