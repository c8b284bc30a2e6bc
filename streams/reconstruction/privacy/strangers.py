"""Finds the people whom the source does not list: by Faker's lists of names, and jieba's tagger."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise

import rjieba

from streams.reconstruction.privacy.context import introduces_someone, is_spoken_of
from streams.reconstruction.privacy.words import (
    HAN,
    SURNAMES,
    Sense,
    Spotter,
    is_known_word,
    is_listed,
    is_placeholder,
    key_of,
    known_names,
    sense_of,
)

_LATIN = [chr(code) for code in (*range(0x41, 0x250), *range(0x1E00, 0x1F00))]
_UPPER, _LOWER = ("".join(filter(case, _LATIN)) for case in (str.isupper, str.islower))
_NAME = rf"(?:Ma?c|[DL][ae]|[OD]['’])?[{_UPPER}][{_LOWER}]++(?:-[{_UPPER}{_LOWER}][{_LOWER}]++)?"
_PARTICLE = r"(?:[A-Z]\.? |(?:van|von|de[lnr]?|d[aiu]|dos|la|le|bin|al|ter) ){0,2}"
_WORD = re.compile(rf"(?:(?<![\w.-])|(?<=\\[nrt])|(?<=[{HAN}])){_NAME}(?![A-Za-z0-9_])")
_NEXT = re.compile(rf" {_PARTICLE}((?:d['’])?{_NAME})(?![A-Za-z0-9_(])")
_TITLE = re.compile(r"\b(?:Mrs?|Ms|Miss|Dr|Prof)\.? $")
_COMPASS = re.compile("(north|south|east|west)(ern)?")
_LOGIN = re.compile(
    r"(?:\"login\\?\": ?\\?\"|Logged in to \S+ (?:as|account) |Hi (?=\S+! You've)"
    r"|(?i:thanks(?: to)?|\bby|\bcc:?|\bping|\bask|感谢) ?\[?@)"
    r"([A-Za-z][\w-]{2,38})(?![\w/\[-]|\.\w)"
)
_HANDLE = re.compile(r"(?:(?<![\w.])@|git(?:hub|lab|ee)\.com[:/])([A-Za-z][\w-]{3,38})")

_MOST_GIVEN_NAMES = 3
_USES_OF_A_WORD = 3
_IN_A_CONSTANT = re.compile(r"(?<=[A-Z]_)[A-Z]+|\b[A-Z]+(?=_[A-Z])")
_IMPORTED = re.compile(
    r"(?:import [{ ]*|from ['\"]@?|require\(['\"]@?|install |extends )(\w+)"
    r"|(?:new|from) (\w+)(?:[(.]\S| import)"
)

_SURNAME = f"(?:欧阳|司马|上官|诸葛|司徒|东方(?=[{HAN}])|皇甫|令狐|[{SURNAMES}])"
_CHINESE_NAME = re.compile(f"{_SURNAME}[{HAN}]{{1,2}}|[小老][{SURNAMES}]")
_ALONE = re.compile(f"(?<![{HAN}]){_SURNAME}[{HAN}]{{1,2}}(?![{HAN}])")
_ADDRESSED = re.compile(
    f"(?:由|[发交]给了?|联系|感谢|通知|请)({_SURNAME}[{HAN}]{{1,2}}?)"
    f"(?=负责|提出|主持|跟进|记录|汇报|[^{HAN}]|$)"
)
_HAS_SURNAME = re.compile(_SURNAME)
# These seldom begin anything but a name.
_SURE_SURNAMES = frozenset(
    "王李张刘陈杨赵吴徐孙朱郭郑韩冯邓曹彭肖潘袁蔡蒋魏吕卢姚沈崔谭廖贾邹邱薛闫郝龚邵"
)
_FUNCTION_WORDS = frozenset(
    "的了和与及或在是说把被给对将从为也都就要已等来去到会请让们这那还做有不"
)
_LIST_OF_PEOPLE = re.compile(
    "出席|参会|参加|与会|作者|成员|人[员:：]|主持|记录|感谢|致谢|姓名|署名|@"
)


@dataclass
class Strangers:
    """What the text shows of people, in the order in which it was met."""

    names: dict[str, bool] = field(default_factory=dict)
    """Whether each is surely a person's. Two unknown words with capitals may not be."""
    handles: dict[str, None] = field(default_factory=dict)
    """Accounts that may be an organisation's or a package's, unless they hold someone's name."""

    def read(self, line: str, given: Collection[str]) -> None:
        """Note the people in a line. `given` holds the first names of those who are listed."""
        for name, is_sure in _latin_names(line, given):
            self.names[name] = is_sure or self.names.get(name, False)
        if "@" in line or "ogin" in line or "git" in line or "Hi " in line:
            logins = (found[1] for found in _LOGIN.finditer(line))
            self.names |= dict.fromkeys(filter(_is_personal, logins), True)
            self.handles |= dict.fromkeys(_HANDLE.findall(line))
        if not line.isascii() and _HAS_SURNAME.search(line):
            self.names |= dict.fromkeys(_chinese_names(line), True)

    def likely(self, lines: Collection[str]) -> list[str]:
        """Leave out products, whose words also turn up apart or in constants."""
        unsure = [name.lower() for name, is_sure in self.names.items() if not is_sure]
        spotter = Spotter([*unsure, *(word for name in unsure for word in name.split())])
        uses: Counter[str] = Counter()
        for line in map(str.lower, lines) if unsure else ():
            uses.update([line[start:stop] for start, stop in spotter.spans(line)])
        constants = Counter(
            word for line in lines if "_" in line for word in set(_IN_A_CONSTANT.findall(line))
        )
        return [
            name
            for name, is_sure in self.names.items()
            if is_sure or all(uses[word] == uses[name.lower()] for word in name.lower().split())
            if any(constants[word] < _USES_OF_A_WORD for word in name.upper().split())
        ]


