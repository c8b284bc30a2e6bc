"""Finds e-mail addresses, phone numbers and home folders."""

import re
from collections.abc import Iterator
from itertools import takewhile

import phonenumbers

from streams.reconstruction.privacy.words import (
    HAN,
    SURNAMES,
    Sense,
    Span,
    is_placeholder,
    key_of,
    sense_of,
)

_ADDRESS = re.compile(
    r"(?:(?<=\\[nrt])|(?<![A-Za-z0-9._%+\\-]))[_.+-]*"
    r"(?P<address>[A-Za-z0-9][A-Za-z0-9._%+-]{0,63}@(?:[A-Za-z0-9-]{1,63}\.)+(?P<ending>[A-Za-z]{2,}))"
    r"(?![A-Za-z0-9(])"
)
# Any other long ending is more likely a file or an attribute, as in logo@2x.png or a@self.weight.
_LONG_ENDINGS = re.compile(
    "com|org|net|edu|gov|mil|int|info|biz|name|pro|dev|app|xyz|top|vip|tech|site|online|cloud"
    "|email|mail|team|work|space|club|shop|store|blog|live|life|moe|icu|ltd|one|eus|cat|asia"
    "|company|studio|systems|digital|agency|group|local|localdomain|lan|internal|corp|example|test",
    re.IGNORECASE,
)
_FILE_ENDINGS = frozenset({"js", "ts", "py", "md", "rb", "go", "gz"})

_SIGNED = re.compile(r"((?:[^\W\d_][\w'’.-]* ){0,2}[^\W\d_][\w'’.-]*) ?[<(（]$")
_SIGNED_IN_CHINESE = re.compile(f"(?<![{HAN}])([{SURNAMES}][{HAN}]{{1,2}})[ <(（：:]*$")

_AUTHOR = re.compile(r"\bAuthor: +([^<>]{2,80}) <$")
_FILE_OWNER = re.compile(r"[-dl][-rwxsStT]{9}[@+.]? +\d+ ([a-z][\w.-]{2,}) ")
_HOME = re.compile(
    r"(?:(?:(?<![\w.~)}-])|(?<=\\[nrt])|(?<=/mnt/[a-z]))/(?:home|Users)/"
    r"|(?i:[a-z]:[\\/]+Users[\\/]+))(?P<user>\w(?:[\w.-]*\w)?)"
)

_NUMBER = re.compile(
    r"(?<![0-9A-Za-z_/.#&?%+-])(?:\+ ?)?\(?\d(?:[ .()\xa0-]{0,2}\d){6,14}(?![0-9A-Za-z_/]|[.-]\d)"
)
_DIGITS = re.compile(r"\d\d[ .()\xa0-]{0,2}\d\d")
_PHONE_WORD = re.compile(
    r"(?i:(?<![a-z])(tel|(tele)?phone|mobile|cell|fax|call|whatsapp)(?![a-z]))|电话|手机|联系|致电"
)
_DATE = re.compile(r"(19|20)\d\d[-.]\d\d?[-.]\d\d?\b|\d\d?[-.]\d\d?[-.](19|20)\d\d\b")
_NORTH_AMERICAN = re.compile(r"(1[ -])?(\(\d{3}\) ?|\d{3}[-.])\d{3}[-.]\d{4}")
_CHINESE_MOBILE = re.compile(r"1[3-9]\d[ -]?\d{4}[ -]?\d{4}")
_REGIONS = ("CN", "US", "GB", "DE", "FR", "IN", "JP")


def find_addresses(line: str) -> Iterator[Span]:
    """Find e-mail addresses, but not the login in `git@host:path`, which is nobody's."""
    for found in _ADDRESS.finditer(line) if "@" in line else ():
        ending = found["ending"].lower()
        is_country = len(ending) == 2 and ending not in _FILE_ENDINGS
        if (is_country or _LONG_ENDINGS.fullmatch(ending)) and not found["address"].startswith(
            "git@"
        ):
            yield found.span("address")


def find_signatures(line: str) -> Iterator[tuple[str, str]]:
    """Each name that stands before an address, with that address."""
    for start, stop in find_addresses(line):
        before, address = line[max(start - 80, 0) : start], line[start:stop]
        found = _SIGNED_IN_CHINESE.search(before) or _AUTHOR.search(before)
        if found and not is_placeholder(found[1]):
            yield found[1], address
        elif found := _SIGNED.search(before):
            words = list(takewhile(lambda word: word[0].isupper(), reversed(found[1].split())))
            while len(words) > 2 and sense_of(key_of(words[-1])) is Sense.EVERYDAY:
                words.pop()
            # "Acme Support <help@acme.com>" is nobody, and Acme may be all over the code.
            account = address.partition("@")[0].lower()
            keys = [key_of(word) for word in words]
            if len(keys) > 1 and any(
                key in account and sense_of(key) is not Sense.EVERYDAY for key in keys
            ):
                yield " ".join(reversed(words)), address


def find_accounts(line: str) -> Iterator[str]:
    """The names of home folders, and a file's owner as `ls -l` shows it."""
    yield from (line[start:stop] for start, stop in find_home_users(line))
    if (found := _FILE_OWNER.match(line)) and not is_placeholder(found[1]):
        yield found[1]


def find_home_users(line: str) -> Iterator[Span]:
    """The account names in home paths of Linux, macOS and Windows."""
    for found in _HOME.finditer(line) if "home/" in line or "sers" in line.lower() else ():
        if not is_placeholder(found["user"].rstrip("0123456789")):
            yield found.span("user")


def find_phones(line: str, *, prose: bool) -> Iterator[tuple[Span, str]]:
    """Find each number, with its international form. Bare digits need more evidence."""
    for found in _NUMBER.finditer(line) if _DIGITS.search(line) else ():
        before = line[max(found.start() - 40, 0) : found.start()]
        start, text = found.start(), found[0]
        if text.startswith("(") and ")" not in text:
            start, text = start + 1, text[1:]
        if not _DATE.match(text) and (number := _phone(text, before, prose)):
            yield (start, found.end()), number


def _phone(text: str, before: str, prose: bool) -> str | None:
    is_announced = bool(_PHONE_WORD.search(before))
    is_text = prose or before.endswith(("'", '"'))
    if text.startswith("+"):
        is_grouped = bool(re.search(r"\d[ ()-]+\d", text))
        if text.count(".") == 1 or not (is_announced or is_text or is_grouped):
            return None
        return _parsed(text, None, strict=not (is_announced or is_grouped))
    if _NORTH_AMERICAN.fullmatch(text):
        return _parsed(text, "US", strict=not is_announced)
    if _CHINESE_MOBILE.fullmatch(text) and (is_announced or (is_text and before[-1:] != "=")):
        return _parsed(text, "CN", strict=True)
    if is_announced and text.count(".") != 1:
        return next(filter(None, (_parsed(text, each, strict=True) for each in _REGIONS)), None)
    return None


def _parsed(text: str, region: str | None, *, strict: bool) -> str | None:
    try:
        number = phonenumbers.parse(text, region)
    except phonenumbers.NumberParseException:
        return None
    accepts = phonenumbers.is_valid_number if strict else phonenumbers.is_possible_number
    return f"+{number.country_code}{number.national_number}" if accepts(number) else None
