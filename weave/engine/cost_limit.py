"""Lets a trial start only while the cost limit has room for all its arms."""

from collections import Counter

from weave.store.ledger import Ledger

_ROUNDING = 1e-12


class CostLimit:
    """Every unfinished episode is expected to cost as much as its model's dearest so far.

    Until a model has a finished episode to go by, it has one trial at a time.
    """

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._dearest: dict[str, float] = {}

    def learn(self, model: str, cost: float) -> None:
        """Take note of what one episode and its score cost."""
        self._dearest[model] = max(self._dearest.get(model, 0), cost)

    def has_room(self, model: str, episodes: int, unfinished: Counter[str]) -> bool:
        """Whether that many more may start now. If not, they may once others have finished."""
        if self._ledger.limit is None:
            return True
        wanted, room = unfinished + Counter({model: episodes}), self._ledger.room
        expected = sum(count * self._dearest.get(name, 0) for name, count in wanted.items())
        if model in self._dearest:
            return expected <= max(room, 0) + _ROUNDING
        return expected < room and not unfinished[model]
