"""Decides what each task of a stream is for, before any of it is worded."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from streams.dice import Dice
from streams.office.people import Person, Subject
from streams.office.terms import LURES, Key, Terms

_TARGET_SHARE = 0.4
_WARM_UP_SHARE = 0.35
_ARCHIVED_SHARE = 0.35
_REACH = 60
"""The most sessions between a target and a value that was settled for it."""
_SPARE_EVENTS, _IDLE_EVENTS = 3, 8
# In thousands of tokens. Dealing from a pile keeps the mix true in every stream.
_BULK = (105, 24, 12, 10, 8, *[5] * 15)


class Event(NamedTuple):
    """A term comes up in a session."""

    channel: str
    oblique: bool = False
    """Whether it tends to be put in other words than a later task's."""
    lure: str = ""
    """Why the value that is named does not hold, if it does not."""


@dataclass
class Session:
    """A task that is history only: errands, in the course of which things get settled."""

    id: str
    at: datetime
    bulk: int = 0
    """The tokens of reading and talk that settle nothing."""
    events: dict[Key, Event] = field(default_factory=dict)
    explained: list[tuple[Subject, str]] = field(default_factory=list)
    """The aliases that it explains, by their style."""


@dataclass(frozen=True)
class Job:
    """A target: one document for one firm."""

    id: str
    at: datetime
    kind: str
    firm: Subject
    project: Subject
    terms: dict[str, Key]
    preferences: dict[str, Key]
    route: Key | None
    """Set if its log has to be fetched from the archive."""

    @property
    def document(self) -> object:
        """A firm gets one document of a kind for each month."""
        return self.firm, self.kind, self.at.year, self.at.month


def plan(person: Person, terms: Terms, length: int, dice: Dice) -> list[Session | Job]:
    """Every task of a stream. All that a job needs is settled in a session before it."""
    count = int(length * _TARGET_SHARE)
    jobs = {*dice.sample(range(int(length * _WARM_UP_SHARE), length - 1), count - 1), length - 1}
    archived = set(dice.sample(sorted(jobs), round(count * _ARCHIVED_SHARE)))
    tasks: list[Session | Job] = []
    sessions: list[Session] = []
    last_needed: dict[Key, int] = {}
    asked: set[object] = set()
    for position, at in enumerate(_times(length, dice)):
        # The numbers are even, so that a probe's bait can pose as the task before any other.
        name = f"t{2 * position + 2:03}"
        if position not in jobs:
            sessions.append(Session(name, at))
            tasks.append(sessions[-1])
            continue
        while (job := _job(name, at, person, terms, position in archived, dice)).document in asked:
            pass
        asked.add(job.document)
        tasks.append(job)
        for key in (*job.terms.values(), *job.preferences.values(), *filter(None, [job.route])):
            _settle(key, sessions, last_needed.get(key), dice)
            last_needed[key] = len(sessions)
    spare = [key for key in terms.working if key not in last_needed]
    _fill(sessions, spare, terms.idle, dice)
    for subject in (*person.firms, *person.projects, *person.kinds.values()):
        for style in subject.styles:
            dice.pick(sessions[: min(len(sessions), _REACH) // 5]).explained.append(
                (subject, style)
            )
    return tasks


def _times(count: int, dice: Dice) -> Iterator[datetime]:
    """One task at most on any working day."""
    day = datetime(2026, 1, 5, tzinfo=UTC) + timedelta(dice.between(0, 50))
    for _ in range(count):
        day += timedelta(dice.pick((1, 1, 2, 2, 3)))
        while day.weekday() > 4:
            day += timedelta(1)
        yield day.replace(hour=dice.between(8, 16), minute=5 * dice.between(0, 11))


def _job(name: str, at: datetime, person: Person, terms: Terms, archived: bool, dice: Dice) -> Job:
    firm, project = dice.pick(person.firms), dice.pick(person.projects)
    kind = dice.pick(firm.kinds)
    scopes = {"recipient": firm, "project": project, "kind": person.kinds[kind]}
    return Job(
        name,
        at,
        kind,
        firm,
        project,
        terms={part: Key(term, firm) for part, term in terms.of_kind[kind].items()},
        preferences={term.name: Key(term, scopes[term.scope]) for term in terms.preferences},
        route=Key(terms.routes[firm.obstacle], firm) if archived else None,
    )


def _settle(key: Key, sessions: list[Session], last_needed: int | None, dice: Dice) -> None:
    """Mostly the value changes after its last use, so that earlier work shows a stale one."""
    first, last = max(last_needed or 0, len(sessions) - _REACH), len(sessions) - 1
    if last_needed is not None and (first > last or not dice.chance(key.term.churn)):
        return
    # The earlier of two draws, or the newest mentions of a subject would mostly be enough.
    at = min(dice.between(max(first, 1), last) for _ in range(2))
    sessions[at].events[key] = _event(key, at, dice, oblique=True)
    if key.term.name == "route":
        return
    if last_needed is None and dice.chance(0.55):
        before = dice.between(first, at - 1)
        sessions[before].events[key] = _event(key, before, dice, oblique=False)
    if at < last and dice.chance(0.35):
        sessions[dice.between(at + 1, last)].events[key] = _lure(dice)


def _event(key: Key, at: int, dice: Dice, *, oblique: bool) -> Event:
    """An edit needs a draft from the session before."""
    channels = [each for each in key.term.channels if at or each != "edited"]
    return Event(dice.pick(channels), oblique)


def _lure(dice: Dice) -> Event:
    lure = dice.pick(LURES)
    channels = ("said", "read", "decided") if lure == "unconfirmed" else ("said", "said", "read")
    return Event(dice.pick(channels), lure=lure)


def _fill(sessions: list[Session], spare: list[Key], idle: list[Key], dice: Dice) -> None:
    """Adds the bulk, and events that look like the others and never matter."""
    pile: list[int] = []
    for at, session in enumerate(sessions):
        pile = pile or dice.shuffled(_BULK)
        session.bulk = 1000 * pile.pop()
        for keys, count in ((spare, _SPARE_EVENTS), (idle, _IDLE_EVENTS)):
            for key in (dice.pick(keys) for _ in range(count if keys else 0)):
                session.events[key] = _event(key, at, dice, oblique=dice.chance(0.6))
        # In the order of their planning, the events that matter would come first.
        session.events = dict(dice.shuffled(session.events.items()))
