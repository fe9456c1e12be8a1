#compdef gputest
# zsh completion for gputest. It asks the program for its commands, options and targets.

local program=$words[1] line flag value action
local -a match mbegin mend entries

if (( CURRENT == 2 )); then
    for line in ${(f)"$($program --help)"}; do
        [[ $line == (#b)'  gputest '([a-z]##)*'  '([a-z]*) ]] && entries+=("$match[1]:$match[2]")
    done
    _describe command entries
    return
fi

_gputest_list() {
    GPUTEST_PROBE_TIMEOUT=1s $program list --json ${opt_args[--config]:+--config=${(Q)opt_args[--config]}} 2>/dev/null
}

_gputest_tags() {
    compadd -- ${(fu)"$(_gputest_list | sed -n 's/.*"tags": \[\([^]]*\)\].*/\1/p' | tr ',' '\n' | sed 's/^ *"//; s/"$//')"}
}

_gputest_targets() {
    compadd -- ${(f)"$(_gputest_list | sed -n 's/^  {"name": "\([^"\\]*\)".*/\1/p')"} || _files
}

for line in ${(f)"$($program $words[2] --help 2>/dev/null)"}; do
    [[ $line == (#b)'  '(-?,\ |)(-[-A-Za-z]##)(\ [^ ]##|)' '##(*) ]] || continue
    flag=$match[2] value=${match[3]# }
    case $flag:$value in
    (--device:* | --require:*) action='_sequence compadd - cpu sim cuda hidden' ;;
    (--engine:*) action='(ptx source)' ;;
    (--tag:*) action=_gputest_tags ;;
    (*:FILE) action=_files ;;
    (*:DIR) action='_files -/' ;;
    (*) action= ;;
    esac
    entries+=("*$flag${value:+=}[${match[4]//(#m)[][:]/\\$MATCH}]${value:+:${value//:/ }:$action}")
done

case $words[2] in
(run | list | history | accept | debug) entries+=('*:target:_gputest_targets') ;;
(hook) entries+=('1:action:(install uninstall)') ;;
(merge) entries+=('*:reports:_files -/') ;;
(explain | inspect) entries+=('*:file:_files') ;;
esac
shift words
(( CURRENT-- ))
_arguments -S $entries
