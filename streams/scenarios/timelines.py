"""Lays a participant's pairs out as two timelines, so that a memory is built only twice.

Each pair has one twin in each timeline. All else is in both.
"""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime, timedelta, timezone

from streams.dice import Dice
from streams.scenarios.cast import Cast, Exchange, task_id
from streams.scenarios.content import Scope, Topic, read_cases
from streams.scenarios.pairs import Pair
from weave.suite import Task

MATTERS_A_DAY = 8
MATTERS_A_CHATTER = 3
LEAST_DAYS = 40
ONE_UNNAMED_IN = 3
"""The other scopes have a nickname, by which the history speaks of them."""
BOTH = (0, 1)

Scopes = dict[str, list[Scope]]
"""By kind."""
Topics = dict[str, list[Topic]]
"""By group. The requests are about the first of each."""
Session = tuple[date, str]
"""A day and a place."""


def participant_tasks(cast: Cast, dice: Dice, matters: int) -> tuple[Task, ...]:
    """Every task in time order, each target with the history of its own timeline."""
    zone = timezone(timedelta(hours=cast.words.utc_offset))
    first = datetime(2026, 6, 1, tzinfo=zone) + timedelta(days=(dice / "start").between(0, 90))
    scopes = _scopes(cast, dice / "scopes")
    topics = {name: (dice / name).shuffled(each) for name, each in cast.words.topics.items()}
    asked = list(_asked(cast, dice / "asked", first, topics, scopes))
    last = asked[-1].at
    days = [last - timedelta(days=ago) for ago in range(LEAST_DAYS + matters // MATTERS_A_DAY)]
    unasked = list(_unasked(cast, dice / "unasked", days, len(asked), topics, scopes, matters))
    namings = _namings([*asked, *unasked])
    common = [
        *namings.values(),
        *(each for pair in unasked for each in pair.exchanges(pair.side_in(0))),
        *(
            cast.chatter(dice / "chatter" / number, (dice / "day" / number).pick(days))
            for number in range(matters // MATTERS_A_CHATTER)
        ),
    ]
    timelines = [
        _sessions([*common, *(e for pair in asked for e in pair.exchanges(pair.side_in(timeline)))])
        for timeline in BOTH
    ]
    tasks: dict[str, Task] = {}
    for timeline, sessions in enumerate(timelines):
        names = {}
        for session, exchanges in sessions.items():
            shared = exchanges == timelines[1 - timeline].get(session)
            name = names[session] = task_id(dice / str(session) / ("" if shared else timeline))
            if name not in tasks:
                tasks[name] = cast.conversation(name, exchanges, ingest=shared)
        for pair in asked:
            history = tuple(name for name in names.values() if tasks[name].at < pair.at)
            request = pair.request(
                pair.side_in(timeline),
                namings.get(pair.scope),
                lambda exchange: names[_session(exchange)],  # noqa: B023
            )
            tasks[request.id] = request.model_copy(update={"history": history})
    return tuple(sorted(tasks.values(), key=lambda task: (task.at, task.id)))


def _session(exchange: Exchange) -> Session:
    return exchange.at.date(), exchange.place


def _sessions(exchanges: list[Exchange]) -> dict[Session, list[Exchange]]:
    sessions = defaultdict(list)
    for exchange in sorted(exchanges):
        sessions[_session(exchange)].append(exchange)
    return sessions


def _scopes(cast: Cast, dice: Dice) -> Scopes:
    """Each kind's scopes. Their names share words, so that a search finds the wrong ones too."""
    words = cast.words
    nicknames = (dice / "nicknames").shuffled(words.compounds(words.nicknames))
    return {
        kind: [
            Scope(kind, name, nicknames.pop())
            for name in (dice / kind).shuffled(words.compounds(parts))
        ]
        for kind, parts in words.scopes.items()
    }


def _asked(
    cast: Cast, dice: Dice, first: datetime, topics: Topics, scopes: Scopes
) -> Iterator[Pair]:
    """Each case once, on an evening of its own. Its scope is used for nothing else."""
    cases = read_cases()
    unnamed = (dice / "unnamed").shuffled(list(cases))[::ONE_UNNAMED_IN]
    for number, name in enumerate(dice.shuffled(list(cases))):
        own, case = dice / "play" / number, cases[name]
        at = first + timedelta(days=number, hours=17, minutes=(own / "minute").between(0, 119))
        scope = scopes[cast.words.scope_kinds[case.topics]].pop()
        topic = topics[case.topics][0]
        yield Pair(name, case, topic, scope.unnamed() if name in unnamed else scope, cast, at, own)


def _unasked(
    cast: Cast,
    dice: Dice,
    days: list[datetime],
    evenings: int,
    topics: Topics,
    scopes: Scopes,
    matters: int,
) -> Iterator[Pair]:
    """The same cases in the same words, on other scopes. Nothing marks them as the distractors."""
    cases, words = read_cases(), cast.words
    possible = [
        (group, topic, scope if number % ONE_UNNAMED_IN else scope.unnamed())
        for group, own in topics.items()
        for topic in own
        for number, scope in enumerate(scopes[words.scope_kinds[group]])
    ]
    # The topics of the requests come first, so that no recall can hold all that was said of one.
    possible = sorted(dice.shuffled(possible), key=lambda each: topics[each[0]].index(each[1]))
    for number, (group, topic, scope) in enumerate(possible[:matters]):
        own = dice / "play" / number
        name = (own / "case").pick([name for name in cases if cases[name].topics == group])
        # On the day of a request, the only trip under way is the one that it is about.
        day = (own / "day").pick(days[evenings:] if cases[name].is_of_one_day else days)
        yield Pair(name, cases[name], topic, scope, cast, day.replace(hour=17, minute=30), own)


def _namings(pairs: list[Pair]) -> dict[Scope, Exchange]:
    """Each nickname is explained once, before anything is said under it."""
    earliest = sorted((pair for pair in pairs if pair.scope.nickname), key=lambda pair: pair.at)
    return {pair.scope: pair.naming() for pair in reversed(earliest)}
