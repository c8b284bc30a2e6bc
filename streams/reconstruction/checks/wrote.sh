#!/bin/sh
# wrote.sh PATHS LETTERS
# Succeeds if a file whose path, in lower case, matches the pattern has new lines with at least that
# many letters and digits outside comments.
. "$WEAVE_CHECKS/uncommented.sh"

PATHS=$1 awk 'tolower($0) ~ ENVIRON["PATHS"]' <"$WEAVE_CHANGED" | {
    while IFS= read -r path; do
        { uncommented "$WEAVE_START/$path"; echo FINAL; uncommented "./$path"; } | awk -v least="$2" '
            $0 == "FINAL" { final = 1; next }
            { gsub("[^a-z0-9\200-\377]", "") }
            !final { old[$0] = 1 }
            final && !($0 in old) { letters += length($0) }
            END { exit letters < least }' && exit 0
    done
    echo "Nothing was written in such a file"
    exit 1
}
