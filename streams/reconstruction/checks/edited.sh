#!/bin/sh
# edited.sh FILE NEEDED [+WORD|-WORD]...
# Succeeds if FILE changed in more than comments and spacing, and at least NEEDED of the words now
# stand in it more often (+) or less often (-) than at the start.
. "$WEAVE_CHECKS/uncommented.sh"
file=$1 needed=$2
shift 2

if [ ! -f "./$file" ]; then
    printf 'There is no file %s\n' "$file"
    exit 1
fi

{
    uncommented "$WEAVE_START/$file"
    # No other line has a capital.
    echo FINAL
    uncommented "./$file"
} | WORDS=$* awk -v needed="$needed" '
    $0 == "FINAL" { final = 1; next }
    {
        line = $0
        while (match(line, "-?[0-9]+([.][0-9]+)+|-[0-9]+|[a-z0-9_]+")) {
            gained[substr(line, RSTART, RLENGTH)] += final ? 1 : -1
            line = substr(line, RSTART + RLENGTH)
        }
        gsub("[ \t\r]", "")
        if (length($0)) lines[$0] += final ? 1 : -1
    }
    END {
        for (line in lines) if (lines[line]) differs = 1
        for (number = split(ENVIRON["WORDS"], words, " "); number > 0; number--) {
            change = gained[substr(words[number], 2)]
            found += substr(words[number], 1, 1) == "+" ? change > 0 : change < 0
        }
        if (!differs) print "At most comments and spacing changed"
        else if (found < needed) print found + 0 " of the words changed, not " needed
        exit !differs || found < needed
    }' || { printf 'in %s\n' "$file"; exit 1; }
