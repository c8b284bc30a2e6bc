"""The ways in which a person's name may be written, as keys without case, accents or joints."""

import json
import re
from collections.abc import Iterator
from urllib.parse import quote

from streams.reconstruction.pieces import Person
from streams.reconstruction.privacy.words import (
    HAN,
    UNSPACED,
    Sense,
    is_known_word,
    is_placeholder,
    key_of,
    known_names,
    sense_of,
)

_LETTER = rf"(?:[^\W_{UNSPACED}]|[\u0300-\u036f])"
# In "\nAda", "%2FAda" and a terminal's "[32mAda", what precedes the name belongs to the escape.
_WORD = re.compile(rf"\\[nrt](?=[A-Z])|%[2-5][0-9A-F]|\x1b\[[0-9;]*m|(?P<word>{_LETTER}+)")
_UNSPACED_RUN = re.compile(f"[{UNSPACED}]+(?:[ \u3000·][{UNSPACED}]+)*")
_TITLES = ("mr", "mrs", "ms", "miss", "dr", "prof")
_NOT_NAMES = frozenset({"van", "von", "der", "den", "de", "la", "jr", "sr", "the", *_TITLES})
_CHINESE_TITLES = frozenset({"老师", "同学", "先生", "女士", "经理", "主任", "教授", "博士"})


def find_words(text: str) -> list[re.Match[str]]:
    """The runs of letters and digits, in scripts that have spaces."""
    return [found for found in _WORD.finditer(text) if found["word"]]


def word_keys(text: str) -> list[str]:
    """The key of each such word."""
    return [key_of(found[0]) for found in find_words(text)]


def unspaced_key(text: str) -> str:
    """The key of a Chinese, Japanese or Korean name."""
    return re.sub("[ \u3000·]", "", text)


def names_of(person: Person) -> Iterator[str]:
    """Their name and aliases, and the accounts in their addresses."""
    for name in (person.name, *person.aliases):
        if not is_placeholder(name):
            yield name
    for address in person.addresses:
        # GitHub's private addresses are NUMBER+ACCOUNT@...
        account = re.sub(r"^\d+\+|\+.*", "", address.partition("@")[0])
        keys = word_keys(account)
        if len(account) > 3 and not all(map(_is_role, keys)):
            yield account


def whole_keys(name: str) -> Iterator[str]:
    """The whole name, in each usual order, with and without spaces."""
    yield from _unspaced_keys(name)
    words = word_keys(name)
    if not any(letter.isalpha() for word in words for letter in word) or len("".join(words)) < 2:
        return
    orders = [words]
    if len(words) > 1 and all(word.isalpha() for word in words):
        orders += [[words[-1], *words[:-1]], [words[0], words[-1]]]
    for order in orders:
        yield " ".join(order)
        if len(order) > 1 and not is_known_word("".join(order)):
            yield "".join(order)
    if " " in name and len(orders) > 1 and sense_of(words[-1]) is Sense.NAME and len(words[-1]) > 3:
        # The commonest form of a login.
        yield words[0][0] + words[-1]


def part_keys(name: str) -> Iterator[str]:
    """The given name and the surname, which needs a title if it is an everyday word."""
    for run in _unspaced_keys(name):
        if re.fullmatch(f"[{HAN}]{{3,4}}", run) and run[-2:] not in _CHINESE_TITLES:
            yield run[-2:]
    words = word_keys(name)
    # The parts of a handle such as deploy-check or mina-qrlab are often no part of a name.
    is_handle = not re.search(r"[\s.]", name) and not name.istitle()
    if is_handle and len(words) > 1:
        yield from (word for word in words if _is_name(word) and sense_of(word) is Sense.NAME)
    elif len(words) > 1 and all(word.isalpha() for word in words):
        for place, word in enumerate(words):
            is_used_alone = place == 0 or sense_of(word) is not Sense.EVERYDAY
            if len(word) > 1 and word not in _NOT_NAMES:
                yield from [word] if is_used_alone else (f"{title} {word}" for title in _TITLES)
        # A Mac names itself after its owner, as in Adas-MacBook-Pro.
        yield from (f"{words[0]}s {model}" for model in ("macbook", "mbp", "mac", "imac"))


def escaped(name: str) -> set[str]:
    """A name that is not ASCII, as a link, JSON and git's list of paths spell it."""
    in_a_link = quote(name, errors="replace")
    in_a_list = re.sub("%(..)", lambda byte: f"\\{int(byte[1], 16):03o}", in_a_link)
    return {in_a_link, in_a_link.lower(), in_a_list, json.dumps(name)[1:-1]}


def _is_name(key: str) -> bool:
    """Whether it is a common name, or a given name and a surname run together."""
    names = known_names()
    cuts = range(3, len(key) - 1)
    is_both = any(key[:at] in names.given and key[at:] in names.surnames for at in cuts)
    return is_both or key in names.given or key in names.surnames


def _is_role(key: str) -> bool:
    """Whether an account is named for a role, such as info or maintainers."""
    stems = (key, re.sub("(ers?|ing|s)$", "", key))
    return key.isdigit() or any(map(is_known_word, stems))


def _unspaced_keys(name: str) -> list[str]:
    return [key for key in map(unspaced_key, _UNSPACED_RUN.findall(name)) if len(key) > 1]
