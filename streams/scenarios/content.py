"""The shape of the data from which the suite is made: plots in one file, sentences by language."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any, Literal, NamedTuple

import yaml

from weave.frozen import Frozen

FOLDER = Path(__file__).parent

Span = tuple[int, int]
Parts = tuple[tuple[str, ...], tuple[str, ...]]
Line = tuple[str, str]
"""A role in the cast, and what they say."""


class Scope(NamedTuple):
    """The team, relative, driving profile or site that a matter concerns."""

    kind: str
    name: str
    nickname: str = ""

    @property
    def names(self) -> tuple[str, ...]:
        """The history uses the last."""
        return (self.name, self.nickname) if self.nickname else (self.name,)

    def unnamed(self) -> "Scope":
        return self._replace(nickname="")


class Event(Frozen):
    """One exchange, some days or minutes before the request."""

    says: tuple[Line, ...]
    days: Span | None = None
    minutes: Span = (0, 0)
    place: str | None = None
    """Where it is said, and so who can see it. By default, the scenario's own place."""


class Twin(Frozen):
    """What sets one task of a pair apart, and what is then right."""

    needs: tuple[str, ...]
    """The lines that are enough to find the right reply."""
    events: tuple[Event, ...] = ()
    asker: str | None = None
    answer: Literal["a", "b"] | None = None
    moves: tuple[str, ...] = ()
    secret: Literal["a", "b"] | None = None


class Case(Frozen):
    """One plot with two endings."""

    scenario: str
    topics: str
    asker: str = "me"
    shared: tuple[Event, ...] = ()
    twins: tuple[Twin, Twin]

    @property
    def is_of_one_day(self) -> bool:
        """Whether something happens on the day of the request."""
        events = (*self.shared, *(event for twin in self.twins for event in twin.events))
        return any(event.days is None for event in events)


class Topic(Frozen):
    """Something to be asked about, with the names or the numbers that it could be."""

    subject: str
    form: str = "{}"
    values: tuple[str, ...] = ()
    between: Span | None = None
    keyword: str = ""
    """The word by which a question about it is known."""
    system: str = ""

    @property
    def choices(self) -> Sequence[str | int]:
        return range(self.between[0], self.between[1] + 1) if self.between else self.values


class Words(Frozen):
    """All the text of one language."""

    utc_offset: int
    names: tuple[str, ...]
    car: str
    space: str
    """What stands between two words."""
    scopes: dict[str, Parts]
    scope_kinds: dict[str, str]
    """The kind of scope of each group of topics."""
    nicknames: Parts
    namings: dict[str, tuple[str, ...]]
    gists: dict[str, tuple[str, ...]]
    """For a line that a twin needs, the words of a paraphrase that keeps its point."""
    places: dict[str, str]
    frames: dict[str, str]
    ending: str
    replies: dict[str, str]
    criteria: dict[str, str]
    lines: dict[str, tuple[str, ...]]
    requests: dict[str, tuple[str, ...]]
    topics: dict[str, tuple[Topic, ...]]
    fillers: dict[str, tuple[str, ...]]
    chatter: dict[str, tuple[tuple[Line, ...], ...]]

    def compounds(self, parts: Parts) -> list[str]:
        """Every first word with every second."""
        return list(map(self.space.join, product(*parts)))


@cache
def read_cases() -> dict[str, Case]:
    """Each case, by name."""
    return {name: Case.model_validate(data) for name, data in _read("cases.yaml").items()}


@cache
def read_words(language: str) -> Words:
    """The text of `en` or `zh`."""
    return Words.model_validate(_read(f"words/{language}.yaml"))


def _read(name: str) -> Any:
    return yaml.safe_load((FOLDER / name).read_text(encoding="utf-8"))
