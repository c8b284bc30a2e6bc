"""What a target needs of its history, and how much of that a text gives."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from weakref import WeakKeyDictionary

from weave.messages import render_messages
from weave.suite.facts import Status, read_fact
from weave.suite.mentions import Reading, fold
from weave.suite.schema import Fact, Preference, Requirement, Stream
from weave.suite.suite import Suite, Target

_folded: WeakKeyDictionary[Suite, dict[tuple[str, str], str]] = WeakKeyDictionary()
_scopes: WeakKeyDictionary[Suite, dict[str, "_Scopes"]] = WeakKeyDictionary()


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
    histories = (_History(target, need, fact) for fact in need.facts)
    return Finding(need, tuple(map(read_fact, need.facts, repeat(reading), histories)))


class _Scopes:
    """What the facts of one stream are about."""

    def __init__(self, suite: Suite, stream: Stream) -> None:
        self.of_task: dict[str | None, set[str]] = {}
        self._compatible: dict[str, set[str]] = defaultdict(set)
        for position, task in enumerate(stream.tasks):
            needs = needs_of(Target(suite, stream, position)) if task.core else ()
            scopes = [set(fact.about) for need in needs for fact in need.facts]
            every = self.of_task[task.id.casefold()] = {name for each in scopes for name in each}
            for name in every:
                self._compatible[name] |= every.difference(*(s for s in scopes if name in s))

    def competing(self, about: Sequence[str]) -> set[str]:
        """Scopes that one task needs together, such as a client and a project, do not compete.

        Nor does a common word, such as "order", compete with a proper name.
        """
        is_common = all(map(str.islower, about))
        names = {name for name in self._compatible if is_common or not name.islower()}
        return names.difference(*(self._compatible.get(name, ()) for name in about))


@dataclass(frozen=True)
class _History:
    target: Target
    need: Need
    fact: Fact

    def laid_down(self, words: str) -> bool:
        return any(words in self._text(name) for name in self.need.sources(self.fact))

    def recorded(self, words: str, task: str | None) -> bool:
        earlier = self.target.history
        named = [each for each in earlier if each.id.casefold() == task] if task else earlier
        return any(words in self._text(each.id) for each in named)

    def is_about_scope(self, task: str | None) -> bool:
        return not self._scopes().of_task.get(task, set()).isdisjoint(self.fact.about)

    @cached_property
    def other_scopes(self) -> set[str]:
        own = self.fact.about
        # To a reader, a nickname means someone else until this fact has explained it.
        nicknames = (fact.about for fact in self.need.facts if set(own) & set(fact.about))
        return self._scopes().competing(own).union(*nicknames).difference(own)

    def _scopes(self) -> _Scopes:
        suite, stream = self.target.suite, self.target.stream
        known = _scopes.setdefault(suite, {})
        if stream.participant not in known:
            known[stream.participant] = _Scopes(suite, stream)
        return known[stream.participant]

    def _text(self, task: str) -> str:
        suite, stream = self.target.suite, self.target.stream
        known, key = _folded.setdefault(suite, {}), (stream.participant, task)
        if key not in known:
            known[key] = fold(render_messages(suite.experiences(stream)[task].messages))
        return known[key]
