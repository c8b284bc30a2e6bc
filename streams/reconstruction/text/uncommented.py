"""The words of a file outside its comments.

`checks/uncommented.sh`, `edited.sh` and `wrote.sh` do the same in a sandbox, and must agree.
"""

import re
from collections import Counter
from collections.abc import Iterator

_WORD = re.compile(r"-?[0-9]+(?:\.[0-9]+)+|-[0-9]+|[a-z0-9_]+")
_MAY_COMMENT = re.compile(r"[/#;]|--")
_ENCLOSED = re.compile(r"/\*.*\*/|<!--.*-->")
_OPENS = re.compile(r"[ \t]*(/\*|<!--)")
_CLOSES = re.compile(r"\*/|-->")
_DIRECTIVE = "(include|import|define|undef|pragma|if|ifn?def|else|elif|endif)([^a-z]|$)"
_TO_THE_END = re.compile(r"//.*|# .*|^[ \t]*(-- |; ).*")
_UNSPACED = re.compile(rf"[ \t]*(?!#{_DIRECTIVE})#+[a-z]")
# In these files, #name also begins a selector or a private field.
_WEB_FILE = re.compile(r"(?i)\.(s?css|less|[cm]?[jt]sx?|html?|vue|svelte|astro)$")
_WEB_CODE = re.compile(r"[{;=(]|,[ \t\r]*$")


def words_in(text: str) -> list[str]:
    """Split a text into words in lower case. A number keeps its sign and its decimals."""
    return _WORD.findall(text.encode().lower().decode())


def changed_words(name: str, before: str, after: str) -> Counter[str] | None:
    """How much more often each word stands outside comments, which is negative if less often.

    It is None if only comments, spacing and the order of lines changed.
    """
    old, new = Counter(_uncommented(name, before)), Counter(_uncommented(name, after))
    came, went = ("\n".join(lines.elements()) for lines in (new - old, old - new))
    if sorted(re.sub("[ \t\r]", "", came).split()) == sorted(re.sub("[ \t\r]", "", went).split()):
        return None
    gained = Counter(words_in(came))
    gained.subtract(words_in(went))
    return Counter({word: count for word, count in gained.items() if count})


def new_letters(name: str, before: str, after: str) -> int:
    """How many bytes of letters and digits the new lines have outside comments."""
    old, new = (
        [re.sub(rb"[^a-z0-9\x80-\xff]", b"", line.encode()) for line in _uncommented(name, text)]
        for text in (before, after)
    )
    known = set(old)
    return sum(len(line) for line in new if line not in known)


def _uncommented(name: str, text: str) -> Iterator[str]:
    inside, is_web = False, _WEB_FILE.search(name)
    for line in text.encode().lower().decode().split("\n"):
        if inside:
            if not (end := _CLOSES.search(line)):
                continue
            line = line[end.end() :]
        if not _MAY_COMMENT.search(line):
            inside = False
            yield line
            continue
        line = _ENCLOSED.sub(" ", line)
        inside = bool(_OPENS.match(line))
        is_comment = _UNSPACED.match(line) and not (is_web and _WEB_CODE.search(line))
        if not (inside or is_comment):
            yield _TO_THE_END.sub("", line.replace("://", ":"), count=1)
