"""Dates and times in their ordinary spellings. An ambiguous one is refused, never guessed."""

import re
import unicodedata
from collections import Counter
from datetime import UTC, date, datetime, timezone
from typing import Annotated

from dateutil import parser
from pydantic import BeforeValidator

_FIX = "write it like 2026-03-02 or 2026-03-02T09:30:00Z"
_CHINESE_DATE = re.compile(r"^(\d{4})\s*年\s*(\d{1,2})\s*月\s*(\d{1,2})\s*[日号]")
_CLOCK = re.compile(r"\d+(:\d\d)+(\.\d+)?\s*([+-][\d:]+)?|\d+\s*[ap]m", re.IGNORECASE)
_NAMED_OFFSET = re.compile(r"\b(?:UTC|GMT)\s*(?=[+-]\d)", re.IGNORECASE)


def read_moment(value: object) -> datetime:
    """A time with an offset, which is UTC where none is given."""
    if isinstance(value, datetime):
        moment = value
    elif isinstance(value, date):
        moment = datetime(value.year, value.month, value.day)
    elif isinstance(value, str):
        moment = _parse(unicodedata.normalize("NFKC", value).strip())
    else:
        raise ValueError(f"expected a date; {_FIX}")
    offset = moment.utcoffset()
    return moment.replace(tzinfo=timezone(offset) if offset else UTC)


def read_timestamp(value: object) -> datetime:
    """A time that a program wrote, which may also count seconds or milliseconds since 1970."""
    if not re.fullmatch(r"\d{9,13}(\.\d+)?", str(value)):
        return read_moment(value)
    count = float(str(value))
    return datetime.fromtimestamp(count / 1000 if count > 1e11 else count, UTC)


def _parse(text: str) -> datetime:
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        pass
    # dateutil reads "UTC+8" as POSIX does, eight hours west, which nobody means.
    spelled = _NAMED_OFFSET.sub(" ", _CHINESE_DATE.sub(r"\1-\2-\3 ", text))
    try:
        moment = parser.parse(spelled, default=datetime(1, 1, 1), tzinfos=_offset)
    except (ValueError, OverflowError):
        raise ValueError(f"{text!r} is not a date with a known time zone; {_FIX}") from None
    # dateutil fills in a missing part and picks an order, both in silence.
    numbers = [int(each) for each in re.findall(r"\d+", _CLOCK.sub("", spelled))]
    names_month = any(map(parser.parserinfo().month, re.findall("[A-Za-z]+", spelled)))
    parts = [moment.year, moment.day, *([] if names_month else [moment.month])]
    if not Counter(parts) <= Counter(numbers):
        raise ValueError(f"{text!r} lacks a day, a month or a four-digit year; {_FIX}")
    if not names_month and numbers[0] != moment.year and moment.month != moment.day <= 12:
        raise ValueError(f"{text!r} could be more than one day; {_FIX}")
    return moment


def _offset(name: str | None, seconds: int | None) -> int | None:
    if name and seconds is None:
        raise ValueError(f"the zone {name} is ambiguous")
    return seconds


Moment = Annotated[datetime, BeforeValidator(read_moment)]
