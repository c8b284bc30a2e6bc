"""Reads a span of time that is written in words, such as "about two weeks later"."""

import re
from datetime import timedelta

MAX_DAYS = 100 * 365

_DAYS = {"day": 1, "week": 7, "fortnight": 14, "month": 30, "year": 365}
_UNITS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
)
_COUNTS: dict[str, float] = {word: number for number, word in enumerate(_UNITS.split(), 1)}
_COUNTS |= {"thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "ninety": 90}
_COUNTS |= {"half": 0.5, "couple": 2, "few": 3, "several": 3, "some": 3}
_VAGUE_PLURAL = 3
_UNIT = rf"\b(?:{'|'.join(_DAYS)})s?\b"
_COUNT = rf"(?:\d|\b(?:{'|'.join(_COUNTS)}))"
# A group holds a range's lower end: "six months to a year", "two or three weeks", "2-3 weeks".
_UPPER_END = re.compile(
    rf"({_UNIT})\s(?:to|or)\s.*|({_COUNT})\s(?:to|or)\s\w+|(\d)\s*[-–]\s*\d+", re.DOTALL
)


def read_gap(text: str) -> timedelta | None:
    """The span, or None if it names none. A range counts as its lower end."""
    days = count = 0.0
    unit = 0
    for word in re.findall(r"\d+(?:\.\d+)?|[a-z]+", _UPPER_END.sub(r"\1\2\3", text.lower())):
        if word.removesuffix("s") in _DAYS:
            unit = _DAYS[word.removesuffix("s")]
            days += unit * (count or (_VAGUE_PLURAL if word.endswith("s") else 1))
            count = 0
        else:
            count += float(word) if word[0].isdigit() else _COUNTS.get(word, 0)
    if count == _COUNTS["half"]:
        # As in "a year and a half".
        days += unit * count
    return timedelta(days=round(days)) if 0 < days <= MAX_DAYS else None
