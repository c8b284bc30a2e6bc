"""Whether the words around an everyday word, such as Will or 高峰, show that it is a name."""

import re

from streams.reconstruction.privacy.words import HAN

_REACH = 60
_MONTHS = frozenset({"Jan", "April", "May", "June", "July", "August"})
_CREDIT = re.compile(
    r"(?i:\b_*(authors?|maintainers?|owner|assignee|todo|fixme|(written|made|created) by)_*"
    r"|copyright[ (c)©\d,-]*)[ :=(\"'\[*]{1,6}$"
)
_BEFORE = re.compile(
    r"(?i:\b(by|ask(ed)?|thanks?( to)?|cc|ping|tell|told|dear|hi|dr|mrs?|ms|assigned to)[.,:]? )$"
    r"|(@|由|请|感谢|联系|交给|通知|负责人[:：]?)\s?$"
)
_SPEAKS = (
    r" (will|said|says|wrote|asks|thinks|agrees|disagrees|suggests|proposes|wants|joins|chairs"
    r"|(reports|notes) that|presents|explains|mentions|confirms|prefers|spoke|told|brought)\b"
)
_AFTER = re.compile(
    rf"['’]s\b|{_SPEAKS}| (to|is|was|has|had|can|could|would|should|must|did|does|and [A-Z]\w+"
    r"|owns|needs|leads|takes|took|sent|met|made|gave|left|found|paid|[a-z]{3,}ed)\b"
    r"|\s?(负责|说|表示|提出|建议|汇报|跟进|主持|记录|老师|同学|先生|女士)"
)
_IN_A_SENTENCE = re.compile(rf"(\b(?!(the|an?|this|its|our|your) )[a-z]+[,;]? |[{HAN}] ?)$")
_IN_A_TITLE = re.compile(r"[ -][A-Z0-9]|[_(]|\.\w")
_OPENS_AN_ITEM = re.compile(r"(^\W*(\d+[.)] \W*|[xX]\] \W*)?|[,:;(|，：；、（和与]\W{0,3}|\band )$")
_CLOSES_AN_ITEM = re.compile(r"\W{0,2}\s*($|[,:;()|，：；、（）。和与]|[.–—-](\s|$)|and\b)")
_LIST_MARK = re.compile(r"[,:;(|，：；、（]|^\s*([-*+]|#+|\d+[.)]) ")
_OPENS_A_PHRASE = re.compile(f"(^|[^{HAN}]|[给与和同跟找问向让叫对及])$")
_INTRODUCES = re.compile(
    r"(?i:\b(by|from|to|with|and|name|authors?|contact|signed|regards|cheers|\(c|\d{4})\W{1,5})$"
)
_ACTS = re.compile(
    rf"['’]s\b|{_SPEAKS}| (asked|agreed|reported|suggested|noted|sent|needs|owns|can|has|should)\b"
    r"|\s?(负责|说|表示|提出|建议|汇报|跟进|主持|老师|同学|先生|女士)"
)


def is_spoken_of(line: str, start: int, stop: int) -> bool:
    """A stricter test than `names_someone`, for a word that is not known to be anyone's name."""
    before = line[max(start - _REACH, 0) : start]
    is_named = _BEFORE.search(before) or _CREDIT.search(before) or before.endswith(" with ")
    return bool(is_named or _ACTS.match(line, stop))


def introduces_someone(line: str, start: int, stop: int) -> bool:
    """Whether two capitalised words stand where a whole name would."""
    before = line[max(start - _REACH, 0) : start]
    return bool(_INTRODUCES.search(before)) or is_spoken_of(line, start, stop)


def is_account(line: str, start: int, stop: int, *, prose: bool) -> bool:
    """Whether the word is used as an account, as in @will or will.md."""
    before = line[max(start - 2, 0) : start]
    if re.match(r"\.(md|txt)\b", line[stop : stop + 5]) and not re.search(r"[\w-]$", before):
        return True
    return (
        prose and bool(re.search(r"(?<![\w.])@$", before)) and not line.startswith(("(", "/"), stop)
    )


def is_credited(line: str, start: int) -> bool:
    """Whether the word follows a credit such as `author =`, which counts in code too."""
    return bool(_CREDIT.search(line[max(start - _REACH, 0) : start]))


def opens_a_phrase(line: str, start: int) -> bool:
    """Whether a Chinese word surely starts here, and does not straddle two others."""
    return bool(_OPENS_A_PHRASE.search(line[max(start - 1, 0) : start]))


def names_someone(line: str, start: int, stop: int) -> bool:
    """Whether the word is addressed, acts, has a capital in mid-sentence, or is in a list."""
    before, after = line[max(start - _REACH, 0) : start], line[stop : stop + _REACH]
    word = line[start:stop]
    if word in _MONTHS:
        return bool(re.match(_SPEAKS, after))
    if _BEFORE.search(before) or _AFTER.match(after):
        return True
    if word.istitle() and _IN_A_SENTENCE.search(before) and not _IN_A_TITLE.match(after):
        return True
    is_item = _OPENS_AN_ITEM.search(before) and _CLOSES_AN_ITEM.match(after)
    return bool(is_item and _LIST_MARK.search(before + after))
