"""Lets work start only while the cost limit has room for all the arms of its target."""

import threading
from collections import Counter
from collections.abc import Sequence

from weave.errors import Stopped
from weave.store.ledger import Ledger
from weave.store.manifest import Address, EpisodeRow

Group = tuple[str, int, Address]
"""A model, a repeat and a target: the episodes that are paired with each other."""

_POLL_SECONDS = 0.25
_ROUNDING = 1e-12


def group_of(row: EpisodeRow) -> Group:
    return row.model, row.repeat, row.address


class Admission:
    """Admits groups in order, and lets each one finish. A group's jobs must follow each other.

    Every unfinished job is expected to cost as much as its model's dearest so far. Until a model
    has a finished job to go by, it has one group at a time.
    """

    def __init__(self, ledger: Ledger, stop: threading.Event) -> None:
        self._ledger = ledger
        self._stop = stop
        self._sizes = Counter[Group]()
        self._waiting: list[Group] = []
        self._admitted: set[Group] = set()
        self._unfinished = Counter[str]()
        self._dearest: dict[str, float] = {}
        self._on_trial: set[str] = set()
        self._closed = False
        self._changed = threading.Condition()

    def learn(self, row: EpisodeRow, cost: float | None) -> None:
        """Take note of what one job cost, if it came to an end."""
        if cost is not None:
            self._dearest[row.model] = max(self._dearest.get(row.model, 0), cost)

    def expect(self, rows: Sequence[EpisodeRow]) -> None:
        """Give a row for each job to come, in the order in which they will start."""
        self._sizes = Counter(map(group_of, rows))
        self._waiting = list(reversed(self._sizes))

    def admit(self, row: EpisodeRow) -> bool:
        """Wait until it is known whether this job may run."""
        with self._changed:
            while group_of(row) not in self._admitted and not self._closed:
                if self._stop.is_set():
                    raise Stopped
                if not self._decide(self._waiting[-1]):
                    self._changed.wait(_POLL_SECONDS)
            return group_of(row) in self._admitted

    def finish(self, row: EpisodeRow, cost: float | None) -> None:
        """End a job that was admitted."""
        with self._changed:
            self.learn(row, cost)
            self._unfinished[row.model] -= 1
            if not self._unfinished[row.model]:
                self._on_trial.discard(row.model)
            self._changed.notify_all()

    def _decide(self, group: Group) -> bool:
        """False if that depends on how the jobs in flight end."""
        model = group[0]
        if model in self._on_trial:
            return False
        room = self._ledger.room
        wanted = self._unfinished + Counter({model: self._sizes[group]})
        expected = sum(count * self._dearest.get(name, 0) for name, count in wanted.items())
        fits = expected <= max(room, 0) + _ROUNDING if model in self._dearest else expected < room
        if fits:
            self._admitted.add(self._waiting.pop())
            self._unfinished = wanted
            if model not in self._dearest:
                self._on_trial.add(model)
        elif self._unfinished.total():
            return False
        else:
            self._closed = self._ledger.limit_reached = True
        self._changed.notify_all()
        return True
