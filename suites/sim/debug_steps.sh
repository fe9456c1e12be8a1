# shellcheck shell=sh
# Enters the project that the tests of `gputest debug` use.
# shellcheck source=/dev/null
. suites/sim/steps.sh

needs_program gdb
needs_ptx
sample debug
unset GPUTEST_SIM_ENGINE
gdb -q -batch -ex run true 2>&1 | grep -q 'exited normally' || skip "gdb cannot trace a program here"

# debugs NAME COMMAND...: gdb takes the commands from its standard input.
debugs() {
    name=$1
    shift
    printf '%s\n' "$@" >commands
    exits 0 debug "$name" <commands
}
