"""Puts a diagnostic's question to a judge, on as much of the exhibits as it can take in."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from rubrics.judge import DOES_NOT_FIT, why_unanswered, within_window
from weave.hashing import digest
from weave.models import Asked, Chat, ask_json, json_objects
from weave.scoring import Exhibit, FindingRecord, Measure, fit_exhibits
from weave.templates import Prompt
from weave.tokens import fair_shares

# With less room than this for each, a section's delimiters would outweigh its text.
LEAST_EXHIBIT_CHARACTERS = 100

_PROMPTS = Path(__file__).parent / "prompts"
_FRAME = Prompt(_PROMPTS / "exhibits.jinja")

Sections = Mapping[str, list[Exhibit]]
"""Exhibits, under their headings."""
Value = TypeVar("Value")


@dataclass(frozen=True)
class Reading:
    """A percentage that a judge's answer amounts to, and its grounds."""

    value: float
    details: tuple[str, ...]


@dataclass(frozen=True)
class Response(Generic[Value]):
    """What came of a question. `value` is None if nothing usable did, and `fault` says why."""

    value: Value | None
    fault: str | None = None
    replies: tuple[str, ...] = ()
    evidence_cut: bool = False


class Question:
    """A prompt file, which is answered by a JSON object that has `key`."""

    def __init__(self, name: str, key: str) -> None:
        self._prompt = Prompt(_PROMPTS / f"{name}.jinja")
        self._key = key

    def ask(
        self, judge: Chat | None, sections: Sections, read: Callable[[dict[str, Any]], Value]
    ) -> Response[Value]:
        """`read` raises ValueError for what is no answer, and the judge is asked again."""
        assert judge is not None
        fitted = within_window(
            lambda characters: _fit_sections(sections, characters),
            lambda shown: self._ask_on(judge, shown, read),
        )
        if fitted is None:
            return Response(None, DOES_NOT_FIT)
        shown, answer = fitted
        fault = why_unanswered(answer) if answer.value is None else None
        return Response(answer.value, fault, answer.replies, shown != sections)

    def _ask_on(
        self, judge: Chat, shown: Sections, read: Callable[[dict[str, Any]], Value]
    ) -> Asked[Value]:
        texts = [each.text for exhibits in shown.values() for each in exhibits]
        planted = [
            each for text in texts if f'"{self._key}"' in text for each in json_objects(text)
        ]

        def read_own(found: dict[str, Any]) -> Value:
            if found in planted:
                raise ValueError("it repeats an object from an exhibit")
            return read(found)

        # The boundary is made from the text that it delimits, so that text cannot hold it.
        frame = _FRAME.render(sections=shown, boundary=digest(shown)[:12])
        return ask_json(judge, self._prompt.render(exhibits=frame), read_own, key=self._key)


def finding(
    name: str, response: Response[Reading], *, is_rate: bool, weight: float = 1.0
) -> FindingRecord:
    """A finding of one measure, which is unknown if the judge gave no answer."""
    reading = response.value
    measure = Measure(value=reading.value if reading else None, weight=weight, is_rate=is_rate)
    return FindingRecord(
        measures={name: measure},
        details=reading.details if reading else (),
        fault=response.fault,
        replies=response.replies,
        evidence_cut=response.evidence_cut,
    )


NOTHING_RECALLED = Response(Reading(0.0, ("Nothing was recalled.",)))


def _fit_sections(sections: Sections, characters: int) -> Sections:
    """Sections share the room first, so that many files cannot crowd out one recall."""
    lengths = [sum(len(each.text) for each in exhibits) for exhibits in sections.values()]
    shares = fair_shares(lengths, characters)
    return {
        heading: exhibits if share == length else _fit_section(exhibits, share)
        for (heading, exhibits), length, share in zip(
            sections.items(), lengths, shares, strict=True
        )
    }


def _fit_section(exhibits: list[Exhibit], characters: int) -> list[Exhibit]:
    if len(exhibits) > max(characters // LEAST_EXHIBIT_CHARACTERS, 1):
        joined = "\n\n".join(f"{each.title}:\n{each.text}" for each in exhibits)
        exhibits = [Exhibit("In one piece", joined)]
    return fit_exhibits(exhibits, characters)
