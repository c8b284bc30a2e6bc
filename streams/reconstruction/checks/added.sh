# Sourced by the other scripts.
#
# `added_lines PATHS` prints each line that is new in a changed file whose path matches the pattern,
# outside fenced blocks and comments. Before each come, a line each: the nearest heading above it
# that the file already had, and how many old lines lie above it and in the whole file.

LC_ALL=C
export LC_ALL

added_lines() {
    PATHS=$1 awk '
        function trimmed(line) { sub("[ \t\r]+$", "", line); return line }
        # Running the tests leaves Markdown that is no work of the agent.
        $0 ~ ENVIRON["PATHS"] && $0 !~ "(^|/)([.]pytest_cache|node_modules)/" {
            split("", old)
            count = total = above = fenced = 0
            section = ""
            is_code = $0 ~ "[.](py|js|jsx|ts|tsx|c|h|cc|cpp|java|rs|rb|sh|php|cs|kt)$"
            comment = is_code ? "^[ \t]*(//|/[*]|#)" : "^[ \t]*(//|/[*]|<!--)"
            start = ENVIRON["WEAVE_START"] "/" $0
            while ((getline line < start) > 0) old[trimmed(line)] = 1
            close(start)
            final = "./" $0
            while ((getline line < final) > 0) {
                if ((line = trimmed(line)) == "") continue
                lines[++count] = line
                total += (line in old)
            }
            close(final)
            for (number = 1; number <= count; number++) {
                line = lines[number]
                is_fence = $0 ~ "[.](md|markdown|mdx)$" && line ~ "^[ \t]*(```|~~~)"
                if (is_fence) fenced = !fenced
                above += (line in old)
                if (fenced || is_fence) continue
                if (!(line in old)) {
                    if (line ~ comment) continue
                    print section "\n" above " " total "\n" line
                } else if (line ~ "^#+ ") {
                    section = line
                    sub("^#+ +", "", section)
                }
            }
        }' <"$WEAVE_CHANGED"
}
