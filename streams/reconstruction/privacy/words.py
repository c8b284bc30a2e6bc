"""Tells a word that can only be a name from one that also has an everyday meaning."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum
from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from ahocorasick_rs import AhoCorasick, Implementation

from weave.tokens import token_rank

HAN = "\u3400-\u4dbf\u4e00-\u9fff"
UNSPACED = f"{HAN}\u3040-\u30ff\uac00-\ud7af"
"""Chinese, Japanese and Korean, in which no space marks the end of a name."""

SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗高郑梁谢宋唐许韩邓冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕"
    "丁卢姚沈钟姜崔谭陆范汪廖石金韦贾夏邹熊白孟秦邱侯江尹薛闫雷龙史陶贺毛郝顾龚邵覃武钱戴严莫孔汤"
    "任方黎常康赖文段易乔牛樊葛邢齐伍庞颜倪庄聂章鲁岳翟殷詹申耿关兰焦俞左柳甘祝包宁符舒阮柯纪梅童凌"
    "毕季裴霍涂苗谷盛曲翁冉骆蓝路游辛靳柴蒙鲍华喻祁蒲滕屈饶牟艾尤穆卓古吉缪项连芦褚娄窦戚岑宫费卜"
    "冷晏席卫柏宗瞿桂佟臧闵苟邬卞姬仇栾隋刁沙荣巫寇桑郎甄丛仲虞敖巩佘池麻苑邝匡鞠萧阎欧洪廉安"
)

Span = tuple[int, int]

# The tokenizer's vocabulary is in order of frequency. Beyond this, lower-case names begin.
_EVERYDAY_RANK = 30_000
_LISTED = frozenset(
    word
    for line in Path(__file__).with_name("everyday_words.txt").read_text("utf-8").splitlines()
    if not line.startswith("#")
    for word in line.split()
)
_ACCENTS = re.compile("[\u0300-\u036f]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_PLACEHOLDERS = frozenset(
    {"unknown", "your name", "name", "username", "user", "you", "me", "test", "test user"}
    | {"root", "admin", "administrator", "nobody", "daemon", "staff", "shared", "public", "default"}
    | {"agent", "app", "appuser", "runner", "sandbox", "ubuntu", "ec2-user", "vagrant", "docker"}
    | {"node", "vscode", "codespace", "jovyan", "linuxbrew", "www-data", "nginx", "index", "git"}
    | {"postgres", "mysql", "redis", "mongodb", "jenkins"}
)


class Sense(Enum):
    """Where a word may be taken for a name."""

    NAME = "anywhere"
    CAPITALISED = "with a capital, like Brown"
    EVERYDAY = "only where the sentence shows it, like Will"


@cache
def sense_of(word: str) -> Sense:
    """Where one word, which is given in lower case, may be taken for a name."""
    if word in _LISTED:
        return Sense.EVERYDAY
    if is_unspaced(word):
        return Sense.NAME if len(word) > 1 else Sense.EVERYDAY
    if len(word) < 3:
        return Sense.EVERYDAY
    lower, capital = token_rank(f" {word}"), token_rank(f" {word.title()}")
    if lower is None or lower > _EVERYDAY_RANK:
        return Sense.NAME
    return Sense.CAPITALISED if capital is not None and capital < lower else Sense.EVERYDAY


@cache
def is_known_word(word: str) -> bool:
    """Whether it is common enough to mean something else, in prose or in code."""
    return word in _LISTED or any(token_rank(each) is not None for each in (word, f" {word}"))


def is_plain_word(word: str) -> bool:
    """Whether it is a common word, and no common name, nor short enough for initials."""
    names = known_names()
    is_name = word in names.given or word in names.surnames or word in _LISTED
    return len(word) > 3 and token_rank(f" {word}") is not None and not is_name


def is_listed(word: str) -> bool:
    """Whether it is a month, a piece of software or a Chinese word that looks like a name."""
    return word in _LISTED


def is_placeholder(name: str) -> bool:
    """Whether tools, images or services hand this name to anyone, so that it identifies nobody."""
    return name.casefold() in _PLACEHOLDERS


def is_unspaced(word: str) -> bool:
    """Whether it is written in Chinese, Japanese or Korean."""
    return bool(word) and all(
        "\u3040" <= letter <= "\u9fff" or "\uac00" <= letter <= "\ud7af" for letter in word
    )


def key_of(word: str) -> str:
    """A word without its case or accents, since people type José as Jose."""
    if word.isascii() or is_unspaced(word):
        return word.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", word.casefold()))


@dataclass(frozen=True)
class KnownNames:
    """The keys of common names in Latin letters."""

    given: frozenset[str]
    surnames: frozenset[str]
    chinese_surnames: frozenset[str]
    pinyin: re.Pattern[str]
    places: frozenset[str]
    """Countries and their capitals, some of which are given names too."""


@cache
def known_names() -> KnownNames:
    """Read the names in Faker's lists, which cover some eighty countries and languages."""
    package = import_module("faker.providers.person")
    providers = {
        each.name: import_module(f"{package.__name__}.{each.name}").Provider
        for each in iter_modules(package.__path__)
    }

    def listed(kind: str, locales: Iterable[str]) -> frozenset[str]:
        lists = (vars(providers[locale]).items() for locale in locales)
        names = (
            name
            for each in lists
            for attribute, value in each
            if re.search(f"{kind}_(romanized_)?names", attribute) and isinstance(value, Iterable)
            for name in value
        )
        return frozenset(key for key in map(key_of, names) if key.isascii())

    syllable = "(?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])(?:[iu]?(?:a[io]?|ei?|ou?)|[iu]|ui|iu)(?:ng?)?"
    countries = import_module("faker.providers.date_time").Provider.countries
    return KnownNames(
        listed("first", providers),
        listed("last", providers),
        listed("last", ["zh_CN", "zh_TW"]),
        re.compile(f"{syllable}(?:-?{syllable})?"),
        frozenset(key_of(name) for each in countries for name in (each.name, each.capital)),
    )


class Spotter:
    """Finds any of thousands of texts in one pass."""

    def __init__(self, texts: Iterable[str]) -> None:
        patterns = sorted({_SURROGATE.sub("?", text) for text in texts} - {""})
        # The default takes quadratic time to build, if a long text repeats itself.
        self._automaton = AhoCorasick(patterns, implementation=Implementation.ContiguousNFA)

    def spans(self, line: str) -> list[Span]:
        """Every place where one stands, even if they overlap."""
        line = line if line.isascii() else _SURROGATE.sub("?", line)
        found = self._automaton.find_matches_as_indexes(line, overlapping=True)
        return [(start, stop) for _, start, stop in found]
