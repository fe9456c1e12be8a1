# shellcheck shell=bash
# bash completion for gputest. It asks the program for its commands, options and targets.

# The list of the project that the words so far name; empty if there is none.
_gputest_list() {
    local i config=()
    for ((i = 1; i < COMP_CWORD - 1; i++)); do
        [[ ${COMP_WORDS[i]} != --config ]] || config=(--config "${COMP_WORDS[i + 1]}")
    done
    GPUTEST_PROBE_TIMEOUT=1s "${COMP_WORDS[0]}" list --json "${config[@]}" 2>/dev/null
}

# Offers the lines of standard input that start with the word. compgen -W would expand them.
_gputest_offer() {
    local line
    while IFS= read -r line; do
        [[ $1$line != "$word"* ]] || COMPREPLY+=("$1$line")
    done
}

_gputest() {
    local program=${COMP_WORDS[0]} command=${COMP_WORDS[1]}
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}
    COMPREPLY=()
    if ((COMP_CWORD == 1)); then
        _gputest_offer "" < <("$program" --help | sed -n 's/^  gputest \([a-z-][a-z-]*\).*/\1/p')
        return
    fi
    # bash splits --flag=value into three words.
    [[ $word != = ]] || word=
    [[ $before != = ]] || before=${COMP_WORDS[COMP_CWORD - 2]}

    local help
    help=$("$program" "$command" --help 2>/dev/null)
    if [[ $before == --device || $before == --require ]]; then
        _gputest_offer "${word%"${word##*,}"}" < <(printf '%s\n' cpu sim cuda hidden)
    elif [[ $before == --engine ]]; then
        _gputest_offer "" < <(printf '%s\n' ptx source)
    elif [[ $before == --tag ]]; then
        _gputest_offer "" < <(_gputest_list | sed -n 's/.*"tags": \[\([^]]*\)\].*/\1/p' | tr ',' '\n' | sed 's/^ *"//; s/"$//' | sort -u)
    elif [[ $before == -* && $help == *" $before "[A-Za-z]* ]]; then
        return # the option's value: bash offers files
    elif [[ $word == -* ]]; then
        _gputest_offer "" < <(echo --help && sed -n 's/^  \(-., \)\{0,1\}\(-[-A-Za-z]*\).*/\2/p' <<<"$help")
    elif [[ $command == hook ]]; then
        _gputest_offer "" < <(printf '%s\n' install uninstall)
    elif [[ $command =~ ^(run|list|history|accept|debug)$ ]]; then
        _gputest_offer "" < <(_gputest_list | sed -n 's/^  {"name": "\([^"\\]*\)".*/\1/p')
    fi
}

complete -o default -o filenames -F _gputest gputest
