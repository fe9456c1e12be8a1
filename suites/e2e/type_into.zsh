# Usage: zsh type_into.zsh FUNCTIONS KEYS... Types each KEYS into an interactive zsh that has the
# completions of that folder, and prints the line that results.
zmodload zsh/zpty
zpty shell TERM=dumb zsh -f -i
zpty -w shell "fpath=(${(q)1:a} \$fpath); autoload compinit; compinit -u -D"
zpty -w shell 'show() { print -r -- "<""line>$BUFFER<""/line>"; BUFFER=; }; zle -N show; bindkey "^B" show'
zpty -w shell 'print rea""dy'
zpty -r shell seen '*ready*'
shift
for keys; do
    zpty -w -n shell "${(g::)keys}"$'\C-B'
    zpty -r shell seen '*</line>*'
    print -r -- "${${seen##*<line>}%%</line>*}"
done
zpty -d shell
