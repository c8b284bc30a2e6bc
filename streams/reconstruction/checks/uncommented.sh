# Sourced by the other scripts.
#
# `uncommented FILE` prints a file's lines in lower case, without comments. A missing file has none.

LC_ALL=C
export LC_ALL

uncommented() {
    [ -f "$1" ] || return 0
    awk '
        {
            line = tolower($0)
            if (inside) {
                if (!match(line, "[*]/|-->")) next
                line = substr(line, RSTART + RLENGTH)
            }
            gsub("/[*].*[*]/|<!--.*-->", " ", line)
            inside = line ~ "^[ \t]*(/[*]|<!--)"
            gsub("://", ":", line)
            directive = "(include|import|define|undef|pragma|if|ifn?def|else|elif|endif)([^a-z]|$)"
            if (line !~ "^[ \t]*#" directive) sub("^[ \t]*#+[a-z].*", "", line)
            sub("//.*|# .*|^[ \t]*(-- |; ).*", "", line)
            if (!inside) print line
        }' <"$1"
}
