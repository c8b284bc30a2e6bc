"""Reads what a judge found, and refuses it if it is malformed, copied or falsely quoted."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rubrics.graded.scale import FAULT_POINTS
from weave.fragments import holds_fragment
from weave.models import json_objects
from weave.suite import Criterion
from weave.tokens import well_formed


@dataclass(frozen=True)
class Finding:
    """The judge's decision on one criterion."""

    met: bool
    reason: str
    quote: str


@dataclass(frozen=True)
class Grade:
    """All that the judge found. It gives no number: `scale` prices these."""

    reason: str
    findings: tuple[Finding, ...]
    """One for each criterion, in order."""
    faults: tuple[tuple[str, str], ...]
    """The severity and the words of each fault that no criterion covers."""
    merits: tuple[str, ...]


def read_grade(found: dict[str, Any], criteria: Sequence[Criterion], seen: Sequence[str]) -> Grade:
    """`seen` is what the judge was shown of the work. Raises ValueError, saying what to mend."""
    if any(found in json_objects(text) for text in seen):
        raise ValueError("it is copied from the evidence")
    findings = tuple(
        _finding(_entries(found, "findings"), number, criterion, seen)
        for number, criterion in enumerate(criteria, start=1)
    )
    faults = dict.fromkeys(map(_fault, _entries(found, "faults")))
    merits = dict.fromkeys(_merit(entry, seen) for entry in _entries(found, "merits"))
    return Grade(_text(found, "reason"), findings, tuple(faults), tuple(merits))


def _entries(found: dict[str, Any], key: str) -> list[dict[str, Any]]:
    listed = found.get(key, [])
    if not isinstance(listed, list) or not all(isinstance(each, dict) for each in listed):
        raise ValueError(f"`{key}` is not a list of objects")
    return listed


def _finding(
    entries: list[dict[str, Any]], number: int, criterion: Criterion, seen: Sequence[str]
) -> Finding:
    own = [each for each in entries if _text(each, "criterion") == str(number)]
    if len(own) != 1:
        raise ValueError(f"`findings` needs exactly one finding on criterion {number}")
    met, quote = own[0].get("met"), _quote(own[0], f"criterion {number}", seen)
    if not isinstance(met, bool):
        raise ValueError(f"`met` of criterion {number} is neither true nor false")
    # What is missing, or was left alone, has no words to quote.
    if met and not criterion.guard and not quote:
        raise ValueError(f"criterion {number} is met without a quote")
    return Finding(met, _text(own[0], "reason"), quote)


def _fault(entry: dict[str, Any]) -> tuple[str, str]:
    severity, text = _text(entry, "severity").lower(), _text(entry, "fault")
    if severity not in FAULT_POINTS or not text:
        raise ValueError(f"a fault needs its words, and a `severity` of {', '.join(FAULT_POINTS)}")
    return severity, text


def _merit(entry: dict[str, Any], seen: Sequence[str]) -> str:
    if not (_quote(entry, "a merit", seen) and _text(entry, "merit")):
        raise ValueError("a merit needs its words and a quote")
    return _text(entry, "merit")


def _quote(entry: dict[str, Any], what: str, seen: Sequence[str]) -> str:
    quote = _text(entry, "quote")
    if quote and not any(holds_fragment(text, quote) for text in seen):
        raise ValueError(f"the quote for {what} is not in the evidence of the work")
    return quote


def _text(found: dict[str, Any], key: str) -> str:
    value = found.get(key)
    return "" if value is None else well_formed(str(value)).strip()
