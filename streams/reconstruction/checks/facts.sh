#!/bin/sh
# facts.sh present|absent STYLE FILE FACT...
# Succeeds if FILE exists and holds every FACT, or none of them, in any format.
. "$WEAVE_CHECKS/fold.sh"
wanted=$1 style=$2 file=$3
shift 3

if [ ! -f "./$file" ]; then
    printf 'There is no file %s\n' "$file"
    exit 1
fi

{
    printf '%s\n' "$@"
    printf '%s\n' "$@" | fold_lines "$style"
    fold_lines "$style" <"./$file"
} | awk -v count=$# -v wanted="$wanted" '
    # A negation or a sign in front of a fact makes it another fact.
    function states(rest, fact,    at, against) {
        against = fact ~ "^[#$-]" ? "!-<>$" : "!"
        while ((at = index(rest, fact)) > 1 && index(against, substr(rest, at - 1, 1))) {
            rest = " " substr(rest, at + 1)
        }
        return at > 0
    }
    NR <= count { spelled[NR] = $0; next }
    NR <= 2 * count { folded[NR - count] = $0; next }
    # Joined in two steps, since each join copies the whole string.
    { part = part $0 }
    NR % 200 == 0 { text = text part; part = "" }
    END {
        text = text part
        for (number = 1; number <= count; number++) {
            found = states(text, folded[number])
            if (found != (wanted == "present")) {
                print (found ? "Still there: " : "Missing: ") spelled[number]
                failed = 1
            }
        }
        exit failed || NR < 2 * count
    }'
