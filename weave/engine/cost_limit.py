"""Lets a trial start only while the cost limit has room for all its arms."""

from collections import Counter

from weave.arms.contract import Trial
from weave.engine.harness import Harness
from weave.engine.trial import Outcome
from weave.models.usage import known_or_estimated
from weave.store.session import Kept

_ROUNDING = 1e-12


class CostLimit:
    """Every unfinished episode is expected to cost as much as its model's dearest so far.

    Until a model has a finished episode to go by, it has one trial at a time.
    """

    def __init__(self, harness: Harness) -> None:
        self._harness = harness
        self._ledger = harness.session.ledger
        self._dearest: dict[str, float] = {}

    def learn(self, trial: Trial, outcome: Outcome) -> None:
        """Take note of what an episode and its scores cost, if they are all there."""
        work, session = self._harness.work, self._harness.session
        scores = [each.record for each in outcome.scores.values() if isinstance(each, Kept)]
        is_whole = len(scores) == len(work.scorings) and not outcome.pending
        if not (trial.model and outcome.episode and is_whole and (work.agent or scores)):
            return
        cost = 0.0
        if model := self._harness.models.get(trial.model):
            usage = model.facts.priced(outcome.episode.record.usage)
            cost += known_or_estimated(usage, model.prices)
        for score, scoring in zip(scores, work.scorings, strict=True):
            prices = session.model(scoring.judge).prices if scoring.judge else None
            cost += known_or_estimated(score.usage, prices)
        self._dearest[trial.model] = max(self._dearest.get(trial.model, 0), cost)

    def has_room(self, model: str, episodes: int, unfinished: Counter[str]) -> bool:
        """Whether that many more may start now. If not, they may once others have finished."""
        if self._ledger.limit is None:
            return True
        wanted, room = unfinished + Counter({model: episodes}), self._ledger.room
        expected = sum(count * self._dearest.get(name, 0) for name, count in wanted.items())
        if model in self._dearest:
            return expected <= max(room, 0) + _ROUNDING
        return expected < room and not unfinished[model]
