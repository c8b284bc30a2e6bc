"""The lines of history that hold what a target needs."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from weave.experience import Recalled
from weave.suite.mentions import Reading, Span
from weave.suite.needs import Need, needs_of
from weave.suite.schema import Fact
from weave.suite.suite import Target
from weave.tokens import count_tokens

_CONTEXTS = ((6, 3), (4, 2), (2, 1), (1, 1), (0, 1), (0, 0))
"""The lines before and after a fact, from the most generous to the least."""
_LONG_LINE = re.compile(r".{1,500}(?:$|(?<=[.!?]) |。)|.{1,500}\s|.{1,500}|^$")
_GAP = "[...]"


class Place(NamedTuple):
    """Where in a task's text a value stands, and the scope that goes with it."""

    task: str
    lines: range
    scope: range


class _Lines(NamedTuple):
    raw: list[str]
    reading: Reading
    ends: list[int]
    """For each piece of a line, the number of the first piece of the next line."""

    def of(self, span: Span) -> range:
        first = self.reading.text.count("\n", 0, span.start)
        return range(first, first + self.reading[span].count("\n") + 1)


@lru_cache(64)
def _lines(text: str) -> _Lines:
    """Line 0 is the heading. A very long line counts as several."""
    raw: list[str] = []
    ends: list[int] = []
    for pieces in map(_LONG_LINE.findall, text.split("\n")):
        raw += pieces
        ends += [len(raw)] * len(pieces)
    return _Lines(raw, Reading("\n".join(raw)), ends)


def _text(target: Target, task: str) -> _Lines:
    return _lines(target.suite.experiences(target.stream)[task].text)


def locate(target: Target, need: Need, fact: Fact) -> Place | None:
    """The mention in a quote or snippet, or else the nearest to its scope. Of equals, the last."""
    return _locate(target, fact, need.sources(fact), need.requirement.quotes)


def _locate(
    target: Target, fact: Fact, sources: Iterable[str], quotes: Sequence[str] = ()
) -> Place | None:
    for task in sources:
        lines = _text(target, task)
        values, scopes = lines.reading.find(fact.value), lines.reading.find(fact.about)
        if not values or (fact.about and not scopes):
            continue
        marked = lines.reading.find((*quotes, *target.task.snippets)) if len(values) > 1 else []
        pairs = [(value, _nearest(value, scopes)) for value in reversed(values)]
        value, scope = min(
            pairs,
            key=lambda pair: (
                not any(passage.holds(pair[0]) for passage in marked),
                lines.reading.is_in_a_table(pair[0]),
                abs(pair[0].start - pair[1].start),
            ),
        )
        return Place(task, lines.of(value), lines.of(scope))
    return None


def _nearest(span: Span, others: list[Span]) -> Span:
    return min(others, key=lambda other: abs(other.start - span.start), default=span)


def quotation(target: Target, place: Place) -> str:
    """The lines that hold a value."""
    return "\n".join(_text(target, place.task).raw[at] for at in place.lines).strip()


def evidence_passages(target: Target, budget: int | None) -> list[Recalled]:
    """The lines round each fact and snippet, newest task first, with as much context as fits.

    It is empty for a target that declares no `needs`.
    """
    needs = list(needs_of(target))
    if not any(need.requirement.needs for need in needs):
        return []
    places = list(_places(target, needs))
    for before, after in _CONTEXTS:
        passages = [
            _passage(target, task.id, own, before, after)
            for task in reversed(target.history)
            if (own := [place for place in places if place.task == task.id])
        ]
        if budget is None or sum(count_tokens(each.text) + 1 for each in passages) <= budget:
            break
    return passages


def _places(target: Target, needs: list[Need]) -> Iterator[Place]:
    task = target.task
    places = [locate(target, need, fact) for need in needs for fact in need.facts]
    places += [_locate(target, Fact(value=(words,)), task.depends_on) for words in task.snippets]
    return filter(None, places)


def _passage(target: Target, task: str, places: list[Place], before: int, after: int) -> Recalled:
    raw, _, ends = _text(target, task)
    shown = {0}
    for place in places:
        shown.update(range(max(place.lines.start - before, 0), place.lines.stop + after))
        # The next line may be the answer to a proposal, however long the proposal's line is.
        following = ends[place.lines.stop - 1]
        shown.update(range(following, following + min(after, 1)), place.scope)
    runs = groupby(range(len(raw)), shown.__contains__)
    parts = ["\n".join(raw[at] for at in run) if is_shown else _GAP for is_shown, run in runs]
    return Recalled("\n".join(parts), [task])
