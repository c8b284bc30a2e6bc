# Sourced by the other scripts.
#
# `uncommented FILE` prints a file's lines in lower case, without comments. A missing file has none.

LC_ALL=C
export LC_ALL

uncommented() {
    [ -f "$1" ] || return 0
    FILE=$1 awk '
        # In these files, #name also begins a selector or a private field.
        BEGIN {
            is_web = tolower(ENVIRON["FILE"]) ~ "[.](s?css|less|[cm]?[jt]sx?|html?|vue|svelte|astro)$"
        }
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
            is_code = line ~ "^[ \t]*#" directive || (is_web && line ~ "[{;=(]|,[ \t\r]*$")
            if (!is_code) sub("^[ \t]*#+[a-z].*", "", line)
            sub("//.*|# .*|^[ \t]*(-- |; ).*", "", line)
            if (!inside) print line
        }' <"$1"
}
