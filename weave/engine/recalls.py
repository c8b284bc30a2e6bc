"""Makes the recalls that some trials need, before those trials start.

A memory can only go forwards through a history, while trials come in the order of the sample. Each
memory therefore passes once through each history, and only `workers` of them are alive at a time.
"""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from weave.arms.contract import Arm, Skipped, Trial
from weave.engine.outcomes import Outcomes, place
from weave.engine.plan import Planned
from weave.errors import InfrastructureError, Pending
from weave.memory.context import MemoryFailure
from weave.memory.memories import Memories
from weave.progress import Progress
from weave.threads import run_jobs


class Route(NamedTuple):
    """One memory's way through one participant's history."""

    participant: str
    memory: str
    is_derived: bool
    """Its arms are made from others, whose model calls they replay."""


Recalls = dict[Route, list[tuple[Arm, Trial]]]


def missing_recalls(
    wanted: Sequence[Planned], in_stream_order: Sequence[Planned], outcomes: Outcomes
) -> Recalls:
    """Those of the wanted trials, and of others on the way, which a later stage may need."""
    furthest: dict[tuple[str, Arm], int] = defaultdict(lambda: -1)
    for trial, arms in wanted:
        for arm in arms:
            if arm.row.recalls and not arm.is_sequential:
                whose = trial.target.participant, arm
                furthest[whose] = max(furthest[whose], trial.target.position)
    recalls: Recalls = defaultdict(list)
    for trial, arms in in_stream_order:
        target = trial.target
        for arm in arms:
            is_on_the_way = target.position <= furthest[target.participant, arm]
            outcome = outcomes.latest.get(place(trial, arm.row.name))
            if is_on_the_way and not trial.repeat and not (outcome and outcome.recall):
                route = Route(target.participant, _memory_of(arm), arm.made_from is not None)
                recalls[route].append((arm, trial))
    return recalls


def make_recalls(recalls: Recalls, memories: Memories, *, workers: int, close: bool) -> None:
    """Store them in the run folder. With `close`, each memory ends at the end of its route."""
    session, total = memories.session, sum(map(len, recalls.values()))
    with Progress("recall", total, shown=session.progress, ledger=session.ledger) as progress:

        def follow(route: Route) -> None:
            for arm, trial in recalls[route]:
                # The trial will meet the same failure, and count it.
                with suppress(MemoryFailure, InfrastructureError, Skipped, Pending):
                    arm.aid(trial)
                progress.advance()
            if close:
                memories.close(route.participant, route.memory)

        for is_derived in (False, True):
            routes = [route for route in recalls if route.is_derived == is_derived]
            run_jobs(follow, routes, lambda *_: None, workers=workers, stop=session.stop)


def _memory_of(arm: Arm) -> str:
    return _memory_of(arm.made_from) if arm.made_from else arm.row.memory
