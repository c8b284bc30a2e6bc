# Sourced by the other scripts.
#
# `fold_lines STYLE` reduces each line of its input to what survives a change of format. The styles
# `prose` and `table` keep letters, negations, and numbers with their signs and units. `code` also
# keeps case, brackets and operators.

# Every awk then reads bytes, whatever locales the image has.
LC_ALL=C
export LC_ALL

fold_lines() {
    awk -v style="$1" '
        BEGIN {
            html = "</?(b|i|u|em|strong|code|kbd|br|p|li|td|th|tr) ?/?>|&(amp|lt|gt|quot|nbsp);"
            # In UTF-8: Latin, general, CJK and full-width punctuation.
            wide = "\302[\240\253\267\273]|\342\200[\200-\277]|\343\200[\200-\202\210-\237]"
            wide = wide "|\357\274[\201-\217\232-\237]"
            # In UTF-8: Chinese words for "not".
            negating = " (not |no |never |without |un|non|dis)|\344\270\215|\346\234\252"
            negating = negating "|\346\262\241|\346\227\240|\351\235\236|\345\210\253"
            groups = style == "table" ? "" : "|,[0-9][0-9][0-9]"
            quantity = "([<>] ?)?-?[$]?[0-9]+([.][0-9]+" groups ")*( ?%)?"
        }
        function words(text) {
            gsub("cannot|can(\047|\342\200\231)t", "can not", text)
            gsub("n(\047|\342\200\231)t", " not", text)
            gsub(wide, " ", text)
            text = " " text " "
            gsub("[^a-z0-9\200-\377]", "  ", text)
            gsub(negating, "&!", text)
            return text
        }
        # A number is fenced in, so that 15 is found neither in 150 nor in 1.15.
        function prose(line,    done, before, number, last) {
            gsub("\342\210\222", "-", line)
            sub("^[ \t>]*[0-9]+[.)][ \t]|^[ \t>]+", "", line)
            gsub(html, " ", line)
            while (match(line, quantity)) {
                before = substr(line, 1, RSTART - 1)
                number = substr(line, RSTART, RLENGTH)
                line = substr(line, RSTART + RLENGTH)
                # After a word or a number, a hyphen is no sign, and > closes a tag.
                if ((last before) ~ "[a-z0-9\"-]$") sub("^[->]", "", number)
                last = number
                gsub("[ ,]", "", number)
                sub("[0-9].*", "#&#", number)
                done = done words(before) number
            }
            return done words(line)
        }
        {
            line = $0
            gsub("\357\273\277", " ", line)
            if (style == "code") {
                gsub("[\t\r\"\047,;]", " ", line)
                line = " " line
                gsub(" not ", "!", line)
                gsub("[0-9]+([.][0-9]+)*", "#&#", line)
            } else {
                line = prose(tolower(line))
            }
            gsub(" ", "", line)
            print line
        }'
}
