"""Reduces text to what survives a change of format.

`checks/fold.sh` does the same in a sandbox. The two must agree on every input, or a fact that is
chosen here would be missed there.
"""

import re
from functools import lru_cache
from typing import Literal

Style = Literal["prose", "code"]
Folding = Literal["prose", "table", "code"]
"""A table is prose in which a comma between digits parts two cells."""

_LIST_NUMBER = re.compile(r"^[ \t>]*[0-9]+[.)][ \t]|^[ \t>]+")
_HTML = re.compile(r"</?(b|i|u|em|strong|code|kbd|br|p|li|td|th|tr) ?/?>|&(amp|lt|gt|quot|nbsp);")
_PUNCTUATION = re.compile(
    "[\x01-/:-@\\[-`{-\x7f\xa0\xab\xb7\xbb\u2000-\u203f\u3000-\u3002\u3008-\u301f"
    "\uff01-\uff0f\uff1a-\uff1f]"
)
_CODE_LAYOUT = re.compile("[\t\r\"',;]")
_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)*")
_QUANTITY = {
    "table": re.compile(r"((?:[<>] ?)?-?\$?[0-9]+(?:\.[0-9]+)*(?: ?%)?)"),
    "prose": re.compile(r"((?:[<>] ?)?-?\$?[0-9]+(?:\.[0-9]+|,[0-9]{3})*(?: ?%)?)"),
}
_NEGATING_WORD = re.compile(" (?:not |no |never |without |un|non|dis)|[不未没无非别]")
_NOT = "!"


# A file is folded before and after an edit, and most of its lines stay.
@lru_cache(maxsize=2**15)
def fold_line(line: str, style: Folding) -> str:
    """Prose keeps its letters, its negations, and its numbers with their signs and units.

    Code also keeps its case, brackets and operators. A number is fenced in, so that 15 is found
    neither in 150 nor in 1.15.
    """
    line = line.replace("\ufeff", " ")
    if style == "code":
        line = f" {_CODE_LAYOUT.sub(' ', line)}".replace(" not ", _NOT)
        return _NUMBER.sub(r"#\g<0>#", line).replace(" ", "")
    line = line.encode().lower().decode().replace("−", "-")
    line = _HTML.sub(" ", _LIST_NUMBER.sub("", line))
    parts = _QUANTITY[style].split(line)
    for at in range(1, len(parts), 2):
        # After a word or a number, a hyphen is no sign, and > closes a tag.
        is_joined = re.search(r'[a-z0-9"-]\Z', "".join(parts[max(at - 2, 0) : at]))
        quantity = re.sub("^[->]", "", parts[at]) if is_joined else parts[at]
        parts[at] = re.sub("[ ,]", "", quantity)
    return "".join(
        re.sub(r"[0-9].*", r"#\g<0>#", part) if at % 2 else _words(part)
        for at, part in enumerate(parts)
    )


def fold(text: str, style: Folding) -> str:
    """A whole text as one line, so that it does not matter where its lines were wrapped."""
    return "".join(fold_line(line, style) for line in text.split("\n"))


def states(text: str, fact: str) -> bool:
    """Whether a folded text has a folded fact, with no negation or sign in front of it."""
    against = "!-<>$" if fact.startswith(("#", "$", "-")) else _NOT
    at = text.find(fact)
    while at > 0 and text[at - 1] in against:
        at = text.find(fact, at + 1)
    return at >= 0


def _words(text: str) -> str:
    text = re.sub("n['’]t", " not", re.sub("cannot|can['’]t", "can not", text))
    text = f" {_PUNCTUATION.sub(' ', text)} ".replace(" ", "  ")
    return _NEGATING_WORD.sub(rf"\g<0>{_NOT}", text).replace(" ", "")
