import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st

from weave.shell import classify, simple_commands

SCRIPTS = {
    "other": ["", "cd notes", "echo 'a > b'", "X=1; sleep 1", "echo $((3 > 2))", "echo no >&2"],
    "exploration": [
        "ls -la 2>/dev/null",
        "cd notes && /bin/cat a.txt | grep -i 'rm x' 2>&1 | head -3",
        "sed -n '1,5p' a.txt",
        "sed 's/-i/x/' a.txt",
        """awk -F, '$3 > 5 {print $1 " -> " $2 "|", ($4 > 1)}' a.csv""",
        "find . -name '*.md' -exec grep -l rate {} \\;",
        "find . -type f | xargs -n 1 wc -l",
        'for f in *.txt; do echo "$f"; cat "$f"; done',
        "if [[ a > b && -f c ]]; then echo yes; fi",
        'while read line; do echo "$line"; done < a.txt',
        'echo "there are $(ls | wc -l)"',
        "diff <(sort a) <(sort b)",
        "cat <<'EOF'\nrm -r a > b\n$(touch c)\nEOF",
        "grep x <<< 'a > b'",
        "ls # > a; rm b",
        "LC_ALL=C timeout 5 git -C repo log --oneline",
        "git branch -a",
        "bash -lc 'ls; pwd'",
        "python3 --version",
        "command -v jq",
        "tar -tzf a.tgz",
        "ls | tee /dev/null",
        "case $x in a) ls;; esac",
    ],
    "execution": [
        "echo a>b",
        "cat a >> b",
        "ls &> list.txt",
        "(ls; pwd) > list.txt",
        "cat <<EOF > a.txt\nls\nEOF",
        "cat <<-EOF\n\tit's text\n\tEOF\nrm a",
        "cat <<EOF\n$(touch c)\nEOF",
        "sed -i.bak s/a/b/ a.txt",
        "sed -E --in-place s/a/b/ a.txt",
        "sort -o a a",
        "uniq a b",
        """awk '{print $1 > "out"}' a""",
        "grep x a | tee b",
        "find . -name '*.tmp' -delete",
        "find . -exec rm {} +",
        "ls | xargs -I {} mv {} old",
        "echo `mkdir a`",
        "git branch new",
        "git commit -m status",
        "sh -c 'ls > a'",
        "python3 - <<'EOF'\nprint(1)\nEOF",
        "./unknown",
    ],
}
KINDS = list(SCRIPTS)
LABELLED = [(script, kind) for kind, scripts in SCRIPTS.items() for script in scripts]
SHELL_TEXT = st.lists(
    st.sampled_from([*"'\"\\`$(){}<>|&;#=\n 2", "<<", "$(", "[[", "ls", "rm", "sh -c ", "EOF"])
).map("".join)


@pytest.mark.parametrize(("script", "kind"), LABELLED)
def test_a_command_is_classified_by_what_it_does(script, kind):
    assert classify(script).kind == kind


@given(st.lists(st.sampled_from(LABELLED), min_size=1), st.sampled_from(["\n", "\n\n# note\n"]))
def test_a_script_is_of_the_strongest_kind_among_its_parts(parts, separator):
    script = separator.join(script for script, _ in parts)
    strongest = max((kind for _, kind in parts), key=KINDS.index)
    assert classify(script).kind == strongest
    assert classify(f"bash -c {shlex.quote(script)}").kind == strongest


@given(SHELL_TEXT | st.text())
def test_quoted_text_is_never_read_as_a_command(text):
    assert classify(f"grep {shlex.quote(text)} a").kind == "exploration"
    assert classify(f"cat <<'THE_END'\n{text}\nTHE_END").kind == "exploration"
    assert classify(f"echo {shlex.quote(text)} > a").kind == "execution"


@given(SHELL_TEXT | st.text())
def test_nothing_that_follows_a_change_hides_it(text):
    assert classify(f"rm a\n{text}").kind == "execution"


def test_endless_nesting_is_execution_and_no_crash():
    assert classify("$(" * 5000).kind == "execution"


@given(SHELL_TEXT | st.sampled_from(["\n  indented", "ENDING", " END", "a\\"]))
def test_a_quoted_here_document_comes_back_whole(text):
    _, cat, _ = simple_commands(f"cd a && cat >> 'my file' <<'END'\n{text}\nEND\nls")
    assert (cat.document, cat.appends) == (f"{text}\n", ["my file"])
