#!/bin/sh
# Usage: manual.sh GPUTEST PAGE. Writes the manual page: manual.1.in, with the help of each command
# in the place of @COMMANDS@.
set -eu
gputest=$1 page=$2
template=$(dirname "$0")/manual.1.in

# Help has paragraphs, headings that end in a colon, and rows of a term and its meaning.
to_roff() {
    sed -e 's/\\/\\e/g' -e 's/-/\\-/g' | awk '
        sub(/^Usage: /, "") { print ".SS \"" $0 "\""; next }
        /^$/ { starts = 1; next }
        /^  [^ ]/ && match(substr($0, 3), /  +/) {
            print ".TP\n\\fB" substr($0, 3, RSTART - 1) "\\fR\n\\&" substr($0, 2 + RSTART + RLENGTH)
            starts = 0; next
        }
        starts { print ".PP"; starts = 0 }
        { sub(/^ +/, ""); print "\\&" $0 }'
}

version=$("$gputest" --version)
commands=$("$gputest" --help | sed -n 's/^  gputest \([a-z][a-z]*\) .*/\1/p')
mkdir -p "$(dirname "$page")"
{
    sed -e '/@COMMANDS@/,$d' -e "s/@VERSION@/$version/" "$template"
    for command in $commands; do "$gputest" "$command" --help | to_roff; done
    sed '1,/@COMMANDS@/d' "$template"
} >"$page.tmp"
mv "$page.tmp" "$page"
