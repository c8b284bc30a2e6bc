"""What a target needs of its history, and how much of that a text gives."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import repeat
from weakref import WeakKeyDictionary

from weave.messages import render_messages
from weave.suite.facts import Status, read_fact
from weave.suite.mentions import Reading, fold
from weave.suite.schema import Fact, Preference, Requirement
from weave.suite.suite import Suite, Target

_folded: WeakKeyDictionary[Suite, dict[tuple[str, str], str]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Need:
    """A criterion or a preference whose evidence is in history alone, with its facts."""

    metric: str
    """`workspace` or `preference`."""
    requirement: Requirement
    facts: tuple[Fact, ...]
    links: tuple[str, ...]
    """The earlier tasks that may hold a fact which names no source."""

    def sources(self, fact: Fact) -> tuple[str, ...]:
        """The tasks that may have laid one of its facts down."""
        return (fact.source,) if fact.source else self.links


@dataclass(frozen=True)
class Finding:
    """What a text does for one need."""

    need: Need
    statuses: tuple[Status, ...]
    """One for each fact."""

    @property
    def given(self) -> bool:
        return all(status == "given" for status in self.statuses)


@dataclass(frozen=True)
class Sufficiency:
    """The weighted percentages of a target's needs that a text meets. None where it has none."""

    findings: tuple[Finding, ...]

    @property
    def workspace(self) -> float | None:
        return self._share("workspace")

    @property
    def preference(self) -> float | None:
        return self._share("preference")

    def _share(self, metric: str) -> float | None:
        own = [each for each in self.findings if each.need.metric == metric]
        total = sum(each.need.requirement.weight for each in own)
        given = sum(each.need.requirement.weight for each in own if each.given)
        return 100 * (given / total) if own else None


def needs_of(target: Target) -> Iterator[Need]:
    """Guards aside. Without `needs`, the facts are the quotes, or else the task's snippets."""
    task = target.task
    criteria = (criterion for criterion in task.criteria if not criterion.guard)
    for each in (*criteria, *target.preferences):
        words = (each.quotes or task.snippets) if each.evidence == "history" else ()
        if facts := each.needs or tuple(Fact(value=(quote,)) for quote in words):
            if isinstance(each, Preference):
                since = [earlier.id for earlier in target.history if earlier.id == each.since]
                yield Need("preference", each, facts, (*since, *task.depends_on))
            else:
                yield Need("workspace", each, facts, task.depends_on)


def sufficiency(target: Target, text: str) -> Sufficiency:
    """How much of what only the target's history holds a careful reader would get from a text."""
    needs = list(needs_of(target))
    reading = Reading(text if needs else "")
    return Sufficiency(tuple(examine(target, need, reading) for need in needs))


def examine(target: Target, need: Need, reading: Reading) -> Finding:
    """What one text does for one need."""
    histories = (_History(target, need.sources(fact)) for fact in need.facts)
    return Finding(need, tuple(map(read_fact, need.facts, repeat(reading), histories)))


@dataclass(frozen=True)
class _History:
    target: Target
    sources: tuple[str, ...]

    def laid_down(self, words: str) -> bool:
        return any(words in self._text(name) for name in self.sources)

    def recorded(self, words: str, task: str | None) -> bool:
        earlier = self.target.history
        named = [each for each in earlier if each.id.casefold() == task] if task else earlier
        return any(words in self._text(each.id) for each in named)

    def _text(self, task: str) -> str:
        suite, stream = self.target.suite, self.target.stream
        known, key = _folded.setdefault(suite, {}), (stream.participant, task)
        if key not in known:
            known[key] = fold(render_messages(suite.experiences(stream)[task].messages))
        return known[key]
