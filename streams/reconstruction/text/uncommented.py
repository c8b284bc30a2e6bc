"""The words of a file outside its comments.

`checks/uncommented.sh`, `edited.sh` and `wrote.sh` do the same in a sandbox, and must agree.
"""

import re
from collections import Counter
from collections.abc import Iterator

from weave.comments import is_hash_code

_WORD = re.compile(r"-?[0-9]+(?:\.[0-9]+)+|-[0-9]+|[a-z0-9_]+")
_MAY_COMMENT = re.compile(r"[/#;]|--")
_ENCLOSED = re.compile(r"/\*.*\*/|<!--.*-->")
_OPENS = re.compile(r"[ \t]*(/\*|<!--)")
_CLOSES = re.compile(r"\*/|-->")
_TO_THE_END = re.compile(r"//.*|# .*|^[ \t]*(-- |; ).*")
_UNSPACED = re.compile(r"[ \t]*#+[a-z]")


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
    inside = False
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
        is_comment = _UNSPACED.match(line) and not is_hash_code(name, line)
        if not (inside or is_comment):
            yield _TO_THE_END.sub("", line.replace("://", ":"), count=1)