def packages_in(lines: Iterable[str]) -> Counter[str]:
    """The packages and classes that the lines import or make, with how many lines do."""
    likely = (line for line in lines if re.search("import|require|install|new ", line))
    found = (each for line in likely for each in _IMPORTED.finditer(line))
    return Counter((each[1] or each[2]).lower() for each in found)


def ordinary_in(lines: Iterable[str], words: Collection[str]) -> set[str]:
    """Those of the words that this text often has in lower case."""
    spotter = Spotter(word for word in words if not _is_given(word))
    in_lower_case: Counter[str] = Counter()
    for line in lines:
        spans = (span for span in spotter.spans(line) if _stands_alone(line, *span))
        in_lower_case.update({line[start:stop] for start, stop in spans})
    frequent = {word for word, count in in_lower_case.items() if count >= _USES_OF_A_WORD}
    return frequent - known_names().surnames


def _stands_alone(line: str, start: int, stop: int) -> bool:
    """Whether it stands as a word, and not as an account."""
    before, after = line[max(start - 6, 0) : start], line[stop : stop + 1]
    return not (re.search(r"([\w@.]|home/|Users/|\.com[:/])$", before) or re.match(r"[\w@]", after))


def _is_personal(login: str) -> bool:
    is_program = re.search("(?i)bot$|actions|copilot", login) or is_listed(login.lower())
    return not (is_program or is_placeholder(login) or _is_word(login.lower()))


def _latin_names(line: str, given: Collection[str]) -> Iterator[tuple[str, bool]]:
    end = 0
    for word in _WORD.finditer(line):
        if word.start() < end:
            continue
        first, second = key_of(word[0]), _NEXT.match(line, word.end())
        if second and _COMPASS.fullmatch(first):
            end = second.end()
        elif second and (stop := _surname_first(line, word, second)):
            end = stop
            yield line[word.start() : end], True
        elif second and _is_pair(first, key_of(second[1]), given, line, word.start(), second.end()):
            end = second.end()
            for _ in range(2):
                if (more := _NEXT.match(line, end)) and _may_be_surname(key_of(more[1])):
                    end = more.end()
            yield line[word.start() : end], True
        elif second and not any(_is_word(key) for key in (first, key_of(second[1]))):
            yield line[word.start() : second.end()], False
        elif (_is_rare(first) and _TITLE.search(line, max(word.start() - 6, 0), word.start())) or (
            _is_rare(first)
            and _is_given(first)
            and first not in known_names().places
            and is_spoken_of(line, *word.span())
        ):
            yield word[0], True


def _surname_first(line: str, first: re.Match[str], second: re.Match[str]) -> int | None:
    """The end of a surname and several given names, which may look like words without accents."""
    names, surname = known_names(), key_of(first[0])
    if surname not in names.surnames or (first[0].isascii() and _is_word(surname)):
        return None
    ends: list[int] = []
    found: re.Match[str] | None = second
    while found and len(ends) < _MOST_GIVEN_NAMES and not is_listed(key := key_of(found[1])):
        if found[1].isascii() and key not in names.given and key not in names.surnames:
            break
        ends.append(found.end())
        found = _NEXT.match(line, found.end())
    return ends[-1] if len(ends) > 1 else None


