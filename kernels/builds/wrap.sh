# shellcheck shell=sh
# The end of each script that stands in for a compiler in a project's own build. That script
# defines as_is, compile, link_library and link_program, which run the compiler with what gputest
# adds for such a call; this picks one.
mode=as_is
stage=link_program
for argument; do
    case $argument in
    --version | -V | --help | -dump* | -print-* | --print-* | -r | -dlink | --device-link | - | /dev/null)
        as_is "$@"
        ;;
    -c | -dc | -dw | --compile | --device-c | --device-w | -S | -E | -M | -MM | -fsyntax-only | \
        -ptx | --ptx | -cubin | --cubin | -fatbin | --fatbin | -lib | --lib | *-header)
        stage=compile
        ;;
    -shared | --shared) [ $stage = compile ] || stage=link_library ;;
    -*) ;;
    *) mode=build ;;
    esac
done
# Without a file the call only asks a question, as `cc -v` does.
[ $mode = build ] || as_is "$@"
$stage "$@"