def _is_pair(
    first: str, last: str, given: Collection[str], line: str, start: int, stop: int
) -> bool:
    names = known_names()
    for surname, other in ((first, last), (last, first)):
        is_chinese = surname in names.chinese_surnames and not is_listed(surname)
        if is_chinese and names.pinyin.fullmatch(other) and _is_rare(other):
            return True
    if not _may_be_surname(last):
        return False
    is_surname = any(part in names.surnames for part in last.split("-"))
    if first in given or _is_given(first):
        if _is_rare(first):
            return True
        # As in "Add Kasper Lund" and "Claude Haiku", the first word may be no part of a name.
        if (_is_given(last) and _NEXT.match(line, stop)) or (is_listed(first) and not is_surname):
            return False
        if is_surname and _is_rare(last):
            return True
    elif not _is_rare(first) or (_is_word(first) and not (is_surname and is_known_word(first))):
        return False
    elif _is_rare(last) and is_surname:
        return True
    return introduces_someone(line, start, stop) and (_is_rare(last) or _is_given(first))


def _is_given(key: str) -> bool:
    """Whether it is a given name, as Ada and Jean-Luc are and Per-Team is not."""
    first, _, second = key.partition("-")
    return first in known_names().given and (len(second) < 4 or _is_rare(second))


def _is_rare(key: str) -> bool:
    """Whether it has no everyday meaning, or one that is rarer than the name."""
    return sense_of(key) is not Sense.EVERYDAY and not is_placeholder(key)


def _may_be_surname(key: str) -> bool:
    names = known_names()
    is_name = key in names.surnames or (key in names.given and _is_rare(key))
    return not is_listed(key) and (is_name or not _is_word(key))


@cache
def _is_word(key: str) -> bool:
    """Whether it is a common word, or is made from one, such as "retrievers"."""
    bare = re.sub(r"^(un|re|pre|non|sub|multi|auto)(?=\w{5})", "", key)
    stem = re.sub(r"(ies|e?s|ed|ings?|ers?|ors?|ly|ions?|ments?|able|al|ity|ness)$", "", bare)
    forms = (key, bare, *((stem, f"{stem}e", f"{stem}y") if len(stem) > 3 and stem != bare else ()))
    return ("-" in key and all(map(_is_word, key.split("-")))) or any(map(is_known_word, forms))


def _chinese_names(line: str) -> Iterator[str]:
    tagged = [*rjieba.tag(line), ("", "")]
    found = []
    start = 0
    for (word, tag), (following, kind) in pairwise(tagged):
        at, start = start, start + len(word)
        is_opening = tag.startswith("nr") or len(word) <= 2
        if not is_opening or not (_HAS_SURNAME.match(word) or _CHINESE_NAME.fullmatch(word)):
            continue
        # The tagger often cuts a name in two.
        is_guessed = len(word) == 2 and len(rjieba.cut(word, False)) > 1
        is_rest = kind.startswith("nr") or word[0] in _SURE_SURNAMES or is_guessed
        joined = word + following
        is_whole = _CHINESE_NAME.fullmatch(joined) and not _FUNCTION_WORDS & set(following)
        name = joined if is_rest and is_whole else word
        if not _CHINESE_NAME.fullmatch(name) or is_listed(name) or is_listed(name[:2]):
            continue
        is_tagged = tag.startswith("nr") or (name != word and kind.startswith("nr"))
        is_one_word = len(rjieba.cut(name, False)) == 1
        is_sure = name[0] in _SURE_SURNAMES and (is_tagged or len(word) == 1)
        is_hinted = is_tagged and (not is_one_word or is_spoken_of(line, at, at + len(name)))
        is_hinted |= is_tagged and len(name) == 3 and rjieba.tag(name[1:])[0][1].startswith("nr")
        if is_sure or is_hinted:
            found.append(name)
    yield from found
    is_list = (found and "、" in line) or _LIST_OF_PEOPLE.search(line)
    for name in (*_ADDRESSED.findall(line), *(_ALONE.findall(line) if is_list else ())):
        is_word = len(rjieba.cut(name, False)) == 1 and not rjieba.tag(name)[0][1].startswith("nr")
        is_phrase = len(name) == 3 and _is_chinese_word(name[:2])
        if not (is_listed(name) or is_word or is_phrase or _FUNCTION_WORDS & set(name)):
            yield name


def _is_chinese_word(text: str) -> bool:
    is_one = len(rjieba.cut(text, False)) == 1
    return is_listed(text) or (is_one and not rjieba.tag(text)[0][1].startswith("n"))
